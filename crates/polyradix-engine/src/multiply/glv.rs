//! The map (x, y) ↦ (βx, y) on y² = x³ + b, which halves the length of a scalar (Gallant, Lambert and Vanstone).
//!
//! It multiplies the points of the subgroup of prime order n by one λ, and is used on no others.

use super::plan::{Digits, Plan};
use crate::curve::RawPoint;
use crate::formulas::Canonical;
use crate::kernels::WipedList;
use crate::limbs::constant::hex;
use crate::limbs::{self, Words};
use crate::model::Model;
use crate::signed::{Factor, Signed};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

/// Limbs in the longest scalar that is split, and in a signed half of one.
const LONG: usize = 6;
const SHORT: usize = LONG / 2 + 1;

/// One of the two short scalars that a long one is split into.
#[derive(Clone, Copy)]
pub struct Half {
    pub magnitude: [u64; SHORT],
    pub negative: bool,
}

/// β, and a short basis of the pairs (a, b) with a + bλ ≡ 0.
#[derive(Clone, Debug)]
pub struct Endomorphism {
    beta: Words,
    lambda: BigUint,
    /// Each basis vector negated, modulo 2^(64·SHORT), and its positive share of (1, 0), scaled by 2^(64·LONG).
    basis: [([[u64; SHORT]; 2], [u64; LONG]); 2],
    bits: usize,
    /// An (a, b) for which a + bφ has the degree n, and so has the subgroup as its kernel.
    kernel: Option<[Signed; 2]>,
}

/// A cube root of 1 other than 1, modulo the prime `p`.
fn cube_root(p: &BigUint) -> Option<BigUint> {
    let root = |g: u32| Some(BigUint::from(g).modpow(&(p / 3u32), p)).filter(|root| root.bits() > 1);
    (p % 3u32 == BigUint::from(1u32)).then(|| (2..).find_map(root))?
}

/// What takes long to find: β, λ, and a short (a, b) with a + bλ ≡ 0.
struct Constants {
    beta: Words,
    lambda: BigUint,
    short: [BigInt; 2],
}

impl Constants {
    fn search(p: &BigUint, n: &BigUint, g: &RawPoint, times: impl Fn(&BigUint) -> RawPoint) -> Option<Self> {
        let lambda = cube_root(n).filter(|_| n.bits() <= 64 * LONG as u64)?;
        // Where GF(p) has no cube root of 1, λ may exist without the map.
        let image = Some(times(&lambda)).filter(|image| image.y == g.y)?;
        // β lies in GF(p), so the first integer of each x shows it.
        let [image, x] = [image.x, g.x].map(|x| limbs::to_big(&x[..p.bits().div_ceil(64) as usize]));
        let beta = limbs::from_big(&(image * x.modinv(p)? % p));

        // Euclid's algorithm, down to the first remainder below √n.
        let n = BigInt::from(n.clone());
        let (mut long, mut short) = ([n.clone(), BigInt::ZERO], [-BigInt::from(lambda.clone()) + &n, BigInt::from(1)]);
        while short[0].pow(2) >= n {
            let q = &long[0] / &short[0];
            (long, short) = (short.clone(), [0, 1].map(|i| &long[i] - &q * &short[i]));
        }
        Some(Self { beta, lambda, short })
    }

    /// What the search finds for the field and the order of secp256k1, where it would take as long as ten signatures.
    fn stored(p: &BigUint, n: &BigUint) -> Option<Self> {
        const P: Words = hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f");
        const N: Words = hex("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141");
        const BETA: Words = hex("851695d49a83f8ef919bb86153cbcb16630fb68aed0a766a3ec693d68e6afa40");
        const LAMBDA: Words = hex("ac9c52b33fa3cf1f5ad9e3fd77ed9ba4a880b9fc8ec739c2e0cfc810b51283ce");
        const SHORT: [u128; 2] = [0xe4437ed6010e88286f547fa90abfe4c3, 0x3086d221a7d46bcde86c90e49284eb15];
        (*p == limbs::to_big(&P) && *n == limbs::to_big(&N)).then(|| Self {
            beta: BETA,
            lambda: limbs::to_big(&LAMBDA),
            short: [SHORT[0].into(), -BigInt::from(SHORT[1])],
        })
    }
}

