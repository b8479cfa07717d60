//! Single operations, by one generic function on our group and on the peer's.

use crate::harness::{Work, work};
use crate::inputs::COUNT;
use crate::race::{Pace, Race, SINGLY};
use crate::report::Cells;
use curve25519_dalek::{EdwardsPoint, RistrettoPoint};
use p256::hash2curve::GroupDigest;
use polyradix::ff::PrimeField;
use polyradix::group::{Group, GroupEncoding};
use polyradix::typed::{Curve, Point};
use sha2::{Digest, Sha512};

const DST: &[u8] = b"polyradix benchmarks";
/// An operation that is too short to time alone runs over all the inputs, each result going into the next.
const CHAINED: Pace = Pace { rounds: 128, calls: 4, items: COUNT };

struct Operands<G: Group> {
    points: Vec<G>,
    scalars: Vec<G::Scalar>,
}

impl<G: Group + GroupEncoding> Operands<G> {
    /// The same on both sides, and projective as the results of earlier operations are.
    fn new() -> Self {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut random = |_| {
            (0..8).fold(G::Scalar::from(0), |k, _| k * G::Scalar::from_u128(1 << 64) + G::Scalar::from(rng.u64(..)))
        };
        Self {
            points: (0..COUNT).map(|i| G::generator() * random(i)).collect(),
            scalars: (0..COUNT).map(random).collect(),
        }
    }

    fn product(&self, i: usize) -> G {
        self.points[i] * self.scalars[i]
    }

    fn sum(&self) -> G {
        self.points.iter().fold(G::generator(), |sum, p| sum + p)
    }

    fn scalar_product(&self) -> G::Scalar {
        self.scalars.iter().fold(G::Scalar::from(3), |product, k| product * k)
    }

    fn results(&self) -> Vec<Vec<u8>> {
        let points = (0..COUNT).map(|i| self.product(i)).chain([self.sum()]).map(|p| p.to_bytes().as_ref().to_vec());
        points.chain([self.scalar_product().to_repr().as_ref().to_vec()]).collect()
    }

    fn jobs(&self) -> [Work<'_>; 3] {
        [work(|i| self.product(i)), work(|_| self.sum()), work(|_| self.scalar_product())]
    }
}

fn arithmetic<C: Curve, G: Group + GroupEncoding>(curve: &str, peer: &'static str) -> Vec<Cells> {
    let (ours, theirs) = (Operands::<Point<C>>::new(), Operands::<G>::new());
    assert!(ours.results() == theirs.results(), "{peer} disagrees on {curve}");
    let jobs = [("secret k·P", SINGLY), ("addition", CHAINED), ("product of scalars", CHAINED)];
    let races = jobs.into_iter().zip(ours.jobs().into_iter().zip(theirs.jobs()));
    races
        .map(|((job, pace), (ours, theirs))| Race { curve, job, pace, ours, peers: vec![(peer, theirs)] }.run())
        .collect()
}

fn hashing<C: Curve, G: GroupEncoding>(
    curve: &str,
    ours: fn(&[u8]) -> Point<C>,
    peer: &'static str,
    theirs: fn(&[u8]) -> G,
) -> Cells {
    let message = |i: usize| [i as u8; 32];
    assert!((0..COUNT).all(|i| ours(&message(i)).to_bytes().as_ref() == theirs(&message(i)).to_bytes().as_ref()));
    let peers = vec![(peer, work(move |i| theirs(&message(i))))];
    Race { curve, job: "hash to the curve", pace: SINGLY, ours: work(move |i| ours(&message(i))), peers }.run()
}

fn by_rfc_9380<C: Curve>(message: &[u8]) -> Point<C> {
    Point::hash_to_curve(message, DST).unwrap()
}

pub fn cells(curve: &str) -> Vec<Cells> {
    macro_rules! rust_crypto {
        ($Ours:ty, $module:ident::$Theirs:ident) => {{
            let mut cells = arithmetic::<$Ours, $module::ProjectivePoint>(curve, "RustCrypto");
            let theirs = |message: &[u8]| $module::$Theirs::hash_from_bytes(&[message], &[DST]).unwrap();
            cells.push(hashing::<$Ours, _>(curve, by_rfc_9380, "RustCrypto", theirs));
            cells
        }};
    }
    match curve {
        "P-256" => rust_crypto!(polyradix::p256::P256, p256::NistP256),
        "P-384" => rust_crypto!(polyradix::p384::P384, p384::NistP384),
        "secp256k1" => rust_crypto!(polyradix::secp256k1::Secp256k1, k256::Secp256k1),
        "Ed25519" => {
            let theirs = |message: &[u8]| EdwardsPoint::hash_to_curve::<Sha512>(&[message], &[DST]);
            vec![hashing::<polyradix::ed25519::Ed25519, _>(curve, by_rfc_9380, "dalek", theirs)]
        }
        _ => {
            let mut cells = arithmetic::<polyradix::ristretto255::Ristretto255, RistrettoPoint>(curve, "dalek");
            // dalek takes one SHA-512 here, and not the expander of RFC 9380.
            let ours =
                |message: &[u8]| polyradix::ristretto255::Point::from_uniform_bytes(&Sha512::digest(message)).unwrap();
            cells.push(hashing(curve, ours, "dalek", RistrettoPoint::hash_from_bytes::<Sha512>));
            cells
        }
    }
}
