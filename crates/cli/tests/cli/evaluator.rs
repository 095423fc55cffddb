//! Training on the user's own program.

use std::process::Output;

use crate::{Folder, failed, succeeded};

/// Prints some chatter, then a score that is highest where `a` is 3.
const BOWL: &str = r#"echo chatter; awk -F'[:,}]' '{ print -($3 - 3) ^ 2 }'"#;
const TRAIN: &str = "train --features a,b --optimizer cma-es --population 8 --seed 1 --out run";

fn run(folder: &Folder, words: &str, evaluator: &str) -> Output {
    folder.command(words).args(["--evaluator", evaluator]).output().unwrap()
}

#[test]
fn a_command_is_maximized_and_never_stored() {
    let folder = Folder::new();
    succeeded(run(&folder, &format!("{TRAIN} --generations 20"), BOWL));
    assert!((folder.json("export run --format flat")["a"].as_f64().unwrap() - 3.0).abs() < 0.1);
    assert!(
        !String::from_utf8_lossy(&std::fs::read(folder.0.path().join("run/checkpoint.bin")).unwrap()).contains("awk")
    );
    assert!(failed(folder.command("resume run --generations 21").output().unwrap(), 2).contains("--evaluator"));
}

#[test]
fn a_crash_a_hang_or_a_non_number_is_reported_and_costs_no_generation() {
    let folder = Folder::new();
    succeeded(run(&folder, &format!("{TRAIN} --generations 2"), BOWL));
    for (evaluator, cause) in
        [("exit 7", "7"), ("sleep 60", "gave no answer"), ("echo nan", "\"nan\""), ("true", "finite number")]
    {
        let output = run(
            &folder,
            "resume run --generations 3 --evaluator-timeout 1",
            &format!("echo my own words >&2; {evaluator}"),
        );
        let message = failed(output, 1);
        assert!(message.contains(cause) && message.contains("my own words"), "{message}");
        assert_eq!(folder.generations("run"), 2);
    }
    succeeded(run(&folder, "resume run", BOWL));
    assert_eq!(folder.generations("run"), 3);
}
