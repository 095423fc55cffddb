//! Experiment files that between them use every documented key.

use linesmith_evolve::{Experiment, Limits};

use super::described;
use crate::support::{Scratch, assert_has_settings, assert_holds, fixture, parse_json, read, succeeds};

fn open(name: &str) -> Experiment {
    Experiment::read(&fixture("experiments").join(name)).expect(name)
}

#[track_caller]
fn assert_starts_as(experiment: &Experiment, expected: &str) {
    assert_holds(&described(&experiment.player(experiment.start()).unwrap()), expected);
}

#[test]
fn rules_search_start_and_optimizers_may_have_tables() {
    let experiment = open("tables.toml");
    assert_eq!((experiment.seed(), experiment.population()), (u64::MAX, 12));
    assert_eq!([experiment.objective(), &experiment.optimizer()], ["tetris", "cross-entropy"]);
    assert_eq!(
        experiment.features().join(" "),
        "landing_height row_transitions column_transitions holes cumulative_wells holes*max_height"
    );
    assert_eq!(experiment.start(), [-1.0, 0.0, 0.0, -4.5, 0.0, -0.125]);
    let Limits { generations, seconds, max_pieces, stagnation, .. } = experiment.limits();
    assert_eq!((generations, seconds, max_pieces, stagnation), (Some(7), Some(90.5), Some(400_000_000), Some(6)));
    assert_starts_as(
        &experiment,
        r#"{"rules": {"board": "6x8", "pieces": "nes", "preview": 2, "hold": true, "moves": "keys", "kicks": "none",
                      "overflow": "clear-first", "aim": "lines"},
            "search": {"style": "risk-taker", "beam_width": 4, "beam_depth": 2, "clear_bonus": -3.0,
                       "shared_samples": false, "thresholds": [0.25, 0.5]}}"#,
    );
    assert_has_settings(
        &experiment.to_toml(),
        r#"name = "every table"
           from = "my old bot"
           spread = 2.5
           scaling = false
           fitness = "estimate"
           budget = 5000
           max_effort = 4.0
           validate_every = 3
           covariance = "diagonal"
           elite = 0.5
           learning_rate = 0.75
           noise = "linear""#,
    );

    let file = Experiment::builder().file(&fixture("experiments/tables.toml")).unwrap();
    assert_has_settings(&file.set(&[("optimizer", "genetic")]).build().unwrap().to_toml(), "tournament = 3");
}

#[test]
fn keys_may_be_at_the_top_level_in_any_spelling_and_from_is_found_beside_the_file() {
    let experiment = open("top-level.toml");
    assert_eq!((experiment.seed(), experiment.population(), experiment.games()), (4, 6, 3));
    assert_eq!([experiment.optimizer(), experiment.unit()], ["genetic", "points"]);
    assert_starts_as(
        &experiment,
        r#"{"weights": {"holes": -4.0, "landing_height": -1.0},
            "rules": {"board": "5x6", "pieces": "odds", "odds": "I=2,O=0,T=0,Z=0.5,S=1,J=0,L=0", "preview": 1,
                      "aim": "points", "points": "100,300,500,800", "length": 100},
            "search": {"lookahead": true}}"#,
    );
    assert_has_settings(
        &experiment.to_toml(),
        r#"fitness = "games"
           cap = 2000
           max_effort = 2.0
           generations = 2
           elite = 0.25
           tournament = 3
           crossover = "fitness-weighted"
           mutation_rate = 0.5
           mutation_size = 0.2
           normalize = false"#,
    );
}

#[test]
fn a_preset_lends_its_weights_rules_and_search() {
    let experiment = open("sequence.toml");
    assert_eq!(experiment.optimizer(), "cma-es");
    assert_eq!(experiment.start(), [-1.7, -0.3, 0.0]);
    assert!(!experiment.notes().is_empty(), "the preset's other weights are dropped with a note");
    assert_starts_as(
        &experiment,
        r#"{"rules": {"pieces": "sequence", "sequence": "IOTZSJL", "moves": "keys", "kicks": "shifts"},
            "search": {"style": "no-tucks"}}"#,
    );
}

#[test]
fn every_value_of_the_optimizers_tables_is_accepted() {
    for (optimizer, key, values) in [
        ("cross-entropy", "covariance", "full diagonal"),
        ("cross-entropy", "noise", "none constant linear hyperbolic"),
        ("genetic", "crossover", "uniform blend fitness-weighted"),
    ] {
        for value in values.split(' ') {
            let setting = format!("{key} = {value:?}");
            let experiment =
                Experiment::parse(&format!("optimizer = '{optimizer}'\n[{optimizer}]\n{setting}")).unwrap();
            assert_has_settings(&experiment.to_toml(), &setting);
        }
    }
}

#[test]
fn an_external_objective_starts_from_an_export_with_its_own_names() {
    let experiment = open("external.toml");
    let saved = parse_json(&read(&fixture("exports/own-names.flat.json")));
    let weight = |name: &str| saved[name].as_f64().unwrap();
    assert_eq!((experiment.objective(), experiment.games()), ("external", 2));
    assert_eq!(experiment.features(), ["greed", "Fear of Heights", "luck"]);
    assert_eq!(experiment.start(), [weight("greed"), weight("Fear of Heights"), 0.0]);
}

#[test]
fn the_contests_experiment_trains_with_its_table() {
    let scratch = Scratch::new();
    succeeds(scratch.command("train --out run").arg(fixture("experiments/contest.toml")));
    assert_has_settings(&scratch.read("run/experiment.toml"), "width = 2\npieces = 10\ncells = 36.0\nholes = -15.0");
}
