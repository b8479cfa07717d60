//! Arithmetic for the compiler to do, on the constants of a typed curve. None of it is constant-time or fast.

use crate::{MAX_LIMBS, Words, inverse_mod_word};

pub const fn small(n: u128) -> Words {
    let mut words = [0; MAX_LIMBS];
    (words[0], words[1]) = (n as u64, (n >> 64) as u64);
    words
}

/// The number with these digits, which underscores may group.
pub const fn from_digits(digits: &[u8], radix: u32) -> Words {
    assert!(!digits.is_empty(), "a number has no digits");
    let (mut words, mut i) = ([0; MAX_LIMBS], 0);
    while i < digits.len() {
        if digits[i] != b'_' {
            let digit = (digits[i] as char).to_digit(radix).expect("a number is decimal, or hex after 0x");
            let (mut carry, mut j) = (digit as u128, 0);
            while j < MAX_LIMBS {
                carry += words[j] as u128 * radix as u128;
                (words[j], carry, j) = (carry as u64, carry >> 64, j + 1);
            }
            assert!(carry == 0, "a number has more than 768 bits");
        }
        i += 1;
    }
    words
}

pub const fn hex(digits: &str) -> Words {
    from_digits(digits.as_bytes(), 16)
}

/// The low `N` limbs of `a`, padded with zeros.
pub const fn resize<const N: usize>(a: &[u64]) -> [u64; N] {
    let (mut limbs, mut i) = ([0; N], 0);
    while i < N && i < a.len() {
        (limbs[i], i) = (a[i], i + 1);
    }
    limbs
}

pub const fn bit(a: &[u64], i: usize) -> bool {
    i / 64 < a.len() && a[i / 64] >> (i % 64) & 1 == 1
}

pub const fn bit_length(a: &[u64]) -> usize {
    let mut length = a.len();
    while length > 0 && a[length - 1] == 0 {
        length -= 1;
    }
    if length == 0 { 0 } else { 64 * length - a[length - 1].leading_zeros() as usize }
}

/// The s for which the odd `a` is 1 plus an odd multiple of 2^s.
pub const fn two_adicity(a: &[u64]) -> usize {
    let mut s = 1;
    while !bit(a, s) {
        s += 1;
    }
    s
}

/// a − b, and the borrow out.
pub const fn sub<const N: usize>(a: &[u64; N], b: &[u64; N]) -> ([u64; N], bool) {
    let (mut difference, mut borrow, mut i) = ([0; N], false, 0);
    while i < N {
        let limb = (a[i] as u128).wrapping_sub(b[i] as u128 + borrow as u128);
        (difference[i], borrow, i) = (limb as u64, limb >> 64 != 0, i + 1);
    }
    (difference, borrow)
}

pub const fn are_equal<const N: usize>(a: &[u64; N], b: &[u64; N]) -> bool {
    bit_length(&sub(a, b).0) == 0
}

/// Residues modulo an odd number, each as its value times 2^(64·N).
pub struct Montgomery<const N: usize>(pub [u64; N]);

impl<const N: usize> Montgomery<N> {
    const fn add(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let rest = sub(&self.0, b).0;
        match sub(a, &rest) {
            (sum, false) => sum,
            _ => sub(&self.0, &sub(&rest, a).0).0,
        }
    }

    /// The residue of n.
    pub const fn of(&self, n: u64) -> [u64; N] {
        let (mut residue, mut i) = ([0; N], 0);
        while i < 64 * (N + 1) {
            residue = self.add(&residue, &residue);
            if i < 64 && n >> (63 - i) & 1 == 1 {
                residue = self.add(&residue, &resize(&[1]));
            }
            i += 1;
        }
        residue
    }

    pub const fn half(&self, a: &[u64; N]) -> [u64; N] {
        // For an odd a it is the negative of half of its negative.
        let (mut even, mut i) = (if bit(a, 0) { sub(&self.0, a).0 } else { *a }, 0);
        while i < N {
            (even[i], i) = (even[i] >> 1 | (bit(&even, 64 * (i + 1)) as u64) << 63, i + 1);
        }
        if bit(a, 0) { sub(&self.0, &even).0 } else { even }
    }

    pub const fn mul(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (n0, mut sum, mut top, mut i) = (inverse_mod_word(self.0[0]).wrapping_neg(), [0; N], 0, 0);
        while i < N {
            let q = a[i].wrapping_mul(b[0]).wrapping_add(sum[0]).wrapping_mul(n0);
            let (mut product, mut reduced, mut j) = (0u128, 0u128, 0);
            while j < N {
                product = (product >> 64) + a[i] as u128 * b[j] as u128 + sum[j] as u128;
                reduced = (reduced >> 64) + q as u128 * self.0[j] as u128 + product as u64 as u128;
                (sum[j.saturating_sub(1)], j) = (reduced as u64, j + 1);
            }
            top += (product >> 64) + (reduced >> 64);
            (sum[N - 1], top, i) = (top as u64, top >> 64, i + 1);
        }
        match sub(&sum, &self.0) {
            (_, true) if top == 0 => sum,
            (less, _) => less,
        }
    }

    /// `a` to the power of the bits of `exponent` from `lowest` up, of which there is one.
    pub const fn power(&self, a: &[u64; N], exponent: &[u64], lowest: usize) -> [u64; N] {
        let (mut power, mut i) = (*a, bit_length(exponent) - 1);
        while i > lowest {
            (power, i) = (self.mul(&power, &power), i - 1);
            if bit(exponent, i) {
                power = self.mul(&power, a);
            }
        }
        power
    }
}
