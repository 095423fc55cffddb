//! Fixtures, a scratch folder to run the program in, and checks of JSON that allow new keys.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// The path of something in `files/`.
pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/files").join(name)
}

pub fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

pub fn parse_json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        read(&self.path(name))
    }

    /// Copies a saved run here under its own name, as opening a run writes to its folder.
    ///
    /// Lock a folder once in a test. A child that another test is spawning can keep a dropped lock alive.
    pub fn copy_run(&self, name: &str) -> PathBuf {
        let folder = self.path(name);
        fs::create_dir(&folder).unwrap();
        for file in fs::read_dir(fixture("runs").join(name)).unwrap() {
            let file = file.unwrap();
            fs::write(folder.join(file.file_name()), fs::read(file.path()).unwrap()).unwrap();
        }
        folder
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(crate::program::PROGRAM);
        command.args(words.split_whitespace()).current_dir(&self.0).stdin(Stdio::null());
        command
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub fn run(&self, words: &str) -> String {
        succeeds(&mut self.command(words))
    }

    #[track_caller]
    pub fn json(&self, words: &str) -> Value {
        parse_json(&self.run(words))
    }
}

/// Returns the standard output.
#[track_caller]
pub fn succeeds(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Returns the error output, which must say something.
#[track_caller]
pub fn fails(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{command:?}: {message}");
    assert!(!message.is_empty(), "{command:?} gave no reason");
    message
}

/// `actual` has every key and value of the JSON text `expected`, at any depth.
#[track_caller]
pub fn assert_holds(actual: &Value, expected: &str) {
    assert!(holds(actual, &parse_json(expected)), "{actual}\ndoes not hold\n{expected}");
}

fn holds(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            expected.iter().all(|(key, value)| actual.get(key).is_some_and(|found| holds(found, value)))
        }
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len() && actual.iter().zip(expected).all(|(found, value)| holds(found, value))
        }
        _ => actual == expected,
    }
}

/// `actual` has every key of the JSON text `sample`, at any depth, with a value of the same type.
/// A sample of `0` wants a whole number, `0.0` any number and `null` anything. A list's first item stands for all.
#[track_caller]
pub fn assert_shaped_like(actual: &Value, sample: &str) {
    assert!(is_shaped_like(actual, &parse_json(sample)), "{actual}\nis not shaped like\n{sample}");
}

fn is_shaped_like(actual: &Value, sample: &Value) -> bool {
    match (actual, sample) {
        (Value::Object(actual), Value::Object(sample)) => {
            sample.iter().all(|(key, value)| actual.get(key).is_some_and(|found| is_shaped_like(found, value)))
        }
        (Value::Array(actual), Value::Array(sample)) => sample
            .first()
            .is_none_or(|item| !actual.is_empty() && actual.iter().all(|found| is_shaped_like(found, item))),
        (Value::Number(actual), Value::Number(sample)) => sample.is_f64() || !actual.is_f64(),
        (Value::String(_), Value::String(_)) | (Value::Bool(_), Value::Bool(_)) | (_, Value::Null) => true,
        _ => false,
    }
}

/// Each of `settings`, written `key = value`, is a line of `toml`.
#[track_caller]
pub fn assert_has_settings(toml: &str, settings: &str) {
    for setting in settings.lines().map(str::trim).filter(|line| line.contains(" = ")) {
        assert!(toml.lines().any(|line| line == setting), "{setting} is not in\n{toml}");
    }
}
