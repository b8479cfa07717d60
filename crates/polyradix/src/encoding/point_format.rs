//! Reading and writing a point as a row of fixed width: one or two coordinates, and a few flags.

use super::number_format::NumberFormat;
use crate::{Curve, Error};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;
use polyradix_engine::curve::{Affine, Compressed, Place, RawPoint};
use polyradix_engine::kernels::declassify;
use polyradix_engine::limbs::{self, MAX_LIMBS, Words};

/// What tells a point from its negative. It is taken of y, or of x on an Edwards curve.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sign {
    /// The bit of SEC 1 and RFC 8032, which in a prime field is the parity.
    Odd,
    /// Whether the coordinate exceeds its negative.
    Larger,
}

/// The values of the flags in one byte of a row.
#[derive(Clone, Copy)]
pub(crate) struct Flags {
    /// The bits of that byte that belong to no coordinate.
    pub mask: u8,
    /// Beside coordinates of zero. An Edwards curve needs none, since its identity is (0, 1).
    pub identity: Option<u8>,
    /// For a point whose sign is clear, and for one whose sign is set.
    pub finite: [u8; 2],
    pub sign: Sign,
}

/// How one layout writes the points of one curve.
#[derive(Clone)]
pub(crate) struct PointFormat {
    pub curve: Curve,
    pub modulus: Words,
    pub numbers: NumberFormat,
    pub is_compressed: bool,
    /// The bytes of a row, and those among them that hold its coordinates. Any that are neither these nor the flags'
    /// are padding, which may hold anything.
    pub width: usize,
    pub coordinates: Range<usize>,
    pub flags: Flags,
    pub flag_byte: usize,
}

/// Why a row is no point.
#[derive(Clone, Copy)]
pub(crate) enum Fault {
    Flags,
    Range,
    OffCurve,
}

impl Fault {
    pub fn describe(self, curve: &Curve) -> String {
        let cause = match self {
            Self::Flags => "the flags are not those of a point on",
            Self::Range => "a coordinate is out of range for the field of",
            Self::OffCurve => "the point is not on the curve",
        };
        format!("{cause} {}", curve.name())
    }
}

/// A row that has been read as far as it can be without a square root.
enum Parsed {
    Whole(RawPoint),
    Compressed(Compressed),
}

impl PointFormat {
    /// The bytes in one coordinate.
    fn number_bytes(&self) -> usize {
        self.coordinates.len() / if self.is_compressed { 1 } else { 2 }
    }

    /// In constant time on a prime curve.
    fn sign(&self, p: &RawPoint) -> bool {
        let signed = if self.curve.is_edwards() { &p.x } else { &p.y };
        match self.flags.sign {
            Sign::Odd => self.curve.engine().sign(p),
            Sign::Larger => limbs::is_below(&limbs::sub(&self.modulus, signed).0, signed),
        }
    }

    /// Appends a row. The point may be a secret product: only whether it is finite shows in the time.
    pub fn write(&self, p: &RawPoint, bytes: &mut Vec<u8>) -> Result<(), Error> {
        let place = if declassify(p.is_finite()) { Place::Finite } else { p.place };
        let flags = match (place, self.flags.identity, self.flags.finite) {
            (Place::Finite, _, [clear, set]) if clear == set => clear,
            (Place::Finite, _, [clear, set]) => clear ^ (clear ^ set) & limbs::mask(self.sign(p)) as u8,
            (Place::Infinity, Some(identity), _) => identity,
            _ => return Err(Error::Point("a point with an infinite coordinate has no form in this layout".into())),
        };
        let start = bytes.len();
        bytes.resize(start + self.width, 0);
        let row = &mut bytes[start..];
        let first = if self.is_compressed && self.curve.is_edwards() { &p.y } else { &p.x };
        for (place, number) in row[self.coordinates.clone()].chunks_mut(self.number_bytes()).zip([first, &p.y]) {
            self.numbers.write(number, place);
        }
        row[self.flag_byte] |= flags;
        Ok(())
    }

    fn parse_vartime(&self, row: &[u8]) -> Result<Parsed, Fault> {
        // The longest row has two coordinates, and a flag that is padded to a limb.
        let plain = &mut [0; 8 * (2 * MAX_LIMBS + 1)][..self.width];
        plain.copy_from_slice(row);
        plain[self.flag_byte] &= !self.flags.mask;
        let (coordinates, flags) = (&plain[self.coordinates.clone()], row[self.flag_byte] & self.flags.mask);
        if Some(flags) == self.flags.identity && coordinates.iter().all(|&byte| byte == 0) {
            return Ok(Parsed::Whole(self.curve.engine().identity()));
        }
        if !self.flags.finite.contains(&flags) {
            return Err(Fault::Flags);
        }

        let number = |bytes| {
            let stored = self.numbers.stored(bytes);
            limbs::is_below(&stored, &self.modulus).then(|| self.numbers.value(&stored)).ok_or(Fault::Range)
        };
        if self.is_compressed {
            return Ok(Parsed::Compressed(Compressed {
                kept: number(coordinates)?,
                sign: flags == self.flags.finite[1],
            }));
        }
        // arkworks writes a sign here too. Like arkworks, we go by the coordinates.
        let (x, y) = coordinates.split_at(self.number_bytes());
        let p = Affine::new(number(x)?, number(y)?);
        self.curve.engine().contains_vartime(&p).then_some(Parsed::Whole(p)).ok_or(Fault::OffCurve)
    }

    /// What to ask of the engine, which knows only the sign of SEC 1.
    fn request(&self, wanted: &Compressed) -> Compressed {
        Compressed { kept: wanted.kept, sign: wanted.sign && self.flags.sign == Sign::Odd }
    }

    /// The engine's answer, or its negative if that has the wanted sign.
    fn with_sign(&self, answer: Option<RawPoint>, sign: bool) -> Result<RawPoint, Fault> {
        let p = answer.ok_or(Fault::OffCurve)?;
        if self.flags.sign == Sign::Odd || self.sign(&p) == sign {
            return Ok(p);
        }
        // A point that is its own negative has only the clear sign.
        Some(self.curve.engine().negate(&p)).filter(|negative| *negative != p).ok_or(Fault::Flags)
    }

    pub fn read_vartime(&self, row: &[u8]) -> Result<RawPoint, Fault> {
        match self.parse_vartime(row)? {
            Parsed::Whole(p) => Ok(p),
            Parsed::Compressed(wanted) => {
                let Compressed { kept, sign } = self.request(&wanted);
                self.with_sign(self.curve.engine().decompress_vartime(&kept, sign), wanted.sign)
            }
        }
    }

    /// The same for each whole row. Their square roots are taken together, on lanes where the CPU has them.
    pub fn read_each_vartime(&self, rows: &[u8]) -> impl Iterator<Item = Result<RawPoint, Fault>> {
        let parsed: Vec<_> = rows.chunks_exact(self.width).map(|row| self.parse_vartime(row)).collect();
        let requests = parsed.iter().filter_map(|row| match row {
            Ok(Parsed::Compressed(wanted)) => Some(self.request(wanted)),
            _ => None,
        });
        let mut answers = self.curve.engine().decompress_each_vartime(&requests.collect::<Vec<_>>()).into_iter();
        parsed.into_iter().map(move |row| match row? {
            Parsed::Whole(p) => Ok(p),
            Parsed::Compressed(wanted) => self.with_sign(answers.next().flatten(), wanted.sign),
        })
    }
}
