//! The digits of a scalar as the matrix of a comb (Lim and Lee).

use crate::limbs;
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Comb {
    /// Rows. A table has 2^width − 1 entries.
    pub width: u32,
    /// Tables. Each serves an equal share of the columns.
    pub tables: u32,
}

/// A comb laid over a number of digits.
///
/// Digits beyond that number stay in the top row and make it longer. They cost extra columns, and are never dropped.
#[derive(Clone, Copy, Debug)]
pub struct Matrix {
    pub comb: Comb,
    /// Digits in a row.
    pub row: usize,
    /// Columns that one table serves.
    pub span: usize,
}

impl Comb {
    pub fn entries(&self) -> usize {
        ((1usize << self.width) - 1).saturating_mul(self.tables as usize)
    }

    /// The matrix for `length` digits.
    pub fn over(self, length: usize) -> Matrix {
        let row = length.div_ceil(self.width as usize).max(1);
        Matrix { comb: self, row, span: row.div_ceil(self.tables as usize) }
    }
}

impl Matrix {
    /// The tooth pattern at each position of a row.
    #[inline(never)]
    fn indices(&self, digits: &[u64]) -> SmallVec<[u32; 128]> {
        let width = self.comb.width as usize;
        // One byte for each digit lets a whole row go through vector lanes.
        let length = limbs::bit_length(digits).max(width * self.row);
        let mut bytes = SmallVec::<[[u8; 8]; 80]>::from_elem([0; 8], length.div_ceil(8));
        for (i, eight) in bytes.iter_mut().enumerate() {
            let packed = digits.get(i / 8).map_or(0, |word| word >> (8 * (i % 8)) & 0xff);
            let spread = (packed * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            *eight = ((spread + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101).to_le_bytes();
        }
        let bytes = bytes.as_flattened();
        // The top row runs on to the end of the digits.
        let top = (width - 1) * self.row;
        let mut indices: SmallVec<[u32; 128]> = SmallVec::from_elem(0, length - top);
        indices.iter_mut().zip(&bytes[top..]).for_each(|(index, &digit)| *index = u32::from(digit) << (width - 1));
        for (row, digits) in bytes[..top].chunks_exact(self.row).enumerate() {
            indices.iter_mut().zip(digits).for_each(|(index, &digit)| *index |= u32::from(digit) << row);
        }
        indices
    }

    /// Calls `visit(column, table, index)` for each nonzero tooth pattern, highest column first.
    ///
    /// Bit r of the index stands for the digit at r·row + table·span + column.
    #[inline(always)]
    pub fn walk(&self, digits: &[u64], mut visit: impl FnMut(usize, usize, usize)) {
        let indices = self.indices(digits);
        // The last table that has any columns takes the overflow.
        let (indices, last) = (&indices[..], (self.row - 1) / self.span);
        for column in (0..(indices.len() - last * self.span).max(self.span)).rev() {
            for table in if column < self.span { 0 } else { last }..last + 1 {
                if let Some(&index @ 1..) = indices.get(table * self.span + column) {
                    visit(column, table, index as usize);
                }
            }
        }
    }
}
