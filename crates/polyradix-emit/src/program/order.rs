//! An order for the operations of a traced program, and a place for each result.

use polyradix_codegen::{Node, Place, Program};

/// Where an element is.
#[derive(Clone, Copy, PartialEq)]
pub enum ElementAt {
    Zero,
    Place(Place),
    Temporary(usize),
}

/// The times at which a node is made and last read. A routine may write over its own input.
#[derive(Clone, Copy, Default)]
struct Life {
    made: usize,
    last_read: usize,
}

/// The operation that makes a node.
pub struct Call {
    pub node: usize,
    pub inputs: Vec<usize>,
    /// Whether its first input is still in the accumulator.
    pub is_chained: bool,
}

pub struct CallOrder {
    pub calls: Vec<Call>,
    /// For each node, unless it never leaves the accumulator.
    pub locations: Vec<Option<ElementAt>>,
    /// Results that could not be made in their places.
    pub copies: Vec<(Place, usize)>,
    pub temporaries: usize,
}

impl CallOrder {
    /// The loads and stores of whole elements.
    pub fn transfers(&self) -> usize {
        let own = |call: &Call| usize::from(!call.is_chained) + usize::from(self.locations[call.node].is_some());
        self.calls.iter().map(own).sum::<usize>() + 2 * self.copies.len()
    }
}

/// Appends what `node` needs, depth first and in a random order, and then `node`.
fn visit(program: &Program, node: usize, order: &mut Vec<usize>, rng: &mut fastrand::Rng) {
    let mut inputs = program.nodes[node].inputs();
    if !inputs.is_empty() && !order.contains(&node) {
        rng.shuffle(&mut inputs);
        inputs.into_iter().for_each(|input| visit(program, input, order, rng));
        order.push(node);
    }
}

/// The inputs of a node as its routine takes them, with `first` in front if it may be.
fn inputs(node: Node, first: Option<usize>, has_squares: bool) -> Vec<usize> {
    match node {
        Node::Mul(a, b) if a == b && has_squares => vec![a],
        Node::Mul(a, b) | Node::Add(a, b) if Some(b) == first => vec![b, a],
        _ => node.inputs(),
    }
}

/// What the field's routines are like.
#[derive(Clone, Copy)]
pub struct Routines {
    pub has_accumulator: bool,
    pub has_squares: bool,
}

/// The nodes of `order` as calls. With an accumulator, one that can take up the last result goes first.
fn calls(program: &Program, mut order: Vec<usize>, routines: Routines) -> Vec<Call> {
    let mut calls = Vec::<Call>::new();
    while !order.is_empty() {
        let last = calls.last().map(|call| call.node).filter(|_| routines.has_accumulator);
        let inputs = |node: usize| inputs(program.nodes[node], last, routines.has_squares);
        let follows = |&node: &usize| {
            let inputs = inputs(node);
            Some(inputs[0]) == last && inputs.iter().all(|input| !order.contains(input))
        };
        let chained = last.and_then(|_| order.iter().position(follows));
        let node = order.remove(chained.unwrap_or(0));
        calls.push(Call { node, inputs: inputs(node), is_chained: chained.is_some() });
    }
    calls
}

/// A random order. A place that is written also serves as a temporary, from the last use of its input until its result
/// is made.
pub fn schedule(program: &Program, routines: Routines, rng: &mut fastrand::Rng) -> CallOrder {
    let (nodes, mut order) = (&program.nodes, Vec::new());
    for _ in 0..rng.usize(..4) {
        visit(program, rng.usize(..nodes.len()), &mut order, rng);
    }
    let mut stores = program.stores.clone();
    rng.shuffle(&mut stores);
    stores.iter().for_each(|&(_, node)| visit(program, node, &mut order, rng));
    let calls = calls(program, order, routines);

    let mut lives = vec![Life::default(); nodes.len()];
    for (time, call) in (1..).zip(&calls) {
        lives[call.node] = Life { made: time, last_read: time };
        call.inputs[usize::from(call.is_chained)..].iter().for_each(|&input| lives[input].last_read = time);
    }
    stores.iter().for_each(|&(_, node)| lives[node].last_read = usize::MAX);
    let start = |node: &Node| match *node {
        Node::Zero => Some(ElementAt::Zero),
        Node::Load(place) => Some(ElementAt::Place(place)),
        _ => None,
    };
    let mut locations: Vec<_> = nodes.iter().map(start).collect();
    let is_free = |locations: &[Option<ElementAt>], location, own: Life| {
        locations
            .iter()
            .zip(&lives)
            .all(|(&other, life)| other != Some(location) || life.last_read <= own.made || own.last_read <= life.made)
    };
    let mut copies = Vec::new();
    for &(place, node) in &program.stores {
        if locations[node].is_none() && is_free(&locations, ElementAt::Place(place), lives[node]) {
            locations[node] = Some(ElementAt::Place(place));
        } else {
            copies.push((place, node));
        }
    }
    let mut temporaries = 0;
    for &Call { node, .. } in &calls {
        if locations[node].is_some() || routines.has_accumulator && lives[node].last_read == lives[node].made {
            continue;
        }
        let places =
            stores.iter().filter(|_| lives[node].last_read < usize::MAX).map(|&(place, _)| ElementAt::Place(place));
        locations[node] =
            places.chain((0..).map(ElementAt::Temporary)).find(|&at| is_free(&locations, at, lives[node]));
        if let Some(ElementAt::Temporary(i)) = locations[node] {
            temporaries = temporaries.max(i + 1);
        }
    }
    CallOrder { calls, locations, copies, temporaries }
}
