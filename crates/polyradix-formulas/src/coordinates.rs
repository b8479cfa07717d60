//! What a coordinate system provides.

use crate::point::Z;
use crate::{Arithmetic, Array, BinaryArithmetic, Fe, Halving, Point};

/// A small prime that has a point formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Base {
    Two,
    Three,
    Five,
    Seven,
    Eleven,
    Thirteen,
    Seventeen,
    Nineteen,
}

impl Base {
    pub const COUNT: usize = 8;
    /// Every base, smallest first.
    pub const ALL: [Self; Self::COUNT] = [
        Self::Two,
        Self::Three,
        Self::Five,
        Self::Seven,
        Self::Eleven,
        Self::Thirteen,
        Self::Seventeen,
        Self::Nineteen,
    ];
    /// Those that can repay their formulas. Only they get routines, and only they enter a search.
    pub const SMALL: [Self; 4] = [Self::Two, Self::Three, Self::Five, Self::Seven];

    /// The prime.
    #[inline(always)]
    pub const fn value(self) -> u32 {
        [2, 3, 5, 7, 11, 13, 17, 19][self as usize]
    }

    pub fn of(value: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|base| base.value() == value)
    }
}

/// Which of a model's formulas to run, where it has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Formulas {
    /// No product is traded for a squaring. Fastest on CPUs, where additions are not free.
    Std,
    /// Those that the papers count with.
    Paper,
    /// The same, but with more squarings where a paper gives two formulas.
    Squares,
    /// The fewest operations known at S = 0.8M.
    Fewest,
    /// `Std`, with aZ⁴ carried through each run of triplings and doublings (Dimitrov, Imbert and Mishra).
    Runs,
    /// `Std`, with dP + Q as P + (… + (P + Q)) by co-Z additions for every odd base (Longa and Gebotys, (6)).
    CoZ,
}

impl Formulas {
    /// Whether they trade products for squarings in Jacobian coordinates.
    #[inline(always)]
    pub fn trade(self) -> bool {
        matches!(self, Self::Paper | Self::Squares | Self::Fewest)
    }

    pub fn are_the_papers(self) -> bool {
        matches!(self, Self::Paper | Self::Squares)
    }
}

/// The formulas of one coordinate system, for generic inputs.
///
/// A formula may fail as long as it leaves Z = 0. It takes a point by `&mut` to leave in it what could be used again.
pub trait Coordinates<F: Arithmetic> {
    type Slots: Array<Item = F::Elem>;
    /// A point with Z = 1, as a table keeps it.
    type Affine: Array<Item = F::Elem>;

    /// Whether it adds along chords: Z = 0 is the identity, no doubling fails, and a sum of two other points has
    /// X = Z = 0 just when they are equal.
    const CHORDS: bool = false;

    /// A name that no system with other formulas has, by which its generated routines are found.
    fn name(&self) -> &'static str;

    /// The curve parameters that the formulas read.
    fn parameters(&self, f: &F) -> [F::Elem; 2] {
        [f.zero(); 2]
    }

    /// P, with its Z known to be 1.
    fn lift(&self, f: &F, p: &Self::Affine) -> Point<Self::Slots>;
    /// P, from the inverse of its Z.
    fn rescale(&self, p: &Point<Self::Slots>, inverse: Fe<F>) -> Self::Affine;
    fn neg(&self, f: &F, p: &Point<Self::Slots>) -> Point<Self::Slots>;
    fn neg_affine(&self, f: &F, p: &Self::Affine) -> Self::Affine;
    /// base·P, or `None` if there is no formula. There is always one for 2.
    fn scale(&self, f: &F, p: &mut Point<Self::Slots>, base: Base) -> Option<Point<Self::Slots>>;
    fn add(&self, f: &F, p: &mut Point<Self::Slots>, q: &mut Point<Self::Slots>) -> Point<Self::Slots>;

    /// base·P, by the formula that suits an addition after it.
    #[inline(always)]
    fn scale_for_addition(&self, f: &F, p: &mut Point<Self::Slots>, base: Base) -> Option<Point<Self::Slots>> {
        self.scale(f, p, base)
    }

