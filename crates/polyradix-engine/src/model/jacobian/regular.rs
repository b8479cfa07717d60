//! Constant-time steps in Jacobian coordinates, for a field whose arithmetic does not branch.

use super::addition::Pair;
use super::{Jacobian, Operand, Point, table};
use crate::curve::{Affine, RawPoint};
use crate::field::{Field, PrimeField, Select};
use crate::model::regular::{complete_sum, place, start};
use crate::model::{Model, Regular};

fn coordinates<E: Copy>(p: &Point<E>) -> [E; 3] {
    [p.x, p.y, p.z]
}

fn point<E>([x, y, z]: [E; 3]) -> Point<E> {
    Point { x, y, z }
}

impl<F: PrimeField<Elem: Select>> Regular for Jacobian<F> {
    type Entry = [F::Elem; 2];
    type Sum = Point<F::Elem>;

    fn entry(&self, p: &Self::Affine) -> (Self::Entry, bool) {
        ([p.x, p.y], !p.is_finite())
    }

    #[inline(always)]
    fn minus(&self, &[x, y]: &Self::Entry) -> Self::Entry {
        [x, (-self.f.el(y)).v]
    }

    fn start(&self, p: &Self::Entry, absent: bool) -> Self::Sum {
        point(start(&self.f, p, absent))
    }

    #[inline(never)]
    fn step(&self, sum: &mut Self::Sum, doublings: u32, &[x, y]: &Self::Entry) {
        if doublings > 0 {
            self.double_run(sum, doublings);
        }
        *sum = Pair::new(&self.f, &mut sum.operand(), &mut Operand::affine(x, y)).add_std();
    }

    fn complete_step(&self, sum: &mut Self::Sum, doublings: u32, q: &Self::Entry, absent: bool) {
        if doublings > 0 {
            self.double_run(sum, doublings);
        }
        let (p, mut double) = (coordinates(sum), *sum);
        self.double_run(&mut double, 1);
        self.step(sum, 0, q);
        *sum = point(complete_sum(&self.slow(), &p, (q, absent), coordinates(sum), &coordinates(&double)));
    }

    fn finish(&self, sum: &Self::Sum) -> RawPoint {
        let f = self.slow();
        let z = f.el(sum.z);
        self.leave(&Affine { place: place(z), ..table::rescale(sum, table::inverse_powers(z.inv_secret())) })
    }
}

#[cfg(target_arch = "x86_64")]
impl<F, const N: usize, const L: usize, const FORM: u32> Regular for super::parallel::Parallel<F, L, FORM>
where
    F: PrimeField<Elem = [u64; N]>,
{
    type Entry = [[u64; N]; 2];
    type Sum = super::parallel::Point<L>;

    #[inline(always)]
    fn accelerated<R>(&self, work: impl FnOnce() -> R) -> R {
        self.lanes.run(work)
    }

    fn entry(&self, p: &Self::Affine) -> (Self::Entry, bool) {
        self.serial.entry(&self.plain(p))
    }

    fn minus(&self, p: &Self::Entry) -> Self::Entry {
        self.serial.minus(p)
    }

    fn start(&self, p: &Self::Entry, absent: bool) -> Self::Sum {
        self.widen(&self.serial.start(p, absent))
    }

    fn step(&self, sum: &mut Self::Sum, doublings: u32, q: &Self::Entry) {
        self.step_blindly(sum, doublings, q);
    }

    fn complete_step(&self, sum: &mut Self::Sum, doublings: u32, q: &Self::Entry, absent: bool) {
        self.double_run(sum, doublings);
        self.serially(sum, &|sum| self.serial.complete_step(sum, 0, q, absent));
    }

    fn finish(&self, sum: &Self::Sum) -> RawPoint {
        self.serial.finish(&self.narrow(sum))
    }
}
