//! Whether a standard stream is there at all. `std` takes a closed one for an empty file, or for a sink.

#[cfg(unix)]
use rustix::fs::{OFlags, fcntl_getfl};

/// The file behind a stream, unless that is closed or is open only in the `wrong` direction.
#[cfg(unix)]
pub fn duplicate(stream: impl std::os::fd::AsFd, wrong: OFlags) -> Option<std::fs::File> {
    let is_usable = fcntl_getfl(&stream).ok()? & OFlags::RWMODE != wrong;
    stream.as_fd().try_clone_to_owned().ok().filter(|_| is_usable).map(Into::into)
}

#[cfg(unix)]
pub fn has_stdin() -> bool {
    duplicate(std::io::stdin(), OFlags::WRONLY).is_some()
}

#[cfg(not(unix))]
pub fn has_stdin() -> bool {
    true
}
