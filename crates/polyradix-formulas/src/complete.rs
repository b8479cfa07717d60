//! The addition that is right for every pair of points, in any coordinates that add along chords.
//!
//! The chord through P and Q fails in three cases, and each shows in a coordinate that is zero. So the chord is drawn
//! whatever the points are, and then masks put the right point in its place. Nothing branches. For P = −Q the chord gives
//! Z = 0 by itself.

use crate::point::{X, Z};
use core::ops::BitAnd;

/// What the complete addition needs beside the chord. The library's groups run these, and `emit` writes them down as C.
pub trait Selecting {
    /// A projective point, with Z = 0 at the identity.
    type Element;
    /// A secret answer for each lane.
    type Mask: BitAnd<Output = Self::Mask>;

    /// 2P, which never fails.
    fn doubled(&self, p: &Self::Element) -> Self::Element;
    /// The lanes in which the coordinate in this slot is zero.
    fn is_zero(&self, p: &Self::Element, slot: usize) -> Self::Mask;
    /// Takes `other` into the lanes of P that `mask` has.
    fn select(&self, p: &mut Self::Element, other: &Self::Element, mask: Self::Mask);
}

/// Makes P + Q of `chord`, which the formula for two different points gave. Cost: a doubling and four tests for zero.
#[inline(always)]
pub fn mend<S: Selecting>(group: &S, chord: &mut S::Element, p: &S::Element, q: &S::Element) {
    let are_equal = group.is_zero(chord, X) & group.is_zero(chord, Z);
    group.select(chord, &group.doubled(p), are_equal);
    group.select(chord, q, group.is_zero(p, Z));
    group.select(chord, p, group.is_zero(q, Z));
}
