//! Every generated point routine against its formula on the portable field. A formula is a polynomial map, so its
//! inputs need not be points: they are the awkward elements, the ends of their interval among them.

use crate::fields::split;
use crate::{FORMS, awkward, by_width, digits, primes, vector_cpus};
use num_bigint::BigUint;
use polyradix_formulas::affine::{Backward, Forward};
use polyradix_formulas::edwards::extended::{self, ExtendedEdwards};
use polyradix_formulas::edwards::{inverted::InvertedEdwards, standard::Edwards};
use polyradix_formulas::jacobian::table::{AddCoZ, Rescale};
use polyradix_formulas::jacobian::{self, Jacobian};
use polyradix_formulas::twisted_hessian::TwistedHessian;
use polyradix_formulas::{Array, Base, Canonical, Coordinates, Formula, Formulas, Operation, Packed, Point, Words};
use polyradix_formulas::{dik3::Dik3, hessian::Hessian, intersection::Intersection, quartic::Quartic};
use polyradix_kernels::{
    Cpu, Eight, EightLanes, Form, FourLanes, Generated, Kernel, KernelField, LaneField, Modular, OddField, Tier,
};
use polyradix_limbs::{from_big, resize, to_big};

const ROUNDS: usize = 12;
/// The slots of any point.
const SLOTS: usize = 9;

/// A number in each lane, as the field under test keeps it.
type Raw = Vec<BigUint>;

/// A field with its elements as integers, so that the checks are compiled once.
trait Tested: LaneField + OddField {
    fn element(&self, raw: &Raw) -> Self::Elem;

    fn values(&self, a: &Self::Elem) -> Vec<Words> {
        let mut values = Vec::new();
        self.export_each(a, &mut |words| values.push(words));
        values
    }
}

impl<const N: usize> Tested for Modular<N> {
    fn element(&self, raw: &Raw) -> [u64; N] {
        from_big(&raw[0])
    }
}

impl<const L: usize> Tested for EightLanes<L> {
    fn element(&self, raw: &Raw) -> Eight<L> {
        let mut a = Eight([[0; 8]; L]);
        let words = |raw| if self.kernel() == "avx2" { resize(&digits::extreme(raw)) } else { split(raw) };
        (0..8).for_each(|lane| Eight::set_lane(&mut a, lane, &words(&raw[lane])));
        a
    }
}

/// Runs operation number `round` on two points that know these slots, and gives the points afterwards, unless
/// the kernel has no such operation.
type Run<'a, In> = Box<dyn Fn(usize, [u16; 2], &[In]) -> Option<Vec<(u16, Vec<Vec<Words>>)>> + 'a>;

/// The operations of a kernel that has routines, or is the portable one of the widest field, on the first and the second
/// half of the elements.
fn operations<F: Tested, C: Coordinates<F> + 'static>(kernel: Kernel<F, C>) -> Option<(u16, Run<'static, Raw>)> {
    let f = kernel.field.clone();
    let affine = kernel.system.lift(&f, &Array::from_fn(|_| f.zero())).known;
    let (has_routines, is_plain) =
        (kernel.has_routines(), size_of::<F::Elem>() == size_of::<Words>() && f.kernel() == "portable");
    let run = move |round: usize, known: [u16; 2], raw: &[Raw]| {
        let [mut p, mut q] =
            [0, 1].map(|i| Point { slots: Array::from_fn(|j| f.element(&raw[SLOTS * i + j])), known: known[i] });
        let (entry, sound) = (Array::from_fn(|j| f.element(&raw[SLOTS + j])), Some(|_: &_| !round.is_multiple_of(5)));
        let (mut result, count) = (None, 1 + round as u32 / 14 % 3);
        if F::GENERATED == Generated::All {
            let (operation, second) = match round % 14 {
                base @ 0..4 if base == 0 || count == 1 => (Operation::Scale(Base::SMALL[base]), 0),
                9 => (Operation::AddAffine, 0),
                10 => (Operation::DoubleAddAffine, 0),
                11 => (Operation::Add, known[1]),
                _ => return None,
            };
            kernel.has_routine(operation, [known[0], second]).then_some(())?;
        }
        match round % 14 {
            base @ 0..4 => _ = kernel.scale(&mut p, Base::SMALL[base], count),
            base @ 4..8 => result = kernel.scale_keeping(&mut p, Base::SMALL[base - 4]),
            8 => result = Some(kernel.add_keeping(&mut p, &mut q)),
            which @ (9 | 10) => _ = kernel.add_affine(&mut p, which == 10, &entry, sound),
            which @ (11 | 12) => _ = kernel.add(&mut p, which == 12, &q, sound),
            _ => kernel.system.cache(&f, &mut p),
        }
        let values = |p: Point<C::Slots>| {
            (p.known, (0..C::Slots::LEN).filter_map(|i| Some(f.values(&p.get(&f, i)?.v))).collect())
        };
        Some(result.into_iter().chain([p, q]).map(values).collect())
    };
    (has_routines || is_plain).then(|| (affine, Box::new(run) as Run<_>))
}

