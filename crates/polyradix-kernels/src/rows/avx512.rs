//! The moves on AVX-512.

use super::Row;
use core::arch::x86_64::*;
use core::array::from_fn;

#[inline(always)]
fn vector(row: &Row) -> __m512i {
    // SAFETY: both are 64 plain bytes.
    unsafe { core::mem::transmute(*row) }
}

#[inline(always)]
fn row(vector: __m512i) -> Row {
    // SAFETY: both are 64 plain bytes.
    unsafe { core::mem::transmute(vector) }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn transposed(v: [__m512i; 8]) -> [__m512i; 8] {
    let pairs: [_; 8] = from_fn(|i| match i % 2 {
        0 => _mm512_unpacklo_epi64(v[i], v[i + 1]),
        _ => _mm512_unpackhi_epi64(v[i - 1], v[i]),
    });
    // The even blocks of 128 bits of two vectors, or their odd blocks.
    let blocks = |v: [_; 8], gap: usize| -> [_; 8] {
        from_fn(|i| match i & gap {
            0 => _mm512_shuffle_i64x2::<0x88>(v[i], v[i | gap]),
            _ => _mm512_shuffle_i64x2::<0xdd>(v[i & !gap], v[i]),
        })
    };
    blocks(blocks(pairs, 2), 4)
}

#[inline(never)]
#[target_feature(enable = "avx512f")]
pub fn gather<const L: usize>(pairs: &[[&[u64; L]; 2]; 8], rows: &mut [Row]) {
    for (second, rows) in rows[..2 * L].as_chunks_mut::<L>().0.iter_mut().enumerate() {
        for start in (0..L).step_by(8) {
            let (count, mut words) = ((L - start).min(8), [_mm512_setzero_si512(); 8]);
            for (words, pair) in words.iter_mut().zip(pairs) {
                // SAFETY: the mask keeps to the words of the number.
                *words = unsafe {
                    _mm512_maskz_loadu_epi64(u8::MAX >> (8 - count), pair[second].as_ptr().add(start).cast())
                };
            }
            rows[start..start + count].iter_mut().zip(transposed(words)).for_each(|(to, column)| *to = row(column));
        }
    }
}

#[inline(never)]
#[target_feature(enable = "avx512f")]
pub fn scatter<const L: usize>(rows: &[Row], pairs: &mut [[[u64; L]; 2]], places: &[usize; 8]) {
    let rows = &rows[..2 * L];
    // The last eight words overlap those before.
    for start in (0..2 * L).step_by(8).map(|start| start.min(2 * L - 8)) {
        for (&place, words) in places.iter().zip(transposed(from_fn(|i| vector(&rows[start + i])))) {
            pairs[place].as_flattened_mut()[start..start + 8].copy_from_slice(&row(words));
        }
    }
}

#[target_feature(enable = "avx512f")]
pub fn permute(table: &[Row], indices: &Row, rows: &mut [Row]) {
    let (indices, mut block) = (vector(indices), _mm512_setzero_si512());
    for eight in table.chunks_exact(rows.len()) {
        let lanes = _mm512_cmpeq_epi64_mask(_mm512_srli_epi64::<3>(indices), block);
        for (to, words) in rows.iter_mut().zip(eight) {
            *to = row(opaque(_mm512_mask_permutexvar_epi64(vector(to), lanes, indices, vector(words))));
        }
        block = _mm512_add_epi64(block, _mm512_set1_epi64(1));
    }
}

/// The same vector. The compiler cannot see through this, and so cannot put a secret mask on a load or a store.
#[inline]
#[target_feature(enable = "avx512f")]
fn opaque(mut vector: __m512i) -> __m512i {
    // SAFETY: the block is empty.
    unsafe { core::arch::asm!("/* {0} */", inout(zmm_reg) vector, options(pure, nomem, nostack, preserves_flags)) };
    vector
}

#[target_feature(enable = "avx512f")]
pub fn scan(table: &[Row], indices: &Row, rows: &mut [Row]) {
    /// `N` rows from `start`, which stay in registers.
    #[target_feature(enable = "avx512f")]
    fn part<const N: usize>(table: &[Row], length: usize, indices: __m512i, start: usize) -> [Row; N] {
        let (mut found, mut place) = ([_mm512_setzero_si512(); N], _mm512_setzero_si512());
        for entry in table.chunks_exact(length) {
            let (lanes, entry) = (_mm512_cmpeq_epi64_mask(indices, place), &entry[start..start + N]);
            found = from_fn(|i| _mm512_mask_mov_epi64(found[i], lanes, opaque(vector(&entry[i]))));
            place = _mm512_add_epi64(place, _mm512_set1_epi64(1));
        }
        found.map(row)
    }
    // The last part overlaps the one before, unless five divides the length.
    let length = rows.len();
    for start in (0..length).step_by(5).map(|start| start.min(length - 5)) {
        rows[start..start + 5].copy_from_slice(&part::<5>(table, length, vector(indices), start));
    }
}

#[target_feature(enable = "avx512f")]
pub fn assign(rows: &mut [Row], others: &[Row], lanes: u8) {
    for (to, other) in rows.iter_mut().zip(others) {
        *to = row(opaque(_mm512_mask_mov_epi64(vector(to), lanes, opaque(vector(other)))));
    }
}

#[target_feature(enable = "avx512f")]
pub fn swap<const L: usize>(a: &mut [Row; L], b: &mut [Row; L], lanes: u8) {
    for (a, b) in a.iter_mut().zip(b) {
        let [x, y] = [vector(a), vector(b)];
        (*a, *b) = (row(_mm512_mask_blend_epi64(lanes, x, y)), row(_mm512_mask_blend_epi64(lanes, y, x)));
    }
}

#[target_feature(enable = "avx2,avx512f,avx512vl")]
pub fn swap_halves<const L: usize>(rows: &mut [[u64; 4]; L], mask: u64) {
    let order = _mm256_xor_si256(_mm256_setr_epi64x(0, 1, 2, 3), _mm256_set1_epi64x((mask & 2) as i64));
    for row in rows {
        let place = row.as_mut_ptr().cast();
        // SAFETY: a row is 32 plain bytes.
        unsafe { _mm256_storeu_si256(place, _mm256_permutexvar_epi64(order, _mm256_loadu_si256(place))) };
    }
}
