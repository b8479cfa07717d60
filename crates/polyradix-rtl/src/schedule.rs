//! Gives each operation of a block its cycle and its register.
//!
//! One instruction issues in a cycle. Of those that can, the one with the longest way to go comes first. When the
//! block's last delay has passed, every result is written, so blocks can follow each other in any order.

use crate::block::Block;
use crate::datapath::{ADDER_LATENCY, Datapath};
use crate::isa::{Instruction, Op, WINDOW};
use crate::registers::{Register, Source, TEMPORARIES, ZERO};
use polyradix_codegen::Node;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

struct Scheduler<'b> {
    block: &'b Block,
    datapath: Datapath,
    nodes: Vec<Node>,
    writes: Vec<(Register, usize)>,
    /// The cycle of each node that has an instruction.
    issued: Vec<Option<usize>>,
    /// The cycle from which each node can be read, once that is known.
    ready: Vec<Option<usize>>,
    /// The cycles in which the adder has an instruction or the end of a product.
    adder: BTreeSet<usize>,
    instructions: BTreeMap<usize, Instruction>,
}

pub fn schedule(block: &Block, datapath: Datapath) -> Vec<Instruction> {
    let (nodes, writes) = block.finish();
    let (issued, ready) = (vec![None; nodes.len()], vec![None; nodes.len()]);
    let (adder, instructions) = Default::default();
    let mut scheduler = Scheduler { block, datapath, nodes, writes, issued, ready, adder, instructions };
    scheduler.read_inputs();
    scheduler.choose_cycles();
    let places = scheduler.choose_registers();
    scheduler.compute(&places);
    scheduler.copy_results(&places);
    scheduler.with_delays()
}

