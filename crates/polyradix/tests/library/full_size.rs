//! Edge scalars and edge points on real curves, by every method.

use crate::oracle::{Oracle, Plain};
use crate::{curves_of_form, every_multiplier, integer, scalar};
use num_bigint::BigInt;
use polyradix::{Curve, Multiplier, Point, Scalar, internal};
use polyradix_engine::kernels::Cpu;

type Case = ((Point, Scalar), Point);

fn check(multiplier: &Multiplier, cases: impl Iterator<Item = Case>) {
    for ((p, k), expected) in cases {
        assert_eq!(multiplier.mul_vartime(&p, &k).unwrap(), expected, "{k} times {p} by {multiplier:?}");
    }
}

fn check_jobs(curve: &Curve, cases: &[Case]) {
    let (rows, expected): (Vec<_>, Vec<_>) = cases.iter().cloned().unzip();
    crate::jobs::check_every_job(curve, &rows, &expected);
}

fn is_long() -> bool {
    std::env::var_os("POLYRADIX_LONG").is_some()
}

/// One curve of each kind and size, or in a long run every standard one. In `shapes` all of them meet PARI/GP by every method.
fn standard_curves() -> Vec<Curve> {
    let of_each_kind = ["secp160r1", "P-256", "secp256k1", "brainpoolP256r1", "P-384", "BLS12-381", "P-521"];
    // The other brainpool curves run the same code as these.
    let kept = ["brainpoolP160t1", "brainpoolP256r1", "brainpoolP384r1", "brainpoolP512r1"];
    let is_standard =
        |name: &str| kept.contains(&name) || !(name.starts_with("study") || name.starts_with("brainpool"));
    let is_wanted = |name: &str| if is_long() { is_standard(name) } else { of_each_kind.contains(&name) };
    curves_of_form("short-weierstrass").into_iter().filter(|curve| is_wanted(curve.name())).collect()
}

/// The curve without its order, so that long scalars run at their full length.
fn without_order(curve: &Curve) -> Curve {
    let mut entry: serde_json::Value = curve.to_json().parse().unwrap();
    entry.as_object_mut().unwrap().retain(|key, _| key != "order" && key != "cofactor");
    Curve::from_json(&entry.to_string()).unwrap()
}

fn edge_cases(oracle: &Oracle, points: &[Plain], n: &BigInt) -> Vec<Case> {
    let two_to = |bits: u32| BigInt::from(1) << bits;
    let dense = BigInt::from(3).pow(n.bits() as u32) % n;
    let scalars = [0.into(), 1.into(), (-1).into(), n.clone(), two_to(256) - 1, two_to(600) + 1, -dense];
    let case = |p: &Plain, k| ((oracle.point(p), scalar(k)), oracle.point(&oracle.mul(p, k)));
    points.iter().flat_map(|p| scalars.iter().map(move |k| case(p, k))).collect()
}

#[test]
fn edge_scalars_and_points() {
    let mut with_zero_x = 0;
    for curve in standard_curves() {
        let oracle = Oracle::new(curve.clone());
        let zero_x = curve.decode_point(&[vec![2], vec![0; curve.field_bits().div_ceil(8)]].concat());
        with_zero_x += usize::from(zero_x.is_ok());
        let points = [curve.generator(), Ok(curve.identity()), zero_x];
        let points: Vec<_> = points.iter().flatten().map(|p| oracle.plain(p)).collect();
        let cases = edge_cases(&oracle, &points, &integer(&curve.order().unwrap()));
        for multiplier in every_multiplier(&without_order(&curve), &[]) {
            check(&multiplier, cases.iter().cloned());
        }
        check_jobs(&curve, &cases);
    }
    assert!(with_zero_x >= 5);
}

/// On one curve of each kind, every method takes the 400 scalars nearest n in one model and kernel. On the others it takes the
/// 40 nearest, as it does in the other models and kernels. So does `optimal`, which searches for milliseconds.
///
/// In a long run every method takes 2,001 in every model on every curve, and 80 on the other kernels.
fn around_the_order(curve: Curve) {
    let oracle = Oracle::new(curve.clone());
    let (g, n) = (curve.generator().unwrap(), integer(&curve.order().unwrap()));
    let (mut cases, mut multiple) = (Vec::new(), oracle.identity());
    for offset in 0..=1000 {
        cases.push(((g.clone(), scalar(&(&n + offset))), oracle.point(&multiple)));
        cases.push(((g.clone(), scalar(&(&n - offset))), oracle.point(&oracle.neg(&multiple))));
        multiple = oracle.add(&multiple, &oracle.plain(&g));
    }
    // The twins of eight lanes are slow, and their last windows are the same on every curve of a kind.
    let is_first_of_its_kind = ["P-256", "secp256k1", "BLS12-381"].contains(&curve.name());
    check_jobs(&curve, &cases[..if is_long() || is_first_of_its_kind { 130 } else { 18 }]);
    let mut seen = std::collections::HashSet::new();
    for multiplier in every_multiplier(&curve, &[]).iter().rev() {
        let searches = multiplier.method().to_string().starts_with("optimal");
        let is_new = seen.insert((multiplier.method(), is_long().then(|| multiplier.model())));
        let count = match is_long() {
            true if is_new => cases.len(),
            true => 80,
            false if is_new && is_first_of_its_kind && !searches => 400,
            false => 40,
        };
        check(multiplier, cases[..count].iter().cloned());
    }
}

#[test]
fn around_the_order_on_small_fields() {
    standard_curves().into_iter().filter(|curve| curve.field_bits() <= 384).for_each(around_the_order);
}

#[test]
fn around_the_order_on_large_fields() {
    standard_curves().into_iter().filter(|curve| curve.field_bits() > 384).for_each(around_the_order);
}

#[test]
fn custom_curves_at_every_limb_count() {
    for (bits, gap) in [(64, 59), (256, 189), (257, 93), (384, 317), (448, 203), (512, 569), (576, 789), (768, 825)] {
        let p: BigInt = (BigInt::from(1) << bits) - gap;
        // (1, 2) lies on y² = x³ + 5x − 2.
        let json = format!(r#"{{"form": "short-weierstrass", "field": {{"p": {p}}}, "a": 5, "b": -2}}"#);
        let oracle = Oracle::new(Curve::from_json(&json).unwrap());
        let cases = edge_cases(&oracle, &[Some((1.into(), 2.into()))], &p);
        check_jobs(&oracle.curve, &cases);
        for multiplier in every_multiplier(&oracle.curve, &[]) {
            check(&multiplier, cases.iter().cloned());
        }
    }
}

/// On a CPU without AVX-512 IFMA, nothing else runs the methods across lanes.
#[test]
fn every_method_on_the_twin_of_the_lanes() {
    for name in ["P-256", "secp256k1", "Ed25519"] {
        let oracle = Oracle::new(internal::with_cpu(&Curve::named(name).unwrap(), Cpu::twin()));
        let (curve, mut multipliers) = (&oracle.curve, oracle.curve.multipliers());
        let points = [oracle.plain(&curve.generator().unwrap()), oracle.identity()];
        let cases = edge_cases(&oracle, &points, &integer(&curve.order().unwrap()));
        multipliers.retain(|multiplier| internal::backend(multiplier).choice().kernel == "twin");
        assert!(multipliers.len() > 10 || !cfg!(target_arch = "x86_64"));
        multipliers.iter().for_each(|multiplier| check(multiplier, cases.iter().cloned()));
    }
}
