//! Running formulas on a field that records them.

use crate::{LATENCY, Node, Operand, Place, Program, abi};
use polyradix_formulas::quadratic::Pairs;
use polyradix_formulas::{
    Arithmetic, Array, Base, Coordinates, Formula, Halving, Operation, Packed, Point, montgomery,
};
use std::cell::RefCell;
use std::collections::BTreeSet;

/// A field whose elements are the nodes of a program. What is computed twice is recorded once.
pub struct Tracer(RefCell<Vec<Node>>);

const ZERO: usize = 0;
const ONE: usize = 1;

impl Default for Tracer {
    fn default() -> Self {
        let constants = (0..3).map(|i| Node::Load(Place(Operand::Constants, abi::ONE + i)));
        Self(RefCell::new([Node::Zero].into_iter().chain(constants).collect()))
    }
}

/// The nodes that a program leaves in an operand, from its first slot on.
#[derive(Clone, Copy)]
pub struct Outcome<'a> {
    operand: Operand,
    elements: &'a [usize],
    /// A bit for each slot that is stored.
    known: u16,
}

impl<'a> Outcome<'a> {
    pub fn new(operand: Operand, elements: &'a [usize]) -> Self {
        Self { operand, elements, known: u16::MAX }
    }
}

impl Tracer {
    /// The elements that stand for the curve parameters.
    pub const PARAMETERS: [usize; 2] = [2, 3];

    fn node(&self, node: Node) -> usize {
        let mut nodes = self.0.borrow_mut();
        nodes.iter().position(|&known| known == node).unwrap_or_else(|| {
            nodes.push(node);
            nodes.len() - 1
        })
    }

    /// The elements of an operand.
    pub fn load<A: Array<Item = usize>>(&self, operand: Operand) -> A {
        A::from_fn(|slot| self.node(Node::Load(Place(operand, slot))))
    }

    /// The program that leaves these results in its operands.
    pub fn finish(&self, results: &[Outcome]) -> Program {
        let nodes = self.0.borrow();
        let each = results.iter().flat_map(|&Outcome { operand, elements, known }| {
            let stored = elements.iter().enumerate().filter(move |(slot, _)| known >> slot & 1 == 1);
            stored.map(move |(slot, &node)| (Place(operand, slot), node))
        });
        let stores: Vec<_> = each.filter(|&(place, node)| nodes[node] != Node::Load(place)).collect();
        Program::scheduled(&nodes, &stores, LATENCY)
    }
}

impl Arithmetic for Tracer {
    type Elem = usize;

    fn zero(&self) -> usize {
        ZERO
    }

    fn one(&self) -> usize {
        ONE
    }

    fn add(&self, &a: &usize, &b: &usize) -> usize {
        if a.min(b) == ZERO { a.max(b) } else { self.node(Node::Add(a.min(b), a.max(b))) }
    }

    fn sub(&self, &a: &usize, &b: &usize) -> usize {
        if b == ZERO { a } else { self.node(Node::Sub(a, b)) }
    }

    fn mul(&self, &a: &usize, &b: &usize) -> usize {
        match (a.min(b), a.max(b)) {
            (ZERO, _) => ZERO,
            (ONE, other) => other,
            (a, b) => self.node(Node::Mul(a, b)),
        }
    }

    fn sqr(&self, a: &usize) -> usize {
        self.mul(a, a)
    }
}

impl Halving for Tracer {
    fn half(&self, &a: &usize) -> usize {
        self.node(Node::Half(a))
    }
}

/// The programs of a + b, a − b, a·b, a² and a/2, from P and Q to Out; and of a² in place.
pub fn field_programs() -> [Program; 6] {
    let f = Tracer::default();
    let ([a], [b]) = (f.load(Operand::P), f.load(Operand::Q));
    let results = [f.add(&a, &b), f.sub(&a, &b), f.mul(&a, &b), f.sqr(&a), f.half(&a), f.sqr(&a)];
    std::array::from_fn(|i| f.finish(&[Outcome::new(if i == 5 { Operand::P } else { Operand::Out }, &[results[i]])]))
}

