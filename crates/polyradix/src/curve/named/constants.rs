//! The numbers of a named curve, read while a program is compiled, so that a typed curve links no other's.

use super::{CURVES, Form};
use polyradix_engine::limbs::Words;
use polyradix_engine::limbs::constant::{are_equal, hex, small};

/// A prime field and the two coefficients.
#[derive(Clone, Copy)]
pub struct Coefficients {
    pub is_edwards: bool,
    pub p: Words,
    pub a: Words,
    /// b, or the d of an Edwards curve.
    pub b: Words,
}

impl Coefficients {
    pub const fn equals(&self, other: &Self) -> bool {
        let has_field_of = self.is_edwards == other.is_edwards && are_equal(&self.p, &other.p);
        has_field_of && are_equal(&self.a, &other.a) && are_equal(&self.b, &other.b)
    }
}

pub struct Constants {
    pub coefficients: Coefficients,
    pub generator: [Words; 2],
    /// In hex.
    pub order: &'static str,
    pub cofactor: Words,
}

pub const fn constants(name: &str) -> Constants {
    let mut i = 0;
    while !CURVES[i].name.eq_ignore_ascii_case(name) {
        i += 1;
    }
    let (named, [p, a, b], [x, y]) = (&CURVES[i], CURVES[i].equation, CURVES[i].generator);
    let coefficients =
        Coefficients { is_edwards: matches!(named.form, Form::Edwards), p: hex(p), a: hex(a), b: hex(b) };
    Constants { coefficients, generator: [hex(x), hex(y)], order: named.order, cofactor: small(named.cofactor) }
}