fn step<F: Tested, J: Formula<S>, const S: usize>(f: &F) -> Option<(u16, Run<'static, Raw>)> {
    let kernel = Kernel::new(f.clone(), Jacobian { a: jacobian::Coefficient::Zero, formulas: Formulas::Std });
    let run = move |_, _, raw: &[Raw]| {
        let mut slots = Array::from_fn(|i| kernel.field.element(&raw[i]));
        kernel.step_of::<J, S>()(&mut slots);
        Some(vec![(0, slots.iter().map(|a| kernel.field.values(a)).collect())])
    };
    Some((0, Box::new(run)))
}

/// The steps and then the systems, each with the slots that its affine points know, if it has routines. The last six
/// systems have none beyond four words, so they are left out unless `ALL`. So is what does not go with `form`.
fn everything<F: Tested, const ALL: bool>(f: &F, form: Form) -> Vec<Option<(u16, Run<'static, Raw>)>> {
    let ([a, b], formulas) = ([3u32, 4].map(|gap| f.import(&from_big(&(f.modulus() - gap)))), Formulas::Fewest);
    let mut all = vec![step::<_, AddCoZ, _>(f), step::<_, Rescale, _>(f), step::<_, Forward<false>, _>(f)];
    all.extend([step::<_, Backward<false>, _>(f), step::<_, Forward<true>, _>(f), step::<_, Backward<true>, _>(f)]);
    for a in [jacobian::Coefficient::MinusThree, jacobian::Coefficient::Zero, jacobian::Coefficient::Any(a)] {
        all.push(operations(Kernel::new(f.clone(), Jacobian { a, formulas: Formulas::Std })));
    }
    for twist in [extended::Coefficient::MinusOne, extended::Coefficient::One, extended::Coefficient::Other(b)] {
        all.push(operations(Kernel::new(f.clone(), ExtendedEdwards { a: twist, d: a })));
    }
    macro_rules! others {
        ($($system:expr),*) => { all.extend([$(operations(Kernel::new(f.clone(), $system))),*]) };
    }
    if const { ALL } {
        others!(Edwards { d: a, formulas }, InvertedEdwards { d: a, formulas }, Quartic { a, a_minus_one: b });
        others!(Intersection { a, formulas }, Hessian { d: a }, TwistedHessian { a: b, d: a }, Dik3 { a });
    }
    // The steps go with the Weierstrass forms, and the last six systems with the last.
    for (i, run) in all.iter_mut().enumerate() {
        let goes = match i {
            // The buckets of an Edwards curve add affine points too.
            2..6 if f.kernel() == "avx2" => true,
            ..6 => matches!(form, Form::Weierstrass(_)),
            _ => form == FORMS[(i - 6).min(5)],
        };
        run.take_if(|_| !goes && form != Form::Other);
    }
    all
}

