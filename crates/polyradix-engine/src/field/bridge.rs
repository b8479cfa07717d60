//! Elements between a field on the integer unit and the same field on vector lanes, in constant time.

use super::PrimeField;
use super::lanes::Lanes;
use super::splat::Splat;
use crate::limbs::{self, MAX_LIMBS, Words};
use core::ops::Deref;
use num_bigint::BigUint;

/// Lanes, with the factors that take an integer field's limbs to their Montgomery form and back.
pub struct Bridge<const L: usize, const FORM: u32> {
    lanes: Lanes<L, FORM>,
    inward: [u64; L],
    outward: [u64; L],
    p: Words,
}

impl<const L: usize, const FORM: u32> Deref for Bridge<L, FORM> {
    type Target = Lanes<L, FORM>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.lanes
    }
}

impl<const L: usize, const FORM: u32> Bridge<L, FORM> {
    /// For a field that keeps an element as a fixed multiple of it.
    pub fn new<const N: usize>(lanes: Lanes<L, FORM>, f: &impl PrimeField<Elem = [u64; N]>) -> Self {
        let (p, one) = (f.modulus(), limbs::to_big(&f.one()));
        let digits = |n: BigUint| Lanes::<L, FORM>::digits(&(n % &p).to_u64_digits());
        let unscale = limbs::to_big(&f.export(&limbs::resize(&[1])));
        let inward = digits(unscale << (2 * Lanes::<L, FORM>::SHIFT));
        Self { lanes, inward, outward: digits(one), p: limbs::from_big(&p) }
    }

    /// Up to four elements as products on the lanes. To be called within [`Lanes::run`].
    #[inline(always)]
    pub fn widen<const N: usize, const K: usize>(&self, elements: [&[u64; N]; K]) -> [Splat<L>; K] {
        let factor = self.load(&self.inward);
        let mut pairs = [(factor, factor); K];
        for (pair, element) in pairs.iter_mut().zip(elements) {
            pair.0 = self.load(&Lanes::<L, FORM>::digits(element));
        }
        self.mul(pairs)
    }

    /// Up to four elements as [`Lanes::load`] takes them.
    pub fn digits<const N: usize, const K: usize>(&self, elements: [&[u64; N]; K]) -> [[u64; L]; K] {
        self.run(
            #[inline(always)]
            || self.store_all(self.widen(elements)),
        )
    }

    #[inline(always)]
    fn store_all<const K: usize>(&self, elements: [Splat<L>; K]) -> [[u64; L]; K] {
        let mut digits = [[0; L]; K];
        for (digits, element) in digits.iter_mut().zip(elements) {
            *digits = self.store(element);
        }
        digits
    }

    /// Four elements side by side, in exact limbs.
    pub fn packed<const N: usize>(&self, [a, b, c, d]: [[u64; N]; 4]) -> Splat<L> {
        self.run(
            #[inline(always)]
            || Splat::pack(self.widen([&a, &b, &c, &d])).exact(),
        )
    }

    /// The factors in the first three lanes, as elements of the integer field.
    pub fn unpacked<const N: usize>(&self, lanes: &Splat<L>) -> [[u64; N]; 3] {
        let digits: [_; 3] = self.run(
            #[inline(always)]
            || self.store_all(self.product(lanes.carried(), self.load(&self.outward)).unpack()),
        );
        digits.map(|digits| {
            let (less, borrow) = limbs::sub(&Lanes::<L, FORM>::words::<MAX_LIMBS>(&digits), &self.p);
            limbs::add(&limbs::resize(&less), &limbs::masked(&limbs::resize(&self.p), borrow)).0
        })
    }
}
