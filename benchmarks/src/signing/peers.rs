//! Each peer's call for a job, from keys that it has loaded to bytes.

use super::{Job, Rows};
use crate::peers::{Batch, lib25519};
use aws_lc_sys as aws;
use openssl::ecdsa::EcdsaSig;
use openssl::pkey::{PKey, Private};
use secp256k1::ffi::{self, CPtr};
use std::ptr::{null, null_mut};

type Call = (&'static str, Box<dyn FnMut(usize) -> Vec<u8>>);

fn call<R: Into<Vec<u8>>>(peer: &'static str, mut run: impl FnMut(usize) -> R + 'static) -> Call {
    (peer, Box::new(move |i| run(i).into()))
}

/// The keys of the first rows, which are all that single calls meet.
fn loaded<K>(rows: &Rows, load: impl Fn(&polyradix::SecretKey) -> K) -> Vec<K> {
    rows.secrets.iter().take(crate::inputs::COUNT).map(load).collect()
}

/// The private and the peer's key of each row.
fn pairs<const N: usize>(rows: &Rows) -> Vec<[[u8; N]; 2]> {
    rows.pairs
        .iter()
        .map(|(key, peer)| [&key.to_bytes()[..], peer.as_bytes()].map(|bytes| bytes.try_into().unwrap()))
        .collect()
}

fn aws_lc(rows: &Rows) -> Option<Call> {
    let messages = rows.messages.clone();
    // SAFETY: buffers have the lengths that the functions take, and what AWS-LC allocates for a key is never freed.
    unsafe {
        Some(match (rows.name, rows.job) {
            ("X25519", _) => {
                let pairs = pairs::<32>(rows);
                call("AWS-LC", move |i| {
                    let mut shared = [0; 32];
                    aws::X25519(shared.as_mut_ptr(), pairs[i][0].as_ptr(), pairs[i][1].as_ptr());
                    shared
                })
            }
            ("Ed25519", _) => {
                let keys = loaded(rows, |key| {
                    [key.to_bytes().to_vec(), key.public_key().point().to_bytes().unwrap()].concat()
                });
                call("AWS-LC", move |i| {
                    let mut signature = [0; 64];
                    aws::ED25519_sign(signature.as_mut_ptr(), messages[i].as_ptr(), 32, keys[i].as_ptr());
                    signature
                })
            }
            (name, Job::Sign) if !name.starts_with(['E', 'K']) => {
                let (curve, width) = (rows.keys[0].curve(), rows.signatures[0].len() / 2);
                let group = crate::peers::aws_lc::group(&crate::inputs::Inputs::many(curve.clone(), 0));
                let keys = loaded(rows, |secret| {
                    let (key, bytes) = (aws::EC_KEY_new(), secret.to_bytes());
                    assert_eq!(aws::EC_KEY_set_group(key, group), 1);
                    assert_eq!(aws::EC_KEY_set_private_key(key, aws::BN_bin2bn(bytes.as_ptr(), width, null_mut())), 1);
                    key
                });
                call("AWS-LC", move |i| {
                    let (signature, mut bytes) =
                        (aws::ECDSA_do_sign(messages[i].as_ptr(), 32, keys[i]), vec![0; 2 * width]);
                    aws::BN_bn2bin_padded(bytes.as_mut_ptr(), width, aws::ECDSA_SIG_get0_r(signature));
                    aws::BN_bn2bin_padded(bytes[width..].as_mut_ptr(), width, aws::ECDSA_SIG_get0_s(signature));
                    aws::ECDSA_SIG_free(signature);
                    bytes
                })
            }
            _ => return None,
        })
    }
}

fn openssl(rows: &Rows) -> Option<Call> {
    let (messages, read) = (rows.messages.clone(), |der: &[u8]| PKey::<Private>::private_key_from_der(der).unwrap());
    let keys = loaded(rows, |key| read(&key.to_der().unwrap()));
    Some(match rows.job {
        Job::Agree => {
            let load = |(key, peer): &(polyradix::XdhSecretKey, polyradix::XdhPublicKey)| {
                (read(&key.to_der().unwrap()), PKey::public_key_from_der(&peer.to_der().unwrap()).unwrap())
            };
            let pairs: Vec<_> = rows.pairs.iter().take(crate::inputs::COUNT).map(load).collect();
            call("OpenSSL", move |i| {
                let mut deriver = openssl::derive::Deriver::new(&pairs[i].0).unwrap();
                deriver.set_peer_ex(&pairs[i].1, false).and_then(|()| deriver.derive_to_vec()).unwrap()
            })
        }
        Job::SignSm2 => call("OpenSSL", move |i| {
            let signer = openssl::sign::Signer::new(openssl::hash::MessageDigest::sm3(), &keys[i]);
            signer.unwrap().sign_oneshot_to_vec(&messages[i]).unwrap()
        }),
        Job::Sign if rows.name.starts_with("Ed") => call("OpenSSL", move |i| {
            openssl::sign::Signer::new_without_digest(&keys[i]).unwrap().sign_oneshot_to_vec(&messages[i]).unwrap()
        }),
        Job::Sign if rows.name != "SM2" => {
            let (keys, width): (Vec<_>, _) =
                (keys.iter().map(|key| key.ec_key().unwrap()).collect(), rows.signatures[0].len() / 2);
            call("OpenSSL", move |i| {
                let signature = EcdsaSig::sign(&messages[i], &keys[i]).unwrap();
                [signature.r(), signature.s()].map(|half| half.to_vec_padded(width as i32).unwrap()).concat()
            })
        }
        _ => return None,
    })
}

/// Signing goes through its C interface, since the safe wrapper blinds the context again on every call.
fn libsecp256k1(rows: &Rows) -> Option<Call> {
    use secp256k1::ecdsa::{RecoverableSignature, Signature};
    let (messages, signatures) =
        (Some(rows.messages.clone()).filter(|_| rows.name == "secp256k1")?, rows.signatures.clone());
    let (context, peer) = (secp256k1::Secp256k1::new(), "libsecp256k1");
    let secrets: Vec<[u8; 32]> = loaded(rows, |key| key.to_bytes()[..].try_into().unwrap());
    Some(match rows.job {
        Job::Recover => call(peer, move |i| {
            let signature = RecoverableSignature::from_compact(
                &signatures[i][..64],
                i32::from(signatures[i][64]).try_into().unwrap(),
            );
            signature.unwrap().recover(secp256k1::Message::from_digest(messages[i])).unwrap().serialize_uncompressed()
        }),
        Job::VerifyBip340 => {
            let point = |key: &polyradix::PublicKey| secp256k1::PublicKey::from_slice(&key.point().to_bytes().unwrap());
            let keys: Vec<_> = rows.keys.iter().map(|key| point(key).unwrap().x_only_public_key().0).collect();
            call(peer, move |i| {
                let signature = secp256k1::schnorr::Signature::from_byte_array(signatures[i][..].try_into().unwrap());
                [signature.verify(&messages[i], &keys[i]).is_ok().into()]
            })
        }
        Job::SignBip340 => {
            let keys: Vec<_> = secrets.iter().map(|&key| secp256k1::Keypair::from_secret_bytes(key).unwrap()).collect();
            call(peer, move |i| {
                let (mut bytes, context) = ([0; 64], context.ctx().as_ptr());
                // SAFETY: the context is live, and the buffers have the lengths that the function takes.
                unsafe {
                    ffi::secp256k1_schnorrsig_sign32(
                        context,
                        bytes.as_mut_ptr(),
                        messages[i].as_ptr(),
                        keys[i].as_c_ptr(),
                        null(),
                    )
                };
                bytes
            })
        }
        // SAFETY: as above, and the call fills the signature.
        _ => call(peer, move |i| unsafe {
            let (mut signature, context) = (ffi::Signature::new(), context.ctx().as_ptr());
            ffi::secp256k1_ecdsa_sign(context, &mut signature, messages[i].as_ptr(), secrets[i].as_ptr(), None, null());
            Signature::from(signature).serialize_compact()
        }),
    })
}

fn crrl(rows: &Rows) -> Option<Call> {
    let messages = rows.messages.clone();
    macro_rules! sign {
        ($curve:ident, $sign:ident $(, $more:expr)?) => {{
            let keys = loaded(rows, |key| ::crrl::$curve::PrivateKey::decode(&key.to_bytes()).unwrap());
            call("crrl", move |i| keys[i].$sign(&messages[i] $(, $more)?))
        }};
    }
    fn agree<const N: usize>(rows: &Rows, function: fn(&[u8; N], &[u8; N]) -> [u8; N]) -> Call {
        let pairs = pairs(rows);
        call("crrl", move |i| function(&pairs[i][1], &pairs[i][0]))
    }
    Some(match (rows.name, rows.job) {
        ("P-256", _) => sign!(p256, sign_hash, &[]),
        ("secp256k1", Job::Sign) => sign!(secp256k1, sign_hash, &[]),
        ("Ed25519", _) => sign!(ed25519, sign_raw),
        ("Ed448", _) => sign!(ed448, sign_raw),
        ("X25519", _) => agree(rows, ::crrl::x25519::x25519),
        ("X448", _) => agree(rows, ::crrl::x448::x448),
        _ => return None,
    })
}

fn dalek(rows: &Rows) -> Option<Call> {
    use ed25519_dalek::{Signer, SigningKey};
    let messages = Some(rows.messages.clone()).filter(|_| rows.name.ends_with("25519"))?;
    let (keys, pairs) = (loaded(rows, |key| SigningKey::try_from(&key.to_bytes()[..]).unwrap()), pairs::<32>(rows));
    Some(match rows.job {
        Job::Agree => call("dalek", move |i| curve25519_dalek::MontgomeryPoint(pairs[i][1]).mul_clamped(pairs[i][0]).0),
        _ => call("dalek", move |i| keys[i].sign(&messages[i]).to_bytes()),
    })
}

fn lib25519(rows: &Rows) -> Option<Call> {
    let messages = Some(rows.messages.clone()).filter(|_| rows.name.ends_with("25519") && lib25519::is_installed())?;
    let both =
        |key: &polyradix::SecretKey| [key.to_bytes().to_vec(), key.public_key().point().to_bytes().unwrap()].concat();
    let (keys, pairs) = (loaded(rows, |key| <[u8; 64]>::try_from(both(key)).unwrap()), pairs::<32>(rows));
    Some(match rows.job {
        Job::Agree => call(lib25519::NAME, move |i| lib25519::x25519(&pairs[i])),
        _ => call(lib25519::NAME, move |i| lib25519::sign(&keys[i], &messages[i])),
    })
}

pub fn lib25519_batch(rows: &Rows) -> Option<(&'static str, Batch)> {
    let pairs = (rows.name == "X25519" && lib25519::is_installed()).then(|| pairs::<32>(rows))?;
    Some((lib25519::NAME, Box::new(move |range| lib25519::x25519_batch(&pairs[range]))))
}

pub fn calls(rows: &Rows) -> Vec<Call> {
    [libsecp256k1, aws_lc, openssl, crrl, dalek, lib25519].into_iter().filter_map(|peer| peer(rows)).collect()
}
