//! What wallets do with keys on secp256k1. The tweaks accept and refuse just what libsecp256k1's do.
//!
//! A tweak may be as secret as a key, so all of this is constant-time in keys and tweaks alike. Only a refusal shows.

use super::scalar::{bit, choice};
use crate::Error;
use crate::secp256k1::{AffinePoint, Point, Scalar};
use crate::system::wipe::Work;
use crate::typed::Bytes;
use alloc::format;
use alloc::vec::Vec;
use core::fmt;
use polyradix_engine::kernels::declassify;
use subtle::{Choice, ConditionallySelectable};
use zeroize::Zeroizing;

/// Whether the y of a key is even or odd. As a number it is the bit that a taproot control block holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Parity {
    /// The key is the one that its x alone stands for.
    Even = 0,
    /// It is the negative of that.
    Odd = 1,
}

/// A private key on secp256k1: a [`Scalar`] other than 0. It is never printed, and is wiped where it is dropped. A move can leave a
/// copy behind, so keep a lasting one in a `Box`.
///
/// A tweak is 32 big-endian bytes. One that is not below the order is refused, and so is a result that is no key.
///
/// ```
/// use polyradix::secp256k1::SecretKey;
///
/// let (parent, tweak) = (SecretKey::generate()?, [7; 32]);
/// assert_eq!(parent.add_tweak(&tweak)?.public_key(), parent.public_key().add_tweak(&tweak)?);
/// assert!(parent.add_tweak(&[0xff; 32]).is_err());
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone)]
pub struct SecretKey(Zeroizing<Scalar>);

/// A public key on secp256k1: a point other than the identity. It takes the tweaks that its [`SecretKey`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey(pub(crate) AffinePoint);

/// A key of BIP-340 and taproot: an x, which stands for the point with an even y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct XOnlyPublicKey(PublicKey);

fn refuse_if(is_bad: Choice, cause: &str) -> Result<(), Error> {
    if declassify(bit(is_bad)) { Err(Error::Key(cause.into())) } else { Ok(()) }
}

/// The scalar with these bytes, which a message calls `what`.
fn scalar(what: &str, bytes: &[u8]) -> Result<Scalar, Error> {
    if bytes.len() != 32 {
        return Err(Error::Key(format!("a {what} on secp256k1 has 32 bytes, not {}", bytes.len())));
    }
    Scalar::decode(bytes).map_err(|_| Error::Key(format!("the {what} is not below the order of secp256k1")))
}

fn multiplier(tweak: &[u8]) -> Result<Scalar, Error> {
    let t = scalar("tweak", tweak)?;
    refuse_if(t.is_zero(), "a tweak that multiplies must not be 0").map(|()| t)
}

const CANCELS: &str = "the tweak is the negative of the key, so their sum is no key";

impl SecretKey {
    /// The key with this scalar, unless that is 0.
    pub fn new(k: &Scalar) -> Result<Self, Error> {
        Work::Scalar.wiped(|| refuse_if(k.is_zero(), "the private key is 0").map(|()| Self(Zeroizing::new(*k))))
    }

    /// The key with these 32 big-endian bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        Work::Scalar.wiped(|| Self::new(&scalar("private key", bytes)?))
    }

    /// A new key from the system's randomness.
    #[cfg(feature = "std")]
    pub fn generate() -> Result<Self, Error> {
        Self::generate_with(crate::system::random::fill)
    }

    /// The same from your own source, as [`Scalar::generate_with`] takes it.
    pub fn generate_with(random: impl FnMut(&mut [u8]) -> Result<(), Error>) -> Result<Self, Error> {
        Work::Scalar.wiped(|| Self::new(&Scalar::generate_with(random)?))
    }

    /// Its scalar.
    pub fn scalar(&self) -> &Scalar {
        &self.0
    }

    /// Its 32 big-endian bytes.
    pub fn to_bytes(&self) -> Zeroizing<[u8; 32]> {
        Work::Scalar.wiped(|| Zeroizing::new(self.0.to_bytes()))
    }

    /// The public key.
    pub fn public_key(&self) -> PublicKey {
        Work::Key.wiped(|| PublicKey(Point::mul_by_generator(&self.0).to_affine()))
    }

    /// k + t, as a child in BIP-32 is made.
    pub fn add_tweak(&self, tweak: &[u8]) -> Result<Self, Error> {
        Work::Scalar.wiped(|| {
            let sum = *self.0 + scalar("tweak", tweak)?;
            refuse_if(sum.is_zero(), CANCELS).map(|()| Self(Zeroizing::new(sum)))
        })
    }

    /// k·t, for a t other than 0.
    pub fn mul_tweak(&self, tweak: &[u8]) -> Result<Self, Error> {
        Work::Scalar.wiped(|| Ok(Self(Zeroizing::new(*self.0 * multiplier(tweak)?))))
    }

    /// k or −k, whichever has a public key with an even y.
    pub fn with_even_y(&self) -> Self {
        let is_odd = self.public_key().has_odd_y();
        Work::Scalar.wiped(|| Self(Zeroizing::new(Scalar::conditional_select(&self.0, &-*self.0, is_odd))))
    }

    /// That key plus t, which signs for the result of [`XOnlyPublicKey::add_tweak`], as in taproot.
    pub fn add_x_only_tweak(&self, tweak: &[u8]) -> Result<Self, Error> {
        Work::Key.wiped(|| self.with_even_y().add_tweak(tweak))
    }

    /// Diffie-Hellman that gives the whole point, which is never the identity. The caller wipes it.
    pub fn ecdh_point(&self, peer: &PublicKey) -> AffinePoint {
        Work::Key.wiped(|| (peer.0 * *self.0).to_affine())
    }

    /// The same with each peer, in order, as [`AffinePoint::mul_each`] does it. This is how a wallet scans for silent payments.
    pub fn ecdh_points(&self, peers: &[PublicKey], threads: usize) -> Vec<AffinePoint> {
        AffinePoint::mul_each(&peers.iter().map(|peer| peer.0).collect::<Vec<_>>(), &self.0, threads)
    }
}

