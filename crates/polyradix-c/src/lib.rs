//! The C interface. Its doc comments are those of `include/polyradix.h`, which `make header` writes.
//!
//! # Safety
//!
//! Every function trusts that a pointer which is not null leads to as many items as it is told, and that a handle came
//! from this library and has not been freed.

#![allow(non_camel_case_types, clippy::missing_safety_doc)]

mod buffers;
pub mod bulk;
pub mod curves;
pub mod elements;
pub mod hashing;
pub mod key_sets;
pub mod keys;
pub mod layouts;
pub mod prepared;
pub mod products;
pub mod random;
pub mod residues;
pub mod signatures;
pub mod status;
pub mod streams;
pub mod wallets;
