//! Four lanes across one point: the instructions for a [`Schedule`].

use super::builder::{DigitBuilder, Element};
use super::product::LIGHT;
use crate::Operand;
use crate::machine::{Address, AddressBase};
use crate::vectors::schedule::{LaneSums, Layer, Permuted, Schedule, ScheduledVector};
use std::array::from_fn;
use std::collections::HashMap;

fn sum(b: &mut DigitBuilder, vectors: &[Element], forms: &LaneSums, layers: &[Layer]) -> Element {
    let (mut sum, mut permuted) = (None, HashMap::new());
    for &Layer { source, shift, plus, minus } in layers {
        let term = *permuted.entry(source).or_insert_with(|| b.permute(vectors[source.vector], source.order));
        let sign = |lane: usize| i64::from(plus >> lane & 1) - i64::from(minus >> lane & 1);
        sum = Some(b.add_signed(sum, term, shift as u32, from_fn(|lane| forms[lane].as_ref().map(|_| sign(lane)))));
    }
    let sum = sum.expect("a sum has a term");
    let halved =
        forms.iter().rfold(0, |lanes, form| lanes << 1 | u8::from(form.as_ref().is_some_and(|form| form.halved)));
    if halved == 0 { sum } else { b.half(sum, halved) }
}

/// The same products of two permutations of `source`, with the lighter factor of each on the second side if need be.
fn balanced(source: &Element, orders: [Option<[usize; 4]>; 2]) -> [Option<[usize; 4]>; 2] {
    let [mut x, mut y] = orders.map(|order| order.unwrap_or([0, 1, 2, 3]));
    if [x, y].iter().any(|side| side.iter().all(|&lane| source.weights[lane] <= LIGHT)) {
        return orders;
    }
    for (x, y) in x.iter_mut().zip(&mut y).filter(|(x, y)| source.weights[**x] < source.weights[**y]) {
        std::mem::swap(x, y);
    }
    [x, y].map(|order| Some(order).filter(|_| order != [0, 1, 2, 3]))
}

fn product(b: &mut DigitBuilder, vectors: &[Element], x: Permuted, y: Permuted) -> Element {
    let orders =
        if x.vector == y.vector { balanced(&vectors[x.vector], [x.order, y.order]) } else { [x.order, y.order] };
    let first = b.permute(vectors[x.vector], orders[0]);
    if x == y {
        return b.square(first);
    }
    let second = b.permute(vectors[y.vector], orders[1]);
    b.product(first, second)
}

pub fn write(b: &mut DigitBuilder, schedule: &Schedule) {
    let (argument, mut vectors) = (|operand| Address::new(AddressBase::Argument(operand), 0), Vec::new());
    for vector in &schedule.vectors {
        vectors.push(match *vector {
            ScheduledVector::Load(Operand::Constants, row) => b.row(row),
            ScheduledVector::Load(operand, _) => b.load(argument(operand), 4),
            ScheduledVector::Sum(ref forms, ref layers) => sum(b, &vectors, forms, layers),
            ScheduledVector::Product(x, y) => product(b, &vectors, x, y),
        });
    }
    let result = b.reduce(vectors.pop().expect("there is a result"));
    b.store(argument(schedule.result), 4, result);
}
