//! Small multiples from doublings and additions alone, for models that have nothing better.

use super::{Few, Model};
use crate::formulas::Base;

/// 3P, 5P, …, (2n+1)P and then 2P: one mDBL, one mADD and n − 1 additions of 2P (Longa and Gebotys, 7.2).
pub fn odd_multiples<M: Model>(m: &M, p: &M::Affine, n: usize) -> Few<M::Point> {
    let double = m.scale_affine(p, Base::Two);
    let (mut odd, mut step) = (double, double);
    m.add_affine(&mut odd, 0, p);
    let mut table = Few::from_slice(&[odd]);
    if n > 1 {
        m.cache(&mut step);
        table.extend((1..n).map(|_| {
            m.add(&mut odd, 0, &step);
            odd
        }));
    }
    table.push(double);
    table
}

/// Appends [`odd_multiples`], after one simultaneous inversion.
#[inline(never)]
pub fn odd_multiples_affine<M: Model>(m: &M, p: &M::Affine, n: usize, with_double: bool, table: &mut Few<M::Affine>) {
    table.extend(m.normalize(&odd_multiples(m, p, n)[..n + usize::from(with_double)]));
}

/// P ← base·P for an odd base, as 2P + P, 4P + P or 2·3P + P.
pub fn scale_by_additions<M: Model>(m: &M, p: &mut M::Point, base: Base) {
    let once = *p;
    if base == Base::Seven {
        m.scale(p, Base::Three, 1);
    }
    m.scale(p, Base::Two, if base == Base::Five { 2 } else { 1 });
    m.add(p, 0, &once);
}
