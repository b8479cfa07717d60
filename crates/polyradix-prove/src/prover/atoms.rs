//! The integer unknowns of a proof, and what is known of each.

use super::dyadic::{Dyadic, Ring};
use super::form::{AtomId, Form, Value, product_range};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

/// A bound that is linear in the modulus: `base` at the least modulus, and `rise` more at the greatest.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub base: Dyadic,
    pub rise: Dyadic,
}

impl Line {
    pub fn flat(base: Dyadic) -> Self {
        Self { base, rise: Dyadic::ZERO }
    }

    pub fn through(base: Dyadic, end: &Dyadic) -> Self {
        Self { rise: end - &base, base }
    }

    pub fn end(&self) -> Dyadic {
        &self.base + &self.rise
    }

    pub fn highest(&self) -> Dyadic {
        if self.rise.is_negative() { self.base.clone() } else { self.end() }
    }

    pub fn times(&self, factor: &Dyadic) -> Self {
        Self { base: &self.base * factor, rise: &self.rise * factor }
    }

    pub fn negated(&self) -> Self {
        self.times(&(-1).into())
    }

    pub fn add(&mut self, other: &Self, factor: &Dyadic) {
        for (own, other) in [(&mut self.base, &other.base), (&mut self.rise, &other.rise)] {
            if !other.is_zero() {
                *own = &*own + &(other * factor);
            }
        }
    }

    /// A line that is nowhere below either.
    pub fn over(&self, other: &Self) -> Self {
        Self::through((&self.base).max(&other.base).clone(), &self.end().max(other.end()))
    }
}

/// The index of a value that has been multiplied.
pub type FactorId = usize;

pub enum Kind {
    /// Nothing but its bounds.
    Free,
    /// One of the elements that the formula loads, by its place among them.
    Element(usize),
    /// The modulus, or the row that follows from it. It is congruent to `residue`.
    Row {
        residue: Dyadic,
    },
    /// A limb of such a row.
    RowLimb {
        is_odd: bool,
    },
    /// s − 2^k·q, as this form, in which the next atom is q.
    Remainder(Form),
    /// That q, which is this form (s − r)/2^k.
    Quotient(Form),
    /// It equals this form.
    Equal(Form),
    /// It is congruent to this form.
    Congruent(Form),
    Product(FactorId, FactorId),
    /// A product with the atom of a row or of a limb of one.
    RowProduct(FactorId, AtomId),
}

pub struct Atom {
    pub kind: Kind,
    pub lo: Line,
    pub hi: Line,
}

/// Σ weight·factor: in practice, a number whose limbs have been multiplied.
pub type Class = Vec<(FactorId, Dyadic)>;

#[derive(Default)]
pub struct Atoms {
    pub all: Vec<Atom>,
    pub factors: Vec<Value>,
    factor_ids: HashMap<Rc<Form>, FactorId>,
    products: HashMap<(FactorId, usize, bool), AtomId>,
}

impl Atoms {
    pub fn push(&mut self, kind: Kind, lo: Line, hi: Line) -> Value {
        let (least, most) = (-&lo.negated().highest(), hi.highest());
        self.all.push(Atom { kind, lo, hi });
        Value::new(Form::atom(self.all.len() - 1), least, most)
    }

    pub fn between(&mut self, kind: Kind, lo: &Dyadic, hi: &Dyadic) -> Value {
        self.push(kind, Line::flat(lo.clone()), Line::flat(hi.clone()))
    }

    /// The top limb of `number`, below which it has these.
    pub fn top_limb(number: &Value, low: &[Value], radix: u32) -> Value {
        let rest = number.plus(&Value::of_limbs(low, radix), -1);
        let scale = Dyadic::two_to(-i64::from(radix) * low.len() as i64);
        Value::new(rest.form.times(&scale), &rest.lo * &scale, &rest.hi * &scale)
    }

