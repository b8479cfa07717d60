//! Points as bytes and as text.

use super::digits::decode_hex_vartime;
use crate::text::Radix;
use crate::{Curve, Error, Point, Scalar};
use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use polyradix_engine::curve::{Affine, Compressed, Place, RawPoint};
use polyradix_engine::limbs::{self, Words};
use polyradix_engine::quoted;

impl Point {
    /// The uncompressed SEC 1 encoding, with one zero byte for the identity. On a twisted Edwards curve, the same
    /// as [`Point::to_compressed_bytes`].
    ///
    /// The named curves of proof systems have their own: that of EIP-196 on BN254, and Zcash's on BLS12-381, Pallas and
    /// Vesta. The last two have only a compressed one.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        self.curve.proof_encoding().map_or_else(|| self.key_bytes(), |encoding| Ok(encoding.encode(self, false)))
    }

    /// The encoding in a key file, which is always that of SEC 1 or RFC 8032.
    pub(crate) fn key_bytes(&self) -> Result<Vec<u8>, Error> {
        if self.curve.rfc8032_length().is_some() {
            return self.to_compressed_bytes();
        }
        if !self.is_finite() {
            return Ok(vec![0]);
        }
        let (width, mut bytes) = (self.curve.field_bytes(), vec![4; 1 + 2 * self.curve.field_bytes()]);
        limbs::write_be_bytes(&self.raw().x, &mut bytes[1..=width]);
        limbs::write_be_bytes(&self.raw().y, &mut bytes[1 + width..]);
        Ok(bytes)
    }

    /// The compressed SEC 1 encoding, with one zero byte for the identity; or that of RFC 8032 on a twisted Edwards
    /// curve, where a point with an infinite coordinate has none. BN254 has gnark-crypto's, and BLS12-381, Pallas and
    /// Vesta have Zcash's. ristretto255 and decaf448 have that of RFC 9496.
    pub fn to_compressed_bytes(&self) -> Result<Vec<u8>, Error> {
        if let Some(quotient) = self.curve.quotient() {
            return quotient.encode(self);
        }
        if let Some(encoding) = self.curve.proof_encoding() {
            return Ok(encoding.encode(self, true));
        }
        if let Some(length) = self.curve.rfc8032_length() {
            let missing = || Error::Point("a point with an infinite coordinate has no RFC 8032 encoding".into());
            let y = self.is_finite().then_some(self.raw().y).ok_or_else(missing)?;
            let mut bytes = y.map(u64::to_le_bytes).as_flattened().to_vec();
            bytes.resize(length, 0);
            bytes[length - 1] |= u8::from(self.curve.engine().sign(self.raw())) << 7;
            return Ok(bytes);
        }
        Ok(self.x().map_or(vec![0], |x| [vec![2 + u8::from(self.curve.engine().sign(self.raw()))], x].concat()))
    }
}

impl Curve {
    /// The point (x, y). Coordinates outside the field are refused, not reduced.
    pub fn point(&self, x: &Scalar, y: &Scalar) -> Result<Point, Error> {
        self.checked(Affine::new(self.coordinate("x", x)?, self.coordinate("y", y)?))
    }

    /// Big-endian, at the field's full width, in constant time.
    pub(crate) fn field_element_bytes(&self, words: &Words) -> Vec<u8> {
        let mut bytes = vec![0; self.field_bytes()];
        limbs::write_be_bytes(words, &mut bytes);
        bytes
    }

    /// The length of an encoding, on a twisted Edwards curve: y and one bit.
    fn rfc8032_length(&self) -> Option<usize> {
        self.is_edwards().then(|| self.field_bits() / 8 + 1)
    }

    fn checked(&self, raw: RawPoint) -> Result<Point, Error> {
        if !self.engine().contains_vartime(&raw) {
            return Err(Error::Point(format!("the point is not on the curve {}", self.name())));
        }
        Ok(self.decoded(raw))
    }

    /// A point of the curve that was read in variable time, and so may as well be compared with the generator.
    pub(crate) fn decoded(&self, raw: RawPoint) -> Point {
        let is_generator = self.is_generator_vartime(&raw);
        self.wrap(raw, is_generator).marked_generator(is_generator)
    }

    fn coordinate(&self, name: &str, value: &Scalar) -> Result<Words, Error> {
        if value.is_negative() || *value.0.magnitude() >= *self.field_size() {
            return Err(self.out_of_range(name));
        }
        Ok(limbs::from_big(value.0.magnitude()))
    }

    fn out_of_range(&self, name: &str) -> Error {
        Error::Point(format!("{name} is out of range for the field of {}", self.name()))
    }

    fn none_with(&self, name: &str) -> Error {
        Error::Point(format!("the point is not on the curve {}: none has this {name} and sign", self.name()))
    }

    /// The y and the sign in an RFC 8032 encoding of the right length, unless y is out of range.
    pub(crate) fn rfc8032_parts(&self, bytes: &[u8]) -> Option<Compressed> {
        let mut y: Vec<_> = bytes.iter().rev().copied().collect();
        let sign = y[0] >> 7 == 1;
        y[0] &= 0x7f;
        // A field of 768 bits leaves the sign a byte of its own.
        let y = limbs::from_be_bytes(y.strip_prefix(&[0]).unwrap_or(&y))?;
        limbs::is_below(&y, &limbs::from_big(self.field_size())).then_some(Compressed { kept: y, sign })
    }

