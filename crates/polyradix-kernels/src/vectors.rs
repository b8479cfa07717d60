//! What the fields on four and on eight lanes share: the limbs of a lane, and the constants of their routines.

use crate::routine::{Routines, abi};
use crate::{Cpu, Linked, digits, prime};
use num_bigint::BigUint;
use polyradix_limbs::{self as limbs, Words};

/// Bits in a limb of AVX-512 IFMA.
const BITS: usize = 52;
const MASK: u64 = (1 << BITS) - 1;

/// How the words of one lane hold a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Radix {
    /// Each is a limb of 52 bits, or in a point on four lanes a signed one of more.
    Limbs,
    /// Each is two of the [`digits`] for AVX2.
    Digits,
}

impl Radix {
    /// That of the routines on vectors that `cpu` runs.
    #[inline(always)]
    pub fn of(cpu: Cpu) -> Self {
        if cpu.ifma || cpu.is_twin { Self::Limbs } else { Self::Digits }
    }

    /// The words for a number below p.
    #[inline(always)]
    pub fn split<const L: usize>(self, number: &[u64]) -> [u64; L] {
        if L == 5 && self == Self::Digits {
            return digits::split(number);
        }
        core::array::from_fn(|i| limbs::window(number, BITS * i) & MASK)
    }

    /// The number below p for these words, which hold one of at most `multiples` times p. Constant time.
    #[inline(always)]
    pub fn join<const L: usize>(self, words: [u64; L], p: &Words, multiples: u64) -> [u64; L] {
        let mut carry = 0;
        let exact = words.into_iter().map(|limb| {
            let sum = (limb as i64).wrapping_add(carry);
            carry = sum >> BITS;
            sum as u64 & MASK
        });
        let number = if L == 5 && self == Self::Digits { digits::join(words) } else { limbs::pack(exact, BITS) };
        prime::reduced(number, &limbs::resize(p), multiples)
    }

    /// False only if the two numbers with these lowest words are not congruent. It is true of about one other pair in 2^48, or
    /// with digits in 2^24.
    #[inline(always)]
    pub fn may_be_equal<E>(self, linked: &Linked<E>, a: u64, b: u64) -> bool {
        if self == Self::Digits {
            return digits::may_be_equal(a, b);
        }
        let quotient = a.wrapping_sub(b).wrapping_mul(linked.row(abi::N0)[0]);
        ((quotient << (64 - BITS)) as i64 >> (64 - BITS)).unsigned_abs() <= linked.routines.multiples
    }
}

/// What benchmarks call the kernels on vectors.
pub fn name(cpu: Cpu) -> &'static str {
    match Radix::of(cpu) {
        Radix::Limbs if cpu.is_twin => "twin",
        Radix::Limbs => "ifma",
        Radix::Digits => "avx2",
    }
}

/// The first `suitable` routines of `L` limbs that `cpu` has for the modulus `p`, with their constants.
///
/// # Safety
///
/// An `E` must be plain words, and the routines be called on the arrays that they take.
#[inline(never)]
pub unsafe fn link<E, const L: usize>(
    p: &BigUint,
    cpu: Cpu,
    suitable: &dyn Fn(&Routines) -> bool,
) -> Option<Linked<E>> {
    let radix = Radix::of(cpu);
    let tables = if radix == Radix::Limbs { cpu.catalog.vectors } else { cpu.avx2.then_some(cpu.catalog.avx2)? };
    let routines = tables.iter().find(|routines| routines.limbs == L && routines.serve(p) && suitable(routines))?;
    // SAFETY: `cpu` allowed this table, and the caller vouches for the rest.
    let mut linked = unsafe { Linked::new(routines) };
    let mut set_row = |row, number: BigUint| linked.set_row(row, &radix.split::<L>(&number.to_u64_digits()));
    set_row(abi::ONE, (BigUint::from(1u32) << routines.shift) % p);
    if radix == Radix::Limbs {
        let n0 = limbs::inverse_mod_word(p.iter_u64_digits().next()?).wrapping_neg() & MASK;
        set_row(abi::N0, n0.into());
        set_row(abi::HALF, (p + 1u32) >> 1);
        set_row(abi::SCALED, (p * n0 + 1u32) >> BITS);
        (0..abi::MULTIPLES).for_each(|i| set_row(abi::MODULUS + i, p * (i + 1)));
    }
    Some(linked)
}
