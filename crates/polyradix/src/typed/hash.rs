//! Hashing to a typed curve and to its scalars.

use super::context::context;
use super::law::Law;
use super::{Curve, Order, Point, Scalar};
use crate::Error;
use crate::hashing::suite::{Distribution, Uniform};
use crate::signature::message::Message;
use crate::system::wipe::Work;
use alloc::string::String;
use polyradix_engine::group::Group;
use polyradix_engine::kernels::SecretField;
use polyradix_engine::multiply::secret;

impl<C: Curve> Point<C> {
    /// The identifier of the suite that [`Point::hash_to_curve`] follows, such as `P256_XMD:SHA-256_SSWU_RO_`.
    pub fn hash_suite() -> String {
        C::DEFINITION.suite.id(C::DEFINITION.name)
    }

    /// A point that nobody knows the logarithm of: the `hash_to_curve` of RFC 9380. `dst` is the tag that sets your protocol apart, and
    /// must not be empty. Only the lengths of the message and the tag show in the time.
    pub fn hash_to_curve(message: &[u8], dst: &[u8]) -> Result<Self, Error> {
        Self::hash_message(message, dst, Distribution::Uniform)
    }

    /// The RFC's `encode_to_curve`, which is quicker but reaches only some of the points. Use it only where a protocol names it. On
    /// ristretto255 and decaf448 it is [`Point::hash_to_curve`].
    pub fn encode_to_curve(message: &[u8], dst: &[u8]) -> Result<Self, Error> {
        Self::hash_message(message, dst, Distribution::Nonuniform)
    }

    /// [`Point::hash_to_curve`] without its hash, from bytes that are uniform already: 64 on ristretto255 and 112 on decaf448, as
    /// RFC 9496 has it, and elsewhere the RFC's 2·m·L.
    pub fn from_uniform_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let length = 2 * Self::ELEMENT_BYTES;
        if bytes.len() != length {
            let name = C::DEFINITION.name;
            return Err(Error::LengthMismatch(alloc::format!(
                "a point on {name} takes {length} uniform bytes, not {}",
                bytes.len()
            )));
        }
        Ok(Self::hashing().wiped(|| Self::mapped(bytes.chunks(Self::ELEMENT_BYTES))))
    }

    pub(super) const ELEMENT_BYTES: usize =
        C::DEFINITION.degree() * C::DEFINITION.suite.element_bytes(C::DEFINITION.field_bits());

    fn hashing() -> Work {
        Work::Table(const { C::DEFINITION.degree() * C::DEFINITION.field_bits() })
    }

    fn hash_message(message: &[u8], dst: &[u8], distribution: Distribution) -> Result<Self, Error> {
        Self::hashing().wiped(|| {
            let (suite, room): (_, &mut Uniform) = (&C::DEFINITION.suite, &mut [0; _]);
            Ok(Self::mapped(suite.expand(Message::Bytes(message), dst, distribution, Self::ELEMENT_BYTES, room)?))
        })
    }

    /// The sum of the points for one or two pieces of uniform bytes, taken to the group.
    fn mapped<'u>(mut pieces: impl Iterator<Item = &'u [u8]>) -> Self {
        let (context, definition) = (context::<C>(), C::DEFINITION);
        let (law, group, map, named) =
            (&context.law, &*context.words, context.map(), Some(C::DEFINITION.suite.mapping));
        let (first, second) = match (pieces.next().expect("there is one"), pieces.next()) {
            (first, Some(second)) => {
                let [p, q] = map.projective_pair(context.field(), [first, second], named);
                (law.extend(&p), Some(law.extend(&q)))
            }
            (only, None) => (law.extend(&map.projective(context.field(), only, named)), None),
        };
        if const { !C::DEFINITION.has_cofactor() || C::DEFINITION.suite.is_of_rfc9496() } {
            return Self(second.map_or(first, |p| law.add(&first, &p)));
        }
        // These may have an even order, which only the engine's addition takes.
        let mut sum = law.enter(&first);
        second.iter().for_each(|p| group.add(&mut sum, &law.enter(p)));
        Self(law.leave(&secret::times_public(group, &sum, definition.suite.cleared_by.unwrap_or(&definition.cofactor))))
    }
}

impl<O: Order> Scalar<O> {
    /// A scalar from the suite of [`Point::hash_to_curve`]: its `hash_to_field` modulo the order, which is the `HashToScalar` of
    /// RFC 9497.
    pub fn hash_to_scalar(message: &[u8], dst: &[u8]) -> Result<Self, Error> {
        Work::Table(0).wiped(|| {
            let room: &mut Uniform = &mut [0; _];
            Ok(Self(Self::field().reduce_be_bytes(O::GROUP.suite.expand_scalar(
                message,
                dst,
                O::GROUP.order_bits(),
                room,
            )?)))
        })
    }
}
