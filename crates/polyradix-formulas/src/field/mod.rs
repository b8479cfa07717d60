//! What a formula may ask of a field. A field is a context object, and its elements are plain data.

mod element;

use core::fmt::Debug;
pub use element::Fe;

/// Limbs in the widest field.
pub const MAX_LIMBS: usize = 12;

/// A field element outside any field's own representation: an integer, or a polynomial's coefficients.
pub type Words = [u64; MAX_LIMBS];

/// Plain data that can stand for a field element.
pub trait Element: Copy + Debug + Send + Sync + 'static {}

impl<E: Copy + Debug + Send + Sync + 'static> Element for E {}

/// The ring operations. None of them lets its caller branch on an element.
pub trait Arithmetic: Sized {
    /// An element. One value may have several representations.
    type Elem: Element;

    fn zero(&self) -> Self::Elem;
    fn one(&self) -> Self::Elem;
    fn add(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem;
    fn sub(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem;
    fn mul(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem;
    fn sqr(&self, a: &Self::Elem) -> Self::Elem;

    /// a^(2^count).
    fn sqr_times(&self, a: &Self::Elem, count: u32) -> Self::Elem {
        (0..count).fold(*a, |a, _| self.sqr(&a))
    }

    /// The product of `a` and a curve parameter, which is counted apart.
    #[inline(always)]
    fn mul_param(&self, a: &Self::Elem, parameter: &Self::Elem) -> Self::Elem {
        self.mul(a, parameter)
    }

    /// `a` with operators.
    #[inline(always)]
    fn el(&self, a: Self::Elem) -> Fe<'_, Self> {
        Fe::new(self, a)
    }

    /// `z`, where `None` is 1.
    #[inline(always)]
    fn or_one<'f>(&'f self, z: Option<Fe<'f, Self>>) -> Fe<'f, Self> {
        z.unwrap_or(self.el(self.one()))
    }

    /// Several elements with operators.
    #[inline(always)]
    fn lift<const N: usize>(&self, elements: [Self::Elem; N]) -> [Fe<'_, Self>; N] {
        let mut out = [self.el(elements[0]); N];
        for i in 1..N {
            out[i].v = elements[i];
        }
        out
    }
}

/// Arithmetic of odd characteristic.
pub trait Halving: Arithmetic {
    fn half(&self, a: &Self::Elem) -> Self::Elem;
}

/// Arithmetic in a field of 2^m elements, for an odd m.
pub trait BinaryArithmetic: Arithmetic {
    /// m.
    fn degree(&self) -> u32;

    /// Runs a formula with its arithmetic inlined, where that pays and the CPU allows.
    #[inline(always)]
    fn fuse<J: Fused<Self::Elem>>(&self, formula: J) -> J::Output {
        formula.run(self)
    }

    /// a·b and c·d, which a field may compute at once.
    #[inline(always)]
    fn mul2(&self, [a, b]: [&Self::Elem; 2], [c, d]: [&Self::Elem; 2]) -> [Self::Elem; 2] {
        [self.mul(a, b), self.mul(c, d)]
    }

    /// Squares each of two or three elements `count` times.
    #[inline(always)]
    fn square_each(&self, elements: &mut [Self::Elem], count: u32) {
        for a in elements {
            *a = self.sqr_times(a, count);
        }
    }
}

/// A formula with its inputs, for [`BinaryArithmetic::fuse`].
pub trait Fused<E> {
    type Output;
    /// Computes it. This must be inlined.
    fn run<F: BinaryArithmetic<Elem = E>>(self, f: &F) -> Self::Output;
}

/// Arithmetic whose elements have values.
pub trait Canonical: Arithmetic {
    /// The element with the canonical value `a`.
    fn import(&self, a: &Words) -> Self::Elem;
    /// The canonical value of `a`.
    fn export(&self, a: &Self::Elem) -> Words;
}

/// A field, with the operations whose time depends on their operand.
pub trait Field: Canonical {
    fn is_zero(&self, a: &Self::Elem) -> bool;
    /// 1/a, and 0 for a = 0.
    fn inv(&self, a: &Self::Elem) -> Self::Elem;
}
