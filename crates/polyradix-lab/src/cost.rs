//! The cost of a method, from running the production formulas on the counting field, or from a caller's prices.

use crate::chain::Toolkit;
use crate::storage::Storage;
use crate::terms::Arranged;
use crate::{Refusal, Stop, Weights, rounded};
use polyradix_engine::curve::Equation;
use polyradix_engine::method::{Algorithm, Horner, Method, Recoder};
use polyradix_engine::policy::TABLE_LIMIT;
use polyradix_engine::recode::Base;
use polyradix_methods::counting::Count;
use polyradix_methods::eval::Compiled;
use polyradix_methods::model::ModelKind;
use polyradix_methods::registry::ledger::{OPERATIONS, PointCount, PointMeter};
use polyradix_methods::registry::{Extras, counted::Meter};
use serde::Serialize;
use std::collections::BTreeMap;

/// A mean and a standard deviation.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Spread {
    pub mean: f64,
    pub sd: f64,
}

impl Spread {
    /// Of at least one value.
    pub fn of(values: impl Iterator<Item = f64> + Clone) -> Self {
        let n = values.clone().count() as f64;
        let mean = values.clone().sum::<f64>() / n;
        let variance = values.map(|x| (x - mean).powi(2)).sum::<f64>() / (n - 1.0).max(1.0);
        Self { mean: rounded(mean), sd: rounded(variance.sqrt()) }
    }
}

/// The operations of one stage of a multiplication: those of the field or, at a caller's prices, those on points.
#[derive(Clone, Debug, Serialize)]
pub struct Stage {
    /// All of them, weighted, in M.
    pub cost: Spread,
    pub mul: Spread,
    pub sqr: Spread,
    pub inv: Spread,
    /// Products with a curve parameter.
    pub param: Spread,
    pub add: Spread,
    /// The point operations by name, if they are what was counted.
    #[serde(flatten)]
    pub operations: BTreeMap<&'static str, Spread>,
}

/// What one run of a stage took. One of the two is empty.
#[derive(Default)]
struct Taken {
    field: Count,
    points: PointCount,
}

type Counter = dyn Fn(&[Compiled]) -> Result<(Taken, Vec<Taken>), Refusal>;

#[derive(Clone, Debug, Serialize)]
pub struct Cost {
    /// Its SPEC.
    pub method: String,
    pub model: String,
    /// The file of a user's formulas, if they were used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formula: Option<String>,
    /// The mean in M, with the table unless the point is fixed.
    pub mean: f64,
    /// The standard deviation of one multiplication.
    pub sd: f64,
    /// Stored points other than P and the running sum.
    pub points: usize,
    /// Their size, with each field element in whole bytes.
    pub bytes: usize,
    pub samples: usize,
    pub table: Stage,
    pub main: Stage,
}

/// What a cost is taken for.
#[derive(Clone, Copy)]
pub struct Platform<'a> {
    /// The kind of curve.
    pub equation: &'a Equation,
    pub model: ModelKind,
    /// The length of a scalar.
    pub bits: u32,
    pub weights: Weights,
    /// Whether the table is free.
    pub fixed_point: bool,
    /// What a method may use besides.
    pub extras: Extras<'a>,
    /// What `auto` runs.
    pub auto: &'a Method,
    /// A caller's point operations, which take the place of the model's.
    pub toolkit: Option<&'a Toolkit>,
}

