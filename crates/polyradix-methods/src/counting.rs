//! A field that counts its operations while it computes.

pub use crate::formulas::Count;
use crate::formulas::{Arithmetic, BinaryArithmetic, Canonical, Field, Halving, Words};
use crate::kernels::{Generated, KernelField, Linked, OddField};
use alloc::sync::Arc;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use num_bigint::BigUint;

/// A running [`Count`] that a field and its owner share. It is for one thread at a time.
#[derive(Clone, Default)]
pub struct Tally(Arc<[AtomicUsize; 5]>);

impl Tally {
    /// The count since the last call.
    pub fn take(&self) -> Count {
        let [inv, mul, sqr, param, add] = self.0.each_ref().map(|n| n.swap(0, Relaxed) as u64);
        Count { inv, mul, sqr, param, add }
    }
}

enum Kind {
    Inv,
    Mul,
    Sqr,
    Param,
    Add,
}

/// The field `F`, with a tally. It then has no routines, so every formula runs on it operation by operation.
#[derive(Clone)]
pub struct Counting<F> {
    inner: F,
    tally: Option<Tally>,
}

impl<F> Counting<F> {
    /// Counts the operations of `inner`, from zero.
    pub fn new(inner: F) -> Self {
        Self::with(inner, Tally::default())
    }

    /// Counts the operations of `inner` on `tally`.
    pub fn with(inner: F, tally: Tally) -> Self {
        Self { inner, tally: Some(tally) }
    }

    /// `inner` as it is, routines and all, so that a model which is compiled to count also serves to multiply.
    pub fn idle(inner: F) -> Self {
        Self { inner, tally: None }
    }

    /// The count since the last call.
    pub fn take(&self) -> Count {
        self.tally.as_ref().map(Tally::take).unwrap_or_default()
    }

    fn tally(&self, kind: Kind) -> &F {
        if let Some(n) = self.tally.as_ref().map(|tally| &tally.0[kind as usize]) {
            n.store(n.load(Relaxed) + 1, Relaxed);
        }
        &self.inner
    }
}

impl<F: Arithmetic> Arithmetic for Counting<F> {
    type Elem = F::Elem;

    fn zero(&self) -> F::Elem {
        self.inner.zero()
    }
    fn one(&self) -> F::Elem {
        self.inner.one()
    }
    #[inline(never)]
    fn add(&self, a: &F::Elem, b: &F::Elem) -> F::Elem {
        self.tally(Kind::Add).add(a, b)
    }
    #[inline(never)]
    fn sub(&self, a: &F::Elem, b: &F::Elem) -> F::Elem {
        self.tally(Kind::Add).sub(a, b)
    }
    #[inline(never)]
    fn mul(&self, a: &F::Elem, b: &F::Elem) -> F::Elem {
        self.tally(Kind::Mul).mul(a, b)
    }
    #[inline(never)]
    fn sqr(&self, a: &F::Elem) -> F::Elem {
        self.tally(Kind::Sqr).sqr(a)
    }
    #[inline(never)]
    fn mul_param(&self, a: &F::Elem, parameter: &F::Elem) -> F::Elem {
        self.tally(Kind::Param).mul(a, parameter)
    }
}

impl<F: Halving> Halving for Counting<F> {
    #[inline(never)]
    fn half(&self, a: &F::Elem) -> F::Elem {
        self.tally(Kind::Add).half(a)
    }
}

impl<F: Canonical> Canonical for Counting<F> {
    fn import(&self, a: &Words) -> F::Elem {
        self.inner.import(a)
    }
    fn export(&self, a: &F::Elem) -> Words {
        self.inner.export(a)
    }
}

impl<F: Field> Field for Counting<F> {
    fn is_zero(&self, a: &F::Elem) -> bool {
        self.inner.is_zero(a)
    }
    fn inv(&self, a: &F::Elem) -> F::Elem {
        self.tally(Kind::Inv).inv(a)
    }
}

impl<F: KernelField> KernelField for Counting<F> {
    const GENERATED: Generated = Generated::Some;
    const COUNTS: bool = true;

    fn kernel(&self) -> &'static str {
        if self.tally.is_some() { "counting" } else { self.inner.kernel() }
    }

    fn link(&self, parameters: [F::Elem; 2]) -> Option<Linked<F::Elem>> {
        self.inner.link(parameters).filter(|_| self.tally.is_none())
    }
}

impl<F: OddField> OddField for Counting<F> {
    fn modulus(&self) -> BigUint {
        self.inner.modulus()
    }
}

impl<F: BinaryArithmetic> BinaryArithmetic for Counting<F> {
    fn degree(&self) -> u32 {
        self.inner.degree()
    }
}
