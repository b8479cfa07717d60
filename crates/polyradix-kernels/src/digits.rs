//! Elements modulo 2^255 − 19 as the routines for AVX2 keep them: ten signed digits of 26 and 25 bits in turn, two to a word.
//! Nothing here branches on an element.

use polyradix_limbs as limbs;

const WORDS: usize = 5;
/// The bits of the two digits of a word, and of the lower one.
const PAIR: usize = 51;
const LOW: usize = 26;
/// 2^255 modulo p.
const WRAP: i64 = 19;

/// The digits of a number below 2^255, each centred on 0.
#[inline(always)]
pub fn split<const L: usize>(words: &[u64]) -> [u64; L] {
    let (mut pairs, mut carry) = ([[0; 2]; WORDS], 0);
    for (i, pair) in pairs.iter_mut().enumerate() {
        let mut rest = (limbs::window(words, PAIR * i) & ((1 << PAIR) - 1)) as i64 + carry;
        for (digit, bits) in pair.iter_mut().zip([LOW, PAIR - LOW]) {
            *digit = rest << (64 - bits) >> (64 - bits);
            rest = (rest - *digit) >> bits;
        }
        carry = rest;
    }
    pairs[0][0] += WRAP * carry;
    limbs::resize(&pairs.map(|[low, high]| (high << 32 | low & 0xffff_ffff) as u64))
}

/// The number with these digits, plus p, which puts it between 0 and 2p.
#[inline(always)]
pub fn join<const L: usize>(digits: [u64; L]) -> [u64; L] {
    let (mut exact, mut carry) = ([0; WORDS], -WRAP);
    for (limb, word) in exact.iter_mut().zip(digits) {
        let sum = i64::from(word as i32) + (word as i64 >> 32 << LOW) + carry;
        (*limb, carry) = (sum as u64 & ((1 << PAIR) - 1), sum >> PAIR);
    }
    exact[WORDS - 1] |= ((carry + 1) as u64) << PAIR;
    limbs::pack(exact, PAIR)
}

/// False only if the two numbers with these lowest words are not congruent.
#[inline(always)]
pub fn may_be_equal(a: u64, b: u64) -> bool {
    // They differ by less than 2p.
    let difference = a.wrapping_sub(b) as i64;
    [-WRAP, 0, WRAP].iter().any(|multiple| difference.wrapping_add(*multiple) << (64 - LOW) == 0)
}