/// Random walks through the operations, with random elements up to `most` in each state that a walk reaches. Returns
/// the number of systems that had routines.
fn compare(
    p: &BigUint,
    most: &BigUint,
    tested: Vec<Option<(u16, Run<Raw>)>>,
    value: &dyn Fn(&Raw) -> Vec<Words>,
) -> usize {
    let plain = Modular::<12>::new(p, Cpu::new(Tier::Portable), None);
    let (elements, mut rng, mut found) = (awkward(p, most), fastrand::Rng::with_seed(7), 0);
    for (i, (ours, theirs)) in tested.into_iter().zip(everything::<_, true>(&plain, Form::Other)).enumerate() {
        let Some(((affine, ours), (_, theirs))) = ours.zip(theirs) else { continue };
        let mut states = vec![affine];
        for round in 0..if affine == 0 { ROUNDS } else { 14 * ROUNDS } {
            // The first few are the ends of the interval, and are drawn as often as all the others.
            let mut pick = |_| {
                let among = if rng.bool() { 6 } else { elements.len() };
                elements[rng.usize(..among)].clone()
            };
            let raw: Vec<Raw> = (0..2 * SLOTS).map(|_| (0..8).map(&mut pick).collect()).collect();
            let known = [(); 2].map(|()| rng.choice(&states).copied().unwrap());
            let Some(mut results) = ours(round, known, &raw) else { continue };
            let lane = round % value(&raw[0]).len();
            let same: Vec<Raw> = raw.iter().map(|raw| vec![to_big(&plain.import(&value(raw)[lane]))]).collect();
            results.iter_mut().flat_map(|(_, slots)| slots).for_each(|lanes| *lanes = vec![lanes[lane]]);
            assert!(
                results == theirs(round, known, &same).unwrap(),
                "round {round} of number {i}, from {known:?}, modulo {p:x}"
            );
            states.extend(results.iter().map(|(known, _)| known));
        }
        found += usize::from(affine != 0);
    }
    found
}

fn on_words<const N: usize, const L: usize>(p: &BigUint) {
    let (cpu, mut found) = (Cpu::new(Tier::Native), 0);
    for form in FORMS {
        let f = &Modular::<N>::new(p, cpu, Some(form));
        let tested = if const { N == 4 } { everything::<_, true>(f, form) } else { everything::<_, false>(f, form) };
        found += compare(p, &f.largest(), tested, &|raw| f.values(&f.element(raw)));
    }
    assert!(found >= 3 || p.bits() > 512 || !cpu.has_words(), "{p:x} has no point routines");
}

#[test]
fn routines_on_words() {
    primes().iter().for_each(|p| by_width!(on_words, p));
}

fn on_eight_lanes<const N: usize, const L: usize>(p: &BigUint) {
    for cpu in vector_cpus() {
        let f = Modular::<N>::new(p, cpu, None);
        for (f, form) in FORMS.into_iter().filter_map(|form| Some((EightLanes::<L>::new(&f, cpu, form)?, form))) {
            let tested = everything::<_, false>(&f, form);
            assert_eq!(compare(p, &(p * 6u32), tested, &|raw| f.values(&f.element(raw))), 1);
        }
    }
}

#[test]
fn routines_on_eight_lanes() {
    primes().iter().for_each(|p| by_width!(on_eight_lanes, p));
}

