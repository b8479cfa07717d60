//! The coordinate system: the library's own formulas, traced and written as C.

mod complete;
mod own;

use crate::backend::A24;
use crate::group::PrimeSubgroup;
use crate::program::translate;
use crate::unit::TranslationUnit;
use crate::work::{FieldOp, Workload};
use num_bigint::{BigInt, BigUint};
use polyradix::Point as CurvePoint;
use polyradix_codegen::{Node, Operand, Outcome, Place, Program, Tracer};
use polyradix_engine::curve::Equation;
use polyradix_engine::formulas::edwards::extended::{self, ExtendedEdwards};
use polyradix_engine::formulas::jacobian::{self, Jacobian, composite::Tangent, table::AddCoZ};
use polyradix_engine::formulas::lopez_dahab::{self, LopezDahab};
use polyradix_engine::formulas::montgomery::rung;
use polyradix_engine::formulas::{
    Arithmetic, Array, Base, BinaryArithmetic, Coordinates, Formula, Formulas, Halving, Koblitz, Point,
};
use std::collections::BTreeMap;

/// The nodes of `CURVE_A`, and of `CURVE_B`, which is d on an Edwards curve.
const A: usize = Tracer::PARAMETERS[0];
const B: usize = Tracer::PARAMETERS[1];

/// A tracer that can stand for a binary field too.
#[derive(Default)]
struct Recorder(Tracer);

impl Arithmetic for Recorder {
    type Elem = usize;

    fn zero(&self) -> usize {
        self.0.zero()
    }

    fn one(&self) -> usize {
        self.0.one()
    }

    fn add(&self, a: &usize, b: &usize) -> usize {
        self.0.add(a, b)
    }

    fn sub(&self, a: &usize, b: &usize) -> usize {
        self.0.sub(a, b)
    }

    fn mul(&self, a: &usize, b: &usize) -> usize {
        self.0.mul(a, b)
    }

    fn sqr(&self, a: &usize) -> usize {
        self.0.sqr(a)
    }
}

impl Halving for Recorder {
    fn half(&self, a: &usize) -> usize {
        self.0.half(a)
    }
}

impl BinaryArithmetic for Recorder {
    fn degree(&self) -> u32 {
        unreachable!("no formula depends on it")
    }
}

impl Recorder {
    /// The program that leaves these elements at the start of the first operand.
    fn result(&self, elements: &[usize]) -> Program {
        self.0.finish(&[Outcome::new(Operand::P, elements)])
    }
}

type Lift = Box<dyn Fn(&Recorder) -> [usize; 5]>;

/// A field with point operations on it, to which a method is yet to be added.
pub struct TracedModel {
    pub unit: TranslationUnit,
    pub formulas: Formulas,
    work: BTreeMap<&'static str, Workload>,
    /// From x and y to an entry of a table.
    entry: Option<Program>,
    /// The entry Q as a running sum.
    entry_coordinates: Lift,
}

/// The function that multiplies by each base.
pub const SCALINGS: [&str; 4] = ["point_double", "point_triple", "point_quintuple", "point_septuple"];

/// a, and b or d.
fn coefficients(equation: &Equation) -> [&BigUint; 2] {
    let (Equation::Weierstrass { a, b, .. } | Equation::Edwards { a, d: b, .. } | Equation::Binary { a, b, .. }) =
        equation;
    [a, b]
}

/// A ladder's program, in which a product with the curve's parameter is one with the small number [`A24`].
fn with_a24(mut program: Program) -> Program {
    let a24 = program.nodes.iter().position(|&node| node == Node::Load(Place(Operand::Constants, 1)));
    for node in &mut program.nodes {
        match *node {
            Node::Mul(x, factor) | Node::Mul(factor, x) if Some(factor) == a24 => *node = Node::Times(x, A24),
            _ => {}
        }
    }
    program
}

