//! One product with a public scalar, and a·G + b·P.

use crate::{Curve, Error, Point, Scalar};
use polyradix_engine::curve::RawPoint;
use polyradix_engine::erased::GeneratorSum;
use polyradix_engine::signed::{Product, Signed};

impl Point {
    /// k times this point, by the fastest method. **Its time reveals k.**
    ///
    /// The curve builds a table for its generator once that has been multiplied a few times.
    pub fn mul_vartime(&self, k: &Scalar) -> Self {
        let (curve, known) = (&self.curve, self.in_subgroup);
        curve.wrap(curve.product(Product { point: self.raw(), scalar: curve.shortened_in(k, known) }, known), known)
    }
}

impl Curve {
    /// The point may be known to be `in_subgroup`.
    pub(crate) fn product(&self, product: Product, in_subgroup: bool) -> RawPoint {
        if self.is_generator_vartime(product.point)
            && let Some(table) = self.generator_comb(product.point, 1)
        {
            return table.mul_vartime(product.scalar.factor()).expect("a comb takes every scalar");
        }
        self.engine().mul_vartime(product, self.glv(in_subgroup))
    }

    /// a·G + b·P, with the doublings shared. **Its time reveals a and b.**
    ///
    /// ```
    /// use polyradix::Curve;
    ///
    /// let curve = Curve::named("P-384")?;
    /// let g = curve.generator()?;
    /// let p = g.mul_vartime(&10.into());
    /// assert_eq!(curve.double_mul_vartime(&3.into(), &4.into(), &p)?, g.mul_vartime(&43.into()));
    /// assert!(curve.sum_vartime(&[g, p], &[20.into(), (-2).into()], 1)?.is_identity());
    /// # Ok::<(), polyradix::Error>(())
    /// ```
    pub fn double_mul_vartime(&self, a: &Scalar, b: &Scalar, p: &Point) -> Result<Point, Error> {
        self.check_same(p)?;
        let (g, known) = (*self.generator()?.raw(), self.has_in_subgroup(p));
        let other = Product { point: p.raw(), scalar: self.shortened_in(b, known) };
        Ok(self.wrap(self.double_product(self.shortened_in(a, true), &g, other, known), known))
    }

    /// a·G plus another product, whose point may be known to be `in_subgroup`.
    pub(crate) fn double_product(&self, a: Signed, g: &RawPoint, other: Product, in_subgroup: bool) -> RawPoint {
        // Products over τ have no doublings to share.
        if self.equation().koblitz().is_some() {
            let first = self.product(Product { point: g, scalar: a }, true);
            return self.engine().add_vartime(&first, &self.product(other, in_subgroup));
        }
        self.engine().generator_sum_vartime(&a, self.generator_sum(g, &[other], in_subgroup))
    }

    /// What the engine needs to add these products to a multiple of the generator `g`.
    pub(crate) fn generator_sum<'a>(
        &'a self,
        g: &RawPoint,
        products: &'a [Product<'a>],
        in_subgroup: bool,
    ) -> GeneratorSum<'a> {
        GeneratorSum { tables: self.generator_sum_tables(g, products.len()), products, glv: self.glv(in_subgroup) }
    }
}
