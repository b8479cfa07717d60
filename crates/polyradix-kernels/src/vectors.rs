//! What the fields on four and on eight lanes share: limbs of 52 bits, and the constants of their routines.

use crate::routine::{Routines, abi};
use crate::{Cpu, Linked};
use num_bigint::BigUint;
use polyradix_limbs as limbs;

/// Bits in a limb.
pub const BITS: usize = 52;
/// The largest limb.
pub const MASK: u64 = (1 << BITS) - 1;

/// An integer's limbs.
#[inline(always)]
pub fn digits<const L: usize>(words: &[u64]) -> [u64; L] {
    core::array::from_fn(|i| limbs::window(words, BITS * i) & MASK)
}

/// What benchmarks call the kernels on vectors.
pub fn name(cpu: Cpu) -> &'static str {
    if cpu.is_twin { "twin" } else { "ifma" }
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
    let tables = (cpu.ifma || cpu.is_twin).then_some(cpu.catalog.vectors)?;
    let routines = tables.iter().find(|routines| routines.limbs == L && routines.serve(p) && suitable(routines))?;
    // SAFETY: `cpu` allowed this table, and the caller vouches for the rest.
    let mut linked = unsafe { Linked::new(routines) };
    let n0 = limbs::inverse_mod_word(p.iter_u64_digits().next()?).wrapping_neg() & MASK;
    let rows = [
        (abi::ONE, (BigUint::from(1u32) << routines.shift) % p),
        (abi::N0, n0.into()),
        (abi::HALF, (p + 1u32) >> 1),
        (abi::SCALED, (p * n0 + 1u32) >> BITS),
    ];
    for (row, number) in rows.into_iter().chain((0..abi::MULTIPLES).map(|i| (abi::MODULUS + i, p * (i + 1)))) {
        linked.set_row(row, &digits::<L>(&number.to_u64_digits()));
    }
    Some(linked)
}

/// The small k for which a number with this lowest limb could be k·p, of either sign, if there is one.
#[inline(always)]
pub fn multiple_of_p<E>(linked: &Linked<E>, lowest: u64) -> Option<i64> {
    let k = (lowest.wrapping_mul(linked.row(abi::N0)[0]).wrapping_neg() << (64 - BITS)) as i64 >> (64 - BITS);
    (k.unsigned_abs() <= linked.routines.multiples).then_some(k)
}
