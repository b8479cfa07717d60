//! Seeded random scalars and points.

use num_bigint::BigUint;
use polyradix::{Curve, FixedBase, Multiplier, Point, Scalar, internal};
use polyradix_engine::kernels::Tier;
use sha2::{Digest, Sha512};

/// Enough that the branch predictor cannot learn them.
pub const COUNT: usize = 256;

pub const TIERS: [(Tier, &str); 2] = [(Tier::Native, "all"), (Tier::Avx2, "without AVX-512")];

/// A tier's name in `POLYRADIX_BACKEND`.
pub fn kernels(tier: Tier) -> &'static str {
    Tier::ALL.into_iter().find(|(each, _)| *each == tier).unwrap().1
}

pub fn number(k: &Scalar) -> BigUint {
    BigUint::from_bytes_be(&k.to_be_bytes())
}

pub fn scalar(k: &BigUint) -> Scalar {
    Scalar::from_be_bytes(&k.to_bytes_be()).unwrap()
}

fn ed25519_scalar(seed: &[u8]) -> BigUint {
    let top = BigUint::from(1u32) << 254;
    ((BigUint::from_bytes_le(&Sha512::digest(seed)) % &top) >> 3u32 << 3u32) + top
}

pub struct Inputs {
    pub curve: Curve,
    /// Uniform below the order.
    pub scalars: Vec<Scalar>,
    pub points: Vec<Point>,
    /// The private key of each point.
    pub logarithms: Vec<Scalar>,
    /// Messages or digests; on Ed25519 also the seeds of `scalars`, since a peer takes nothing else.
    pub seeds: Vec<[u8; 32]>,
    pub generator: Point,
}

impl Inputs {
    pub fn new(curve: Curve) -> Self {
        Self::many(curve, COUNT)
    }

    pub fn many(curve: Curve, count: usize) -> Self {
        let (order, g, mut rng) =
            (number(&curve.order().unwrap()), curve.generator().unwrap(), fastrand::Rng::with_seed(1));
        let seeds: Vec<[u8; 32]> = (0..count).map(|_| std::array::from_fn(|_| rng.u8(..))).collect();
        let mut random = |_| scalar(&(BigUint::from_bytes_be(&[0; 128].map(|_| rng.u8(..))) % &order));
        let logarithms: Vec<_> = (0..count).map(&mut random).collect();
        let scalars = match curve.name() {
            "Ed25519" => seeds.iter().map(|seed| scalar(&(ed25519_scalar(seed) % &order))).collect(),
            _ => (0..count).map(random).collect(),
        };
        Self {
            scalars,
            points: logarithms.iter().map(|d| g.mul_vartime(d)).collect(),
            logarithms,
            seeds,
            generator: g,
            curve,
        }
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

    /// The scalars, big-endian at the width of the order.
    pub fn scalar_bytes(&self) -> Vec<Vec<u8>> {
        self.scalars.iter().map(|k| self.padded(&number(k))).collect()
    }

    pub fn padded(&self, k: &BigUint) -> Vec<u8> {
        let (width, bytes) = (self.curve.order().unwrap().to_be_bytes().len(), k.to_bytes_be());
        [vec![0; width - bytes.len()], bytes].concat()
    }

    pub fn point_bytes(&self) -> Vec<Vec<u8>> {
        self.points.iter().map(|p| p.to_bytes().unwrap()).collect()
    }

    pub fn is_edwards(&self) -> bool {
        self.curve.name().starts_with("Ed")
    }

    /// The scalars as a recoder takes them.
    pub fn limbs(&self) -> Vec<Vec<u64>> {
        self.scalars.iter().map(|k| number(k).to_u64_digits()).collect()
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
