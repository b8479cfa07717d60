//! The lines of a formula file, whose notation follows the Explicit-Formulas Database of Bernstein and Lange.

use super::expression::{Scope, is_in_name};
use crate::Refusal;
use polyradix_engine::quoted;
use polyradix_engine::recode::Base;
use polyradix_methods::model::ModelKind::{
    self, Edwards, ExtendedEdwards, InvertedEdwards, Jacobian, Jacobian3, TwistedHessian,
};
use polyradix_methods::sheet::{Formula, Sheet, Step};

const MAX_BYTES: usize = 1 << 20;
/// Each operation's base and names.
const OPERATIONS: [(Option<Base>, [&str; 2]); 5] = [
    (None, ["addition", "add"]),
    (Some(Base::Two), ["doubling", "double"]),
    (Some(Base::Three), ["tripling", "triple"]),
    (Some(Base::Five), ["quintupling", "quintuple"]),
    (Some(Base::Seven), ["septupling", "septuple"]),
];
/// Each model, and the values of a that its formulas may assume.
const MODELS: [(ModelKind, &[i32]); 6] = [
    (Jacobian, &[0, -3]),
    (Jacobian3, &[-3]),
    (Edwards, &[1]),
    (InvertedEdwards, &[1]),
    (ExtendedEdwards, &[-1, 1]),
    (TwistedHessian, &[]),
];

pub fn operation_name(base: Option<Base>) -> &'static str {
    OPERATIONS.iter().find(|(known, _)| *known == base).expect("every operation has a name").1[0]
}

#[derive(Default)]
struct Reader {
    model: Option<ModelKind>,
    a: Option<i32>,
    done: Vec<Formula>,
    /// The formula at hand, without its steps and outputs.
    open: Option<Formula>,
    scope: Scope,
}

/// The two sides of `name = expression`.
fn sides(text: &str) -> Result<(&str, &str), String> {
    let is_name = |name: &str| name.starts_with(char::is_alphabetic) && name.chars().all(is_in_name);
    let sides = text.split_once('=').map(|(name, value)| (name.trim(), value.trim())).filter(|(name, _)| is_name(name));
    sides.ok_or_else(|| {
        format!("{} is neither name = expression nor a line of model, operation or assume", quoted(text))
    })
}

struct LineError {
    line: usize,
    cause: String,
}

