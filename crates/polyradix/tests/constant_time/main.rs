//! The optimised build has no branch and no address that depends on a secret.
#![cfg(all(target_arch = "x86_64", target_os = "linux"))]

#[allow(unused_imports, unused_macros)]
#[path = "../typed/kernels.rs"]
mod kernels;
mod observer;
mod shipped;
mod signing;
mod trace;
mod tracer;
mod typed;
mod valgrind;
mod wallet;

use polyradix::{Curve, FixedBase, Point, PublicKey, SecretKey, SecretScalar, internal};
use polyradix_engine::kernels::{Cpu, Tier};
use std::collections::HashSet;
use std::hint::black_box;

/// Overflow checks branch on secrets, and only the optimised profiles have none.
fn is_release() -> bool {
    let release = std::env::current_exe().unwrap().components().all(|part| part.as_os_str() != "debug");
    if !release {
        eprintln!("skipped: constant time is checked with --release");
    }
    release
}

/// A curve for every tuned field, every size of run-time field and every form, on each distinct kernel.
fn curves() -> Vec<Curve> {
    let named = "P-224 P-256 P-384 P-521 secp256k1 SM2 brainpoolP256r1 brainpoolP512r1 study-jacobian study-hessian \
                 Ed25519 Ed448 Curve1174 K-163 K-233 B-283 K-409 K-571";
    let prime = |bits: u32, gap: u32| (num_bigint::BigInt::from(1) << bits) - gap;
    // (1, 2) lies on each. The last Edwards curve is incomplete, and their orders are not stated.
    let custom = [(384, 317, 0), (576, 789, 0), (768, 825, 0), (512, 569, 2), (768, 825, 2), (256, 189, 4)].map(
        |(bits, gap, d)| {
            let (form, a) = if d == 0 { ("short-weierstrass", 5) } else { ("twisted-edwards", 4 * d - 3) };
            let p = prime(bits, gap);
            format!(r#"{{"form": "{form}", "field": {{"p": {p}}}, "a": {a}, "b": -2, "d": {d}, "gx": 1, "gy": 2}}"#)
        },
    );
    let all = named.split(' ').map(Curve::named).chain(custom.iter().map(|json| Curve::from_json(json)));
    let on_each_kernel = |curve: Result<Curve, _>| {
        let (curve, mut seen) = (curve.unwrap(), HashSet::new());
        // With AVX2 a kernel has the same name, and scans its tables on vectors.
        let cpus = Tier::ALL.map(|(tier, _)| (Cpu::new(tier), matches!(tier, Tier::Avx2 | Tier::Native)));
        let cpus = cpus.into_iter().chain([(Cpu::twin(), false)]);
        let each = cpus.map(move |(cpu, scans_on_vectors)| (internal::with_cpu(&curve, cpu), scans_on_vectors));
        each.filter_map(move |(curve, scans)| seen.insert((internal::kernels(&curve).0, scans)).then_some(curve))
    };
    all.flat_map(on_each_kernel).collect()
}

/// Everything public that the operations on secrets need.
struct Bench {
    point: Point,
    table: FixedBase,
    peer: Option<PublicKey>,
    /// The bytes in a secret.
    length: usize,
}

impl Bench {
    fn new(curve: &Curve) -> Self {
        let point = curve.generator().unwrap().mul_vartime(&3.into());
        internal::tabulate_generator(curve);
        let length = if curve.name() == "Ed448" {
            57
        } else {
            curve.order().map_or(curve.field_bits() / 8, |n| n.to_be_bytes().len())
        };
        Self {
            table: FixedBase::with_width(&point, 1).unwrap(),
            peer: PublicKey::new(point.clone()).ok(),
            point,
            length,
        }
    }

    /// A valid private key.
    fn secret(&self, fill: u8) -> Vec<u8> {
        [vec![0], vec![fill; self.length - 2], vec![fill | 1 << (fill & 1)]].concat()
    }

    /// The product from the table is the point of the next, which is then as secret as its scalar.
    fn products(&self, secret: &[u8]) {
        let k = SecretScalar::from_be_bytes(secret).unwrap();
        black_box(self.table.mul(&k).mul(&k));
    }

    /// Batches of a fresh point and of the generator, which share inversions, and run on lanes where there are any.
    fn batches(&self, secret: &[u8]) {
        let (curve, scalars) = (self.point.curve(), vec![SecretScalar::from_be_bytes(secret).unwrap(); 4]);
        black_box(curve.generator().unwrap().mul_batch(&scalars, 1).unwrap());
        if internal::kernels(curve).1 {
            black_box(curve.mul_batch(&vec![self.point.clone(); 4], &scalars, 1).unwrap());
        }
    }

    fn keys(&self, secret: &[u8]) {
        if let Some(peer) = &self.peer {
            let key = SecretKey::from_bytes(peer.curve(), secret).unwrap();
            black_box((key.public_key(), key.ecdh(peer).unwrap(), key.ecdh_cofactor(peer).unwrap()));
        }
    }

    fn residues(&self, secret: &[u8]) {
        if let Ok(k) = self.point.curve().residue(&secret.repeat(2)) {
            let other = k.invert().add(&k).and_then(|r| r.mul(&k)).and_then(|r| r.sub(&k.neg())).unwrap();
            black_box((other.is_zero(), other == k, other.to_secret()));
            black_box(self.point.curve().decode_residue(&other.to_be_bytes()).unwrap());
        }
    }
}
