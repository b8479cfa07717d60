//! Every prime field on every kernel against big integers, on limbs chosen to stress carries.

use crate::{random_bits, two_to};
use num_bigint::BigUint;
use polyradix_engine::field::kernel::{Kernel, P256_PRIME, Portable};
use polyradix_engine::field::{Montgomery, P256, PrimeField, SquareRoots, invert_all};
use polyradix_engine::limbs::{from_big, to_big};

/// Integers below `bound`: its neighbours, p's, powers of two, and mixtures of extreme limbs.
fn awkward(p: &BigUint, bound: &BigUint) -> Vec<BigUint> {
    let mut rng = fastrand::Rng::with_seed(1);
    let limbs = [0, 1, u64::MAX, u64::MAX - 1, 1 << 63, 0xffff_ffff, 1 << 32, 0xffff_ffff_0000_0000, (1 << 52) - 1];
    let mut values: Vec<BigUint> = (0..3u32).flat_map(|d| [d.into(), p + d, p - d, bound - d, (p >> 1) + d]).collect();
    values.extend((1..bound.bits() as u32).step_by(61).map(two_to));
    for _ in 0..40 {
        let mixture: Vec<u64> = (0..p.bits().div_ceil(64)).map(|_| rng.choice(limbs).unwrap()).collect();
        values.extend([to_big(&mixture), random_bits(&mut rng, bound.bits())]);
    }
    values.into_iter().map(|value| value % bound).collect()
}

/// `bound` limits the limbs that the field accepts as an element.
fn check<F: PrimeField<Elem = [u64; N]>, const N: usize>(f: &F, bound: &BigUint) {
    let p = &f.modulus();
    let unscale = two_to(64 * N as u32).modinv(p).unwrap();
    let value = |a: [u64; N]| {
        assert!(to_big(&a) < *bound);
        let value = to_big(&a) * &unscale % p;
        assert_eq!(to_big(&f.export(&a)), value);
        assert_eq!(f.is_zero(&a), value == BigUint::ZERO);
        value
    };
    let elements: Vec<[u64; N]> = awkward(p, bound).iter().map(from_big).collect();
    let mut inverses = elements.clone();
    invert_all(f, &mut inverses);
    let roots = SquareRoots::new(f);
    assert_eq!(value(f.one()), 1u32.into());
    for (a, batched) in elements.iter().zip(inverses) {
        let x = &value(*a);
        assert_eq!(value(f.import(&from_big(x))), *x);
        assert_eq!(value(f.sqr(a)), x * x % p);
        assert_eq!(value(f.half(a)) * 2u32 % p, *x);
        assert_eq!(value(f.inv(a)), x.modinv(p).unwrap_or_default());
        assert_eq!(value(batched), x.modinv(p).unwrap_or_default());
        let is_square = x.modpow(&(p >> 1), p) <= 1u32.into();
        assert_eq!(roots.sqrt(f.el(*a)).map(|root| value(root.sqr().v)), is_square.then(|| x.clone()));
        for b in &elements {
            let y = &value(*b);
            assert_eq!(value(f.add(a, b)), (x + y) % p);
            assert_eq!(value(f.sub(a, b)), (x + p - y) % p);
            assert_eq!(value(f.mul(a, b)), x * y % p);
        }
    }
}

fn primes() -> Vec<BigUint> {
    let below = |bits, gap: u32| two_to(bits) - gap;
    let small = [5u32, 17, 65_537].map(BigUint::from);
    let special = [to_big(&P256_PRIME), two_to(224) - two_to(96) + 1u32];
    let large = [(127, 1), (255, 19), (256, 189), (384, 317), (512, 569), (521, 1), (576, 789), (768, 825)];
    small.into_iter().chain(special).chain(large.map(|(bits, gap)| below(bits, gap))).collect()
}

fn check_kernel(kernel: impl Kernel) {
    check(&P256(kernel), &two_to(256));
    for p in &primes() {
        match p.bits() {
            ..=256 => check(&Montgomery::<4, _>::new(p, kernel), p),
            257..=384 => check(&Montgomery::<6, _>::new(p, kernel), p),
            385..=512 => check(&Montgomery::<8, _>::new(p, kernel), p),
            513..=576 => check(&Montgomery::<9, _>::new(p, kernel), p),
            _ => check(&Montgomery::<12, _>::new(p, kernel), p),
        }
    }
}

#[test]
fn portable_kernel() {
    check_kernel(Portable);
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::*;
    use polyradix_engine::field::kernel::Adx;
    use polyradix_engine::field::lanes::{Ifma, Lanes};

    #[test]
    fn adx_kernel() {
        let Some(adx) = Adx::detect() else { return eprintln!("skipped: this CPU has no ADX") };
        check_kernel(adx);
    }

    fn check_lanes<const L: usize, const SPARSE: bool>(ifma: Ifma, p: &BigUint) -> bool {
        let Some(f) = Lanes::<L, SPARSE>::new(ifma, p) else { return false };
        let factors = awkward(p, &(p * 16u32));
        for a in factors.chunks_exact(4) {
            for b in &factors {
                let load = |n: &BigUint| f.load(&Lanes::<L, SPARSE>::digits(&n.to_u64_digits()));
                // Subtracting and adding leaves limbs of both signs.
                let products =
                    f.mul([0, 1, 2, 3].map(|i| (load(&a[i]), f.p(7) - load(&(p * 7u32 + 1u32)) + load(&(b + 1u32)))));
                for (a, product) in a.iter().zip(products) {
                    let value = to_big(&Lanes::<L, SPARSE>::words::<12>(&f.store(product)));
                    assert!(value <= p + (p >> 8));
                    assert!(&value % p != BigUint::ZERO || f.may_be_zero(product));
                    assert_eq!((value << Lanes::<L, SPARSE>::SHIFT) % p, a * b % p);
                }
            }
        }
        true
    }

    #[test]
    fn ifma_lanes() {
        let Some(ifma) = Ifma::detect() else { return eprintln!("skipped: this CPU has no AVX-512 IFMA") };
        assert!(check_lanes::<5, true>(ifma, &to_big(&P256_PRIME)));
        for p in &primes() {
            let fitted = check_lanes::<5, false>(ifma, p)
                || check_lanes::<8, false>(ifma, p)
                || check_lanes::<10, false>(ifma, p)
                || check_lanes::<11, false>(ifma, p);
            assert_eq!(fitted, p.bits() <= 556);
        }
    }
}
