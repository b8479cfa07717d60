//! Additions and doubling-additions. None depends on a.
//!
//! One formula serves the general, cached and mixed forms: a power of Z that an [`Operand`] holds is not computed
//! again, and a Z of 1 is not multiplied by. An addition fails for P = O, Q = O and P = Q; a doubling-addition also
//! for P = −Q.

use super::{Operand, Point};
use crate::field::{Fe, Field};

/// Z² and Z³, which are left in `p`; `None` for Z = 1.
#[inline(always)]
pub fn z_powers<'f, F: Field>(f: &'f F, p: &mut Operand<F::Elem>) -> [Option<Fe<'f, F>>; 2] {
    let Some(z) = p.z else { return [None; 2] };
    let zz = if let Some(zz) = p.zz { zz } else { f.sqr(&z) };
    let zzz = if let Some(zzz) = p.zzz { zzz } else { f.mul(&z, &zz) };
    (p.zz, p.zzz) = (Some(zz), Some(zzz));
    [Some(f.el(zz)), Some(f.el(zzz))]
}

/// Two points on a common Z: P is (u, s) there and Q is (u + h, s + r).
pub struct Pair<'f, F: Field> {
    u: Fe<'f, F>,
    s: Fe<'f, F>,
    h: Fe<'f, F>,
    r: Fe<'f, F>,
    /// Z and Z² of each point, unless Z = 1.
    z1: Option<[Fe<'f, F>; 2]>,
    z2: Option<[Fe<'f, F>; 2]>,
}

impl<'f, F: Field> Pair<'f, F> {
    /// Brings P and Q to a common Z.
    #[inline(always)]
    pub fn new(f: &'f F, p: &mut Operand<F::Elem>, q: &mut Operand<F::Elem>) -> Self {
        let [x1, y1, x2, y2] = f.lift([p.x, p.y, q.x, q.y]);
        let [zz1, zzz1] = z_powers(f, p);
        let [zz2, zzz2] = z_powers(f, q);
        let (u, u2) = (x1.times(zz2), x2.times(zz1));
        let (s, s2) = (y1.times(zzz2), y2.times(zzz1));
        let z = |z: Option<F::Elem>, zz| Some([f.el(z?), zz?]);
        Self { u, s, h: u2 - u, r: s2 - s, z1: z(p.z, zz1), z2: z(q.z, zz2) }
    }

    /// Whether the two points have the same y.
    pub fn same_y(&self) -> bool {
        self.r.is_zero()
    }

    /// h² and r², then h³ and P's coordinates on the Z of the sum.
    #[inline(always)]
    fn chord(&self) -> [Fe<'f, F>; 5] {
        let (hh, rr) = (self.h.sqr(), self.r.sqr());
        let (c, v) = (self.h * hh, self.u * hh);
        [hh, rr, c, v, self.s * c]
    }

    /// Z1·Z2·h.
    #[inline(always)]
    pub fn z_std(&self) -> Fe<'f, F> {
        self.h.times(self.z1.map(|z| z[0])).times(self.z2.map(|z| z[0]))
    }

    /// 2·Z1·Z2·h, with one product traded for a squaring.
    fn z_traded(&self, hh: Fe<'f, F>) -> Fe<'f, F> {
        match (self.z1, self.z2) {
            (Some(z1), Some(z2)) => Fe::twice_product(z1, z2) * self.h,
            (Some(z), None) | (None, Some(z)) => Fe::twice_product(z, [self.h, hh]),
            (None, None) => 2 * self.h,
        }
    }

    /// P + Q (Cohen, Miyaji and Ono). Cost: 12M+4S, cached 11M+3S, mixed 8M+3S.
    #[inline(always)]
    pub fn add_std(&self) -> Point<F::Elem> {
        let [_, rr, c, v, s] = self.chord();
        let x3 = rr - c - 2 * v;
        let z3 = self.z_std();
        Point::new(x3, self.r * (v - x3) - s, z3)
    }

    /// P + Q (Bernstein and Lange; Longa and Miri). Cost: 11M+5S, cached 10M+4S, mixed 7M+4S, both affine 4M+2S.
    ///
    /// On a curve with a term in x², `excess` gives from Z3 what that term takes from X3.
    pub fn add_traded(&self, excess: impl FnOnce(Fe<'f, F>) -> Option<Fe<'f, F>>) -> Point<F::Elem> {
        let [hh, rr, c, v, s] = self.chord();
        let (x3, z3) = (4 * (rr - c - 2 * v), self.z_traded(hh));
        let x3 = excess(z3).map_or(x3, |excess| x3 - excess);
        Point::new(x3, 2 * self.r * (4 * v - x3) - 8 * s, z3)
    }

    /// 2P + Q as (P + Q) + P (Longa and Gebotys, (10) to (12)). Cost: 13M+5S mixed.
    #[inline(always)]
    pub fn double_add_std(&self) -> Point<F::Elem> {
        let [_, rr, c, v, s] = self.chord();
        let k = rr - c - 3 * v;
        let z = self.z_std();
        let kk = k.sqr();
        // The negative of the paper's slope numerator.
        let w = self.r * k + 2 * s;
        let (c2, v2) = (k * kk, v * kk);
        let x3 = w.sqr() - c2 - 2 * v2;
        let z3 = z * k;
        Point::new(x3, w * (x3 - v2) - s * c2, z3)
    }

    /// 2P + Q (Longa and Gebotys, (13) to (15)). Cost: 14M+9S, cached 13M+8S, mixed 11M+7S.
    pub fn double_add_traded(&self) -> Point<F::Elem> {
        let [hh, rr, c, v, s] = self.chord();
        let k = 4 * (rr - c - 3 * v);
        let kk = k.sqr();
        let w = -Fe::twice_product([self.r, rr], [k, kk]) - 16 * s;
        let (c2, v2) = (k * kk, 4 * v * kk);
        let x3 = w.sqr() - c2 - 2 * v2;
        let y3 = w * (v2 - x3) - 8 * s * c2;
        match (self.z1, self.z2) {
            (Some(z1), Some(z2)) => {
                Point::new(4 * x3, 8 * y3, Fe::twice_product(z1, z2) * Fe::twice_product([self.h, hh], [k, kk]))
            }
            _ => Point::new(x3, y3, self.z_traded(hh) * k),
        }
    }
}

/// P + Q with products traded for squarings. Two points that were both doubled before, and never added, cost
/// 10M+4S: the 2dADD of Méloni and Hasan, which needs Y1² as well as each Z².
pub fn add_traded<F: Field>(f: &F, p: &mut Operand<F::Elem>, q: &mut Operand<F::Elem>) -> Point<F::Elem> {
    let (Some(z1), Some(zz1), Some(yy1), Some(z2), Some(zz2), None, None) = (p.z, p.zz, p.yy, q.z, q.zz, p.zzz, q.zzz)
    else {
        return Pair::new(f, p, q).add_traded(|_| None);
    };
    let [x1, y1, z1, zz1, yy1, x2, y2, z2, zz2] = f.lift([p.x, p.y, z1, zz1, yy1, q.x, q.y, z2, zz2]);
    let u = x1 * zz2;
    let s = Fe::twice_product([y1, yy1], [z2, zz2]) * zz2;
    let (h, r) = (x2 * zz1 - u, 2 * y2.times(z_powers(f, p)[1]) - s);
    let hh = 4 * h.sqr();
    let (c, v) = (h * hh, u * hh);
    let x3 = r.sqr() - c - 2 * v;
    Point::new(x3, r * (v - x3) - s * c, Fe::twice_product([z1, zz1], [z2, zz2]) * h)
}

/// P + Q for points with the same Z (Meloni). Cost: 5M+2S. Fails for P = Q.
///
/// Leaves P on the Z of the sum, and returns the sum with the square and cube of the factor that Z gained.
#[inline(always)]
pub fn add_co_z<'f, F: Field>(
    f: &'f F,
    p: &mut Point<F::Elem>,
    q: &Point<F::Elem>,
) -> (Point<F::Elem>, [Fe<'f, F>; 2]) {
    let [x1, y1, z, x2, y2] = f.lift([p.x, p.y, p.z, q.x, q.y]);
    let pair = Pair { u: x1, s: y1, h: x2 - x1, r: y2 - y1, z1: None, z2: None };
    let [hh, rr, c, v, s] = pair.chord();
    let (x3, z3) = (rr - c - 2 * v, z * pair.h);
    *p = Point::new(v, s, z3);
    (Point::new(x3, pair.r * (v - x3) - s, z3), [hh, c])
}
