//! An [`Engine`] from the types of one curve. Each of its calls is a call of one generic algorithm.

use super::{Engine, GeneratorSum, Opaque, Operand};
use crate::curve::{Affine, Compressed, Law, RawPoint, power, power_of_both};
use crate::formulas::{Arithmetic, Canonical, Words};
use crate::group::{Group, OnField, in_lane};
use crate::kernels::{LaneField, MaskedField};
use crate::model::{Model, leave_all, leave_one};
use crate::multiply::glv::Endomorphism;
use crate::multiply::public::{self, GeneratorTables, OfGenerator};
use crate::multiply::table::{SecretTable, TableSize, WindowTable};
use crate::multiply::{FixedTable, Trust, batch};
use crate::policy;
use crate::recode::Matrix;
use crate::shape::Shape;
use crate::signed::{Factor, Product, Signed};
use alloc::{sync::Arc, vec::Vec};
use num_bigint::BigUint;

/// What prime and binary curves each do in a way of their own. The methods with a name in [`Engine`] are as it says, but
/// never use eight lanes.
pub(super) trait Family: Send + Sync {
    type Law: Law;
    /// The model in which products are summed.
    type Model: Model;
    /// The shape on eight lanes, or any other where there are none.
    type Wide: Shape<Field: MaskedField>;

    fn law(&self) -> &Self::Law;
    fn model(&self) -> &Self::Model;
    fn lanes(&self) -> Option<&Arc<OnField<Self::Wide>>>;
    fn kernel(&self) -> &'static str;

    fn have_odd_order_vartime(&self, _: &[RawPoint], _cofactor: u64) -> Option<Vec<bool>> {
        None
    }

    fn decompress_odd_vartime(&self, _: &[Compressed], _cofactor: u64) -> Option<Vec<Option<RawPoint>>> {
        None
    }

    fn add(&self, operands: [Operand; 2]) -> Opaque;

    fn negate_sum(&self, sum: &Opaque) -> Opaque;

    fn normalize(&self, sum: &Opaque) -> RawPoint;

    fn mul(&self, p: &RawPoint, k: Factor, trust: Trust) -> RawPoint;
    fn mul_each(&self, points: &[&RawPoint], scalars: &[Factor], trust: Trust) -> Vec<RawPoint>;
    fn table(&self, p: &RawPoint, trust: Trust, size: TableSize) -> SecretTable;
    fn lanes_table(&self, p: &RawPoint, trust: Trust, size: TableSize) -> Option<SecretTable>;

    fn mul_vartime(&self, product: Product, glv: Option<&Endomorphism>) -> RawPoint;
    fn mul_each_vartime(&self, products: &[Product], glv: Option<&Endomorphism>) -> Vec<RawPoint>;
    fn horner_vartime(&self, points: &[RawPoint]) -> RawPoint;
    fn comb_vartime(&self, p: &RawPoint, matrix: Matrix) -> Arc<dyn FixedTable>;
    fn comb_entry_bytes(&self) -> usize;
}

pub(super) struct Erased<F>(pub F);

pub(super) fn table<G: Group>(group: &Arc<G>, p: &RawPoint, trust: Trust, size: TableSize) -> SecretTable {
    SecretTable(Arc::new(WindowTable::new(group.clone(), p, trust, size)))
}

/// Raises each element of the curve's field to the power: eight at a time where there are lanes, and otherwise two.
pub(super) fn powers<F: Family>(family: &F, numbers: &mut [Words], exponent: &BigUint) {
    if let Some(lanes) = family.lanes().filter(|_| numbers.len() > 2) {
        return powers_on_lanes(lanes.field(), numbers, exponent);
    }
    let (f, (pairs, rest)) = (family.law().field(), numbers.as_chunks_mut::<2>());
    for pair in pairs {
        *pair = power_of_both(pair.each_ref().map(|x| f.el(f.import(x))), exponent).map(|x| f.export(&x.v));
    }
    for x in rest {
        *x = f.export(&power(f.el(f.import(x)), exponent).v);
    }
}

fn powers_on_lanes<F: LaneField>(f: &F, numbers: &mut [Words], exponent: &BigUint) {
    for lanes in numbers.chunks_mut(F::LANES) {
        let powers = power(f.el(f.import_each(&|lane| *in_lane(lanes, lane))), exponent);
        let mut places = lanes.iter_mut();
        f.export_each(&powers.v, &mut |power| places.next().into_iter().for_each(|number| *number = power));
    }
}

impl<F: Family> Erased<F> {
    fn import(&self, p: &RawPoint) -> Affine<<<F::Law as Law>::F as Arithmetic>::Elem> {
        Affine::import(self.0.law().field(), p)
    }

    /// The group on eight lanes, if there is one and it pays for so many rows.
    fn lanes_for(&self, rows: usize) -> Option<&OnField<F::Wide>> {
        self.0.lanes().filter(|_| rows >= policy::LANE_ROWS).map(Arc::as_ref)
    }

    #[inline(never)]
    fn with_generator(&self, scalar: &Signed, sum: GeneratorSum) -> <F::Model as Model>::Point {
        public::sum(self.0.model(), Some(OfGenerator { tables: sum.tables.get(), scalar }), sum.products, sum.glv)
    }
}

