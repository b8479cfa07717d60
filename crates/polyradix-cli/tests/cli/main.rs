//! The command as its users run it.

mod assumptions;
mod audit;
mod batches;
mod chains;
mod commands;
mod conversions;
mod desk;
mod digests;
mod echoes;
mod encodings;
mod encrypted;
mod formulas;
mod hashing;
mod key_files;
mod keys;
mod lab;
mod layouts;
mod losses;
mod manual;
mod outputs;
mod own_curves;
mod packed;
mod quotients;
mod recodings;
mod release;
#[cfg(target_os = "linux")]
mod remains;
mod secret_products;
mod signing;
mod signing_vectors;
mod ssh;
mod strays;
mod threads;
mod vectors;

use serde_json::Value;
use std::io::{Seek, Write};
use std::process::{Command, Output};

const BINARY: &str = env!("CARGO_BIN_EXE_polyradix");

/// Runs the command with arguments split at spaces.
fn run(arguments: &str, input: impl AsRef<[u8]>) -> Output {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_ref()).unwrap();
    stdin.rewind().unwrap();
    Command::new(BINARY).args(arguments.split_whitespace()).stdin(stdin).output().unwrap()
}

#[track_caller]
fn succeed(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let output = run(arguments, input);
    assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn json(arguments: &str) -> Value {
    succeed(&format!("{arguments} --format json"), "").parse().unwrap()
}

/// Asserts exit 2 with `cause` in the message, and returns what was printed before.
#[track_caller]
fn refuse(arguments: &str, input: impl AsRef<[u8]>, cause: &str) -> String {
    let output = run(arguments, input);
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && message.contains(cause), "{arguments}: {message:?} lacks {cause:?}");
    String::from_utf8(output.stdout).unwrap()
}
