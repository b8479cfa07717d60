//! The tables that [`Windows`](crate::recode::regular::Windows) index.

use crate::model::{Few, Model};
use crate::recode::Base;
use alloc::vec::Vec;

/// P, 3P, …, (2^width − 1)P and then 2P, for width ≥ 2.
pub fn window_table<M: Model>(m: &M, p: &M::Affine, width: usize) -> Few<M::Affine> {
    let mut table = Few::with_capacity((1 << (width - 1)) + 1);
    table.push(*p);
    m.odd_multiples_affine(p, (1 << (width - 1)) - 1, true, &mut table);
    table
}

/// The table of 2^(width·i)·P for each i below `count`.
pub fn window_tables<M: Model>(
    m: &M,
    p: &M::Affine,
    width: usize,
    count: usize,
) -> impl Iterator<Item = Few<M::Affine>> {
    let next = |p: &M::Point| {
        let mut next = *p;
        m.scale(&mut next, Base::Two, width as u32);
        Some(next)
    };
    let bases: Vec<_> = core::iter::successors(Some(m.lift(p)), next).take(count).collect();
    m.normalize(&bases).into_iter().map(move |base| window_table(m, &base, width))
}
