//! The two passes of an [affine addition](crate::formulas::affine), on a prime field and on a binary one.

use crate::formulas::affine::{Backward, BinaryBackward, Forward, binary_slope};
use crate::formulas::jacobian::{self, Jacobian};
use crate::formulas::lopez_dahab::Coefficient;
use crate::formulas::point::{X, Y};
use crate::formulas::{Arithmetic, BinaryArithmetic, Formulas, Words};
use crate::kernels::{Kernel, LaneField, OddField};

pub type ElemOf<C> = <<C as Chords>::F as Arithmetic>::Elem;
pub type LaneOf<C> = <<C as Chords>::F as LaneField>::Lane;

/// The affine law of a Weierstrass curve.
pub trait Chords: Send + Sync + 'static {
    type F: LaneField;
    /// The coordinate that is 0 at a point of order 2.
    const ZERO_AT_ORDER_TWO: usize;

    fn field(&self) -> &Self::F;
    /// The y of −(x, y).
    fn opposite(&self, x: &ElemOf<Self>, y: &ElemOf<Self>) -> ElemOf<Self>;
    /// The first pass. For a tangent, the slots of the second point may hold anything.
    fn forward(&self, tangent: bool) -> impl Fn(&mut [ElemOf<Self>; 6]);
    /// The second.
    fn backward(&self, tangent: bool) -> impl Fn(&mut [ElemOf<Self>; 6]);
}

/// On y² = x³ + ax + b.
pub struct PrimeChords<F: OddField> {
    kernel: Kernel<F, Jacobian<F::Elem>>,
    a: F::Elem,
}

impl<F: OddField> PrimeChords<F> {
    /// For the curve over `f` with this a.
    pub fn new(f: F, a: &Words) -> Self {
        Self {
            a: f.import(a),
            kernel: Kernel::new(f, Jacobian { a: jacobian::Coefficient::Zero, formulas: Formulas::Std }),
        }
    }
}

impl<F: OddField + LaneField> Chords for PrimeChords<F> {
    type F = F;
    const ZERO_AT_ORDER_TWO: usize = Y;

    #[inline(always)]
    fn field(&self) -> &F {
        &self.kernel.field
    }

    fn opposite(&self, _: &F::Elem, y: &F::Elem) -> F::Elem {
        (-self.field().el(*y)).v
    }

    #[inline(always)]
    fn forward(&self, tangent: bool) -> impl Fn(&mut [F::Elem; 6]) {
        let steps = (self.kernel.step_of::<Forward<false>, _>(), self.kernel.step_of::<Forward<true>, _>());
        move |slots| {
            if !tangent {
                return steps.0(slots);
            }
            slots[3] = self.a;
            steps.1(slots)
        }
    }

    #[inline(always)]
    fn backward(&self, tangent: bool) -> impl Fn(&mut [F::Elem; 6]) {
        let steps = (self.kernel.step_of::<Backward<false>, _>(), self.kernel.step_of::<Backward<true>, _>());
        move |slots| if tangent { steps.1(slots) } else { steps.0(slots) }
    }
}

/// On y² + xy = x³ + ax² + b: the field, and a.
pub struct BinaryChords<F: Arithmetic>(pub F, pub Coefficient<F::Elem>);

impl<F: BinaryArithmetic + LaneField> Chords for BinaryChords<F> {
    type F = F;
    const ZERO_AT_ORDER_TWO: usize = X;

    #[inline(always)]
    fn field(&self) -> &F {
        &self.0
    }

    fn opposite(&self, x: &F::Elem, y: &F::Elem) -> F::Elem {
        self.0.add(x, y)
    }

    #[inline(always)]
    fn forward(&self, tangent: bool) -> impl Fn(&mut [F::Elem; 6]) {
        move |slots| {
            let [before, x1, y1, x2, y2, _] = self.0.lift(*slots);
            slots[5] = (before * binary_slope(tangent, [x1, y1, x2, y2])[1]).v;
        }
    }

    #[inline(always)]
    fn backward(&self, tangent: bool) -> impl Fn(&mut [F::Elem; 6]) {
        move |slots| self.0.fuse(BinaryBackward(&self.1, tangent, slots))
    }
}
