//! Empty on purpose. PyO3 turns on features of crates that the command line uses too, such as `once_cell`. With this
//! crate in the workspace, `cargo test --workspace --exclude polyradix-python` builds them with the same features, and
//! the extension reuses all that it built.
