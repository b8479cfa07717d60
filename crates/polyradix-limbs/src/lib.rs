//! Unsigned integers as arrays of 64-bit limbs, least significant first. **No stability promise**: use the
//! `polyradix` crate.

#![no_std]
#![forbid(unsafe_code)]

pub mod constant;

use cmov::Cmov;
use core::array;
use num_bigint::BigUint;

pub use polyradix_formulas::{MAX_LIMBS, Words};

/// The low `N` limbs of `a`, padded with zeros.
#[inline(always)]
pub fn resize<const N: usize>(a: &[u64]) -> [u64; N] {
    array::from_fn(|i| a.get(i).copied().unwrap_or(0))
}

/// The low `N` limbs of `a`.
pub fn from_big<const N: usize>(a: &BigUint) -> [u64; N] {
    let mut limbs = a.iter_u64_digits();
    array::from_fn(|_| limbs.next().unwrap_or(0))
}

pub fn to_big(a: &[u64]) -> BigUint {
    let used = &a[..bit_length(a).div_ceil(64)];
    BigUint::new(used.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}

/// The integer with these big-endian bytes, unless they are more than `N` limbs hold. Constant time.
#[inline]
pub fn from_be_bytes<const N: usize>(bytes: &[u8]) -> Option<[u64; N]> {
    let (mut limbs, (top, whole)) = ([0; N], bytes.as_rchunks());
    limbs.iter_mut().zip(whole.iter().rev()).for_each(|(limb, &word)| *limb = u64::from_be_bytes(word));
    if let Some(limb) = limbs.get_mut(whole.len()) {
        *limb = top.iter().fold(0, |limb, &byte| limb << 8 | u64::from(byte));
    }
    (bytes.len() <= 8 * N).then_some(limbs)
}

/// The integer with these little-endian bytes, which `N` limbs hold. Constant time.
#[inline]
pub fn from_le_bytes<const N: usize>(bytes: &[u8]) -> [u64; N] {
    let (mut limbs, (whole, top)) = ([0; N], bytes.as_chunks());
    limbs[..whole.len()].iter_mut().zip(whole).for_each(|(limb, &word)| *limb = u64::from_le_bytes(word));
    top.iter().enumerate().for_each(|(i, &byte)| limbs[whole.len()] |= u64::from(byte) << (8 * i));
    limbs
}

/// Fills `bytes` with the low end of `a`, which is no shorter, big-endian. Constant time.
#[inline]
pub fn write_be_bytes(a: &[u64], bytes: &mut [u8]) {
    let (top, whole) = bytes.as_rchunks_mut();
    whole.iter_mut().rev().zip(a).for_each(|(word, limb)| *word = limb.to_be_bytes());
    top.iter_mut().rev().enumerate().for_each(|(i, byte)| *byte = (a[whole.len()] >> (8 * i)) as u8);
}

/// Whether a < b. Constant time.
#[inline(always)]
pub fn is_below<const N: usize>(a: &[u64; N], b: &[u64; N]) -> bool {
    sub(a, b).1
}

/// a + b + carry, and the carry out.
#[inline(always)]
pub fn adc(a: u64, b: u64, carry: bool) -> (u64, bool) {
    // Only the intrinsic reliably becomes one chain of `adc` instructions.
    #[cfg(target_arch = "x86_64")]
    {
        let mut sum = 0;
        let carry = core::arch::x86_64::_addcarry_u64(carry.into(), a, b, &mut sum);
        (sum, carry != 0)
    }
    #[cfg(not(target_arch = "x86_64"))]
    {
        let sum = u128::from(a) + u128::from(b) + u128::from(carry);
        (sum as u64, sum >> 64 != 0)
    }
}

/// a − b − borrow, and the borrow out.
#[inline(always)]
pub fn sbb(a: u64, b: u64, borrow: bool) -> (u64, bool) {
    #[cfg(target_arch = "x86_64")]
    {
        let mut difference = 0;
        let borrow = core::arch::x86_64::_subborrow_u64(borrow.into(), a, b, &mut difference);
        (difference, borrow != 0)
    }
    #[cfg(not(target_arch = "x86_64"))]
    {
        let (difference, carry) = adc(a, !b, !borrow);
        (difference, !carry)
    }
}

#[inline(always)]
fn ripple<const N: usize>(
    a: &[u64; N],
    b: &[u64; N],
    step: impl Fn(u64, u64, bool) -> (u64, bool),
) -> ([u64; N], bool) {
    let (mut out, mut carry) = ([0; N], false);
    for i in 0..N {
        (out[i], carry) = step(a[i], b[i], carry);
    }
    (out, carry)
}

/// a + b, and the carry out.
#[inline(always)]
pub fn add<const N: usize>(a: &[u64; N], b: &[u64; N]) -> ([u64; N], bool) {
    ripple(a, b, adc)
}

/// a − b, and the borrow out.
#[inline(always)]
pub fn sub<const N: usize>(a: &[u64; N], b: &[u64; N]) -> ([u64; N], bool) {
    ripple(a, b, sbb)
}

/// All ones if `bit`, else zero. The compiler cannot see that it has only two values, and so cannot branch on them.
#[inline(always)]
pub fn mask(bit: bool) -> u64 {
    let mut mask = 0;
    mask.cmovnz(&u64::MAX, bit.into());
    mask
}

/// `a` if `keep`, else zero.
#[inline(always)]
pub fn masked<const N: usize>(a: &[u64; N], keep: bool) -> [u64; N] {
    let mask = mask(keep);
    array::from_fn(|i| a[i] & mask)
}

/// The magnitude of a number in two's complement, and whether it is negative. Constant time.
#[inline(always)]
pub fn magnitude<const N: usize>(a: &[u64; N]) -> ([u64; N], bool) {
    let negative = a[N - 1] >> 63 == 1;
    let mask = mask(negative);
    (sub(&a.map(|limb| limb ^ mask), &[mask; N]).0, negative)
}

/// (top·2^(64N) + a) / 2^shift, for 0 < shift < 64.
#[inline(always)]
pub fn shr<const N: usize>(a: &[u64; N], top: u64, shift: u32) -> [u64; N] {
    array::from_fn(|i| (a[i] >> shift) | (if i + 1 < N { a[i + 1] } else { top } << (64 - shift)))
}

#[inline(always)]
pub fn is_zero(a: &[u64]) -> bool {
    a.iter().fold(0, |any, limb| any | limb) == 0
}

/// The position of the highest set bit, plus one.
#[inline]
pub fn bit_length(a: &[u64]) -> usize {
    a.iter().rposition(|&limb| limb != 0).map_or(0, |i| 64 * (i + 1) - a[i].leading_zeros() as usize)
}

/// The 64 bits of `a` from bit `start` up; zeros beyond its end.
#[inline(always)]
pub fn window(a: &[u64], start: usize) -> u64 {
    let limb = |i: usize| u128::from(a.get(i).copied().unwrap_or(0));
    ((limb(start / 64) | limb(start / 64 + 1) << 64) >> (start % 64)) as u64
}

/// The integer whose limbs of `bits` bits are `digits`.
#[inline(always)]
pub fn pack<const N: usize>(digits: impl IntoIterator<Item = u64>, bits: usize) -> [u64; N] {
    let mut words = [0; N];
    for (i, digit) in digits.into_iter().enumerate() {
        let spread = u128::from(digit) << (bits * i % 64);
        for (word, part) in words.iter_mut().skip(bits * i / 64).zip([spread as u64, (spread >> 64) as u64]) {
            *word |= part;
        }
    }
    words
}

/// The inverse of an odd `a` modulo 2^64, by Newton's iteration.
pub const fn inverse_mod_word(a: u64) -> u64 {
    let mut x = a;
    while a.wrapping_mul(x) != 1 {
        x = x.wrapping_mul(2u64.wrapping_sub(a.wrapping_mul(x)));
    }
    x
}

/// Divides `a` by `divisor` in place and returns the remainder.
#[inline]
pub fn div_rem(a: &mut [u64], divisor: u64) -> u64 {
    a.iter_mut().rev().fold(0, |remainder, limb| {
        let low = *limb;
        *limb = ((u128::from(remainder) << 64 | u128::from(low)) / u128::from(divisor)) as u64;
        low.wrapping_sub(limb.wrapping_mul(divisor))
    })
}

/// Sets `a` to a·factor + addend and returns the limb that overflows.
#[inline]
pub fn mul_add(a: &mut [u64], factor: u64, addend: u64) -> u64 {
    a.iter_mut().fold(addend, |carry, limb| {
        let product = u128::from(*limb) * u128::from(factor) + u128::from(carry);
        *limb = product as u64;
        (product >> 64) as u64
    })
}

/// The limbs and the signed top word of the sum of `term(i)`·2^(64i).
#[inline(always)]
pub fn accumulate<const N: usize>(term: impl Fn(usize) -> i128) -> ([u64; N], i64) {
    let (mut out, mut carry) = ([0; N], 0i128);
    for (i, limb) in out.iter_mut().enumerate() {
        carry += term(i);
        *limb = carry as u64;
        carry >>= 64;
    }
    (out, carry as i64)
}

/// f·a + g·b.
#[inline(always)]
pub fn dot([f, g]: [i64; 2], a: u64, b: u64) -> i128 {
    i128::from(f) * i128::from(a) + i128::from(g) * i128::from(b)
}

/// Adds a·b to `sum`, modulo its length. `sum` starts as zero, or is no longer than `b`.
#[inline(always)]
pub fn add_product(sum: &mut [u64], a: &[u64], b: &[u64]) {
    for (i, &a) in a.iter().enumerate() {
        let (row, mut carry) = (sum.get_mut(i..).unwrap_or_default(), 0);
        for (limb, &b) in row.iter_mut().zip(b) {
            carry += u128::from(a) * u128::from(b) + u128::from(*limb);
            *limb = carry as u64;
            carry >>= 64;
        }
        if let Some(limb) = row.get_mut(b.len()) {
            *limb = carry as u64;
        }
    }
}
