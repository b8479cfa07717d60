//! Routines on vectors of 52-bit limbs, for AVX-512 IFMA.
//!
//! On eight lanes, each lane holds an element of another point. On four, the lanes hold the coordinates of one point,
//! and the independent products of a formula run side by side. Every routine is written twice from the same allocated
//! instructions: as assembly, and as the bytes that a portable twin interprets.

pub mod avx2;
mod avx512;
mod builder;
mod eight;
mod four;
mod product;
mod schedule;
mod twin;

pub use four::OperandLayout;
pub use schedule::Schedule;
pub use twin::declarations;

use crate::abi::{self, Entry, Literals};
use crate::bounds::{Overflow, Representation};
use crate::{Modulus, Program};
use builder::VectorBuilder;

/// Bits in a limb.
pub const BITS: usize = 52;
/// The most multiples of p in an element in memory.
pub const STORED: u64 = 6;

/// One routine, for the CPU and for the twin.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Routine {
    /// The assembly, with its braces doubled. It names its subroutines `{mul}` and `{sqr}`.
    pub text: String,
    /// The same instructions for the twin.
    pub bytes: Vec<u8>,
}

pub struct Generator {
    /// How elements are kept.
    pub representation: Representation,
    /// What the routines so far read.
    pub literals: Literals,
}

impl Generator {
    /// For a modulus, in the fewest limbs that hold a factor.
    pub fn new(modulus: Modulus) -> Self {
        let (p, bits) = (modulus.value(), modulus.bits());
        let factor = &p * abi::MULTIPLES;
        let width = (factor.bits() as usize).next_multiple_of(BITS);
        // Montgomery's factor leaves 8 bits over, so that a product is below p + p/128 whatever its factors.
        let shift = if product::excess(&modulus, width).is_some() { 0 } else { (bits + 16).next_multiple_of(BITS) };
        let (stored, product) = (&p * STORED, Some(&p + (&p >> 7)));
        let (loaded, room) = (stored.clone(), factor.clone());
        let representation =
            Representation { modulus, p, shift, width, stored, loaded, factor, room, product, folds: false };
        Self { representation, literals: Literals::default() }
    }

    pub fn limbs(&self) -> usize {
        self.representation.width / BITS
    }

    fn builder(&mut self, lanes: usize) -> VectorBuilder<'_> {
        VectorBuilder::new(&self.representation, &mut self.literals, lanes)
    }

    /// A routine on eight elements at once, with its products called unless `inline`. An element in memory has limbs below 2^52.
    pub fn eight_lanes(&mut self, program: &Program, entry: Entry, inline: bool) -> Result<Routine, Overflow> {
        eight::routine(self.builder(8), program, entry, inline)
    }

    /// The subroutine of those routines for a square, or for a product.
    pub fn eight_lanes_product(&mut self, square: bool) -> Result<Routine, Overflow> {
        eight::subroutine(self.builder(8), square)
    }

    /// The routines of [`packed_programs`](crate::packed_programs), each on one point. A point in memory has signed
    /// limbs. An entry has `entry_lanes` lanes, and limbs below 2^52.
    pub fn four_lanes(
        &mut self,
        schedules: &[Option<Schedule>; 9],
        entry_lanes: usize,
    ) -> Result<Vec<(Routine, OperandLayout)>, Overflow> {
        let mut all = |point_multiples: u64| {
            let each = schedules.iter().enumerate().filter_map(|(i, schedule)| Some((i, schedule.as_ref()?)));
            let write = |(i, schedule)| {
                let entry = if i < 4 { Entry::Repeated } else { Entry::Once };
                let layout = OperandLayout { point_multiples, entry_lanes, gives_entry: i >= 7 };
                Ok((four::routine(self.builder(4), schedule, entry, layout)?, layout))
            };
            each.map(write).collect::<Result<Vec<_>, _>>()
        };
        // Where every coordinate is a product, a point can keep to less, and leaves its sums more room.
        all(2).or_else(|_| all(STORED))
    }
}
