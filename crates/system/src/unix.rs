//! Linux, macOS and their kin.

use std::fs::OpenOptions;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rustix::process::{Pid, Signal, kill_process_group, setpgid};
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};

/// Has SIGINT and SIGTERM set these flags. SIGHUP keeps its usual meaning, so that a run under nohup outlives its terminal.
pub fn set_when_asked_to_stop(flags: Vec<Arc<AtomicBool>>) -> io::Result<()> {
    let stops = flags.into_iter().flat_map(|flag| [(SIGINT, flag.clone()), (SIGTERM, flag)]);
    // Past a limit on file size, a write should fail with a message and not kill the program.
    stops
        .chain([(SIGXFSZ, Arc::default())])
        .try_for_each(|(signal, flag)| signal_hook::flag::register(signal, flag).map(drop))
}

/// The options for making a hidden file. Here the dot that starts its name is enough.
pub fn hidden_file() -> OpenOptions {
    OpenOptions::new()
}

/// Waits for its input to close, and then kills its process group.
const GUARD: &str = "read -r line; kill -s KILL 0";

/// A running shell command. It and whatever it started end when this is dropped, or when this process ends.
pub struct ShellCommand {
    /// The shell, with all three of its streams piped.
    pub child: Child,
    /// The leader of the command's process group. The system closes its input however this process
    /// ends, so nothing is left running after a closed terminal or a kill.
    guard: Guard,
}

struct Guard(Child);

impl ShellCommand {
    /// Starts `command` in `sh`.
    pub fn start(command: &str) -> io::Result<Self> {
        let guard = sh(GUARD, 0).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Guard)?;
        // Under an emulator `spawn` can return before the guard has made its group. If it has, this fails.
        let _ = setpgid(Some(Pid::from_child(&guard.0)), None);
        let child = sh(command, guard.0.id() as i32).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        Ok(Self { child, guard })
    }
}

/// A `group` of 0 is a new one.
fn sh(command: &str, group: i32) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).process_group(group).stdin(Stdio::piped());
    shell
}

// The processes may have ended already, so errors mean nothing below.

impl Drop for ShellCommand {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.guard.0), Signal::KILL);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.0.wait();
    }
}
