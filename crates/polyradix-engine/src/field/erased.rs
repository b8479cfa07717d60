//! Fields behind a trait object. Code on one of these is compiled once for each size of element, and with nothing
//! inlined, which suits every formula whose speed does not repay its compile time.

use super::{Field, PrimeField, forward};
use crate::limbs::Words;
use alloc::sync::Arc;
use core::ops::Deref;
use num_bigint::BigUint;

/// The field that `P` points to.
#[derive(Clone)]
pub struct Erased<P>(pub P);

/// A borrowed prime field.
pub type Outlined<'f, E> = Erased<&'f dyn PrimeField<Elem = E>>;

/// An owned prime field.
pub type Shared<E> = Erased<Arc<dyn PrimeField<Elem = E> + Send + Sync>>;

impl<P: Deref<Target: Field>> Field for Erased<P> {
    type Elem = <P::Target as Field>::Elem;

    forward! {
        zero() -> Self::Elem;
        one() -> Self::Elem;
        import(a: Words) -> Self::Elem;
        export(a: Self::Elem) -> Words;
        is_zero(a: Self::Elem) -> bool;
        add(a: Self::Elem, b: Self::Elem) -> Self::Elem;
        sub(a: Self::Elem, b: Self::Elem) -> Self::Elem;
        mul(a: Self::Elem, b: Self::Elem) -> Self::Elem;
        sqr(a: Self::Elem) -> Self::Elem;
        inv(a: Self::Elem) -> Self::Elem;
        mul_param(a: Self::Elem, parameter: Self::Elem) -> Self::Elem;
    }
}

impl<P: Deref<Target: PrimeField>> PrimeField for Erased<P> {
    forward! {
        modulus() -> BigUint;
        half(a: Self::Elem) -> Self::Elem;
        inv_secret(a: Self::Elem) -> Self::Elem;
    }
}
