//! The NAF and multibase families, double-base chains, and on-the-fly recoding.

use super::{Design, refuse};
use crate::group::words;
use crate::model::SCALINGS;
use crate::work::Workload;
use num_bigint::{BigInt, BigUint};
use polyradix::{Error, internal::refused};
use polyradix_engine::formulas::Base;
use polyradix_engine::method::Recoder;
use polyradix_engine::recode::db_chain::DoubleBaseChain;
use polyradix_engine::recode::mbns::{Mbns, Selection};
use polyradix_engine::recode::{Chain, Refusal};

/// Scalars over which a chain's operations are averaged.
const SAMPLES: usize = 100;

/// The mean terms of a chain, and its mean multiplications by an odd base.
struct ChainMeans {
    terms: f64,
    odd: f64,
}

impl Design<'_> {
    /// Spends the mean multiplications by each base, as the library's own recoder has them.
    fn sample(&mut self, recode: &dyn Fn(&[u64]) -> Result<Chain, Refusal>) -> Result<ChainMeans, Error> {
        let (mut rng, mut terms, mut scalings) = (fastrand::Rng::with_seed(1), 0, [0; 4]);
        for _ in 0..SAMPLES {
            let k =
                BigUint::new((0..self.group.words + 2).map(|_| rng.u32(..)).collect()) % self.group.order.magnitude();
            for term in recode(&k.to_u64_digits()).map_err(refused)?.terms {
                terms += 1;
                scalings.iter_mut().zip(term.scale.0).for_each(|(sum, power)| *sum += u32::from(power));
            }
        }
        let mean = |count: u32| f64::from(count) / SAMPLES as f64;
        for (name, count) in SCALINGS.into_iter().zip(scalings).filter(|&(_, count)| count > 0) {
            self.spend(self.model.work(name) + Workload::other(4.0), mean(count));
        }
        Ok(ChainMeans { terms: mean(terms), odd: mean(scalings[1..].iter().sum()) })
    }

    /// Spends the additions of a sum of this many terms. Along chords the first is only a copy.
    pub(super) fn spend_on_terms(&mut self, addition: Workload, terms: f64) {
        self.spend(addition, (terms - self.unit.constant("CHORDS") as f64).max(0.0));
    }

    /// Horner's rule on a list of steps, of which there are at most `steps`.
    pub(super) fn horner(&mut self, steps: usize) {
        self.unit.define("STEPS", steps);
        let largest_step = 8 * (4 + 2 * self.unit.constant("ENTRIES")) - 1;
        self.unit.define("STEP_BYTES", (largest_step.ilog2() / 8 + 1).next_power_of_two());
        self.unit.include("chain.c");
    }

    pub(super) fn chain(&mut self, recoder: &Recoder) -> Result<(), Error> {
        if recoder.bases()[0] != Base::Two {
            return refuse("an emitted chain needs 2 as its first base");
        }
        self.bases(recoder.bases())?;
        let digits = recoder.digits().to_vec();
        let max = digits[digits.len() - 1];
        self.digit_table(digits)?;
        if let Recoder::DbChain(recoder) = recoder {
            return self.double_base(recoder, max);
        }
        // The fewest doublings after a digit.
        let zeros = if *recoder == Recoder::Binary { 1 } else { (max + 1).ilog2() + 1 };
        self.unit.define("MAX_DIGIT", max);
        self.unit.define("WINDOW", if zeros == 1 { 2 } else { 4 << max.ilog2() });
        // A tripling takes 1.58 bits, and eight doublings take two steps.
        let (is_multibase, k) = (recoder.bases().len() > 1, self.unit.constant("K") as f64);
        self.horner(100 * self.group.bits() / if is_multibase { 158 } else { 100 * zeros.min(4) as usize } + 5);

        let ChainMeans { terms, odd } = self.sample(&|k| recoder.chain(k))?;
        self.spend_on_terms(self.model.signed_addition(), terms);
        self.spend(Workload::other(75.0 + 4.0 * k + if is_multibase { 25.0 + 3.0 * k } else { 0.0 }), terms + odd);
        Ok(())
    }

    /// The bounds are fitted to the order, where the library fits them to each scalar.
    fn double_base(&mut self, recoder: &DoubleBaseChain, max: u32) -> Result<(), Error> {
        let (bits, base, k) = (self.group.bits() as u32, recoder.bases[1].value(), self.unit.constant("K"));
        if recoder.bases.len() > 2 {
            return refuse("an emitted greedy chain has two bases");
        }
        if max >= 1 << 10 {
            return Err(Error::Limit("an emitted double-base chain has digits below 1024".into()));
        }
        // No term is twice the order.
        let [_, b0, a0] = recoder.bounds(bits);
        let useful = (0..=b0).take_while(|&b| BigInt::from(base).pow(b) < &self.group.order * 2u32).count() as u32;
        let (a0, b0) = (a0.min(bits + 1), useful - 1);
        let recoder = DoubleBaseChain { a0: Some(a0), b0: Some(b0), ..recoder.clone() };
        recoder.recode(&(self.group.order.magnitude() - 1u32).to_u64_digits()).map_err(refused)?;
        self.unit.define("ODD_BASE", base);
        self.unit.define("MAX_TWOS", a0);
        self.unit.define("MAX_ODD", b0);
        self.unit.array("LARGEST_POWER", &words(&BigInt::from(base).pow(b0), k));
        self.unit.include("double_base.c");

        let ChainMeans { terms, odd } = self.sample(&|k| recoder.recode(k))?;
        self.spend_on_terms(self.model.signed_addition(), terms);
        let search = recoder.digits.len() as f64 * (80.0 + 24.0 * odd);
        self.spend(Workload::other(search + 150.0 + 35.0 * k as f64), terms);
        Ok(())
    }

    pub(super) fn on_the_fly(&mut self, recoder: &Mbns) -> Result<(), Error> {
        // The instructions that a term's selection takes, for each word of the scalar.
        let (flag, selecting) = match recoder.selection {
            Selection::Random => return refuse("select=rnd cannot be emitted"),
            Selection::Unsigned => ("UNSIGNED", 0.0),
            Selection::Min => ("COMPARES", 110.0),
            Selection::Min2 => ("LOOKS_AHEAD", 350.0),
            Selection::MaxDivisors => ("ESTIMATES", 25.0),
            Selection::Approx => ("ESTIMATES", 45.0),
        };
        self.bases(&recoder.bases)?;
        self.digit_table(vec![1])?;
        let is_approx = recoder.selection == Selection::Approx;
        self.unit.define(flag, true);
        self.unit.define("APPROX", is_approx);
        self.unit.define("SEEN_TWOS", (recoder.word as usize).min(self.group.bits()));
        for (name, quarters) in [("GAIN_3", 6), ("GAIN_5", 9), ("GAIN_7", 11)] {
            self.unit.define(name, if is_approx { quarters } else { 1 });
        }
        self.unit.include("on_the_fly.c");

        let ChainMeans { terms, .. } = self.sample(&|k| Ok(recoder.chain(k)))?;
        self.spend_on_terms(self.model.work("point_add") + self.model.work("point_negate"), terms);
        self.spend(Workload::other(80.0 + (selecting + 45.0) * self.unit.constant("K") as f64), terms);
        Ok(())
    }
}
