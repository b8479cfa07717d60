//! Twisted Edwards curves, and their isomorphism with Weierstrass curves.
//!
//! Unless a is a square and d is not, the group has up to four points with one infinite coordinate. They are points
//! like any other here.

use super::{Affine, Compressed, Law, Place, RawPoint, Weierstrass};
use crate::formulas::{Fe, edwards::to_montgomery};
use crate::kernels::{ConstantTime, OddField, Select};
use crate::limbs::{self, Words};
use alloc::vec::Vec;
use num_bigint::BigUint;

/// ax² + y² = 1 + dx²y².
#[derive(Clone)]
pub struct TwistedEdwards<F: OddField> {
    /// The isomorphic curve y² = X(X² + AX + s²) in x = X + A/3, where A = (a + d)/2 and s = (a − d)/4.
    pub weierstrass: Weierstrass<F>,
    /// The coefficient of x².
    pub a: F::Elem,
    /// The coefficient of x²y².
    pub d: F::Elem,
    s: F::Elem,
    /// A/3.
    shift: F::Elem,
}

impl<F: OddField> TwistedEdwards<F> {
    /// The curve with these distinct, nonzero coefficients.
    pub fn new(f: F, a: F::Elem, d: F::Elem) -> Self {
        let [ea, ed] = f.lift([a, d]);
        let (s, r) = ((ea - ed).half().half(), (ea + ed) / f.int(6));
        let linear = s.sqr() - 3 * r.sqr();
        let (coefficients, s, shift) = ([linear.v, (-(r.sqr() + linear) * r).v], s.v, r.v);
        Self { weierstrass: Weierstrass::with(f, coefficients), a, d, s, shift }
    }

    /// The curve with these reduced coefficients.
    pub fn of_integers(f: F, a: &BigUint, d: &BigUint) -> Self {
        let [a, d] = [a, d].map(|c| f.import(&limbs::from_big(c)));
        Self::new(f, a, d)
    }

    /// The same curve over another form of its field.
    pub fn over<G: OddField>(&self, g: G) -> TwistedEdwards<G> {
        let [a, d, s, shift] = [self.a, self.d, self.s, self.shift].map(|c| g.import(&self.field().export(&c)));
        TwistedEdwards { weierstrass: self.weierstrass.over(g), a, d, s, shift }
    }

    /// The (a, d) of every twisted Edwards curve whose [`Self::weierstrass`] is `curve`.
    pub fn forms_of(curve: &Weierstrass<F>) -> impl Iterator<Item = [F::Elem; 2]> {
        let with_root = |r: Fe<F>| {
            let s = curve.sqrt(curve.derivative(r))?;
            let (a, d) = ((3 * r + 2 * s).v, (3 * r - 2 * s).v);
            Some([[a, d], [d, a]])
        };
        curve.two_torsion().into_iter().filter_map(with_root).flatten()
    }

    /// P on the Weierstrass curve.
    pub fn to_weierstrass(&self, p: &Affine<F::Elem>) -> Affine<F::Elem> {
        if self.is_identity(p) {
            return Affine::infinity(self.field());
        }
        let [u, v] = self.image(p, p.place, F::inv);
        Affine::new(u, v)
    }

    /// The same in constant time.
    pub fn to_weierstrass_secret(&self, p: &Affine<F::Elem>) -> Affine<F::Elem>
    where
        F: ConstantTime,
    {
        let (f, mut image) = (self.field(), self.image(p, Place::Finite, F::inv_secret));
        for place in [Place::InfiniteX, Place::InfiniteY] {
            image.assign_if(&self.image(p, place, F::inv_secret), p.place == place);
        }
        let is_identity = p.is_finite() & f.is_zero_secret(&f.sub(&p.y, &f.one()));
        image.assign_if(&[f.zero(); 2], is_identity);
        Affine { x: image[0], y: image[1], place: Place::Infinity.only_if(is_identity, Place::Finite) }
    }

    /// The image of P, if that is in this place and is not the identity.
    fn image(&self, p: &Affine<F::Elem>, place: Place, inv: fn(&F, &F::Elem) -> F::Elem) -> [F::Elem; 2] {
        let f = self.field();
        let ([x, y, s, shift, one], invert) =
            (f.lift([p.x, p.y, self.s, self.shift, f.one()]), |a: Fe<F>| f.el(inv(f, &a.v)));
        match place {
            Place::InfiniteY => [(shift - s).v, (-s * invert(x)).v],
            Place::InfiniteX => [(s * (one + y) * invert(one - y) + shift).v, f.zero()],
            // (0, −1) goes to (shift, 0), which is what the inverse of 0 gives.
            _ => to_montgomery::shifted([x, y], [s, shift], invert(to_montgomery::denominator([x, y]))),
        }
    }

    /// The point that [`Self::to_weierstrass`] takes to P.
    pub fn from_weierstrass(&self, p: &Affine<F::Elem>) -> Affine<F::Elem> {
        self.map_back(p, F::inv, F::is_zero)
    }

