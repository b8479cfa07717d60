//! `verify --batch` on a million mixed rows, against the library's own batch on rows that are already in memory.
//! The difference goes to reading CSV and hex.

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
