//! A curve file that is read is written as one that reads the same, and its order is its generator's.
#![no_main]

use polyradix::Curve;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(curve) = Curve::from_json(text) else { return };
    assert_eq!(Curve::from_json(&curve.to_json()).unwrap().to_json(), curve.to_json());
    if let (Ok(g), Some(order)) = (curve.generator(), curve.order()) {
        assert!(g.mul_vartime(&order).is_identity());
        assert_eq!(g.mul_vartime(&3.into()), g.add_vartime(&g).unwrap().add_vartime(&g).unwrap());
    }
});
