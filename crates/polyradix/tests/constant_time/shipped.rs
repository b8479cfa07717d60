//! The command as it ships, which the link-time pass has compiled anew: from its start to its exit, it does the same for
//! a dense secret as for a sparse one. `POLYRADIX_SHIPPED` names that binary.

use crate::observer::{Observer, Profile};
use polyradix::{Curve, SecretKey, Xdh, XdhSecretKey};
use std::path::{Path, PathBuf};

/// Arguments, and the curve of their files. A result is written at a fixed width, since DER and decimal take a time that
/// depends on it, though it is public. The curves that sign have orders for which hardly any nonce is refused.
const CASES: &[(&str, &str)] = &[
    ("sign --key key.der --encoding raw message", "P-256"),
    ("sign --key key.der message", "Ed25519"),
    ("ecdh --key key.der --peer peer.der", "X25519"),
    ("mul --curve P-256 --format packed SECRET", "P-256"),
];

/// The emulator takes seconds for each run, so it has these only in a long one.
const COUNTED_CASES: &[(&str, &str)] = &[
    ("pubkey key.pem", "secp256k1"),
    ("ecdh --key key.der --peer peer.der", "P-256"),
    ("ecdh --key key.der --peer peer.der", "K-233"),
];

/// The other sizes of field, for `scripts/test --long`.
const LONG_CASES: &[(&str, &str)] = &[
    ("sign --key key.der --encoding recoverable message", "secp256k1"),
    ("sign --key key.der --encoding raw message", "P-384"),
    ("sign --key key.der message", "Ed448"),
    ("pubkey key.der", "X25519"),
    ("ecdh --key key.der --peer peer.der", "secp256k1"),
    ("ecdh --key key.der --peer peer.der", "brainpoolP256r1"),
    ("ecdh --key key.der --peer peer.der", "P-521"),
    ("ecdh --key key.der --peer peer.der", "B-283"),
    ("ecdh --key key.der --peer peer.der", "X448"),
];

fn shipped() -> PathBuf {
    std::env::var_os("POLYRADIX_SHIPPED").expect("POLYRADIX_SHIPPED must name the release build").into()
}

fn function(curve: &str) -> Option<Xdh> {
    [Xdh::X25519, Xdh::X448].into_iter().find(|function| function.to_string() == curve)
}

/// Two private keys of the curve's full width: one of random bytes, and one that is nearly all zeros.
fn secrets(curve: &str) -> [Vec<u8>; 2] {
    let length = match function(curve) {
        Some(function) => XdhSecretKey::generate(function).unwrap().to_bytes().len(),
        None => SecretKey::generate(&Curve::named(curve).unwrap()).unwrap().to_bytes().len(),
    };
    let (mut dense, mut sparse) = (vec![0; length], vec![0; length]);
    fastrand::Rng::with_seed(1).fill(&mut dense[1..]);
    sparse[length - 2] = 0x30;
    [dense, sparse]
}

fn write_keys(curve: &str, secret: &[u8], folder: &Path) {
    let others = [&[0], &vec![0x5b; secret.len() - 1][..]].concat();
    let (der, pem, peer) = match function(curve) {
        Some(function) => {
            let [key, peer] = [secret, &others].map(|bytes| XdhSecretKey::from_bytes(function, bytes).unwrap());
            (key.to_der(), key.to_pem(), peer.public_key().to_der())
        }
        None => {
            let curve = Curve::named(curve).unwrap();
            let [key, peer] = [secret, &others].map(|bytes| SecretKey::from_bytes(&curve, bytes).unwrap());
            (key.to_der(), key.to_pem(), peer.public_key().to_der())
        }
    };
    std::fs::write(folder.join("key.der"), der.unwrap()).unwrap();
    std::fs::write(folder.join("key.pem"), pem.unwrap()).unwrap();
    std::fs::write(folder.join("peer.der"), peer.unwrap()).unwrap();
}

/// One run for each secret, which is in the key's file, on stdin, and in hex in place of the argument `SECRET`.
fn profiles(observer: Observer, program: &Path, arguments: &str, curve: &str) -> [Profile; 2] {
    let name = format!("shipped-{}-{:?}", std::process::id(), std::thread::current().id());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("message"), "pay 10").unwrap();
    let profiles = secrets(curve).map(|secret| {
        write_keys(curve, &secret, &folder);
        std::fs::write(folder.join("input"), &secret).unwrap();
        observer.watch(program, &arguments.replace("SECRET", &format!("0x{}", hex::encode(&secret))), &folder)
    });
    std::fs::remove_dir_all(folder).unwrap();
    profiles
}

fn check_every_case(observer: Observer) {
    let cases = match observer {
        _ if std::env::var_os("POLYRADIX_LONG").is_some() => [CASES, COUNTED_CASES, LONG_CASES].concat(),
        Observer::Callgrind => [CASES, COUNTED_CASES].concat(),
        Observer::Qemu => CASES.to_vec(),
    };
    let mut leaks = Vec::new();
    for (arguments, curve) in cases {
        let [dense, sparse] = profiles(observer, &shipped(), arguments, curve);
        let places = [dense.other_branches(&sparse), dense.other_counts(&sparse)].concat();
        if !places.is_empty() {
            leaks.push(format!("{arguments} on {curve}, at {:?}", &places[..places.len().min(8)]));
        }
    }
    assert!(leaks.is_empty(), "the secret shows in:\n{}", leaks.join("\n"));
}

#[test]
#[ignore = "needs the release build, which scripts/test makes"]
fn the_portable_kernels_count_the_same_branches_and_misses() {
    check_every_case(Observer::Callgrind);
}

#[test]
#[ignore = "needs the release build, which scripts/test makes"]
fn the_kernels_on_words_take_one_path() {
    check_every_case(Observer::Qemu);
}

#[test]
#[ignore = "needs the release build, which scripts/test makes"]
fn a_variable_time_method_and_a_lookup_are_flagged() {
    for observer in [Observer::Callgrind, Observer::Qemu] {
        let arguments = "mul --curve P-256 --method wnaf:w=5 --format packed SECRET";
        let [dense, sparse] = profiles(observer, &shipped(), arguments, "P-256");
        assert!(!dense.other_branches(&sparse).is_empty(), "{observer:?} does not flag wnaf");
    }
    // `tr` looks each byte up in a table, without a branch.
    let [dense, sparse] = profiles(Observer::Callgrind, Path::new("tr"), "a b", "P-521");
    assert!(dense.other_branches(&sparse).is_empty(), "tr is no control for addresses");
    assert!(!dense.other_counts(&sparse).is_empty(), "a lookup is not flagged");
}
