//! Schoolbook affine arithmetic on big integers, which shares nothing with the library.

use num_bigint::BigInt;
use num_integer::Integer;
use polyradix::{Curve, Point};
use serde_json::Value;

/// `None` is the Weierstrass point at infinity. On an Edwards curve, a coordinate of −1 is infinite.
pub type Plain = Option<(BigInt, BigInt)>;

pub struct Oracle {
    pub curve: Curve,
    p: BigInt,
    a: BigInt,
    /// b, or an Edwards curve's d.
    b: BigInt,
    edwards: bool,
}

fn hex(value: &Value) -> BigInt {
    BigInt::parse_bytes(&value.as_str().unwrap().as_bytes()[2..], 16).unwrap()
}

fn fraction(c: &BigInt) -> [BigInt; 2] {
    if *c < BigInt::ZERO { [1.into(), 0.into()] } else { [c.clone(), 1.into()] }
}

impl Oracle {
    pub fn new(curve: Curve) -> Self {
        let entry: Value = curve.to_json().parse().unwrap();
        let edwards = entry["form"] == "twisted-edwards";
        Self {
            edwards,
            curve,
            p: hex(&entry["field"]["p"]),
            a: hex(&entry["a"]),
            b: hex(&entry[if edwards { "d" } else { "b" }]),
        }
    }

    pub fn identity(&self) -> Plain {
        self.edwards.then(|| (0.into(), 1.into()))
    }

    fn contains(&self, x: &BigInt, y: &BigInt) -> bool {
        if self.edwards {
            let ([x, z], [y, t]) = (fraction(x).map(|c| c.pow(2)), fraction(y).map(|c| c.pow(2)));
            return (&self.a * &x * &t + &y * &z - z * t - &self.b * x * y).is_multiple_of(&self.p);
        }
        (x * x * x + &self.a * x + &self.b - y * y).is_multiple_of(&self.p)
    }

    /// Every point of a tiny curve.
    pub fn points(&self) -> Vec<Plain> {
        let elements = || (-i32::from(self.edwards)..).map(BigInt::from).take_while(|x| *x < self.p);
        let pairs = elements().flat_map(|x| elements().map(move |y| (x.clone(), y)));
        pairs.filter(|(x, y)| self.contains(x, y)).map(Some).chain((!self.edwards).then_some(None)).collect()
    }

    pub fn neg(&self, p: &Plain) -> Plain {
        let minus = |c: &BigInt| if *c < BigInt::ZERO { c.clone() } else { (-c).mod_floor(&self.p) };
        p.as_ref().map(|(x, y)| if self.edwards { (minus(x), y.clone()) } else { (x.clone(), minus(y)) })
    }

    pub fn add(&self, p: &Plain, q: &Plain) -> Plain {
        let (Some((x1, y1)), Some((x2, y2))) = (p, q) else { return p.clone().or(q.clone()) };
        if self.edwards {
            return self.edwards_sum([x1, y1, x2, y2].map(fraction));
        }
        if *p == self.neg(q) {
            return None;
        }
        let (rise, run): (BigInt, BigInt) = if p == q { (3 * x1 * x1 + &self.a, 2 * y1) } else { (y2 - y1, x2 - x1) };
        let slope = rise * run.modinv(&self.p).unwrap();
        let x3 = (&slope * &slope - x1 - x2).mod_floor(&self.p);
        let y3 = (slope * (x1 - &x3) - y1).mod_floor(&self.p);
        Some((x3, y3))
    }

    /// The complete pair of addition laws of Bernstein and Lange.
    fn edwards_sum(&self, [[x1, z1], [y1, t1], [x2, z2], [y2, t2]]: [[BigInt; 2]; 4]) -> Plain {
        let (xx, yy, zz, tt) = (&x1 * &x2, &y1 * &y2, &z1 * &z2, &t1 * &t2);
        let (cross1, cross2) = (&x1 * &y2 * &z2 * &t1, &x2 * &y1 * &z1 * &t2);
        let (own1, own2) = (x1 * y1 * z2 * t2, x2 * y2 * z1 * t1);
        let (one, dxy, axx, yy) = (&zz * &tt, &self.b * &xx * &yy, &self.a * xx * tt, yy * zz);
        let quotient = |above: BigInt, below: BigInt| match below.modinv(&self.p) {
            Some(inverse) => Some((above * inverse).mod_floor(&self.p)),
            None => (!above.is_multiple_of(&self.p)).then(|| BigInt::from(-1)),
        };
        let first = quotient(&cross1 + &cross2, &one + &dxy).zip(quotient(&yy - &axx, one - dxy));
        Some(first.or(quotient(&own1 + &own2, axx + yy).zip(quotient(own1 - own2, cross1 - cross2))).unwrap())
    }

    pub fn mul(&self, p: &Plain, k: &BigInt) -> Plain {
        let product = (0..k.bits()).rev().fold(self.identity(), |sum, i| {
            let double = self.add(&sum, &sum);
            if k.magnitude().bit(i) { self.add(&double, p) } else { double }
        });
        if *k < BigInt::ZERO { self.neg(&product) } else { product }
    }

    pub fn point(&self, p: &Plain) -> Point {
        let text = |c: &BigInt| if *c < BigInt::ZERO { "infinity".into() } else { c.to_string() };
        self.curve
            .parse_point(&p.as_ref().map_or("infinity".into(), |(x, y)| format!("{},{}", text(x), text(y))))
            .unwrap()
    }

    pub fn plain(&self, p: &Point) -> Plain {
        let number = |bytes: Vec<u8>| BigInt::from_bytes_be(num_bigint::Sign::Plus, &bytes);
        Some((number(p.x()?), number(p.y()?)))
    }
}
