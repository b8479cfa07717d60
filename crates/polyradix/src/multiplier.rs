//! A method and a model, bound to a curve.

use crate::{Curve, Error, Method, Model, Point, Scalar};
use polyradix_engine::backend::Backend;
use polyradix_engine::model::ModelKind;
use std::{fmt, sync::Arc};

/// Rows that share one inversion. More would gain nothing and leave the cache.
const CHUNK: usize = 256;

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
    curve: Curve,
    model: Model,
    pub(crate) backend: Arc<dyn Backend>,
}

impl Curve {
    /// Binds `method` to this curve in `model`, or in the fastest model that suits both.
    pub fn multiplier(&self, method: &Method, model: Option<Model>) -> Result<Multiplier, Error> {
        let (backend, model) = self.backend(method.0.as_ref(), model.map(|model| model.0))?;
        Ok(Multiplier { curve: self.clone(), model: Model(model), backend })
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
        ];
        let methods: Vec<Method> = SPECS.iter().map(|spec| spec.parse().expect("these SPECs are valid")).collect();
        let in_model = |&(model, _): &(ModelKind, _)| {
            methods.iter().filter_map(move |method| self.multiplier(method, Some(Model(model))).ok())
        };
        ModelKind::ALL.iter().flat_map(in_model).collect()
    }
}

impl Multiplier {
    /// The method, with `auto` resolved.
    pub fn method(&self) -> Method {
        Method(Some(self.backend.method().clone()))
    }

    /// The model.
    pub fn model(&self) -> Model {
        self.model
    }

    /// k·P. **Its time reveals k.**
    pub fn mul_vartime(&self, p: &Point, k: &Scalar) -> Result<Point, Error> {
        self.curve.check_same(p)?;
        Ok(self.curve.wrap(self.backend.mul(&p.raw, &self.curve.shortened(k)).map_err(Error::refused)?))
    }

    /// k·P for each row, in order, on this thread. **Its time reveals every k.**
    pub fn mul_batch_vartime(&self, rows: &[(Point, Scalar)]) -> Result<Vec<Point>, Error> {
        rows.iter().try_for_each(|(p, _)| self.curve.check_same(p))?;
        let mut products = Vec::with_capacity(rows.len());
        for chunk in rows.chunks(CHUNK) {
            let scalars: Vec<_> = chunk.iter().map(|(_, k)| self.curve.shortened(k)).collect();
            let jobs: Vec<_> = chunk.iter().zip(&scalars).map(|((p, _), k)| (&p.raw, &**k)).collect();
            let raw = self.backend.mul_each(&jobs).map_err(Error::refused)?;
            products.extend(raw.into_iter().map(|p| self.curve.wrap(p)));
        }
        Ok(products)
    }
}

impl fmt::Debug for Multiplier {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Multiplier({} in {} on {})", self.method(), self.model, self.curve.name())
    }
}
