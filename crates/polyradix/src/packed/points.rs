//! A packed array of points.

use super::{Rows, check_whole_rows, diagnosis};
use crate::system::threads::{PieceSize, in_ranges};
use crate::text::Advice;
use crate::{Curve, Error, Layout, Point};
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;
use polyradix_engine::curve::{Affine, Equation, Place, RawPoint};
use polyradix_engine::limbs::{self, Words};

/// The rows from a bad one on that are tried the other way round.
const REVERSED_ROWS: usize = 16;
const LITTLE_ENDIAN: &str = "; the data fits the curve if read little-endian, but the default layout is big-endian";

/// Points of one curve, each as x‖y, big-endian at the field's width. Cheap to clone, and safe to share.
///
/// The identity of a Weierstrass curve is all zeros, as in EIP-196. Where (0, 0) lies on the curve it is all ones
/// instead, and so is an infinite coordinate on an Edwards curve. [`Points::from_bytes_in`] converts any other [`Layout`].
///
/// ```
/// use polyradix::{Curve, Points, Scalars};
///
/// let curve = Curve::named("BN254")?;
/// let (g, multiplier) = (curve.generator()?, curve.multiplier(&Default::default(), None)?);
/// let scalars = Scalars::from_bytes((1..=100).collect::<Vec<u8>>(), 1)?;
/// let file = multiplier.mul_packed_scalars_vartime(&g, &scalars)?.as_bytes().to_vec();
///
/// let points = Points::from_bytes(&curve, file)?;
/// assert_eq!(points.get(2), Some(g.mul_vartime(&3.into())));
/// assert_eq!(points.sum_vartime(&scalars, 0)?, g.mul_vartime(&338_350.into()));
/// assert_eq!(points.prepare(1 << 20)?.sum_vartime(&scalars, 0)?, g.mul_vartime(&338_350.into()));
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone)]
pub struct Points {
    rows: Rows,
    pub(super) curve: Curve,
    /// Whether every one is known to lie in the subgroup.
    pub(super) in_subgroup: bool,
}

/// How layout 1 packs the points of one curve.
#[derive(Clone, Copy)]
pub(super) struct LayoutOne {
    /// The bytes in a coordinate.
    width: usize,
    zero_is_identity: bool,
}

impl LayoutOne {
    pub fn of(curve: &Curve) -> Self {
        let zero_is_identity =
            matches!(curve.equation(), Equation::Weierstrass { b, .. } | Equation::Binary { b, .. } if b.bits() > 0);
        Self { width: curve.field_bytes(), zero_is_identity }
    }

    /// The point that a row stands for, if it stands for any.
    #[inline]
    fn read(self, row: &[u8]) -> RawPoint {
        let [x, y] = <[_; 2]>::from(row.split_at(self.width));
        let is_all = |bytes: &[u8], byte: u8| bytes.iter().all(|&other| other == byte);
        let place = match (is_all(x, 0xff), is_all(y, 0xff)) {
            (true, true) => Place::Infinity,
            (true, false) => Place::InfiniteX,
            (false, true) => Place::InfiniteY,
            _ if self.zero_is_identity && is_all(row, 0) => Place::Infinity,
            _ => Place::Finite,
        };
        let number =
            |bytes| limbs::from_be_bytes(if is_all(bytes, 0xff) { &[] } else { bytes }).expect("the field fits");
        Affine { x: number(x), y: number(y), place }
    }

    pub fn write(self, p: &RawPoint, bytes: &mut Vec<u8>) {
        for (coordinate, infinite) in [(&p.x, Place::InfiniteX), (&p.y, Place::InfiniteY)] {
            let start = bytes.len();
            bytes.resize(start + self.width, 0xff);
            if p.place != infinite && (p.place != Place::Infinity || self.zero_is_identity) {
                limbs::write_be_bytes(coordinate, &mut bytes[start..]);
            }
        }
    }
}

