//! Public keys.

use super::bad;
use crate::{Curve, Error, Point};
use polyradix_engine::backend::Fixed;
use std::{fmt, sync::Arc};

/// A point that passed full validation: on its curve, not the identity, and in the generator's subgroup, whose order
/// is prime. Cheap to clone, and safe to share.
#[derive(Clone)]
pub struct PublicKey {
    pub(crate) point: Point,
    pub(crate) table: Option<Arc<dyn Fixed>>,
    /// Which of how many keys this was, if its file held several.
    pub(crate) position: Option<[usize; 2]>,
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
        Ok(Self { point: point.curve.wrap(point.raw, true), table: None, position: None })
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
    /// twice on a prime Weierstrass curve. It pays for a key with many signatures.
    pub fn prepared(&self) -> Self {
        let table = self.table.clone().unwrap_or_else(|| self.curve().table_for(&self.point.raw, usize::MAX));
        Self { table: Some(table), ..self.clone() }
    }
}

/// Keys are equal when their points and their generators are.
impl PartialEq for PublicKey {
    fn eq(&self, other: &Self) -> bool {
        self.point == other.point && self.curve().has_domain_of(other.curve())
    }
}

impl Eq for PublicKey {}

impl fmt::Debug for PublicKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "PublicKey({} on {})", self.point, self.curve().name())
    }
}
