//! Public keys.

use super::{Usage, bad};
use crate::multiply::tables::Table;
use crate::system::once::Once;
use crate::{Curve, Error, Point, Scalar};
use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use polyradix_engine::curve::{Equation, RawPoint};
use polyradix_engine::policy::BATCH_ROWS;
use polyradix_engine::signed::Factor;

/// A point that passed full validation: on its curve, not the identity, and in the generator's subgroup, whose order
/// is prime. Cheap to clone, and safe to share. One from a JSON Web Key keeps to its `alg`, `use` and `key_ops`.
#[derive(Clone)]
pub struct PublicKey {
    pub(crate) point: Point,
    pub(crate) table: Option<Arc<Tables>>,
    /// Only if its file held several keys.
    pub(crate) position: Option<Position>,
    pub(crate) usage: Usage,
}

/// Which of a file's keys was taken.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    /// Counted from 1.
    pub place: usize,
    pub count: usize,
}

/// The tables of a prepared key. That for batches is built when one needs it.
pub(crate) struct Tables {
    pub single: Table,
    batches: Once<Option<Table>>,
}

impl Tables {
    /// Each scalar times the key's point.
    pub fn mul_each(&self, point: &Point, scalars: &[Factor]) -> Result<Vec<RawPoint>, Error> {
        let build = || point.curve.batch_table(point.raw(), true);
        let for_batches = (scalars.len() >= BATCH_ROWS).then(|| self.batches.get_or_init(build).as_ref()).flatten();
        for_batches.unwrap_or(&self.single).mul_each(scalars).map_err(Error::refused)
    }
}

impl PublicKey {
    /// Validates a point as a key.
    pub fn new(point: Point) -> Result<Self, Error> {
        point.curve.subgroup()?;
        if point.is_identity() {
            return bad("the public key is the identity");
        }
        if !point.is_in_subgroup()? {
            return bad(format!("the public key is on the curve {} but in the wrong subgroup", point.curve.name()));
        }
        Ok(Self::of_valid(&point.curve, *point.raw()))
    }

    fn of_valid(curve: &Curve, point: RawPoint) -> Self {
        Self { point: curve.wrap(point, true), table: None, position: None, usage: Usage::default() }
    }

    /// The key with this encoded point, as [`Curve::decode_point`] and [`PublicKey::new`] give it. On Ed25519 and Ed448 it is
    /// quicker than those two.
    pub fn from_bytes(curve: &Curve, bytes: &[u8]) -> Result<Self, Error> {
        Self::from_encoded_points(curve, &[bytes]).pop().expect("there is one")
    }

    /// The same for many. On Ed25519 and Ed448, where each takes three powers, it takes those eight at a time if the curve has lanes.
    pub fn from_encoded_points(curve: &Curve, encodings: &[&[u8]]) -> Vec<Result<Self, Error>> {
        let length = curve.edwards_scheme().map(|edwards| edwards.length());
        let parts = encodings.iter().map(|bytes| (Some(bytes.len()) == length).then(|| curve.rfc8032_parts(bytes))?);
        let parts: Vec<_> = parts.collect();
        let present: Vec<_> = parts.iter().flatten().copied().collect();
        let mut points = length.and_then(|_| curve.decompress_in_subgroup(&present)).into_iter().flatten();
        let key = |(parts, bytes): (&Option<_>, &&[u8])| {
            match parts.and_then(|_| points.next()?).filter(|point| *point != curve.engine().identity()) {
                Some(point) => Ok(Self::of_valid(curve, point)),
                // This also finds the cause of a refusal.
                None => Self::new(curve.decode_point(bytes)?),
            }
        };
        parts.iter().zip(encodings).map(key).collect()
    }

    /// The key with this x and an even y, as BIP-340 writes one, in big-endian bytes at the field's full width.
    pub fn from_x(curve: &Curve, x: &[u8]) -> Result<Self, Error> {
        if !matches!(curve.equation(), Equation::Weierstrass { .. }) || x.len() != curve.field_bytes() {
            let (name, length) = (curve.name(), x.len());
            return bad(format!(
                "{length} bytes are not the x of a key on {name}, or that is no prime Weierstrass curve"
            ));
        }
        Self::new(curve.decompress(&Scalar::from_be_bytes(x)?, false)?)
    }

    /// The point.
    pub fn point(&self) -> &Point {
        &self.point
    }

    /// The curve.
    pub fn curve(&self) -> &Curve {
        &self.point.curve
    }

    /// The same key with a table of up to 160 KiB for each 256 bits, which makes each verification faster: about
    /// twice on a prime Weierstrass curve. It pays for a key with many signatures. A batch adds a second table.
    pub fn prepared(&self) -> Self {
        let build = || Tables { single: self.curve().comb_for(self.point.raw(), usize::MAX), batches: Once::new() };
        Self { table: Some(self.table.clone().unwrap_or_else(|| Arc::new(build()))), ..self.clone() }
    }

    /// Whether it has the table of [`PublicKey::prepared`].
    pub fn is_prepared(&self) -> bool {
        self.table.is_some()
    }
}

/// Keys are equal when their points and their generators are.
impl PartialEq for PublicKey {
    fn eq(&self, other: &Self) -> bool {
        self.point == other.point && self.curve() == other.curve()
    }
}

impl Eq for PublicKey {}

impl fmt::Debug for PublicKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "PublicKey({} on {})", self.point, self.curve().name())
    }
}
