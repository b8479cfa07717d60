//! AVX2 instructions on values, and elements made of those.

use super::WORDS;
use crate::Operand;
use crate::abi::{self, Literals};
use crate::machine::{Address, AddressBase, Listing, Location, Machine, SideEffect, Use, Value};
use std::array::from_fn;

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub mnemonic: &'static str,
    pub immediate: Option<u8>,
}

/// One element in each of four lanes. A lane that nothing will read has the weight 0, whatever it holds.
#[derive(Clone, Copy)]
pub struct Element {
    pub words: [Value; WORDS],
    pub weights: [i64; 4],
}

impl Element {
    pub fn reduced(words: [Value; WORDS]) -> Self {
        Self { words, weights: [1; 4] }
    }

    pub fn weight(&self) -> i64 {
        self.weights.into_iter().fold(0, i64::max)
    }
}

pub struct DigitBuilder<'a> {
    machine: Machine<Instruction>,
    literals: &'a mut Literals,
}

impl<'a> DigitBuilder<'a> {
    pub fn new(literals: &'a mut Literals) -> Self {
        Self { machine: Machine::new(4, 0), literals }
    }

    fn define(&mut self, mnemonic: &'static str, inputs: &[Use], immediate: Option<u8>) -> Value {
        let value = self.machine.value();
        let operands = [&[Use::Defines(value)], inputs].concat();
        self.machine.push(Instruction { mnemonic, immediate }, operands, SideEffect::None);
        value
    }

    pub fn binary(&mut self, mnemonic: &'static str, a: Value, b: Value) -> Value {
        self.define(mnemonic, &[Use::Register(a), Use::RegisterOrMemory(b)], None)
    }

    pub fn shift(&mut self, mnemonic: &'static str, a: Value, bits: u32) -> Value {
        self.define(mnemonic, &[Use::Register(a)], Some(bits as u8))
    }

    /// The halves of words that have a bit in `halves` from b, and the others from a.
    pub fn blend(&mut self, a: Value, b: Value, halves: u8) -> Value {
        self.define("vpblendd", &[Use::Register(a), Use::RegisterOrMemory(b)], Some(halves))
    }

    /// The high half of each word in the place of the low one, and the low one in its place.
    pub fn exchange_halves(&mut self, a: Value) -> Value {
        self.define("vpshufd", &[Use::RegisterOrMemory(a)], Some(0b10_11_00_01))
    }

    /// Lane `order[i]` of a in each lane i.
    pub fn permute(&mut self, a: Element, order: Option<[usize; 4]>) -> Element {
        let Some(order) = order else { return a };
        let encoded = |places: [usize; 4]| places.iter().rfold(0, |bits, &place| bits << 2 | place as u8);
        // A shuffle that stays within 128 bits takes one cycle, and one across them up to six.
        let (mnemonic, immediate) = match order {
            [a @ ..2, b @ ..2, c, d] if [c, d] == [a + 2, b + 2] => {
                ("vpshufd", encoded([2 * a, 2 * a + 1, 2 * b, 2 * b + 1]))
            }
            _ => ("vpermq", encoded(order)),
        };
        let words = a.words.map(|word| self.define(mnemonic, &[Use::RegisterOrMemory(word)], Some(immediate)));
        Element { words, weights: order.map(|lane| a.weights[lane]) }
    }

    fn constant(offset: usize) -> Address {
        Address::new(AddressBase::Argument(Operand::Constants), offset)
    }

    pub fn lanes(&mut self, words: [i64; 4]) -> Value {
        let address = Self::constant(self.literals.place_all(&words.map(i64::cast_unsigned)));
        self.machine.held(Location::Memory(address))
    }

    pub fn literal(&mut self, word: i64) -> Value {
        self.lanes([word; 4])
    }

    /// The word of an even and an odd digit, in every lane.
    pub fn halves(&mut self, of_digit: impl Fn(usize) -> i64) -> Value {
        self.literal(of_digit(1) << 32 | of_digit(0) & 0xffff_ffff)
    }

    /// A row of the constants, in every lane.
    pub fn row(&mut self, row: usize) -> Element {
        let at = |i| Use::At(Self::constant(row * abi::ROW + i));
        Element::reduced(from_fn(|i| self.define("vpbroadcastq", &[at(i)], None)))
    }

    /// The elements whose words are `lanes` apart.
    pub fn load(&mut self, address: Address, lanes: usize) -> Element {
        Element::reduced(from_fn(|i| self.machine.held(Location::Memory(address.plus(i * lanes)))))
    }

    pub fn store(&mut self, address: Address, lanes: usize, a: Element) {
        assert!(a.weight() <= 1 || address.base == AddressBase::Frame, "an element in an operand is reduced");
        (0..WORDS).for_each(|i| self.machine.store(address.plus(i * lanes), a.words[i]));
    }

    /// Room in the frame for elements whose words are `lanes` apart.
    pub fn area(&mut self, lanes: usize) -> Address {
        self.machine.area(WORDS * lanes / 4)
    }

    /// `line` calls a subroutine with these for P, Q and Out.
    pub fn call(&mut self, line: &'static str, operands: [Address; 3]) {
        self.machine.push(
            Instruction { mnemonic: line, immediate: None },
            operands.map(Use::At).into(),
            SideEffect::Call,
        );
    }

    pub fn finish(self) -> Listing<Instruction> {
        self.machine.allocate(&(0..16).collect::<Vec<_>>())
    }
}
