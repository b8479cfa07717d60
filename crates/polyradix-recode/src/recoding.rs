//! Any recoding as people read it: a sum of terms, a line in its paper's notation, and a count of operations.

use super::tau::{Element, Ring, TauExpansion};
use super::{Axis, Base, Chain, Expansion, Exponents, Matrix, Product, mbns::Mbns};
use alloc::{format, string::String, vec, vec::Vec};
use num_bigint::BigInt;

/// digit·powers·τ^tau, or λ times that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summand {
    /// The signed coefficient.
    pub digit: i64,
    pub powers: Exponents,
    /// The power of τ. In a τ-adic NAF the digit u stands for α_u.
    pub tau: u16,
    /// Whether it has the factor λ, by which a curve's endomorphism multiplies.
    pub lambda: bool,
}

impl Summand {
    /// digit·powers.
    pub fn new(digit: i64, powers: Exponents) -> Self {
        Self { digit, powers, tau: 0, lambda: false }
    }

    /// Each base that it has, by name, with its power.
    pub fn factors(&self) -> impl Iterator<Item = (&'static str, u16)> {
        ["2", "3", "5", "7", "11", "13", "17", "19"]
            .into_iter()
            .zip(self.powers.0)
            .chain([("tau", self.tau), ("lambda", self.lambda.into())])
            .filter(|&(_, power)| power > 0)
    }
}

/// The point operations of a main loop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Operations {
    /// Multiplications by each base.
    pub scalings: [usize; Base::COUNT],
    /// Applications of τ.
    pub frobenius: usize,
    pub additions: usize,
}

/// A recoding, for display.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recoding {
    /// The terms, most significant first.
    pub terms: Vec<Summand>,
    /// The paper's notation.
    pub notation: String,
    /// What evaluating it takes, without the table.
    pub operations: Operations,
    /// The integer that the terms add up to; for a reduced τ-adic one, the least that acts as they do.
    pub value: BigInt,
}

impl Recoding {
    /// A chain as a digit string, most significant first. A digit is followed by the base that multiplies the
    /// digits before it, in brackets unless it is 2; `order` is the order in which the recoder tries the bases.
    pub fn of_chain(chain: &Chain, order: &[Base]) -> Self {
        let (mut terms, mut digits) = (Vec::new(), Vec::new());
        let (mut powers, mut pending) = (Exponents::default(), 0);
        for term in &chain.terms {
            for &base in order {
                powers[base] += term.scale[base];
                for _ in 0..term.scale[base] {
                    let digit = core::mem::take(&mut pending);
                    digits.push(if base == Base::Two {
                        format!("{digit}")
                    } else {
                        format!("{digit}[{}]", base.value())
                    });
                }
            }
            terms.push(Summand::new(term.digit.into(), powers));
            pending = term.digit;
        }
        digits.push(format!("{pending}"));
        terms.reverse();
        digits.reverse();
        Self::of_terms(terms, digits.join(" "))
    }

    /// Terms in the integer bases, evaluated with each base's highest power and one addition between terms.
    pub(crate) fn of_terms(terms: Vec<Summand>, notation: String) -> Self {
        let highest = |base| terms.iter().map(|term| usize::from(term.powers[base])).max().unwrap_or(0);
        let operations =
            Operations { scalings: Base::ALL.map(highest), frobenius: 0, additions: terms.len().saturating_sub(1) };
        let value = terms.iter().map(|term| term.digit * term.powers.value()).sum();
        Self { terms, notation, operations, value }
    }

    /// A chain as a sum.
    pub fn of_sum(chain: &Chain) -> Self {
        let chain = Self::of_chain(chain, &Base::ALL);
        Self { notation: chain.sum(), ..chain }
    }

    /// On-the-fly terms as they arrive, each `(digit; exponents)`.
    pub fn of_stream(recoder: &Mbns, k: &[u64]) -> Self {
        let term = |(digit, scale): (i32, Exponents)| {
            format!(
                "({digit}; {})",
                recoder.bases.iter().map(|&base| format!("{}", scale[base])).collect::<Vec<_>>().join(",")
            )
        };
        let notation = recoder.stream(k).into_iter().flatten().map(term).collect::<Vec<_>>().join(" ");
        Self { notation, ..Self::of_chain(&recoder.chain(k), &Base::ALL) }
    }

