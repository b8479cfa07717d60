//! The first signature and the first verification of a fresh process, against warm ones.

use crate::harness::Timing;
use crate::report::{Case, Report};
use polyradix::{Curve, PublicKey, Scheme, SecretKey};
use serde::{Deserialize, Serialize};
use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

const FLAG: &str = "--first-call";
const PROCESSES: usize = 21;
/// Enough for every table to be full.
const WARMING: usize = 400;
const MESSAGE: &[u8] = b"pay 10";

/// The microseconds of one process.
#[derive(Serialize, Deserialize)]
struct Times {
    /// Making the curve, and the key from its bytes.
    set_up: f64,
    first: f64,
    warm: f64,
    /// The page faults of the first call.
    faults: f64,
}

fn timed<R>(work: impl FnOnce() -> R) -> (R, f64) {
    let start = Instant::now();
    (black_box(work()), start.elapsed().as_secs_f64() * 1e6)
}

fn page_faults() -> f64 {
    let mut usage = std::mem::MaybeUninit::uninit();
    // SAFETY: the call fills the structure.
    unsafe {
        assert_eq!(libc::getrusage(libc::RUSAGE_SELF, usage.as_mut_ptr()), 0);
        usage.assume_init().ru_minflt as f64
    }
}

fn measure<K>(set_up: impl FnOnce() -> K, call: impl Fn(&K)) -> Times {
    let (key, set_up) = timed(set_up);
    let before = page_faults();
    let (first, faults) = (timed(|| call(&key)).1, page_faults() - before);
    Times { set_up, first, faults, warm: (0..WARMING).map(|_| timed(|| call(&key)).1).fold(f64::MAX, f64::min) }
}

/// Prints the times of this process, if these arguments ask for them.
pub fn serve(arguments: &[String]) -> bool {
    let [flag, job, name, key, signature] = arguments else { return false };
    if flag != FLAG {
        return false;
    }
    let ([key, signature], scheme) = ([key, signature].map(|text| hex::decode(text).unwrap()), Scheme::default());
    let curve = || Curve::named(name).unwrap();
    let times = match job.as_str() {
        "sign" => measure(
            || SecretKey::from_bytes(&curve(), &key).unwrap(),
            |key| assert!(key.sign(MESSAGE, &scheme).unwrap() == signature),
        ),
        _ => measure(
            || PublicKey::from_bytes(&curve(), &key).unwrap(),
            |key| key.verify(MESSAGE, &signature, &scheme).unwrap(),
        ),
    };
    println!("{}", serde_json::to_string(&times).unwrap());
    true
}

pub fn run(report: &mut Report) {
    report.table(&[
        "Curve",
        "Job",
        "Curve and key, µs",
        "First call, µs",
        "Warm, µs",
        "First ÷ warm",
        "Its page faults",
    ]);
    for name in ["P-256", "secp256k1", "Ed25519"] {
        let secret = SecretKey::generate(&Curve::named(name).unwrap()).unwrap();
        let signature = hex::encode(secret.sign(MESSAGE, &Scheme::default()).unwrap());
        for (job, key) in
            [("verify", secret.public_key().point().to_bytes().unwrap()), ("sign", secret.to_bytes().to_vec())]
        {
            let process = |_| {
                let arguments = [FLAG, job, name, &hex::encode(&key), &signature];
                serde_json::from_slice(
                    &Command::new(std::env::current_exe().unwrap()).args(arguments).output().unwrap().stdout,
                )
                .unwrap()
            };
            let all: Vec<Times> = (0..PROCESSES).map(process).collect();
            let timing = |of: fn(&Times) -> f64| Timing::of(all.iter().map(of).collect());
            let (set_up, first, warm) = (timing(|t| t.set_up), timing(|t| t.first), timing(|t| t.warm));
            let faults = timing(|t| t.faults).median;
            let case = Case::new(name, job);
            let figures = [
                case.time("curve and key", set_up),
                case.time("first call", first),
                case.time("warm call", warm),
                case.quotient("first ÷ warm", first, warm),
                case.value("page faults of the first call", "count", faults),
            ];
            report.row(
                &format!("{name} | {job} | {set_up} | {first} | {warm} | {} | {faults}", warm.against(first)),
                figures,
            );
        }
    }
}
