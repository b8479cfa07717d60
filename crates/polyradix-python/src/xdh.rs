//! The classes `XdhPublicKey` and `XdhSecretKey`.

use crate::arguments::{self, Bytes, File, SecretBytes};
use crate::batch::each_row;
use crate::errors::OrRaise;
use crate::integers::Int;
use crate::key_files;
use crate::pieces::Pieces;
use crate::random::drawn;
use polyradix::SharedSecret;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString, PyTuple};

/// A public key of "X25519" or "X448". Any bytes of the right length are one.
#[pyclass(frozen, eq, hash, module = "polyradix")]
#[derive(PartialEq, Hash)]
pub struct XdhPublicKey(polyradix::XdhPublicKey);

#[pymethods]
impl XdhPublicKey {
    #[new]
    fn new(function: &str, data: Bytes) -> PyResult<Self> {
        function
            .parse()
            .and_then(|function| polyradix::XdhPublicKey::from_bytes(function, &data.0))
            .map(Self)
            .or_raise()
    }

    /// Reads a file's contents: PEM, DER or a JSON Web Key.
    #[staticmethod]
    fn decode(data: File) -> PyResult<Self> {
        polyradix::XdhPublicKey::decode(&data.0).map(Self).or_raise()
    }

    /// "X25519" or "X448".
    #[getter]
    fn function(&self) -> String {
        self.0.function().to_string()
    }

    /// Its 32 or 56 bytes.
    fn to_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    /// The key of a public key of the package `cryptography`.
    #[staticmethod]
    fn from_cryptography(key: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::decode(key_files::of_cryptography(key, false)?)
    }

    /// The same key as one of `cryptography`.
    fn to_cryptography<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        key_files::to_cryptography(py, &self.0.to_der().or_raise()?, false)
    }

    /// A DER SubjectPublicKeyInfo.
    fn to_der(&self) -> PyResult<Vec<u8>> {
        self.0.to_der().or_raise()
    }

    /// The same as PEM.
    fn to_pem(&self) -> PyResult<String> {
        self.0.to_pem().or_raise()
    }

    /// A JSON Web Key, as text.
    #[pyo3(signature = (kid = None))]
    fn to_jwk(&self, kid: Option<&str>) -> PyResult<String> {
        self.0.to_jwk(kid).or_raise()
    }

    fn __repr__(&self) -> String {
        format!("<{:?}>", self.0)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        crate::reduce(this)
    }
}

/// A private key of "X25519" or "X448" (RFC 7748), used in constant time. It is never printed or pickled.
#[pyclass(frozen, module = "polyradix")]
pub struct XdhSecretKey(polyradix::XdhSecretKey);

#[pymethods]
impl XdhSecretKey {
    #[new]
    fn new(function: &str, secret: SecretBytes) -> PyResult<Self> {
        function
            .parse()
            .and_then(|function| polyradix::XdhSecretKey::from_bytes(function, &secret.0))
            .map(Self)
            .or_raise()
    }

    /// A new key from the system's randomness, or from `random` as `SecretKey.generate` takes it.
    #[staticmethod]
    #[pyo3(signature = (function, *, random = None))]
    fn generate(function: &str, random: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let function = function.parse::<polyradix::Xdh>().or_raise()?;
        Ok(Self(match random {
            Some(random) => drawn(random, |source| polyradix::XdhSecretKey::generate_with(function, source)),
            None => polyradix::XdhSecretKey::generate(function).or_raise(),
        }?))
    }

    /// Reads a file's contents: PKCS #8 as PEM or DER, or a JSON Web Key. One that is encrypted needs its `passphrase`.
    #[staticmethod]
    #[pyo3(signature = (data, *, passphrase = None))]
    fn decode(py: Python<'_>, data: File, passphrase: Option<File>) -> PyResult<Self> {
        key_files::decode(py, data, passphrase)?.xdh().cloned().map(Self).or_raise()
    }

    /// The key of a private key of the package `cryptography`.
    #[staticmethod]
    fn from_cryptography(key: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::decode(key.py(), key_files::of_cryptography(key, true)?, None)
    }

    /// The same key as one of `cryptography`.
    fn to_cryptography<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        key_files::to_cryptography(py, &self.0.to_der().or_raise()?, true)
    }

    /// "X25519" or "X448".
    #[getter]
    fn function(&self) -> String {
        self.0.function().to_string()
    }

    /// The public key.
    fn public_key(&self, py: Python<'_>) -> XdhPublicKey {
        XdhPublicKey(py.detach(|| self.0.public_key()))
    }

    /// The shared secret, to pass through a key derivation function. One of all zeros raises `BadKeyError`.
    fn ecdh<'py>(&self, py: Python<'py>, peer: &XdhPublicKey) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, py.detach(|| self.0.ecdh(&peer.0)).or_raise()?.as_bytes()))
    }

    /// The shared secret of each (key, peer), as a list in order, with None wherever `ecdh` would raise `BadKeyError`.
    #[staticmethod]
    #[pyo3(signature = (pairs, *, threads = None))]
    fn ecdh_batch<'py>(pairs: &Bound<'py, PyAny>, threads: Option<Int<'_>>) -> PyResult<Bound<'py, PyList>> {
        let (py, list) = (pairs.py(), PyList::empty(pairs.py()));
        let rows = each_row(pairs.try_iter()?, |pair| {
            let [key, peer] = arguments::items(&pair, "two items: key, peer")?;
            Ok((key.extract::<Py<Self>>()?, peer.extract::<Py<XdhPublicKey>>()?))
        });
        let agree = |rows: &[(Py<Self>, Py<XdhPublicKey>)], threads| {
            let pairs: Vec<_> = rows.iter().map(|(key, peer)| (&key.get().0, &peer.get().0)).collect();
            polyradix::XdhSecretKey::ecdh_batch(&pairs, threads).or_raise()
        };
        let keep = |secrets: Vec<Result<SharedSecret, _>>| {
            secrets.iter().try_for_each(|secret| list.append(secret.as_ref().ok().map(SharedSecret::as_bytes)))
        };
        Pieces { threads: arguments::threads(threads)?, rows: 256, most: 512 }.run(py, rows, agree, keep)?;
        Ok(list)
    }

    /// Its 32 or 56 bytes.
    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.to_bytes())
    }

    /// PKCS #8 as DER, which is encrypted if there is a `passphrase`.
    #[pyo3(signature = (*, passphrase = None))]
    fn to_der<'py>(&self, py: Python<'py>, passphrase: Option<File>) -> PyResult<Bound<'py, PyBytes>> {
        key_files::to_der(py, &polyradix::AnySecretKey::Xdh(self.0.clone()), passphrase)
    }

    /// The same as PEM.
    #[pyo3(signature = (*, passphrase = None))]
    fn to_pem<'py>(&self, py: Python<'py>, passphrase: Option<File>) -> PyResult<Bound<'py, PyString>> {
        key_files::to_pem(py, &polyradix::AnySecretKey::Xdh(self.0.clone()), passphrase)
    }

    /// A private JSON Web Key, as text.
    #[pyo3(signature = (kid = None))]
    fn to_jwk<'py>(&self, py: Python<'py>, kid: Option<&str>) -> PyResult<Bound<'py, PyString>> {
        Ok(PyString::new(py, &self.0.to_jwk(kid).or_raise()?))
    }

    fn __repr__(&self) -> String {
        format!("<XdhSecretKey for {}>", self.0.function())
    }
}
