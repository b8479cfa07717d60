//! Elliptic-curve scalar multiplication, k·P, on standard curves and your own, by the method of your choice.
//!
//! ```
//! use polyradix::{Curve, Scalar};
//!
//! let curve = Curve::named("P-256")?;
//! let g = curve.generator()?;
//! let k: Scalar = "0xc51e4753afdec1e6b6c6a5b992f43f8dd0c7a8933072708b6522468b2ffb06fd".parse()?;
//! let q = g.mul_vartime(&k);
//! assert!(q.to_string().starts_with("0x942c9f408ead9d82d34a1b9a6a827ebe3e2ddf782b448d23be1b6143988ccef4,"));
//!
//! // Any method gives the same point.
//! let multibase = curve.multiplier(&"mbnaf:bases=2+3+5".parse()?, None)?;
//! assert_eq!(multibase.mul_vartime(&g, &k)?, q);
//! # Ok::<(), polyradix::Error>(())
//! ```
//!
//! **A method that ends in `_vartime` reveals its scalar through its timing.** Secrets go in a [`SecretScalar`] or a
//! [`SecretKey`], which only the constant-time methods take. That signs, and a [`PublicKey`] verifies. **Nothing has been
//! audited.**

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]
// Some of what a named curve holds is read only for its files.
#![cfg_attr(not(all(feature = "json", feature = "key-files")), allow(dead_code))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "arkworks")]
pub mod arkworks;
mod curve;
mod element;
mod encoding;
mod error;
#[cfg(feature = "halo2curves")]
pub mod halo2curves;
mod hashing;
#[doc(hidden)]
pub mod internal;
mod keys;
#[cfg(feature = "methods")]
mod methods;
mod multiply;
mod packed;
mod signature;
#[cfg(feature = "ssh")]
pub mod ssh;
mod system;
pub mod text;
pub mod typed;

#[cfg(feature = "std")]
pub use curve::check_environment;
pub use curve::{Curve, CurveBuilder, Parameters};
pub use element::point::Point;
pub use element::residue::Residue;
pub use element::running::RunningSum;
pub use element::scalar::Scalar;
pub use element::secret::SecretScalar;
pub use encoding::layout::Layout;
pub use error::Error;
pub use hashing::Expander;
#[cfg(feature = "key-files")]
pub use keys::{AnyPublicKey, AnySecretKey, KeySet, TrustedCurves};
pub use keys::{PublicKey, SecretKey, SharedSecret, Xdh, XdhPublicKey, XdhSecretKey};
#[cfg(feature = "methods")]
pub use methods::{
    compiled::CompiledScalar,
    method::{Method, Model, Recoding},
    multiplier::Multiplier,
};
pub use multiply::fixed::FixedBase;
pub use packed::{ByteOrderCheck, PointCodec, Points, PointsBuilder, PreparedPoints, ScalarCodec, Scalars};
pub use signature::{
    Algorithm, Digester, Encoding, Hash, Scheme, from_eip2098, sign_batch, sign_batch_with, verify_batch,
    verify_batch_with, verify_mixed_batch, verify_mixed_batch_with,
};
#[cfg(feature = "signature")]
pub use signature::{Signature, SigningKey, VerifyingKey};
#[cfg(feature = "threads")]
pub use system::headroom::threads_that_fit;

pub use subtle;
pub use typed::curves::*;
#[cfg(feature = "group")]
pub use {ff, group};

/// The Rust examples of the manual, as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/bulk.md")]
#[doc = include_str!("../../../docs/layouts.md")]
#[doc = include_str!("../../../docs/protocols.md")]
struct Manual;
