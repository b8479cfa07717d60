//! Many affine additions at once, which share an inversion and cost 5M+1S each. Variable time.
//!
//! Points are known by their numbers. `Groups` sums any groups of them, and both the buckets of a long sum and the
//! comb of a batch are such groups. Only [`Bases`] and its [`Adder`] know the field, which has one lane or eight.

mod adder;
mod bases;
mod chords;
mod groups;

pub use bases::{FromEdwards, empty_bases};
pub use chords::{BinaryChords, PrimeChords};
pub(crate) use groups::{Groups, present};

use crate::curve::RawPoint;
use crate::limbs::Words;
use alloc::{boxed::Box, vec::Vec};

/// Twice the number of a point, and 1 more for the negative of a base. An adder's own points follow the bases.
pub(crate) type Member = u32;
/// The identity.
pub(crate) const NONE: Member = Member::MAX;
/// The most bases, which leaves numbers for the sums.
pub const MOST_BASES: usize = 1 << 29;

/// One addition.
#[derive(Clone, Copy)]
pub struct Pair {
    terms: [Member; 2],
    /// Where the sum goes. The adder makes it [`NONE`] if that is the identity.
    sum: Member,
    /// The group that it belongs to.
    group: u32,
}

/// What is done to points as they become bases.
#[derive(Clone, Copy)]
pub enum Entering<'b> {
    /// They are points of the user's curve.
    Plain,
    /// The same, and each is followed by its image (βx, y).
    WithImages(&'b Words),
    /// They come from [`Adder::export`].
    Exported,
}

/// Points on a Weierstrass curve, in the form in which they are added.
pub trait Bases: Send + Sync {
    /// An empty list for the same curve, with room for so many points and, if `signed`, their negatives.
    fn like(&self, room: usize, signed: bool) -> Box<dyn Bases>;
    /// The bytes that a point takes.
    fn point_bytes(&self, signed: bool) -> usize;
    /// The additions that run side by side.
    fn lanes(&self) -> usize;
    /// Appends `point(i)` for each i below `count`.
    fn push(&mut self, count: usize, point: &dyn Fn(usize) -> RawPoint, entering: Entering);
    /// The y of −P, for a finite point that an adder exported.
    fn opposite(&self, p: &RawPoint) -> Words;
    /// Whether each is other than the identity.
    fn present(&self) -> &[bool];
    /// Room for one thread to add them.
    fn adder(&self) -> Box<dyn Adder + '_>;
}

/// Adds bases, and the sums that it has made of them.
pub trait Adder {
    /// Does the additions with one inversion, or two if some are doublings. Their sums go below `end`, and none may read
    /// what another writes. `doubling` says that equal terms are to be expected.
    fn add(&mut self, pairs: &mut [Pair], end: Member, doubling: bool);
    /// The points with canonical coordinates.
    fn export(&self, members: &[Member]) -> Vec<RawPoint>;
}
