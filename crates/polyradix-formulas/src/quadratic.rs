//! The extension of a field by u with u² = −1, over which G2 of BN254 and of BLS12-381 lie. An element is c0 + c1·u.

use crate::{Arithmetic, Halving};

/// The arithmetic on pairs of `F`'s elements.
#[derive(Clone)]
pub struct Pairs<F>(pub F);

impl<F: Arithmetic> Pairs<F> {
    /// c0² + c1², which is 0 only for 0.
    pub fn norm(&self, a: &[F::Elem; 2]) -> F::Elem {
        let [c0, c1] = self.0.lift(*a);
        (c0.sqr() + c1.sqr()).v
    }

    /// 1/a, from the inverse of its norm.
    pub fn inverse(&self, a: &[F::Elem; 2], of_norm: F::Elem) -> [F::Elem; 2] {
        let [c0, c1, of_norm] = self.0.lift([a[0], a[1], of_norm]);
        [(c0 * of_norm).v, (-c1 * of_norm).v]
    }
}

impl<F: Arithmetic> Arithmetic for Pairs<F> {
    type Elem = [F::Elem; 2];

    fn zero(&self) -> Self::Elem {
        [self.0.zero(); 2]
    }

    fn one(&self) -> Self::Elem {
        [self.0.one(), self.0.zero()]
    }

    fn add(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        [self.0.add(&a[0], &b[0]), self.0.add(&a[1], &b[1])]
    }

    fn sub(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        [self.0.sub(&a[0], &b[0]), self.0.sub(&a[1], &b[1])]
    }

    /// Cost: 3M (Karatsuba).
    fn mul(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        let ([a0, a1], [b0, b1]) = (self.0.lift(*a), self.0.lift(*b));
        let (low, high) = (a0 * b0, a1 * b1);
        [(low - high).v, ((a0 + a1) * (b0 + b1) - low - high).v]
    }

    /// Cost: 2M.
    fn sqr(&self, a: &Self::Elem) -> Self::Elem {
        let [c0, c1] = self.0.lift(*a);
        [((c0 + c1) * (c0 - c1)).v, (2 * c0 * c1).v]
    }
}

impl<F: Halving> Halving for Pairs<F> {
    fn half(&self, a: &Self::Elem) -> Self::Elem {
        [self.0.half(&a[0]), self.0.half(&a[1])]
    }
}
