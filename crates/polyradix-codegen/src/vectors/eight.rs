//! Eight lanes, each with a point of its own. Sums are limb by limb, and carries wait until a product or a store.

use super::builder::{EXACT, LimbRange, Mask, Opcode, VectorBuilder, VectorLimbs, VectorOp};
use super::{Routine, product};
use crate::abi::Entry;
use crate::bounds::{BoundedPlan, IntegerStep, Overflow};
use crate::machine::{Address, AddressBase, SideEffect, Use};
use crate::{Operand, Place, Program};
use std::collections::HashMap;

/// What the limbs of a factor, and of a product, may be where they are passed.
const CARRIED: LimbRange = LimbRange::SIGNED_WORD;
const LOOSE: LimbRange = LimbRange { lo: 0, hi: 1 << 58 };

fn argument(operand: Operand) -> Address {
    Address::new(AddressBase::Argument(operand), 0)
}

pub fn subroutine(mut b: VectorBuilder, square: bool) -> Result<Routine, Overflow> {
    let [x, y] = [Operand::P, Operand::Q].map(|operand| b.load(argument(operand), 8, CARRIED));
    let out = product::product(&mut b, &x, (!square).then_some(&y))?;
    b.store(argument(Operand::Out), &out, LOOSE);
    b.finish(Entry::Subroutine, 0)
}

fn limbwise(b: &mut VectorBuilder, mask: Mask, subtract: bool, x: &VectorLimbs, y: &VectorLimbs) -> VectorLimbs {
    x.iter().zip(y).map(|(&x, &y)| b.add_in(mask, subtract, x, y)).collect()
}

fn add_if_negative(b: &mut VectorBuilder, x: &VectorLimbs, k: u64) -> VectorLimbs {
    let (top, multiple) = (b.carried(x)[x.len() - 1], b.multiple(k));
    b.test(Mask::All, top, i64::MIN);
    limbwise(b, Mask::Tested, false, x, &multiple)
}

pub fn routine(mut b: VectorBuilder, program: &Program, entry: Entry, inline: bool) -> Result<Routine, Overflow> {
    let (plan, limbs) = (BoundedPlan::of(program, b.r)?, b.limbs());
    let address = |Place(operand, slot)| argument(operand).plus(8 * limbs * slot);
    if entry == Entry::Repeated {
        b.machine.push(Opcode::Repeat.into(), Vec::new(), SideEffect::Order);
    }
    // Each number, and where it lies as a factor.
    let mut numbers: Vec<(VectorLimbs, Option<Address>)> = Vec::new();
    let mut factors = HashMap::new();
    for (step, _) in plan.steps() {
        let of = |step: usize| &numbers[step].0;
        let number = match *step {
            IntegerStep::Load(Place(Operand::Constants, row)) => (b.row(row), None),
            IntegerStep::Load(place) => (b.load(address(place), 8, EXACT), Some(address(place))),
            IntegerStep::Store(place, x) => {
                let carried = b.carried(of(x));
                let exact = b.exact(&carried);
                b.store(address(place), &exact, EXACT);
                numbers[x] = (exact, numbers[x].1.or((place.0 != Operand::Out).then_some(address(place))));
                (Vec::new(), None)
            }
            IntegerStep::Multiple(0) => (vec![b.zero(); limbs], None),
            IntegerStep::Multiple(k) => (b.multiple(k), None),
            IntegerStep::Add(x, y) => (limbwise(&mut b, Mask::All, false, of(x), of(y)), None),
            IntegerStep::Sub(x, y) => (limbwise(&mut b, Mask::All, true, of(x), of(y)), None),
            IntegerStep::Half(x) => (b.half(Mask::All, of(x)), None),
            IntegerStep::AddIfNegative(x, k, _) => (add_if_negative(&mut b, of(x), k), None),
            IntegerStep::SubIfAbove(x, k) => {
                let multiple = b.multiple(k);
                let less = limbwise(&mut b, Mask::All, true, of(x), &multiple);
                (add_if_negative(&mut b, &less, k), None)
            }
            IntegerStep::ShortProduct(x, k) => {
                let (first, second) =
                    (factors.entry(x).or_insert_with(|| b.carried(of(x))).clone(), [b.literal(k.into())]);
                (product::product(&mut b, &first, Some(&second))?, None)
            }
            IntegerStep::Product(x, y) if inline => {
                let [first, second] =
                    [x, y].map(|step| factors.entry(step).or_insert_with(|| b.carried(of(step))).clone());
                (product::product(&mut b, &first, (x != y).then_some(&second))?, None)
            }
            IntegerStep::Product(x, y) => {
                let [first, second] = [x, y].map(|step| {
                    let (number, at) = &mut numbers[step];
                    *at.get_or_insert_with(|| {
                        let (area, carried) = (b.machine.area(limbs), b.carried(number));
                        b.store(area, &carried, CARRIED);
                        area
                    })
                });
                let (out, call) =
                    (b.machine.area(limbs), VectorOp { immediate: (x == y).into(), ..Opcode::Call.into() });
                b.machine.push(call, [first, second, out].map(Use::At).into(), SideEffect::Call);
                (b.load(out, 8, LOOSE), None)
            }
            IntegerStep::Times(..) | IntegerStep::Mul(..) | IntegerStep::Montgomery(_) | IntegerStep::Fold(..) => {
                unreachable!("vectors make a product in one step")
            }
        };
        numbers.push(number);
    }
    if entry == Entry::Repeated {
        b.machine.push(Opcode::Until.into(), Vec::new(), SideEffect::Order);
    }
    b.finish(entry, 0)
}
