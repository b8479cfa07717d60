//! The nonces of RFC 6979, section 3.2, in its letters.

use super::Hash;
use crate::curve::Subgroup;
use alloc::vec;
use alloc::vec::Vec;
use polyradix_engine::kernels::declassify;
use polyradix_engine::limbs::{self, Words};
use zeroize::Zeroizing;

/// The bytes in the longest digest, and in the longest order.
const DIGEST: usize = 64;
const ORDER: usize = size_of::<Words>();

pub(super) struct Nonces {
    hash: Hash,
    /// K and then V, each as long as a digest.
    state: Zeroizing<Vec<u8>>,
    is_fresh: bool,
}

impl Nonces {
    /// For the key x and the digest e, which have `width` bytes, with `entropy` and `label` as additional data.
    pub fn new(hash: Hash, x: &Words, e: &Words, width: usize, entropy: &[u8], label: &[u8]) -> Self {
        let (length, mut seed) = (hash.start().output_size(), Zeroizing::new(vec![0; 2 * width]));
        seed.chunks_mut(width).zip([x, e]).for_each(|(bytes, number)| limbs::write_be_bytes(number, bytes));
        let mut nonces = Self { hash, state: Zeroizing::new(vec![0; 2 * length]), is_fresh: true };
        nonces.state[length..].fill(1);
        [0, 1].into_iter().for_each(|round| nonces.reseed(round, [&seed, entropy, label]));
        nonces
    }

    /// Steps V, and returns it.
    fn step(&mut self) -> &[u8] {
        let length = self.state.len() / 2;
        let ((k, v), mut next) = (self.state.split_at_mut(length), [0; DIGEST]);
        self.hash.hmac(k, &[v], &mut next[..length]);
        v.copy_from_slice(&next[..length]);
        v
    }

    fn reseed(&mut self, round: u8, [a, b, c]: [&[u8]; 3]) {
        let length = self.state.len() / 2;
        let ((k, v), mut next) = (self.state.split_at_mut(length), [0; DIGEST]);
        self.hash.hmac(k, &[v, &[round], a, b, c], &mut next[..length]);
        k.copy_from_slice(&next[..length]);
        self.step();
    }

    /// The next nonce. Its time shows how many candidates were out of range, which says nothing of the one that is not.
    pub fn next(&mut self, subgroup: &Subgroup) -> Words {
        let (width, mut t) = (subgroup.order.bits().div_ceil(8) as usize, [0; ORDER]);
        loop {
            if !core::mem::take(&mut self.is_fresh) {
                self.reseed(0, [&[]; 3]);
            }
            for piece in t[..width].chunks_mut(self.state.len() / 2) {
                piece.copy_from_slice(&self.step()[..piece.len()]);
            }
            let k = subgroup.leftmost(&t[..width]);
            if declassify(subgroup.is_unit(&k)) {
                return k;
            }
        }
    }
}
