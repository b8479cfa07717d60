//! A curve from its numbers.

use super::{Curve, Domain, check, tier_from_environment};
use crate::{Error, Scalar};
use polyradix_engine::curve::Equation;
use polyradix_engine::erased;

fn custom(equation: Equation) -> Result<Curve, Error> {
    tier_from_environment()?;
    Ok(Curve::new(Domain::new("custom", equation)))
}

impl Curve {
    /// y² = x³ + ax + b modulo a prime p of up to 768 bits.
    pub fn weierstrass(p: &Scalar, a: &Scalar, b: &Scalar) -> Result<Self, Error> {
        custom(check::weierstrass(p, a, b)?)
    }

    /// ax² + y² = 1 + dx²y² modulo a prime p of up to 768 bits.
    pub fn edwards(p: &Scalar, a: &Scalar, d: &Scalar) -> Result<Self, Error> {
        custom(check::edwards(p, a, d)?)
    }

    /// y² + xy = x³ + ax² + b over one of the five binary fields of FIPS 186. The bits of `modulus`, of a and of b are
    /// the coefficients of polynomials.
    pub fn binary(modulus: &Scalar, a: &Scalar, b: &Scalar) -> Result<Self, Error> {
        custom(check::binary(modulus, a, b)?)
    }

    /// A custom curve with the same equation and the generator (x, y), whose order is checked as a curve file's is.
    /// The cofactor is worked out where the order is large enough to fix it.
    ///
    /// ```
    /// use polyradix::Curve;
    ///
    /// let bare = Curve::weierstrass(&10007.into(), &1.into(), &28.into())?;
    /// let curve = bare.with_generator(&2.into(), &4582.into(), &9851.into(), None)?;
    /// assert_eq!(curve.cofactor(), Some(1.into()));
    /// assert!(bare.with_generator(&2.into(), &4582.into(), &9857.into(), None).is_err());
    /// # Ok::<(), polyradix::Error>(())
    /// ```
    pub fn with_generator(
        &self,
        x: &Scalar,
        y: &Scalar,
        order: &Scalar,
        cofactor: Option<&Scalar>,
    ) -> Result<Self, Error> {
        let domain = Domain::new("custom", self.equation().clone());
        check::complete(domain, Some([x.clone(), y.clone()]), Some(order.clone()), cofactor.cloned())
    }

    /// This curve, or its Weierstrass form if it is an Edwards curve that key files cannot name. A key that is to be
    /// written to a file must be made on that form. ristretto255 and decaf448 have none.
    pub fn for_key_files(&self) -> Result<Self, Error> {
        self.check_has_key_files()?;
        if !self.is_edwards() || self.edwards_scheme().is_some() {
            return Ok(self.clone());
        }
        let (equation, g) = erased::weierstrass_form(self.equation(), &self.subgroup()?.generator, self.cpu());
        Ok(Self::new(Domain {
            equation,
            generator: Some(g),
            name: "custom".into(),
            named: None,
            ..self.0.domain.clone()
        }))
    }
}