    /// Whether there is a formula for 2P + Q, where Q is affine or not.
    #[inline(always)]
    fn merges_doubling(&self, _affine: bool) -> bool {
        false
    }

    /// 2P + Q.
    fn double_add(&self, f: &F, p: &mut Point<Self::Slots>, q: &mut Point<Self::Slots>) -> Point<Self::Slots> {
        self.add(f, &mut self.scale(f, p, Base::Two).expect("there is a doubling"), q)
    }

    /// base·P + Q for an odd base, if there is one formula for that and the last argument gives P and Q.
    #[inline(always)]
    fn multiple_add(
        &self,
        _: &F,
        _: Base,
        _: &dyn Fn() -> Option<[Point<Self::Slots>; 2]>,
    ) -> Option<Point<Self::Slots>> {
        None
    }

    /// Computes what additions of P can use again.
    fn cache(&self, _: &F, _: &mut Point<Self::Slots>) {}

    /// T = XY/Z, in coordinates that have it. This may rescale P. An entry of a table has T from dT and `inverse_d`.
    fn fourth<'f>(&self, _: &'f F, _: &mut Point<Self::Slots>, _inverse_d: &F::Elem) -> Fe<'f, F> {
        unreachable!("these coordinates are three")
    }

    /// P with its T, which is `t` times any `factor`.
    fn with_fourth(&self, _: Point<Self::Slots>, _t: Fe<F>, _factor: Option<Fe<F>>) -> Point<Self::Slots> {
        unreachable!("these coordinates are three")
    }

    /// Brings P to the state in which a running sum is kept between operations.
    #[inline(always)]
    fn settle(&self, _: &F, _: &mut Point<Self::Slots>) {}
}

/// Coordinates on a binary curve, each of which τ squares.
pub trait Koblitz<F: BinaryArithmetic>: Coordinates<F, Affine = [F::Elem; 2]> {
    /// P ← τ^count·P. Cost for three coordinates: 3S each time, or 2S for Z = 1.
    #[inline(always)]
    fn frobenius(f: &F, p: &mut Point<Self::Slots>, count: u32) {
        if p.knows(Z) {
            f.square_each(p.slots.as_mut(), count)
        } else {
            f.square_each(&mut p.slots.as_mut()[..Z], count)
        }
    }

    /// τ^count·P + Q.
    #[inline(always)]
    fn frobenius_add(&self, f: &F, p: &Point<Self::Slots>, count: u32, q: &[F::Elem; 2]) -> Point<Self::Slots> {
        let mut p = *p;
        Self::frobenius(f, &mut p, count);
        self.add(f, &mut p, &mut self.lift(f, q))
    }
}

/// The same formulas on a point of four coordinates, X, Y, Z and one more, all always known.
///
/// This is for hardware that computes four products in the time of one, where depth costs and count does not.
pub trait Packed<F: Arithmetic>: Coordinates<F> {
    /// A point to be added.
    type Entry: Array<Item = F::Elem>;

    /// P with its fourth coordinate.
    fn pack(&self, f: &F, p: &Point<Self::Slots>) -> [F::Elem; 4];
    /// P as a point to be added.
    fn entry(&self, f: &F, p: &Self::Affine) -> Self::Entry;
    /// The same for any P, if an addition gains nothing from Z = 1.
    fn projective_entry(&self, f: &F, p: &[F::Elem; 4]) -> Option<Self::Entry>;
    /// P as a running sum.
    fn lift_entry(&self, f: &F, p: &Self::Entry) -> [F::Elem; 4];
    fn neg_entry(&self, f: &F, p: &Self::Entry) -> Self::Entry;
    /// base·P, or `None` if there is no formula.
    fn scale_packed(&self, f: &F, p: &[F::Elem; 4], base: Base) -> Option<[F::Elem; 4]>;
    /// P + Q.
    fn add_packed(&self, f: &F, p: &[F::Elem; 4], q: &Self::Entry) -> [F::Elem; 4];
}

/// A formula that belongs to no coordinate system's operations, such as a step of a loop over many points. It works in place on
/// `S` elements.
pub trait Formula<const S: usize> {
    /// The name by which its generated routines are found.
    const NAME: &str;
    fn apply<F: Halving>(f: &F, slots: &mut [F::Elem; S]);
}
