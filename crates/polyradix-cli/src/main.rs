//! The `polyradix` command.

#![forbid(unsafe_code)]

mod arguments;
mod batch;
mod commands;
mod output;
mod platform;

use clap::Parser;
use commands::{bench, chain, cost, curves, methods, mul, plan, recode, reproduce};
use std::io::{self, Write};
use std::process::ExitCode;

/// Elliptic-curve scalar multiplication on any curve, by any method.
#[derive(Parser)]
#[command(name = "polyradix", version, after_help = "Example:\n  polyradix mul --curve P-256 12345")]
enum Command {
    Mul(mul::Args),
    Curves(curves::Args),
    Methods(methods::Args),
    Recode(recode::Args),
    Cost(cost::Args),
    Plan(plan::Args),
    Chain(chain::Args),
    Reproduce(reproduce::Args),
    Bench(bench::Args),
}

fn run(command: Command) -> anyhow::Result<()> {
    polyradix::internal::tier_from_environment().map_err(anyhow::Error::msg)?;
    let out = &mut io::stdout().lock();
    match command {
        Command::Mul(args) => mul::run(&args, out),
        Command::Curves(args) => curves::run(&args, out),
        Command::Methods(args) => methods::run(&args, out),
        Command::Recode(args) => recode::run(&args, out),
        Command::Cost(args) => cost::run(&args, out),
        Command::Plan(args) => plan::run(&args, out),
        Command::Chain(args) => chain::run(&args, out),
        Command::Reproduce(args) => reproduce::run(&args, out),
        Command::Bench(args) => bench::run(&args, out),
    }?;
    Ok(out.flush()?)
}

fn main() -> ExitCode {
    let Err(error) = run(Command::parse()) else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    // With stderr closed as well, the exit status is all that is left to say.
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::from(2)
}
