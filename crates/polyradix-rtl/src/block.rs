//! A straight line of arithmetic between registers, traced by the generator.

use crate::isa::Modulus;
use crate::registers::{ONE, Point, Register, Source, ZERO};
use polyradix_codegen::{Node, Operand, Outcome, Place, Program, Tracer, abi};
use polyradix_formulas::{Arithmetic, Fe, jacobian};
use std::cell::RefCell;

pub type Value<'b> = Fe<'b, Tracer>;
pub type TracedPoint = jacobian::Point<usize>;

/// Every read sees the registers as they were before the block, whatever it writes.
pub struct Block {
    pub field: Tracer,
    pub modulus: Modulus,
    /// The register from which the window is filled before any entry is read.
    pub window_from: Option<Register>,
    slots: [usize; 16],
    reads: RefCell<Vec<Source>>,
    writes: RefCell<Vec<(Register, usize)>>,
}

impl Block {
    pub fn new(modulus: Modulus) -> Self {
        let field = Tracer::default();
        let slots = field.load(Operand::P);
        Self { field, modulus, window_from: None, slots, reads: RefCell::default(), writes: RefCell::default() }
    }

    pub fn with_window_from(self, register: Register) -> Self {
        Self { window_from: Some(register), ..self }
    }

    pub fn read(&self, source: impl Into<Source>) -> Value<'_> {
        let (source, mut reads) = (source.into(), self.reads.borrow_mut());
        let slot = reads.iter().position(|&known| known == source).unwrap_or_else(|| {
            reads.push(source);
            reads.len() - 1
        });
        self.field.el(self.slots[slot])
    }

    pub fn write(&self, register: Register, value: Value) {
        self.writes.borrow_mut().push((register, value.v));
    }

    pub fn read_point(&self, point: [impl Into<Source>; 3]) -> TracedPoint {
        let [x, y, z] = point.map(|source| self.read(source));
        TracedPoint::new(x, y, z)
    }

    pub fn write_point(&self, registers: Point, point: &TracedPoint) {
        for (register, &node) in registers.into_iter().zip(&point.slots) {
            self.write(register, self.field.el(node));
        }
    }

    /// Its operations, and the node that each register gets.
    pub fn finish(&self) -> (Vec<Node>, Vec<(Register, usize)>) {
        let (registers, values): (Vec<_>, Vec<_>) = self.writes.borrow().iter().copied().unzip();
        let Program { nodes, stores } = self.field.finish(&[Outcome::new(Operand::Out, &values)]);
        (nodes, stores.into_iter().map(|(Place(_, slot), node)| (registers[slot], node)).collect())
    }

    /// Where a node is to be found, if the block does not compute it.
    pub fn source(&self, node: Node) -> Option<Source> {
        match node {
            Node::Zero => Some(ZERO.into()),
            Node::Load(Place(Operand::Constants, abi::ONE)) => Some(ONE.into()),
            Node::Load(Place(Operand::P, slot)) => Some(self.reads.borrow()[slot]),
            Node::Load(place) => unreachable!("a block reads no {place:?}"),
            _ => None,
        }
    }
}
