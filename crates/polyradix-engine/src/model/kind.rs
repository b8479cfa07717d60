//! The models by name.

use crate::{Refusal, quoted, refuse};
use alloc::vec::Vec;
use core::{fmt, str::FromStr};

/// A coordinate model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum ModelKind {
    Jacobian,
    Jacobian3,
    Edwards,
    InvertedEdwards,
    ExtendedEdwards,
    JacobiQuartic,
    JacobiIntersection,
    Hessian,
    Dik3,
    LopezDahab,
    Lambda,
}

impl ModelKind {
    /// Every model, with its name.
    pub const ALL: &[(Self, &str)] = &[
        (Self::Jacobian, "jacobian"),
        (Self::Jacobian3, "jacobian-3"),
        (Self::Edwards, "edwards"),
        (Self::InvertedEdwards, "inverted-edwards"),
        (Self::ExtendedEdwards, "extended-edwards"),
        (Self::JacobiQuartic, "jacobi-quartic"),
        (Self::JacobiIntersection, "jacobi-intersection"),
        (Self::Hessian, "hessian"),
        (Self::Dik3, "3dik"),
        (Self::LopezDahab, "lopez-dahab"),
        (Self::Lambda, "lambda"),
    ];
}

impl fmt::Display for ModelKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(Self::ALL[*self as usize].1)
    }
}

impl FromStr for ModelKind {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        if let Some((kind, _)) = Self::ALL.iter().find(|(_, name)| name.eq_ignore_ascii_case(text.trim())) {
            return Ok(*kind);
        }
        let names: Vec<_> = Self::ALL.iter().map(|(_, name)| *name).collect();
        refuse!("unknown model {}; the models are {}", quoted(text), names.join(", "))
    }
}
