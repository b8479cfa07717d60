//! The Jacobian and the extended Edwards formulas, behind one interface for a field of vectors.

use crate::curve::Affine;
use crate::field::vertical::{Vertical, Zmm};
use crate::field::{Field, invert_all};
use crate::model::Few;
use crate::model::edwards::twist::{Twist, project};
use crate::model::jacobian::addition::Pair;
use crate::model::jacobian::{Coefficient, Operand, Point, multiple, table};
use alloc::vec::Vec;

/// x, y and, on an Edwards curve, dxy.
pub type Entry<E> = [E; 3];
/// Jacobian X, Y and Z, or the e, f, g, h of an Edwards formula.
pub type Sum<E> = [E; 4];

pub enum Shape<E> {
    /// A formula that fails leaves Z = 0, and so does every formula after it.
    Weierstrass(Coefficient<E>),
    /// A complete curve, with its d.
    Edwards(Twist<E>, E),
}

impl<const L: usize> Shape<[Zmm; L]> {
    /// The coordinates of an entry that are in use.
    pub fn coordinates(&self) -> usize {
        if let Self::Edwards(..) = self { 3 } else { 2 }
    }

    pub fn entry(&self, f: &Vertical<L>, x: [Zmm; L], y: [Zmm; L]) -> Entry<[Zmm; L]> {
        [x, y, if let Self::Edwards(_, d) = self { f.mul(&f.mul(&x, &y), d) } else { y }]
    }

    #[inline(always)]
    pub fn negate_in(&self, f: &Vertical<L>, p: &mut Entry<[Zmm; L]>, lanes: Zmm) {
        for &i in if let Self::Edwards(..) = self { &[0, 2][..] } else { &[1] } {
            p[i] = f.negated_in(&p[i], lanes);
        }
    }

    #[inline(always)]
    pub fn start(&self, f: &Vertical<L>, &[x, y, _]: &Entry<[Zmm; L]>) -> Sum<[Zmm; L]> {
        if let Self::Edwards(..) = self { [x, f.one(), f.one(), y] } else { [x, y, f.one(), y] }
    }

    /// P ← 2^doublings·P + Q.
    pub fn step(&self, f: &Vertical<L>, p: &mut Sum<[Zmm; L]>, doublings: u32, q: &Entry<[Zmm; L]>) {
        match self {
            Self::Weierstrass(a) => f.run(
                #[inline(always)]
                || {
                    let mut sum = Point { x: p[0], y: p[1], z: p[2] };
                    if doublings > 0 {
                        sum = multiple::double_run(f, a, &sum, doublings);
                    }
                    let Point { x, y, z } =
                        Pair::new(f, &mut sum.operand(), &mut Operand::affine(q[0], q[1])).add_std();
                    (p[0], p[1], p[2]) = (x, y, z);
                },
            ),
            Self::Edwards(a, _) => f.run(
                #[inline(always)]
                || *p = a.step(f, p, doublings, q),
            ),
        }
    }

    /// P, 3P, …, (2n + 1)P and then 2P, unless that fails in some lane.
    pub fn table(&self, f: &Vertical<L>, p: &Entry<[Zmm; L]>, n: usize) -> Option<Vec<Entry<[Zmm; L]>>> {
        let others = match self {
            Self::Weierstrass(a) => {
                let mut table = Few::new();
                table::scheme_j(f, a, &Affine::new(p[0], p[1]), n, true, &mut table).then_some(())?;
                table.iter().map(|p| [p.x, p.y]).collect()
            }
            Self::Edwards(a, d) => {
                let [x, y, one] = f.lift([p[0], p[1], f.one()]);
                let double = a.double(x, y, one);
                let ([x2, y2, z2], dt) = (f.lift(project(double)), double[0] * double[3] * f.el(*d));
                let mut sum = [x, one, one, y];
                let mut sums = Vec::with_capacity(n + 1);
                for _ in 0..n {
                    let [x1, y1, z1] = f.lift(project(sum));
                    sum = a.add([x1, y1], [x2, y2], z1 * z2, sum[0] * sum[3] * dt);
                    sums.push(sum.map(|c| c.v));
                }
                sums.push(double.map(|c| c.v));
                self.normalize(f, &sums).into_iter().collect::<Option<Vec<_>>>()?
            }
        };
        Some([*p].into_iter().chain(others.into_iter().map(|[x, y]| self.entry(f, x, y))).collect())
    }

    /// x and y of each sum that has Z = 0 in no lane.
    pub fn normalize(&self, f: &Vertical<L>, sums: &[Sum<[Zmm; L]>]) -> Vec<Option<[[Zmm; L]; 2]>> {
        let edwards = matches!(self, Self::Edwards(..));
        let points: Vec<_> =
            sums.iter().map(|p| if edwards { project(f.lift(*p)) } else { [p[0], p[1], p[2]] }).collect();
        let mut inverses: Vec<_> = points.iter().map(|p| p[2]).collect();
        invert_all(f, &mut inverses);
        let affine = |([x, y, z], inverse): (&[_; 3], _)| {
            let [for_x, for_y] = if edwards { [f.el(inverse); 2] } else { table::inverse_powers(f.el(inverse)) };
            (!f.is_zero(z)).then(|| [f.mul(x, &for_x.v), f.mul(y, &for_y.v)])
        };
        points.iter().zip(inverses).map(affine).collect()
    }
}
