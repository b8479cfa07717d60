//! What a model needs to multiply by a secret: steps with no branch and no address that depends on a point.

use super::Model;
use crate::curve::{Place, RawPoint};
use crate::field::{Fe, Field, Select, is_zero_secret};

/// A model with constant-time steps. An entry is `absent` when it stands for an identity that it cannot represent.
pub trait Regular: Model {
    /// An affine point in a table.
    type Entry: Select + Send + Sync;
    /// A running sum.
    type Sum;

    /// Runs `work`, which must be inlined, compiled for the vectors that this model uses.
    #[inline(never)]
    fn accelerated<R>(&self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// A public point as an entry, and whether that is absent.
    fn entry(&self, p: &Self::Affine) -> (Self::Entry, bool);
    /// −P.
    fn minus(&self, p: &Self::Entry) -> Self::Entry;
    /// P as a running sum.
    fn start(&self, p: &Self::Entry, absent: bool) -> Self::Sum;
    /// sum ← 2^doublings·sum + Q, where the two terms are neither the identity nor equal.
    fn step(&self, sum: &mut Self::Sum, doublings: u32, q: &Self::Entry);
    /// The same for any two terms.
    fn complete_step(&self, sum: &mut Self::Sum, doublings: u32, q: &Self::Entry, absent: bool);
    /// The sum as a point of the curve.
    fn finish(&self, sum: &Self::Sum) -> RawPoint;
}

/// (x : y : 1), or Z = 0 for an absent point.
pub(super) fn start<F: Field<Elem: Select>>(f: &F, &[x, y]: &[F::Elem; 2], absent: bool) -> [F::Elem; 3] {
    let mut z = f.one();
    z.assign_if(&f.zero(), absent);
    [x, y, z]
}

/// P + Q on a Weierstrass curve, from 2P and the `sum` of a mixed addition, which leaves X = Z = 0 just for P = Q.
pub(super) fn complete_sum<F: Field<Elem: Select>>(
    f: &F,
    p: &[F::Elem; 3],
    (q, absent): (&[F::Elem; 2], bool),
    mut sum: [F::Elem; 3],
    double: &[F::Elem; 3],
) -> [F::Elem; 3] {
    let is_zero = |c| is_zero_secret(f.el(c));
    sum.assign_if(double, is_zero(sum[0]) & is_zero(sum[2]));
    sum.assign_if(&[q[0], q[1], f.one()], is_zero(p[2]));
    sum.assign_if(p, absent);
    sum
}

/// The place of a Weierstrass point with this Z.
pub(super) fn place<F: Field>(z: Fe<F>) -> Place {
    Place::Infinity.only_if(is_zero_secret(z), Place::Finite)
}
