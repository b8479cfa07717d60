//! Private keys: their public keys and shared secrets, in constant time.

use super::bad;
use crate::{Curve, Error, PublicKey, SecretScalar};
use polyradix_engine::secret::declassify;
use std::fmt;
use zeroize::{Zeroize, Zeroizing};

/// A private key. It is wiped on drop and never printed.
///
/// ```
/// use polyradix::{Curve, SecretKey};
///
/// let curve = Curve::named("brainpoolP256r1")?;
/// let (ours, theirs) = (SecretKey::from_bytes(&curve, &[1; 32])?, SecretKey::from_bytes(&curve, &[2; 32])?);
/// let shared = ours.ecdh(&theirs.public_key())?;
/// assert_eq!(shared.as_bytes(), theirs.ecdh(&ours.public_key())?.as_bytes());
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone)]
pub struct SecretKey {
    curve: Curve,
    scalar: SecretScalar,
}

/// The x of a shared point, big-endian at the field's full width. It is wiped on drop and never printed. Pass it
/// through a key derivation function before use.
pub struct SharedSecret(Zeroizing<Vec<u8>>);

impl SharedSecret {
    /// The bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl SecretKey {
    /// The key with these bytes: the seed of RFC 8032 on Ed25519 and Ed448, and on any other curve a big-endian scalar
    /// between 1 and the order.
    pub fn from_bytes(curve: &Curve, bytes: &[u8]) -> Result<Self, Error> {
        let (order, name) = (&curve.subgroup()?.words, curve.name());
        let scalar = match curve.edwards_scheme() {
            Some(scheme) if bytes.len() == scheme.length() => scheme.scalar_of_seed(bytes),
            Some(scheme) => {
                return bad(format!("a private key on {name} has {} bytes, not {}", scheme.length(), bytes.len()));
            }
            None => Some(SecretScalar::from_be_bytes(bytes)?)
                .filter(|scalar| declassify(scalar.is_between_zero_and(order)))
                .map_or_else(|| bad(format!("the private key is 0, or not below the order of {name}")), Ok)?,
        };
        Ok(Self { curve: curve.clone(), scalar })
    }

    /// The curve.
    pub fn curve(&self) -> &Curve {
        &self.curve
    }

    /// The public key.
    pub fn public_key(&self) -> PublicKey {
        let point = self.curve.generator().expect("a key's curve has one").mul(&self.scalar);
        PublicKey { point, table: None, position: None }
    }

    /// Diffie-Hellman: x of the scalar times the peer's point. On an Edwards curve this is not X25519 or X448.
    pub fn ecdh(&self, peer: &PublicKey) -> Result<SharedSecret, Error> {
        self.agree(peer, &self.scalar)
    }

    /// Cofactor Diffie-Hellman (SP 800-56A): x of the cofactor times the scalar times the peer's point.
    pub fn ecdh_cofactor(&self, peer: &PublicKey) -> Result<SharedSecret, Error> {
        self.agree(peer, &self.scalar.times(&self.curve.known_cofactor()?.0.magnitude().to_u64_digits()))
    }

    fn agree(&self, peer: &PublicKey, scalar: &SecretScalar) -> Result<SharedSecret, Error> {
        let curve = &self.curve;
        if !curve.has_domain_of(peer.curve()) {
            return bad(format!("the peer's key is on another curve: {}, not {}", peer.curve().name(), curve.name()));
        }
        let (mut shared, identity) = (peer.point.mul(scalar).raw, curve.group().identity());
        let differs = shared.y.iter().zip(identity.y).fold(0, |bits, (a, b)| bits | (a ^ b));
        let x = SharedSecret(Zeroizing::new(curve.field_element_bytes(&shared.x)));
        shared.x.zeroize();
        shared.y.zeroize();
        if declassify((differs == 0) & (shared.place == identity.place)) {
            return bad("the shared point is the identity");
        }
        Ok(x)
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "SecretKey(.. on {})", self.curve.name())
    }
}

impl fmt::Debug for SharedSecret {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("SharedSecret(..)")
    }
}
