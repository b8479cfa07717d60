//! Scalars as short pairs: for the endomorphism of a curve with a = 0, and for τ.

use super::{Design, refuse};
use crate::group::words;
use crate::work::{FieldOp, Workload};
use num_bigint::{BigInt, Sign};
use polyradix::{Error, internal};
use polyradix_engine::limbs;

/// The pairs that stand for 0. The shares of the two vectors, over the determinant, add up to (1, 0).
pub struct Lattice {
    pub basis: [[BigInt; 2]; 2],
    pub shares: [BigInt; 2],
    pub determinant: BigInt,
}

impl Design<'_> {
    /// Adds the reduction of a scalar by the nearest point of a lattice, to two parts of this many words.
    pub(super) fn reduction(&mut self, Lattice { basis, shares, determinant }: Lattice, part: usize) {
        let fraction = self.group.bits().div_ceil(32) + 1;
        let reciprocal =
            |c: &BigInt| words(&(BigInt::from(c.magnitude() << (32 * fraction)) / &determinant), fraction + part);
        let opposed =
            |(vector, share): ([BigInt; 2], &BigInt)| vector.map(|c| if share.sign() == Sign::Minus { c } else { -c });
        self.unit.define("PART", part);
        self.unit.define("FRACTION", fraction);
        self.unit.array("RECIPROCAL", &Vec::from_iter(shares.iter().flat_map(reciprocal)));
        let basis = basis.into_iter().zip(&shares).flat_map(opposed);
        self.unit.array("BASIS", &Vec::from_iter(basis.flat_map(|c| words(&c, part))));
        self.unit.include("lattice.c");
    }

    /// A window NAF on each half, for a verification.
    pub(super) fn glv(&mut self, width: u32) -> Result<(), Error> {
        let map = internal::endomorphism(&self.group.curve).filter(|_| self.group.bits() >= 64);
        let Some((map, kernel)) = map.and_then(|map| Some((map, map.kernel()?))) else {
            return refuse("this curve has no endomorphism");
        };
        let [a, b]: [BigInt; 2] =
            kernel.each_ref().map(|c| BigInt::from(limbs::to_big(&c.limbs)) * if c.negative { -1 } else { 1 });
        // The second vector is λ times the first, and a part is at most half of both together.
        let (shares, half_bits) = ([&a - &b, -&b], self.group.bits() / 2 + 4);
        let basis = [[a.clone(), b.clone()], [-&b, a - b]];
        let lattice = Lattice { basis, shares, determinant: self.group.order.clone() };
        self.reduction(lattice, (half_bits + width as usize).div_ceil(32));
        self.digit_table((1..1 << (width - 1)).step_by(2).collect())?;
        self.unit.define("WIDTH", width);
        self.unit.define("HALF_BITS", half_bits);
        self.unit.array("BETA", &self.group.element(&limbs::to_big(map.beta()).into()));
        self.unit.include("jobs/glv.c");

        let (doublings, model) = (half_bits as f64 - 5.0, self.model);
        self.spend(model.work("point_double") + Workload::other(80.0), doublings);
        let pair = model.signed_addition() * 2.0 + Workload::of(FieldOp::Mul) + Workload::other(200.0);
        self.spend(pair, doublings / f64::from(width + 1));
        Ok(())
    }
}
