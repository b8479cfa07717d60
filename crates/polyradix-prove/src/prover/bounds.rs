//! Upper bounds on forms.
//!
//! A form is rewritten from its latest atom back, each quotient by its definition. Along a carry chain the carries then
//! cancel, and what is left are whole numbers. Every stage equals the form, so the intervals of its atoms give a bound, and
//! the best is kept. The order of the rewriting affects only how good that is.

use super::Prover;
use super::atoms::{Atoms, Class, Kind, Line};
use super::dyadic::{Dyadic, Ring};
use super::form::{AtomId, Form, Value, product_range};
use std::collections::BTreeMap;

/// Two upper bounds, each of which holds for every modulus.
#[derive(Clone)]
pub struct Bound {
    /// The one that is best for a small modulus.
    pub line: Line,
    pub flat: Dyadic,
}

impl Bound {
    fn offer(&mut self, line: &Line) {
        let highest = line.highest();
        if highest < self.flat {
            self.flat = highest;
        }
        if (&line.base, &line.rise) < (&self.line.base, &self.line.rise) {
            self.line = line.clone();
        }
    }

    fn is_below(&self, goal: Option<&Dyadic>) -> bool {
        goal.is_some_and(|goal| self.flat < *goal)
    }
}

/// A form on its way back.
#[derive(Clone, Default)]
struct Stage {
    /// The terms that may still be rewritten.
    open: BTreeMap<AtomId, Dyadic>,
    products: BTreeMap<AtomId, Dyadic>,
    /// The bound from the intervals of all terms, open or not.
    total: Line,
}

/// The end of an atom's interval at which a term with this coefficient is greatest.
fn worst<'a>(atoms: &'a Atoms, atom: AtomId, coefficient: &Dyadic) -> &'a Line {
    if coefficient.is_negative() { &atoms.all[atom].lo } else { &atoms.all[atom].hi }
}

impl Stage {
    fn add(&mut self, atoms: &Atoms, form: &Form, factor: &Dyadic) {
        self.total.add(&Line::flat(form.constant.clone()), factor);
        for (&atom, coefficient) in &form.terms {
            let terms =
                if matches!(atoms.all[atom].kind, Kind::Product(..)) { &mut self.products } else { &mut self.open };
            let mut sum = coefficient * factor;
            if let Some(old) = terms.remove(&atom) {
                self.total.add(worst(atoms, atom, &old), &-&old);
                sum = &sum + &old;
            }
            if !sum.is_zero() {
                self.total.add(worst(atoms, atom, &sum), &sum);
                terms.insert(atom, sum);
            }
        }
    }
}

