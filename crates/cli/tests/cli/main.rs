//! The program, as users and scripts run it.

mod adapter;
mod check;
mod commands;
mod discover;
#[cfg(unix)]
mod evaluator;
mod formulas;
mod generated;
mod help;
mod honest_answers;
mod idle_flags;
mod kept_work;
mod long_work;
mod manual;
mod nes;
mod nets;
mod outputs;
mod own_bot;
#[cfg(unix)]
mod own_game;
#[cfg(unix)]
mod persistent;
mod preset_names;
#[path = "../common/program.rs"]
mod program;
#[cfg(all(unix, feature = "mpi"))]
mod ranks;
mod reading;
mod reports;
mod settings;
#[cfg(unix)]
mod signals;
mod sweeps;
mod tetrisai;
mod versus;
#[cfg(windows)]
mod windows;

use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::program::PROGRAM;

/// A run of a second or so, which uses whole games at first and the estimate later.
const SHORT_RUN: &str =
    "train --board 10x10 --population 8 --seed 3 --from dellacherie --set budget=1000 --generations 12";

/// A scratch folder to run the program in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(words.split_whitespace()).current_dir(&self.0);
        command
    }

    fn ok(&self, words: &str) -> String {
        succeeded(self.command(words).output().unwrap())
    }

    /// The standard output and the error output of a command that must succeed.
    fn said(&self, words: &str) -> (String, String) {
        let output = ended(self.start(words));
        let errors = String::from_utf8_lossy(&output.stderr).into_owned();
        (succeeded(output), errors)
    }

    fn start(&self, words: &str) -> Child {
        self.command(words).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.ok(words)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn generations(&self, run: &str) -> usize {
        linesmith_evolve::Checkpoint::load(&self.0.path().join(run)).map_or(0, |run| run.history().len())
    }
}

/// Waits for something that comes at once or else not for minutes. The limit only keeps a failure from hanging.
fn eventually(mut has_come: impl FnMut() -> bool) -> bool {
    let limit = Instant::now() + Duration::from_secs(60);
    while Instant::now() < limit {
        if has_come() {
            return true;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    false
}

/// The output of a command that must end by itself. Its input is left open.
fn ended(mut child: Child) -> Output {
    fn drain(pipe: Option<impl std::io::Read + Send + 'static>) -> std::thread::JoinHandle<Vec<u8>> {
        std::thread::spawn(|| pipe.map(|pipe| std::io::read_to_string(pipe).unwrap().into_bytes()).unwrap_or_default())
    }
    let stdout = drain(child.stdout.take());
    let stderr = drain(child.stderr.take());
    let has_ended = eventually(|| child.try_wait().unwrap().is_some());
    let _ = child.kill();
    let status = child.wait().unwrap();
    assert!(has_ended, "it did not end");
    Output { status, stdout: stdout.join().unwrap(), stderr: stderr.join().unwrap() }
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

fn succeeded(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn failed(output: Output, status: i32) -> String {
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{message}");
    message
}
