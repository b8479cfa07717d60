//! Whole groups through the production code: every point times every scalar from −2N to 2N, by every method.
//!
//! The curves state no order, so no scalar is reduced.

use crate::every_multiplier;
use crate::oracle::Oracle;
use polyradix::{Curve, Point, Scalar};

fn specs() -> Vec<String> {
    let recoders =
        ["wnaf:w=3", "frac-wnaf:m=5", "mbnaf:bases=2+3+5+7,m=3", "mbnaf:bases=3+2,w=2", "mbnaf:bases=5+7,w=2"];
    let mut specs = ["comb:w=1", "comb:w=2,tables=2", "comb:w=3,tables=3"].map(String::from).to_vec();
    for formulas in ["std", "paper", "fewest"] {
        specs.extend(
            ["2", "2+3", "2+5", "2+7", "2+3+5+7"].map(|bases| format!("mbnaf:bases={bases},formulas={formulas}")),
        );
        for table in ["affine", "extended", "projective"] {
            specs.extend(recoders.map(|recoder| format!("{recoder},table={table},formulas={formulas}")));
        }
    }
    specs
}

fn exhaust(json: &str, size: usize) {
    let oracle = Oracle::new(Curve::from_json(json).unwrap());
    let points = oracle.points();
    assert_eq!(points.len(), size, "{json}");
    let (n, mut rng) = (size as i64, fastrand::Rng::with_seed(3));
    let (mut rows, mut expected): (Vec<(Point, Scalar)>, Vec<Point>) = Default::default();
    for p in &points {
        let point = oracle.point(p);
        let multiples = std::iter::successors(Some(oracle.identity()), |sum| Some(oracle.add(sum, p)));
        let multiples: Vec<_> = multiples.take(size).map(|q| oracle.point(&q)).collect();
        // Long scalars reach the same exceptions in the middle of a chain.
        for k in (-2 * n..=2 * n).chain((0..4).map(|_| rng.i64(-1 << 30..1 << 30))) {
            rows.push((point.clone(), k.into()));
            expected.push(multiples[k.rem_euclid(n) as usize].clone());
        }
        assert_eq!(-&point, oracle.point(&oracle.neg(p)));
        for q in &points {
            assert_eq!(point.add_vartime(&oracle.point(q)).unwrap(), oracle.point(&oracle.add(p, q)));
        }
        for bytes in [point.to_bytes(), point.to_compressed_bytes()] {
            assert_eq!(oracle.curve.decode_point(&bytes.unwrap()).unwrap(), point);
        }
    }
    for multiplier in every_multiplier(&oracle.curve, &specs()) {
        let products = multiplier.mul_batch_vartime(&rows).unwrap();
        assert_eq!(products.len(), expected.len());
        for ((row, product), expected) in rows.iter().zip(&products).zip(&expected) {
            assert_eq!(product, expected, "{row:?} by {multiplier:?} of {json}");
        }
    }
}

fn weierstrass(curves: &[(u32, i32, i32, usize)]) {
    for (p, a, b, size) in curves {
        exhaust(&format!(r#"{{"form": "short-weierstrass", "field": {{"p": {p}}}, "a": {a}, "b": {b}}}"#), *size);
    }
}

#[test]
fn weierstrass_with_a_minus_three() {
    weierstrass(&[(17, -3, 7, 21), (17, -3, 1, 20), (23, -3, 4, 30)]);
}

#[test]
fn weierstrass_with_other_a() {
    weierstrass(&[(7, 0, 2, 9), (17, 1, 0, 16), (11, 2, 6, 14), (11, 1, 7, 15), (13, 0, 2, 19), (29, 1, 7, 35)]);
}