impl Prover<'_> {
    /// A bound in the present case. The search stops once it is below `goal`.
    pub fn upper(&mut self, form: &Form, goal: Option<&Dyadic>) -> Bound {
        self.upper_given(form, goal, &self.assumed.clone())
    }

    /// The same where the `zeros` are 0.
    fn upper_given(&mut self, form: &Form, goal: Option<&Dyadic>, zeros: &[Form]) -> Bound {
        let mut stage = Stage::default();
        stage.add(&self.atoms, form, &1.into());
        let mut best = Bound { flat: stage.total.highest(), line: stage.total.clone() };
        self.descend(stage, goal, zeros, &mut best);
        best
    }

    fn descend(&mut self, mut stage: Stage, goal: Option<&Dyadic>, mut zeros: &[Form], best: &mut Bound) {
        best.offer(&stage.total);
        while !best.is_below(goal) {
            let Some((&atom, coefficient)) = stage.open.last_key_value() else {
                return self.bound_products(stage, best);
            };
            // Any multiple of a zero may be added. The one that cancels this atom is tried, and so is none.
            while let [earlier @ .., zero] = zeros
                && zero.latest() >= Some(atom)
            {
                zeros = earlier;
                let zero = self.rewritten_down_to(zero, atom);
                if let Some(ratio) = zero.terms.get(&atom).and_then(|own| Ring::EXACT.divided(coefficient, own)) {
                    let mut other = stage.clone();
                    other.add(&self.atoms, &zero, &-&ratio);
                    self.descend(other, goal, zeros, best);
                }
            }
            let (_, coefficient) = stage.open.pop_last().expect("it was just seen");
            if let Kind::Quotient(definition) | Kind::Equal(definition) = &self.atoms.all[atom].kind {
                stage.total.add(worst(&self.atoms, atom, &coefficient), &-&coefficient);
                stage.add(&self.atoms, definition, &coefficient);
                best.offer(&stage.total);
            }
        }
    }

    /// The same form with no quotient after `atom`.
    fn rewritten_down_to(&self, form: &Form, atom: AtomId) -> Form {
        let (mut form, mut below) = (form.clone(), self.atoms.all.len());
        while let Some((&latest, _)) = form.terms.range(atom + 1..below).next_back() {
            below = latest;
            if let Kind::Quotient(definition) | Kind::Equal(definition) = &self.atoms.all[latest].kind {
                let coefficient = form.terms.remove(&latest).expect("it was just seen");
                form.add(definition, &coefficient);
            }
        }
        form
    }

    /// Bounds the products of limbs by those of the numbers that they make up.
    fn bound_products(&mut self, Stage { products, mut total, .. }: Stage, best: &mut Bound) {
        let products: Vec<_> = products.into_iter().collect();
        for (atom, coefficient) in &products {
            total.add(worst(&self.atoms, *atom, coefficient), &-coefficient);
        }
        for (coefficient, classes) in self.atoms.gathered(&products, &Ring::EXACT) {
            let [[a_below, a], [b_below, b]] = classes.map(|class| self.class_bounds(class));
            let (a_lo, b_lo) = (-&a_below.flat, -&b_below.flat);
            let [least, most] = product_range([&a_lo, &a.flat], [&b_lo, &b.flat]);
            let is_convex = [&a_lo, &b_lo, &a.line.rise, &b.line.rise].iter().all(|x| !x.is_negative());
            let line = match coefficient.is_negative() {
                true => Line::flat(least),
                // The product of two rising lines lies below its chord.
                false if is_convex => Line::through(&a.line.base * &b.line.base, &(&a.line.end() * &b.line.end())),
                false => Line::flat(most),
            };
            total.add(&line, &coefficient);
        }
        best.offer(&total);
    }

    /// The bounds on the negative of a class and on the class. They are kept, so they assume no case.
    fn class_bounds(&mut self, class: Class) -> [Bound; 2] {
        if let Some(known) = self.class_bounds.get(&class) {
            return known.clone();
        }
        let form = self.atoms.form_of(&class);
        let (negated, barely_positive) = (form.times(&(-1).into()), Dyadic::two_to(-1024));
        let mut bounds = [self.upper_given(&negated, Some(&barely_positive), &[]), self.upper_given(&form, None, &[])];
        if let [(factor, _)] = class[..] {
            let Value { lo, hi, .. } = &self.atoms.factors[factor];
            bounds[0].offer(&Line::flat(-lo));
            bounds[1].offer(&Line::flat(hi.clone()));
        }
        self.class_bounds.entry(class).or_insert(bounds).clone()
    }

    /// The value with a better interval, which is sought only until it lies from `lo` to `hi`.
    pub fn narrowed(&mut self, value: &Value, lo: &Dyadic, hi: &Dyadic) -> Value {
        let (mut least, mut most) = (value.lo.clone(), value.hi.clone());
        if least < *lo {
            least = -&self.upper(&value.form.times(&(-1).into()), Some(&(&1.into() - lo))).flat;
        }
        if most > *hi {
            most = self.upper(&value.form, Some(&(hi + &1.into()))).flat;
        }
        value.within(&least, &most)
    }
}
