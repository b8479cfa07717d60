//! One subcommand a file.

pub mod bench;
pub mod curves;
pub mod methods;
pub mod mul;
pub mod recode;
