//! Division by a power of 2, of which every carry, shift and half of a product is a case.

use super::Prover;
use super::atoms::Kind;
use super::dyadic::Dyadic;
use super::form::{Form, Value};

#[derive(Clone)]
pub struct Division {
    pub quotient: Value,
    pub remainder: Value,
}

impl Prover<'_> {
    /// By 2^bits. If the code `drops` the quotient, that must be a constant, and a bound is sought that shows it.
    pub fn divide(&mut self, value: &Value, bits: u32, drops: bool) -> Division {
        if value.lo.quotient(bits) == value.hi.quotient(bits) {
            return with_quotient(value, bits, Value::constant(value.lo.quotient(bits)));
        }
        let key = (value.form.clone(), bits);
        if let Some(known) = self.divisions.get(&key).or_else(|| self.divisions_in_case.get(&key)) {
            return known.clone();
        }
        let mut value = value.clone();
        if drops {
            value = self.narrowed(&value, &Dyadic::ZERO, &Dyadic::ones(bits));
            if value.lo.is_negative() {
                value = self.narrowed(&value, &value.lo.clone(), &Dyadic::ones(bits - 1));
            }
        }
        let division = self.divide_anew(&value, bits, drops);
        let known = if self.assumed.is_empty() { &mut self.divisions } else { &mut self.divisions_in_case };
        known.entry(key).or_insert(division).clone()
    }

    fn divide_anew(&mut self, value: &Value, bits: u32, drops: bool) -> Division {
        let (least, most) = (value.lo.quotient(bits), value.hi.quotient(bits));
        let scale = Dyadic::two_to(-i64::from(bits));
        if least == most {
            return with_quotient(value, bits, Value::constant(least));
        }
        if let Some(quotient) = self.quotient_of_two_values(value, bits) {
            return with_quotient(value, bits, Value::new(quotient, least, most));
        }
        if self.is_divisible(&value.form, bits) {
            return Division {
                quotient: Value::new(value.form.times(&scale), least, most),
                remainder: Value::constant(0),
            };
        }
        // The sign of a word gets one atom, whether the code shifts it out or lets the word wrap.
        let is_signed_word = value.lo.quotient(bits - 1) == (-1).into() && value.hi.quotient(bits - 1).is_zero();
        if drops && bits == self.goal.circuit.bits && is_signed_word {
            let sign = self.divide(value, bits - 1, false).quotient;
            return with_quotient(value, bits, sign);
        }
        let (r, q) = (Form::atom(self.atoms.all.len()), Form::atom(self.atoms.all.len() + 1));
        let as_remainder = Kind::Remainder(value.form.plus(&q, &-&Dyadic::two_to(bits)));
        let as_quotient = Kind::Quotient(value.form.plus(&r, &(-1).into()).times(&scale));
        let remainder = self.atoms.between(as_remainder, &Dyadic::ZERO, &Dyadic::ones(bits));
        Division { quotient: self.atoms.between(as_quotient, &least, &most), remainder }
    }

    /// Any function of something with two values is linear in it. Masks are such.
    fn quotient_of_two_values(&self, value: &Value, bits: u32) -> Option<Form> {
        let one = Dyadic::from(1);
        let (bit, low, high) = if value.has_two_values() {
            (value.form.offset(&-&value.lo), value.lo.clone(), value.hi.clone())
        } else {
            let (&atom, step) = value.form.terms.first_key_value().filter(|_| value.form.terms.len() == 1)?;
            let (lo, hi) = (&self.atoms.all[atom].lo, &self.atoms.all[atom].hi);
            if !(lo.rise.is_zero() && hi.rise.is_zero() && lo.base.is_multiple(0) && &hi.base - &lo.base == one) {
                return None;
            }
            let low = &value.form.constant + &(step * &lo.base);
            (Form::atom(atom).offset(&-&lo.base), low.clone(), &low + step)
        };
        let (low, high) = (low.quotient(bits), high.quotient(bits));
        Some(bit.times(&(&high - &low)).offset(&low))
    }

    /// Whether putting in the definitions of remainders shows the form to be a multiple of 2^bits.
    fn is_divisible(&self, form: &Form, bits: u32) -> bool {
        let mut form = form.clone();
        while let Some((atom, coefficient)) = form.terms.pop_last() {
            match &self.atoms.all[atom].kind {
                _ if coefficient.is_multiple(bits) => {}
                Kind::Remainder(definition) => form.add(definition, &coefficient),
                // Its remainder may yet cancel it.
                Kind::Quotient(_) if form.latest() == Some(atom - 1) => {
                    let (remainder, own) = form.terms.pop_last().expect("it was just seen");
                    let Kind::Remainder(definition) = &self.atoms.all[remainder].kind else { return false };
                    form.add(definition, &own);
                    form.add_term(atom, coefficient);
                }
                // Modulo 2, a product with an odd limb is its other factor.
                &Kind::RowProduct(factor, limb)
                    if coefficient.is_multiple(bits - 1)
                        && matches!(self.atoms.all[limb].kind, Kind::RowLimb { is_odd: true }) =>
                {
                    form.add(&self.atoms.factors[factor].form, &coefficient);
                }
                _ => return false,
            }
        }
        form.constant.is_multiple(bits)
    }
}

fn with_quotient(value: &Value, bits: u32, quotient: Value) -> Division {
    let remainder = value.plus(&quotient, -&Dyadic::two_to(bits)).within(&Dyadic::ZERO, &Dyadic::ones(bits));
    Division { quotient, remainder }
}
