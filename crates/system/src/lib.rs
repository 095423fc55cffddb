//! All that differs between systems: quoting, running a shell command, hidden files and signals.

#[cfg(not(any(unix, windows)))]
mod bare;
mod quoting;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(not(any(unix, windows)))]
pub use bare::{ShellCommand, hidden_file};
pub use quoting::{cmd_arguments, cmd_word, posix_word, shell_word};
#[cfg(unix)]
pub use unix::{ShellCommand, hidden_file, set_when_asked_to_stop};
#[cfg(windows)]
pub use windows::{ShellCommand, hidden_file, set_when_asked_to_stop};
