//! Weights on their way out.

use linesmith_evolve::{Experiment, Export, Format, Monitor, Run, objective_fn};
use linesmith_features::Weights;
use linesmith_play::{Player, ReadOptions, presets};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{read, seeded, small, train};

fn meets_schema(export: &Value) -> Result<(), String> {
    let mut schemas = boon::Schemas::new();
    let mut compiler = boon::Compiler::new();
    for (name, text) in [
        ("weights.schema.json", include_str!("../../../../docs/weights.schema.json")),
        ("net.schema.json", include_str!("../../../../docs/net.schema.json")),
    ] {
        compiler.add_resource(name, serde_json::from_str(text).unwrap()).unwrap();
    }
    let name = if export["format"] == "linesmith-net" { "net.schema.json" } else { "weights.schema.json" };
    let schema = compiler.compile(name, &mut schemas).unwrap();
    schemas.validate(export, schema).map_err(|error| format!("{error:#}"))
}

#[test]
fn every_preset_survives_export_and_meets_the_schema() {
    for (name, _) in presets() {
        let player = Player::preset(name).unwrap();
        let text = Export::of_player(&player).text(Format::Json, None).unwrap();
        let loaded = Player::from_text(&text, &ReadOptions::default()).unwrap();
        let export = serde_json::from_str::<Value>(&text).unwrap();
        assert_eq!((loaded.player, loaded.notes), (player, vec![]));
        assert_eq!(meets_schema(&export), Ok(()));
        assert!(export.get("guide").unwrap_or(&export)["test_positions"].as_array().unwrap().len() >= 3, "{name}");
    }
}

#[test]
fn a_runs_export_meets_the_schema_and_a_broken_one_does_not() {
    let tetris = tempfile::tempdir().unwrap();
    let other = tempfile::tempdir().unwrap();
    let objective = objective_fn(|weights, _| weights[0]);
    train(tetris.path(), small("generations = 2\npoints = 'nes'\nlength = 20\nodds = 'I=1,T=2'\nkicks = 'none'"));
    let experiment = Experiment::parse("objective = 'mine'\nfeatures = 'a'\ngenerations = 1").unwrap();
    Run::create(other.path(), experiment, &objective).unwrap().train(&objective, &Monitor::default(), |_| {}).unwrap();
    for folder in [tetris, other] {
        let mut export: Value = serde_json::from_str(&read(folder.path(), "weights.json")).unwrap();
        assert!(
            meets_schema(&export).is_ok()
                && export["score"]["mean"].is_number()
                && export["training"]["seed"].is_number()
        );
        export["weights"]["holes"] = json!("-4");
        assert!(meets_schema(&export).is_err());
    }
}

#[test]
fn a_format_says_what_it_cannot_hold() {
    let export = Export::of_player(&Player::preset("beam").unwrap());
    assert!(export.text(Format::Mdptetris, None).unwrap_err().to_string().contains("no id for deep_well_depth"));
    let losses = export.losses(Format::Csv);
    assert!(
        losses[0].to_string().contains("preview 1")
            && losses[1].to_string().contains("beam_width")
            && export.losses(Format::Json).is_empty()
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn numbers_survive_every_format_bit_for_bit(numbers in prop::array::uniform8(prop::num::f64::NORMAL | prop::num::f64::SUBNORMAL | prop::num::f64::ZERO | prop::num::f64::POSITIVE | prop::num::f64::NEGATIVE)) {
        let bcts = Player::preset("bcts").unwrap();
        let player = bcts.with_weights(Weights::new(bcts.weights().iter().map(|(term, _)| term).zip(numbers)).unwrap()).unwrap();
        for format in [Format::Json, Format::Flat, Format::Csv, Format::Mdptetris] {
            let loaded = Player::from_text(&Export::of_player(&player).text(format, None).unwrap(), &ReadOptions::default()).unwrap();
            prop_assert_eq!(loaded.player.weights().iter().map(|(_, weight)| weight.to_bits()).collect::<Vec<_>>(), numbers.map(f64::to_bits));
        }
    }
}
