//! The curves on which a public key is accepted. No check makes a curve strong, so a key file does not get to choose.

use super::{AnyPublicKey, bad};
use crate::text::Advice;
use crate::{Curve, Error};
use alloc::format;

/// The curves on which a public key from a file is accepted.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum TrustedCurves<'c> {
    /// Those that the library names.
    Named,
    /// One alone.
    Only(&'c Curve),
    /// Whatever the file brings. **Whoever writes the file can then make any signature hold.**
    Any,
}

/// Whether a key file writes the keys of `curve` with the parameters `written`.
fn is_written_as(curve: &Curve, written: &Curve) -> bool {
    curve == written || (curve.field_size() == written.field_size() && curve.for_key_files().as_ref() == Ok(written))
}

impl TrustedCurves<'_> {
    /// Nothing, if the key is on such a curve.
    pub(super) fn check(self, key: &AnyPublicKey) -> Result<(), Error> {
        match (self, key) {
            (Self::Named, AnyPublicKey::Curve(key)) if key.curve().oid().is_none() => {
                if Curve::all().iter().any(|named| is_written_as(named, key.curve())) {
                    return Ok(());
                }
                bad(format!(
                    "the key brings a curve of its own, which could be made for forgery; {}",
                    Advice::SupplyCurve
                ))
            }
            (Self::Only(curve), _) => match key.on_curve()?.curve() {
                own if is_written_as(curve, own) => Ok(()),
                own if own.has_equation_of(curve) => bad(format!(
                    "the key is on another curve: it has the equation of {}, but not its generator",
                    curve.name()
                )),
                own => bad(format!("the key is on another curve: {}, not {}", own.name(), curve.name())),
            },
            _ => Ok(()),
        }
    }
}
