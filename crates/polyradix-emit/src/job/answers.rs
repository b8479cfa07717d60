//! Known answers from the library, for the test that goes with the jobs.

use super::{Brief, Job, Scheme};
use crate::answers::{big_endian, encoded};
use crate::group::PrimeSubgroup;
use crate::templates::render;
use crate::unit::initializer;
use minijinja::{Value, context};
use num_bigint::{BigInt, BigUint};
use polyradix::{AnyPublicKey, Encoding, Error, Hash, PublicKey, SecretKey, Xdh, XdhSecretKey};

/// Arrays by name, and expressions in C that are 1 for a wrong answer.
struct Answers<'b> {
    brief: &'b Brief<'b>,
    rng: fastrand::Rng,
    arrays: Vec<(&'static str, Vec<u8>)>,
    checks: Vec<String>,
}

/// A private key, and its public key as the emitted code holds it and as DER.
struct KeyPair {
    private: Vec<u8>,
    public: Vec<u8>,
    any: AnyPublicKey,
}

impl<'b> Answers<'b> {
    fn new(brief: &'b Brief) -> Self {
        Self { brief, rng: fastrand::Rng::with_seed(1), arrays: Vec::new(), checks: Vec::new() }
    }

    fn bytes(&mut self, length: usize) -> Vec<u8> {
        (0..length).map(|_| self.rng.u8(..)).collect()
    }

    /// From 1 to the order less 1.
    fn unit(&mut self) -> BigInt {
        let group = &self.brief.group;
        BigInt::from(BigUint::from_bytes_be(&self.bytes(group.scalar_bytes()))) % (&group.order - 1u32) + 1u32
    }

    fn key_pair(&mut self) -> Result<KeyPair, Error> {
        let Brief { group, scheme, .. } = self.brief;
        let private = match scheme {
            Scheme::Sec1 => big_endian(self.unit().magnitude(), group.scalar_bytes()),
            _ => self.bytes(32),
        };
        let any = match scheme {
            Scheme::X25519 => AnyPublicKey::Xdh(XdhSecretKey::from_bytes(Xdh::X25519, &private)?.public_key()),
            _ => AnyPublicKey::Curve(SecretKey::from_bytes(&group.curve, &private)?.public_key()),
        };
        let public = if *scheme == Scheme::Sec1 { encoded(group, any.on_curve()?.point()) } else { any.to_bytes()? };
        Ok(KeyPair { private, public, any })
    }

    /// The call must succeed, and leave this array in `out`.
    fn gives(&mut self, call: &str, expected: &str) {
        self.checks.push(format!("DIFFERS({}{call}, {expected})", self.brief.request.prefix));
    }

    fn returns(&mut self, call: &str, status: &str) {
        self.checks.push(format!("{}{call} != {status}", self.brief.request.prefix));
    }

    fn agreement(&mut self, own: &KeyPair) -> Result<(), Error> {
        let peer = self.key_pair()?;
        let secret = match &peer.any {
            AnyPublicKey::Xdh(key) => XdhSecretKey::from_bytes(Xdh::X25519, &own.private)?.ecdh(key)?,
            key => SecretKey::from_bytes(&self.brief.group.curve, &own.private)?.ecdh(key.on_curve()?)?,
        };
        self.arrays.extend([("PEER", peer.public), ("SECRET", secret.as_bytes().to_vec())]);
        self.gives("ec_ecdh(out, PRIVATE_KEY, PEER)", "SECRET");
        self.returns("ec_ecdh(out, PRIVATE_KEY, ZEROS)", "EC_BAD_PUBLIC_KEY");
        Ok(())
    }

    fn signatures(&mut self, own: &KeyPair, hash: Hash) -> Result<(), Error> {
        let (brief, data, random) = (self.brief, self.bytes(self.brief.hash.bytes()), self.bytes(32));
        let (key, mut scheme) =
            (SecretKey::from_bytes(&brief.group.curve, &own.private)?, polyradix::Scheme::default());
        if brief.scheme == Scheme::Sec1 {
            scheme = scheme.with_hash(hash).with_unchecked_digest().with_encoding(Encoding::Raw);
        }
        let hedged = scheme.clone().with_entropy(random.clone().try_into().expect("they are 32"));
        self.arrays.extend([("SIGNATURE", key.sign(&data, &scheme)?), ("HEDGED", key.sign(&data, &hedged)?)]);
        if brief.has(Job::Sign) {
            self.gives("ec_sign(out, PRIVATE_KEY, DATA, sizeof DATA, 0)", "SIGNATURE");
            self.gives("ec_sign(out, PRIVATE_KEY, DATA, sizeof DATA, RANDOM)", "HEDGED");
        }
        if brief.has(Job::Sign) && brief.scheme == Scheme::Ed25519 {
            self.arrays.push(("PAIR", [&own.private[..], &own.public].concat()));
            self.gives("ec_sign_with_pair(out, PAIR, DATA, sizeof DATA, 0)", "SIGNATURE");
        }
        if brief.has(Job::Verify) {
            self.returns("ec_verify(PUBLIC_KEY, DATA, sizeof DATA, SIGNATURE)", "EC_OK");
            self.returns("ec_verify(ZEROS, DATA, sizeof DATA, SIGNATURE)", "EC_BAD_PUBLIC_KEY");
            self.returns("ec_verify(PUBLIC_KEY, DATA, sizeof DATA, ZEROS)", "EC_BAD_SIGNATURE");
        }
        // On a toy curve a signature may well hold for other data, or for another key.
        if brief.has(Job::Verify) && brief.group.bits() >= 64 {
            self.returns("ec_verify(PUBLIC_KEY, RANDOM, sizeof RANDOM, SIGNATURE)", "EC_BAD_SIGNATURE");
        }
        if brief.has(Job::VerifyFixed) && brief.group.bits() >= 64 {
            self.returns("ec_verify_fixed(RANDOM, sizeof RANDOM, SIGNATURE)", "EC_BAD_SIGNATURE");
        }
        if brief.has(Job::Der) && brief.scheme == Scheme::Sec1 {
            self.arrays.push(("DER_SIGNATURE", key.sign(&data, &scheme.with_encoding(Encoding::Der))?));
            self.gives("ec_signature_from_der(out, DER_SIGNATURE, sizeof DER_SIGNATURE)", "SIGNATURE");
            self.gives("ec_signature_to_der(out, &(size_t){0}, SIGNATURE)", "DER_SIGNATURE");
        }
        self.arrays.extend([("DATA", data), ("RANDOM", random)]);
        Ok(())
    }

