//! Elligator 2 (Bernstein, Hamburg, Krasnova and Lange) to t² = s³ + Js² + s, and from there to Ed25519 or Ed448 (RFC 9380, 6.8.2).

use super::{Projective, signed};
use crate::curve::secret::{abs, is_zero, pick, with_sign};
use crate::curve::{Root, SquareRoots};
use crate::formulas::Fe;
use crate::kernels::SecretField;

pub struct Elligator<E> {
    j: E,
    z: E,
    roots: SquareRoots<E>,
    /// The even root of −(J + 2), by which Ed25519 is birational to its curve. Ed448 is reached by an isogeny.
    scale: Option<E>,
}

/// The map of RFC 7748, 4.1, at (s/z, t).
fn birational<'f, F: SecretField>(scale: Fe<'f, F>, [s, z, t]: [Fe<'f, F>; 3]) -> [Fe<'f, F>; 4] {
    [scale * s, z * t, s - z, s + z]
}

/// The isogeny of degree 4 of RFC 7748, 4.2, likewise.
fn isogenous<F: SecretField>([s, z, t]: [Fe<F>; 3]) -> [Fe<F>; 4] {
    let (ss, zz) = (s.sqr(), z.sqr());
    let (difference, w) = (ss - zz, 2 * t * zz);
    let (square, ww) = (difference.sqr(), w.sqr());
    [2 * w * difference, square + ww, s * (ww - square), s * square - w * t * z * (ss + zz)]
}

impl<E: Copy> Elligator<E> {
    fn new<F: SecretField<Elem = E>>(f: &F, j: u32, z: i32) -> Self {
        let roots = SquareRoots::with(signed(f, z)).expect("a suite's Z is no square");
        Self { j: f.int(j).v, z: signed(f, z).v, roots, scale: None }
    }

    pub fn for_25519<F: SecretField<Elem = E>>(f: &F) -> Self {
        let map = Self::new(f, 486_662, 2);
        Self { scale: Some(abs(map.roots.sqrt_ratio(-f.int(486_664), f.int(1)).value).v), ..map }
    }

    pub fn for_448<F: SecretField<Elem = E>>(f: &F) -> Self {
        Self::new(f, 156_326, -1)
    }

    pub fn point<F: SecretField<Elem = E>>(&self, u: Fe<F>) -> Projective<E> {
        let u = self.allowed(u);
        let [above, below] = self.cubic(u);
        self.with_root(u, &self.roots.sqrt_ratio(above, below))
    }

    pub fn points<F: SecretField<Elem = E>>(&self, u: [Fe<F>; 2]) -> [Projective<E>; 2] {
        let u = u.map(|u| self.allowed(u));
        let roots = self.roots.sqrt_ratios(u.map(|u| self.cubic(u)));
        [0, 1].map(|i| self.with_root(u[i], &roots[i]))
    }

    /// A u that would divide by 0 has the point of u = 0.
    fn allowed<'f, F: SecretField<Elem = E>>(&self, u: Fe<'f, F>) -> Fe<'f, F> {
        let [z, zero, one] = u.field().lift([self.z, u.field().zero(), u.field().one()]);
        pick(is_zero(z * u.sqr() + one), zero, u)
    }

    /// The cubic at s1 = −J/(1 + Z·u²), as a ratio. It is Z·u² times as much at s2 = Z·u²·s1.
    fn cubic<'f, F: SecretField<Elem = E>>(&self, u: Fe<'f, F>) -> [Fe<'f, F>; 2] {
        let [j, z, one] = u.field().lift([self.j, self.z, u.field().one()]);
        let ratio = z * u.sqr();
        let square = (ratio + one).sqr();
        [j * (j.sqr() * ratio - square), square * (ratio + one)]
    }

    fn with_root<'f, F: SecretField<Elem = E>>(&self, u: Fe<'f, F>, root: &Root<'f, F>) -> Projective<E> {
        let f = u.field();
        let [j, z, zero, one] = f.lift([self.j, self.z, f.zero(), f.one()]);
        let ratio = z * u.sqr();
        let below = ratio + one;
        let s = -pick(root.is_square, j, ratio * j);
        let t = with_sign(pick(root.is_square, root.value, u * root.value), root.is_square);

        let [x, below_x, y, below_y] = match self.scale {
            Some(scale) => birational(f.el(scale), [s, below, t]),
            None => isogenous([s, below, t]),
        };
        let common = below_x * below_y;
        let is_undefined = is_zero(common);
        [
            pick(is_undefined, zero, x * below_y).v,
            pick(is_undefined, one, y * below_x).v,
            pick(is_undefined, one, common).v,
        ]
    }
}
