//! The simplified SWU map (RFC 9380, 6.6.2), with no inversion (Wahby and Boneh).

use super::isogeny::{Isogeny, RationalMaps};
use super::{Projective, signed};
use crate::curve::secret::{is_odd, is_zero, pick, with_sign};
use crate::curve::{SquareRoots, Weierstrass};
use crate::formulas::Fe;
use crate::kernels::SecretField;

pub struct Sswu<F: SecretField> {
    /// The coefficients of the curve that it maps to.
    a: F::Elem,
    b: F::Elem,
    z: F::Elem,
    roots: SquareRoots<F::Elem>,
    isogeny: Option<RationalMaps<F::Elem>>,
}

impl<F: SecretField> Sswu<F> {
    pub fn new(curve: &Weierstrass<F>, z: [i8; 2], isogeny: Option<&Isogeny>) -> Self {
        let f = &curve.f;
        // In an extension, the sample 0 is u.
        let z = signed(f, z[0].into()) + signed(f, z[1].into()) * f.sample(0);
        let [a, b] = isogeny.map_or([curve.a, curve.b], |isogeny| [f.import(&isogeny.a), f.import(&isogeny.b)]);
        let roots = SquareRoots::with(z).expect("a suite's Z is no square");
        Self { a, b, z: z.v, roots, isogeny: isogeny.map(|isogeny| RationalMaps::new(f, isogeny)) }
    }

    pub fn point(&self, u: Fe<F>) -> Projective<F::Elem> {
        let f = u.field();
        let [a, b, z, one] = f.lift([self.a, self.b, self.z, f.one()]);
        // The cubic is (Z·u²)³ times as much at x2 = Z·u²·x1 as at x1, so just one of the two has a point.
        let ratio = z * u.sqr();
        let sum = ratio.sqr() + ratio;
        let (x1, below) = (b * (sum + one), a * pick(is_zero(sum), z, -sum));
        let square = below.sqr();
        let cube = square * below;
        let root = self.roots.sqrt_ratio((x1.sqr() + a * square) * x1 + b * cube, cube);
        let x = pick(root.is_square, x1, ratio * x1);
        let y = with_sign(pick(root.is_square, root.value, ratio * u * root.value), is_odd(u));
        match &self.isogeny {
            Some(isogeny) => isogeny.image(x, below, y),
            None => [x.v, (y * below).v, below.v],
        }
    }
}
