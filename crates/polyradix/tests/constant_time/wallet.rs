//! Tweaks and whole shared points, typed and at run time. The key and the tweak both come from the secret.

use crate::signing::Job;
use polyradix::secp256k1::{self, Parity, Scalar};
use polyradix::{Curve, SecretKey};

fn typed(secret: &[u8]) -> secp256k1::SecretKey {
    secp256k1::SecretKey::decode(&secret[..32]).unwrap()
}

fn at_run_time(secret: &[u8]) -> SecretKey {
    let curve = Curve::named("secp256k1").unwrap();
    SecretKey::from_residue(&curve, &SecretKey::from_bytes(&curve, &secret[..32]).unwrap().to_residue()).unwrap()
}

fn private_tweaks(secret: &[u8]) -> Vec<u8> {
    let t = &secret[32..64];
    typed(secret).add_tweak(t).unwrap().mul_tweak(t).unwrap().add_x_only_tweak(t).unwrap().to_bytes().to_vec()
}

fn public_tweaks(secret: &[u8]) -> Vec<u8> {
    let t = &secret[32..64];
    let key = typed(secret).public_key().add_tweak(t).unwrap().mul_tweak(t).unwrap();
    // These are the steps of an x-only tweak. Its own `Result` keeps `Ok` in the byte of the parity, which Valgrind takes for a branch on that.
    key.x_only().0.public_key(Parity::Even).add_tweak(t).unwrap().x_only().0.to_bytes().to_vec()
}

fn shared_points(secret: &[u8]) -> Vec<u8> {
    let peer = secp256k1::SecretKey::new(&Scalar::from(7)).unwrap().public_key();
    let key = typed(secret);
    [key.ecdh_point(&peer).to_bytes().0, key.ecdh_points(&[peer; 4], 1)[3].to_bytes().0].concat()
}

fn tweaks_at_run_time(secret: &[u8]) -> Vec<u8> {
    let t = &secret[32..64];
    at_run_time(secret).add_tweak(t).unwrap().mul_tweak(t).unwrap().add_x_only_tweak(t).unwrap().to_bytes().to_vec()
}

fn shared_points_at_run_time(secret: &[u8]) -> Vec<u8> {
    let (key, peer) = (at_run_time(secret), at_run_time(&[7; 32]).public_key());
    let points = [key.ecdh_point(&peer).unwrap(), key.ecdh_points(&vec![peer; 4], 1).unwrap().remove(3)];
    points.iter().flat_map(|p| p.to_bytes().unwrap()).collect()
}

pub fn jobs() -> Vec<Job> {
    let job = |name: &str, work: fn(&[u8]) -> Vec<u8>| -> Job { (name.into(), Box::new(work)) };
    vec![
        job("private tweaks", private_tweaks),
        job("public tweaks", public_tweaks),
        job("shared points", shared_points),
        job("tweaks at run time", tweaks_at_run_time),
        job("shared points at run time", shared_points_at_run_time),
    ]
}
