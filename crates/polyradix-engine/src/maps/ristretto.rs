//! ristretto255 (RFC 9496, 4): the doubles of Ed25519's points, where two that differ by a point of order 4 or less are one element.

use super::Projective;
use crate::curve::secret::{abs, inverse, is_odd, is_zero, pick};
use crate::curve::{Law, Root, SquareRoots, TwistedEdwards};
use crate::formulas::{Element, Fe};
use crate::kernels::SecretField;

/// All of it is constant-time.
pub struct Ristretto<E> {
    d: E,
    /// The even root of −1, which is the Z of `roots`.
    i: E,
    roots: SquareRoots<E>,
    /// The odd root of −1 − d, and the even root of its inverse.
    root: E,
    inverse_root: E,
}

impl<E: Element> Ristretto<E> {
    pub fn new<F: SecretField<Elem = E>>(curve: &TwistedEdwards<F>) -> Self {
        let f = curve.field();
        let sqrt = |a| abs(curve.weierstrass.sqrt(a).expect("it is a square on Ed25519"));
        let (i, root) = (sqrt(-f.int(1)), -sqrt(-f.int(1) - f.el(curve.d)));
        let roots = SquareRoots::with(i).expect("p is 5 modulo 8");
        Self { d: curve.d, i: i.v, roots, root: root.v, inverse_root: abs(inverse(root)).v }
    }

    /// The x and y of an element with the encoding s, and whether there is one.
    pub fn decode<F: SecretField<Elem = E>>(&self, s: Fe<F>) -> ([E; 2], bool) {
        let f = s.field();
        let [d, one] = f.lift([self.d, f.one()]);
        let (minus, plus) = (one - s.sqr(), one + s.sqr());
        let v = -(d * minus.sqr()) - plus.sqr();
        let root = self.roots.sqrt_ratio(one, v * plus.sqr());
        let over_x = root.value * plus;
        let (x, y) = (abs(2 * s * over_x), minus * root.value * over_x * v);
        ([x.v, y.v], root.is_square & !is_odd(s) & !is_odd(x * y) & !is_zero(y))
    }

    /// The encoding of the element with this X, Y, Z and T.
    pub fn encode<'f, F: SecretField<Elem = E>>(&self, [x, y, z, t]: [Fe<'f, F>; 4]) -> Fe<'f, F> {
        let f = x.field();
        let [i, inverse_root, one] = f.lift([self.i, self.inverse_root, f.one()]);
        let (difference, product) = ((z + y) * (z - y), x * y);
        let root = self.roots.sqrt_ratio(one, difference * product.sqr()).value;
        let (first, second) = (root * difference, root * product);
        let over_z = first * second * t;
        // Of the element's four points, the one with an even xy and an even x is written.
        let rotates = is_odd(t * over_z);
        let (x, y) = (pick(rotates, i * y, x), pick(rotates, i * x, y));
        let y = pick(is_odd(x * over_z), -y, y);
        abs(pick(rotates, first * inverse_root, second) * (z - y))
    }

    pub fn point<F: SecretField<Elem = E>>(&self, u: Fe<F>) -> Projective<E> {
        let [above, v] = self.ratio(u);
        self.with_root(u, v, &self.roots.sqrt_ratio(above, v))
    }

    pub fn points<F: SecretField<Elem = E>>(&self, u: [Fe<F>; 2]) -> [Projective<E>; 2] {
        let ratios = u.map(|u| self.ratio(u));
        let roots = self.roots.sqrt_ratios(ratios);
        [0, 1].map(|i| self.with_root(u[i], ratios[i][1], &roots[i]))
    }

    /// The ratio whose root the map takes. Its denominator is the RFC's v.
    fn ratio<'f, F: SecretField<Elem = E>>(&self, u: Fe<'f, F>) -> [Fe<'f, F>; 2] {
        let [d, i, one] = u.field().lift([self.d, self.i, u.field().one()]);
        let r = i * u.sqr();
        [(r + one) * (one - d.sqr()), -(one + r * d) * (r + d)]
    }

    fn with_root<'f, F: SecretField<Elem = E>>(&self, u: Fe<'f, F>, v: Fe<'f, F>, root: &Root<'f, F>) -> Projective<E> {
        let f = u.field();
        let [d, i, constant, one] = f.lift([self.d, self.i, self.root, f.one()]);
        let r = i * u.sqr();
        let s = pick(root.is_square, abs(root.value), -abs(root.value * u));
        let n = pick(root.is_square, -one, r) * (r - one) * (d - one).sqr() - v;
        let (below_x, below_y) = (n * constant, one + s.sqr());
        [(2 * s * v * below_y).v, ((one - s.sqr()) * below_x).v, (below_x * below_y).v]
    }
}
