//! A user's own point formulas, as straight-line programs that run on any field.

mod adopt;

use crate::formulas::{Base, Fe, Halving};
use crate::model::ModelKind;
use alloc::{string::String, vec::Vec};

/// One operation, on the steps before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// X, Y, Z or T of the first point, or from 4 up of the second.
    Input(usize),
    /// The curve's a, or for 1 its d.
    Coefficient(usize),
    Integer(u32),
    Add(usize, usize),
    Sub(usize, usize),
    Neg(usize),
    Mul(usize, usize),
    Sqr(usize),
    Half(usize),
}

impl Step {
    /// The steps that it reads.
    pub fn inputs(self) -> impl Iterator<Item = usize> {
        let both = match self {
            Self::Input(_) | Self::Coefficient(_) | Self::Integer(_) => [None; 2],
            Self::Add(a, b) | Self::Sub(a, b) | Self::Mul(a, b) => [Some(a), Some(b)],
            Self::Neg(a) | Self::Sqr(a) | Self::Half(a) => [Some(a), None],
        };
        both.into_iter().flatten()
    }
}

/// One point operation.
#[derive(Clone, Debug, Default)]
pub struct Formula {
    /// The line of its file at which it begins.
    pub line: usize,
    /// What it multiplies by; `None` for an addition.
    pub base: Option<Base>,
    /// Whether it takes each point to have Z = 1.
    pub affine: [bool; 2],
    /// Its steps, each with whether it is a constant of the curve.
    pub steps: Vec<(Step, bool)>,
    /// The steps that give X, Y, Z and, if it has one, T.
    pub outputs: Vec<usize>,
}

/// What a formula gives: X, Y and Z, and any T, which may be left as two factors until an addition needs it.
pub type Outputs<'f, F> = ([Fe<'f, F>; 3], Option<(Fe<'f, F>, Option<Fe<'f, F>>)>);

impl Formula {
    /// Whether it reads this input.
    pub fn reads(&self, input: usize) -> bool {
        self.steps.iter().any(|&(step, _)| step == Step::Input(input))
    }

    /// The step of T and those of its factors, if it is a product that nothing else needs.
    fn deferred(&self) -> Option<[usize; 3]> {
        let t = *self.outputs.get(3)?;
        let Step::Mul(a, b) = self.steps[t].0 else { return None };
        let is_read =
            self.outputs[..3].contains(&t) || self.steps[t..].iter().any(|(step, _)| step.inputs().any(|i| i == t));
        (!is_read && !self.steps[a].1 && !self.steps[b].1).then_some([t, a, b])
    }

    /// A product with an integer is made of additions, and one with any other constant counts as a parameter's.
    fn compute<F: Halving>(&self, f: &F, step: Step, values: &[F::Elem]) -> F::Elem {
        let times = |n: u32, x: F::Elem| if n == 0 { f.zero() } else { (n * f.el(x)).v };
        match step {
            Step::Input(_) | Step::Coefficient(_) => unreachable!("these are given"),
            Step::Integer(n) => times(n, f.one()),
            Step::Add(a, b) => f.add(&values[a], &values[b]),
            Step::Sub(a, b) => f.sub(&values[a], &values[b]),
            Step::Neg(a) => f.sub(&f.zero(), &values[a]),
            Step::Sqr(a) => f.sqr(&values[a]),
            Step::Half(a) => f.half(&values[a]),
            Step::Mul(a, b) => match [a, b].map(|i| self.steps[i]) {
                [(Step::Integer(n), _), _] => times(n, values[b]),
                [_, (Step::Integer(n), _)] => times(n, values[a]),
                [(_, true), _] => f.mul_param(&values[b], &values[a]),
                [_, (_, true)] => f.mul_param(&values[a], &values[b]),
                _ => f.mul(&values[a], &values[b]),
            },
        }
    }

    /// An element for each step, which is its value if it is a constant of the curve with these coefficients.
    #[inline(never)]
    pub fn constants<F: Halving>(&self, f: &F, coefficients: [F::Elem; 2]) -> Vec<F::Elem> {
        let mut values = Vec::with_capacity(self.steps.len());
        for &(step, is_constant) in &self.steps {
            values.push(match step {
                Step::Coefficient(i) => coefficients[i],
                _ if is_constant => self.compute(f, step, &values),
                _ => f.zero(),
            });
        }
        values
    }

    /// Runs it, with the [`Formula::constants`] of a curve.
    #[inline(never)]
    pub fn run<'f, F: Halving>(&self, f: &'f F, constants: &[F::Elem], inputs: &[F::Elem; 8]) -> Outputs<'f, F> {
        let (mut values, deferred) = (constants.to_vec(), self.deferred());
        for (i, &(step, is_constant)) in self.steps.iter().enumerate() {
            values[i] = match step {
                Step::Input(input) => inputs[input],
                _ if is_constant || deferred.is_some_and(|[t, ..]| t == i) => continue,
                _ => self.compute(f, step, &values),
            };
        }
        let value = |step: usize| f.el(values[step]);
        let t = deferred.map(|[_, a, b]| (value(a), Some(value(b)))).or(self.outputs.get(3).map(|&t| (value(t), None)));
        ([0, 1, 2].map(|i| value(self.outputs[i])), t)
    }
}

/// The formulas of one file. Each is right wherever none of the X, Y and Z that it gives is 0.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// What to call it.
    pub name: String,
    /// The model.
    pub model: ModelKind,
    /// The curve's a, if they assume one.
    pub a: Option<i32>,
    /// At most one for each operation and choice of affine points.
    pub formulas: Vec<Formula>,
}

impl Sheet {
    /// The place of the formula for this operation on these kinds of point.
    pub fn find(&self, base: Option<Base>, affine: [bool; 2]) -> Option<usize> {
        self.formulas.iter().position(|formula| (formula.base, formula.affine) == (base, affine))
    }
}
