//! The features `arkworks` and `halo2curves`.

use crate::random::Seeded;
use polyradix::Error;
use polyradix::typed::{AffinePoint, Curve};
use std::fmt::Debug;
use std::ops::{Add, Mul, Neg};

/// The lengths on either side of the change to buckets, and one that two threads share.
const LENGTHS: [usize; 6] = [0, 1, 7, 15, 16, 300];

type Sum<A, K, G> = fn(&[A], &[K], usize) -> Result<G, Error>;

/// The terms repeat these points, so their library needs only one product for each.
fn check_sums<A, K, G>(sum: Sum<A, K, G>, distinct: &[A], times: impl Fn(A, K) -> G)
where
    A: Copy,
    K: Copy + From<u64> + Add<Output = K> + Mul<Output = K> + Neg<Output = K>,
    G: PartialEq + Debug + std::iter::Sum,
{
    let mut random = Seeded::new(12);
    // Scalars of about 200 bits: long enough to be split, and no total of them wraps around, which would show outside the subgroup.
    let mut scalar = || (0..3).fold(K::from(1), |k, _| k * K::from(u64::from_le_bytes(random.array())));
    for length in LENGTHS {
        let points: Vec<_> = distinct.iter().copied().cycle().take(length).collect();
        let scalars: Vec<_> = (0..length).map(|i| if i % 11 == 6 { K::from(0) } else { scalar() }).collect();
        let total = |first: usize| scalars[first..].iter().step_by(distinct.len()).fold(K::from(0), |sum, &k| sum + k);
        let expected = distinct.iter().take(length).enumerate().map(|(i, &p)| times(p, total(i))).sum();
        assert_eq!(sum(&points, &scalars, 2), Ok(expected), "{length} terms");
    }
    // The largest scalar, in a short sum and in a long one.
    let (largest, expected) = (-K::from(1), || Ok(times(distinct[0], -K::from(1))));
    let mut scalars = [K::from(0); 16];
    scalars[0] = largest;
    assert_eq!(sum(&distinct[..1], &[largest], 1), expected());
    assert_eq!(sum(&[distinct[0]; 16], &scalars, 1), expected());
}

/// `off_curve` and the two with limbs of all ones are bad.
fn check_refusals<C: Curve, A, K, G>(sum: Sum<A, K, G>, [good, off_curve, unreduced]: [A; 3], unreduced_scalar: K)
where
    A: Copy + TryInto<AffinePoint<C>, Error = Error>,
    K: Copy + From<u64> + TryInto<polyradix::typed::Scalar<C::Order>, Error = Error>,
    G: Debug,
{
    let assert_says = |error: Error, cause: &str| assert!(error.to_string().contains(cause), "{error}");
    assert_says(sum(&[good; 2], &[K::from(1)], 1).unwrap_err(), "2 points and 1 scalars");
    assert_says(sum(&[good; 2], &[K::from(1), unreduced_scalar], 1).unwrap_err(), "scalar at index 1 is not below");
    assert_says(unreduced_scalar.try_into().unwrap_err(), "not below the order");
    for (bad, cause) in [(off_curve, "is not on the curve"), (unreduced, "has a coordinate that is not reduced")] {
        assert_says(bad.try_into().unwrap_err(), cause);
        // A point counts even where its scalar is 0, and the first bad one is named whichever thread meets it.
        let mut points = vec![good; 2100];
        (points[40], points[2099]) = (bad, bad);
        assert_says(sum(&points, &[K::from(0); 2100], 2).unwrap_err(), &format!("point at index 40 {cause}"));
    }
}

fn assert_outside<C: Curve>(converted: Result<AffinePoint<C>, Error>) {
    assert!(converted.unwrap_err().to_string().contains("not in its subgroup"));
}

mod arkworks {
    use super::*;
    use ark_ec::short_weierstrass::{Affine, SWCurveConfig};
    use ark_ec::{AffineRepr, CurveGroup};
    use ark_ff::{AdditiveGroup, BigInt, Field, Fp, PrimeField};
    use polyradix::arkworks::sum_vartime;

    /// A point of the curve, which is outside the subgroup if there is a cofactor.
    fn any_point<P: SWCurveConfig>() -> Affine<P> {
        (2..).find_map(|x: u64| Affine::get_point_from_x_unchecked(x.into(), true)).unwrap()
    }

    /// Plain doubling and adding: arkworks' own product may use the endomorphism.
    fn times<P: SWCurveConfig>(p: Affine<P>, k: P::ScalarField) -> <Affine<P> as AffineRepr>::Group {
        ark_ec::scalar_mul::double_and_add_affine(&p, k.into_bigint())
    }

