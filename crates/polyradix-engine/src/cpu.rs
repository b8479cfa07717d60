//! Which kernels may run.

#[cfg(target_arch = "x86_64")]
use crate::field::{kernel::Adx, lanes::Ifma};

/// A ceiling on the instructions used. The CPU may set a lower one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// Plain Rust.
    Portable,
    /// Assembly on the integer unit, and 128-bit carry-less products.
    Scalar,
    /// 256-bit carry-less products too.
    Avx2,
    /// AVX-512 too.
    Native,
}

impl Tier {
    /// Every tier, with its name.
    pub const ALL: [(Self, &str); 4] =
        [(Self::Portable, "portable"), (Self::Scalar, "scalar"), (Self::Avx2, "avx2"), (Self::Native, "native")];

    /// The `mulx` and `adx` kernel, if allowed and present.
    #[cfg(target_arch = "x86_64")]
    pub fn adx(self) -> Option<Adx> {
        Adx::detect().filter(|_| self >= Self::Scalar)
    }

    /// AVX-512 IFMA, if allowed and present.
    #[cfg(target_arch = "x86_64")]
    pub fn ifma(self) -> Option<Ifma> {
        Ifma::detect().filter(|_| self == Self::Native)
    }
}
