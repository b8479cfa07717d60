//! A model with its main loop across four lanes. The model on words builds the tables that need an inversion, and takes
//! over for whatever has no packed formula, and whenever an addition fails.

use super::Either::{Plain, Shaped};
use super::guarded::inverse;
use super::{Few, Guarded, Model, multiples};
use crate::curve::{Law, RawPoint};
use crate::formulas::{Arithmetic, Base, Coordinates, Packed, Point, Words};
use crate::kernels::{Cpu, Four, FourEntry, FourLanes, Modular};
use crate::shape::Shape;

/// A shape whose one point without a representation is the identity, or which is complete.
pub struct AcrossLanes<S: Shape<System: Packed<Modular<N>>>, const N: usize, const L: usize> {
    /// The model on words.
    pub serial: Guarded<S>,
    /// The kernel on lanes.
    pub lanes: FourLanes<S::System, N, L>,
    /// Z = 0, or the identity of a complete shape.
    identity: Four<L>,
}

type Serial<S> = <Guarded<S> as Model>::Point;

impl<S: Shape<Field = Modular<N>, System: Packed<Modular<N>>>, const N: usize, const L: usize> AcrossLanes<S, N, L> {
    const CHORDS: bool = <S::System as Coordinates<S::Field>>::CHORDS;

    /// `serial` on lanes, if they suit it and `cpu` has routines for it; or else `serial` back.
    #[allow(clippy::result_large_err)]
    pub fn new(serial: Guarded<S>, cpu: Cpu) -> Result<Self, Guarded<S>> {
        let (f, shape) = (serial.field(), &serial.shape);
        let suits = Self::CHORDS || shape.is_complete();
        let Some(lanes) = suits.then(|| FourLanes::new(f.clone(), shape.system(), cpu)).flatten() else {
            return Err(serial);
        };
        let [one, zero] = f.lift([f.one(), f.zero()]);
        let identity =
            shape.enter(&shape.curve().identity()).map_or(Point::new(one, one, zero), |p| shape.system().lift(f, &p));
        Ok(Self { identity: lanes.widen(&identity), lanes, serial })
    }

    #[inline(never)]
    fn entry(&self, p: &<Guarded<S> as Model>::Affine) -> <Self as Model>::Affine {
        if let Shaped(p) = p { Some(self.lanes.entry(p)) } else { None }
    }

    #[inline(never)]
    fn narrow(&self, p: &Four<L>) -> Serial<S> {
        Some(self.lanes.narrow(p)).filter(|p| self.serial.shape.is_sound(p)).map_or(self.serial.identity(), Shaped)
    }

    /// P ← base^count·P, unless that has no routine or may have failed.
    #[inline(never)]
    fn tested_scale(&self, p: &mut Four<L>, base: Base, count: u32) -> bool {
        let mut multiple = *p;
        let is_sound = self.lanes.scale(&mut multiple, base, count) && !self.lanes.may_have_failed(&multiple);
        is_sound.then(|| *p = multiple).is_some()
    }

    #[inline(never)]
    fn serially(&self, p: &mut Four<L>, operation: impl FnOnce(&mut Serial<S>)) {
        let mut narrow = self.narrow(p);
        operation(&mut narrow);
        *p = match narrow {
            Shaped(p) => self.lanes.widen(&p),
            Plain(_) => self.identity,
        };
    }
}

