//! A public k·P, step by step as the recoder asks. P is `ADDEND`, and Q is `SUM`.

use super::points::scaling;
use crate::assembler::{Assembler, Label};
use crate::domain::Domain;
use crate::isa::{Instruction, Op, RECODER_WORD};
use crate::registers::{ADDEND, BITS, CHORD, ZERO};
use polyradix_formulas::Base;
use polyradix_formulas::point::{Y, Z};

pub fn define(code: &mut Assembler, domain: &Domain) {
    // Gives the recoder the scalar in BITS.
    code.label(Label::FeedScalar);
    (0..code.datapath.bits.div_ceil(RECODER_WORD)).for_each(|_| code.call(Label::FeedWord));
    code.ret();
    code.label(Label::FeedWord);
    (0..RECODER_WORD).for_each(|_| code.together([Instruction::new(Op::ShiftRight, BITS, BITS, ZERO)]));
    code.feed();
    code.ret();

    // Carries out every step. The table is in the order of mbns_pkg's operations.
    code.label(Label::NextStep);
    code.go(Op::Dispatch, Label::Steps);
    code.ret();
    let steps = Base::SMALL.map(Label::Scale).into_iter().chain([Label::Add, Label::Subtract]);
    code.jump_table(Some(Label::Steps), steps.clone());

    // P has the generator's order, so none of these fails.
    for base in Base::SMALL {
        code.label(Label::Scale(base));
        code.block(&scaling(domain, ADDEND, ADDEND, base));
        code.jump(Label::NextStep);
    }

    let negation = [Instruction::new(Op::Sub, ADDEND[Y], ZERO, ADDEND[Y])];
    code.label(Label::Subtract);
    code.together(negation);
    code.call(Label::GuardedAdd);
    code.together(negation);
    code.jump(Label::NextStep);
    code.label(Label::Add);
    code.call(Label::GuardedAdd);
    code.jump(Label::NextStep);

    // Every failure of the chord leaves Z = 0, so only that needs mending.
    code.label(Label::GuardedAdd);
    code.call(Label::Chord);
    code.test_nonzero(CHORD[Z]);
    code.go(Op::JumpUnless, Label::Mend);
    code.jump(Label::TakeChord);

    // Takes every step, and does nothing.
    code.label(Label::SkipStep);
    code.go(Op::Dispatch, Label::SkipSteps);
    code.ret();
    code.jump_table(Some(Label::SkipSteps), steps.map(|_| Label::SkipStep));
}
