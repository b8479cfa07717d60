//! A scalar recoded once, for many points.

use crate::multiply::batch::PIECE;
use crate::system::threads::{Batch, in_rounds};
use crate::{Error, Multiplier, Point, Scalar};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use polyradix_methods::eval::Compiled;

/// A public scalar that a method has already recoded, so that a slow search is paid for once. Cheap to clone, and
/// safe to share.
///
/// ```
/// use polyradix::Curve;
///
/// let curve = Curve::named("Ed25519")?;
/// let search = curve.multiplier(&"optimal:bases=2+3,digits=1+5+7".parse()?, None)?;
/// let times_order = search.compile_vartime(&curve.order().unwrap())?;
/// assert!(times_order.mul_vartime(&curve.generator()?)?.is_identity());
/// assert!(!times_order.mul_vartime(&curve.parse_point(&"00".repeat(32))?)?.is_identity());
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone)]
pub struct CompiledScalar {
    multiplier: Multiplier,
    /// For a point that is not known to lie in the subgroup, and for one that is.
    magnitude: [Arc<Compiled>; 2],
    negative: bool,
}

impl Multiplier {
    /// Recodes k once. **Its time reveals k.**
    pub fn compile_vartime(&self, k: &Scalar) -> Result<CompiledScalar, Error> {
        let limbs = self.curve.shortened(k).limbs;
        let compile = |in_subgroup| self.backend_for(in_subgroup).compile(&limbs).map(Arc::new).map_err(Error::refused);
        let inside = compile(true)?;
        let outside = if self.backend.choice().method.splits() { compile(false)? } else { inside.clone() };
        Ok(CompiledScalar { multiplier: self.clone(), magnitude: [outside, inside], negative: k.is_negative() })
    }
}

impl CompiledScalar {
    /// The scalar times P. **Its time reveals the scalar.**
    pub fn mul_vartime(&self, p: &Point) -> Result<Point, Error> {
        let curve = &self.multiplier.curve;
        curve.check_same(p)?;
        let known = curve.has_in_subgroup(p);
        let product = self.multiplier.backend_for(known).mul_compiled(p.raw(), &self.magnitude[usize::from(known)]);
        let product = curve.wrap(product, p.in_subgroup);
        Ok(if self.negative { -product } else { product })
    }

    /// The scalar times each point, in order, on the multiplier's threads. **Its time reveals the scalar.**
    pub fn mul_batch_vartime(&self, points: &[Point]) -> Result<Vec<Point>, Error> {
        let each = |rows: core::ops::Range<usize>| points[rows].iter().map(|p| self.mul_vartime(p)).collect();
        in_rounds(Batch::of(points.len()), self.multiplier.threads, PIECE, each)
    }
}

impl fmt::Debug for CompiledScalar {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "CompiledScalar(by {:?})", self.multiplier)
    }
}
