//! The one place where types are erased. [`engine`] chooses a field, a group and a model for a curve that is known only at run
//! time, and hides them behind one object.

mod bases;
mod binary;
mod family;
mod maps;
mod prime;
mod sums;
mod widths;

pub use bases::bases;
pub use maps::{ToCurve, map_to_curve};

use crate::curve::{Affine, Compressed, Equation, Law, RawPoint, TwistedEdwards};
use crate::kernels::{Cpu, Residues};
use crate::limbs::Words;
use crate::multiply::glv::Endomorphism;
use crate::multiply::table::{SecretTable, TableSize};
use crate::multiply::{FixedTable, Trust};
use crate::recode::Matrix;
use crate::signed::{Factor, Product, Signed};
use crate::with_prime_field;
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::any::Any;
use num_bigint::BigUint;

/// A value in an engine's own types, which only that engine can read.
#[derive(Clone)]
pub struct Opaque(Arc<dyn Any + Send + Sync>);

impl Opaque {
    fn get<T: Any>(&self) -> &T {
        self.0.downcast_ref().expect("a value goes back to the engine that made it")
    }

    /// A value that is shared with a clone is copied first.
    fn make_mut<T: Any + Clone + Send + Sync>(&mut self) -> &mut T {
        if Arc::strong_count(&self.0) > 1 {
            self.0 = Arc::new(self.get::<T>().clone());
        }
        Arc::get_mut(&mut self.0).and_then(|value| value.downcast_mut()).expect("it is this engine's, and not shared")
    }
}

/// A point that may be secret.
#[derive(Clone, Copy)]
pub enum Operand<'p> {
    Affine(&'p RawPoint),
    /// From [`Engine::add`] or [`Engine::negate_sum`].
    Sum(&'p Opaque),
}

/// a·G plus some products.
#[derive(Clone, Copy)]
pub struct GeneratorSum<'a> {
    /// From [`Engine::generator_tables`].
    pub tables: &'a Opaque,
    pub products: &'a [Product<'a>],
    /// Only if every point lies in the subgroup.
    pub glv: Option<&'a Endomorphism>,
}

/// All arithmetic on one curve. What ends in `_vartime` takes a time that depends on every point and scalar that it is given.
pub trait Engine: Send + Sync {
    /// What benchmarks call the kernel of a secret product.
    fn kernel(&self) -> &'static str;
    /// Whether a batch runs on eight lanes.
    fn has_lanes(&self) -> bool;

    fn identity(&self) -> RawPoint;
    fn negate(&self, p: &RawPoint) -> RawPoint;
    /// The bit that the compressed encoding keeps of a finite point's dropped coordinate.
    fn sign(&self, p: &RawPoint) -> bool;
    /// Whether P satisfies the equation.
    fn contains_vartime(&self, p: &RawPoint) -> bool;
    /// Whether each point has odd order, on a curve with `cofactor` times an odd number of points, if it has a quicker test than a product.
    fn have_odd_order_vartime(&self, points: &[RawPoint], cofactor: u64) -> Option<Vec<bool>>;
    /// Each point, if there is one and it has odd order, on a curve that has that test.
    fn decompress_odd_vartime(&self, points: &[Compressed], cofactor: u64) -> Option<Vec<Option<RawPoint>>>;
    fn decompress_vartime(&self, kept: &Words, sign: bool) -> Option<RawPoint>;
    fn decompress_each_vartime(&self, points: &[Compressed]) -> Vec<Option<RawPoint>>;
    fn add_vartime(&self, p: &RawPoint, q: &RawPoint) -> RawPoint;
    /// The sum of each pair, with one inversion for all.
    fn add_each_vartime(&self, pairs: &[[&RawPoint; 2]]) -> Vec<RawPoint>;
    /// The identity, in projective coordinates.
    fn empty_sum(&self) -> Opaque;
    fn accumulate_vartime(&self, sum: &mut Opaque, p: &RawPoint);
    fn total_vartime(&self, sum: &Opaque) -> RawPoint;

