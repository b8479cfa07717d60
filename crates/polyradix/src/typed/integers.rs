//! The field of a typed curve's scalars, and those of its elements that are constants.

use super::{Order, cpu_for};
use crate::system::wipe::Lazy;
use polyradix_engine::curve::SquareRoots;
use polyradix_engine::curve::secret::{inverse, is_zero, pick};
use polyradix_engine::formulas::{Arithmetic, Array};
use polyradix_engine::kernels::{Catalog, Modular, SecretField, Select, Wiped};
use polyradix_engine::limbs;
use polyradix_engine::limbs::constant::{self, Montgomery};
use zeroize::Zeroize;

/// A scalar in Montgomery's form. The compiler works a constant out only for a program that uses it.
pub trait Limbs<O>: Array<Item = u64> + Select + Zeroize {
    type Field: SecretField<Elem = Self>;

    const ZERO: Self;
    const ONE: Self;
    const HALF: Self;
    /// The primitive root g.
    const GENERATOR: Self;
    /// For an order of t·2^s + 1 with t odd: g^t, its inverse, and g^(2^s).
    const ROOT_OF_UNITY: Self;
    const ROOT_OF_UNITY_INVERSE: Self;
    const DELTA: Self;

    fn field() -> Self::Field;
}

const fn modulo<O: Order, const N: usize>() -> Montgomery<N> {
    Montgomery(constant::resize(&O::GROUP.order))
}

/// a^(2^count), and the product of a^(2^i) for each i below the count.
const fn squares<const N: usize>(modulo: &Montgomery<N>, mut a: [u64; N], mut count: usize) -> [[u64; N]; 2] {
    let mut product = modulo.of(1);
    while count > 0 {
        (product, a, count) = (modulo.mul(&product, &a), modulo.mul(&a, &a), count - 1);
    }
    [a, product]
}

#[allow(long_running_const_eval)]
impl<O: Order, const N: usize> Limbs<O> for [u64; N] {
    type Field = Modular<N>;

    const ZERO: Self = [0; N];
    const ONE: Self = modulo::<O, N>().of(1);
    const HALF: Self = modulo::<O, N>().half(&<Self as Limbs<O>>::ONE);
    const GENERATOR: Self = {
        assert!(O::GROUP.primitive_root > 0, "this needs `with_primitive_root` in the definition of the curve");
        modulo::<O, N>().of(O::GROUP.primitive_root)
    };
    const ROOT_OF_UNITY: Self =
        modulo::<O, N>().power(&<Self as Limbs<O>>::GENERATOR, &O::GROUP.order, constant::two_adicity(&O::GROUP.order));
    const ROOT_OF_UNITY_INVERSE: Self =
        squares(&modulo::<O, N>(), <Self as Limbs<O>>::ROOT_OF_UNITY, constant::two_adicity(&O::GROUP.order))[1];
    const DELTA: Self =
        squares(&modulo::<O, N>(), <Self as Limbs<O>>::GENERATOR, constant::two_adicity(&O::GROUP.order))[0];

    fn field() -> Modular<N> {
        Modular::new(&limbs::to_big(&O::GROUP.order), cpu_for(const { &Catalog::for_scalars(N) }), None)
    }
}

pub type ScalarField<O> = <<O as Order>::Limbs as Limbs<O>>::Field;

#[doc(hidden)]
pub struct Integers<O: Order> {
    pub(super) field: ScalarField<O>,
    roots: Lazy<SquareRoots<O::Limbs>>,
}

#[inline(always)]
pub(super) fn integers<O: Order>() -> &'static Integers<O> {
    O::home().0.get_or_init(|| {
        if let Some(check) = O::GROUP.check {
            check(O::GROUP).unwrap_or_else(|error| panic!("{error}"));
        }
        Integers { field: O::Limbs::field(), roots: Lazy::new() }
    })
}

impl<O: Order> Integers<O> {
    /// With the root of unity for Z, as the crates that implement `ff` have it.
    pub(super) fn roots(&self) -> &SquareRoots<O::Limbs> {
        self.roots.get_or_init(|| {
            SquareRoots::with(self.field.el(O::Limbs::ROOT_OF_UNITY)).expect("a primitive root is no square")
        })
    }
}

/// Replaces each element by its inverse, with one inversion and in constant time. Zeros stay zero.
pub(super) fn invert_each<F: SecretField>(f: &F, elements: &mut [F::Elem]) {
    let [zero, one] = f.lift([f.zero(), f.one()]);
    let (mut product, mut before) = (one, Wiped::with_capacity(elements.len()));
    for a in elements.iter().map(|&a| f.el(a)) {
        before.push(product.v);
        product = pick(is_zero(a), product, product * a);
    }
    let mut inverse = inverse(product);
    for (element, &before) in elements.iter_mut().zip(before.iter()).rev() {
        let (a, is_zero) = (f.el(*element), f.is_zero_secret(element));
        *element = pick(is_zero, zero, inverse * f.el(before)).v;
        inverse = pick(is_zero, inverse, inverse * a);
    }
}
