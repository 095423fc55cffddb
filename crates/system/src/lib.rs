//! All that differs between systems: quoting, running a shell command, hidden files and signals.

#[cfg(not(any(unix, windows)))]
mod bare;
mod quoting;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(not(any(unix, windows)))]
pub use bare::{SIGNALS_TO_IGNORE, ShellCommand, hidden_file};
pub use quoting::{cmd_arguments, cmd_word, posix_word, shell_word};
#[cfg(unix)]
pub use unix::{SIGNALS_TO_IGNORE, ShellCommand, hidden_file};
#[cfg(windows)]
pub use windows::{SIGNALS_TO_IGNORE, ShellCommand, hidden_file};
