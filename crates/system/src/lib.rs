//! All that differs between Unix and Windows: quoting, running a shell command, hidden files and signals.

mod quoting;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use quoting::{cmd_arguments, cmd_word, posix_word, shell_word};
#[cfg(unix)]
pub use unix::{SIGNALS_TO_IGNORE, ShellCommand, hidden_file};
#[cfg(windows)]
pub use windows::{SIGNALS_TO_IGNORE, ShellCommand, hidden_file};
