//! Schoolbook affine arithmetic on big integers, which shares nothing with the library.

use crate::scalar;
use num_bigint::BigInt;
use num_integer::Integer;
use polyradix::{Curve, Point};
use serde_json::Value;

/// `None` is the point at infinity.
pub type Plain = Option<(BigInt, BigInt)>;

pub struct Oracle {
    pub curve: Curve,
    p: BigInt,
    a: BigInt,
    b: BigInt,
}

fn hex(value: &Value) -> BigInt {
    BigInt::parse_bytes(&value.as_str().unwrap().as_bytes()[2..], 16).unwrap()
}

impl Oracle {
    pub fn new(curve: Curve) -> Self {
        let entry: Value = curve.to_json().parse().unwrap();
        Self { curve, p: hex(&entry["field"]["p"]), a: hex(&entry["a"]), b: hex(&entry["b"]) }
    }

    pub fn identity(&self) -> Plain {
        None
    }

    fn contains(&self, x: &BigInt, y: &BigInt) -> bool {
        (x * x * x + &self.a * x + &self.b - y * y).is_multiple_of(&self.p)
    }

    /// Every point of a tiny curve.
    pub fn points(&self) -> Vec<Plain> {
        let elements = || (0..).map(BigInt::from).take_while(|x| *x < self.p);
        let pairs = elements().flat_map(|x| elements().map(move |y| (x.clone(), y)));
        pairs.filter(|(x, y)| self.contains(x, y)).map(Some).chain([None]).collect()
    }

    pub fn neg(&self, p: &Plain) -> Plain {
        p.as_ref().map(|(x, y)| (x.clone(), (-y).mod_floor(&self.p)))
    }

    pub fn add(&self, p: &Plain, q: &Plain) -> Plain {
        let (Some((x1, y1)), Some((x2, y2))) = (p, q) else { return p.clone().or(q.clone()) };
        if *p == self.neg(q) {
            return None;
        }
        let (rise, run): (BigInt, BigInt) = if p == q { (3 * x1 * x1 + &self.a, 2 * y1) } else { (y2 - y1, x2 - x1) };
        let slope = rise * run.modinv(&self.p).unwrap();
        let x3 = (&slope * &slope - x1 - x2).mod_floor(&self.p);
        let y3 = (slope * (x1 - &x3) - y1).mod_floor(&self.p);
        Some((x3, y3))
    }

    pub fn mul(&self, p: &Plain, k: &BigInt) -> Plain {
        let product = (0..k.bits()).rev().fold(self.identity(), |sum, i| {
            let double = self.add(&sum, &sum);
            if k.magnitude().bit(i) { self.add(&double, p) } else { double }
        });
        if *k < BigInt::ZERO { self.neg(&product) } else { product }
    }

    pub fn point(&self, p: &Plain) -> Point {
        p.as_ref().map_or_else(|| self.curve.identity(), |(x, y)| self.curve.point(&scalar(x), &scalar(y)).unwrap())
    }

    pub fn plain(&self, p: &Point) -> Plain {
        let number = |bytes: Vec<u8>| BigInt::from_bytes_be(num_bigint::Sign::Plus, &bytes);
        Some((number(p.x()?), number(p.y()?)))
    }
}
