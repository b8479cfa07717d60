//! A field that counts its operations while it computes.

use super::{BinaryField, Field, PrimeField};
use crate::limbs::Words;
use core::{cell::Cell, fmt};
use num_bigint::BigUint;

/// A tally of field operations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    /// Inversions, I.
    pub inv: u64,
    /// Products, M.
    pub mul: u64,
    /// Squarings, S.
    pub sqr: u64,
    /// Products with a curve parameter, D.
    pub param: u64,
    /// Additions, subtractions and halvings.
    pub add: u64,
}

/// Prints as the papers do, without additions: `1I+3M+1S+1D`.
impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [(self.inv, 'I'), (self.mul, 'M'), (self.sqr, 'S'), (self.param, 'D')];
        for (i, (n, unit)) in parts.into_iter().filter(|&(n, _)| n > 0).enumerate() {
            write!(out, "{}{n}{unit}", if i == 0 { "" } else { "+" })?;
        }
        Ok(())
    }
}

/// The field `F`, with a tally.
pub struct Counting<F> {
    inner: F,
    count: Cell<Count>,
}

impl<F> Counting<F> {
    /// Counts the operations of `inner`, from zero.
    pub fn new(inner: F) -> Self {
        Self { inner, count: Cell::default() }
    }

    /// The tally since the last call.
    pub fn take(&self) -> Count {
        self.count.take()
    }

    fn tally(&self, kind: impl FnOnce(&mut Count) -> &mut u64) -> &F {
        let mut count = self.count.get();
        *kind(&mut count) += 1;
        self.count.set(count);
        &self.inner
    }
}

impl<F: Field> Field for Counting<F> {
    type Elem = F::Elem;

    fn zero(&self) -> F::Elem {
        self.inner.zero()
    }
    fn one(&self) -> F::Elem {
        self.inner.one()
    }
    fn import(&self, a: &Words) -> F::Elem {
        self.inner.import(a)
    }
    fn export(&self, a: &F::Elem) -> Words {
        self.inner.export(a)
    }
    fn is_zero(&self, a: &F::Elem) -> bool {
        self.inner.is_zero(a)
    }
    fn add(&self, a: &F::Elem, b: &F::Elem) -> F::Elem {
        self.tally(|c| &mut c.add).add(a, b)
    }
    fn sub(&self, a: &F::Elem, b: &F::Elem) -> F::Elem {
        self.tally(|c| &mut c.add).sub(a, b)
    }
    fn mul(&self, a: &F::Elem, b: &F::Elem) -> F::Elem {
        self.tally(|c| &mut c.mul).mul(a, b)
    }
    fn sqr(&self, a: &F::Elem) -> F::Elem {
        self.tally(|c| &mut c.sqr).sqr(a)
    }
    fn inv(&self, a: &F::Elem) -> F::Elem {
        self.tally(|c| &mut c.inv).inv(a)
    }
    fn mul_param(&self, a: &F::Elem, parameter: &F::Elem) -> F::Elem {
        self.tally(|c| &mut c.param).mul(a, parameter)
    }
}

impl<F: PrimeField> PrimeField for Counting<F> {
    fn modulus(&self) -> BigUint {
        self.inner.modulus()
    }
    fn half(&self, a: &F::Elem) -> F::Elem {
        self.tally(|c| &mut c.add).half(a)
    }
}

impl<F: BinaryField> BinaryField for Counting<F> {
    fn degree(&self) -> u32 {
        self.inner.degree()
    }
}