    /// The same in constant time.
    pub fn from_weierstrass_secret(&self, p: &Affine<F::Elem>) -> Affine<F::Elem>
    where
        F: ConstantTime,
    {
        self.map_back(p, F::inv_secret, F::is_zero_secret)
    }

    fn map_back(
        &self,
        p: &Affine<F::Elem>,
        inv: fn(&F, &F::Elem) -> F::Elem,
        is_zero: fn(&F, &F::Elem) -> bool,
    ) -> Affine<F::Elem> {
        let f = self.field();
        let (invert, is_zero) = (|a: Fe<F>| f.el(inv(f, &a.v)), |a: Fe<F>| is_zero(f, &a.v));
        let [x, y, s, shift, one] = f.lift([p.x, p.y, self.s, self.shift, f.one()]);
        let (u, finite) = (x - shift, p.is_finite());
        let infinite_x = Place::InfiniteX.only_if(finite & is_zero(y) & !is_zero(u), Place::Finite);
        let place = Place::InfiniteY.only_if(finite & is_zero(u + s), infinite_x);
        let flag = f.el(f.import(&limbs::resize(&[finite.into()])));
        Affine { x: (u * invert(y)).v, y: (one + flag * ((u - s) * invert(u + s) - one)).v, place }
    }

    /// The s and the shift of that map.
    pub fn constants(&self) -> [Words; 2] {
        [self.s, self.shift].map(|c| self.field().export(&c))
    }

    /// The numerator and the denominator of x² at a point with this y.
    fn x_squared(&self, y: &Words) -> [Fe<'_, F>; 2] {
        let f = self.field();
        let [yy, a, d, one] = f.lift([f.sqr(&f.import(y)), self.a, self.d, f.one()]);
        [one - yy, a - d * yy]
    }

    /// What is raised to a power for the x that goes with this y.
    pub(super) fn radicand(&self, y: &Words) -> Words {
        let [above, below] = self.x_squared(y);
        self.field().export(&(above * below).v)
    }

    /// The point with this y and this sign of x. The `power` from which its square root starts may be known.
    pub(super) fn with_y(&self, y: &Words, sign: bool, power: Option<&Words>) -> Option<RawPoint> {
        let (f, [above, below]) = (self.field(), Some(self.x_squared(y)).filter(|[_, below]| !below.is_zero())?);
        let x = above * self.weierstrass.roots.inverse_sqrt(above * below, power.map(|power| f.el(f.import(power))))?;
        [x, -x].into_iter().map(|x| Affine::new(f.export(&x.v), *y)).find(|p| self.sign(p) == sign)
    }

    /// Whether a is a square and d is not, so that the addition law has no exception.
    pub fn is_complete(&self) -> bool {
        let is_square = |c| self.weierstrass.sqrt(self.field().el(c)).is_some();
        is_square(self.a) && !is_square(self.d)
    }
}

impl<F: OddField> Law for TwistedEdwards<F> {
    type F = F;

    #[inline(always)]
    fn field(&self) -> &F {
        &self.weierstrass.f
    }

    fn identity(&self) -> Affine<F::Elem> {
        Affine::new(self.field().zero(), self.field().one())
    }

    fn holds(&self, p: &Affine<F::Elem>) -> bool {
        let [x, y, a, d, one] = self.field().lift([p.x, p.y, self.a, self.d, self.field().one()]);
        match p.place {
            Place::Finite => a * x.sqr() + y.sqr() == one + d * (x * y).sqr(),
            Place::InfiniteX => a == d * y.sqr(),
            Place::InfiniteY => one == d * x.sqr(),
            Place::Infinity => false,
        }
    }

    fn neg(&self, p: &Affine<F::Elem>) -> Affine<F::Elem> {
        Affine { x: (-self.field().el(p.x)).v, ..*p }
    }

    fn add(&self, p: &Affine<F::Elem>, q: &Affine<F::Elem>) -> Affine<F::Elem> {
        self.from_weierstrass(&self.weierstrass.add(&self.to_weierstrass(p), &self.to_weierstrass(q)))
    }

    /// The low bit of x, as RFC 8032 has it.
    fn sign(&self, p: &RawPoint) -> bool {
        p.x[0] & 1 == 1
    }

    fn decompress(&self, kept: &Words, sign: bool) -> Option<RawPoint> {
        self.with_y(kept, sign, None)
    }

    fn decompress_each(&self, points: &[Compressed], powers: impl Fn(&mut [Words], &BigUint)) -> Vec<Option<RawPoint>> {
        let mut numbers: Vec<_> = points.iter().map(|p| self.radicand(&p.kept)).collect();
        powers(&mut numbers, self.weierstrass.roots.exponent());
        points.iter().zip(&numbers).map(|(p, power)| self.with_y(&p.kept, p.sign, Some(power))).collect()
    }
}
