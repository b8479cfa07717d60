//! What a routine should compute, and how its elements lie in memory.

use crate::listing::Architecture;
use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};
use serde::Deserialize;

/// An array that a routine is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
pub enum Operand {
    P,
    Q,
    Out,
    Constants,
}

/// One element of an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Place(pub Operand, pub usize);

/// One word of an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct WordAt(pub Operand, pub usize);

/// An operation of a formula, on the steps before it.
#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Step {
    Load(Place),
    Zero,
    Add(usize, usize),
    Sub(usize, usize),
    Mul(usize, usize),
    Half(usize),
    Times(usize, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum BackEnd {
    X86,
    Ifma,
    Avx2,
    Aarch64,
    /// Thumb-2 with UMAAL.
    CortexM4,
    CortexM0,
    Rv32,
}

impl BackEnd {
    pub fn architecture(self) -> Architecture {
        match self {
            Self::X86 | Self::Ifma | Self::Avx2 => Architecture::X86,
            Self::Aarch64 => Architecture::Aarch64,
            Self::CortexM4 | Self::CortexM0 => Architecture::Thumb,
            Self::Rv32 => Architecture::Riscv,
        }
    }

    pub fn word_bits(self) -> u32 {
        if self.is_firmware() { 32 } else { 64 }
    }

    pub fn is_firmware(self) -> bool {
        matches!(self, Self::CortexM4 | Self::CortexM0 | Self::Rv32)
    }

    pub fn has_lanes(self) -> bool {
        matches!(self, Self::Ifma | Self::Avx2)
    }
}

/// How the four lanes of a vector hold one point.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Packing {
    /// The most multiples of p in a coordinate.
    pub point_multiples: u64,
    /// The lanes of Q.
    pub entry_lanes: usize,
    /// Whether the result is laid out as Q is, and not as P.
    pub gives_entry: bool,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Routine {
    pub symbol: String,
    /// Whether it runs as often as its fifth argument says.
    pub repeats: bool,
    /// Whether its first operand and its result are in registers, as in a Cortex-M4's formulas.
    #[serde(default)]
    pub has_accumulator: bool,
    pub packing: Option<Packing>,
    #[serde(rename = "nodes")]
    pub steps: Vec<Step>,
    pub stores: Vec<(Place, usize)>,
}

/// The routines of one field on one back end. They share its ranges, so what one gives the next may take.
#[derive(Clone, Debug, Deserialize)]
pub struct Table {
    pub back_end: BackEnd,
    /// In 64-bit words. Without it, the claims are for every odd modulus from 3 up to `bits` bits.
    pub prime: Option<Vec<u64>>,
    pub bits: u32,
    pub limbs: usize,
    /// The words from one element to the next.
    pub stride: usize,
    /// The element x is an integer congruent to x·2^shift.
    pub shift: u32,
    /// The most that it may be, in 64-bit words, or else in `multiples` of the modulus.
    pub stored: Option<Vec<u64>>,
    pub multiples: u64,
    /// The words in a row of the constants.
    pub row: usize,
    pub literals: Vec<u64>,
    pub subroutines: Vec<String>,
    pub routines: Vec<Routine>,
}

/// A row of the constants that follows from the modulus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    /// n0, which is −1/p modulo a limb.
    Inverse,
    /// (p + 1)/2.
    Half,
    /// (n0·p + 1) divided by a limb.
    Scaled,
    Multiple(u64),
}

/// The rows before the literals.
const ROWS: usize = 22;

/// The integers from 0 to `constant` + `multiples`·p, in limbs from `least` to `most`.
#[derive(Clone, Debug)]
pub struct Range {
    pub constant: BigInt,
    pub multiples: u64,
    pub least: i128,
    pub most: i128,
}

/// The place of each of the ten digits of an element on AVX2, in bits. They are signed, and two fill a word.
pub fn digit_place(digit: usize) -> u32 {
    (51 * digit as u32).div_ceil(2)
}

/// The greatest magnitude of such a digit.
pub fn digit_limit(digit: usize) -> i64 {
    (1 << (25 - digit % 2)) + (1 << 14)
}

fn integer(words: &[u64]) -> BigInt {
    words.iter().rfold(BigInt::zero(), |sum, &word| (sum << 64) + word)
}

impl Table {
    pub fn modulus(&self) -> Option<BigInt> {
        self.prime.as_deref().map(integer)
    }

    /// The bits from one limb to the next.
    pub fn radix(&self) -> u32 {
        if self.back_end.has_lanes() { 52 } else { self.back_end.word_bits() }
    }

    /// Each row that the library fills from the modulus, and its words.
    pub fn rows(&self) -> Vec<(Row, Vec<WordAt>)> {
        let rows = match self.back_end {
            BackEnd::X86 | BackEnd::Aarch64 => vec![(3, Row::Inverse), (6, Row::Multiple(1))],
            BackEnd::Ifma => {
                let multiples = (1..=16).map(|k| (5 + k as usize, Row::Multiple(k)));
                [(3, Row::Inverse), (4, Row::Half), (5, Row::Scaled)].into_iter().chain(multiples).collect()
            }
            BackEnd::Avx2 => Vec::new(),
            BackEnd::CortexM4 | BackEnd::CortexM0 | BackEnd::Rv32 => vec![(0, Row::Multiple(1))],
        };
        let words = |index: usize, row| {
            let limbs = if row == Row::Inverse { 1 } else { self.limbs };
            (0..limbs).map(|limb| WordAt(Operand::Constants, index * self.row + limb)).collect()
        };
        rows.into_iter().map(|(index, row)| (row, words(index, row))).collect()
    }

