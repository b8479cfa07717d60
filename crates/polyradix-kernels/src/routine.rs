//! Generated routines, and the tables by which they are found.

use alloc::{boxed::Box, vec};
use core::{marker::PhantomData, mem::MaybeUninit};
use num_bigint::BigUint;
use polyradix_formulas::{Base, Operation};

/// The rows of a routine's constants.
pub mod abi {
    include!(concat!(env!("OUT_DIR"), "/abi.rs"));
}

/// A routine, from the arrays P, Q and Out, the constants, and how often it is to run.
#[cfg(target_arch = "x86_64")]
pub type Routine = unsafe extern "sysv64" fn(*mut u64, *mut u64, *mut u64, *const u64, usize);
/// A routine, from the arrays P, Q and Out, the constants, and how often it is to run.
#[cfg(not(target_arch = "x86_64"))]
pub type Routine = unsafe extern "C" fn(*mut u64, *mut u64, *mut u64, *const u64, usize);

/// The curves that a field has point routines for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Short Weierstrass, in Jacobian coordinates, with an a of −3, of 0, or any.
    Weierstrass(Option<i8>),
    /// Twisted Edwards, in extended coordinates, with an a of −1, of 1, or any.
    Edwards(Option<i8>),
    /// Any, in the coordinates that are there to be compared with those.
    Other,
}

/// The one of `values` that is `a` modulo `p`.
fn among(values: [i8; 2], p: &BigUint, a: &BigUint) -> Option<i8> {
    let is_a = |&value: &i8| if value < 0 { a + value.unsigned_abs() == *p } else { *a == value.unsigned_abs().into() };
    values.into_iter().find(is_a)
}

impl Form {
    pub(crate) const fn equals(self, other: Self) -> bool {
        match (self, other) {
            (Self::Weierstrass(Some(a)), Self::Weierstrass(Some(b)))
            | (Self::Edwards(Some(a)), Self::Edwards(Some(b))) => a == b,
            (Self::Weierstrass(None), Self::Weierstrass(None)) | (Self::Edwards(None), Self::Edwards(None)) => true,
            _ => matches!((self, other), (Self::Other, Self::Other)),
        }
    }

    /// That of y² = x³ + ax + b modulo p.
    pub fn weierstrass(p: &BigUint, a: &BigUint) -> Self {
        Self::Weierstrass(among([-3, 0], p, a))
    }

    /// That of ax² + y² = 1 + dx²y² modulo p.
    pub fn edwards(p: &BigUint, a: &BigUint) -> Self {
        Self::Edwards(among([-1, 1], p, a))
    }
}

/// A point operation on operands that know given slots.
pub struct Variant {
    /// The slots that P and Q know; 0 for a Q that is affine or absent.
    pub before: [u16; 2],
    /// The slots that P, Q and the result know afterwards.
    pub after: [u16; 3],
    pub repeats: bool,
    pub routine: Routine,
}

pub struct System {
    pub name: &'static str,
    /// The elements in a point, and in an affine one.
    pub lengths: [usize; 2],
    pub operations: [&'static [Variant]; Operation::COUNT],
}

pub struct PackedSystem {
    pub name: &'static str,
    /// The lanes in an entry.
    pub entry: usize,
    /// The generator's `packed_programs`.
    pub multiples: [Option<Routine>; Base::SMALL.len()],
    pub add: Option<Routine>,
    pub double_add: Option<Routine>,
    pub lift: Option<Routine>,
    pub neg: Option<Routine>,
    pub to_entry: Option<Routine>,
}

/// The routines of one field on one back end.
pub struct Routines {
    /// The tuned prime, or `None` for any modulus of up to `bits` bits.
    pub prime: Option<&'static [u64]>,
    pub bits: usize,
    /// The limbs that an element has, and those from one element of an operand to the next.
    pub limbs: usize,
    pub stride: usize,
    /// The element x is congruent to x·2^shift, and below (multiples + 1)·p.
    pub shift: usize,
    pub multiples: u64,
    /// For a tuned prime, the most that it may be.
    pub stored: Option<&'static [u64]>,
    pub forms: &'static [Form],
    pub literals: &'static [u64],
    /// In the order of the generator's `field_programs`.
    pub field: [Routine; 6],
    /// The name of each step, its slots, and its routine.
    pub steps: &'static [(&'static str, usize, Routine)],
    pub systems: &'static [System],
    pub packed: &'static [PackedSystem],
    /// Those of the quadratic extension, on pairs of elements, which read the same constants.
    pub pairs: Option<&'static Routines>,
}

impl Routines {
    /// Whether they are right for the modulus `p`.
    pub fn serve(&self, p: &BigUint) -> bool {
        self.prime.map_or(p.bits() as usize <= self.bits, |prime| p.iter_u64_digits().eq(prime.iter().copied()))
    }
}

/// The routines of a field with the constants that they read. They take arrays of `E`, and this CPU can run them.
pub struct Linked<E> {
    pub(crate) routines: &'static Routines,
    constants: Box<[u64]>,
    element: PhantomData<fn(E)>,
}

impl<E> Clone for Linked<E> {
    fn clone(&self) -> Self {
        Self { constants: self.constants.clone(), ..*self }
    }
}

/// An element of all zeros.
pub trait Blank: Copy {
    const BLANK: Self;
    /// Whether every routine for this type writes the whole of it.
    const IS_FILLED: bool;

    /// What a routine has just written.
    #[inline(always)]
    fn read_back(&self) -> Self {
        *self
    }
}