    macro_rules! tests {
        ($($name:ident: $Affine:ty;)*) => {$(
            #[test]
            fn $name() {
                let (g, p): (_, $Affine) = (<$Affine>::generator(), any_point());
                check_sums(sum_vartime, &[p, g, <$Affine>::zero(), -p, (g + g).into_affine()], times);
                if !p.is_in_correct_subgroup_assuming_on_curve() {
                    assert_outside(p.try_into());
                }
                let all_ones = std::iter::repeat_n(Fp::new_unchecked(BigInt([u64::MAX; _])), <<$Affine as AffineRepr>::BaseField>::extension_degree() as usize);
                let unreduced = <$Affine>::new_unchecked(g.x, Field::from_base_prime_field_elems(all_ones).unwrap());
                let points = [g, <$Affine>::new_unchecked(g.x, g.y.double()), unreduced];
                check_refusals(sum_vartime, points, Fp::new_unchecked(BigInt([u64::MAX; 4])));
            }
        )*};
    }

    tests! {
        bn254_g1: ark_bn254::G1Affine;
        bn254_g2: ark_bn254::G2Affine;
        bls12_381_g1: ark_bls12_381::G1Affine;
        bls12_381_g2: ark_bls12_381::G2Affine;
    }

    /// Its small multiples meet the identity in every table and bucket.
    #[test]
    fn a_point_of_order_three() {
        let p = ark_bls12_381::G1Affine::new_unchecked(0.into(), 2.into());
        check_sums(sum_vartime, &[p], times);
        check_sums(sum_vartime, &[p, AffineRepr::generator(), -p], times);
        assert_outside(p.try_into());
    }
}

mod halo2 {
    use super::*;
    use halo2curves::ff::Field;
    use halo2curves::group::Curve as _;
    use halo2curves::group::prime::PrimeCurveAffine;
    use halo2curves::{CurveAffine, bls12381, bn256, pasta, secp256k1, secp256r1};
    use polyradix::halo2curves::sum_vartime;

    /// A point of the curve, which is outside the subgroup if there is a cofactor.
    fn any_point<A: CurveAffine>() -> A {
        let with_x =
            |x: A::Base| ((x.square() + A::a()) * x + A::b()).sqrt().into_option().map(|y| A::from_xy(x, y).unwrap());
        std::iter::successors(Some(A::Base::ONE.double()), |&x| Some(x + A::Base::ONE)).find_map(with_x).unwrap()
    }

    macro_rules! tests {
        ($($name:ident: $Affine:ty, $Scalar:path, $unreduced:expr, cofactor: $has_cofactor:expr;)*) => {$(
            #[test]
            fn $name() {
                type Affine = $Affine;
                let (g, p) = (Affine::generator(), any_point::<Affine>());
                check_sums(sum_vartime, &[p, g, Affine::identity()], |p, k| p * k);
                for (theirs, ours) in [(g, AffinePoint::generator()), (Affine::identity(), AffinePoint::identity())] {
                    assert_eq!((theirs.try_into(), Affine::from(ours)), (Ok(ours), theirs));
                }
                let k = Seeded::new(13).scalars::<polyradix::typed::Scalar<_>>()[4];
                assert_eq!((g * <$Scalar>::from(k)).to_affine().try_into(), Ok((AffinePoint::generator() * k).to_affine()));
                assert_eq!(<$Scalar>::from(k).try_into(), Ok(k));
                if $has_cofactor {
                    assert_outside(p.try_into());
                }
                let points = [g, Affine { y: g.y.double(), ..g }, Affine { y: $unreduced, ..g }];
                check_refusals(sum_vartime, points, $Scalar([u64::MAX; 4]));
            }
        )*};
    }

    const ONES: [u64; 4] = [u64::MAX; 4];

    tests! {
        bn254_g1: bn256::G1Affine, bn256::Fr, bn256::Fq(ONES), cofactor: false;
        bn254_g2: bn256::G2Affine, bn256::Fr, bn256::Fq2::new(Field::ONE, bn256::Fq(ONES)), cofactor: true;
        bls12_381_g1: bls12381::G1Affine, bls12381::Fr, bls12381::Fq([u64::MAX; 6]), cofactor: true;
        bls12_381_g2: bls12381::G2Affine, bls12381::Fr, bls12381::Fq2::new(bls12381::Fq([u64::MAX; 6]), Field::ONE), cofactor: true;
        pallas: pasta::PallasAffine, pasta::Fq, pasta::Fp(ONES), cofactor: false;
        vesta: pasta::VestaAffine, pasta::Fp, pasta::Fq(ONES), cofactor: false;
        secp256k1: secp256k1::Secp256k1Affine, secp256k1::Fq, secp256k1::Fp(ONES), cofactor: false;
        p256: secp256r1::Secp256r1Affine, secp256r1::Fq, secp256r1::Fp(ONES), cofactor: false;
    }
}
