//! The prime field for a modulus, behind a trait object: tuned where the prime has a special form.

use crate::cpu::Tier;
use crate::field::crandall::{Crandall, ED25519, SECP256K1};
use crate::field::kernel::{Kernel, Portable};
use crate::field::{Erased, Montgomery, Padded, PrimeField, Shared, fold};
use crate::limbs::Words;
use alloc::sync::Arc;
use num_bigint::BigUint;

/// Evaluates `$body` with `$N` limbs, the fewest of those compiled that hold `$p`, and `$L` limbs of 52 bits.
macro_rules! with_limbs {
    ($p:expr, $N:ident, $L:ident => $body:expr) => {
        with_limbs!($p, $N, $L => $body, 4 5, 6 8, 8 10, 9 11, 12 0)
    };
    ($p:expr, $N:ident, $L:ident => $body:expr, $($n:literal $l:literal),*) => {
        match $p.bits() {
            $(bits if bits <= 64 * $n => {
                const $N: usize = $n;
                #[allow(dead_code)]
                const $L: usize = $l;
                $body
            })*
            _ => unreachable!("curves are limited to 768 bits"),
        }
    };
}
pub(super) use with_limbs;

pub(super) fn shared<F: PrimeField + Send + Sync + 'static>(f: F) -> Shared<F::Elem> {
    Erased(Arc::new(f))
}

/// The limbs of an element, with the tuned fields of that size.
pub(super) trait Size: Sized {
    fn tuned(_: &BigUint, _: impl Kernel) -> Option<Shared<Self>> {
        None
    }
}

impl Size for [u64; 4] {
    fn tuned(p: &BigUint, kernel: impl Kernel) -> Option<Shared<Self>> {
        let (k1, ed) = (Crandall::<_, SECP256K1>(kernel), Crandall::<_, ED25519>(kernel));
        Some(match p {
            p if *p == fold::P256::prime() => shared(Montgomery::with_fold(p, kernel, fold::P256)),
            p if *p == fold::P224::prime() => shared(Montgomery::with_fold(p, kernel, fold::P224)),
            p if *p == k1.modulus() => shared(k1),
            p if *p == ed.modulus() => shared(ed),
            _ => return None,
        })
    }
}

macro_rules! sizes {
    ($($n:literal $Prime:ident),*) => {$(
        impl Size for [u64; $n] {
            fn tuned(p: &BigUint, kernel: impl Kernel) -> Option<Shared<Self>> {
                (*p == fold::$Prime::prime()).then(|| shared(Montgomery::with_fold(p, kernel, fold::$Prime)))
            }
        }
    )*};
}

sizes!(6 P384, 7 P448, 9 P521);
impl Size for [u64; 8] {}
impl Size for [u64; 12] {}

/// GF(p) on the best integer kernel of `tier`, and that kernel's name. All but its `inv` and `is_zero` is
/// constant-time.
pub(super) fn field<const N: usize>(p: &BigUint, tier: Tier) -> (Shared<[u64; N]>, &'static str)
where
    [u64; N]: Size,
{
    fn on<const N: usize>(p: &BigUint, kernel: impl Kernel) -> (Shared<[u64; N]>, &'static str)
    where
        [u64; N]: Size,
    {
        (Size::tuned(p, kernel).unwrap_or_else(|| shared(Montgomery::new(p, kernel))), kernel.name())
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(adx) = tier.adx() {
        return on(p, adx);
    }
    let _ = tier;
    on(p, Portable)
}

/// [`field`] with elements of the largest size. Untuned code is compiled for that size and for four limbs alone.
pub(super) fn padded_field(p: &BigUint, tier: Tier) -> (Shared<Words>, &'static str) {
    if p.bits() > 512 {
        return field(p, tier);
    }
    let (f, kernel) = field::<8>(p, tier);
    (shared(Padded(f)), kernel)
}

/// Evaluates `$body` with `$f` a field of four limbs or a padded one, and `$kernel` the name of its kernel.
macro_rules! with_field {
    ($p:expr, $tier:expr, $f:ident, $kernel:pat => $body:expr) => {
        if $p.bits() <= 256 {
            let ($f, $kernel) = $crate::registry::fields::field::<4>($p, $tier);
            $body
        } else {
            let ($f, $kernel) = $crate::registry::fields::padded_field($p, $tier);
            $body
        }
    };
}
pub(super) use with_field;