impl PublicKey {
    /// The key with this point, unless that is the identity.
    pub fn new(point: AffinePoint) -> Result<Self, Error> {
        refuse_if(point.is_identity(), "the public key is the identity").map(|()| Self(point))
    }

    /// The key with this SEC 1 encoding, compressed or not.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        Self::new(AffinePoint::decode(bytes)?)
    }

    /// Its point.
    pub fn point(&self) -> &AffinePoint {
        &self.0
    }

    /// Its compressed encoding.
    pub fn to_bytes(&self) -> [u8; 33] {
        self.0.to_bytes().0
    }

    /// Its uncompressed encoding.
    pub fn to_uncompressed(&self) -> [u8; 65] {
        self.0.to_uncompressed().0
    }

    fn has_odd_y(&self) -> Choice {
        choice(self.0.y()[31] & 1 == 1)
    }

    fn negated_if(&self, is_negated: Choice) -> Self {
        Self(AffinePoint::conditional_select(&self.0, &-self.0, is_negated))
    }

    /// Its x, and the parity that this leaves out.
    pub fn x_only(&self) -> (XOnlyPublicKey, Parity) {
        let is_odd = self.has_odd_y();
        (XOnlyPublicKey(self.negated_if(is_odd)), if bit(is_odd) { Parity::Odd } else { Parity::Even })
    }

    /// P + t·G.
    pub fn add_tweak(&self, tweak: &[u8]) -> Result<Self, Error> {
        Work::Key.wiped(|| {
            let sum = Point::mul_by_generator(&scalar("tweak", tweak)?) + self.0;
            refuse_if(sum.is_identity(), CANCELS).map(|()| Self(sum.to_affine()))
        })
    }

    /// t·P, for a t other than 0.
    pub fn mul_tweak(&self, tweak: &[u8]) -> Result<Self, Error> {
        Work::Key.wiped(|| Ok(Self((self.0 * multiplier(tweak)?).to_affine())))
    }
}

impl XOnlyPublicKey {
    /// The key with this x, in 32 big-endian bytes.
    pub fn decode(x: &[u8]) -> Result<Self, Error> {
        if x.len() != 32 {
            return Err(Error::Key(format!("an x-only key has 32 bytes, not {}", x.len())));
        }
        let mut compressed = Bytes([2; 33]);
        compressed[1..].copy_from_slice(x);
        PublicKey::decode(&compressed[..]).map(Self)
    }

    /// Its x.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0.0.x()
    }

    /// The key with this x and that parity.
    pub fn public_key(&self, parity: Parity) -> PublicKey {
        self.0.negated_if(Choice::from(parity as u8))
    }

    /// P + t·G and its parity, as the output key of taproot is made.
    pub fn add_tweak(&self, tweak: &[u8]) -> Result<(Self, Parity), Error> {
        Ok(self.0.add_tweak(tweak)?.x_only())
    }

    /// t·P and its parity, for a t other than 0.
    pub fn mul_tweak(&self, tweak: &[u8]) -> Result<(Self, Parity), Error> {
        Ok(self.0.mul_tweak(tweak)?.x_only())
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("SecretKey(.. on secp256k1)")
    }
}
