//! What a curve builds on first need, and what `auto` runs: the fastest method for a fresh point, and a table for a
//! point that keeps coming back.

use super::Curve;
use crate::Error;
use crate::system::wipe::Lazy;
use alloc::boxed::Box;
use alloc::sync::Arc;
use core::sync::atomic::{AtomicUsize, Ordering};
use num_bigint::BigInt;
use polyradix_engine::affine::Bases;
use polyradix_engine::backend::{Backend, Fixed};
use polyradix_engine::bulk::{self, Bulk, BulkTable};
use polyradix_engine::curve::{Equation, RawPoint};
use polyradix_engine::limbs::{bit_length, from_big};
use polyradix_engine::method::Method;
use polyradix_engine::model::ModelKind;
use polyradix_engine::recode::Comb;
use polyradix_engine::registry::{self, Extras, Horner, Request};
use polyradix_engine::secret::{GroupOrder, Secret, SecretTable};
use polyradix_engine::sheet::Sheet;
use polyradix_engine::sums::{Endomorphism, GeneratorSum, Sums};

/// Products of one point from which a table for it repays its cost.
pub(crate) const REUSE: usize = 16;

/// A table that is built once it has been wanted often enough.
pub(crate) struct LazyTable<T> {
    uses: AtomicUsize,
    table: Lazy<T>,
}

impl<T> Default for LazyTable<T> {
    fn default() -> Self {
        Self { uses: AtomicUsize::new(0), table: Lazy::new() }
    }
}

impl<T> LazyTable<T> {
    /// The table, if `uses` more bring the count to `threshold`.
    pub(crate) fn get(&self, uses: usize, threshold: usize, build: impl FnOnce() -> T) -> Option<&T> {
        let due = self.table.get().is_some() || self.uses.fetch_add(uses, Ordering::Relaxed) + uses >= threshold;
        due.then(|| self.table.get_or_init(build))
    }
}

#[derive(Default)]
pub(crate) struct Cache {
    fastest: Lazy<Arc<dyn Backend>>,
    split: Lazy<Arc<dyn Backend>>,
    entry_bytes: Lazy<usize>,
    count: Lazy<GroupOrder>,
    sums: Lazy<Arc<dyn Sums>>,
    generator_sum: Lazy<Box<dyn GeneratorSum>>,
    secret: Lazy<Arc<dyn Secret>>,
    bulk: Lazy<Option<Arc<dyn Bulk>>>,
    bases: Lazy<(Box<dyn Bases>, Option<Horner>)>,
    generator_comb: LazyTable<Arc<dyn Fixed>>,
    generator_secret: LazyTable<SecretTable>,
    pub(crate) generator_batches: LazyTable<Option<crate::multiply::batch::Shared>>,
    pub(crate) generator_secret_lanes: LazyTable<Option<BulkTable>>,
    pub(crate) subgroup: Lazy<Result<super::Subgroup, Error>>,
}

impl Curve {
    pub(crate) fn cache(&self) -> &Cache {
        &self.0.cache
    }

    pub(crate) fn backend(&self, method: &Method, model: Option<ModelKind>) -> Result<Arc<dyn Backend>, Error> {
        self.backend_with(method, model, None)
    }

    /// The same with any formulas of a user's, which are for `model`.
    pub(crate) fn backend_with(
        &self,
        method: &Method,
        model: Option<ModelKind>,
        sheet: Option<&Sheet>,
    ) -> Result<Arc<dyn Backend>, Error> {
        let extras = Extras { endomorphism: method.splits().then(|| self.endomorphism()).flatten(), sheet };
        registry::backend(Request { equation: self.equation(), method, model, cpu: self.0.cpu, extras })
            .map_err(Error::refused)
    }

    fn default_backend(&self, method: &Method) -> Arc<dyn Backend> {
        self.backend(method, None).expect("the default methods suit their curve")
    }

    pub(crate) fn fastest(&self) -> &Arc<dyn Backend> {
        self.cache().fastest.get_or_init(|| self.default_backend(&registry::fastest(self.equation())))
    }

    /// The method that [`Curve::product`] amounts to for a fresh point of the subgroup.
    pub(crate) fn fastest_in_subgroup(&self) -> &Arc<dyn Backend> {
        let split = |_| self.cache().split.get_or_init(|| self.default_backend(&Method::glv(5)));
        self.endomorphism().map_or_else(|| self.fastest(), split)
    }

    /// The number of points, where that is proven.
    fn count(&self) -> Option<&GroupOrder> {
        let domain = Some(&self.0.domain).filter(|domain| domain.points.is_some())?;
        let (n, cofactor) = (domain.order.as_ref()?, domain.cofactor.as_ref()?);
        Some(self.cache().count.get_or_init(|| {
            let has_zero_a = matches!(self.equation(), Equation::Weierstrass { a, .. } if a.bits() == 0);
            let find = |g| Endomorphism::new(self.field_size(), n, g, |k| self.fresh_product(g, &k.clone().into()));
            let endomorphism = domain.generator.as_ref().filter(|_| has_zero_a).and_then(find);
            GroupOrder { prime: from_big(n), cofactor: cofactor.clone(), endomorphism }
        }))
    }

