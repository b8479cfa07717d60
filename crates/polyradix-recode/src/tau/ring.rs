//! Exact arithmetic in Z[τ], for set-up and for the full reduction.

use num_bigint::BigInt;
use num_integer::Integer;

/// a + bτ, as [a, b].
pub type Element = [BigInt; 2];

/// Z[τ] with τ² = μτ − 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ring {
    /// 1 for a = 1, and −1 for a = 0.
    pub mu: i64,
}

/// Which corner of the cell [0, 1]² is nearest to a point inside it. `norm_at` gives the norm of the difference.
///
/// The cell splits into two acute triangles, so no other lattice point is nearer.
fn nearest_corner<T: Ord>(norm_at: impl Fn([i64; 2]) -> T) -> [i64; 2] {
    [[0, 0], [1, 0], [0, 1], [1, 1]].into_iter().min_by_key(|&corner| norm_at(corner)).expect("there are four corners")
}

/// The image of a + bτ in the integers modulo 2^64. 2^n divides it exactly when τ^n divides the element.
#[inline(always)]
pub(super) fn image([a, b]: [i64; 2], root: i64) -> i64 {
    a.wrapping_add(b.wrapping_mul(root))
}

/// x/τ^n, which must be exact, from [`Ring::divider`].
#[inline(always)]
pub(super) fn divide([a, b]: [i64; 2], [first, second]: &[[i64; 2]; 2], n: u32) -> [i64; 2] {
    [(a * first[0] + b * first[1]) >> n, (a * second[0] + b * second[1]) >> n]
}

impl Ring {
    /// The even root of τ's equation modulo 2^64.
    pub(super) fn root(self) -> i64 {
        (0..64).fold(0i64, |t, _| t.wrapping_mul(t).wrapping_add(2).wrapping_mul(self.mu))
    }

    /// x·y.
    pub fn mul(self, [a, b]: &Element, [c, d]: &Element) -> Element {
        [a * c - 2 * b * d, a * d + b * c + self.mu * b * d]
    }

    pub fn conjugate(self, [a, b]: &Element) -> Element {
        [a + self.mu * b, -b]
    }

    /// x times its conjugate.
    pub fn norm(self, [a, b]: &Element) -> BigInt {
        a * a + self.mu * a * b + 2 * b * b
    }

    /// τ^n.
    pub fn power(self, n: u32) -> Element {
        self.shift([1.into(), 0.into()], n)
    }

    /// τ^n·x.
    fn shift(self, x: Element, n: u32) -> Element {
        (0..n).fold(x, |[a, b], _| [-2 * &b, a + self.mu * b])
    }

    /// Σ coefficient·τ^position, for descending positions.
    pub fn sum(self, terms: impl Iterator<Item = (u16, [i64; 2])>) -> Element {
        let (mut sum, mut above) = (Element::default(), None);
        for (position, [c, d]) in terms.chain([(0, [0, 0])]) {
            let [a, b] = self.shift(sum, above.replace(position).map_or(0, |above| above - position).into());
            sum = [a + c, b + d];
        }
        sum
    }

    /// The remainder of least norm.
    pub fn remainder(self, x: &Element, modulus: &Element) -> Element {
        let norm = self.norm(modulus);
        let [(q0, f0), (q1, f1)] = self.mul(x, &self.conjugate(modulus)).map(|c| c.div_mod_floor(&norm));
        let corner = nearest_corner(|[i, j]| self.norm(&[&f0 - i * &norm, &f1 - j * &norm]));
        let [a, b] = self.mul(&[q0 + corner[0], q1 + corner[1]], modulus);
        [&x[0] - a, &x[1] - b]
    }

    /// The matrix that multiplies [a, b] by the conjugate of τ^n, which is 2^n/τ^n, for n ≤ 100.
    pub(super) fn divider(self, n: u32) -> [[i64; 2]; 2] {
        let (c, d) = (0..n).fold((1, 0), |(c, d), _| (self.mu * c + 2 * d, -c));
        [[c, -2 * d], [d, c + self.mu * d]]
    }
}
