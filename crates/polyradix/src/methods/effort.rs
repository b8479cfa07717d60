//! Which methods may keep a caller waiting, for one that must answer a user meanwhile.

use crate::{Method, Multiplier};

impl Method {
    /// Whether it searches for the way to write a scalar, which may take a second or more.
    pub fn is_search(&self) -> bool {
        self.0.as_ref().is_some_and(|method| method.is_search())
    }
}

impl Multiplier {
    /// Whether one product may take a second or more, for its search or for its table.
    pub fn is_slow(&self) -> bool {
        self.backend.choice().method.is_search() || self.backend.table_bytes() > 1 << 20
    }
}
