//! One signature or verification in progress, with the parameters of EVP_SIGNATURE-ECDSA(7) and EVP_SIGNATURE-ED25519(7).

use crate::curves::Family;
use crate::host::{Outcome, refuse};
use crate::key::Key;
use crate::params::{Given, Value};
use der::Encode;
use der::asn1::ObjectIdentifier;
use polyradix::text::quoted;
use polyradix::{Digester, Encoding, Error, Hash, Scheme};

/// Each hash by OpenSSL's name and its object identifier, with that of ECDSA over it.
const DIGESTS: [[&str; 3]; 12] = [
    ["SHA2-256", "2.16.840.1.101.3.4.2.1", "1.2.840.10045.4.3.2"],
    ["SHA2-384", "2.16.840.1.101.3.4.2.2", "1.2.840.10045.4.3.3"],
    ["SHA2-512", "2.16.840.1.101.3.4.2.3", "1.2.840.10045.4.3.4"],
    ["SHA2-224", "2.16.840.1.101.3.4.2.4", "1.2.840.10045.4.3.1"],
    ["SHA1", "1.3.14.3.2.26", "1.2.840.10045.4.1"],
    ["SHA2-512/224", "2.16.840.1.101.3.4.2.5", ""],
    ["SHA2-512/256", "2.16.840.1.101.3.4.2.6", ""],
    ["SHA3-224", "2.16.840.1.101.3.4.2.7", "2.16.840.1.101.3.4.3.9"],
    ["SHA3-256", "2.16.840.1.101.3.4.2.8", "2.16.840.1.101.3.4.3.10"],
    ["SHA3-384", "2.16.840.1.101.3.4.2.9", "2.16.840.1.101.3.4.3.11"],
    ["SHA3-512", "2.16.840.1.101.3.4.2.10", "2.16.840.1.101.3.4.3.12"],
    ["SM3", "1.2.156.10197.1.401", ""],
];

#[derive(Clone, Copy)]
pub struct Digest {
    pub name: &'static str,
    pub hash: Hash,
    ecdsa: &'static str,
}

impl Digest {
    pub fn named(wanted: &str) -> Outcome<Self> {
        let hash =
            DIGESTS.iter().find(|[_, oid, _]| *oid == wanted).map_or(wanted, |[name, ..]| name).parse::<Hash>().ok();
        match hash.zip(DIGESTS.iter().find(|[name, ..]| name.parse().ok() == hash)) {
            Some((hash, &[name, _, ecdsa])) => Ok(Self { name, hash, ecdsa }),
            None => refuse(format!("the digest {} is not supported", quoted(wanted))),
        }
    }

    pub fn length(self) -> usize {
        self.hash.digester().length()
    }
}

/// What a call is given to sign.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    Digest,
    Message,
}

#[derive(Clone)]
pub struct Signer {
    pub key: Key,
    input: Input,
    digest: Option<Digest>,
    /// It starts with the message, so that SM2's identifier can be set until then.
    digester: Option<Digester>,
    is_deterministic: bool,
    /// EdDSA's instance, and its context or SM2's identifier.
    instance: &'static str,
    context: Option<Vec<u8>>,
}

impl Signer {
    pub fn new(key: Key, input: Input, digest: Option<&str>) -> Outcome<Self> {
        // OpenSSL 4 made the standard's identifier the default, which was empty before.
        let context = (key.family == Family::Sm2 && key.host.major < 4).then(Vec::new);
        let mut signer =
            Self { key, input, digest: None, digester: None, is_deterministic: false, instance: "", context };
        let default = match signer.key.family {
            Family::Sm2 => Some("SM3"),
            Family::Ec if input == Input::Message => Some("SHA2-256"),
            _ => None,
        };
        digest.filter(|name| !name.is_empty()).or(default).map(|name| signer.set_digest(name)).transpose()?;
        Ok(signer)
    }

