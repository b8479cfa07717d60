//! Curves that are chosen when a program is compiled, for building protocols.
//!
//! Each has a module, such as [`p256`](crate::p256), whose types are those here. A [`Point`] is an element of the group of prime
//! order and a [`Scalar`] an integer modulo that order. Both are `Copy` and have operators, and everything that does not end in
//! `_vartime` is constant-time in the points as in the scalars.
//!
//! ```
//! use polyradix::p256::{Point, Scalar};
//!
//! let (key, blind) = (Scalar::generate()?, Scalar::generate()?);
//! let input = Point::hash_to_curve(b"password", b"example.com OPRF v1")?;
//! let answer = input * blind * key;
//! assert_eq!(answer * blind.invert().unwrap(), input * key);
//! assert_eq!(Point::decode(&answer.to_bytes()[..])?, answer);
//! # Ok::<(), polyradix::Error>(())
//! ```
//!
//! Code for any curve takes a [`Curve`] as its parameter, and [`typed_curve!`](crate::typed_curve) declares one of your own.

// An `if const` of its own keeps what it guards from being compiled, and one that is part of a longer condition does not.
#![allow(clippy::collapsible_if)]

mod affine;
mod backend;
mod bytes;
mod check;
mod context;
pub(crate) mod curves;
mod declare;
mod definition;
mod encoding;
#[cfg(any(feature = "arkworks", feature = "halo2curves"))]
pub(crate) mod foreign;
mod hash;
mod integers;
mod law;
mod operators;
mod point;
mod products;
mod scalar;
mod sums;
#[cfg(feature = "group")]
mod traits;
mod wallet;

pub use affine::AffinePoint;
pub use bytes::{ByteArray, Bytes};
pub use definition::Definition;
pub use point::Point;
pub use products::Table;
pub use scalar::Scalar;

use core::fmt::Debug;
use polyradix_engine::kernels::{Catalog, Cpu, Tier};

/// What [`typed_curve!`](crate::typed_curve) expands to. **Not part of the API.**
#[doc(hidden)]
pub mod declared {
    pub use super::backend::Kernels;
    pub use super::bytes::ArrayOf;
    pub use super::context::{Context, Home};
    pub use super::integers::Integers;
}

/// A typed curve. Only [`typed_curve!`](crate::typed_curve) implements this.
pub trait Curve: Copy + Debug + Eq + Send + Sync + 'static {
    /// The parameter of its [`Scalar`].
    type Order: Order;
    /// The compressed encoding of a point.
    type Compressed: ByteArray;
    /// The uncompressed one, which is the same where the curve has no other.
    type Uncompressed: ByteArray;
    /// An x or a y.
    type Coordinate: ByteArray;

    #[doc(hidden)]
    const DEFINITION: &'static Definition;
    #[doc(hidden)]
    type Backend: backend::Backend;
    #[doc(hidden)]
    fn home() -> &'static context::Home<context::Context<Self>>;

    /// The tests put other kernels here.
    #[doc(hidden)]
    fn cpu() -> Cpu {
        cpu_for(const { &Self::DEFINITION.catalog() })
    }
}

/// The prime order of a typed curve. Only [`typed_curve!`](crate::typed_curve) implements this.
pub trait Order: Copy + Debug + Eq + Send + Sync + 'static {
    /// The encoding of a scalar.
    type Bytes: ByteArray;

    #[doc(hidden)]
    const GROUP: &'static Definition;
    #[doc(hidden)]
    type Limbs: integers::Limbs<Self>;
    #[doc(hidden)]
    fn home() -> &'static context::Home<integers::Integers<Self>>;
}

/// Nothing here can report a misspelt `POLYRADIX_BACKEND`, and setting it can only mean less.
fn cpu_for(catalog: &'static Catalog) -> Cpu {
    Cpu::with_catalog(crate::curve::tier_from_environment().unwrap_or(Tier::Portable), catalog)
}
