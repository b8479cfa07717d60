//! Operations on words, each of which names those before it. Every instruction is a few of these.

use crate::claim::WordAt;
use std::collections::HashMap;

/// The index of an operation.
pub type Node = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// What a word of an operand holds at the start.
    Input(WordAt),
    /// Any word, and not the same one each time.
    Unknown,
    Constant(u64),
    /// a + b + carry, or a − b − carry. The carry is 0 or 1.
    Sum {
        a: Node,
        b: Node,
        carry: Node,
        subtract: bool,
    },
    /// The carry or the borrow out of a sum.
    Carry(Node),
    /// 1 less a carry.
    Not(Node),
    /// A half of the product of the low `bits` of a and of b.
    Product {
        a: Node,
        b: Node,
        bits: u32,
        high: bool,
    },
    And(Node, Node),
    Xor(Node, Node),
    /// The low or the high 32 bits of a word of 64, with their sign.
    Half {
        a: Node,
        high: bool,
    },
    /// The word of the low 32 bits of these two.
    Pair {
        low: Node,
        high: Node,
    },
    ShiftLeft(Node, u32),
    /// By fewer bits than a word has, repeating the sign if `signed`.
    ShiftRight {
        a: Node,
        bits: u32,
        signed: bool,
    },
    /// `then` if the carry `when` is 1.
    Select {
        when: Node,
        then: Node,
        otherwise: Node,
    },
}

impl Op {
    /// The same operation on other nodes.
    pub fn map(self, mut f: impl FnMut(Node) -> Node) -> Self {
        match self {
            Self::Input(_) | Self::Unknown | Self::Constant(_) => self,
            Self::Sum { a, b, carry, subtract } => Self::Sum { a: f(a), b: f(b), carry: f(carry), subtract },
            Self::Carry(a) => Self::Carry(f(a)),
            Self::Not(a) => Self::Not(f(a)),
            Self::Product { a, b, bits, high } => Self::Product { a: f(a), b: f(b), bits, high },
            Self::And(a, b) => Self::And(f(a), f(b)),
            Self::Xor(a, b) => Self::Xor(f(a), f(b)),
            Self::Half { a, high } => Self::Half { a: f(a), high },
            Self::Pair { low, high } => Self::Pair { low: f(low), high: f(high) },
            Self::ShiftLeft(a, bits) => Self::ShiftLeft(f(a), bits),
            Self::ShiftRight { a, bits, signed } => Self::ShiftRight { a: f(a), bits, signed },
            Self::Select { when, then, otherwise } => {
                Self::Select { when: f(when), then: f(then), otherwise: f(otherwise) }
            }
        }
    }

    pub fn for_each_input(self, mut f: impl FnMut(Node)) {
        self.map(|node| {
            f(node);
            node
        });
    }
}

/// Every circuit starts with the constant 0.
pub const ZERO: Node = 0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Circuit {
    /// The bits in a word.
    pub bits: u32,
    pub ops: Vec<Op>,
}

impl Circuit {
    /// Whether each node has a part in any of `results`.
    pub fn needed(&self, results: impl IntoIterator<Item = Node>) -> Vec<bool> {
        let mut needed = vec![false; self.ops.len()];
        results.into_iter().chain([ZERO]).for_each(|node| needed[node] = true);
        for (node, op) in self.ops.iter().enumerate().rev() {
            if needed[node] {
                op.for_each_input(|input| needed[input] = true);
            }
        }
        needed
    }