    fn factor(&mut self, value: &Value) -> FactorId {
        *self.factor_ids.entry(value.form.clone()).or_insert_with(|| {
            self.factors.push(value.clone());
            self.factors.len() - 1
        })
    }

    fn is_row(&self, value: &Value) -> bool {
        value.form.terms.keys().all(|&atom| matches!(self.all[atom].kind, Kind::Row { .. } | Kind::RowLimb { .. }))
    }

    /// a·b. What it records of the intervals of a and b must hold in every case.
    pub fn product(&mut self, a: &Value, b: &Value) -> Value {
        let [lo, hi] = product_range([&a.lo, &a.hi], [&b.lo, &b.hi]);
        let (a, b) = if self.is_row(a) { (b, a) } else { (a, b) };
        let x = self.factor(a);
        let mut form = Form::default();
        // Term by term, the limbs of a row add up to one product with the row.
        if self.is_row(b) && !self.factors[x].lo.is_negative() {
            form.add(&a.form, &b.form.constant);
            for (&row, coefficient) in &b.form.terms {
                let atom = *self.products.entry((x, row, true)).or_insert_with(|| {
                    let hi = self.all[row].hi.times(&a.hi);
                    self.all.push(Atom { kind: Kind::RowProduct(x, row), lo: Line::default(), hi });
                    self.all.len() - 1
                });
                form.add_term(atom, coefficient.clone());
            }
        } else {
            let y = self.factor(b);
            form = Form::atom(*self.products.entry((x.min(y), x.max(y), false)).or_insert_with(|| {
                self.all.push(Atom {
                    kind: Kind::Product(x, y),
                    lo: Line::flat(lo.clone()),
                    hi: Line::flat(hi.clone()),
                });
                self.all.len() - 1
            }));
        }
        Value::new(form, lo, hi)
    }

    pub fn form_of(&self, class: &Class) -> Form {
        let mut form = Form::default();
        class.iter().for_each(|(factor, weight)| form.add(&self.factors[*factor].form, weight));
        form
    }

    /// The same sum of products as Σ coefficient·A·B over classes. A class gathers the factors whose rows in the symmetric
    /// matrix of the sum are proportional, so the n² products of two numbers' limbs become one.
    pub fn gathered(&self, products: &[(AtomId, Dyadic)], ring: &Ring) -> Vec<(Dyadic, [Class; 2])> {
        let mut matrix = BTreeMap::<FactorId, BTreeMap<FactorId, Dyadic>>::new();
        for (atom, coefficient) in products {
            let Kind::Product(x, y) = self.all[*atom].kind else { unreachable!("only products are gathered") };
            let entry = coefficient.shifted(if x == y { 0 } else { -1 });
            matrix.entry(x).or_default().insert(y, entry.clone());
            matrix.entry(y).or_default().insert(x, entry);
        }
        let mut classes: Vec<Class> = Vec::new();
        for (&factor, row) in &matrix {
            let ratio = |class: &Class| {
                let first = Some(&matrix[&class[0].0]).filter(|first| first.keys().eq(row.keys()))?;
                let ratio = ring.divided(row.values().next()?, first.values().next()?)?;
                let agrees = |(a, b): (&Dyadic, &Dyadic)| ring.shortened(a - &(b * &ratio)).is_zero();
                row.values().zip(first.values()).all(agrees).then(|| ring.canonical(ratio))
            };
            match classes.iter_mut().find_map(|class| Some((ratio(class)?, class))) {
                Some((ratio, class)) => class.push((factor, ratio)),
                None => classes.push(vec![(factor, 1.into())]),
            }
        }
        let mut sum = Vec::new();
        for (i, a) in classes.iter().enumerate() {
            for (j, b) in classes.iter().enumerate().skip(i) {
                let entry = matrix[&a[0].0].get(&b[0].0);
                sum.extend(entry.map(|entry| (entry.shifted(i32::from(i != j)), [a.clone(), b.clone()])));
            }
        }
        sum
    }
}
