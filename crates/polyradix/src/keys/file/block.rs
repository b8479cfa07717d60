//! One item of a key file, and what its structure says that it is.

use super::Failure;
use super::parameters::elements;
use crate::Error;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use der::asn1::AnyRef;
use der::{Decode, Tag, Tagged};
use zeroize::Zeroizing;

/// What a file is read for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Job {
    Public,
    Private,
    Parameters,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Public,
    Certificate,
    Request,
    Pkcs8,
    Sec1,
    Encrypted,
    Parameters,
    Pkcs7,
    Pkcs12,
    Integers,
    Other,
}

impl Kind {
    pub fn job(self) -> Option<Job> {
        match self {
            Self::Public | Self::Certificate | Self::Request => Some(Job::Public),
            Self::Pkcs8 | Self::Sec1 => Some(Job::Private),
            Self::Parameters => Some(Job::Parameters),
            _ => None,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Public => "a public key",
            Self::Certificate => "a certificate",
            Self::Request => "a certificate request",
            Self::Pkcs8 | Self::Sec1 => "a private key",
            Self::Encrypted if cfg!(feature = "encrypted-keys") => "an encrypted private key",
            Self::Encrypted => {
                "an encrypted private key; decrypt it with `openssl pkey`, or build with `encrypted-keys`"
            }
            Self::Parameters => "only curve parameters",
            Self::Pkcs7 => "a PKCS #7 bundle; unpack it first with `openssl pkcs7`",
            Self::Pkcs12 => "a PKCS #12 archive; unpack it first with `openssl pkcs12`",
            Self::Integers => "a list of integers, such as a signature or an RSA or DSA key",
            Self::Other => "something that is no elliptic-curve key",
        }
    }
}

fn tags(values: &[AnyRef]) -> Vec<Tag> {
    values.iter().map(Tagged::tag).collect()
}

/// The kind of a signed structure, and the `SubjectPublicKeyInfo` in its `body`.
fn signed(body: AnyRef) -> der::Result<(Kind, AnyRef)> {
    use Tag::{ContextSpecific, Ia5String, Integer, Sequence};
    let fields = elements(body)?;
    Ok(match tags(&fields)[..] {
        [ContextSpecific { .. }, Integer, _, _, _, _, Sequence, ..] => (Kind::Certificate, fields[6]),
        [Integer, Sequence, Sequence, Sequence, Sequence, Sequence, ..] => (Kind::Certificate, fields[5]),
        [Integer, Sequence, Sequence] | [Integer, Sequence, Sequence, ContextSpecific { .. }] => {
            (Kind::Request, fields[2])
        }
        // Netscape's SPKAC.
        [Sequence, Ia5String] => (Kind::Request, fields[0]),
        _ => (Kind::Other, body),
    })
}

/// The kind of a value, and the part of it that holds its key.
pub fn classify(value: AnyRef) -> der::Result<(Kind, AnyRef)> {
    use Tag::{BitString, Integer, ObjectIdentifier, OctetString, Sequence};
    if value.tag() == ObjectIdentifier {
        return Ok((Kind::Parameters, value));
    }
    let fields = elements(value)?;
    let kind = match tags(&fields)[..] {
        [Sequence, BitString] => Kind::Public,
        [Sequence, Sequence, BitString] => return signed(fields[0]),
        [Sequence, OctetString] => Kind::Encrypted,
        [Integer, Sequence, OctetString, ..] => Kind::Pkcs8,
        [Integer, OctetString, ..] => Kind::Sec1,
        [Integer, Sequence, Sequence, OctetString, ..] => Kind::Parameters,
        [Integer, Sequence] | [Integer, Sequence, Sequence] => Kind::Pkcs12,
        [ObjectIdentifier, Tag::ContextSpecific { .. }] => Kind::Pkcs7,
        [Integer, Integer, ..] => Kind::Integers,
        _ => Kind::Other,
    };
    Ok((kind, value))
}

/// How a PEM block stands in its file.
pub struct Frame {
    /// In capitals.
    pub label: String,
    pub line: usize,
    /// Whether its BEGIN line breaks the rules of RFC 7468, so that OpenSSL would not see it.
    pub displaced: bool,
}

pub enum Content {
    /// One value, and whatever follows it, such as the trust settings of a certificate.
    Der(Zeroizing<Vec<u8>>),
    /// Encrypted as a whole, under a `Proc-Type` header. This is the text of its headers and its body.
    #[cfg_attr(not(feature = "encrypted-keys"), expect(dead_code))]
    Encrypted(String),
    /// Why it cannot be decoded.
    Damaged(&'static str),
}

pub struct Block {
    /// A value of a DER file has none.
    pub frame: Option<Frame>,
    pub content: Content,
}

impl Block {
    /// Its kind, and the value that holds its key.
    pub fn open(&self) -> Result<(Kind, AnyRef<'_>), Error> {
        let opened = match &self.content {
            Content::Der(der) => AnyRef::from_der_partial(der).and_then(|(value, _)| classify(value)),
            Content::Encrypted(_) => Ok((Kind::Encrypted, AnyRef::NULL)),
            Content::Damaged(cause) => return Err(Error::Key(format!("{} {cause}", self.name()))),
        };
        opened.map_err(|error| Error::Key(format!("{} holds {}", self.name(), Failure::from(error).0)))
    }

    /// It is empty in a DER file.
    pub fn label(&self) -> &str {
        self.frame.as_ref().map_or("", |frame| &frame.label)
    }

    #[cfg(feature = "ssh")]
    pub fn openssh_key(&self) -> Option<&[u8]> {
        if let (Content::Der(bytes), "OPENSSH PRIVATE KEY") = (&self.content, self.label()) {
            Some(bytes)
        } else {
            None
        }
    }

    pub fn name(&self) -> String {
        self.frame
            .as_ref()
            .map_or("the file".into(), |frame| format!("the {} block at line {}", frame.label, frame.line))
    }
}
