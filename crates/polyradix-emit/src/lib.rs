//! What `polyradix emit` writes: C99 for a small device. **No stability promise.**
//!
//! A `field`, with the `backend` of its `device`, takes the traced formulas of a coordinate system (`model`), and then a
//! `method`, or one for each `job`. All are pieces of one `unit`, which knows its flash and stack, so a planner compares
//! whole programs. What is the same for every curve is C already, in the `templates` under `c/`.

#![forbid(unsafe_code)]

mod answers;
mod armv6m;
mod assembly;
mod backend;
mod device;
mod field;
mod files;
mod group;
mod job;
mod method;
mod model;
mod plan;
mod program;
mod riscv;
mod sizes;
mod templates;
mod thumb;
mod unit;
mod work;

pub use device::Device;
pub use job::{Domain, FunctionReport, JOB_FILES, Job, JobReport, JobRequest, Sha2, emit_jobs};
pub use unit::Footprint;

use field::FieldCode;
use group::PrimeSubgroup;
use method::Design;
use model::TracedModel;
use polyradix::{Curve, Error};
use polyradix_engine::formulas::Formulas;
use polyradix_engine::method::Method;
use polyradix_engine::recode::prices::Weights;
use polyradix_methods::sheet::Sheet;

pub struct EmitRequest {
    /// Whether the code must take constant time.
    pub secret: bool,
    /// Whether the point is the generator.
    pub fixed_point: bool,
    /// The most bytes of stack.
    pub max_ram: Option<usize>,
    /// The most bytes of code and tables.
    pub max_flash: Option<usize>,
    pub target: Device,
    /// What goes before each public name: nothing, or an identifier.
    pub prefix: String,
    /// `None` leaves the choice to the planner.
    pub method: Option<Method>,
    /// A user's formulas.
    pub sheet: Option<Sheet>,
    /// The planner's prices; by default, instructions on the target.
    pub weights: Option<Weights>,
    /// The command line, for the header.
    pub command: String,
}

impl EmitRequest {
    /// Asks for a method of the public API. `auto` leaves the choice to the planner.
    pub fn set_method(&mut self, method: &polyradix::Method) {
        self.method = polyradix::internal::raw_method(method).cloned();
    }
}

/// What the header states.
pub struct EmitReport {
    /// The name of the C function.
    pub function: String,
    pub method: Method,
    /// Whether it keeps the scalar secret.
    pub is_constant_time: bool,
    /// Upper bounds.
    pub footprint: Footprint,
    /// The predicted mean on the target.
    pub instructions: u64,
}

pub const FILES: [&str; 3] = ["ec_mul.h", "ec_mul.c", "ec_mul_test.c"];

const MAX_PREFIX: usize = 32;

fn check_prefix(prefix: &str) -> Result<(), Error> {
    let is_allowed = |(i, c): (usize, char)| c.is_ascii_alphabetic() || i > 0 && (c.is_ascii_digit() || c == '_');
    if prefix.len() > MAX_PREFIX || !prefix.char_indices().all(is_allowed) {
        return Err(Error::Limit(format!(
            "a prefix is a letter and then letters, digits or _, at most {MAX_PREFIX} in all"
        )));
    }
    Ok(())
}

/// The text of each of [`FILES`], and what they hold.
pub fn emit(curve: &Curve, request: &EmitRequest) -> Result<([String; 3], EmitReport), Error> {
    check_prefix(&request.prefix)?;
    let shorter = if request.target == Device::Portable { FieldCode::Plain } else { FieldCode::Compact };
    match emit_with(curve, request, FieldCode::Fast) {
        Err(Error::Limit(_)) => emit_with(curve, request, shorter),
        result => result,
    }
}

fn emit_with(curve: &Curve, request: &EmitRequest, code: FieldCode) -> Result<([String; 3], EmitReport), Error> {
    let function = format!("{}ec_mul{}", request.prefix, if request.fixed_point { "_base" } else { "" });
    let (group, mut field) = (PrimeSubgroup::of(curve)?, unit::TranslationUnit::new(&function, request.target));
    let instructions = field::include(&mut field, &group, code);
    let variants = match &request.method {
        Some(method) => &[method.formulas.unwrap_or(Formulas::Std)],
        None => TracedModel::variants(&group),
    };
    let mut models: Vec<_> = variants.iter().map(|&formulas| TracedModel::new(&field, &group, formulas)).collect();
    if let Some(sheet) = &request.sheet {
        if request.secret {
            return method::refuse(
                "a formula of your own runs behind tests of its results, so it cannot take a secret",
            );
        }
        models.iter_mut().try_for_each(|model| model.adopt(sheet, &group))?;
    }
    let prices = request.weights.as_ref().map_or(instructions, work::in_products);
    let (method, model) = plan::choose(&group, &models, request, &prices)?;

    let design = Design::new(&group, model, &method, request.fixed_point)?;
    let report = EmitReport {
        function,
        is_constant_time: method.is_regular() && request.sheet.is_none(),
        method,
        footprint: design.footprint(),
        instructions: (design.work.cost(&instructions) / 100.0).round() as u64 * 100,
    };
    let source = files::source(FILES[0], "", &design.finish()?, &["entry"]);
    Ok(([files::header(&group, request, &report), source, files::test(&group, request, &report)], report))
}
