//! Settles what a signature claims.

use super::invalid;
use crate::curve::Subgroup;
use crate::{Error, PublicKey};
use alloc::vec::Vec;
use polyradix_engine::curve::RawPoint;
use polyradix_engine::limbs::{self, Words};
use polyradix_engine::multiply::half;
use polyradix_engine::signed::{Product, Signed};

/// What a·G + b·Q must be.
pub(super) enum Expected {
    /// A point whose x is this, modulo the order.
    X(Words),
    /// The point with this x, and a y that is odd or not.
    Point { x: Words, odd: bool },
    /// The point with this encoding, give or take one of small order.
    Encoded(Vec<u8>),
}

/// A claim about a·G + b·Q, where Q is the key.
pub(super) struct Claim {
    /// a and b, times the divisor if there is one. All are below the order.
    pub scalars: [Words; 2],
    pub divisor: Option<Words>,
    pub expected: Expected,
}

pub(super) const MISMATCH: &str = "it does not match the message and the key";

/// a and b of each claim, with one inversion for all.
pub(super) fn scalars(claims: &[&Claim], Subgroup { modular, .. }: &Subgroup) -> Vec<[Signed; 2]> {
    let mut inverses: Vec<_> = claims.iter().filter_map(|claim| claim.divisor).collect();
    modular.invert_each_vartime(&mut inverses);
    let mut inverses = inverses.iter();
    let divided = |claim: &&Claim| {
        let inverse = claim.divisor.and_then(|_| inverses.next());
        claim.scalars.map(|k| Signed::new(&inverse.map_or(k, |inverse| modular.product(&k, inverse)), false))
    };
    claims.iter().map(divided).collect()
}

impl Claim {
    pub fn settle(&self, key: &PublicKey) -> Result<(), Error> {
        let (curve, subgroup) = (key.curve(), key.curve().subgroup()?);
        if let (Expected::Encoded(r), None) = (&self.expected, &key.table) {
            return self.settle_cofactored(key, r);
        }
        if let (Expected::X(r), None, Some(p)) = (&self.expected, &key.table, &subgroup.small_field) {
            return self.settle_projectively(key, r, p);
        }
        let ([a, b], g) = (scalars(&[self], subgroup).swap_remove(0), &subgroup.generator);
        let sum = match &key.table {
            Some(table) => {
                let first = curve.product(Product { point: g, scalar: a }, true);
                curve.engine().add_vartime(&first, &table.single.mul_vartime(b.factor()).map_err(Error::refused)?)
            }
            None => curve.double_product(a, g, Product { point: key.point.raw(), scalar: b }, key.point.in_subgroup),
        };
        self.judge(key, sum)
    }

    /// Whether the x of a·G + b·Q is r or r + n, over the field of p elements.
    fn settle_projectively(&self, key: &PublicKey, r: &Words, p: &Words) -> Result<(), Error> {
        let (curve, Subgroup { generator, words, modular, .. }) = (key.curve(), key.curve().subgroup()?);
        let mut inverse = self.divisor;
        modular.invert_each_vartime(inverse.as_mut_slice());
        let [a, b] =
            self.scalars.map(|k| Signed::new(&inverse.map_or(k, |inverse| modular.product(&k, &inverse)), false));
        let (lifted, overflows) = limbs::add(r, words);
        let count = usize::from(limbs::is_below(r, p)) + usize::from(!overflows && limbs::is_below(&lifted, p));
        let products = [Product { point: key.point.raw(), scalar: b }];
        let sum = curve.generator_sum(generator, &products, key.point.in_subgroup);
        if curve.engine().generator_sum_has_x_vartime(&a, sum, &[*r, lifted][..count]) {
            Ok(())
        } else {
            invalid(MISMATCH)
        }
    }

    /// The verdict, from a·G + b·Q.
    pub fn judge(&self, key: &PublicKey, sum: RawPoint) -> Result<(), Error> {
        match &self.expected {
            Expected::X(r) if sum.is_finite() && key.curve().subgroup()?.residue_vartime(&sum.x) == *r => Ok(()),
            Expected::Point { x, odd } if sum.is_finite() && sum.x == *x && key.curve().engine().sign(&sum) == *odd => {
                Ok(())
            }
            Expected::X(_) | Expected::Point { .. } => invalid(MISMATCH),
            Expected::Encoded(r) if key.curve().wrap(sum, false).to_bytes()? == *r => Ok(()),
            Expected::Encoded(r) => self.settle_cofactored(key, r),
        }
    }

    /// Whether a·G + b·Q − R has small order. That is tested on a multiple f of it for which f and f·b are short.
    fn settle_cofactored(&self, key: &PublicKey, r: &[u8]) -> Result<(), Error> {
        let (curve, subgroup, [a, b]) = (key.curve(), key.curve().subgroup()?, &self.scalars);
        let Ok(r) = curve.decode_point(r) else {
            return invalid("R is not the canonical encoding of a point on the curve");
        };
        let [fb, f] = half::ratio(b, &subgroup.words);
        let fa = Signed::new(&subgroup.modular.product(a, &limbs::resize(&f.limbs)), f.negative);
        let minus_f = Signed { negative: !f.negative, ..f };
        let products = [Product { point: key.point.raw(), scalar: fb }, Product { point: r.raw(), scalar: minus_f }];
        let sum = curve.generator_sum(&subgroup.generator, &products, false);
        let rest = curve.wrap(curve.engine().generator_sum_vartime(&fa, sum), false);
        if rest.is_identity() || rest.clear_cofactor()?.is_identity() { Ok(()) } else { invalid(MISMATCH) }
    }
}
