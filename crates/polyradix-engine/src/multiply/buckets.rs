//! Pippenger's bucket method, with signed digits.
//!
//! The buckets of a window are weighed by the adder that filled them: summed by rows and by columns, and those by the
//! bits of their numbers. That leaves one point for each bit of the scalars.

use super::glv::Endomorphism;
use crate::affine::{Bases, Entering, Groups, Member, NONE, present};
use crate::curve::RawPoint;
use crate::signed::Signed;
use crate::{limbs, policy};
use alloc::vec::Vec;

/// About the most buckets that are open at once, where a window has fewer. They stay in the cache.
const BUCKETS: usize = 1 << 12;
/// The buckets of a wider window would leave the cache, and cost more than they save.
const WIDEST: usize = 14;
/// Points that are doubled together.
const CHUNK: usize = 1024;

/// Signed integers, kept limb by limb, so that a window reads no more than it needs.
pub struct Columns {
    /// Twice each magnitude, whose bit 0 is the one below the lowest window.
    limbs: Vec<Vec<u64>>,
    /// 1 for each that is negative.
    signs: Vec<u8>,
    longest: usize,
    total_bits: usize,
}

impl Columns {
    /// Room for `count` of up to `bits` bits.
    pub fn with_capacity(count: usize, bits: usize) -> Self {
        let limbs = (0..=bits / 64).map(|_| Vec::with_capacity(count)).collect();
        Self { limbs, signs: Vec::with_capacity(count), longest: 0, total_bits: 0 }
    }

    /// Appends one.
    #[inline]
    pub fn push(&mut self, magnitude: &[u64], negative: bool) {
        let (length, mut below) = (limbs::bit_length(magnitude), 0);
        assert!(length < 64 * self.limbs.len(), "a scalar is within the length that was given");
        for (limb, &word) in self.limbs.iter_mut().zip(magnitude.iter().chain(core::iter::repeat(&0))) {
            limb.push(word << 1 | core::mem::replace(&mut below, word >> 63));
        }
        self.signs.push(negative.into());
        (self.longest, self.total_bits) = (self.longest.max(length), self.total_bits + length);
    }
}

/// How scalars are cut. The windows above the first `count` belong to the next copy of the bases, which is the one before
/// times 2^(width·count).
#[derive(Clone, Copy, Debug)]
pub struct Buckets {
    width: usize,
    count: usize,
    /// The copies of the bases, the first included.
    pub copies: usize,
}

impl Buckets {
    /// The cheapest for scalars of `total` bits in all and `longest` at most, with no more than `copies` of the bases.
    pub fn cheapest(total: usize, longest: usize, copies: usize) -> Self {
        let with_width = |width: usize| {
            let all = (longest + 1).div_ceil(width);
            let count = all.div_ceil(copies);
            Self { width, count, copies: all.div_ceil(count) }
        };
        // A bucket costs two additions, saves the one for its first point, and takes room in the cache.
        let cost = |w: &Self| {
            let digits = total * (longest + 1).div_ceil(w.width).min(longest) / longest.max(1);
            4 * digits + ((6 * w.count) << (w.width - 1)) + ((w.count * w.width) << (w.width / 2 + 2))
        };
        (2..=WIDEST).map(with_width).min_by_key(cost).expect("there are widths")
    }

    /// Appends their further copies to bases that have one.
    pub fn copy(&self, bases: &mut dyn Bases) {
        let length = bases.present().len();
        for start in (0..self.copies - 1).flat_map(|copy| (0..length).step_by(CHUNK).map(move |i| (copy, i))) {
            let numbers = start.0 * length + start.1..start.0 * length + length.min(start.1 + CHUNK);
            let mut members: Vec<_> =
                numbers.map(|i| if bases.present()[i] { 2 * i as Member } else { NONE }).collect();
            let mut groups = Groups::new(bases);
            groups.double(&mut members, self.width * self.count);
            let points = groups.finish(&members);
            drop(groups);
            bases.push(points.len(), &|i| points[i], Entering::Exported);
        }
    }

