//! The production formulas on the counting field.
//!
//! Counts depend on a curve only through its kind, so the arithmetic runs on a small stand-in of that kind, while
//! scalars are recoded for the real one.

use super::shapes::Attempt;
use super::{Extras, Request};
use crate::Refusal;
use crate::backend::Backend;
use crate::counting::{Count, Counting, Tally};
use crate::curve::{Binary, Equation, Law, RawPoint, TwistedEdwards, Weierstrass};
use crate::eval::Compiled;
use crate::formulas::{Arithmetic, Canonical};
use crate::kernels::{Cpu, Modular, OddField, Tier, binary::Gf2m};
use crate::limbs;
use crate::method::{Algorithm, Method, Recoder};
use crate::model::operation::{Operation, State};
use crate::model::{Formulas, ModelKind};
use crate::recode::Base;
use crate::recode::prices::{Prices, Weights};
use crate::shape::{Shape, jacobian::JacobianShape};
use alloc::{sync::Arc, vec::Vec};
use num_bigint::BigUint;

/// Large enough that no addition is exceptional, and 3 modulo 4.
const PRIME: u64 = (1 << 61) - 1;

/// One method in one model, counting.
pub struct Meter {
    backend: Arc<dyn Backend>,
    tally: Tally,
    seed: RawPoint,
}

fn point_of(curve: &impl Law) -> RawPoint {
    (1000..).find_map(|x| curve.decompress(&limbs::resize(&[x]), false)).expect("half of all coordinates have a point")
}

/// A curve of the kind that a model is meant for, over a field of `bits` bits. Only its kind and size are of use.
pub fn typical(model: ModelKind, bits: u32) -> Equation {
    let (p, one) = ((BigUint::from(1u32) << bits.max(2)) - 1u32, BigUint::from(1u32));
    match model {
        _ if model.is_binary() => {
            // No reduction in Z[τ] is compiled for larger fields, so those get a curve without τ.
            Equation::Binary { degree: bits.max(2), a: u32::from(bits == 163).into(), b: one << u32::from(bits > 571) }
        }
        _ => Equation::Weierstrass { p, a: one.clone(), b: one },
    }
}

/// The a of extended Edwards coordinates on this curve: −1 where it can be, and otherwise taken to be 1.
fn twist(request: Request) -> u64 {
    let Equation::Edwards { p, a, .. } = request.equation else {
        return if request.extras.sheet.is_some_and(|sheet| sheet.a == Some(1)) { 1 } else { PRIME - 1 };
    };
    let is_square = |n: &BigUint| n.modpow(&(p >> 1), p).bits() == 1;
    if is_square(&(p - a)) { PRIME - 1 } else { 1 }
}

fn prime_backend(request: Request, model: ModelKind, tally: &Tally) -> Result<(Arc<dyn Backend>, RawPoint), Refusal> {
    let f = Counting::with(Modular::<4>::new(&PRIME.into(), request.cpu, None), tally.clone());
    let (attempt, formulas) = (Attempt { request, model }, request.method.formulas.unwrap_or(Formulas::Paper));
    let weierstrass = |a: u64, b: u64| Weierstrass::new(f.clone(), &a.into(), &b.into());
    let jacobian = |shape: JacobianShape<_>| {
        let seed = point_of(shape.curve());
        Ok((attempt.bind(Some(shape), "nothing")?, seed))
    };
    match model {
        ModelKind::Jacobian => {
            let a = if matches!(request.equation, Equation::Weierstrass { a, .. } if a.bits() == 0) { 0 } else { 5 };
            jacobian(JacobianShape::new(weierstrass(a, 1), formulas))
        }
        ModelKind::Jacobian3 => jacobian(JacobianShape::minus_three(weierstrass(PRIME - 3, 1), f.one(), formulas)),
        ModelKind::Edwards | ModelKind::InvertedEdwards | ModelKind::ExtendedEdwards => {
            let a = if model == ModelKind::ExtendedEdwards { twist(request) } else { 1 };
            let curve = TwistedEdwards::new(f.clone(), f.import(&limbs::resize(&[a])), f.int(77).v);
            let seed = point_of(&curve);
            Ok((attempt.on_edwards(curve)?, seed))
        }
        _ => {
            let curve = weierstrass(1, STAND_IN);
            let seed = point_of(&curve);
            Ok((attempt.on_weierstrass(curve)?, seed))
        }
    }
}

