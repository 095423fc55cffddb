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
fn a_run_that_has_converged_is_not_told_to_check_its_program() {
    let flat_on_top = r#"awk -F'[:,}]' '{ d = ($3 - 3) ^ 2; print (d < 400 ? 0 : -d) }'"#;
    let folder = Folder::new();
    let output = run(&folder, &format!("{TRAIN} --generations 15 --spread 3 --set start.a=30"), flat_on_top);
    let history = linesmith_evolve::Checkpoint::load(&folder.path("run")).unwrap().history().to_vec();
    assert!(history.iter().any(|row| row.best == row.worst));
    assert!(!errors(&output).contains("warning") && !succeeded(output).contains("Warning"));
}

#[test]
fn a_small_run_spends_most_of_its_calls_on_training() {
    for start in ["", "--set start.a=1"] {
        let folder = Folder::new();
        succeeded(run(&folder, &format!("{TRAIN} --generations 16 {start}"), &format!("echo >> calls; {BOWL}")));
        assert!(folder.read("calls").lines().count() < 2 * 8 * 16, "{start}");
    }
}

#[test]
fn a_few_crashes_or_non_numbers_rank_last_and_the_first_is_shown() {
    for failure in ["exit 3", "print \"nan\"", "print \"{\\\"score\\\": null}\""] {
        let program =
            format!("echo my own words >&2; awk -F'[:,}}]' '{{ if ($3 < -8) {failure}; else print -($3 - 3) ^ 2 }}'");
        let folder = Folder::new();
        let output = run(&folder, &format!("{TRAIN} --generations 15 --spread 10"), &program);
        assert_eq!(errors(&output).matches("my own words").count(), 1, "{}", errors(&output));
        succeeded(output);
        assert!((folder.json("export run --format flat")["a"].as_f64().unwrap() - 3.0).abs() < 0.5);
    }
}

#[test]
fn a_score_of_infinity_stops_the_run_and_does_not_rank_last() {
    let program = r#"awk -F'[:,}]' '{ print ($3 > 8 ? "inf" : $3) }'"#;
    assert_says(&failed(run(&Folder::new(), &format!("{TRAIN} --spread 10"), program), 1), &["\"inf\"", "finite"]);
}

#[test]
fn a_finished_run_is_scored_by_the_program_as_it_is_now() {
    let folder = Folder::new();
    succeeded(run(&folder, &format!("{TRAIN} --generations 12"), BOWL));
    for (flags, offset) in [("--score-seconds 2", 1000.0), ("", 2000.0)] {
        let mended = format!("awk -F'[:,}}]' '{{ print -($3 - 3) ^ 2 - {offset} }}'");
        succeeded(run(&folder, &format!("resume run {flags}"), &mended));
        let score = linesmith_evolve::Checkpoint::load(&folder.path("run")).unwrap().verdict().unwrap().figure.unwrap();
        assert!((score.mean + offset).abs() < 5.0, "{score:?}");
    }
    let champion = folder.ok("export run --format flat");
    succeeded(run(&folder, "resume run --score-seconds 0.001", BOWL));
    assert_eq!(folder.ok("export run --format flat"), champion);
}

#[test]
fn an_answer_may_begin_with_a_byte_order_mark() {
    let answer = r#"read -r line; printf '\357\273\277{"request_id": 1, "score": 7}\n'"#;
    for flag in ["", "--evaluator-persistent"] {
        let output = succeeded(run(&Folder::new(), &format!("eval bcts --games 2 --json {flag}"), answer));
        assert_eq!(serde_json::from_str::<serde_json::Value>(&output).unwrap()["mean_score"], 7.0);
    }
}

#[test]
fn a_program_that_fails_on_weights_of_zero_still_gets_its_champion() {
    let folder = Folder::new();
    let program = r#"read -r line; case "$line" in *'"a":0.0,'*) exit 1;; esac; echo ${#line}"#;
    assert_says(&succeeded(run(&folder, &format!("{TRAIN} --generations 1"), program)), &["The champion scores"]);
}

#[test]
fn settings_that_only_tetris_understands_are_not_passed_over() {
    let warned = |words: &str| errors(&run(&Folder::new(), &format!("train --population 2 {words}"), BOWL));
    assert_says(&warned("--features a --generations 1 --max-pieces 5"), &["--max-pieces has no effect"]);
    assert_says(&warned("--features a --max-pieces 5"), &["error", "never stop"]);
}
