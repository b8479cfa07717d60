//! Cost-optimal multi-base chains, by dynamic programming.
//!
//! A chain reaches k by steps v = base·v′ + d, where d is 0 or plus or minus a stored multiple. Every value on the way
//! is ⌊k/m⌋ + o, for a product m of the bases and −D ≤ o ≤ D + 1, where D is the largest digit. So the cheapest cost of
//! each (m, o) follows from those of the larger m. The result is exact among chains with at most one addition for each
//! multiplication, at prices rounded to a few thousandths of the dearest operation.

mod grid;

use super::prices::Prices;
use super::{Base, Chain, Exponents, Term};
use crate::{Refusal, limbs};
use alloc::{format, vec, vec::Vec};
use grid::{Cell, Grid};

pub const MAX_DIGIT: u32 = 255;
/// The longest scalar for a search.
pub const SEARCH_BITS: u64 = 1024;
/// The most bytes of costs that a search keeps.
const MEMORY: usize = 96 << 20;
/// The numbers of offsets, 2D + 2, for which the search is compiled. A larger D than the digits need does no harm.
const WIDTHS: [usize; 9] = [8, 16, 24, 32, 48, 64, 128, 256, 512];
const NEVER: i32 = i32::MAX / 2;

/// The limit on searches, as a refusal.
pub fn check_length(bits: u64) -> Result<(), Refusal> {
    if bits > SEARCH_BITS {
        return Err(Refusal::Limit(format!(
            "the scalar has {bits} bits; the limit for a search is {SEARCH_BITS} bits"
        )));
    }
    Ok(())
}

/// One step, with its price in whole units from a projective point and from an affine one.
#[derive(Clone, Copy)]
struct Step {
    /// `None` is an addition alone.
    base: Option<Base>,
    digit: i32,
    price: [i32; 2],
}

impl Step {
    fn factor(&self) -> i32 {
        self.base.map_or(1, |base| base.value() as i32)
    }
}

/// The search for one table at one set of prices.
pub struct Search {
    bases: Vec<Base>,
    /// Each signed digit, and whether its point is affine.
    digits: Vec<(i32, bool)>,
    /// D.
    reach: i32,
    /// Units in one M.
    resolution: f64,
    prices: Prices,
    steps: Vec<Step>,
    /// For each small value, its cost, and the step that ends its chain unless it is stored.
    small: Vec<(i32, Option<Step>)>,
}

impl Search {
    /// For the stored multiples `digits`, ascending from 1, each with whether it is affine. `bases` include 2.
    pub fn new(bases: &[Base], digits: &[(u32, bool)], prices: &Prices) -> Self {
        Self::with_steps(bases, digits, prices, false)
    }

    /// The cheapest cost of each value up to at least 10D + 3 when a chain may also add twice in a row.
    pub fn small_costs(bases: &[Base], digits: &[(u32, bool)], prices: &Prices) -> Vec<f64> {
        let search = Self::with_steps(bases, digits, prices, true);
        search.small.iter().map(|&(cost, _)| f64::from(cost) / search.resolution).collect()
    }

    fn with_steps(bases: &[Base], digits: &[(u32, bool)], prices: &Prices, bare_additions: bool) -> Self {
        let dearest = bases.iter().map(|&base| prices.scale[base as usize][0]).fold(prices.add[0], f64::max);
        let mut resolution = 1e9;
        while dearest * resolution > 4000.0 {
            resolution /= 10.0;
        }
        let digits: Vec<_> =
            digits.iter().flat_map(|&(d, affine)| [(d as i32, affine), (-(d as i32), affine)]).collect();
        let mut search = Self {
            bases: bases.to_vec(),
            reach: WIDTHS
                .into_iter()
                .map(|width| width as i32 / 2 - 1)
                .find(|&reach| reach >= digits[digits.len() - 2].0)
                .expect("no digit is larger"),
            resolution,
            prices: *prices,
            steps: Vec::new(),
            small: Vec::new(),
            digits,
        };
        for &base in bases {
            for (digit, added) in
                [(0, None)].into_iter().chain(search.digits.iter().map(|&(d, affine)| (d, Some(affine))))
            {
                let price = [false, true].map(|from_affine| search.units(prices.step(base, from_affine, added)));
                search.steps.push(Step { base: Some(base), digit, price });
            }
        }
        for &(digit, affine) in search.digits.iter().filter(|_| bare_additions) {
            search.steps.push(Step { base: None, digit, price: [search.units(prices.add[usize::from(affine)]); 2] });
        }
        search.solve_small();
        search
    }

