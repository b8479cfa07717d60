//! The `polyradix` command.

fn main() -> std::process::ExitCode {
    polyradix_cli::main(std::env::args_os()).into()
}
