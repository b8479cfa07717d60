//! Empty on purpose. PyO3 turns on features of `syn` and `once_cell`, on which the library, the lab and the command
//! line depend. With this crate in the workspace, `cargo test --workspace --exclude polyradix-python` builds those
//! with the same features, and the extension reuses them.
