//! The forms of prime for which the products on vector lanes have a shorter reduction.

/// 2^b − c, for a b of 255 or 256 and a c below 2^33. It needs no Montgomery factor.
pub const CRANDALL: u32 = u32::MAX;

/// For a prime that is −1 modulo 2^52: a bit for each nonzero limb of (p + 1)/2^52.
pub const SPARSE_P256: u32 = 0b1101;
/// Likewise.
pub const SPARSE_P448: u32 = 0b1111_1000;
/// Likewise.
pub const SPARSE_P521: u32 = 1 << 9;
