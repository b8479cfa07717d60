//! Where to reduce: only when a value could outgrow its limbs, a factor, or an element in memory.

use super::{BoundedPlan, IntegerStep, Overflow, Representation};
use crate::interval::two_to;
use crate::{Node, Program, Reduction};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

/// Which nodes are left unreduced: the products, and differences of them, that only such differences read. A difference of
/// two products then takes one reduction, and Karatsuba's three products take two.
fn double_width(program: &Program, r: &Representation) -> Vec<bool> {
    let (nodes, can_fuse) = (&program.nodes, r.product.is_none() && r.shift > 0);
    let mut is_wide: Vec<_> =
        nodes.iter().map(|node| can_fuse && matches!(node, Node::Mul(..) | Node::Sub(..))).collect();
    program.stores.iter().for_each(|&(_, node)| is_wide[node] = false);
    loop {
        let fuses = |node: &Node| matches!(*node, Node::Sub(a, b) if a != b && is_wide[a] && is_wide[b]);
        let stays = |i: usize| {
            let mut readers = nodes.iter().filter(|reader| reader.inputs().contains(&i));
            (matches!(nodes[i], Node::Mul(..)) || fuses(&nodes[i])) && readers.all(fuses)
        };
        let Some(narrow) = (0..nodes.len()).find(|&i| is_wide[i] && !stays(i)) else { return is_wide };
        is_wide[narrow] = false;
    }
}

impl<'r> BoundedPlan<'r> {
    /// The steps of a program.
    pub fn of(program: &Program, r: &'r Representation) -> Result<Self, Overflow> {
        let mut plan = Self { representation: r, steps: Vec::new() };
        let readers = |i: usize| program.nodes.iter().filter(move |node| node.inputs().contains(&i));
        let is_stored = |i: usize| program.stores.iter().any(|&(_, node)| node == i);
        let is_wide = double_width(program, r);
        // The step of each node as it was computed, and as a factor.
        let (mut steps, mut factors) = (Vec::<usize>::new(), vec![None; program.nodes.len()]);
        let mut stores = program.stores.clone();
        for (i, node) in program.nodes.iter().enumerate() {
            let only_multiplied =
                !is_stored(i) && readers(i).all(|reader| matches!(reader, Node::Mul(..) | Node::Times(..)));
            let limit = if only_multiplied { &r.factor } else { &r.stored };
            let step = match *node {
                Node::Load(place) => plan.push(IntegerStep::Load(place))?,
                Node::Zero => plan.push(IntegerStep::Multiple(0))?,
                Node::Add(a, b) => plan.push(IntegerStep::Add(steps[a], steps[b]))?,
                Node::Half(a) => plan.push(IntegerStep::Half(steps[a]))?,
                Node::Times(a, k) => {
                    let factor = plan.settle(factors[a].unwrap_or(steps[a]), &r.factor)?;
                    factors[a] = Some(factor);
                    let product = plan.push(if r.folds {
                        IntegerStep::Times(factor, k)
                    } else {
                        IntegerStep::ShortProduct(factor, k)
                    })?;
                    if r.folds { plan.push(IntegerStep::Fold(product, r.modulus.bits()))? } else { product }
                }
                Node::Sub(a, b) if is_wide[a] => {
                    let difference = plan.push(IntegerStep::Sub(steps[a], steps[b]))?;
                    let k = (-&plan.interval(difference).lo).div_ceil(&(&r.p << r.shift));
                    let wide = plan.push(IntegerStep::AddIfNegative(difference, small(&k), r.shift))?;
                    if is_wide[i] {
                        steps.push(wide);
                        continue;
                    }
                    plan.push(IntegerStep::Montgomery(wide))?
                }
                Node::Sub(a, b) => plan.push(IntegerStep::Sub(steps[a], steps[b]))?,
                Node::Mul(a, b) => {
                    for x in [a, b] {
                        factors[x] = Some(plan.settle(factors[x].unwrap_or(steps[x]), &r.factor)?);
                    }
                    let [a, b] = [a, b].map(|x| factors[x].expect("it was just settled"));
                    let product = plan.push(if r.product.is_some() {
                        IntegerStep::Product(a, b)
                    } else {
                        IntegerStep::Mul(a, b)
                    })?;
                    if is_wide[i] {
                        steps.push(product);
                        continue;
                    }
                    let in_form = r.product.is_none() && r.modulus.reduction() == Reduction::Montgomery;
                    if in_form { plan.push(IntegerStep::Montgomery(product))? } else { product }
                }
            };
            let value = plan.interval(step);
            let has_room = !is_stored(i) && value.lo.abs().max(value.hi.abs()) <= r.room;
            steps.push(if has_room { step } else { plan.settle(step, limit)? });

            // A place is written as soon as nothing will read what it held, so that its value needs no other.
            let is_read = |place| {
                let load = program.nodes.iter().position(|node| *node == Node::Load(place));
                load.is_some_and(|load| load > i || program.nodes[i + 1..].iter().any(|n| n.inputs().contains(&load)))
            };
            let copies = |place| program.stores.iter().any(|&(_, node)| program.nodes[node] == Node::Load(place));
            let last = i + 1 == program.nodes.len();
            for (place, node) in
                stores.extract_if(.., |&mut (at, node)| last || node <= i && !is_read(at) && !copies(at))
            {
                plan.push(IntegerStep::Store(place, steps[node]))?;
            }
        }
        Ok(plan)
    }

    /// A step congruent to `step` that lies between 0 and `limit`.
    fn settle(&mut self, mut step: usize, limit: &BigInt) -> Result<usize, Overflow> {
        let r = self.representation;
        loop {
            let value = self.interval(step);
            let next = if value.is_signed() {
                let k = (-&value.lo).div_ceil(&r.p);
                if &value.hi + &k * &r.p <= *limit.max(&r.room) {
                    let bias = self.push(IntegerStep::Multiple(small(&k)))?;
                    IntegerStep::Add(step, bias)
                } else {
                    IntegerStep::AddIfNegative(step, small(&k.min(limit / &r.p)), 0)
                }
            } else if value.hi <= *limit {
                return Ok(step);
            } else if r.folds && limit.bits() as usize > r.modulus.bits().min(r.width - 1) && r.p < *limit {
                // A fold between limbs is the cheaper for a single carry, and the first one of a whole product.
                let is_carry = value.hi < two_to(r.width + 1) && *limit == two_to(r.width) - 1;
                IntegerStep::Fold(
                    step,
                    if is_carry || value.hi.bits() as usize > r.width + 64 { r.width } else { r.modulus.bits() },
                )
            } else {
                IntegerStep::SubIfAbove(step, small(&value.hi.div_ceil(&(&r.p * 2u32))))
            };
            step = self.push(next)?;
        }
    }
}

fn small(k: &BigInt) -> u64 {
    k.to_u64().expect("the multiples of p in a formula are small")
}
