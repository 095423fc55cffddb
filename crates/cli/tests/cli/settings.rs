//! Each declared setting is a flag, a key and a row of the manual, and flags overrule files.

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

/// A group's table in docs/settings.md.
fn reference<S: Settings>(heading: &str) -> String {
    let row = |&Setting { key, help, flag, needs }: &Setting| {
        let (meaning, stated) =
            help.split_once(" [default: ").map_or((help, None), |(meaning, rest)| (meaning, Some(rest)));
        let (stated, more) =
            stated.and_then(|rest| rest.split_once(']')).map_or((None, ""), |(own, more)| (Some(own), more));
        let declared =
            S::defaults().into_iter().find(|(other, _)| *other == key).map(|(_, value)| format!("`{value}`"));
        let default = stated.map(str::to_owned).or(declared).unwrap_or_default();
        let applies: Vec<&str> = needs.iter().map(|need| need.in_words()).collect();
        let no_flag = if flag.is_none() && S::TABLE.is_none() { " It has no flag." } else { "" };
        format!("| `{key}` | {default} | {meaning}{more}{no_flag} | {} |\n", applies.join("; "))
    };
    let rows: String = S::ALL.iter().map(row).collect();
    format!("\n## {heading}\n\n| key | default | meaning | it applies |\n|---|---|---|---|\n{rows}")
}

#[test]
fn the_manuals_reference_is_what_the_rows_say() {
    let tables = [
        reference::<RunSettings>("A run"),
        reference::<OptimizerSettings>("The optimizer"),
        reference::<ScoringSettings>("Measuring candidates"),
        reference::<Limits>("Limits"),
        reference::<RuleSettings>("Rules"),
        reference::<SearchSettings>("Search"),
        reference::<CrossEntropySettings>("The table `[cross-entropy]`"),
        reference::<GeneticSettings>("The table `[genetic]`"),
        reference::<HazardSettings>("The table `[hazard]`"),
    ];
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/settings.md");
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let wanted = format!("{}{}", page.split("\n## ").next().unwrap(), tables.concat());
    if std::env::var_os("LINESMITH_REWRITE").is_some() {
        return std::fs::write(path, wanted).unwrap();
    }
    assert!(page == wanted, "docs/settings.md is out of date; run this test with LINESMITH_REWRITE=1");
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
