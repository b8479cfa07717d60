//! Seeded random scalars and points.

use num_bigint::BigUint;
use polyradix::{Curve, FixedBase, Multiplier, Point, Scalar, internal};
use polyradix_engine::cpu::Tier;

/// Enough that the branch predictor cannot learn them.
pub const COUNT: usize = 256;

pub struct Inputs {
    pub curve: Curve,
    /// Uniform below the order.
    pub scalars: Vec<Scalar>,
    pub points: Vec<Point>,
    pub generator: Point,
}

impl Inputs {
    pub fn new(curve: Curve) -> Self {
        let order = BigUint::from_bytes_be(&curve.order().unwrap().to_be_bytes());
        let mut rng = fastrand::Rng::with_seed(1);
        let mut scalar = || {
            let mut bytes = [0; 128];
            rng.fill(&mut bytes);
            Scalar::from_be_bytes(&(BigUint::from_bytes_be(&bytes) % &order).to_bytes_be()).unwrap()
        };
        let points = (0..COUNT).map(|_| curve.generator().unwrap().mul_vartime(&scalar())).collect();
        Self { scalars: (0..COUNT).map(|_| scalar()).collect(), points, generator: curve.generator().unwrap(), curve }
    }

    pub fn named(name: &str) -> Self {
        Self::new(Curve::named(name).unwrap())
    }

    /// The same inputs on other kernels.
    pub fn on_tier(&self, tier: Tier) -> Self {
        Self::new(internal::with_tier(&self.curve, tier))
    }

    /// Product number `i` by the default method.
    pub fn product(&self, i: usize) -> Point {
        self.points[i].mul_vartime(&self.scalars[i])
    }

    /// The scalars as a recoder takes them.
    pub fn limbs(&self) -> Vec<Vec<u64>> {
        self.scalars.iter().map(|k| BigUint::from_bytes_be(&k.to_be_bytes()).to_u64_digits()).collect()
    }

    pub fn generator_product(&self, i: usize) -> Point {
        self.generator.mul_vartime(&self.scalars[i])
    }

    /// A table for the generator, checked against the default method on every input.
    pub fn generator_table(&self, spec: &str) -> FixedBase {
        let table = self.curve.multiplier(&spec.parse().unwrap(), None).unwrap().precompute(&self.generator).unwrap();
        assert!((0..COUNT).all(|i| table.mul_vartime(&self.scalars[i]).unwrap() == self.generator_product(i)));
        table
    }

    /// A multiplier, checked against the default one on every input.
    pub fn multiplier(&self, spec: &str, model: Option<&str>) -> Multiplier {
        let multiplier =
            self.curve.multiplier(&spec.parse().unwrap(), model.map(|name| name.parse().unwrap())).unwrap();
        assert!((0..COUNT).all(|i| self.product_by(&multiplier, i) == self.product(i)));
        multiplier
    }

    pub fn product_by(&self, multiplier: &Multiplier, i: usize) -> Point {
        multiplier.mul_vartime(&self.points[i], &self.scalars[i]).unwrap()
    }

    /// A number from the curve's JSON, as big-endian bytes.
    pub fn parameter(&self, pointer: &str) -> Vec<u8> {
        let entry: serde_json::Value = self.curve.to_json().parse().unwrap();
        entry.pointer(pointer).unwrap().as_str().unwrap().parse::<Scalar>().unwrap().to_be_bytes()
    }

    /// The curve's object identifier, if it is a named one.
    pub fn oid(&self) -> Option<String> {
        Some(self.curve.to_json().parse::<serde_json::Value>().unwrap()["oid"].as_str()?.into())
    }
}
