//! Whole groups through the production code: every point times every scalar from −2N to 2N, by every method.
//!
//! The curves state no order, so no scalar is reduced.

use crate::oracle::{Oracle, Plain};
use crate::{every_multiplier, on_each_cpu};
use polyradix::{Curve, Point, Scalar};
use std::collections::HashSet;

fn specs() -> Vec<String> {
    let mut specs: Vec<String> = [
        "comb:w=1",
        "comb:w=3,tables=3",
        "comb:w=1,signed=true",
        "regular:w=1",
        "db-chain:digits=1+2+3+4+9,table=projective",
        "mbns:bases=2+3,select=unsigned",
        "mbns:select=max_nb_div",
        "mbns:select=min2,formulas=paper",
        "mbnaf:bases=3+2,m=5",
        "db-chain:bases=2+3+5,c0=2",
        "mbnaf:bases=2+3+5,formulas=runs",
        "yao:tmax=2,formulas=runs",
        "mbnaf:bases=3+5,table=projective,formulas=co-z",
        "mbns:select=rnd",
        "mbns:bases=2+11+19",
        "mbnaf:bases=2+11+13+17,formulas=paper",
        "yao:tmax=2,depth=2",
        "yao:tmax=2,depth=3,formulas=paper",
        "yao:tmax=2,signed=false,greedy=plain,store=doubles",
        "yao:w=3",
        "yao:w=2,store=digits,formulas=paper",
    ]
    .map(String::from)
    .into();
    for formulas in ["std", "paper", "squares", "fewest"] {
        specs.extend(["2+3", "2+5", "2+3+5+7"].map(|bases| format!("mbnaf:bases={bases},formulas={formulas}")));
    }
    for (table, formulas) in
        ["affine", "extended", "projective"].into_iter().flat_map(|table| [(table, "std"), (table, "paper")])
    {
        let recoders = ["wnaf:w=3", "frac-wnaf:m=5", "mbnaf:bases=2+3+5+7,m=3", "mbnaf:bases=5+7"];
        specs.extend(recoders.map(|recoder| format!("{recoder},table={table},formulas={formulas}")));
    }
    specs
}

/// The constant-time sums of P, with affine operands and with those that are still projective.
fn check_sums(oracle: &Oracle, curve: &Curve, p: &Plain, points: &[Plain]) {
    let own = &curve.identity() + &oracle.point(p);
    for q in points {
        let (sum, expected) = (&own + &oracle.point(q), oracle.add(p, q));
        assert_eq!(&(&sum + &sum) - &own, oracle.point(&oracle.add(&expected, q)));
        // The oracle's curve has another engine.
        assert_eq!([&oracle.point(q) + &own, sum], [(); 2].map(|()| oracle.point(&expected)));
    }
}

/// Returns the models that ran.
fn exhaust(json: &str, size: usize) -> HashSet<String> {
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
        for curve in on_each_cpu(&oracle.curve) {
            check_sums(&oracle, &curve, p, &points);
        }
        for bytes in [point.to_bytes(), point.to_compressed_bytes()] {
            let has_encoding = point.x().is_some() == point.y().is_some();
            assert_eq!(
                bytes.and_then(|bytes| oracle.curve.decode_point(&bytes)).ok(),
                has_encoding.then(|| point.clone())
            );
        }
    }
    crate::jobs::check_every_job(&oracle.curve, &rows, &expected);
    let mut models = HashSet::new();
    for multiplier in every_multiplier(&oracle.curve, &specs()) {
        models.insert(multiplier.model().to_string());
        let products = multiplier.mul_batch_vartime(&rows).unwrap();
        assert_eq!(products.len(), expected.len());
        for ((row, product), expected) in rows.iter().zip(&products).zip(&expected) {
            assert_eq!(product, expected, "{row:?} by {multiplier:?} of {json}");
        }
    }
    models
}

/// Curves as p, a, b or d, and the number of points. Between them they must admit `models`.
fn exhaust_all(form: &str, curves: &[(u32, i32, i32, usize)], models: &[&str]) {
    let run = |&(p, a, c, size): &_| {
        exhaust(&format!(r#"{{"form": "{form}", "field": {{"p": {p}}}, "a": {a}, "b": {c}, "d": {c}}}"#), size)
    };
    let ran: HashSet<_> = curves.iter().flat_map(run).collect();
    assert!(models.iter().all(|&model| ran.contains(model)), "{ran:?}");
}

#[test]
fn weierstrass_with_a_minus_three() {
    exhaust_all(
        "short-weierstrass",
        &[(17, -3, 7, 21), (17, -3, 1, 20), (23, -3, 4, 30)],
        &["jacobian-3", "hessian", "3dik"],
    );
}

#[test]
fn weierstrass_with_other_a() {
    let curves = [(7, 0, 2, 9), (17, 1, 0, 16), (11, 2, 6, 14), (11, 1, 7, 15), (13, 0, 2, 19), (29, 1, 7, 35)];
    exhaust_all("short-weierstrass", &curves, &crate::shapes::MODELS);
}

/// Complete ones with a = 1 and a = −1; then d a square, and neither a nor −a a square, with points at infinity.
#[test]
fn twisted_edwards() {
    exhaust_all(
        "twisted-edwards",
        &[(19, 1, 2, 20), (17, -1, 3, 16), (19, 1, 5, 16), (13, 2, 5, 12), (13, 2, 3, 16)],
        &crate::shapes::MODELS[2..7],
    );
}