impl<F: Family> Engine for Erased<F> {
    fn kernel(&self) -> &'static str {
        self.0.kernel()
    }

    fn has_lanes(&self) -> bool {
        self.0.lanes().is_some()
    }

    fn identity(&self) -> RawPoint {
        self.0.law().identity().export(self.0.law().field())
    }

    fn negate(&self, p: &RawPoint) -> RawPoint {
        self.0.law().neg(&self.import(p)).export(self.0.law().field())
    }

    fn sign(&self, p: &RawPoint) -> bool {
        self.0.law().sign(p)
    }

    fn contains_vartime(&self, p: &RawPoint) -> bool {
        self.0.law().holds(&self.import(p))
    }

    fn have_odd_order_vartime(&self, points: &[RawPoint], cofactor: u64) -> Option<Vec<bool>> {
        self.0.have_odd_order_vartime(points, cofactor)
    }

    fn decompress_odd_vartime(&self, points: &[Compressed], cofactor: u64) -> Option<Vec<Option<RawPoint>>> {
        self.0.decompress_odd_vartime(points, cofactor)
    }

    fn decompress_vartime(&self, kept: &Words, sign: bool) -> Option<RawPoint> {
        self.0.law().decompress(kept, sign)
    }

    fn decompress_each_vartime(&self, points: &[Compressed]) -> Vec<Option<RawPoint>> {
        self.0.law().decompress_each(points, |numbers, exponent| powers(&self.0, numbers, exponent))
    }

    fn add_vartime(&self, p: &RawPoint, q: &RawPoint) -> RawPoint {
        self.0.law().add(&self.import(p), &self.import(q)).export(self.0.law().field())
    }

    fn add_each_vartime(&self, pairs: &[[&RawPoint; 2]]) -> Vec<RawPoint> {
        let m = self.0.model();
        let sum = |[p, q]: &[&RawPoint; 2]| {
            let mut sum = m.lift(&m.enter(p));
            m.add_affine(&mut sum, 0, &m.enter(q));
            sum
        };
        leave_all(m, &pairs.iter().map(sum).collect::<Vec<_>>())
    }

    fn empty_sum(&self) -> Opaque {
        Opaque(Arc::new(self.0.model().identity()))
    }

    fn accumulate_vartime(&self, sum: &mut Opaque, p: &RawPoint) {
        self.0.model().add_affine(sum.make_mut(), 0, &self.0.model().enter(p));
    }

    fn total_vartime(&self, sum: &Opaque) -> RawPoint {
        leave_one(self.0.model(), sum.get())
    }

    fn add(&self, operands: [Operand; 2]) -> Opaque {
        self.0.add(operands)
    }

    fn negate_sum(&self, sum: &Opaque) -> Opaque {
        self.0.negate_sum(sum)
    }

    fn normalize(&self, sum: &Opaque) -> RawPoint {
        self.0.normalize(sum)
    }

    fn mul(&self, p: &RawPoint, k: Factor, trust: Trust) -> RawPoint {
        self.0.mul(p, k, trust)
    }

    fn mul_each(&self, points: &[&RawPoint], scalars: &[Factor], trust: Trust) -> Vec<RawPoint> {
        match self.lanes_for(points.len()) {
            Some(lanes) => batch::products(lanes, points, scalars, trust),
            None => self.0.mul_each(points, scalars, trust),
        }
    }

    fn table(&self, p: &RawPoint, trust: Trust, size: TableSize) -> SecretTable {
        self.0.table(p, trust, size)
    }

    fn lanes_table(&self, p: &RawPoint, trust: Trust, size: TableSize) -> Option<SecretTable> {
        self.0.lanes_table(p, trust, size)
    }

    fn mul_vartime(&self, product: Product, glv: Option<&Endomorphism>) -> RawPoint {
        self.0.mul_vartime(product, glv)
    }

    fn mul_each_vartime(&self, products: &[Product], trust: Trust) -> Vec<RawPoint> {
        let Some(lanes) = self.lanes_for(products.len()) else {
            return self.0.mul_each_vartime(products, trust.endomorphism());
        };
        // Lanes must all take the same steps, so they run the loop for secrets. A chord so rarely fails that it is quicker to
        // redo its row than to mend every addition.
        let is_tested = matches!(trust, Trust::Nothing);
        let (points, scalars): (Vec<_>, Vec<_>) = products.iter().map(|row| (row.point, row.scalar.factor())).unzip();
        let mut results = batch::products(lanes, &points, &scalars, if is_tested { Trust::Tested } else { trust });
        for (result, row) in results.iter_mut().zip(products).filter(|(result, _)| is_tested && !result.is_finite()) {
            *result = self.0.mul_vartime(row.clone(), None);
        }
        results
    }

    fn sum_vartime(&self, products: &[Product], glv: Option<&Endomorphism>) -> RawPoint {
        leave_one(self.0.model(), &public::sum(self.0.model(), None, products, glv))
    }

    fn horner_vartime(&self, points: &[RawPoint]) -> RawPoint {
        self.0.horner_vartime(points)
    }

    fn comb_vartime(&self, p: &RawPoint, matrix: Matrix) -> Arc<dyn FixedTable> {
        self.0.comb_vartime(p, matrix)
    }

    fn comb_entry_bytes(&self) -> usize {
        self.0.comb_entry_bytes()
    }

    fn generator_tables(&self, g: &RawPoint, half: usize, bytes: usize) -> Opaque {
        Opaque(Arc::new(GeneratorTables::new(self.0.model(), g, half, bytes)))
    }

    fn generator_sum_vartime(&self, a: &Signed, sum: GeneratorSum) -> RawPoint {
        leave_one(self.0.model(), &self.with_generator(a, sum))
    }

    fn generator_sums_vartime(&self, a: &[Signed], sums: GeneratorSum) -> Vec<RawPoint> {
        let generator = |row: usize| Some(OfGenerator { tables: sums.tables.get(), scalar: &a[row] });
        public::each(self.0.model(), generator, sums.products, sums.glv)
    }

    fn generator_sum_has_x_vartime(&self, a: &Signed, sum: GeneratorSum, xs: &[Words]) -> bool {
        self.0.model().has_x(&self.with_generator(a, sum), xs)
    }
}