    /// The value of every node. Tests hold this against the CPU on one side, and the prover's verdicts on the other.
    pub fn evaluate(&self, input: impl Fn(WordAt) -> u64) -> Vec<u64> {
        let (mut v, spare) = (Vec::<u64>::with_capacity(self.ops.len()), 64 - self.bits);
        let sum = |v: &[u64], op: Op| {
            let Op::Sum { a, b, carry, subtract } = op else { unreachable!("only a sum has a carry") };
            i128::from(v[a]) + (i128::from(v[b]) + i128::from(v[carry])) * if subtract { -1 } else { 1 }
        };
        for &op in &self.ops {
            let word = match op {
                Op::Input(at) => input(at),
                Op::Unknown => 0x5555_5555_5555_5555,
                Op::Constant(word) => word,
                Op::Sum { .. } => sum(&v, op) as u64,
                Op::Carry(a) => u64::from(sum(&v, self.ops[a]) >> self.bits != 0),
                Op::Not(a) => 1 - v[a],
                Op::Product { a, b, bits, high } => {
                    let mask = (1u128 << bits) - 1;
                    let product = (u128::from(v[a]) & mask) * (u128::from(v[b]) & mask);
                    (if high { product >> bits } else { product & mask }) as u64
                }
                Op::And(a, b) => v[a] & v[b],
                Op::Xor(a, b) => v[a] ^ v[b],
                Op::Half { a, high } => (v[a] >> (32 * u32::from(high))) as i32 as u64,
                Op::Pair { low, high } => v[high] << 32 | v[low] & 0xffff_ffff,
                Op::ShiftLeft(a, bits) => v[a] << bits,
                Op::ShiftRight { a, bits, signed: false } => v[a] >> bits,
                Op::ShiftRight { a, bits, signed: true } => ((v[a] << spare) as i64 >> (spare + bits)) as u64,
                Op::Select { when, then, otherwise } => v[if v[when] == 1 { then } else { otherwise }],
            };
            v.push(word << spare >> spare);
        }
        v
    }
}

/// Records each operation once.
pub struct Builder {
    pub circuit: Circuit,
    known: HashMap<Op, Node>,
}

impl Builder {
    pub fn new(bits: u32) -> Self {
        let mut builder = Self { circuit: Circuit { bits, ops: Vec::new() }, known: HashMap::new() };
        builder.constant(0);
        builder
    }

    pub fn push(&mut self, op: Op) -> Node {
        let ops = &mut self.circuit.ops;
        *self.known.entry(op).or_insert_with(|| {
            ops.push(op);
            ops.len() - 1
        })
    }

    pub fn constant(&mut self, word: u64) -> Node {
        self.push(Op::Constant(word & u64::MAX >> (64 - self.circuit.bits)))
    }

    /// The sum or the difference, and its carry or borrow.
    pub fn sum(&mut self, a: Node, b: Node, carry: Node, subtract: bool) -> [Node; 2] {
        let sum = self.push(Op::Sum { a, b, carry, subtract });
        [sum, self.push(Op::Carry(sum))]
    }

    /// a + b, modulo a word.
    pub fn add(&mut self, a: Node, b: Node) -> Node {
        if a == ZERO { b } else { self.push(Op::Sum { a, b, carry: ZERO, subtract: false }) }
    }

    /// a − b, modulo a word.
    pub fn sub(&mut self, a: Node, b: Node) -> Node {
        self.push(Op::Sum { a, b, carry: ZERO, subtract: true })
    }

    pub fn not(&mut self, carry: Node) -> Node {
        if let Op::Not(opposite) = self.circuit.ops[carry] { opposite } else { self.push(Op::Not(carry)) }
    }

    /// A half of the product of two whole words.
    pub fn product(&mut self, a: Node, b: Node, high: bool) -> Node {
        self.push(Op::Product { a, b, bits: self.circuit.bits, high })
    }

    pub fn shift_right(&mut self, a: Node, bits: u32, signed: bool) -> Node {
        match self.circuit.ops[a] {
            Op::ShiftLeft(word, left) if signed && left == bits && bits + 1 == self.circuit.bits => {
                self.parity_mask(word)
            }
            _ => self.push(Op::ShiftRight { a, bits, signed }),
        }
    }

    /// The low word of the two words `high` and `low`, shifted right.
    pub fn funnel(&mut self, low: Node, high: Node, bits: u32) -> Node {
        let (low, high) =
            (self.shift_right(low, bits, false), self.push(Op::ShiftLeft(high, self.circuit.bits - bits)));
        self.add(low, high)
    }

    /// All ones if `a` is odd.
    pub fn parity_mask(&mut self, a: Node) -> Node {
        let one = self.constant(1);
        let bit = self.push(Op::And(a, one));
        self.sub(ZERO, bit)
    }
}
