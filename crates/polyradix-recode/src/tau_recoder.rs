//! The τ-adic recoders by name, and bound to a ring.

use crate::tau::{Element, Ring, Unsigned, Wide, WindowNaf};
use crate::{Comb, Matrix, Recoding, Refusal, SignedComb, limbs, refuse};
use alloc::boxed::Box;
use num_bigint::BigInt;

/// The direction in which a τ-adic NAF is evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    /// Left to right, with a table.
    Horner,
    /// Right to left, with a bucket for each digit.
    Buckets,
}

/// A recoder in Z[τ].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TauRecoder {
    /// The τ-adic NAF of this width; 2 is the plain one.
    Naf(u32, Order),
    Comb(Comb),
    SignedComb(Comb),
    /// An odd digit in each window of this many powers.
    Regular(u32),
}

/// A [`TauRecoder`] for one ring and length.
pub enum RingRecoder {
    Window(Box<WindowNaf>, Order),
    /// The unsigned expansion, and the comb that reads it.
    Comb(Unsigned, Matrix),
    /// The signed comb, the TNAF for what it leaves, and the power of τ that is 1.
    SignedComb(SignedComb, Box<WindowNaf>, usize),
}

impl RingRecoder {
    /// For expansions of `length` digits.
    pub fn new(recoder: TauRecoder, ring: Ring, length: usize) -> Self {
        match recoder {
            TauRecoder::Naf(width, order) => Self::Window(Box::new(WindowNaf::new(ring, width)), order),
            TauRecoder::Comb(comb) => Self::Comb(Unsigned::new(ring), comb.over(length)),
            TauRecoder::SignedComb(comb) => {
                Self::SignedComb(SignedComb::new(comb, length, false), Box::new(WindowNaf::new(ring, 2)), length)
            }
            // Its digits are those of the window NAF that is one wider.
            TauRecoder::Regular(width) => Self::new(TauRecoder::Naf(width + 1, Order::Horner), ring, length),
        }
    }

    /// The recoding of `x`, for display. `integer` gives the integer that acts as an element does.
    pub fn describe<const R: usize>(&self, ring: Ring, x: Wide<R>, integer: &dyn Fn(Element) -> BigInt) -> Recoding {
        match self {
            Self::Window(naf, _) => {
                let expansion = naf.recode(x);
                Recoding::of_tau(&expansion, integer(naf.value(&expansion)))
            }
            Self::Comb(unsigned, matrix) => Recoding::of_comb(matrix, &unsigned.recode(x)).over_tau(ring, integer),
            Self::SignedComb(comb, tnaf, degree) => {
                comb.describe(comb.recode_element(tnaf, *degree, x), Some((ring, integer)))
            }
        }
    }
}

/// The recoding of k for μ = −1 and without reduction, which is twice as long as k.
pub fn recode_unreduced(recoder: TauRecoder, k: &[u64]) -> Result<Recoding, Refusal> {
    if let TauRecoder::SignedComb(_) | TauRecoder::Regular(_) = recoder {
        refuse!("this recoding depends on the size of the field; name a curve");
    }
    const LONGEST: usize = 16_384 / 64 + 1;
    let (ring, x) = (Ring { mu: -1 }, Wide::<LONGEST>::new(&[limbs::to_big(k).into(), 0.into()]));
    let integer = |[a, b]: Element| {
        assert_eq!(b, BigInt::ZERO, "the digits add up to an integer");
        a
    };
    Ok(RingRecoder::new(recoder, ring, 2 * limbs::bit_length(k)).describe(ring, x, &integer))
}
