//! The models by name.

use super::Formulas;
use crate::recode::Base;
use crate::{Refusal, quoted, refuse};
use alloc::vec::Vec;
use core::{fmt, str::FromStr};

/// A coordinate model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ModelKind {
    Jacobian,
    Jacobian3,
    Edwards,
    InvertedEdwards,
    ExtendedEdwards,
    JacobiQuartic,
    JacobiIntersection,
    Hessian,
    TwistedHessian,
    Dik3,
    LopezDahab,
    Lambda,
    Mu4,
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
        (Self::TwistedHessian, "twisted-hessian"),
        (Self::Dik3, "3dik"),
        (Self::LopezDahab, "lopez-dahab"),
        (Self::Lambda, "lambda"),
        (Self::Mu4, "mu4"),
    ];
}

impl ModelKind {
    /// Whether it is for binary curves.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Lambda | Self::LopezDahab | Self::Mu4)
    }

    /// The small bases for which it has formulas of its own.
    pub fn bases(self) -> &'static [Base] {
        &Base::ALL[..match self {
            Self::Jacobian | Self::Jacobian3 => 4,
            Self::Edwards | Self::InvertedEdwards | Self::ExtendedEdwards => 3,
            Self::JacobiQuartic | Self::JacobiIntersection | Self::Hessian | Self::TwistedHessian | Self::Dik3 => 2,
            Self::LopezDahab | Self::Lambda | Self::Mu4 => 1,
        }]
    }

    /// Its sets of formulas that differ from one another.
    pub fn variants(self) -> &'static [Formulas] {
        match self {
            Self::Jacobian => &[Formulas::Paper, Formulas::Fewest, Formulas::Std, Formulas::Runs, Formulas::CoZ],
            Self::Jacobian3 => &[Formulas::Paper, Formulas::Fewest, Formulas::Std],
            Self::Edwards | Self::InvertedEdwards => &[Formulas::Paper, Formulas::Fewest, Formulas::Squares],
            Self::JacobiIntersection | Self::LopezDahab => &[Formulas::Paper, Formulas::Fewest],
            _ => &[Formulas::Paper],
        }
    }

    /// The field elements that a stored point needs when it is projective, and when it is affine.
    pub fn elements(self) -> [usize; 2] {
        match self {
            Self::Jacobian | Self::Jacobian3 | Self::Dik3 => [5, 2],
            Self::Edwards | Self::InvertedEdwards | Self::TwistedHessian | Self::LopezDahab | Self::Lambda => [3, 2],
            Self::Mu4 => [4, 2],
            Self::ExtendedEdwards => [4, 3],
            Self::JacobiQuartic => [6, 3],
            Self::JacobiIntersection => [6, 4],
            Self::Hessian => [9, 5],
        }
    }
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
