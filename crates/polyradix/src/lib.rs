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

#![forbid(unsafe_code)]
// Some of what a named curve holds is read only for its files.
#![cfg_attr(not(all(feature = "json", feature = "key-files")), allow(dead_code))]

mod batch;
mod compiled;
mod curve;
mod digits;
mod error;
mod fixed;
mod headroom;
#[doc(hidden)]
pub mod internal;
mod keys;
mod method;
mod multiplier;
mod packed;
mod point;
mod proof_encodings;
mod random;
mod residue;
mod running;
mod scalar;
mod secret;
mod secret_batch;
mod secret_text;
mod signature;
mod sum;
mod threads;
mod wipe;

pub use compiled::CompiledScalar;
pub use curve::Curve;
pub use error::Error;
pub use fixed::FixedBase;
#[cfg(feature = "key-files")]
pub use keys::KeySet;
pub use keys::{PublicKey, SecretKey, SharedSecret, Xdh, XdhPublicKey, XdhSecretKey};
pub use method::{Method, Model, Recoding};
pub use multiplier::Multiplier;
pub use packed::{Points, PreparedPoints, Scalars};
pub use point::Point;
pub use residue::Residue;
pub use running::RunningSum;
pub use scalar::Scalar;
pub use secret::SecretScalar;
pub use signature::{Algorithm, Encoding, Hash, Scheme, sign_batch, verify_batch, verify_mixed_batch};
#[cfg(feature = "signature")]
pub use signature::{Signature, SigningKey, VerifyingKey};

/// The Rust examples of the manual, as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/bulk.md")]
struct Manual;
