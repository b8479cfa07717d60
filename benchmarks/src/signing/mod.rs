//! Signing, recovery, BIP-340 and the functions of RFC 7748, singly and in batches.

mod peers;

use crate::harness::{Timing, is_chosen, race, race_for, ranked, ratio, work};
use crate::inputs::{COUNT, kernels};
use crate::peers::crypto_mb;
use crate::report::{Case, Cells, Report};
use crate::without_avx512;
use polyradix::{Algorithm, Curve, Encoding, PublicKey, Scheme, SecretKey, Xdh, XdhPublicKey, XdhSecretKey};
use polyradix::{internal, sign_batch, verify_batch};
use polyradix_engine::kernels::{Cpu, Tier};
use std::ops::Range;

const ROWS: usize = 1024;
const ROUNDS: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Job {
    Sign,
    SignSm2,
    SignBip340,
    VerifyBip340,
    Recover,
    Agree,
}

const JOBS: [(&str, Job, &str); 16] = [
    ("P-256", Job::Sign, "sign"),
    ("P-384", Job::Sign, "sign"),
    ("P-521", Job::Sign, "sign"),
    ("secp256k1", Job::Sign, "sign"),
    ("secp256k1", Job::Recover, "recover"),
    ("secp256k1", Job::SignBip340, "sign BIP-340"),
    ("secp256k1", Job::VerifyBip340, "verify BIP-340"),
    ("Ed25519", Job::Sign, "sign"),
    ("Ed448", Job::Sign, "sign"),
    ("brainpoolP256r1", Job::Sign, "sign"),
    ("SM2", Job::Sign, "sign ECDSA"),
    ("SM2", Job::SignSm2, "sign SM2"),
    ("K-233", Job::Sign, "sign"),
    ("K-571", Job::Sign, "sign"),
    ("X25519", Job::Agree, "agree"),
    ("X448", Job::Agree, "agree"),
];

/// A key and a message of 32 bytes for each row. ECDSA takes that as a digest.
pub struct Rows {
    pub name: &'static str,
    pub job: Job,
    pub messages: Vec<[u8; 32]>,
    pub secrets: Vec<SecretKey>,
    pub keys: Vec<PublicKey>,
    pub pairs: Vec<(XdhSecretKey, XdhPublicKey)>,
    /// Ours.
    pub signatures: Vec<Vec<u8>>,
    scheme: Scheme,
}

