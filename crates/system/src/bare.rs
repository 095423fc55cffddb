//! A system without files or processes, as WebAssembly is in a browser. Asking for either is an error there.

use std::fs::OpenOptions;
use std::io;
use std::process::Child;

/// The options for making a hidden file.
pub fn hidden_file() -> OpenOptions {
    OpenOptions::new()
}

/// A running shell command.
pub struct ShellCommand {
    /// The shell.
    pub child: Child,
}

impl ShellCommand {
    /// Fails, as there is no shell.
    pub fn start(_command: &str) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
