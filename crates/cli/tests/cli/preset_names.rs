//! A file or a run wins over a preset of its name, and nothing else does.

use std::fs;

use serde_json::{Value, json};

use crate::{Folder, assert_says, failed};

const TRAIN: &str = "train --board 4x4 --games 1 --population 2 --generations 1 --no-score";

/// The weights that `name` gives, and what is said about it.
fn flat(folder: &Folder, name: &str) -> (Value, String) {
    let (weights, notes) = folder.said(&format!("export {name} --format flat"));
    (serde_json::from_str(&weights).unwrap(), notes)
}

#[test]
fn a_file_wins_over_every_preset_with_a_note_and_a_folder_without_a_run_over_none() {
    let [with_files, with_folders] = [Folder::new(), Folder::new()];
    // A net takes long to read, and has no flat export.
    let presets: Vec<_> =
        linesmith_play::presets().map(|(name, _)| name).filter(|name| !name.starts_with("hazard")).collect();
    assert!(presets.len() >= 17);
    for name in presets {
        with_files.write(name, "holes = -1.5");
        let (weights, notes) = flat(&with_files, name);
        assert_eq!(weights, json!({ "holes": -1.5 }));
        assert_says(&notes, &[&format!("preset:{name}")]);

        fs::create_dir(with_folders.path(name)).unwrap();
        let (of_the_preset, _) = flat(&with_files, &format!("preset:{name}"));
        assert!(of_the_preset != weights && flat(&with_folders, name).0 == of_the_preset, "{name}");
    }
}

#[test]
fn a_run_wins_over_the_preset_that_it_started_from() {
    let folder = Folder::new();
    let (preset, _) = flat(&folder, "bcts");
    folder.ok(&format!("{TRAIN} --from bcts --out bcts"));
    let (result, notes) = folder.said("eval bcts --games 1 --cap 9");
    assert_says(&result, &["4x4"]);
    for notes in [notes, flat(&folder, "bcts").1] {
        assert_says(&notes, &["the run in the folder", "preset:bcts"]);
    }
    assert_eq!(flat(&folder, "preset:bcts").0, preset);
}

#[test]
fn an_experiment_file_finds_a_player_beside_it_by_the_same_rule() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("mine/lee")).unwrap();
    folder.write("mine/bcts", "holes = -2.5");
    for (name, weights) in [("bcts", 1), ("lee", 4)] {
        folder.write("mine/try.toml", &format!("from = '{name}'"));
        folder.ok(&format!("{TRAIN} mine/try.toml --out from-{name}"));
        assert_eq!(flat(&folder, &format!("from-{name}")).0.as_object().unwrap().len(), weights);
    }
}

#[test]
fn a_commands_own_default_is_always_the_preset() {
    let folder = Folder::new();
    ["dt-20", "nes", "versus"].iter().for_each(|name| folder.write(name, "my shopping list"));
    for game in ["papers", "nes", "guideline"] {
        let message = failed(folder.command(&format!("play --game {game}")).output().unwrap(), 2);
        assert_says(&message, &["needs a terminal"]);
    }
}
