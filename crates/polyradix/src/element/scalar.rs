//! Public integers, and how they are read from text.

use crate::Error;
use crate::encoding::digits::{hex_digits, without_hex_prefix};
use crate::text::{Advice, Radix};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::{fmt, ops::Neg, str::FromStr};
use num_bigint::{BigInt, BigUint, Sign};
use polyradix_engine::quoted;

pub(crate) const MAX_BITS: u64 = 16_384;
pub(crate) const ROUNDED: &str =
    "is not a plain integer; a spreadsheet may have rounded it, so store the column as text";
pub(crate) const NOT_A_NUMBER: &str = "is not an integer in decimal or 0x hex";

/// A public integer of up to 16,384 bits, of either sign. It belongs to no curve and is not reduced.
///
/// ```
/// use polyradix::Scalar;
///
/// assert_eq!("-0xff".parse::<Scalar>()?, Scalar::from(-255));
/// assert_eq!(Scalar::from_be_bytes(&[1, 0])?.to_string(), "256");
/// assert!("1.23E+77".parse::<Scalar>().is_err());
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Scalar(pub(crate) BigInt);

pub(crate) fn too_long() -> Error {
    Error::Limit(format!("the number is longer than the limit of {MAX_BITS} bits"))
}

/// Nothing, if a scalar may have this many bytes.
pub(crate) fn check_scalar_bytes(bytes: usize) -> Result<(), Error> {
    if bytes as u64 > MAX_BITS / 8 { Err(too_long()) } else { Ok(()) }
}

impl Scalar {
    /// The most bits in the magnitude of a scalar, public or secret.
    pub const MAX_BITS: usize = MAX_BITS as usize;

    pub(crate) fn new(value: BigInt) -> Result<Self, Error> {
        if value.bits() > MAX_BITS { Err(too_long()) } else { Ok(Self(value)) }
    }

    /// The nonnegative integer with these big-endian bytes.
    pub fn from_be_bytes(bytes: &[u8]) -> Result<Self, Error> {
        // `BigUint::from_bytes_be` would copy them, reverse them and take them one at a time.
        let (head, words) = bytes.as_rchunks();
        let mut digits = Vec::with_capacity(words.len() + 1);
        digits.extend(words.iter().rev().map(|&word| u32::from_be_bytes(word)));
        digits.push(head.iter().fold(0, |word, &byte| word << 8 | u32::from(byte)));
        Self::new(BigInt::from_slice(Sign::Plus, &digits))
    }

    /// Reads hex, with or without `0x`, and an optional sign. Spaces, colons and line breaks may group the digits.
    pub fn from_hex(text: &str) -> Result<Self, Error> {
        Self::parse(text, Radix::Hex)
    }

    /// The big-endian bytes of the magnitude, without leading zeros; one byte for zero.
    pub fn to_be_bytes(&self) -> Vec<u8> {
        self.0.magnitude().to_bytes_be()
    }

    /// The bits in the magnitude; none for zero.
    pub fn bits(&self) -> usize {
        self.0.bits() as usize
    }

    /// Whether it is below zero.
    pub fn is_negative(&self) -> bool {
        self.0.sign() == Sign::Minus
    }

    pub(crate) fn parse(text: &str, radix: Radix) -> Result<Self, Error> {
        let text = text.trim();
        let (is_negative, unsigned) = split_sign(text);
        let sign = if is_negative { Sign::Minus } else { Sign::Plus };
        let prefixed = without_hex_prefix(unsigned);
        let (digits, base) = if radix == Radix::Hex || prefixed.is_some() {
            (hex_digits(prefixed.unwrap_or(unsigned)), 16)
        } else {
            (unsigned.bytes().all(|byte| byte.is_ascii_digit()).then_some(unsigned.into()), 10)
        };
        let digits =
            digits.filter(|digits| !digits.is_empty()).ok_or_else(|| Error::Number(diagnose(text, unsigned)))?;
        let significant = digits.trim_start_matches('0');
        // Conversion is quadratic, so refuse by length first: a digit holds over three bits.
        if significant.len() as u64 > MAX_BITS / 3 {
            return Err(too_long());
        }
        Self::new(BigInt::from_biguint(sign, BigUint::parse_bytes(significant.as_bytes(), base).unwrap_or_default()))
    }
}

/// Whether a number has a minus, and its text without any sign.
pub(crate) fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix(['-', '−']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

pub(crate) fn not_decimal() -> String {
    format!("is not decimal, which has only digits and no spaces; {}", Advice::PrefixHex)
}

fn diagnose(text: &str, unsigned: &str) -> String {
    let cause = if text.is_empty() {
        return "the number is missing".into();
    } else if hex_digits(unsigned).is_some_and(|digits| !digits.is_empty()) {
        &not_decimal()
    } else if unsigned.starts_with(|c: char| c.is_ascii_digit()) && unsigned.replace(',', ".").parse::<f64>().is_ok() {
        ROUNDED
    } else {
        NOT_A_NUMBER
    };
    format!("{} {cause}", quoted(text))
}

/// Reads decimal or `0x` hex, with an optional sign. Hex may be grouped as for [`Scalar::from_hex`].
impl FromStr for Scalar {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, Radix::ByPrefix)
    }
}

macro_rules! from_integers {
    ($($Integer:ty),*) => {$(
        impl From<$Integer> for Scalar {
            fn from(n: $Integer) -> Self {
                Self(n.into())
            }
        }
    )*};
}

from_integers!(i32, u32, i64, u64, i128, u128);

impl Neg for Scalar {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, out)
    }
}

impl fmt::LowerHex for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::LowerHex::fmt(&self.0, out)
    }
}

impl fmt::Debug for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Scalar({self:#x})")
    }
}
