//! The subgroup of prime order in which keys live.

use super::Curve;
use super::check::{bad, is_prime};
use crate::system::random::CANDIDATES;
use crate::{Error, Point, Scalar};
use alloc::format;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use num_bigint::BigUint;
use polyradix_engine::curve::{Compressed, RawPoint};
use polyradix_engine::erased;
use polyradix_engine::kernels::{Residues, declassify};
use polyradix_engine::limbs::{self, Words};
use polyradix_engine::signed::Product;
use zeroize::Zeroizing;

pub(crate) struct Subgroup {
    pub generator: RawPoint,
    pub order: BigUint,
    pub words: Words,
    /// The size of the field, if that is prime and at most twice the order, so that an x has at most two lifts.
    pub small_field: Option<Words>,
    /// Arithmetic modulo the order.
    pub modular: Arc<dyn Residues>,
}

impl Subgroup {
    /// `a` modulo the order.
    pub fn residue_vartime(&self, a: &Words) -> Words {
        match limbs::sub(a, &self.words) {
            (_, true) => *a,
            (less, _) if limbs::is_below(&less, &self.words) => less,
            _ => limbs::from_big(&(limbs::to_big(a) % &self.order)),
        }
    }

    /// −a modulo the order, in constant time.
    pub fn negative(&self, a: &Words) -> Words {
        self.modular.difference(&[0; _], a)
    }

    /// Whether 0 < a < n, in constant time.
    pub fn is_unit(&self, a: &Words) -> bool {
        !limbs::is_zero(a) & limbs::is_below(a, &self.words)
    }

    /// A uniform a with 0 < a < n, from a source of random bytes.
    pub fn random_unit(&self, mut random: impl FnMut(&mut [u8]) -> Result<(), Error>) -> Result<Words, Error> {
        let mut bytes = Zeroizing::new(vec![0; self.order.bits().div_ceil(8) as usize]);
        for _ in 0..CANDIDATES {
            random(&mut bytes)?;
            // At least every other candidate is in range, and those that are not say nothing of it.
            let candidate = self.leftmost(&bytes);
            if declassify(self.is_unit(&candidate)) {
                return Ok(candidate);
            }
        }
        Err(Error::Random("its bytes never make a key".into()))
    }

    /// The leftmost bits of a digest, as many as the order has. Constant time.
    pub fn leftmost(&self, digest: &[u8]) -> Words {
        let bits = self.order.bits() as usize;
        let kept = &digest[..digest.len().min(bits.div_ceil(8))];
        let number = limbs::from_be_bytes(kept).expect("the order fits");
        match (8 * kept.len()).saturating_sub(bits) {
            0 => number,
            excess => limbs::shr(&number, 0, excess as u32),
        }
    }
}

impl Curve {
    pub(crate) fn subgroup(&self) -> Result<&Subgroup, Error> {
        let domain = &self.0.domain;
        let build = || match (domain.generator, domain.order.clone()) {
            (Some(generator), Some(order))
                if order.bit(0) && order.bits() <= 768 && (domain.points.is_some() || is_prime(&order)) =>
            {
                let (words, modular) = (limbs::from_big(&order), erased::residues(&order, self.0.cpu));
                let is_small = |p: &&BigUint| p.bit(0) && **p <= &order * 2u32;
                let small_field = Some(self.field_size()).filter(is_small).map(limbs::from_big);
                Ok(Subgroup { generator, order, words, small_field, modular })
            }
            _ => bad(format!("keys need a generator of odd prime order, which the curve {} lacks", self.name())),
        };
        self.cache().subgroup.get_or_init(build).as_ref().map_err(Clone::clone)
    }

    /// The bytes in the order, or 0 if that is unknown.
    pub(crate) fn order_bytes(&self) -> usize {
        self.0.domain.order.as_ref().map_or(0, |n| n.bits().div_ceil(8) as usize)
    }

    /// Whether each point lies in the subgroup, on an Edwards curve where that is the points of odd order and they are quickly told.
    pub(crate) fn quick_subgroup_test(&self, points: &[RawPoint]) -> Option<Vec<bool>> {
        self.engine().have_odd_order_vartime(points, self.cofactor_of_odd_order()?)
    }

    /// Each point, if there is one and it lies in the subgroup, on such a curve.
    pub(crate) fn decompress_in_subgroup(&self, points: &[Compressed]) -> Option<Vec<Option<RawPoint>>> {
        self.engine().decompress_odd_vartime(points, self.cofactor_of_odd_order()?)
    }

    fn cofactor_of_odd_order(&self) -> Option<u64> {
        self.proven_order().filter(|order| order.bit(0)).and(self.0.domain.cofactor.as_ref())?.try_into().ok()
    }

    pub(crate) fn known_cofactor(&self) -> Result<Scalar, Error> {
        self.cofactor().map_or_else(|| bad(format!("the curve {} states no cofactor", self.name())), Ok)
    }
}

impl Point {
    /// Whether the curve's order times this point is the identity. Its time depends on the point.
    pub fn is_in_subgroup(&self) -> Result<bool, Error> {
        let Some(n) = self.curve.order() else {
            return bad(format!("the curve {} states no order", self.curve.name()));
        };
        if self.in_subgroup {
            return Ok(true);
        }
        let curve = &self.curve;
        if let Some(verdicts) = curve.quick_subgroup_test(&[*self.raw()]) {
            return Ok(verdicts[0]);
        }
        let Some((beta, [a, b])) = curve.endomorphism().and_then(|e| Some((e.beta(), e.kernel()?))) else {
            return Ok(self.mul_vartime(&n).is_identity());
        };
        // This takes half the doublings (as Scott has it for BLS curves).
        let x = limbs::from_big(&(limbs::to_big(beta) * limbs::to_big(&self.raw().x) % curve.field_size()));
        let image = RawPoint { x, ..*self.raw() };
        let products = [Product { point: self.raw(), scalar: a.clone() }, Product { point: &image, scalar: b.clone() }];
        Ok(!curve.engine().sum_vartime(&products, None).is_finite())
    }

    /// The same point, marked as one of the subgroup after a test that it is. Its time depends on the point.
    ///
    /// A marked point has its scalars reduced by the order, and is multiplied with the curve's endomorphism if there is
    /// one. The generator, a public key and the result of [`Point::clear_cofactor`] are marked already, as are sums and
    /// multiples of marked points, and every point of a curve without a cofactor.
    pub fn into_subgroup(self) -> Result<Self, Error> {
        if !self.is_in_subgroup()? {
            return Err(Error::Point(format!(
                "the point is on the curve {} but not in its subgroup",
                self.curve.name()
            )));
        }
        Ok(self.curve.wrap(*self.raw(), true))
    }

    /// The cofactor times this point, which lies in the subgroup. Its time depends on the point.
    pub fn clear_cofactor(&self) -> Result<Self, Error> {
        Ok(self.curve.wrap(*self.mul_vartime(&self.curve.known_cofactor()?).raw(), true))
    }
}
