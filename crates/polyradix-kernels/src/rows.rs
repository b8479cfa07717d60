//! Moves between the lanes of rows of eight words, on AVX-512 or, for the twin, word by word.

use crate::Cpu;
use crate::select::{Select, mask};

/// One limb in each of eight lanes.
pub type Row = [u64; 8];

/// Fills each lane of `rows` with the entry that has the lane's index. `table` is the words of one entry after another.
pub fn transpose(cpu: Cpu, table: &[u64], indices: &Row, rows: &mut [Row]) {
    let mut numbers = [table; 8];
    for (number, &index) in numbers.iter_mut().zip(indices) {
        *number = &table[index as usize * rows.len()..][..rows.len()];
    }
    #[cfg(target_arch = "x86_64")]
    if cpu.ifma {
        // SAFETY: `cpu` proves the features, and each number has a word for each row.
        return unsafe { x86::transpose(&numbers, rows) };
    }
    let _ = cpu;
    rows.iter_mut().enumerate().for_each(|(i, row)| *row = numbers.map(|words| words[i]));
}

/// Sets each lane of `rows` to that lane of the entry with the lane's index, reading every entry. `table` is the rows of
/// one entry after another.
pub fn scan(cpu: Cpu, table: &[Row], indices: &Row, rows: &mut [Row]) {
    #[cfg(target_arch = "x86_64")]
    if cpu.ifma {
        // SAFETY: `cpu` proves the features.
        return unsafe { x86::scan(table, indices, rows) };
    }
    for (place, entry) in (0..).zip(table.chunks_exact(rows.len())) {
        assign(cpu, rows, entry, (0..8).fold(0, |lanes, i| lanes | u8::from(indices[i] == place) << i));
    }
}

/// Takes into `rows` the lanes of `others` that have a bit in `lanes`.
#[inline(never)]
pub fn assign(cpu: Cpu, rows: &mut [Row], others: &[Row], lanes: u8) {
    #[cfg(target_arch = "x86_64")]
    if cpu.ifma {
        // SAFETY: `cpu` proves the features.
        return unsafe { x86::assign(rows, others, lanes) };
    }
    let (_, masks): (_, Row) = (cpu, core::array::from_fn(|i| mask(lanes >> i & 1 == 1)));
    for (row, other) in rows.iter_mut().zip(others) {
        (0..8).for_each(|i| row[i].assign_masked(&other[i], masks[i]));
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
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

    /// # Safety
    ///
    /// Each number must have a word for each row.
    #[target_feature(enable = "avx512f")]
    pub unsafe fn transpose(numbers: &[&[u64]; 8], rows: &mut [Row]) {
        for (start, rows) in (0..).step_by(8).zip(rows.chunks_mut(8)) {
            let present = u8::MAX >> (8 - rows.len());
            // SAFETY: the mask keeps to the words that there are rows for.
            let v: [_; 8] =
                from_fn(|i| unsafe { _mm512_maskz_loadu_epi64(present, numbers[i].as_ptr().add(start).cast()) });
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
            let columns = blocks(blocks(pairs, 2), 4);
            (0..8).for_each(|i| rows.get_mut(i).into_iter().for_each(|to| *to = row(columns[i])));
        }
    }

    #[target_feature(enable = "avx512f")]
    pub fn scan(table: &[Row], indices: &Row, rows: &mut [Row]) {
        /// `N` rows from `start`, which stay in registers.
        #[target_feature(enable = "avx512f")]
        fn part<const N: usize>(table: &[Row], length: usize, indices: __m512i, start: usize) -> [Row; N] {
            let (mut found, mut place) = ([_mm512_setzero_si512(); N], _mm512_setzero_si512());
            for entry in table.chunks_exact(length) {
                let (lanes, entry) = (_mm512_cmpeq_epi64_mask(indices, place), &entry[start..start + N]);
                found = from_fn(|i| _mm512_mask_mov_epi64(found[i], lanes, vector(&entry[i])));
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
            *to = row(_mm512_mask_mov_epi64(vector(to), lanes, vector(other)));
        }
    }
}
