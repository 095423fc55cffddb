//! Runs and a sweep that commit 41223cd saved. Beside each run is the history that it had when that build resumed it.

use std::fs;
use std::path::Path;

use linesmith_evolve::{Checkpoint, Experiment};

use crate::support::{Scratch, assert_has_settings, assert_holds, fixture, parse_json, read};

const OF_TETRIS: [&str; 5] = ["formulas", "net", "versus", "nes", "nes-14-hz"];
const OF_AN_EVALUATOR: [&str; 2] = ["evaluator", "padded-name"];
/// What those two were trained on.
#[cfg(unix)]
const EVALUATOR: &str = "read -r line; echo ${#line}";

fn saved(run: &str, file: &str) -> String {
    read(&fixture("41223cd").join(run).join(file))
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

/// A scratch folder that holds it as `run`.
fn scratch_with(name: &str) -> Scratch {
    let scratch = Scratch::new();
    copy_folder(&fixture("41223cd").join(name), &scratch.path("run"));
    scratch
}

/// The last bits of a normal sample may differ between the maths libraries of two systems.
#[track_caller]
fn assert_same_history(actual: &str, expected: &str) {
    let cells = |text: &str| text.split([',', '\n']).map(str::to_owned).collect::<Vec<_>>();
    let is_close = |(a, b): (&String, &String)| {
        a == b || a.parse::<f64>().ok().zip(b.parse::<f64>().ok()).is_some_and(|(a, b)| (a - b).abs() < 1e-9 * b.abs())
    };
    let (own, other) = (cells(actual), cells(expected));
    assert!(own.len() == other.len() && own.iter().zip(&other).all(is_close), "{actual}\nis not\n{expected}");
}

#[test]
fn each_run_opens_with_its_settings_and_exports_what_it_did() {
    for name in OF_TETRIS.into_iter().chain(OF_AN_EVALUATOR) {
        let scratch = scratch_with(name);
        let run = Checkpoint::load(&scratch.path("run")).expect(name);
        assert_has_settings(&run.experiment().to_toml(), &saved(name, "experiment.toml"));
        assert_holds(&scratch.json("export run --no-score"), &saved(name, "export-in-part.json"));

        let file = Experiment::read(&scratch.path("run/experiment.toml"));
        assert_eq!(file.unwrap().to_toml(), run.experiment().to_toml(), "{name}");
    }
}

#[test]
fn each_run_of_tetris_goes_on_as_it_began() {
    for name in OF_TETRIS {
        let scratch = scratch_with(name);
        // The second sitting reads what this build has saved.
        for generations in [4, 5] {
            scratch.run(&format!("resume run --generations {generations} --score-seconds 0.001"));
        }
        assert_same_history(&scratch.read("run/history.csv"), &saved(name, "history-to-generation-5.csv"));
    }
}

#[cfg(unix)]
#[test]
fn each_run_of_an_evaluator_goes_on_as_it_began() {
    let resume = |scratch: &Scratch| {
        let mut command = scratch.command("resume run --generations 5 --no-score");
        crate::support::succeeds(command.args(["--evaluator", EVALUATOR]));
    };
    let scratch = scratch_with("evaluator");
    resume(&scratch);
    assert_same_history(&scratch.read("run/history.csv"), &saved("evaluator", "history-to-generation-5.csv"));

    // The build that saved this one could not open it.
    let scratch = scratch_with("padded-name");
    resume(&scratch);
    assert!(scratch.read("run/history.csv").starts_with(&saved("padded-name", "history.csv")));
    assert!(scratch.json("export run --format flat").get("greed ").is_some());
}

#[test]
fn the_sweep_opens_and_goes_on_with_the_settings_that_it_began_with() {
    let scratch = scratch_with("sweep");
    scratch.run("report run -o page.html");
    let command = parse_json(&saved("sweep", "sweep.json"))["command"].as_str().unwrap().to_owned();
    let command = command.replace("linesmith ", "").replace("--out sweep", "--out run");

    let table = scratch.json(&format!("{command} --json"));
    let score = |line: &str| line.split(',').nth(2).unwrap().parse::<f64>().unwrap();
    let scores: Vec<f64> = saved("sweep", "scores.csv").lines().skip(1).map(score).collect();
    assert_eq!(
        serde_json::json!([table["groups"][0]["scores"], table["groups"][1]["scores"]]),
        serde_json::json!([scores[..2], scores[2..]])
    );

    scratch.run(&command.replace("--generations 2", "--generations 3").replace("1-2", "1-3"));
    for seed in [1, 3] {
        let run = Checkpoint::load(&scratch.path(&format!("run/optimizer-genetic/seed-{seed}"))).unwrap();
        assert_eq!(
            (run.history().len(), run.experiment().spread(), run.experiment().restarts()),
            (3, Some(10.0), false)
        );
    }
    let kept = saved("sweep/optimizer-genetic/seed-1", "history.csv");
    assert!(scratch.read("run/optimizer-genetic/seed-1/history.csv").starts_with(&kept));
}
