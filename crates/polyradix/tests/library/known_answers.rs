//! The ladders and signing against the RFCs, on every kernel. These need no outside files, and are few enough to run
//! unoptimised under an emulator.

use crate::on_each_cpu;
use polyradix::{Curve, Encoding, Scheme, SecretKey, Xdh, XdhPublicKey, XdhSecretKey, internal, sign_batch};
use polyradix_engine::kernels::{Cpu, Tier};
use std::collections::BTreeSet;

/// The five fields of each line of this kind.
fn answers(kind: &str) -> Vec<[&'static str; 5]> {
    let lines = include_str!("known_answers.txt").lines().filter_map(|line| line.strip_prefix(kind));
    lines.map(|line| line.split_whitespace().collect::<Vec<_>>().try_into().unwrap()).collect()
}

fn bytes(text: &str) -> Vec<u8> {
    hex::decode(text).unwrap()
}

#[track_caller]
fn assert_ran_assembly(kernels: &BTreeSet<&str>) {
    let has_assembly = kernels.contains("aarch64") || !cfg!(target_arch = "aarch64");
    assert!(kernels.contains("portable") && has_assembly, "{kernels:?}");
}

#[test]
fn the_ladders_give_the_secrets_of_rfc_7748() {
    let exchanges = answers("exchange");
    assert_eq!(exchanges.len(), 2);
    for ([name, private, public, peer, shared], function) in exchanges.into_iter().zip([Xdh::X25519, Xdh::X448]) {
        let key = XdhSecretKey::from_bytes(function, &bytes(private)).unwrap();
        let (peer, mut kernels) = (XdhPublicKey::from_bytes(function, &bytes(peer)).unwrap(), BTreeSet::new());
        let on_each_tier = Tier::ALL.map(|(tier, _)| internal::xdh_with_cpu(&key, Cpu::new(tier)));
        for (key, kernel) in on_each_tier.into_iter().filter(|(_, kernel)| kernels.insert(*kernel)) {
            assert_eq!(hex::encode(key.public_key().as_bytes()), public, "{name} on {kernel}");
            let batch = XdhSecretKey::ecdh_batch(&[(&key, &peer); 3], 1).unwrap();
            for secret in batch.into_iter().chain([key.ecdh(&peer)]) {
                assert_eq!(hex::encode(secret.unwrap().as_bytes()), shared, "{name} on {kernel}");
            }
        }
        assert_ran_assembly(&kernels);
    }
}

#[test]
fn signing_gives_the_signatures_of_rfc_6979_and_rfc_8032() {
    let (signatures, mut kernels) = (answers("signature"), BTreeSet::new());
    assert_eq!(signatures.len(), 6);
    for [name, hash, private, message, signature] in signatures {
        let scheme = match hash {
            "-" => Scheme::default(),
            _ => Scheme::default().with_hash(hash.parse().unwrap()).with_encoding(Encoding::Raw),
        };
        for curve in on_each_cpu(&Curve::named(name).unwrap()) {
            let (key, message) = (SecretKey::from_bytes(&curve, &bytes(private)).unwrap(), bytes(message));
            let (kernel, single) = (internal::kernels(&curve).0, key.sign(&message, &scheme).unwrap());
            assert_eq!(hex::encode(&single), signature, "{name} on {kernel}");
            assert_eq!(key.public_key().verify(&message, &single, &scheme), Ok(()), "{name} on {kernel}");
            // With a table, the nonce takes another way to its point.
            internal::tabulate_generator(&curve);
            for batched in sign_batch(&[(&key, &message[..]); 2], &scheme, 1).unwrap() {
                assert_eq!(hex::encode(batched), signature, "a batch of {name} on {kernel}");
            }
            kernels.insert(kernel);
        }
    }
    assert_ran_assembly(&kernels);
}
