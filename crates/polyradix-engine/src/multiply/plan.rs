//! How a secret is cut into fixed windows, from what is public: its length, and what is known of the point.
//!
//! Every partial sum is an odd multiple of P, and differs from the term that is added to it. So a chord can fail only once
//! those multiples may reach the order of P, and only from there on does a step take the complete addition.

use super::glv::Endomorphism;
use crate::group::{Group, Indices, Mask, in_lane};
use crate::kernels::{MOST_LANES, WipedList};
use crate::limbs::{self, Words};
use crate::recode::regular::{Digit, Windows};
use crate::signed::Factor;

/// The fewest bits in an order that no entry of a table can reach.
const SMALLEST_ORDER: usize = 9;

/// The proven prime order of a subgroup.
#[derive(Clone)]
pub struct GroupOrder {
    pub prime: Words,
    pub endomorphism: Option<Endomorphism>,
}

/// What may be assumed of a point. That is public, even where the point is not.
#[derive(Clone, Copy)]
pub enum Trust<'o> {
    /// Only that it is on the curve, so every addition is a complete one.
    Nothing,
    /// That it lies in this subgroup. It may be the identity.
    Subgroup(&'o GroupOrder),
    /// Nothing, but the caller tests the product. One that met a failing chord comes back as the point at infinity.
    Tested,
}

impl<'o> Trust<'o> {
    /// For a point that may be known to lie in a subgroup.
    pub fn of(subgroup: Option<&'o GroupOrder>) -> Self {
        subgroup.filter(|order| limbs::bit_length(&order.prime) >= SMALLEST_ORDER).map_or(Self::Nothing, Self::Subgroup)
    }

    /// A number of bits such that no positive multiple below 2^bits takes the point to the identity, unless it is that.
    pub fn safe_bits(self) -> usize {
        match self {
            Self::Nothing => 0,
            Self::Subgroup(order) => limbs::bit_length(&order.prime) - 1,
            Self::Tested => usize::MAX,
        }
    }

    pub fn endomorphism(self) -> Option<&'o Endomorphism> {
        if let Self::Subgroup(order) = self { order.endomorphism.as_ref() } else { None }
    }
}

#[derive(Clone)]
pub struct Plan {
    pub width: usize,
    /// The windows of a scalar, and how many of them are added before a chord can fail.
    pub count: usize,
    pub safe: usize,
    /// Whether an addition that can fail is to be a complete one.
    pub mends: bool,
    /// Whether a multiple in a table may be the identity.
    pub has_gaps: bool,
    /// The order of the point, if adding it makes a scalar odd. Otherwise 1 or 2 is added, and a last step takes it away.
    order: Option<Words>,
}

impl Plan {
    /// For `count` windows, of which the first `safe` cannot fail, and a last step.
    pub fn with_correction<G: Group>(trust: Trust, width: usize, count: usize, safe: usize) -> Self {
        let mends = !G::IS_COMPLETE && !matches!(trust, Trust::Tested);
        Self { width, count, safe, mends, has_gaps: mends && matches!(trust, Trust::Nothing), order: None }
    }

    /// For a whole scalar of `bits` bits.
    pub fn whole<G: Group>(trust: Trust, bits: usize, width: usize) -> Self {
        let order = if let Trust::Subgroup(order) = trust { Some(order.prime) } else { None };
        let plan = Self::with_correction::<G>(trust, width, Windows::count(bits, width), trust.safe_bits() / width);
        Self { order: order.filter(|n| limbs::bit_length(n) <= bits), ..plan }
    }

    /// For the two halves of a scalar, each of `bits` bits.
    pub fn halves<G: Group>(trust: Trust, bits: usize, width: usize) -> Self {
        // a + bλ ≡ 0 needs a² − ab + b² ≥ n, so one of them is at least √(n/3).
        Self::with_correction::<G>(
            trust,
            width,
            Windows::count(bits, width),
            (trust.safe_bits() / 2).saturating_sub(2) / width,
        )
    }

    pub fn has_correction(&self) -> bool {
        self.order.is_none()
    }

    /// The entries in a table. Only a correction takes 2P.
    pub fn entries(&self) -> usize {
        Windows::entries(self.width) - usize::from(!self.has_correction())
    }

    pub fn windows(&self, magnitude: &[u64], negative: bool) -> SignedWindows {
        let windows = match &self.order {
            Some(n) => Windows::modulo(magnitude, n, self.width, self.count),
            None => Windows::new(magnitude, self.width, self.count),
        };
        SignedWindows { windows, negative }
    }

    /// The digits of a whole scalar in each lane.
    pub fn digits(&self, scalars: &[Factor]) -> Digits {
        Digits::of(scalars.iter().map(|k| self.windows(k.limbs, k.negative)))
    }
}

pub struct SignedWindows {
    pub windows: Windows,
    pub negative: bool,
}

/// The odd digits of one scalar in each lane.
pub struct Digits(WipedList<SignedWindows, 1>);

/// One digit in each lane, as a table is asked for it.
pub struct Lookup {
    pub indices: Indices,
    pub negative: Mask,
}

impl Digits {
    pub fn of(lanes: impl ExactSizeIterator<Item = SignedWindows>) -> Self {
        Self(WipedList::of(lanes))
    }

    #[inline(always)]
    fn lookup<G: Group>(&self, digit: impl Fn(&Windows) -> Digit) -> Lookup {
        let (mut indices, mut signs) = ([0; MOST_LANES], [false; MOST_LANES]);
        for lane in 0..G::LANES {
            let scalar = in_lane(&self.0, lane);
            let Digit { index, negative } = digit(&scalar.windows);
            (indices[lane], signs[lane]) = (index as u64, negative ^ scalar.negative);
        }
        Lookup { indices, negative: Mask::from_fn(G::LANES, |lane| signs[lane]) }
    }

    #[inline(always)]
    pub fn window<G: Group>(&self, window: usize) -> Lookup {
        self.lookup::<G>(|windows| windows.digit(window))
    }

    /// What takes away the 1 or 2 that made the scalar odd.
    pub fn correction<G: Group>(&self) -> Lookup {
        self.lookup::<G>(|windows| windows.correction().expect("the plan has one"))
    }
}
