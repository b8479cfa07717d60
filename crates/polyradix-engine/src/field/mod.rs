//! Finite fields. A field is a context object, and its elements are plain data.

pub mod binary;
#[cfg(target_arch = "x86_64")]
pub mod bridge;
mod counting;
pub mod crandall;
mod element;
mod erased;
pub mod fold;
pub mod form;
mod inverse;
pub mod kernel;
#[cfg(target_arch = "x86_64")]
pub mod lanes;
mod modular;
mod montgomery;
mod p256;
mod roots;
mod safegcd;
mod select;
#[cfg(target_arch = "x86_64")]
pub mod splat;
mod sqrt;
#[cfg(target_arch = "x86_64")]
pub mod vertical;

pub use binary::{BinaryField, Gf2m};
pub use counting::{Count, Counting, Tally};
pub use crandall::Crandall;
pub use element::Fe;
pub use erased::{Erased, Outlined, Padded, Shared};
pub use modular::Modular;
pub use montgomery::Montgomery;
pub use p256::P256;
pub use roots::roots;
pub use select::{Select, is_zero_secret};
pub use sqrt::SquareRoots;

use crate::limbs::Words;
use core::fmt::Debug;
use num_bigint::BigUint;

/// Runs a loop body for each index below a bound of at most 12. The compiler does not unroll nests this large by
/// itself, and limbs stay in registers only under constant indices.
macro_rules! unrolled {
    ($i:ident < $bound:expr, $body:block) => {
        unrolled!($i < $bound, $body, 0 1 2 3 4 5 6 7 8 9 10 11)
    };
    ($i:ident < $bound:expr, $body:block, $($n:literal)*) => {$(
        if const { $n < $bound } {
            let $i: usize = $n;
            $body
        }
    )*};
}

pub(crate) use unrolled;

/// Implements methods of a wrapper by those of the field that it holds.
macro_rules! forward {
    ($($method:ident($($argument:ident: $Type:ty),*) -> $Output:ty;)*) => {$(
        #[inline(always)]
        fn $method(&self, $($argument: &$Type),*) -> $Output {
            self.0.$method($($argument),*)
        }
    )*};
}
use forward;

/// Arithmetic in one finite field.
///
/// An element may have several representations: compare through [`Field::is_zero`] or [`Field::export`].
pub trait Field {
    /// An element.
    type Elem: Copy + Debug + Send + Sync + 'static;

    /// 0.
    fn zero(&self) -> Self::Elem;
    /// 1.
    fn one(&self) -> Self::Elem;
    /// The element with the canonical value `a`.
    fn import(&self, a: &Words) -> Self::Elem;
    /// The canonical value of `a`.
    fn export(&self, a: &Self::Elem) -> Words;
    /// Whether a = 0.
    fn is_zero(&self, a: &Self::Elem) -> bool;
    /// a + b.
    fn add(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem;
    /// a − b.
    fn sub(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem;
    /// a·b.
    fn mul(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem;
    /// a².
    fn sqr(&self, a: &Self::Elem) -> Self::Elem;
    /// 1/a, and 0 for a = 0. Variable time.
    fn inv(&self, a: &Self::Elem) -> Self::Elem;

    /// a^(2^count).
    fn sqr_times(&self, a: &Self::Elem, count: u32) -> Self::Elem {
        (0..count).fold(*a, |a, _| self.sqr(&a))
    }

    /// The product of `a` and a curve parameter, which [`Counting`] tallies apart.
    #[inline(always)]
    fn mul_param(&self, a: &Self::Elem, parameter: &Self::Elem) -> Self::Elem {
        self.mul(a, parameter)
    }

    /// `a` with operators.
    #[inline(always)]
    fn el(&self, a: Self::Elem) -> Fe<'_, Self>
    where
        Self: Sized,
    {
        Fe::new(self, a)
    }

    /// `z`, where `None` is 1.
    #[inline(always)]
    fn or_one<'f>(&'f self, z: Option<Fe<'f, Self>>) -> Fe<'f, Self>
    where
        Self: Sized,
    {
        z.unwrap_or(self.el(self.one()))
    }

    /// Several elements with operators.
    #[inline(always)]
    fn lift<const N: usize>(&self, elements: [Self::Elem; N]) -> [Fe<'_, Self>; N]
    where
        Self: Sized,
    {
        let mut out = [self.el(elements[0]); N];
        for i in 1..N {
            out[i].v = elements[i];
        }
        out
    }
}

/// A field of odd prime order.
pub trait PrimeField: Field {
    /// The prime.
    fn modulus(&self) -> BigUint;
    /// a/2.
    fn half(&self, a: &Self::Elem) -> Self::Elem;

    /// 1/a, and 0 for a = 0, in constant time in the fields that serve secrets: [`Montgomery`] and [`Crandall`].
    fn inv_secret(&self, a: &Self::Elem) -> Self::Elem;

    /// The integer `n` in this field.
    fn int(&self, n: u32) -> Fe<'_, Self>
    where
        Self: Sized,
    {
        self.el(self.import(&crate::limbs::from_big(&(BigUint::from(n) % self.modulus()))))
    }
}

/// Replaces each nonzero element by its inverse, with one inversion and three products for each further element
/// (Montgomery's trick). Zeros stay zero.
pub fn invert_all<F: Field>(f: &F, elements: &mut [F::Elem]) {
    let mut live = elements.iter_mut().filter(|a| !f.is_zero(a));
    let Some(first) = live.next() else { return };
    let mut product = *first;
    let mut later = smallvec::SmallVec::<[_; 8]>::new();
    for a in live {
        let before = product;
        product = f.mul(&before, a);
        later.push((a, before));
    }
    let mut inverse = f.inv(&product);
    for (a, before) in later.into_iter().rev() {
        (*a, inverse) = (f.mul(&inverse, &before), f.mul(&inverse, a));
    }
    *first = inverse;
}
