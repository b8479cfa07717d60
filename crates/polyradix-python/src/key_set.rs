//! The class `KeySet`.

use crate::arguments::File;
use crate::errors::OrRaise;
use crate::interrupt::interruptible;
use crate::keys::{PublicKey, SecretKey};
use pyo3::prelude::*;

/// A JWK set, public or private, from its text. A key that cannot be used here, such as one for RSA, is skipped.
#[pyclass(frozen, module = "polyradix")]
pub struct KeySet(polyradix::KeySet);

#[pymethods]
impl KeySet {
    #[new]
    fn new(py: Python<'_>, data: File) -> PyResult<Self> {
        interruptible(py, move || polyradix::KeySet::decode(&data.0))?.map(Self).or_raise()
    }

    /// The kid of each key that has one and is not skipped.
    #[getter]
    fn ids(&self) -> Vec<&str> {
        self.0.ids().collect()
    }

    /// The key with this kid. For one that is absent or was skipped, `BadKeyError` says why.
    fn public_key(&self, py: Python<'_>, kid: &str) -> PyResult<PublicKey> {
        PublicKey::of(py, self.0.public_key(kid).or_raise()?.clone())
    }

    /// The private key with this kid.
    fn secret_key(&self, py: Python<'_>, kid: &str) -> PyResult<SecretKey> {
        SecretKey::of(py, self.0.secret_key(kid).or_raise()?.clone())
    }

    /// The set to publish: all that is public in each key, a skipped one too.
    fn to_json(&self) -> PyResult<String> {
        self.0.to_json().or_raise()
    }

    fn __repr__(&self) -> String {
        format!("<{:?}>", self.0)
    }
}