    pub fn digest_name(&self) -> Option<&'static str> {
        self.digest.map(|digest| digest.name)
    }

    fn set_digest(&mut self, name: &str) -> Outcome {
        let (digest, family) = (Digest::named(name)?, self.key.family);
        if !family.is_weierstrass() || family == Family::Sm2 && digest.name != "SM3" {
            return refuse(format!("{} cannot sign with the digest {}", family.name(), digest.name));
        }
        if self.digester.is_some() && self.digest.is_some_and(|own| own.hash != digest.hash) {
            return refuse("the digest cannot change in the middle of a message");
        }
        self.digest = Some(digest);
        Ok(())
    }

    pub fn set(&mut self, param: Given) -> Outcome {
        match (self.key.family, param.name) {
            (_, "digest") => self.set_digest(param.text()?)?,
            // They choose the provider of the digest, which is computed here.
            (_, "properties") => drop(param.text()?),
            // From 4.0, libssl tells every signer. No signature on a curve depends on it.
            (_, "tls-version") => _ = param.integer()?,
            (Family::Ec | Family::Sm2, "digest-size")
                if self.value(param.name).is_some_and(|own| param.equals(&own).unwrap_or(false)) => {}
            (Family::Ec, "nonce-type") => match param.integer()? {
                kind @ 0..=1 => self.is_deterministic = kind == 1,
                _ => return param.unsupported_value(),
            },
            (Family::Sm2, "distid") if self.digester.is_none() && self.input == Input::Message => {
                self.context = Some(param.octets()?.into())
            }
            (Family::Ed25519, "instance") => self.instance = param.among(&["Ed25519", "Ed25519ctx", "Ed25519ph"])?,
            (Family::Ed448, "instance") => self.instance = param.among(&["Ed448", "Ed448ph"])?,
            (Family::Ed25519 | Family::Ed448, "context-string") => self.context = Some(param.octets()?.into()),
            _ => return param.unsupported(),
        }
        Ok(())
    }

    /// The DER of its `AlgorithmIdentifier`, as a certificate has it.
    fn algorithm_id(&self) -> Option<Vec<u8>> {
        let oid = match self.key.family {
            Family::Sm2 => "1.2.156.10197.1.501",
            Family::Ed25519 => "1.3.101.112",
            Family::Ed448 => "1.3.101.113",
            _ => self.digest?.ecdsa,
        };
        [ObjectIdentifier::new(oid).ok()?].to_der().ok()
    }

    pub fn value(&self, name: &str) -> Option<Value> {
        match name {
            "algorithm-id" => Some(Value::octets(self.algorithm_id().unwrap_or_default())),
            "digest" => Some(Value::Text(self.digest_name().unwrap_or(""))),
            "digest-size" => Some(Value::size(self.digest.map_or(0, Digest::length))),
            "nonce-type" => Some(Value::Integer(self.is_deterministic.into())),
            _ => None,
        }
    }

    fn with_hash(&self) -> Scheme {
        self.digest.iter().fold(Scheme::default(), |scheme, digest| scheme.with_hash(digest.hash))
    }

    fn edwards_scheme(&self) -> Outcome<Scheme> {
        let (context, is_prehashed) = (self.context.as_deref().unwrap_or_default(), self.instance.ends_with("ph"));
        if self.key.family == Family::Ed25519 && !is_prehashed && context.is_empty() == self.instance.ends_with("ctx") {
            return refuse("Ed25519ctx needs a context, and Ed25519 takes none");
        }
        let scheme = Scheme::default().with_context(context);
        let scheme = if is_prehashed { scheme.with_prehash() } else { scheme };
        Ok(if self.input == Input::Digest { scheme.with_digest_given() } else { scheme })
    }

    /// The scheme for this input, which for ECDSA and SM2 is a digest by now.
    fn scheme(&self, input: &[u8]) -> Outcome<Scheme> {
        if !self.key.family.is_weierstrass() {
            return self.edwards_scheme();
        }
        if let Some(digest) = self.digest.filter(|digest| digest.length() != input.len()) {
            return refuse(format!("a digest of {} has {} bytes, not {}", digest.name, digest.length(), input.len()));
        }
        let scheme = self.with_hash().with_encoding(Encoding::Der).with_unchecked_digest();
        Ok(if self.is_deterministic { scheme } else { scheme.with_hedging() })
    }

    pub fn update(&mut self, piece: &[u8]) -> Outcome {
        if self.digester.is_none() {
            let scheme =
                self.context.iter().fold(self.with_hash(), |scheme, identifier| scheme.with_context(identifier));
            self.digester = Some(self.key.public()?.on_curve()?.digester(&scheme)?);
        }
        self.digester.iter_mut().for_each(|digester| digester.update(piece));
        Ok(())
    }

    /// The digest of the pieces so far.
    pub fn finish(&mut self) -> Outcome<Vec<u8>> {
        self.update(&[])?;
        Ok(self.digester.clone().expect("an update starts it").finish())
    }

    pub fn sign(&self, input: &[u8]) -> Outcome<Vec<u8>> {
        self.key.host.note("sign", self.key.name());
        Ok(self.key.secret()?.on_curve()?.sign(input, &self.scheme(input)?)?)
    }

    /// A signature that merely does not hold leaves nothing on the queue, where a caller would take it for a later call's.
    pub fn verify(&self, input: &[u8], signature: &[u8]) -> Outcome<bool> {
        self.key.host.note("verify", self.key.name());
        match self.key.public()?.on_curve()?.verify(input, signature, &self.scheme(input)?) {
            Err(Error::Invalid(_)) => Ok(false),
            verdict => Ok(verdict.map(|()| true)?),
        }
    }
}
