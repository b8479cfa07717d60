//! Curves over binary fields. Secrets and sums take López and Dahab's coordinates, which a point enters without an inversion.
//! A single public product takes others, which have the cheaper addition.

use super::family::{self, Erased, Family};
use super::{Engine, Opaque, Operand, sums};
use crate::curve::{Binary, BinaryField, Equation, RawPoint};
use crate::formulas::Formulas;
use crate::group::{Group, OnField};
use crate::kernels::{Cpu, MaskedField};
use crate::model::{Frobenius, Guarded, leave_all, leave_one};
use crate::multiply::glv::Endomorphism;
use crate::multiply::table::{SecretTable, TableSize};
use crate::multiply::tau::Tau;
use crate::multiply::{FixedTable, Trust, batch, comb, public, secret};
use crate::recode::Matrix;
use crate::shape::binary::{LambdaShape, LopezDahabShape, Mu4Shape};
use crate::shape::{PointOf, Shape};
use crate::signed::{Factor, Product};
use crate::{policy, with_binary_field};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use num_bigint::BigUint;

struct OverBinary<F: BinaryField, P, const R: usize> {
    group: Arc<OnField<LopezDahabShape<F>>>,
    sums: Guarded<LopezDahabShape<F>>,
    products: Arc<P>,
    /// Only a Koblitz curve has it.
    tau: Option<Arc<Tau<R>>>,
}

impl<F: BinaryField + MaskedField, P: Frobenius, const R: usize> OverBinary<F, P, R> {
    fn erased(curve: Binary<F>, products: P, tau: Option<Tau<R>>) -> Box<dyn Engine> {
        let shape = LopezDahabShape(curve, Formulas::Std);
        let (group, sums) = (Arc::new(OnField::new(shape.clone())), Guarded::new(shape));
        Box::new(Erased(Self { group, sums, products: Arc::new(products), tau: tau.map(Arc::new) }))
    }

    fn product(&self, p: &RawPoint, k: Factor, trust: Trust) -> PointOf<LopezDahabShape<F>> {
        match &self.tau {
            Some(tau) => tau.product(&self.group, p, k, trust),
            None => secret::product(&*self.group, &[p], &[k], trust),
        }
    }
}

impl<F: BinaryField + MaskedField, P: Frobenius, const R: usize> Family for OverBinary<F, P, R> {
    type Law = Binary<F>;
    type Model = Guarded<LopezDahabShape<F>>;
    type Wide = LopezDahabShape<F>;

    fn law(&self) -> &Binary<F> {
        self.sums.shape.curve()
    }

    fn model(&self) -> &Self::Model {
        &self.sums
    }

    fn lanes(&self) -> Option<&Arc<OnField<Self::Wide>>> {
        None
    }

    fn kernel(&self) -> &'static str {
        self.group.kernel()
    }

    fn add(&self, operands: [Operand; 2]) -> Opaque {
        sums::add(&*self.group, operands)
    }

    fn negate_sum(&self, sum: &Opaque) -> Opaque {
        sums::negate(&*self.group, sum)
    }

    fn normalize(&self, sum: &Opaque) -> RawPoint {
        sums::normalize(&*self.group, sum)
    }

    fn mul(&self, p: &RawPoint, k: Factor, trust: Trust) -> RawPoint {
        batch::one(&*self.group, &self.product(p, k, trust))
    }

    fn mul_each(&self, points: &[&RawPoint], scalars: &[Factor], trust: Trust) -> Vec<RawPoint> {
        batch::each(&*self.group, points.len(), |row| self.product(points[row.start], scalars[row.start], trust))
    }

    fn table(&self, p: &RawPoint, trust: Trust, size: TableSize) -> SecretTable {
        family::table(&self.group, p, trust, size)
    }

    fn lanes_table(&self, _: &RawPoint, _: Trust, _: TableSize) -> Option<SecretTable> {
        None
    }

    fn mul_vartime(&self, product: Product, _: Option<&Endomorphism>) -> RawPoint {
        let m = &*self.products;
        let result = match &self.tau {
            Some(tau) => tau.product_vartime(m, &m.enter(product.point), product.scalar.factor()),
            None => public::sum(m, None, &[product], None),
        };
        leave_one(m, &result)
    }

    fn mul_each_vartime(&self, products: &[Product], _: Option<&Endomorphism>) -> Vec<RawPoint> {
        let (m, Some(tau)) = (&*self.products, &self.tau) else {
            return public::each(&self.sums, |_| None, products, None);
        };
        let points = m.enter_each(&products.iter().map(|row| row.point).collect::<Vec<_>>());
        let results = points.iter().zip(products).map(|(p, row)| tau.product_vartime(m, p, row.scalar.factor()));
        leave_all(m, &results.collect::<Vec<_>>())
    }

    fn horner_vartime(&self, points: &[RawPoint]) -> RawPoint {
        leave_one(&self.sums, &public::horner(&self.sums, points))
    }

    fn comb_vartime(&self, p: &RawPoint, matrix: Matrix) -> Arc<dyn FixedTable> {
        match &self.tau {
            Some(tau) => tau.clone().comb(self.products.clone(), p, matrix),
            None => comb::fix(self.products.clone(), p, matrix),
        }
    }

    fn comb_entry_bytes(&self) -> usize {
        size_of::<P::Affine>()
    }
}

pub(super) fn engine(equation: &Equation, degree: u32, a: &BigUint, b: &BigUint, cpu: Cpu) -> Box<dyn Engine> {
    with_binary_field!(degree, cpu, f, R => {
        let (curve, tau) = (Binary::new(f, a, b), equation.koblitz().map(|ring| Tau::<R>::new(ring, degree)));
        if policy::prefers_mu4(equation) {
            OverBinary::erased(curve.clone(), Guarded::new(Mu4Shape(curve)), tau)
        } else {
            OverBinary::erased(curve.clone(), Guarded::new(LambdaShape(curve)), tau)
        }
    })
}
