//! Weierstrass curves over binary fields.

use super::{Affine, Law, RawPoint};
use crate::formulas::affine::{binary_along, binary_slope};
use crate::formulas::{Fe, lopez_dahab::Coefficient};
use crate::kernels::BinaryField;
use crate::limbs::{self, Words};
use num_bigint::BigUint;

/// y² + xy = x³ + ax² + b.
#[derive(Clone)]
pub struct Binary<F: BinaryField> {
    /// The field.
    pub f: F,
    /// The coefficient of x².
    pub a: Coefficient<F::Elem>,
    /// The constant, which is not 0.
    pub b: Coefficient<F::Elem>,
}

impl<F: BinaryField> Binary<F> {
    /// The curve with the reduced coefficients `a` and `b`.
    pub fn new(f: F, a: &BigUint, b: &BigUint) -> Self {
        let [a, b] = [a, b].map(|c| match c.bits() {
            0 => Coefficient::Zero,
            1 => Coefficient::One,
            _ => Coefficient::Other(f.import(&limbs::from_big(c))),
        });
        Self { f, a, b }
    }

    /// x³ + ax² + b.
    fn cubic<'f>(&'f self, x: Fe<'f, F>) -> Fe<'f, F> {
        self.b.add_product(self.a.add_product(x.sqr() * x, x.sqr()), self.f.el(self.f.one()))
    }
}

impl<F: BinaryField> Law for Binary<F> {
    type F = F;

    #[inline(always)]
    fn field(&self) -> &F {
        &self.f
    }

    fn holds(&self, p: &Affine<F::Elem>) -> bool {
        let [x, y] = self.f.lift([p.x, p.y]);
        p.is_finite() && y * (y + x) == self.cubic(x)
    }

    fn neg(&self, p: &Affine<F::Elem>) -> Affine<F::Elem> {
        Affine { y: self.f.add(&p.x, &p.y), ..*p }
    }

    fn add(&self, p: &Affine<F::Elem>, q: &Affine<F::Elem>) -> Affine<F::Elem> {
        if !p.is_finite() || !q.is_finite() {
            return if p.is_finite() { *p } else { *q };
        }
        let [x1, y1, x2, y2] = self.f.lift([p.x, p.y, q.x, q.y]);
        let [rise, run, x2] = binary_slope(x1 == x2 && y1 == y2, [x1, y1, x2, y2]);
        if run.is_zero() {
            return Affine::infinity(&self.f);
        }
        let [x, y] = binary_along(&self.a, rise / run, [x1, y1], x2);
        Affine::new(x, y)
    }

    /// The low bit of y/x, as SEC 1 has it. The point may be secret, so 1/x is taken as a power.
    fn sign(&self, p: &RawPoint) -> bool {
        let [x, y] = self.f.lift([self.f.import(&p.x), self.f.import(&p.y)]);
        let inverse = x.pow_ones(u64::from(self.f.degree()) - 1, Fe::sqr_times).sqr();
        self.f.export(&(y * inverse).v)[0] & 1 == 1
    }

    fn decompress(&self, kept: &Words, sign: bool) -> Option<RawPoint> {
        let (f, x) = (&self.f, self.f.el(self.f.import(kept)));
        let y = if x.is_zero() {
            self.cubic(x).sqr_times(u64::from(f.degree()) - 1)
        } else {
            // z = y/x solves z² + z = c. For an odd m the half-trace of c does, if anything does.
            let c = self.cubic(x) / x.sqr();
            let z = (0..f.degree() / 2).fold(c, |z, _| z.sqr_times(2) + c);
            if (f.export(&z.v)[0] & 1 == 1) == sign { z * x } else { z * x + x }
        };
        self.holds(&Affine::new(x.v, y.v)).then(|| Affine::new(*kept, f.export(&y.v)))
    }
}
