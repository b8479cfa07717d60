//! What can go wrong.

use alloc::format;
use alloc::string::String;
use polyradix_engine::Refusal;

/// Bad input. Each message names the cause, and its wording may change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Text that is not an integer.
    #[error("{0}")]
    Number(String),
    /// An unknown curve, parameters that do not make a curve, or a parameter that the curve lacks.
    #[error("{0}")]
    Curve(String),
    /// Coordinates or bytes that are not a point of the curve.
    #[error("{0}")]
    Point(String),
    /// A method or model that is malformed, or does not suit the curve or the scalar.
    #[error("{0}")]
    Method(String),
    /// A layout that is unknown, or that has no form for what it is given.
    #[error("{0}")]
    Layout(String),
    /// Input beyond a stated limit.
    #[error("{0}")]
    Limit(String),
    /// A key or a key file that is malformed, invalid, or of the wrong kind.
    #[error("{0}")]
    Key(String),
    /// A signature that is malformed, or an option that does not apply to its key.
    #[error("{0}")]
    Signature(String),
    /// A well-formed signature that does not verify.
    #[error("the signature does not verify: {0}")]
    Invalid(String),
    /// A message that could not be read.
    #[error("cannot read the message: {0}")]
    Read(String),
    /// A source of randomness that failed: the system's, or your own.
    #[error("the source gives no randomness: {0}")]
    Random(String),
    /// A domain separation tag that is empty.
    #[error("{0}")]
    Tag(String),
    /// Lists that should be equally long.
    #[error("{0}")]
    LengthMismatch(String),
    /// Points of two curves in one operation.
    #[error("the points are on different curves")]
    CurveMismatch,
}

impl Error {
    /// Nothing, if there are as many points as scalars.
    pub(crate) fn check_lengths(points: usize, scalars: usize) -> Result<(), Self> {
        let mismatch = || Self::LengthMismatch(format!("there are {points} points and {scalars} scalars"));
        (points == scalars).then_some(()).ok_or_else(mismatch)
    }

    pub(crate) fn refused(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Method(message) => Self::Method(message),
            Refusal::Limit(message) => Self::Limit(message),
        }
    }
}
