//! The numbers of a typed curve, and the sizes that follow from them. The compiler evaluates all of this.

use super::backend::{EDWARDS, TWIST, WEIERSTRASS};
use super::encoding::Encoding;
use crate::Error;
use crate::curve::named::constants::{Coefficients, Constants, constants};
use crate::hashing::suite::Suite;
use core::fmt;
use polyradix_engine::kernels::{Catalog, Form};
use polyradix_engine::limbs::Words;
use polyradix_engine::limbs::constant::{are_equal, bit_length, from_digits, hex, small, sub};

/// A curve for [`typed_curve!`](crate::typed_curve). Each number is text: decimal, or hex after `0x`. A coefficient or a coordinate
/// may have a minus.
///
/// Its points are encoded by SEC 1 or, on an Edwards curve, as in RFC 8032. Its scalars are big-endian or, on an Edwards curve,
/// little-endian. It is hashed to as [`Curve::hash_to_curve`](crate::Curve::hash_to_curve) does it.
#[derive(Clone, Copy)]
pub struct Definition {
    pub(super) name: &'static str,
    pub(super) coefficients: Coefficients,
    /// Whether it lies over the quadratic extension.
    pub(super) is_twist: bool,
    pub(super) generator: [Words; 2],
    pub(super) order: Words,
    #[cfg_attr(not(feature = "group"), allow(dead_code))]
    pub(super) order_text: &'static str,
    pub(super) cofactor: Words,
    /// 0 if none was given.
    pub(super) primitive_root: u64,
    pub(super) encoding: Encoding,
    pub(super) has_little_endian_scalars: bool,
    pub(super) suite: Suite,
    /// The tests check the named curves, so a program with only those links no test for primes.
    pub(super) check: Option<Check>,
}

type Check = fn(&Definition) -> Result<(), Error>;

pub(super) const fn natural(text: &str) -> Words {
    match text.as_bytes() {
        [b'0', b'x' | b'X', digits @ ..] => from_digits(digits, 16),
        digits => from_digits(digits, 10),
    }
}

const fn element(text: &str, p: &Words) -> Words {
    let is_negative = matches!(text.as_bytes(), [b'-', ..]);
    let magnitude = natural(text.split_at(is_negative as usize).1);
    assert!(sub(&magnitude, p).1, "a coefficient or a coordinate is not below p");
    if is_negative && bit_length(&magnitude) > 0 { sub(p, &magnitude).0 } else { magnitude }
}

/// The first size of element that the engine is compiled for and that holds so many bits.
const fn words(bits: usize) -> usize {
    match bits {
        ..=256 => 4,
        257..=384 => 6,
        385..=512 => 8,
        513..=576 => 9,
        _ => 12,
    }
}

impl Definition {
    /// y² = x³ + ax + b modulo a prime of up to 768 bits.
    pub const fn weierstrass(p: &str, a: &str, b: &str) -> Self {
        let p = natural(p);
        Self::own(Coefficients { is_edwards: false, p, a: element(a, &p), b: element(b, &p) })
    }

    /// ax² + y² = 1 + dx²y² likewise, where a is a square and d is not.
    pub const fn edwards(p: &str, a: &str, d: &str) -> Self {
        let p = natural(p);
        Self::own(Coefficients { is_edwards: true, p, a: element(a, &p), b: element(d, &p) })
    }

    /// The coordinates of the base point.
    pub const fn with_generator(self, x: &str, y: &str) -> Self {
        Self { generator: [element(x, &self.coefficients.p), element(y, &self.coefficients.p)], ..self }
    }

    /// The prime order of the base point, and the number of points divided by that.
    pub const fn with_order(self, order: &'static str, cofactor: &str) -> Self {
        Self { order_text: order, ..self.with_numbers(natural(order), natural(cofactor)) }
    }

    /// A generator of the scalars other than 0. Square roots of scalars need one, and so do the traits of `ff`. It is tested only for
    /// not being a square.
    pub const fn with_primitive_root(self, primitive_root: u64) -> Self {
        Self { primitive_root, ..self }
    }

    /// With little-endian scalars, as proof systems have them.
    pub const fn with_little_endian_scalars(self) -> Self {
        Self { has_little_endian_scalars: true, ..self }
    }

    const fn own(coefficients: Coefficients) -> Self {
        Self {
            name: "",
            coefficients,
            is_twist: false,
            generator: [small(0); 2],
            order: small(0),
            order_text: "",
            cofactor: small(0),
            primitive_root: 0,
            encoding: if coefficients.is_edwards { Encoding::Rfc8032 } else { Encoding::Sec1 },
            has_little_endian_scalars: coefficients.is_edwards,
            suite: Suite::of(&coefficients, 0),
            check: Some(super::check::numbers),
        }
    }

