//! The program, as users and scripts run it.

mod commands;
#[cfg(unix)]
mod evaluator;
#[cfg(all(unix, feature = "mpi"))]
mod ranks;
mod settings;
#[cfg(unix)]
mod signals;

use std::process::{Command, Output};

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_linesmith");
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
        linesmith_evolve::Checkpoint::read(&self.0.path().join(run)).map_or(0, |run| run.history().len())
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