impl Reader {
    fn coordinates(&self) -> &'static str {
        if self.model == Some(ExtendedEdwards) { "XYZT" } else { "XYZ" }
    }

    fn model(&mut self, name: &str) -> Result<(), String> {
        let names = MODELS.map(|(model, _)| model.to_string()).join(", ");
        let model = MODELS.iter().find(|(model, _)| name.parse() == Ok(*model));
        let &(model, values) =
            model.ok_or_else(|| format!("{} is not a model that takes formulas; those are {names}", quoted(name)))?;
        self.a = if let [only] = values { Some(*only) } else { None };
        self.model.replace(model).map_or(Ok(()), |_| Err("a file has one model".into()))
    }

    fn operation(&mut self, name: &str, line: usize) -> Result<(), String> {
        let model = self.model.ok_or("the model comes first, as in 'model jacobian'")?;
        let known = OPERATIONS.iter().find(|(_, names)| names.contains(&&*name.to_lowercase()));
        let &(base, _) = known.ok_or_else(|| {
            format!("{} is no operation; they are {}", quoted(name), OPERATIONS.map(|(_, names)| names[0]).join(", "))
        })?;
        self.open = Some(Formula { line, base, ..Formula::default() });
        for (point, (i, letter)) in (0..if base.is_some() { 1 } else { 2 })
            .flat_map(|point| self.coordinates().char_indices().map(move |c| (point, c)))
            .collect::<Vec<_>>()
        {
            self.scope.offer(&format!("{letter}{}", point + 1), Step::Input(4 * point + i));
        }
        self.scope.offer("a", Step::Coefficient(0));
        if !matches!(model, Jacobian | Jacobian3) {
            self.scope.offer("d", Step::Coefficient(1));
        }
        self.a.map_or(Ok(()), |a| self.assign("a", &a.to_string()))
    }

    fn assign(&mut self, name: &str, value: &str) -> Result<(), String> {
        self.open.as_ref().ok_or("an operation comes first, as in 'operation doubling'")?;
        let step = self.scope.evaluate(value)?;
        self.scope.names.insert(name.into(), step);
        Ok(())
    }

    /// Z = 1, a value of a, or a name for a constant.
    fn assume(&mut self, name: &str, value: &str) -> Result<(), String> {
        let integer = value.replace('−', "-").replace(' ', "").parse::<i32>().ok();
        let model = self.model.ok_or("the model comes first, as in 'model jacobian'")?;
        match (name, integer) {
            _ if self.scope.steps.iter().any(|(_, is_constant)| !is_constant) => {
                return Err("assumptions come before what is computed".into());
            }
            ("a", _) => {
                let values = MODELS.iter().find(|(known, _)| *known == model).expect("it was found").1;
                let a = integer
                    .filter(|a| values.contains(a))
                    .ok_or_else(|| format!("in {model} the a that can be assumed are {values:?}"))?;
                if self.a.replace(a).is_some_and(|other| other != a) {
                    return Err("the formulas of a file assume the same a".into());
                }
                if self.open.is_none() {
                    return Ok(());
                }
            }
            ("Z1" | "Z2", Some(1)) if self.scope.is_offered(name) => {
                self.open.as_mut().expect("it offers Z").affine[usize::from(name == "Z2")] = true
            }
            _ if self.scope.is_offered(name) => {
                return Err(format!("{name} cannot be assumed to be that; a Z can be 1"));
            }
            _ => {}
        }
        self.assign(name, value)?;
        if self.scope.steps[self.scope.names[name]].1 {
            Ok(())
        } else {
            Err(format!("{} is not a constant of the curve", quoted(name)))
        }
    }

    /// Ends the formula at hand.
    fn close(&mut self) -> Result<(), LineError> {
        let Some(mut formula) = self.open.take() else { return Ok(()) };
        let operations = self.scope.operations;
        let (scope, name) = (std::mem::take(&mut self.scope), operation_name(formula.base));
        for letter in self.coordinates().chars() {
            match scope.names.get(&format!("{letter}3")) {
                None if letter != 'T' => {
                    return Err(LineError {
                        line: formula.line,
                        cause: format!("this {name} does not compute {letter}3"),
                    });
                }
                step => formula.outputs.extend(step),
            }
        }
        if let Some(other) = self.done.iter().find(|other| (other.base, other.affine) == (formula.base, formula.affine))
        {
            return Err(LineError {
                line: formula.line,
                cause: format!("line {} has this {name} already", other.line),
            });
        }
        self.scope.operations = operations;
        self.done.push(Formula { steps: scope.steps, ..formula });
        Ok(())
    }

    fn line(&mut self, text: &str, line: usize) -> Result<(), LineError> {
        let (word, rest) = text.split_once(|c: char| c.is_whitespace() || c == ':').unwrap_or((text, ""));
        let rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ':');
        match &*word.to_lowercase() {
            _ if rest.starts_with('=') => sides(text).and_then(|(name, value)| self.assign(name, value)),
            "" if text.is_empty() => Ok(()),
            "source" | "parameter" => Ok(()),
            "version" if rest == "1" => Ok(()),
            "version" => Err(format!("this release reads version 1, not {}", quoted(rest))),
            "model" => self.model(rest),
            "operation" => {
                self.close()?;
                self.operation(rest, line)
            }
            "assume" => sides(rest).and_then(|(name, value)| self.assume(name, value)),
            word => {
                sides(if word == "compute" { rest } else { text }).and_then(|(name, value)| self.assign(name, value))
            }
        }
        .map_err(|cause| LineError { line, cause })
    }
}

/// The formulas of a file, not yet checked.
pub fn sheet(name: &str, text: &str) -> Result<Sheet, Refusal> {
    if text.len() > MAX_BYTES {
        return Err(Refusal::Limit("the file is larger than the limit of 1 MiB".into()));
    }
    let (mut reader, text) = (Reader::default(), text.replace("\r\n", "\n"));
    let code =
        |line: &'_ str| String::from(line.split('#').next().unwrap_or("").trim().trim_end_matches(';').trim_end());
    let read = (1..).zip(text.split(['\n', '\r'])).try_for_each(|(line, text)| reader.line(&code(text), line));
    read.and_then(|()| reader.close())
        .map_err(|LineError { line, cause }| Refusal::Method(format!("line {line}: {cause}")))?;
    let Some(model) = reader.model.filter(|_| !reader.done.is_empty()) else {
        return Err(Refusal::Method(
            "there is no formula; one begins with the lines 'model jacobian' and 'operation doubling'".into(),
        ));
    };
    Ok(Sheet {
        name: name.into(),
        model: if reader.a == Some(-3) { Jacobian3 } else { model },
        a: reader.a,
        formulas: reader.done,
    })
}