    pub(crate) fn endomorphism(&self) -> Option<&Endomorphism> {
        self.count()?.endomorphism.as_ref()
    }

    pub(crate) fn sums(&self) -> &Arc<dyn Sums> {
        self.cache().sums.get_or_init(|| registry::sums(self.equation(), self.0.cpu, self.endomorphism().cloned()))
    }

    /// Sums with a multiple of the generator `g`.
    pub(crate) fn generator_sum(&self, g: &RawPoint) -> &dyn GeneratorSum {
        let bits = self.0.domain.order.as_ref().map_or(self.field_bits(), |n| n.bits() as usize);
        let build = || self.sums().clone().with_generator(g, bits.div_ceil(2), self.table_budget());
        &**self.cache().generator_sum.get_or_init(build)
    }

    pub(crate) fn secret(&self) -> &Arc<dyn Secret> {
        self.cache().secret.get_or_init(|| registry::secret(self.equation(), self.0.cpu, self.count().cloned()))
    }

    pub(crate) fn bulk(&self) -> Option<&Arc<dyn Bulk>> {
        self.cache().bulk.get_or_init(|| registry::bulk(self.equation(), self.0.cpu)).as_ref()
    }

    /// What lanes can use of the subgroup, for points that are known to be `in_subgroup`.
    pub(crate) fn lanes_subgroup(&self, in_subgroup: bool) -> Option<&GroupOrder> {
        self.count().filter(|order| in_subgroup && bit_length(&order.prime) >= bulk::SMALLEST_ORDER)
    }

    /// A table on lanes for P, which is not the identity, and scalars of up to `bits` bits.
    pub(crate) fn lanes_table(&self, p: &RawPoint, in_subgroup: bool, bits: usize) -> Option<BulkTable> {
        let windows = |width, count| self.sums().windows(p, width, count);
        self.bulk()?.clone().fix(self.lanes_subgroup(in_subgroup).cloned(), [bits, self.table_budget()], &windows)
    }

    fn affine(&self) -> &(Box<dyn Bases>, Option<Horner>) {
        self.cache().bases.get_or_init(|| registry::bases(self.equation(), self.0.cpu))
    }

    /// No points, in the form for affine additions.
    pub(crate) fn bases(&self) -> &dyn Bases {
        &*self.affine().0
    }

    /// Σ 2^i·P_i, for points that come from such additions.
    pub(crate) fn horner(&self, points: &[RawPoint]) -> RawPoint {
        self.affine().1.as_ref().map_or_else(|| self.sums().horner(points), |horner| horner(points))
    }

    /// The most bytes in a table that nobody asked for: 160 KiB for each 256 bits of the field.
    pub(crate) fn table_budget(&self) -> usize {
        self.field_bits().div_ceil(256) * (160 << 10)
    }

    /// The fastest comb of at most this many entries and bytes.
    pub(crate) fn comb_within(&self, entries: usize, bytes: usize) -> Option<Method> {
        let method = |comb| registry::comb_method(self.equation(), comb);
        let one_entry = || self.default_backend(&method(Comb { width: 1, tables: 1 })).table_bytes();
        let entries = entries.min(bytes / self.cache().entry_bytes.get_or_init(one_entry));
        registry::fastest_comb(self.equation(), entries).map(method)
    }

    /// A comb that suits `uses` products of P.
    pub(crate) fn table_for(&self, p: &RawPoint, uses: usize) -> Arc<dyn Fixed> {
        let method = self.comb_within(uses.saturating_mul(4), self.table_budget());
        self.default_backend(&method.expect("there is room for one entry")).fix(p)
    }

    pub(crate) fn is_generator(&self, p: &RawPoint) -> bool {
        self.0.domain.generator.as_ref().is_some_and(|g| g.x[0] == p.x[0] && g == p)
    }

    /// The generator's comb, if P is the generator and has been used often enough, `uses` more times included.
    pub(crate) fn generator_table(&self, p: &RawPoint, uses: usize) -> Option<&Arc<dyn Fixed>> {
        self.is_generator(p).then(|| self.cache().generator_comb.get(uses, REUSE, || self.table_for(p, usize::MAX)))?
    }

    /// The same for secrets.
    pub(crate) fn secret_generator_table(&self, p: &RawPoint, uses: usize) -> Option<&SecretTable> {
        let build =
            || self.secret().clone().fix(p, self.proven_count().is_some(), self.secret_bits(), self.table_budget());
        self.is_generator(p).then(|| self.cache().generator_secret.get(uses, REUSE, build))?
    }

    pub(crate) fn has_secret_generator_table(&self) -> bool {
        self.cache().generator_secret.table.get().is_some()
    }

    fn fresh_product(&self, p: &RawPoint, k: &BigInt) -> RawPoint {
        self.fastest().mul(p, k).expect("the default methods take every scalar")
    }

    /// k·P, for a P that may be known to be `in_subgroup`.
    pub(crate) fn product(&self, p: &RawPoint, in_subgroup: bool, k: &BigInt) -> RawPoint {
        match self.generator_table(p, 1) {
            Some(table) => table.mul(k).expect("a comb takes every scalar"),
            None if in_subgroup && self.endomorphism().is_some() => self.sums().sum(&[(p, k.into())], true),
            None => self.fresh_product(p, k),
        }
    }
}
