//! Square roots modulo any odd prime, by Tonelli and Shanks. Variable time.

use crate::formulas::{Arithmetic, Fe};
use crate::kernels::OddField;
use num_bigint::BigUint;

/// The power, in a time that depends on the exponent alone. The exponents of tuned primes are mostly ones.
pub fn power<'f, F: Arithmetic>(x: Fe<'f, F>, exponent: &BigUint) -> Fe<'f, F> {
    let one = x.field().el(x.field().one());
    let Some(top) = exponent.bits().checked_sub(1) else { return one };
    let rest = ((BigUint::from(2u32) << top) - 1u32 - exponent).bits();
    let width = if rest < 32 { 1 } else { 4 };
    let mut powers = [x; 16];
    for i in 2..1 << width {
        powers[i] = powers[i - 1] * x;
    }
    (0..rest).rev().step_by(width).fold(x.pow_ones(top + 1 - rest, Fe::sqr_times), |power, high| {
        let bits = (high + 1).saturating_sub(width as u64)..high + 1;
        let digit = bits.clone().rfold(0, |digit, bit| 2 * digit + usize::from(exponent.bit(bit)));
        power.sqr_times(bits.end - bits.start).times((digit != 0).then(|| powers[digit]))
    })
}

/// What square roots need, for p − 1 = q·2^s with q odd.
#[derive(Clone)]
pub struct SquareRoots<E> {
    /// (q − 1)/2.
    exponent: BigUint,
    s: u64,
    /// An element of order 2^s.
    root_of_unity: E,
}

impl<E: Copy> SquareRoots<E> {
    /// Prepares square roots in `f`.
    pub fn new<F: OddField<Elem = E>>(f: &F) -> Self {
        let order = f.modulus() - 1u32;
        let s = order.trailing_zeros().expect("the modulus is at least 3");
        let q = order >> s;
        let minus_one = -f.int(1);
        let has_full_order = |z: &Fe<F>| z.sqr_times(s - 1) == minus_one;
        let root_of_unity = match s {
            1 => minus_one,
            _ => (2..).map(|n| power(f.int(n), &q)).find(has_full_order).expect("half of the field is non-square"),
        };
        Self { exponent: q >> 1, s, root_of_unity: root_of_unity.v }
    }

    /// The same in another form `g` of the field `f`.
    pub fn over<F: OddField<Elem = E>, G: OddField>(&self, f: &F, g: &G) -> SquareRoots<G::Elem> {
        SquareRoots {
            exponent: self.exponent.clone(),
            s: self.s,
            root_of_unity: g.import(&f.export(&self.root_of_unity)),
        }
    }

    /// One square root of `a`, if it has any.
    pub fn sqrt<'f, F: OddField<Elem = E>>(&self, a: Fe<'f, F>) -> Option<Fe<'f, F>> {
        Some(a * self.inverse_sqrt(a, None)?)
    }

    /// The power of a number from which its root starts.
    pub fn exponent(&self) -> &BigUint {
        &self.exponent
    }

    /// The inverse of that root, and 0 for a = 0. That power of `a` may be `known`.
    pub fn inverse_sqrt<'f, F: OddField<Elem = E>>(&self, a: Fe<'f, F>, known: Option<Fe<'f, F>>) -> Option<Fe<'f, F>> {
        if a.is_zero() {
            return Some(a);
        }
        let f = a.field();
        let one = f.el(f.one());
        // Invariants: a·root² = error, and `unity` has order 2^level.
        let mut root = known.unwrap_or_else(|| power(a, &self.exponent));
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
