//! No output may be an input as well, by whatever name, link or redirection.

use super::streams::has_stdin;
use crate::arguments::is_stdin;
use anyhow::{Result, ensure};
use clap::ArgMatches;
use polyradix::Curve;
use same_file::Handle;
use std::io;
use std::path::{Path, PathBuf};

/// The arguments that name something to write. Every other path is read.
const OUTPUTS: [&str; 2] = ["output", "plot"];

/// Only a regular file has something to lose; a terminal may well be both read and written.
fn regular(handle: io::Result<Handle>) -> Option<Handle> {
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
}

/// Nothing else is opened, since a pipe would wait for its other end.
fn file_at(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

#[cfg(unix)]
fn is_same_pipe(a: &Path, b: &Path) -> bool {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    let pipe = |path: &Path| path.metadata().ok().filter(|m| m.file_type().is_fifo()).map(|m| (m.dev(), m.ino()));
    pipe(a).is_some_and(|a| Some(a) == pipe(b))
}

#[cfg(not(unix))]
fn is_same_pipe(_: &Path, _: &Path) -> bool {
    false
}

/// Refuses the arguments of the subcommand `name` if it would write to a file that it reads, or read a closed stdin.
pub fn refuse_overlap(name: &str, arguments: &ArgMatches) -> Result<()> {
    let paths =
        arguments.ids().filter_map(|id| Some((id.as_str(), &**arguments.try_get_one::<PathBuf>(id.as_str()).ok()??)));
    let (outputs, mut inputs): (Vec<_>, Vec<_>) = paths.partition(|(id, _)| OUTPUTS.contains(id));
    let curve = arguments.try_get_one::<String>("curve").ok().flatten();
    inputs.extend(curve.filter(|name| Curve::named(name).is_err()).map(|path| ("curve", Path::new(path))));

    // Appending a public key to its private one is usual, and loses nothing.
    let stdout = regular(Handle::stdout()).filter(|_| name != "pubkey");
    for (id, path) in inputs {
        ensure!(!is_stdin(path) || has_stdin(), "stdin is closed, so - cannot be read");
        let input = if is_stdin(path) { regular(Handle::stdin()) } else { file_at(path) };
        let is_input = |output: &Option<Handle>| input.is_some() && input == *output;
        let role = format!("the {} file {}", if id == "file" { "input" } else { id }, path.display());
        ensure!(!is_input(&stdout), "stdout goes into {role}; send it to another file");
        for (flag, output) in outputs.iter().filter(|&&(flag, path)| !(flag == "output" && path.as_os_str() == "-")) {
            ensure!(
                !is_input(&file_at(output)) && !is_same_pipe(path, output),
                "--{flag} would replace {role}; name another file"
            );
        }
    }
    Ok(())
}