/// The test of whether a row is no point of the curve. The curve's name completes the fault that it gives.
fn fault_on(curve: &Curve) -> impl Fn(&RawPoint) -> Option<&'static str> + Sync {
    let (size, identity): (Words, _) = (limbs::from_big(curve.field_size()), curve.engine().identity());
    move |p| {
        if !limbs::is_below(&p.x, &size) || !limbs::is_below(&p.y, &size) {
            return Some("a coordinate is out of range for the field of");
        }
        (*p != identity && !curve.engine().contains_vartime(p)).then_some("the point is not on the curve")
    }
}

/// Whether the bytes have some whole rows, and all of those are points.
pub(super) fn is_layout_one(curve: &Curve, bytes: &[u8]) -> bool {
    let (layout, fault) = (LayoutOne::of(curve), fault_on(curve));
    let mut rows = bytes.chunks_exact(2 * curve.field_bytes());
    rows.len() > 0 && rows.all(|row| fault(&layout.read(row)).is_none())
}

impl Point {
    /// Appends the point as a row of [`Points`]. With room for twice [`Curve::field_bytes`], `bytes` does not move.
    pub fn pack_into(&self, bytes: &mut Vec<u8>) {
        LayoutOne::of(&self.curve).write(self.raw(), bytes);
    }
}

/// Packs points of one curve as they come, with no need to check them again.
pub struct PointsBuilder {
    curve: Curve,
    layout: LayoutOne,
    bytes: Vec<u8>,
    in_subgroup: bool,
}

impl PointsBuilder {
    /// An empty array on `curve`.
    pub fn new(curve: &Curve) -> Self {
        Self { curve: curve.clone(), layout: LayoutOne::of(curve), bytes: Vec::new(), in_subgroup: true }
    }

    /// Appends a point of the curve.
    pub fn push(&mut self, p: &Point) -> Result<(), Error> {
        self.curve.check_same(p)?;
        self.layout.write(p.raw(), &mut self.bytes);
        self.in_subgroup &= p.in_subgroup;
        Ok(())
    }

    /// Appends points of the curve.
    pub fn append(&mut self, points: &Points) -> Result<(), Error> {
        if !points.curve.has_equation_of(&self.curve) {
            return Err(Error::CurveMismatch);
        }
        self.bytes.extend_from_slice(points.as_bytes());
        self.in_subgroup &= points.in_subgroup;
        Ok(())
    }

    /// The array.
    pub fn finish(self) -> Points {
        Points::written(&self.curve, self.bytes, self.in_subgroup)
    }
}

impl Points {
    /// The points that `bytes` hold one after another, each checked to lie on the curve. An error names the index of the
    /// first that does not. The bytes are kept, not copied, and may be a mapped file that does not change.
    pub fn from_bytes(curve: &Curve, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, Error> {
        Self::from_bytes_at(curve, bytes, 0, 1)
    }

    /// The same on this many threads; 0 is one for each core. The bytes may be a part of a longer array, and an error counts
    /// its index from `first`.
    pub fn from_bytes_at(
        curve: &Curve,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        first: usize,
        threads: usize,
    ) -> Result<Self, Error> {
        let (width, all) = (2 * curve.field_bytes(), bytes.as_ref());
        check_whole_rows(all.len(), width, "point", first)
            .map_err(|error| diagnosis::with_advice(error, curve, Layout::Polyradix, all, first))?;
        Self::checked(curve, Rows::new(Arc::new(bytes), width), first, threads)
    }

    fn checked(curve: &Curve, rows: Rows, first: usize, threads: usize) -> Result<Self, Error> {
        let points = Self { rows, curve: curve.clone(), in_subgroup: curve.is_marked(false) };
        let fault = fault_on(curve);
        let Some((index, cause)) = points.first_fault(threads, &fault) else { return Ok(points) };
        // Some libraries keep flags in the spare bits of a row, so the first that is bad may be bad both ways.
        let is_reversed = |i| fault(&points.raw()(i)).is_some() && fault(&points.reversed(i)).is_none();
        let layouts = diagnosis::advice(curve, Layout::Polyradix, points.as_bytes(), first);
        let advice = match (index..points.len()).take(REVERSED_ROWS).any(is_reversed) {
            true if layouts.is_empty() => format!("{LITTLE_ENDIAN}, so {}, such as little-endian", Advice::NameLayout),
            true => String::from(LITTLE_ENDIAN) + &layouts,
            false => layouts,
        };
        Err(Error::Point(format!("at index {}: {cause} {}{advice}", first.saturating_add(index), curve.name())))
    }

    /// A point with its coordinates read little-endian.
    fn reversed(&self, index: usize) -> RawPoint {
        let mut row = self.rows.row(index).to_vec();
        row.chunks_mut(self.curve.field_bytes()).for_each(<[u8]>::reverse);
        LayoutOne::of(&self.curve).read(&row)
    }

    /// A copy of some points of `curve`.
    pub fn from_points<'p>(curve: &Curve, points: impl IntoIterator<Item = &'p Point>) -> Result<Self, Error> {
        let mut builder = PointsBuilder::new(curve);
        points.into_iter().try_for_each(|p| builder.push(p))?;
        Ok(builder.finish())
    }

