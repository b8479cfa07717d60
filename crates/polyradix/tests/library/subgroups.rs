//! What is known of a point's subgroup changes no result: not for points inside it, and not for those outside.

use crate::{assert_refused, integer, on_each_cpu, random_scalar, scalar, secret};
use polyradix::{Curve, Point, PublicKey, Scalar, SecretScalar, internal};

/// G1 of BLS12-381 (Bowe, 2017): a = 0, and a cofactor of 126 bits.
pub fn bls12_381() -> Curve {
    let [p, x, y, n] = [
        "0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
        "0x17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb",
        "0x08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1",
        "0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001",
    ]
    .map(|text| text.parse::<Scalar>().unwrap());
    Curve::weierstrass(&p, &0.into(), &4.into()).unwrap().with_generator(&x, &y, &n, None).unwrap()
}

/// k·P by doublings and additions of affine points, which know nothing of orders.
fn plain(p: &Point, k: &Scalar) -> Point {
    let (k, mut sum) = (integer(k), p.curve().identity());
    for bit in (0..k.bits()).rev() {
        sum = sum.add_vartime(&sum).unwrap();
        sum = if k.magnitude().bit(bit) { sum.add_vartime(p).unwrap() } else { sum };
    }
    if k < 0.into() { -sum } else { sum }
}

/// The same point, with nothing known of it.
fn unmarked(p: &Point) -> Point {
    p.curve().parse_point(&p.to_string()).unwrap()
}

fn points_of(curve: &Curve, p: u32) -> Vec<Point> {
    let each = (0..p).flat_map(|x| [2, 3].map(|tag| curve.decode_point(&[tag, (x >> 8) as u8, x as u8])));
    each.flatten().collect()
}

/// Every way to multiply P.
fn check(p: &Point, k: &Scalar) {
    let (curve, expected) = (p.curve(), plain(p, k));
    let (g, auto) = (curve.generator().unwrap(), curve.multiplier(&Default::default(), None).unwrap());
    let rows = [(p.clone(), k.clone()), (g.clone(), 1.into())];
    let sum = curve.sum_vartime(&[g.clone(), p.clone()], &[k.clone(), k.clone()], 1).unwrap();
    assert_eq!(sum, plain(&g, k).add_vartime(&expected).unwrap(), "{p:?} {k}");
    assert_eq!(sum, curve.double_mul_vartime(k, k, p).unwrap(), "{p:?} {k}");
    let magnitude = p.mul(&secret(&scalar(&integer(k).magnitude().clone().into())));
    let products = [
        p.mul_vartime(k),
        auto.mul_vartime(p, k).unwrap(),
        auto.mul_batch_vartime(&rows).unwrap().remove(0),
        if integer(k) < 0.into() { -magnitude } else { magnitude },
    ];
    for product in products.iter().chain([&sum]) {
        assert_eq!(product.is_in_subgroup(), Ok(plain(product, &curve.order().unwrap()).is_identity()), "{p:?} {k}");
    }
    assert!(products.iter().all(|product| *product == expected), "{p:?} {k}");
}

#[test]
fn a_curve_with_a_cofactor_and_an_endomorphism() {
    let mut rng = fastrand::Rng::with_seed(1);
    for curve in on_each_cpu(&bls12_381()) {
        let inside = curve.generator().unwrap().mul_vartime(&7.into());
        let (of_order_three, outside) =
            (curve.point(&0.into(), &2.into()).unwrap(), |p: &Point| p.add_vartime(&inside));
        let outside = outside(&of_order_three).unwrap();
        assert_refused(outside.clone().into_subgroup(), "not in its subgroup");
        assert!(internal::uses_endomorphism(&inside) && !internal::uses_endomorphism(&outside));
        let marked = [
            unmarked(&inside).into_subgroup().unwrap(),
            outside.clear_cofactor().unwrap(),
            PublicKey::new(unmarked(&inside)).unwrap().point().clone(),
            (-&inside).add_vartime(&curve.generator().unwrap()).unwrap(),
        ];
        assert!(marked.iter().all(internal::uses_endomorphism) && !internal::uses_endomorphism(&unmarked(&inside)));
        let n = integer(&curve.order().unwrap());
        let scalars = [random_scalar(&mut rng, 255), random_scalar(&mut rng, 384), random_scalar(&mut rng, 500)];
        for k in scalars.into_iter().chain([&n, &(&n + 1), &(-&n * 5 - 2)].map(scalar)) {
            [&inside, &outside, &of_order_three].into_iter().for_each(|p| check(p, &k));
        }
    }
}

