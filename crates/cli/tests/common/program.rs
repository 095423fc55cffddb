//! The program under test.

/// Under an emulator, `.ci/systems` names a script that starts the program.
pub const PROGRAM: &str = match option_env!("LINESMITH_EMULATED") {
    Some(script) => script,
    None => env!("CARGO_BIN_EXE_linesmith"),
};
