//! Tables for the long runs of squarings in an inversion by Itoh and Tsujii's chain.

use super::vector::Single;
use super::{Gf2m, Poly};
use crate::scan::{Aligned, subset_sum};
use alloc::vec::Vec;
use polyradix_formulas::{Arithmetic, Canonical, Fe};

/// What a ↦ a^(2^step) makes of 1, z, z², and so on.
fn images<const H: usize>(f: &Gf2m<H>, step: u32) -> impl Iterator<Item = Poly<H>> {
    let image_of_z = f.sqr_times(&f.import(&polyradix_limbs::resize(&[2])), step);
    core::iter::successors(Some(f.one()), move |image| Some(f.mul(image, &image_of_z)))
}

/// a^(2^count), with `apply` for each whole `step`.
#[inline(always)]
fn in_steps<'f, const H: usize>(
    a: Fe<'f, Gf2m<H>>,
    count: u64,
    step: u32,
    apply: impl Fn(&Poly<H>) -> Poly<H>,
) -> Fe<'f, Gf2m<H>> {
    let f = a.field();
    f.el((0..count as u32 / step).fold(f.sqr_times(&a.v, count as u32 % step), |x, _| apply(&x)))
}

/// The images of the 16 values of four bits.
#[repr(align(64))]
struct Group<const H: usize>([Poly<H>; 16]);

/// The linear map a ↦ a^(2^step), tabulated for each group of four bits. Its lookups reveal `a`.
#[derive(Default)]
pub struct MultiSquarer<const H: usize> {
    step: u32,
    table: Vec<Group<H>>,
}

impl<const H: usize> MultiSquarer<H> {
    /// The table for the third-longest run of the chain; the two longer runs are about twice and four times that.
    pub fn new(f: &Gf2m<H>) -> Self {
        let step = (f.degree - 1) >> 3;
        let mut images = images(f, step);
        let group = |_| {
            let mut sums = [f.zero(); 16];
            for (bit, image) in [1, 2, 4, 8].into_iter().zip(&mut images) {
                (0..bit).for_each(|low| sums[bit + low] = f.add(&sums[low], &image));
            }
            Group(sums)
        };
        Self { step, table: (0..32 * H).map(group).collect() }
    }

    #[inline(always)]
    fn apply(&self, f: &Gf2m<H>, a: &Poly<H>) -> Poly<H> {
        let mut sum = f.zero();
        for (i, groups) in self.table.as_chunks::<16>().0.iter().enumerate() {
            let word = a[i / 2].words()[i % 2];
            for (j, Group(images)) in groups.iter().enumerate() {
                sum = f.add(&sum, &images[(word >> (4 * j) & 15) as usize]);
            }
        }
        sum
    }

    /// a^(2^count).
    #[inline(always)]
    pub fn sqr_times<'f>(&self, a: Fe<'f, Gf2m<H>>, count: u64) -> Fe<'f, Gf2m<H>> {
        in_steps(a, count, self.step, |x| self.apply(a.field(), x))
    }
}

/// The same map for a secret, as a matrix whose every row is read.
#[derive(Default)]
pub struct SecretSquarer<const H: usize> {
    step: u32,
    rows: Vec<Aligned<Poly<H>>>,
}

impl<const H: usize> SecretSquarer<H> {
    /// The matrix for the second-longest run of the chain. A shorter one is as quick by plain squarings.
    pub fn new(f: &Gf2m<H>) -> Self {
        let step = (f.degree - 1) >> 2;
        Self { step, rows: images(f, step).take(f.degree as usize).map(Aligned).collect() }
    }

    #[inline(never)]
    fn apply(&self, f: &Gf2m<H>, a: &Poly<H>) -> Poly<H> {
        let (words, mut sum, mut part) = ((f.canonical)(a), f.zero(), f.zero());
        for (i, rows) in self.rows.chunks(32).enumerate() {
            subset_sum(f.cpu, rows, (words.as_flattened()[i / 2] >> (i % 2 * 32)) as u32, &mut part);
            sum = f.add(&sum, &part);
        }
        sum
    }

    /// a^(2^count).
    #[inline(always)]
    pub fn sqr_times<'f>(&self, a: Fe<'f, Gf2m<H>>, count: u64) -> Fe<'f, Gf2m<H>> {
        in_steps(a, count, self.step, |x| self.apply(a.field(), x))
    }
}