impl Program {
    /// The same program on elements of the quadratic extension, each in two slots, as operations on those slots. It may
    /// read no curve parameter.
    pub fn over_pairs(&self) -> Self {
        let (f, mut pairs) = (Pairs(Tracer::default()), Vec::<[usize; 2]>::new());
        let halves = |Place(operand, slot)| [Place(operand, 2 * slot), Place(operand, 2 * slot + 1)];
        for &node in &self.nodes {
            pairs.push(match node {
                Node::Load(Place(Operand::Constants, abi::ONE)) => f.one(),
                Node::Load(Place(Operand::Constants, _)) | Node::Times(..) => unreachable!("{node:?} has no pair"),
                Node::Load(place) => halves(place).map(|half| f.0.node(Node::Load(half))),
                Node::Zero => f.zero(),
                Node::Add(a, b) => f.add(&pairs[a], &pairs[b]),
                Node::Sub(a, b) => f.sub(&pairs[a], &pairs[b]),
                Node::Mul(a, b) if a == b => f.sqr(&pairs[a]),
                Node::Mul(a, b) => f.mul(&pairs[a], &pairs[b]),
                Node::Half(a) => f.half(&pairs[a]),
            });
        }
        let stores = self.stores.iter().flat_map(|&(place, node)| halves(place).into_iter().zip(pairs[node]));
        Self::scheduled(&f.0.0.borrow(), &stores.collect::<Vec<_>>(), LATENCY)
    }
}

/// The program of a formula, in place on P.
pub fn formula_program<J: Formula<S>, const S: usize>() -> Program {
    let f = Tracer::default();
    let mut slots = f.load(Operand::P);
    J::apply(&f, &mut slots);
    f.finish(&[Outcome::new(Operand::P, &slots)])
}

/// A point operation on operands in given states.
#[derive(Clone, Debug)]
pub struct Variant {
    pub operation: Operation,
    /// The slots that P and Q know before it; 0 for a Q that is affine or absent.
    pub before: [u16; 2],
    /// The slots that P, Q and the result know after it.
    pub after: [u16; 3],
    /// Its program. The result replaces P, or goes to Out if the operation keeps its operands.
    pub program: Program,
    /// Whether it is one of those on which the default method spends its time.
    pub hot: bool,
}

fn variant<C: Coordinates<Tracer>>(system: &C, operation: Operation, before: [u16; 2]) -> Option<Variant> {
    let f = Tracer::default();
    let mut p = Point { slots: f.load(Operand::P), known: before[0] };
    let mut q = match operation {
        Operation::AddAffine | Operation::DoubleAddAffine => system.lift(&f, &f.load(Operand::Q)),
        _ => Point { slots: f.load(Operand::Q), known: before[1] },
    };
    let result = operation.apply(system, &f, &mut p, &mut q)?;
    fn stored<A: Array<Item = usize>>(operand: Operand, p: &Point<A>) -> Outcome<'_> {
        Outcome { operand, elements: p.slots.as_ref(), known: p.known }
    }
    let program = match operation {
        Operation::ScaleKeeping(_) | Operation::AddKeeping => {
            f.finish(&[stored(Operand::P, &p), stored(Operand::Q, &q), stored(Operand::Out, &result)])
        }
        _ => f.finish(&[stored(Operand::P, &result)]),
    };
    Some(Variant { operation, before, after: [p.known, q.known, result.known], program, hot: false })
}