    /// Without the private key, ECDSA still has signatures of digests that come from no known message: those that are
    /// worked backwards from u·G + v·Q.
    fn signature_of_some_digest(&mut self, key: &PublicKey) -> Result<(), Error> {
        let (group, u, v) = (&self.brief.group, self.unit(), self.unit());
        let sum = PrimeSubgroup::times(&group.generator, &u).add_vartime(&PrimeSubgroup::times(key.point(), &v))?;
        let (n, length) = (&group.order, group.scalar_bytes());
        let r = BigInt::from(BigUint::from_bytes_be(&sum.x().unwrap_or_default())) % n;
        let s = &r * v.modinv(n).expect("the order is prime") % n;
        if r.bits() > 0 {
            let digest = (u * &s % n) << (8 * length - group.bits());
            let [digest, r, s] = [digest, r, s].map(|number| big_endian(number.magnitude(), length));
            self.arrays.extend([("FIXED_DIGEST", digest), ("FIXED_SIGNATURE", [r, s].concat())]);
            self.returns("ec_verify_fixed(FIXED_DIGEST, sizeof FIXED_DIGEST, FIXED_SIGNATURE)", "EC_OK");
        }
        Ok(())
    }
}

/// What comes before x in the DER of every public key.
pub fn key_prefix(brief: &Brief) -> Result<Vec<u8>, Error> {
    let der = Answers::new(brief).key_pair()?.any.to_der()?;
    Ok(der[..der.len() - brief.public_key_bytes()].to_vec())
}

pub fn test(brief: &Brief) -> Result<String, Error> {
    let (mut answers, hash) = (Answers::new(brief), brief.hash.name().parse::<Hash>()?);
    let (own, room) = (answers.key_pair()?, 2 * brief.group.scalar_bytes().max(brief.group.field_bytes()) + 9);
    if brief.has(Job::PublicKey) {
        answers.gives("ec_public_key(out, PRIVATE_KEY)", "PUBLIC_KEY");
    }
    if brief.has(Job::Ecdh) {
        answers.agreement(&own)?;
    }
    if brief.scheme != Scheme::X25519 {
        answers.signatures(&own, hash)?;
    }
    if let Some(key) = brief.request.key.as_ref().filter(|_| brief.scheme == Scheme::Sec1) {
        answers.signature_of_some_digest(key)?;
    }
    if brief.has(Job::Decompress) {
        // The curves of proof systems have another form in the library.
        let compressed = match brief.group.prime() {
            Some(_) => [&[2 + own.public[own.public.len() - 1] % 2], &own.public[..own.public.len() / 2]].concat(),
            None => own.any.on_curve()?.point().to_compressed_bytes()?,
        };
        answers.arrays.push(("COMPRESSED", compressed));
        answers.gives("ec_decompress(out, COMPRESSED)", "PUBLIC_KEY");
    }
    if brief.has(Job::Der) {
        answers.arrays.push(("DER_KEY", own.any.to_der()?));
        answers.gives("ec_public_key_from_der(out, DER_KEY, sizeof DER_KEY)", "PUBLIC_KEY");
    }
    if brief.has(Job::Hash) {
        let mut digester = hash.digester();
        digester.update(&own.public);
        answers.arrays.push(("DIGEST", digester.finish()));
        answers.checks.push("DIFFERS(hash(out, PUBLIC_KEY, sizeof PUBLIC_KEY), DIGEST)".into());
    }
    let Answers { mut arrays, checks, .. } = answers;
    arrays.extend([("PRIVATE_KEY", own.private), ("PUBLIC_KEY", own.public), ("ZEROS", vec![0; room])]);
    let words = || checks.iter().flat_map(|check| check.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
    let used = arrays.iter().filter(|(name, _)| words().any(|word| word == *name));
    let values = context! {
        prefix => brief.request.prefix.as_str(),
        arrays => Value::from_iter(used.map(|(name, bytes)| format!("{name}[] = {}", initializer(bytes, "    ")))),
        checks => Value::from_iter(checks.iter().map(String::as_str)),
        room => room.max(brief.hash.bytes()),
        has_hash => brief.has(Job::Hash),
    };
    Ok(render("files/ec_test.c", values))
}