#[test]
fn every_point_of_tiny_curves_with_a_cofactor() {
    // The last has a cube root of 1 modulo its order, and none in its field.
    for (p, b, n, has_endomorphism) in [(727u32, 7, 241, true), (739, 2, 181, true), (761, 1, 127, false)] {
        let bare = Curve::weierstrass(&p.into(), &0.into(), &b.into()).unwrap();
        let g = points_of(&bare, p).into_iter().find(|g| plain(g, &n.into()).is_identity()).unwrap();
        let [x, y] = [g.x(), g.y()].map(|c| Scalar::from_be_bytes(&c.unwrap()).unwrap());
        let curve = bare.with_generator(&x, &y, &n.into(), None).unwrap();
        assert_eq!(internal::uses_endomorphism(&curve.generator().unwrap()), has_endomorphism);
        for (i, point) in points_of(&curve, p).into_iter().enumerate() {
            let point = point.clone().into_subgroup().unwrap_or(point);
            [i as u32, 70_000 + 31 * i as u32].into_iter().for_each(|k| check(&point, &k.into()));
        }
    }
}

#[test]
fn named_curves_with_a_cofactor() {
    let mut rng = fastrand::Rng::with_seed(2);
    for curve in ["Ed25519", "Ed448", "K-233", "B-163", "study-hessian"].map(|name| Curve::named(name).unwrap()) {
        let inside = curve.generator().unwrap().mul_vartime(&5.into());
        let outside = internal::sample_points(&curve).into_iter().find(|p| !p.is_in_subgroup().unwrap());
        for bits in [curve.field_bits(), curve.field_bits() + 70] {
            outside.iter().chain([&inside]).for_each(|p| check(p, &random_scalar(&mut rng, bits)));
        }
    }
}

#[test]
fn a_batch_does_not_reduce_by_the_order_of_another_subgroup() {
    let named = Curve::named("BLS12-381").unwrap();
    let other = named.with_generator(&0.into(), &2.into(), &3.into(), None).unwrap();
    let (points, k) = (vec![named.generator().unwrap(); 4], [0x5b; 32]);
    let (public, secret) = (Scalar::from_be_bytes(&k).unwrap(), SecretScalar::from_be_bytes(&k).unwrap());
    let expected = vec![points[0].mul_vartime(&public); 4];
    assert_eq!(other.mul_batch(&points, &vec![secret; 4], 1).unwrap(), expected);
    assert_eq!(other.mul_batch_vartime(&points, &vec![public; 4], 1).unwrap(), expected);
}

