//! Tables for a fixed point, and batches that build their own.

use crate::{assert_refused, random_scalar};
use polyradix::{Curve, FixedBase};

#[test]
fn tables_keep_their_budget_and_agree_with_double_and_add() {
    let mut rng = fastrand::Rng::with_seed(9);
    for curve in ["P-256", "secp160r1", "K-283", "B-163"].map(|name| Curve::named(name).unwrap()) {
        let plain = curve.multiplier(&"binary".parse().unwrap(), None).unwrap();
        let p = curve.generator().unwrap().mul_vartime(&3.into());
        let budgets = [200, 5_000, 100_000].map(|bytes| (FixedBase::within_bytes(&p, bytes).unwrap(), bytes));
        assert!(budgets.iter().all(|(table, bytes)| (bytes / 3..=*bytes).contains(&table.bytes())));
        for table in
            budgets.map(|(table, _)| table).into_iter().chain((1..=10).map(|w| FixedBase::with_width(&p, w).unwrap()))
        {
            let k = -random_scalar(&mut rng, curve.field_bits());
            assert_eq!(table.mul_vartime(&k), plain.mul_vartime(&p, &k), "{table:?}");
        }
        assert_refused(FixedBase::with_width(&p, 21), "64 MiB");
        assert_refused(FixedBase::with_width(&p, 0), "from 1");
    }
}

#[test]
fn a_batch_with_repeated_points_keeps_its_order() {
    let mut rng = fastrand::Rng::with_seed(10);
    for curve in ["P-192", "K-163"].map(|name| Curve::named(name).unwrap()) {
        let [plain, auto] = ["binary", "auto"].map(|spec| curve.multiplier(&spec.parse().unwrap(), None).unwrap());
        let g = curve.generator().unwrap();
        for _ in 0..2 {
            let mut row = |i| (g.mul_vartime(&[0, 1, 2, -2, i][rng.usize(..5)].into()), random_scalar(&mut rng, 200));
            let rows: Vec<_> = (0..300).map(&mut row).collect();
            let expected: Vec<_> = rows.iter().map(|(p, k)| plain.mul_vartime(p, k).unwrap()).collect();
            assert_eq!(auto.mul_batch_vartime(&rows).unwrap(), expected);
        }
    }
}

#[test]
fn a_compiled_scalar_serves_any_point_by_any_method() {
    let mut rng = fastrand::Rng::with_seed(16);
    for curve in ["secp160r1", "E-222", "K-163"].map(|name| Curve::named(name).unwrap()) {
        let (g, k) = (curve.generator().unwrap(), random_scalar(&mut rng, 150));
        let points = [curve.identity(), g.mul_vartime(&k), g];
        for (multiplier, k) in curve.multipliers().iter().zip([-k.clone(), k, 0.into()].iter().cycle()) {
            let compiled = multiplier.compile_vartime(k).unwrap();
            assert!(points.iter().all(|p| compiled.mul_vartime(p).unwrap() == p.mul_vartime(k)), "{multiplier:?}");
        }
    }
}

#[test]
fn results_stay_the_same_while_the_generators_tables_grow() {
    for name in ["secp256k1", "Ed25519", "K-233"] {
        // A curve on chosen kernels has tables of its own.
        let curve =
            polyradix::internal::with_tier(&Curve::named(name).unwrap(), polyradix_engine::kernels::Tier::Native);
        let (g, rng) = (curve.generator().unwrap(), &mut fastrand::Rng::with_seed(4));
        let (start, step) = (crate::random_scalar(rng, 220), crate::random_scalar(rng, 220));
        // Twice the generator has no table.
        let p = g.add_vartime(&g).unwrap();
        let twice_step = p.mul_vartime(&step);
        let mut expected = p.mul_vartime(&start);
        for i in 0..260 {
            let k = crate::scalar(&(2 * (crate::integer(&start) + i * crate::integer(&step))));
            assert_eq!(g.mul(&crate::secret(&k)), expected, "{name} at {i}");
            expected = expected.add_vartime(&twice_step).unwrap();
            assert_eq!(curve.double_mul_vartime(&k, &step, &p).unwrap(), expected, "{name} at {i}");
        }
    }
}
