//! GF(2^m) in a polynomial basis, for the five NIST fields.

#[cfg(target_arch = "aarch64")]
mod aarch64;
mod arithmetic;
mod inverse;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::{ConstantTime, Cpu, KernelField, LaneField, Select};
use alloc::sync::Arc;
use inverse::{MultiSquarer, SecretSquarer};
use polyradix_formulas::{Arithmetic, BinaryArithmetic, Canonical, Fe, Field, Words};
use polyradix_limbs as limbs;
use vector::{Single, Soft, Vector};

/// 128 coefficients. Where it is a vector type, the compiler does not split it into words between kernels.
#[cfg(target_arch = "x86_64")]
pub type Block = x86::Xmm;
/// 128 coefficients.
#[cfg(not(target_arch = "x86_64"))]
pub type Block = Soft;

/// A polynomial of degree below 128H.
pub type Poly<const H: usize> = [Block; H];

// SAFETY: a block is two words.
unsafe impl Select for Block {
    #[inline(always)]
    fn merge(&mut self, keep: u64, other: &Self, mask: u64) {
        let mut words = self.words();
        words.merge(keep, &other.words(), mask);
        *self = Self::from_words(words);
    }
}

/// The reduction polynomial z^m + Σ z^e, as m and the e.
pub const MODULI: [(u32, &[u32]); 5] =
    [(163, &[7, 6, 3, 0]), (233, &[74, 0]), (283, &[12, 7, 5, 0]), (409, &[87, 0]), (571, &[10, 5, 2, 0])];

/// The lower exponents of the modulus of degree `m`.
pub const fn tail(m: u32) -> &'static [u32] {
    let mut i = 0;
    while MODULI[i].0 != m {
        i += 1;
    }
    MODULI[i].1
}

/// One field's arithmetic on one kind of CPU.
///
/// Calling these through pointers lets the formulas be compiled once for all kernels. That costs little except in
/// the two smallest fields, which have [`BinaryArithmetic::fuse`].
#[derive(Clone, Copy)]
struct Operations<const H: usize> {
    name: &'static str,
    mul: unsafe fn(&Poly<H>, &Poly<H>) -> Poly<H>,
    mul2: unsafe fn(&Poly<H>, &Poly<H>, &Poly<H>, &Poly<H>) -> [Poly<H>; 2],
    sqr: unsafe fn(&Poly<H>, u32) -> Poly<H>,
    square_each: unsafe fn(&mut [Poly<H>], u32),
}

