//! A device's whole job: the functions of a signature or a key agreement, in one unit that shares its field.
//!
//! `build` puts a unit together from the choices that `plan` makes, and `answers` writes its test.

mod answers;
mod build;
mod hash;
mod plan;

pub use hash::Sha2;

use crate::files::{self, commented};
use crate::group::PrimeSubgroup;
use crate::method::{OPTIMISED_SPARE, UNOPTIMISED_SPARE};
use crate::templates::render;
use crate::{Device, Footprint, check_prefix};
use minijinja::{Value, context};
use polyradix::{Curve, Error, PublicKey};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Job {
    PublicKey,
    Ecdh,
    Sign,
    Verify,
    /// With the key of the request, and no other.
    VerifyFixed,
    Decompress,
    Der,
    Hash,
}

impl Job {
    pub const ALL: [Self; 8] = [
        Self::PublicKey,
        Self::Ecdh,
        Self::Sign,
        Self::Verify,
        Self::VerifyFixed,
        Self::Decompress,
        Self::Der,
        Self::Hash,
    ];

    /// As `--jobs` spells it.
    pub fn name(self) -> &'static str {
        ["public-key", "ecdh", "sign", "verify", "verify-fixed", "decompress", "der", "hash"][self as usize]
    }

    fn has_secret(self) -> bool {
        matches!(self, Self::PublicKey | Self::Ecdh | Self::Sign)
    }

    fn functions(self, scheme: Scheme) -> &'static [&'static str] {
        match self {
            Self::PublicKey => &["ec_public_key"],
            Self::Ecdh => &["ec_ecdh"],
            Self::Sign if scheme == Scheme::Ed25519 => &["ec_sign", "ec_sign_with_pair"],
            Self::Sign => &["ec_sign"],
            Self::Verify => &["ec_verify"],
            Self::VerifyFixed => &["ec_verify_fixed"],
            Self::Decompress => &["ec_decompress"],
            Self::Der if scheme == Scheme::Sec1 => {
                &["ec_public_key_from_der", "ec_signature_from_der", "ec_signature_to_der"]
            }
            Self::Der => &["ec_public_key_from_der"],
            Self::Hash => &["ec_hash_start", "ec_hash_update", "ec_hash_finish"],
        }
    }
}

/// What the keys belong to.
pub enum Domain {
    Curve(Curve),
    X25519,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scheme {
    /// ECDSA and ECDH.
    Sec1,
    Ed25519,
    X25519,
}

pub struct JobRequest {
    pub domain: Domain,
    pub jobs: Vec<Job>,
    /// The key whose table is built into flash.
    pub key: Option<PublicKey>,
    /// By default, the shortest that is as long as the order.
    pub hash: Option<Sha2>,
    /// The most bytes of stack.
    pub max_ram: Option<usize>,
    /// The most bytes of code and tables.
    pub max_flash: Option<usize>,
    pub target: Device,
    /// What goes before each public name: nothing, or an identifier.
    pub prefix: String,
    /// The command line, for the header.
    pub command: String,
}

/// A function that multiplies a point.
pub struct FunctionReport {
    pub name: String,
    pub method: String,
    pub is_constant_time: bool,
    /// The predicted mean, apart from any hashing.
    pub instructions: u64,
}

/// What the header states.
pub struct JobReport {
    pub functions: Vec<FunctionReport>,
    /// Upper bounds.
    pub footprint: Footprint,
}

pub const JOB_FILES: [&str; 4] = ["ec.h", "ec.c", "ec_test.c", "CMakeLists.txt"];

/// Whether it is the library's curve of this name, and not only equal to it or called so.
fn is_named(curve: &Curve, name: &str) -> bool {
    curve.name() == name && Curve::named(name).is_ok_and(|named| named == *curve)
}

/// A request that has been checked, with what it implies.
struct Brief<'r> {
    request: &'r JobRequest,
    group: PrimeSubgroup,
    scheme: Scheme,
    jobs: Vec<Job>,
    hash: Sha2,
}

impl<'r> Brief<'r> {
    fn of(request: &'r JobRequest) -> Result<Self, Error> {
        let ed25519 = Curve::named("Ed25519")?;
        let (curve, scheme) = match &request.domain {
            Domain::X25519 => (&ed25519, Scheme::X25519),
            Domain::Curve(curve) if is_named(curve, "Ed25519") => (curve, Scheme::Ed25519),
            Domain::Curve(curve) => (curve, Scheme::Sec1),
        };
        let (group, mut jobs) = (PrimeSubgroup::of(curve)?, request.jobs.clone());
        let hashes = scheme == Scheme::Ed25519 && (request.key.is_some() || jobs.iter().any(|&job| job != Job::Der));
        jobs.extend(request.key.is_some().then_some(Job::VerifyFixed));
        jobs.extend((hashes || jobs.contains(&Job::Sign)).then_some(Job::Hash));
        jobs.sort();
        jobs.dedup();
        let usual = if scheme == Scheme::Ed25519 { Sha2::Sha512 } else { Sha2::for_order(group.bits()) };
        let brief = Self { request, group, scheme, jobs, hash: request.hash.unwrap_or(usual) };
        brief.objection().map_or(Ok(brief), |cause| Err(Error::Method(cause)))
    }

