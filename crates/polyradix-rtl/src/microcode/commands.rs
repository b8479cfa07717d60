//! The commands. On its way to success, one that touches a secret takes no conditional jump.

use super::windows::{bits_for, sum_with_generator};
use crate::assembler::{Assembler, Label};
use crate::block::Block;
use crate::domain::Domain;
use crate::isa::{Command, Instruction, Modulus, Op, Status};
use crate::registers::{self as r, ADDEND, BITS, INVERSE, ONE, ORDER, RANDOM, RESULT, Register, SECRET, SUM, ZERO};
use polyradix_formulas::point::{X, Y, Z};

const IDENTITY: [Register; 3] = [ONE, ONE, ZERO];

/// This comes first, since a command's code is the address of its jump.
pub fn define(code: &mut Assembler, domain: &Domain) {
    let entry = |address| Command::ALL.iter().find(|command| command.code() == address).map(|&c| Label::Command(c));
    code.jump_table(None, (0..8).map(|address| entry(address).unwrap_or(Label::Finish(Status::BadCommand))));
    for &status in Status::ALL {
        code.label(Label::Finish(status));
        code.finish(status);
    }
    for &command in Command::ALL {
        code.label(Label::Command(command));
        match command {
            Command::Check => code.call(Label::CheckPoint),
            Command::MulPublic => mul_public(code),
            Command::MulSecret => mul_secret(code),
            Command::Verify => verify(code),
            Command::Sign => sign(code),
            Command::Wipe => wipe(code),
        }
        code.finish(Status::Ok);
    }
    check_point(code, domain);
    code.label(Label::CheckKey);
    code.test(Op::HasKey, ZERO, ZERO);
    code.go(Op::JumpUnless, Label::Finish(Status::NoKey));
    require_unit(code, r::KEY, Status::BadScalar);
    code.ret();
}

/// From 1 to n − 1.
fn require_unit(code: &mut Assembler, register: Register, otherwise: Status) {
    code.require_below(ZERO, register, otherwise);
    code.require_below(register, ORDER, otherwise);
}

/// Refuses a number that the port had no room for.
fn require_whole(code: &mut Assembler, register: Register) {
    if !code.datapath.bits.is_multiple_of(32) {
        code.require_below(register, r::TOO_LONG, Status::BadScalar);
    }
}

/// `CheckPoint` refuses a point at the port that is not of the generator's group, and leaves any other in `ADDEND`.
fn check_point(code: &mut Assembler, domain: &Domain) {
    code.label(Label::CheckPoint);
    code.require_below(r::X, r::PRIME, Status::BadPoint);
    code.require_below(r::Y, r::PRIME, Status::BadPoint);
    let block = Block::new(Modulus::Prime);
    let [x, y] = [r::X, r::Y].map(|coordinate| block.read(coordinate) * block.read(r::PRIME_R2));
    block.write(ADDEND[X], x);
    block.write(ADDEND[Y], y);
    block.write(ADDEND[Z], block.read(ONE));
    block.write(RESULT[0], (x.sqr() + block.read(r::A)) * x + block.read(r::B) - y.sqr());
    code.block(&block);
    code.require_zero(RESULT[0], Status::BadPoint);
    if domain.has_cofactor {
        // n·P bit by bit, since the recoder's quintupling and septupling fail on points of small order.
        code.copy(SUM, ADDEND);
        for bit in (0..domain.n.bits() - 1).rev() {
            code.call(Label::Double);
            if domain.n.bit(bit) {
                code.call(Label::CompleteAdd);
            }
        }
        code.require_zero(SUM[Z], Status::BadPoint);
    }
    code.ret();
}

fn show_point(code: &mut Assembler) {
    code.call(Label::Affine);
    code.copy([r::X, r::Y], RESULT);
}

fn mul_public(code: &mut Assembler) {
    code.call(Label::CheckPoint);
    require_whole(code, r::SCALAR);
    code.copy([BITS], [r::SCALAR]);
    code.call(Label::FeedScalar);
    code.copy(SUM, IDENTITY);
    code.call(Label::NextStep);
    show_point(code);
    code.require_below(ZERO, SUM[Z], Status::Infinity);
}

