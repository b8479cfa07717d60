//! Inversion by Fermat's theorem, which takes the same cycles for every element.

use crate::assembler::{Assembler, Label};
use crate::block::{Block, Value};
use crate::domain::Domain;
use crate::isa::Modulus;
use crate::registers::INVERSE;
use num_bigint::BigUint;

const EXPONENT_WINDOW: u64 = 4;

/// `Invert` replaces `INVERSE` by its inverse, in Montgomery's form.
pub fn define(code: &mut Assembler, domain: &Domain) {
    for modulus in [Modulus::Prime, Modulus::Order] {
        code.label(Label::Invert(modulus));
        let block = Block::new(modulus);
        block.write(INVERSE, power(block.read(INVERSE), &(domain.modulus(modulus) - 2u32)));
        code.block(&block);
        code.ret();
    }
}

/// The exponent's leading run of ones by the chain of Itoh and Tsujii, and the rest by sliding windows.
fn power<'b>(x: Value<'b>, exponent: &BigUint) -> Value<'b> {
    let square = x.sqr();
    let odd_powers: Vec<_> =
        std::iter::successors(Some(x), |&power| Some(power * square)).take(1 << (EXPONENT_WINDOW - 1)).collect();
    let run = (0..exponent.bits()).rev().take_while(|&bit| exponent.bit(bit)).count() as u64;
    let (mut result, mut left) = (x.pow_ones(run, Value::sqr_times), exponent.bits() - run);
    while left > 0 {
        let lowest = (left.saturating_sub(EXPONENT_WINDOW)..left).find(|&bit| exponent.bit(bit));
        (result, left) = match lowest.filter(|_| exponent.bit(left - 1)) {
            Some(lowest) => {
                let place = (lowest + 1..left).rev().fold(0, |place, bit| 2 * place + usize::from(exponent.bit(bit)));
                (result.sqr_times(left - lowest) * odd_powers[place], lowest)
            }
            None => (result.sqr(), left - 1),
        };
    }
    result
}
