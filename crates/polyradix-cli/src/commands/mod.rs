//! One subcommand a file.

pub mod bench;
pub mod chain;
pub mod cost;
pub mod curves;
pub mod ecdh;
pub mod emit;
pub mod formula;
pub mod hash_to_curve;
pub mod import;
pub mod keygen;
pub mod methods;
pub mod mul;
pub mod plan;
pub mod pubkey;
pub mod recode;
pub mod recover;
pub mod reproduce;
pub mod sign;
pub mod sum;
pub mod verify;
