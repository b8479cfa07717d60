//! Powers with a public exponent, in a time that depends on the exponent alone.

use crate::formulas::{Arithmetic, Fe};
use num_bigint::BigUint;

/// The exponents of tuned primes are mostly ones.
pub fn power<'f, F: Arithmetic>(x: Fe<'f, F>, exponent: &BigUint) -> Fe<'f, F> {
    let one = x.field().el(x.field().one());
    let Some(top) = exponent.bits().checked_sub(1) else { return one };
    let rest = (0..top).rfind(|&bit| !exponent.bit(bit)).map_or(0, |zero| zero + 1);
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

/// The same of two elements. Each squaring waits for the one before, so a CPU takes two chains in far less than twice the time.
pub fn power_of_both<'f, F: Arithmetic>([x, y]: [Fe<'f, F>; 2], exponent: &BigUint) -> [Fe<'f, F>; 2] {
    let f = x.field();
    f.lift(power(SideBySide(f).el([x.v, y.v]), exponent).v)
}

/// Pairs of elements, which take each operation in turn.
struct SideBySide<'f, F>(&'f F);

impl<F: Arithmetic> Arithmetic for SideBySide<'_, F> {
    type Elem = [F::Elem; 2];

    fn zero(&self) -> Self::Elem {
        [self.0.zero(); 2]
    }
    fn one(&self) -> Self::Elem {
        [self.0.one(); 2]
    }
    fn add(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        [self.0.add(&a[0], &b[0]), self.0.add(&a[1], &b[1])]
    }
    fn sub(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        [self.0.sub(&a[0], &b[0]), self.0.sub(&a[1], &b[1])]
    }
    fn mul(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        [self.0.mul(&a[0], &b[0]), self.0.mul(&a[1], &b[1])]
    }
    fn sqr(&self, a: &Self::Elem) -> Self::Elem {
        [self.0.sqr(&a[0]), self.0.sqr(&a[1])]
    }
}
