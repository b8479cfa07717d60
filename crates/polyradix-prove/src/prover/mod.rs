//! Proves that a circuit's results lie in their ranges and are congruent to a formula.
//!
//! Every word is an exact linear form in integer unknowns, its atoms: the inputs, the quotient and the remainder of each
//! division by a power of 2, and each product of two words. All arithmetic is exact, and there is no search that could time out.

mod atoms;
mod bounds;
mod candidates;
mod cases;
mod digits;
mod division;
mod dyadic;
mod form;
mod polynomial;
mod residues;
mod words;

use crate::Result;
use crate::circuit::{Node, Op};
use crate::claim::{BackEnd, Claim, Place, Range, Row, WordAt};
use crate::machine::Goal;
use atoms::{Atoms, Class, Kind, Line};
use bounds::Bound;
use division::Division;
use dyadic::{Dyadic, Ring};
use form::{Form, Value};
use polynomial::Polynomial;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use words::{InversePair, Uses};

struct Prover<'a> {
    claim: Claim<'a>,
    goal: &'a Goal,
    /// The bits from one limb to the next.
    radix: u32,
    ring: Ring,
    modulus: Value,
    inverse_pair: Option<InversePair>,
    uses: Uses,
    atoms: Atoms,
    inputs: HashMap<WordAt, Value>,
    /// The digits of the inputs, by their word and whether they are its high half.
    input_halves: HashMap<(WordAt, bool), Value>,
    /// Of each node so far.
    meanings: Vec<Value>,
    /// The forms that are 0 in the present case.
    assumed: Vec<Form>,
    divisions: HashMap<(Rc<Form>, u32), Division>,
    divisions_in_case: HashMap<(Rc<Form>, u32), Division>,
    /// The top words of the numbers that were worked out by cases.
    summarised: HashSet<Node>,
    class_bounds: HashMap<Class, [Bound; 2]>,
    class_polynomials: HashMap<Class, Polynomial>,
}

impl<'a> Prover<'a> {
    fn new(claim: Claim<'a>, goal: &'a Goal) -> Self {
        let (table, mut atoms) = (claim.table, Atoms::default());
        let lowest = |row| table.rows().into_iter().find(|(own, _)| *own == row).map(|(_, words)| words[0]);
        let inverse_pair =
            lowest(Row::Inverse).zip(lowest(Row::Multiple(1))).map(|(n, m)| InversePair { n, m, bits: table.radix() });
        let any = Line::through(3.into(), &Dyadic::ones(table.bits));
        let modulus = match table.modulus() {
            Some(p) => Value::constant(p),
            None => atoms.push(Kind::Row { residue: Dyadic::ZERO }, any.clone(), any),
        };
        Self {
            claim,
            goal,
            radix: table.radix(),
            ring: Ring(table.modulus()),
            modulus,
            inverse_pair,
            uses: Uses::of(&goal.circuit, inverse_pair),
            atoms,
            inputs: HashMap::new(),
            input_halves: HashMap::new(),
            meanings: Vec::new(),
            assumed: Vec::new(),
            divisions: HashMap::new(),
            divisions_in_case: HashMap::new(),
            summarised: HashSet::new(),
            class_bounds: HashMap::new(),
            class_polynomials: HashMap::new(),
        }
    }

    fn modulus_line(&self) -> Line {
        Line::through(self.modulus.lo.clone(), &self.modulus.hi)
    }

    /// Makes these words the limbs of `number`, each within `lo` and `hi`.
    fn set_limbs(&mut self, words: Vec<WordAt>, number: &Value, [lo, hi]: &[Dyadic; 2], kind: impl Fn(usize) -> Kind) {
        let mut limbs: Vec<_> = (0..words.len() - 1).map(|i| self.atoms.between(kind(i), lo, hi)).collect();
        limbs.push(Atoms::top_limb(number, &limbs, self.radix).within(lo, hi));
        self.inputs.extend(words.into_iter().zip(limbs));
    }

