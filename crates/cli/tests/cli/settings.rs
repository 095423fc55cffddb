//! Each declared setting is a flag and a key, and flags overrule files.

use linesmith_evolve::optimizer::{CrossEntropySettings, GeneticSettings, OptimizerSettings};
use linesmith_evolve::{HazardSettings, Limits, RunSettings, ScoringSettings};
use linesmith_play::SearchSettings;
use linesmith_settings::{Setting, Settings};
use linesmith_sim::RuleSettings;

use crate::{Folder, failed};

const OF_A_PLAYER: [&[Setting]; 2] = [RuleSettings::ALL, SearchSettings::ALL];
const OF_A_RUN: [&[Setting]; 4] = [RunSettings::ALL, OptimizerSettings::ALL, ScoringSettings::ALL, Limits::ALL];

#[test]
fn every_setting_has_a_flag_with_its_help() {
    let folder = Folder::new();
    for (command, groups) in [("train", &OF_A_RUN[..]), ("train", &OF_A_PLAYER), ("eval", &OF_A_PLAYER)] {
        let help = folder.ok(&format!("{command} --help")).split_whitespace().collect::<Vec<_>>().join(" ");
        // Runs, sweeps and `tune` write these themselves.
        let has_a_flag = |one: &Setting| {
            !["opponent_player", "absolute_noise", "max_calls", "whole", "keep_length"].contains(&one.key)
        };
        for Setting { key, help: text, .. } in groups.concat().into_iter().filter(has_a_flag) {
            assert!(help.contains(&format!("--{}", key.replace('_', "-"))), "{command}: {key}");
            assert!(help.contains(text.trim_end_matches('.')), "{command}: {key}");
        }
    }
}

#[test]
fn every_rule_and_search_setting_is_in_the_exports_schema() {
    let schema: serde_json::Value = serde_json::from_str(include_str!("../../../../docs/weights.schema.json")).unwrap();
    for (table, settings) in ["rules", "search"].into_iter().zip(OF_A_PLAYER) {
        for Setting { key, .. } in settings {
            assert!(schema["properties"][table]["properties"][key].is_object(), "{key}");
        }
    }
}

#[test]
fn no_flag_is_declared_that_the_program_would_not_read() {
    let without_flags = [CrossEntropySettings::ALL, GeneticSettings::ALL, HazardSettings::ALL].concat();
    assert!(without_flags.iter().all(|setting| setting.flag.is_none()));
    let all = [OF_A_RUN.concat(), OF_A_PLAYER.concat()].concat();
    let naming_files = all.iter().filter(|setting| setting.flag.is_some_and(|flag| flag.names_a_file));
    assert_eq!(naming_files.map(|setting| setting.key).collect::<Vec<_>>(), ["sequence"]);
}

#[test]
fn a_flag_and_a_key_give_the_same_run() {
    let folder = Folder::new();
    let settings = [
        ("name", "mine"),
        ("seed", "4"),
        ("board", "5x5"),
        ("population", "4"),
        ("spread", "2.5"),
        ("scaling", "false"),
        ("budget", "2e3"),
        ("max_effort", "3"),
        ("validate_every", "2"),
        ("generations", "1"),
    ];
    folder.write("run.toml", &settings.map(|(key, value)| format!("{key} = '{value}'\n")).concat());
    folder.ok("train run.toml --out keys");
    let flags = settings.map(|(key, value)| format!(" --{} {value}", key.replace('_', "-"))).concat();
    folder.ok(&format!("train --out flags {flags}"));
    assert_eq!(folder.read("flags/experiment.toml"), folder.read("keys/experiment.toml"));
    assert!(folder.read("flags/experiment.toml").contains("budget = 2000"));
    assert!(failed(folder.command("train --budget 5").output().unwrap(), 2).contains("use 1000 to 1000000000"));
}

#[test]
fn flags_overrule_a_weights_file_before_anything_is_checked() {
    let folder = Folder::new();
    folder.write("mine.json", r#"{"weights": {"holes": -1}, "search": {"lookahead": true}}"#);
    let result = folder.json("eval mine.json --lookahead=false --preview 0 --board 4x4 --games 5 --json");
    assert_eq!(result["rules"]["preview"], 0);
    folder.write("run.toml", "lookahead = true\npreview = 0");
    for words in ["eval mine.json --preview 0", "train --from mine.json --preview 0", "train run.toml"] {
        let message = failed(folder.command(words).output().unwrap(), 2);
        assert!(message.contains("lookahead contradicts preview 0"), "{words}: {message}");
    }
}
