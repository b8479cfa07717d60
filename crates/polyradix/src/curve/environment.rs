//! The one environment variable that the library reads.

use crate::Error;
use polyradix_engine::kernels::Tier;

#[cfg(feature = "std")]
pub fn tier_from_environment() -> Result<Tier, Error> {
    let value = std::env::var_os("POLYRADIX_BACKEND").unwrap_or_default();
    let name = value.to_string_lossy();
    match Tier::ALL.iter().find(|(_, known)| known.eq_ignore_ascii_case(name.trim())) {
        Some((tier, _)) => Ok(*tier),
        None if name.is_empty() => Ok(Tier::Native),
        None => Err(Error::Curve(alloc::format!(
            "POLYRADIX_BACKEND must be portable, scalar, avx2 or native, not {}",
            polyradix_engine::quoted(&name)
        ))),
    }
}

/// Without `std` there is no environment.
#[cfg(not(feature = "std"))]
pub fn tier_from_environment() -> Result<Tier, Error> {
    Ok(Tier::Native)
}

/// Nothing, unless `POLYRADIX_BACKEND` is misspelt. Making a curve gives the same error; this lets a program report it at
/// its start.
#[cfg(feature = "std")]
pub fn check_environment() -> Result<(), Error> {
    tier_from_environment().map(drop)
}
