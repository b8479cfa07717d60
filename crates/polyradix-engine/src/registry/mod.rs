//! The one place where fields, kernels and models meet, and so the only place where they are compiled.

pub mod binary;
pub mod counted;
mod mapped;
mod prime;
mod shapes;

use crate::backend::{Bind, Choice};
use crate::cpu::Tier;
use crate::curve::{Equation, Group};
use crate::method::{Algorithm, Method, Order, TauRecoder};
use crate::model::{Formulas, ModelKind};
use crate::recode::Comb;
use alloc::boxed::Box;

/// What to multiply with.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The curve.
    pub equation: &'a Equation,
    /// The method.
    pub method: &'a Method,
    /// The model; `None` for what measured fastest.
    pub model: Option<ModelKind>,
    /// The kernels allowed.
    pub tier: Tier,
}

impl Request<'_> {
    fn choice(&self, model: ModelKind, kernel: &'static str) -> Choice {
        Choice {
            method: counted::priced(self.method, self.equation, model, Formulas::Std),
            model,
            kernel,
            bits: self.equation.field_bits(),
        }
    }
}

/// The plain group law of a curve.
pub fn group(equation: &Equation, tier: Tier) -> Box<dyn Group> {
    match equation {
        Equation::Weierstrass { p, .. } | Equation::Edwards { p, .. } => prime::group(p, equation, tier),
        Equation::Binary { degree, a, b } => binary::group(*degree, a, b, tier),
    }
}

/// The backend for a request.
pub fn backend(request: Request) -> Bind {
    match request.equation {
        Equation::Weierstrass { p, a, b }
            if matches!(request.model, None | Some(ModelKind::Jacobian | ModelKind::Jacobian3)) =>
        {
            prime::jacobian_backend(p, a, b, request)
        }
        Equation::Weierstrass { p, .. } | Equation::Edwards { p, .. } => prime::shape_backend(p, request),
        Equation::Binary { degree, a, b } => binary::backend(*degree, a, b, request),
    }
}

/// The method that measured fastest for a fresh point.
pub fn fastest(equation: &Equation) -> Method {
    let bits = equation.field_bits();
    match equation.koblitz() {
        Some(_) => Method::tau(TauRecoder::Naf(if bits <= 163 { 4 } else { 5 }, Order::Buckets)),
        None => Method::wnaf(5),
    }
}

/// The method for a fixed point that uses `comb`: the τ-comb if the curve has τ.
pub fn comb_method(equation: &Equation, comb: Comb) -> Method {
    match equation.koblitz() {
        Some(_) => Method::tau(TauRecoder::Comb(comb)),
        None => Method::new(Algorithm::Comb(comb)),
    }
}

/// The comb with the cheapest main loop among those of at most `entries` entries, if there is any.
pub fn fastest_comb(equation: &Equation, entries: usize) -> Option<Comb> {
    // In tenths of an addition, about what τ and a doubling measure.
    let shift = if equation.koblitz().is_some() { 1 } else { 6 };
    let combs = (1..=20).flat_map(|width| (1..=16).map(move |tables| Comb { width, tables }));
    combs.filter(|comb| comb.entries() <= entries).min_by_key(|comb| {
        let matrix = comb.over(equation.field_bits());
        (10 * matrix.row + shift * matrix.span, comb.entries())
    })
}