impl Platform<'_> {
    /// The cost of `method` over random scalars, by default as many as take a moment.
    pub fn sample(
        &self,
        method: &polyradix::Method,
        samples: Option<usize>,
        seed: u64,
        stop: &Stop,
    ) -> Result<Cost, Refusal> {
        let method = polyradix::internal::raw_method(method).unwrap_or(self.auto);
        let count = samples.unwrap_or(if method.is_search() || self.bits > 1024 { 200 } else { 1000 });
        self.cost(method, &crate::scalars(self.bits, count, seed), stop)
    }

    /// The small bases that have operations of their own.
    pub fn bases(&self) -> Vec<Base> {
        let own = |base| self.extras.sheet.is_some_and(|sheet| sheet.find(Some(base), [false; 2]).is_some());
        let has = |&base: &Base| match self.toolkit {
            Some(toolkit) => toolkit.scales.iter().any(|scale| scale.base == base),
            None => self.model.bases().contains(&base) || own(base),
        };
        Base::SMALL.into_iter().filter(has).collect()
    }

    fn stage(&self, taken: &[Taken]) -> Stage {
        let prices = self.toolkit.map_or([0.0; _], |toolkit| {
            let ([two, three, five, seven], merged) = (toolkit.prices().scale.map(|price| price[0]), toolkit.merged());
            [two, three, five, seven, toolkit.add, merged.unwrap_or(0.0), 3.0 * self.weights.sqr, 1.0]
        });
        let cost = |Taken { field, points }: &Taken| {
            self.weights.of(field) + points.iter().zip(prices).map(|(&n, price)| n as f64 * price).sum::<f64>()
        };
        let spread = |part: fn(&Count) -> u64| Spread::of(taken.iter().map(move |taken| part(&taken.field) as f64));
        let operation = |(i, name)| (name, Spread::of(taken.iter().map(move |taken| taken.points[i] as f64)));
        Stage {
            cost: Spread::of(taken.iter().map(cost)),
            mul: spread(|count| count.mul),
            sqr: spread(|count| count.sqr),
            inv: spread(|count| count.inv),
            param: spread(|count| count.param),
            add: spread(|count| count.add),
            operations: OPERATIONS.into_iter().enumerate().filter(|_| self.toolkit.is_some()).map(operation).collect(),
        }
    }

    /// What counts `method`: its table, and then its main loop for each scalar.
    fn meter(&self, method: &Method) -> Result<Box<Counter>, Refusal> {
        let Some(toolkit) = self.toolkit else {
            let meter = Meter::with(self.equation, self.model, method, self.extras)?;
            let taken = |field| Taken { field, ..Taken::default() };
            return Ok(Box::new(move |ks| {
                meter.count_compiled(ks).map(|(t, main)| (taken(t), main.into_iter().map(taken).collect()))
            }));
        };
        // Its points take no memory, so the engine's own limit would not hold.
        if self.storage(method).bytes > TABLE_LIMIT {
            return Err(Refusal::Limit(format!("the table of {method} would pass the limit of 64 MiB")));
        }
        let mut method = method.clone();
        if let Algorithm::Horner(Horner { recoder: Recoder::Optimal(optimal), table }) = &mut method.algorithm {
            if let Some(base) = optimal.bases.iter().find(|base| !self.bases().contains(base)) {
                return Err(Refusal::Method(format!("optimal needs a price for multiplying by {}", base.value())));
            }
            optimal.bind(&toolkit.prices(), *table);
        }
        let meter = PointMeter::new(
            (self.equation, self.model),
            &method,
            self.extras,
            (self.bases(), toolkit.merged().is_some()),
        )?;
        let taken = |points| Taken { points, ..Taken::default() };
        Ok(Box::new(move |ks| meter.count(ks).map(|(t, main)| (taken(t), main.into_iter().map(taken).collect()))))
    }

    /// The cost of `method` over `scalars`, of which there is at least one.
    pub fn cost(&self, method: &Method, scalars: &[Vec<u64>], stop: &Stop) -> Result<Cost, Refusal> {
        self.run(method, &Vec::from_iter(scalars.iter().cloned().map(Compiled::Plain)), stop)
    }

    pub fn cost_of_terms(&self, terms: &Arranged, stop: &Stop) -> Result<Cost, Refusal> {
        let cost = Cost { method: "recoding".into(), ..self.run(&terms.method, &terms.scalars, stop)? };
        let Some(points) = terms.stored else { return Ok(cost) };
        Ok(Cost { points, bytes: self.bytes(points, false), ..cost })
    }

    fn run(&self, method: &Method, scalars: &[Compiled], stop: &Stop) -> Result<Cost, Refusal> {
        let (meter, Storage { points, bytes }) = (self.meter(method)?, self.storage(method));
        let (mut table, mut main) = (Taken::default(), Vec::new());
        // Each piece builds the table anew, so a large table gets long pieces.
        for piece in scalars.chunks(if method.is_search() { 4 } else { 256.max(points / 8) }) {
            stop.check()?;
            let counts = meter(piece)?;
            table = counts.0;
            main.extend(counts.1);
        }
        let (table, main) = (self.stage(&[table]), self.stage(&main));
        Ok(Cost {
            method: method.to_string(),
            model: self.model.to_string(),
            formula: self.extras.sheet.map(|sheet| sheet.name.clone()),
            mean: rounded(main.cost.mean + if self.fixed_point { 0.0 } else { table.cost.mean }),
            sd: main.cost.sd,
            points,
            bytes,
            samples: scalars.len(),
            table,
            main,
        })
    }
}