/// A chain of operations on the lanes, each on what the last one left, beside the formulas on words.
fn packed<C: Packed<Modular<N>> + Copy, const N: usize, const L: usize>(f: &Modular<N>, system: C, cpu: Cpu) -> bool {
    let Some(lanes) = FourLanes::<C, N, L>::new(f.clone(), system, cpu) else { return false };
    let (elements, mut rng) = (awkward(&f.modulus(), &f.largest()), fastrand::Rng::with_seed(8));
    let random = |rng: &mut fastrand::Rng| C::Affine::from_fn(|_| from_big(rng.choice(&elements).unwrap()));
    for _ in 0..ROUNDS {
        let first = random(&mut rng);
        let (mut ours, mut theirs) = (lanes.lift(&lanes.entry(&first)), system.lift_entry(f, &system.entry(f, &first)));
        // The larger bases have no routines, and leave the point as it is.
        assert!(Base::ALL[Base::SMALL.len()..].iter().all(|&base| !lanes.scale(&mut ours, base, 1)));
        for _ in 0..ROUNDS {
            let (affine, operation, count) = (random(&mut rng), rng.usize(..9), rng.u32(1..4));
            let (mut entry, mut plain) = (lanes.entry(&affine), system.entry(f, &affine));
            if count == 1 {
                (entry, plain) = (lanes.neg(&entry), system.neg_entry(f, &plain));
            }
            if let Some(&base) = Base::SMALL.get(operation) {
                let multiple = (0..count).try_fold(theirs, |p, _| system.scale_packed(f, &p, base));
                let multiple = multiple.filter(|_| L == 5 || base != Base::Five);
                assert_eq!(lanes.scale(&mut ours, base, count), multiple.is_some());
                theirs = multiple.unwrap_or(theirs);
            } else {
                if let (8, Some(own)) = (operation, lanes.projective_entry(&ours)) {
                    (entry, plain) =
                        (lanes.neg(&own), system.neg_entry(f, &system.projective_entry(f, &theirs).unwrap()));
                }
                let doubled = operation % 2 == 0;
                lanes.add(&mut ours, doubled, &entry);
                theirs = system.add_packed(
                    f,
                    &if doubled { system.scale_packed(f, &theirs, Base::Two).unwrap() } else { theirs },
                    &plain,
                );
            }
            let narrow = lanes.narrow(&ours);
            let same = (0..3).all(|i| f.export(&narrow.slots.as_ref()[i]) == f.export(&theirs[i]));
            assert!(same, "operation {operation} of {} on {} modulo {:x}", system.name(), lanes.name(), f.modulus());
            assert!(lanes.may_have_failed(&ours) || f.export(&theirs[2]) != [0; _]);
            if count == 3 {
                (ours, theirs) = (lanes.widen(&narrow), system.pack(f, &narrow));
            }
        }
    }
    true
}

fn on_four_lanes<const N: usize, const L: usize>(p: &BigUint) {
    for cpu in vector_cpus() {
        let f = &Modular::<N>::new(p, cpu, None);
        let (c, formulas) = (f.import(&from_big(&(p - 2u32))), Formulas::Std);
        let weierstrass =
            [jacobian::Coefficient::MinusThree, jacobian::Coefficient::Zero, jacobian::Coefficient::Any(c)];
        let weierstrass = weierstrass.map(|a| packed::<_, N, L>(f, Jacobian { a, formulas }, cpu));
        let edwards = [extended::Coefficient::MinusOne, extended::Coefficient::One];
        let edwards = edwards.map(|a| packed::<_, N, L>(f, ExtendedEdwards { a, d: c }, cpu));
        assert!(p.bits() > 256 || weierstrass == [true; 3] && edwards == [true; 2]);
        assert!(![384, 512].contains(&p.bits()) || weierstrass == [true; 3]);
        assert!(p.bits() != 521 || weierstrass[0]);
    }
}

#[test]
fn routines_on_four_lanes() {
    primes().iter().for_each(|p| by_width!(on_four_lanes, p));
}

#[test]
fn routines_on_avx2() {
    let (Some(f), p, cpu) = (digits::field(), digits::prime(), Cpu::new(Tier::Avx2)) else { return };
    assert_eq!(compare(&p, &p, everything::<_, false>(&f, digits::FORM), &|raw| f.values(&f.element(raw))), 1);
    let f = Modular::<4>::new(&p, cpu, None);
    let system = ExtendedEdwards { a: extended::Coefficient::MinusOne, d: f.import(&from_big(&(&p >> 1))) };
    assert!(packed::<_, 4, 5>(&f, system, cpu));
}
