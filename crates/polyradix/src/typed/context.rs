//! What a typed curve builds once, each part on first need. A part that a program never asks for is not linked either.

use super::backend::{Backend, ShapeOf};
use super::law::Law;
use super::products::Table;
use super::sums::Summer;
use super::{AffinePoint, Curve, Point};
use crate::multiply::tables::GrowingTable;
use crate::system::wipe::Lazy;
use alloc::sync::Arc;
use num_bigint::BigUint;
use polyradix_engine::curve::OddOrder;
use polyradix_engine::formulas::{Arithmetic, Canonical};
use polyradix_engine::group::OnField;
use polyradix_engine::kernels::Form;
use polyradix_engine::limbs;
use polyradix_engine::maps::Map;
use polyradix_engine::multiply::glv::Endomorphism;
use polyradix_engine::multiply::{GroupOrder, Trust, batch, secret};
use polyradix_engine::shape::Shape;
use polyradix_engine::signed::Factor;

pub type FieldOf<C> = <<C as Curve>::Backend as Backend>::Field;
pub type LawOf<C> = <<C as Curve>::Backend as Backend>::Law;
pub type Elem<C> = <FieldOf<C> as Arithmetic>::Elem;
pub type Coordinates<C> = <LawOf<C> as Law<FieldOf<C>>>::Coordinates;
pub type OnWords<C> = OnField<ShapeOf<<C as Curve>::Backend>>;
pub type Spread<C> = <<C as Curve>::Backend as Backend>::Spread;

/// A static in which a curve keeps something.
#[doc(hidden)]
pub struct Home<T>(pub(super) Lazy<T>);

impl<T> Home<T> {
    #[allow(clippy::new_without_default)]
    pub const fn new() -> Self {
        Self(Lazy::new())
    }
}

#[doc(hidden)]
pub struct Context<C: Curve> {
    pub(super) law: LawOf<C>,
    pub(super) generator: AffinePoint<C>,
    pub(super) words: Arc<OnWords<C>>,
    spread: Lazy<Option<Arc<Spread<C>>>>,
    wide: Lazy<Option<<C::Backend as Backend>::Wide>>,
    order: Lazy<GroupOrder>,
    odd_order: Lazy<Option<OddOrder<Elem<C>>>>,
    map: Lazy<Map<FieldOf<C>>>,
    pub(super) summer: Lazy<Summer<C>>,
    pub(super) generator_table: GrowingTable<Table<C>>,
}

#[inline(always)]
pub(super) fn context<C: Curve>() -> &'static Context<C> {
    C::home().0.get_or_init(|| {
        if const { C::DEFINITION.check.is_some() } {
            Point::<C>::check_definition().unwrap_or_else(|error| panic!("{error}"));
        }
        Context::new()
    })
}

impl<C: Curve> Context<C> {
    pub(super) fn new_field() -> FieldOf<C> {
        C::Backend::field(&limbs::to_big(&C::DEFINITION.coefficients.p), C::cpu(), const { C::DEFINITION.form() })
    }

    pub(super) fn new_law() -> LawOf<C> {
        let (f, equation) = (Self::new_field(), &C::DEFINITION.coefficients);
        let coefficients = [f.import(&equation.a), f.import(&equation.b)];
        Law::new(f, coefficients)
    }

    fn new() -> Self {
        let law = Self::new_law();
        Self {
            generator: AffinePoint(C::DEFINITION.generator.each_ref().map(|c| law.shape().field().import(c))),
            words: Arc::new(OnField::new(law.shape().clone())),
            law,
            spread: Lazy::new(),
            wide: Lazy::new(),
            order: Lazy::new(),
            odd_order: Lazy::new(),
            map: Lazy::new(),
            summer: Lazy::new(),
            generator_table: GrowingTable::default(),
        }
    }

    #[inline(always)]
    pub(super) fn field(&self) -> &FieldOf<C> {
        self.law.shape().field()
    }

    pub(super) fn spread(&self) -> Option<&Arc<Spread<C>>> {
        self.spread.get_or_init(|| C::Backend::spread(self.law.shape()).map(Arc::new)).as_ref()
    }

    pub(super) fn wide(&self) -> Option<&<C::Backend as Backend>::Wide> {
        self.wide.get_or_init(|| C::Backend::wide(self.law.shape())).as_ref()
    }

    fn find_endomorphism(&self) -> Option<Endomorphism> {
        let (definition, g) = (C::DEFINITION, self.generator.to_raw());
        let times = |k: &BigUint| {
            let k = Factor { limbs: &k.to_u64_digits(), bits: k.bits() as usize, negative: false };
            batch::one(&*self.words, &secret::product(&*self.words, &[&g], &[k], Trust::Nothing))
        };
        Endomorphism::new(&limbs::to_big(&definition.coefficients.p), &limbs::to_big(&definition.order), &g, times)
    }

    /// What may be assumed of a typed point. One of ristretto255 or decaf448 may have a part of small order, which changes no element.
    pub(super) fn trust(&self) -> Trust<'_> {
        Trust::of(Some(self.order.get_or_init(|| {
            let has_zero_a = const { matches!(C::DEFINITION.form(), Form::Weierstrass(Some(0))) };
            GroupOrder {
                prime: C::DEFINITION.order,
                endomorphism: if has_zero_a { self.find_endomorphism() } else { None },
            }
        })))
    }

    /// Whether a point of the curve has odd order, if the curve has a quicker test than a product.
    pub(super) fn has_odd_order(&self, p: &AffinePoint<C>) -> Option<bool> {
        let (curve, cofactor) = (self.law.edwards()?, &C::DEFINITION.cofactor);
        let test =
            self.odd_order.get_or_init(|| OddOrder::new(curve, cofactor[0]).filter(|_| limbs::is_zero(&cofactor[1..])));
        Some(test.as_ref()?.holds(curve, p.0))
    }

    pub(super) fn map(&self) -> &Map<FieldOf<C>> {
        self.map.get_or_init(|| Self::new_map(&self.law).expect("the definition was checked"))
    }

    pub(super) fn new_map(law: &LawOf<C>) -> Option<Map<FieldOf<C>>> {
        match law.edwards() {
            Some(curve) => Map::to_edwards(curve, C::DEFINITION.suite.mapping),
            None => Map::to_weierstrass(law.weierstrass(), C::DEFINITION.suite.mapping),
        }
    }
}