/// The first complete Edwards curves modulo p with this a and h times a prime number of points, each with all its points.
fn tiny_edwards_curves(p: u32, a: u32, h: u32) -> Vec<(Curve, Vec<Point>)> {
    let (mut roots, mut inverses) = (vec![Vec::new(); p as usize], vec![0, 1]);
    (0..p).for_each(|x| roots[(x * x % p) as usize].push(x));
    (2..p).for_each(|x| inverses.push((p - p / x) * inverses[(p % x) as usize] % p));
    let with = |d: u32| {
        let xx = |yy: u32| (1 + p - yy) * inverses[((a + p * p - d * yy) % p) as usize] % p;
        let all: Vec<_> = (0..p).flat_map(|y| roots[xx(y * y % p) as usize].iter().map(move |&x| (x, y))).collect();
        let n = Some(all.len() as u32 / h).filter(|&n| n * h == all.len() as u32 && (2..n).all(|k| n % k != 0))?;
        let bare = Curve::edwards(&p.into(), &a.into(), &d.into()).unwrap();
        let on = |curve: &Curve, &(x, y): &(u32, u32)| curve.point(&x.into(), &y.into()).unwrap();
        let &(x, y) = all.iter().find(|g| g.0 != 0 && plain(&on(&bare, g), &n.into()).is_identity())?;
        let curve = bare.with_generator(&x.into(), &y.into(), &n.into(), Some(&h.into())).unwrap();
        let points = all.iter().map(|point| on(&curve, point)).collect();
        Some((curve, points))
    };
    (2..p).filter(|&d| roots[d as usize].is_empty()).filter_map(with).take(2).collect()
}

#[test]
fn every_point_of_tiny_edwards_curves() {
    // The primes are 1, 3, 5 and 7 modulo 8. The cofactor 8 has a quick test only where −1 is a square.
    for (p, a, h) in [1153, 1163, 1181, 1151].into_iter().flat_map(|p| [(p, 1, 4), (p, 9, 4), (p, 1, 8), (p, 4, 8)]) {
        let curves = tiny_edwards_curves(p, a, h);
        assert_eq!(curves.len(), 2);
        for (curve, points) in curves {
            assert_eq!(internal::has_quick_subgroup_test(&curve), h == 4 || p % 4 == 1, "{p} {h}");
            for point in points {
                assert_eq!(
                    point.is_in_subgroup(),
                    Ok(plain(&point, &curve.order().unwrap()).is_identity()),
                    "{point:?}"
                );
            }
        }
    }
}

#[test]
fn keys_of_eddsa_are_refused_in_every_other_coset() {
    let mut rng = fastrand::Rng::with_seed(3);
    for curve in ["Ed25519", "Ed448"].iter().flat_map(|name| on_each_cpu(&Curve::named(name).unwrap())) {
        let (n, h) = (curve.order().unwrap(), usize::try_from(integer(&curve.cofactor().unwrap())).unwrap());
        let length = curve.identity().to_bytes().unwrap().len();
        let with_y = (2..=255).filter_map(|y| curve.decode_point(&[vec![y], vec![0; length - 1]].concat()).ok());
        let torsion =
            with_y.map(|p| p.mul_vartime(&n)).find(|t| !plain(t, &(h as u32 / 2).into()).is_identity()).unwrap();
        let mut encodings = vec![vec![], vec![0xff; length], vec![1; length + 1]];
        for k in [0.into(), 1.into(), random_scalar(&mut rng, 250), random_scalar(&mut rng, 250)] {
            let inside = curve.generator().unwrap().mul_vartime(&k);
            for i in 0..h as u32 {
                let point = unmarked(&inside.add_vartime(&plain(&torsion, &i.into())).unwrap());
                assert_eq!(point.is_in_subgroup(), Ok(i == 0), "{point:?}");
                encodings.push(point.to_bytes().unwrap());
            }
        }
        encodings.extend((2..12).map(|y| [vec![y], vec![0; length - 1]].concat()));
        let singly: Vec<_> = encodings.iter().map(|bytes| PublicKey::new(curve.decode_point(bytes)?)).collect();
        assert_eq!(
            PublicKey::from_encoded_points(&curve, &encodings.iter().map(Vec::as_slice).collect::<Vec<_>>()),
            singly
        );
        assert_eq!(encodings.iter().map(|bytes| PublicKey::from_bytes(&curve, bytes)).collect::<Vec<_>>(), singly);
        assert!(internal::has_quick_subgroup_test(&curve) && singly.iter().flatten().count() >= 3);
    }
}
