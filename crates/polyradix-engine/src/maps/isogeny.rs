//! An isogeny of odd degree ℓ, worked out from its kernel by Kohel's form of Vélu's formulas. That takes a tenth of the constants
//! that RFC 9380 prints, and gives the same maps.

use super::{Projective, signed};
use crate::formulas::Fe;
use crate::kernels::SecretField;
use crate::limbs::Words;
use alloc::{vec, vec::Vec};

/// From y² = x³ + ax + b.
pub struct Isogeny {
    pub a: Words,
    pub b: Words,
    /// The monic polynomial D whose roots are the x of the kernel, without its leading 1 and with the constant first.
    pub kernel: &'static [Words],
    /// ±ℓ. Vélu's image is scaled by the inverse of this.
    pub scale: i32,
}

/// Before the scaling, (x, y) goes to (N/D², y·M/D³).
pub struct RationalMaps<E> {
    n: Vec<E>,
    m: Vec<E>,
    /// D times the scale.
    d: Vec<E>,
}

/// Coefficients, the constant first.
type Polynomial<'f, F> = Vec<Fe<'f, F>>;

fn derivative<'f, F: SecretField>(a: &[Fe<'f, F>]) -> Polynomial<'f, F> {
    (1..).zip(&a[1..]).map(|(degree, &c)| degree * c).collect()
}

/// The sum of each multiple of a product of polynomials, which has `length` coefficients.
fn combination<'f, F: SecretField>(f: &'f F, length: usize, terms: &[(i32, &[&[Fe<'f, F>]])]) -> Polynomial<'f, F> {
    let zeros = vec![f.int(0); length];
    let times = |a: Polynomial<'f, F>, b: &&[Fe<'f, F>]| {
        let mut product = zeros.clone();
        for (i, &a) in a.iter().enumerate() {
            product[i..].iter_mut().zip(*b).for_each(|(sum, &b)| *sum = *sum + a * b);
        }
        product
    };
    let mut sum = zeros.clone();
    for &(multiple, factors) in terms {
        let product = factors.iter().fold(vec![signed(f, multiple)], times);
        sum.iter_mut().zip(product).for_each(|(sum, c)| *sum = *sum + c);
    }
    sum
}

/// The polynomial at x/z, times z to its degree.
fn evaluate<'f, F: SecretField>(coefficients: &[F::Elem], x: Fe<'f, F>, z: Fe<'f, F>) -> Fe<'f, F> {
    let (f, (&top, lower)) = (x.field(), coefficients.split_last().expect("it is not empty"));
    let (mut sum, mut power) = (f.el(top), z);
    for &c in lower.iter().rev() {
        (sum, power) = (sum * x + f.el(c) * power, power * z);
    }
    sum
}

impl<E: Copy> RationalMaps<E> {
    pub fn new<F: SecretField<Elem = E>>(f: &F, isogeny: &Isogeny) -> Self {
        let (element, half, one) = (|c: &Words| f.el(f.import(c)), isogeny.kernel.len(), f.int(1));
        let d: Vec<_> = isogeny.kernel.iter().map(element).chain([one]).collect();
        let cubic = [element(&isogeny.b), element(&isogeny.a), f.int(0), one];
        let linear = [2 * d[half - 1], f.int(2 * half as u32 + 1)];
        let (d1, slope) = (derivative(&d), derivative(&cubic));
        let d2 = derivative(&d1);
        let terms: [(_, &[&[_]]); _] =
            [(1, &[&linear, &d, &d]), (-2, &[&slope, &d1, &d]), (-4, &[&cubic, &d2, &d]), (4, &[&cubic, &d1, &d1])];
        let n = combination(f, 2 * half + 2, &terms);
        // y is multiplied by the derivative of x's map.
        let m = combination(f, 3 * half + 1, &[(1, &[&derivative(&n), &d]), (-2, &[&n, &d1])]);
        let d = combination(f, half + 1, &[(isogeny.scale, &[&d])]);
        let [n, m, d] = [n, m, d].map(|polynomial| polynomial.iter().map(|c| c.v).collect());
        Self { n, m, d }
    }

    /// The image of (x/z, y). A point of the kernel gives X = Z = 0.
    pub fn image<F: SecretField<Elem = E>>(&self, x: Fe<F>, z: Fe<F>, y: Fe<F>) -> Projective<E> {
        let [n, m, d] = [&self.n, &self.m, &self.d].map(|polynomial| evaluate(polynomial, x, z));
        [(n * d).v, (y * m * z).v, (d.sqr() * d * z).v]
    }
}
