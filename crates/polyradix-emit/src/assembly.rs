//! Functions in assembly, as pieces of a C file.

use crate::backend::{Assembly, FieldRoutine};
use crate::thumb::accumulator::{Formula, Move};
use crate::unit::TranslationUnit;

/// A parameter of a function in assembly.
pub struct Parameter {
    /// As in a prototype.
    pub declaration: String,
    /// What the macro for the function passes in its place, if its caller does not.
    pub constant: Option<&'static str>,
}

impl Parameter {
    pub fn given(declaration: impl Into<String>) -> Self {
        Self { declaration: declaration.into(), constant: None }
    }

    pub fn constant(array: &'static str) -> Self {
        Self { declaration: format!("const uint32_t *{}", array.to_lowercase()), constant: Some(array) }
    }

    fn argument(&self) -> &str {
        self.constant.or(self.declaration.rsplit([' ', '*']).next()).expect("it ends in a name")
    }
}

fn symbol(unit: &TranslationUnit, name: &str) -> String {
    format!("{}_{name}", unit.entry_name())
}

/// The symbol of a routine that works on the accumulator, which is also the name of its piece.
pub fn accumulating(unit: &TranslationUnit, routine: FieldRoutine) -> String {
    symbol(unit, &routine.name().replace("fe_", "accumulator_"))
}

pub fn add_accumulating(unit: &mut TranslationUnit, routine: FieldRoutine, assembly: &Assembly) {
    let symbol = accumulating(unit, routine);
    unit.assembly(&symbol, String::new(), &symbol, assembly);
}

/// Adds a function that C calls by this name.
pub fn add_function(unit: &mut TranslationUnit, name: &str, parameters: &[Parameter], assembly: &Assembly) {
    let symbol = symbol(unit, name);
    let given = parameters.iter().filter(|parameter| parameter.constant.is_none());
    let text = format!(
        "#define {name}({}) {symbol}({})\nASSEMBLY void {symbol}({});\n",
        Vec::from_iter(given.map(Parameter::argument)).join(", "),
        Vec::from_iter(parameters.iter().map(Parameter::argument)).join(", "),
        Vec::from_iter(parameters.iter().map(|parameter| &parameter.declaration[..])).join(", "),
    );
    unit.assembly(name, text, &symbol, assembly);
}

/// The same for a formula on the accumulator. Returns its own instructions.
pub fn add_formula(
    unit: &mut TranslationUnit,
    name: &str,
    parameters: &[Parameter],
    moves: Vec<Move>,
    temporaries: usize,
) -> usize {
    let reads_modulus = parameters.last().is_some_and(|last| last.constant == Some("FIELD_SIZE"));
    let (arguments, words) = (parameters.len(), unit.constant("N"));
    let assembly = Formula { moves, arguments, reads_modulus, temporaries, words }.assembly();
    add_function(unit, name, parameters, &assembly);
    assembly.instructions
}
