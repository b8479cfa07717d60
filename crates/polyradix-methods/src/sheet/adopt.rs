//! A user's formulas in the place of a model's own, which still take every input on which the user's may fail.

use super::Sheet;
use crate::formulas::point::Z;
use crate::formulas::{Array, Base, Coordinates, Operation, Point};
use crate::kernels::OddField;
use crate::model::Guarded;
use crate::shape::Shape;
use crate::{Refusal, refuse};
use alloc::{boxed::Box, vec::Vec};

/// A sheet on one curve.
struct Adopted<E> {
    sheet: Sheet,
    constants: Vec<Vec<E>>,
    inverse_d: E,
}

impl<E: Copy> Adopted<E> {
    #[inline(never)]
    fn new<F: OddField<Elem = E>>(sheet: &Sheet, f: &F, coefficients @ [a, d]: [E; 2]) -> Result<Self, Refusal> {
        if let Some(assumed) = sheet.a {
            let magnitude = f.int(assumed.unsigned_abs());
            if f.el(a) != if assumed < 0 { -magnitude } else { magnitude } {
                refuse!("the formulas assume a = {assumed}, which this curve does not have in {}", sheet.model);
            }
        }
        let constants = sheet.formulas.iter().map(|formula| formula.constants(f, coefficients)).collect();
        Ok(Self { sheet: sheet.clone(), constants, inverse_d: f.inv(&d) })
    }

    /// The result of the formula for these points, if there is one and it holds.
    #[inline(never)]
    fn run<F, C>(
        &self,
        f: &F,
        system: &C,
        base: Option<Base>,
        points: &mut [&mut Point<C::Slots>],
    ) -> Option<Point<C::Slots>>
    where
        F: OddField<Elem = E>,
        C: Coordinates<F, Slots: Array<Item = E>>,
    {
        let find = |points: &[&mut Point<_>]| {
            self.sheet.find(base, [0, 1].map(|i| points.get(i).is_some_and(|p| !p.knows(Z))))
        };
        if find(points).is_none() {
            points.reverse();
        }
        let (place, mut inputs) = (find(points)?, [f.zero(); 8]);
        let formula = &self.sheet.formulas[place];
        for (first, p) in [0, 4].into_iter().zip(points) {
            if formula.reads(first + 3) {
                inputs[first + 3] = system.fourth(f, p, &self.inverse_d).v;
            }
            let (x, y, z) = p.open(f);
            inputs[first..first + 3].copy_from_slice(&[x.v, y.v, Some(f.or_one(z)).filter(|z| !z.is_zero())?.v]);
        }
        let (all @ [x, y, z], t) = formula.run(f, &self.constants[place], &inputs);
        let result = (!all.iter().any(|c| c.is_zero())).then(|| Point::new(x, y, z))?;
        Some(t.map_or(result, |(t, factor)| system.with_fourth(result, t, factor)))
    }
}

impl Sheet {
    /// Makes `model` run these formulas, which are for its shape.
    pub(crate) fn enter<S: Shape<Field: OddField>>(&self, model: &mut Guarded<S>) -> Result<(), Refusal> {
        let own = Adopted::new(self, model.shape.field(), model.shape.coefficients())?;
        model.kernel.substitute(Box::new(move |f, system, operation, p, q| match operation {
            Operation::Scale(base) | Operation::ScaleKeeping(base) => own.run(f, system, Some(base), &mut [p]),
            Operation::Add | Operation::AddKeeping | Operation::AddAffine => own.run(f, system, None, &mut [p, q]),
            // With an addition of the user's, 2P + Q takes two steps.
            Operation::DoubleAdd | Operation::DoubleAddAffine => {
                let affine = !q.knows(Z);
                own.sheet.find(None, [false, affine]).or(own.sheet.find(None, [affine, false]))?;
                let mut double =
                    own.run(f, system, Some(Base::Two), &mut [p]).or_else(|| system.scale(f, p, Base::Two))?;
                own.run(f, system, None, &mut [&mut double, q])
            }
        }));
        Ok(())
    }
}
