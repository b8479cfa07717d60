//! Binds methods to a curve.

use crate::system::wipe::Lazy;
use crate::{Curve, Error};
use alloc::sync::Arc;
use polyradix_engine::method::Method;
use polyradix_engine::policy;
use polyradix_methods::backend::Backend;
use polyradix_methods::model::ModelKind;
use polyradix_methods::registry::{self, Extras, Request};
use polyradix_methods::sheet::Sheet;

/// The methods that `auto` amounts to.
#[derive(Default)]
pub(crate) struct Defaults {
    whole: Lazy<Arc<dyn Backend>>,
    split: Lazy<Arc<dyn Backend>>,
}

impl Curve {
    /// A `sheet` has a user's formulas for `model`.
    pub(crate) fn backend(
        &self,
        method: &Method,
        model: Option<ModelKind>,
        sheet: Option<&Sheet>,
    ) -> Result<Arc<dyn Backend>, Error> {
        let extras = Extras { endomorphism: method.splits().then(|| self.endomorphism()).flatten(), sheet };
        registry::backend(Request { equation: self.equation(), method, model, cpu: self.cpu(), extras })
            .map_err(Error::refused)
    }

    fn default_backend(&self, method: &Method) -> Arc<dyn Backend> {
        self.backend(method, None, None).expect("the default methods suit their curve")
    }

    /// The method that [`Curve::product`] amounts to for a fresh point, which may be known to be `in_subgroup`.
    pub(crate) fn fastest(&self, in_subgroup: bool) -> &Arc<dyn Backend> {
        let defaults = &self.cache().backends;
        match self.glv(in_subgroup) {
            Some(_) => defaults.split.get_or_init(|| self.default_backend(&Method::glv(policy::PUBLIC_WIDTH))),
            None => defaults.whole.get_or_init(|| self.default_backend(&policy::fastest(self.equation()))),
        }
    }
}
