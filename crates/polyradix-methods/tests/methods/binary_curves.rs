//! The formulas and methods for binary curves: their counts, and whole groups over GF(2^5).

use crate::counts::{assert_cost, assert_row};
use num_bigint::{BigInt, BigUint};
use polyradix_engine::curve::{Affine, Binary, Equation, Law, RawPoint};
use polyradix_engine::formulas::{Arithmetic, BinaryArithmetic, Canonical, Field};
use polyradix_engine::group::OnField;
use polyradix_engine::kernels::{ConstantTime, Cpu, KernelField, LaneField, Tier, binary::Gf2m};
use polyradix_engine::limbs::{Words, resize};
use polyradix_engine::multiply::table::{TableSize, WindowTable};
use polyradix_engine::multiply::{FixedTable, Trust, batch, public, secret};
use polyradix_engine::recode::Base;
use polyradix_engine::shape::Shape;
use polyradix_engine::shape::binary::{LambdaShape as Lambda, LopezDahabShape as LopezDahab};
use polyradix_engine::signed::{Factor, Product, Signed};
use polyradix_methods::counting::Counting;
use polyradix_methods::model::leave_one;
use polyradix_methods::model::operation::{Operation, State};
use polyradix_methods::model::{Formulas, Frobenius, Guarded, Model, ModelKind};
use polyradix_methods::registry::counted::{Meter, typical};
use polyradix_methods::registry::{Request, binary::on_curve};
use std::sync::Arc;

fn counted(a: u32, b: u32) -> Binary<Counting<Gf2m<2>>> {
    Binary::new(Counting::new(Gf2m::new::<163>(Cpu::new(Tier::Native))), &a.into(), &b.into())
}

fn check_counts<S: Shape>(m: &Guarded<S>, section: &str, [double, add, mixed]: [&str; 3])
where
    Guarded<S>: Frobenius<F = Counting<Gf2m<2>>>,
{
    let unit = m.enter(&Affine::new(resize(&[3, 5]), resize(&[7, 11])));
    let (f, p, q) = (m.field(), m.scale_affine(&unit, Base::Two), m.scale_affine(&unit, Base::Five));
    assert_row(f, section, "Frobenius", "3S", || m.frobenius(&mut { p }, 1));
    assert_cost(f, "2S", || m.frobenius_affine(&mut { unit }, 1));
    let name = if double.starts_with('2') { "DBL, faster" } else { "DBL" };
    assert_row(f, section, name, double, || m.scale(&mut { p }, Base::Two, 1));
    assert_row(f, section, "ADD", add, || m.add(&mut { p }, 0, &q));
    assert_row(f, section, "mADD", mixed, || m.add_affine(&mut { p }, 0, &unit));
}

#[test]
fn counts() {
    for (a, faster) in [(0, "2M+5S"), (1, "2M+4S")] {
        check_counts(&Guarded::new(LopezDahab(counted(a, 1), Formulas::Paper)), "10.1", ["3M+5S", "13M+4S", "8M+5S"]);
        check_counts(&Guarded::new(LopezDahab(counted(a, 1), Formulas::Fewest)), "10.1", [faster, "13M+4S", "8M+5S"]);
        check_counts(&Guarded::new(Lambda(counted(a, 1))), "10.2", ["4M+4S", "11M+2S", "8M+2S"]);
    }
}

/// GF(2)[z] modulo z^5 + z^2 + 1.
#[derive(Clone)]
struct Tiny;

fn times(a: u64, b: u64) -> u64 {
    (0..5).rev().fold(0, |sum, i| (sum << 1) ^ ((sum >> 4) * 0b100101) ^ ((b >> i & 1) * a))
}

fn over(a: u64, b: u64) -> u64 {
    (0..32).find(|&q| times(q, b) == a).unwrap_or(0)
}

impl Arithmetic for Tiny {
    type Elem = u64;
    fn zero(&self) -> u64 {
        0
    }
    fn one(&self) -> u64 {
        1
    }
    fn add(&self, a: &u64, b: &u64) -> u64 {
        a ^ b
    }
    fn sub(&self, a: &u64, b: &u64) -> u64 {
        a ^ b
    }
    fn mul(&self, a: &u64, b: &u64) -> u64 {
        times(*a, *b)
    }
    fn sqr(&self, a: &u64) -> u64 {
        times(*a, *a)
    }
}

impl Canonical for Tiny {
    fn import(&self, a: &Words) -> u64 {
        a[0]
    }
    fn export(&self, a: &u64) -> Words {
        resize(&[*a])
    }
}

impl KernelField for Tiny {
    fn kernel(&self) -> &'static str {
        "tiny"
    }
}

impl LaneField for Tiny {
    const LANES: usize = 1;
    type Lane = u64;
    fn lane(a: &u64, _: usize) -> u64 {
        *a
    }
    fn gather<'n>(&self, pair: impl Fn(usize) -> [&'n u64; 2], elements: &mut [u64]) {
        elements.copy_from_slice(&pair(0).map(u64::clone));
    }
    fn scatter(&self, elements: &[u64], pairs: &mut [[u64; 2]], place: impl Fn(usize) -> usize) {
        pairs[place(0)].copy_from_slice(elements);
    }
    fn are_equal(&self, a: &u64, b: &u64) -> bool {
        a == b
    }
}

impl ConstantTime for Tiny {
    fn cpu(&self) -> Cpu {
        Cpu::new(Tier::Portable)
    }
    fn inv_secret(&self, a: &u64) -> u64 {
        self.inv(a)
    }
}

impl Field for Tiny {
    fn is_zero(&self, a: &u64) -> bool {
        *a == 0
    }
    fn inv(&self, a: &u64) -> u64 {
        over(1, *a)
    }
}

