//! Which of a file's blocks a job takes.

use super::block::{Block, Job, Kind};
use super::{bad, parameters};
use crate::Error;
use crate::keys::Position;
use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;
use der::asn1::AnyRef;
use spki::SubjectPublicKeyInfoRef;

/// The job and the rank of a label under which OpenSSL reads a key on our curves. The lowest rank is taken.
pub fn standard(label: &str) -> Option<(Job, u8)> {
    match label {
        "PUBLIC KEY" => Some((Job::Public, 0)),
        "CERTIFICATE" | "X509 CERTIFICATE" | "TRUSTED CERTIFICATE" => Some((Job::Public, 1)),
        "CERTIFICATE REQUEST" | "NEW CERTIFICATE REQUEST" => Some((Job::Public, 2)),
        "PRIVATE KEY" | "EC PRIVATE KEY" | "SM2 PRIVATE KEY" => Some((Job::Private, 0)),
        "EC PARAMETERS" | "SM2 PARAMETERS" => Some((Job::Parameters, 0)),
        _ => None,
    }
}

/// Whether a label names what the job needs, as `ECDSA PUBLIC KEY` and `ED25519 PRIVATE KEY` do.
fn names(label: &str, job: Job) -> bool {
    match job {
        Job::Public => label.contains("PUBLIC") || label.contains("CERTIFICATE"),
        Job::Private => label.contains("PRIVATE"),
        Job::Parameters => label.contains("PARAMETERS"),
    }
}

/// The lowest is taken, so any proper block comes before a displaced one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    displaced: bool,
    by_kind: u8,
}

/// A damaged block under a standard label has a rank too: to pass over it would give a key that was not meant.
fn rank(block: &Block, job: Job) -> Option<Rank> {
    let kind = block.open().map_or(Kind::Other, |(kind, _)| kind);
    let serves = kind.job() == Some(job);
    let Some(frame) = &block.frame else {
        return serves.then_some(Rank {
            displaced: false,
            by_kind: u8::from(kind == Kind::Certificate) + 2 * u8::from(kind == Kind::Request),
        });
    };
    let rank = match standard(&frame.label) {
        Some((own, rank)) => (own == job && (serves || kind == Kind::Other)).then_some(rank),
        None => (serves && names(&frame.label, job)).then_some(1),
    };
    Some(Rank { displaced: frame.displaced, by_kind: rank? })
}

/// The blocks that could serve one job, in the file's order.
pub struct Candidates<'b> {
    all: &'b [Block],
    job: Job,
    ranked: Vec<(Rank, &'b Block)>,
}

impl<'b> Candidates<'b> {
    pub fn new(all: &'b [Block], job: Job) -> Self {
        Self { all, job, ranked: all.iter().filter_map(|block| Some((rank(block, job)?, block))).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.ranked.is_empty()
    }

    /// The first of the lowest rank, opened.
    pub fn chosen(&self) -> Result<(Kind, AnyRef<'b>), Error> {
        let Some((_, block)) = self.ranked.iter().min_by_key(|(rank, _)| rank) else { return self.lacking() };
        match block.open()? {
            (Kind::Other, _) => bad(format!("{} holds {}", block.name(), Kind::Other.description())),
            opened => Ok(opened),
        }
    }

    /// The place of a `SubjectPublicKeyInfo`, from 1, among the different ones of an algorithm that we read, and their
    /// number, if there are several.
    pub fn position_of(&self, chosen: AnyRef) -> Option<Position> {
        let is_usable = |info: &AnyRef| {
            let info = info.decode_as::<SubjectPublicKeyInfoRef>();
            info.is_ok_and(|info| parameters::is_supported(&info.algorithm))
        };
        let mut seen = BTreeSet::new();
        let infos = self.ranked.iter().filter_map(|(_, block)| Some(block.open().ok()?.1)).filter(is_usable);
        let keys: Vec<_> = infos.map(AnyRef::value).filter(|&key| seen.insert(key)).collect();
        let index = keys.iter().position(|&key| key == chosen.value())?;
        (keys.len() > 1).then_some(Position { place: index + 1, count: keys.len() })
    }

    /// What the file holds instead.
    fn lacking<T>(&self) -> Result<T, Error> {
        let wanted = match self.job {
            Job::Public => "a public key or a certificate",
            Job::Private => "a private key",
            Job::Parameters => "a block of curve parameters",
        };
        let kind = |block: &Block| block.open().ok().map(|(kind, _)| kind);
        let telling = |block: &&'b Block| {
            let is_near =
                names(block.label(), self.job) || (self.job == Job::Private && kind(block) == Some(Kind::Encrypted));
            (!is_near, kind(block) == Some(Kind::Parameters))
        };
        let block = self.all.iter().min_by_key(telling).expect("a file has a block");
        let found = match block.label() {
            "SSH SIGNATURE" => "a signature of OpenSSH".into(),
            label if label.contains("SSH") && cfg!(feature = "ssh") => "an OpenSSH private key".into(),
            label if label.contains("SSH") => "an OpenSSH private key, which needs the feature `ssh`".into(),
            label if label.starts_with("PGP") => "an OpenPGP block".into(),
            label => match block.open()?.0 {
                kind if kind.job() == Some(self.job) || (label.contains("SA ") && kind == Kind::Integers) => {
                    format!("a block with the label {label}")
                }
                kind => kind.description().to_string(),
            },
        };
        bad(format!("{wanted} is needed, and the file holds {found}"))
    }
}
