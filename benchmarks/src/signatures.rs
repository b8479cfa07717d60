//! One signature for each input, made by the textbook formulas: point `i` signs seed `i` with the nonce `scalars[i]`.

use crate::inputs::{Inputs, number};
use num_bigint::BigUint;
use polyradix::{Encoding, PublicKey, Scheme};
use sha2::digest::{ExtendableOutput, Update};
use sha2::{Digest, Sha512};

pub struct Signatures {
    /// r‖s with the low s, of the seed as a digest; or EdDSA's, of the seed as a message.
    pub bytes: Vec<Vec<u8>>,
    pub keys: Vec<PublicKey>,
    pub scheme: Scheme,
}

/// The signature of input `i` under key number `key`.
fn sign(inputs: &Inputs, i: usize, key: usize) -> Vec<u8> {
    let (n, k, d) =
        (number(&inputs.curve.order().unwrap()), number(&inputs.scalars[i]), number(&inputs.logarithms[key]));
    let (commitment, message) = (inputs.generator_product(i), &inputs.seeds[i]);
    if !inputs.is_edwards() {
        let r = BigUint::from_bytes_be(&commitment.x().unwrap()) % &n;
        let s = ((BigUint::from_bytes_be(message) >> 256u64.saturating_sub(n.bits())) + &r * d) * k.modinv(&n).unwrap()
            % &n;
        return [inputs.padded(&r), inputs.padded(&s.clone().min(n - s))].concat();
    }
    let r = commitment.to_bytes().unwrap();
    let hashed = [&r[..], &inputs.points[key].to_bytes().unwrap(), message].concat();
    let digest = match r.len() {
        32 => Sha512::digest(hashed).to_vec(),
        _ => shake::Shake256::default().chain(b"SigEd448\0\0").chain(hashed).finalize_boxed(114).into(),
    };
    let mut signature = [r.clone(), ((k + BigUint::from_bytes_le(&digest) * d) % n).to_bytes_le()].concat();
    signature.resize(2 * r.len(), 0);
    signature
}

impl Signatures {
    pub fn new(inputs: &Inputs) -> Self {
        Self::under(inputs, |i| i)
    }

    /// With the key of each input chosen by `key`.
    pub fn under(inputs: &Inputs, key: fn(usize) -> usize) -> Self {
        let scheme = Scheme::default().with_encoding(Encoding::Raw);
        Self {
            bytes: (0..inputs.points.len()).map(|i| sign(inputs, i, key(i))).collect(),
            keys: (0..inputs.points.len()).map(|i| PublicKey::new(inputs.points[key(i)].clone()).unwrap()).collect(),
            scheme: if inputs.is_edwards() {
                scheme
            } else {
                scheme.with_hash("sha256".parse().unwrap()).with_digest_given()
            },
        }
    }

    /// Panics unless signature `i` holds under `key`.
    pub fn check(&self, inputs: &Inputs, key: &PublicKey, i: usize) {
        key.verify(&inputs.seeds[i], &self.bytes[i], &self.scheme).unwrap();
    }

    /// r and s of each.
    pub fn halves(&self) -> impl Iterator<Item = [&[u8]; 2]> {
        self.bytes.iter().map(|bytes| bytes.split_at(bytes.len() / 2).into())
    }
}
