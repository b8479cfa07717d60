//! Standard and inverted coordinates on Edwards curves.

use super::{Few, KernelOf, PointOf, Shape, on_curve};
use crate::curve::{Affine, TwistedEdwards};
use crate::formulas::edwards::{inverted::InvertedEdwards, standard::Edwards};
use crate::formulas::{Base, Coordinates, Fe, Formulas};
use crate::kernels::{OddField, invert_all};
pub use polyradix_engine::shape::edwards::{Chart, ExtendedShape};

/// The model `edwards`, on a chart with a = 1.
pub struct EdwardsShape<F: OddField>(pub Chart<F>, pub Formulas);

impl<F: OddField> Shape for EdwardsShape<F> {
    on_curve!(TwistedEdwards<F>, Edwards<F::Elem>, |this| &this.0.curve, Edwards { d: this.0.d, formulas: this.1 });

    fn enter(&self, p: &Affine<F::Elem>) -> Option<[F::Elem; 2]> {
        self.0.enter(p)
    }

    fn leave(&self, p: &[F::Elem; 2]) -> Affine<F::Elem> {
        self.0.leave(*p)
    }

    fn coefficients(&self) -> [F::Elem; 2] {
        [self.0.a, self.0.d]
    }
}

/// The model `inverted-edwards`, on a chart with a = 1.
pub struct InvertedShape<F: OddField>(pub Chart<F>, pub Formulas);

impl<F: OddField> InvertedShape<F> {
    fn inverses(&self, mut both: [F::Elem; 2]) -> [F::Elem; 2] {
        invert_all(self.field(), &mut both);
        both
    }
}

impl<F: OddField> Shape for InvertedShape<F> {
    on_curve!(
        TwistedEdwards<F>,
        InvertedEdwards<F::Elem>,
        |this| &this.0.curve,
        InvertedEdwards { d: this.0.d, formulas: this.1 }
    );

    fn enter(&self, p: &Affine<F::Elem>) -> Option<[F::Elem; 2]> {
        self.0.enter(p).filter(|both| !both.iter().any(|c| self.field().is_zero(c))).map(|both| self.inverses(both))
    }

    fn leave(&self, p: &[F::Elem; 2]) -> Affine<F::Elem> {
        self.0.leave(self.inverses(*p))
    }

    fn coefficients(&self) -> [F::Elem; 2] {
        [self.0.a, self.0.d]
    }

    /// With a square d, X or Y can be zero too.
    fn is_sound(&self, p: &PointOf<Self>) -> bool {
        let (x, y, z) = p.open(self.field());
        !(x.is_zero() || y.is_zero() || z.is_some_and(Fe::is_zero))
    }

    /// Scheme IE1. Each Z is a multiple of the one before, so the inverse of the last gives all the others.
    /// Cost with 2P, for L entries: 1I + (13L − 10)M + (L + 2)S.
    fn odd_multiples_affine(
        &self,
        kernel: &KernelOf<Self>,
        p: &PointOf<Self>,
        n: usize,
        with_double: bool,
        invert: impl FnOnce(&F::Elem) -> Option<F::Elem>,
        take: impl FnMut([F::Elem; 2]),
    ) -> bool {
        let (f, system) = (&kernel.field, &kernel.system);
        let double = system.scale(f, &mut { *p }, Base::Two).expect("there is a doubling");
        let mut rows = Few::from_slice(&[(double, f.el(f.one())), system.sum(f, &double, p)]);
        for i in 1..n {
            let (sum, ratio) = system.sum(f, &rows[i].0, &double);
            rows.push((sum, ratio.times(double.open(f).2)));
        }
        if !rows.iter().all(|(point, _)| self.is_sound(point)) {
            return false;
        }
        let Some(inverse) = invert(&f.or_one(rows[n].0.open(f).2).v) else { return false };
        let (mut inverse, first) = (f.el(inverse), usize::from(!with_double));
        let mut table = Few::new();
        for (i, (point, ratio)) in rows.iter().enumerate().skip(first).rev() {
            table.push(system.rescale(point, inverse));
            inverse = inverse.times((i > first).then_some(*ratio));
        }
        table.rotate_right(usize::from(with_double));
        table.into_iter().for_each(take);
        true
    }
}
