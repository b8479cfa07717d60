//! Four lanes across one point: the instructions for a [`Schedule`], with the interval of each lane.

use super::builder::{EXACT, Limb, LimbRange, Mask, Opcode, VectorBuilder, VectorLimbs};
use super::schedule::{LaneOf, LaneSum, LaneSums, Layer, Permuted, Schedule, ScheduledVector};
use super::{Routine, product};
use crate::abi::Entry;
use crate::bounds::Overflow;
use crate::machine::{Address, AddressBase, LoadSpan, Location, SideEffect, Use};
use crate::{Interval, Operand};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;
use std::collections::HashMap;

/// What the limbs of a point may be between routines.
const LOOSE: LimbRange = LimbRange { lo: -(1 << 60), hi: 1 << 60 };

/// How the operands of a routine lie in memory.
#[derive(Clone, Copy)]
pub struct OperandLayout {
    /// The most multiples of p in a coordinate of a point.
    pub point_multiples: u64,
    pub entry_lanes: usize,
    /// Whether the result is an entry, as Q is, and not a point.
    pub gives_entry: bool,
}

struct Writer<'a> {
    b: VectorBuilder<'a>,
    /// The limbs of each vector so far, and the interval of each lane.
    vectors: Vec<(VectorLimbs, [Interval; 4])>,
    /// The permutations made so far, of vectors as they are and of carried ones.
    permuted: HashMap<(Permuted, bool), VectorLimbs>,
}

fn mask_of(forms: &LaneSums, test: impl Fn(usize, &LaneSum) -> bool) -> u8 {
    (0..4).filter(|&i| forms[i].as_ref().is_some_and(|form| test(i, form))).fold(0, |mask, i| mask | 1 << i)
}

impl Writer<'_> {
    fn limbs(&mut self, source @ Permuted { vector, order }: Permuted, carried: bool) -> VectorLimbs {
        if let Some(known) = self.permuted.get(&(source, carried)) {
            return known.clone();
        }
        let limbs = match order {
            Some(_) => self
                .limbs(Permuted { vector, order: None }, carried)
                .into_iter()
                .map(|limb| self.b.permute(limb, order, None))
                .collect(),
            None if carried => self.b.carried(&self.vectors[vector].0),
            None => self.vectors[vector].0.clone(),
        };
        self.permuted.entry((source, carried)).or_insert(limbs).clone()
    }

    /// The sum of the layers, with the multiple of p that puts each lane between 0 and `limit`.
    fn sum(
        &mut self,
        forms: &LaneSums,
        layers: &[Layer],
        limit: &BigInt,
    ) -> Result<(VectorLimbs, [Interval; 4]), Overflow> {
        let r = self.b.r;
        let range = |form: &Option<LaneSum>| {
            let terms = form.iter().flat_map(|form| &form.terms);
            terms.fold(Interval::only(BigInt::ZERO), |sum, (&LaneOf { vector, lane }, &c)| {
                &sum + &self.vectors[vector].1[lane].times(&c.into())
            })
        };
        let mut ranges = forms.each_ref().map(range);
        let (live, halved) = (mask_of(forms, |_, _| true), mask_of(forms, |_, form| form.halved));
        let mask = |lanes: u8| if lanes == live { Mask::All } else { Mask::Only(lanes) };
        let k = ranges.iter().map(|range| (-&range.lo).div_ceil(&r.p)).max().and_then(|k| k.to_u64()).unwrap_or(0);
        let bias = Interval::only(&r.p * k);
        // A bias in every lane costs no instruction.
        let biased = mask_of(forms, |i, _| ranges[i].is_signed() || &ranges[i].hi + &bias.hi <= *limit);
        for i in (0..4).filter(|i| live >> i & 1 == 1) {
            let range = if biased >> i & 1 == 1 { &ranges[i] + &bias } else { ranges[i].clone() };
            ranges[i] = if halved >> i & 1 == 1 { r.half(&range) } else { range };
            r.require("a lane", &ranges[i], limit)?;
        }

        let keep = |lanes: u8| Some(lanes).filter(|&lanes| lanes != live);
        let mut sum: Option<VectorLimbs> = (k > 0)
            .then(|| self.b.multiple(k).into_iter().map(|limb| self.b.permute(limb, None, keep(biased))).collect());
        for &Layer { source: source @ Permuted { vector, order }, shift, plus, minus } in layers {
            let is_shared = layers.iter().filter(|layer| layer.source == source).count() > 1;
            if sum.is_none() && minus == 0 && shift == 0 {
                let (limbs, order) =
                    if is_shared { (self.limbs(source, false), None) } else { (self.vectors[vector].0.clone(), order) };
                sum = Some(limbs.into_iter().map(|limb| self.b.permute(limb, order, keep(plus))).collect());
                continue;
            }
            let (terms, before) =
                (self.limbs(source, false), sum.unwrap_or_else(|| vec![self.b.zero(); self.b.limbs()]));
            let add = |(sum, term): (Limb, Limb)| {
                let term = if shift > 0 { self.b.shift_left(term, shift) } else { term };
                let signs = [(plus, false), (minus, true)].into_iter().filter(|&(lanes, _)| lanes != 0);
                signs.fold(sum, |sum, (lanes, subtract)| self.b.add_in(mask(lanes), subtract, sum, term))
            };
            sum = Some(before.into_iter().zip(terms).map(add).collect());
        }
        let sum = sum.expect("a sum has a term");
        Ok((if halved == 0 { sum } else { self.b.half(mask(halved), &sum) }, ranges))
    }
}

