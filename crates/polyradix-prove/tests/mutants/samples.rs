//! Runs a circuit on numbers, and holds its results to the formula in plain integer arithmetic.

use fastrand::Rng;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;
use polyradix_prove::Claim;
use polyradix_prove::claim::{BackEnd, Place, Range, Step, WordAt, digit_limit, digit_place};
use polyradix_prove::machine::Run;
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq)]
pub enum Inputs {
    Uniform,
    /// With long runs of equal bits, and near the ends of their ranges.
    Hostile,
}

/// From 0 to `most`.
fn number(rng: &mut Rng, most: &BigInt, limb_bits: u32, inputs: Inputs) -> BigInt {
    let limbs = most.bits().div_ceil(limb_bits.into()) + u64::from(inputs == Inputs::Uniform);
    let (ones, common) = (u64::MAX >> (64 - limb_bits), [0, u64::MAX][rng.usize(..2)]);
    let limb = |rng: &mut Rng| match rng.u8(..if inputs == Inputs::Uniform { 1 } else { 8 }) {
        0 => rng.u64(..),
        1 => rng.u64(..3),
        2 => u64::MAX << rng.u32(..limb_bits),
        3 => !common,
        _ => common,
    };
    let number = (0..limbs).fold(BigInt::ZERO, |sum, _| (sum << limb_bits) + (limb(rng) & ones));
    let number =
        if inputs == Inputs::Hostile { number % (BigInt::from(1) << most.bits()) } else { number } % (most + 1);
    if rng.bool() { number } else { most - number }
}

fn largest(range: &Range, p: &BigInt) -> BigInt {
    &range.constant + p * range.multiples
}

/// The words of an element for this place.
fn element(claim: Claim, place: Place, p: &BigInt, rng: &mut Rng, inputs: Inputs) -> Vec<u64> {
    let (limbs, radix, range) = (claim.table.limbs, claim.table.radix(), claim.range(place.0));
    if claim.table.back_end == BackEnd::Avx2 {
        let mut digit = |i| {
            let (limit, is_edge) = (digit_limit(i), inputs == Inputs::Hostile && rng.u8(..8) > 0);
            if is_edge { [-limit, limit][rng.usize(..2)] } else { rng.i64(-limit..=limit) }.cast_unsigned()
        };
        return (0..limbs).map(|i| digit(2 * i) & 0xffff_ffff | digit(2 * i + 1) << 32).collect();
    }
    let number = number(rng, &largest(&range, p), radix, inputs);
    let limb = |i: usize| ((&number >> (radix as usize * i)) % (BigInt::from(1) << radix)).to_u64().unwrap();
    let mut words: Vec<_> = (0..limbs).map(limb).collect();
    // Signed limbs may owe each other.
    for i in (1..limbs).filter(|_| range.least < 0) {
        let debt = rng.i64(-200..=200);
        (words[i - 1], words[i]) =
            (words[i - 1].wrapping_add_signed(debt << radix), words[i].wrapping_add_signed(-debt));
    }
    words
}

/// The integer in these words, if they are in range for this place.
fn value(claim: Claim, place: Place, p: &BigInt, words: &[u64]) -> Option<BigInt> {
    if claim.table.back_end == BackEnd::Avx2 {
        let digits = words.iter().flat_map(|&word| [word as i32, (word >> 32) as i32]).map(i64::from).enumerate();
        return digits
            .map(|(i, digit)| (digit.abs() <= digit_limit(i)).then(|| BigInt::from(digit) << digit_place(i)))
            .sum();
    }
    let range = claim.range(place.0);
    let mut limbs =
        words.iter().map(|&word| if range.least < 0 { i128::from(word.cast_signed()) } else { word.into() });
    let number = limbs.clone().rfold(BigInt::ZERO, |sum, limb| (sum << claim.table.radix()) + limb);
    let fits = limbs.all(|limb| (range.least..=range.most).contains(&limb));
    (fits && (BigInt::ZERO..=largest(&range, p)).contains(&number)).then_some(number)
}

/// Whether the results of one run are right.
fn is_right(claim: Claim, run: &Run, rng: &mut Rng, inputs: Inputs) -> bool {
    let (table, radix) = (claim.table, claim.table.radix());
    let any = |rng: &mut Rng| {
        number(rng, &((BigInt::from(1) << table.bits) - 1), radix, inputs).max(3.into()) | BigInt::from(1)
    };
    let p = table.modulus().unwrap_or_else(|| any(rng));
    let mut words: HashMap<WordAt, u64> = table.row_words(&p).into_iter().collect();
    let half: BigInt = (&p + 1) / 2;
    let scale = half.modpow(&table.shift.into(), &p);
    let mut expected = Vec::new();
    for lane in 0..claim.lanes() {
        let mut values = Vec::<BigInt>::new();
        for &step in &claim.routine.steps {
            let value = match step {
                Step::Load(place) => {
                    let limbs = element(claim, place, &p, rng, inputs);
                    // A constant is the same in every lane.
                    let limbs: Vec<_> = claim
                        .words(place, lane)
                        .zip(limbs)
                        .map(|(at, limb)| *words.entry(at).or_insert(limb))
                        .collect();
                    value(claim, place, &p, &limbs).expect("an input is in range") * &scale
                }
                Step::Zero => BigInt::ZERO,
                Step::Add(a, b) => &values[a] + &values[b],
                Step::Sub(a, b) => &values[a] - &values[b],
                Step::Mul(a, b) => &values[a] * &values[b],
                Step::Half(a) => &values[a] * &half,
                Step::Times(a, k) => &values[a] * k,
            };
            values.push(value.mod_floor(&p));
        }
        expected.extend(claim.routine.stores.iter().map(|&(place, step)| (place, lane, values[step].clone())));
    }
    let junk = rng.u64(..);
    let values = run.circuit.evaluate(|at| words.get(&at).copied().unwrap_or(junk));
    expected.into_iter().all(|(place, lane, expected)| {
        let limbs: Option<Vec<_>> = claim.words(place, lane).map(|at| Some(values[*run.written.get(&at)?])).collect();
        limbs
            .and_then(|limbs| value(claim, place, &p, &limbs))
            .is_some_and(|value| (value * &scale).mod_floor(&p) == expected)
    })
}

pub fn passes(claim: Claim, run: &Run, inputs: Inputs, count: usize) -> bool {
    let mut rng = Rng::with_seed(2);
    (0..count).all(|_| is_right(claim, run, &mut rng, inputs))
}
