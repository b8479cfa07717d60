//! One product in constant time. Which way it goes depends only on the length of the scalar, and on where the point came from.

use crate::system::wipe::Work;
use crate::{Curve, Point, SecretScalar};
use alloc::borrow::Cow;
use alloc::vec;
use polyradix_engine::curve::RawPoint;
use polyradix_engine::multiply::table::SecretTable;
use zeroize::Zeroizing;

impl Curve {
    /// The length to which every shorter secret is padded: the whole bytes of a field element.
    pub(crate) fn secret_bits(&self) -> usize {
        8 * self.field_bytes().max(self.order_bytes())
    }

    /// Whether a secret of this length is worth reducing by the order. A point may have been marked by another curve with this
    /// equation, and only a proven order is sure to be that curve's too.
    fn reduces(&self, bits: usize, in_subgroup: bool) -> bool {
        let is_long = bits.max(self.secret_bits()) > 8 * (self.order_bytes() + 1);
        in_subgroup && is_long && self.proven_order().is_some() && self.subgroup().is_ok()
    }

    /// The length with which such a padded secret multiplies a point that may be known to be `in_subgroup`.
    pub(crate) fn usual_secret_bits(&self, in_subgroup: bool) -> usize {
        if self.reduces(0, in_subgroup) { 8 * self.order_bytes() } else { self.secret_bits() }
    }

    pub(super) fn shortened_secret<'k>(&self, k: &'k SecretScalar, in_subgroup: bool) -> Cow<'k, SecretScalar> {
        let Some(Ok(subgroup)) = self.reduces(k.bits, in_subgroup).then(|| self.subgroup()) else {
            return Cow::Borrowed(k);
        };
        let mut padded = Zeroizing::new(vec![0; self.secret_bits().div_ceil(64).max(k.limbs.len())]);
        padded[..k.limbs.len()].copy_from_slice(&k.limbs);
        Cow::Owned(SecretScalar::from_words(&subgroup.modular.reduce(&padded), self.order_bytes()))
    }

    pub(crate) fn product_work(&self) -> Work {
        Work::Product(self.field_bits())
    }

    pub(crate) fn generator_work(&self) -> Work {
        if self.has_generator_secret_table() { Work::Table(self.field_bits()) } else { self.product_work() }
    }
}

impl Point {
    /// k times this point, in constant time for both. The time shows only the length of a k that is longer than a field
    /// element, and whether the point is [marked](Point::into_subgroup).
    ///
    /// The curve builds a small table for its generator at the fourth product, and a larger one at the 256th.
    #[allow(clippy::should_implement_trait)]
    pub fn mul(&self, k: &SecretScalar) -> Self {
        let is_usual = self.is_generator && k.bits <= self.curve.secret_bits();
        if is_usual { self.curve.generator_work() } else { self.curve.product_work() }.wiped(|| self.mul_unwiped(k))
    }

    /// The same, for a caller that wipes the stack.
    pub(crate) fn mul_unwiped(&self, k: &SecretScalar) -> Self {
        let table = self.is_generator.then(|| self.curve.generator_secret_table(self.raw(), 1)).flatten();
        self.curve.wrap(self.secret_product(k, table), self.in_subgroup)
    }

    /// From this point's table, if there is one and k fits it.
    pub(super) fn secret_product(&self, k: &SecretScalar, table: Option<&SecretTable>) -> RawPoint {
        let (curve, known) = (&self.curve, self.in_subgroup);
        let (k, bits) = (curve.shortened_secret(k, known), curve.usual_secret_bits(known));
        match table {
            Some(table) if k.bits <= bits => table.mul(k.factor(bits)),
            _ => curve.engine().mul(self.raw(), k.factor(bits), curve.trust(known)),
        }
    }
}