impl TracedModel {
    /// The sets of formulas that differ on this curve.
    pub fn variants(group: &PrimeSubgroup) -> &'static [Formulas] {
        match group.equation {
            Equation::Weierstrass { .. } => &[Formulas::Std, Formulas::Fewest, Formulas::Paper],
            _ => &[Formulas::Std],
        }
    }

    pub fn new(field: &TranslationUnit, group: &PrimeSubgroup, formulas: Formulas) -> Self {
        let mut model = Self {
            unit: field.clone(),
            formulas,
            work: BTreeMap::new(),
            entry: None,
            entry_coordinates: Box::new(|_| unreachable!("a system is traced first")),
        };
        let [a, b] = coefficients(&group.equation);
        model.unit.array("CURVE_A", &group.element(&a.clone().into()));
        model.unit.array("CURVE_B", &group.element(&b.clone().into()));
        let f = &Recorder::default();
        let ([x, y], [ca, cb, one]) = (f.lift(f.0.load(Operand::Q)), f.lift([A, B, f.one()]));
        let is_minus = |n: u32| a + n == group.equation.field_size();
        let equation = match group.equation {
            Equation::Weierstrass { .. } => {
                use jacobian::Coefficient::{Any, MinusThree, Zero};
                let a = if a.bits() == 0 {
                    Zero
                } else if is_minus(3) {
                    MinusThree
                } else {
                    Any(A)
                };
                model.trace(f, &Jacobian { a, formulas }, 3);
                model.trace_co_z(f, &a);
                (x.sqr() + ca) * x + cb - y.sqr()
            }
            Equation::Edwards { .. } => {
                use extended::Coefficient::{MinusOne, One, Other};
                let system = ExtendedEdwards {
                    a: if a.bits() == 1 {
                        One
                    } else if is_minus(1) {
                        MinusOne
                    } else {
                        Other(A)
                    },
                    d: B,
                };
                model.trace(f, &system, 5);
                let [own_x, own_y] = f.lift(f.0.load(Operand::P));
                let entry = f.result(&system.affine(own_x, own_y));
                model.add("entry_from_coordinates", &["q"], &entry);
                model.entry = Some(entry);
                x.sqr() * (ca - cb * y.sqr()) + y.sqr() - one
            }
            Equation::Binary { .. } => {
                use lopez_dahab::Coefficient::{One, Other, Zero};
                let [a, b] = [(a, A), (b, B)].map(|(c, node)| [Zero, One, Other(node)][c.bits().min(2) as usize]);
                model.trace(f, &LopezDahab { a, b, formulas }, 3);
                let mut p = Point { slots: f.0.load(Operand::P), known: 0b111 };
                LopezDahab::frobenius(f, &mut p, 1);
                model.add("point_frobenius", &["p"], &f.result(&p.slots));
                (x + ca) * x.sqr() + cb + y * (x + y)
            }
        };
        model.add("curve_equation", &["r", "q"], &f.result(&[equation.v]));
        model
    }

    fn add(&mut self, name: &'static str, parameters: &[&str], program: &Program) {
        self.work.insert(name, translate(&mut self.unit, name, parameters, program));
    }

    /// A running sum is the first `slots` of a point: X, Y, Z and, if there are five, the factors of T.
    fn trace<C: Coordinates<Recorder> + Copy + 'static>(&mut self, f: &Recorder, system: &C, slots: usize) {
        self.unit.define("CHORDS", C::CHORDS);
        self.unit.define("POINT", slots * self.unit.constant("N"));
        self.unit.define("AFFINE", C::Affine::LEN * self.unit.constant("N"));
        if C::CHORDS {
            complete::include(&mut self.unit);
        }
        let known = (1 << slots) - 1;
        let [p, q] = [Operand::P, Operand::Q].map(|operand| Point::<C::Slots> { slots: f.0.load(operand), known });
        let sum = |p: Point<C::Slots>| {
            assert_eq!(p.known & known, known, "every operation leaves a running sum");
            f.result(&p.slots.as_ref()[..slots])
        };
        let coordinates = |q: &C::Affine| system.lift(f, q).read(f, [0, 1]).map(|c| c.v);
        let (entry, [inverse]) = (f.0.load(Operand::Q), f.lift(f.0.load(Operand::Q)));
        let ([zero, one], rescaled) = ([f.zero(), f.one()], system.rescale(&p, inverse));
        let identity = [zero, one, if C::CHORDS { zero } else { one }, zero, one];

        let own = *system;
        self.entry_coordinates = Box::new(move |f| {
            let [x, y] = own.lift(f, &f.0.load(Operand::Q)).read(f, [0, 1]).map(|c| c.v);
            [x, y, f.one(), x, y]
        });
        self.add("point_identity", &["p"], &f.result(&identity[..slots]));
        self.add("point_lift", &["p", "q"], &f.result(&(self.entry_coordinates)(f)[..slots]));
        self.add("point_negate", &["p"], &sum(system.neg(f, &p)));
        self.add("point_add", &["p", "q"], &sum(system.add(f, &mut { p }, &mut { q })));
        self.add("point_add_affine", &["p", "q"], &sum(system.add(f, &mut { p }, &mut system.lift(f, &entry))));
        self.add("point_coordinates", &["p", "inverse"], &f.result(&coordinates(&rescaled)));
        self.add("entry_rescale", &["q", "inverse"], &f.result(rescaled.as_ref()));
        self.add("entry_negate", &["r", "q"], &f.result(system.neg_affine(f, &entry).as_ref()));
        for (base, name) in Base::ALL.into_iter().zip(SCALINGS) {
            if let Some(multiple) = system.scale_for_addition(f, &mut { p }, base) {
                self.add(name, &["p"], &sum(multiple));
            }
        }
    }

    /// 2Q and Q on one Z; and Q ← P + Q on one Z, with the factor that Z gains.
    fn trace_co_z(&mut self, f: &Recorder, a: &jacobian::Coefficient<usize>) {
        let ([x1, y1, z], [x2, y2]) = (f.0.load(Operand::P), f.0.load(Operand::Q));
        let (double, same) = Tangent::new(f, a, &mut Point::affine(f, [x2, y2])).double();
        let results = [Outcome::new(Operand::P, &double.slots[..3]), Outcome::new(Operand::Out, &same.slots[..2])];
        self.add("co_z_double", &["p", "q", "same"], &f.0.finish(&results));
        let mut slots = [x1, y1, x2, y2, f.one(), 0, 0];
        AddCoZ::apply(f, &mut slots);
        let p = [slots[0], slots[1], f.mul(&z, &slots[4])];
        let results = [
            Outcome::new(Operand::P, &p),
            Outcome::new(Operand::Q, &slots[2..4]),
            Outcome::new(Operand::Out, &slots[4..5]),
        ];
        self.unit.define("HAS_CO_Z", true);
        self.add("co_z_add", &["p", "q", "ratio"], &f.0.finish(&results));
    }

    /// The step of X25519's ladder, on two points (X : Z) and the x of their difference, and its doubling alone.
    pub fn trace_ladder(&mut self) {
        let f = &Recorder::default();
        let ([difference], points) = (f.0.load(Operand::Q), f.0.load(Operand::P));
        let results = rung(f.lift(points), f.lift([difference, A]));
        self.add("ladder_step", &["p", "q"], &with_a24(f.result(&results)));
        self.add("ladder_double", &["p"], &with_a24(f.result(&results[..2])));
    }

    /// The work of finding that two coordinates are a point of the group.
    pub fn point_check(&self, group: &PrimeSubgroup) -> Workload {
        let membership = match (group.is_told_by_trace(), group.cofactor()) {
            (true, Some(4)) => {
                (Workload::of(FieldOp::Sqr) + Workload::of(FieldOp::Add) * 0.5) * group.curve.field_bits() as f64
            }
            (true, _) | (_, Some(1)) => Workload::default(),
            _ => {
                (self.work("point_double") + Workload::other(20.0)) * (group.bits() as f64 - 1.0)
                    + self.work("point_add_affine") * (group.order.magnitude().count_ones() as f64 - 1.0)
            }
        };
        self.work("curve_equation") + Workload::of(FieldOp::Mul) * 2.0 + membership
    }

    pub fn has(&self, function: &str) -> bool {
        self.work.contains_key(function)
    }

    pub fn work(&self, function: &str) -> Workload {
        self.work[function]
    }

    /// An addition of an entry with either sign, in variable time.
    pub fn signed_addition(&self) -> Workload {
        self.work("point_add_affine") + Workload::of(FieldOp::Sub) + Workload::other(40.0)
    }

    /// The words of a finite point, as a table keeps it.
    pub fn entry(&self, group: &PrimeSubgroup, p: &CurvePoint) -> Vec<u32> {
        let coordinates = [p.x(), p.y()].map(|c| BigInt::from(BigUint::from_bytes_be(&c.expect("it is finite"))));
        let mut elements = coordinates.to_vec();
        if let Some(program) = &self.entry {
            let load = |Place(operand, i)| match operand {
                Operand::Constants => coefficients(&group.equation)[i - 1].clone().into(),
                _ => coordinates[i].clone(),
            };
            elements.push(BigInt::ZERO);
            let stores = program.evaluate(&group.equation.field_size().into(), load);
            stores.into_iter().for_each(|(Place(_, i), value)| elements[i] = value);
        }
        elements.iter().flat_map(|element| group.element(element)).collect()
    }
}