    /// The points that [`LayoutOne::write`] wrote.
    pub(super) fn written(curve: &Curve, bytes: Vec<u8>, in_subgroup: bool) -> Self {
        let rows = Rows::new(Arc::new(bytes), 2 * curve.field_bytes());
        Self { rows, curve: curve.clone(), in_subgroup: curve.is_marked(in_subgroup) }
    }

    /// The index of the first point that has a `fault`, and that fault, which the curve's name completes.
    fn first_fault(
        &self,
        threads: usize,
        fault: impl Fn(&RawPoint) -> Option<&'static str> + Sync,
    ) -> Option<(usize, &'static str)> {
        let point = self.raw();
        let faults = in_ranges(self.len(), threads, PieceSize { least: 1024, most: usize::MAX }, |mut rows| {
            rows.find_map(|i| Some((i, fault(&point(i))?)))
        });
        faults.into_iter().flatten().next()
    }

    /// The same points on an equal curve.
    pub(crate) fn on(&self, curve: &Curve) -> Self {
        Self { rows: self.rows.clone(), curve: curve.clone(), in_subgroup: curve.is_marked(self.in_subgroup) }
    }

    /// Each point by its number.
    pub(super) fn raw(&self) -> impl Fn(usize) -> RawPoint + Sync {
        let (layout, bytes, width) = (LayoutOne::of(&self.curve), self.as_bytes(), self.rows.width);
        move |i| layout.read(&bytes[i * width..][..width])
    }

    /// The same points, [marked](Point::into_subgroup) after a test of each on this many threads; 0 is one for each core.
    /// An error names the index of the first that is not in the subgroup.
    pub fn into_subgroup(self, threads: usize) -> Result<Self, Error> {
        self.curve.identity().is_in_subgroup()?;
        if !self.in_subgroup {
            let is_outside = |p: &RawPoint| self.curve.wrap(*p, false).is_in_subgroup() != Ok(true);
            let fault = |p: &RawPoint| is_outside(p).then_some("the point is not in the subgroup of the curve");
            if let Some((index, cause)) = self.first_fault(threads, fault) {
                return Err(Error::Point(format!("at index {index}: {cause} {}", self.curve.name())));
            }
        }
        Ok(Self { in_subgroup: self.curve.is_marked(true), ..self })
    }

    /// The curve.
    pub fn curve(&self) -> &Curve {
        &self.curve
    }

    /// The bytes of them all.
    pub fn as_bytes(&self) -> &[u8] {
        self.rows.bytes()
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.rows.range.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One of them, or `None` beyond the end.
    pub fn get(&self, index: usize) -> Option<Point> {
        (index < self.len()).then(|| self.curve.wrap(self.raw()(index), self.in_subgroup))
    }

    /// Some of them, without a copy, or `None` if the range is not within the array.
    pub fn slice(&self, range: Range<usize>) -> Option<Self> {
        Some(Self { rows: self.rows.slice(range)?, curve: self.curve.clone(), ..*self })
    }
}

impl fmt::Debug for PointsBuilder {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "PointsBuilder(on {})", self.curve.name())
    }
}

impl fmt::Debug for Points {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Points({} on {})", self.len(), self.curve.name())
    }
}
