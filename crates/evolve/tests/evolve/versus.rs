//! Runs for attack and for wins.

use linesmith_evolve::{Checkpoint, Experiment, Export, Format};
use linesmith_play::Player;
use serde_json::Value;
use tempfile::tempdir;

use crate::{OPTIMIZERS, finish, in_memory, read, resume, train};

const SMALL: &str = "game = 'guideline'\nboard = '6x8'\nlength = 30\nbeam_width = 1\nbeam_depth = 1\nseed = 5\n\
                     features = ['holes', 'max_height', 'attack']\npopulation = 6\ngames = 2\nvalidate_every = 2\n";

fn small(more: &str) -> Experiment {
    Experiment::parse(&format!("{SMALL}{more}")).unwrap()
}

#[test]
fn an_extended_run_equals_an_uninterrupted_one_under_each_aim() {
    for (optimizer, aim) in OPTIMIZERS.into_iter().zip(["", "garbage_rate = 0.2", "opponent = 'bcts'"]) {
        let experiment = |generations| small(&format!("optimizer = '{optimizer}'\ngenerations = {generations}\n{aim}"));
        let whole = finish(in_memory(experiment(6))).1;
        let parts = tempdir().unwrap();
        train(parts.path(), experiment(3));
        let resumed = resume(parts.path(), 6);
        assert_eq!((whole.history(), whole.verdict()), (resumed.history(), resumed.verdict()), "{aim}");
        assert_eq!(Experiment::parse(&read(parts.path(), "experiment.toml")).unwrap(), experiment(6));
    }
}

#[test]
fn a_run_keeps_its_opponent_when_the_file_is_gone() {
    let folder = tempdir().unwrap();
    let rival =
        r#"{"weights": {"holes": -3, "tall": -1}, "formulas": {"tall": "max(h)"}, "search": {"lookahead": true}}"#;
    std::fs::write(folder.path().join("rival.json"), rival).unwrap();
    std::fs::write(folder.path().join("run.toml"), format!("{SMALL}opponent = 'rival.json'\ngenerations = 1")).unwrap();
    let experiment = Experiment::read(&folder.path().join("run.toml")).unwrap();
    let bytes = finish(in_memory(experiment)).1.encode();
    drop(folder);
    let run = Checkpoint::decode(&bytes).unwrap();
    let rules = run.experiment().rules().unwrap();
    let expected = Player::from_text(rival, &Default::default()).unwrap().player.under(rules).unwrap();
    assert_eq!((run.experiment().opponent(), run.experiment().plays_itself()), (Some(&expected), false));
    let export: Value = serde_json::from_str(&Export::of_run(&run).unwrap().text(Format::Json, None).unwrap()).unwrap();
    assert!(export["score"]["unit"] == "wins" && export["score"]["opponent"].as_str().unwrap().ends_with("rival.json"));
}

#[test]
fn the_fixed_opponent_is_the_start_or_else_a_preset_and_only_wins_have_one() {
    let name = |experiment: Experiment| (experiment.opponent_name().map(str::to_owned), experiment.plays_itself());
    assert_eq!(name(small("")), (Some("cold-clear-2".into()), true));
    assert_eq!(name(small("[start]\nholes = -1")), (Some("the start".into()), true));
    assert_eq!(name(small("opponent = 'bcts'\nself_play = true")), (Some("bcts".into()), true));
    assert_eq!(name(small("aim = 'attack'")), (None, false));
    for (source, named) in [
        ("opponent = 'bcts'", "opponent contradicts aim lines"),
        ("game = 'guideline'\naim = 'attack'\nself_play = true", "self_play contradicts aim attack"),
        ("game = 'guideline'\nopponent = 'nobody'", "the opponent cannot be used"),
        ("game = 'guideline'\noptimizer = 'hazard'", "the optimizer hazard contradicts"),
        ("game = 'guideline'\nfitness = 'estimate'", "the estimate contradicts"),
    ] {
        let message = Experiment::parse(source).unwrap_err().to_string();
        assert!(message.contains(named), "{message}");
    }
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn every_optimizer_learns_either_aim_from_zero() {
    for optimizer in OPTIMIZERS {
        let run = |aim: &str| {
            let source = format!(
                "game = 'guideline'\nbeam_width = 1\nbeam_depth = 1\nlength = 150\nseed = 1\npopulation = 24\n\
                 generations = 12\nfeatures = ['bcts', 'attack']\noptimizer = '{optimizer}'\n{aim}"
            );
            finish(in_memory(Experiment::parse(&source).unwrap())).1.verdict().unwrap().figure.unwrap().mean
        };
        // A player that lasts and never sends more than a triple's 2 rows gets 0.27 at most,
        // and one that only clears singles 0.
        assert!(run("aim = 'attack'") > 0.1, "{optimizer}");
        assert!(run("opponent = 'four-feature'\nself_play = true\ngames = 8") > 0.5, "{optimizer}");
    }
}

#[test]
fn an_export_has_positions_with_spins_and_no_generated_player() {
    let export = Export::of_player(&Player::preset("cold-clear-2").unwrap());
    let document: Value = serde_json::from_str(&export.text(Format::Json, None).unwrap()).unwrap();
    let positions = document["test_positions_with_spins"].as_array().unwrap();
    let has = |feature: &str| positions.iter().find(|position| position["features"][feature].as_f64() > Some(0.0));
    let double = has("t_spin_double").unwrap();
    assert!(double["spin"] == "full" && double["lines"] == 2 && double["piece"] == "T" && has("t_slots_2").is_some());
    assert!(export.text(Format::Python, None).unwrap_err().to_string().contains("linesmith tbp"));
}

#[test]
fn the_preset_has_the_features_of_its_experiment() {
    let experiment = Experiment::parse(include_str!("../../../../experiments/versus.toml")).unwrap();
    let preset = Player::preset("versus").unwrap();
    let names: Vec<String> = preset.weights().iter().map(|(term, _)| term.to_string()).collect();
    assert_eq!(names, experiment.features());
}
