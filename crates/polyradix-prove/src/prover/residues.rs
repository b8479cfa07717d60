//! Forms modulo p.
//!
//! Each remainder is replaced by its definition. In right code the quotients then cancel or are multiples of p, and what is
//! left is a sum of elements and of products of whole numbers. A carry that is lost stays behind, and fails the proof.

use super::Prover;
use super::atoms::{Class, Kind};
use super::dyadic::Dyadic;
use super::form::Form;
use super::polynomial::Polynomial;
use crate::Result;
use crate::claim::Step;

impl Prover<'_> {
    /// A congruent form, of atoms that have no definition to put in.
    pub fn reduced(&self, form: &Form) -> Form {
        let (mut open, mut done) = (form.clone(), Form::default());
        while let Some((atom, coefficient)) = open.terms.pop_last() {
            let coefficient = self.ring.shortened(coefficient);
            match &self.atoms.all[atom].kind {
                _ if coefficient.is_zero() => {}
                Kind::Remainder(form) | Kind::Equal(form) | Kind::Congruent(form) => open.add(form, &coefficient),
                Kind::Row { residue } => open.add(&Form::constant(residue.clone()), &coefficient),
                &Kind::RowProduct(factor, row) if let Kind::Row { residue } = &self.atoms.all[row].kind => {
                    open.add(&self.atoms.factors[factor].form, &(residue * &coefficient));
                }
                _ => done.add_term(atom, coefficient),
            }
        }
        let terms = done.terms.into_iter().map(|(atom, coefficient)| (atom, self.ring.shortened(coefficient)));
        let terms = terms.filter(|(_, coefficient)| !coefficient.is_zero()).collect();
        Form { terms, constant: self.ring.shortened(open.constant) }
    }

    /// The polynomial that a form is congruent to.
    pub fn polynomial(&mut self, form: &Form) -> Result<Polynomial> {
        let Form { terms, constant } = self.reduced(form);
        let (mut sum, mut products) =
            (Polynomial::default().plus(&Polynomial::one(), &constant, &self.ring), Vec::new());
        for (atom, coefficient) in terms {
            match self.atoms.all[atom].kind {
                Kind::Element(index) => {
                    sum = sum.plus(
                        &Polynomial::variable(index),
                        &coefficient.shifted(self.claim.table.shift),
                        &self.ring,
                    );
                }
                Kind::Product(..) => products.push((atom, coefficient)),
                Kind::Quotient(_) => return Err("a carry may be lost".into()),
                _ => return Err("a word is out of place".into()),
            }
        }
        for (coefficient, [a, b]) in self.atoms.gathered(&products, &self.ring) {
            let product = self.class_polynomial(a)?.times(&self.class_polynomial(b)?, &self.ring);
            sum = sum.plus(&product, &coefficient, &self.ring);
        }
        Ok(sum)
    }

    fn class_polynomial(&mut self, class: Class) -> Result<Polynomial> {
        if let Some(known) = self.class_polynomials.get(&class) {
            return Ok(known.clone());
        }
        let polynomial = self.polynomial(&self.atoms.form_of(&class))?;
        Ok(self.class_polynomials.entry(class).or_insert(polynomial).clone())
    }

    /// The polynomial of each step of the formula. Variable i is the i-th element that it loads.
    pub fn formula(&self) -> Vec<Polynomial> {
        let (mut all, mut loads, ring) = (Vec::<Polynomial>::new(), 0.., &self.ring);
        for step in &self.claim.routine.steps {
            all.push(match *step {
                Step::Load(_) => Polynomial::variable(loads.next().expect("the count has no end")),
                Step::Zero => Polynomial::default(),
                Step::Add(a, b) => all[a].clone().plus(&all[b], &1.into(), ring),
                Step::Sub(a, b) => all[a].clone().plus(&all[b], &(-1).into(), ring),
                Step::Mul(a, b) => all[a].times(&all[b], ring),
                Step::Half(a) => Polynomial::default().plus(&all[a], &Dyadic::two_to(-1), ring),
                Step::Times(a, k) => Polynomial::default().plus(&all[a], &k.into(), ring),
            });
        }
        all
    }
}