fn mul_secret(code: &mut Assembler) {
    code.call(Label::CheckPoint);
    code.call(Label::CheckKey);
    code.copy([SECRET], [r::KEY]);
    code.call(Label::SecretProduct);
    show_point(code);
}

/// INVERSE ← R/value mod n, so that a product with it divides by the value.
fn invert_scalar(code: &mut Assembler, value: Register) {
    let block = Block::new(Modulus::Order);
    block.write(INVERSE, block.read(value) * block.read(r::ORDER_R2));
    code.block(&block);
    code.call(Label::Invert(Modulus::Order));
}

fn verify(code: &mut Assembler) {
    code.call(Label::CheckPoint);
    require_whole(code, r::DIGEST);
    require_unit(code, r::R, Status::BadSignature);
    require_unit(code, r::S, Status::BadSignature);
    code.call(Label::Table);
    invert_scalar(code, r::S);
    let block = Block::new(Modulus::Order);
    for (bits, numerator) in RESULT.into_iter().zip([r::R, r::DIGEST]) {
        block.write(bits, bits_for(&block, block.read(numerator) * block.read(INVERSE), r::ALL_ONES));
    }
    code.block(&block);

    // A Z of zero stays zero, so one test at the end finds any chord that failed.
    sum_with_generator(code, false);
    code.test_nonzero(SUM[Z]);
    code.go(Op::JumpIf, Label::CompareSignature);
    sum_with_generator(code, true);

    // The identity gives x = 0, which is no r.
    code.label(Label::CompareSignature);
    code.call(Label::Affine);
    let block = Block::new(Modulus::Order);
    block.write(RESULT[0], block.read(RESULT[0]) * block.read(r::ORDER_R) - block.read(r::R));
    code.block(&block);
    code.require_zero(RESULT[0], Status::BadSignature);
}

fn sign(code: &mut Assembler) {
    code.call(Label::CheckKey);
    require_whole(code, r::DIGEST);

    // A nonce from twice the bits of n has no bias to speak of.
    RANDOM.into_iter().for_each(|register| code.random(register, 0));
    let block = Block::new(Modulus::Order);
    let [lower, upper] = RANDOM.map(|register| block.read(register));
    block.write(SECRET, lower * block.read(r::ORDER_R) + upper * block.read(r::UPPER_WEIGHT));
    code.block(&block);

    code.copy(ADDEND, [r::GENERATOR_X, r::GENERATOR_Y, ONE]);
    code.call(Label::SecretProduct);
    code.call(Label::Affine);
    invert_scalar(code, SECRET);
    let block = Block::new(Modulus::Order);
    let (x, reduce) = (block.read(RESULT[0]), block.read(r::ORDER_R));
    let numerator = block.read(r::DIGEST) * reduce + x * block.read(r::ORDER_R2) * block.read(r::KEY);
    block.write(RESULT[0], x * reduce);
    block.write(RESULT[1], numerator * block.read(INVERSE));
    code.block(&block);

    // A nonce of zero makes both zero.
    RESULT.into_iter().for_each(|register| code.require_below(ZERO, register, Status::Retry));
    code.copy([r::R, r::S], RESULT);
}

fn wipe(code: &mut Assembler) {
    code.together((0..r::FIRST_CONSTANT).map(|address| Instruction::copy(Register(address), ZERO.into())));

    // The units keep their last operands, so give each of them zeros.
    for modulus in [Modulus::Order, Modulus::Prime] {
        let block = Block::new(modulus);
        block.write(BITS, block.read(ZERO).sqr());
        code.block(&block);
    }
    code.call(Label::FillWindow(BITS));
    code.test_nonzero(ZERO);

    // The recoder's trials overwrite two of its memories, and a scalar of zero clears the third.
    for scalar in [r::IRREDUCIBLE, ZERO] {
        code.copy([BITS], [scalar]);
        code.call(Label::FeedScalar);
        code.call(Label::SkipStep);
    }
}
