//! The form of a new run: its rows, and what the settings that are filled in come to.

use linesmith_evolve::optimizer::OptimizerSettings;
use linesmith_evolve::optimizer::{CrossEntropySettings, GeneticSettings};
use linesmith_evolve::{DiscoverSettings, Experiment, HazardSettings, Limits, RunSettings, ScoringSettings};
use linesmith_lab::requests::Train;
use linesmith_lab::{Failure, Form, Lab};
use linesmith_play::SearchSettings;
use linesmith_settings::words::quote;
use linesmith_settings::{Pair, Setting, Settings, Voice};
use linesmith_sim::RuleSettings;
use serde_json::{Value, json};

use crate::runs::Runs;

const FORMULAS: &str = "formulas.";

/// A setting that the page may give.
struct Row {
    heading: &'static str,
    /// As an experiment file has it, after the name of any table.
    key: String,
    setting: &'static Setting,
    default: Option<String>,
}

/// These are all that a request can set. None names a file, a program or another objective.
fn rows() -> Vec<Row> {
    fn of<S: Settings>(heading: &'static str, table: Option<&str>) -> Vec<Row> {
        let is_offered = |setting: &&Setting| {
            setting.key != "objective" && setting.flag.map_or(table.is_some(), |flag| !flag.names_a_file)
        };
        let row = |setting: &'static Setting| Row {
            heading,
            key: table.map_or(setting.key.into(), |table| format!("{table}.{}", setting.key)),
            setting,
            default: S::defaults().iter().find(|(key, _)| *key == setting.key).map(|(_, value)| value.to_string()),
        };
        S::ALL.iter().filter(is_offered).map(row).collect()
    }
    let groups = [
        of::<Limits>("When to stop", None),
        of::<RuleSettings>("Rules", None),
        of::<SearchSettings>("Search", None),
        of::<RunSettings>("Run", None),
        of::<OptimizerSettings>("Optimizer", None),
        of::<ScoringSettings>("Measuring candidates", None),
        of::<CrossEntropySettings>("Cross-entropy", CrossEntropySettings::TABLE),
        of::<GeneticSettings>("Genetic algorithm", GeneticSettings::TABLE),
        of::<HazardSettings>("Net", HazardSettings::TABLE),
        of::<DiscoverSettings>("Discovering features", DiscoverSettings::TABLE),
    ];
    groups.into_iter().flatten().collect()
}

/// A `Row` of `page/types.js` for each.
pub fn described() -> Value {
    let describe = |Row { heading, key, setting, default }: Row| {
        let is_on_or_off = setting.flag.is_some_and(|flag| flag.value_name == "BOOL")
            || default.as_deref().is_some_and(|default| default.parse::<bool>().is_ok());
        // Help that names a default says what that depends on.
        let default = default.filter(|_| !setting.help.contains("[default"));
        let label = Voice::Page.name_of(setting.key);
        json!({ "heading": heading, "key": key, "label": label, "help": setting.help, "default": default, "isOnOrOff": is_on_or_off })
    };
    rows().into_iter().map(describe).collect()
}

/// The rules and the search that a run has, as text by their keys. They depend on its game and its start.
pub fn in_force(experiment: &Experiment) -> Value {
    let rules = experiment.rules().map(|rules| RuleSettings::from(rules).entries());
    let search = experiment.player(experiment.start()).map(|start| start.search_settings().entries());
    rules.into_iter().chain(search).flatten().map(|(key, value)| (key, value.to_string())).collect()
}

/// The request that these settings make.
pub fn filled(settings: &[Pair], runs: &Runs, lab: &Lab) -> Result<Train, Failure> {
    let rows = rows();
    let mut train = Train::default();
    for (key, text) in settings {
        match (key.as_str(), key.strip_prefix(FORMULAS)) {
            (_, Some(name)) => train.give("define", &format!("{name}={text}"))?,
            _ if rows.iter().all(|row| row.key != *key) => {
                return Err(Failure::input(format!("the studio has no setting {}; use the command line", quote(key))));
            }
            ("from", _) => train.options.start = Some(runs.player(text, lab)?),
            ("opponent", _) => train.options.opponent = Some(runs.player(text, lab)?),
            _ if key.contains('.') => train.give("set", &format!("{key}={text}"))?,
            _ => train.give(key, text)?,
        }
    }
    Ok(train)
}

/// The Python that trains with these settings.
pub fn as_python(settings: &[Pair]) -> String {
    // A string of JSON is one of Python too.
    let literal = |text: &str| match (text, serde_json::from_str::<serde_json::Number>(text)) {
        ("true", _) => "True".into(),
        ("false", _) => "False".into(),
        (_, Ok(_)) => text.trim().to_owned(),
        _ => json!(text).to_string(),
    };
    let (mut arguments, mut formulas, mut tables) = (Vec::new(), Vec::new(), Vec::new());
    for (key, text) in settings {
        match key.strip_prefix(FORMULAS) {
            Some(name) => formulas.push(format!("{}: {}", json!(name), json!(text))),
            None if key.contains('.') => tables.push(format!("{}: {}", json!(key), literal(text))),
            None if ["from", "opponent", "name"].contains(&key.as_str()) => {
                arguments.push(format!("{}={}", Voice::Python.name_of(key), json!(text)));
            }
            None => arguments.push(format!("{key}={}", literal(text))),
        }
    }
    for (name, entries) in
        [("formulas", formulas), ("set", tables)].into_iter().filter(|(_, entries)| !entries.is_empty())
    {
        arguments.push(format!("{name}={{{}}}", entries.join(", ")));
    }
    format!("import linesmith as ls\n\nrun = ls.train({})", arguments.join(", "))
}
