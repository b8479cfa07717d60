//! The public library against plain affine arithmetic, on every tier of kernels.

mod binary;
mod brainpool;
mod byte_order;
mod curves;
mod fixed;
mod full_size;
mod generators;
mod jobs;
mod keys;
mod known_answers;
mod layouts;
mod numbers;
mod oracle;
mod packed;
mod pari;
mod points;
mod proof_curves;
mod quotients;
mod secret_text;
mod shapes;
mod shared_points;
mod signing;
mod subgroups;
mod tiny;
mod verification;
mod web_keys;
mod xdh;

use num_bigint::BigInt;
use polyradix::{Curve, Error, Multiplier, Scalar, Scalars, SecretScalar, internal};
use polyradix_engine::kernels::{Cpu, Tier};
use std::collections::HashSet;

fn scalar(k: &BigInt) -> Scalar {
    k.to_string().parse().unwrap()
}

fn secret(k: &Scalar) -> SecretScalar {
    SecretScalar::from_be_bytes(&k.to_be_bytes()).unwrap()
}

/// The magnitudes, at the width of the longest.
fn packed(scalars: &[Scalar]) -> Scalars {
    let all: Vec<_> = scalars.iter().map(Scalar::to_be_bytes).collect();
    let width = all.iter().map(Vec::len).max().unwrap_or(1);
    Scalars::from_bytes(all.iter().flat_map(|k| [&vec![0; width - k.len()][..], k].concat()).collect::<Vec<_>>(), width)
        .unwrap()
}

fn integer(k: &Scalar) -> BigInt {
    k.to_string().parse().unwrap()
}

fn random_scalar(rng: &mut fastrand::Rng, bits: usize) -> Scalar {
    scalar(&(0..bits).fold(BigInt::ZERO, |k, _| 2 * k + u8::from(rng.bool())))
}

fn curves_of_form(form: &str) -> Vec<Curve> {
    Curve::all().into_iter().filter(|curve| curve.to_json().contains(form)).collect()
}

/// The curve on each distinct set of kernels, the twins of those on vectors among them.
fn on_each_cpu(curve: &Curve) -> Vec<Curve> {
    let (cpus, mut seen) = (Tier::ALL.map(|(tier, _)| Cpu::new(tier)).into_iter().chain([Cpu::twin()]), HashSet::new());
    cpus.map(|cpu| internal::with_cpu(curve, cpu)).filter(|curve| seen.insert(internal::kernels(curve))).collect()
}

/// `auto`, what `methods` lists and `more`, in every model that takes them, once on each distinct kernel. A model
/// that is there to be compared takes one method on the slower kernels, which the kernels' own tests cover.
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
    let is_compiled_once = |m: &Multiplier| {
        shapes::MODELS[2..].iter().any(|&name| name != "extended-edwards" && m.model().to_string() == name)
    };
    all.reverse();
    all.retain(|m| !is_compiled_once(m) || seen.insert((m.method(), m.model())) || m.method().to_string() == "naf");
    all.reverse();
    let mut seen = HashSet::new();
    all.retain(|m| seen.insert((m.method(), m.model(), internal::backend(m).choice().kernel)));
    all
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
    let is_flag = |word: &str| word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic));
    assert!(!message.split([' ', '`', '(']).any(is_flag), "{message:?} names a flag, which a Rust program has not");
}