    const fn with_numbers(self, order: Words, cofactor: Words) -> Self {
        Self { order, cofactor, suite: Suite::of(&self.coefficients, bit_length(&order)), ..self }
    }

    pub(super) const fn named(name: &'static str) -> Self {
        let Constants { coefficients, generator, order, cofactor } = constants(name);
        Self {
            name,
            generator,
            order_text: order,
            check: None,
            ..Self::own(coefficients).with_numbers(hex(order), cofactor)
        }
    }

    /// G2 of this curve, which has another b.
    pub(super) const fn twist(self, name: &'static str, b: Words, generator: [Words; 2], cofactor: Words) -> Self {
        let coefficients = Coefficients { b, ..self.coefficients };
        Self { name, is_twist: true, generator, ..Self { coefficients, ..self }.with_numbers(self.order, cofactor) }
    }

    pub(super) const fn with_encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    pub(super) const fn with_suite(self, suite: Suite) -> Self {
        Self { suite, ..self }
    }

    pub(super) const fn field_bits(&self) -> usize {
        bit_length(&self.coefficients.p)
    }

    pub(super) const fn order_bits(&self) -> usize {
        bit_length(&self.order)
    }

    /// The integers in a coordinate.
    pub(super) const fn degree(&self) -> usize {
        if self.is_twist { 2 } else { 1 }
    }

    pub(super) const fn has_cofactor(&self) -> bool {
        bit_length(&self.cofactor) > 1
    }

    pub(super) const fn form(&self) -> Form {
        let Coefficients { is_edwards, p, a, .. } = &self.coefficients;
        let minus_a = sub(p, a).0;
        match is_edwards {
            true if are_equal(&minus_a, &small(1)) => Form::Edwards(Some(-1)),
            true if are_equal(a, &small(1)) => Form::Edwards(Some(1)),
            true => Form::Edwards(None),
            false if are_equal(&minus_a, &small(3)) => Form::Weierstrass(Some(-3)),
            false if bit_length(a) == 0 => Form::Weierstrass(Some(0)),
            false => Form::Weierstrass(None),
        }
    }

    pub(super) const fn catalog(&self) -> Catalog {
        Catalog::for_curve(&self.coefficients.p, self.form(), self.words(), self.limbs_on_lanes())
    }
}

/// What the macro reads.
#[doc(hidden)]
impl Definition {
    pub const fn finished(self, name: &'static str) -> Self {
        assert!(self.order_bits() > 1 && self.order[0] % 2 == 1, "a typed curve needs `with_order`, and an odd prime");
        assert!(self.field_bits() > 2 && self.coefficients.p[0] % 2 == 1, "p must be a prime above 3");
        Self { name: if self.name.is_empty() { name } else { self.name }, ..self }
    }

    pub const fn family(&self) -> u8 {
        match self.coefficients.is_edwards {
            true => EDWARDS,
            false if self.is_twist => TWIST,
            false => WEIERSTRASS,
        }
    }

    pub const fn words(&self) -> usize {
        words(self.field_bits())
    }

    /// 0 where there are no lanes.
    pub const fn limbs_on_lanes(&self) -> usize {
        match self.words() {
            _ if !cfg!(target_arch = "x86_64") => 0,
            4 => 5,
            6 => 8,
            8 if self.coefficients.is_edwards => 9,
            8 => 10,
            9 => 11,
            _ => 0,
        }
    }

    pub const fn scalar_words(&self) -> usize {
        words(self.order_bits())
    }

    /// RFC 8032 gives the scalars of Ed448 a byte more than they need.
    pub const fn scalar_bytes(&self) -> usize {
        if matches!(self.encoding, Encoding::Rfc8032) { self.compressed_bytes() } else { self.order_bits().div_ceil(8) }
    }

    pub const fn coordinate_bytes(&self) -> usize {
        self.degree() * self.field_bits().div_ceil(8)
    }

    pub const fn compressed_bytes(&self) -> usize {
        match self.encoding {
            Encoding::Sec1 => 1 + self.coordinate_bytes(),
            Encoding::Rfc8032 => self.field_bits() / 8 + 1,
            _ => self.coordinate_bytes(),
        }
    }

    pub const fn uncompressed_bytes(&self) -> usize {
        match self.encoding {
            Encoding::Sec1 | Encoding::Gnark | Encoding::Zcash => self.compressed_bytes() + self.coordinate_bytes(),
            _ => self.compressed_bytes(),
        }
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Definition({})", self.name)
    }
}
