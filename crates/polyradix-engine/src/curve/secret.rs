//! Tests and choices on secret elements, with no branch. An answer is as secret as what it is about, so it is combined by `&` and `|`.

use crate::formulas::Fe;
use crate::kernels::{SecretField, Select};

pub fn is_zero<F: SecretField>(a: Fe<F>) -> bool {
    a.field().is_zero_secret(&a.v)
}

/// The sgn0 of RFC 9380, which RFC 9496 calls negative.
pub fn is_odd<F: SecretField>(a: Fe<F>) -> bool {
    a.field().sign(&a.v)
}

pub fn pick<'f, F: SecretField>(condition: bool, then: Fe<'f, F>, mut otherwise: Fe<'f, F>) -> Fe<'f, F> {
    otherwise.v.assign_if(&then.v, condition);
    otherwise
}

/// Whichever of ±a has this sign, or 0.
pub fn with_sign<F: SecretField>(a: Fe<F>, odd: bool) -> Fe<F> {
    pick(is_odd(a) ^ odd, -a, a)
}

/// Whichever of ±a is even.
pub fn abs<F: SecretField>(a: Fe<F>) -> Fe<F> {
    with_sign(a, false)
}

/// 1/a, and 0 for 0.
pub fn inverse<F: SecretField>(a: Fe<F>) -> Fe<F> {
    a.field().el(a.field().inv_secret(&a.v))
}
