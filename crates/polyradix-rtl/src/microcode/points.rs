//! The group law on registers, from the library's formulas in Jacobian coordinates.

use crate::assembler::{Assembler, Label};
use crate::block::{Block, TracedPoint};
use crate::domain::Domain;
use crate::isa::{Instruction, Modulus, Op};
use crate::registers::{A, ADDEND, CHORD, DOUBLED, INTEGER_ONE, INVERSE, Point, RESULT, Register, SUM, ZERO};
use polyradix_formulas::complete::{Selecting, mend};
use polyradix_formulas::jacobian::{Coefficient, Jacobian, rescale};
use polyradix_formulas::point::Z;
use polyradix_formulas::{Arithmetic, Base, Coordinates, Formulas};
use std::cell::RefCell;
use std::ops::BitAnd;

fn system(block: &Block, domain: &Domain) -> Jacobian<usize> {
    let a = match &domain.a {
        a if a.bits() == 0 => Coefficient::Zero,
        a if a + 3u32 == domain.p => Coefficient::MinusThree,
        _ => Coefficient::Any(block.read(A).v),
    };
    Jacobian { a, formulas: Formulas::Std }
}

/// base·P. It fails only for a point whose order is below the base.
pub fn scale(block: &Block, domain: &Domain, mut p: TracedPoint, base: Base) -> TracedPoint {
    system(block, domain).scale(&block.field, &mut p, base).expect("Jacobian coordinates have every multiple")
}

/// P + Q along the chord. It leaves Z = 0 for P = Q, and if either is the identity.
pub fn add(block: &Block, domain: &Domain, mut p: TracedPoint, mut q: TracedPoint) -> TracedPoint {
    system(block, domain).add(&block.field, &mut p, &mut q)
}

/// The block that writes base·`from` to `to`.
pub fn scaling(domain: &Domain, to: Point, from: Point, base: Base) -> Block {
    let block = Block::new(Modulus::Prime);
    block.write_point(to, &scale(&block, domain, block.read_point(from), base));
    block
}

/// Writes down the library's complete addition as instructions.
struct Mending<'a> {
    code: RefCell<&'a mut Assembler>,
    domain: &'a Domain,
}

/// The condition that all these registers are zero. There is one flag, so it is tested where it is used.
struct AllZero(Vec<Register>);

impl BitAnd for AllZero {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self([self.0, other.0].concat())
    }
}

impl Selecting for Mending<'_> {
    type Element = Point;
    type Mask = AllZero;

    fn doubled(&self, p: &Point) -> Point {
        self.code.borrow_mut().block(&scaling(self.domain, DOUBLED, *p, Base::Two));
        DOUBLED
    }

    fn is_zero(&self, p: &Point, slot: usize) -> AllZero {
        AllZero(vec![p[slot]])
    }

    fn select(&self, p: &mut Point, other: &Point, mask: AllZero) {
        let mut code = self.code.borrow_mut();
        let ops = [Op::Below].into_iter().chain(std::iter::repeat(Op::OrBelow));
        code.together(ops.zip(mask.0).map(|(op, register)| Instruction::new(op, ZERO, ZERO, register)));
        code.together(p.iter().zip(other).map(|(&own, &other)| Instruction::new(Op::Select, own, own, other)));
    }
}

pub fn define(code: &mut Assembler, domain: &Domain) {
    code.label(Label::Double);
    code.block(&scaling(domain, SUM, SUM, Base::Two));
    code.ret();

    code.label(Label::Chord);
    let block = Block::new(Modulus::Prime);
    block.write_point(CHORD, &add(&block, domain, block.read_point(SUM), block.read_point(ADDEND)));
    code.block(&block);
    code.ret();

    // SUM ← SUM + ADDEND for any two points, in constant time. A public sum joins further down.
    code.label(Label::CompleteAdd);
    code.call(Label::Chord);
    code.label(Label::Mend);
    let mut chord = CHORD;
    mend(&Mending { code: RefCell::new(code), domain }, &mut chord, &SUM, &ADDEND);
    code.label(Label::TakeChord);
    code.copy(SUM, chord);
    code.ret();

    // RESULT ← the x and y of SUM as integers, or zeros for the identity.
    code.label(Label::Affine);
    code.copy([INVERSE], [SUM[Z]]);
    code.call(Label::Invert(Modulus::Prime));
    let block = Block::new(Modulus::Prime);
    for (register, coordinate) in RESULT.into_iter().zip(rescale(&block.read_point(SUM), block.read(INVERSE))) {
        block.write(register, block.field.el(coordinate) * block.read(INTEGER_ONE));
    }
    code.block(&block);
    code.ret();
}
