//! Private keys: their generation, public keys and shared secrets, in constant time.

use super::{Operation, Usage, bad};
use crate::system::once::Once;
use alloc::boxed::Box;
use alloc::format;
use alloc::vec;
use alloc::vec::Vec;

use crate::system::wipe::Work;
use crate::{Curve, Error, Point, PublicKey, Residue, SecretScalar};
use alloc::sync::Arc;
use core::fmt;
use polyradix_engine::kernels::declassify;
use polyradix_engine::limbs::{self, Words};
use zeroize::Zeroizing;

/// A private key. It is cheap to clone, wiped when its last clone is dropped, and never printed. One from a
/// JSON Web Key keeps to its `alg`, `use` and `key_ops`.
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
pub struct SecretKey(Arc<Inner>);

struct Inner {
    curve: Curve,
    usage: Usage,
    scalar: SecretScalar,
    seed: Option<Seed>,
    /// What signatures use again, which comes from the scalar and never from a caller. Each is in a box,
    /// because an empty cell holds whatever was on the stack, and is never wiped.
    point: Once<Box<Point>>,
    residue: Once<Box<Zeroizing<Words>>>,
    sm2_factor: Once<Box<Zeroizing<Words>>>,
}

/// What a key of EdDSA has beside its scalar.
struct Seed {
    bytes: Zeroizing<Vec<u8>>,
    /// The half of their hash that goes into nonces.
    prefix: Zeroizing<Vec<u8>>,
}

/// The x of a shared point, big-endian at the field's full width, or as X25519 and X448 write it. It is wiped on drop and never printed. Pass it
/// through a key derivation function before use.
pub struct SharedSecret(pub(super) Zeroizing<Vec<u8>>);

impl SharedSecret {
    /// The bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl SecretKey {
    /// The key with these bytes: on Ed25519 and Ed448 the seed of RFC 8032, which its public key may follow, as in NaCl
    /// and Go; and on any other curve a big-endian scalar between 1 and the order.
    pub fn from_bytes(curve: &Curve, bytes: &[u8]) -> Result<Self, Error> {
        Work::Key.wiped(|| Self::from_bytes_unwiped(curve, bytes))
    }

    fn from_bytes_unwiped(curve: &Curve, bytes: &[u8]) -> Result<Self, Error> {
        let (order, name) = (&curve.subgroup()?.words, curve.name());
        match curve.edwards_scheme() {
            Some(scheme) if bytes.len() == scheme.length() => {
                let (seed, (scalar, prefix)) = (Zeroizing::new(bytes.to_vec()), scheme.expand(bytes));
                Ok(Self::new(curve, scalar, Some(Seed { bytes: seed, prefix })))
            }
            Some(scheme) if bytes.len() == 2 * scheme.length() => {
                let (seed, stated) = bytes.split_at(scheme.length());
                match Self::from_bytes(curve, seed)? {
                    key if key.point().to_bytes()? == stated => Ok(key),
                    _ => bad(format!("these {} bytes are not a seed on {name} and then its public key", bytes.len())),
                }
            }
            Some(scheme) => bad(format!("a private key on {name} has {} bytes, not {}", scheme.length(), bytes.len())),
            None => match SecretScalar::from_be_bytes(bytes)? {
                scalar if declassify(scalar.is_between_zero_and(order)) => Ok(Self::new(curve, scalar, None)),
                _ => bad(format!("the private key is 0, or not below the order of {name}")),
            },
        }
    }

    /// The key with this scalar, which must not be 0. Ed25519 and Ed448 are refused, since their keys are seeds.
    pub fn from_residue(curve: &Curve, k: &Residue) -> Result<Self, Error> {
        if curve.edwards_scheme().is_some() {
            return bad(format!("a private key on {} is a seed, and cannot be made from a scalar", curve.name()));
        }
        if !k.is_of(curve) {
            return bad(format!("the residue is not one modulo the order of {}", curve.name()));
        }
        Self::from_bytes(curve, &Zeroizing::new(k.to_be_bytes()))
    }

    /// The scalar by which the generator gives the public key. On Ed25519 and Ed448 that is the one derived from the seed.
    pub fn to_residue(&self) -> Residue {
        self.curve().residue_of(|_| Ok(*self.residue())).expect("a key's curve has an order")
    }

    fn new(curve: &Curve, scalar: SecretScalar, seed: Option<Seed>) -> Self {
        let (usage, point, residue, sm2_factor) = Default::default();
        Self(Arc::new(Inner { curve: curve.clone(), usage, scalar, seed, point, residue, sm2_factor }))
    }

    pub(crate) fn with_usage(mut self, usage: Usage) -> Self {
        Arc::get_mut(&mut self.0).expect("the key has just been made").usage = usage;
        self
    }

    pub(crate) fn usage(&self) -> &Usage {
        &self.0.usage
    }

    /// A new key from the system's randomness, on any curve whose generator has prime order.
    #[cfg(feature = "std")]
    pub fn generate(curve: &Curve) -> Result<Self, Error> {
        Self::generate_with(curve, crate::system::random::fill)
    }

    /// The same from your own source, which fills its argument with secret random bytes each time that it is called.
    pub fn generate_with(curve: &Curve, random: impl FnMut(&mut [u8]) -> Result<(), Error>) -> Result<Self, Error> {
        Work::Key.wiped(|| Self::generate_unwiped(curve, random))
    }

