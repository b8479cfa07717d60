//! The public library against plain affine arithmetic, on every tier of kernels.

mod curves;
mod full_size;
mod oracle;
mod points;
mod tiny;

use num_bigint::BigInt;
use polyradix::{Curve, Error, Multiplier, Scalar, internal};
use polyradix_engine::cpu::Tier;
use std::collections::HashSet;

fn scalar(k: &BigInt) -> Scalar {
    k.to_string().parse().unwrap()
}

fn integer(k: &Scalar) -> BigInt {
    k.to_string().parse().unwrap()
}

/// `auto`, what `methods` lists and `more`, in every model that takes them, once on each distinct kernel.
fn every_multiplier(curve: &Curve, more: &[String]) -> Vec<Multiplier> {
    let mut all = Vec::new();
    for (tier, _) in Tier::ALL {
        let curve = internal::with_tier(curve, tier);
        let listed = curve.multipliers();
        let models: HashSet<_> = listed.iter().map(Multiplier::model).collect();
        all.push(curve.multiplier(&Default::default(), None).unwrap());
        all.extend(listed);
        for (spec, model) in more.iter().flat_map(|spec| models.iter().map(move |model| (spec, model))) {
            all.push(curve.multiplier(&spec.parse().unwrap(), Some(*model)).unwrap());
        }
    }
    let mut seen = HashSet::new();
    all.retain(|m| seen.insert((m.method(), m.model(), internal::backend(m).kernel())));
    all
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
}
