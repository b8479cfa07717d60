//! What `auto` runs: the fastest method for a fresh point, and a comb for a point that keeps coming back.

use super::Curve;
use crate::Error;
use num_bigint::BigInt;
use polyradix_engine::backend::{Backend, Fixed};
use polyradix_engine::curve::RawPoint;
use polyradix_engine::method::Method;
use polyradix_engine::model::ModelKind;
use polyradix_engine::recode::Comb;
use polyradix_engine::registry::{self, Request};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

/// Products of one point from which a table for it repays its cost.
pub(crate) const REUSE: usize = 16;

/// What a curve builds on first need.
#[derive(Default)]
pub(super) struct Cache {
    fastest: OnceLock<Arc<dyn Backend>>,
    entry_bytes: OnceLock<usize>,
    generator_uses: AtomicUsize,
    generator_table: OnceLock<Arc<dyn Fixed>>,
}

impl Curve {
    pub(crate) fn backend(&self, method: &Method, model: Option<ModelKind>) -> Result<Arc<dyn Backend>, Error> {
        registry::backend(Request { equation: self.equation(), method, model, tier: self.0.tier })
            .map_err(Error::refused)
    }

    fn default_backend(&self, method: &Method) -> Arc<dyn Backend> {
        self.backend(method, None).expect("the default methods suit their curve")
    }

    pub(crate) fn fastest(&self) -> &Arc<dyn Backend> {
        self.0.cache.fastest.get_or_init(|| self.default_backend(&registry::fastest(self.equation())))
    }

    /// The fastest comb of at most this many entries and bytes.
    pub(crate) fn comb_within(&self, entries: usize, bytes: usize) -> Option<Method> {
        let method = |comb| registry::comb_method(self.equation(), comb);
        let one_entry = || self.default_backend(&method(Comb { width: 1, tables: 1 })).table_bytes();
        let entries = entries.min(bytes / self.0.cache.entry_bytes.get_or_init(one_entry));
        registry::fastest_comb(self.equation(), entries).map(method)
    }

    /// A table that suits `uses` products of P, of at most 160 KiB for each 256 bits of the field.
    pub(crate) fn table_for(&self, p: &RawPoint, uses: usize) -> Arc<dyn Fixed> {
        let method = self.comb_within(uses.saturating_mul(4), self.field_bits().div_ceil(256) * (160 << 10));
        self.default_backend(&method.expect("there is room for one entry")).fix(p)
    }

    /// The generator's table, if P is the generator and has been used often enough, `uses` more times included.
    pub(crate) fn generator_table(&self, p: &RawPoint, uses: usize) -> Option<&Arc<dyn Fixed>> {
        let (cache, g) = (&self.0.cache, self.0.domain.generator.as_ref().filter(|&g| g == p)?);
        let due = cache.generator_table.get().is_some()
            || cache.generator_uses.fetch_add(uses, Ordering::Relaxed) + uses >= REUSE;
        due.then(|| cache.generator_table.get_or_init(|| self.table_for(g, usize::MAX)))
    }

    /// k·P.
    pub(crate) fn product(&self, p: &RawPoint, k: &BigInt) -> RawPoint {
        let product = self.generator_table(p, 1).map_or_else(|| self.fastest().mul(p, k), |table| table.mul(k));
        product.expect("the default methods take every scalar")
    }
}
