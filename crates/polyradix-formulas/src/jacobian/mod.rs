//! Jacobian coordinates on y² = x³ + ax + b: (x, y) = (X/Z², Y/Z³), and Z = 0 at the identity.

pub mod addition;
pub mod composite;
mod modified;
mod multiple;
pub mod table;

use crate::point::{Y, Z};
use crate::{Arithmetic, Base, Coordinates, Fe, Formulas, Halving};
use addition::Pair;

/// The slot of Z².
pub const ZZ: usize = 3;
/// The slot of Z³.
pub const ZZZ: usize = 4;
/// The slot of Y².
pub const YY: usize = 5;
/// The slots of two factors of aZ⁴, within a run of doublings.
const AZ4: [usize; 2] = [6, 7];
/// After a tripling in a run, the slot of the second factor's square root. Those formulas keep no Y².
const ROOT: usize = YY;

/// A point, with the powers that earlier operations left behind.
pub type Point<E> = crate::Point<[E; 8]>;

/// The curve's a, with the values that have formulas of their own.
#[derive(Clone, Copy, Debug)]
pub enum Coefficient<E> {
    MinusThree,
    Zero,
    Any(E),
}

impl<E: Copy> Coefficient<E> {
    pub fn value<'f, F: Arithmetic<Elem = E>>(&self, f: &'f F) -> Fe<'f, F> {
        match *self {
            Self::MinusThree => -(3 * f.el(f.one())),
            Self::Zero => f.el(f.zero()),
            Self::Any(a) => f.el(a),
        }
    }
}

/// The models `jacobian` and `jacobian-3`.
#[derive(Clone, Copy)]
pub struct Jacobian<E> {
    pub a: Coefficient<E>,
    pub formulas: Formulas,
}

/// 1/Z² and 1/Z³ from 1/Z.
#[inline(always)]
pub fn inverse_powers<F: Arithmetic>(inverse: Fe<F>) -> [Fe<F>; 2] {
    let square = inverse.sqr();
    [square, inverse * square]
}

/// (X/Z², Y/Z³), from 1/Z. Cost: 3M+1S.
pub fn rescale<F: Arithmetic>(p: &Point<F::Elem>, inverse: Fe<F>) -> [F::Elem; 2] {
    let ((x, y, _), [square, cube]) = (p.open(inverse.field()), inverse_powers(inverse));
    [(x * square).v, (y * cube).v]
}

impl<F: Halving> Coordinates<F> for Jacobian<F::Elem> {
    type Slots = [F::Elem; 8];
    type Affine = [F::Elem; 2];

    const CHORDS: bool = true;

    fn name(&self) -> &'static str {
        match (self.formulas, self.a) {
            _ if self.formulas.trade() => "jacobian, traded",
            (_, Coefficient::MinusThree) => "jacobian, a = -3",
            (_, Coefficient::Zero) => "jacobian, a = 0",
            (Formulas::Runs, Coefficient::Any(_)) => "jacobian, in runs",
            (_, Coefficient::Any(_)) => "jacobian",
        }
    }

    fn parameters(&self, f: &F) -> [F::Elem; 2] {
        [self.a.value(f).v, f.zero()]
    }

    #[inline(always)]
    fn lift(&self, f: &F, p: &Self::Affine) -> Point<F::Elem> {
        Point::affine(f, *p)
    }

    fn rescale(&self, p: &Point<F::Elem>, inverse: Fe<F>) -> Self::Affine {
        rescale(p, inverse)
    }

    fn neg(&self, f: &F, p: &Point<F::Elem>) -> Point<F::Elem> {
        p.negated(f, &[Y])
    }

    #[inline(always)]
    fn neg_affine(&self, f: &F, &[x, y]: &Self::Affine) -> Self::Affine {
        [x, (-f.el(y)).v]
    }

    fn scale(&self, f: &F, p: &mut Point<F::Elem>, base: Base) -> Option<Point<F::Elem>> {
        let ((x, y, Some(z)), false) = (p.open(f), self.formulas.trade()) else {
            return Some(composite::scale(f, &self.a, p, base, self.formulas == Formulas::Fewest));
        };
        let in_runs = self.formulas == Formulas::Runs;
        let carried = p.get(f, AZ4[0]).filter(|_| in_runs || base == Base::Two);
        let carried = carried.map(|az4| az4 * p.get(f, AZ4[1]).unwrap_or_else(|| p.read(f, [ROOT])[0].sqr()));
        let (m, az4) = multiple::tangent_at(&self.a, x, z, carried);
        Some(match base {
            Base::Two => {
                let (double, y4) = multiple::double([x, y, z], m);
                az4.map_or(double, |az4| double.with(AZ4[0], az4).with(AZ4[1], y4))
            }
            Base::Three => {
                let (triple, ee) = multiple::triple([x, y, z], m);
                az4.filter(|_| in_runs).map_or(triple, |az4| triple.with(AZ4[0], az4).with(ROOT, ee))
            }
            _ => multiple::add_doubles([x, y, z], m, base, false).0,
        })
    }

    fn add(&self, f: &F, p: &mut Point<F::Elem>, q: &mut Point<F::Elem>) -> Point<F::Elem> {
        if self.formulas.trade() { addition::add_traded(f, p, q) } else { Pair::new(f, p, q).add_std() }
    }

    #[inline(always)]
    fn merges_doubling(&self, affine: bool) -> bool {
        affine || self.formulas.trade()
    }

    fn double_add(&self, f: &F, p: &mut Point<F::Elem>, q: &mut Point<F::Elem>) -> Point<F::Elem> {
        let pair = Pair::new(f, p, q);
        if self.formulas.trade() { pair.double_add_traded() } else { pair.double_add_std() }
    }

    fn multiple_add(
        &self,
        f: &F,
        base: Base,
        both: &dyn Fn() -> Option<[Point<F::Elem>; 2]>,
    ) -> Option<Point<F::Elem>> {
        let [mut p, mut q] = (self.formulas == Formulas::CoZ).then(both)??;
        Some(Pair::new(f, &mut p, &mut q).multiple_add(base.value()))
    }

    fn cache(&self, f: &F, p: &mut Point<F::Elem>) {
        addition::z_powers(f, p);
    }

    /// A running sum is X, Y and Z alone, as the papers count it, but for the aZ⁴ of a run.
    #[inline(always)]
    fn settle(&self, f: &F, p: &mut Point<F::Elem>) {
        if !p.knows(Z) {
            p.slots[Z] = f.one();
        }
        let is_in_a_run = self.formulas == Formulas::Runs && p.knows(AZ4[0]);
        p.known = 0b111 | if is_in_a_run { p.known & (1 << AZ4[0] | 1 << AZ4[1] | 1 << ROOT) } else { 0 };
    }
}
