//! The moves on AVX2, where a row is two vectors. Only numbers of five limbs have routines there.

use super::Row;
use core::arch::x86_64::*;
use core::array::from_fn;

const LIMBS: usize = 5;

#[inline(always)]
fn vector(words: &[u64]) -> __m256i {
    // SAFETY: these are 32 plain bytes.
    unsafe { words[..4].as_ptr().cast::<__m256i>().read_unaligned() }
}

#[inline(always)]
fn write(words: &mut [u64], vector: __m256i) {
    // SAFETY: these are 32 plain bytes.
    unsafe { words[..4].as_mut_ptr().cast::<__m256i>().write_unaligned(vector) }
}

/// The same vector. The compiler cannot see that a mask has only two values in a lane, and so cannot put it on a load or a store.
#[inline]
#[target_feature(enable = "avx2")]
fn opaque(mut vector: __m256i) -> __m256i {
    // SAFETY: the block is empty.
    unsafe { core::arch::asm!("/* {0} */", inout(ymm_reg) vector, options(pure, nomem, nostack, preserves_flags)) };
    vector
}

/// All ones in each of the four lanes from `first` on that has a bit in `lanes`.
#[inline]
#[target_feature(enable = "avx2")]
fn mask(lanes: u8, first: usize) -> __m256i {
    let (bits, lanes) = (_mm256_setr_epi64x(1, 2, 4, 8), _mm256_set1_epi64x((lanes >> first).into()));
    opaque(_mm256_cmpeq_epi64(_mm256_and_si256(lanes, bits), bits))
}

#[inline]
#[target_feature(enable = "avx2")]
fn transposed([a, b, c, d]: [__m256i; 4]) -> [__m256i; 4] {
    let (even, odd) = (
        [_mm256_unpacklo_epi64(a, b), _mm256_unpacklo_epi64(c, d)],
        [_mm256_unpackhi_epi64(a, b), _mm256_unpackhi_epi64(c, d)],
    );
    let (low, high) = (
        |[x, y]: [_; 2]| _mm256_permute2x128_si256::<0x20>(x, y),
        |[x, y]: [_; 2]| _mm256_permute2x128_si256::<0x31>(x, y),
    );
    [low(even), low(odd), high(even), high(odd)]
}

#[inline(never)]
#[target_feature(enable = "avx2")]
pub fn gather<const L: usize>(pairs: &[[&[u64; L]; 2]; 8], rows: &mut [Row]) {
    assert!(L == LIMBS);
    for (second, rows) in rows[..2 * L].chunks_exact_mut(L).enumerate() {
        for first in [0, 4] {
            let numbers: [_; 4] = from_fn(|i| pairs[first + i][second]);
            let columns = transposed(from_fn(|i| vector(numbers[i])));
            rows.iter_mut().zip(columns).for_each(|(row, column)| write(&mut row[first..], column));
            write(&mut rows[L - 1][first..], vector(&numbers.map(|number| number[L - 1])));
        }
    }
}

#[inline(never)]
#[target_feature(enable = "avx2")]
pub fn scatter<const L: usize>(rows: &[Row], pairs: &mut [[[u64; L]; 2]], places: &[usize; 8]) {
    assert!(L == LIMBS);
    let rows = &rows[..2 * L];
    for first in [0, 4] {
        // The last four words overlap those before.
        for start in [0, 4, 2 * L - 4] {
            for (&place, words) in
                places[first..].iter().zip(transposed(from_fn(|i| vector(&rows[start + i][first..]))))
            {
                write(&mut pairs[place].as_flattened_mut()[start..], words);
            }
        }
    }
}

/// Sets `rows`, a number at a time, to the exclusive or of what `pick` keeps of each block of `table`. It is given the number of
/// the block, a row of it, and the first of four lanes.
#[inline]
#[target_feature(enable = "avx2")]
fn masked_sum(table: &[Row], rows: &mut [Row], pick: impl Fn(i64, &Row, usize) -> __m256i) {
    let length = rows.len();
    for (number, rows) in rows.as_chunks_mut::<LIMBS>().0.iter_mut().enumerate() {
        for first in [0, 4] {
            let mut found = [_mm256_setzero_si256(); LIMBS];
            for (place, block) in (0..).zip(table.chunks_exact(length)) {
                let block = &block[LIMBS * number..][..LIMBS];
                found = from_fn(|i| _mm256_xor_si256(found[i], pick(place, &block[i], first)));
            }
            rows.iter_mut().zip(found).for_each(|(row, found)| write(&mut row[first..], found));
        }
    }
}

#[target_feature(enable = "avx2")]
pub fn permute(table: &[Row], indices: &Row, rows: &mut [Row]) {
    let pick = |block: i64, row: &Row, first: usize| {
        let indices = vector(&indices[first..]);
        // Word i is the halves 2i and 2i + 1.
        let doubled = _mm256_shuffle_epi32::<0b10_10_00_00>(_mm256_add_epi64(indices, indices));
        let order = _mm256_or_si256(doubled, _mm256_set1_epi64x(1 << 32));
        let part = |half: usize| {
            let lanes =
                _mm256_cmpeq_epi64(_mm256_srli_epi64::<2>(indices), _mm256_set1_epi64x(2 * block + half as i64));
            _mm256_and_si256(_mm256_permutevar8x32_epi32(vector(&row[4 * half..]), order), opaque(lanes))
        };
        _mm256_or_si256(part(0), part(1))
    };
    masked_sum(table, rows, pick);
}

#[target_feature(enable = "avx2")]
pub fn scan(table: &[Row], indices: &Row, rows: &mut [Row]) {
    let pick = |place: i64, row: &Row, first: usize| {
        let lanes = _mm256_cmpeq_epi64(vector(&indices[first..]), _mm256_set1_epi64x(place));
        _mm256_and_si256(vector(&row[first..]), opaque(lanes))
    };
    masked_sum(table, rows, pick);
}

#[target_feature(enable = "avx2")]
pub fn assign(rows: &mut [Row], others: &[Row], lanes: u8) {
    for (first, mask) in [0, 4].map(|first| (first, mask(lanes, first))) {
        for (row, other) in rows.iter_mut().zip(others) {
            let chosen = _mm256_blendv_epi8(vector(&row[first..]), vector(&other[first..]), mask);
            write(&mut row[first..], chosen);
        }
    }
}

#[target_feature(enable = "avx2")]
pub fn swap<const L: usize>(a: &mut [Row; L], b: &mut [Row; L], lanes: u8) {
    for (first, mask) in [0, 4].map(|first| (first, mask(lanes, first))) {
        for (a, b) in a.iter_mut().zip(b.iter_mut()) {
            let [x, y] = [vector(&a[first..]), vector(&b[first..])];
            let differing = _mm256_and_si256(_mm256_xor_si256(x, y), mask);
            write(&mut a[first..], _mm256_xor_si256(x, differing));
            write(&mut b[first..], _mm256_xor_si256(y, differing));
        }
    }
}

#[target_feature(enable = "avx2")]
pub fn swap_halves<const L: usize>(rows: &mut [[u64; 4]; L], mask: u64) {
    let mask = opaque(_mm256_set1_epi64x(mask as i64));
    for row in rows {
        let words = vector(row);
        write(row, _mm256_blendv_epi8(words, _mm256_permute2x128_si256::<1>(words, words), mask));
    }
}
