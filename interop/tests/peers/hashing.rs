//! Hashing to curves and to scalars, for the suites that the RFCs have no vectors of too.

use crate::random::Seeded;
use curve25519_dalek::{EdwardsPoint, RistrettoPoint};
use hash2curve::{ExpandMsg, ExpandMsgXmd, Expander, GroupDigest};
use p256::elliptic_curve::array::typenum::{NonZero, U16, U48, U64, U72, U84, U98};
use p256::elliptic_curve::array::{Array, ArraySize};
use p256::elliptic_curve::ops::Reduce;
use polyradix::ff::PrimeField;
use polyradix::group::GroupEncoding;
use polyradix::typed::{Curve, Point, Scalar};
use sha2::Sha512;

/// Messages and their tags, with an empty message and a tag that is too long to be used as it is.
fn cases() -> Vec<[Vec<u8>; 2]> {
    let mut random = Seeded::new(9);
    let lengths = [[0, 255], [200, 256]].into_iter().chain((1..crate::rounds()).map(|i| [7 * i, i]));
    lengths.map(|both| both.map(|length| random.bytes(length))).collect()
}

fn assert_same(ours: impl GroupEncoding, theirs: impl GroupEncoding) {
    assert_eq!(hex::encode(ours.to_bytes()), hex::encode(theirs.to_bytes()));
}

/// `L` is the bytes from which a scalar is reduced.
fn as_rustcrypto<C: Curve, Theirs, L: ArraySize + NonZero>(has_nonuniform: bool)
where
    Theirs: GroupDigest<ProjectivePoint: GroupEncoding, Scalar: Reduce<Array<u8, L>>>,
{
    assert_eq!(Point::<C>::hash_suite().as_bytes(), Theirs::HASH_TO_CURVE_ID);
    for [message, dst] in &cases() {
        assert_same(
            Point::<C>::hash_to_curve(message, dst).unwrap(),
            Theirs::hash_from_bytes(&[message], &[dst]).unwrap(),
        );
        if has_nonuniform {
            let theirs = Theirs::encode_from_bytes(&[message], &[dst]).unwrap();
            assert_same(Point::<C>::encode_to_curve(message, dst).unwrap(), theirs);
        }
        let theirs = hash2curve::hash_to_scalar::<Theirs, Theirs::ExpandMsg, L>(&[message], &[dst]).unwrap();
        assert_eq!(
            Scalar::<C::Order>::hash_to_scalar(message, dst).unwrap().to_bytes().as_ref(),
            &theirs.to_repr()[..]
        );
    }
}

#[test]
fn weierstrass_suites_agree_with_rustcrypto() {
    as_rustcrypto::<polyradix::p256::P256, p256::NistP256, U48>(true);
    as_rustcrypto::<polyradix::p384::P384, p384::NistP384, U72>(true);
    as_rustcrypto::<polyradix::p521::P521, p521::NistP521, U98>(true);
    as_rustcrypto::<polyradix::secp256k1::Secp256k1, k256::Secp256k1, U48>(true);
}

#[test]
fn ed448_agrees_with_rustcrypto() {
    as_rustcrypto::<polyradix::ed448::Ed448, ed448_goldilocks::Ed448, U84>(true);
}

/// No RFC defines an `encode_to_curve` for it.
#[test]
fn decaf448_agrees_with_rustcrypto() {
    as_rustcrypto::<polyradix::decaf448::Decaf448, ed448_goldilocks::Decaf448, U64>(false);
}

#[test]
fn ristretto255_agrees_with_dalek() {
    use polyradix::ristretto255::{Point, Scalar};
    for [message, dst] in &cases() {
        let (mut uniform, tags) = ([0; 64], [&dst[..]]);
        let expander =
            <ExpandMsgXmd<Sha512> as ExpandMsg<U16>>::expand_message(&[message], &tags, 64.try_into().unwrap());
        expander.unwrap().fill_bytes(&mut uniform).unwrap();
        assert_same(Point::hash_to_curve(message, dst).unwrap(), RistrettoPoint::from_uniform_bytes(&uniform));
        let theirs = curve25519_dalek::Scalar::from_bytes_mod_order_wide(&uniform);
        assert_eq!(Scalar::hash_to_scalar(message, dst).unwrap().to_bytes(), theirs.to_bytes());
    }
}

#[test]
fn ed25519_agrees_with_dalek() {
    use polyradix::ed25519::Point;
    for [message, dst] in cases().iter().filter(|[_, dst]| dst.len() < 256) {
        assert_same(
            Point::hash_to_curve(message, dst).unwrap(),
            EdwardsPoint::hash_to_curve::<Sha512>(&[message], &[dst]),
        );
        assert_same(
            Point::encode_to_curve(message, dst).unwrap(),
            EdwardsPoint::encode_to_curve::<Sha512>(&[message], &[dst]),
        );
    }
}

/// halo2curves puts the name of its suite behind the tag.
#[test]
fn the_generic_map_agrees_with_halo2curves_on_bn254() {
    use halo2curves::CurveExt;
    use halo2curves::bn256::{G1, G1Affine};
    for [message, _] in &cases() {
        let ours = polyradix::bn254::Point::hash_to_curve(message, b"test-BN254G1_XMD:SHA-256_SVDW_RO_").unwrap();
        assert_eq!(G1Affine::from(ours.to_affine()), G1::hash_to_curve("test-")(message).into());
    }
}
