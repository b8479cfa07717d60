//! What `cost` and `plan` are asked about: a length of scalar, a model, a curve, and whose operations.

use crate::chain::Toolkit;
use crate::cost::Platform;
use crate::terms::Periods;
use crate::{Refusal, Weights};
use polyradix::{Curve, Error, Model, internal};
use polyradix_engine::curve::Equation;
use polyradix_engine::method::Method;
use polyradix_engine::multiply::glv::Endomorphism;
use polyradix_engine::policy;
use polyradix_methods::model::ModelKind;
use polyradix_methods::registry::{Extras, counted::typical};
use polyradix_methods::sheet::Sheet;

pub struct TargetOptions<'a> {
    pub curve: Option<&'a Curve>,
    /// The length of a scalar. It is needed without a curve, and otherwise by default that of the order.
    pub bits: Option<u32>,
    pub model: Option<Model>,
    /// Formulas, which name their model.
    pub sheet: Option<Sheet>,
    /// Point operations, each with its price unless that is the model's. With none they are the model's own.
    pub operations: Vec<(String, Option<f64>)>,
    pub weights: Weights,
}

/// A length of scalar, and the models to try, each with its kind of curve.
pub struct CostTarget {
    bits: u32,
    models: Vec<(ModelKind, Equation)>,
    weights: Weights,
    endomorphism: Option<Endomorphism>,
    auto: Method,
    sheet: Option<Sheet>,
    toolkit: Option<Toolkit>,
    /// What terms may add up to in place of their scalar.
    pub periods: Periods,
}

/// The model that a user's formulas are for, or else `model`.
pub fn model_of(sheet: Option<&Sheet>, model: Option<Model>) -> Result<Option<ModelKind>, Error> {
    match (sheet.map(|sheet| sheet.model), model.map(internal::raw_model)) {
        (Some(own), Some(model)) if own != model => {
            Err(Error::Method(format!("the formulas are for {own}, not {model}")))
        }
        (own, model) => Ok(own.or(model)),
    }
}

/// What `auto` runs on `curve`, in `model` or by default.
pub fn auto(curve: &Curve, model: Option<ModelKind>) -> Result<Method, Error> {
    let usual = curve.multiplier(&Default::default(), None)?.method();
    Ok(internal::raw_method(&usual)
        .filter(|_| model.is_none())
        .cloned()
        .unwrap_or_else(|| policy::fastest(internal::equation(curve))))
}

/// A multiplier by `method`, with any formulas of a user's in place of the model's.
pub fn multiplier(
    curve: &Curve,
    method: &polyradix::Method,
    model: Option<Model>,
    sheet: Option<&Sheet>,
) -> Result<polyradix::Multiplier, Error> {
    if sheet.is_none() {
        return curve.multiplier(method, model);
    }
    let model = model_of(sheet, model)?;
    let method = internal::raw_method(method).cloned().map_or_else(|| auto(curve, model), Ok)?;
    internal::multiplier(curve, &method, model, sheet)
}

impl CostTarget {
    pub const MAX_BITS: u32 = 16_384;

    /// With no model, every one that suits if `all`, and otherwise the curve's default. A caller's operations have one
    /// model, which by default is `jacobian`.
    pub fn new(given: TargetOptions, all: bool) -> Result<Self, Error> {
        let TargetOptions { curve, bits, model, sheet, operations, weights } = given;
        let (model, all) = (model_of(sheet.as_ref(), model)?, all && operations.is_empty());
        let every = ModelKind::ALL.iter().map(|&(model, _)| model);
        let (bits, models, auto): (_, Vec<_>, _) = if let Some(curve) = curve {
            let auto = auto(curve, model)?;
            let chosen = internal::raw_model(internal::multiplier(curve, &auto, model, sheet.as_ref())?.model());
            let wanted =
                |&kind: &_| kind == chosen || (all && model.is_none() && internal::admits(curve, kind).is_ok());
            let length = curve.order().map_or(curve.field_bits() as u64, |order| internal::integer(&order).bits());
            (
                bits.unwrap_or(length as u32),
                every.filter(wanted).map(|model| (model, internal::equation(curve).clone())).collect(),
                auto,
            )
        } else {
            let (bits, model) = (bits.expect("there is no curve"), model.or((!all).then_some(ModelKind::Jacobian)));
            let wanted = |&kind: &ModelKind| model.map_or(!kind.is_binary(), |model| model == kind);
            let models: Vec<_> =
                every.filter(wanted).map(|model| (model, typical_for(sheet.as_ref(), model, bits))).collect();
            let auto = policy::fastest(&models[0].1);
            (bits, models, auto)
        };
        let named = || operations.iter().map(|(name, price)| (name.as_str(), *price));
        let toolkit = || match sheet {
            Some(_) => Err(Refusal::Method("give formulas or the prices of point operations, not both".into())),
            None => Toolkit::of(models[0].0, "paper", &weights)?.restricted(named()),
        };
        let toolkit = (!operations.is_empty()).then(toolkit).transpose().map_err(internal::refused)?;
        let periods = curve.map_or_else(|| Periods::of_equation(&models[0].1), Periods::of);
        Ok(Self {
            bits,
            models,
            weights,
            endomorphism: curve.and_then(internal::endomorphism).cloned(),
            auto,
            sheet,
            toolkit,
            periods,
        })
    }

    /// One for each model. With a user's formulas there is one without them, and then one with them.
    pub fn platforms(&self, fixed_point: bool) -> Vec<Platform<'_>> {
        let (&Self { bits, weights, ref auto, .. }, toolkit) = (self, self.toolkit.as_ref());
        let sheets = [None].into_iter().chain(self.sheet.as_ref().map(Some));
        let pairs = sheets.flat_map(|sheet| self.models.iter().map(move |(model, equation)| (sheet, *model, equation)));
        let platform = |(sheet, model, equation)| {
            let extras = Extras { endomorphism: self.endomorphism.as_ref(), sheet };
            Platform { equation, model, bits, weights, fixed_point, extras, auto, toolkit }
        };
        pairs.map(platform).collect()
    }

    /// The one platform that `cost` is about.
    pub fn platform(&self) -> Platform<'_> {
        self.platforms(false).pop().expect("there is a model")
    }
}

/// A curve of the kind that a model and any formulas are meant for.
pub(crate) fn typical_for(sheet: Option<&Sheet>, model: ModelKind, bits: u32) -> Equation {
    let mut equation = typical(model, bits);
    if let (Equation::Weierstrass { a, .. }, Some(0)) = (&mut equation, sheet.and_then(|sheet| sheet.a)) {
        *a = 0u32.into();
    }
    equation
}
