//! One subcommand a file.

pub mod bench;
pub mod chain;
pub mod cost;
pub mod curves;
pub mod methods;
pub mod mul;
pub mod plan;
pub mod recode;
pub mod reproduce;
