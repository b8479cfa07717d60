//! The point operations by name, so that running a formula and tracing it are one call.

use crate::{Arithmetic, Base, Coordinates, Point};

/// An operation on a point P and, for the additions, a point Q.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// base·P.
    Scale(Base),
    /// base·P for an addition, leaving in P what was computed of it.
    ScaleKeeping(Base),
    Add,
    /// P + Q, leaving in both what was computed of them.
    AddKeeping,
    /// 2P + Q.
    DoubleAdd,
    /// P + Q for an affine Q.
    AddAffine,
    /// 2P + Q for an affine Q.
    DoubleAddAffine,
}

impl Operation {
    pub const COUNT: usize = 14;

    /// Its place among them. The multiples that get no routines share the last.
    #[inline(always)]
    pub const fn index(self) -> usize {
        match self {
            Self::Scale(base) | Self::ScaleKeeping(base) if base as usize >= Base::SMALL.len() => 13,
            Self::Scale(base) => base as usize,
            Self::ScaleKeeping(base) => 4 + base as usize,
            Self::Add => 8,
            Self::AddKeeping => 9,
            Self::DoubleAdd => 10,
            Self::AddAffine => 11,
            Self::DoubleAddAffine => 12,
        }
    }

    /// Runs the formula, if `system` has one. An affine Q has been lifted, and a multiple ignores Q.
    #[inline(always)]
    pub fn apply<F: Arithmetic, C: Coordinates<F>>(
        self,
        system: &C,
        f: &F,
        p: &mut Point<C::Slots>,
        q: &mut Point<C::Slots>,
    ) -> Option<Point<C::Slots>> {
        match self {
            Self::Scale(base) => system.scale(f, p, base),
            Self::ScaleKeeping(base) => system.scale_for_addition(f, p, base),
            Self::Add | Self::AddKeeping | Self::AddAffine => Some(system.add(f, p, q)),
            Self::DoubleAdd | Self::DoubleAddAffine => Some(system.double_add(f, p, q)),
        }
    }
}