impl<S, const N: usize, const L: usize> Model for AcrossLanes<S, N, L>
where
    S: Shape<Field = Modular<N>, System: Packed<Modular<N>>>,
{
    type F = Modular<N>;
    type Point = Four<L>;
    /// `None` is the identity.
    type Affine = Option<FourEntry<S::System, N, L>>;

    const ON_LANES: bool = true;

    fn field(&self) -> &Modular<N> {
        self.serial.field()
    }

    fn kernel(&self) -> &'static str {
        self.lanes.name()
    }

    fn enter(&self, p: &RawPoint) -> Self::Affine {
        self.entry(&self.serial.enter(p))
    }

    fn leave_each(&self, points: &[Four<L>], take: impl FnMut(RawPoint)) {
        match points {
            [p] => self.serial.leave_each(&[self.narrow(p)], take),
            _ => self.serial.leave_each(&points.iter().map(|p| self.narrow(p)).collect::<alloc::vec::Vec<_>>(), take),
        }
    }

    fn has_x(&self, p: &Four<L>, xs: &[Words]) -> bool {
        self.serial.has_x(&self.narrow(p), xs)
    }

    #[inline(never)]
    fn normalize(&self, points: &[Four<L>]) -> Few<Self::Affine> {
        if !Self::CHORDS {
            return points
                .iter()
                .map(|p| Some(self.lanes.projective_entry(p).expect("it needs no inversion")))
                .collect();
        }
        let narrow: alloc::vec::Vec<_> = points.iter().map(|p| self.narrow(p)).collect();
        self.serial.normalize(&narrow).iter().map(|p| self.entry(p)).collect()
    }

    fn identity(&self) -> Four<L> {
        self.identity
    }

    fn lift(&self, p: &Self::Affine) -> Four<L> {
        p.as_ref().map_or(self.identity, |p| self.lanes.lift(p))
    }

    fn neg(&self, p: &Four<L>) -> Four<L> {
        let mut p = *p;
        self.serially(&mut p, |p| *p = self.serial.neg(p));
        p
    }

    #[inline(always)]
    fn neg_affine(&self, p: &Self::Affine) -> Self::Affine {
        p.as_ref().map(|p| self.lanes.neg(p))
    }

    fn endomorphism(&self, p: &Self::Affine, beta: &[u64; N]) -> Self::Affine {
        p.as_ref().map(|p| self.lanes.with_x_times(p, beta))
    }

    #[inline]
    fn scale(&self, p: &mut Four<L>, base: Base, count: u32) {
        // A doubling or a tripling leaves Z = 0 only for the identity.
        let is_done = if Self::CHORDS && base > Base::Three {
            self.tested_scale(p, base, count)
        } else {
            self.lanes.scale(p, base, count)
        };
        if !is_done && count > 0 {
            self.serially(p, |p| self.serial.scale(p, base, count));
        }
    }

    fn add(&self, p: &mut Four<L>, doublings: u32, q: &Four<L>) {
        match self.lanes.projective_entry(q) {
            entry @ Some(_) => self.add_affine(p, doublings, &entry),
            None => self.serially(p, |p| self.serial.add(p, doublings, &self.narrow(q))),
        }
    }

    #[inline(never)]
    fn add_affine(&self, p: &mut Four<L>, doublings: u32, q: &Self::Affine) {
        let Some(entry) = q else { return self.scale(p, Base::Two, doublings) };
        // A chord's first products fill the lanes that a doubling leaves idle.
        let merged = Self::CHORDS && doublings > 0;
        self.lanes.scale(p, Base::Two, doublings - u32::from(merged));
        let before = *p;
        self.lanes.add(p, merged, entry);
        if Self::CHORDS && self.lanes.may_have_failed(p) {
            *p = before;
            self.serially(p, |p| self.serial.add(p, merged.into(), &self.narrow(&self.lift(q))));
        }
    }

    #[inline(never)]
    fn odd_multiples_affine(&self, p: &Self::Affine, n: usize, with_double: bool, table: &mut Few<Self::Affine>) {
        let (Guarded { shape, kernel }, start) = (&self.serial, table.len());
        let (invert, take) = (|z: &_| inverse(&kernel.field, z), |p| table.push(Some(self.lanes.entry(&p))));
        if Self::CHORDS
            && p.is_some_and(|p| {
                let p = kernel.system.lift(&kernel.field, &self.lanes.affine(&p));
                shape.odd_multiples_affine(kernel, &p, n, with_double, invert, take)
            })
        {
            table[start..].reverse();
        } else {
            multiples::odd_multiples_affine(self, p, n, with_double, table);
        }
    }
}
