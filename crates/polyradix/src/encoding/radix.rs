//! The readers for numbers and points in a file whose base is known.

use super::digits::decode_hex_vartime;
use super::secret_text::SignedSecret;
use crate::{Curve, Error, Layout, Point, Scalar};

/// How the numbers of a text are written. Spaces, colons and line breaks may group the digits of hex.
///
/// ```
/// use polyradix::{Curve, text::Radix};
///
/// let g = Curve::named("P-256")?.generator()?;
/// assert_eq!(Radix::Hex.parse_scalar("10")?, Radix::ByPrefix.parse_scalar("16")?);
/// assert_eq!(Radix::Hex.parse_secret("-10")?.times(&g), g.mul_vartime(&(-16).into()));
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Radix {
    /// In hex after `0x`, and otherwise in decimal.
    #[default]
    ByPrefix,
    /// In hex, with or without `0x`.
    Hex,
}

impl Radix {
    /// Reads a public integer with an optional sign.
    pub fn parse_scalar(self, text: &str) -> Result<Scalar, Error> {
        Scalar::parse(text, self)
    }

    /// Reads the same as a secret. Its time depends only on the text's length, its sign, and which of its characters
    /// are digits. No error quotes the text.
    pub fn parse_secret(self, text: &str) -> Result<SignedSecret, Error> {
        SignedSecret::read(text, self)
    }

    /// Reads a public point as [`Curve::parse_point`] does.
    pub fn parse_point(self, curve: &Curve, text: &str) -> Result<Point, Error> {
        curve.read_point(text, self)
    }

    /// The same, where hex is the bytes of a point in `layout`. Coordinates are plain numbers in every layout.
    pub fn parse_point_in(self, curve: &Curve, text: &str, layout: Layout) -> Result<Point, Error> {
        match decode_hex_vartime(text.trim()) {
            Ok(bytes) if !bytes.is_empty() => curve.decode_point_in(&bytes, layout),
            _ => self.parse_point(curve, text),
        }
    }

    /// Reads a public point from the text of each coordinate, which may be `infinity`.
    pub fn parse_coordinates(self, curve: &Curve, x: &str, y: &str) -> Result<Point, Error> {
        curve.read_coordinates(x, y, self)
    }
}
