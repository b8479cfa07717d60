//! Finds a key in a PEM or DER file. What a block holds is told from its structure, since DER has no label.

use super::parameters::{self, elements, octets};
use super::{Failure, bad};
use crate::{Curve, Error, PublicKey, SecretKey};
use base64ct::{Base64, Encoding};
use der::asn1::{AnyRef, OctetStringRef};
use der::{Decode, Tag, Tagged};
use pkcs8::PrivateKeyInfoRef;
use spki::SubjectPublicKeyInfoRef;
use zeroize::Zeroizing;

const MAX_BYTES: usize = 1 << 20;
const ENCRYPTED: &str = "the key is encrypted; decrypt it first: openssl pkey -in KEY -out plain.pem";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Public,
    Certificate,
    Pkcs8,
    Sec1,
    Encrypted,
    Parameters,
    Other,
}

fn kind(der: &[u8]) -> der::Result<Kind> {
    use Tag::{BitString, Integer, ObjectIdentifier, OctetString, Sequence};
    let whole = AnyRef::from_der(der)?;
    if whole.tag() == ObjectIdentifier {
        return Ok(Kind::Parameters);
    }
    Ok(match elements(whole)?.iter().map(Tagged::tag).collect::<Vec<_>>()[..] {
        [Sequence, BitString] => Kind::Public,
        [Sequence, Sequence, BitString] => Kind::Certificate,
        [Sequence, OctetString] => Kind::Encrypted,
        [Integer, Sequence, OctetString, ..] => Kind::Pkcs8,
        [Integer, OctetString, ..] => Kind::Sec1,
        [Integer, Sequence, Sequence, OctetString, ..] => Kind::Parameters,
        _ => Kind::Other,
    })
}

fn split_once<'a>(bytes: &'a [u8], mark: &str) -> Option<[&'a [u8]; 2]> {
    let start = bytes.windows(mark.len()).position(|window| window == mark.as_bytes())?;
    Some([&bytes[..start], &bytes[start + mark.len()..]])
}

/// The blocks of one file.
struct Blocks(Vec<(Kind, Zeroizing<Vec<u8>>)>);

impl Blocks {
    fn new(file: &[u8]) -> Result<Self, Failure> {
        if file.len() > MAX_BYTES {
            return Err(Error::Limit("the key file is larger than the limit of 1 MiB".into()).into());
        }
        let (mut blocks, mut rest) = (Vec::new(), file);
        while let Some([_, after]) = split_once(rest, "-----BEGIN ") {
            let parts =
                split_once(after, "-----").and_then(|[label, rest]| Some((label, split_once(rest, "-----END ")?)));
            let Some((label, [body, after])) = parts else {
                return Ok(bad("a PEM block has no END line; the file may be cut short")?);
            };
            if label.starts_with(b"OPENSSH") {
                bad("this is an OpenSSH key, which is not in a format that OpenSSL writes")?;
            }
            if split_once(body, "Proc-Type:").is_some() {
                bad(ENCRYPTED)?;
            }
            let mut der = Zeroizing::new(body.to_vec());
            der.retain(|byte| !byte.is_ascii_whitespace());
            let length = Base64::decode_in_place(&mut der).or_else(|e| bad(format!("malformed PEM: {e}")))?.len();
            der.truncate(length);
            blocks.push((kind(&der)?, der));
            rest = after;
        }
        match file.first() {
            _ if !blocks.is_empty() => Ok(Self(blocks)),
            Some(0x30 | 0x06) => Ok(Self(vec![(kind(file)?, Zeroizing::new(file.to_vec()))])),
            Some(_) => Ok(bad("the file is neither PEM nor DER")?),
            None => Ok(bad("the file is empty")?),
        }
    }

    /// The first block of one of these kinds.
    fn find(&self, kinds: &[Kind]) -> Option<(Kind, &[u8])> {
        self.0.iter().find(|(kind, _)| kinds.contains(kind)).map(|(kind, der)| (*kind, &der[..]))
    }

