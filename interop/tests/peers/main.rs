//! polyradix beside other crates. They are one program, so that each typed curve is compiled once.

mod arkworks;
mod generic_crate;
mod hashing;
mod kzg;
mod oprf;
mod provers;
mod random;
mod traits;

/// The random cases of each property.
fn rounds() -> usize {
    if std::env::var_os("POLYRADIX_LONG").is_some() { 64 } else { 3 }
}
