//! How much of the stack each kind of work on a secret can reach, and so is overwritten behind it.
//!
//! `tests/wiped` measures the real depths against these, on each size of field and each kernel.

use crate::system::once::Once;
use polyradix_engine::kernels;

#[derive(Clone, Copy)]
pub(crate) enum Work {
    Scalar,
    /// A product from a table, with the hashing around it, on a field of this many bits.
    Table(usize),
    /// The same for a fresh point.
    Product(usize),
    /// The same for a typed point, whose table is on the stack.
    Typed(usize),
    /// Products on eight lanes.
    Lanes(usize),
    /// Whatever else is done with a key.
    Key,
}

impl Work {
    fn stack_bytes(self) -> usize {
        let kib = match self {
            Self::Scalar => 4,
            Self::Table(..=256) => 12,
            Self::Product(..=256) | Self::Table(..=384) => 20,
            Self::Product(..=384) | Self::Table(_) => 24,
            Self::Product(_) => 32,
            Self::Typed(..=256) => 24,
            Self::Typed(..=448) => 48,
            Self::Typed(_) => 64,
            Self::Key => 48,
            Self::Lanes(..=256) => 96,
            Self::Lanes(_) => 160,
        };
        // Frames are many times larger without optimisation, which this setting nearly always goes with.
        if cfg!(debug_assertions) { (8 * kib) << 10 } else { kib << 10 }
    }

    /// Runs `work`, and leaves nothing of it on the stack or in the scratch registers.
    #[inline(always)]
    pub fn wiped<R>(self, work: impl FnOnce() -> R) -> R {
        kernels::wiping(self.stack_bytes(), work)
    }
}

/// A lasting value that is built on first need, which may be in the middle of work on a secret.
///
/// The padding and the unused fields of a value take whatever was on the stack, and carry it to the heap. So the stack is
/// wiped before the value is built.
pub(crate) struct Lazy<T>(Once<T>);

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Lazy<T> {
    pub const fn new() -> Self {
        Self(Once::new())
    }

    pub fn get(&self) -> Option<&T> {
        self.0.get()
    }

    #[inline(always)]
    pub fn get_or_init(&self, build: impl FnOnce() -> T) -> &T {
        #[cold]
        #[inline(never)]
        fn initialize<T>(cell: &Once<T>, build: impl FnOnce() -> T) -> &T {
            cell.get_or_init(build)
        }
        self.0.get().unwrap_or_else(|| {
            kernels::wipe_stack(Work::Product(usize::MAX).stack_bytes());
            initialize(&self.0, build)
        })
    }
}
