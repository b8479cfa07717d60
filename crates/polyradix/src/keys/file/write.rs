//! Writing keys. No buffer that holds a private one moves, and each is wiped.

use super::any::{AnyPublicKey, AnySecretKey};
use super::{Failure, jwk, parameters};
use crate::system::wipe::Work;
use crate::{Error, PublicKey, SecretKey, XdhPublicKey, XdhSecretKey};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use der::asn1::{Any, BitString, OctetStringRef};
use der::referenced::OwnedToRef;
use der::{Encode, pem};
use pkcs8::PrivateKeyInfoRef;
use sec1::EcPrivateKey;
use spki::{AlgorithmIdentifier, SubjectPublicKeyInfoOwned};
use zeroize::Zeroizing;

pub fn text(label: &str, der: &[u8]) -> String {
    pem::encode_string(label, pem::LineEnding::LF, der).expect("a key is short")
}

impl AnyPublicKey {
    /// Its algorithm and its bytes.
    fn parts(&self) -> Result<(AlgorithmIdentifier<Any>, Vec<u8>), Failure> {
        Ok(match self {
            Self::Curve(key) => (parameters::algorithm(key.curve())?, key.point.key_bytes()?),
            Self::Xdh(key) => (parameters::xdh_algorithm(key.function()), key.as_bytes().to_vec()),
        })
    }

    /// The standard encoding of its point, or the bytes of RFC 7748.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        match self {
            Self::Curve(key) => key.point.to_bytes(),
            Self::Xdh(key) => Ok(key.as_bytes().to_vec()),
        }
    }

    /// A DER `SubjectPublicKeyInfo`.
    pub fn to_der(&self) -> Result<Vec<u8>, Error> {
        let encode = |(algorithm, bytes): (_, Vec<u8>)| {
            Ok(SubjectPublicKeyInfoOwned { algorithm, subject_public_key: BitString::from_bytes(&bytes)? }.to_der()?)
        };
        self.parts().and_then(encode).map_err(|Failure(error)| error)
    }

    /// The same as PEM.
    pub fn to_pem(&self) -> Result<String, Error> {
        Ok(text("PUBLIC KEY", &self.to_der()?))
    }

    /// A JSON Web Key.
    pub fn to_jwk(&self, kid: Option<&str>) -> Result<String, Error> {
        Ok(jwk::write(self, None, jwk::labels(kid))?.to_string())
    }
}

impl AnySecretKey {
    /// The bytes that `from_bytes` takes for its kind of key.
    pub fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        match self {
            Self::Curve(key) => key.to_bytes(),
            Self::Xdh(key) => key.to_bytes(),
        }
    }

    fn pkcs8(&self) -> Result<Zeroizing<Vec<u8>>, Failure> {
        let (bytes, (algorithm, point)) = (self.to_bytes(), self.public_key().parts()?);
        let inner = Zeroizing::new(match self {
            Self::Curve(key) if !key.curve().is_edwards() => {
                EcPrivateKey { private_key: &bytes, parameters: None, public_key: Some(&point) }.to_der()?
            }
            _ => OctetStringRef::new(&bytes)?.to_der()?,
        });
        Ok(Zeroizing::new(PrivateKeyInfoRef::new(algorithm.owned_to_ref(), OctetStringRef::new(&inner)?).to_der()?))
    }

    /// PKCS #8 as DER.
    pub fn to_der(&self) -> Result<Zeroizing<Vec<u8>>, Error> {
        Work::Key.wiped(|| self.pkcs8()).map_err(|Failure(error)| error)
    }

    /// The same as PEM.
    pub fn to_pem(&self) -> Result<Zeroizing<String>, Error> {
        Work::Key.wiped(|| Ok(Zeroizing::new(text("PRIVATE KEY", &self.to_der()?))))
    }

    /// A JSON Web Key.
    pub fn to_jwk(&self, kid: Option<&str>) -> Result<Zeroizing<String>, Error> {
        Work::Key.wiped(|| jwk::write(&self.public_key(), Some(self), jwk::labels(kid)))
    }
}

/// Gives a type of key the three forms, by way of `$any`.
macro_rules! writers {
    ($Key:ty, $any:path, $Der:ty, $Text:ty, $what:literal) => {
        impl $Key {
            #[doc = $what]
            pub fn to_der(&self) -> Result<$Der, Error> {
                $any(self.clone()).to_der()
            }

            /// The same as PEM.
            pub fn to_pem(&self) -> Result<$Text, Error> {
                $any(self.clone()).to_pem()
            }

            /// A JSON Web Key on one line, with this `kid` if there is one, and with the `alg`, `use` and `key_ops` that
            /// it was read with. Only the curves that JOSE names have that form.
            pub fn to_jwk(&self, kid: Option<&str>) -> Result<$Text, Error> {
                $any(self.clone()).to_jwk(kid)
            }
        }
    };
}

type SecretDer = Zeroizing<Vec<u8>>;
type SecretText = Zeroizing<String>;

writers!(
    PublicKey,
    AnyPublicKey::Curve,
    Vec<u8>,
    String,
    "A DER `SubjectPublicKeyInfo`, with explicit parameters if the curve has no object identifier."
);
writers!(XdhPublicKey, AnyPublicKey::Xdh, Vec<u8>, String, "A DER `SubjectPublicKeyInfo`.");
writers!(
    SecretKey,
    AnySecretKey::Curve,
    SecretDer,
    SecretText,
    "Unencrypted PKCS #8 as DER, with explicit parameters if the curve has no object identifier."
);
writers!(XdhSecretKey, AnySecretKey::Xdh, SecretDer, SecretText, "Unencrypted PKCS #8 as DER.");
