//! Each peer's calls, from a prepared point and integer to the bytes of an affine point, or from a prepared key to a
//! verdict.

pub mod aws_lc;
pub mod blst;
mod crrl;
pub mod crypto_mb;
pub mod dalek;
pub mod gnark;
pub mod halo2curves;
pub mod lib25519;
pub mod mcl;
mod openssl;
mod rust_crypto;
mod s2n_bignum;
mod secp256k1;
pub mod xs233;

use crate::inputs::Inputs;
use crate::signatures::Signatures;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    /// k·P in variable time.
    Product,
    Generator,
    Verify,
    /// k·P in constant time.
    Secret,
}

/// One way to do an operation on input `i`. It gives a point's standard encoding, or `[1]` for a valid signature.
pub struct Call {
    pub peer: &'static str,
    pub operation: Operation,
    pub constant_time: bool,
    pub run: Box<dyn FnMut(usize) -> Vec<u8>>,
}

impl Call {
    fn new<R: Into<Vec<u8>>>(
        peer: &'static str,
        operation: Operation,
        mut run: impl FnMut(usize) -> R + 'static,
    ) -> Self {
        let constant_time = matches!(operation, Operation::Secret | Operation::Generator);
        Self { peer, operation, constant_time, run: Box::new(move |i| run(i).into()) }
    }

    fn verify(peer: &'static str, mut run: impl FnMut(usize) -> bool + 'static) -> Self {
        Self::new(peer, Operation::Verify, move |i| [run(i).into()])
    }
}

/// A peer's sum of terms that it has loaded, as the standard encoding of a point.
pub type Sum = Box<dyn Fn() -> Vec<u8>>;

/// A peer's batch, for the rows in a range. It gives a result for each.
pub type Batch = Box<dyn Fn(std::ops::Range<usize>) -> Vec<Vec<u8>>>;

/// The bytes of each scalar, little-endian.
fn reversed(scalars: &polyradix::Scalars) -> impl Iterator<Item = [u8; 32]> {
    scalars.as_bytes().as_chunks::<32>().0.iter().map(|k| std::array::from_fn(|i| k[31 - i]))
}

/// Every call that any peer has on the curve.
pub fn calls(inputs: &Inputs, signatures: &Signatures) -> Vec<Call> {
    let peers = [
        aws_lc::calls,
        openssl::calls,
        crrl::calls,
        dalek::calls,
        secp256k1::calls,
        rust_crypto::calls,
        s2n_bignum::calls,
    ];
    peers.into_iter().flat_map(|calls| calls(inputs, signatures)).collect()
}

/// The scalars, little-endian.
fn little_endian(inputs: &Inputs) -> impl Iterator<Item = Vec<u8>> {
    inputs.scalar_bytes().into_iter().map(|bytes| bytes.into_iter().rev().collect())
}
