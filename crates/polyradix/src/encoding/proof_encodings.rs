//! How the curves of proof systems write their points. No such encoding is as long as one of SEC 1.

use crate::{Curve, Error, Point, Scalar};
use alloc::format;
use alloc::vec::Vec;
use polyradix_engine::limbs;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ProofEncoding {
    /// BN254: x‖y as in EIP-196, or x under the two flags of gnark-crypto.
    Gnark,
    /// BLS12-381: x‖y or x, under three flags.
    Zcash,
    /// Pallas and Vesta: x little-endian, under the parity of y.
    Pasta,
}

/// Whether y is the larger of y and −y.
fn is_larger(p: &Point) -> bool {
    limbs::is_below(&(-p).raw().y, &p.raw().y)
}

/// What the first byte of a compressed point says of it.
pub(crate) struct Flags {
    pub identity: u8,
    pub smaller_y: u8,
    pub larger_y: u8,
}

impl ProofEncoding {
    pub fn flags(self) -> Flags {
        if self == Self::Gnark {
            Flags { identity: 0x40, smaller_y: 0x80, larger_y: 0xc0 }
        } else {
            Flags { identity: 0xc0, smaller_y: 0x80, larger_y: 0xa0 }
        }
    }

    pub fn encode(self, p: &Point, compressed: bool) -> Vec<u8> {
        let mut bytes = p.curve.field_element_bytes(&p.raw().x);
        match self {
            Self::Pasta => {
                bytes[0] |= (p.raw().y[0] as u8) << 7;
                bytes.reverse();
            }
            _ if compressed && p.is_identity() => bytes[0] |= self.flags().identity,
            _ if compressed => {
                let flags = self.flags();
                bytes[0] |= flags.smaller_y ^ (flags.smaller_y ^ flags.larger_y) & limbs::mask(is_larger(p)) as u8;
            }
            _ => {
                bytes[0] |= if self == Self::Zcash && p.is_identity() { 0x40 } else { 0 };
                bytes.extend(p.curve.field_element_bytes(&p.raw().y));
            }
        }
        bytes
    }

    /// The lengths that its encodings have on a curve.
    pub fn lengths(self, curve: &Curve) -> Vec<usize> {
        (1..=if self == Self::Pasta { 1 } else { 2 }).map(|count| count * curve.field_bytes()).collect()
    }

    /// The point that has this very encoding, which has one of those lengths.
    pub fn decode(self, curve: &Curve, bytes: &[u8]) -> Result<Point, Error> {
        let (mut plain, width) = (bytes.to_vec(), curve.field_bytes());
        if self == Self::Pasta {
            plain.reverse();
        }
        plain[0] &= u8::MAX >> (8 * width - curve.field_bits());
        let (x, y) = (Scalar::from_be_bytes(&plain[..width])?, Scalar::from_be_bytes(&plain[width..])?);
        let encodes = |p: &Point| self.encode(p, bytes.len() == width) == bytes;
        if encodes(&curve.identity()) {
            return Ok(curve.identity());
        }
        let p = if bytes.len() == width { curve.decompress(&x, false)? } else { curve.point(&x, &y)? };
        let wrong = || Error::Point(format!("the flags in the point's first byte are not those of {}", curve.name()));
        [-&p, p].into_iter().find(encodes).ok_or_else(wrong)
    }
}