impl<const N: usize> Blank for [u64; N] {
    const BLANK: Self = [0; N];
    /// No field has fewer words.
    const IS_FILLED: bool = N == 4;

    /// Word by word where that takes little room, since a wider load would wait until the stores have left the CPU.
    #[inline(always)]
    fn read_back(&self) -> Self {
        // SAFETY: each pointer comes from a reference.
        if N == 4 { core::array::from_fn(|i| unsafe { (&raw const self[i]).read_volatile() }) } else { *self }
    }
}

impl<E: Blank> Blank for [E; 2] {
    const BLANK: Self = [E::BLANK; 2];
    const IS_FILLED: bool = E::IS_FILLED;
}

/// An operand that a routine does not write.
#[inline(always)]
pub fn read_only<T>(operand: &T) -> *mut T {
    (&raw const *operand).cast_mut()
}

impl<E> Linked<E> {
    /// With every row 0.
    ///
    /// # Safety
    ///
    /// The CPU must run `routines`. An `E` must be plain words, and hold the limbs of one of their elements.
    pub(crate) unsafe fn new(routines: &'static Routines) -> Self {
        let constants = [&vec![0; abi::LITERALS * abi::ROW][..], routines.literals].concat().into();
        Self { routines, constants, element: PhantomData }
    }

    /// The routines of the quadratic extension, if there are any.
    pub(crate) fn over_pairs(&self) -> Option<Linked<[E; 2]>> {
        Some(Linked { routines: self.routines.pairs?, constants: self.constants.clone(), element: PhantomData })
    }

    pub(crate) fn row(&self, row: usize) -> &[u64] {
        &self.constants[row * abi::ROW..][..abi::ROW]
    }

    pub(crate) fn set_row(&mut self, row: usize, limbs: &[u64]) {
        self.constants[row * abi::ROW..][..limbs.len()].copy_from_slice(limbs);
    }

    /// The routine for the step with this name and this many slots.
    pub(crate) fn step(&self, name: &str, slots: usize) -> Option<Routine> {
        self.routines.steps.iter().find(|step| (step.0, step.1) == (name, slots)).map(|step| step.2)
    }

    /// Runs one of the routines `count` ≥ 1 times.
    ///
    /// # Safety
    ///
    /// The operands must not overlap where it writes, and must be as long as it takes them to be.
    #[inline(always)]
    pub(crate) unsafe fn call<T>(&self, routine: Routine, [p, q, out]: [*mut T; 3], count: u32) {
        let [p, q, out] = [p.cast(), q.cast(), out.cast()];
        // SAFETY: the caller vouches for the operands, and `new` for the CPU.
        unsafe { routine(p, q, out, self.constants.as_ptr(), count as usize) }
    }

    /// One of the five field operations that leave their operands alone.
    #[inline(always)]
    fn field(&self, operation: usize, a: &E, b: &E) -> E
    where
        E: Blank,
    {
        let mut out = if E::IS_FILLED { MaybeUninit::uninit() } else { MaybeUninit::new(E::BLANK) };
        // SAFETY: each reads one element of P and of Q, and writes one of Out, or the limbs that are not left blank.
        unsafe {
            self.call(self.routines.field[operation], [read_only(a), read_only(b), out.as_mut_ptr()], 1);
            out.assume_init_ref().read_back()
        }
    }

    /// The result of such an operation. On more than four words a further call takes less room than the blank.
    #[inline(always)]
    pub(crate) fn result(&self, operation: usize, a: &E, b: &E) -> E
    where
        E: Blank,
    {
        #[inline(never)]
        fn outlined<E: Blank>(linked: &Linked<E>, operation: usize, a: &E, b: &E) -> E {
            linked.field(operation, a, b)
        }
        if const { size_of::<E>() > 32 && !E::IS_FILLED } {
            outlined(self, operation, a, b)
        } else {
            self.field(operation, a, b)
        }
    }

    /// Squares `a` in place, `count` times.
    #[inline(always)]
    pub(crate) fn square(&self, a: &mut E, count: u32) {
        if count > 0 {
            // SAFETY: it works on one element of P.
            unsafe { self.call(self.routines.field[5], [&raw mut *a; 3], count) }
        }
    }
}

/// Implements the arithmetic of a field by the routines of its `linked`.
macro_rules! arithmetic {
    ([$($generics:tt)*] $Field:ty, $Elem:ty) => {
        impl<$($generics)*> polyradix_formulas::Arithmetic for $Field {
            type Elem = $Elem;

            #[inline(always)]
            fn zero(&self) -> $Elem {
                $crate::routine::Blank::BLANK
            }

            #[inline(always)]
            fn one(&self) -> $Elem {
                self.one
            }

            $crate::routine::arithmetic!(@ $Elem, add 0 (a, b) b; sub 1 (a, b) b; mul 2 (a, b) b; sqr 3 (a) a);

            #[inline(always)]
            fn sqr_times(&self, a: &$Elem, count: u32) -> $Elem {
                let mut power = *a;
                self.linked.square(&mut power, count);
                power
            }
        }

        impl<$($generics)*> polyradix_formulas::Halving for $Field {
            $crate::routine::arithmetic!(@ $Elem, half 4 (a) a);
        }
    };
    (@ $Elem:ty, $($name:ident $index:literal ($a:ident $(, $b:ident)?) $second:ident);*) => {$(
        #[inline(always)]
        fn $name(&self, $a: &$Elem $(, $b: &$Elem)?) -> $Elem {
            self.linked.result($index, $a, $second)
        }
    )*};
}
pub(crate) use arithmetic;
