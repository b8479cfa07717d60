//! The one abstraction on which secrets are multiplied. No branch and no address depends on a point or a mask.
//!
//! [`OnField`] keeps each coordinate in an element of a field, and so works on one point in words, or on eight at once.
//! [`OnFourLanes`] spreads one point over the lanes of a vector. They differ only in their types.
//!
//! Only a field with [masks](crate::kernels::MaskedField) has a group, and a formula cannot branch on it, since its arithmetic
//! cannot compare:
//!
//! ```compile_fail,E0599
//! use polyradix_engine::{formulas::Fe, kernels::ConstantTime};
//!
//! fn add<'f, F: ConstantTime>(a: Fe<'f, F>, b: Fe<'f, F>) -> Fe<'f, F> {
//!     if a.is_zero() { b } else { a + b }
//! }
//! ```
//!
//! Nor does the loop for secrets take a model, whose additions test their results:
//!
//! ```compile_fail,E0277
//! use polyradix_engine::multiply::{Trust, secret};
//! use polyradix_engine::{kernels::Modular, model::Guarded, shape::jacobian::JacobianShape};
//!
//! fn on_secrets(model: &Guarded<JacobianShape<Modular<4>>>) {
//!     secret::product(model, &[], &[], Trust::Nothing);
//! }
//! ```

mod field;
mod four;

pub use crate::kernels::{Indices, Mask};
pub use field::OnField;
pub use four::OnFourLanes;

use crate::curve::RawPoint;
use crate::formulas::Words;
use crate::formulas::complete::{self, Selecting};
use crate::kernels::{Aligned, Wiped};

/// The most entries in the table of a fresh point.
pub const TABLE_ENTRIES: usize = 17;

/// An entry, and the lanes in which it stands for the identity, which coordinates with Z = 1 may not have.
#[derive(Clone, Copy)]
pub struct MaybeAbsent<E> {
    pub entry: E,
    pub absent: Mask,
}

/// What is asked of a table of P, 3P, 5P, ….
#[derive(Clone, Copy)]
pub struct OddMultiples {
    /// The entries after P.
    pub more: usize,
    pub with_double: bool,
    /// Whether they may be left on a common Z, where that saves the inversion.
    pub may_share_z: bool,
}

/// What has yet to be done to a sum of a table's entries.
pub struct Finish<C> {
    /// The lanes in which it is the identity, whatever it seems: P was that or, without mending, of a tiny order.
    pub cleared: Mask,
    /// The common Z of the entries, by which its own is to be multiplied.
    pub shared_z: Option<C>,
}

/// The points of a curve, one in each lane. An `Element` is projective.
pub trait Group: Selecting<Element: Copy + Send + Sync, Mask = Mask> + Sized + Send + Sync + 'static {
    /// A point as a table keeps it, which is cheaper to add.
    type Entry: Copy + Send + Sync;

    /// An element of the field, and a point, as the formulas on that field have them.
    type Coordinate: Copy;
    type OnField: Copy;

    const LANES: usize;
    /// Whether the formulas are right for every pair of points. If not, they add along chords, and Z = 0 at the identity.
    const IS_COMPLETE: bool;
    /// Whether an entry has Z = 1, so that a table takes an inversion.
    const HAS_AFFINE_ENTRIES: bool;

    /// What benchmarks call the kernel that does the work.
    fn kernel(&self) -> &'static str;

    /// A point for each lane. The last also fills the lanes that are left over.
    fn import(&self, points: &[&RawPoint]) -> MaybeAbsent<Self::Entry>;
    /// Gives `take` the point in each lane of each element, after one inversion.
    fn export(&self, elements: &[Self::Element], take: impl FnMut(RawPoint));
    /// Gives `take` each element as an entry, after at most one inversion.
    fn normalize(&self, elements: &[Self::Element], take: impl FnMut(MaybeAbsent<Self::Entry>));
    fn lift(&self, p: &Self::Entry) -> Self::Element;
    /// Puts the identity in these lanes. A complete group never has an absent entry, and so needs none.
    fn clear(&self, p: &mut Self::Element, lanes: Mask);

    fn double(&self, p: &mut Self::Element, times: u32);
    /// P ← 2^doublings·P + Q. A chord fails, and leaves Z = 0, if it meets the identity or two equal points.
    fn add_entry(&self, p: &mut Self::Element, doublings: u32, q: &Self::Entry);
    /// P ← P + Q, which fails as that does.
    fn add_distinct(&self, p: &mut Self::Element, q: &Self::Element);
    /// Computes what additions of P can use again.
    fn cache(&self, p: &mut Self::Element);
    fn negate(&self, p: &Self::Element) -> Self::Element;
    fn negate_entry(&self, p: &mut Self::Entry, lanes: Mask);
    /// Takes each (x, y) to (βx, y).
    fn turn(&self, entries: &mut [Aligned<Self::Entry>], beta: &Words);
    /// Gives `take` 2P if asked, and then the odd multiples down to P, if the coordinates have a quick way to these.
    fn odd_multiples(
        &self,
        p: &Self::Element,
        table: OddMultiples,
        take: impl FnMut(Self::Entry),
    ) -> Option<Finish<Self::Coordinate>>;

    /// For each row, the sum of `entry(row, term)` over so many terms, if the coordinates have affine additions. All rows share
    /// one inversion for each term, so every sum is wrong if one chord fails.
    fn affine_sums(
        &self,
        _rows: usize,
        _terms: usize,
        _entry: impl FnMut(usize, usize) -> Self::Entry,
    ) -> Option<Wiped<Self::Entry>> {
        None
    }

    fn finish(&self, sum: &mut Self::Element, finish: &Finish<Self::Coordinate>);

    fn widen(&self, p: &Self::OnField) -> Self::Element;

    fn narrow(&self, p: &Self::Element) -> Self::OnField;

    /// Finds each lane's entry by reading them all. Each lane has a table of its own, unless `is_shared`; then entry i is in
    /// the lane i mod LANES of `table[i / LANES]`.
    fn scan(&self, table: &[Aligned<Self::Entry>], is_shared: bool, indices: &Indices, found: &mut Self::Entry);

    fn lift_or_identity(&self, p: &MaybeAbsent<Self::Entry>) -> Self::Element {
        let mut element = self.lift(&p.entry);
        self.clear(&mut element, p.absent);
        element
    }

    /// P ← P + Q, for any two points.
    #[inline(never)]
    fn add(&self, p: &mut Self::Element, q: &Self::Element) {
        let before = *p;
        self.add_distinct(p, q);
        if !Self::IS_COMPLETE {
            complete::mend(self, p, &before, q);
        }
    }

    /// The same for an entry.
    #[inline(never)]
    fn add_any_entry(&self, p: &mut Self::Element, q: &MaybeAbsent<Self::Entry>) {
        let before = *p;
        self.add_entry(p, 0, &q.entry);
        if !Self::IS_COMPLETE {
            complete::mend(self, p, &before, &self.lift_or_identity(q));
        }
    }
}

/// The item for a lane. The last one fills the lanes that are left over.
pub fn in_lane<T>(items: &[T], lane: usize) -> &T {
    &items[lane.min(items.len() - 1)]
}
