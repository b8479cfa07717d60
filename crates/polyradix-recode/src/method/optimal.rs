//! The method `optimal`: a table, the weights to minimise under, and the search that a model's prices make of them.

use super::Scheme;
use crate::optimal::Search;
use crate::prices::{Prices, Weights};
use crate::{Base, Chain};
use crate::{Refusal, refuse};
use alloc::{sync::Arc, vec::Vec};
use core::fmt;
use core::hash::{Hash, Hasher};

#[derive(Clone)]
pub struct Optimal {
    /// Ascending from 2.
    pub bases: Vec<Base>,
    /// Ascending from 1.
    pub digits: Vec<u32>,
    /// The weights. That of an inversion plays no part.
    pub weights: Weights,
    /// Set when the method is bound to a model, and no part of its identity.
    search: Option<Arc<Search>>,
}

impl Optimal {
    /// The method, not yet bound to a model.
    pub fn new(bases: Vec<Base>, digits: Vec<u32>, weights: Weights) -> Self {
        Self { bases, digits, weights, search: None }
    }

    /// Binds it to a model with these prices, and a table kept by `scheme`.
    pub fn bind(&mut self, prices: &Prices, scheme: Scheme) {
        let digits: Vec<_> = self.digits.iter().map(|&d| (d, d == 1 || scheme != Scheme::Projective)).collect();
        self.search = Some(Arc::new(Search::new(&self.bases, &digits, prices)));
    }

    #[inline(never)]
    pub fn recode(&self, k: &[u64]) -> Result<Chain, Refusal> {
        let Some(search) = &self.search else { refuse!("optimal needs a model to take its prices from") };
        Ok(search.run(k)?.0)
    }

    fn key(&self) -> (&[Base], &[u32], [u64; 3]) {
        (&self.bases, &self.digits, [self.weights.sqr, self.weights.add, self.weights.param].map(f64::to_bits))
    }
}

impl PartialEq for Optimal {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Optimal {}

impl Hash for Optimal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl fmt::Debug for Optimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.key().fmt(out)
    }
}