    /// Reads a point in the curve's standard encoding: SEC 1, compressed or not, or RFC 8032. A curve of a proof system takes its own
    /// encodings too. The point is not tested for the subgroup.
    ///
    /// Another library's point needs [`Curve::decode_point_in`], since the same bytes can be a different point here.
    pub fn decode_point(&self, bytes: &[u8]) -> Result<Point, Error> {
        if let Some(quotient) = self.quotient() {
            return quotient.decode(self, bytes);
        }
        self.without_layout(bytes, self.decode_standard(bytes))
    }

    fn decode_standard(&self, bytes: &[u8]) -> Result<Point, Error> {
        let own = self.proof_encoding().map(|encoding| (encoding, encoding.lengths(self)));
        if let Some((encoding, _)) = own.as_ref().filter(|(_, lengths)| lengths.contains(&bytes.len())) {
            return encoding.decode(self, bytes);
        }
        if let Some(length) = self.rfc8032_length() {
            if bytes.len() != length {
                return Err(Error::Point(format!(
                    "an RFC 8032 point on {} has {length} bytes, not {}",
                    self.name(),
                    bytes.len()
                )));
            }
            let Compressed { kept: y, sign } = self.rfc8032_parts(bytes).ok_or_else(|| self.out_of_range("y"))?;
            return self
                .engine()
                .decompress_vartime(&y, sign)
                .map(|raw| self.decoded(raw))
                .ok_or_else(|| self.none_with("y"));
        }
        let width = self.field_bytes();
        match bytes {
            [0] => Ok(self.identity()),
            [tag @ (2 | 3), x @ ..] if x.len() == width => self.decompress(&Scalar::from_be_bytes(x)?, *tag == 3),
            [4, both @ ..] if both.len() == 2 * width => {
                self.point(&Scalar::from_be_bytes(&both[..width])?, &Scalar::from_be_bytes(&both[width..])?)
            }
            [tag @ (6 | 7), both @ ..] if both.len() == 2 * width => {
                let point = self.decode_point(&[&[4], both].concat())?;
                let agrees = self.engine().sign(point.raw()) == (*tag == 7);
                agrees
                    .then_some(point)
                    .ok_or_else(|| Error::Point("the hybrid point's sign is not that of its y".into()))
            }
            _ => Err(Error::Point(format!(
                "a SEC 1 point on {} is 02 or 03 and {width} bytes, or 04 and {} bytes; this has {} bytes in all{}",
                self.name(),
                2 * width,
                bytes.len(),
                own.map_or(String::new(), |(_, lengths)| format!(", and the curve's own encodings have {lengths:?}")),
            ))),
        }
    }

    /// The point for each of these that is there and stands for one.
    pub(crate) fn decompress_each(&self, parts: &[Option<Compressed>]) -> Vec<Option<RawPoint>> {
        let present: Vec<_> = parts.iter().flatten().copied().collect();
        let mut points = self.engine().decompress_each_vartime(&present).into_iter();
        parts.iter().map(|parts| parts.and_then(|_| points.next()?)).collect()
    }

    pub(crate) fn decompress(&self, x: &Scalar, sign: bool) -> Result<Point, Error> {
        let point = self.engine().decompress_vartime(&self.coordinate("x", x)?, sign);
        point.map(|raw| self.decoded(raw)).ok_or_else(|| self.none_with("x"))
    }

    /// Reads `X,Y`, the hex of the standard encoding, or `infinity` for the identity, and so any printed point.
    /// Spaces, colons and line breaks may group the digits of hex.
    pub fn parse_point(&self, text: &str) -> Result<Point, Error> {
        self.read_point(text, Radix::ByPrefix)
    }

    pub(crate) fn read_point(&self, text: &str, radix: Radix) -> Result<Point, Error> {
        let text = text.trim();
        let bare = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
        if let Some((x, y)) = bare.split_once(',') {
            return self.read_coordinates(x, y, radix);
        }
        if is_infinity(text) {
            return Ok(self.identity());
        }
        match decode_hex_vartime(text) {
            Ok(bytes) if !bytes.is_empty() => self.decode_point(&bytes),
            _ => Err(Error::Point(format!("{} is not X,Y, whole bytes of hex, or infinity", quoted(text)))),
        }
    }

    pub(crate) fn read_coordinates(&self, x: &str, y: &str, radix: Radix) -> Result<Point, Error> {
        let place = match (is_infinity(x), is_infinity(y)) {
            (true, true) => return Ok(self.identity()),
            (true, false) => Place::InfiniteX,
            (false, true) => Place::InfiniteY,
            (false, false) => Place::Finite,
        };
        let read = |name: &str, text| match Scalar::parse(if is_infinity(text) { "0" } else { text }, radix) {
            Err(Error::Number(message)) => Err(Error::Number(format!("{name}: {message}"))),
            number => self.coordinate(name, &number?),
        };
        let point = self.checked(Affine { x: read("x", x)?, y: read("y", y)?, place })?;
        if self.is_quotient() { point.into_subgroup() } else { Ok(point) }
    }
}

fn is_infinity(text: &str) -> bool {
    text.trim().eq_ignore_ascii_case("infinity")
}

/// `X,Y` in `0x` hex at the field's full width, with `infinity` for a coordinate that is not finite.
impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = [self.x(), self.y()].map(|bytes| {
            bytes.map_or("infinity".into(), |bytes| format!("0x{}", base16ct::lower::encode_string(&bytes)))
        });
        write!(out, "{x},{y}")
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Point({self} on {})", self.curve.name())
    }
}
