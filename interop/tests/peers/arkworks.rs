//! The typed BN254 and BLS12-381 beside arkworks, which has traits of its own.

use crate::random::Seeded;
use ark_ec::{AdditiveGroup, AffineRepr, CurveGroup};
use ark_ff::{BigInteger, FftField, Field, PrimeField};
use polyradix::arkworks::SupportedAffine;
use polyradix::ff;
use polyradix::typed::{AffinePoint, Curve, Order, Point, Scalar, Table};

/// By its bytes, so that the conversions under test are not relied on.
fn their_scalar<O: Order, K: PrimeField>(k: &Scalar<O>) -> K {
    K::from_le_bytes_mod_order(k.to_bytes().as_ref())
}

/// x and y as ours are written: big-endian, with c1 before c0, and zeros for the identity.
fn coordinates<A: AffineRepr>(p: A) -> [Vec<u8>; 2] {
    <[_; 2]>::from(p.xy().unwrap_or_default()).map(|c| {
        let mut bytes: Vec<_> = c.to_base_prime_field_elements().flat_map(|n| n.into_bigint().to_bytes_le()).collect();
        bytes.reverse();
        bytes
    })
}

fn assert_same<A: SupportedAffine>(ours: Point<A::Typed>, theirs: A::Group) {
    let ours = ours.to_affine();
    assert_eq!([ours.x(), ours.y()].map(|c| c.as_ref().to_vec()), coordinates(theirs.into_affine()));
}

fn points_agree<A>()
where
    A: SupportedAffine + From<AffinePoint<A::Typed>> + TryInto<AffinePoint<A::Typed>, Error = polyradix::Error>,
{
    let scalars = Seeded::new(10).scalars::<Scalar<<A::Typed as Curve>::Order>>();
    let multiples =
        scalars.iter().map(|k| (Point::mul_by_generator(k), A::generator() * their_scalar::<_, A::ScalarField>(k)));
    let points: Vec<(Point<A::Typed>, A::Group)> = multiples.collect();
    for &(p, their_p) in &points {
        assert_same::<A>(p, their_p);
        assert_same::<A>(p.double(), their_p.double());
        assert_eq!(A::from(p.to_affine()), their_p.into_affine());
        assert_eq!(their_p.into_affine().try_into(), Ok(p.to_affine()));
        assert_eq!(Point::decode(p.to_bytes().as_ref()), Ok(p));
        // The first few are the identity and ±G.
        for &(q, their_q) in points.iter().take(5) {
            assert_same::<A>(p + q, their_p + their_q);
            assert_same::<A>(p - q.to_affine(), their_p - their_q);
        }
    }
    let (ours, mut total) = (points.iter().rev().map(|pair| pair.0).collect::<Vec<_>>(), A::Group::ZERO);
    for (&(p, their_p), k) in points.iter().rev().zip(&scalars) {
        let product = their_p * their_scalar::<_, A::ScalarField>(k);
        assert_same::<A>(p * k, product);
        assert_same::<A>(p.mul_vartime(k), product);
        total += product;
    }
    assert_same::<A>(Point::sum_of_products(&ours, &scalars).unwrap(), total);
    assert_same::<A>(Point::sum_vartime(&ours, &scalars, 1).unwrap(), total);
    let ((p, their_p), k) = (points[4], &scalars[5]);
    assert_same::<A>(&Table::new(&p) * k, their_p * their_scalar::<_, A::ScalarField>(k));
}

#[test]
fn bn254_g1() {
    points_agree::<ark_bn254::G1Affine>();
}

#[test]
fn bn254_g2() {
    points_agree::<ark_bn254::G2Affine>();
}

#[test]
fn bls12_381_g1() {
    points_agree::<ark_bls12_381::G1Affine>();
}

#[test]
fn bls12_381_g2() {
    points_agree::<ark_bls12_381::G2Affine>();
}

fn scalars_agree<O: Order, K: PrimeField + From<Scalar<O>> + TryInto<Scalar<O>, Error = polyradix::Error>>() {
    let scalars = Seeded::new(11).scalars::<Scalar<O>>();
    for (&a, &b) in scalars.iter().zip(scalars.iter().rev()) {
        let [x, y] = [&a, &b].map(their_scalar::<O, K>);
        assert_eq!((K::from(a), x.try_into()), (x, Ok(a)));
        assert_eq!([a + b, a - b, a * b, -a, a.square()].map(K::from), [x + y, x - y, x * y, -x, x.square()]);
        assert_eq!(a.invert().into_option().map(K::from), x.inverse());
        assert_eq!(a.sqrt().into_option().map(|root| K::from(root).square()), x.sqrt().map(|_| x));
    }
    assert_eq!(<Scalar<O> as ff::PrimeField>::S, K::TWO_ADICITY);
}

/// On BN254 arkworks has the generator 5, where we have halo2curves' 7.
#[test]
fn scalars() {
    use ff::PrimeField as _;
    use halo2curves::{bn256::Fr, ff::PrimeField as _};
    use polyradix::{bls12_381, bn254};
    scalars_agree::<bn254::Bn254, ark_bn254::Fr>();
    scalars_agree::<bls12_381::Bls12_381, ark_bls12_381::Fr>();
    assert_eq!(ark_bls12_381::Fr::from(bls12_381::Scalar::ROOT_OF_UNITY), ark_bls12_381::Fr::TWO_ADIC_ROOT_OF_UNITY);
    assert_eq!([bn254::Scalar::ROOT_OF_UNITY, bn254::Scalar::DELTA].map(Fr::from), [Fr::ROOT_OF_UNITY, Fr::DELTA]);
}
