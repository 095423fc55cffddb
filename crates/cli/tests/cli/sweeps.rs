//! Sweeps: their runs, their table, and going on after a stop.

mod fairness;

use std::fs;

use serde_json::{Value, json};

use crate::{Folder, assert_says, eventually, failed};

const RUN: &str = "--board 5x6 --games 20 --generations 4";
const VARIED: &str = "--seeds 1-5 --vary optimizer=genetic,cross-entropy --vary population=6,12";

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect()
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_sweep_that_is_killed_half_way_and_repeated_gives_the_table_of_an_unbroken_one() {
    let folder = Folder::new();
    let whole = folder.ok(&format!("sweep {RUN} {VARIED} --out whole"));
    let words = format!("sweep {RUN} {VARIED} --out broken");
    let mut child = folder.start(&words);
    // The eleventh of the twenty runs.
    assert!(eventually(|| folder.generations("broken/optimizer-cross-entropy_population-6/seed-3") > 0));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!folder.path("broken/scores.csv").exists());

    let (table, errors) = folder.said(&words);
    assert_says(&errors, &["20 runs, of which 1", "finished earlier"]);
    assert_eq!(table, whole);
    assert_eq!(folder.read("broken/scores.csv"), folder.read("whole/scores.csv"));
    assert_eq!(folder.bytes("broken/curves.svg"), folder.bytes("whole/curves.svg"));
    assert_says(&folder.said(&words).1, &["of which 20 finished earlier"]);
}