    /// P + Q in constant time, left projective. It is wiped when its last clone is dropped.
    fn add(&self, operands: [Operand; 2]) -> Opaque;

    fn negate_sum(&self, sum: &Opaque) -> Opaque;

    /// Such a sum as an affine point, in constant time.
    fn normalize(&self, sum: &Opaque) -> RawPoint;

    /// k·P. Its time depends on the stated length of k and on `trust`, and on nothing else of either.
    fn mul(&self, p: &RawPoint, k: Factor, trust: Trust) -> RawPoint;
    /// Each k·P likewise, with one inversion for all the results, and on eight lanes if they pay.
    fn mul_each(&self, points: &[&RawPoint], scalars: &[Factor], trust: Trust) -> Vec<RawPoint>;
    /// A table for P, built in constant time.
    fn table(&self, p: &RawPoint, trust: Trust, size: TableSize) -> SecretTable;
    /// The same for batches on eight lanes, if there are any and no entry can be the identity.
    fn lanes_table(&self, p: &RawPoint, trust: Trust, size: TableSize) -> Option<SecretTable>;

    /// It allocates nothing.
    fn mul_vartime(&self, product: Product, glv: Option<&Endomorphism>) -> RawPoint;
    /// Each product, with shared inversions.
    fn mul_each_vartime(&self, products: &[Product], trust: Trust) -> Vec<RawPoint>;
    /// The sum of up to a thousand products.
    fn sum_vartime(&self, products: &[Product], glv: Option<&Endomorphism>) -> RawPoint;
    /// Σ 2^i·P_i on this curve, for points that come from its [`bases`].
    fn horner_vartime(&self, points: &[RawPoint]) -> RawPoint;
    /// The comb of P for public scalars: over τ, where the curve has that.
    fn comb_vartime(&self, p: &RawPoint, matrix: Matrix) -> Arc<dyn FixedTable>;
    fn comb_entry_bytes(&self) -> usize;

    /// Tables of `bytes` in all, for G and for 2^half·G.
    fn generator_tables(&self, g: &RawPoint, half: usize, bytes: usize) -> Opaque;
    fn generator_sum_vartime(&self, a: &Signed, sum: GeneratorSum) -> RawPoint;
    /// Each a·G plus its one product, with shared inversions.
    fn generator_sums_vartime(&self, a: &[Signed], sums: GeneratorSum) -> Vec<RawPoint>;
    /// Whether the sum is finite and its x is one of `xs`, which may take no inversion.
    fn generator_sum_has_x_vartime(&self, a: &Signed, sum: GeneratorSum, xs: &[Words]) -> bool;
}

/// The engine for a curve, on the fastest kernels that `cpu` allows.
pub fn engine(equation: &Equation, cpu: Cpu) -> Box<dyn Engine> {
    match equation {
        Equation::Weierstrass { p, a, b } => prime::weierstrass(p, a, b, cpu),
        Equation::Edwards { p, a, d } => prime::edwards(p, a, d, cpu),
        Equation::Binary { degree, a, b } => binary::engine(equation, *degree, a, b, cpu),
    }
}

/// Arithmetic modulo an odd prime of up to 768 bits.
pub fn residues(p: &BigUint, cpu: Cpu) -> Arc<dyn Residues> {
    with_prime_field!(weierstrass p, cpu, None, f, L => Arc::new(f) as Arc<dyn Residues>)
}

/// The Weierstrass form of a twisted Edwards curve, and P on it. Any other curve stays as it is.
pub fn weierstrass_form(equation: &Equation, point: &RawPoint, cpu: Cpu) -> (Equation, RawPoint) {
    let Equation::Edwards { p, a, d } = equation else { return (equation.clone(), *point) };
    with_prime_field!(edwards p, cpu, None, f, L => {
        let curve = TwistedEdwards::of_integers(f, a, d);
        (curve.weierstrass.equation(), curve.to_weierstrass(&Affine::import(curve.field(), point)).export(curve.field()))
    })
}
