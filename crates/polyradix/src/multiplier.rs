//! A method and a model, bound to a curve.

use crate::curve::REUSE;
use crate::{Curve, Error, Method, Model, Point, Recoding, Scalar};
use polyradix_engine::backend::{Backend, Fixed};
use polyradix_engine::curve::RawPoint;
use polyradix_engine::model::ModelKind;
use polyradix_engine::registry;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

/// Rows that share one inversion. More would gain nothing and leave the cache.
pub(crate) const CHUNK: usize = 256;

type LastTable = Mutex<Option<(RawPoint, Arc<dyn Fixed>)>>;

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
    /// Whether neither method nor model was chosen, so that a comb may stand in.
    auto: bool,
    /// The table that a batch built last, for the batches after it.
    last_table: Arc<LastTable>,
}

impl Curve {
    /// Binds `method` to this curve in `model`, or in the fastest model that suits both.
    pub fn multiplier(&self, method: &Method, model: Option<Model>) -> Result<Multiplier, Error> {
        let backend = match (&method.0, model.map(|model| model.0)) {
            (None, None) => self.fastest().clone(),
            (None, model) => self.backend(&registry::fastest(self.equation()), model)?,
            (Some(method), model) => self.backend(method, model)?,
        };
        let auto = method.0.is_none() && model.is_none();
        Ok(Multiplier { curve: self.clone(), backend, auto, last_table: Arc::default() })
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
            "db-chain:bases=2+3",
            "db-chain:bases=2+3,digits=1+5+7+11+13",
            "db-chain:bases=2+5,digits=1+3+7",
            "mbns:bases=2+3+5",
            "mbns:bases=2+3+5+7,select=approx",
            "yao",
            "yao:store=doubles,formulas=paper",
            "yao:w=4,signed=true",
            "yao:beam=8",
            "optimal:bases=2+3,digits=1+5+7",
            "comb:w=4",
            "comb:w=4,tables=2",
            "tnaf",
            "wtnaf:w=5",
            "wtnaf:w=4,order=buckets",
            "wtnaf:w=5,order=buckets",
            "wtnaf:w=5,reduction=full",
            "tau-comb:w=5",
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
    /// The method, with `auto` resolved.
    pub fn method(&self) -> Method {
        Method(Some(self.backend.choice().method.clone()))
    }

    /// The model.
    pub fn model(&self) -> Model {
        Model(self.backend.choice().model)
    }

    /// How k is written when it multiplies on this curve.
    pub fn recode_vartime(&self, k: &Scalar) -> Result<Recoding, Error> {
        Recoding::signed(&self.curve.shortened(k), |magnitude| self.backend.recode(magnitude))
    }

    /// k·P. **Its time reveals k.**
    pub fn mul_vartime(&self, p: &Point, k: &Scalar) -> Result<Point, Error> {
        self.curve.check_same(p)?;
        let k = self.curve.shortened(k);
        let product = if self.auto { Ok(self.curve.product(&p.raw, &k)) } else { self.backend.mul(&p.raw, &k) };
        Ok(self.curve.wrap(product.map_err(Error::refused)?))
    }

    /// k·P for each row, in order, on this thread. **Its time reveals every k.**
    ///
    /// A point that many rows share gets one table for them all: a comb with `auto`, and otherwise the method's own.
    pub fn mul_batch_vartime(&self, rows: &[(Point, Scalar)]) -> Result<Vec<Point>, Error> {
        rows.iter().try_for_each(|(p, _)| self.curve.check_same(p))?;
        let point = |i: usize| &rows[i].0.raw;
        let mut order: Vec<_> = (0..rows.len()).collect();
        order.sort_by_cached_key(|&i| (point(i).x[0], point(i).y[0]));

        let mut products = vec![self.curve.identity(); rows.len()];
        let mut multiply = |indices: &[usize], table: Option<Arc<dyn Fixed>>| {
            for chunk in indices.chunks(CHUNK) {
                let scalars: Vec<_> = chunk.iter().map(|&i| self.curve.shortened(&rows[i].1)).collect();
                let scalars = scalars.iter().map(|k| &**k);
                let raw = match &table {
                    Some(table) => table.mul_each(&scalars.collect::<Vec<_>>()),
                    None => self.backend.mul_each(&chunk.iter().map(|&i| point(i)).zip(scalars).collect::<Vec<_>>()),
                };
                chunk.iter().zip(raw.map_err(Error::refused)?).for_each(|(&i, raw)| products[i].raw = raw);
            }
            Ok::<(), Error>(())
        };
        let mut fresh = Vec::new();
        for same in order.chunk_by(|&i, &j| point(i) == point(j)) {
            match self.shared_table(point(same[0]), same.len()) {
                None => fresh.extend(same),
                table => multiply(same, table)?,
            }
        }
        multiply(&fresh, None)?;
        Ok(products)
    }

    /// A table for `uses` products of P, if it is worth having.
    fn shared_table(&self, p: &RawPoint, uses: usize) -> Option<Arc<dyn Fixed>> {
        if self.auto
            && let Some(table) = self.curve.generator_table(p, uses)
        {
            return Some(table.clone());
        }
        if uses < if self.auto { REUSE } else { 2 } {
            return None;
        }
        let last = || self.last_table.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, table)) = last().as_ref().filter(|(point, _)| point == p) {
            return Some(table.clone());
        }
        let table = if self.auto { self.curve.table_for(p, uses) } else { self.backend.clone().fix(p) };
        *last() = Some((*p, table.clone()));
        Some(table)
    }
}

impl fmt::Debug for Multiplier {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Multiplier({} in {} on {})", self.method(), self.model(), self.curve.name())
    }
}