impl Endomorphism {
    /// For a curve with a = 0 over GF(p), or over its quadratic extension, whose only subgroup of the prime order `n` is that of
    /// `g`. `times` multiplies `g`.
    pub fn new(p: &BigUint, n: &BigUint, g: &RawPoint, times: impl Fn(&BigUint) -> RawPoint) -> Option<Self> {
        let Constants { beta, lambda, short } =
            Constants::stored(p, n).or_else(|| Constants::search(p, n, g, times))?;
        let n = BigInt::from(n.clone());
        // The product of a + bλ with λ, for λ² = −1 − λ, is as short, and completes the basis.
        let [a, b] = short;
        let (first, second) = ([a.clone(), b.clone()], [-&b, a - &b]);
        let determinant = &first[0] * &second[1] - &first[1] * &second[0];
        let kernel = (determinant == n).then(|| first.each_ref().map(Signed::from));
        let wrap = BigInt::from(1) << (64 * SHORT);
        let basis = [(&first, second[1].clone()), (&second, -&first[1])].map(|(vector, share)| {
            let share: BigInt = (share << (64 * LONG)) / &determinant;
            let minus = |c: &BigInt| if share < BigInt::ZERO { c.clone() } else { -c }.mod_floor(&wrap);
            (vector.each_ref().map(|c| limbs::from_big(minus(c).magnitude())), limbs::from_big(share.magnitude()))
        });
        Some(Self { beta, lambda, basis, bits: n.bits() as usize, kernel })
    }

    pub fn beta(&self) -> &Words {
        &self.beta
    }

    pub fn lambda(&self) -> &BigUint {
        &self.lambda
    }

    /// The same halves with 2 for β, for counting operations in another field.
    pub fn stand_in(&self) -> Self {
        Self { beta: limbs::resize(&[2]), ..self.clone() }
    }

    /// Short a and b such that a·(x, y) + b·(βx, y) is the identity just for the points of the subgroup.
    pub fn kernel(&self) -> Option<&[Signed; 2]> {
        self.kernel.as_ref()
    }

    /// The map from P to λ·P.
    pub fn on<'m, M: Model>(&self, m: &'m M) -> impl Fn(&M::Affine) -> M::Affine + use<'m, M> {
        let beta = m.field().import(&self.beta);
        move |p| m.endomorphism(p, &beta)
    }

    /// The most bits in a half of a scalar of `bits` bits, unless that is too long to split.
    pub fn half_bits(&self, bits: usize) -> Option<usize> {
        (bits <= self.bits.next_multiple_of(8)).then(|| self.bits / 2 + 3)
    }

    /// Short a and b with a + bλ ≡ k, for a k that is not too long to split. Constant time.
    #[inline(never)]
    pub fn halves(&self, Factor { limbs: k, negative, .. }: Factor) -> [Half; 2] {
        let mut halves: [[u64; SHORT]; 2] = [limbs::resize(k), [0; SHORT]];
        for (vector, share) in &self.basis {
            let mut product = [0; 2 * LONG];
            limbs::add_product(&mut product, k, share);
            let half = limbs::resize(&[product[LONG - 1] >> 63]);
            let rounded: [u64; SHORT] = limbs::add(&limbs::resize(&product[LONG..]), &half).0;
            halves.iter_mut().zip(vector).for_each(|(half, c)| limbs::add_product(half, &rounded, c));
        }
        halves
            .map(|half| limbs::magnitude(&half))
            .map(|(magnitude, minus)| Half { magnitude, negative: minus ^ negative })
    }

    /// The digits of both halves of a secret in each lane.
    pub(super) fn digits(&self, plan: &Plan, scalars: &[Factor]) -> [Digits; 2] {
        let halves = WipedList::<_, 1>::of(scalars.iter().map(|&k| self.halves(k)));
        [0, 1].map(|i| Digits::of(halves.iter().map(|both| plan.windows(&both[i].magnitude, both[i].negative))))
    }

    /// The halves of a public k, unless it is too long, or short already.
    #[inline(never)]
    pub fn split(&self, k: &Signed) -> Option<[Signed; 2]> {
        let bits = limbs::bit_length(&k.limbs);
        self.half_bits(bits).filter(|_| bits > self.bits / 2)?;
        Some(self.halves(k.factor()).map(|half| Signed::new(&half.magnitude, half.negative)))
    }
}
