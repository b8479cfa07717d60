//! The tracer and the bounds pass by themselves: their programs against big integers, at the ends of their intervals too.

use num_bigint::BigInt;
use num_integer::Integer;
use polyradix_codegen::bounds::{BoundedPlan, IntegerStep, Representation};
use polyradix_codegen::{Modulus, Operand, Place, Prime, Program, Reduction, Tracer};
use polyradix_codegen::{field_programs, formula_program, point_programs, vectors, words};
use polyradix_formulas::edwards::extended::{self, ExtendedEdwards};
use polyradix_formulas::jacobian::{Coefficient, Jacobian};
use polyradix_formulas::montgomery::Rung;
use polyradix_formulas::{Base, Formulas, Operation};
use std::collections::HashMap;

fn tuned(words: &'static [(i128, usize)], reduction: Reduction) -> Modulus {
    Modulus::Tuned(Prime { name: "test", words, reduction, latency: polyradix_codegen::LATENCY })
}

/// A modulus of each kind that is planned in a way of its own, with values for it to take.
fn moduli() -> Vec<(Modulus, Vec<BigInt>)> {
    let known = [
        tuned(&[(1 << 32, 3), (-1 << 32, 1), (1, 0)], Reduction::Montgomery),
        tuned(&[(0xffff_ffff_0000_0001, 3), (1 << 32, 1), (-1, 0)], Reduction::Montgomery),
        tuned(&[(1 << 9, 8), (-1, 0)], Reduction::Montgomery),
        tuned(&[(1, 4), (-(1 << 32) - 977, 0)], Reduction::Fold),
        tuned(&[(1 << 63, 3), (-19, 0)], Reduction::Fold),
        tuned(&[(1, 6), (-1, 2), (-0xffff_ffff, 1), (-0xffff_ffff_0000_0001, 0)], Reduction::Fold),
    ];
    known.into_iter().chain([256, 448].map(Modulus::AtMost)).map(|modulus| (modulus, vec![modulus.value()])).collect()
}

/// How each back end keeps the elements of a field.
fn representations(modulus: Modulus) -> [Representation; 3] {
    let on_words = words::Generator::new(modulus, modulus.bits().div_ceil(64)).unwrap();
    [on_words.inline, on_words.calling, vectors::Generator::new(modulus).representation]
}

fn jacobian(a: Coefficient<usize>) -> Jacobian<usize> {
    Jacobian { a, formulas: Formulas::Std }
}

fn programs() -> Vec<Program> {
    let edwards = ExtendedEdwards { a: extended::Coefficient::MinusOne, d: Tracer::PARAMETERS[0] };
    let systems = [Coefficient::MinusThree, Coefficient::Zero].map(|a| point_programs(&jacobian(a), false));
    let variants = systems.into_iter().flatten().chain(point_programs(&edwards, false));
    variants.map(|variant| variant.program).chain(field_programs()).collect()
}

/// Runs the plan on random elements, most of them at an end of their interval.
fn check(program: &Program, r: &Representation, p: &BigInt, rng: &mut fastrand::Rng) {
    let plan = BoundedPlan::of(program, r).unwrap();
    let unscale = (BigInt::from(1) << r.shift).modinv(p).unwrap();
    for _ in 0..12 {
        let mut memory = HashMap::new();
        for (step, _) in plan.steps() {
            let anywhere = &r.loaded * rng.u64(..) / u64::MAX;
            let choices = [BigInt::ZERO, r.loaded.clone(), r.loaded.clone(), &r.loaded - 1, p - 1, anywhere];
            if let IntegerStep::Load(place) = step {
                memory.insert(*place, rng.choice(&choices).unwrap().clone());
            }
        }
        // A back end may give any congruent product within its bound, so take the least or the greatest.
        let greatest = rng.bool();
        let product = |a: &BigInt, b: &BigInt| {
            let (least, most) = (a * b * &unscale % p, r.product.as_ref().unwrap());
            if greatest { most - (most - least) % p } else { least }
        };
        let values = plan.evaluate(p, |place| memory[&place].clone(), product);
        let mut stored = HashMap::new();
        for ((step, interval), value) in plan.steps().iter().zip(values) {
            assert!(interval.lo <= value && value <= interval.hi, "{step:?} leaves its interval modulo {p:x}");
            if let IntegerStep::Store(place, _) = step {
                assert!(BigInt::ZERO <= value && value <= r.stored);
                stored.insert(*place, value * &unscale % p);
            }
        }
        let expected = program.evaluate(p, |place| &memory[&place] * &unscale);
        assert_eq!(stored, expected.into_iter().collect(), "modulo {p:x}");
    }
}

