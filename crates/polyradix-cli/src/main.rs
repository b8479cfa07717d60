//! The `polyradix` command.

#[cfg(unix)]
mod before_main;

fn main() -> std::process::ExitCode {
    polyradix_cli::main(std::env::args_os()).into()
}
