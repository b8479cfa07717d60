//! A method and a model, bound to a curve.

use crate::multiply::batch::LastTable;
use crate::{Curve, Error, Method, Model, Point, Recoding, Scalar};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use polyradix_engine::policy;
use polyradix_engine::signed::Product;
use polyradix_methods::backend::Backend;
use polyradix_methods::model::ModelKind;

/// Multiplies on one curve by one method. Cheap to clone, and safe to share between threads.
///
/// ```
/// use polyradix::{Curve, Scalar};
///
/// let curve = Curve::named("brainpoolP256r1")?;
/// let g = curve.generator()?;
/// let multiplier = curve.multiplier(&"wnaf:w=4".parse()?, Some("jacobian".parse()?))?;
/// let rows: Vec<_> = (1..=3).map(|k| (g.clone(), Scalar::from(k))).collect();
/// let products = multiplier.mul_batch_vartime(&rows)?;
/// assert_eq!(products[0].add_vartime(&products[1])?, products[2]);
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone)]
pub struct Multiplier {
    pub(crate) curve: Curve,
    pub(crate) backend: Arc<dyn Backend>,
    /// Whether neither method nor model was chosen, so that a comb, an endomorphism or vector lanes may stand in.
    pub(crate) auto: bool,
    /// The table that a batch built last, for the batches after it.
    pub(crate) last_table: Arc<LastTable>,
    pub(crate) threads: usize,
}

impl Curve {
    /// Binds `method` to this curve in `model`, or in the fastest model that suits both.
    pub fn multiplier(&self, method: &Method, model: Option<Model>) -> Result<Multiplier, Error> {
        let backend = match (&method.0, model.map(|model| model.0)) {
            (None, None) => self.fastest(false).clone(),
            (None, model) => self.backend(&policy::fastest(self.equation()), model, None)?,
            (Some(method), model) => self.backend(method, model, None)?,
        };
        let auto = method.0.is_none() && model.is_none();
        Ok(Multiplier { curve: self.clone(), backend, auto, last_table: Arc::default(), threads: 1 })
    }

    /// Each kind of method with sensible parameters, in each model that this curve admits.
    pub fn multipliers(&self) -> Vec<Multiplier> {
        const SPECS: &[&str] = &[
            "binary",
            "naf",
            "wnaf:w=5",
            "wnaf:w=5,table=extended",
            "wnaf:w=5,table=projective",
            "wnaf:w=5,formulas=paper",
            "frac-wnaf:m=13",
            "mbnaf:bases=2+3",
            "mbnaf:bases=2+3+5",
            "mbnaf:bases=2+3+5+7",
            "mbnaf:bases=3+2",
            "mbnaf:bases=2+3,w=5",
            "mbnaf:bases=2+3+5,m=11,table=projective,formulas=paper",
            "mbnaf:bases=2+3+11",
            "mbnaf:bases=3+2,m=7",
            "db-chain:bases=2+3",
            "db-chain:bases=2+3,digits=1+5+7+11+13",
            "db-chain:bases=2+5,digits=1+3+7",
            "mbns:bases=2+3+5",
            "mbns:bases=2+3+5+7,select=approx",
            "mbns:bases=2+3+5,order=horner",
            "yao",
            "yao:store=doubles,formulas=paper",
            "yao:w=4,signed=true",
            "yao:beam=8",
            "optimal:bases=2+3,digits=1+5+7",
            "comb:w=4",
            "comb:w=4,tables=2",
            "comb:w=4,tables=2,signed=true",
            "glv:w=5",
            "regular:w=4",
            "regular-glv:w=4",
            "regular-comb:w=4,tables=2",
            "tnaf",
            "wtnaf:w=5",
            "wtnaf:w=4,order=buckets",
            "wtnaf:w=5,order=buckets",
            "wtnaf:w=5,reduction=full",
            "tau-comb:w=5",
            "tau-comb:w=5,tables=2,signed=true",
            "regular-tau:w=4",
        ];
        let methods: Vec<Method> = SPECS.iter().map(|spec| spec.parse().expect("these SPECs are valid")).collect();
        let in_model = |&(model, _): &(ModelKind, _)| {
            // Finding that the curve does not admit a model takes a while, so the first method asks for them all.
            let bind = move |method| self.multiplier(method, Some(Model(model))).ok();
            let first = bind(&methods[0]);
            let rest = if first.is_some() { &methods[1..] } else { &[] };
            first.into_iter().chain(rest.iter().filter_map(bind))
        };
        ModelKind::ALL.iter().flat_map(in_model).collect()
    }
}

impl Multiplier {
    /// What runs on a point that may be known to be `in_subgroup`. No other gets an endomorphism.
    pub(crate) fn backend_for(&self, in_subgroup: bool) -> &Arc<dyn Backend> {
        if !in_subgroup && self.backend.choice().method.splits() { self.curve.fastest(false) } else { &self.backend }
    }

    /// What runs on a fresh point of the subgroup.
    fn usual(&self) -> &dyn Backend {
        &**if self.auto { self.curve.fastest(true) } else { &self.backend }
    }

    /// The method, with `auto` resolved as for a fresh point of the subgroup.
    pub fn method(&self) -> Method {
        Method(Some(self.usual().choice().method.clone()))
    }

    /// The model.
    pub fn model(&self) -> Model {
        Model(self.backend.choice().model)
    }

    /// How k is written when it multiplies on this curve.
    pub fn recode_vartime(&self, k: &Scalar) -> Result<Recoding, Error> {
        let k = self.curve.shortened(k);
        Recoding::signed(self.usual().recode(&k.limbs), k.negative)
    }

    /// k·P. **Its time reveals k.**
    pub fn mul_vartime(&self, p: &Point, k: &Scalar) -> Result<Point, Error> {
        self.curve.check_same(p)?;
        let known = self.curve.has_in_subgroup(p);
        let k = self.curve.shortened_in(k, known && self.auto);
        let product = if self.auto {
            Ok(self.curve.product(Product { point: p.raw(), scalar: k }, known))
        } else {
            self.backend_for(known).mul(p.raw(), k.factor())
        };
        Ok(self.curve.wrap(product.map_err(Error::refused)?, known))
    }
}

impl fmt::Debug for Multiplier {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Multiplier({} in {} on {})", self.method(), self.model(), self.curve.name())
    }
}
