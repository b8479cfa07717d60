//! Which product of a formula goes in which of four lanes, and how its factors get there.
//!
//! Between products a formula is linear. So each factor is a sum of lanes of earlier vectors, and four such sums are
//! made together, in layers: one permutation of one vector, added in some lanes and subtracted in others. The search
//! tries every order of the lanes for the fewest instructions.

use crate::{Node, Operand, Place, Program};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LaneOf {
    pub vector: usize,
    pub lane: usize,
}

/// Σ coefficient·lane over lanes of vectors, perhaps halved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LaneSum {
    pub terms: BTreeMap<LaneOf, i64>,
    pub halved: bool,
}

impl LaneSum {
    fn lane(vector: usize, lane: usize) -> Self {
        Self { terms: [(LaneOf { vector, lane }, 1)].into(), halved: false }
    }

    fn combined(&self, other: &Self, sign: i64) -> Self {
        let mut sum = Self { terms: BTreeMap::new(), halved: self.halved || other.halved };
        for (form, sign) in [(self, 1), (other, sign)] {
            for (&lane, coefficient) in &form.terms {
                *sum.terms.entry(lane).or_default() += (sign * coefficient) << u8::from(sum.halved && !form.halved);
            }
        }
        sum.terms.retain(|_, coefficient| *coefficient != 0);
        sum
    }

    fn as_lane(&self) -> Option<LaneOf> {
        self.terms
            .first_key_value()
            .filter(|&(_, &c)| c == 1 && self.terms.len() == 1 && !self.halved)
            .map(|(&lane, _)| lane)
    }
}

/// A vector with its lanes in another order, unless that is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Permuted {
    pub vector: usize,
    pub order: Option<[usize; 4]>,
}

/// A permuted vector times 2^shift, added in the lanes of `plus` and subtracted in those of `minus`.
#[derive(Clone, Copy, Debug)]
pub struct Layer {
    pub source: Permuted,
    pub shift: usize,
    pub plus: u8,
    pub minus: u8,
}

/// The forms of the lanes that matter.
pub type LaneSums = [Option<LaneSum>; 4];

#[derive(Clone, Debug)]
pub enum ScheduledVector {
    /// P or Q, or a constant in every lane.
    Load(Operand, usize),
    Sum(Box<LaneSums>, Vec<Layer>),
    Product(Permuted, Permuted),
}

/// A program as operations on vectors of four lanes. It suits every field.
#[derive(Clone, Debug)]
pub struct Schedule {
    /// The last is a sum, and the result.
    pub(super) vectors: Vec<ScheduledVector>,
    pub(super) result: Operand,
    /// What it computes.
    pub program: Program,
}

/// About how many instructions a limb the carries of a factor take.
const CARRY: usize = 2;

fn orders() -> impl Iterator<Item = [usize; 4]> {
    let all = (0..256).map(|i: usize| [i >> 6, i >> 4 & 3, i >> 2 & 3, i & 3]);
    all.filter(|order| order.iter().fold(0, |seen, lane| seen | 1 << lane) == 15)
}

/// `items[i]` in lane `order[i]`.
fn placed<T>(items: impl IntoIterator<Item = T>, order: [usize; 4]) -> [Option<T>; 4] {
    let mut lanes = [const { None }; 4];
    items.into_iter().zip(order).for_each(|(item, lane)| lanes[lane] = Some(item));
    lanes
}

impl Schedule {
    /// The schedule of a program whose operands each have at most four elements, and which writes one of them.
    pub fn of(program: &Program) -> Self {
        let mut schedule = Self { vectors: Vec::new(), result: program.stores[0].0.0, program: program.clone() };
        let mut known: Vec<Option<LaneSum>> = vec![None; program.nodes.len()];
        for (i, node) in program.nodes.iter().enumerate() {
            if let Node::Load(place) = *node {
                known[i] = Some(schedule.load(place));
            }
        }
        // The products still to come after each node, at the most.
        let mut depth = vec![0; program.nodes.len()];
        for (i, node) in program.nodes.iter().enumerate().rev() {
            let own = depth[i] + usize::from(matches!(node, Node::Mul(..)));
            node.inputs().into_iter().for_each(|input| depth[input] = depth[input].max(own));
        }
        // What an operation in place does not write, it keeps.
        let kept =
            (schedule.result == Operand::P).then(|| [0, 1, 2, 3].map(|slot| schedule.load(Place(Operand::P, slot))));
        let result = |known: &[Option<LaneSum>]| {
            let (forms, mut result) =
                (linear(program, known), kept.clone().map_or([const { None }; 4], |kept| kept.map(Some)));
            program
                .stores
                .iter()
                .try_for_each(|&(Place(_, slot), node)| forms[node].clone().map(|form| result[slot] = Some(form)))?;
            Some(result)
        };
        loop {
            let forms = linear(program, &known);
            let factors = |i: usize| match program.nodes[i] {
                Node::Mul(a, b) if forms[i].is_none() => Some((i, [forms[a].clone()?, forms[b].clone()?])),
                _ => None,
            };
            let mut ready: Vec<_> = (0..forms.len()).filter_map(factors).collect();
            ready.sort_by_key(|&(i, _)| std::cmp::Reverse(depth[i]));
            ready.truncate(4);
            if ready.is_empty() {
                let sum = schedule.sum(
                    &result(&known).expect("every product is made").map(|form| form.map(|form| schedule.reused(form))),
                );
                schedule.vectors.push(sum.1);
                return schedule;
            }
            let with_lanes = |known: &mut [Option<LaneSum>], vector: usize, order: [usize; 4]| {
                ready.iter().zip(order).for_each(|(&(i, _), lane)| known[i] = Some(LaneSum::lane(vector, lane)));
            };
            // The last step can leave its products where the result wants them.
            let afterwards = |order| {
                let mut known = known.clone();
                with_lanes(&mut known, usize::MAX, order);
                result(&known).map_or(0, |forms| schedule.sum(&forms).0)
            };
            let pairs: Vec<_> = ready.iter().map(|(_, pair)| pair.clone().map(|form| schedule.reused(form))).collect();
            let (order, vectors) =
                schedule.step(&pairs, &orders().map(|order| (order, afterwards(order))).collect::<Vec<_>>());
            schedule.vectors.extend(vectors);
            with_lanes(&mut known, schedule.vectors.len() - 1, order);
        }
    }

