//! Verification from the bytes of a key, and batches of ECDSA that come with a v.

use crate::harness::{Work, is_chosen, work};
use crate::inputs::{COUNT, Inputs};
use crate::peers::lib25519;
use crate::race::{Pace, Race, SINGLY};
use crate::report::{Cells, Report};
use crate::signatures::Signatures;
use crate::without_avx512;
use ed25519_dalek::{Signature, Verifier, VerifyingKey};
use polyradix::{Curve, Encoding, PublicKey, SecretKey, sign_batch, verify_batch};

const CURVES: [&str; 4] = ["P-256", "secp256k1", "Ed25519", "Ed448"];
const ROWS: usize = 1024;
const IN_BATCHES: Pace = Pace { rounds: 7, calls: 1, items: ROWS };

/// What a verifier is sent. The key is compressed.
struct Row {
    key: Vec<u8>,
    message: [u8; 32],
    signature: Vec<u8>,
}

fn rows(inputs: &Inputs, signatures: &Signatures) -> Vec<Row> {
    let row = |i: usize| Row {
        key: inputs.points[i].to_compressed_bytes().unwrap(),
        message: inputs.seeds[i],
        signature: signatures.bytes[i].clone(),
    };
    (0..inputs.points.len()).map(row).collect()
}

fn by_aws_lc(row: &Row) -> bool {
    // SAFETY: the buffers have the lengths that the function takes.
    unsafe { aws_lc_sys::ED25519_verify(row.message.as_ptr(), 32, row.signature.as_ptr(), row.key.as_ptr()) == 1 }
}

fn by_lib25519(row: &Row) -> bool {
    lib25519::verifies(row.key[..].try_into().unwrap(), &row.message, &row.signature)
}

fn for_dalek(row: &Row) -> (VerifyingKey, Signature) {
    (VerifyingKey::try_from(&row.key[..]).unwrap(), Signature::from_slice(&row.signature).unwrap())
}

fn by_dalek(row: &Row) -> bool {
    let (key, signature) = for_dalek(row);
    key.verify(&row.message, &signature).is_ok()
}

fn by_libsecp256k1(row: &Row) -> bool {
    let (key, digest) =
        (secp256k1::PublicKey::from_slice(&row.key).unwrap(), secp256k1::Message::from_digest(row.message));
    secp256k1::ecdsa::verify(&secp256k1::ecdsa::Signature::from_compact(&row.signature).unwrap(), digest, &key).is_ok()
}

type Peer = (&'static str, fn(&Row) -> bool);

/// None of them tests an Edwards key for the subgroup, as we do.
fn peers(curve: &str) -> Vec<Peer> {
    macro_rules! crrl {
        ($curve:ident, $verify:ident) => {
            ("crrl", |row| crrl::$curve::PublicKey::decode(&row.key).unwrap().$verify(&row.signature, &row.message))
        };
    }
    match curve {
        "P-256" => vec![crrl!(p256, verify_hash)],
        "secp256k1" => vec![crrl!(secp256k1, verify_hash), ("libsecp256k1", by_libsecp256k1)],
        "Ed25519" => {
            let loaded = lib25519::is_installed().then_some((lib25519::NAME, by_lib25519 as _));
            let linked: [Peer; _] = [crrl!(ed25519, verify_raw), ("AWS-LC", by_aws_lc), ("dalek", by_dalek)];
            linked.into_iter().chain(loaded).collect()
        }
        _ => vec![crrl!(ed448, verify_raw)],
    }
}

fn singly(curve: &Curve) -> Cells {
    let inputs = Inputs::many(curve.clone(), COUNT);
    let signatures = Signatures::new(&inputs);
    let rows = &rows(&inputs, &signatures);
    let ours = work(|i| {
        let key = PublicKey::from_bytes(curve, &rows[i].key).unwrap();
        key.verify(&rows[i].message, &rows[i].signature, &signatures.scheme).unwrap();
    });
    let peers = peers(curve.name()).into_iter().map(|(name, holds)| (name, work(move |i| assert!(holds(&rows[i])))));
    Race { curve: curve.name(), job: "verify from bytes", pace: SINGLY, ours, peers: peers.collect() }.run()
}

fn ed25519_in_a_batch(curve: &Curve) -> Cells {
    let inputs = Inputs::many(curve.clone(), ROWS * IN_BATCHES.rounds);
    let signatures = Signatures::new(&inputs);
    let rows = rows(&inputs, &signatures);
    let of_round = |round: usize| rows[round * ROWS..][..ROWS].iter();
    let ours = work(|round| {
        let keys = PublicKey::from_encoded_points(curve, &of_round(round).map(|row| &row.key[..]).collect::<Vec<_>>());
        let items = keys
            .iter()
            .zip(of_round(round))
            .map(|(key, row)| (key.as_ref().unwrap(), &row.message[..], &row.signature[..]));
        assert!(verify_batch(&items.collect::<Vec<_>>(), &signatures.scheme, 1).unwrap().iter().all(Result::is_ok));
    });
    let dalek = work(|round| {
        let (keys, signatures): (Vec<_>, Vec<_>) = of_round(round).map(for_dalek).unzip();
        let messages: Vec<_> = of_round(round).map(|row| &row.message[..]).collect();
        ed25519_dalek::verify_batch(&messages, &signatures, &keys).unwrap();
    });
    Race { curve: curve.name(), job: "batch from bytes, a row", pace: IN_BATCHES, ours, peers: vec![("dalek", dalek)] }
        .run()
}

/// No peer has such a batch, so it meets our own single call on r‖s.
fn ecdsa_with_v(curve: &Curve) -> Cells {
    let inputs = Inputs::many(curve.clone(), ROWS * IN_BATCHES.rounds);
    let plain = Signatures::new(&inputs);
    let scheme = plain.scheme.clone().with_encoding(Encoding::Recoverable);
    let secret = |d| SecretKey::from_bytes(curve, &inputs.padded(&crate::inputs::number(d))).unwrap();
    let secrets: Vec<_> = inputs.logarithms.iter().map(secret).collect();
    let signed = sign_batch(
        &secrets.iter().zip(&inputs.seeds).map(|(key, seed)| (key, &seed[..])).collect::<Vec<_>>(),
        &scheme,
        1,
    )
    .unwrap();
    let of_round = |round: usize| round * ROWS..(round + 1) * ROWS;
    let ours = work(|round| {
        let items: Vec<_> = of_round(round).map(|i| (&plain.keys[i], &inputs.seeds[i][..], &signed[i][..])).collect();
        assert!(verify_batch(&items, &scheme, 1).unwrap().iter().all(Result::is_ok));
    });
    let singly: Work = work(|round| of_round(round).for_each(|i| plain.check(&inputs, &plain.keys[i], i)));
    Race {
        curve: curve.name(),
        job: "batch with v, a row",
        pace: IN_BATCHES,
        ours,
        peers: vec![("our single call", singly)],
    }
    .run()
}

/// A named curve takes its kernels from the environment, which the other build is given.
pub fn cells(name: &str) -> Vec<Cells> {
    let curve = Curve::named(name).unwrap();
    match name {
        "Ed448" => vec![singly(&curve)],
        "Ed25519" => vec![singly(&curve), ed25519_in_a_batch(&curve)],
        _ => vec![singly(&curve), ecdsa_with_v(&curve)],
    }
}

pub fn run(report: &mut Report) {
    without_avx512::races(report, "whole", CURVES.into_iter().filter(|curve| is_chosen(curve)), cells);
}
