//! Which table a point gets, and the generator's, each of which is built once it has been wanted often enough.

use crate::Curve;
use crate::system::wipe::Lazy;
use alloc::sync::Arc;
use core::sync::atomic::{AtomicUsize, Ordering};
use polyradix_engine::curve::RawPoint;
use polyradix_engine::erased::Opaque;
use polyradix_engine::multiply::FixedTable;
use polyradix_engine::multiply::batch_comb::BatchComb;
use polyradix_engine::multiply::table::{SecretTable, TableSize};
use polyradix_engine::policy::{self, BATCH_REUSE, Growth, REUSE, SECRET_GROWTH, SUM_GROWTH};
use polyradix_engine::recode::Comb;

/// A table for public scalars.
pub(crate) type Table = Arc<dyn FixedTable>;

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
    pub fn get(&self, uses: usize, threshold: usize, build: impl FnOnce() -> T) -> Option<&T> {
        let is_due = self.table.get().is_some() || self.uses.fetch_add(uses, Ordering::Relaxed) + uses >= threshold;
        is_due.then(|| self.table.get_or_init(build))
    }
}

pub(crate) struct GrowingTable<T> {
    small: LazyTable<T>,
    full: LazyTable<T>,
}

impl<T> Default for GrowingTable<T> {
    fn default() -> Self {
        Self { small: LazyTable::default(), full: LazyTable::default() }
    }
}

impl<T> GrowingTable<T> {
    /// The largest table that is due after `uses` more. `build` is given the most bytes that it may take.
    pub fn get(&self, uses: usize, growth: Growth, budget: usize, build: impl Fn(usize) -> T) -> Option<&T> {
        let full = self.full.get(uses, growth.full_from, || build(budget));
        full.or_else(|| self.small.get(uses, growth.small_from, || build(budget / growth.divisor)))
    }
}

#[derive(Default)]
pub(crate) struct GeneratorTables {
    sums: GrowingTable<Opaque>,
    comb: LazyTable<Table>,
    batches: LazyTable<Option<Table>>,
    secrets: GrowingTable<SecretTable>,
    secrets_on_lanes: LazyTable<Option<SecretTable>>,
}

impl Curve {
    pub(crate) fn table_budget(&self) -> usize {
        policy::table_budget(self.field_bits())
    }

    /// The fastest comb of at most this many entries and bytes.
    pub(crate) fn comb_within(&self, entries: usize, bytes: usize) -> Option<Comb> {
        policy::fastest_comb(self.equation(), entries.min(bytes / self.engine().comb_entry_bytes()))
    }

    pub(crate) fn comb(&self, p: &RawPoint, comb: Comb) -> Table {
        self.engine().comb_vartime(p, comb.over(self.field_bits()))
    }

    /// A comb that suits `uses` products of P.
    pub(crate) fn comb_for(&self, p: &RawPoint, uses: usize) -> Table {
        self.comb(
            p,
            self.comb_within(uses.saturating_mul(4), self.table_budget()).expect("there is room for one entry"),
        )
    }

    /// A table for batches of products of P: a comb of affine additions, or on an Edwards curve one on lanes. A Koblitz
    /// curve has none that beats its τ-comb.
    pub(crate) fn batch_table(&self, p: &RawPoint, in_subgroup: bool) -> Option<Table> {
        let size = TableSize { bits: self.scalar_bits(false), bytes: self.table_budget() };
        if self.is_edwards() {
            // Only a proven number of points bounds the length of a scalar.
            self.proven_count()?;
            return self.engine().lanes_table(p, self.trust(in_subgroup), size).map(Table::from);
        }
        self.equation().koblitz().is_none().then(|| Arc::new(BatchComb::new(self.bases(), p, size)) as Table)
    }

    fn secret_table_size(&self, in_subgroup: bool) -> TableSize {
        TableSize { bits: self.usual_secret_bits(in_subgroup), bytes: self.table_budget() }
    }

    pub(crate) fn secret_table(&self, p: &RawPoint, in_subgroup: bool) -> SecretTable {
        self.engine().table(p, self.trust(in_subgroup), self.secret_table_size(in_subgroup))
    }

    pub(crate) fn secret_lanes_table(&self, p: &RawPoint, in_subgroup: bool) -> Option<SecretTable> {
        self.engine().lanes_table(p, self.trust(in_subgroup), self.secret_table_size(in_subgroup))
    }
}

/// In all of these `g` is the generator, and `uses` more products count towards building the table.
impl Curve {
    /// The tables that a sum with a multiple of the generator reads.
    pub(crate) fn generator_sum_tables(&self, g: &RawPoint, uses: usize) -> &Opaque {
        let build = |bytes| {
            let bits = self.order().map_or(self.field_bits(), |n| n.0.bits() as usize);
            self.engine().generator_tables(g, bits.div_ceil(2), bytes)
        };
        self.cache()
            .generator
            .sums
            .get(uses, SUM_GROWTH, self.table_budget(), build)
            .expect("the small one is due at once")
    }

    pub(crate) fn generator_comb(&self, g: &RawPoint, uses: usize) -> Option<&Table> {
        self.cache().generator.comb.get(uses, REUSE, || self.comb_for(g, usize::MAX))
    }

    pub(crate) fn generator_batch_table(&self, g: &RawPoint, uses: usize) -> Option<&Table> {
        self.cache().generator.batches.get(uses, BATCH_REUSE, || self.batch_table(g, true))?.as_ref()
    }

    pub(crate) fn generator_secret_table(&self, g: &RawPoint, uses: usize) -> Option<&SecretTable> {
        let known = self.is_marked(true);
        let build =
            |bytes| self.engine().table(g, self.trust(known), TableSize { bytes, ..self.secret_table_size(known) });
        self.cache().generator.secrets.get(uses, SECRET_GROWTH, self.table_budget(), build)
    }

    pub(crate) fn generator_secret_lanes_table(&self, g: &RawPoint, uses: usize) -> Option<&SecretTable> {
        let build = || self.secret_lanes_table(g, self.is_marked(true));
        self.cache().generator.secrets_on_lanes.get(uses, BATCH_REUSE, build)?.as_ref()
    }

    /// Whether no further table will be built for it.
    pub(crate) fn has_generator_secret_table(&self) -> bool {
        self.cache().generator.secrets.full.table.get().is_some()
    }
}
