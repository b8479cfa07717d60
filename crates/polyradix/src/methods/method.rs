//! Methods, models and recodings as values.

use crate::{Error, Scalar};
use core::{fmt, str::FromStr};
use polyradix_engine::recode::Base;
use polyradix_engine::{Refusal, method, recode};
use polyradix_methods::model::{Formulas, ModelKind};
use polyradix_methods::registry::counted;

/// A way to multiply, written as a SPEC: `name` or `name:key=value,…`, with lists joined by `+`.
///
/// The default is `auto`, which stands for what measured fastest on the curve.
///
/// ```
/// use polyradix::Method;
///
/// let method: Method = "mbnaf:bases=2+3".parse()?;
/// let recoding = method.recode_vartime(&618.into())?;
/// assert_eq!(recoding.to_string(), "1 0[3] 0 1 0 0 -1 0[3] 0");
/// assert_eq!((recoding.multiplications_by(3), recoding.additions()), (2, 2));
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Method(pub(crate) Option<method::Method>);

impl Method {
    /// How this method writes k for no curve in particular. `auto` is refused.
    ///
    /// A comb is sized to k, `optimal` takes the papers' prices for `jacobian-3`, and a τ-adic method takes μ = −1 and
    /// does not reduce k. [`Multiplier::recode_vartime`]
    /// gives what runs on a curve.
    ///
    /// [`Multiplier::recode_vartime`]: crate::Multiplier::recode_vartime
    pub fn recode_vartime(&self, k: &Scalar) -> Result<Recoding, Error> {
        let method = self.0.as_ref().ok_or_else(|| Error::Method("auto depends on a curve; name a method".into()))?;
        let model = ModelKind::Jacobian3;
        let method = counted::priced(method, &counted::typical(model, 256), model, Formulas::Paper);
        Recoding::signed(method.recode(&k.0.magnitude().to_u64_digits()), k.is_negative())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(spec: &str) -> Result<Self, Error> {
        let named = !spec.trim().eq_ignore_ascii_case("auto");
        named.then(|| spec.parse()).transpose().map(Self).map_err(Error::refused)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(method) => fmt::Display::fmt(method, out),
            None => out.pad("auto"),
        }
    }
}

impl fmt::Debug for Method {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Method({self})")
    }
}

/// The coordinates in which a multiplication runs, parsed from a name such as `jacobian-3`.
///
/// Points go in and come out in the curve's own form, whatever the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Model(pub(crate) ModelKind);

impl FromStr for Model {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        name.parse().map(Self).map_err(Error::refused)
    }
}

impl fmt::Display for Model {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, out)
    }
}

/// A scalar as a method writes it. It prints in the notation of the method's paper.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recoding(pub(crate) recode::Recoding);

impl Recoding {
    pub(crate) fn signed(magnitude: Result<recode::Recoding, Refusal>, negative: bool) -> Result<Self, Error> {
        let recoding = magnitude.map_err(Error::refused)?;
        Ok(Self(if negative { recoding.negated() } else { recoding }))
    }

    /// The integer that its terms add up to. On a curve, that is k modulo the number of points; terms with an
    /// endomorphism add up to it modulo the order.
    pub fn value(&self) -> Scalar {
        Scalar(self.0.value.clone())
    }

    /// Point additions and subtractions, without those of the table.
    pub fn additions(&self) -> usize {
        self.0.operations.additions
    }

    /// Applications of the Frobenius map τ.
    pub fn frobenius_maps(&self) -> usize {
        self.0.operations.frobenius
    }

    /// Doublings for 2, triplings for 3, and so on, without those of the table.
    pub fn multiplications_by(&self, base: u32) -> usize {
        Base::ALL.iter().position(|b| b.value() == base).map_or(0, |i| self.0.operations.scalings[i])
    }
}

impl fmt::Display for Recoding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.notation)
    }
}
