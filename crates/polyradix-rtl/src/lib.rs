//! The generator's back end for the processor in `rtl/`. **No stability promise**: use `polyradix emit --target rtl`.
//!
//! The point formulas are traced as for a CPU, and scheduled cycle by cycle on the processor's multiplier and adder.
//! The microcode joins those blocks into commands.

#![forbid(unsafe_code)]

mod assembler;
mod block;
mod constants;
mod datapath;
mod domain;
mod isa;
mod microcode;
mod package;
mod registers;
mod schedule;
mod sources;

use datapath::Datapath;
use domain::Domain;
use isa::Command;
use polyradix::{Curve, Error};

/// The DSP blocks that the multiplier may take if the user does not say.
pub const DEFAULT_DSPS: usize = 16;

/// One file of a design.
pub struct File {
    pub name: &'static str,
    pub text: String,
}

/// All that a design needs for one curve.
pub struct Design {
    pub files: Vec<File>,
    /// The text of `files.f`.
    pub list: String,
    /// The DSP blocks that it takes, which may be fewer than it was allowed.
    pub dsps: usize,
    /// The cycles of a secret k·P, with entropy always at hand.
    pub cycles: usize,
    /// Those of a signature.
    pub signing_cycles: usize,
    pub instructions: usize,
}

/// The design for a curve, with at most `dsps` DSP blocks. Each file quotes the `command` that made it.
pub fn emit(curve: &Curve, dsps: usize, command: &str) -> Result<Design, Error> {
    if dsps == 0 {
        return Err(Error::Limit("the multiplier needs at least 1 DSP block".into()));
    }
    let domain = Domain::new(curve)?;
    let datapath = Datapath::new(&domain, dsps);
    let program = microcode::program(&domain, datapath);
    let constants = constants::values(curve, &domain, datapath);
    let generated = sources::Generated {
        package: package::package(&domain, datapath, &program, &constants),
        microcode: package::microcode(&program),
        header: package::header(&domain, datapath),
    };
    let (files, list) = sources::files(generated, command);
    Ok(Design {
        files,
        list,
        dsps: datapath.dsps,
        cycles: program.cycles(Command::MulSecret),
        signing_cycles: program.cycles(Command::Sign),
        instructions: program.lines.len(),
    })
}
