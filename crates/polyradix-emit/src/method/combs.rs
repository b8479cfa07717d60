//! The comb of Lim and Lee, for a public scalar.

use super::{Design, refuse};
use crate::work::Workload;
use num_bigint::BigInt;
use polyradix::Error;
use polyradix_engine::recode::Comb;

/// How many digits a scalar has.
pub struct DigitCount {
    pub mean: usize,
    pub most: usize,
}

impl Design<'_> {
    pub(super) fn need_fixed_point(&self) -> Result<(), Error> {
        if self.is_fixed { Ok(()) } else { refuse("a comb needs --fixed-point") }
    }

    /// The columns of a comb over `length` digits, and what each tooth of each table stands for, in powers of `radix`.
    fn teeth(
        &self,
        comb: Comb,
        length: usize,
        radix: BigInt,
    ) -> Result<(usize, impl Fn() -> Vec<Vec<BigInt>> + use<>), Error> {
        self.need_fixed_point()?;
        let (columns, order) = (length.div_ceil((comb.width * comb.tables) as usize), self.group.order.clone());
        let teeth = move || {
            let tooth = |r: u32, t: u32| radix.modpow(&((r * comb.tables + t) as usize * columns).into(), &order);
            (0..comb.tables).map(|t| (0..comb.width).map(|r| tooth(r, t)).collect()).collect()
        };
        Ok((columns, teeth))
    }

    pub(super) fn comb(&mut self, comb: Comb) -> Result<(), Error> {
        let bits = self.group.bits();
        self.unsigned_comb(comb, DigitCount { mean: bits, most: bits }, 2.into(), "point_double")
    }

    /// A comb over the digits 0 and 1.
    pub(super) fn unsigned_comb(
        &mut self,
        comb: Comb,
        digits: DigitCount,
        radix: BigInt,
        advance: &str,
    ) -> Result<(), Error> {
        let (columns, teeth) = self.teeth(comb, digits.most, radix)?;
        let (width, steps) = (comb.width as usize, columns * comb.tables as usize);
        let subsets = move |teeth: Vec<BigInt>| {
            (1..1 << width).map(move |index| (0..width).filter(|r| index >> r & 1 == 1).map(|r| &teeth[r]).sum())
        };
        self.tables(comb.tables as usize, (1 << width) - 1, move || teeth().into_iter().flat_map(subsets).collect())?;
        self.scalar_bits(width * steps);
        self.unit.define("COMB", true);
        self.unit.define("TEETH", width);
        self.unit.define("COLUMNS", columns);
        self.unit.include("comb.c");

        let chance = |step: usize| 1.0 - 0.5f64.powi(digits.mean.saturating_sub(step).div_ceil(steps) as i32);
        self.spend_on_terms(self.model.work("point_add_affine") + Workload::other(25.0), (0..steps).map(chance).sum());
        self.spend(Workload::other(10.0 * width as f64 + 10.0), steps as f64);
        self.spend(self.model.work(advance), columns as f64 - 1.0);
        Ok(())
    }
}
