//! A user's own features, from a flag or a file to a checkpoint and an export.

use serde_json::json;

use crate::{Folder, assert_says};

const RUN: &str = "train --board 6x6 --population 8 --seed 3 --games 20 --no-score";
const DEFINE: &str = "--define range=max(h)-min(h) --define twice=2*range --features holes,twice,range*holes";

#[test]
fn formulas_travel_in_checkpoints_and_exports() {
    let folder = Folder::new();
    folder.ok(&format!("{RUN} {DEFINE} --generations 4 --out whole"));
    folder.ok(&format!("{RUN} {DEFINE} --generations 2 --out parted"));
    folder.ok("resume parted --generations 4 --no-score");
    folder.ok("train whole/experiment.toml --out again --no-score");
    let export = |run: &str| folder.json(&format!("export {run} --no-score"));
    let whole = export("whole");
    assert!(whole["weights"]["holes"].is_number());
    assert_eq!(whole["weights"], export("parted")["weights"]);
    assert_eq!(whole["weights"], export("again")["weights"]);
    assert_eq!(whole["formulas"], json!({"range": "max(h)-min(h)", "twice": "2*range"}));
    assert_eq!(whole["catalogue_formulas"], json!({"holes": "sum(hole)"}));

    let eval = |player: &str| folder.json(&format!("eval {player} --games 50 --seed 1 --json"));
    let lines = |player: &str| eval(player)["mean_lines"].as_f64().unwrap();
    folder.write("moved.json", &whole.to_string());
    assert_eq!(lines("moved.json"), lines("whole"));
    folder.ok("train --from moved.json --games 5 --generations 1 --no-score --out further");
    assert_eq!(export("further")["formulas"], whole["formulas"]);
    assert_says(&folder.said("export whole --format flat").1, &["cannot hold the formulas", "range"]);
}

#[test]
fn a_flag_defines_a_name_over_a_file_and_over_the_catalogue() {
    let folder = Folder::new();
    folder.write("mine.toml", "[weights]\nmine = 1\nholes = -1\n[formulas]\nmine = 'sum(filled)'");
    let first = |flags: &str| {
        let (output, notes) = folder.said(&format!("explain mine.toml --piece O --json {flags}"));
        (serde_json::from_str::<serde_json::Value>(&output).unwrap()["placements"][0]["features"].clone(), notes)
    };
    assert_eq!(first("").0, json!({"mine": 4.0, "holes": 0.0}));
    let (values, notes) = first("--define mine=W --define holes=holes+H");
    assert_eq!(values, json!({"mine": 10.0, "holes": 20.0}));
    assert_says(&notes, &["not the built-in holes"]);
}

#[test]
fn a_formula_that_a_run_does_not_use_is_named() {
    let (_, notes) = Folder::new().said(&format!("{RUN} --generations 1 --define spare=1"));
    assert_says(&notes, &["\"spare\" has no effect"]);
}

#[test]
fn a_bad_definition_is_refused_before_a_run_starts() {
    let folder = Folder::new();
    let cases = [
        ("--define a=max(h)^2 --features a", "column 7"),
        ("--define a=1 --define a=2 --features a", "twice"),
        ("--define a=h[6] --features a", "contradicts board 6x6"),
    ];
    for (flags, cause) in cases {
        let output = folder.command(&format!("{RUN} --out run {flags}")).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{flags}");
        assert_says(&String::from_utf8_lossy(&output.stderr), &[cause]);
        assert!(!folder.path("run").exists());
    }
}

#[test]
fn the_formulas_in_the_manual_are_sound() {
    let manual = include_str!("../../../../docs/reference/formulas.md");
    let table = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let folder = Folder::new();
    folder.write("mine.toml", &format!("[weights]\nspread = 1\nnew_holes = 1\nshaft = 1\n{table}"));
    let seen = folder.json("explain mine.toml --piece O --json");
    assert_eq!(seen["placements"][0]["features"], json!({"spread": 2.0, "new_holes": 0.0, "shaft": 2.0}));
}

#[test]
fn a_formula_is_never_exported_as_the_mdptetris_feature_of_its_name() {
    let folder = Folder::new();
    for name in ["holes", "height_99"] {
        folder.write("mine.toml", &format!("[weights]\n{name} = -1\n[formulas]\n{name} = 'W'"));
        let output = folder.command("export mine.toml --format mdptetris").output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert_says(&String::from_utf8_lossy(&output.stderr), &["cannot hold the formula", name]);
    }
}