/// The first b for which y² = x³ + x + b admits the quartic, intersection, Hessian and 3DIK models.
const STAND_IN: u64 = 1;

impl Meter {
    /// For `method` in `model` on a curve like `equation`, which need not admit it. By default the formulas are the
    /// papers'.
    pub fn new(equation: &Equation, model: ModelKind, method: &Method) -> Result<Self, Refusal> {
        Self::with(equation, model, method, Extras::default())
    }

    /// The same with `extras`.
    pub fn with(equation: &Equation, model: ModelKind, method: &Method, extras: Extras) -> Result<Self, Refusal> {
        let method = Method { formulas: method.formulas.or(Some(Formulas::Paper)), ..method.clone() };
        let (stand_in, tally) = (extras.endomorphism.map(|map| map.stand_in()), Tally::default());
        let extras = Extras { endomorphism: stand_in.as_ref(), ..extras };
        let request = Request { equation, method: &method, model: Some(model), cpu: Cpu::new(Tier::Native), extras };
        let (backend, seed) = match equation {
            Equation::Binary { a, b, .. } => {
                let [a, b] = [a, b].map(|c| BigUint::from(c.bits().min(2)));
                let curve = Binary::new(Counting::with(Gf2m::<2>::new::<163>(request.cpu), tally.clone()), &a, &b);
                let seed = point_of(&curve);
                (super::binary::on_curve::<_, 5>(curve, request)?, seed)
            }
            _ => prime_backend(request, model, &tally)?,
        };
        Ok(Self { backend, tally, seed })
    }

    /// What the table takes, and what the main loop takes for each scalar. The maps into and out of the model, and the
    /// last inversion, are left out, as in the papers.
    pub fn count(&self, scalars: &[Vec<u64>]) -> Result<(Count, Vec<Count>), Refusal> {
        self.count_compiled(&scalars.iter().cloned().map(Compiled::Plain).collect::<Vec<_>>())
    }

    /// The same for scalars that may be recoded already.
    pub fn count_compiled(&self, scalars: &[Compiled]) -> Result<(Count, Vec<Count>), Refusal> {
        let mut counts = Vec::new();
        self.backend.in_stages(&self.seed, scalars, &mut || counts.push(self.tally.take()))?;
        Ok((counts[1], counts.split_off(2)))
    }

    /// What one operation takes.
    pub fn operation(&self, operation: Operation) -> Count {
        let mut count = Count::default();
        self.backend.perform(operation, &self.seed, &mut || count = self.tally.take());
        count
    }

    /// The prices of a chain's steps, with stored projective points in the state `stored`.
    pub fn prices(&self, weights: &Weights, stored: State) -> Prices {
        let price = |operation| weights.of(&self.operation(operation));
        Prices {
            scale: Base::SMALL
                .map(|base| [State::Fresh, State::Affine].map(|state| price(Operation::Scale(base, state)))),
            add: [stored, State::Affine].map(|state| price(Operation::Add(State::Fresh, state))),
            double_add: [stored, State::Affine].map(|state| price(Operation::DoubleAdd(state))),
        }
    }
}

/// `method`, with the prices of `model` if it is `optimal`. `formulas` are those that run if it names none.
pub fn priced(method: &Method, equation: &Equation, model: ModelKind, formulas: Formulas) -> Method {
    let mut method = method.clone();
    if let Algorithm::Horner(horner) = &mut method.algorithm
        && let Recoder::Optimal(optimal) = &mut horner.recoder
        && let Ok(meter) =
            Meter::new(equation, model, &Method { formulas: method.formulas.or(Some(formulas)), ..Method::wnaf(2) })
    {
        optimal.bind(&meter.prices(&optimal.weights, State::Added), horner.table);
    }
    method
}
