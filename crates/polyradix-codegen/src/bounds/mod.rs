//! The bounds pass: from a program over a field to steps on integers, each with the interval that it lies in.
//!
//! [`BoundedPlan::push`] works out an interval and refuses a step whose operands could overflow it. [`BoundedPlan::of`]
//! chooses where to reduce, and can only add steps through `push`.

mod reduce;

use crate::interval::two_to;
use crate::{Interval, Modulus, Place};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Signed;
use std::fmt;

/// How a back end keeps the elements of one field.
#[derive(Clone, Debug)]
pub struct Representation {
    pub modulus: Modulus,
    /// Its value, or the largest that it can have.
    pub p: BigInt,
    /// The element x is an integer congruent to x·2^shift.
    pub shift: usize,
    /// The bits in all its limbs.
    pub width: usize,
    /// The most that an element in memory may be. None is negative.
    pub stored: BigInt,
    /// The most that an operand may be. That is the same, except in the subroutines for products.
    pub loaded: BigInt,
    /// The most that a factor may be. None is negative.
    pub factor: BigInt,
    /// The magnitude up to which a sum is left as it is.
    pub room: BigInt,
    /// The most that a product is, if the back end makes it in one step.
    pub product: Option<BigInt>,
    /// Whether the back end can [`IntegerStep::Fold`].
    pub folds: bool,
}

/// One operation on the integers of earlier steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IntegerStep {
    /// What a place holds at the start.
    Load(Place),
    /// Writes a place.
    Store(Place, usize),
    /// This multiple of p.
    Multiple(u64),
    Add(usize, usize),
    Sub(usize, usize),
    /// a/2, after adding p to an odd a.
    Half(usize),
    /// a·k.
    Times(usize, u32),
    /// a·b, at twice the width.
    Mul(usize, usize),
    /// a/2^shift, after adding the multiple of p that makes this exact; or subtracting it, if p's lowest word is 1.
    Montgomery(usize),
    /// a, with the bits from this one up replaced by their multiple of 2^bit modulo p.
    Fold(usize, usize),
    /// Some integer congruent to a·b/2^shift, within [`Representation::product`].
    Product(usize, usize),
    /// The same for a·k, where the shift is 0.
    ShortProduct(usize, u32),
    /// a, plus this multiple of p times 2^bits if it is negative.
    AddIfNegative(usize, u64, usize),
    /// a, less this multiple of p unless that is negative.
    SubIfAbove(usize, u64),
}

impl IntegerStep {
    /// The steps that it reads.
    pub fn inputs(&self) -> Vec<usize> {
        match *self {
            Self::Load(_) | Self::Multiple(_) => Vec::new(),
            Self::Add(a, b) | Self::Sub(a, b) | Self::Mul(a, b) | Self::Product(a, b) => vec![a, b],
            Self::Store(_, a) | Self::Half(a) | Self::Montgomery(a) | Self::Fold(a, _) => vec![a],
            Self::AddIfNegative(a, ..) | Self::SubIfAbove(a, _) => vec![a],
            Self::Times(a, _) | Self::ShortProduct(a, _) => vec![a],
        }
    }
}

/// Why code cannot be generated: something could be too large for where it goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overflow(pub String);

impl fmt::Display for Overflow {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Overflow {}

impl Representation {
    /// Nothing, if `value` lies between 0 and `limit`, which is what a `role` may be.
    pub(crate) fn require(&self, role: &str, value: &Interval, limit: &BigInt) -> Result<(), Overflow> {
        let [lo, hi, most] = [value.lo.div_floor(&self.p), value.hi.div_ceil(&self.p), limit / &self.p];
        let refusal = || Overflow(format!("{role} lies between {lo}p and {hi}p, and must lie between 0 and {most}p"));
        value.is_within(limit).then_some(()).ok_or_else(refusal)
    }

    /// 2^bit modulo p.
    pub(crate) fn excess(&self, bit: usize) -> BigInt {
        two_to(bit) % &self.p
    }

    /// The interval of a/2 for an `a` in this one.
    pub(crate) fn half(&self, a: &Interval) -> Interval {
        (a + &Interval::up_to(self.p.clone())).shifted_down(1)
    }

    /// The interval of an `a` ≥ 0 whose bits from `bit` up are folded. The largest high part has a short low part.
    pub(crate) fn folded(&self, a: &Interval, bit: usize) -> Interval {
        let (c, top) = (self.excess(bit), &a.hi >> bit);
        let with_top = &a.hi - (&top << bit) + &top * &c;
        Interval::up_to(if top == BigInt::ZERO { with_top } else { with_top.max(two_to(bit) - 1 + (top - 1) * c) })
    }
}

/// Steps whose intervals have been checked.
#[derive(Clone, Debug)]
pub struct BoundedPlan<'r> {
    representation: &'r Representation,
    steps: Vec<(IntegerStep, Interval)>,
}

impl<'r> BoundedPlan<'r> {
    /// The plan of these steps, unless one could overflow.
    pub fn from_steps(representation: &'r Representation, steps: &[IntegerStep]) -> Result<Self, Overflow> {
        let mut plan = Self { representation, steps: Vec::new() };
        steps.iter().try_for_each(|step| plan.push(step.clone()).map(drop))?;
        Ok(plan)
    }

