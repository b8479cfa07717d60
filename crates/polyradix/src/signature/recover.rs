//! The key of an ECDSA signature (SEC 1, section 4.1.6).

use super::encoding::{decode, from_eip155, recovery_id};
use super::message::Message;
use super::scheme::{Kind, SECP256K1};
use super::{Encoding, Scheme, ecdsa, invalid};
use crate::{Curve, Error, PublicKey};
use polyradix_engine::limbs;
use polyradix_engine::signed::{Product, Signed};

pub(super) fn recover(curve: &Curve, message: Message, signature: &[u8], scheme: &Scheme) -> Result<PublicKey, Error> {
    let scheme = &scheme.clone().with_encoding(Encoding::Recoverable);
    let subgroup = scheme.check(curve).and_then(|()| curve.subgroup())?;
    let converted = from_eip155(signature).filter(|_| curve.oid() == Some(SECP256K1));
    let signature = converted.as_ref().map_or(signature, |plain| plain);
    let (parts, v) = (decode(signature, Encoding::Recoverable, curve.order_bytes())?, recovery_id(signature)?);
    let (e, [r, s]) =
        (ecdsa::digest(Kind::Ecdsa, curve, &[], message, scheme)?, ecdsa::numbers(subgroup, parts, scheme)?);
    let (x, odd) = ecdsa::commitment(subgroup, &r, v)?;
    let Some(Ok(point)) = curve.engine().decompress_vartime(&x, odd).map(|raw| curve.wrap(raw, false).into_subgroup())
    else {
        return invalid("r and v name no point of the generator's group");
    };
    let mut inverse = [r];
    subgroup.modular.invert_each_vartime(&mut inverse);
    let over_r = |k: &limbs::Words, negative| Signed::new(&subgroup.modular.product(k, &inverse[0]), negative);
    let products = [Product { point: point.raw(), scalar: over_r(&s, false) }];
    let sum = curve.generator_sum(&subgroup.generator, &products, point.in_subgroup);
    match curve.engine().generator_sum_vartime(&over_r(&e, true), sum) {
        key if key.is_finite() => PublicKey::new(curve.wrap(key, true)),
        _ => invalid("its key would be the identity"),
    }
}

impl PublicKey {
    /// The one key under which r‖s‖v is an ECDSA signature of this message. The scheme's encoding is not looked at.
    ///
    /// On secp256k1, v may also be that of EIP-155. For the compact form, see [`from_eip2098`](crate::from_eip2098).
    ///
    /// **Nearly any message gives some key**, so compare the result with the key that you expect.
    ///
    /// ```
    /// use polyradix::{Curve, Encoding, PublicKey, Scheme, SecretKey};
    ///
    /// let (curve, scheme) = (Curve::named("secp256k1")?, Scheme::default().with_encoding(Encoding::Recoverable));
    /// let key = SecretKey::generate(&curve)?;
    /// let signature = key.sign(b"pay 10", &scheme)?;
    /// assert_eq!(PublicKey::recover(&curve, b"pay 10", &signature, &scheme)?, key.public_key());
    /// # Ok::<(), polyradix::Error>(())
    /// ```
    pub fn recover(curve: &Curve, message: &[u8], signature: &[u8], scheme: &Scheme) -> Result<Self, Error> {
        recover(curve, Message::Bytes(message), signature, scheme)
    }
}
