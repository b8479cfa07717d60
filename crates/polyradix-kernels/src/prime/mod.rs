//! Prime fields on full words.

mod divsteps;
mod inverse;
mod residues;
mod safegcd;

pub use residues::Residues;

use crate::routine::{Blank, Routines, abi, arithmetic};
use crate::{ConstantTime, Cpu, Form, Generated, KernelField, LaneField, Linked, OddField, SecretField, Select};
use num_bigint::BigUint;
use polyradix_formulas::{Arithmetic, Canonical, Field, Words};
use polyradix_limbs as limbs;

/// Arithmetic modulo an odd prime of up to `N` words. Only `inv` and `is_zero` depend on their operands for their time.
///
/// An element is congruent to its value times a fixed power of 2, and at most a few times p. The generator chose both
/// for each prime, and has checked that every routine keeps to that bound.
#[derive(Clone)]
pub struct Modular<const N: usize> {
    linked: Linked<[u64; N]>,
    p: [u64; N],
    /// −1/p modulo 2^64.
    n0: u64,
    /// That power of 2 and its square, modulo p.
    one: [u64; N],
    rr: [u64; N],
    cpu: Cpu,
}

impl<const N: usize> Modular<N> {
    /// The field of `p` elements, on its own reduction if it has one. With a `form`, routines for points of that form
    /// count for more than the reduction does.
    #[inline(never)]
    pub fn new(p: &BigUint, cpu: Cpu, form: Option<Form>) -> Self {
        assert!(p.bit(0) && p.bits() <= 64 * N as u64, "the modulus is odd and fits the words");
        let tables = if cpu.words { cpu.catalog.words } else { &[] }.iter().chain(cpu.catalog.portable);
        let mut usable = tables.filter(|routines| routines.serve(p) && routines.limbs <= N);
        let has_points =
            |routines: &&Routines| routines.stride == N && form.is_some_and(|form| routines.forms.contains(&form));
        let routines = usable.clone().find(has_points).or(usable.next()).expect("every width has routines");
        assert!(routines.limbs == N || !<[u64; N] as Blank>::IS_FILLED, "no result is left unwritten");

        let power = |bits: usize| limbs::from_big(&((BigUint::from(1u32) << bits) % p));
        let (one, rr, p) = (power(routines.shift), power(2 * routines.shift), limbs::from_big::<N>(p));
        let n0 = limbs::inverse_mod_word(p[0]).wrapping_neg();
        // SAFETY: `cpu` allowed this table, and its elements have no more than N words.
        let mut linked = unsafe { Linked::new(routines) };
        linked.set_row(abi::ONE, &one);
        linked.set_row(abi::N0, &[n0]);
        linked.set_row(abi::MODULUS, &p);
        Self { linked, p, n0, one, rr, cpu }
    }

    /// The least integer congruent to `a`, in constant time.
    #[inline(always)]
    pub fn reduced(&self, a: &[u64; N]) -> [u64; N] {
        reduced(*a, &self.p, self.linked.routines.multiples)
    }

    /// The prime.
    pub fn words(&self) -> &[u64; N] {
        &self.p
    }

    /// The most that an element may be, for tests.
    pub fn largest(&self) -> BigUint {
        limbs::to_big(self.linked.routines.stored.unwrap_or(&self.p))
    }
}

/// `a` modulo `p`, in constant time, for an `a` below (multiples + 1)·p. `multiples`·p fits the words.
#[inline(always)]
pub fn reduced<const N: usize>(mut a: [u64; N], p: &[u64; N], multiples: u64) -> [u64; N] {
    for bit in (0..=multiples.ilog2()).rev() {
        let mut multiple = *p;
        limbs::mul_add(&mut multiple, 1 << bit, 0);
        let (less, borrow) = limbs::sub(&a, &multiple);
        a.assign_if(&less, !borrow);
    }
    a
}

arithmetic!([const N: usize] Modular<N>, [u64; N]);

impl<const N: usize> Canonical for Modular<N> {
    #[inline(never)]
    fn import(&self, a: &Words) -> [u64; N] {
        let a = limbs::resize(a);
        if self.linked.routines.shift == 0 { a } else { self.mul(&a, &self.rr) }
    }

    #[inline(never)]
    fn export(&self, a: &[u64; N]) -> Words {
        let plain = if self.linked.routines.shift == 0 { *a } else { self.mul(a, &limbs::resize(&[1])) };
        limbs::resize(&self.reduced(&plain))
    }
}

impl<const N: usize> Field for Modular<N> {
    #[inline(always)]
    fn is_zero(&self, a: &[u64; N]) -> bool {
        #[cold]
        fn is_zero<const N: usize>(f: &Modular<N>, a: &[u64; N]) -> bool {
            limbs::is_zero(&f.reduced(a))
        }
        // If a is a small multiple of p, its lowest word says which.
        a[0].wrapping_mul(self.n0).wrapping_neg() <= self.linked.routines.multiples && is_zero(self, a)
    }

    #[inline(never)]
    fn inv(&self, a: &[u64; N]) -> [u64; N] {
        let a = self.reduced(a);
        self.cpu.on_words(
            #[inline(always)]
            || inverse::divide(&self.rr, &a, &self.p, self.n0),
        )
    }
}

impl<const N: usize> KernelField for Modular<N> {
    const GENERATED: Generated = Generated::Some;

    fn kernel(&self) -> &'static str {
        match self.cpu.words && !self.cpu.catalog.words.is_empty() {
            true if cfg!(target_arch = "x86_64") => "adx",
            true => "aarch64",
            false => "portable",
        }
    }

    #[inline(never)]
    fn link(&self, [first, second]: [[u64; N]; 2]) -> Option<Linked<[u64; N]>> {
        let mut linked = Some(&self.linked).filter(|linked| linked.routines.stride == N)?.clone();
        linked.set_row(abi::ONE + 1, &first);
        linked.set_row(abi::ONE + 2, &second);
        Some(linked)
    }
}

impl<const N: usize> OddField for Modular<N> {
    fn modulus(&self) -> BigUint {
        limbs::to_big(&self.p)
    }
}

impl<const N: usize> LaneField for Modular<N> {
    crate::field::one_lane!();

    #[inline(always)]
    fn are_equal(&self, a: &[u64; N], b: &[u64; N]) -> bool {
        let multiple = a[0].wrapping_sub(b[0]).wrapping_mul(self.n0) as i64;
        multiple.unsigned_abs() <= self.linked.routines.multiples && (a == b || self.is_zero(&self.sub(a, b)))
    }
}

impl<const N: usize> ConstantTime for Modular<N> {
    fn cpu(&self) -> Cpu {
        self.cpu
    }

    fn inv_secret(&self, a: &[u64; N]) -> [u64; N] {
        safegcd::divide(self.cpu, &self.rr, &self.reduced(a), &self.p, self.n0)
    }

    #[inline(never)]
    fn is_zero_secret(&self, a: &[u64; N]) -> bool {
        limbs::is_zero(&self.reduced(a))
    }
}

impl<const N: usize> SecretField for Modular<N> {
    fn reduce_be_bytes(&self, bytes: &[u8]) -> [u64; N] {
        let number: [u64; 2 * limbs::MAX_LIMBS] = limbs::from_be_bytes(bytes).expect("it is shorter than a product");
        self.import(&self.reduce(&number[..bytes.len().div_ceil(8)]))
    }

    fn sign(&self, a: &[u64; N]) -> bool {
        self.export(a)[0] & 1 == 1
    }
}
