//! Curves over prime fields: Jacobian coordinates on a Weierstrass curve, and extended ones on an Edwards curve.

use super::family::{self, Erased, Family};
use super::{Engine, Opaque, Operand, sums};
use crate::curve::{Affine, Compressed, Law, OddOrder, RawPoint, TwistedEdwards, Weierstrass};
use crate::formulas::{Formulas, Packed};
use crate::group::{Group, OnField, OnFourLanes};
use crate::kernels::{ConstantTime, Cpu, EightLanes, Form, MaskedField, Modular, OddField, SecretField};
use crate::model::{AcrossLanes, Guarded, Model, leave_one};
use crate::multiply::glv::Endomorphism;
use crate::multiply::table::{SecretTable, TableSize, WindowTable};
use crate::multiply::{FixedTable, Trust, batch, comb, public, secret};
use crate::recode::Matrix;
use crate::shape::{Shape, edwards::ExtendedShape, jacobian::JacobianShape};
use crate::signed::{Factor, Product};
use crate::{Refusal, with_prime_field};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use num_bigint::BigUint;
use once_cell::race::OnceBox;

/// The Weierstrass form of an Edwards curve. Long sums run there, and so do secrets if the curve's own law has exceptions.
struct WeierstrassForm<F: OddField> {
    curve: TwistedEdwards<F>,
    engine: OnceBox<Box<dyn Engine>>,
    odd_order: OnceBox<Option<OddOrder<F::Elem>>>,
}

impl<F: OddField + ConstantTime> WeierstrassForm<F> {
    fn engine(&self) -> &dyn Engine {
        let build = || Box::new(super::engine(&self.curve.weierstrass.equation(), self.curve.field().cpu()));
        &**self.engine.get_or_init(build)
    }

    fn there(&self, p: &RawPoint) -> RawPoint {
        self.curve.to_weierstrass_secret(&Affine::import(self.curve.field(), p)).export(self.curve.field())
    }

    fn back(&self, p: &RawPoint) -> RawPoint {
        self.curve.from_weierstrass_secret(&Affine::import(self.curve.field(), p)).export(self.curve.field())
    }
}

impl<F: SecretField> WeierstrassForm<F> {
    fn odd_order(&self, cofactor: u64) -> Option<&OddOrder<F::Elem>> {
        self.odd_order.get_or_init(|| Box::new(OddOrder::new(&self.curve, cofactor))).as_ref()
    }
}

/// A table on that form, for a point of the Edwards curve.
struct MappedTable<F: OddField> {
    form: Arc<WeierstrassForm<F>>,
    table: SecretTable,
}

impl<F: OddField + ConstantTime> FixedTable for MappedTable<F> {
    fn bytes(&self) -> usize {
        self.table.0.bytes()
    }

    fn mul_into(&self, k: Factor, product: &mut RawPoint) -> Result<(), Refusal> {
        *product = self.form.back(&self.table.mul(k));
        Ok(())
    }

    fn mul_each(&self, scalars: &[Factor]) -> Result<Vec<RawPoint>, Refusal> {
        let mut products = self.table.mul_each(scalars);
        products.iter_mut().for_each(|p| *p = self.form.back(p));
        Ok(products)
    }
}

/// What does not depend on whether one point is spread over four lanes.
struct Parts<C: Law<F: OddField>, W: Shape> {
    law: C,
    /// Only an Edwards curve has one.
    form: Option<Arc<WeierstrassForm<C::F>>>,
    lanes: Option<Arc<OnField<W>>>,
}

struct Prime<C: Law<F: OddField>, W: Shape, G, M> {
    parts: Parts<C, W>,
    /// An Edwards curve whose law has exceptions has none.
    group: Option<Arc<G>>,
    model: Arc<M>,
}

impl<C: Law<F: OddField>, W: Shape, G, M> Prime<C, W, G, M> {
    fn form(&self) -> &Arc<WeierstrassForm<C::F>> {
        self.parts.form.as_ref().expect("a curve without a group is an Edwards curve")
    }
}

