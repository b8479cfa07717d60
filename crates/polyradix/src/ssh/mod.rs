//! The signatures of `ssh-keygen -Y`, which git uses too, on Ed25519, P-256, P-384 and P-521.
//!
//! ```
//! use polyradix::ssh::{Signature, Signers};
//! use polyradix::{Curve, Scheme, SecretKey};
//! use std::time::SystemTime;
//!
//! let key = SecretKey::generate(&Curve::named("Ed25519")?)?;
//! let text = Signature::sign(&key, "file", &b"pay 10"[..], &Scheme::default())?.to_pem();
//!
//! let signers = Signers::decode(format!("treasury {}", key.public_key().to_openssh("")?).as_bytes())?;
//! let signature = Signature::decode(text.as_bytes())?;
//! signers.verify(&signature, "file", Some("treasury"), SystemTime::now(), &b"pay 10"[..])?;
//! # Ok::<(), polyradix::Error>(())
//! ```

mod keys;
mod signature;
mod signers;

pub(crate) use keys::{read_public, read_secret};
pub use signature::Signature;
pub use signers::{Signers, parse_time};
