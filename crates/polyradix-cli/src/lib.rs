//! The `polyradix` command, as a function for its binary and for the Python package. **No stability promise.**

#![forbid(unsafe_code)]

mod arguments;
mod audit;
mod batch;
mod commands;
mod key_files;
mod message;
mod output;
mod passphrase;
mod platform;
mod redact;
mod signing;
mod ssh_keygen;
pub mod threads;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};
use commands::*;
use polyradix::Error;
use polyradix::text::Advice;
use std::ffi::OsString;
use std::io::{self, Write};

/// Elliptic-curve scalar multiplication on any curve, by any method.
#[derive(Parser)]
#[command(name = "polyradix", version, after_help = "Example:\n  polyradix mul --curve P-256 12345")]
enum Command {
    Mul(mul::Args),
    Sum(sum::Args),
    HashToCurve(hash_to_curve::Args),
    Keygen(keygen::Args),
    Import(import::Args),
    Sign(sign::Args),
    Verify(verify::Args),
    Recover(recover::Args),
    Pubkey(pubkey::Args),
    Ecdh(ecdh::Args),
    Curves(curves::Args),
    Methods(methods::Args),
    Recode(recode::Args),
    Cost(cost::Args),
    Plan(plan::Args),
    Chain(chain::Args),
    Formula(formula::Args),
    Emit(emit::Args),
    Reproduce(reproduce::Args),
    Bench(bench::Args),
}

fn run(arguments: &ArgMatches, out: &mut output::Stdout) -> anyhow::Result<()> {
    polyradix::check_environment()?;
    let (name, own) = arguments.subcommand().expect("a subcommand is required");
    output::refuse_overlap(name, own)?;
    match Command::from_arg_matches(arguments)? {
        Command::Mul(args) => mul::run(&args, out),
        Command::Sum(args) => sum::run(&args, out),
        Command::HashToCurve(args) => hash_to_curve::run(&args, out),
        Command::Keygen(args) => keygen::run(&args, out),
        Command::Import(args) => import::run(&args, out),
        Command::Sign(args) => sign::run(&args, out),
        Command::Verify(args) if !args.is_batch() => verify::run(&args, out.for_remarks()),
        Command::Verify(args) => verify::run(&args, out).inspect_err(|_| out.is_closed = false),
        Command::Recover(args) => recover::run(&args, out),
        Command::Pubkey(args) => pubkey::run(&args, out),
        Command::Ecdh(args) => ecdh::run(&args, out),
        Command::Curves(args) => curves::run(&args, out),
        Command::Methods(args) => methods::run(&args, out),
        Command::Recode(args) => recode::run(&args, out),
        Command::Cost(args) => cost::run(&args, out),
        Command::Plan(args) => plan::run(&args, out),
        Command::Chain(args) => chain::run(&args, out),
        Command::Formula(args) => formula::run(&args, out),
        Command::Emit(args) => emit::run(&args, out.for_remarks()),
        Command::Reproduce(args) => reproduce::run(&args, out),
        Command::Bench(args) => bench::run(&args, out),
    }?;
    Ok(out.flush()?)
}

/// Runs the command line `arguments`, whose first is the program's name, and returns the exit status.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let (arguments, mut out): (Vec<_>, _) = (arguments.into_iter().collect(), output::Stdout::default());
    // With the output closed, the exit status is all that is left to say.
    let outcome = if arguments.get(1).is_some_and(|first| first == "-Y") {
        ssh_keygen::Args::try_parse_from(&arguments).map(|args| ssh_keygen::run(&args, &mut out))
    } else {
        Command::command().try_get_matches_from(&arguments).map(|matches| run(&matches, &mut out))
    };
    let error = match outcome {
        Ok(Ok(())) => return 0,
        Ok(Err(_)) if out.is_closed => return 0,
        Ok(Err(error)) => error,
        Err(usage) => {
            let _ = match redact::redact(usage.to_string(), &arguments) {
                text if usage.use_stderr() && text != usage.to_string() => io::stderr().write_all(text.as_bytes()),
                _ => usage.print(),
            };
            return usage.exit_code() as u8;
        }
    };
    let may_be_hex =
        matches!(error.downcast_ref(), Some(Error::Number(cause)) if cause.ends_with(Advice::PrefixHex.as_str()));
    let text = format!("error: {error:#}{}\n", if may_be_hex { " or pass --hex" } else { "" });
    let _ = io::stderr().write_all(redact::redact(message::with_cures(text), &arguments).as_bytes());
    if matches!(error.downcast_ref(), Some(Error::Invalid(_))) || error.is::<audit::Refused>() { 1 } else { 2 }
}
