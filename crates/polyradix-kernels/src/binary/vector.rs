//! The operations on 128-bit blocks that the binary fields are built from, and their portable form.

use super::Block;

/// One block of one element, or of each of several.
pub trait Vector: Copy {
    fn zero() -> Self;
    fn xor(self, other: Self) -> Self;
    /// The carry-less product of one word of each: `WORDS` is 0x00, 0x01, 0x10 or 0x11, as for `pclmulqdq`.
    fn clmul<const WORDS: i32>(self, other: Self) -> Self;
    /// Each word shifted by less than 64.
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// The high word of `below`, then the low word of this.
    fn straddle(self, below: Self) -> Self;

    /// The product of two blocks: its low block, its middle one and its high one.
    #[inline(always)]
    fn block_product(self, other: Self) -> [Self; 3] {
        let middle = self.clmul::<0x01>(other).xor(self.clmul::<0x10>(other));
        [self.clmul::<0x00>(other), middle, self.clmul::<0x11>(other)]
    }

    /// The low and the high block of the square.
    #[inline(always)]
    fn square(self) -> [Self; 2] {
        [self.clmul::<0x00>(self), self.clmul::<0x11>(self)]
    }
}

/// A vector that holds one block.
pub trait Single: Vector {
    fn from_words(words: [u64; 2]) -> Self;
    fn words(self) -> [u64; 2];

    #[inline(always)]
    fn load(block: &Block) -> Self {
        Self::from_words(block.words())
    }
    #[inline(always)]
    fn store(self) -> Block {
        Block::from_words(self.words())
    }
}

/// A block in plain integers.
#[derive(Clone, Copy, Debug)]
pub struct Soft([u64; 2]);

/// A carry-less product from integer ones. With only every fifth bit kept, no column sum reaches the next kept bit.
#[inline(never)]
fn carryless(a: u64, b: u64) -> u128 {
    const FIFTHS: u128 = 0x2108_4210_8421_0842_1084_2108_4210_8421;
    let class = |i: usize| FIFTHS << i;
    let part = |x: u64, i: usize| u128::from(x & class(i) as u64);
    let column = |k: usize| (0..5).fold(0, |sum, i| sum ^ (part(a, i) * part(b, (k + 5 - i) % 5))) & class(k);
    (0..5).fold(0, |product, k| product | column(k))
}

impl Vector for Soft {
    #[inline(always)]
    fn zero() -> Self {
        Self([0; 2])
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self([self.0[0] ^ other.0[0], self.0[1] ^ other.0[1]])
    }
    #[inline(always)]
    fn clmul<const WORDS: i32>(self, other: Self) -> Self {
        let product = carryless(self.0[WORDS as usize & 1], other.0[WORDS as usize >> 4]);
        Self([product as u64, (product >> 64) as u64])
    }
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self([self.0[0] << bits, self.0[1] << bits])
    }
    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self([self.0[0] >> bits, self.0[1] >> bits])
    }
    #[inline(always)]
    fn straddle(self, below: Self) -> Self {
        Self([below.0[1], self.0[0]])
    }
    #[inline(always)]
    fn square(self) -> [Self; 2] {
        // Squaring moves bit i to bit 2i.
        let spread =
            |half: u64| [16, 8, 4, 2, 1].into_iter().fold(half, |x, n| (x | x << n) & (u64::MAX / ((1 << n) + 1)));
        self.0.map(|word| Self([spread(word & 0xffff_ffff), spread(word >> 32)]))
    }
}

impl Single for Soft {
    #[inline(always)]
    fn from_words(words: [u64; 2]) -> Self {
        Self(words)
    }
    #[inline(always)]
    fn words(self) -> [u64; 2] {
        self.0
    }
}
