//! Making keys, signing, and the functions of RFC 7748. Each has a control, which leaks what it made of the secret.

use polyradix::{Algorithm, Curve, Encoding, Scheme, SecretKey, Xdh, XdhSecretKey, internal, sign_batch};
use polyradix_engine::kernels::Cpu;
use std::hint::black_box;

/// Some work on a secret, which gives bytes that depend on it.
pub type Job = (String, Box<dyn Fn(&[u8]) -> Vec<u8>>);

/// The bytes of secret that every job has enough with.
pub const LENGTH: usize = 66;

/// Takes a time that depends on a job's result. If that is not flagged, the check did not follow the secret through.
pub fn leak(bytes: &[u8]) {
    bytes[bytes.len() - 16..].iter().for_each(|byte| (0..byte & 3).for_each(|i| _ = black_box(i)));
}

fn generated(curve: &Curve, secret: &[u8]) -> SecretKey {
    let mut fill = |bytes: &mut [u8]| {
        bytes.copy_from_slice(&secret[..bytes.len()]);
        Ok(())
    };
    SecretKey::generate_with(curve, &mut fill).unwrap()
}

/// Each kind of signature on this curve. DER is left out, which is made of the finished signature.
fn schemes(curve: &Curve) -> Vec<(&'static str, Scheme)> {
    let (plain, raw) = (Scheme::default(), Scheme::default().with_encoding(Encoding::Raw));
    let hedged = plain.clone().with_entropy([1; 32]);
    match curve.name() {
        "Ed25519" | "Ed448" => vec![("EdDSA", plain), ("hedged EdDSA with a prehash", hedged.with_prehash())],
        "secp256k1" => vec![
            ("BIP-340", plain.with_algorithm(Algorithm::Bip340)),
            ("hedged ECDSA with v", hedged.with_encoding(Encoding::Recoverable)),
        ],
        "SM2" => vec![("SM2", raw.with_algorithm(Algorithm::Sm2))],
        "P-256" => vec![("ECDSA", raw.with_low_s())],
        "P-384" | "P-521" | "K-233" => vec![("ECDSA", raw.with_hash("sha512".parse().unwrap()))],
        _ => Vec::new(),
    }
}

/// The first job makes a key and its file, and each other one signs: singly, or in a batch of this many `rows`.
pub fn on_curve(curve: &Curve, rows: &[usize]) -> Vec<Job> {
    let (schemes, own) = (schemes(curve), curve.clone());
    let generate: Job =
        ("a new key".into(), Box::new(move |secret| generated(&own, secret).to_der().unwrap().to_vec()));
    let sign = |(name, scheme): &(&str, Scheme), rows: usize| -> Job {
        let (curve, scheme) = (curve.clone(), scheme.clone());
        let work = move |secret: &[u8]| match generated(&curve, secret) {
            key if rows == 1 => key.sign(b"pay", &scheme).unwrap(),
            key => sign_batch(&vec![(&key, &b"pay"[..]); rows], &scheme, 1).unwrap().remove(0),
        };
        (format!("{name} in {rows} rows"), Box::new(work))
    };
    let signing = rows.iter().flat_map(|&rows| schemes.iter().map(move |scheme| sign(scheme, rows)));
    (!schemes.is_empty()).then_some(generate).into_iter().chain(signing).collect()
}

/// The kernel of a function on this CPU; and its key file, one secret and a batch of them.
pub fn on_function(function: Xdh, cpu: Cpu) -> (&'static str, Vec<Job>) {
    let (model, kernel) = internal::xdh_with_cpu(&XdhSecretKey::generate(function).unwrap(), cpu);
    let job = |rows: usize| -> Job {
        let (model, peer) = (model.clone(), model.public_key());
        let work = move |secret: &[u8]| match internal::xdh_like(&model, &secret[..peer.as_bytes().len()]).unwrap() {
            key if rows == 0 => [&key.to_der().unwrap(), key.public_key().as_bytes()].concat(),
            key if rows == 1 => key.ecdh(&peer).unwrap().as_bytes().to_vec(),
            key => {
                XdhSecretKey::ecdh_batch(&vec![(&key, &peer); rows], 1).unwrap().remove(0).unwrap().as_bytes().to_vec()
            }
        };
        (format!("{function} in {rows} rows"), Box::new(work))
    };
    // Eight lanes on AVX2 take more rows to pay.
    (kernel, [0, 1, if kernel == "avx2" { 6 } else { 3 }].map(job).into())
}