    /// The rows that follow from a modulus that is not known.
    fn declare_rows(&mut self) -> Result<()> {
        let limb = [Dyadic::ZERO, Dyadic::ones(self.radix)];
        for (row, words) in self.claim.table.rows() {
            let number = match row {
                Row::Inverse => self.atoms.between(Kind::RowLimb { is_odd: true }, &limb[0], &limb[1]),
                Row::Half => {
                    let even = self.modulus.offset(1.into());
                    Value::new(even.form.times(&Dyadic::two_to(-1)), even.lo.shifted(-1), even.hi.shifted(-1))
                }
                Row::Scaled => {
                    let residue = Dyadic::two_to(-i64::from(self.radix));
                    self.atoms.push(Kind::Row { residue }, Line::default(), self.modulus_line())
                }
                Row::Multiple(k) => self.modulus.times(k),
            };
            if !number.hi.quotient(self.radix * words.len() as u32).is_zero() {
                return Err(format!("{row:?} does not fit its row"));
            }
            self.set_limbs(words, &number, &limb, |i| Kind::RowLimb { is_odd: i == 0 && row == Row::Multiple(1) });
        }
        Ok(())
    }

    fn declare_elements(&mut self) {
        for (index, place) in self.claim.loads().enumerate() {
            if self.claim.table.back_end == BackEnd::Avx2 {
                self.declare_digits(index, self.claim.words(place, 0).collect());
                continue;
            }
            let Range { constant, multiples, least, most } = self.claim.range(place.0);
            let mut hi = Line::flat(constant.into());
            hi.add(&self.modulus_line(), &multiples.into());
            let number = self.atoms.push(Kind::Element(index), Line::default(), hi);
            self.set_limbs(self.claim.words(place, 0).collect(), &number, &[least.into(), most.into()], |_| Kind::Free);
        }
    }

    /// The number in these words, if it lies in the range for its place.
    fn result(&mut self, place: Place, words: &[Node]) -> Result<Value> {
        let Range { constant, multiples, least, most } = self.claim.range(place.0);
        let mut limbs = Vec::new();
        for &word in words {
            let limb = if least < 0 { self.signed(word) } else { self.unsigned(word) };
            let limb = self.narrowed(&limb, &least.into(), &most.into());
            if limb.lo < least.into() || limb.hi > most.into() {
                return Err("a limb may be out of range".into());
            }
            limbs.push(limb);
        }
        let number = Value::of_limbs(&limbs, self.radix);
        let room = self.modulus.times(multiples).offset(constant.into()).plus(&number, -1);
        for (margin, fault) in [(&number, "it may be negative"), (&room, "it may be too large")] {
            if self.narrowed(margin, &Dyadic::ZERO, &margin.hi).lo.is_negative() {
                return Err(fault.into());
            }
        }
        Ok(number)
    }

    fn check(&mut self, place: Place, words: &[Node], expected: &Polynomial) -> Result<()> {
        let has_digits = self.claim.table.back_end == BackEnd::Avx2;
        let number = if has_digits { self.result_in_digits(words) } else { self.result(place, words) }?;
        let scale = Dyadic::two_to(self.claim.table.shift);
        let difference = self.polynomial(&number.form)?.plus(expected, &-&scale, &self.ring);
        difference.is_zero().then_some(()).ok_or_else(|| "it is not the formula's".into())
    }
}

pub fn prove(claim: Claim, goal: &Goal) -> Result<()> {
    if goal.circuit.ops.contains(&Op::Unknown) {
        return Err("a result depends on a word that has no value, or is another lane's".into());
    }
    let mut prover = Prover::new(claim, goal);
    if claim.table.prime.is_none() {
        prover.declare_rows()?;
    }
    prover.declare_elements();
    let has_chains = !matches!(claim.table.back_end, BackEnd::CortexM0 | BackEnd::Rv32);
    let candidates =
        if has_chains { candidates::find(&goal.circuit, claim.table.limbs, prover.radix) } else { HashMap::new() };
    for node in 0..goal.circuit.ops.len() {
        let meaning = prover.meaning(node);
        prover.meanings.push(meaning);
        if let Some(candidate) = candidates.get(&node) {
            prover.try_candidate(candidate);
        }
    }
    goal.results.iter().filter(|_| !has_chains).for_each(|words| prover.try_result(words));
    let formula = prover.formula();
    for (&(place, step), words) in claim.routine.stores.iter().zip(&goal.results) {
        prover.check(place, words, &formula[step]).map_err(|cause| format!("in its result {place:?}, {cause}"))?;
    }
    Ok(())
}
