//! The one environment variable that the library reads.

use crate::Error;
use polyradix_engine::kernels::Tier;
use polyradix_engine::quoted;

/// The tier that `POLYRADIX_BACKEND` names.
pub fn tier_from_environment() -> Result<Tier, Error> {
    let value = std::env::var_os("POLYRADIX_BACKEND").unwrap_or_default();
    let name = value.to_string_lossy();
    match Tier::ALL.iter().find(|(_, known)| known.eq_ignore_ascii_case(name.trim())) {
        Some((tier, _)) => Ok(*tier),
        None if name.is_empty() => Ok(Tier::Native),
        None => Err(Error::Curve(format!(
            "POLYRADIX_BACKEND must be portable, scalar, avx2 or native, not {}",
            quoted(&name)
        ))),
    }
}
