//! The reduced product in each lane.

use super::BITS;
use super::builder::{EXACT, Limb, MASK, Mask, VectorBuilder, VectorLimbs};
use crate::bounds::Overflow;
use crate::interval::two_to;
use crate::{Interval, Modulus, Reduction, abi};
use num_bigint::BigInt;
use num_traits::ToPrimitive;

/// The c of a prime 2^bits − c whose products are folded: one for which 2^width modulo p is well below a limb.
pub fn excess(modulus: &Modulus, width: usize) -> Option<i64> {
    let c = (two_to(modulus.bits()) - modulus.value()).to_i64().filter(|_| modulus.reduction() == Reduction::Fold)?;
    (c.ilog2() as usize + width - modulus.bits() < 40).then_some(c)
}

/// Sums by their weight, 2^(52i). A column may be two sums, which halves the longest chain of dependencies.
struct ProductColumns {
    sums: Vec<[Option<Limb>; 2]>,
    split: bool,
}

impl ProductColumns {
    fn add_half(&mut self, b: &mut VectorBuilder, column: usize, high: bool, [x, y]: [Limb; 2]) {
        let sum = &mut self.sums[column][usize::from(high && self.split)];
        *sum = b.add_product(Mask::All, high, *sum, x, y);
    }

    fn add_product(&mut self, b: &mut VectorBuilder, column: usize, factors: [Limb; 2]) {
        self.add_half(b, column, false, factors);
        self.add_half(b, column + 1, true, factors);
    }

    fn add(&mut self, b: &mut VectorBuilder, column: usize, limb: Limb) {
        let sum = &mut self.sums[column][usize::from(self.split)];
        *sum = b.sum(*sum, Some(limb));
    }

    fn total(&self, b: &mut VectorBuilder, column: usize) -> Limb {
        let [first, second] = self.sums[column];
        b.sum(first, second).unwrap_or_else(|| b.zero())
    }
}

/// x·y, or x² for a `y` of `None`, within [`Representation::product`](crate::bounds::Representation). The factors are
/// carried, and y may have fewer limbs.
pub fn product(b: &mut VectorBuilder, x: &[Limb], y: Option<&[Limb]>) -> Result<VectorLimbs, Overflow> {
    let limbs = x.len();
    let mut t = ProductColumns { sums: vec![[None; 2]; 2 * limbs + 2], split: false };
    if y.is_none() {
        for (i, j) in (0..limbs).flat_map(|i| (i + 1..limbs).map(move |j| (i, j))) {
            t.add_product(b, i + j, [x[i], x[j]]);
        }
        t.sums.iter_mut().for_each(|[sum, _]| *sum = b.sum(*sum, *sum).filter(|_| sum.is_some()));
    }
    // Eight lanes wait for the multiplier and not for each other, and long numbers have chains enough.
    t.split = b.lanes == 4 && limbs <= 5;
    let row = |b: &mut VectorBuilder, t: &mut ProductColumns, i: usize| match y {
        _ if i >= y.map_or(limbs, <[_]>::len) => {}
        Some(y) => (0..limbs).for_each(|j| t.add_product(b, i + j, [x[j], y[i]])),
        None => t.add_product(b, 2 * i, [x[i], x[i]]),
    };
    if let Some(c) = excess(&b.r.modulus, b.r.width) {
        (0..limbs).for_each(|i| row(b, &mut t, i));
        return fold(b, t, c);
    }

    let (r, rounds) = (b.r, b.r.shift / BITS);
    let product = r.product.as_ref().expect("vectors make their products in one step");
    r.require("a product", &Interval::up_to(((&r.factor * &r.factor) >> r.shift) + &r.p + (&r.p >> 50)), product)?;
    // For the multiple of p that is −1 modulo a limb, a column is its own quotient (Orup).
    let n0 = (-&r.p).modinv(&two_to(BITS)).filter(|_| r.modulus.prime().is_some());
    let known = n0.as_ref().map(|n0| (n0 * &r.p + 1) >> BITS);
    let is_zero = |j: usize| {
        known.as_ref().is_some_and(|scaled: &BigInt| (scaled >> (BITS * j)) & BigInt::from(MASK) == BigInt::ZERO)
    };
    let (scaled, p) = (b.row(abi::SCALED), b.multiple(1));
    // The product runs one row ahead of the reduction, so that no round waits for a row.
    row(b, &mut t, 0);
    for i in 0..rounds {
        row(b, &mut t, i + 1);
        let column = t.total(b, i);
        if n0 == Some(1.into()) || i + 2 < rounds {
            let carry = b.shift_right(Mask::All, column, BITS);
            t.add(b, i + 1, carry);
            (0..limbs).filter(|&j| !is_zero(j)).for_each(|j| t.add_product(b, i + 1 + j, [column, scaled[j]]));
        } else {
            // Two rounds with p itself bring the size back down. The column is rounded up to a multiple of 2^52.
            let (n0, mask) = (b.row(abi::N0)[0], b.literal(MASK as i64));
            let q = b.add_product(Mask::All, false, None, column, n0).expect("neither is 0");
            let rounded = b.add(column, mask);
            let carry = b.shift_right(Mask::All, rounded, BITS);
            t.add(b, i + 1, carry);
            (0..limbs).for_each(|j| t.add_product(b, i + j, [q, p[j]]));
        }
    }
    // The result has no more than `limbs` limbs, and no column is negative, so those above are 0.
    Ok((0..limbs).map(|j| t.total(b, rounds + j)).collect())
}

/// The columns modulo 2^bits − c. No carry runs along them.
fn fold(b: &mut VectorBuilder, mut t: ProductColumns, c: i64) -> Result<VectorLimbs, Overflow> {
    let (r, limbs) = (b.r, b.limbs());
    let spare = r.width - r.modulus.bits();
    let (wrap, c) = (b.literal(c << spare), b.literal(c));
    let high: Vec<_> = (limbs..2 * limbs).map(|column| t.total(b, column)).collect();
    t.sums[limbs] = [None; 2];
    // From the top, whose excess has the longest way to go.
    for (j, &column) in high.iter().enumerate().rev() {
        t.add_product(b, j, [column, wrap]);
        let carry = b.shift_right(Mask::All, column, BITS);
        t.add_product(b, j + 1, [carry, wrap]);
    }
    let (top, above) = (t.total(b, limbs - 1), t.total(b, limbs));
    let (own, above) = (b.shift_right(Mask::All, top, BITS - spare), b.shift_left(above, spare));
    let excess = b.add(own, above);
    b.require(excess.range, EXACT);
    let mut out: Vec<_> = (0..limbs - 1).map(|j| Some(t.total(b, j))).collect();
    out[0] = b.add_product(Mask::All, false, out[0], excess, c);
    out[1] = b.add_product(Mask::All, true, out[1], excess, c);
    let out: VectorLimbs = out.into_iter().flatten().chain([b.low_bits(top, BITS - spare)]).collect();
    let most = out.iter().rfold(BigInt::ZERO, |sum, limb| (sum << BITS) + limb.range.hi);
    r.require(
        "a product",
        &Interval::up_to(most),
        r.product.as_ref().expect("vectors make their products in one step"),
    )?;
    Ok(out)
}
