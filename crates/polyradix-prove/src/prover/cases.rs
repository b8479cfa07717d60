//! Numbers that are chosen or corrected by a sign or a carry.
//!
//! The words of such a number are worked out for each value of the condition, in which they are linear. They are then
//! replaced by new atoms, with the bounds and the residue that hold in every case. This is sound for any words and any
//! conditions.

use super::Prover;
use super::atoms::{Atoms, Kind, Line};
use super::dyadic::Dyadic;
use super::form::{Form, Value};
use crate::circuit::Node;
use std::collections::BTreeSet;

/// What holds of a number in some cases.
struct Summary {
    /// The interval of each word.
    words: Vec<[Dyadic; 2]>,
    /// Upper bounds on its negative and on itself.
    below: Line,
    above: Line,
    residue: Form,
}

/// The nodes that are worked out anew in each case.
struct Region<'a> {
    nodes: Vec<Node>,
    words: &'a [Node],
    is_unsigned: bool,
}

/// The cases were too many, or gave numbers that are not congruent.
struct NoSummary;

impl Prover<'_> {
    /// The nodes between the conditions and the words, in order.
    fn between(&self, conditions: &[Node], words: &[Node]) -> Vec<Node> {
        let first = conditions.iter().copied().min().unwrap_or(Node::MAX);
        let (mut needed, mut pending) = (BTreeSet::new(), words.to_vec());
        while let Some(node) = pending.pop() {
            if node > first && !conditions.contains(&node) && needed.insert(node) {
                self.goal.circuit.ops[node].for_each_input(|input| pending.push(input));
            }
        }
        let mut affected = conditions.to_vec();
        for node in needed {
            let mut is_affected = false;
            self.goal.circuit.ops[node].for_each_input(|input| is_affected |= affected.contains(&input));
            affected.extend(is_affected.then_some(node));
        }
        affected.split_off(conditions.len())
    }

    /// Gives these words better meanings, if they are such a number, and returns whether it did. A number that `is_unsigned`
    /// may have wrapped either way.
    pub fn summarise(&mut self, words: &[Node], conditions: &[Node], is_unsigned: bool) -> bool {
        let region = Region { nodes: self.between(conditions, words), words, is_unsigned };
        let Ok(Some(summary)) = self.in_cases(conditions, &region) else { return false };

        let is_tuned = self.ring.0.is_some();
        let [below, above] = [summary.below, summary.above].map(|line| {
            // An integer bound may be rounded down. A line through two ends may only be raised.
            let raised = |end: &Dyadic| end.shifted(32).ceil().shifted(-32);
            if is_tuned {
                Line::flat(line.highest().floor())
            } else {
                Line::through(raised(&line.base), &raised(&line.end()))
            }
        });
        let number = self.atoms.push(Kind::Congruent(summary.residue), below.negated(), above);
        let ([lo, hi], low) = summary.words.split_last().expect("a number has words");
        let mut limbs: Vec<_> = low.iter().map(|[lo, hi]| self.atoms.between(Kind::Free, lo, hi)).collect();
        limbs.push(Atoms::top_limb(&number, &limbs, self.radix).within(lo, hi));
        words.iter().zip(limbs).for_each(|(&word, limb)| self.meanings[word] = limb);
        self.summarised.extend(words.last());
        true
    }

    /// What holds for every value of the conditions, or `None` if they have none in the present case.
    fn in_cases(&mut self, conditions: &[Node], region: &Region) -> Result<Option<Summary>, NoSummary> {
        let [condition, rest @ ..] = conditions else { return Ok(Some(self.in_this_case(region))) };
        let value = self.meanings[*condition].clone();
        let mut possible = value.clone();
        if !self.assumed.is_empty() || !value.has_two_values() {
            possible = self.narrowed(&value, &value.hi, &value.lo);
        }
        if &possible.hi - &possible.lo > 1.into() {
            return Err(NoSummary);
        }
        let mut summaries = Vec::new();
        for case in [possible.lo.clone(), &possible.lo + &1.into()].into_iter().filter(|case| *case <= possible.hi) {
            self.assumed.push(value.form.offset(&-&case));
            self.meanings[*condition] = Value::constant(case);
            let summary = self.in_cases(rest, region);
            self.meanings[*condition] = value.clone();
            self.assumed.pop();
            self.divisions_in_case.clear();
            summaries.extend(summary?);
        }
        let Some(high) = summaries.pop() else { return Ok(None) };
        let Some(low) = summaries.pop() else { return Ok(Some(high)) };
        let step = self.reduced(&high.residue.plus(&low.residue, &(-1).into()));
        if !step.terms.is_empty() {
            return Err(NoSummary);
        }
        let hull = |([a, b], [c, d]): ([Dyadic; 2], [Dyadic; 2])| [a.min(c), b.max(d)];
        Ok(Some(Summary {
            words: low.words.into_iter().zip(high.words).map(hull).collect(),
            below: low.below.over(&high.below),
            above: low.above.over(&high.above),
            residue: low.residue.plus(&value.form.offset(&-&possible.lo), &step.constant),
        }))
    }

    fn in_this_case(&mut self, region: &Region) -> Summary {
        let before: Vec<_> = region.nodes.iter().map(|&node| self.meanings[node].clone()).collect();
        region.nodes.iter().for_each(|&node| self.meanings[node] = self.meaning(node));
        let (&top, low) = region.words.split_last().expect("a number has words");
        let is_full = self.radix == self.goal.circuit.bits;
        let low: Vec<_> =
            low.iter().map(|&word| if is_full { self.unsigned(word) } else { self.meanings[word].clone() }).collect();
        let mut top = self.meanings[top].clone();
        region.nodes.iter().zip(before).for_each(|(&node, meaning)| self.meanings[node] = meaning);

        let (low_bits, word_bits) = (self.radix * low.len() as u32, self.goal.circuit.bits);
        let mut number = Value::of_limbs(&low, self.radix).plus(&top, Dyadic::two_to(low_bits));
        let mut above = self.upper(&number.form, None);
        // Adding to a negative number carries out of its top word. Any multiple of a word may be taken from that.
        let wrap = above.flat.quotient(low_bits + word_bits).shifted(low_bits + word_bits);
        let wrap = if region.is_unsigned { wrap } else { wrap.max(Dyadic::ZERO) };
        let mut below = self.upper(&number.form.times(&(-1).into()), Some(&(&1.into() - &wrap)));
        (top, number) = (top.offset(-&wrap.shifted(-i64::from(low_bits))), number.offset(-&wrap));
        (above.line.base, above.flat) = (&above.line.base - &wrap, &above.flat - &wrap);
        (below.line.base, below.flat) = (&below.line.base + &wrap, (&below.flat + &wrap).floor());
        if below.flat <= Dyadic::ZERO {
            below.line = Line::default();
        }
        let implied = Atoms::top_limb(&number.within(&-&below.flat, &above.flat), &low, self.radix);
        let words =
            low.into_iter().chain([top.within(&implied.lo, &implied.hi)]).map(|word| [word.lo, word.hi]).collect();

        // Each assumption takes the same atom out in every case, so that the residues can be compared.
        let mut residue = self.reduced(&number.form);
        for zero in self.assumed.iter().rev().map(|zero| self.reduced(zero)) {
            let Some((atom, own)) = zero.terms.last_key_value() else { continue };
            if let Some(ratio) = residue.terms.get(atom).and_then(|coefficient| self.ring.divided(coefficient, own)) {
                residue = self.reduced(&residue.plus(&zero, &-&ratio));
            }
        }
        Summary { words, below: below.line, above: above.line, residue }
    }
}