    /// The steps of four products that it takes.
    pub fn depth(&self) -> usize {
        self.vectors.iter().filter(|vector| matches!(vector, ScheduledVector::Product(..))).count()
    }

    fn load(&mut self, Place(operand, slot): Place) -> LaneSum {
        let (row, lane) = if operand == Operand::Constants { (slot, 0) } else { (0, slot) };
        let known = self
            .vectors
            .iter()
            .position(|vector| matches!(*vector, ScheduledVector::Load(o, r) if (o, r) == (operand, row)));
        let vector = known.unwrap_or_else(|| {
            self.vectors.push(ScheduledVector::Load(operand, row));
            self.vectors.len() - 1
        });
        LaneSum::lane(vector, lane)
    }

    /// The lane of an earlier sum that is `form`, if there is one.
    fn reused(&self, form: LaneSum) -> LaneSum {
        let holds = |(vector, sum): (usize, &ScheduledVector)| {
            let ScheduledVector::Sum(forms, _) = sum else { return None };
            Some(LaneSum::lane(vector, forms.iter().position(|known| known.as_ref() == Some(&form))?))
        };
        self.vectors.iter().enumerate().find_map(holds).filter(|_| form.as_lane().is_none()).unwrap_or(form)
    }

    /// A vector with these of its lanes in the lanes that matter.
    fn permuted(&self, vector: usize, lanes: [Option<usize>; 4]) -> Permuted {
        let order = [0, 1, 2, 3].map(|i| lanes[i].unwrap_or(i));
        let is_uniform = matches!(self.vectors.get(vector), Some(ScheduledVector::Load(Operand::Constants, _)));
        Permuted { vector, order: Some(order).filter(|_| order != [0, 1, 2, 3] && !is_uniform) }
    }

    /// The sum with these forms, and its instructions for each limb. The newest vector comes last.
    fn sum(&self, forms: &LaneSums) -> (usize, ScheduledVector) {
        // A small coefficient is that many additions. Each term is a vector, a shift, a sign and a lane.
        let mut terms = forms.each_ref().map(|form| {
            let each = form.iter().flat_map(|form| &form.terms).flat_map(|(&LaneOf { vector, lane }, &c)| {
                let shifts = if c.abs() <= 3 {
                    vec![0; c.unsigned_abs() as usize]
                } else {
                    (0..8).filter(|bit| c.abs() >> bit & 1 == 1).collect()
                };
                shifts.into_iter().map(move |shift| (vector, shift, c < 0, lane))
            });
            let mut terms: Vec<_> = each.collect();
            terms.sort();
            terms
        });
        let (mut layers, mut cost) = (Vec::<Layer>::new(), 0);
        while let Some((vector, shift, ..)) = terms.iter().filter_map(|terms| terms.first().copied()).min() {
            let (mut lanes, mut signs) = ([None; 4], [0; 2]);
            for (i, terms) in terms.iter_mut().enumerate() {
                if terms.first().is_some_and(|term| (term.0, term.1) == (vector, shift)) {
                    let (.., negative, lane) = terms.remove(0);
                    lanes[i] = Some(lane);
                    signs[usize::from(negative)] |= 1 << i;
                }
            }
            let serves = |Permuted { vector: known, order }: Permuted| {
                known == vector && (0..4).all(|i| lanes[i].is_none_or(|lane| lane == order.map_or(i, |order| order[i])))
            };
            let earlier = layers.iter().map(|layer| layer.source).find(|&source| serves(source));
            let source = earlier.unwrap_or(self.permuted(vector, lanes));
            let is_free = layers.is_empty() && signs[1] == 0;
            cost += usize::from(earlier.is_none() && source.order.is_some()) + usize::from(shift > 0);
            cost += signs.iter().filter(|&&lanes| lanes != 0 && !is_free).count();
            layers.push(Layer { source, shift, plus: signs[0], minus: signs[1] });
        }
        (cost, ScheduledVector::Sum(Box::new(forms.clone()), layers))
    }

