//! Reduction of a scalar modulo τ^m − 1, which halves the length of its expansion.
//!
//! The literature reduces modulo δ = (τ^m − 1)/(τ − 1). That saves one or two digits, and gives a wrong point outside
//! the subgroup of prime order. τ^m − 1 annihilates every point.

use super::{Element, Ring, Wide};
use crate::Limbs;
use crate::limbs;
use num_bigint::BigInt;
use num_integer::Integer;

/// How the quotient is found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Reduction {
    /// From a stored reciprocal, with no long division. Rarely a digit or two longer.
    #[default]
    Partial,
    /// Exactly: the remainder of least norm.
    Full,
}

/// Reduces scalars for one Koblitz curve, to `R` limbs a part: 64R is at least m/2 + 8.
pub struct Reducer<const R: usize> {
    ring: Ring,
    modulus: Element,
    /// The norm of the modulus, which is the number of points.
    points: BigInt,
    /// The magnitudes of the parts of 2^(64·(2R + 1))/modulus.
    reciprocal: [Limbs; 2],
    /// The modulus and τ times it, each with the sign of its part of the reciprocal.
    basis: [Wide<R>; 2],
    /// The sign of the cross term in the norm, on that basis.
    cross: i64,
}

impl<const R: usize> Reducer<R> {
    /// For the curve over GF(2^m).
    pub fn new(ring: Ring, m: u32) -> Self {
        let mut modulus = ring.power(m);
        modulus[0] -= 1;
        let (points, conjugate) = (ring.norm(&modulus), ring.conjugate(&modulus));
        let signs = conjugate.each_ref().map(|part| if *part < BigInt::ZERO { -1 } else { 1 });
        let reciprocal = conjugate.map(|part| ((part << (64 * (2 * R + 1))) / &points).iter_u64_digits().collect());
        let basis = [[signs[0], 0], [0, signs[1]]].map(|unit| Wide::new(&ring.mul(&unit.map(BigInt::from), &modulus)));
        Self { ring, modulus, points, reciprocal, basis, cross: ring.mu * signs[0] * signs[1] }
    }

    /// A short element that acts on every point as k does. The partial reduction of up to 2R limbs is constant-time.
    #[inline]
    pub fn reduce(&self, k: &[u64], reduction: Reduction) -> Wide<R> {
        if reduction == Reduction::Full || k.len() > 2 * R {
            return Wide::new(&self.ring.remainder(&[limbs::to_big(k).into(), BigInt::ZERO], &self.modulus));
        }
        // Each part of k/modulus, as its integer part modulo 2^(64R) and 28 bits of its fraction.
        let part = |reciprocal| {
            let mut product = [0; 32];
            limbs::add_product(&mut product[..3 * R + 1], k, reciprocal);
            (limbs::resize::<R>(&product[2 * R + 1..]), (product[2 * R] >> 36) as i64)
        };
        let ((q0, f0), (q1, f1)) = (part(&self.reciprocal[0]), part(&self.reciprocal[1]));
        // The nearest corner of the cell, without a branch. Each norm carries its corner in its two lowest bits.
        let keys = [0, 1, 2, 3].map(|corner: i64| {
            let (a, b) = (f0 - ((corner & 1) << 28), f1 - ((corner >> 1) << 28));
            (a * a + self.cross * a * b + 2 * b * b) << 2 | corner
        });
        let least = keys[1..].iter().fold(keys[0], |a, &b| b + ((a - b) & core::hint::black_box((a - b) >> 63)));
        let corner = [least & 1, least >> 1 & 1];
        let mut multiple = [[0; R]; 2];
        for ((q, up), Wide(vector)) in [q0, q1].iter().zip(corner).zip(&self.basis) {
            let q = limbs::add(q, &limbs::resize(&[up as u64])).0;
            multiple.iter_mut().zip(vector).for_each(|(sum, part)| limbs::add_product(sum, &q, part));
        }
        Wide([limbs::sub(&limbs::resize(k), &multiple[0]).0, limbs::sub(&[0; R], &multiple[1]).0])
    }

    /// The integer below the number of points that acts as `x` does; `None` if the group is not cyclic.
    pub fn integer(&self, [a, b]: &Element) -> Option<BigInt> {
        let tau = -&self.modulus[0] * self.modulus[1].modinv(&self.points)?;
        Some((a + b * tau).mod_floor(&self.points))
    }
}