/// The operations of a system on the states that its points reach: first those of the default method, and then, if
/// `all`, those of the papers' methods.
pub fn point_programs<C: Coordinates<Tracer>>(system: &C, all: bool) -> Vec<Variant> {
    let f = Tracer::default();
    let changed = |known: u16, change: &dyn Fn(&mut Point<C::Slots>)| {
        let mut p = Point { slots: f.load(Operand::P), known };
        change(&mut p);
        p.known
    };
    let settled = |known| changed(known, &|p| system.settle(&f, p));
    let affine = system.lift(&f, &f.load(Operand::P)).known;
    let mut variants: Vec<Variant> = Vec::new();
    let mut trace = |operation, before, hot| {
        if !variants.iter().any(|known| (known.operation, known.before) == (operation, before)) {
            variants.extend(variant(system, operation, before).map(|variant| Variant { hot, ..variant }));
        }
        variants.iter().find(|known| (known.operation, known.before) == (operation, before)).map(|known| known.after)
    };

    let double = Operation::Scale(Base::Two);
    let running = settled(trace(double, [affine, 0], false).expect("there is a doubling")[2]);
    let in_a_run = trace(double, [running, 0], true).expect("there is a doubling")[2];
    trace(double, [in_a_run, 0], true);
    trace(Operation::AddAffine, [running, 0], true);
    trace(Operation::AddAffine, [settled(affine), 0], false);
    if system.merges_doubling(true) {
        trace(Operation::DoubleAddAffine, [running, 0], true);
    }
    let cached = changed(running, &|p| system.cache(&f, p));
    trace(Operation::Scale(Base::Three), [running, 0], false);
    trace(Operation::Scale(Base::Five), [running, 0], false);
    trace(Operation::Add, [running, running], false);
    trace(Operation::Add, [running, cached], false);
    if !all {
        return variants;
    }

    let (mut sums, mut kept) = (BTreeSet::from([running]), BTreeSet::from([running, cached]));
    for base in Base::SMALL {
        sums.extend(trace(Operation::Scale(base), [running, 0], false).map(|after| settled(after[2])));
        kept.extend(trace(Operation::ScaleKeeping(base), [running, 0], false).map(|after| after[0]));
    }
    kept.extend(trace(Operation::AddKeeping, [running, running], false).map(|after| after[0]));
    for (&p, base) in sums.iter().flat_map(|p| Base::SMALL.map(|base| (p, base))) {
        trace(Operation::Scale(base), [p, 0], false);
        trace(Operation::ScaleKeeping(base), [p, 0], false);
    }
    for (&p, &q) in kept.iter().flat_map(|p| kept.iter().map(move |q| (p, q))) {
        trace(Operation::AddKeeping, [p, q], false);
        trace(Operation::Add, [running, q], false);
    }
    variants
}

/// The programs of a [`Packed`] system, where it has them: 2P, 3P, 5P and 7P in place; P + Q and 2P + Q in place; and,
/// to Out, the entry Q as a running sum, the entry −Q, and P as an entry.
pub fn packed_programs<C: Packed<Tracer>>(system: &C) -> [Option<Program>; 9] {
    let f = Tracer::default();
    let (p, q): ([usize; 4], C::Entry) = (f.load(Operand::P), f.load(Operand::Q));
    let to = |operand, elements: &[usize]| f.finish(&[Outcome::new(operand, elements)]);
    let multiples = Base::SMALL.map(|base| system.scale_packed(&f, &p, base));
    let [two, three, five, seven] = multiples.map(|multiple| multiple.map(|multiple| to(Operand::P, &multiple)));
    let [add, double_add] = [Some(p), multiples[0]].map(|p| Some(to(Operand::P, &system.add_packed(&f, &p?, &q))));
    let lift = to(Operand::Out, &system.lift_entry(&f, &q));
    let neg = to(Operand::Out, system.neg_entry(&f, &q).as_ref());
    let entry = system.projective_entry(&f, &p).map(|entry| to(Operand::Out, entry.as_ref()));
    [two, three, five, seven, add, double_add, Some(lift), Some(neg), entry]
}

/// The program of a rung of Montgomery's ladder, in place on two points in P, with its other arguments in Q.
pub fn packed_rung() -> Program {
    let f = Tracer::default();
    f.finish(&[Outcome::new(Operand::P, &montgomery::rung(f.lift(f.load(Operand::P)), f.lift(f.load(Operand::Q))))])
}