#[test]
fn each_run_is_an_ordinary_one_and_the_interval_is_students_over_the_seeds() {
    let folder = Folder::new();
    let result = folder.json(&format!("sweep {RUN} --seeds 4,2,9 --vary population=6,8 --out study --json"));
    let group = &result["groups"][1];
    assert_eq!((&group["settings"], &group["seeds"]), (&json!({ "population": 8 }), &json!([4, 2, 9])));

    folder.ok(&format!("train {RUN} --population 8 --seed 2 --out alone"));
    assert_eq!(folder.read("alone/weights.json"), folder.read("study/population-8/seed-2/weights.json"));
    let scores = numbers(&group["scores"]);
    assert_eq!(scores[1], folder.json("export alone")["score"]["mean"]);

    const T_WITH_TWO_DEGREES: f64 = 4.302652729749462;
    let mean = scores.iter().sum::<f64>() / 3.0;
    let variance = scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / 2.0;
    let reach = T_WITH_TWO_DEGREES * (variance / 3.0).sqrt();
    let found = [numbers(&group["interval"]), vec![group["mean"].as_f64().unwrap()]].concat();
    for (found, wanted) in found.into_iter().zip([mean - reach, mean + reach, mean]) {
        assert!((found - wanted).abs() < 1e-4, "{found} {wanted}");
    }
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_large_difference_is_real_and_one_between_equal_groups_is_not() {
    let folder = Folder::new();
    let words = "sweep --board 5x6 --games 20 --max-pieces 15000 --population 12 --seeds 1-4";
    let unequal = folder.ok(&format!("{words} --vary features=bcts;rows_cleared --out features"));
    assert_says(&unequal, &["features=bcts  beats  features=rows_cleared", "significantly worse"]);
    let equal = folder.ok(&format!("{words} --vary name=a,b --out names"));
    assert_says(&equal, &["No difference is statistically significant", "no significant difference"]);
}

#[test]
fn more_seeds_and_a_higher_limit_build_on_the_saved_runs() {
    let folder = Folder::new();
    let words = "sweep --board 5x6 --games 4 --population 6";
    folder.ok(&format!("{words} --seeds 1-2 --generations 2 --out grown"));
    let wider = format!("{words} --seeds 1-3 --generations 4");
    assert_eq!(folder.ok(&format!("{wider} --out grown")), folder.ok(&format!("{wider} --out fresh")));

    let before = folder.bytes("grown/seed-1/checkpoint.bin");
    for (change, why) in
        [("--generations 3", "past this sweep's limits"), ("--generations 4 --hold", "its hold is false")]
    {
        assert_says(&failed(folder.command(&format!("{words} {change} --out grown")).output().unwrap(), 2), &[why]);
    }
    assert_eq!(folder.bytes("grown/seed-1/checkpoint.bin"), before);
}

#[test]
fn a_sweep_with_one_bad_group_is_refused_before_any_run() {
    let folder = Folder::new();
    for (words, why) in [
        ("--vary population=8,1", "with population=1"),
        ("--vary populaton=8,9", "did you mean \"population\""),
        ("--vary population", "KEY=a,b"),
        ("--vary population=8,8", "given twice"),
        ("--vary population=8,9 --vary population=10", "varied twice"),
        ("--vary population=8,9 --population 4", "both varied and given"),
        ("--vary aim=lines,points", "cannot be compared"),
        ("--vary seed=1,2", "--seeds"),
        ("--seed 1", "--seeds"),
        ("--seeds 1-99999", "at most 10000 runs"),
        ("--no-score", "leave out --no-score"),
    ] {
        assert_says(&failed(folder.command(&format!("sweep {words} --out study")).output().unwrap(), 2), &[why]);
        assert!(!folder.path("study").exists(), "{words}");
    }
}

#[test]
fn a_sweep_replaces_no_file_that_is_not_its_own() {
    let folder = Folder::new();
    fs::create_dir(folder.path("mine")).unwrap();
    folder.write("mine/scores.csv", "marks");
    let errors = failed(folder.command(&format!("sweep {RUN} --out mine")).output().unwrap(), 2);
    assert_says(&errors, &["scores.csv", "--force"]);
    assert_eq!(folder.read("mine/scores.csv"), "marks");
}

#[test]
fn plots_label_groups_by_what_differs_and_a_spreadsheet_gets_no_formula() {
    let folder = Folder::new();
    folder.ok(&format!("sweep {RUN} --seeds 1-2 --vary population=6,8 --vary name==SUM(A1) --out study"));
    assert_says(&folder.read("study/scores.csv"), &["6,'=SUM(A1),1,"]);
    let runs = ["6", "8"].map(|size| format!("train {RUN} --seed 1 --population {size} --out runs/{size}"));
    runs.iter().for_each(|words| drop(folder.ok(words)));
    folder.ok("plot runs --average -o runs.svg");
    assert_says(&folder.read("runs.svg"), &["population=6, 1 seed", "population=8, 1 seed"]);
}

#[test]
fn a_sweep_in_format_version_1_opens_and_a_later_or_damaged_one_is_refused() {
    let folder = Folder::new();
    folder.ok(&format!("train {RUN} --population 6 --seed 3 --out old/population-6/seed-3"));
    let record = r#"{"format": "linesmith-sweep", "format_version": 1, "command": "linesmith sweep as it was typed",
        "seeds": [3, 4], "vary": [{"key": "population", "values": ["6"]}]}"#;
    folder.write("old/sweep.json", record);
    assert_says(&folder.said("plot old -o old.svg").1, &["only 1 of the sweep's 2 runs"]);
    assert_says(&folder.read("old.svg"), &["population=6, 1 seed"]);
    folder.ok("report old");
    assert_says(&folder.read("report.html"), &["The sweep has not finished"]);

    for (text, fix) in [(&*record.replace(": 1,", ": 2,"), "upgrade linesmith"), (&record[..40], "move it away")] {
        folder.write("old/sweep.json", text);
        assert_says(&failed(folder.command("plot old").output().unwrap(), 2), &["sweep.json", fix]);
    }
}

#[test]
fn no_command_takes_a_sweeps_folder_for_a_runs() {
    let folder = Folder::new();
    folder.ok(&format!("sweep {RUN} --population 4 --seeds 1 --out study"));
    for words in ["train --out study", "resume study", "eval study", "export study", "compare bcts study"] {
        assert_says(&failed(folder.command(words).output().unwrap(), 2), &["holds a sweep"]);
    }
    assert_says(&failed(folder.command("report study/scores.csv").output().unwrap(), 2), &["give the folder"]);
}

#[test]
fn time_to_score_gives_the_same_table_whenever_it_is_added() {
    let folder = Folder::new();
    let words = format!("sweep {RUN} --population 6 --seeds 1-3");
    let rough = folder.ok(&format!("{words} --score-seconds 0.001 --out later"));
    let full = folder.ok(&format!("{words} --score-seconds 600 --out first"));
    assert_ne!(rough, full);
    assert_eq!(folder.ok(&format!("{words} --score-seconds 600 --out later")), full);
}

#[test]
fn an_idle_flag_is_named_once_for_all_the_runs() {
    let errors =
        Folder::new().said(&format!("sweep {RUN} --seeds 1-3 --population 4 --evaluator-timeout 9 --out study")).1;
    assert_eq!(errors.matches("--evaluator-timeout has no effect").count(), 1, "{errors}");
}
