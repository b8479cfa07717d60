//! The classes `PublicKey` and `SecretKey`.

use crate::arguments::{Bytes, File};
use crate::curve::Curve;
use crate::errors::{CurveMismatchError, OrRaise};
use crate::point::Point;
use crate::signature;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};

/// A point that passed full validation: on its curve, not the identity, and in the generator's subgroup.
#[pyclass(frozen, module = "polyradix")]
pub struct PublicKey {
    /// It has no table, so a batch can hold many.
    pub inner: polyradix::PublicKey,
    prepared: Option<polyradix::PublicKey>,
    /// The point.
    #[pyo3(get)]
    point: Py<Point>,
}

impl PublicKey {
    fn on(curve: &Bound<'_, Curve>, inner: polyradix::PublicKey) -> PyResult<Self> {
        Ok(Self { point: Py::new(curve.py(), Point::new(curve, inner.point().clone()))?, inner, prepared: None })
    }
}

#[pymethods]
#[allow(clippy::too_many_arguments)]
impl PublicKey {
    #[new]
    fn new(py: Python<'_>, point: Py<Point>) -> PyResult<Self> {
        let p = point.get().inner.clone();
        Ok(Self { inner: py.detach(|| polyradix::PublicKey::new(p)).or_raise()?, prepared: None, point })
    }

    /// Reads the first public key in a file's contents, PEM or DER, or else that of its first certificate. A
    /// certificate is not verified, and a key may bring a curve of its own.
    #[staticmethod]
    fn decode(py: Python<'_>, data: File) -> PyResult<Self> {
        let inner = py.detach(|| polyradix::PublicKey::decode(&data.0)).or_raise()?;
        Self::on(&Bound::new(py, Curve::from(inner.curve().clone()))?, inner)
    }

    /// The curve.
    #[getter]
    fn curve(&self) -> &Py<Curve> {
        &self.point.get().curve
    }

    /// A DER SubjectPublicKeyInfo.
    fn to_der(&self) -> PyResult<Vec<u8>> {
        self.inner.to_der().or_raise()
    }

    /// The same as PEM.
    fn to_pem(&self) -> PyResult<String> {
        self.inner.to_pem().or_raise()
    }

    /// The same key with a table, which makes `verify` faster.
    fn prepared(&self, py: Python<'_>) -> Self {
        let prepared = Some(py.detach(|| self.prepared.as_ref().unwrap_or(&self.inner).prepared()));
        Self { inner: self.inner.clone(), prepared, point: self.point.clone_ref(py) }
    }

    /// Returns None if the signature holds, and otherwise raises `SignatureError`.
    ///
    /// The key decides between ECDSA and EdDSA. `message` is bytes or a binary file. `hash` is that of ECDSA, by
    /// default "sha256"; `encoding` is "der" or "raw", by default either. `context` is that of EdDSA, or SM2's
    /// identifier. `prehash` selects Ed25519ph or Ed448ph. With `is_digest`, the message has been hashed already.
    #[pyo3(signature = (
        message, signature, *, hash = None, encoding = None, context = None, prehash = false, is_digest = false
    ))]
    fn verify(
        &self,
        message: &Bound<'_, PyAny>,
        signature: Bytes,
        hash: Option<&str>,
        encoding: Option<&str>,
        context: Option<Bytes>,
        prehash: bool,
        is_digest: bool,
    ) -> PyResult<()> {
        let scheme = signature::scheme(hash, encoding, context, prehash, is_digest)?;
        signature::verdict(self.prepared.as_ref().unwrap_or(&self.inner), message, &signature.0, &scheme)?.or_raise()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner == other.inner
    }

    fn __hash__(&self) -> u64 {
        self.point.get().__hash__()
    }

    fn __repr__(&self) -> String {
        format!("<PublicKey on {}: {}>", self.inner.curve().name(), self.inner.point())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        crate::reduce(this)
    }
}

/// A private key, used in constant time. It is never printed or pickled.
///
/// `secret` is the seed of RFC 8032 on Ed25519 and Ed448, and on any other curve a big-endian scalar from 1 to below
/// the order. This object's copy is wiped when it is freed; Python's bytes cannot be.
#[pyclass(frozen, module = "polyradix")]
pub struct SecretKey {
    inner: polyradix::SecretKey,
    /// The curve.
    #[pyo3(get)]
    curve: Py<Curve>,
}

#[pymethods]
impl SecretKey {
    #[new]
    fn new(curve: Py<Curve>, secret: Bytes) -> PyResult<Self> {
        Ok(Self { inner: polyradix::SecretKey::from_bytes(&curve.get().inner, &secret.0).or_raise()?, curve })
    }

    /// Reads the first unencrypted private key in a file's contents: SEC 1 or PKCS #8, PEM or DER.
    #[staticmethod]
    fn decode(py: Python<'_>, data: File) -> PyResult<Self> {
        let inner = py.detach(|| polyradix::SecretKey::decode(&data.0)).or_raise()?;
        Ok(Self { curve: Py::new(py, Curve::from(inner.curve().clone()))?, inner })
    }

    /// The public key.
    fn public_key(&self, py: Python<'_>) -> PyResult<PublicKey> {
        PublicKey::on(self.curve.bind(py), py.detach(|| self.inner.public_key()))
    }

    /// Diffie-Hellman: x of the shared point, big-endian at the field's width. Pass it through a key derivation
    /// function.
    ///
    /// With `cofactor`, the point is also multiplied by that (SP 800-56A). This is not X25519 or X448.
    #[pyo3(signature = (peer, *, cofactor = false))]
    fn ecdh<'py>(&self, py: Python<'py>, peer: &PublicKey, cofactor: bool) -> PyResult<Bound<'py, PyBytes>> {
        let (ours, theirs) = (self.inner.curve(), peer.inner.curve());
        if ours != theirs {
            return Err(CurveMismatchError::new_err(format!("the keys are on {} and {}", ours.name(), theirs.name())));
        }
        let agree = if cofactor { polyradix::SecretKey::ecdh_cofactor } else { polyradix::SecretKey::ecdh };
        Ok(PyBytes::new(py, py.detach(|| agree(&self.inner, &peer.inner)).or_raise()?.as_bytes()))
    }

    fn __repr__(&self) -> String {
        format!("<SecretKey on {}>", self.inner.curve().name())
    }
}
