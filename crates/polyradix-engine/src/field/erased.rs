//! Fields behind a trait object. Code on one of these is compiled once for each size of element, and with nothing
//! inlined, which suits every formula whose speed does not repay its compile time.

use super::{Field, PrimeField, forward};
use crate::limbs::{Words, resize};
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

/// A field of `N` limbs, with elements padded to the largest size so that it can share the code for that.
pub struct Padded<const N: usize>(pub Shared<[u64; N]>);

macro_rules! padded {
    ($($method:ident($($argument:ident),*);)*) => {$(
        fn $method(&self, $($argument: &Words),*) -> Words {
            resize(&self.0.$method($($argument.first_chunk().expect("no field is larger")),*))
        }
    )*};
}

impl<const N: usize> Field for Padded<N> {
    type Elem = Words;

    padded!(zero(); one(); export(a); add(a, b); sub(a, b); mul(a, b); sqr(a); inv(a););

    fn import(&self, a: &Words) -> Words {
        resize(&self.0.import(a))
    }

    fn is_zero(&self, a: &Words) -> bool {
        self.0.is_zero(&resize(a))
    }
}

impl<const N: usize> PrimeField for Padded<N> {
    padded!(half(a); inv_secret(a););

    forward! {
        modulus() -> BigUint;
    }
}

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

    fn sqr_times(&self, a: &Self::Elem, count: u32) -> Self::Elem {
        self.0.sqr_times(a, count)
    }
}

impl<P: Deref<Target: PrimeField>> PrimeField for Erased<P> {
    forward! {
        modulus() -> BigUint;
        half(a: Self::Elem) -> Self::Elem;
        inv_secret(a: Self::Elem) -> Self::Elem;
    }
}
