//! The traits of `group`.

use super::{array, point_hex, same_point, same_scalar};
use crate::random::Seeded;
use polyradix::ff::Field;
use polyradix::group::{Curve, CurveAffine, Group, GroupEncoding, UncompressedEncoding};

/// The identity on either side, P = ±Q, and then random pairs.
fn pairs<G: Group>(random: &mut Seeded) -> Vec<[G; 2]> {
    let (o, p) = (G::identity(), G::random(random));
    // The same point in other coordinates.
    let q = p + G::generator() - G::generator();
    let edges = [[o, o], [o, p], [p, p - q], [p, q], [p, -q]];
    edges.into_iter().chain((0..crate::rounds()).map(|_| [G::random(random), G::random(random)])).collect()
}

fn sums<G: Group + GroupEncoding>([p, q]: [G; 2]) -> ([String; 5], [bool; 3]) {
    let all = [p, q, G::generator(), q].iter().sum();
    ([p + q, p - q, -p, p.double(), all].map(point_hex), [p == q, p.is_identity().into(), (p + q).is_identity().into()])
}

pub fn arithmetic<Ours: Group + GroupEncoding, Theirs: Group + GroupEncoding>() {
    let mut random = Seeded::new(5);
    for pair in pairs::<Ours>(&mut random) {
        assert_eq!(sums(pair), sums::<Theirs>(pair.each_ref().map(same_point)));
    }
    for k in random.scalars::<Ours::Scalar>() {
        let (p, their_k) = (Ours::random(&mut random), same_scalar::<_, Theirs::Scalar>(&k));
        assert_eq!(point_hex(p * k), point_hex(same_point::<_, Theirs>(&p) * their_k));
        assert_eq!(Ours::mul_by_generator(&k), Ours::generator() * k);
        assert_eq!(Ours::identity() * k, Ours::identity());
    }
    // By now ours comes from a table.
    let k = Ours::Scalar::random(&mut random);
    assert_eq!(point_hex(Ours::mul_by_generator(&k)), point_hex(Theirs::mul_by_generator(&same_scalar(&k))));
}

pub fn affine<Ours: Curve + GroupEncoding, Theirs: Curve + GroupEncoding>() {
    fn mixed<G: Curve + GroupEncoding>([p, q]: [G; 2]) -> ([String; 3], [String; 4], bool) {
        let mut affine = [G::Affine::generator(); 2];
        G::batch_normalize(&[p, q], &mut affine);
        assert_eq!(affine, [p.to_affine(), q.to_affine()]);
        let [p_affine, q] = affine;
        let others = [p_affine, -q, G::Affine::identity(), G::Affine::generator()];
        ([p + q, p - q, q.to_curve()].map(point_hex), others.map(point_hex), q.is_identity().into())
    }
    let mut random = Seeded::new(6);
    for pair in pairs::<Ours>(&mut random) {
        assert_eq!(mixed(pair), mixed::<Theirs>(pair.each_ref().map(same_point)));
    }
    let (p, k) = (Ours::random(&mut random).to_affine(), Ours::Scalar::random(&mut random));
    assert_eq!(point_hex(p * k), point_hex(same_point::<_, Theirs::Affine>(&p) * same_scalar::<_, Theirs::Scalar>(&k)));
}

/// Valid encodings with a bit turned at either end, where the flags are, and some bytes of no pattern.
fn near(encodings: [&[u8]; 2], random: &mut Seeded) -> Vec<Vec<u8>> {
    let length = encodings[0].len();
    let mut all = vec![vec![0; length], vec![0xff; length]];
    for valid in encodings {
        for (index, bits) in
            [(0, 0), (0, 1), (0, 2), (0, 4), (0, 0x20), (0, 0x40), (0, 0x80), (length - 1, 1), (length - 1, 0x80)]
        {
            all.push(valid.to_vec());
            all.last_mut().unwrap()[index] ^= bits;
        }
        all.extend(
            (0..crate::rounds()).map(|_| [&valid[..1], &random.bytes(length - 2), &valid[length - 1..]].concat()),
        );
    }
    all
}

/// We take just those bytes that the peer takes and would write itself. Some peers take second encodings of a point too.
pub fn decoding<Ours: Group + GroupEncoding, Theirs: Group + GroupEncoding>() {
    let mut random = Seeded::new(7);
    let valid = [Ours::identity(), Ours::random(&mut random)].map(|p| p.to_bytes());
    for bytes in near(valid.each_ref().map(AsRef::as_ref), &mut random) {
        let given = hex::encode(&bytes);
        let theirs = Theirs::from_bytes(&array(&bytes)).into_option().map(point_hex).filter(|again| *again == given);
        assert_eq!(Ours::from_bytes(&array(&bytes)).into_option().map(point_hex), theirs, "{given}");
    }
}

pub fn uncompressed<Ours: Curve<Affine: UncompressedEncoding>, Theirs: Curve<Affine: UncompressedEncoding>>() {
    fn read<A: UncompressedEncoding + GroupEncoding>(bytes: &[u8]) -> Option<String> {
        A::from_uncompressed(&array(bytes)).into_option().map(point_hex)
    }
    let mut random = Seeded::new(8);
    let valid = [Ours::identity(), Ours::random(&mut random)].map(|p| p.to_affine().to_uncompressed());
    assert!(valid.iter().all(|bytes| read::<Theirs::Affine>(bytes.as_ref()).is_some()));
    for bytes in near(valid.each_ref().map(AsRef::as_ref), &mut random) {
        assert_eq!(read::<Ours::Affine>(&bytes), read::<Theirs::Affine>(&bytes), "{}", hex::encode(&bytes));
    }
}

/// The suite that comes with `group` has thousands of products, and needs two more crates.
#[cfg(feature = "long")]
#[test]
fn the_tests_of_group_pass() {
    group::tests::curve_tests::<polyradix::p256::Point>();
    group::tests::curve_tests::<polyradix::ristretto255::Point>();
    group::tests::random_uncompressed_encoding_tests::<polyradix::p256::Point>();
}

/// RustCrypto has that form under a trait of its own.
#[test]
fn uncompressed_sec1_is_rustcryptos() {
    use p521::elliptic_curve::sec1::ToSec1Point;
    let ours = polyradix::p521::Point::random(&mut Seeded::new(16));
    let theirs = same_point::<_, p521::AffinePoint>(&ours).to_sec1_point(false);
    assert_eq!(&ours.to_affine().to_uncompressed()[..], theirs.as_bytes());
    assert_eq!(polyradix::p521::Point::decode(theirs.as_bytes()), Ok(ours));
}
