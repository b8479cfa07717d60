//! The operators on typed points and scalars, each for values and for references.

use super::context::context;
use super::law::Law;
use super::scalar::bit;
use super::{AffinePoint, Curve, Order, Point, Scalar, Table};
use core::borrow::Borrow;
use core::iter::{Product, Sum};
use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use polyradix_engine::formulas::Arithmetic;
use polyradix_engine::kernels::declassify;
use subtle::ConstantTimeEq;

/// An operator from its `$body` on two references, and the assignment if that is named.
macro_rules! operator {
    (<$T:ident: $Bound:ident> $Trait:ident $method:ident $(, $Assign:ident $assign:ident)?: |$a:ident: $A:ty, $b:ident: $B:ty| -> $Out:ty $body:block) => {
        impl<$T: $Bound> $Trait<&$B> for &$A {
            type Output = $Out;

            #[inline]
            fn $method(self, $b: &$B) -> $Out {
                let $a = self;
                $body
            }
        }

        operator!(@by_value <$T: $Bound> $Trait $method $A, $B, $Out: $A, $B);
        operator!(@by_value <$T: $Bound> $Trait $method $A, $B, $Out: $A, &$B);
        operator!(@by_value <$T: $Bound> $Trait $method $A, $B, $Out: &$A, $B);
        $(
            operator!(@assign <$T: $Bound> $Trait $method $Assign $assign $A, $B);
            operator!(@assign <$T: $Bound> $Trait $method $Assign $assign $A, &$B);
        )?
    };
    (@by_value <$T:ident: $Bound:ident> $Trait:ident $method:ident $A:ty, $B:ty, $Out:ty: $Left:ty, $Right:ty) => {
        impl<$T: $Bound> $Trait<$Right> for $Left {
            type Output = $Out;

            #[inline]
            fn $method(self, other: $Right) -> $Out {
                $Trait::$method(Borrow::<$A>::borrow(&self), Borrow::<$B>::borrow(&other))
            }
        }
    };
    (@assign <$T:ident: $Bound:ident> $Trait:ident $method:ident $Assign:ident $assign:ident $A:ty, $Right:ty) => {
        impl<$T: $Bound> $Assign<$Right> for $A {
            #[inline]
            fn $assign(&mut self, other: $Right) {
                *self = $Trait::$method(&*self, other);
            }
        }
    };
}

operator!(<O: Order> Add add, AddAssign add_assign: |a: Scalar<O>, b: Scalar<O>| -> Scalar<O> { Scalar(Scalar::<O>::field().add(&a.0, &b.0)) });
operator!(<O: Order> Sub sub, SubAssign sub_assign: |a: Scalar<O>, b: Scalar<O>| -> Scalar<O> { Scalar(Scalar::<O>::field().sub(&a.0, &b.0)) });
operator!(<O: Order> Mul mul, MulAssign mul_assign: |a: Scalar<O>, b: Scalar<O>| -> Scalar<O> { Scalar(Scalar::<O>::field().mul(&a.0, &b.0)) });

operator!(<C: Curve> Add add, AddAssign add_assign: |p: Point<C>, q: Point<C>| -> Point<C> { Point(context::<C>().law.add(&p.0, &q.0)) });
operator!(<C: Curve> Sub sub, SubAssign sub_assign: |p: Point<C>, q: Point<C>| -> Point<C> { p + -q });
operator!(<C: Curve> Add add, AddAssign add_assign: |p: Point<C>, q: AffinePoint<C>| -> Point<C> { p + Point::from(*q) });
operator!(<C: Curve> Sub sub, SubAssign sub_assign: |p: Point<C>, q: AffinePoint<C>| -> Point<C> { p - Point::from(*q) });

operator!(<C: Curve> Mul mul, MulAssign mul_assign: |p: Point<C>, k: Scalar<C::Order>| -> Point<C> { p.times(k) });
operator!(<C: Curve> Mul mul: |k: Scalar<C::Order>, p: Point<C>| -> Point<C> { p.times(k) });
operator!(<C: Curve> Mul mul: |p: AffinePoint<C>, k: Scalar<C::Order>| -> Point<C> { Point::from(*p).times(k) });
operator!(<C: Curve> Mul mul: |table: Table<C>, k: Scalar<C::Order>| -> Point<C> { table.times(k) });

/// Negation from its `$body`, and an equality of which only the answer shows in the time.
macro_rules! negation_and_equality {
    (<$T:ident: $Bound:ident> |$a:ident: $A:ty| $body:expr) => {
        impl<$T: $Bound> Neg for &$A {
            type Output = $A;

            fn neg(self) -> $A {
                let $a = self;
                $body
            }
        }

        impl<$T: $Bound> Neg for $A {
            type Output = $A;

            fn neg(self) -> $A {
                -&self
            }
        }

        impl<$T: $Bound> PartialEq for $A {
            fn eq(&self, other: &Self) -> bool {
                declassify(bit(self.ct_eq(other)))
            }
        }

        impl<$T: $Bound> Eq for $A {}
    };
}

negation_and_equality!(<O: Order> |k: Scalar<O>| Scalar::ZERO - k);
negation_and_equality!(<C: Curve> |p: Point<C>| Point(context::<C>().law.neg(&p.0)));
negation_and_equality!(<C: Curve> |p: AffinePoint<C>| {
    let [x, y] = context::<C>().field().lift(p.0);
    AffinePoint(if C::DEFINITION.coefficients.is_edwards { [(-x).v, y.v] } else { [x.v, (-y).v] })
});

impl<O: Order, K: Borrow<Self>> Sum<K> for Scalar<O> {
    fn sum<I: Iterator<Item = K>>(scalars: I) -> Self {
        scalars.fold(Self::ZERO, |sum, k| sum + k.borrow())
    }
}

impl<O: Order, K: Borrow<Self>> Product<K> for Scalar<O> {
    fn product<I: Iterator<Item = K>>(scalars: I) -> Self {
        scalars.fold(Self::ONE, |product, k| product * k.borrow())
    }
}

impl<C: Curve, P: Borrow<Self>> Sum<P> for Point<C> {
    fn sum<I: Iterator<Item = P>>(points: I) -> Self {
        points.fold(Self::identity(), |sum, p| sum + p.borrow())
    }
}
