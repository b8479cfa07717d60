//! Windows and combs in constant time.

use super::Design;
use crate::group::PrimeSubgroup;
use crate::model::TracedModel;
use crate::unit::TranslationUnit;
use crate::work::{FieldOp, Workload};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use polyradix::Error;
use std::fmt;

/// Which bits of a scalar make a digit, which is odd and signed: `width` of them, `gap` apart. A column has a digit for
/// each table, and is followed by `doublings`. A table has 2^(width − 1) entries.
#[derive(Clone, Copy)]
pub struct DigitLayout {
    is_comb: bool,
    width: usize,
    gap: usize,
    tables: usize,
    pub columns: usize,
    doublings: usize,
    /// The first addition that may meet equal or opposite points.
    first_exception: usize,
}

/// Whether some choice of signs makes the powers of 2 in `powers` add up to a multiple of the odd n.
///
/// The sum before an addition, plus or minus the entry, is such a choice. So if there is none, the two points are
/// neither equal nor opposite. Where there are too many multiples to try, the answer is yes.
fn can_cancel(powers: &BigUint, n: &BigUint) -> bool {
    let powers = powers >> powers.trailing_zeros().expect("there is a tooth");
    let Ok(most) = u16::try_from(&powers / n) else { return true };
    // The powers with a plus sign add up to half of the sum and all the powers together.
    (1..=most).step_by(2).map(|j| (n * j + &powers) >> 1u32).any(|positive| &positive & &powers == positive)
}

impl DigitLayout {
    pub fn window(group: &PrimeSubgroup, width: usize) -> Self {
        let columns = group.bits().div_ceil(width);
        Self { is_comb: false, width, gap: 1, tables: 1, columns, doublings: width, first_exception: 0 }.checked(group)
    }

    pub fn comb(group: &PrimeSubgroup, width: usize, tables: usize) -> Self {
        let columns = group.bits().div_ceil(width * tables);
        Self { is_comb: true, width, gap: tables * columns, tables, columns, doublings: 1, first_exception: 0 }
            .checked(group)
    }

    fn checked(self, group: &PrimeSubgroup) -> Self {
        let (Self { width, gap, tables, columns, doublings, .. }, mut powers) = (self, BigUint::ZERO);
        let is_exception = |step: &usize| {
            let position = (columns - 1 - step / tables) * doublings + step % tables * columns;
            (0..width).for_each(|r| powers.set_bit((position + r * gap) as u64, true));
            *step > 0 && can_cancel(&powers, group.order.magnitude())
        };
        let found = if group.is_edwards() { None } else { (0..self.steps()).find(is_exception) };
        Self { first_exception: found.unwrap_or(self.steps()), ..self }
    }

    fn steps(&self) -> usize {
        self.tables * self.columns
    }

    fn entries(&self) -> usize {
        1 << (self.width - 1)
    }

    /// In all its tables.
    pub fn points(&self) -> usize {
        self.tables * self.entries()
    }

    /// What each of those is a multiple by, modulo the order.
    pub fn multiples(&self, order: &BigInt) -> Vec<BigInt> {
        let sum = |(table, signs): (usize, usize)| {
            let tooth =
                |r: usize| BigInt::from(2 * (signs >> r & 1) as i32 - 1) << (table * self.columns + r * self.gap);
            (0..self.width).map(tooth).sum::<BigInt>().mod_floor(order)
        };
        (0..self.tables)
            .flat_map(|table| (self.entries()..2 * self.entries()).map(move |signs| (table, signs)))
            .map(sum)
            .collect()
    }

    /// Adds it to `unit` as a constant of this name.
    pub fn define(&self, unit: &mut TranslationUnit, name: &str) {
        let Self { width, gap, tables, columns, doublings, first_exception, .. } = self;
        let (entries, length, top) = (self.entries(), width * self.steps(), (columns - 1) * doublings);
        let text = format!(
            "static const layout {name} = {{
    .teeth = {width}, .gap = {gap}, .tables = {tables}, .entries = {entries}, .columns = {columns},
    .doublings = {doublings}, .length = {length}, .top = {top}, .first_exception = {first_exception},
}};
"
        );
        unit.function(name, text, 20, 0);
    }

    /// The work of a product in constant time, given the tables.
    pub fn work(&self, model: &TracedModel) -> Workload {
        let [n, point, affine, chords, is_25519] =
            ["N", "POINT", "AFFINE", "CHORDS", "IS_25519"].map(|name| model.unit.constant(name));
        let (start, step) = if model.unit.constant("SELECTS_IN_ASSEMBLY") == 1 { (15, 16) } else { (25, 22) };
        let (double, steps) = (model.work("point_double"), self.steps() as f64);
        let (scan, negated) = (
            affine.div_ceil(8) * (start + step * self.entries()),
            if chords == 1 {
                n
            } else if is_25519 == 1 {
                2 * n
            } else {
                2 * affine
            },
        );
        let selection =
            Workload::of(FieldOp::Sub) + Workload::other((scan + 10 * self.width + 8 * negated + 50) as f64);
        let exceptions = (self.steps() - self.first_exception) as f64;
        (double + Workload::other(3.0)) * ((self.columns - 1) * self.doublings) as f64
            + model.work("point_add_affine") * (steps - 1.0)
            + selection * steps
            + (double + Workload::other(22.0 * point as f64 + 100.0)) * exceptions
    }

    /// The work of its additions, for a public scalar.
    pub fn public_additions(&self, model: &TracedModel) -> Workload {
        (model.signed_addition() + Workload::other(10.0 * self.width as f64 + 30.0)) * self.steps() as f64
    }
}

impl fmt::Display for DigitLayout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self { is_comb: false, width, .. } => write!(out, "regular:w={width}"),
            Self { width, tables, .. } => write!(out, "regular-comb:w={width},tables={tables}"),
        }
    }
}

impl Design<'_> {
    pub(super) fn regular(&mut self, layout: DigitLayout) -> Result<(), Error> {
        if layout.is_comb {
            let order = self.group.order.clone();
            self.need_fixed_point()?;
            self.tables(layout.tables, layout.entries(), move || layout.multiples(&order))?;
        } else {
            self.digit_table((1..1 << layout.width).step_by(2).collect())?;
        }
        self.scalar_bits(layout.width * layout.steps() + 1);
        layout.define(&mut self.unit, "LAYOUT");
        self.unit.define("REGULAR", true);
        self.spend(layout.work(self.model), 1.0);
        Ok(())
    }
}
