//! What both kinds of key share: passphrases, and the package `cryptography`, to and from which a key crosses as DER.

use crate::arguments::{File, wrong_type};
use crate::errors::OrRaise;
use crate::interrupt::interruptible;
use polyradix::AnySecretKey;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

const SERIALIZATION: &str = "cryptography.hazmat.primitives.serialization";

pub fn decode(py: Python<'_>, File(data): File, passphrase: Option<File>) -> PyResult<AnySecretKey> {
    match passphrase {
        Some(File(passphrase)) => interruptible(py, move || AnySecretKey::decode_with_passphrase(&data, &passphrase))?,
        None => py.detach(|| AnySecretKey::decode(&data, None)),
    }
    .or_raise()
}

pub fn to_der<'py>(py: Python<'py>, key: &AnySecretKey, passphrase: Option<File>) -> PyResult<Bound<'py, PyBytes>> {
    let write = || {
        passphrase.map_or_else(|| key.to_der(), |File(passphrase)| key.to_encrypted_der(&passphrase).map(Into::into))
    };
    Ok(PyBytes::new(py, &py.detach(write).or_raise()?))
}

pub fn to_pem<'py>(py: Python<'py>, key: &AnySecretKey, passphrase: Option<File>) -> PyResult<Bound<'py, PyString>> {
    let write = || {
        passphrase.map_or_else(|| key.to_pem(), |File(passphrase)| key.to_encrypted_pem(&passphrase).map(Into::into))
    };
    Ok(PyString::new(py, &py.detach(write).or_raise()?))
}

pub fn of_cryptography(key: &Bound<'_, PyAny>, is_private: bool) -> PyResult<File> {
    let (kind, method) = if is_private { ("private", "private_bytes") } else { ("public", "public_bytes") };
    if !key.hasattr(method)? {
        return Err(wrong_type(&format!("a {kind} key of cryptography"), key));
    }
    let module = key.py().import(SERIALIZATION)?;
    let der = module.getattr("Encoding")?.getattr("DER")?;
    if is_private {
        let format = module.getattr("PrivateFormat")?.getattr("PKCS8")?;
        key.call_method1(method, (der, format, module.call_method0("NoEncryption")?))?.extract()
    } else {
        key.call_method1(method, (der, module.getattr("PublicFormat")?.getattr("SubjectPublicKeyInfo")?))?.extract()
    }
}

pub fn to_cryptography<'py>(py: Python<'py>, der: &[u8], is_private: bool) -> PyResult<Bound<'py, PyAny>> {
    let (module, der) = (py.import(SERIALIZATION)?, PyBytes::new(py, der));
    if is_private {
        module.call_method1("load_der_private_key", (der, py.None()))
    } else {
        module.call_method1("load_der_public_key", (der,))
    }
}
