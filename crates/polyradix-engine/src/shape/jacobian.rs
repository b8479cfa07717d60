//! Jacobian coordinates on a short Weierstrass curve, or on its isomorph with a = −3.

use super::{Shape, on_curve};
use crate::curve::{Affine, Weierstrass};
use crate::formulas::affine::{Backward, Forward};
use crate::formulas::jacobian::composite::Tangent;
use crate::formulas::jacobian::table::{AddCoZ, Rescale};
use crate::formulas::jacobian::{Coefficient, Jacobian, Point, inverse_powers};
use crate::formulas::{Fe, Formulas, Words, point::Z};
use crate::kernels::{Form, Kernel, OddField, Wiped};
use alloc::vec::Vec;

/// The models `jacobian` and `jacobian-3`.
#[derive(Clone)]
pub struct JacobianShape<F: OddField> {
    curve: Weierstrass<F>,
    system: Jacobian<F::Elem>,
    /// The factors of x and y on the way in and on the way out, when the model runs on an isomorphic curve.
    isomorphism: Option<[[F::Elem; 2]; 2]>,
}

/// The factors of x and y in (x, y) ↦ (u²x, u³y), and in its inverse.
#[inline(never)]
fn isomorphism<F: OddField>(u: Fe<F>) -> [[F::Elem; 2]; 2] {
    [u, u.inv()].map(|u| inverse_powers(u).map(|power| power.v))
}

impl<F: OddField> JacobianShape<F> {
    /// The model for any a.
    pub fn new(curve: Weierstrass<F>, formulas: Formulas) -> Self {
        let a = if curve.f.is_zero(&curve.a) { Coefficient::Zero } else { Coefficient::Any(curve.a) };
        Self { curve, system: Jacobian { a, formulas }, isomorphism: None }
    }

    /// The model for a curve that (x, y) ↦ (u²x, u³y) takes to a = −3.
    pub fn minus_three(curve: Weierstrass<F>, u: F::Elem, formulas: Formulas) -> Self {
        let u = curve.f.el(u);
        let isomorphism = (u != curve.f.int(1)).then(|| isomorphism(u));
        Self { curve, system: Jacobian { a: Coefficient::MinusThree, formulas }, isomorphism }
    }

    /// The fastest model: that with a = −3, if the curve can be brought to it.
    pub fn fastest(curve: Weierstrass<F>, formulas: Formulas) -> Self {
        match curve.scale_to_minus_three().map(|u| u.v) {
            Some(u) => Self::minus_three(curve, u, formulas),
            None => Self::new(curve, formulas),
        }
    }

    /// The model on the curve itself, with the formulas for its a.
    pub fn unscaled(curve: Weierstrass<F>) -> Self {
        if curve.f.el(curve.a) != -curve.f.int(3) {
            return Self::new(curve, Formulas::Std);
        }
        Self { curve, system: Jacobian { a: Coefficient::MinusThree, formulas: Formulas::Std }, isomorphism: None }
    }

    /// The same model over another form of its field.
    pub fn over<G: OddField>(&self, g: G) -> JacobianShape<G> {
        let curve = self.curve.over(g);
        let a = match self.system.a {
            Coefficient::MinusThree => Coefficient::MinusThree,
            Coefficient::Zero => Coefficient::Zero,
            Coefficient::Any(_) => Coefficient::Any(curve.a),
        };
        let isomorphism =
            self.isomorphism.map(|ways| ways.map(|way| way.map(|c| curve.f.import(&self.curve.f.export(&c)))));
        JacobianShape { curve, system: Jacobian { a, formulas: self.system.formulas }, isomorphism }
    }

    /// The routines that it needs.
    pub fn form(&self) -> Form {
        Form::Weierstrass(match self.system.a {
            Coefficient::MinusThree => Some(-3),
            Coefficient::Zero => Some(0),
            Coefficient::Any(_) => None,
        })
    }

    fn map(&self, p: [F::Elem; 2], direction: usize) -> [F::Elem; 2] {
        self.isomorphism.as_ref().map_or(p, |factors| [0, 1].map(|i| self.curve.f.mul(&p[i], &factors[direction][i])))
    }
}

/// 3P, …, (2n+1)P by co-Z additions (Longa and Gebotys, 7.1), with the slots of [`AddCoZ`] shown after each. Returns the
/// last slots, whose Z is zero if P has order 2, or an odd order up to 2n + 1. Cost: (5n+1)M + (2n+5)S.
#[inline(never)]
fn add_co_z<F: OddField>(
    kernel: &Kernel<F, Jacobian<F::Elem>>,
    mut p: Point<F::Elem>,
    n: usize,
    mut show: impl FnMut(&[F::Elem; 7]),
) -> [F::Elem; 7] {
    let (f, add) = (&kernel.field, kernel.step_of::<AddCoZ, _>());
    let (double, p) = Tangent::new(f, &kernel.system.a, &mut p).double();
    let z = p.slots[Z];
    let mut slots = [double.slots[0], double.slots[1], p.slots[0], p.slots[1], z, z, z];
    for _ in 0..n {
        add(&mut slots);
        show(&slots);
    }
    slots
}

