//! A recipe as source code. Nothing that a user typed goes into it but the scalar, as digits.

use super::{Instruction, Recipe, RecipeOp};
use polyradix_engine::recode::Base;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Rust,
    Python,
}

fn register(number: u32) -> String {
    match number {
        0 => "q".into(),
        1 => "p".into(),
        _ => format!("p{number}"),
    }
}

fn is_binary(operation: RecipeOp) -> bool {
    matches!(operation, RecipeOp::Add | RecipeOp::Sub | RecipeOp::DoubleAdd)
}

impl Language {
    fn name(self, operation: RecipeOp) -> &'static str {
        // C has taken the word.
        if (self, operation) == (Self::C, RecipeOp::Scale(Base::Two)) { "dbl" } else { operation.name() }
    }

    fn opening(self, recipe: &Recipe) -> Vec<String> {
        let used = recipe.counts().into_keys().map(|operation| (self.name(operation), is_binary(operation)));
        let unused = recipe.instructions.is_empty();
        let (before, members, after): (&[&str], Vec<_>, &[&str]) = match self {
            Self::Python => (&[""], vec![], &["def multiply(p, ops):"]),
            Self::C => (
                &["// Define the type `point` before this.", "struct point_ops {"],
                // An empty struct is not C.
                used.chain(unused.then_some(("negate", false)))
                    .map(|(name, binary)| {
                        format!("    point (*{name})(point a{});", if binary { ", point b" } else { "" })
                    })
                    .collect(),
                &[
                    "};",
                    "",
                    "point multiply(point p, const struct point_ops *ops) {",
                    if unused { "    (void)ops;" } else { "" },
                ],
            ),
            Self::Rust => (
                &["pub trait Ops {", "    type Point;"],
                used.map(|(name, binary)| {
                    format!(
                        "    fn {name}(&self, a: &Self::Point{}) -> Self::Point;",
                        if binary { ", b: &Self::Point" } else { "" }
                    )
                })
                .collect(),
                &[
                    "}",
                    "",
                    "pub fn multiply<O: Ops>(p: O::Point, ops: &O) -> O::Point {",
                    if unused { "    let _ = ops;" } else { "" },
                ],
            ),
        };
        let after = after.strip_suffix(&[""]).unwrap_or(after);
        before
            .iter()
            .map(|line| line.to_string())
            .chain(members)
            .chain(after.iter().map(|line| line.to_string()))
            .collect()
    }

    /// One instruction. `declares` says whether it is the first to write its register, and if so whether the last.
    fn statement(self, instruction: &Instruction, declares: Option<bool>) -> String {
        let Instruction { result, operation, operands, repeat } = instruction;
        let operands: Vec<_> =
            operands.iter().map(|&r| format!("{}{}", if self == Self::Rust { "&" } else { "" }, register(r))).collect();
        let (result, call) = (register(*result), format!("{}({})", self.name(*operation), operands.join(", ")));
        match (self, repeat, declares) {
            (Self::Python, 1, _) => format!("{result} = ops.{call}"),
            (Self::Python, ..) => format!("for _ in range({repeat}):\n        {result} = ops.{call}"),
            (Self::C, 1, _) => format!("{}{result} = ops->{call};", if declares.is_some() { "point " } else { "" }),
            (Self::C, ..) => format!("for (int i = 0; i < {repeat}; i++) {result} = ops->{call};"),
            (Self::Rust, 1, _) => {
                format!("{}{result} = ops.{call};", declares.map_or("", |last| if last { "let " } else { "let mut " }))
            }
            (Self::Rust, ..) => format!("for _ in 0..{repeat} {{\n        {result} = ops.{call};\n    }}"),
        }
    }
}

/// The source of `multiply(p, ops)`.
pub fn emit(recipe: &Recipe, language: Language) -> String {
    let summary = [
        format!("k*P for k = {:#x}", recipe.k),
        format!(
            "Cost: {}M. Points stored beside P and the running sum: {}. The sequence of operations reveals k.",
            recipe.cost, recipe.points
        ),
        "double_add(a, b), where it is used, is 2a + b.".into(),
    ];
    let marker = if language == Language::Python { "#" } else { "//" };
    let mut lines: Vec<_> =
        summary.into_iter().chain(recipe.exceptions()).map(|line| format!("{marker} {line}")).collect();
    lines.push(String::new());
    lines.extend(language.opening(recipe));

    let mut declared = BTreeSet::new();
    for (i, instruction) in recipe.instructions.iter().enumerate() {
        let is_last = || recipe.instructions[i + 1..].iter().all(|later| later.result != instruction.result);
        lines.push(format!(
            "    {}",
            language.statement(instruction, declared.insert(instruction.result).then(is_last))
        ));
    }
    let result = register(recipe.result);
    lines.push(match language {
        Language::Python => format!("    return {result}\n"),
        Language::C => format!("    return {result};\n}}\n"),
        Language::Rust => format!("    {result}\n}}\n"),
    });
    lines.join("\n")
}

/// The recipe in a line for each instruction, such as `q = double(q) x 5`.
pub fn steps(recipe: &Recipe) -> Vec<String> {
    let line = |Instruction { result, operation, operands, repeat }: &Instruction| {
        let operands: Vec<_> = operands.iter().copied().map(register).collect();
        let times = if *repeat > 1 { format!(" x {repeat}") } else { String::new() };
        format!("{} = {}({}){times}", register(*result), operation.name(), operands.join(", "))
    };
    recipe.instructions.iter().map(line).chain([format!("return {}", register(recipe.result))]).collect()
}
