//! What a curve builds on first need.

use super::{Curve, Subgroup};
use crate::Error;
use crate::hashing::curve::Hasher;
use crate::multiply::tables::GeneratorTables;
use crate::system::wipe::Lazy;
use alloc::boxed::Box;
use num_bigint::BigUint;
use polyradix_engine::affine::Bases;
use polyradix_engine::curve::Equation;
use polyradix_engine::erased::{self, Engine};
use polyradix_engine::limbs::from_big;
use polyradix_engine::multiply::glv::Endomorphism;
use polyradix_engine::multiply::{GroupOrder, Trust};
use polyradix_engine::signed::{Product, Signed};

#[derive(Default)]
pub(crate) struct Cache {
    engine: Lazy<Box<dyn Engine>>,
    bases: Lazy<Box<dyn Bases>>,
    order: Lazy<GroupOrder>,
    pub(super) subgroup: Lazy<Result<Subgroup, Error>>,
    pub(crate) hasher: Lazy<Result<Hasher, Error>>,
    pub(crate) generator: GeneratorTables,
    #[cfg(feature = "methods")]
    pub(crate) backends: crate::methods::backends::Defaults,
}

impl Curve {
    pub(crate) fn cache(&self) -> &Cache {
        &self.0.cache
    }

    pub(crate) fn engine(&self) -> &dyn Engine {
        &**self.cache().engine.get_or_init(|| erased::engine(self.equation(), self.cpu()))
    }

    /// No points, in the form for affine additions.
    pub(crate) fn bases(&self) -> &dyn Bases {
        &**self.cache().bases.get_or_init(|| erased::bases(self.equation(), self.cpu()))
    }

    fn group_order(&self) -> Option<&GroupOrder> {
        let n = self.proven_order()?;
        Some(
            self.cache()
                .order
                .get_or_init(|| GroupOrder { prime: from_big(n), endomorphism: self.find_endomorphism(n) }),
        )
    }

    fn find_endomorphism(&self, order: &BigUint) -> Option<Endomorphism> {
        let has_zero_a = matches!(self.equation(), Equation::Weierstrass { a, .. } if a.bits() == 0);
        let g = self.0.domain.generator.as_ref().filter(|_| has_zero_a)?;
        let times = |k: &BigUint| {
            self.engine().mul_vartime(Product { point: g, scalar: Signed::new(&k.to_u64_digits(), false) }, None)
        };
        Endomorphism::new(self.field_size(), order, g, times)
    }

    pub(crate) fn endomorphism(&self) -> Option<&Endomorphism> {
        self.group_order()?.endomorphism.as_ref()
    }

    /// The endomorphism, if it may be used: for points that are known to be `in_subgroup`.
    pub(crate) fn glv(&self, in_subgroup: bool) -> Option<&Endomorphism> {
        in_subgroup.then(|| self.endomorphism())?
    }

    pub(crate) fn trust(&self, in_subgroup: bool) -> Trust<'_> {
        Trust::of(in_subgroup.then(|| self.group_order()).flatten())
    }
}
