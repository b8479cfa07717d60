//! Hashing to a curve and to a scalar, by RFC 9380 and RFC 9496, in constant time.

pub(crate) mod curve;
mod expand;
pub(crate) mod suite;

pub use expand::Expander;
