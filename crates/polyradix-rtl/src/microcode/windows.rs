//! Products by regular windows, for secret scalars and for verification.
//!
//! L bits with the value v stand for the digits ±1 of 2v − (2^L − 1), so every window is an odd digit, and the bits for
//! a scalar k are those of (k + 2^L − 1)/2 mod n.

use super::points::{add, scale};
use crate::assembler::{Assembler, Label};
use crate::block::{Block, TracedPoint, Value};
use crate::domain::Domain;
use crate::isa::{Instruction, Modulus, Op, WINDOW};
use crate::registers::{self as r, ADDEND, BITS, ENTRIES, OTHER_BITS, RANDOM, Register, SUM, Source, ZERO};
use polyradix_formulas::jacobian::addition::z_powers;
use polyradix_formulas::jacobian::{ZZ, ZZZ, rescale};
use polyradix_formulas::point::{X, Y, Z};
use polyradix_formulas::{Arithmetic, Base};

const ENTRY: [Source; 3] = [Source::Entry(r::TABLE_X), Source::SignedEntry(r::TABLE_Y), Source::Entry(r::TABLE_Z)];
const GENERATOR_ENTRY: [Source; 3] =
    [Source::Entry(r::GENERATOR_X), Source::SignedEntry(r::GENERATOR_Y), Source::Register(r::ONE)];

/// The bits that stand for k, where `all_ones` holds 2^L − 1.
pub fn bits_for<'b>(block: &'b Block, k: Value<'b>, all_ones: Register) -> Value<'b> {
    (k + block.read(all_ones)).half()
}

pub fn define(code: &mut Assembler, domain: &Domain) {
    table(code, domain);
    window_steps(code, domain);
    secret_product(code, domain);
}

fn read_with_powers<S: Into<Source>>(block: &Block, point: [S; 3], [square, cube]: [S; 2]) -> TracedPoint {
    block.read_point(point).with(ZZ, block.read(square)).with(ZZZ, block.read(cube))
}

fn write_with_powers(block: &Block, registers: r::Point, powers: [Register; 2], mut point: TracedPoint) {
    block.write_point(registers, &point);
    for (register, power) in powers.into_iter().zip(z_powers(&block.field, &mut point)) {
        block.write(register, power.expect("the point has a Z"));
    }
}

/// `Table` holds the odd multiples of `ADDEND`, each with the powers of its Z. They differ, since the order is larger.
fn table(code: &mut Assembler, domain: &Domain) {
    code.label(Label::Table);
    let block = Block::new(Modulus::Prime);
    let p = block.read_point(ADDEND);
    write_with_powers(&block, SUM, r::SUM_POWERS, p);
    write_with_powers(&block, ADDEND, r::ADDEND_POWERS, scale(&block, domain, p, Base::Two));
    code.block(&block);
    for i in 0..ENTRIES {
        if i > 0 {
            code.call(Label::NextMultiple);
        }
        let columns = [r::TABLE_X, r::TABLE_Y, r::TABLE_Z].into_iter().chain(r::TABLE_POWERS);
        let copies = columns.zip(SUM.into_iter().chain(r::SUM_POWERS));
        let negative = Instruction::new(Op::Sub, r::TABLE_Y.plus(ENTRIES + i), ZERO, SUM[Y]);
        code.together(copies.map(|(column, from)| Instruction::copy(column.plus(i), from.into())).chain([negative]));
    }
    code.ret();

    code.label(Label::NextMultiple);
    let block = Block::new(Modulus::Prime);
    let (p, q) = (read_with_powers(&block, SUM, r::SUM_POWERS), read_with_powers(&block, ADDEND, r::ADDEND_POWERS));
    write_with_powers(&block, SUM, r::SUM_POWERS, add(&block, domain, p, q));
    code.block(&block);
    code.ret();
}

fn shifted_sum(block: &Block, domain: &Domain) -> TracedPoint {
    (0..WINDOW).fold(block.read_point(SUM), |sum, _| scale(block, domain, sum, Base::Two))
}

