//! A caller's point operations and their prices.

use super::RecipeOp;
use crate::{Refusal, Weights};
use polyradix_engine::method::Method;
use polyradix_engine::quoted;
use polyradix_engine::recode::Base;
use polyradix_engine::recode::prices::Prices;
use polyradix_methods::model::ModelKind;
use polyradix_methods::model::operation::State;
use polyradix_methods::registry::counted::{Meter, typical};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug)]
pub struct PricedBase {
    pub base: Base,
    pub price: f64,
}

/// The operations that a caller has beside `add`, `sub` and `negate`, and what all of them cost. A negation is free.
#[derive(Clone, Debug)]
pub struct Toolkit {
    /// Ascending from 2.
    pub scales: Vec<PricedBase>,
    /// An addition or a subtraction.
    pub add: f64,
    /// 2a + b, if the caller has it.
    pub double_add: Option<f64>,
}

impl Toolkit {
    /// The formulas of `model` that have this name, for points of which nothing is known.
    pub fn of(model: ModelKind, formulas: &str, weights: &Weights) -> Result<Self, Refusal> {
        let formulas = format!("naf:formulas={formulas}").parse::<Method>()?.formulas;
        let meter = Meter::new(&typical(model, 256), model, &Method { formulas, ..Method::wnaf(2) });
        let prices = meter.expect("the NAF runs in every model").prices(weights, State::Fresh);
        let scales =
            model.bases().iter().map(|&base| PricedBase { base, price: prices.scale[base as usize][0] }).collect();
        Ok(Self { scales, add: prices.add[0], double_add: Some(prices.double_add[0]) })
    }

    /// The same for a model of the public API.
    pub fn of_model(model: polyradix::Model, formulas: &str, weights: &Weights) -> Result<Self, Refusal> {
        Self::of(polyradix::internal::raw_model(model), formulas, weights)
    }

    /// Only the operations named, each at the price given or else at its own.
    pub fn restricted<'a>(&self, ops: impl IntoIterator<Item = (&'a str, Option<f64>)>) -> Result<Self, Refusal> {
        let refuse = |message| Err(Refusal::Method(message));
        let (mut scales, mut add, mut double_add, mut seen) = (Vec::new(), None, None, BTreeSet::new());
        for (name, price) in ops {
            let name = name.trim().to_lowercase();
            match (Base::SMALL.into_iter().find(|&base| RecipeOp::Scale(base).name() == name), name.as_str()) {
                _ if !seen.insert(name.clone()) => return refuse(format!("{name} is given twice")),
                (Some(base), _) => match price.or(self.scales.get(base as usize).map(|scale| scale.price)) {
                    Some(price) => scales.push(PricedBase { base, price }),
                    None => return refuse(format!("the model has no {name}; give its price")),
                },
                (_, "add") => add = price.or(Some(self.add)),
                (_, "double_add") => double_add = price.or(self.double_add),
                _ => {
                    return refuse(format!(
                        "unknown operation {}; they are double, triple, quintuple, septuple, add and double_add",
                        quoted(&name)
                    ));
                }
            }
        }
        scales.sort_by_key(|scale| scale.base);
        match (scales.first(), add) {
            (Some(PricedBase { base: Base::Two, .. }), Some(add)) => Ok(Self { scales, add, double_add }),
            _ => refuse("double and add are both needed".into()),
        }
    }

    /// `double_add`, if it is cheaper than its two steps.
    pub(crate) fn merged(&self) -> Option<f64> {
        self.double_add.filter(|&price| price < self.scales[0].price + self.add - 1e-9)
    }

    pub(crate) fn prices(&self) -> Prices {
        let mut scale = [[0.0; 2]; 4];
        self.scales.iter().for_each(|&PricedBase { base, price }| scale[base as usize] = [price; 2]);
        Prices { scale, add: [self.add; 2], double_add: [self.merged().unwrap_or(scale[0][0] + self.add); 2] }
    }
}
