//! The map of Shallue and van de Woestijne (RFC 9380, 6.6.1), which any Weierstrass curve has.

use crate::curve::secret::{abs, inverse, is_odd, pick, with_sign};
use crate::curve::{Affine, TwistedEdwards, Weierstrass};
use crate::formulas::Fe;
use crate::kernels::SecretField;

/// Each candidate for Z passes with a probability of about 3/8, so only a tiny field has none among so many.
const CANDIDATES: u32 = 200;

/// With g the cubic, and h = 3Z² + 4a.
pub struct Svdw<F: SecretField> {
    curve: Weierstrass<F>,
    z: F::Elem,
    /// g(Z), the even root of −g(Z)·h, and −4g(Z)/h.
    constants: [F::Elem; 3],
}

impl<F: SecretField> Svdw<F> {
    /// With the first Z of 1, −1, 2, −2, … that serves, as the RFC's appendix H.1 chooses it.
    pub fn new(curve: &Weierstrass<F>) -> Option<Self> {
        let f = &curve.f;
        let with = |z: Fe<F>| {
            let (g, h) = (curve.cubic(f.el(z.v)), 3 * f.el(z.v).sqr() + 4 * f.el(curve.a));
            let root = curve.sqrt(-g * h).filter(|root| !root.is_zero())?;
            curve.sqrt(g).or_else(|| curve.sqrt(curve.cubic(-f.el(z.v).half())))?;
            Some(Self { curve: curve.clone(), z: z.v, constants: [g.v, abs(root).v, (-(4 * g) / h).v] })
        };
        (1..=CANDIDATES).flat_map(|n| [f.int(n), -f.int(n)]).find_map(with)
    }

    /// The point, taken on to an `edwards` curve if this is the Weierstrass form of one.
    pub fn point_on(&self, edwards: Option<&TwistedEdwards<F>>, u: Fe<F>) -> Affine<F::Elem> {
        let f = &self.curve.f;
        let ([u, z, one], [g, root, factor]) = (f.lift([u.v, self.z, f.one()]), f.lift(self.constants));
        let (plus, minus) = (one + g * u.sqr(), one - g * u.sqr());
        let over_both = inverse(plus * minus);
        let offset = u * minus * over_both * root;
        // The cubic is a square at one of these at least, and the first is taken.
        let candidates = [-z.half() - offset, -z.half() + offset, z + factor * (plus.sqr() * over_both).sqr()];
        let (mut x, mut y) = (z, z);
        for candidate in candidates.into_iter().rev() {
            let root = self.curve.roots.sqrt_ratio(self.curve.cubic(candidate), one);
            (x, y) = (pick(root.is_square, candidate, x), pick(root.is_square, root.value, y));
        }
        let p = Affine::new(x.v, with_sign(y, is_odd(u)).v);
        edwards.map_or(p, |curve| curve.from_weierstrass_secret(&p))
    }
}