/// A window is SUM ← 2^WINDOW·SUM + an entry of the table, and the generator's step adds an entry of its own table.
/// The fast ones fill the window themselves, and add along the chord; the complete ones take the window as it is.
fn window_steps(code: &mut Assembler, domain: &Domain) {
    code.label(Label::FastWindow);
    let block = Block::new(Modulus::Prime).with_window_from(BITS);
    let entry = read_with_powers(&block, ENTRY, r::TABLE_POWERS.map(Source::Entry));
    block.write_point(SUM, &add(&block, domain, shifted_sum(&block, domain), entry));
    code.block(&block);
    code.ret();

    code.label(Label::FastGenerator);
    let block = Block::new(Modulus::Prime).with_window_from(OTHER_BITS);
    let entry = TracedPoint::affine(&block.field, [X, Y].map(|slot| block.read(GENERATOR_ENTRY[slot]).v));
    block.write_point(SUM, &add(&block, domain, block.read_point(SUM), entry));
    code.block(&block);
    code.ret();

    code.label(Label::CompleteWindow);
    let block = Block::new(Modulus::Prime);
    block.write_point(SUM, &shifted_sum(&block, domain));
    block.write_point(ADDEND, &block.read_point(ENTRY));
    code.block(&block);
    code.jump(Label::CompleteAdd);

    code.label(Label::CompleteGenerator);
    code.copy(ADDEND, GENERATOR_ENTRY);
    code.jump(Label::CompleteAdd);

    for bits in [BITS, OTHER_BITS] {
        code.label(Label::FillWindow(bits));
        (0..WINDOW).for_each(|_| code.shift_left(bits));
        code.ret();
    }
}

/// Fills the window with `padding` zeros, and then from the top of `bits`.
fn first_window(code: &mut Assembler, bits: Register, padding: usize) {
    // ZERO cannot be written, and stays what it is.
    (0..WINDOW).for_each(|i| code.shift_left(if i < padding { ZERO } else { bits }));
}

/// SUM ← SECRET·ADDEND in fixed cycles, for an affine point of the generator's group.
fn secret_product(code: &mut Assembler, domain: &Domain) {
    code.label(Label::SecretProduct);
    randomise_coordinates(code);
    code.call(Label::Table);
    blind_scalar(code);

    let windows = code.datapath.blinded_windows();
    let upper_end = windows.padding + code.datapath.blinding_bits();
    first_window(code, BITS, windows.padding);
    code.copy(SUM, ENTRY);
    for start in (1..windows.count).map(|window| WINDOW * window) {
        let positions = start..start + WINDOW;
        // The digits so far are below 2^end in size, so below the order no chord meets the identity or equal points.
        if positions.end < domain.n.bits() as usize && !positions.contains(&upper_end) {
            code.call(Label::FastWindow);
            continue;
        }
        if positions.contains(&upper_end) {
            (start..upper_end).for_each(|_| code.shift_left(BITS));
            code.copy([BITS], [OTHER_BITS]);
            (upper_end..positions.end).for_each(|_| code.shift_left(BITS));
        } else {
            code.call(Label::FillWindow(BITS));
        }
        code.call(Label::CompleteWindow);
    }
    code.ret();
}

/// Gives `ADDEND` a random Z, for which 1 stands in if it is zero.
fn randomise_coordinates(code: &mut Assembler) {
    code.random(RANDOM[0], 0);
    let block = Block::new(Modulus::Prime);
    block.write(ADDEND[Z], block.read(RANDOM[0]) * block.read(r::ONE));
    code.block(&block);
    code.test_nonzero(ADDEND[Z]);
    code.together([Instruction::new(Op::Select, ADDEND[Z], ADDEND[Z], r::ONE)]);
    // Multiplying by Z² and Z³ is what going to affine coordinates does with 1/Z.
    let block = Block::new(Modulus::Prime);
    let [x, y] = block.field.lift(rescale(&block.read_point(ADDEND), block.read(ADDEND[Z])));
    block.write(ADDEND[X], x);
    block.write(ADDEND[Y], y);
    code.block(&block);
}

/// Puts random bits at the top of `BITS`, and in `OTHER_BITS` those that must follow them for the whole to stand for
/// `SECRET` modulo n. That adds a random multiple of n, and needs no number wider than a register.
fn blind_scalar(code: &mut Assembler) {
    code.copy([BITS], [ZERO]);
    code.random(BITS, code.datapath.first_blinding_word());
    let block = Block::new(Modulus::Order);
    let whole = bits_for(&block, block.read(r::SECRET), r::BLINDED_ALL_ONES);
    block.write(OTHER_BITS, whole - block.read(BITS) * block.read(r::BLINDING_WEIGHT));
    code.block(&block);
}

/// SUM ← u·P + v·G, where `RESULT` holds the bits for u and v, and the table is that of P. Unless it `is_complete`, a
/// Z of zero may also mean that a chord failed.
pub fn sum_with_generator(code: &mut Assembler, is_complete: bool) {
    let windows = code.datapath.windows();
    code.copy([BITS, OTHER_BITS], r::RESULT);
    first_window(code, BITS, windows.padding);
    code.copy(SUM, ENTRY);
    first_window(code, OTHER_BITS, windows.padding);
    code.call(Label::CompleteGenerator);
    let steps: &[Label] = if is_complete {
        &[Label::FillWindow(BITS), Label::CompleteWindow, Label::FillWindow(OTHER_BITS), Label::CompleteGenerator]
    } else {
        &[Label::FastWindow, Label::FastGenerator]
    };
    for _ in 1..windows.count {
        steps.iter().for_each(|&step| code.call(step));
    }
}
