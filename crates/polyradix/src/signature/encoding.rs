//! The bytes of r and s.

use super::malformed;
use super::message::{is_text, text_hint};
use crate::Error;
use crate::text::Advice;
use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use der::asn1::{AnyRef, UintRef};
use der::{Decode, Encode};
use polyradix_engine::limbs::{self, Words};

/// How the r and s of an ECDSA signature are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// DER if the bytes are that, and otherwise raw. A signature is written as DER.
    #[default]
    Any,
    /// A DER sequence of two integers, as OpenSSL writes.
    Der,
    /// r‖s, each big-endian at the width of the order.
    Raw,
    /// r‖s‖v, from which [`PublicKey::recover`](crate::PublicKey::recover) finds the key. The byte v is 0 to 3, and is
    /// also read with 27 added. A signature is written with the low s.
    Recoverable,
}

fn der_pair(signature: &[u8]) -> der::Result<[&[u8]; 2]> {
    let pair = AnyRef::from_der(signature)?
        .sequence(|reader| Ok::<_, der::Error>([UintRef::decode(reader)?, UintRef::decode(reader)?]));
    Ok(pair?.map(|integer| integer.as_bytes()))
}

/// The most bytes in a v of EIP-155, which grows with the chain's number.
const LONGEST_V: usize = 8;

/// Advice to append to an error, for a signature that is well formed in another way than was asked for.
fn other_encoding(signature: &[u8], width: usize) -> String {
    match signature.len().checked_sub(2 * width) {
        _ if is_text(signature) => text_hint(signature),
        _ if der_pair(signature).is_ok() => format!("; {}", Advice::AskForDer),
        Some(0) => format!("; {}", Advice::AskForRaw),
        Some(1) => format!("; {}", Advice::AskForRecoverable),
        _ => String::new(),
    }
}

/// The v of EIP-155 less 35, which is twice the chain's number and the parity, if the bytes after r‖s are that.
fn eip155_number(v: &[u8]) -> Option<u64> {
    limbs::from_be_bytes::<1>(v).filter(|_| v.len() <= LONGEST_V).and_then(|[v]| v.checked_sub(35))
}

/// Advice to append to an error, for the bytes after r‖s.
fn eip155(v: &[u8]) -> String {
    eip155_number(v).map_or(String::new(), |number| {
        let (chain, parity) = (number / 2, number % 2);
        format!("; this looks like the v of EIP-155 for the chain {chain}, so write the one byte {parity} in its place")
    })
}

/// r‖s‖v with a v of 0 or 1, for a signature that has the v of EIP-155.
pub(super) fn from_eip155(signature: &[u8]) -> Option<[u8; 65]> {
    let (pair, v) =
        signature.split_first_chunk::<64>().filter(|_| der_pair(signature).is_err() && !is_text(signature))?;
    let mut plain = [(eip155_number(v)? % 2) as u8; 65];
    plain[..64].copy_from_slice(pair);
    Some(plain)
}

/// r‖s‖v for a signature on secp256k1 in the compact form of EIP-2098, which keeps v in the top bit of s.
///
/// Nothing tells that form from a plain r‖s, for which the result gives a wrong key half of the time.
pub fn from_eip2098(compact: &[u8; 64]) -> [u8; 65] {
    let mut plain = [compact[32] >> 7; 65];
    plain[..64].copy_from_slice(compact);
    plain[32] &= 0x7f;
    plain
}

/// The big-endian bytes of r and s.
pub(super) fn decode(signature: &[u8], encoding: Encoding, width: usize) -> Result<[&[u8]; 2], Error> {
    let length = signature.len();
    if encoding == Encoding::Recoverable {
        if length != 2 * width + 1 {
            let hint = match signature.get(2 * width..) {
                Some(v @ [_, ..]) if der_pair(signature).is_err() && !is_text(signature) => eip155(v),
                _ if der_pair(signature).is_ok() => "; it is DER, which has no v".into(),
                _ => text_hint(signature),
            };
            return malformed(format!("the signature is {length} bytes long, where r‖s‖v has {}{hint}", 2 * width + 1));
        }
        return decode(&signature[..2 * width], Encoding::Raw, width);
    }
    let der = match (der_pair(signature), encoding) {
        (Ok(pair), Encoding::Any | Encoding::Der) => return Ok(pair),
        (_, Encoding::Any | Encoding::Raw) if length == 2 * width => {
            return Ok([&signature[..width], &signature[width..]]);
        }
        (Err(error), Encoding::Any | Encoding::Der) => format!("malformed DER ({error})"),
        _ => String::new(),
    };
    let raw = format!("{length} bytes long, where r‖s has {}", 2 * width);
    let reason = match encoding {
        Encoding::Any => format!("{der}, and {raw}"),
        Encoding::Der => der,
        Encoding::Raw | Encoding::Recoverable => raw,
    };
    malformed(format!("the signature is {reason}{}", other_encoding(signature, width)))
}

/// The v of a signature that [`decode`] has read as recoverable.
pub(super) fn recovery_id(signature: &[u8]) -> Result<u8, Error> {
    match signature[signature.len() - 1] {
        v @ 0..4 => Ok(v),
        v @ 27..31 => Ok(v - 27),
        v => malformed(format!("the last byte of r‖s‖v is {v}, and must be 0 to 3, or 27 to 30{}", eip155(&[v]))),
    }
}

/// A finished signature, which is public. Only DER takes a time that depends on it.
pub(super) fn encode(r: &Words, s: &Words, v: u8, encoding: Encoding, width: usize) -> Vec<u8> {
    let mut bytes = vec![0; 2 * width + 1];
    bytes.chunks_mut(width).zip([r, s]).for_each(|(half, number)| limbs::write_be_bytes(number, half));
    bytes[2 * width] = v;
    bytes.truncate(2 * width + usize::from(encoding == Encoding::Recoverable));
    if matches!(encoding, Encoding::Raw | Encoding::Recoverable) {
        return bytes;
    }
    let integers: der::Result<Vec<_>> = bytes.chunks(width).map(UintRef::new).collect();
    integers.and_then(|integers| integers.to_der()).expect("both are short")
}
