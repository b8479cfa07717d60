//! The plain affine group laws on one-word primes, against which a user's formula is checked.

use polyradix_engine::formulas::{Arithmetic, Fe, Halving};
use polyradix_methods::model::ModelKind::{self, Jacobian, Jacobian3, TwistedHessian};

/// The integers modulo an odd number below 2^63.
pub struct WordResidues(pub u64);

impl Arithmetic for WordResidues {
    type Elem = u64;

    fn zero(&self) -> u64 {
        0
    }
    fn one(&self) -> u64 {
        1
    }
    fn add(&self, a: &u64, b: &u64) -> u64 {
        (a + b) % self.0
    }
    fn sub(&self, a: &u64, b: &u64) -> u64 {
        (a + self.0 - b) % self.0
    }
    fn mul(&self, a: &u64, b: &u64) -> u64 {
        (u128::from(*a) * u128::from(*b) % u128::from(self.0)) as u64
    }
    fn sqr(&self, a: &u64) -> u64 {
        self.mul(a, a)
    }
}

impl Halving for WordResidues {
    fn half(&self, a: &u64) -> u64 {
        (a + a % 2 * self.0) / 2
    }
}

impl WordResidues {
    pub fn power(&self, x: u64, exponent: u64) -> u64 {
        (0..exponent.ilog2())
            .rev()
            .fold(x, |power, bit| self.mul(&self.sqr(&power), if exponent >> bit & 1 == 1 { &x } else { &1 }))
    }

    /// 0 for 0.
    fn inverse(&self, x: Fe<Self>) -> Fe<'_, Self> {
        self.el(self.power(x.v, self.0 - 2))
    }
}

/// x and y; `None` is the point at infinity.
pub type PlainPoint = Option<[u64; 2]>;

/// y² = x³ + ax + d, ax² + y² = 1 + dx²y² or x³ + y³ + a = 3dxy, as the model has it.
pub struct PlainCurve {
    pub model: ModelKind,
    pub f: WordResidues,
    pub a: u64,
    pub d: u64,
}

impl PlainCurve {
    pub fn is_weierstrass(&self) -> bool {
        matches!(self.model, Jacobian | Jacobian3)
    }

    /// The u and v for which the equation at this point is u = dv.
    fn sides(&self, point: [u64; 2]) -> [Fe<'_, WordResidues>; 2] {
        let ([x, y], [a, one]) = (self.f.lift(point), self.f.lift([self.a, 1]));
        match self.model {
            Jacobian | Jacobian3 => [y.sqr() - (x.sqr() + a) * x, one],
            TwistedHessian => [x.sqr() * x + y.sqr() * y + a, 3 * (x * y)],
            _ => [a * x.sqr() + y.sqr() - one, (x * y).sqr()],
        }
    }

    /// Sets d so that the curve goes through `point`, which has no coordinate 0.
    pub fn fit(&mut self, point: [u64; 2]) {
        let [u, v] = self.sides(point);
        self.d = (u * self.f.inverse(v)).v;
    }

    pub fn contains(&self, point: [u64; 2]) -> bool {
        let [u, v] = self.sides(point);
        u.v == self.f.mul(&self.d, &v.v)
    }

    /// Whether it is an elliptic curve on which [`PlainCurve::add`] has no exception, given that p ≡ 2 modulo 3.
    pub fn is_complete(&self) -> bool {
        let ([a, d], half) = (self.f.lift([self.a, self.d]), self.f.0 / 2);
        match self.model {
            Jacobian | Jacobian3 => (4 * a.sqr() * a + 27 * d.sqr()).v != 0,
            TwistedHessian => (a * (d.sqr() * d - a)).v != 0,
            _ => self.f.power(a.v, half) == 1 && self.f.power(d.v, half) > 1,
        }
    }

    pub fn identity(&self) -> PlainPoint {
        (!self.is_weierstrass() && self.model != TwistedHessian).then_some([0, 1])
    }

    pub fn neg(&self, [x, y]: [u64; 2]) -> [u64; 2] {
        match self.model {
            Jacobian | Jacobian3 => [x, self.f.sub(&0, &y)],
            TwistedHessian => [y, x],
            _ => [self.f.sub(&0, &x), y],
        }
    }

    pub fn add(&self, p: PlainPoint, q: PlainPoint) -> PlainPoint {
        let (Some(p), Some(q)) = (p, q) else { return p.or(q) };
        let (f, cube) = (&self.f, |x: Fe<'_, _>| (x.sqr() * x).v);
        let ([x1, y1], [x2, y2], [a, d, one]) = (f.lift(p), f.lift(q), f.lift([self.a, self.d, 1]));
        let [x3, y3] = match self.model {
            _ if self.neg(p) == q => return self.identity(),
            Jacobian | Jacobian3 => {
                let slope =
                    if p == q { (3 * x1.sqr() + a) * f.inverse(2 * y1) } else { (y2 - y1) * f.inverse(x2 - x1) };
                let x3 = slope.sqr() - x1 - x2;
                [x3, slope * (x1 - x3) - y1]
            }
            TwistedHessian if p == q => {
                let [xxx, yyy] = f.lift([cube(x1), cube(y1)]);
                [y1 * (a - xxx), x1 * (yyy - a)].map(|c| c * f.inverse(xxx - yyy))
            }
            TwistedHessian => {
                [y1.sqr() * x2 - y2.sqr() * x1, x1.sqr() * y2 - x2.sqr() * y1].map(|c| c * f.inverse(x2 * y2 - x1 * y1))
            }
            _ => {
                let t = d * x1 * x2 * y1 * y2;
                [(x1 * y2 + y1 * x2) * f.inverse(one + t), (y1 * y2 - a * x1 * x2) * f.inverse(one - t)]
            }
        };
        Some([x3.v, y3.v])
    }

    pub fn times(&self, p: PlainPoint, k: u64) -> PlainPoint {
        (0..k.ilog2())
            .rev()
            .fold(p, |sum, bit| self.add(self.add(sum, sum), if k >> bit & 1 == 1 { p } else { self.identity() }))
    }

    /// X, Y, Z and T with this Z. Inverted coordinates have none where xy = 0.
    pub fn projective(&self, point: [u64; 2], z: u64) -> [u64; 4] {
        let ([x, y], z) = (self.f.lift(point), self.f.el(z));
        match self.model {
            Jacobian | Jacobian3 => [x * z.sqr(), y * z.sqr() * z, z, z],
            ModelKind::InvertedEdwards => [z * self.f.inverse(x), z * self.f.inverse(y), z, z],
            _ => [x * z, y * z, z, x * y * z],
        }
        .map(|c| c.v)
    }
}
