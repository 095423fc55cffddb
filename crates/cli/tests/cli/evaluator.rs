//! Training on the user's own program.

use std::process::Output;

use crate::{Folder, assert_says, failed, succeeded};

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

fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[test]
fn equal_scores_get_a_warning_and_leave_a_start_in_its_place() {
    let folder = Folder::new();
    let output = run(&folder, &format!("{TRAIN} --generations 2 --set start.a=5"), "echo 0");
    assert_says(&errors(&output), &["warning: all the candidates scored the same"]);
    assert_says(&succeeded(output), &["nothing was learnt"]);
    assert_eq!(folder.json("export run --format flat"), serde_json::json!({"a": 5.0, "b": 0.0}));
}

#[test]
fn a_small_run_spends_most_of_its_calls_on_training() {
    for start in ["", "--set start.a=1"] {
        let folder = Folder::new();
        succeeded(run(&folder, &format!("{TRAIN} --generations 2 {start}"), &format!("echo >> calls; {BOWL}")));
        assert!(folder.read("calls").lines().count() < 2 * 16, "{start}");
    }
}

#[test]
fn a_program_that_fails_on_weights_of_zero_still_gets_its_champion() {
    let folder = Folder::new();
    let program = r#"read -r line; case "$line" in *'"a":0.0,'*) exit 1;; esac; echo ${#line}"#;
    assert_says(&succeeded(run(&folder, &format!("{TRAIN} --generations 1"), program)), &["Champion's mean score"]);
}

#[test]
fn settings_that_only_tetris_understands_are_not_passed_over() {
    let warned = |words: &str| errors(&run(&Folder::new(), &format!("train --population 2 {words}"), BOWL));
    assert_says(&warned("--features bcts --generations 1"), &["warning", "one weight", "landing_height,eroded_cells"]);
    assert_says(&warned("--features a --generations 1 --max-pieces 5"), &["--max-pieces has no effect"]);
    assert_says(&warned("--features a --generations 1 --max-effort 5"), &["--max-effort has no effect"]);
    assert_says(&warned("--features a --max-pieces 5"), &["error", "never stop"]);
}
