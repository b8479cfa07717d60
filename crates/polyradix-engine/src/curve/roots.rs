//! The roots of a polynomial of small degree over a prime field (Cantor and Zassenhaus). Variable time.

use crate::formulas::Fe;
use crate::kernels::OddField;
use alloc::{vec, vec::Vec};
use num_bigint::BigUint;

/// Coefficients, the constant first, with no zero on top.
type Polynomial<'f, F> = Vec<Fe<'f, F>>;

fn trimmed<F: OddField>(mut a: Polynomial<F>) -> Polynomial<F> {
    while a.pop_if(|top| top.is_zero()).is_some() {}
    a
}

fn remainder<'f, F: OddField>(mut a: Polynomial<'f, F>, monic: &[Fe<'f, F>]) -> Polynomial<'f, F> {
    let lower = &monic[..monic.len() - 1];
    while a.len() > lower.len() {
        let top = a.pop().expect("a is not empty");
        a.iter_mut().rev().zip(lower.iter().rev()).for_each(|(c, &m)| *c = *c - top * m);
    }
    trimmed(a)
}

/// The monic greatest common divisor of a monic `a` and any `b`.
fn gcd<'f, F: OddField>(a: Polynomial<'f, F>, b: Polynomial<'f, F>) -> Polynomial<'f, F> {
    let b = trimmed(b);
    let Some(scale) = b.last().map(|top| top.inv()) else { return a };
    let monic: Vec<_> = b.iter().map(|&c| c * scale).collect();
    let rest = remainder(a, &monic);
    gcd(monic, rest)
}

/// (x + shift)^exponent modulo `monic`, with at least one coefficient.
fn power<'f, F: OddField>(shift: Fe<'f, F>, exponent: &BigUint, monic: &[Fe<'f, F>]) -> Polynomial<'f, F> {
    let f = shift.field();
    let [zero, one] = f.lift([f.zero(), f.one()]);
    let product = |a: &[Fe<'f, F>], b: &[Fe<'f, F>]| {
        let mut sum = vec![zero; a.len() + b.len()];
        for (i, &a) in a.iter().enumerate() {
            sum[i..].iter_mut().zip(b).for_each(|(sum, &b)| *sum = *sum + a * b);
        }
        remainder(trimmed(sum), monic)
    };
    let mut result = vec![one];
    for bit in (0..exponent.bits()).rev() {
        result = product(&result, &result);
        if exponent.bit(bit) {
            result = product(&result, &[shift, one]);
        }
    }
    result.push(zero);
    result
}

/// The distinct roots of the monic polynomial with these lower coefficients, the constant first.
pub fn roots<'f, F: OddField>(f: &'f F, lower: &[Fe<'f, F>]) -> Vec<Fe<'f, F>> {
    let ([zero, one], half) = (f.lift([f.zero(), f.one()]), f.modulus() >> 1);
    let (mut pending, mut roots) = (vec![[lower, &[one]].concat()], Vec::new());
    // Each shift c parts the roots r by whether r + c is a square, a non-square or zero.
    let mut shift = zero;
    while let Some(factor) = pending.pop() {
        match factor[..] {
            [_] => {}
            [constant, _] => roots.push(-constant),
            _ => {
                let symbol = power(shift, &half, &factor);
                let minus = |value| [&[symbol[0] - value], &symbol[1..]].concat();
                pending.extend([minus(one), minus(-one), vec![shift, one]].map(|part| gcd(factor.clone(), part)));
                shift = shift + one;
            }
        }
    }
    roots
}
