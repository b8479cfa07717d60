//! Curves from numbers, scalars modulo the order, and running sums.

use crate::{assert_refused, integer, on_each_cpu, random_scalar, secret};
use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use polyradix::{Curve, Error, Residue, Scalar};

#[test]
fn numbers_give_the_curve_that_its_file_does() {
    for name in ["P-256", "Ed25519", "K-233"] {
        let named = Curve::named(name).unwrap();
        let file: serde_json::Value = serde_json::from_str(&named.to_json()).unwrap();
        let number = |value: &serde_json::Value| value.as_str().unwrap().parse::<Scalar>().unwrap();
        let [a, x, y, n] = ["a", "gx", "gy", "order"].map(|key| number(&file[key]));
        let bare = match name {
            "P-256" => Curve::weierstrass(&number(&file["field"]["p"]), &a, &number(&file["b"])),
            "Ed25519" => Curve::edwards(&number(&file["field"]["p"]), &a, &number(&file["d"])),
            _ => {
                Curve::binary(&crate::scalar(&((BigInt::from(1) << 233) + (BigInt::from(1) << 74) + 1)), &a, &1.into())
            }
        };
        let curve = bare.unwrap().with_generator(&x, &y, &n, None).unwrap();
        assert_eq!((&curve, curve.generator(), curve.cofactor()), (&named, named.generator(), named.cofactor()));
        assert_refused(curve.with_generator(&x, &x, &n, None), "not on the curve");
        assert_refused(curve.with_generator(&x, &y, &n, Some(&3.into())), "cofactor is wrong");
    }
    assert_refused(Curve::weierstrass(&91.into(), &2.into(), &3.into()), "not prime");
    assert_refused(Curve::edwards(&97.into(), &2.into(), &99.into()), "singular");
    assert_refused(Curve::binary(&19.into(), &1.into(), &1.into()), "exponent lists");
}

#[test]
fn residues_are_integers_modulo_the_order() {
    let mut rng = fastrand::Rng::with_seed(3);
    for curve in
        ["P-224", "P-521", "Ed25519", "K-283"].iter().flat_map(|name| on_each_cpu(&Curve::named(name).unwrap()))
    {
        let (n, g) = (integer(&curve.order().unwrap()), curve.generator().unwrap());
        let mut numbers = vec![BigInt::ZERO, 1.into(), &n - 1, n.clone(), &n * &n + 2];
        numbers.extend([100, n.bits() as usize, 1100].map(|bits| integer(&random_scalar(&mut rng, bits))));
        let residue = |a: &BigInt| curve.residue(&a.to_bytes_be().1).unwrap();
        let value = |r: Residue| {
            assert_eq!(r.to_be_bytes().len(), n.to_bytes_be().1.len());
            BigInt::from_bytes_be(Sign::Plus, &r.to_be_bytes())
        };
        for (a, b) in numbers.iter().flat_map(|a| numbers.iter().map(move |b| (a, b))) {
            let (x, y) = (residue(a), residue(b));
            let mut assigned = -&x;
            assigned *= &(&x + &y);
            assigned -= &(&y * &y);
            assigned += &(&x - &y);
            assert_eq!((value(assigned), x == y), ((a - b - a * (a + b) - b * b).mod_floor(&n), a % &n == b % &n));
            let ours = [x.add(&y), x.sub(&y), x.mul(&y), Ok(x.neg())].map(|r| value(r.unwrap()));
            assert_eq!(ours, [a + b, a + b * (&n - 1), a * b, a * (&n - 1)].map(|c| c % &n));
        }
        for a in &numbers {
            assert_eq!(value(residue(a).invert()), a.modinv(&n).unwrap_or_default());
            assert_eq!(residue(a).is_zero(), a % &n == BigInt::ZERO);
        }
        assert_eq!(g.mul(&residue(&numbers[4]).to_secret()), g.mul(&secret(&2.into())));
        assert_eq!(format!("{:?}", residue(&n)), "Residue(..)");
        let drawn = curve.random_residue().unwrap();
        assert_eq!(curve.decode_residue(&drawn.to_be_bytes()).unwrap(), drawn);
        assert!(drawn != curve.random_residue().unwrap() && &g * &drawn == g.mul(&drawn.to_secret()));
        assert_refused(curve.random_residue_with(|_| Ok(())), "never make");
        assert_refused(curve.decode_residue(&n.to_bytes_be().1), "not below the order");
        assert_refused(curve.decode_residue(&[1]), "bytes, not 1");
        let foreign = Curve::named("SM2").unwrap().residue(&[1]).unwrap();
        assert_eq!(residue(&n).add(&foreign).unwrap_err(), Error::CurveMismatch);
    }
    assert_refused(Curve::weierstrass(&97.into(), &2.into(), &3.into()).unwrap().residue(&[1]), "odd prime order");
}

#[test]
fn a_running_sum_is_the_sum_so_far() {
    for curve in ["P-256", "Ed25519", "K-163"].iter().flat_map(|name| on_each_cpu(&Curve::named(name).unwrap())) {
        let (g, mut sum, mut expected) = (curve.generator().unwrap(), curve.running_sum(), curve.identity());
        // It meets the identity, its own value and its negative.
        for k in [0, 1, 1, 2, -4, 0, 9, 5, -14, -3] {
            let (p, before) = (g.mul_vartime(&k.into()), sum.clone());
            sum.add_vartime(&p).unwrap();
            assert_eq!(before.total_vartime(), expected);
            expected = expected.add_vartime(&p).unwrap();
            assert_eq!(sum.total_vartime(), expected);
        }
        assert_eq!(sum.add_vartime(&Curve::named("SM2").unwrap().identity()), Err(Error::CurveMismatch));
    }
}
