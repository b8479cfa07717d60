//! Output files, which appear whole or not at all.

use super::precious::check_replaceable;
use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Where a path leads.
enum Target {
    /// The name of a regular file, or of none yet.
    Name(PathBuf),
    Stdout,
    /// A device, a pipe, or an open descriptor, whose file is its owner's to truncate.
    Stream,
}

impl Target {
    fn of(path: &Path) -> io::Result<Self> {
        check_file_name(path)?;
        let (descriptors, mut name) = (fs::canonicalize("/dev/fd").ok(), std::path::absolute(path)?);
        for _ in 0..MAX_LINKS {
            let Some(folder) = name.parent() else { break };
            if descriptors.is_some() && fs::canonicalize(folder).ok() == descriptors {
                return Ok(if name.ends_with("1") { Self::Stdout } else { Self::Stream });
            }
            match fs::symlink_metadata(&name) {
                Ok(entry) if entry.is_symlink() => {
                    name = folder.join(fs::read_link(&name)?);
                    check_file_name(&name)?;
                }
                Err(error) if error.kind() != io::ErrorKind::NotFound && !path.exists() => return Err(error),
                _ if path.exists() && !path.is_file() => break,
                _ => return Ok(Self::Name(name)),
            }
        }
        Ok(Self::Stream)
    }
}

/// Refuses a path that can only mean a folder, such as `new/`. `Path` would drop its end, and so name a file.
pub(super) fn check_file_name(path: &Path) -> io::Result<()> {
    match path.to_string_lossy().rsplit(std::path::is_separator).next() {
        Some("" | "." | "..") => Err(io::Error::other("that is the name of a folder; name a file in it")),
        _ => Ok(()),
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Where `path` leads, if an output may go there.
fn target(path: &Path) -> Result<Target> {
    let target = Target::of(path).with_context(|| cannot_write(path))?;
    if !matches!(target, Target::Stdout) {
        check_replaceable(path).with_context(|| cannot_write(path))?;
    }
    Ok(target)
}

/// Refuses now what [`write_file`] would refuse after some long work.
pub fn check_output(path: &Path) -> Result<()> {
    target(path).map(drop)
}

/// Lets `write` fill the file at `path`, which is replaced only if it succeeds. A link leads to the file that is
/// replaced, and anything else that is not a regular file is written through.
pub fn write_file(path: &Path, stdout: &mut dyn Write, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let cannot = || cannot_write(path);
    match target(path)? {
        Target::Stdout => write(stdout),
        Target::Stream => {
            write(&mut Named { file: &File::options().append(true).open(path).with_context(cannot)?, path })
        }
        Target::Name(name) => {
            // It has no name, so the system removes it however the process ends.
            let mut draft = tempfile::tempfile_in(name.parent().expect("it is in a folder")).with_context(cannot)?;
            write(&mut Named { file: &draft, path })?;
            let copy = draft.rewind().and_then(|()| stage(draft, &name)).with_context(cannot)?;
            // A batch may have run for hours since the first check.
            check_replaceable(&name).with_context(cannot)?;
            copy.commit().with_context(cannot)
        }
    }
}

/// Writes files that belong together. None is replaced until all are on the disk.
pub fn write_files(paths: &[PathBuf], contents: &[impl AsRef<[u8]>], stdout: &mut dyn Write) -> Result<()> {
    let targets: Vec<_> = paths.iter().map(|path| target(path)).collect::<Result<_>>()?;
    let mut copies = Vec::new();
    for ((path, bytes), target) in paths.iter().zip(contents).zip(targets) {
        match target {
            Target::Name(name) => {
                copies.push((path, stage(bytes.as_ref(), &name).with_context(|| cannot_write(path))?))
            }
            _ => write_file(path, stdout, |file| Ok(file.write_all(bytes.as_ref())?))?,
        }
    }
    copies.into_iter().try_for_each(|(path, copy)| copy.commit().with_context(|| cannot_write(path)))
}

/// A copy of `contents` on the disk, which takes the place of `name` when it is committed.
fn stage(mut contents: impl io::Read, name: &Path) -> io::Result<AtomicWriteFile> {
    let mut copy = AtomicWriteFile::open(name)?;
    io::copy(&mut contents, copy.as_file_mut())?;
    // Before the commit, which gives the copy a temporary name and would wait for the disk under that.
    copy.sync_all()?;
    Ok(copy)
}

/// A file whose errors say which it is.
struct Named<'a> {
    file: &'a File,
    path: &'a Path,
}

impl Write for Named<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file
            .write(bytes)
            .map_err(|e| io::Error::new(e.kind(), format!("cannot write {}: {e}", self.path.display())))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
