//! Points, and the integers that multiply them.

pub(crate) mod point;
pub(crate) mod residue;
pub(crate) mod running;
pub(crate) mod scalar;
pub(crate) mod secret;
