//! The library's errors as Python exceptions.

use polyradix::text::Advice;
use polyradix_lab::{Refusal, refused};
use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, PyResult, create_exception};

create_exception!(
    polyradix,
    Error,
    PyValueError,
    "Bad input. Each message names the cause, and its wording may change."
);
create_exception!(
    polyradix,
    CurveError,
    Error,
    "An unknown curve, bad parameters, or a parameter that the curve lacks."
);
create_exception!(polyradix, CurveMismatchError, Error, "Points, residues or keys of two curves in one operation.");
create_exception!(polyradix, PointError, Error, "Coordinates or bytes that are not a point of the curve.");
create_exception!(polyradix, MethodError, Error, "A method, model or operation that is malformed or does not suit.");
create_exception!(polyradix, LimitError, Error, "A number or a size outside its stated range.");
create_exception!(polyradix, LengthMismatchError, Error, "Iterables that should be equally long.");
create_exception!(
    polyradix,
    BadKeyError,
    Error,
    "A key or a key file that is malformed, invalid, or of the wrong kind."
);
create_exception!(
    polyradix,
    SignatureError,
    Error,
    "A signature that is not accepted, or an option that does not suit."
);
create_exception!(polyradix, InvalidSignatureError, SignatureError, "A well-formed signature that does not verify.");

pub fn exception(error: polyradix::Error) -> PyErr {
    use polyradix::Error as Kind;
    let raise = match error {
        Kind::Curve(_) => CurveError::new_err,
        Kind::CurveMismatch => CurveMismatchError::new_err,
        Kind::Point(_) => PointError::new_err,
        Kind::Method(_) => MethodError::new_err,
        Kind::Limit(_) => LimitError::new_err,
        Kind::LengthMismatch(_) => LengthMismatchError::new_err,
        Kind::Key(_) => BadKeyError::new_err,
        Kind::Signature(_) => SignatureError::new_err,
        Kind::Invalid(_) => InvalidSignatureError::new_err,
        _ => Error::new_err,
    };
    let cures = [(Advice::NameLayout, "layout=NAME"), (Advice::GivePassphrase, "passphrase=...")];
    let cured = |message: String, (advice, option): (Advice, _)| {
        message.replace(advice.as_str(), &format!("{advice} (pass {option})"))
    };
    raise(cures.into_iter().fold(error.to_string(), cured))
}

/// A result whose error Python can raise.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, polyradix::Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}

impl<T> OrRaise<T> for Result<T, Refusal> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(refused).or_raise()
    }
}