impl<C, W, G, M> Family for Prime<C, W, G, M>
where
    C: Law<F: SecretField>,
    W: Shape<Field: MaskedField>,
    G: Group,
    M: Model,
{
    type Law = C;
    type Model = M;
    type Wide = W;

    fn law(&self) -> &C {
        &self.parts.law
    }

    fn model(&self) -> &M {
        &self.model
    }

    fn lanes(&self) -> Option<&Arc<OnField<W>>> {
        self.parts.lanes.as_ref()
    }

    fn kernel(&self) -> &'static str {
        self.group.as_ref().map_or_else(|| self.form().engine().kernel(), |group| group.kernel())
    }

    fn have_odd_order_vartime(&self, points: &[RawPoint], cofactor: u64) -> Option<Vec<bool>> {
        let form = self.parts.form.as_ref()?;
        Some(
            form.odd_order(cofactor)?
                .holds_each(&form.curve, points, |all, exponent| family::powers(self, all, exponent)),
        )
    }

    fn decompress_odd_vartime(&self, points: &[Compressed], cofactor: u64) -> Option<Vec<Option<RawPoint>>> {
        let (form, powers) =
            (self.parts.form.as_ref()?, |all: &mut _, exponent: &_| family::powers(self, all, exponent));
        Some(form.odd_order(cofactor)?.decompress_each(&form.curve, points, powers))
    }

    fn add(&self, operands: [Operand; 2]) -> Opaque {
        let Some(group) = &self.group else {
            let images = operands.map(|p| {
                if let Operand::Affine(p) = p { self.form().there(p) } else { self.form().engine().identity() }
            });
            let operand =
                |i: usize| if let Operand::Affine(_) = operands[i] { Operand::Affine(&images[i]) } else { operands[i] };
            return self.form().engine().add([operand(0), operand(1)]);
        };
        sums::add(&**group, operands)
    }

    fn negate_sum(&self, sum: &Opaque) -> Opaque {
        match &self.group {
            Some(group) => sums::negate(&**group, sum),
            None => self.form().engine().negate_sum(sum),
        }
    }

    fn normalize(&self, sum: &Opaque) -> RawPoint {
        match &self.group {
            Some(group) => sums::normalize(&**group, sum),
            None => self.form().back(&self.form().engine().normalize(sum)),
        }
    }

    fn mul(&self, p: &RawPoint, k: Factor, trust: Trust) -> RawPoint {
        match &self.group {
            Some(group) => batch::one(&**group, &secret::product(&**group, &[p], &[k], trust)),
            None => self.form().back(&self.form().engine().mul(&self.form().there(p), k, trust)),
        }
    }

    fn mul_each(&self, points: &[&RawPoint], scalars: &[Factor], trust: Trust) -> Vec<RawPoint> {
        match &self.group {
            Some(group) => batch::products(&**group, points, scalars, trust),
            None => points.iter().zip(scalars).map(|(p, &k)| self.mul(p, k, trust)).collect(),
        }
    }

    fn table(&self, p: &RawPoint, trust: Trust, size: TableSize) -> SecretTable {
        if let Some(group) = &self.group {
            return family::table(group, p, trust, size);
        }
        let form = self.form().clone();
        SecretTable(Arc::new(MappedTable { table: form.engine().table(&form.there(p), trust, size), form }))
    }

    fn lanes_table(&self, p: &RawPoint, trust: Trust, size: TableSize) -> Option<SecretTable> {
        let table = WindowTable::shared(self.lanes()?.clone(), &**self.group.as_ref()?, p, trust, size)?;
        Some(SecretTable(Arc::new(table)))
    }

    fn mul_vartime(&self, product: Product, glv: Option<&Endomorphism>) -> RawPoint {
        leave_one(self.model(), &public::sum(self.model(), None, &[product], glv))
    }

    fn mul_each_vartime(&self, products: &[Product], glv: Option<&Endomorphism>) -> Vec<RawPoint> {
        public::each(self.model(), |_| None, products, glv)
    }

    fn horner_vartime(&self, points: &[RawPoint]) -> RawPoint {
        let Some(form) = &self.parts.form else {
            return leave_one(self.model(), &public::horner(self.model(), points));
        };
        let (f, sum) = (form.curve.field(), form.engine().horner_vartime(points));
        form.curve.from_weierstrass(&Affine::import(f, &sum)).export(f)
    }

    fn comb_vartime(&self, p: &RawPoint, matrix: Matrix) -> Arc<dyn FixedTable> {
        comb::fix(self.model.clone(), p, matrix)
    }

    fn comb_entry_bytes(&self) -> usize {
        size_of::<M::Affine>()
    }
}