/// The [`Operations`] on the vector type `$One`, with `$mul2` and `$square_each` for several elements at once.
macro_rules! operations {
    ($name:expr, $(#[$features:meta])? $One:ty, $mul2:expr, $square_each:expr) => {{
        $(#[$features])?
        fn mul<const M: u32, const H: usize>(a: &Poly<H>, b: &Poly<H>) -> Poly<H> {
            arithmetic::mul_one::<$One, M, H>(a, b)
        }
        $(#[$features])?
        fn sqr<const M: u32, const H: usize>(a: &Poly<H>, count: u32) -> Poly<H> {
            arithmetic::sqr_one::<$One, M, H>(a, count)
        }
        $(#[$features])?
        fn mul2<const M: u32, const H: usize>(a: &Poly<H>, b: &Poly<H>, c: &Poly<H>, d: &Poly<H>) -> [Poly<H>; 2] {
            $mul2(a, b, c, d)
        }
        $(#[$features])?
        fn square_each<const M: u32, const H: usize>(elements: &mut [Poly<H>], count: u32) {
            $square_each(elements, count)
        }
        let (mul, mul2, sqr, square_each) = (mul::<M, H>, mul2::<M, H>, sqr::<M, H>, square_each::<M, H>);
        Operations { name: $name, mul, mul2, sqr, square_each }
    }};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use operations;

/// GF(2^m) with 128(H − 1) < m < 128H. An element is any polynomial of H blocks that is congruent to it.
#[derive(Clone)]
pub struct Gf2m<const H: usize> {
    degree: u32,
    cpu: Cpu,
    /// Chosen for this CPU, which is what makes calling them sound.
    operations: Operations<H>,
    canonical: fn(&Poly<H>) -> [[u64; 2]; H],
    is_zero: fn(&Poly<H>) -> bool,
    squarer: Arc<MultiSquarer<H>>,
    secret_squarer: Arc<SecretSquarer<H>>,
}

impl<const H: usize> Gf2m<H> {
    /// The field of degree `M`, one of [`MODULI`].
    pub fn new<const M: u32>(cpu: Cpu) -> Self {
        const { assert!(M.div_ceil(128) as usize == H) };
        let portable = || {
            operations!(
                "portable",
                Soft,
                |a, b, c, d| [mul::<M, H>(a, b), mul::<M, H>(c, d)],
                arithmetic::square_each::<Soft, M, H>
            )
        };
        #[cfg(target_arch = "x86_64")]
        let operations = x86::operations::<M, H>(cpu).unwrap_or_else(portable);
        #[cfg(target_arch = "aarch64")]
        let operations = aarch64::operations::<M, H>(cpu).unwrap_or_else(portable);
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let operations = portable();
        let (canonical, is_zero) = (arithmetic::canonical::<M, H>, arithmetic::is_zero::<M, H>);
        let mut field = Self {
            degree: M,
            cpu,
            operations,
            canonical,
            is_zero,
            squarer: Arc::default(),
            secret_squarer: Arc::default(),
        };
        field.squarer = Arc::new(MultiSquarer::new(&field));
        field.secret_squarer = Arc::new(SecretSquarer::new(&field));
        field
    }

    /// a^(2^m − 2), which is 1/a, and 0 for a = 0.
    fn inverse<'f>(&'f self, a: &Poly<H>, sqr_times: impl Fn(Fe<'f, Self>, u64) -> Fe<'f, Self>) -> Poly<H> {
        self.el(*a).pow_ones(u64::from(self.degree) - 1, sqr_times).sqr().v
    }
}

impl<const H: usize> Arithmetic for Gf2m<H> {
    type Elem = Poly<H>;

    #[inline(always)]
    fn zero(&self) -> Poly<H> {
        [Block::zero(); H]
    }
    #[inline(always)]
    fn one(&self) -> Poly<H> {
        core::array::from_fn(|i| Block::from_words([u64::from(i == 0), 0]))
    }
    #[inline(always)]
    fn add(&self, a: &Poly<H>, b: &Poly<H>) -> Poly<H> {
        arithmetic::add(a, b)
    }
    #[inline(always)]
    fn sub(&self, a: &Poly<H>, b: &Poly<H>) -> Poly<H> {
        arithmetic::add(a, b)
    }
    #[inline(always)]
    fn mul(&self, a: &Poly<H>, b: &Poly<H>) -> Poly<H> {
        // SAFETY: see `operations`.
        unsafe { (self.operations.mul)(a, b) }
    }
    #[inline(always)]
    fn sqr(&self, a: &Poly<H>) -> Poly<H> {
        self.sqr_times(a, 1)
    }
    #[inline(always)]
    fn sqr_times(&self, a: &Poly<H>, count: u32) -> Poly<H> {
        // SAFETY: see `operations`.
        unsafe { (self.operations.sqr)(a, count) }
    }
}

impl<const H: usize> Canonical for Gf2m<H> {
    fn import(&self, a: &Words) -> Poly<H> {
        core::array::from_fn(|i| Block::from_words([a[2 * i], a[2 * i + 1]]))
    }
    fn export(&self, a: &Poly<H>) -> Words {
        limbs::resize((self.canonical)(a).as_flattened())
    }
}

impl<const H: usize> Field for Gf2m<H> {
    #[inline(always)]
    fn is_zero(&self, a: &Poly<H>) -> bool {
        (self.is_zero)(a)
    }

    fn inv(&self, a: &Poly<H>) -> Poly<H> {
        self.inverse(a, |a, count| self.squarer.sqr_times(a, count))
    }
}

impl<const H: usize> KernelField for Gf2m<H> {
    fn kernel(&self) -> &'static str {
        self.operations.name
    }
}

impl<const H: usize> LaneField for Gf2m<H> {
    crate::field::one_lane!();

    #[inline(always)]
    fn are_equal(&self, a: &Poly<H>, b: &Poly<H>) -> bool {
        self.is_zero(&self.add(a, b))
    }
}

impl<const H: usize> ConstantTime for Gf2m<H> {
    fn cpu(&self) -> Cpu {
        self.cpu
    }

    fn inv_secret(&self, a: &Poly<H>) -> Poly<H> {
        self.inverse(a, |a, count| self.secret_squarer.sqr_times(a, count))
    }
}

impl<const H: usize> BinaryArithmetic for Gf2m<H> {
    fn degree(&self) -> u32 {
        self.degree
    }
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn fuse<J: polyradix_formulas::Fused<Poly<H>>>(&self, formula: J) -> J::Output {
        x86::fuse(self, formula)
    }
    #[inline(always)]
    fn mul2(&self, [a, b]: [&Poly<H>; 2], [c, d]: [&Poly<H>; 2]) -> [Poly<H>; 2] {
        // SAFETY: see `operations`.
        unsafe { (self.operations.mul2)(a, b, c, d) }
    }
    #[inline(always)]
    fn square_each(&self, elements: &mut [Poly<H>], count: u32) {
        // SAFETY: see `operations`.
        unsafe { (self.operations.square_each)(elements, count) }
    }
}