    /// The factors with these forms, with the sum that it takes to make them as vector number `next`, and the cost.
    fn side(&self, forms: &LaneSums, next: usize) -> (usize, Permuted, Option<ScheduledVector>) {
        let lanes = forms.each_ref().map(|form| form.as_ref().and_then(LaneSum::as_lane));
        let is_carried = |&LaneOf { vector, .. }: &LaneOf| {
            let alone = forms
                .iter()
                .zip(lanes)
                .all(|(form, lane)| form.is_none() || lane.is_some_and(|lane| lane.vector == vector));
            alone
                && matches!(
                    self.vectors[vector],
                    ScheduledVector::Sum(..) | ScheduledVector::Load(Operand::Q | Operand::Constants, _)
                )
        };
        if let Some(LaneOf { vector, .. }) = lanes.into_iter().flatten().next().filter(is_carried) {
            let factors = self.permuted(vector, lanes.map(|lane| Some(lane?.lane)));
            return (usize::from(factors.order.is_some()), factors, None);
        }
        let (cost, sum) = self.sum(forms);
        (cost + CARRY, Permuted { vector: next, order: None }, Some(sum))
    }

    /// The cheapest vectors that multiply each pair, and the lane of each product. `orders` has what each order of the
    /// products costs later.
    fn step(&self, pairs: &[[LaneSum; 2]], orders: &[([usize; 4], usize)]) -> ([usize; 4], Vec<ScheduledVector>) {
        let next = self.vectors.len();
        let mut distinct: Vec<&LaneSum> = Vec::new();
        for form in pairs.iter().flatten() {
            if !distinct.contains(&form) {
                distinct.push(form);
            }
        }
        // With four factors or fewer, one sum can hold them all.
        let whole = |&(order, _): &([usize; 4], usize)| {
            (order, self.sum(&placed(distinct.iter().map(|&form| form.clone()), order)))
        };
        let whole = orders.iter().filter(|_| distinct.len() <= 4).map(whole).min_by_key(|(_, (cost, _))| *cost);
        let mut best = (usize::MAX, [0; 4], Vec::new());
        for (&(order, later), swaps) in
            orders.iter().flat_map(|order| (0..1 << pairs.len()).map(move |swaps| (order, swaps)))
        {
            let side = |side: usize| pairs.iter().enumerate().map(move |(i, pair)| &pair[side ^ (swaps >> i & 1)]);
            if let Some((lanes, (cost, sum))) = &whole {
                let lane =
                    |form: &LaneSum| lanes[distinct.iter().position(|&known| known == form).expect("it is a factor")];
                let [a, b] = [0, 1].map(|i| self.permuted(next, placed(side(i).map(lane), order)));
                let cost =
                    later + cost + CARRY + usize::from(a.order.is_some()) + usize::from(b.order.is_some() && a != b);
                if cost < best.0 {
                    best = (cost, order, vec![sum.clone(), ScheduledVector::Product(a, b)]);
                }
            }
            if distinct.len() > 2 && pairs.iter().any(|[a, b]| a != b) || whole.is_none() {
                let (first, a, sum) = self.side(&placed(side(0).cloned(), order), next);
                let (second, b, other) = self.side(&placed(side(1).cloned(), order), next + usize::from(sum.is_some()));
                if later + first + second < best.0 {
                    best = (
                        later + first + second,
                        order,
                        sum.into_iter().chain(other).chain([ScheduledVector::Product(a, b)]).collect(),
                    );
                }
            }
        }
        (best.1, best.2)
    }
}

/// The form of each node that is linear in those that are `known`.
fn linear(program: &Program, known: &[Option<LaneSum>]) -> Vec<Option<LaneSum>> {
    let mut forms = known.to_vec();
    for (i, node) in program.nodes.iter().enumerate() {
        let both = |a: usize, b: usize, sign| Some(forms[a].as_ref()?.combined(forms[b].as_ref()?, sign));
        forms[i] = match *node {
            Node::Load(_) | Node::Mul(..) => continue,
            Node::Times(..) => unreachable!("a limb has no room for such a factor"),
            Node::Zero => Some(LaneSum::default()),
            Node::Add(a, b) => both(a, b, 1),
            Node::Sub(a, b) => both(a, b, -1),
            Node::Half(a) => forms[a].clone().map(|form| {
                assert!(!form.halved, "no formula halves a half");
                LaneSum { halved: true, ..form }
            }),
        };
    }
    forms
}