    /// The words of those rows for the modulus `p`.
    pub fn row_words(&self, p: &BigInt) -> Vec<(WordAt, u64)> {
        let limb = BigInt::from(1) << self.radix();
        let n0 = &limb - p.modinv(&limb).expect("the modulus is odd");
        let mut words = Vec::new();
        for (row, places) in self.rows() {
            let mut number: BigInt = match row {
                Row::Inverse => n0.clone(),
                Row::Half => (p + 1) >> 1,
                Row::Scaled => (&n0 * p + 1) >> self.radix(),
                Row::Multiple(k) => p * k,
            };
            for place in places {
                words.push((place, (&number % &limb).to_u64().expect("a limb fits a word")));
                number >>= self.radix();
            }
        }
        words
    }

    /// The constants whose values are known.
    pub fn known_words(&self) -> Vec<(WordAt, u64)> {
        let literals = (ROWS * self.row..).map(|i| WordAt(Operand::Constants, i)).zip(self.literals.iter().copied());
        self.modulus().iter().flat_map(|p| self.row_words(p)).chain(literals).collect()
    }

    pub fn claims(&self) -> impl Iterator<Item = Claim<'_>> {
        self.routines.iter().map(|routine| Claim { table: self, routine })
    }
}

/// For all elements in their ranges, the routine leaves elements in their ranges that are congruent to its formula's, and
/// changes nothing else.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub table: &'a Table,
    pub routine: &'a Routine,
}

impl Claim<'_> {
    /// How many times over it computes its formula, side by side.
    pub fn lanes(self) -> usize {
        if self.table.back_end.has_lanes() && self.routine.packing.is_none() { 8 } else { 1 }
    }

    pub fn loads(self) -> impl Iterator<Item = Place> {
        self.routine.steps.iter().filter_map(|step| if let Step::Load(place) = *step { Some(place) } else { None })
    }

    /// How a packed operand is laid out, if it holds a point and not an entry.
    fn point(self, operand: Operand) -> Option<Packing> {
        self.routine.packing.filter(|packing| operand == Operand::P || operand == Operand::Out && !packing.gives_entry)
    }

    /// The elements that share each vector of a packed operand.
    fn packed_lanes(self, operand: Operand) -> Option<usize> {
        let packing = self.routine.packing.filter(|_| operand != Operand::Constants)?;
        Some(if self.point(operand).is_some() { 4 } else { packing.entry_lanes })
    }

    /// The limbs of an element, lowest first.
    pub fn words(self, Place(operand, slot): Place, lane: usize) -> impl Iterator<Item = WordAt> {
        let (table, lanes) = (self.table, self.lanes());
        let (first, step) = match self.packed_lanes(operand) {
            Some(packed) => (slot, packed),
            None if operand == Operand::Constants => (slot * table.row, 1),
            None => (slot * table.stride * lanes + lane, lanes),
        };
        (0..table.limbs).map(move |limb| WordAt(operand, first + limb * step))
    }

    /// Every word of the elements that it reads, and of those that share their vectors.
    pub fn readable(self) -> Vec<WordAt> {
        let neighbours = |place @ Place(operand, _)| match self.packed_lanes(operand) {
            Some(lanes) => (0..lanes).map(|slot| Place(operand, slot)).collect(),
            None => vec![place],
        };
        let rows = self.table.rows().into_iter().flat_map(|(_, words)| words);
        self.in_every_lane(self.loads().flat_map(neighbours)).into_iter().chain(rows).collect()
    }

    pub fn writable(self) -> Vec<WordAt> {
        self.in_every_lane(self.routine.stores.iter().map(|&(place, _)| place))
    }

    fn in_every_lane(self, places: impl Iterator<Item = Place>) -> Vec<WordAt> {
        places.flat_map(|place| (0..self.lanes()).flat_map(move |lane| self.words(place, lane))).collect()
    }

    pub fn range(self, operand: Operand) -> Range {
        let (least, most) = (0, (1 << self.table.radix()) - 1);
        match (self.point(operand), &self.table.stored) {
            (Some(packing), _) => {
                Range { constant: 0.into(), multiples: packing.point_multiples, least: -(1 << 60), most: 1 << 60 }
            }
            // A packed system's parameters are fully reduced.
            _ if operand == Operand::Constants && self.routine.packing.is_some() => {
                Range { constant: 0.into(), multiples: 1, least, most }
            }
            (_, Some(stored)) => Range { constant: integer(stored), multiples: 0, least, most },
            (_, None) => Range { constant: 0.into(), multiples: self.table.multiples, least, most },
        }
    }
}