    /// At least one unit, so that no chain can go round in a circle for free.
    fn units(&self, price: f64) -> i32 {
        ((price * self.resolution + 0.5) as i32).max(1)
    }

    /// Small values can come from larger ones and from the table, so they are solved apart, by Dijkstra's method.
    fn solve_small(&mut self) {
        self.small = vec![(NEVER, None); 10 * self.reach as usize + 4];
        let mut queue = alloc::collections::BinaryHeap::new();
        for &(digit, affine) in self.digits.iter().step_by(2) {
            self.small[digit as usize].0 = 0;
            queue.push((0, digit, affine));
        }
        while let Some((gain, value, affine)) = queue.pop() {
            for step in self.steps.iter().filter(|_| -gain == self.small[value as usize].0).collect::<Vec<_>>() {
                let (next, cost) = (step.factor() * value + step.digit, step.price[usize::from(affine)] - gain);
                // A negative value is its magnitude's chain with every sign turned.
                if let Some(entry) =
                    self.small.get_mut(next.unsigned_abs() as usize).filter(|entry| next != 0 && cost < entry.0)
                {
                    *entry = (cost, Some(Step { digit: step.digit * next.signum(), ..*step }));
                    queue.push((-cost, next.abs(), false));
                }
            }
        }
    }

    fn width(&self) -> usize {
        2 * self.reach as usize + 2
    }

    /// About how many costs the search for a scalar of `bits` bits fills in.
    pub fn size(&self, bits: u64) -> usize {
        // The volume of a simplex with an axis for each base.
        let axis =
            |(i, &base): (usize, &Base)| bits as f64 / [1.0, 1.584, 2.321, 2.807][base as usize] / (i + 1) as f64 + 1.0;
        self.bases.iter().enumerate().map(axis).product::<f64>() as usize * self.width()
    }

    /// Whether the search for a scalar of `bits` bits fits its memory.
    pub fn fits(&self, bits: u64) -> bool {
        self.size(bits) * size_of::<i16>() <= MEMORY
    }

    fn small_cost(&self, value: i32) -> i32 {
        self.small[value.unsigned_abs() as usize].0
    }

    /// The cheapest chain for k, and its cost in M.
    pub fn run(&self, k: &[u64]) -> Result<(Chain, f64), Refusal> {
        let k = limbs::to_big(k);
        check_length(k.bits())?;
        if !self.fits(k.bits()) {
            let message = "the search would pass its limit of 96 MiB; use fewer bases or smaller digits";
            return Err(Refusal::Limit(message.into()));
        }
        if k.bits() == 0 {
            return Ok(Default::default());
        }
        let grid = Grid::new(self, k);

        // Walk from k back to the table, each time by the step that gave its cost.
        let (mut chain, mut scale) = (Chain::default(), Exponents::default());
        let mut take = |step: &Step, sign: i32| {
            if step.digit != 0 {
                chain.terms.push(Term { digit: sign * step.digit, scale: core::mem::take(&mut scale) });
            }
            scale[step.base.expect("a search has no bare additions")] += 1;
        };
        let (mut cell, mut offset) = (Cell::default(), 0);
        let mut value = loop {
            if let Some(quotient) = grid.small(cell) {
                break quotient + offset;
            }
            let residue = grid.residue(cell);
            let before = |step: &Step| {
                let moved = residue % step.factor() + offset - step.digit;
                let is_near =
                    |offset: &i32| moved % step.factor() == 0 && (-self.reach..=self.reach + 1).contains(offset);
                let (offset, cell) = (Some(moved / step.factor()).filter(is_near)?, grid.next(cell, step.base?));
                Some((grid.cost(cell, offset) + step.price[0], cell, offset, *step))
            };
            let step;
            (_, cell, offset, step) =
                self.steps.iter().filter_map(before).min_by_key(|way| way.0).expect("a doubling reaches every value");
            take(&step, 1);
        };
        while let Some(step) = &self.small[value.unsigned_abs() as usize].1 {
            take(step, value.signum());
            value = (value - value.signum() * step.digit) / step.factor();
        }
        chain.terms.push(Term { digit: value, scale });
        Ok((chain, f64::from(grid.cost(Cell::default(), 0)) / self.resolution))
    }
}
