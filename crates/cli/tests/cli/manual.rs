//! The parts of the manual that are generated from the code. `LINESMITH_REWRITE=1` writes them again.

use linesmith_evolve::optimizer::{CrossEntropySettings, GeneticSettings, OptimizerSettings};
use linesmith_evolve::{HazardSettings, Limits, RunSettings, ScoringSettings};
use linesmith_play::SearchSettings;
use linesmith_settings::{Setting, Settings};
use linesmith_sim::RuleSettings;
use serde_json::Value;

use crate::Folder;

/// Holds what stands between `<!-- generated: NAME -->` and `<!-- end -->` in a page to each part's text.
fn assert_current(page: &str, parts: &[(&str, String)]) {
    let path = format!("{}/../../docs/reference/{page}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let wanted = parts.iter().fold(text.clone(), |text, (name, part)| {
        let mark = format!("<!-- generated: {name} -->");
        let (before, rest) = text.split_once(&mark).expect(name);
        format!("{before}{mark}\n\n{part}\n<!-- end -->{}", rest.split_once("<!-- end -->").unwrap().1)
    });
    if std::env::var_os("LINESMITH_REWRITE").is_some() {
        return std::fs::write(path, wanted).unwrap();
    }
    assert!(text == wanted, "docs/reference/{page} is out of date; run this test with LINESMITH_REWRITE=1");
}

fn table(heading: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| {
        let cells: Vec<String> = cells.iter().map(|cell| cell.replace('|', "\\|")).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let rows: String = rows.into_iter().map(line).collect();
    format!("| {} |\n|{}\n{rows}", heading.join(" | "), "---|".repeat(heading.len()))
}

fn code(text: &Value) -> String {
    format!("`{}`", text.as_str().unwrap())
}

fn settings<S: Settings>() -> String {
    let row = |&Setting { key, help, flag, needs }: &Setting| {
        let (meaning, rest) = help.split_once(" [default: ").unwrap_or((help, "]"));
        let (stated, more) = rest.split_once(']').unwrap();
        let declared = S::defaults().into_iter().find(|(other, _)| *other == key);
        let default = declared.filter(|_| stated.is_empty()).map_or(stated.into(), |(_, value)| format!("`{value}`"));
        let applies: Vec<&str> = needs.iter().map(|need| need.in_words()).collect();
        let no_flag = if flag.is_none() && S::TABLE.is_none() { " It has no flag." } else { "" };
        vec![format!("`{key}`"), default, format!("{meaning}{more}{no_flag}"), applies.join("; ")]
    };
    table(&["key", "default", "meaning", "it applies"], S::ALL.iter().map(row))
}

#[test]
fn the_settings_are_those_that_are_declared() {
    let parts = [
        ("run", settings::<RunSettings>()),
        ("optimizer", settings::<OptimizerSettings>()),
        ("scoring", settings::<ScoringSettings>()),
        ("limits", settings::<Limits>()),
        ("rules", settings::<RuleSettings>()),
        ("search", settings::<SearchSettings>()),
        ("cross-entropy", settings::<CrossEntropySettings>()),
        ("genetic", settings::<GeneticSettings>()),
        ("hazard", settings::<HazardSettings>()),
        ("discover", settings::<linesmith_evolve::DiscoverSettings>()),
    ];
    assert_current("settings.md", &parts);
}

#[test]
fn the_features_are_those_of_the_catalogue() {
    let catalogue = Folder::new().json("features --json");
    let all = catalogue["features"].as_array().unwrap();
    let at = |name: &str| all.iter().position(|feature| feature["name"] == name).unwrap();
    let listed = |features: &[Value]| {
        let text = |feature: &Value, key: &str| feature[key].as_str().unwrap().to_owned();
        let row = |one: &Value| vec![code(&one["name"]), text(one, "sign"), text(one, "definition")];
        table(&["feature", "usual sign", "definition"], features.iter().map(row))
    };
    let (nes, versus, later) = (at("burnt_rows"), at("attack"), at("centre_height") + 1);
    let inputs = catalogue["inputs"].as_array().unwrap().iter();
    let inputs = inputs.map(|input| vec![code(&input["name"]), input["definition"].as_str().unwrap().into()]);
    let parts = [
        ("tuned", listed(&all[..at("height_1")])),
        ("others", listed(&[&all[at("height_range")..nes], &all[later..]].concat())),
        ("nes", listed(&all[nes..versus])),
        ("versus", listed(&all[versus..later])),
        ("inputs", table(&["input", "definition"], inputs)),
    ];
    assert_current("features.md", &parts);
}

#[test]
fn the_presets_are_those_that_ship() {
    let presets = Folder::new().json("presets --json");
    let row = |one: &Value| vec![code(&one["name"]), one["description"].as_str().unwrap().into()];
    assert_current(
        "presets.md",
        &[("presets", table(&["preset", "player"], presets.as_array().unwrap().iter().map(row)))],
    );
}

#[test]
fn the_commands_are_those_of_the_program() {
    let definition = linesmith::definition();
    let row = |one: &clap::Command| vec![format!("`{}`", one.get_name()), one.get_about().unwrap().to_string()];
    assert_current("commands.md", &[("commands", table(&["command", "job"], definition.get_subcommands().map(row)))]);
}
