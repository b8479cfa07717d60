//! Constant-time sums of run-time points, as values of a group behind an [`Opaque`].

use super::{Opaque, Operand};
use crate::curve::RawPoint;
use crate::group::Group;
use crate::kernels::WipedList;
use crate::multiply::batch;
use alloc::sync::Arc;

fn keep<G: Group>(sum: G::Element) -> Opaque {
    Opaque(Arc::new(WipedList::<_, 1>::of([sum].into_iter())))
}

fn kept<G: Group>(sum: &Opaque) -> &G::Element {
    &sum.get::<WipedList<G::Element, 1>>()[0]
}

pub fn add<G: Group>(group: &G, operands: [Operand; 2]) -> Opaque {
    let element = |p| match p {
        Operand::Affine(p) => group.lift_or_identity(&group.import(&[p])),
        Operand::Sum(sum) => *kept::<G>(sum),
    };
    let mut sum = element(operands[0]);
    match operands[1] {
        Operand::Affine(q) => group.add_any_entry(&mut sum, &group.import(&[q])),
        q => group.add(&mut sum, &element(q)),
    }
    keep::<G>(sum)
}

pub fn negate<G: Group>(group: &G, sum: &Opaque) -> Opaque {
    keep::<G>(group.negate(kept::<G>(sum)))
}

pub fn normalize<G: Group>(group: &G, sum: &Opaque) -> RawPoint {
    batch::one(group, kept::<G>(sum))
}
