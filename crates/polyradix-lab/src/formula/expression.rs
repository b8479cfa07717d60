//! One expression of a formula file, as steps of its formula.

use polyradix_engine::quoted;
use polyradix_methods::sheet::Step;
use std::collections::HashMap;

/// The most operations in a file, and the most brackets and signs inside one another.
pub const MAX_OPERATIONS: usize = 10_000;
const MAX_DEPTH: usize = 100;

/// The steps of a formula so far, and its names.
#[derive(Default)]
pub struct Scope {
    pub steps: Vec<(Step, bool)>,
    /// What each name stands for; the step is made when it is first used.
    given: HashMap<String, Step>,
    pub names: HashMap<String, usize>,
    /// The operations of the whole file.
    pub operations: usize,
}

type Made = Result<usize, String>;

impl Scope {
    /// Makes `name` stand for `step` wherever it is first used.
    pub fn offer(&mut self, name: &str, step: Step) {
        self.given.insert(name.into(), step);
    }

    pub fn is_offered(&self, name: &str) -> bool {
        self.given.contains_key(name)
    }

    fn integer(&self, step: usize) -> Option<u32> {
        if let Step::Integer(n) = self.steps[step].0 { Some(n) } else { None }
    }

    /// Adds a step. Small integers stay integers, so that a product with one is only additions.
    fn push(&mut self, step: Step) -> Made {
        let folded = |a, b, operation: fn(u32, u32) -> Option<u32>| operation(self.integer(a)?, self.integer(b)?);
        let integer = match step {
            Step::Add(a, b) => folded(a, b, u32::checked_add),
            Step::Mul(a, b) => folded(a, b, u32::checked_mul),
            Step::Sqr(a) => folded(a, a, u32::checked_mul),
            _ => None,
        };
        let step = integer.map_or(step, Step::Integer);
        self.operations += usize::from(integer.is_some() || step.inputs().next().is_some());
        if self.operations > MAX_OPERATIONS {
            return Err(format!("the file passes the limit of {MAX_OPERATIONS} operations"));
        }
        if step.inputs().next().is_none()
            && let Some(known) = self.steps.iter().position(|&(known, _)| known == step)
        {
            return Ok(known);
        }
        let is_constant = !matches!(step, Step::Input(_)) && step.inputs().all(|input| self.steps[input].1);
        self.steps.push((step, is_constant));
        Ok(self.steps.len() - 1)
    }

    fn multiply(&mut self, a: usize, b: usize) -> Made {
        for (factor, other) in [(a, b), (b, a)] {
            if let Step::Neg(magnitude) = self.steps[factor].0
                && self.integer(magnitude).is_some()
            {
                let product = self.push(Step::Mul(magnitude, other))?;
                return self.push(Step::Neg(product));
            }
        }
        self.push(if a == b { Step::Sqr(a) } else { Step::Mul(a, b) })
    }

    /// The step of `text`.
    pub fn evaluate(&mut self, text: &str) -> Made {
        let mut parser = ExpressionParser { scope: self, rest: text, depth: 0 };
        let step = parser.sum()?;
        if parser.peek().is_some() { Err(parser.expected("an operator")) } else { Ok(step) }
    }
}

struct ExpressionParser<'a> {
    scope: &'a mut Scope,
    rest: &'a str,
    depth: usize,
}

pub fn is_in_name(c: char) -> bool {
    c.is_alphabetic() || c.is_ascii_digit() || "_'".contains(c)
}

impl<'a> ExpressionParser<'a> {
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn takes(&mut self, symbols: &[&str]) -> bool {
        self.peek();
        symbols.iter().find_map(|symbol| self.rest.strip_prefix(symbol)).map(|rest| self.rest = rest).is_some()
    }

    fn run_of(&mut self, belongs: fn(char) -> bool) -> &'a str {
        self.peek();
        let (run, rest) = self.rest.split_at(self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        run
    }

    fn expected(&mut self, what: &str) -> String {
        self.peek().map_or(format!("the line ends where {what} is expected"), |_| {
            format!("{what} is expected at {}", quoted(self.rest))
        })
    }

    fn number(&mut self) -> Result<u32, String> {
        match self.run_of(|c| c.is_ascii_digit()) {
            "" => Err(self.expected("a whole number")),
            digits => digits.parse().map_err(|_| format!("the integer {} has more than 32 bits", quoted(digits))),
        }
    }

    fn sum(&mut self) -> Made {
        let mut sum = self.product()?;
        loop {
            let step = match () {
                _ if self.takes(&["+"]) => Step::Add(sum, self.product()?),
                _ if self.takes(&["-", "−"]) => Step::Sub(sum, self.product()?),
                _ => return Ok(sum),
            };
            sum = self.scope.push(step)?;
        }
    }

    /// Factors side by side are multiplied too.
    fn product(&mut self) -> Made {
        let mut product = self.factor()?;
        loop {
            if self.takes(&["/"]) {
                let divisor = self.number().ok().filter(|n| n.is_power_of_two() && !self.takes(&["^", "**"]));
                let halvings = divisor.ok_or("a formula can divide only by a number such as 2, 4 or 8")?.ilog2();
                product = (0..halvings).try_fold(product, |step, _| self.scope.push(Step::Half(step)))?;
            } else if self.takes(&["*", "·", "×"]) || self.peek().is_some_and(|c| c == '(' || c.is_alphabetic()) {
                let factor = self.factor()?;
                product = self.scope.multiply(product, factor)?;
            } else {
                return Ok(product);
            }
        }
    }

    fn factor(&mut self) -> Made {
        self.depth += 1;
        let factor = match () {
            _ if self.depth > MAX_DEPTH => {
                Err(format!("more than {MAX_DEPTH} brackets or signs are inside one another"))
            }
            _ if self.takes(&["-", "−"]) => self.factor().and_then(|step| self.scope.push(Step::Neg(step))),
            _ => self.power(),
        };
        self.depth -= 1;
        factor
    }

    fn power(&mut self) -> Made {
        let base = self.atom()?;
        let exponent = match () {
            _ if self.takes(&["^", "**"]) => self.number()?,
            _ => (2..).zip(["²", "³", "⁴"]).find(|(_, symbol)| self.takes(&[symbol])).map_or(1, |(n, _)| n),
        };
        let Some(top) = exponent.checked_ilog2() else { return self.scope.push(Step::Integer(1)) };
        (0..top).rev().try_fold(base, |power, bit| {
            let square = self.scope.push(Step::Sqr(power))?;
            if exponent >> bit & 1 == 1 { self.scope.multiply(square, base) } else { Ok(square) }
        })
    }

    fn atom(&mut self) -> Made {
        match self.peek() {
            _ if self.takes(&["("]) => {
                let inner = self.sum()?;
                if self.takes(&[")"]) { Ok(inner) } else { Err(self.expected("')'")) }
            }
            Some('0'..='9') => self.number().and_then(|n| self.scope.push(Step::Integer(n))),
            Some(c) if c.is_alphabetic() => {
                let name = self.run_of(is_in_name);
                match (self.scope.names.get(name), self.scope.given.get(name)) {
                    (Some(&step), _) => Ok(step),
                    (_, Some(&step)) => self.scope.push(step),
                    _ => Err(format!("{} has no value here", quoted(name))),
                }
            }
            _ => Err(self.expected("a name, a number or '('")),
        }
    }
}
