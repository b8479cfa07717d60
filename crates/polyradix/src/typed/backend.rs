//! The engine's types for each family and size of typed curve.

use super::law::{EdwardsLaw, Law, WeierstrassLaw};
use alloc::boxed::Box;
use num_bigint::BigUint;
use polyradix_engine::affine::{Bases, FromEdwards, PrimeChords, empty_bases};
use polyradix_engine::group::{Group, OnField, OnFourLanes};
use polyradix_engine::kernels::{ConstantTime, Cpu, EightLanes, Form, Modular, Quadratic, SecretField};
use polyradix_engine::limbs::Words;
use polyradix_engine::model::{AcrossLanes, Guarded, Model};
use polyradix_engine::shape::{PointOf, Shape, edwards::ExtendedShape, jacobian::JacobianShape};

pub const WEIERSTRASS: u8 = 0;
pub const EDWARDS: u8 = 1;
/// A Weierstrass curve over the quadratic extension.
pub const TWIST: u8 = 2;

/// For a family whose integers have `N` words, and `L` limbs on lanes unless that is 0.
#[doc(hidden)]
pub struct Kernels<const FAMILY: u8, const N: usize, const L: usize>;

pub type ShapeOf<B> = <<B as Backend>::Law as Law<<B as Backend>::Field>>::Shape;

/// Each function with an `Option` gives `None` unless the CPU has its lanes.
pub trait Backend: 'static {
    type Field: SecretField;
    type Law: Law<Self::Field>;
    /// One point across four lanes, for secrets and for public scalars; and eight points at once.
    type Spread: Group<OnField = PointOf<ShapeOf<Self>>>;
    type Across: Model;
    type Wide: Group;

    /// Whether those three can exist. No code is compiled for them if not.
    const HAS_LANES: bool;

    fn field(p: &BigUint, cpu: Cpu, form: Form) -> Self::Field;

    fn spread(_: &ShapeOf<Self>) -> Option<Self::Spread> {
        None
    }

    fn across(_: &ShapeOf<Self>) -> Option<Self::Across> {
        None
    }

    fn wide(_: &ShapeOf<Self>) -> Option<Self::Wide> {
        None
    }

    /// No points of y² = x³ + ax + b, on the routines for curves of this form.
    fn bases(f: &Self::Field, a: &Words, form: Form, edwards: Option<FromEdwards>) -> Box<dyn Bases>;
}

fn on_lanes<const N: usize, const L: usize>(f: &Modular<N>, form: Form) -> Option<EightLanes<L>> {
    if const { L > 0 } { EightLanes::new(f, f.cpu(), form) } else { None }
}

macro_rules! over_prime_field {
    ($FAMILY:ident, $Law:ident, $Shape:ident) => {
        impl<const N: usize, const L: usize> Backend for Kernels<$FAMILY, N, L> {
            type Field = Modular<N>;
            type Law = $Law<Modular<N>>;
            type Spread = OnFourLanes<$Shape<Modular<N>>, N, L>;
            type Across = AcrossLanes<$Shape<Modular<N>>, N, L>;
            type Wide = OnField<$Shape<EightLanes<L>>>;

            const HAS_LANES: bool = L > 0;

            fn field(p: &BigUint, cpu: Cpu, form: Form) -> Modular<N> {
                Modular::new(p, cpu, Some(form))
            }

            fn spread(shape: &ShapeOf<Self>) -> Option<Self::Spread> {
                OnFourLanes::new(shape.clone(), shape.field().cpu())
            }

            fn across(shape: &ShapeOf<Self>) -> Option<Self::Across> {
                AcrossLanes::new(Guarded::new(shape.clone()), shape.field().cpu()).ok()
            }

            fn wide(shape: &ShapeOf<Self>) -> Option<Self::Wide> {
                on_lanes(shape.field(), shape.form()).map(|lanes| OnField::new(shape.over(lanes)))
            }

            fn bases(f: &Modular<N>, a: &Words, form: Form, edwards: Option<FromEdwards>) -> Box<dyn Bases> {
                if const { L > 0 } {
                    if let Some(lanes) = on_lanes::<N, L>(f, form) {
                        return empty_bases(PrimeChords::new(lanes, a), edwards);
                    }
                }
                empty_bases(PrimeChords::new(f.clone(), a), edwards)
            }
        }
    };
}

over_prime_field!(WEIERSTRASS, WeierstrassLaw, JacobianShape);
over_prime_field!(EDWARDS, EdwardsLaw, ExtendedShape);

/// Only its long sums run on lanes.
impl<const N: usize, const L: usize> Backend for Kernels<TWIST, N, L> {
    type Field = Quadratic<Modular<N>>;
    type Law = WeierstrassLaw<Self::Field>;
    type Spread = OnField<ShapeOf<Self>>;
    type Across = Guarded<ShapeOf<Self>>;
    type Wide = Self::Spread;

    const HAS_LANES: bool = false;

    fn field(p: &BigUint, cpu: Cpu, form: Form) -> Self::Field {
        Quadratic::new(Modular::new(p, cpu, Some(form)))
    }

    fn bases(f: &Self::Field, a: &Words, form: Form, _: Option<FromEdwards>) -> Box<dyn Bases> {
        if const { L > 0 } {
            if let Some(lanes) = on_lanes::<N, L>(f.base(), form) {
                return empty_bases(PrimeChords::new(Quadratic::new(lanes), a), None);
            }
        }
        empty_bases(PrimeChords::new(f.clone(), a), None)
    }
}
