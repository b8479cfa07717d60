//! `polyradix._native`, the extension module of the Python package. The doc comments of its classes and functions are
//! their Python docstrings, and `python/polyradix/_native.pyi` holds their types.

#![forbid(unsafe_code)]

mod arguments;
mod batch;
mod curve;
mod effort;
mod errors;
mod fixed;
mod hashing;
mod integers;
mod interrupt;
mod key_files;
mod key_set;
mod keys;
mod lab;
mod layouts;
mod message;
mod packed;
mod pieces;
mod point;
mod random;
mod residue;
mod signature;
mod sum;
mod xdh;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::ffi::OsString;
use std::io::Write;

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = polyradix_cli::main(arguments);
        // Nothing flushes Rust's buffer when Python exits. A failure has been reported already.
        let _ = std::io::stdout().flush();
        status
    })
}

/// What `__reduce__` returns. `polyradix._pickles` defines the form.
fn reduce<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyTuple>> {
    static REDUCE: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
    Ok(REDUCE.import(value.py(), "polyradix._pickles", "reduce")?.call1((value,))?.cast_into()?)
}

#[pymodule(name = "_native")]
mod native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        curve::Curve,
        errors::{
            BadKeyError, CurveError, CurveMismatchError, Error, InvalidSignatureError, LengthMismatchError, LimitError,
            MethodError, PointError, SignatureError,
        },
        fixed::FixedBase,
        key_set::KeySet,
        keys::{PublicKey, SecretKey},
        lab::{chain, cost, mul_terms, plan, recode},
        main,
        packed::{Points, PreparedPoints, Scalars},
        point::Point,
        residue::Residue,
        signature::{sign_batch, verify_batch},
        xdh::{XdhPublicKey, XdhSecretKey},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let refuse = |error: polyradix::Error| pyo3::exceptions::PyImportError::new_err(error.to_string());
        polyradix::check_environment().map_err(refuse)?;
        crate::interrupt::guard_fork(module.py())?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
