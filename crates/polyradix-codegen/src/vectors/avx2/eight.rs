//! A program on four of the eight lanes of its operands, each with a point of its own.

use super::WORDS;
use super::builder::{DigitBuilder, Element};
use super::product::{self, HEAVY, LIGHT};
use crate::machine::{Address, AddressBase};
use crate::{Node, Operand, Place, Program};

const LANES: usize = 8;
/// A routine with more products in line would not fit a CPU's cache of decoded instructions, and would lose a third of its speed.
const MOST_IN_LINE: usize = 5;

fn address(Place(operand, slot): Place) -> Address {
    Address::new(AddressBase::Argument(operand), LANES * WORDS * slot)
}

pub fn subroutine(b: &mut DigitBuilder, square: bool) {
    let mut factor = |operand, weight| Element { weights: [weight; 4], ..b.load(address(Place(operand, 0)), LANES) };
    let (x, y) = (factor(Operand::P, if square { LIGHT } else { HEAVY }), factor(Operand::Q, LIGHT));
    let product = if square { b.square(x) } else { b.product(x, y) };
    b.store(address(Place(Operand::Out, 0)), LANES, product);
}

#[derive(Clone, Copy)]
struct Number {
    element: Element,
    /// Where a subroutine can read it.
    at: Option<Address>,
}

impl From<Element> for Number {
    fn from(element: Element) -> Self {
        Self { element, at: None }
    }
}

fn loaded(b: &mut DigitBuilder, at: Address) -> Number {
    Number { element: b.load(at, LANES), at: Some(at) }
}

/// The place of a factor, which is reduced if it has more than the `most` weight.
fn factor(b: &mut DigitBuilder, number: &mut Number, most: i64) -> Address {
    if number.element.weight() > most {
        *number = b.reduce(number.element).into();
    }
    *number.at.get_or_insert_with(|| {
        let area = b.area(LANES);
        b.store(area, LANES, number.element);
        area
    })
}

fn called(b: &mut DigitBuilder, numbers: &mut [Number], factors: [usize; 2]) -> Number {
    let [x, y] = product::lighter_second(factors, |&node| numbers[node].element.weight());
    let (second, first, out) = (factor(b, &mut numbers[y], LIGHT), factor(b, &mut numbers[x], HEAVY), b.area(LANES));
    b.call(if x == y { "call {sqr}" } else { "call {mul}" }, [first, second, out]);
    loaded(b, out)
}

pub fn write(b: &mut DigitBuilder, program: &Program) {
    let calls = program.nodes.iter().filter(|node| matches!(node, Node::Mul(..))).count() > MOST_IN_LINE;
    let mut numbers: Vec<Number> = Vec::new();
    for &node in &program.nodes {
        let of = |node: usize| numbers[node].element;
        let number = match node {
            Node::Load(Place(Operand::Constants, row)) => b.row(row).into(),
            Node::Load(place) => loaded(b, address(place)),
            Node::Zero => Element { words: [b.literal(0); WORDS], weights: [0; 4] }.into(),
            Node::Add(x, y) => b.add_signed(Some(of(x)), of(y), 0, [Some(1); 4]).into(),
            Node::Sub(x, y) => b.add_signed(Some(of(x)), of(y), 0, [Some(-1); 4]).into(),
            Node::Mul(x, y) if calls => called(b, &mut numbers, [x, y]),
            Node::Mul(x, y) if x == y => b.square(of(x)).into(),
            Node::Mul(x, y) => b.product(of(x), of(y)).into(),
            Node::Half(x) => b.half(of(x), 0b1111).into(),
            Node::Times(x, k) => b.times(of(x), k).into(),
        };
        numbers.push(number);
    }
    for &(place, node) in &program.stores {
        let result = b.reduce(numbers[node].element);
        b.store(address(place), LANES, result);
    }
}