    /// The steps in order, each with its interval.
    pub fn steps(&self) -> &[(IntegerStep, Interval)] {
        &self.steps
    }

    fn interval(&self, step: usize) -> &Interval {
        &self.steps[step].1
    }

    /// Adds a step and returns its number, unless it could overflow.
    fn push(&mut self, step: IntegerStep) -> Result<usize, Overflow> {
        let (r, of) = (self.representation, |step: &usize| self.interval(*step));
        let factors = |a, b| [a, b].into_iter().try_for_each(|x| r.require("a factor", of(x), &r.factor));
        let interval = match &step {
            IntegerStep::Load(_) => Interval::up_to(r.loaded.clone()),
            IntegerStep::Store(_, a) => r.require("a stored element", of(a), &r.stored).map(|()| of(a).clone())?,
            IntegerStep::Multiple(k) => Interval::only(&r.p * k),
            IntegerStep::Add(a, b) => of(a) + of(b),
            IntegerStep::Sub(a, b) => of(a) - of(b),
            IntegerStep::Half(a) => r.half(of(a)),
            IntegerStep::Times(a, k) => factors(a, a).map(|()| of(a).times(&(*k).into()))?,
            IntegerStep::Mul(a, b) => factors(a, b).map(|()| Interval::up_to(&of(a).hi * &of(b).hi))?,
            IntegerStep::Product(a, b) => {
                factors(a, b).map(|()| Interval::up_to(r.product.clone().expect("the back end makes products")))?
            }
            IntegerStep::ShortProduct(a, _) => {
                let most = r.product.clone().filter(|_| r.shift == 0).expect("the back end makes plain products");
                factors(a, a).map(|()| Interval::up_to(most))?
            }
            IntegerStep::Montgomery(a) => {
                r.require("a double-width product", of(a), &two_to(2 * r.width + 1))?;
                let high = of(a).hi.div_ceil(&two_to(r.shift));
                match r.modulus.unit() {
                    Some(1) => Interval { lo: -&r.p, hi: high },
                    _ => Interval::up_to(high + &r.p),
                }
            }
            IntegerStep::Fold(a, bit) => {
                r.require("what is folded", of(a), &two_to(2 * r.width)).map(|()| r.folded(of(a), *bit))?
            }
            IntegerStep::AddIfNegative(a, k, bits) => {
                let m = (&r.p * k) << bits;
                Interval { lo: (&of(a).lo + &m).min(BigInt::ZERO), hi: of(a).hi.clone().max(m) }
            }
            IntegerStep::SubIfAbove(a, k) => {
                r.require("what is compared", of(a), &two_to(r.width + 64))?;
                Interval::up_to((&of(a).hi - &r.p * k).max(&r.p * k))
            }
        };
        let whole = two_to(2 * r.width + 1);
        if interval.lo.abs().max(interval.hi.abs()) > whole {
            return Err(Overflow(format!("{step:?} is wider than a product")));
        }
        self.steps.push((step, interval));
        Ok(self.steps.len() - 1)
    }

    /// Runs the steps on integers, with the modulus `p`, and returns the value of each. `product` gives what the back
    /// end makes of two factors.
    pub fn evaluate(
        &self,
        p: &BigInt,
        load: impl Fn(Place) -> BigInt,
        product: impl Fn(&BigInt, &BigInt) -> BigInt,
    ) -> Vec<BigInt> {
        let (r, mut values) = (self.representation, Vec::<BigInt>::new());
        let radix = two_to(r.shift);
        for (step, _) in &self.steps {
            let value = match *step {
                IntegerStep::Load(place) => load(place),
                IntegerStep::Store(_, a) => values[a].clone(),
                IntegerStep::Multiple(k) => p * k,
                IntegerStep::Add(a, b) => &values[a] + &values[b],
                IntegerStep::Sub(a, b) => &values[a] - &values[b],
                IntegerStep::Half(a) => (&values[a] + p * u8::from(values[a].is_odd())) >> 1,
                IntegerStep::Times(a, k) => &values[a] * k,
                IntegerStep::Mul(a, b) => &values[a] * &values[b],
                IntegerStep::Product(a, b) => product(&values[a], &values[b]),
                IntegerStep::ShortProduct(a, k) => product(&values[a], &k.into()),
                IntegerStep::Montgomery(a) => {
                    let p = if r.modulus.unit() == Some(1) { -p } else { p.clone() };
                    let q = (-&values[a] * p.mod_floor(&radix).modinv(&radix).expect("p is odd")).mod_floor(&radix);
                    (&values[a] + q * p) >> r.shift
                }
                IntegerStep::Fold(a, bit) => &values[a] % two_to(bit) + (&values[a] >> bit) * r.excess(bit),
                IntegerStep::AddIfNegative(a, k, bits) => {
                    &values[a] + ((p * k) << bits) * u8::from(values[a].is_negative())
                }
                IntegerStep::SubIfAbove(a, k) => &values[a] - p * k * u8::from(values[a] >= p * k),
            };
            values.push(value);
        }
        values
    }
}
