//! `train`, and the folder that it leaves.

use std::fs;

use crate::support::{Scratch, assert_has_settings, assert_holds, assert_shaped_like, parse_json};

const COLUMNS: &str = "generation,pieces,best,upper_quartile,median,lower_quartile,worst,validated,capped,effort";

#[test]
fn train_applies_its_flags_and_leaves_the_documented_folder() {
    let scratch = Scratch::new();
    scratch.write("mine.toml", "population = 50\nstagnation = 9\nspread = 2");
    scratch.run(
        "train mine.toml --out run --board 4x4 --from dellacherie --features holes,landing_height --optimizer genetic \
         --population 4 --seed 7 --fitness games --games 2 --cap 1e2 --set genetic.crossover=uniform \
         --set validate_every=3 --generations 2 --seconds 600 --max-pieces 4e8",
    );
    for file in ["checkpoint.bin", "checkpoint.previous.bin", "fitness.svg", "fitness.png", "weights.svg"] {
        assert!(scratch.path("run").join(file).is_file(), "{file}");
    }
    assert!(fs::read(scratch.path("run/checkpoint.bin")).unwrap().starts_with(b"LINESMTH"));

    let settings = scratch.read("run/experiment.toml");
    assert!(!settings.contains("stagnation = 9"), "limits given as flags replace all of the file's");
    assert_has_settings(
        &settings,
        r#"board = "4x4"
           from = "dellacherie"
           holes = -4.0
           spread = 2.0
           fitness = "games"
           games = 2
           cap = 100
           crossover = "uniform"
           validate_every = 3
           seconds = 600.0
           max_pieces = 400000000"#,
    );

    // Scripts may find the fixed columns by place, so any new ones come after them.
    let history = scratch.read("run/history.csv");
    let header = history.lines().next().unwrap();
    assert!(header.starts_with(COLUMNS) && header.contains(",holes,landing_height"), "{header}");
    assert_eq!(history.lines().count(), 3);

    let export = parse_json(&scratch.read("run/weights.json"));
    assert_shaped_like(&export, r#"{"weights": {"holes": 0.0}, "score": {"mean": 0.0}, "training": {"pieces": 0}}"#);
    assert_holds(
        &export["training"],
        r#"{"objective": "tetris", "optimizer": "genetic", "seed": 7, "population": 4, "generations": 2}"#,
    );
}

#[test]
fn a_run_with_no_folder_named_goes_under_checkpoints() {
    let scratch = Scratch::new();
    scratch.run("train --board 4x4 --population 4 --seed 7 --set budget=1000 --generations 1 --stagnation 5");
    assert_has_settings(&scratch.read("checkpoints/run-7/experiment.toml"), "budget = 1000\nstagnation = 5");
}
