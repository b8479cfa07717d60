//! Square roots modulo any odd prime, by Tonelli and Shanks. Variable time.

use super::{Fe, PrimeField};
use num_bigint::BigUint;

/// What square roots need, for p − 1 = q·2^s with q odd.
pub struct SquareRoots<E> {
    /// (q − 1)/2.
    exponent: BigUint,
    s: u64,
    /// An element of order 2^s.
    root_of_unity: E,
}

impl<E: Copy> SquareRoots<E> {
    /// Prepares square roots in `f`.
    pub fn new<F: PrimeField<Elem = E>>(f: &F) -> Self {
        let order = f.modulus() - 1u32;
        let s = order.trailing_zeros().expect("the modulus is at least 3");
        let q = order >> s;
        let minus_one = -f.int(1);
        let has_full_order = |z: &Fe<F>| z.sqr_times(s - 1) == minus_one;
        let root_of_unity = match s {
            1 => minus_one,
            _ => (2..).map(|n| f.int(n).pow(&q)).find(has_full_order).expect("half of the field is non-square"),
        };
        Self { exponent: q >> 1, s, root_of_unity: root_of_unity.v }
    }

    /// One square root of `a`, if it has any.
    pub fn sqrt<'f, F: PrimeField<Elem = E>>(&self, a: Fe<'f, F>) -> Option<Fe<'f, F>> {
        Some(a * self.inverse_sqrt(a)?)
    }

    /// The inverse of that root, and 0 for a = 0.
    pub fn inverse_sqrt<'f, F: PrimeField<Elem = E>>(&self, a: Fe<'f, F>) -> Option<Fe<'f, F>> {
        if a.is_zero() {
            return Some(a);
        }
        let f = a.field();
        let one = f.el(f.one());
        // Invariants: a·root² = error, and `unity` has order 2^level.
        let mut root = a.pow(&self.exponent);
        let mut error = a * root.sqr();
        let (mut unity, mut level) = (f.el(self.root_of_unity), self.s);
        while error != one {
            let mut power = error;
            let order = (1..level).find(|_| {
                power = power.sqr();
                power == one
            })?;
            let step = unity.sqr_times(level - order - 1);
            (root, unity, level) = (root * step, step.sqr(), order);
            error = error * unity;
        }
        Some(root)
    }
}
