//! Straight-line programs over a field.

use num_bigint::BigInt;
use num_integer::Integer;

/// An array of elements that a routine is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Operand {
    /// The first, which most routines replace by their result.
    P,
    /// The second.
    Q,
    /// The result of a routine that keeps both. It is never read.
    Out,
    /// 1 and the curve parameters.
    Constants,
}

/// One element of an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place(pub Operand, pub usize);

/// One operation, on the nodes before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// What a place holds at the start.
    Load(Place),
    Zero,
    Add(usize, usize),
    Sub(usize, usize),
    /// A product, or a square.
    Mul(usize, usize),
    Half(usize),
    /// A product with an integer that is known. It needs a tuned prime, and on lanes one whose products are folded.
    Times(usize, u32),
}

/// Roughly how long a node occupies a CPU, and how long its result takes, in tenths of a product.
struct Timing {
    busy: usize,
    wait: usize,
}

impl Node {
    /// The nodes that it reads.
    pub fn inputs(self) -> Vec<usize> {
        match self {
            Self::Load(_) | Self::Zero => Vec::new(),
            Self::Add(a, b) | Self::Sub(a, b) | Self::Mul(a, b) => vec![a, b],
            Self::Half(a) | Self::Times(a, _) => vec![a],
        }
    }

    fn renumbered(self, new: &[usize]) -> Self {
        match self {
            Self::Load(_) | Self::Zero => self,
            Self::Add(a, b) => Self::Add(new[a], new[b]),
            Self::Sub(a, b) => Self::Sub(new[a], new[b]),
            Self::Mul(a, b) => Self::Mul(new[a], new[b]),
            Self::Half(a) => Self::Half(new[a]),
            Self::Times(a, k) => Self::Times(new[a], k),
        }
    }

    fn timing(self, latency: usize) -> Timing {
        match self {
            Self::Load(_) | Self::Zero => Timing { busy: 0, wait: 0 },
            Self::Mul(..) => Timing { busy: 10, wait: latency },
            _ => Timing { busy: 2, wait: 3 },
        }
    }
}

/// How long the result of a product is taken to need, in tenths of the time for which it occupies a CPU. More overlaps
/// more products, and keeps more values alive.
pub const LATENCY: usize = 18;

/// A traced formula.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Program {
    /// The operations, in the order in which they run.
    pub nodes: Vec<Node>,
    /// What each place holds at the end.
    pub stores: Vec<(Place, usize)>,
}

impl Program {
    /// The program of the nodes that `stores` need, in an order that lets a CPU overlap neighbours: of those whose
    /// inputs are ready, the one with the longest way to go comes first.
    pub(crate) fn scheduled(nodes: &[Node], stores: &[(Place, usize)], latency: usize) -> Self {
        let mut remaining: Vec<Option<usize>> = vec![None; nodes.len()];
        stores.iter().for_each(|&(_, node)| remaining[node] = Some(0));
        for i in (0..nodes.len()).rev() {
            let Some(after) = remaining[i] else { continue };
            remaining[i] = Some(after + nodes[i].timing(latency).wait);
            nodes[i].inputs().into_iter().for_each(|input| remaining[input] = remaining[input].max(remaining[i]));
        }
        let (mut done, mut new): (Vec<Option<usize>>, _) = (vec![None; nodes.len()], vec![0; nodes.len()]);
        let (mut order, mut now) = (Vec::new(), 0);
        loop {
            let start = |i: usize| {
                let ready = nodes[i].inputs().into_iter().try_fold(now, |time, input| Some(done[input]?.max(time)))?;
                Some((ready, std::cmp::Reverse(remaining[i]?), i))
            };
            let Some((ready, _, i)) = (0..nodes.len()).filter(|&i| done[i].is_none()).filter_map(start).min() else {
                break;
            };
            let Timing { busy, wait } = nodes[i].timing(latency);
            (now, done[i], new[i]) = (ready + busy, Some(ready + wait), order.len());
            order.push(nodes[i].renumbered(&new));
        }
        Self { nodes: order, stores: stores.iter().map(|&(place, node)| (place, new[node])).collect() }
    }

    /// The same program for a `place` that is known to hold the integer k, and is only multiplied by.
    pub fn with_known(&self, place: Place, k: u32) -> Self {
        let is_known = |node: usize| self.nodes[node] == Node::Load(place);
        let replaced = |&node: &Node| match node {
            Node::Mul(a, b) if is_known(a) || is_known(b) => Node::Times(if is_known(a) { b } else { a }, k),
            _ => node,
        };
        Self::scheduled(&self.nodes.iter().map(replaced).collect::<Vec<_>>(), &self.stores, LATENCY)
    }

    /// What it stores, modulo the odd `p`, from what `load` says each place holds.
    pub fn evaluate(&self, p: &BigInt, load: impl Fn(Place) -> BigInt) -> Vec<(Place, BigInt)> {
        let mut values: Vec<BigInt> = Vec::new();
        for node in &self.nodes {
            let value = match *node {
                Node::Load(place) => load(place),
                Node::Zero => BigInt::ZERO,
                Node::Add(a, b) => &values[a] + &values[b],
                Node::Sub(a, b) => &values[a] - &values[b],
                Node::Mul(a, b) => &values[a] * &values[b],
                Node::Half(a) => &values[a] * ((p + 1) / 2),
                Node::Times(a, k) => &values[a] * k,
            };
            values.push(value.mod_floor(p));
        }
        self.stores.iter().map(|&(place, node)| (place, values[node].clone())).collect()
    }

    /// Whether a second run can start from the first one's result: it reads P alone, and writes it.
    pub fn can_repeat(&self) -> bool {
        let loads = |node: &Node| matches!(node, Node::Load(Place(Operand::Q, _)));
        !self.nodes.iter().any(loads) && self.stores.iter().all(|(place, _)| place.0 == Operand::P)
    }
}