    fn generate_unwiped(curve: &Curve, mut random: impl FnMut(&mut [u8]) -> Result<(), Error>) -> Result<Self, Error> {
        let Some(scheme) = curve.edwards_scheme() else {
            let scalar = curve.subgroup()?.random_unit(random)?;
            return Ok(Self::new(curve, SecretScalar::from_words(&scalar, curve.order_bytes()), None));
        };
        let mut seed = Zeroizing::new(vec![0; scheme.length()]);
        random(&mut seed)?;
        Self::from_bytes(curve, &seed)
    }

    /// The bytes that [`SecretKey::from_bytes`] takes, with a scalar at the width of the order.
    pub fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        Work::Scalar.wiped(|| {
            if let Some(seed) = &self.0.seed {
                return seed.bytes.clone();
            }
            let mut bytes = Zeroizing::new(vec![0; self.curve().order_bytes()]);
            limbs::write_be_bytes(self.residue(), &mut bytes);
            bytes
        })
    }

    /// The curve.
    pub fn curve(&self) -> &Curve {
        &self.0.curve
    }

    /// The public key.
    pub fn public_key(&self) -> PublicKey {
        PublicKey { point: self.point().clone(), table: None, position: None, usage: self.usage().of_public_half() }
    }

    /// The public key's point, which is known to be finite.
    pub(crate) fn point(&self) -> &Point {
        self.0.point.get_or_init(|| {
            let product = self.curve().generator().expect("a key's curve has one").mul(&self.0.scalar);
            Box::new(product.known_finite())
        })
    }

    /// The scalar modulo the order.
    pub(crate) fn residue(&self) -> &Words {
        let modular = || &self.curve().subgroup().expect("a key's curve has one").modular;
        self.0.residue.get_or_init(|| Box::new(modular().reduce(&self.0.scalar.limbs).into()))
    }

    /// What EdDSA hashes before the message, for a nonce.
    pub(crate) fn prefix(&self) -> &[u8] {
        &self.0.seed.as_ref().expect("the key is for EdDSA").prefix
    }

    /// 1/(1 + d), by which SM2 signs.
    pub(crate) fn sm2_factor(&self) -> Result<&Words, Error> {
        let modular = &self.curve().subgroup()?.modular;
        let invert = || Box::new(modular.inverse(&modular.sum(self.residue(), &limbs::resize(&[1]))).into());
        match &***self.0.sm2_factor.get_or_init(invert) {
            factor if declassify(limbs::is_zero(factor)) => bad("SM2 cannot sign with the private key n − 1"),
            factor => Ok(factor),
        }
    }

    /// Diffie-Hellman: x of the scalar times the peer's point. On an Edwards curve this is not X25519 or X448, which
    /// [`XdhSecretKey`](crate::XdhSecretKey) has. On ristretto255 and decaf448 it is the encoding of the shared element.
    pub fn ecdh(&self, peer: &PublicKey) -> Result<SharedSecret, Error> {
        self.curve().product_work().wiped(|| self.agree(peer, &self.0.scalar))
    }

    /// Cofactor Diffie-Hellman (SP 800-56A): x of the cofactor times the scalar times the peer's point.
    pub fn ecdh_cofactor(&self, peer: &PublicKey) -> Result<SharedSecret, Error> {
        let cofactor = self.curve().known_cofactor()?.0.magnitude().to_u64_digits();
        self.curve().product_work().wiped(|| self.agree(peer, &self.0.scalar.times(&cofactor)))
    }

    /// The whole shared point, in constant time. The caller wipes it.
    pub fn ecdh_point(&self, peer: &PublicKey) -> Result<Point, Error> {
        self.check_peer(peer)?;
        Ok(self.curve().product_work().wiped(|| self.curve().wrap(*peer.point.raw(), true).mul_unwiped(&self.0.scalar)))
    }

    /// The same with each peer, in order, as [`Curve::mul_each`] does it. An error names the index of the first peer that is refused.
    pub fn ecdh_points(&self, peers: &[PublicKey], threads: usize) -> Result<Vec<Point>, Error> {
        self.usage().permit(Operation::Agree)?;
        for (index, peer) in peers.iter().enumerate() {
            self.check_peer(peer).or_else(|error| bad(format!("at index {index}: {error}")))?;
        }
        self.curve().times_each(peers.len(), &|i| &peers[i].point, &self.0.scalar, threads)
    }

    /// Nothing, if the two keys may agree on a secret.
    pub fn check_peer(&self, peer: &PublicKey) -> Result<(), Error> {
        let curve = self.curve();
        if curve != peer.curve() {
            return bad(format!("the peer's key is on another curve: {}, not {}", peer.curve().name(), curve.name()));
        }
        self.usage().permit(Operation::Agree)?;
        peer.usage.permit(Operation::Answer).map(drop)
    }

    fn agree(&self, peer: &PublicKey, scalar: &SecretScalar) -> Result<SharedSecret, Error> {
        self.check_peer(peer)?;
        let curve = self.curve();
        let (shared, identity) = (*peer.point.mul_unwiped(scalar).raw(), curve.engine().identity());
        let differs = shared.y.iter().zip(identity.y).fold(0, |bits, (a, b)| bits | (a ^ b));
        if declassify((differs == 0) & (shared.place == identity.place)) {
            return bad("the shared point is the identity");
        }
        Ok(SharedSecret(Zeroizing::new(match curve.quotient() {
            Some(quotient) => quotient.encode(&curve.wrap(shared, true))?,
            None => curve.field_element_bytes(&shared.x),
        })))
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "SecretKey(.. on {})", self.curve().name())
    }
}

impl fmt::Debug for SharedSecret {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("SharedSecret(..)")
    }
}
