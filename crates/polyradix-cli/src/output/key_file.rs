//! A new key file, which has no name until it is whole.

use super::file::check_file_name;
use anyhow::{Context, Result, bail};
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// Makes a file that only its owner can read. Whatever is at `path` already stays as it is.
pub fn create_private(path: &Path, bytes: &[u8]) -> Result<()> {
    match create(path, bytes) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            bail!("{} exists, and a key file is never overwritten; name another", path.display())
        }
        result => result.with_context(|| format!("cannot write {}", path.display())),
    }
}

fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    check_file_name(path)?;
    if path.symlink_metadata().is_ok() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    let name = std::path::absolute(path)?;
    let folder = name.parent().expect("a file is in a folder");
    if link_unnamed(folder, &name, bytes).is_err() {
        // If the cause was not a lack of unnamed files, this meets it again.
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        fill(draft.as_file_mut(), bytes)?;
        draft.persist_noclobber(&name)?;
    }
    // The name should outlast a power cut too, but not every system can sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

fn fill(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_all()
}

/// This leaves nothing behind, even if the process is killed. A link never replaces a file.
#[cfg(target_os = "linux")]
fn link_unnamed(folder: &Path, name: &Path, bytes: &[u8]) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};
    use std::os::fd::AsRawFd;
    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let mut draft = File::from(open(folder, flags, Mode::RUSR | Mode::WUSR)?);
    fill(&mut draft, bytes)?;
    Ok(linkat(CWD, format!("/proc/self/fd/{}", draft.as_raw_fd()), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link_unnamed(_: &Path, _: &Path, _: &[u8]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
