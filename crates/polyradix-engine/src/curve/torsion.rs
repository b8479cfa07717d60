//! Whether a point of a complete Edwards curve has odd order, by a square root and a residue symbol in place of n·P (after Pornin,
//! "Point-Halving and Subgroup Membership in Twisted Edwards Curves", and Koshelev, "Subgroup membership testing on elliptic curves via
//! the Tate pairing").
//!
//! The points whose order is a power of 2 form a cyclic group, of 4 or 8. On the Weierstrass form v² = u(u² + Au + s²), P is a double
//! just if u is a square w². It is then the image of (X, 2wX), with X = A + 2u − 2v/w, under the isogeny of degree 2 from
//! Y² = X(X − a)(X − d). There the 2-part is the kernel (0, 0) times a cyclic group of 2 or 4. So P has odd order just if its preimage
//! is trivial under the character of that order that is trivial at (0, 0), and that character is a Tate pairing.

use super::secret::{is_zero, pick};
use super::{Compressed, Law, RawPoint, Root, TwistedEdwards, power};
use crate::formulas::{Element, Fe, Words};
use crate::kernels::SecretField;
use alloc::vec::Vec;
use num_bigint::BigUint;

pub struct OddOrder<E> {
    /// The pairing is with (e, 0) or, for the cofactor 8, with the half of it whose tangent has this slope.
    e: E,
    slope: Option<E>,
    /// (p − 1)/2 or (p − 1)/4.
    exponent: BigUint,
}

/// u, as a ratio.
fn abscissa<'f, F: SecretField>(curve: &'f TwistedEdwards<F>, y: Fe<'f, F>) -> [Fe<'f, F>; 2] {
    let [a, d, one] = curve.field().lift([curve.a, curve.d, curve.field().one()]);
    [(a - d).half().half() * (one + y), one - y]
}

impl<E: Element> OddOrder<E> {
    /// For a curve with `cofactor` times an odd number of points. There is no such test unless it is complete and the cofactor is 4, or
    /// is 8 in a field that has a root of −1.
    pub fn new<F: SecretField<Elem = E>>(curve: &TwistedEdwards<F>, cofactor: u64) -> Option<Self> {
        let (f, sqrt) = (curve.field(), |c| curve.weierstrass.sqrt(c));
        let ([a, d, one], p) = (f.lift([curve.a, curve.d, f.one()]), f.modulus());
        let (root, has_i) = (sqrt(a).filter(|_| sqrt(d).is_none())?, !p.bit(1));
        match cofactor {
            // The character of (e, 0) is that of X − e, so −e must be a square.
            4 => Some(Self { e: if has_i { a } else { d }.v, slope: None, exponent: p >> 1 }),
            8 if has_i => {
                let (other, exponent) = (sqrt(a - d)?, p >> 2);
                let slope =
                    [root + other, root - other].into_iter().find(|slope| power(-a * slope.sqr(), &exponent) == one)?;
                Some(Self { e: a.v, slope: Some(slope.v), exponent })
            }
            _ => None,
        }
    }

    /// Miller's function at the preimage of a point with this x, and with w for the root of its u. It is 0 if there is no preimage or
    /// a formula is undefined, and then the point is the identity or has even order.
    fn miller<'f, F: SecretField<Elem = E>>(
        &self,
        curve: &'f TwistedEdwards<F>,
        x: Fe<'f, F>,
        root: Root<'f, F>,
    ) -> Fe<'f, F> {
        let (f, w) = (curve.field(), root.value);
        let [a, d, e, zero] = f.lift([curve.a, curve.d, self.e, f.zero()]);
        // X and X − e, each times x, since v = u/x.
        let preimage = x * ((a + d).half() + 2 * w.sqr()) - 2 * w;
        let vertical = preimage - e * x;
        let value = match self.slope {
            None => vertical * x,
            // The tangent squared over the vertical, up to a fourth power.
            Some(slope) => ((2 * w * preimage - f.el(slope) * vertical) * vertical * x).sqr() * vertical * x,
        };
        pick(root.is_square, value, zero)
    }

    /// For a point (x, y) of the curve, in constant time.
    pub fn holds<F: SecretField<Elem = E>>(&self, curve: &TwistedEdwards<F>, p: [E; 2]) -> bool {
        let [x, y, one] = curve.field().lift([p[0], p[1], curve.field().one()]);
        let [above, below] = abscissa(curve, y);
        let value = self.miller(curve, x, curve.weierstrass.roots.sqrt_ratio(above, below));
        is_zero(below) | is_zero(power(value, &self.exponent) - one)
    }

    /// What is raised to a power for the root of the u that goes with this y.
    fn radicand<F: SecretField<Elem = E>>(curve: &TwistedEdwards<F>, y: &Words) -> Words {
        let f = curve.field();
        let [above, below] = abscissa(curve, f.el(f.import(y)));
        f.export(&(above * below).v)
    }

    /// [`OddOrder::holds_each`], where `numbers` has that power for each point.
    fn verdicts<F: SecretField<Elem = E>>(
        &self,
        curve: &TwistedEdwards<F>,
        points: &[RawPoint],
        numbers: &mut [Words],
        powers: impl Fn(&mut [Words], &BigUint),
    ) -> Vec<bool> {
        let (f, roots) = (curve.field(), &curve.weierstrass.roots);
        let (element, one) = (|number: &Words| f.el(f.import(number)), f.export(&f.one()));
        for (p, number) in points.iter().zip(&mut *numbers) {
            let root = roots.corrected(abscissa(curve, element(&p.y)), element(number));
            *number = f.export(&self.miller(curve, element(&p.x), root).v);
        }
        powers(numbers, &self.exponent);
        points.iter().zip(numbers).map(|(p, symbol)| p.y == one || *symbol == one).collect()
    }

    /// [`OddOrder::holds`] for many, in variable time. `powers` raises each of some field elements to one power.
    pub fn holds_each<F: SecretField<Elem = E>>(
        &self,
        curve: &TwistedEdwards<F>,
        points: &[RawPoint],
        powers: impl Fn(&mut [Words], &BigUint),
    ) -> Vec<bool> {
        let mut numbers: Vec<_> = points.iter().map(|p| Self::radicand(curve, &p.y)).collect();
        powers(&mut numbers, curve.weierstrass.roots.exponent());
        self.verdicts(curve, points, &mut numbers, powers)
    }

    /// Each point, if there is one and it has odd order. Both of its roots need only y, so they are taken side by side.
    pub fn decompress_each<F: SecretField<Elem = E>>(
        &self,
        curve: &TwistedEdwards<F>,
        points: &[Compressed],
        powers: impl Fn(&mut [Words], &BigUint),
    ) -> Vec<Option<RawPoint>> {
        let of_u = points.iter().map(|p| Self::radicand(curve, &p.kept));
        let mut numbers: Vec<_> = points.iter().map(|p| curve.radicand(&p.kept)).chain(of_u).collect();
        powers(&mut numbers, curve.weierstrass.roots.exponent());
        let (of_x, of_u) = numbers.split_at_mut(points.len());
        let found: Vec<_> =
            points.iter().zip(of_x).map(|(p, power)| curve.with_y(&p.kept, p.sign, Some(power))).collect();
        // The verdict on a stand-in is dropped.
        let identity = curve.identity().export(curve.field());
        let verdicts =
            self.verdicts(curve, &found.iter().map(|p| p.unwrap_or(identity)).collect::<Vec<_>>(), of_u, powers);
        found.into_iter().zip(verdicts).map(|(p, is_odd)| p.filter(|_| is_odd)).collect()
    }
}
