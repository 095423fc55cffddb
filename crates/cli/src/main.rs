//! The `linesmith` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(linesmith::main(std::env::args_os().collect()))
}
