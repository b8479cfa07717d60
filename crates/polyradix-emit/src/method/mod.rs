//! A method on a model: the constants that fit its template to a curve, and the work that it is expected to do.

mod chains;
mod combs;
mod glv;
mod regular;
mod tau;

pub use regular::DigitLayout;

use crate::group::{PrimeSubgroup, words};
use crate::model::{SCALINGS, TracedModel};
use crate::unit::{Footprint, TranslationUnit};
use crate::work::{FieldOp, Workload};
use num_bigint::BigInt;
use num_integer::Integer;
use polyradix::Error;
use polyradix_engine::formulas::{Base, Formulas};
use polyradix_engine::method::{Algorithm, Horner, Method, Order, Recoder, Scheme, Tau, TauRecoder};
use polyradix_engine::recode::interleaved::{Digits, Interleaved};
use polyradix_engine::recode::tau::Reduction;

const MAX_ENTRIES_IN_FLASH: usize = 4096;
const MAX_ENTRIES_ON_STACK: usize = 256;

/// The bytes of stack that are wiped beyond the header's bound by builds that the bound is not for.
pub const OPTIMISED_SPARE: usize = 256;
pub const UNOPTIMISED_SPARE: usize = 1024;

pub fn refuse<T>(message: impl Into<String>) -> Result<T, Error> {
    Err(Error::Method(message.into()))
}

/// Adds the templates that do not depend on the method.
pub fn include_common(unit: &mut TranslationUnit, group: &PrimeSubgroup, is_secret: bool) {
    unit.define("SECRET", is_secret);
    unit.define("COFACTOR", group.cofactor() != Some(1));
    unit.define("BY_TRACE", group.is_told_by_trace());
    unit.define("QUARTERS", group.cofactor() == Some(4));
    unit.define("ORDER_BITS", group.bits());
    unit.define("SCALAR_BYTES", group.scalar_bytes());
    unit.array("ORDER", &words(&group.order, unit.constant("K")));
    for template in ["carries.c", "products.c", "safegcd.c", "scalars.c", "table.c", "points.c", "regular.c"] {
        unit.include(template);
    }
}

/// Adds `wipe_stack`, which covers the deepest of these functions.
pub fn include_wipe(unit: &mut TranslationUnit, functions: &[&str]) {
    unit.define("WIPED", unit.footprint(functions).stack / 4);
    unit.define("OPTIMISED_SPARE", OPTIMISED_SPARE);
    unit.define("UNOPTIMISED_SPARE", UNOPTIMISED_SPARE);
    unit.include("wipe.c");
}

/// The work of making this many entries by additions, and then making them affine.
fn normalized_table(model: &TracedModel, stored: usize, additions: usize) -> Workload {
    let entry = model.work("entry_rescale") + Workload::of(FieldOp::Mul) * 3.0 + Workload::other(200.0);
    model.work("point_add_affine") * additions as f64 + entry * stored as f64 + Workload::of(FieldOp::Invert)
}

/// The work of making this many odd multiples after the first.
pub fn table_work(model: &TracedModel, stored: usize) -> Workload {
    if stored == 0 {
        return Workload::default();
    }
    if !model.has("co_z_add") {
        return normalized_table(model, stored, 2 * stored);
    }
    let step =
        model.work("co_z_add") + model.work("entry_rescale") + Workload::of(FieldOp::Mul) + Workload::other(100.0);
    model.work("co_z_double") + Workload::of(FieldOp::Invert) + step * stored as f64
}

/// A whole multiplication, but for the contents of a fixed point's table.
pub struct Design<'a> {
    group: &'a PrimeSubgroup,
    model: &'a TracedModel,
    is_fixed: bool,
    unit: TranslationUnit,
    pub work: Workload,
    /// The multiples of the generator in that table.
    multiples: Box<dyn Fn() -> Vec<BigInt>>,
}

impl<'a> Design<'a> {
    fn empty(group: &'a PrimeSubgroup, model: &'a TracedModel, is_fixed: bool) -> Self {
        let unit = model.unit.clone();
        let mut design =
            Self { group, model, is_fixed, unit, work: Workload::default(), multiples: Box::new(Vec::new) };
        // A recoder's scalar can grow by a digit or a term.
        design.scalar_bits(group.bits() + 3);
        design
    }