/// Scheme J: [`Shape::odd_multiples_affine`] by co-Z additions. Cost: 1I + 9nM + (2n+6)S.
///
/// Extended Scheme J adds 2P. That costs 2M here against the paper's 4M, because the last copy of 2P already has
/// the Z that is inverted.
#[inline(never)]
fn scheme_j<F: OddField>(
    kernel: &Kernel<F, Jacobian<F::Elem>>,
    p: &Point<F::Elem>,
    n: usize,
    with_double: bool,
    invert: impl FnOnce(&F::Elem) -> Option<F::Elem>,
    mut take: impl FnMut([F::Elem; 2]),
) -> bool {
    // The rows of a short table stay on the stack, but for eight lanes. P may be secret, so those on the heap are wiped.
    let (mut few, mut many);
    let rows = if const { size_of::<F::Elem>() <= size_of::<Words>() } && n <= 15 {
        few = [[[p.slots[Z]; 2]; 2]; 15];
        &mut few[..n]
    } else {
        many = Wiped::of((0..n).map(|_| [[p.slots[Z]; 2]; 2]));
        &mut many[..]
    };
    let mut next = rows.iter_mut();
    let keep = |&[_, _, x, y, _, hh, hhh]: &[F::Elem; 7]| *next.next().expect("there are n") = [[x, y], [hh, hhh]];
    let [x, y, _, _, z, ..] = add_co_z(kernel, *p, n, keep);
    let Some(inverse) = invert(&z) else { return false };
    let (rescale, mut inverses) =
        (kernel.step_of::<Rescale, _>(), inverse_powers(kernel.field.el(inverse)).map(|c| c.v));
    let times = |[a, b]: [F::Elem; 2], [c, d]: [F::Elem; 2]| {
        let mut slots = [a, b, c, d];
        rescale(&mut slots);
        [slots[0], slots[1]]
    };
    if with_double {
        take(times([x, y], inverses));
    }
    for (i, &[point, gained]) in rows.iter().enumerate().rev() {
        take(times(point, inverses));
        if i > 0 {
            inverses = times(inverses, gained);
        }
    }
    true
}

impl<F: OddField> Shape for JacobianShape<F> {
    on_curve!(Weierstrass<F>, Jacobian<F::Elem>, |this| &this.curve, this.system);

    fn enter(&self, p: &Affine<F::Elem>) -> Option<[F::Elem; 2]> {
        p.is_finite().then(|| self.map([p.x, p.y], 0))
    }

    fn leave(&self, p: &[F::Elem; 2]) -> Affine<F::Elem> {
        let [x, y] = self.map(*p, 1);
        Affine::new(x, y)
    }

    fn coefficients(&self) -> [F::Elem; 2] {
        let f = &self.curve.f;
        [if let Coefficient::MinusThree = self.system.a { (-f.int(3)).v } else { self.curve.a }, f.zero()]
    }

    fn has_x(&self, p: &Point<F::Elem>, xs: &[Words]) -> Option<bool> {
        let (f, (x, _, z)) = (&self.curve.f, p.open(&self.curve.f));
        let factor = Fe::product(z.map(Fe::sqr), self.isomorphism.as_ref().map(|factors| f.el(factors[0][0])));
        Some(xs.iter().any(|other| f.el(f.import(other)).times(factor) == x))
    }

    fn is_scale_free(&self) -> bool {
        matches!(self.system.a, Coefficient::Zero)
    }

    /// Scheme J2.
    fn odd_multiples(
        &self,
        kernel: &Kernel<F, Self::System>,
        p: &[F::Elem; 2],
        n: usize,
    ) -> Option<Vec<Point<F::Elem>>> {
        let (mut table, point) = (Vec::with_capacity(n + 1), |xyz| {
            let [x, y, z] = self.curve.f.lift(xyz);
            Point::new(x, y, z)
        });
        let [x, y, _, _, z, ..] =
            add_co_z(kernel, Point::affine(&self.curve.f, *p), n, |&[_, _, x, y, z, ..]| table.push(point([x, y, z])));
        table.push(point([x, y, z]));
        (!self.curve.f.is_zero(&z)).then_some(table)
    }

    fn odd_multiples_affine(
        &self,
        kernel: &Kernel<F, Self::System>,
        p: &Point<F::Elem>,
        n: usize,
        with_double: bool,
        invert: impl FnOnce(&F::Elem) -> Option<F::Elem>,
        take: impl FnMut([F::Elem; 2]),
    ) -> bool {
        scheme_j(kernel, p, n, with_double, invert, take)
    }

    fn affine_sums(
        &self,
        kernel: &Kernel<F, Jacobian<F::Elem>>,
        rows: usize,
        terms: usize,
        mut entry: impl FnMut(usize, usize) -> [F::Elem; 2],
        invert: impl Fn(&F::Elem) -> F::Elem,
    ) -> Option<Wiped<[F::Elem; 2]>> {
        let (forward, backward) = (kernel.step_of::<Forward<false>, _>(), kernel.step_of::<Backward<false>, _>());
        // A row has the six slots of an affine addition, of which the last is the first of the next row.
        let mut slots = Wiped::of(core::iter::repeat_n(kernel.field.one(), 5 * rows + 1));
        (0..rows).for_each(|row| slots[5 * row + 1..][..2].copy_from_slice(&entry(row, 0)));
        for term in 1..terms {
            slots[0] = kernel.field.one();
            for row in 0..rows {
                let slots = slots[5 * row..].first_chunk_mut::<6>()?;
                [slots[3], slots[4]] = entry(row, term);
                forward(slots);
            }
            slots[5 * rows] = invert(&slots[5 * rows]);
            for row in (0..rows).rev() {
                backward(slots[5 * row..].first_chunk_mut()?);
            }
        }
        Some(Wiped::of((0..rows).map(|row| [slots[5 * row + 1], slots[5 * row + 2]])))
    }
}