    /// Puts the bases from `first` on in the buckets of one window. Bucket i has the weight i + 1, and is the group
    /// `offset` + i.
    #[inline(never)]
    fn fill(
        &self,
        groups: &mut Groups,
        offset: usize,
        scalars: &Columns,
        window: usize,
        first: usize,
        present: &[bool],
    ) {
        let (width, limb, shift) = (self.width, window * self.width / 64, window * self.width % 64);
        let Some(low) = scalars.limbs.get(limb) else { return };
        // A window that ends within its limb reads that twice, and takes nothing from the second.
        let (high, kept) =
            scalars.limbs.get(limb + 1).filter(|_| shift + width >= 64).map_or((low, 0), |high| (high, u64::MAX));
        let mut entries = [[0; 2]; 256];
        for start in (0..low.len()).step_by(256) {
            let entries = &mut entries[..(low.len() - start).min(256)];
            let [low, high] = [low, high].map(|limb| &limb[start..][..entries.len()]);
            let (signs, present) =
                (&scalars.signs[start..][..entries.len()], &present[first + start..][..entries.len()]);
            for (i, entry) in entries.iter_mut().enumerate() {
                // Booth's digit, which needs no carry: the window as a signed number, plus the bit below it.
                let bits = (low[i] >> shift | (high[i] & kept) << 1 << (63 - shift)) as u32;
                let digit = ((bits << (31 - width)) as i32 >> (32 - width)) + (bits & 1) as i32;
                let member = 2 * (first + start + i) as Member + (u32::from(digit < 0) ^ u32::from(signs[i]));
                let is_idle = u32::from(!present[i] | (digit == 0));
                *entry =
                    [offset as u32 + digit.unsigned_abs() - u32::from(digit != 0), member | is_idle.wrapping_neg()];
            }
            groups.put(entries);
        }
    }

    /// Points P_i such that Σ 2^i·P_i is the sum of each scalar times its base, from base `first` on.
    pub fn bit_sums(&self, bases: &dyn Bases, first: usize, scalars: &Columns) -> Vec<RawPoint> {
        let (&Self { width, count, copies }, mut groups) = (self, Groups::new(bases));
        let (buckets, length) = (1 << (width - 1), bases.present().len() / copies);
        // A weight is row·2^low + column. Each window has its columns, and then its rows.
        let low = width / 2;
        let (columns, lines) = (1 << low, (1 << low) + (buckets >> low) + 1);
        let at_once = count.div_ceil(count.div_ceil((BUCKETS / buckets).max(1)));
        let (mut points, mut entries) = (Vec::with_capacity(count * width), Vec::new());
        for start in (0..count).step_by(at_once) {
            let windows = at_once.min(count - start);
            groups.open(windows * buckets);
            for (i, copy) in (0..windows).flat_map(|i| (0..copies).map(move |copy| (i, copy))) {
                self.fill(
                    &mut groups,
                    i * buckets,
                    scalars,
                    copy * count + start + i,
                    copy * length + first,
                    bases.present(),
                );
            }
            let filled = groups.close();
            let mut sum = |count: usize, entries: &mut Vec<_>| (groups.sums(count, entries), entries.clear()).0;
            for (i, bucket) in present(&filled) {
                let (start, weight) = ((i >> (width - 1)) * lines, (i & (buckets - 1)) + 1);
                let both = [(start, weight & (columns - 1)), (start + columns, weight >> low)];
                entries.extend(
                    both.into_iter().filter(|&(_, line)| line > 0).map(|(start, line)| [(start + line) as u32, bucket]),
                );
            }
            for (i, line) in present(&sum(windows * lines, &mut entries)) {
                let (start, number) = (i / lines * width, i % lines);
                let weight = if number < columns { number } else { (number - columns) << low };
                entries.extend((0..width).filter(|bit| weight >> bit & 1 == 1).map(|bit| [(start + bit) as u32, line]));
            }
            let bits = sum(windows * width, &mut entries);
            points.extend(groups.finish(&bits));
        }
        points
    }
}

/// Points P_i such that Σ 2^i·P_i is the sum of `count` products, whose scalars have at most `bits` bits. `empty` gives the
/// curve, and `glv` is only for points of its subgroup.
pub fn bit_sums(
    empty: &dyn Bases,
    count: usize,
    point: impl Fn(usize) -> RawPoint,
    scalar: impl Fn(usize) -> Signed,
    bits: usize,
    glv: Option<&Endomorphism>,
) -> Vec<RawPoint> {
    let glv = glv.filter(|glv| count <= policy::SPLIT_TERMS && glv.half_bits(bits).is_some_and(|half| half < bits));
    let (length, bits) = glv.and_then(|glv| glv.half_bits(bits)).map_or((count, bits), |half| (2 * count, half));
    let (mut bases, mut scalars) = (empty.like(length, true), Columns::with_capacity(length, bits));
    bases.push(count, &point, glv.map_or(Entering::Plain, |glv| Entering::WithImages(glv.beta())));
    for k in (0..count).map(scalar) {
        match glv {
            // Splitting a scalar that is short already would often give two as long.
            Some(_) if limbs::bit_length(&k.limbs) <= bits => {
                scalars.push(&k.limbs, k.negative);
                scalars.push(&[], false);
            }
            Some(glv) => glv.halves(k.factor()).iter().for_each(|half| scalars.push(&half.magnitude, half.negative)),
            None => scalars.push(&k.limbs, k.negative),
        }
    }
    Buckets::cheapest(scalars.total_bits, scalars.longest, 1).bit_sums(&*bases, 0, &scalars)
}