impl Rows {
    fn new((name, job, _): (&'static str, Job, &str), tier: Tier, count: usize) -> Self {
        let (mut rng, plain) = (fastrand::Rng::with_seed(1), Scheme::default());
        let scheme = match job {
            Job::SignSm2 => plain.with_algorithm(Algorithm::Sm2),
            Job::SignBip340 | Job::VerifyBip340 => plain.with_algorithm(Algorithm::Bip340),
            Job::Recover => plain.with_encoding(Encoding::Recoverable).with_digest_given(),
            _ if name.starts_with("Ed") => plain,
            // Naming the hash makes it ECDSA on SM2 too.
            _ => plain.with_encoding(Encoding::Raw).with_hash("sha256".parse().unwrap()).with_digest_given(),
        };
        let messages = (0..count).map(|_| std::array::from_fn(|_| rng.u8(..))).collect();
        let (secrets, keys, pairs, signatures) = Default::default();
        let mut rows = Self { name, job, messages, secrets, keys, pairs, signatures, scheme };
        if let Ok(function) = name.parse::<Xdh>() {
            let model = internal::xdh_with_cpu(&XdhSecretKey::generate(function).unwrap(), Cpu::new(tier)).0;
            let length = model.to_bytes().len();
            let mut key = || internal::xdh_like(&model, &[0; 56].map(|_| rng.u8(..))[..length]).unwrap();
            rows.pairs = (0..count).map(|_| (key(), key().public_key())).collect();
            return rows;
        }
        let curve = internal::with_tier(&Curve::named(name).unwrap(), tier);
        let mut fill = |bytes: &mut [u8]| {
            rng.fill(bytes);
            Ok(())
        };
        rows.secrets = (0..count).map(|_| SecretKey::generate_with(&curve, &mut fill).unwrap()).collect();
        rows.keys = rows.secrets.iter().map(SecretKey::public_key).collect();
        rows.signatures = rows.sign(0..count);
        rows
    }

    fn sign(&self, rows: Range<usize>) -> Vec<Vec<u8>> {
        let items: Vec<_> = rows.map(|i| (&self.secrets[i], &self.messages[i][..])).collect();
        sign_batch(&items, &self.scheme, 1).unwrap()
    }

    fn single(&self, i: usize) -> Vec<u8> {
        let Self { messages, signatures, scheme, .. } = self;
        match self.job {
            Job::Agree => self.pairs[i].0.ecdh(&self.pairs[i].1).unwrap().as_bytes().into(),
            Job::VerifyBip340 => vec![self.keys[i].verify(&messages[i], &signatures[i], scheme).is_ok().into()],
            Job::Recover => {
                let key = PublicKey::recover(self.keys[i].curve(), &messages[i], &signatures[i], scheme);
                key.unwrap().point().to_bytes().unwrap()
            }
            _ => self.secrets[i].sign(&messages[i], scheme).unwrap(),
        }
    }

    fn batch(&self, rows: Range<usize>) -> Vec<Vec<u8>> {
        match self.job {
            Job::Agree => {
                let pairs: Vec<_> = self.pairs[rows].iter().map(|(key, peer)| (key, peer)).collect();
                XdhSecretKey::ecdh_batch(&pairs, 1).unwrap().into_iter().map(|x| x.unwrap().as_bytes().into()).collect()
            }
            Job::VerifyBip340 => {
                let items: Vec<_> =
                    rows.map(|i| (&self.keys[i], &self.messages[i][..], &self.signatures[i][..])).collect();
                verify_batch(&items, &self.scheme, 1)
                    .unwrap()
                    .iter()
                    .map(|verdict| vec![verdict.is_ok().into()])
                    .collect()
            }
            _ => self.sign(rows),
        }
    }

    /// Panics unless a peer's result is ours, or is a signature with another nonce that holds.
    fn check(&self, peer: &str, i: usize, result: &[u8]) {
        // OpenSSL's identifier is empty.
        let plain = Scheme::default().with_context(b"");
        let scheme = if self.job == Job::SignSm2 { &plain } else { &self.scheme };
        let holds = || self.keys[i].verify(&self.messages[i], result, scheme).is_ok();
        assert!(result == self.single(i) || holds(), "{peer} disagrees on {}", self.name);
    }
}

/// The cells of a race of single calls.
fn singly(rows: &Rows, case: &Case) -> Cells {
    let mut peers = peers::calls(rows);
    peers.iter_mut().for_each(|(name, call)| (0..32).for_each(|i| rows.check(name, i, &call(i))));
    let theirs = peers.iter_mut().map(|(_, call)| work(call));
    let times = race([work(|i| rows.single(i))].into_iter().chain(theirs).collect());
    let (name, peer) = ranked(peers.iter().map(|&(name, _)| name).collect(), &times[1..])[0];
    Cells {
        markdown: format!("{name} | {peer} | {} | {}", times[0], ratio(times[0], peer)),
        figures: vec![case.time("single call", times[0]).against(name, peer)],
    }
}

/// The cells of a batch. crypto_mb is given its nonces of ECDSA, so the time of ours is taken off in the race.
fn in_a_batch(rows: &Rows, case: &Case, tier: Tier) -> Cells {
    let range = |round: usize| round * ROWS..(round + 1) * ROWS;
    let peer = match rows.job {
        Job::VerifyBip340 => {
            let call = std::cell::RefCell::new(peers::calls(rows).remove(0).1);
            let each = move |range: Range<usize>| range.map(&mut **call.borrow_mut()).collect();
            Some(("libsecp256k1, singly,", Box::new(each) as crate::peers::Batch))
        }
        _ => {
            let intel = (tier == Tier::Native).then(|| crypto_mb::signing(rows)).flatten();
            intel.map(|batch| ("crypto_mb", batch)).or_else(|| peers::lib25519_batch(rows))
        }
    };
    rows.batch(0..64).iter().enumerate().for_each(|(i, result)| assert!(*result == rows.single(i)));
    peer.iter()
        .for_each(|(name, batch)| batch(0..64).iter().enumerate().for_each(|(i, result)| rows.check(name, i, result)));
    let is_given_nonces = rows.job == Job::Sign && !rows.name.starts_with("Ed") && peer.is_some();
    let nonce = |i: usize| internal::draw_nonce(&rows.secrets[i], &rows.messages[i], &rows.scheme).unwrap();
    let nonces = work(|round| range(round).filter(|_| is_given_nonces).for_each(nonce));
    let theirs = peer.iter().map(|(_, batch)| work(|round| batch(range(round))));
    let times =
        race_for(ROUNDS, 1, ROWS, [work(|round| rows.batch(range(round))), nonces].into_iter().chain(theirs).collect());
    let rest = Timing { min: times[0].min - times[1].min, median: times[0].median - times[1].median };
    let mut figures = vec![case.time("batch", times[0])];
    if is_given_nonces {
        figures.extend([case.time("nonce", times[1]), case.time("batch without the nonce", rest)]);
    }
    if let Some((name, _)) = &peer {
        let raced = figures.pop().unwrap();
        figures.push(raced.against(name.trim_end_matches(','), times[2]));
    }
    let race = peer.map_or("|".into(), |(name, _)| format!("{name} {} | {}", times[2], ratio(rest, times[2])));
    let own = if is_given_nonces { format!(", of which {:.2} for the nonce", times[1].min) } else { String::new() };
    Cells { markdown: format!("{}{own} | {race}", times[0]), figures }
}

/// The cells of job number `index`: singly, and then in a batch if it has any.
fn cells(index: usize, tier: Tier) -> Vec<Cells> {
    let job @ (name, kind, label) = JOBS[index];
    let has_batch = kind != Job::Recover && !["Ed448", "brainpoolP256r1", "SM2", "K-571"].contains(&name);
    let rows = Rows::new(job, tier, if has_batch { ROWS * ROUNDS } else { COUNT });
    let case = Case::new(name, label).on(kernels(tier));
    let mut cells = vec![singly(&rows, &case)];
    if has_batch {
        cells.push(in_a_batch(&rows, &case, tier));
    }
    cells
}

/// What the other build measures for [`run`].
pub fn without_avx512(index: &str) -> Vec<Cells> {
    cells(index.parse().unwrap(), Tier::Avx2)
}

pub fn run(report: &mut Report) {
    let both = |i: usize| {
        (JOBS[i], [without_avx512::cells(&["signing", &i.to_string()]), cells(i, Tier::Native)].map(Vec::into_iter))
    };
    let mut all: Vec<_> = (0..JOBS.len()).filter(|&i| is_chosen(JOBS[i].0)).map(both).collect();
    let single = [
        "Curve",
        "Job",
        "Without AVX-512: peer",
        "Peer µs",
        "Ours µs",
        "Ratio",
        "With it: peer",
        "Peer µs",
        "Ours µs",
        "Ratio",
    ];
    let batch =
        ["Curve", "Job in a batch", "Without AVX-512: µs", "Peer µs", "Ratio", "With it: µs", "Peer µs", "Ratio"];
    for columns in [&single[..], &batch] {
        report.table(columns);
        for ((name, _, label), [without, with]) in &mut all {
            if let (Some(without), Some(with)) = (without.next(), with.next()) {
                report.row_of_both(&format!("{name} | {label}"), without, with);
            }
        }
    }
}
