//! Points as an adder reads them, and how they get there from a Weierstrass or an Edwards curve.

use super::adder::FieldAdder;
use super::chords::{Chords, ElemOf, LaneOf};
use super::{Adder, Bases, Entering};
use crate::curve::{Affine, Law, RawPoint, TwistedEdwards};
use crate::formulas::edwards::to_montgomery;
use crate::formulas::{Arithmetic, Canonical, Words};
use crate::kernels::{LaneField, OddField, invert_all};
use crate::limbs;
use alloc::{boxed::Box, sync::Arc, vec::Vec};

/// Points that share an inversion on their way in.
const CHUNK: usize = 512;

/// The map from a twisted Edwards curve to its Weierstrass form.
pub struct FromEdwards {
    /// The s and the shift of [`TwistedEdwards`].
    constants: [Words; 2],
    /// The same map, one point at a time, which is defined everywhere.
    map: Box<dyn Fn(&RawPoint) -> RawPoint + Send + Sync>,
}

impl FromEdwards {
    pub fn of<F: OddField>(curve: TwistedEdwards<F>) -> Self {
        let constants = curve.constants();
        let map = move |p: &_| curve.to_weierstrass(&Affine::import(curve.field(), p)).export(curve.field());
        Self { constants, map: Box::new(map) }
    }
}

pub struct FieldBases<C: Chords> {
    pub chords: Arc<C>,
    edwards: Option<Arc<FromEdwards>>,
    /// The y and x of each point, and then the y of its negative if the stride is 3.
    pub numbers: Vec<LaneOf<C>>,
    pub stride: usize,
    present: Vec<bool>,
}

/// No points of the curve of `chords`, or of the Edwards curve that is mapped to it.
pub fn empty_bases<C: Chords>(chords: C, edwards: Option<FromEdwards>) -> Box<dyn Bases> {
    let (chords, edwards) = (Arc::new(chords), edwards.map(Arc::new));
    Box::new(FieldBases { chords, edwards, numbers: Vec::new(), stride: 2, present: Vec::new() })
}

impl<C: Chords> FieldBases<C> {
    /// The x and y of some points, with the last one in any lanes that are left over.
    #[inline(never)]
    fn import(&self, points: &[RawPoint]) -> [ElemOf<C>; 2] {
        let (f, point) = (self.chords.field(), |lane: usize| &points[lane.min(points.len() - 1)]);
        [f.import_each(&|lane| point(lane).x), f.import_each(&|lane| point(lane).y)]
    }

    /// Appends the first `count` lanes of the point, `spacing` apart from `place` on.
    #[inline(never)]
    fn write(&mut self, [x, y]: &[ElemOf<C>; 2], count: usize, place: usize, spacing: usize) {
        let opposite = (self.stride == 3).then(|| self.chords.opposite(x, y));
        for lane in 0..count {
            let numbers = &mut self.numbers[(place + lane * spacing) * self.stride..][..self.stride];
            numbers
                .iter_mut()
                .zip([y, x].into_iter().chain(&opposite))
                .for_each(|(to, from)| *to = C::F::lane(from, lane));
        }
    }

    /// Maps points that have neither x = 0 nor an infinite coordinate, with one inversion.
    #[inline(never)]
    fn map(&self, edwards: &FromEdwards, points: &mut [[ElemOf<C>; 2]]) {
        let f = self.chords.field();
        let constants = f.lift(edwards.constants.each_ref().map(|c| f.import(c)));
        let mut inverses: Vec<_> = points.iter().map(|&p| to_montgomery::denominator(f.lift(p)).v).collect();
        invert_all(f, &mut inverses);
        points
            .iter_mut()
            .zip(inverses)
            .for_each(|(p, inverse)| *p = to_montgomery::shifted(f.lift(*p), constants, f.el(inverse)));
    }
}

impl<C: Chords> Bases for FieldBases<C> {
    fn like(&self, room: usize, signed: bool) -> Box<dyn Bases> {
        let (chords, edwards, stride) = (self.chords.clone(), self.edwards.clone(), 2 + usize::from(signed));
        Box::new(Self {
            chords,
            edwards,
            numbers: Vec::with_capacity(room * stride),
            stride,
            present: Vec::with_capacity(room),
        })
    }

    fn point_bytes(&self, signed: bool) -> usize {
        (2 + usize::from(signed)) * size_of::<LaneOf<C>>() + 1
    }

    fn lanes(&self) -> usize {
        C::F::LANES
    }

    fn push(&mut self, count: usize, point: &dyn Fn(usize) -> RawPoint, entering: Entering) {
        let (chords, edwards) =
            (self.chords.clone(), self.edwards.clone().filter(|_| !matches!(entering, Entering::Exported)));
        let (f, lanes) = (chords.field(), C::F::LANES);
        let beta = if let Entering::WithImages(beta) = entering { Some(f.import(beta)) } else { None };
        let (spacing, mut points, mut elements) = (1 + usize::from(beta.is_some()), Vec::new(), Vec::new());
        for start in (0..count).step_by(CHUNK) {
            let (first, mut exceptions) = (self.present.len(), Vec::new());
            points.clear();
            points.extend((start..count.min(start + CHUNK)).map(point));
            for (i, p) in points.iter_mut().enumerate() {
                if let Some(edwards) = edwards.as_ref().filter(|_| !p.is_finite() || limbs::is_zero(&p.x)) {
                    exceptions.push((first + i, (edwards.map)(p)));
                    *p = Affine::new(limbs::resize(&[1]), [0; _]);
                }
                self.present.extend(core::iter::repeat_n(p.is_finite(), spacing));
            }
            self.numbers.resize(self.present.len() * self.stride, C::F::lane(&f.zero(), 0));
            elements.clear();
            elements.extend(points.chunks(lanes).map(|group| self.import(group)));
            edwards.iter().for_each(|edwards| self.map(edwards, &mut elements));
            for ((p, group), place) in
                elements.iter_mut().zip(points.chunks(lanes)).zip((first..).step_by(lanes * spacing))
            {
                self.write(p, group.len(), place, spacing);
                if let Some(beta) = &beta {
                    p[0] = f.mul(&p[0], beta);
                    self.write(p, group.len(), place + 1, spacing);
                }
            }
            for (place, p) in exceptions {
                self.present[place] = p.is_finite();
                if p.is_finite() {
                    self.write(&self.import(&[p]), 1, place, 1);
                }
            }
        }
    }

    fn opposite(&self, p: &RawPoint) -> Words {
        let [x, y] = self.import(core::slice::from_ref(p));
        self.chords.field().export(&self.chords.opposite(&x, &y))
    }

    fn present(&self) -> &[bool] {
        &self.present
    }

    fn adder(&self) -> Box<dyn Adder + '_> {
        Box::new(FieldAdder::new(self))
    }
}
