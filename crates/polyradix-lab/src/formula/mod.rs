//! A user's point formulas, from a text file: read, checked against the group law, and counted.

mod check;
mod expression;
mod law;
mod parse;

pub use check::Exception;

use crate::target::typical_for;
use crate::{Refusal, Weights, rounded};
use law::WordResidues;
use polyradix_engine::formulas::Arithmetic;
use polyradix_engine::formulas::Formulas;
use polyradix_engine::method::Method;
use polyradix_methods::counting::{Count, Counting};
use polyradix_methods::model::operation::{Operation, State};
use polyradix_methods::registry::{Extras, counted::Meter};
use polyradix_methods::sheet::{Formula, Sheet, Step};
use serde::Serialize;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Formulas that agree with the group law, and the inputs on which each gave no point.
pub struct Checked {
    pub sheet: Sheet,
    findings: Vec<check::Findings>,
}

/// What there is to say of one formula.
#[derive(Serialize)]
pub struct FormulaReport {
    pub line: usize,
    pub model: String,
    /// Such as `doubling`.
    pub operation: &'static str,
    /// Such as `Z2 = 1`.
    pub assumptions: Vec<String>,
    /// Its operations as written, such as `3M+5S`.
    pub count: String,
    pub mul: u64,
    pub sqr: u64,
    /// Its products with a constant of the curve.
    pub param: u64,
    pub add: u64,
    /// The most field elements that are alive at once, in the order written.
    pub registers: usize,
    /// What the operation costs in a multiplication, in M.
    pub cost: f64,
    /// The same for the cheapest of the library's formulas, unless it adds two affine points.
    pub ours: Option<f64>,
    /// The inputs that were tried.
    pub inputs: usize,
    /// The kinds of input on which it gives no point.
    pub exceptional: Vec<Exception>,
}

/// Reads the text of the file `name`, and refuses it unless every formula is right.
pub fn read(name: &str, text: &str) -> Result<Checked, Refusal> {
    // The large prime depends on the text, so that no formula can be fitted to it.
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    let sheet = parse::sheet(name, text)?;
    let findings = sheet.formulas.iter().map(|formula| check::check(&sheet, formula, hasher.finish()));
    Ok(Checked { findings: findings.collect::<Result<_, _>>()?, sheet })
}

fn count(formula: &Formula) -> Count {
    let f = Counting::new(WordResidues(5));
    let constants = formula.constants(&f, [f.one(); 2]);
    f.take();
    formula.run(&f, &constants, &[f.one(); 8]).1.map(|(t, factor)| t.times(factor));
    f.take()
}

/// Inputs are alive from the start, and results to the end. A result may take the place of an operand.
fn registers(formula: &Formula) -> usize {
    let (steps, mut last) = (&formula.steps, vec![0; formula.steps.len()]);
    (1..).zip(steps).for_each(|(time, (step, _))| step.inputs().for_each(|input| last[input] = time));
    formula.outputs.iter().for_each(|&output| last[output] = steps.len() + 1);
    let mut changes = vec![0; steps.len() + 2];
    for (i, (step, _)) in steps.iter().enumerate().filter(|(_, (_, is_constant))| !is_constant) {
        let made = if let Step::Input(_) = step { 0 } else { i + 1 };
        changes[made] += 1;
        changes[last[i].max(made + 1)] -= 1;
    }
    changes
        .iter()
        .scan(0, |alive: &mut isize, change| Some(*alive + change).inspect(|&now| *alive = now))
        .fold(0, isize::max) as usize
}

impl Checked {
    /// What the operation of `formula` costs with these formulas of the library's, and perhaps the user's.
    fn price(&self, formula: &Formula, formulas: Formulas, sheet: Option<&Sheet>, weights: &Weights) -> f64 {
        let (model, [first, second]) =
            (self.sheet.model, formula.affine.map(|is| if is { State::Affine } else { State::Fresh }));
        let operation = formula.base.map_or(Operation::Add(first, second), |base| Operation::Scale(base, first));
        let (equation, method) =
            (typical_for(Some(&self.sheet), model, 256), Method { formulas: Some(formulas), ..Method::wnaf(2) });
        let meter = Meter::with(&equation, model, &method, Extras { sheet, ..Extras::default() });
        rounded(weights.of(&meter.expect("the curve is made to suit").operation(operation)))
    }

    pub fn reports(&self, weights: &Weights) -> Vec<FormulaReport> {
        let report = |(formula, findings): (&Formula, &check::Findings)| {
            let (count, is_used) = (count(formula), formula.affine != [true; 2]);
            let affine = (1..).zip(formula.affine).filter(|&(_, is)| is).map(|(i, _)| format!("Z{i} = 1"));
            let ours = self
                .sheet
                .model
                .variants()
                .iter()
                .filter(|_| is_used)
                .map(|&set| self.price(formula, set, None, weights));
            FormulaReport {
                line: formula.line,
                model: self.sheet.model.to_string(),
                operation: parse::operation_name(formula.base),
                assumptions: self.sheet.a.map(|a| format!("a = {a}")).into_iter().chain(affine).collect(),
                count: count.to_string(),
                mul: count.mul,
                sqr: count.sqr,
                param: count.param,
                add: count.add,
                registers: registers(formula),
                cost: if is_used {
                    self.price(formula, Formulas::Paper, Some(&self.sheet), weights)
                } else {
                    rounded(weights.of(&count))
                },
                ours: ours.min_by(f64::total_cmp),
                inputs: findings.inputs,
                exceptional: findings.exceptions.clone(),
            }
        };
        self.sheet.formulas.iter().zip(&self.findings).map(report).collect()
    }
}
