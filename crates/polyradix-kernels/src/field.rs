//! What the kernels ask of a field, beyond its arithmetic.

use crate::{Cpu, Linked, Select, WipedList};
use num_bigint::BigUint;
use polyradix_formulas::{Arithmetic, BinaryArithmetic, Canonical, Element, Fe, Field, Halving, Words};
use polyradix_limbs as limbs;

/// Which of the point operations on a field have generated routines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Generated {
    /// None. The formulas are inlined.
    None,
    /// Some, on some CPUs. The others run their formulas on the field's routines.
    Some,
    /// All that its loops use, so no formula is compiled for it.
    All,
}

/// A field that a [`Kernel`](crate::Kernel) can run on.
pub trait KernelField: Field + Clone + Send + Sync + 'static {
    /// The point operations that have generated routines.
    const GENERATED: Generated = Generated::None;

    /// Whether it may count its operations.
    const COUNTS: bool = false;

    /// What benchmarks call its kernel.
    fn kernel(&self) -> &'static str;

    /// Its routines, for a curve with these parameters.
    fn link(&self, _parameters: [Self::Elem; 2]) -> Option<Linked<Self::Elem>> {
        None
    }
}

/// The integers modulo an odd prime, or their quadratic extension.
pub trait OddField: KernelField + Halving {
    /// The integers in an element.
    const DEGREE: u32 = 1;

    /// The prime.
    fn modulus(&self) -> BigUint;

    /// The n-th of a sequence of elements of which about half are squares.
    fn sample(&self, n: u32) -> Fe<'_, Self> {
        self.int(n)
    }

    /// The integer `n` in this field.
    fn int(&self, n: u32) -> Fe<'_, Self> {
        self.el(self.import(&limbs::from_big(&(BigUint::from(n) % self.modulus()))))
    }
}

/// A field of 2^m elements, for an odd m.
pub trait BinaryField: KernelField + BinaryArithmetic {}

impl<F: KernelField + BinaryArithmetic> BinaryField for F {}

/// A field whose element is one or several numbers, each in a lane of its own.
///
/// As a [`Field`], it imports into every lane and exports from the first, and an element is zero if any lane is.
pub trait LaneField: KernelField {
    /// The numbers in an element.
    const LANES: usize;
    /// One of them.
    type Lane: Element;

    /// The number in a lane.
    fn lane(a: &Self::Elem, lane: usize) -> Self::Lane;
    /// Whether two numbers are congruent. Variable time.
    fn are_equal(&self, a: &Self::Lane, b: &Self::Lane) -> bool;
    /// Sets two elements to the numbers `pair(lane)` in each lane.
    fn gather<'n>(&self, pair: impl Fn(usize) -> [&'n Self::Lane; 2], elements: &mut [Self::Elem]);
    /// Writes each lane of two elements to `pairs[place(lane)]`.
    fn scatter(&self, elements: &[Self::Elem], pairs: &mut [[Self::Lane; 2]], place: impl Fn(usize) -> usize);

    /// The element with the canonical value `number(lane)` in each lane.
    fn import_each(&self, number: &dyn Fn(usize) -> Words) -> Self::Elem {
        self.import(&number(0))
    }

    /// Calls `take` with the canonical value of each lane in turn.
    fn export_each(&self, a: &Self::Elem, take: &mut dyn FnMut(Words)) {
        take(self.export(a));
    }
}

/// The items of a [`LaneField`] with one lane, but for `are_equal`.
macro_rules! one_lane {
    () => {
        const LANES: usize = 1;
        type Lane = Self::Elem;

        #[inline(always)]
        fn lane(a: &Self::Elem, _: usize) -> Self::Elem {
            *a
        }

        #[inline(always)]
        fn gather<'n>(&self, pair: impl Fn(usize) -> [&'n Self::Elem; 2], elements: &mut [Self::Elem]) {
            let [first, second] = pair(0);
            (elements[0], elements[1]) = (*first, *second);
        }

        #[inline(always)]
        fn scatter(&self, elements: &[Self::Elem], pairs: &mut [[Self::Elem; 2]], place: impl Fn(usize) -> usize) {
            pairs[place(0)] = [elements[0], elements[1]];
        }
    };
}
pub(crate) use one_lane;

/// Arithmetic whose time and addresses depend on no element, with the rest of what a secret needs.
///
/// This does not imply [`Field`], so code with this bound cannot call a variable-time inversion or comparison.
pub trait ConstantTime: Canonical<Elem: Select> {
    /// The CPU that it runs on.
    fn cpu(&self) -> Cpu;
    /// 1/a, and 0 for a = 0.
    fn inv_secret(&self, a: &Self::Elem) -> Self::Elem;

    /// Whether a = 0. The answer is as secret as a.
    fn is_zero_secret(&self, a: &Self::Elem) -> bool {
        limbs::is_zero(&self.export(a))
    }
}

/// An odd field with one lane, on which typed points are kept and messages are hashed. All of this is constant-time.
pub trait SecretField: OddField + ConstantTime + LaneField {
    /// The element whose integers are the equal parts of `bytes` in turn, each big-endian and reduced.
    fn reduce_be_bytes(&self, bytes: &[u8]) -> Self::Elem;

    /// The parity of its first integer that is not 0, which is the sgn0 of RFC 9380.
    fn sign(&self, a: &Self::Elem) -> bool;
}

/// Replaces each nonzero element by its inverse, with one inversion and three products for each further element
/// (Montgomery's trick). Zeros stay zero.
#[inline(never)]
pub fn invert_all<F: Field>(f: &F, elements: &mut [F::Elem]) {
    invert_nonzero(f, elements.iter_mut().filter(|a| !f.is_zero(a)), &|a| f.inv(a));
}

/// The same by `invert`, with no test. One zero makes them all zero.
#[inline(always)]
pub fn invert_nonzero<'e, F: Arithmetic>(
    f: &F,
    mut elements: impl Iterator<Item = &'e mut F::Elem>,
    invert: &dyn Fn(&F::Elem) -> F::Elem,
) {
    let Some(first) = elements.next() else { return };
    let mut product = *first;
    // The products may be of secrets.
    let mut later = WipedList::<_, 16>::with_capacity(elements.size_hint().1.expect("the elements are a list"));
    for a in elements {
        let before = product;
        product = f.mul(&before, a);
        later.push((a, before));
    }
    let mut inverse = invert(&product);
    for (a, before) in later.iter_mut().rev() {
        (**a, inverse) = (f.mul(&inverse, before), f.mul(&inverse, a));
    }
    *first = inverse;
}
