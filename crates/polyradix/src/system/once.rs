//! A cell that is written once, with or without `std`.

#[cfg(feature = "std")]
pub(crate) use std::sync::OnceLock as Once;

/// Nothing waits for another thread, which an interrupt handler could not do: two that race each build a value, and one
/// is dropped.
#[cfg(not(feature = "std"))]
pub(crate) struct Once<T>(once_cell::race::OnceBox<T>);

#[cfg(not(feature = "std"))]
impl<T> Once<T> {
    pub const fn new() -> Self {
        Self(once_cell::race::OnceBox::new())
    }

    pub fn get(&self) -> Option<&T> {
        self.0.get()
    }

    pub fn get_or_init(&self, build: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(|| build().into())
    }
}

#[cfg(not(feature = "std"))]
impl<T> Default for Once<T> {
    fn default() -> Self {
        Self::new()
    }
}
