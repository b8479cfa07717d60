//! A curve from whichever of its numbers are known.

use super::{Curve, Domain, Parameters, check, tier_from_environment};
use crate::{Error, Scalar};
use alloc::string::String;

/// Makes a custom curve from all that a curve file can state, with the same checks.
///
/// ```
/// use polyradix::{CurveBuilder, Parameters};
///
/// let parameters = Parameters::Weierstrass { p: 10007.into(), a: 1.into(), b: 28.into() };
/// let curve = CurveBuilder::new(parameters.clone()).with_name("toy").with_order(9851.into()).build()?;
/// assert_eq!((curve.name(), curve.parameters(), curve.cofactor()), ("toy", parameters, Some(1.into())));
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CurveBuilder {
    parameters: Parameters,
    name: String,
    generator: Option<[Scalar; 2]>,
    order: Option<Scalar>,
    cofactor: Option<Scalar>,
}

impl CurveBuilder {
    /// A curve named `custom`, of which only the equation is known.
    pub fn new(parameters: Parameters) -> Self {
        Self { parameters, name: "custom".into(), generator: None, order: None, cofactor: None }
    }

    /// The name that messages use for it.
    pub fn with_name(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The coordinates of the base point.
    pub fn with_generator(self, x: Scalar, y: Scalar) -> Self {
        Self { generator: Some([x, y]), ..self }
    }

    /// The order of the generator.
    pub fn with_order(self, order: Scalar) -> Self {
        Self { order: Some(order), ..self }
    }

    /// The number of points divided by the order, which must be given too. A large order fixes it without this call.
    pub fn with_cofactor(self, cofactor: Scalar) -> Self {
        Self { cofactor: Some(cofactor), ..self }
    }

    /// The curve, if each number holds as far as the others can check it.
    pub fn build(self) -> Result<Curve, Error> {
        tier_from_environment()?;
        check::complete(Domain::new(&self.name, self.parameters.checked()?), self.generator, self.order, self.cofactor)
    }
}