impl Scheduler<'_> {
    fn latency(&self, node: usize) -> usize {
        match self.nodes[node] {
            Node::Mul(..) => self.datapath.product_joins_adder(self.block.modulus) + ADDER_LATENCY,
            _ => ADDER_LATENCY,
        }
    }

    fn is_free(&self, cycle: usize) -> bool {
        !self.adder.contains(&cycle) && !self.instructions.contains_key(&cycle)
    }

    fn place_on_adder(&mut self, cycle: usize, instruction: Instruction) {
        self.adder.insert(cycle);
        self.instructions.insert(cycle, instruction);
    }

    /// Fills the window, for which the entries of a table have to wait.
    fn read_inputs(&mut self) {
        let mut window_ready = 0;
        if let Some(bits) = self.block.window_from {
            for _ in 0..WINDOW {
                self.place_on_adder(window_ready, Instruction::new(Op::ShiftLeft, bits, bits, bits));
                window_ready += ADDER_LATENCY;
            }
        }
        for (ready, &node) in self.ready.iter_mut().zip(&self.nodes) {
            let wait = |source| if matches!(source, Source::Register(_)) { 0 } else { window_ready };
            *ready = self.block.source(node).map(wait);
        }
    }

    fn choose_cycles(&mut self) {
        let mut remaining = vec![0; self.nodes.len()];
        for node in (0..self.nodes.len()).rev() {
            remaining[node] += self.latency(node);
            for input in self.nodes[node].inputs() {
                remaining[input] = remaining[input].max(remaining[node]);
            }
        }
        let mut waiting: Vec<_> = (0..self.nodes.len()).filter(|&node| self.ready[node].is_none()).collect();
        waiting.sort_by_key(|&node| Reverse(remaining[node]));
        let (modulus, mut multiplier_free, mut cycle) = (self.block.modulus, 0, 0);
        let joins_adder = self.datapath.product_joins_adder(modulus);
        while !waiting.is_empty() {
            let earliest = |&node: &usize| {
                let is_product = matches!(self.nodes[node], Node::Mul(..));
                let start = if is_product { cycle.max(multiplier_free) } else { cycle };
                let inputs = self.nodes[node].inputs();
                let start = inputs.into_iter().try_fold(start, |start, input| Some(self.ready[input]?.max(start)))?;
                let on_adder = if is_product { joins_adder } else { 0 };
                let fits = |cycle| !self.instructions.contains_key(&cycle) && self.is_free(cycle + on_adder);
                Some(((start..).find(|&cycle| fits(cycle))?, node, is_product))
            };
            let first = waiting.iter().filter_map(earliest).min_by_key(|choice| choice.0);
            let (start, node, is_product) = first.expect("a program has no loop");
            if is_product {
                multiplier_free = start + self.datapath.product_interval(modulus);
                self.adder.insert(start + joins_adder);
            }
            (self.issued[node], self.ready[node], cycle) = (Some(start), Some(start + self.latency(node)), start + 1);
            waiting.retain(|&other| other != node);
        }
    }

    /// A result goes straight to its register, unless the old value there is still needed when it arrives.
    fn choose_registers(&self) -> Vec<Source> {
        let mut last_read = vec![0; self.nodes.len()];
        for (node, cycle) in self.computed() {
            self.nodes[node].inputs().into_iter().for_each(|input| last_read[input] = cycle);
        }
        self.writes.iter().for_each(|&(_, node)| last_read[node] = usize::MAX);

        let mut places: Vec<_> = self.nodes.iter().map(|&node| self.block.source(node)).collect();
        let mut needed_until: BTreeMap<u8, usize> = TEMPORARIES.map(|address| (address, 0)).collect();
        for (node, cycle) in self.computed() {
            // The write is in the last cycle of the latency, and no read may share that cycle.
            let written = cycle + self.latency(node) - 1;
            let is_spent = |register: Register| {
                let holds_it = |&old: &usize| self.block.source(self.nodes[old]) == Some(register.into());
                (0..self.nodes.len()).filter(holds_it).all(|old| last_read[old] < written)
            };
            let own = self.writes.iter().find(|&&(register, value)| value == node && is_spent(register));
            let register = own.map(|&(register, _)| register).unwrap_or_else(|| {
                let free = needed_until.iter_mut().find(|(_, until)| **until <= cycle);
                let (&address, until) = free.expect("no block needs more temporaries than there are");
                *until = last_read[node];
                Register(address)
            });
            places[node] = Some(register.into());
        }
        places.into_iter().flatten().collect()
    }

    /// The nodes that have an instruction, with their cycles, in order.
    fn computed(&self) -> Vec<(usize, usize)> {
        let mut computed: Vec<_> = (0..self.nodes.len()).filter_map(|node| Some((node, self.issued[node]?))).collect();
        computed.sort_by_key(|&(_, cycle)| cycle);
        computed
    }

    fn compute(&mut self, places: &[Source]) {
        for (node, cycle) in self.computed() {
            let (op, a, b) = match self.nodes[node] {
                Node::Add(a, b) => (Op::Add, places[a], places[b]),
                Node::Sub(a, b) => (Op::Sub, places[a], places[b]),
                Node::Mul(a, b) => (Op::Mul, places[a], places[b]),
                Node::Half(a) => (Op::Half, places[a], ZERO.into()),
                other => unreachable!("{other:?} has no instruction"),
            };
            let Source::Register(destination) = places[node] else { unreachable!("a result is in a register") };
            let instruction = Instruction { modulus: self.block.modulus, ..Instruction::new(op, destination, a, b) };
            self.instructions.insert(cycle, instruction);
        }
    }

    /// The copies follow every other instruction, so that none of those sees what they write.
    fn copy_results(&mut self, places: &[Source]) {
        let mut overwritten = Vec::new();
        for (register, node) in self.writes.clone() {
            if places[node] != register.into() {
                assert!(!overwritten.contains(&places[node]), "a block copies no register that it has copied to");
                let after = self.instructions.last_key_value().map_or(0, |(&cycle, _)| cycle + 1);
                let start = after.max(self.ready[node].expect("every node is scheduled"));
                let cycle = (start..).find(|&cycle| self.is_free(cycle)).expect("the adder comes to rest");
                self.place_on_adder(cycle, Instruction::copy(register, places[node]));
                overwritten.push(register.into());
            }
        }
    }

    fn with_delays(self) -> Vec<Instruction> {
        let results = self.ready.iter().flatten().copied();
        let end = results.chain(self.instructions.keys().map(|cycle| cycle + ADDER_LATENCY)).max();
        let following = self.instructions.keys().skip(1).copied().chain(end);
        let delayed = |((cycle, &instruction), next): ((&usize, _), usize)| Instruction {
            delay: next - cycle - 1,
            ..instruction
        };
        self.instructions.iter().zip(following).map(delayed).collect()
    }
}
