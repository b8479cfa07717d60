//! The production evaluators on points that are nothing but a count of their operations.

use super::binary::bind_with_tau;
use super::{Extras, Request};
use crate::Refusal;
use crate::backend::Backend;
use crate::curve::{Equation, RawPoint};
use crate::eval::Compiled;
use crate::formulas::{Arithmetic, Base, Words};
use crate::kernels::{Cpu, Modular, Tier};
use crate::method::Method;
use crate::model::{Caching, Few, Frobenius, Model, ModelKind, scale_by_additions};
use alloc::{sync::Arc, vec::Vec};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// What is counted. The first four are the multiplications by [`Base::SMALL`].
pub const OPERATIONS: [&str; 8] =
    ["doublings", "triplings", "quintuplings", "septuplings", "additions", "double_adds", "frobenius", "endomorphisms"];
const ADD: usize = 4;
const DOUBLE_ADD: usize = 5;
const FROBENIUS: usize = 6;
const ENDOMORPHISM: usize = 7;

/// How many there were of each of [`OPERATIONS`].
pub type PointCount = [usize; OPERATIONS.len()];

type Counters = Arc<[AtomicUsize; OPERATIONS.len()]>;

struct Ledger {
    /// Never computed in.
    field: Modular<4>,
    counters: Counters,
    bases: Vec<Base>,
    merges: bool,
}

impl Ledger {
    fn note(&self, operation: usize, times: u32) {
        self.counters[operation].fetch_add(times as usize, Relaxed);
    }
}

impl Model for Ledger {
    type F = Modular<4>;
    type Point = ();
    type Affine = ();

    fn field(&self) -> &Modular<4> {
        &self.field
    }
    fn kernel(&self) -> &'static str {
        "ledger"
    }
    fn enter(&self, _: &RawPoint) {}
    fn leave_each(&self, _: &[()], _: impl FnMut(RawPoint)) {
        unreachable!("a count is no point")
    }
    fn has_x(&self, _: &(), _: &[Words]) -> bool {
        unreachable!("a count is no point")
    }
    fn normalize(&self, points: &[()]) -> Few<()> {
        Few::from_slice(points)
    }
    fn identity(&self) {}
    fn lift(&self, _: &()) {}
    fn neg(&self, _: &()) {}
    fn neg_affine(&self, _: &()) {}
    fn endomorphism(&self, _: &(), _: &<Modular<4> as Arithmetic>::Elem) {
        self.note(ENDOMORPHISM, 1);
    }
    fn scale(&self, p: &mut (), base: Base, count: u32) {
        if self.bases.contains(&base) {
            return self.note(base as usize, count);
        }
        (0..count).for_each(|_| scale_by_additions(self, p, base));
    }
    fn add(&self, p: &mut (), doublings: u32, _: &()) {
        let is_merged = self.merges && doublings > 0;
        self.scale(p, Base::Two, doublings - u32::from(is_merged));
        self.note(if is_merged { DOUBLE_ADD } else { ADD }, 1);
    }
    fn add_affine(&self, p: &mut (), doublings: u32, q: &()) {
        self.add(p, doublings, q);
    }
    fn odd_multiples_affine(&self, p: &(), n: usize, with_double: bool, table: &mut Few<()>) {
        table.extend_from_slice(&self.odd_multiples(p, n)[..n + usize::from(with_double)]);
    }
}

impl Caching for Ledger {
    fn hold_affine(&self, _: &()) {}
    fn scale_keeping(&self, p: &mut (), base: Base) {
        self.scale(p, base, 1);
    }
    fn add_keeping(&self, p: &mut (), q: &mut ()) {
        self.add(p, 0, q);
    }
}

impl Frobenius for Ledger {
    fn frobenius(&self, _: &mut (), count: u32) {
        self.note(FROBENIUS, count);
    }
    fn frobenius_affine(&self, p: &mut (), count: u32) {
        self.frobenius(p, count);
    }
    fn frobenius_add(&self, p: &mut (), count: u32, q: &()) {
        self.frobenius(p, count);
        self.add(p, 0, q);
    }
}

/// One method, counting point operations.
pub struct PointMeter {
    backend: Arc<dyn Backend>,
    counters: Counters,
}

impl PointMeter {
    /// For a caller who multiplies by these small `bases`, 2 among them, and who has 2P + Q as one step if it `merges`.
    /// `optimal` must have its prices already.
    pub fn new(
        (equation, model): (&Equation, ModelKind),
        method: &Method,
        extras: Extras,
        (bases, merges): (Vec<Base>, bool),
    ) -> Result<Self, Refusal> {
        let (cpu, counters, stand_in) =
            (Cpu::new(Tier::Portable), Counters::default(), extras.endomorphism.map(|map| map.stand_in()));
        let ledger = Ledger { field: Modular::new(&7u32.into(), cpu, None), counters: counters.clone(), bases, merges };
        let extras = Extras { endomorphism: stand_in.as_ref(), ..extras };
        let mut choice = Request { equation, method, model: Some(model), cpu, extras }.choice(model, &ledger);
        choice.method = method.clone();
        Ok(Self { backend: bind_with_tau::<_, 5>(ledger, choice, equation)?, counters })
    }

    /// What the table takes, and what the main loop takes for each scalar.
    pub fn count(&self, scalars: &[Compiled]) -> Result<(PointCount, Vec<PointCount>), Refusal> {
        let mut counts = Vec::new();
        let mut mark = || counts.push(self.counters.each_ref().map(|n| n.swap(0, Relaxed)));
        self.backend.in_stages(&RawPoint::new([0; _], [0; _]), scalars, &mut mark)?;
        Ok((counts[1], counts.split_off(2)))
    }
}
