//! Windows.

use std::fs::OpenOptions;
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, Stdio};

use crate::quoting::cmd_arguments;

/// Windows has no signal that a failed write raises.
pub const SIGNALS_TO_IGNORE: &[i32] = &[];

/// The options for making a hidden file.
pub fn hidden_file() -> OpenOptions {
    const FILE_ATTRIBUTE_HIDDEN: u32 = 2;
    let mut options = OpenOptions::new();
    options.attributes(FILE_ATTRIBUTE_HIDDEN);
    options
}

/// A running shell command. If it still runs when this is dropped, it and whatever it started are ended.
/// It shares this process's console, so Ctrl-C and closing the window reach it too.
pub struct ShellCommand {
    /// The shell, with all three of its streams piped.
    pub child: Child,
}

impl ShellCommand {
    /// Starts `command` in `cmd`.
    pub fn start(command: &str) -> io::Result<Self> {
        // `arg` would quote for the C runtime, whose rules `cmd` does not follow.
        let mut shell = Command::new("cmd");
        shell.raw_arg(cmd_arguments(command)).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok(Self { child: shell.spawn()? })
    }
}

impl Drop for ShellCommand {
    /// The command may end by itself at any moment, so errors mean nothing here.
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            // `kill` alone would end `cmd`, and leave the program that it runs.
            let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &self.child.id().to_string()]).output();
            let _ = self.child.kill();
        }
        let _ = self.child.wait();
    }
}
