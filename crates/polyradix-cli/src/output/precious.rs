//! The files that no output replaces.

use super::private_key::holds_private_key;
use anyhow::{Context, Result, ensure};
use polyradix::KeySet;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use zeroize::Zeroizing;

/// Refuses a regular file that is read-only or holds a private key. A rename needs only the folder's permission, and
/// root needs none, so the system would protect neither.
pub fn check_replaceable(path: &Path) -> Result<()> {
    let Some(metadata) = path.metadata().ok().filter(|metadata| metadata.is_file()) else { return Ok(()) };
    ensure!(!metadata.permissions().readonly(), "it is read-only; make it writable, or name another file");
    let file = File::options().read(true).write(true).open(path).context("it cannot be both read and written")?;
    // No key file is longer. The buffer never moves, so all of a key in it is wiped.
    let length = metadata.len().min(KeySet::MAX_FILE_BYTES as u64);
    let mut start = Zeroizing::new(Vec::with_capacity(length as usize));
    file.take(length).read_to_end(&mut start)?;
    ensure!(!holds_private_key(&start), "it holds a private key, which is never overwritten; name another file");
    Ok(())
}