#[test]
fn plans_compute_their_programs_within_their_intervals() {
    let (programs, mut rng) = (programs(), fastrand::Rng::with_seed(1));
    for (modulus, values) in moduli() {
        for (r, p) in representations(modulus).iter().zip(values.iter().cycle()) {
            programs.iter().for_each(|program| check(program, r, p, &mut rng));
        }
    }
}

#[test]
fn a_product_with_a_known_integer_keeps_to_its_interval() {
    let program = formula_program::<Rung, _>().with_known(Place(Operand::P, Rung::A24), 121_665);
    let ed448 = tuned(&[(1, 7), (-1 << 32, 3), (-1, 0)], Reduction::Montgomery);
    for modulus in [tuned(&[(1 << 63, 3), (-19, 0)], Reduction::Fold), ed448] {
        for r in representations(modulus).iter().filter(|r| r.folds || r.shift == 0) {
            check(&program, r, &modulus.value(), &mut fastrand::Rng::with_seed(1));
        }
    }
}

#[test]
fn a_traced_doubling_is_the_tangent_rule() {
    // (3, 6) on y² = x³ + 2x + 3 modulo 97 doubles to (80, 10).
    let (p, system) = (BigInt::from(97), jacobian(Coefficient::Any(Tracer::PARAMETERS[0])));
    let variants = point_programs(&system, false);
    let doubling = variants.iter().find(|v| v.operation == Operation::Scale(Base::Two) && v.hot).unwrap();
    let load = |Place(operand, slot)| match (operand, slot) {
        (Operand::P, 0..3) => BigInt::from([3 * 25, 6 * 125, 5][slot]),
        (Operand::Constants, _) => BigInt::from(2),
        _ => panic!("it reads {operand:?} {slot}"),
    };
    let stored: HashMap<_, _> = doubling.program.evaluate(&p, load).into_iter().collect();
    let [x, y, z] = [0, 1, 2].map(|slot| &stored[&Place(Operand::P, slot)]);
    let inverse = z.modinv(&p).unwrap();
    assert_eq!([x * inverse.pow(2), y * inverse.pow(3)].map(|c| c.mod_floor(&p)), [80, 10].map(BigInt::from));
}

#[test]
fn a_plan_without_one_of_its_reductions_is_refused() {
    let variants = point_programs(&jacobian(Coefficient::MinusThree), false);
    let program = &variants.iter().find(|variant| variant.hot).unwrap().program;
    for (modulus, _) in moduli() {
        let r = &representations(modulus)[0];
        let steps: Vec<_> = BoundedPlan::of(program, r).unwrap().steps().iter().map(|(step, _)| step.clone()).collect();
        assert!(BoundedPlan::from_steps(r, &steps).is_ok());
        let mut broken = 0;
        for (i, step) in steps.iter().enumerate() {
            // The reduction of a product, or the last one before a store, gives way to a step that changes nothing.
            let (IntegerStep::SubIfAbove(a, _)
            | IntegerStep::Fold(a, _)
            | IntegerStep::AddIfNegative(a, ..)
            | IntegerStep::Montgomery(a)) = *step
            else {
                continue;
            };
            let is_stored = steps.iter().any(|later| matches!(*later, IntegerStep::Store(_, stored) if stored == i));
            if is_stored || matches!(step, IntegerStep::Montgomery(_)) {
                let steps = [&steps[..i], &[IntegerStep::AddIfNegative(a, 0, 0)], &steps[i + 1..]].concat();
                let refusal = BoundedPlan::from_steps(r, &steps).unwrap_err().to_string();
                assert!(refusal.contains("must lie between"), "{refusal}");
                broken += 1;
            }
        }
        assert!(broken > 0, "nothing is reduced modulo {:x}", modulus.value());
    }
}

#[test]
fn a_factor_that_is_too_large_or_may_be_negative_is_refused() {
    let r = &representations(Modulus::AtMost(256))[0];
    let [a, b] = [Operand::P, Operand::Q].map(|operand| IntegerStep::Load(Place(operand, 0)));
    for (step, range) in [(IntegerStep::Add(0, 1), "0p and 2p"), (IntegerStep::Sub(0, 1), "-1p and 1p")] {
        let refusal = BoundedPlan::from_steps(r, &[a.clone(), b.clone(), step, IntegerStep::Mul(2, 2)]).unwrap_err();
        assert_eq!(refusal.to_string(), format!("a factor lies between {range}, and must lie between 0 and 1p"));
    }
}
