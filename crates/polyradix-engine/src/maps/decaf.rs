//! decaf448 (RFC 9496, 5): the doubles of Ed448's points, where two that differ by the point of order 2 are one element.

use super::Projective;
use crate::curve::secret::{abs, inverse, is_odd, pick};
use crate::curve::{Law, SquareRoots, TwistedEdwards};
use crate::formulas::{Element, Fe};
use crate::kernels::SecretField;

/// All of it is constant-time.
pub struct Decaf<E> {
    d: E,
    /// With −1 for Z.
    roots: SquareRoots<E>,
    /// The even root of −d, and its inverse.
    root: E,
    inverse_root: E,
}

impl<E: Element> Decaf<E> {
    pub fn new<F: SecretField<Elem = E>>(curve: &TwistedEdwards<F>) -> Self {
        let f = curve.field();
        let roots = SquareRoots::with(-f.int(1)).expect("p is 3 modulo 4");
        let root = abs(roots.sqrt_ratio(-f.el(curve.d), f.int(1)).value);
        Self { d: curve.d, roots, root: root.v, inverse_root: inverse(root).v }
    }

    /// The x and y of an element with the encoding s, and whether there is one.
    pub fn decode<F: SecretField<Elem = E>>(&self, s: Fe<F>) -> ([E; 2], bool) {
        let f = s.field();
        let [d, constant, inverse_root, one] = f.lift([self.d, self.root, self.inverse_root, f.one()]);
        let (minus, plus) = (one - s.sqr(), one + s.sqr());
        let v = plus.sqr() - 4 * d * s.sqr();
        let root = self.roots.sqrt_ratio(one, v * plus.sqr());
        let inverse = abs(root.value);
        let x = abs(2 * s * inverse * plus * constant) * inverse * v * inverse_root;
        ([x.v, (minus * inverse * plus).v], root.is_square & !is_odd(s))
    }

    /// The encoding of the element with this X, Y, Z and T.
    pub fn encode<'f, F: SecretField<Elem = E>>(&self, [x, _, z, t]: [Fe<'f, F>; 4]) -> Fe<'f, F> {
        let f = x.field();
        let [d, constant, inverse_root, one] = f.lift([self.d, self.root, self.inverse_root, f.one()]);
        let difference = (x + t) * (x - t);
        let root = self.roots.sqrt_ratio(one, difference * (one - d) * x.sqr()).value;
        abs((one - d) * root * x * (inverse_root * abs(root * difference * constant) * z - t))
    }

    pub fn point<F: SecretField<Elem = E>>(&self, u: Fe<F>) -> Projective<E> {
        let f = u.field();
        let [d, one] = f.lift([self.d, f.one()]);
        let (r, constant) = (-u.sqr(), one - 2 * d);
        let w = d * (r - one);
        let root = self.roots.sqrt_ratio(constant, (r + one) * (w + one) * (w - r));
        let v = pick(root.is_square, root.value, u * root.value);
        let s = v * (r + one);
        let (below_x, below_y) = (s.sqr() + one, v * s * (r - one) * constant + pick(root.is_square, one, -one));
        [(2 * abs(s) * below_y).v, ((s.sqr() - one) * below_x).v, (below_x * below_y).v]
    }
}
