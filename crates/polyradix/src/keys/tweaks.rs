//! The tweaks of wallets on keys whose curve is chosen at run time. The typed keys of [`secp256k1`] do the work.

use super::bad;
use crate::secp256k1::{self, AffinePoint, Parity};
use crate::system::wipe::Work;
use crate::{Curve, Error, PublicKey, SecretKey};
use alloc::format;

fn check_curve(curve: &Curve) -> Result<(), Error> {
    if curve.is_named() && curve.name() == "secp256k1" {
        return Ok(());
    }
    bad(format!("tweaks and x-only keys need the named curve secp256k1, and the key is on {}", curve.name()))
}

impl SecretKey {
    /// The result keeps to what this key may be used for.
    fn tweaked(
        &self,
        tweak: impl FnOnce(&secp256k1::SecretKey) -> Result<secp256k1::SecretKey, Error>,
    ) -> Result<Self, Error> {
        check_curve(self.curve())?;
        Work::Key.wiped(|| {
            let result = tweak(&secp256k1::SecretKey::decode(&self.to_bytes())?)?;
            Ok(Self::from_bytes(self.curve(), &*result.to_bytes())?.with_usage(self.usage().clone()))
        })
    }

    /// [`secp256k1::SecretKey::add_tweak`], for a key on that curve.
    pub fn add_tweak(&self, tweak: &[u8]) -> Result<Self, Error> {
        self.tweaked(|key| key.add_tweak(tweak))
    }

    /// [`secp256k1::SecretKey::mul_tweak`] likewise.
    pub fn mul_tweak(&self, tweak: &[u8]) -> Result<Self, Error> {
        self.tweaked(|key| key.mul_tweak(tweak))
    }

    /// [`secp256k1::SecretKey::add_x_only_tweak`] likewise.
    pub fn add_x_only_tweak(&self, tweak: &[u8]) -> Result<Self, Error> {
        self.tweaked(|key| key.add_x_only_tweak(tweak))
    }
}

impl PublicKey {
    fn typed(&self) -> Result<secp256k1::PublicKey, Error> {
        check_curve(self.curve()).map(|()| secp256k1::PublicKey(AffinePoint::from_raw(self.point.raw())))
    }

    /// The result keeps to what this key may be used for.
    fn with_point(&self, key: secp256k1::PublicKey) -> Self {
        let point = self.curve().wrap(key.0.to_raw(), true).known_finite();
        Self { point, table: None, position: None, usage: self.usage.clone() }
    }

    /// The x of a key on secp256k1, as BIP-340 writes it, and the parity of its y.
    pub fn x_only(&self) -> Result<([u8; 32], Parity), Error> {
        let (key, parity) = self.typed()?.x_only();
        Ok((key.to_bytes(), parity))
    }

    /// [`secp256k1::PublicKey::add_tweak`], for a key on that curve.
    pub fn add_tweak(&self, tweak: &[u8]) -> Result<Self, Error> {
        Ok(self.with_point(self.typed()?.add_tweak(tweak)?))
    }

    /// [`secp256k1::PublicKey::mul_tweak`] likewise.
    pub fn mul_tweak(&self, tweak: &[u8]) -> Result<Self, Error> {
        Ok(self.with_point(self.typed()?.mul_tweak(tweak)?))
    }

    /// [`secp256k1::XOnlyPublicKey::add_tweak`] on this key's x. The result is a whole key, and so holds its parity.
    pub fn add_x_only_tweak(&self, tweak: &[u8]) -> Result<Self, Error> {
        let (key, parity) = self.typed()?.x_only().0.add_tweak(tweak)?;
        Ok(self.with_point(key.public_key(parity)))
    }
}
