//! Rows cut to the lanes of a group, whose products share the last inversion.

use super::{Trust, secret};
use crate::curve::RawPoint;
use crate::group::Group;
use crate::kernels::Wiped;
use crate::signed::Factor;
use alloc::vec::Vec;
use core::ops::Range;

/// The products of `count` rows. `product` is given as many rows at a time as there are lanes.
pub fn each<G: Group>(group: &G, count: usize, product: impl Fn(Range<usize>) -> G::Element) -> Vec<RawPoint> {
    let elements = Wiped::of((0..count).step_by(G::LANES).map(|start| product(start..count.min(start + G::LANES))));
    let mut points = Vec::with_capacity(count);
    group.export(&elements, |p| {
        if points.len() < count {
            points.push(p);
        }
    });
    points
}

/// Each point times its secret scalar.
pub fn products<G: Group>(group: &G, points: &[&RawPoint], scalars: &[Factor], trust: Trust) -> Vec<RawPoint> {
    each(group, points.len(), |rows| secret::product(group, &points[rows.clone()], &scalars[rows], trust))
}

/// The point in the first lane, which stays off the heap.
pub fn one<G: Group>(group: &G, product: &G::Element) -> RawPoint {
    let (mut point, mut is_first) = (RawPoint::new([0; _], [0; _]), true);
    group.export(core::slice::from_ref(product), |p| {
        if core::mem::take(&mut is_first) {
            point = p;
        }
    });
    point
}
