//! The field on AVX2 against big integers, with digits at the ends of their range.

use crate::{awkward, two_to};
use num_bigint::{BigInt, BigUint};
use polyradix_formulas::{Arithmetic, Field, Halving};
use polyradix_kernels::{Cpu, Eight, EightLanes, Form, KernelField, LaneField, Modular, Tier};
use polyradix_limbs::{from_big, to_big};

pub const FORM: Form = Form::Edwards(Some(-1));

pub fn prime() -> BigUint {
    two_to(255) - 19u32
}

/// There is none on a CPU without AVX2.
pub fn field() -> Option<EightLanes<5>> {
    let cpu = Cpu::new(Tier::Avx2);
    let field = EightLanes::new(&Modular::<4>::new(&prime(), cpu, None), cpu, FORM);
    #[cfg(target_arch = "x86_64")]
    assert_eq!(field.as_ref().map(KernelField::kernel), is_x86_feature_detected!("avx2").then_some("avx2"));
    field.filter(|field| field.kernel() == "avx2")
}

fn largest(digit: usize) -> i32 {
    (1 << (25 - digit % 2)) + (1 << 14)
}

/// A lane that depends on `seed`. Three in four have only digits of the largest magnitude, and two of those have one sign throughout.
pub fn extreme(seed: &BigUint) -> [u64; 5] {
    let mut rng = fastrand::Rng::with_seed(seed.iter_u64_digits().fold(1, |sum, word| sum.rotate_left(7) ^ word));
    let kind = rng.u8(..4);
    let mut digit = |i: usize| match kind {
        0 => largest(i),
        1 => -largest(i),
        2 => rng.choice([-1, 1]).unwrap() * largest(i),
        _ => rng.i32(-largest(i)..=largest(i)),
    };
    std::array::from_fn(|i| u64::from(digit(2 * i) as u32) | u64::from(digit(2 * i + 1) as u32) << 32)
}

/// The number of each lane, whose digits must be within their range.
fn values(a: Eight<5>) -> Vec<BigUint> {
    let p = BigInt::from(prime());
    let term = |lane: usize, i: usize| {
        let digit = (a.0[i / 2][lane] >> (32 * (i % 2))) as i32;
        assert!(digit.abs() <= largest(i));
        BigInt::from(digit) << (51 * i).div_ceil(2)
    };
    (0..8).map(|lane| (((0..10).map(|i| term(lane, i)).sum::<BigInt>() + &p) % &p).into_parts().1).collect()
}

#[test]
fn the_field_on_avx2() {
    let (Some(f), p) = (field(), &prime()) else { return };
    let (numbers, mut elements): (Vec<_>, _) = (awkward(p, p).into_iter().map(|x| x % p).collect(), Vec::new());
    for eight in numbers.chunks_exact(8) {
        let (imported, mut swollen) = (f.import_each(&|lane| from_big(&eight[lane])), f.zero());
        assert_eq!(values(imported), eight);
        (0..8).for_each(|lane| swollen.set_lane(lane, &extreme(&eight[lane])));
        // The last two are the same numbers in other digits.
        elements.extend([imported, swollen, f.import_each(&|lane| from_big(&values(swollen)[lane]))]);
    }
    let expect =
        |result, rule: &dyn Fn(usize) -> BigUint| assert!(values(result).into_iter().eq((0..8).map(|i| rule(i) % p)));
    for a in &elements {
        let (x, mut exported) = (values(*a), Vec::new());
        f.export_each(a, &mut |words| exported.push(to_big(&words)));
        assert_eq!(exported, x);
        assert_eq!(f.is_zero(a), x.contains(&BigUint::ZERO));
        expect(f.sqr(a), &|i| &x[i] * &x[i]);
        expect(f.sqr_times(a, 3), &|i| x[i].pow(8));
        expect(f.half(a), &|i| &x[i] * (p / 2u32 + 1u32));
        for b in &elements {
            let y = values(*b);
            expect(f.add(a, b), &|i| &x[i] + &y[i]);
            expect(f.sub(a, b), &|i| &x[i] + p - &y[i]);
            expect(f.mul(a, b), &|i| &x[i] * &y[i]);
            assert!((0..8).all(|i| f.are_equal(&EightLanes::lane(a, i), &EightLanes::lane(b, i)) == (x[i] == y[i])));
        }
    }
}
