//! What only Windows does its own way: commands, Ctrl-C, open files and paths.
//!
//! Windows has no script language that is always there, so the evaluator is this program, started again.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::{Folder, assert_says, ended, eventually, failed, succeeded};

const TRAIN: &str = "train --features a --population 4 --generations 2 --spread 1 --seed 1 --threads 1";
/// The test that plays a role in its place, if it is given one.
const PLAYING_ROLES: &str = "a_command_reaches_cmd";
const ROLE: &str = "LINESMITH_TEST_ROLE";
const DETACHED_PROCESS: u32 = 8;
const CREATE_NO_WINDOW: u32 = 0x0800_0000;
const FILE_SHARE_READ: u32 = 1;

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn AttachConsole(process: u32) -> i32;
    safe fn GenerateConsoleCtrlEvent(event: u32, process_group: u32) -> i32;
}

/// If this process has a role, it plays that and ends. A number means pressing Ctrl-C in the console of that process.
fn play_if_asked() {
    let Ok(role) = std::env::var(ROLE) else { return };
    if let Ok(process) = role.parse() {
        assert!(AttachConsole(process) != 0 && GenerateConsoleCtrlEvent(0, 0) != 0);
        std::process::exit(0);
    }
    for line in std::io::stdin().lines() {
        let request: Value = serde_json::from_str(&line.unwrap()).unwrap();
        if role == "answer" {
            let score = -(request["weights"]["a"].as_f64().unwrap() - 3.0).powi(2);
            print!("\r\n{}\r\n", json!({ "request_id": request["request_id"], "score": score }));
            continue;
        }
        let alive = File::create("alive").unwrap();
        alive.lock().unwrap();
        fs::write("started", "").unwrap();
        std::thread::sleep(Duration::from_secs(600));
    }
    std::process::exit(0);
}

/// A command whose evaluator has this role. Its path has what `cmd` needs quotes for.
fn with_an_evaluator(folder: &Folder, words: &str, role: &str) -> Command {
    let copy = folder.path("Zoë's bots & more (1)").join("my bot.exe");
    fs::create_dir_all(copy.parent().unwrap()).unwrap();
    if !copy.exists() {
        fs::copy(std::env::current_exe().unwrap(), &copy).unwrap();
    }
    let evaluator = format!(r#""{}" "{PLAYING_ROLES}" --nocapture"#, copy.display());
    let mut command = folder.command(words);
    command.args(["--evaluator", &evaluator]).env(ROLE, role).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn evaluator_ends(folder: &Folder) -> bool {
    eventually(|| File::open(folder.path("alive")).unwrap().try_lock().is_ok())
}

#[test]
fn a_command_reaches_cmd_with_its_quotes() {
    play_if_asked();
    let folder = Folder::new();
    folder.write("five.json", r#"{"a": 5}"#);
    for flag in ["", "--evaluator-persistent"] {
        let mut eval = with_an_evaluator(&folder, &format!("eval five.json --games 3 --json {flag}"), "answer");
        assert_eq!(serde_json::from_str::<Value>(&succeeded(eval.output().unwrap())).unwrap()["mean_score"], -4.0);
    }
    let missing = folder.command("eval five.json --games 1 --evaluator no-such-program").output().unwrap();
    assert_says(&failed(missing, 1), &["the evaluator failed"]);
}

#[test]
fn ctrl_c_saves_the_run_and_fails_no_game() {
    let folder = Folder::new();
    let mut train = with_an_evaluator(&folder, &format!("{TRAIN} --out run"), "hang");
    // With a console of its own, the key reaches nothing else.
    let child = train.creation_flags(CREATE_NO_WINDOW).spawn().unwrap();
    assert!(eventually(|| folder.path("started").exists()));
    let mut finger = Command::new(std::env::current_exe().unwrap());
    finger.arg(PLAYING_ROLES).env(ROLE, child.id().to_string()).creation_flags(DETACHED_PROCESS).output().unwrap();
    let said = failed(ended(child), 130);
    assert_says(&said, &["linesmith resume run"]);
    assert!(!said.contains("failed") && evaluator_ends(&folder), "{said}");

    for words in ["resume run", &format!("{TRAIN} --out whole")] {
        succeeded(
            with_an_evaluator(&folder, &format!("{words} --no-score --evaluator-persistent"), "answer")
                .output()
                .unwrap(),
        );
    }
    assert_eq!(folder.read("run/history.csv"), folder.read("whole/history.csv"));
}

#[test]
fn an_evaluators_processes_end_with_the_program_or_at_their_timeout() {
    let folder = Folder::new();
    let mut child = with_an_evaluator(&folder, TRAIN, "hang").spawn().unwrap();
    assert!(eventually(|| folder.path("started").exists()));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(evaluator_ends(&folder));

    let output = with_an_evaluator(&folder, "eval bcts --threads 1 --evaluator-timeout 3", "hang").output().unwrap();
    assert_says(&failed(output, 1), &["gave no answer"]);
    assert!(evaluator_ends(&folder));
}

#[test]
fn a_file_that_a_spreadsheet_holds_open_stops_no_run_and_is_written_later() {
    let folder = Folder::new();
    folder.ok("train --board 4x4 --games 2 --population 4 --generations 1 --seed 1 --out run");
    let before = folder.read("run/history.csv");
    let held = File::options().read(true).share_mode(FILE_SHARE_READ).open(folder.path("run/history.csv")).unwrap();
    let (_, said) = folder.said("resume run --generations 2");
    assert_says(&said, &["history.csv", "close any program that has it open"]);
    assert_eq!((folder.generations("run"), folder.read("run/history.csv")), (2, before));
    drop(held);
    folder.ok("resume run --generations 3");
    assert_eq!(folder.read("run/history.csv").lines().count(), 4);
}

#[test]
fn a_path_means_one_file_however_it_is_spelt() {
    let folder = Folder::new();
    let train = r"train --board 4x4 --games 2 --population 4 --generations 1 --seed 1 --out läufe\one\";
    assert_says(&folder.ok(train), &[r"läufe\one\weights.json"]);
    let weights = folder.ok("export läufe/one --format flat");
    for spelling in [
        folder.path(r"LÄUFE\ONE"),
        folder.path(r"läufe\one\CHECKPOINT.BIN"),
        folder.path("läufe/one").canonicalize().unwrap(),
    ] {
        assert_eq!(succeeded(folder.command("export --format flat").arg(spelling).output().unwrap()), weights);
    }
    folder.write("mine.json", &weights);
    failed(folder.command(r"export mine.json --format csv -o .\MINE.JSON").output().unwrap(), 2);
    failed(folder.command(r"export bcts --no-score --force -o läufe\one\Checkpoint.bin").output().unwrap(), 2);
    assert_eq!((folder.read("mine.json"), folder.generations("läufe/one")), (weights, 1));
}