    /// An expansion as a sum, with the operations of Yao's algorithm when axis `stored` is its table.
    pub fn of_expansion(expansion: &Expansion, stored: usize) -> Self {
        let summand = |term: &Product| {
            let mut summand = Summand::new(if term.negative { -1 } else { 1 }, Exponents::default());
            for (axis, i) in expansion.axes.into_iter().zip(term.indices) {
                match axis {
                    Axis::Powers(base) => summand.powers[base] = i as u16,
                    Axis::Odd => summand.digit *= 2 * i64::from(i) + 1,
                }
            }
            summand
        };
        let mut recoding = Self::of_terms(expansion.terms.iter().map(summand).collect(), String::new());
        let top = expansion.terms.iter().map(|term| term.indices[1 - stored] as usize).max().unwrap_or(0);
        if expansion.axes[1 - stored] == Axis::Odd && top > 0 {
            recoding.operations.additions += top;
            recoding.operations.scalings[0] += 1;
        }
        Self { notation: recoding.sum(), ..recoding }
    }

    /// The terms, as in `2^6*3^2 - 5*2^4 + 1`.
    pub fn sum(&self) -> String {
        let text = |term: &Summand| {
            let mut factors: Vec<_> = term.factors().map(|(base, power)| format!("{base}^{power}")).collect();
            if term.digit.abs() != 1 || factors.is_empty() {
                factors.insert(0, format!("{}", term.digit.abs()));
            }
            format!(" {} {}", if term.digit < 0 { '-' } else { '+' }, factors.join("*"))
        };
        let text: String = self.terms.iter().map(text).collect();
        if text.is_empty() { "0".into() } else { text.trim_start_matches([' ', '+']).into() }
    }

    /// τ-adic digits as a string, most significant first. Two at one position are joined by `&`.
    pub fn of_tau(expansion: &TauExpansion, value: BigInt) -> Self {
        let top = expansion.last().map_or(0, |&(position, _)| usize::from(position));
        let mut digits = vec![String::from("0"); top + 1];
        for &(position, digit) in expansion {
            let place = &mut digits[top - usize::from(position)];
            *place = if place == "0" { format!("{digit}") } else { format!("{place}&{digit}") };
        }
        let term = |&(tau, digit): &(u16, i16)| Summand { tau, ..Summand::new(digit.into(), Exponents::default()) };
        let operations =
            Operations { frobenius: top, additions: expansion.len().saturating_sub(1), ..Default::default() };
        Self { terms: expansion.iter().rev().map(term).collect(), notation: digits.join(" "), operations, value }
    }

    /// A comb as its additions in order, each `column:index` or `column:table:index`, with a term for each tooth.
    pub fn of_comb(matrix: &Matrix, digits: &[u64]) -> Self {
        let (mut terms, mut steps, mut columns) = (Vec::new(), Vec::new(), 0);
        matrix.walk(digits, |column, table, index| {
            let rows = (0..matrix.comb.width as usize).filter(|row| index >> row & 1 == 1);
            let power = |row| Exponents::power(Base::Two, (row * matrix.row + table * matrix.span + column) as u16);
            terms.extend(rows.map(|row| Summand::new(1, power(row))));
            steps.push(if matrix.comb.tables == 1 {
                format!("{column}:{index}")
            } else {
                format!("{column}:{table}:{index}")
            });
            columns = columns.max(column);
        });
        Self::of_teeth(terms, &steps, columns)
    }

    /// Powers of 2 that a comb adds in these steps, with this many doublings.
    pub(crate) fn of_teeth(mut terms: Vec<Summand>, steps: &[String], columns: usize) -> Self {
        terms.sort_by_key(|term| core::cmp::Reverse(term.powers[Base::Two]));
        let mut operations = Operations { additions: steps.len().saturating_sub(1), ..Default::default() };
        operations.scalings[0] = columns;
        Self { operations, ..Self::of_terms(terms, steps.join(" ")) }
    }

    /// The same comb with τ for 2. `integer` gives the value of the element that its teeth add up to.
    pub fn over_tau(mut self, ring: Ring, integer: &dyn Fn(Element) -> BigInt) -> Self {
        self.terms.iter_mut().for_each(|term| term.tau = core::mem::take(&mut term.powers[Base::Two]));
        self.operations.frobenius = core::mem::take(&mut self.operations.scalings[0]);
        self.value = integer(ring.sum(self.terms.iter().map(|term| (term.tau, [term.digit, 0]))));
        self
    }

    pub fn negated(mut self) -> Self {
        self.terms.iter_mut().for_each(|term| term.digit = -term.digit);
        self.value = -self.value;
        self.notation = format!("-({})", self.notation);
        self
    }
}
