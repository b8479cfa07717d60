//! The encodings that some curves of proof systems have by default. No such encoding is as long as one of SEC 1.

use super::layout::Layout;
use super::point_format::PointFormat;
use crate::{Curve, Error, Point};
use alloc::vec::Vec;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ProofEncoding {
    /// BN254: x‖y as in EIP-196, or x under the two flags of gnark-crypto.
    Gnark,
    /// BLS12-381: x‖y or x, under three flags.
    Zcash,
    /// Pallas and Vesta: x little-endian, under the parity of y.
    Pasta,
}

impl ProofEncoding {
    fn format(self, curve: &Curve, compressed: bool) -> PointFormat {
        let layout = match (self, compressed) {
            (Self::Gnark, false) => Layout::Gnark,
            (Self::Gnark, true) => Layout::GnarkCompressed,
            (Self::Zcash, false) => Layout::Blst,
            (Self::Zcash, true) => Layout::BlstCompressed,
            (Self::Pasta, _) => Layout::Halo2curvesCompressed,
        };
        PointFormat::of(curve, layout).expect("the library has the curve")
    }

    pub fn encode(self, p: &Point, compressed: bool) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.format(&p.curve, compressed).write(p.raw(), &mut bytes).expect("a Weierstrass point has a form");
        bytes
    }

    /// The lengths that its encodings have on a curve.
    pub fn lengths(self, curve: &Curve) -> Vec<usize> {
        (1..=if self == Self::Pasta { 1 } else { 2 }).map(|count| count * curve.field_bytes()).collect()
    }

    /// The point that has this very encoding, which has one of those lengths.
    pub fn decode(self, curve: &Curve, bytes: &[u8]) -> Result<Point, Error> {
        self.format(curve, bytes.len() == curve.field_bytes()).decode(bytes)
    }
}
