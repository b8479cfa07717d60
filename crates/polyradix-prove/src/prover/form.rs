//! Linear forms in integer unknowns, and values: forms with an interval.

use super::dyadic::Dyadic;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The index of an unknown. A later one is defined by earlier ones.
pub type AtomId = usize;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Form {
    /// No coefficient is 0.
    pub terms: BTreeMap<AtomId, Dyadic>,
    pub constant: Dyadic,
}

impl Form {
    pub fn constant(constant: Dyadic) -> Self {
        Self { terms: BTreeMap::new(), constant }
    }

    pub fn atom(atom: AtomId) -> Self {
        Self { terms: [(atom, 1.into())].into(), constant: Dyadic::ZERO }
    }

    pub fn latest(&self) -> Option<AtomId> {
        self.terms.last_key_value().map(|(&atom, _)| atom)
    }

    pub fn add_term(&mut self, atom: AtomId, coefficient: Dyadic) {
        let sum = self.terms.remove(&atom).map_or_else(|| coefficient.clone(), |old| &old + &coefficient);
        if !sum.is_zero() {
            self.terms.insert(atom, sum);
        }
    }

    /// Adds `factor` times `other`.
    pub fn add(&mut self, other: &Self, factor: &Dyadic) {
        other.terms.iter().for_each(|(&atom, coefficient)| self.add_term(atom, coefficient * factor));
        self.constant = &self.constant + &(&other.constant * factor);
    }

    pub fn plus(&self, other: &Self, factor: &Dyadic) -> Self {
        let mut sum = self.clone();
        sum.add(other, factor);
        sum
    }

    pub fn times(&self, factor: &Dyadic) -> Self {
        Self::default().plus(self, factor)
    }

    pub fn offset(&self, by: &Dyadic) -> Self {
        Self { terms: self.terms.clone(), constant: &self.constant + by }
    }
}

/// An integer that equals `form`, and lies from `lo` to `hi`.
#[derive(Clone, Debug)]
pub struct Value {
    pub form: Rc<Form>,
    pub lo: Dyadic,
    pub hi: Dyadic,
}

impl Value {
    pub fn new(form: Form, lo: Dyadic, hi: Dyadic) -> Self {
        let (lo, hi) = (lo.ceil(), hi.floor());
        match form.terms.is_empty() {
            true => Self::constant(form.constant),
            false if lo == hi => Self::constant(lo),
            false => Self { form: form.into(), lo, hi },
        }
    }

    pub fn constant(constant: impl Into<Dyadic>) -> Self {
        let constant = constant.into();
        Self { form: Form::constant(constant.clone()).into(), lo: constant.clone(), hi: constant }
    }

    /// The same, known also to lie from `lo` to `hi`.
    pub fn within(&self, lo: &Dyadic, hi: &Dyadic) -> Self {
        let (lo, hi) = (lo.max(&self.lo).ceil(), hi.min(&self.hi).floor());
        if lo == hi { Self::constant(lo) } else { Self { form: self.form.clone(), lo, hi } }
    }

    pub fn as_constant(&self) -> Option<&Dyadic> {
        self.form.terms.is_empty().then_some(&self.form.constant)
    }

    pub fn has_two_values(&self) -> bool {
        &self.hi - &self.lo == 1.into()
    }

    /// This plus an integer `factor` times `other`.
    pub fn plus(&self, other: &Self, factor: impl Into<Dyadic>) -> Self {
        let factor = factor.into();
        let (least, most) = if factor.is_negative() { (&other.hi, &other.lo) } else { (&other.lo, &other.hi) };
        Self::new(self.form.plus(&other.form, &factor), &self.lo + &(least * &factor), &self.hi + &(most * &factor))
    }

    pub fn times(&self, factor: impl Into<Dyadic>) -> Self {
        Self::constant(0).plus(self, factor)
    }

    pub fn offset(&self, by: Dyadic) -> Self {
        self.plus(&Self::constant(by), 1)
    }

    /// The number with these limbs, lowest first.
    pub fn of_limbs(limbs: &[Self], radix: u32) -> Self {
        (0..).zip(limbs).fold(Self::constant(0), |sum, (i, limb)| sum.plus(limb, Dyadic::two_to(i * radix)))
    }
}

/// The least and the greatest product of members of two intervals.
pub fn product_range([a, b]: [&Dyadic; 2], [c, d]: [&Dyadic; 2]) -> [Dyadic; 2] {
    let mut corners = [a * c, a * d, b * c, b * d];
    corners.sort();
    let [least, .., most] = corners;
    [least, most]
}
