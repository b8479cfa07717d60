//! Square roots in any field of odd order, by Tonelli and Shanks.

use super::power::{power, power_of_both};
use super::secret::{is_zero, pick};
use crate::formulas::{Arithmetic, Fe};
use crate::kernels::{OddField, SecretField};
use num_bigint::BigUint;

/// What square roots need, in a field of q·2^s + 1 elements with q odd.
#[derive(Clone)]
pub struct SquareRoots<E> {
    /// (q − 1)/2.
    exponent: BigUint,
    s: u64,
    /// For a non-square Z, Z^q, which has the order 2^s; and Z^((q + 1)/2).
    root_of_unity: E,
    twist: E,
}

/// A square root of a ratio, or of Z times it if it is not a square.
pub struct Root<'f, F: Arithmetic> {
    pub value: Fe<'f, F>,
    pub is_square: bool,
}

impl<E: Copy> SquareRoots<E> {
    /// Prepares square roots in `f`.
    pub fn new<F: OddField<Elem = E>>(f: &F) -> Self {
        let candidates = [-f.int(1)].into_iter().chain((2..).map(|n| f.sample(n)));
        candidates.filter_map(Self::with).next().expect("half of the field is non-square")
    }

    /// The same with this Z, unless it is a square.
    pub fn with<F: OddField<Elem = E>>(z: Fe<F>) -> Option<Self> {
        let order = z.field().modulus().pow(F::DEGREE) - 1u32;
        let s = order.trailing_zeros().expect("the modulus is at least 3");
        let exponent = order >> (s + 1);
        let half = power(z, &exponent);
        let (twist, root_of_unity) = (half * z, half.sqr() * z);
        let has_full_order = root_of_unity.sqr_times(s - 1) == -z.field().int(1);
        has_full_order.then_some(Self { exponent, s, root_of_unity: root_of_unity.v, twist: twist.v })
    }

    /// The same in another form `g` of the field `f`.
    pub fn over<F: OddField<Elem = E>, G: OddField>(&self, f: &F, g: &G) -> SquareRoots<G::Elem> {
        let [root_of_unity, twist] = [self.root_of_unity, self.twist].map(|c| g.import(&f.export(&c)));
        SquareRoots { exponent: self.exponent.clone(), s: self.s, root_of_unity, twist }
    }

    /// The root of u/v, by one power and in constant time: the `sqrt_ratio` of RFC 9380. It is 0 if u or v is, and then counts as
    /// that of a square just if u is.
    #[inline(never)]
    pub fn sqrt_ratio<'f, F: SecretField<Elem = E>>(&self, u: Fe<'f, F>, v: Fe<'f, F>) -> Root<'f, F> {
        self.corrected([u, v], power(u * v, &self.exponent))
    }

    /// The same of two ratios at once.
    pub fn sqrt_ratios<'f, F: SecretField<Elem = E>>(&self, ratios: [[Fe<'f, F>; 2]; 2]) -> [Root<'f, F>; 2] {
        let powers = power_of_both(ratios.map(|[u, v]| u * v), &self.exponent);
        [0, 1].map(|i| self.corrected(ratios[i], powers[i]))
    }

    /// The root of u/v, from that power of u·v.
    #[inline(never)]
    pub(super) fn corrected<'f, F: SecretField<Elem = E>>(
        &self,
        [u, v]: [Fe<'f, F>; 2],
        mut root: Fe<'f, F>,
    ) -> Root<'f, F> {
        let (f, a) = (u.field(), u * v);
        let [one, mut unity, twist] = f.lift([f.one(), self.root_of_unity, self.twist]);
        // Invariant: a·root² = error, or Z·error for a non-square.
        let mut error = a * root.sqr();
        let is_twisted = is_zero(error.sqr_times(self.s - 1) + one);
        (root, error) = (pick(is_twisted, root * twist, root), pick(is_twisted, error * unity, error));
        for level in (2..=self.s).rev() {
            // `unity` has the order 2^level, and `error` at most half of that.
            let has_full_order = is_zero(error.sqr_times(level - 2) + one);
            root = pick(has_full_order, root * unity, root);
            unity = unity.sqr();
            error = pick(has_full_order, error * unity, error);
        }
        Root { value: u * root, is_square: !is_twisted & (is_zero(u) | !is_zero(v)) }
    }

    /// One square root of `a`, if it has any. Variable time.
    pub fn sqrt<'f, F: OddField<Elem = E>>(&self, a: Fe<'f, F>) -> Option<Fe<'f, F>> {
        Some(a * self.inverse_sqrt(a, None)?)
    }

    /// The power of a number from which its root starts.
    pub fn exponent(&self) -> &BigUint {
        &self.exponent
    }

    /// The inverse of that root, and 0 for a = 0. That power of `a` may be `known`. Variable time.
    pub fn inverse_sqrt<'f, F: OddField<Elem = E>>(&self, a: Fe<'f, F>, known: Option<Fe<'f, F>>) -> Option<Fe<'f, F>> {
        if a.is_zero() {
            return Some(a);
        }
        let f = a.field();
        let one = f.el(f.one());
        // Invariants: a·root² = error, and `unity` has order 2^level.
        let mut root = known.unwrap_or_else(|| power(a, &self.exponent));
        let mut error = a * root.sqr();
        let (mut unity, mut level) = (f.el(self.root_of_unity), self.s);
        while error != one {
            let mut power = error;
            let order = (1..level).find(|_| {
                power = power.sqr();
                power == one
            })?;
            let step = unity.sqr_times(level - order - 1);
            (root, unity, level) = (root * step, step.sqr(), order);
            error = error * unity;
        }
        Some(root)
    }
}