    /// The model's unit with a method for a public point in it and nothing around that, and the method's work.
    pub fn for_verifier(
        group: &'a PrimeSubgroup,
        model: &'a TracedModel,
        method: &Method,
    ) -> Result<(TranslationUnit, Workload), Error> {
        let mut design = Self::empty(group, model, false);
        design.evaluate(&method.algorithm)?;
        Ok((design.unit, design.work))
    }

    pub fn new(
        group: &'a PrimeSubgroup,
        model: &'a TracedModel,
        method: &Method,
        is_fixed: bool,
    ) -> Result<Self, Error> {
        let mut design = Self::empty(group, model, is_fixed);
        if let Some(Formulas::Runs | Formulas::CoZ) = method.formulas {
            return refuse("emitted code has the formulas std, paper, squares and fewest");
        }
        design.evaluate(&method.algorithm)?;
        // On a large group this cannot be expected, and the check waits until the table is made.
        if group.bits() < 64 {
            design.checked_multiples()?;
        }
        design.wrap(method.is_regular());
        Ok(design)
    }

    fn evaluate(&mut self, algorithm: &Algorithm) -> Result<(), Error> {
        match algorithm {
            Algorithm::Horner(Horner { recoder: Recoder::Optimal(_), .. }) | Algorithm::Yao(_) => {
                refuse("yao and optimal cannot be emitted; `polyradix chain` writes a recipe for one fixed scalar")
            }
            Algorithm::Horner(Horner { recoder: Recoder::Mbns(_), .. }) => {
                refuse("emitted on-the-fly terms are used as they come; leave out order=")
            }
            Algorithm::Horner(Horner { table: Scheme::Extended | Scheme::Projective, .. }) => {
                refuse("emitted tables are affine; leave out table=")
            }
            Algorithm::Tau(
                Tau { reduction: Reduction::Full, .. } | Tau { recoder: TauRecoder::Naf(_, Order::Buckets), .. },
            ) => refuse(
                "emitted τ-adic methods run from the left after a partial reduction; leave out order= and reduction=",
            ),
            &Algorithm::Interleaved(Interleaved { digits: Digits::Regular(width), splits: false }) => {
                self.regular(DigitLayout::window(self.group, width as usize))
            }
            &Algorithm::SignedComb(comb, true) => {
                self.regular(DigitLayout::comb(self.group, comb.width as usize, comb.tables as usize))
            }
            Algorithm::SignedComb(..) => refuse("the signed comb is emitted as regular-comb"),
            &Algorithm::Interleaved(Interleaved { digits: Digits::Naf(largest), splits: true })
                if self.unit.constant("JOBS") == 1 =>
            {
                self.glv((largest + 1).ilog2() + 1)
            }
            Algorithm::Interleaved(_) => refuse("of emitted code, only the job verify uses an endomorphism"),
            Algorithm::Horner(Horner { recoder, .. }) => self.chain(recoder),
            Algorithm::Mbns(mbns) => self.on_the_fly(mbns),
            Algorithm::Comb(comb) => self.comb(*comb),
            Algorithm::Tau(tau) => self.tau(tau.recoder),
        }
    }

    /// Makes room for this many bits in the working copy of the scalar.
    fn scalar_bits(&mut self, bits: usize) {
        self.unit.define("K", self.unit.constant("K").max(bits.div_ceil(32)));
    }

    fn spend(&mut self, work: Workload, times: f64) {
        self.work = self.work + work * times;
    }

    fn bases(&mut self, bases: &[Base]) -> Result<(), Error> {
        for &base in bases {
            if base > Base::Seven {
                return refuse("emitted code has bases up to 7");
            }
            // The formulas for 5P and 7P pass through the smaller odd multiples.
            if !self.model.has(SCALINGS[base as usize]) || self.group.order < base.value().into() {
                return refuse(format!("this curve has no formula that multiplies by {}", base.value()));
            }
            self.unit.define(["BASE_2", "BASE_3", "BASE_5", "BASE_7"][base as usize], true);
        }
        self.unit.define("MULTIBASE", bases.len() > 1);
        Ok(())
    }

