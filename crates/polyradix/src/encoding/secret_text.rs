//! Secret integers in decimal or hex, read in a time that depends only on the text's layout: its length, its sign, and
//! which of its characters are digits.

use crate::element::scalar::{MAX_BITS, NOT_A_NUMBER, ROUNDED, not_decimal, split_sign, too_long};
use crate::encoding::digits::{hex_digits, without_hex_prefix};
use crate::system::wipe::Work;
use crate::text::Radix;
use crate::{Curve, Error, Point, SecretScalar};
use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use num_bigint::BigUint;
use polyradix_engine::kernels::declassify;
use polyradix_engine::limbs;
use zeroize::Zeroizing;

/// The digits of either base that one word holds.
const DIGITS_IN_WORD: usize = 15;

/// A secret integer from [`Radix::parse_secret`]. It is wiped on drop and never printed, but its sign is public.
#[derive(Clone)]
pub struct SignedSecret {
    magnitude: SecretScalar,
    is_negative: bool,
}

impl SignedSecret {
    pub(super) fn read(text: &str, radix: Radix) -> Result<Self, Error> {
        Work::Scalar.wiped(|| Self::read_unwiped(text, radix))
    }

    fn read_unwiped(text: &str, radix: Radix) -> Result<Self, Error> {
        let (layout, digits) = layout_and_digits(text);
        let (is_negative, unsigned) = split_sign(layout.trim());
        let prefixed = without_hex_prefix(unsigned).filter(|_| declassify(digits[0] == 0));
        let (is_hex, body) = (radix == Radix::Hex || prefixed.is_some(), prefixed.unwrap_or(unsigned));
        let is_number = if is_hex {
            hex_digits(body).is_some_and(|digits| !digits.is_empty())
        } else {
            // A digit above 9 carries into the fifth bit.
            let carries = digits.iter().fold(0, |carries, digit| carries | digit.wrapping_add(6));
            !body.is_empty() && body.bytes().all(|byte| byte == b'0') && declassify(carries & 16 == 0)
        };
        if !is_number {
            return Err(Error::Number(format!("the number {}", diagnose(layout.trim(), unsigned))));
        }
        Ok(Self { magnitude: number(&digits[usize::from(prefixed.is_some())..], is_hex)?, is_negative })
    }

    /// An integer with the same products on `curve`. Where the number of points is proven it is no longer than that,
    /// and so can use the tables; a decimal number of the usual length would otherwise have a few bits too many.
    pub fn shortened(self, curve: &Curve) -> Self {
        match curve.period(false) {
            Some(count) if self.magnitude.bits > curve.secret_bits() => {
                Self { magnitude: Work::Scalar.wiped(|| remainder(&self.magnitude, count)), ..self }
            }
            _ => self,
        }
    }

    /// Whether it was written with a minus.
    pub fn is_negative(&self) -> bool {
        self.is_negative
    }

    /// Its absolute value, for a table or a batch.
    pub fn into_magnitude(self) -> SecretScalar {
        self.magnitude
    }

    /// Its product with P, in constant time as [`Point::mul`] is.
    pub fn times(&self, p: &Point) -> Point {
        let product = p.mul(&self.magnitude);
        if self.is_negative { -product } else { product }
    }
}

impl fmt::Debug for SignedSecret {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("SignedSecret(..)")
    }
}

/// The text with `0` for every hex digit, which is public, and the values of those digits.
fn layout_and_digits(text: &str) -> (String, Zeroizing<Vec<u8>>) {
    let (mut layout, mut digits) = (Vec::with_capacity(text.len()), Zeroizing::new(Vec::with_capacity(text.len())));
    for byte in text.bytes() {
        let (figure, letter) = (byte.wrapping_sub(b'0'), (byte | 0x20).wrapping_sub(b'a'));
        if declassify(limbs::mask(figure < 10) | limbs::mask(letter < 6) != 0) {
            layout.push(b'0');
            // Only a letter has bit 6, and its low half counts from 1.
            digits.push((byte & 15).wrapping_add((byte >> 6).wrapping_mul(9)));
        } else {
            layout.push(byte);
        }
    }
    (String::from_utf8(layout).expect("only ASCII was replaced"), digits)
}

/// What is wrong with a number, from its layout alone.
fn diagnose(layout: &str, unsigned: &str) -> String {
    if layout.is_empty() {
        "is missing".into()
    } else if hex_digits(unsigned).is_some_and(|digits| !digits.is_empty()) {
        not_decimal()
    } else if unsigned.starts_with('0') && unsigned.bytes().all(|byte| b"0.,+-".contains(&byte)) {
        ROUNDED.into()
    } else {
        NOT_A_NUMBER.into()
    }
}

/// The integer with these digits, as long as the greatest that has so many.
fn number(digits: &[u8], is_hex: bool) -> Result<SecretScalar, Error> {
    // A decimal digit holds a little under 3.322 bits.
    let (base, bits) = if is_hex { (16u64, 4 * digits.len()) } else { (10, (3322 * digits.len()).div_ceil(1000)) };
    let bytes = bits.min(MAX_BITS as usize).div_ceil(8);
    let (mut words, mut overflow) = (Zeroizing::new(vec![0; bytes.div_ceil(8)]), 0);
    for group in digits.chunks(DIGITS_IN_WORD) {
        let value = group.iter().fold(0u64, |value, &digit| value.wrapping_mul(base).wrapping_add(digit.into()));
        overflow |= limbs::mul_add(&mut words, base.pow(group.len() as u32), value);
    }
    if declassify(overflow != 0) { Err(too_long()) } else { Ok(SecretScalar::from_words(&words, bytes)) }
}

/// k modulo n, by long division in base 2.
fn remainder(k: &SecretScalar, n: &BigUint) -> SecretScalar {
    let (n_bits, mut modulus) = (n.bits() as usize, n.to_u64_digits());
    // Room for twice a remainder.
    modulus.push(0);
    // The bits above these are too few to reach n.
    let low_bits = k.bits.saturating_sub(n_bits - 1);
    let top = (0..modulus.len()).map(|i| limbs::window(&k.limbs, low_bits + 64 * i));
    let (mut rest, mut difference) = (Zeroizing::new(top.collect::<Vec<_>>()), Zeroizing::new(vec![0; modulus.len()]));
    for place in (0..low_bits).rev() {
        limbs::mul_add(&mut rest, 2, limbs::window(&k.limbs, place) & 1);
        let mut borrow = false;
        for ((word, &a), &b) in difference.iter_mut().zip(rest.iter()).zip(&modulus) {
            (*word, borrow) = limbs::sbb(a, b, borrow);
        }
        let keep = limbs::mask(borrow);
        rest.iter_mut().zip(difference.iter()).for_each(|(word, less)| *word = *word & keep | less & !keep);
    }
    SecretScalar::from_words(&rest, n_bits.div_ceil(8))
}
