//! Finds the numbers to work out by [cases](super::cases), and their conditions. These are guesses: a wrong one loses a
//! proof, and cannot make one.

use super::Prover;
use super::dyadic::Dyadic;
use crate::circuit::{Circuit, Node, Op, ZERO};
use std::collections::HashMap;

/// Words that may be a chosen or corrected number, lowest first, and what may be its mask or its carry.
pub struct Candidate {
    words: Vec<Node>,
    masks: Vec<Node>,
}

/// The candidates of a circuit, by the last word to be computed.
pub fn find(circuit: &Circuit, limbs: usize, radix: u32) -> HashMap<Node, Candidate> {
    let ops = &circuit.ops;
    let masks_in = |node: Node| match ops[node] {
        Op::And(a, b) => vec![a, b],
        Op::ShiftRight { a, signed: false, .. } => vec![a],
        _ => vec![node],
    };
    let (mut groups, mut found) = (HashMap::<Node, Vec<Node>>::new(), HashMap::<Node, Candidate>::new());
    let mut next_link = HashMap::new();
    for (node, &op) in ops.iter().enumerate() {
        match op {
            Op::Select { when, .. } => groups.entry(when).or_default().push(node),
            // Lanes add a masked number limb by limb.
            Op::Sum { b, .. } if radix < circuit.bits => {
                let Op::And(mask, _) = ops[b] else { continue };
                if matches!(ops[mask], Op::ShiftRight { bits: 63, .. }) {
                    groups.entry(mask).or_default().push(node);
                }
            }
            // This only turns a mask back into its carry.
            Op::Sum { a: ZERO, carry: ZERO, subtract: true, .. } => {}
            Op::Sum { a, b, carry: ZERO, .. } => {
                found.insert(node, Candidate { words: vec![node], masks: [masks_in(a), masks_in(b)].concat() });
            }
            Op::Sum { carry, subtract, .. } => {
                let Op::Carry(previous) = ops[carry] else { continue };
                let continues = matches!(ops[previous], Op::Sum { subtract: same, .. } if same == subtract);
                if let Some(mut chain) = found.remove(&previous).filter(|_| continues) {
                    chain.words.push(node);
                    next_link.insert(previous, node);
                    found.insert(node, chain);
                }
            }
            _ => {}
        }
    }
    // A correction whose carry stops early leaves the upper words of the last chain as they are.
    for (&last, Candidate { words, masks }) in &mut found {
        let Op::Sum { a, b, .. } = ops[last] else { unreachable!("a chain is made of sums") };
        let above = |word: &Node| next_link.get(word).copied().filter(|next| *next < words[0] && !masks.contains(next));
        let upper: Vec<_> = std::iter::successors(above(&a).or(above(&b)), above).collect();
        if words.len() + upper.len() == limbs {
            words.extend(upper);
        }
    }
    for (mask, words) in groups {
        for words in words.chunks(if radix < circuit.bits { limbs } else { words.len() }) {
            found.insert(words[words.len() - 1], Candidate { words: words.into(), masks: vec![mask] });
        }
    }
    found
}

impl Prover<'_> {
    /// The top word of a comparison is dropped. If it had two values, it and the borrow into it are the conditions.
    fn top_and_borrow(&mut self, link: Node) -> Option<Vec<Node>> {
        let ops = &self.goal.circuit.ops;
        let Op::Sum { a, b, carry, subtract: true } = ops[link] else { return None };
        let Op::Constant(_) = ops[b] else { return None };
        let top = self.meanings[a].clone();
        let top = self.narrowed(&top, &if top.hi.is_zero() { (-1).into() } else { Dyadic::ZERO }, &1.into());
        let varying = [a, carry].into_iter().filter(|&node| self.meanings[node].as_constant().is_none());
        (&top.hi - &top.lo <= 1.into()).then(|| varying.collect())
    }

    pub fn try_candidate(&mut self, Candidate { words, masks }: &Candidate) {
        let ops = &self.goal.circuit.ops;
        if words.iter().max().is_some_and(|&last| self.uses.nodes.contains_key(&Op::Carry(last))) {
            return;
        }
        let is_sign =
            |&&mask: &&Node| !matches!(ops[mask], Op::Sum { carry: ZERO, .. }) && self.meanings[mask].lo == (-1).into();
        let is_selected = matches!(ops[words[0]], Op::Select { .. });
        let Some(&mask) = (if is_selected { masks.first() } else { masks.iter().find(is_sign) }) else { return };
        let link = if let Op::Carry(link) = ops[mask] { link } else { mask };
        let apart = if self.summarised.contains(&mask) { None } else { self.top_and_borrow(link) };
        self.summarise(words, &apart.unwrap_or(vec![mask]), false);
    }

    /// Small cores have no chains to go by. Their routines correct a result once, at the end, by the last mask that is made.
    pub fn try_result(&mut self, words: &[Node]) {
        let ops = &self.goal.circuit.ops;
        let is_mask = |&node: &Node| match ops[node] {
            _ if self.uses.nodes.contains_key(&Op::Carry(node)) || words.contains(&node) => false,
            Op::Sum { a: ZERO, b, carry: ZERO, subtract: true } => !matches!(ops[b], Op::And(..)),
            Op::Sum { b: ZERO, subtract, .. } => subtract,
            Op::Sum { a, b, subtract: true, .. } => ops[b] == Op::Constant(1) && !matches!(ops[a], Op::Constant(_)),
            _ => false,
        };
        let Some(mask) = (0..ops.len()).rfind(is_mask) else { return };
        let choices = match ops[mask] {
            Op::Sum { a: ZERO, b: bit, carry: ZERO, .. } => {
                let mut parts = Vec::new();
                ops[bit].for_each_input(|part| parts.extend((part != ZERO).then_some(part)));
                parts.sort();
                vec![vec![bit], parts]
            }
            _ => Vec::from_iter(self.top_and_borrow(mask)),
        };
        choices.iter().any(|conditions| self.summarise(words, conditions, true));
    }
}
