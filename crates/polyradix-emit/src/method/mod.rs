//! A method on a model: the constants that fit its template to a curve, and the work that it is expected to do.

mod chains;
mod combs;
mod regular;
mod tau;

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
use regular::Regular;

const MAX_ENTRIES_IN_FLASH: usize = 4096;
const MAX_ENTRIES_ON_STACK: usize = 256;

/// The bytes of stack that are wiped beyond the header's bound by builds that the bound is not for.
pub const OPTIMISED_SPARE: usize = 256;
pub const UNOPTIMISED_SPARE: usize = 1024;

pub fn refuse<T>(message: impl Into<String>) -> Result<T, Error> {
    Err(Error::Method(message.into()))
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
    pub fn new(
        group: &'a PrimeSubgroup,
        model: &'a TracedModel,
        method: &Method,
        is_fixed: bool,
    ) -> Result<Self, Error> {
        let unit = model.unit.clone();
        let mut design =
            Self { group, model, is_fixed, unit, work: Workload::default(), multiples: Box::new(Vec::new) };
        // A recoder's scalar can grow by a digit or a term.
        design.scalar_bits(group.bits() + 3);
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
                self.regular(Regular::Window(width))
            }
            &Algorithm::SignedComb(comb, true) => self.regular(Regular::Comb(comb)),
            Algorithm::SignedComb(..) => refuse("the signed comb is emitted as regular-comb"),
            Algorithm::Interleaved(_) => refuse("emitted code uses no endomorphism"),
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
        match (self.is_fixed || stored == 0, is_co_z) {
            (true, _) => {}
            (false, true) => {
                self.spend(self.model.work("co_z_double") + Workload::of(FieldOp::Invert), 1.0);
                let step = self.model.work("co_z_add") + self.model.work("entry_rescale");
                self.spend(step + Workload::of(FieldOp::Mul) + Workload::other(100.0), stored as f64);
            }
            (false, false) => self.spend_on_table(stored, largest as usize - 1),
        }
        Ok(())
    }

    fn spend_on_table(&mut self, stored: usize, additions: usize) {
        self.spend(self.model.work("point_add_affine"), additions as f64);
        self.spend(
            self.model.work("entry_rescale") + Workload::of(FieldOp::Mul) * 3.0 + Workload::other(200.0),
            stored as f64,
        );
        self.spend(Workload::of(FieldOp::Invert), 1.0);
    }

    /// Adds what every method has around it: the checks of its input, and the way back to bytes.
    fn wrap(&mut self, is_secret: bool) {
        let (group, model, unit) = (self.group, self.model, &mut self.unit);
        let (k, cofactor) = (unit.constant("K"), group.cofactor());
        let by_trace = group.prime().is_none() && matches!(cofactor, Some(2 | 4));
        unit.define("FIXED", self.is_fixed);
        unit.define("SECRET", is_secret);
        unit.define("COFACTOR", cofactor != Some(1));
        unit.define("BY_TRACE", by_trace);
        unit.define("QUARTERS", cofactor == Some(4));
        unit.define("ORDER_BITS", group.bits());
        unit.define("SCALAR_BYTES", group.scalar_bytes());
        unit.array("ORDER", &words(&group.order, k));
        unit.array("ALIGNED_ORDER", &words(&(&group.order << (8 * group.scalar_bytes() - group.bits())), k));
        unit.include("carries.c");
        unit.include("products.c");
        unit.include("safegcd.c");
        unit.include("scalars.c");
        unit.include("table.c");
        unit.include("points.c");
        let wiped = if is_secret { unit.footprint(&["multiply"]).stack / 4 } else { 0 };
        unit.define("WIPED", wiped);
        unit.define("OPTIMISED_SPARE", OPTIMISED_SPARE);
        unit.define("UNOPTIMISED_SPARE", UNOPTIMISED_SPARE);
        unit.include("entry.c");

        let bytes = (group.field_bytes() * if self.is_fixed { 3 } else { 5 }) as f64;
        let around = Workload::of(FieldOp::Invert) + model.work("point_coordinates") + Workload::of(FieldOp::Mul) * 2.0;
        self.spend(around + Workload::other(12.0 * bytes + 3.0 * wiped as f64 + 500.0), 1.0);
        if self.is_fixed {
            return;
        }
        self.spend(model.work("curve_equation") + Workload::of(FieldOp::Mul) * 2.0, 1.0);
        if by_trace && cofactor == Some(4) {
            self.spend(Workload::of(FieldOp::Sqr) + Workload::of(FieldOp::Add) * 0.5, group.curve.field_bits() as f64);
        } else if !by_trace && cofactor != Some(1) {
            self.spend(model.work("point_double") + Workload::other(20.0), group.bits() as f64 - 1.0);
            self.spend(model.work("point_add_affine"), group.order.magnitude().count_ones() as f64 - 1.0);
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