pub fn routine(
    mut b: VectorBuilder,
    schedule: &Schedule,
    entry: Entry,
    OperandLayout { point_multiples, entry_lanes, gives_entry }: OperandLayout,
) -> Result<Routine, Overflow> {
    let (r, argument) = (b.r, |operand| Address::new(AddressBase::Argument(operand), 0));
    let everywhere = |most: &BigInt| [(); 4].map(|()| Interval::up_to(most.clone()));
    let largest = &r.p * point_multiples;
    let result = if gives_entry { &r.stored } else { &largest };
    let copy = |b: &mut VectorBuilder, to: &[Limb], from: &[Limb]| {
        for (to, from) in to.iter().zip(from) {
            b.require(from.range, to.range);
            b.machine.push(
                Opcode::Copy.into(),
                vec![Use::Register(to.value), Use::RegisterOrMemory(from.value)],
                SideEffect::Order,
            );
        }
    };
    // A short point stays in the first registers from one repetition to the next.
    let reserved = if entry == Entry::Repeated && b.limbs() <= 5 { b.limbs() } else { 0 };
    let held: VectorLimbs =
        (0..reserved).map(|i| Limb { value: b.machine.held(Location::Register(i)), range: LOOSE }).collect();
    let point = b.load(argument(Operand::P), 4, LOOSE);
    copy(&mut b, &held, &point);
    if entry == Entry::Repeated {
        b.machine.push(Opcode::Repeat.into(), Vec::new(), SideEffect::Order);
    }

    let mut w = Writer { b, vectors: Vec::new(), permuted: HashMap::new() };
    for (i, vector) in schedule.vectors.iter().enumerate() {
        let next = match *vector {
            ScheduledVector::Load(Operand::P, _) => {
                (if reserved > 0 { held.clone() } else { point.clone() }, everywhere(&largest))
            }
            ScheduledVector::Load(Operand::Constants, row) => (w.b.row(row), everywhere(&r.p)),
            ScheduledVector::Load(operand, _) => {
                let span = if entry_lanes == 2 { LoadSpan::Pair } else { LoadSpan::Whole };
                (w.b.load(Address { span, ..argument(operand) }, entry_lanes, EXACT), everywhere(&r.stored))
            }
            ScheduledVector::Sum(ref forms, ref layers) => {
                w.sum(forms, layers, if i + 1 == schedule.vectors.len() { result } else { &r.factor })?
            }
            ScheduledVector::Product(x, y) => {
                let (first, second) = (w.limbs(x, true), w.limbs(y, true));
                let most = r.product.as_ref().expect("vectors make their products in one step");
                (product::product(&mut w.b, &first, (x != y).then_some(&second))?, everywhere(most))
            }
        };
        w.vectors.push(next);
    }

    let (mut b, mut result, to) = (w.b, w.vectors.pop().expect("there is a result").0, argument(schedule.result));
    if gives_entry {
        let carried = b.carried(&result);
        result = b.exact(&carried);
    }
    if reserved > 0 {
        copy(&mut b, &held, &result);
    } else if gives_entry && entry_lanes == 2 {
        for (i, limb) in result.iter().enumerate() {
            b.machine.push(
                Opcode::StorePair.into(),
                vec![Use::At(to.plus(2 * i)), Use::Register(limb.value)],
                SideEffect::Order,
            );
        }
    } else {
        b.store(to, &result, LOOSE);
    }
    if entry == Entry::Repeated {
        b.machine.push(Opcode::Until.into(), Vec::new(), SideEffect::Order);
    }
    b.store(to, &held, LOOSE);
    b.finish(entry, reserved)
}
