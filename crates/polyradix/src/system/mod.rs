//! What the library takes from the platform: threads, cells, randomness and the stack.

#[cfg(feature = "threads")]
pub(crate) mod headroom;
pub(crate) mod once;
pub(crate) mod random;
pub(crate) mod recent;
pub(crate) mod threads;
pub(crate) mod wipe;
#[cfg(feature = "threads")]
mod workers;
