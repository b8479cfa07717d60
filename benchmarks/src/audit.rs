//! `verify --batch` on long logs.

use crate::harness::{race_for, work};
use crate::report::{Case, Report};
use crate::resources::measure;
use polyradix::{Curve, Scheme, SecretKey, sign_batch, verify_mixed_batch};
use std::fmt::Write;
use std::time::Instant;

const ROWS: usize = 1_000_000;
/// The keys of each kind. The rows take all the keys in turn.
const KEYS: usize = 3;
const KINDS: [(&str, &str); 4] =
    [("P-256", "ES256"), ("Ed25519", "EdDSA"), ("P-384", "ES384"), ("secp256k1", "ES256K")];

/// The verdict that row i is made to have.
fn planted(i: usize) -> &'static str {
    match i % 9973 {
        17 => "invalid",
        5000 => "malformed",
        _ => "valid",
    }
}

/// A million mixed rows, against the library's own batch on rows that are already in memory. The difference goes to reading CSV and hex.
pub fn run(report: &mut Report) {
    let (folder, count) = (tempfile::tempdir().unwrap(), KEYS * KINDS.len());
    let [set, log] = ["set", "log"].map(|name| folder.path().join(name).display().to_string());
    let kind = |key: usize| KINDS[key % KINDS.len()];
    let secrets: Vec<_> =
        (0..count).map(|key| SecretKey::generate(&Curve::named(kind(key).0).unwrap()).unwrap()).collect();
    let schemes: Vec<_> =
        (0..count).map(|key| Scheme::default().with_algorithm(kind(key).1.parse().unwrap())).collect();
    let keys: Vec<_> = secrets.iter().map(|key| key.public_key().prepared()).collect();
    let members: Vec<_> =
        keys.iter().enumerate().map(|(i, key)| key.to_jwk(Some(&format!("key-{i}"))).unwrap()).collect();
    std::fs::write(&set, format!(r#"{{"keys": [{}]}}"#, members.join(","))).unwrap();

    let mut messages: Vec<_> = (0..ROWS).map(|i| format!("eyJhbGciOiJFUzI1NiJ9.{i:0120}")).collect();
    let mut signatures = vec![Vec::new(); ROWS];
    for (key, secret) in secrets.iter().enumerate() {
        let items: Vec<_> = messages[key..].iter().step_by(count).map(|message| (secret, message.as_bytes())).collect();
        let places = signatures[key..].iter_mut().step_by(count);
        places.zip(sign_batch(&items, &schemes[key], 0).unwrap()).for_each(|(place, signature)| *place = signature);
    }
    let mut text = String::from("kid,algorithm,message,signature\n");
    for i in 0..ROWS {
        match planted(i) {
            "invalid" => messages[i].push('0'),
            "malformed" => signatures[i].truncate(40),
            _ => {}
        }
        let digits = hex::encode(&signatures[i]);
        writeln!(text, "key-{},{},{},{digits}", i % count, kind(i % count).1, messages[i]).unwrap();
    }
    std::fs::write(&log, text).unwrap();

    let item = |i: usize| (&keys[i % count], messages[i].as_bytes(), &signatures[i][..], &schemes[i % count]);
    let (items, mut best): (Vec<_>, _) = ((0..ROWS).map(item).collect(), [f64::MAX, f64::MAX, 0.0]);
    for _ in 0..3 {
        let start = Instant::now();
        let verdicts = verify_mixed_batch(&items, 0).unwrap();
        let library = start.elapsed().as_secs_f64();
        assert!(verdicts.iter().enumerate().all(|(i, verdict)| verdict.is_ok() == (planted(i) == "valid")));
        let (seconds, mib, output) = measure(["verify", "--batch", &log, "--key", &set]);
        let expected = |(i, line): (usize, &str)| line.starts_with(&format!("{},{},", i + 2, planted(i)));
        assert_eq!(output.lines().skip(1).enumerate().filter(|&row| expected(row)).count(), ROWS);
        best = [best[0].min(library), best[1].min(seconds), mib.max(best[2])];
    }
    report.table(&["Rows", "Library, s", "`verify --batch`, s", "Ratio", "Peak MiB"]);
    let [library, command, mib] = best;
    let case = Case::new("", &format!("{ROWS} mixed rows"));
    let figures = [
        case.value("library", "s", library),
        case.value("verify --batch", "s", command),
        case.value("library ÷ verify --batch", "ratio", library / command),
        case.value("peak memory", "MiB", mib),
    ];
    report.row(&format!("{ROWS} | {library:.2} | {command:.2} | {:.2} | {mib:.1}", library / command), figures);
}

/// A log of Ed25519 with a key for each row, against one in which every row has the same.
pub fn keys(report: &mut Report) {
    const ROWS: usize = 100_000;
    let (folder, curve) = (tempfile::tempdir().unwrap(), Curve::named("Ed25519").unwrap());
    let secrets: Vec<_> = (0..ROWS).map(|_| SecretKey::generate(&curve).unwrap()).collect();
    let messages: Vec<_> = (0..ROWS).map(|i| format!("pay {i}")).collect();
    let logs = [1, ROWS].map(|keys| {
        let items: Vec<_> = (0..ROWS).map(|i| (&secrets[i % keys], messages[i].as_bytes())).collect();
        let mut text = String::from("key,message,signature\n");
        for (i, signature) in sign_batch(&items, &Scheme::default(), 0).unwrap().iter().enumerate() {
            let key = hex::encode(items[i].0.public_key().point().to_bytes().unwrap());
            writeln!(text, "{key},{},{}", messages[i], hex::encode(signature)).unwrap();
        }
        let log = folder.path().join(keys.to_string()).display().to_string();
        std::fs::write(&log, text).unwrap();
        log
    });
    let verify = |log: &str| {
        let (.., output) = measure(["verify", "--batch", log, "--curve", "Ed25519", "--threads", "1"]);
        assert_eq!(output.matches(",valid,").count(), ROWS);
    };
    let times = race_for(3, 1, ROWS, logs.iter().map(|log| work(|_| verify(log))).collect());
    report.table(&["One key, µs a row", "A key for each row, µs", "Quotient"]);
    let case = Case::new("Ed25519", &format!("verify --batch of {ROWS} rows on one thread"));
    let figures = [
        case.time("one key", times[0]),
        case.time("a key for each row", times[1]),
        case.quotient("each ÷ one", times[1], times[0]),
    ];
    report.row(&format!("{} | {} | {}", times[0], times[1], times[0].against(times[1])), figures);
}
