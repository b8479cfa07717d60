//! Each typed curve beside a crate that has the traits of `group` and `ff` on the same group.

mod points;
mod scalars;

use crate::random::Seeded;
use polyradix::ff::{Field, PrimeField};
use polyradix::group::{Group, GroupEncoding};

fn array<B: Default + AsMut<[u8]>>(bytes: &[u8]) -> B {
    let mut array = B::default();
    array.as_mut().copy_from_slice(bytes);
    array
}

fn scalar_hex(k: impl PrimeField) -> String {
    hex::encode(k.to_repr())
}

fn point_hex(p: impl GroupEncoding) -> String {
    hex::encode(p.to_bytes())
}

fn same_scalar<A: PrimeField, B: PrimeField>(k: &A) -> B {
    B::from_repr(array(k.to_repr().as_ref())).unwrap()
}

fn same_point<A: GroupEncoding, B: GroupEncoding>(p: &A) -> B {
    B::from_bytes(&array(p.to_bytes().as_ref())).unwrap()
}

/// What the traits leave open, each by its name.
fn choices<G: Group + GroupEncoding>() -> [(&'static str, String); 6] {
    let (mut scalars, mut points) = (Seeded::new(1), Seeded::new(2));
    [
        ("generator", scalar_hex(G::Scalar::MULTIPLICATIVE_GENERATOR)),
        ("root of unity", [G::Scalar::ROOT_OF_UNITY, G::Scalar::ROOT_OF_UNITY_INV].map(scalar_hex).concat()),
        ("delta", scalar_hex(G::Scalar::DELTA)),
        ("capacity", format!("{} {}", G::Scalar::NUM_BITS, G::Scalar::CAPACITY)),
        ("random scalar", (0..8).map(|_| scalar_hex(G::Scalar::random(&mut scalars))).collect()),
        ("random point", (0..3).map(|_| point_hex(G::random(&mut points))).collect()),
    ]
}

/// A module of tests for each peer. It names the choices that the peer makes differently, and any further tests that apply.
macro_rules! peers {
    ($($name:ident: $Ours:ty, $Theirs:ty, differs in $differences:expr $(, $more:ident)*;)*) => {$(
        mod $name {
            use polyradix::group::Group;

            #[test]
            fn scalars() {
                super::scalars::agree::<<$Ours as Group>::Scalar, <$Theirs as Group>::Scalar>();
            }

            #[test]
            fn choices() {
                let both = std::iter::zip(super::choices::<$Ours>(), super::choices::<$Theirs>());
                let different: Vec<_> = both.filter(|(ours, theirs)| ours != theirs).map(|(ours, _)| ours.0).collect();
                assert_eq!(different, $differences as [&str; _]);
            }

            peers!(@points $Ours, $Theirs, arithmetic, decoding $(, $more)*);
        }
    )*};
    (@points $Ours:ty, $Theirs:ty $(, $test:ident)*) => {$(
        #[test]
        fn $test() {
            super::points::$test::<$Ours, $Theirs>();
        }
    )*};
}

peers! {
    p256: polyradix::p256::Point, ::p256::ProjectivePoint, differs in [], affine;
    p384: polyradix::p384::Point, ::p384::ProjectivePoint, differs in [], affine;
    p521: polyradix::p521::Point, ::p521::ProjectivePoint, differs in ["random scalar", "random point"], affine;
    secp256k1: polyradix::secp256k1::Point, k256::ProjectivePoint, differs in [], affine;
    sm2: polyradix::sm2::Point, ::sm2::ProjectivePoint, differs in [], affine;
    brainpool: polyradix::brainpool_p256r1::Point, bp256::r1::ProjectivePoint, differs in [], affine;
    ed25519: polyradix::ed25519::Point, curve25519_dalek::edwards::SubgroupPoint, differs in ["random point"];
    ristretto255: polyradix::ristretto255::Point, curve25519_dalek::RistrettoPoint, differs in [];
    // There the sum of a point and an affine one calls itself without end.
    ed448: polyradix::ed448::Point, ed448_goldilocks::EdwardsPoint, differs in ["random point"];
    decaf448: polyradix::decaf448::Point, ed448_goldilocks::DecafPoint, differs in ["random point"], affine;
    pallas: polyradix::pallas::Point, pasta_curves::Ep, differs in ["random point"], affine;
    vesta: polyradix::vesta::Point, pasta_curves::Eq, differs in ["random point"], affine;
    bls12_381_g1: polyradix::bls12_381::Point, bls12_381::G1Projective, differs in ["random point"], affine, uncompressed;
    bls12_381_g2: polyradix::bls12_381::G2, bls12_381::G2Projective, differs in ["random point"], affine, uncompressed;
}
