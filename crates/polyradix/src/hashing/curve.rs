//! Hashing on a curve that is chosen at run time.

use super::suite::{Distribution, Suite, Uniform};
use crate::curve::named::constants::Coefficients;
use crate::signature::message::Message;
use crate::system::wipe::Work;
use crate::{Curve, Error, Point, Residue};
use alloc::format;
use alloc::string::String;
use polyradix_engine::curve::{Equation, RawPoint};
use polyradix_engine::erased::{self, Operand, ToCurve};
use polyradix_engine::limbs::{self, Words};
use polyradix_engine::multiply::Trust;
use polyradix_engine::signed::Factor;

pub(crate) struct Hasher {
    suite: Suite,
    map: ToCurve,
    cleared_by: Words,
}

impl Curve {
    fn suite(&self) -> Result<Suite, Error> {
        let (Equation::Weierstrass { p, a, b } | Equation::Edwards { p, a, d: b }) = self.equation() else {
            return Err(Error::Curve(format!("RFC 9380 hashes only to prime curves, and {} is binary", self.name())));
        };
        let [p, a, b] = [p, a, b].map(limbs::from_big);
        let coefficients = Coefficients { is_edwards: self.is_edwards(), p, a, b };
        let order_bits = self.order().map_or(self.field_bits(), |n| n.bits());
        Ok(self.quotient().map_or_else(|| Suite::of(&coefficients, order_bits), |quotient| quotient.suite()))
    }

    fn hasher(&self) -> Result<&Hasher, Error> {
        let build = || {
            let suite = self.suite()?;
            let cofactor = || self.known_cofactor().map(|h| limbs::from_big(h.0.magnitude()));
            let cleared_by = suite.cleared_by.copied().map_or_else(cofactor, Ok)?;
            let missing = || Error::Curve(format!("the field of {} is too small for the map of RFC 9380", self.name()));
            let map = erased::map_to_curve(self.equation(), suite.mapping, self.cpu()).ok_or_else(missing)?;
            Ok(Hasher { suite, map, cleared_by })
        };
        self.cache().hasher.get_or_init(build).as_ref().map_err(Clone::clone)
    }

    /// k·P for a public k and any point.
    pub(crate) fn times_public(&self, p: &RawPoint, k: &[u64]) -> RawPoint {
        self.engine().mul(p, Factor { limbs: k, bits: limbs::bit_length(k), negative: false }, Trust::Nothing)
    }

    fn hash_message(&self, message: Message, dst: &[u8], distribution: Distribution) -> Result<Point, Error> {
        let (Hasher { suite, map, cleared_by }, engine) = (self.hasher()?, self.engine());
        Work::Key.wiped(|| {
            let mut room: Uniform = [0; _];
            let mut pieces =
                suite.expand(message, dst, distribution, suite.element_bytes(self.field_bits()), &mut room)?;
            let mut point = map(pieces.next().expect("there is one"));
            if let Some(second) = pieces.next() {
                point = engine.normalize(&engine.add([Operand::Affine(&point), Operand::Affine(&map(second))]));
            }
            if limbs::bit_length(cleared_by) > 1 {
                point = self.times_public(&point, cleared_by);
            }
            Ok(if suite.is_of_rfc9496() { self.representative(&point) } else { self.wrap(point, true) })
        })
    }

    /// The identifier of the suite that [`Curve::hash_to_curve`] follows, such as `P256_XMD:SHA-256_SSWU_RO_`. That of
    /// [`Curve::encode_to_curve`] ends in `NU_`.
    pub fn hash_suite(&self) -> Result<String, Error> {
        Ok(self.suite()?.id(self.name()))
    }

    /// A point of the subgroup that nobody knows the logarithm of: the `hash_to_curve` of RFC 9380. `dst` is the tag that sets your
    /// protocol apart, and must not be empty. Only the lengths of the message and the tag show in the time.
    ///
    /// A curve with no suite in the RFC takes the map of Shallue and van de Woestijne, and must state its cofactor.
    ///
    /// ```
    /// let curve = polyradix::Curve::named("P-256")?;
    /// let p = curve.hash_to_curve(b"abc", b"QUUX-V01-CS02-with-P256_XMD:SHA-256_SSWU_RO_")?;
    /// assert!(p.to_string().starts_with("0x0bb8b87485551aa4"));
    /// # Ok::<(), polyradix::Error>(())
    /// ```
    pub fn hash_to_curve(&self, message: &[u8], dst: &[u8]) -> Result<Point, Error> {
        self.hash_message(Message::Bytes(message), dst, Distribution::Uniform)
    }

    /// The RFC's `encode_to_curve`, which is quicker but reaches only some of the points. Use it only where a protocol names it. On
    /// ristretto255 and decaf448 it is [`Curve::hash_to_curve`].
    pub fn encode_to_curve(&self, message: &[u8], dst: &[u8]) -> Result<Point, Error> {
        self.hash_message(Message::Bytes(message), dst, Distribution::Nonuniform)
    }

    /// [`Curve::hash_to_curve`] for the rest of a stream, in bounded memory.
    #[cfg(feature = "std")]
    pub fn hash_reader_to_curve(&self, mut message: impl std::io::BufRead, dst: &[u8]) -> Result<Point, Error> {
        self.hash_message(Message::Stream(&mut message), dst, Distribution::Uniform)
    }

    /// [`Curve::encode_to_curve`] likewise.
    #[cfg(feature = "std")]
    pub fn encode_reader_to_curve(&self, mut message: impl std::io::BufRead, dst: &[u8]) -> Result<Point, Error> {
        self.hash_message(Message::Stream(&mut message), dst, Distribution::Nonuniform)
    }

    /// A scalar from the same suite: its `hash_to_field` modulo the order, which is the `HashToScalar` of RFC 9497.
    pub fn hash_to_scalar(&self, message: &[u8], dst: &[u8]) -> Result<Residue, Error> {
        self.scalar_of_message(Message::Bytes(message), dst)
    }

    /// The same for the rest of a stream, in bounded memory.
    #[cfg(feature = "std")]
    pub fn hash_reader_to_scalar(&self, mut message: impl std::io::BufRead, dst: &[u8]) -> Result<Residue, Error> {
        self.scalar_of_message(Message::Stream(&mut message), dst)
    }

    fn scalar_of_message(&self, message: Message, dst: &[u8]) -> Result<Residue, Error> {
        let (suite, order_bits) = (self.suite()?, self.subgroup()?.order.bits() as usize);
        Work::Table(0).wiped(|| self.residue(suite.expand_scalar(message, dst, order_bits, &mut [0; _])?))
    }
}
