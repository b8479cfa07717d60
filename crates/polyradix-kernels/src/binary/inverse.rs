//! One table for the long runs of squarings in an inversion by Itoh and Tsujii's chain.

use super::vector::Single;
use super::{Gf2m, Poly};
use alloc::vec::Vec;
use polyradix_formulas::{Arithmetic, Canonical, Fe};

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
        let z = f.import(&polyradix_limbs::resize(&[2]));
        let (image_of_z, mut image) = (f.sqr_times(&z, step), f.one());
        let group = |_| {
            let mut sums = [f.zero(); 16];
            for bit in [1, 2, 4, 8] {
                (0..bit).for_each(|low| sums[bit + low] = f.add(&sums[low], &image));
                image = f.mul(&image, &image_of_z);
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
        let (f, step) = (a.field(), self.step);
        f.el((0..count as u32 / step).fold(f.sqr_times(&a.v, count as u32 % step), |x, _| self.apply(f, &x)))
    }
}