/// The engine on words. `has_group` says whether the shape adds along chords or is complete.
fn on_words<S, W>(shape: S, has_group: bool, parts: Parts<S::Curve, W>) -> Box<dyn Engine>
where
    S: Shape<Field: SecretField + MaskedField> + Clone,
    W: Shape<Field: MaskedField>,
{
    let group = has_group.then(|| Arc::new(OnField::new(shape.clone())));
    Box::new(Erased(Prime { parts, group, model: Arc::new(Guarded::new(shape)) }))
}

/// The same for a size of field that has no lanes on any CPU.
fn without_lanes<S>(shape: S, has_group: bool, parts: Parts<S::Curve, S>) -> Box<dyn Engine>
where
    S: Shape<Field: SecretField + MaskedField> + Clone,
{
    on_words(shape, has_group, parts)
}

/// The engine across four lanes of `L` limbs, if `cpu` has routines for that; or else on words.
fn on_best<S, W, const N: usize, const L: usize>(
    shape: S,
    has_group: bool,
    parts: Parts<S::Curve, W>,
    cpu: Cpu,
) -> Box<dyn Engine>
where
    S: Shape<Field = Modular<N>, System: Packed<Modular<N>>> + Clone,
    W: Shape<Field: MaskedField>,
    OnFourLanes<S, N, L>: Group,
{
    if has_group
        && let Some(group) = OnFourLanes::<S, N, L>::new(shape.clone(), cpu)
        && let Ok(model) = AcrossLanes::<S, N, L>::new(Guarded::new(shape.clone()), cpu)
    {
        return Box::new(Erased(Prime { parts, group: Some(Arc::new(group)), model: Arc::new(model) }));
    }
    on_words(shape, has_group, parts)
}

/// The engine of `$shape`, with lanes of `$L` limbs unless that is 0.
macro_rules! bind {
    ($shape:ident, $has_group:expr, $form:expr, $L:ident, $cpu:expr) => {{
        let (law, form, has_group) = ($shape.curve().clone(), $form, $has_group);
        if const { $L > 0 } {
            let field = EightLanes::<$L>::new($shape.field(), $cpu, $shape.form()).filter(|_| has_group);
            let lanes = field.map(|field| Arc::new(OnField::new($shape.over(field))));
            on_best::<_, _, _, $L>($shape, has_group, Parts { law, form, lanes }, $cpu)
        } else {
            without_lanes($shape, has_group, Parts { law, form, lanes: None })
        }
    }};
}

pub(super) fn weierstrass(p: &BigUint, a: &BigUint, b: &BigUint, cpu: Cpu) -> Box<dyn Engine> {
    with_prime_field!(weierstrass p, cpu, Some(Form::weierstrass(p, a)), f, L => {
        let shape = JacobianShape::fastest(Weierstrass::new(f, a, b), Formulas::Std);
        bind!(shape, true, None, L, cpu)
    })
}

pub(super) fn edwards(p: &BigUint, a: &BigUint, d: &BigUint, cpu: Cpu) -> Box<dyn Engine> {
    with_prime_field!(edwards p, cpu, Some(Form::edwards(p, a)), f, L => {
        let curve = TwistedEdwards::of_integers(f, a, d);
        let form = Arc::new(WeierstrassForm { curve: curve.clone(), engine: OnceBox::new(), odd_order: OnceBox::new() });
        let shape = ExtendedShape::new(curve);
        bind!(shape, shape.is_complete(), Some(form), L, cpu)
    })
}
