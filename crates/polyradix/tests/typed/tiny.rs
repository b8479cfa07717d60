//! Users' own typed curves: every point and scalar of tiny ones against schoolbook arithmetic, and definitions that are refused.

use crate::oracle::{Oracle, Plain};
use crate::{DST, assert_refused};
use num_bigint::{BigInt, Sign};
use polyradix::typed::{AffinePoint, Curve, Point, Scalar, Table};
use polyradix::{CurveBuilder, Parameters, typed_curve};

fn plain<C: Curve>(oracle: &Oracle, p: &Point<C>) -> Plain {
    let [x, y] = [p.to_affine().x(), p.to_affine().y()].map(|c| BigInt::from_bytes_be(Sign::Plus, c.as_ref()));
    if p.is_identity().into() { oracle.identity() } else { Some((x, y)) }
}

/// `pairs` says how many second operands each point gets, where all would take long.
fn exhaust<C: Curve>(curve: polyradix::Curve, order: u64, pairs: usize) {
    let (oracle, g) = (Oracle::new(curve), Point::<C>::generator());
    let points: Vec<_> = std::iter::successors(Some(Point::identity()), |p| Some(p + g)).take(order as usize).collect();
    let expected: Vec<_> = (0..order).map(|k| oracle.mul(&plain(&oracle, &g), &k.into())).collect();
    assert_eq!(points.iter().map(|p| plain(&oracle, p)).collect::<Vec<_>>(), expected);
    for (i, p) in (0..order).zip(&points) {
        let table = Table::new(p);
        for j in (0..order).cycle().skip(i as usize).take(pairs) {
            let (q, k, at) = (points[j as usize], Scalar::from(j), |n: u64| points[(n % order) as usize]);
            assert_eq!((p + q, p - q, *p == q), (at(i + j), at(i + order - j), i == j));
            assert_eq!([p * k, &table * k, p.mul_vartime(&k)], [at(i * j); 3]);
            assert_eq!(Point::sum_of_products(&[*p, q], &[k, Scalar::from(i + 1)]), Ok(at(2 * i * j + j)));
        }
    }
    let scalars: Vec<_> = (0..order).map(|k| Scalar::from(k * k)).collect();
    let total = (0..order).map(|k| k.pow(3)).sum::<u64>() % order;
    assert_eq!(Point::sum_vartime(&points, &scalars, 1), Ok(points[total as usize]));

    // Every point of the curve is taken just if it lies in the group, in each form.
    for p in oracle.points().iter().filter(|p| p.is_some()) {
        let (untyped, typed) = (oracle.point(p), expected.iter().position(|q| q == p).map(|i| points[i]));
        for bytes in [untyped.to_bytes(), untyped.to_compressed_bytes()] {
            assert_eq!(Point::<C>::decode(&bytes.unwrap()).ok(), typed);
        }
        let [mut x, mut y] = [C::Coordinate::default(); 2];
        x.as_mut().copy_from_slice(&untyped.x().unwrap());
        y.as_mut().copy_from_slice(&untyped.y().unwrap());
        assert_eq!(AffinePoint::from_coordinates(&x, &y).into_option().map(Point::from), typed);
    }
    // These meet every exceptional input of the map, and P = ±Q.
    for message in (0..1000u16).map(u16::to_be_bytes) {
        let p = plain(&oracle, &Point::<C>::hash_to_curve(&message, DST).unwrap());
        assert!(expected.contains(&p) && oracle.point(&p) == oracle.curve.hash_to_curve(&message, DST).unwrap());
    }
}

macro_rules! tiny {
    ($($name:ident: $form:ident $Form:ident { $p:literal, $a:literal, $second:ident: $b:literal }, $x:literal $y:literal, $n:literal $h:literal, $pairs:literal;)*) => {$(
        typed_curve! {
            mod $name: Tiny = Definition::$form($p, $a, $b).with_generator($x, $y).with_order($n, $h);
        }

        #[test]
        fn $name() {
            let [p, a, $second, x, y, n] = [$p, $a, $b, $x, $y, $n].map(|text| text.parse().unwrap());
            let curve = CurveBuilder::new(Parameters::$Form { p, a, $second }).with_generator(x, y).with_order(n);
            exhaust::<$name::Tiny>(curve.build().unwrap(), $n.parse().unwrap(), $pairs);
        }
    )*};
}

tiny! {
    minus_three: weierstrass Weierstrass { "67", "-3", b: "8" }, "1" "41", "71" "1", 71;
    zero_a: weierstrass Weierstrass { "67", "0", b: "2" }, "38" "1", "73" "1", 73;
    even_cofactor: weierstrass Weierstrass { "257", "5", b: "6" }, "168" "166", "67" "4", 67;
    // From 9 bits on an order is trusted, so these have a split scalar and chords that are not mended.
    split: weierstrass Weierstrass { "1723", "0", b: "6" }, "418" "899", "547" "3", 12;
    unmended: weierstrass Weierstrass { "601", "-3", b: "3" }, "82" "157", "613" "1", 12;
    minus_one: edwards Edwards { "277", "-1", d: "14" }, "68" "3", "67" "4", 67;
    other_a: edwards Edwards { "281", "5", d: "51" }, "107" "2", "71" "4", 71;
}

macro_rules! refused {
    ($($name:ident: $definition:expr, $cause:literal;)*) => {
        $(typed_curve! { mod $name: Wrong = $definition; })*

        #[test]
        fn numbers_that_make_no_curve_are_refused() {
            $(assert_refused($name::Point::check_definition(), $cause);)*
        }
    };
}

refused! {
    composite: Definition::weierstrass("65", "-3", "8").with_generator("1", "41").with_order("71", "1"), "p is not prime";
    composite_order: Definition::weierstrass("67", "-3", "8").with_generator("1", "41").with_order("69", "1"), "order is not prime";
    singular: Definition::weierstrass("67", "-3", "2").with_generator("2", "2").with_order("71", "1"), "singular";
    wrong_cofactor: Definition::weierstrass("67", "-3", "8").with_generator("1", "41").with_order("71", "2"), "cofactor";
    wrong_order: Definition::weierstrass("67", "-3", "8").with_generator("1", "41").with_order("73", "1"), "another order";
    no_generator: Definition::weierstrass("67", "-3", "8").with_order("71", "1"), "generator is missing";
    square_root: Definition::weierstrass("67", "-3", "8").with_generator("1", "41").with_order("71", "1").with_primitive_root(4), "is a square";
    incomplete: Definition::edwards("277", "-1", "4").with_generator("68", "3").with_order("67", "4"), "d must not";
}

#[test]
#[should_panic(expected = "the generator has another order")]
fn a_wrong_definition_gives_no_point() {
    wrong_order::Point::generator();
}