    /// Sizes the tables. That of a fixed point goes to flash, and holds these multiples.
    fn tables(
        &mut self,
        count: usize,
        entries: usize,
        multiples: impl Fn() -> Vec<BigInt> + 'static,
    ) -> Result<(), Error> {
        let limit = if self.is_fixed { MAX_ENTRIES_IN_FLASH } else { MAX_ENTRIES_ON_STACK };
        if count * entries > limit {
            return Err(Error::Limit(format!("the table would have {} points; the limit is {limit}", count * entries)));
        }
        self.unit.define("TABLES", count);
        self.unit.define("ENTRIES", entries);
        self.unit.define("STORED", entries - 1);
        if self.is_fixed {
            self.unit.reserve("TABLE", count * entries * self.unit.constant("AFFINE"));
            self.multiples = Box::new(multiples);
        }
        Ok(())
    }

    /// A table of these multiples, which ascend from 1.
    fn digit_table(&mut self, digits: Vec<u32>) -> Result<(), Error> {
        let (stored, largest) = (digits.len() - 1, digits[digits.len() - 1]);
        let multiples: Vec<BigInt> = digits.iter().map(|&digit| digit.into()).collect();
        self.tables(1, digits.len(), move || multiples.clone())?;
        if self.group.order <= largest.into() {
            return refuse(format!("the digit {largest} is not below the generator's order"));
        }
        let is_co_z = self.model.has("co_z_add")
            && digits.iter().all(|digit| digit % 2 == 1)
            && largest as usize == 2 * stored + 1;
        self.unit.define("CO_Z", is_co_z);
        self.unit.array("DIGITS", &digits);
        if !self.is_fixed && stored > 0 {
            let work = if is_co_z {
                table_work(self.model, stored)
            } else {
                normalized_table(self.model, stored, largest as usize - 1)
            };
            self.spend(work, 1.0);
        }
        Ok(())
    }

    /// Adds what a bare multiplication has around it: the checks of its input, and the way back to bytes.
    fn wrap(&mut self, is_secret: bool) {
        let (group, model, unit) = (self.group, self.model, &mut self.unit);
        unit.define("FIXED", self.is_fixed);
        unit.array(
            "ALIGNED_ORDER",
            &words(&(&group.order << (8 * group.scalar_bytes() - group.bits())), unit.constant("K")),
        );
        include_common(unit, group, is_secret);
        unit.include("entry.c");
        include_wipe(unit, &["multiply"][..usize::from(is_secret)]);

        let (bytes, wiped) = ((group.field_bytes() * if self.is_fixed { 3 } else { 5 }) as f64, unit.constant("WIPED"));
        let around = Workload::of(FieldOp::Invert) + model.work("point_coordinates") + Workload::of(FieldOp::Mul) * 2.0;
        self.spend(around + Workload::other(12.0 * bytes + 3.0 * wiped as f64 + 500.0), 1.0);
        if !self.is_fixed {
            self.spend(model.point_check(group), 1.0);
        }
    }

    pub fn footprint(&self) -> Footprint {
        self.unit.footprint(&["entry"])
    }

    /// Bytes of a fixed point's table.
    pub fn table_bytes(&self) -> usize {
        if self.is_fixed {
            4 * ["TABLES", "ENTRIES", "AFFINE"].map(|name| self.unit.constant(name)).iter().product::<usize>()
        } else {
            0
        }
    }

    fn checked_multiples(&self) -> Result<Vec<BigInt>, Error> {
        let multiples: Vec<_> = (self.multiples)().iter().map(|k| k.mod_floor(&self.group.order)).collect();
        if multiples.contains(&BigInt::ZERO) {
            return refuse("on this curve the table would hold the identity; try another width");
        }
        Ok(multiples)
    }

    /// The unit, with a fixed point's table now computed.
    pub fn finish(mut self) -> Result<TranslationUnit, Error> {
        let entry = |k: &BigInt| self.model.entry(self.group, &PrimeSubgroup::times(&self.group.generator, k));
        let table: Vec<_> = self.checked_multiples()?.iter().flat_map(entry).collect();
        self.unit.array("TABLE", &table);
        Ok(self.unit)
    }
}
