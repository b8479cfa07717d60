//! Evaluators: from a recoding and a point to the product, in any model.

mod horner;
mod prepared;
mod table;

pub use horner::horner;
pub use prepared::Prepared;
pub use table::{Scheme, Table};
