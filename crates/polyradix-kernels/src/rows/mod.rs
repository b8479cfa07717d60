//! Moves between the lanes of rows of eight words, on AVX-512, on AVX2 or, for the twin, word by word.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;

use crate::Cpu;
use crate::select::{Select, mask};

/// One limb in each of eight lanes.
pub type Row = [u64; 8];

/// Returns from the function of this name on the widest vectors that `cpu` has, if it has any.
macro_rules! on_vectors {
    ($cpu:ident, $name:ident($($argument:expr),*)) => {
        #[cfg(target_arch = "x86_64")]
        if $cpu.ifma {
            // SAFETY: `cpu` proves the features.
            return unsafe { avx512::$name($($argument),*) };
        } else if $cpu.avx2 {
            // SAFETY: the same.
            return unsafe { avx2::$name($($argument),*) };
        }
        let _ = $cpu;
    };
}

/// Fills each lane of the 2L `rows` with its two numbers.
#[inline(always)]
pub fn gather<const L: usize>(cpu: Cpu, pairs: &[[&[u64; L]; 2]; 8], rows: &mut [Row]) {
    on_vectors!(cpu, gather(pairs, rows));
    (0..16 * L).for_each(|i| rows[i / 8][i % 8] = pairs[i % 8][i / 8 / L][i / 8 % L]);
}

/// Writes each lane of the 2L `rows` to its place in `pairs`.
#[inline(always)]
pub fn scatter<const L: usize>(cpu: Cpu, rows: &[Row], pairs: &mut [[[u64; L]; 2]], places: &[usize; 8]) {
    on_vectors!(cpu, scatter(rows, pairs, places));
    (0..16 * L).for_each(|i| pairs[places[i % 8]].as_flattened_mut()[i / 8] = rows[i / 8][i % 8]);
}

/// Asks for `data` to be brought into the cache.
#[inline(always)]
pub fn prefetch<T>(data: &[T]) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of_val(data)).step_by(64) {
        use core::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        // SAFETY: a hint reads nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(data.as_ptr().cast::<i8>().wrapping_add(offset)) };
    }
    let _ = data;
}

/// Sets each lane of `rows` to the entry with the lane's index, reading every entry. `table` is the rows of eight
/// entries, each in a lane, and then those of the next eight.
pub fn permute(cpu: Cpu, table: &[Row], indices: &Row, rows: &mut [Row]) {
    on_vectors!(cpu, permute(table, indices, rows));
    for (first, eight) in (0..).step_by(8).zip(table.chunks_exact(rows.len())) {
        for (lane, entry) in (0..64).map(|i| (i / 8, i % 8)) {
            let mask = mask(indices[lane] == first + entry as u64);
            rows.iter_mut().zip(eight).for_each(|(row, words)| row[lane].assign_masked(&words[entry], mask));
        }
    }
}

/// Sets each lane of `rows` to that lane of the entry with the lane's index, reading every entry. `table` is the rows of
/// one entry after another.
pub fn scan(cpu: Cpu, table: &[Row], indices: &Row, rows: &mut [Row]) {
    on_vectors!(cpu, scan(table, indices, rows));
    for (place, entry) in (0..).zip(table.chunks_exact(rows.len())) {
        assign(cpu, rows, entry, (0..8).fold(0, |lanes, i| lanes | u8::from(indices[i] == place) << i));
    }
}

/// Takes into `rows` the lanes of `others` that have a bit in `lanes`.
#[inline(never)]
pub fn assign(cpu: Cpu, rows: &mut [Row], others: &[Row], lanes: u8) {
    on_vectors!(cpu, assign(rows, others, lanes));
    let masks: Row = core::array::from_fn(|i| mask(lanes >> i & 1 == 1));
    for (row, other) in rows.iter_mut().zip(others) {
        (0..8).for_each(|i| row[i].assign_masked(&other[i], masks[i]));
    }
}

/// Exchanges the lanes of `a` and `b` that have a bit in `lanes`.
#[inline(always)]
pub fn swap<const L: usize>(cpu: Cpu, a: &mut [Row; L], b: &mut [Row; L], lanes: u8) {
    on_vectors!(cpu, swap(a, b, lanes));
    let first = *a;
    assign(cpu, a, b, lanes);
    assign(cpu, b, &first, lanes);
}

/// Exchanges the halves of each row of four words if `condition`.
#[inline(always)]
pub fn swap_halves<const L: usize>(cpu: Cpu, rows: &mut [[u64; 4]; L], condition: bool) {
    on_vectors!(cpu, swap_halves(rows, mask(condition)));
    rows.assign_if(&rows.map(|[a, b, c, d]| [c, d, a, b]), condition);
}