impl BinaryArithmetic for Tiny {
    fn degree(&self) -> u32 {
        5
    }
}

type Plain = Option<(u64, u64)>;

fn plain_sum(a: u64, p: Plain, q: Plain) -> Plain {
    let (Some((x1, y1)), Some((x2, y2))) = (p, q) else { return p.or(q) };
    if (x2, y2) == (x1, x1 ^ y1) {
        return None;
    }
    let slope = if p == q { x1 ^ over(y1, x1) } else { over(y1 ^ y2, x1 ^ x2) };
    let x3 = times(slope, slope) ^ slope ^ x1 ^ x2 ^ a;
    Some((x3, times(slope, x1 ^ x3) ^ x3 ^ y1))
}

fn affine(p: Plain) -> Affine<u64> {
    p.map_or(Affine::infinity(&Tiny), |(x, y)| Affine::new(x, y))
}

fn raw(p: Plain) -> RawPoint {
    affine(p).export(&Tiny)
}

fn exhaust(a: u64, b: u64, size: i64, specs: &[String]) {
    let on_it = |&(x, y): &(u64, u64)| times(y, y ^ x) == times(times(x, x), x ^ a) ^ b;
    let points: Vec<Plain> = (0..1024).map(|i| (i / 32, i % 32)).filter(on_it).map(Some).chain([None]).collect();
    assert_eq!(points.len() as i64, size);
    let coefficients @ [big_a, big_b] = &[a, b].map(BigUint::from);
    let curve = || Binary::new(Tiny, &coefficients[0], &coefficients[1]);
    let equation = Equation::Binary { degree: 5, a: big_a.clone(), b: big_b.clone() };
    let scalars: Vec<i64> = (-2 * size..=2 * size).chain([0x1234_5678_9abc, -i64::MAX]).collect();
    let signed = |k: i64| Signed::from(&BigInt::from(k));
    let big: Vec<_> = scalars.iter().map(|&k| signed(k)).collect();
    for &p in &points {
        assert!(points.iter().all(|&q| curve().add(&affine(p), &affine(q)).export(&Tiny) == raw(plain_sum(a, p, q))));
        assert!(p.is_none() || curve().decompress(&raw(p).x, curve().sign(&raw(p))) == Some(raw(p)));
    }
    let group = Arc::new(OnField::new(LopezDahab(curve(), Formulas::Std)));
    let model = Guarded::new(LopezDahab(curve(), Formulas::Std));
    for &p in &points {
        let (point, mut multiple) = (&raw(p), None);
        let table: &dyn FixedTable =
            &WindowTable::new(group.clone(), point, Trust::Nothing, TableSize { bits: 8, bytes: 1 << 12 });
        for k in 0..256 {
            let factor = Factor { limbs: &[k as u64], bits: 8, negative: false };
            let fresh = batch::one(&*group, &secret::product(&*group, &[point], &[factor], Trust::Nothing));
            let terms = [k + 5, -5].map(|k| Product { point, scalar: signed(k) });
            let sum = leave_one(&model, &public::sum(&model, None, &terms, None));
            assert!([fresh, table.mul_vartime(factor).unwrap(), sum] == [raw(multiple); 3], "{k} times {p:?}");
            multiple = plain_sum(a, multiple, p);
        }
    }
    for (spec, model) in specs
        .iter()
        .flat_map(|spec| [ModelKind::Lambda, ModelKind::LopezDahab, ModelKind::Mu4].map(|model| (spec, model)))
    {
        let request = Request {
            equation: &equation,
            method: &spec.parse().unwrap(),
            model: Some(model),
            cpu: Cpu::new(Tier::Portable),
            extras: Default::default(),
        };
        let backend = on_curve::<_, 2>(curve(), request).unwrap();
        for &p in &points {
            let multiples: Vec<_> =
                std::iter::successors(Some(None), |&sum| Some(plain_sum(a, sum, p))).take(points.len()).collect();
            let expected: Vec<_> = scalars.iter().map(|k| raw(multiples[k.rem_euclid(size) as usize])).collect();
            let products =
                backend.clone().fix(&raw(p)).mul_each(&big.iter().map(Signed::factor).collect::<Vec<_>>()).unwrap();
            assert!(products == expected, "{p:?} by {spec} in {model} with a = {a}, b = {b}");
        }
    }
}

#[test]
fn whole_groups_over_a_tiny_field() {
    let mut specs: Vec<String> = crate::recoders::EVERYWHERE.iter().map(|spec| spec.to_string()).collect();
    exhaust(1, 2, 34, &specs);
    exhaust(6, 11, 40, &specs);
    for reduction in ["partial", "full"] {
        for w in 2..=7 {
            specs.extend(["horner", "buckets"].map(|order| format!("wtnaf:w={w},order={order},reduction={reduction}")));
            specs.extend([1, 2].map(|tables| format!("tau-comb:w={},tables={tables},reduction={reduction}", w - 1)));
            specs.push(format!("tau-comb:w={},tables={},signed=true,reduction={reduction}", w - 1, 1 + w % 2));
        }
    }
    specs.extend([4, 5].map(|w| format!("regular-tau:w={w}")));
    exhaust(0, 1, 44, &specs);
    exhaust(1, 1, 22, &specs);
}

#[test]
fn the_mu4_form_has_kohels_counts() {
    let meter = Meter::new(&typical(ModelKind::Mu4, 233), ModelKind::Mu4, &"naf".parse().unwrap()).unwrap();
    let operations = [Operation::Scale(Base::Two, State::Fresh), Operation::Add(State::Fresh, State::Fresh)];
    assert_eq!(operations.map(|operation| meter.operation(operation).to_string()), ["2M+5S", "7M+2S"]);
}
