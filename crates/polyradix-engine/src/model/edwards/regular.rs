//! Constant-time steps on a complete twisted Edwards curve, where no addition needs a guard.

use super::extended::ExtendedEdwards;
use super::twist::project;
use crate::curve::RawPoint;
use crate::field::{Erased, Field, Outlined, PrimeField, Select};
use crate::model::Regular;
use crate::model::guarded::{Either, Guarded};
use crate::model::shape::Shape;

impl<F: PrimeField> ExtendedEdwards<F> {
    /// (X : Y : Z) as a point of the curve, in constant time.
    pub(super) fn reveal(&self, xyz: [F::Elem; 3]) -> RawPoint {
        let f: Outlined<_> = Erased(self.field());
        let [x, y, z] = f.lift(xyz);
        let inverse = z.inv_secret();
        self.chart.leave([(x * inverse).v, (y * inverse).v]).export(&f)
    }
}

impl<F: PrimeField<Elem: Select>> Regular for Guarded<ExtendedEdwards<F>> {
    type Entry = [F::Elem; 3];
    /// The e, f, g, h of a formula.
    type Sum = [F::Elem; 4];

    fn entry(&self, p: &Self::Affine) -> (Self::Entry, bool) {
        match p {
            Either::Shaped(p) if self.0.complete => (*p, false),
            _ => unreachable!("secrets are multiplied in this model only on complete curves"),
        }
    }

    fn minus(&self, p: &Self::Entry) -> Self::Entry {
        self.0.neg_unit(p)
    }

    fn start(&self, &[x, y, _]: &Self::Entry, _: bool) -> Self::Sum {
        [x, self.0.field().one(), self.0.field().one(), y]
    }

    #[inline(never)]
    fn step(&self, sum: &mut Self::Sum, doublings: u32, q: &Self::Entry) {
        *sum = self.0.a.step(self.0.field(), sum, doublings, q);
    }

    fn complete_step(&self, sum: &mut Self::Sum, doublings: u32, q: &Self::Entry, _: bool) {
        self.step(sum, doublings, q);
    }

    fn finish(&self, sum: &Self::Sum) -> RawPoint {
        let f: Outlined<_> = Erased(self.0.field());
        self.0.reveal(project(f.lift(*sum)))
    }
}