    /// Why the file lacks what was `wanted`.
    fn lacks<T>(&self, wanted: &str) -> Result<T, Failure> {
        let found = match self.0.iter().map(|(kind, _)| *kind).find(|&kind| kind != Kind::Parameters) {
            Some(Kind::Encrypted) => return Ok(bad(ENCRYPTED)?),
            Some(Kind::Public) => "a public key",
            Some(Kind::Certificate) => "a certificate",
            Some(Kind::Pkcs8 | Kind::Sec1) => "a private key; `polyradix pubkey` gives its public key",
            Some(_) => "something that is no elliptic-curve key",
            None => "only curve parameters",
        };
        Ok(bad(format!("{wanted} is needed, and the file holds {found}"))?)
    }

    fn curve(&self) -> Result<Option<Curve>, Failure> {
        self.find(&[Kind::Parameters]).map(|(_, der)| parameters::read(AnyRef::from_der(der)?)).transpose()
    }

    fn public_key(&self) -> Result<PublicKey, Failure> {
        let info: SubjectPublicKeyInfoRef = match self.find(&[Kind::Public, Kind::Certificate]) {
            Some((Kind::Public, der)) => Decode::from_der(der)?,
            Some((_, der)) => {
                let fields = elements(elements(AnyRef::from_der(der)?)?[0])?;
                let key = fields.into_iter().find_map(|field| field.decode_as().ok());
                key.map_or_else(|| bad("the certificate holds no public key"), Ok)?
            }
            None => return self.lacks("a public key or a certificate"),
        };
        let curve = parameters::of_algorithm(&info.algorithm)?;
        let bytes = info
            .subject_public_key
            .as_bytes()
            .map_or_else(|| bad("malformed DER: the point is not whole bytes"), Ok)?;
        Ok(PublicKey::new(curve.decode_point(bytes)?)?)
    }

    /// A SEC 1 key, on its own curve or else on `outer`. The `sec1` crate refuses explicit parameters.
    fn sec1(der: &[u8], outer: Option<Curve>) -> Result<SecretKey, Failure> {
        let fields = elements(AnyRef::from_der(der)?)?;
        let own = fields.iter().find(|field| field.tag().is_context_specific() && field.tag().number().value() == 0);
        let curve = match (own.map(|field| parameters::read(AnyRef::from_der(field.value())?)).transpose()?, outer) {
            (Some(own), Some(outer)) if !own.has_domain_of(&outer) => bad("the file names two different curves")?,
            (own, outer) => own.or(outer).map_or_else(|| bad("the key does not say which curve it is on"), Ok)?,
        };
        let scalar = fields.get(1).map_or_else(|| bad("malformed DER: the key has no scalar"), Ok)?;
        Ok(SecretKey::from_bytes(&curve, octets(*scalar)?)?)
    }

    fn secret_key(&self) -> Result<SecretKey, Failure> {
        match self.find(&[Kind::Pkcs8, Kind::Sec1]) {
            Some((Kind::Sec1, der)) => Self::sec1(der, self.curve()?),
            Some((_, der)) => {
                let info = PrivateKeyInfoRef::from_der(der)?;
                let (curve, inner) = (parameters::of_algorithm(&info.algorithm)?, info.private_key.as_bytes());
                if info.algorithm.oid == parameters::EC_PUBLIC_KEY {
                    return Self::sec1(inner, Some(curve));
                }
                Ok(SecretKey::from_bytes(&curve, <&OctetStringRef>::from_der(inner)?.as_bytes())?)
            }
            None => self.lacks("a private key"),
        }
    }
}

fn decode<T>(file: &[u8], read: impl Fn(&Blocks) -> Result<T, Failure>) -> Result<T, Error> {
    Blocks::new(file).and_then(|blocks| read(&blocks)).map_err(|Failure(error)| error)
}

impl PublicKey {
    /// Reads and validates the first public key or certificate in a file, PEM or DER. A certificate is not verified.
    ///
    /// A key may bring its own curve. Explicit parameters equal to a named curve's are that curve; others are checked
    /// as a curve file is, and named `custom`.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        decode(file, Blocks::public_key)
    }
}

impl SecretKey {
    /// Reads the first unencrypted private key in a file: SEC 1 or PKCS #8, PEM or DER.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        decode(file, Blocks::secret_key)
    }
}

impl Curve {
    /// Reads and checks curve parameters as `openssl ecparam` writes them: named or explicit, PEM or DER.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        decode(file, |blocks| blocks.curve()?.map_or_else(|| blocks.lacks("a block of curve parameters"), Ok))
    }
}