    /// Why the jobs cannot be written.
    fn objection(&self) -> Option<String> {
        let (curve, key) = (&self.group.curve, self.request.key.as_ref());
        let lacking = self.jobs.iter().find(|job| match self.scheme {
            Scheme::Sec1 => false,
            Scheme::Ed25519 => matches!(job, Job::Ecdh | Job::Decompress),
            Scheme::X25519 => matches!(job, Job::Sign | Job::Verify | Job::VerifyFixed | Job::Decompress),
        });
        let is_even_degree = self.group.prime().is_none() && curve.field_bits().is_multiple_of(2);
        Some(match (lacking, key) {
            _ if self.scheme == Scheme::Sec1 && self.group.is_edwards() => {
                format!("jobs need a Weierstrass or binary curve, Ed25519 or X25519, and {} is none", curve.name())
            }
            (Some(job), _) => format!(
                "{} has no job {}; Ed25519 signs, X25519 agrees, and the keys of both are compressed already",
                self.name(),
                job.name()
            ),
            (_, None) if self.has(Job::VerifyFixed) => "the job verify-fixed needs --key".into(),
            (_, Some(key)) if key.curve() != curve => {
                format!("the key is on the curve {}, and not on {}", key.curve().name(), curve.name())
            }
            _ if self.scheme == Scheme::Ed25519 && self.hash != Sha2::Sha512 => "Ed25519 hashes with sha512".into(),
            _ if self.request.hash.is_some() && !self.has(Job::Hash) => "--hash needs the job sign or hash".into(),
            _ if self.has(Job::Decompress) && is_even_degree => "decompress needs a binary field of odd degree".into(),
            _ => return None,
        })
    }

    fn name(&self) -> &str {
        if self.scheme == Scheme::X25519 { "X25519" } else { self.group.curve.name() }
    }

    fn has(&self, job: Job) -> bool {
        self.jobs.contains(&job)
    }

    fn has_secret(&self) -> bool {
        self.jobs.iter().any(|job| job.has_secret())
    }

    /// The names of the functions that are not static, without the prefix.
    fn functions(&self) -> Vec<&'static str> {
        self.jobs.iter().flat_map(|job| job.functions(self.scheme)).copied().collect()
    }

    fn public_key_bytes(&self) -> usize {
        self.group.field_bytes() * if self.scheme == Scheme::Sec1 { 2 } else { 1 }
    }

    fn header(&self, report: &JobReport) -> Result<String, Error> {
        let Self { request, group, scheme, .. } = self;
        let key = request.key.as_ref().map(|key| key.point().to_bytes()).transpose()?.unwrap_or_default();
        let work = report
            .functions
            .iter()
            .map(|f| format!("{} by {}, about {} instructions", f.name, f.method, f.instructions));
        let values = context! {
            scheme => if *scheme == Scheme::Sec1 { "ECDSA or ECDH" } else { self.name() },
            is_25519 => *scheme != Scheme::Sec1,
            is_constant_time => self.has_secret(),
            functions => Value::from_iter(self.functions()),
            prefix => request.prefix.as_str(),
            PREFIX => request.prefix.to_uppercase(),
            curve => commented(self.name()),
            command => commented(&request.command),
            target => request.target.name(),
            build => request.target.core().build,
            flash => report.footprint.flash,
            stack => report.footprint.stack,
            work => Value::from_iter(work),
            version => env!("CARGO_PKG_VERSION"),
            scalar_bytes => group.scalar_bytes(),
            field_bytes => group.field_bytes(),
            public_key_bytes => self.public_key_bytes(),
            key => key.iter().take(12).map(|byte| format!("{byte:02x}")).collect::<String>(),
            hash => self.hash.name().replace("sha", "SHA-"),
            hash_bytes => self.hash.bytes(),
            hash_word_bits => 8 * self.hash.word_bytes(),
            OPTIMISED_SPARE,
            UNOPTIMISED_SPARE,
        };
        Ok(render("files/ec.h", values))
    }

    /// The macros by which the source spells its public names without their prefix.
    fn aliases(&self) -> String {
        let (prefix, upper) = (&self.request.prefix, self.request.prefix.to_uppercase());
        if prefix.is_empty() {
            return String::new();
        }
        let names = self.functions().into_iter().chain(["ec_hash_state"]);
        let aliases: String = names.map(|name| format!("#define {name} {prefix}{name}\n")).collect();
        format!("{aliases}#undef EC_OWN_HASH\n#ifdef {upper}EC_OWN_HASH\n#define EC_OWN_HASH\n#endif\n")
    }
}

/// The text of each of [`JOB_FILES`], and what they hold.
pub fn emit_jobs(request: &JobRequest) -> Result<([String; 4], JobReport), Error> {
    check_prefix(&request.prefix)?;
    let brief = Brief::of(request)?;
    let (unit, report) = plan::choose(&brief)?;
    let source = files::source(JOB_FILES[0], &brief.aliases(), &unit, &brief.functions());
    let cmake = context! { prefix => request.prefix.as_str(), target => request.target.name() };
    Ok(([brief.header(&report)?, source, answers::test(&brief)?, render("files/CMakeLists.txt", cmake)], report))
}
