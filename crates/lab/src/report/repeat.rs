//! A run's settings, and the shortest command that repeats it.

use linesmith_evolve::optimizer::OptimizerSettings;
use linesmith_evolve::{Checkpoint, Evaluator, Experiment, Limits, RunSettings, ScoringSettings, Stop, is_a_limit};
use linesmith_features::{parse_terms, set_names};
use linesmith_play::{Player, SearchSettings};
use linesmith_settings::{Flag, Settings};
use linesmith_sim::RuleSettings;
use maud::{Markup, html};

use super::html::remark;
use crate::text::word;

/// Well within what every shell takes.
const LONGEST_COMMAND: usize = 4000;

type Entries = Vec<(String, String)>;

pub fn section(run: &Checkpoint) -> Markup {
    let (command, remarks) = command_to_repeat(run);
    html! {
        p { "This command repeats the run:" }
        pre { (command) }
        @if !remarks.is_empty() { (remark(&remarks.join(" "))) }
        details { summary { "All settings" } pre { (run.experiment().to_toml()) } }
    }
}

/// The shortest command that repeats a run, and what else there is to know of it.
pub fn command_to_repeat(run: &Checkpoint) -> (String, Vec<&'static str>) {
    let experiment = run.experiment();
    let mut entries = experiment.entries();
    let mut remarks = Vec::new();
    let earlier_end = run.earlier_end();
    let generations = earlier_end.map(|(generations, _)| generations as usize).or(generations_in_place_of_limits(run));
    if let Some(generations) = generations {
        entries.retain(|(key, _)| !is_a_limit(key));
        entries.push(("generations".into(), generations.to_string()));
        remarks.push(match earlier_end {
            Some(_) => "Its limit is the generation at which this run picked its champion. No later one did better.",
            None => "Its limit is the number of generations that this run has finished.",
        });
    }
    let flags = shortest(entries, run).map(|entries| as_flags(&entries)).filter(|flags| flags.len() <= LONGEST_COMMAND);
    let mut command = format!("linesmith train{}", flags.as_deref().unwrap_or(" experiment.toml"));
    if flags.is_none() {
        remarks = vec!["experiment.toml is among the downloads, and in the run's folder."];
        remarks.extend(run.starting_net().map(|_| "The run needs the net that it started at, given with --from."));
    }
    match earlier_end.map_or(run.picked(), |(_, picked)| picked) {
        Some(picked) if picked.is_usual && generations.is_none() => {}
        _ if run.history().is_empty() => {}
        Some(picked) => command += &format!(" --picking {}", picked.picking),
        None => remarks
            .push("The run did not record how it picked its champion, so the command may pick another of its best."),
    }
    if experiment.objective() == Evaluator::NAME {
        command += " --evaluator COMMAND";
        remarks.push("COMMAND is the program or the Python function that gave the scores, which a run never stores.");
    }
    if !experiment.functions().is_empty() {
        remarks.push("An operator that is a function needs Python: give these settings and the function to train.");
    }
    (command, remarks)
}

/// The run's limits would not stop another at the same generation if it is unfinished, or if they go by the clock.
/// Nor need stagnation, if the run was resumed with it.
fn generations_in_place_of_limits(run: &Checkpoint) -> Option<usize> {
    let limits = run.experiment().limits();
    let has_stopped =
        matches!(run.limit_reached(limits), Some(Stop::Generations | Stop::Pieces | Stop::Calls | Stop::Unbeaten));
    let is_repeatable = has_stopped && limits.seconds.is_none() && limits.stagnation.is_none();
    Some(run.history().len()).filter(|&generations| !is_repeatable && generations > 0)
}

/// The settings that these entries come to, but for `from`, which only names the start.
fn outcome(entries: &Entries) -> Option<Entries> {
    let mut all = Experiment::builder().set(entries).build().ok()?.entries();
    all.retain(|(key, _)| key != "from");
    Some(all)
}

/// A file or a run may have had the name of a preset, and have hidden it.
fn starts_at_the_preset(run: &Checkpoint, name: &str) -> bool {
    let Some(preset) = Player::preset(name.strip_prefix("preset:").unwrap_or(name)) else { return false };
    let experiment = run.experiment();
    match experiment.player(experiment.start()) {
        Ok(start) => {
            preset.weights().iter().all(|(term, weight)| start.weights().get(&term).is_none_or(|own| own == weight))
        }
        Err(_) => run.starting_net().is_some_and(|start| start.net() == preset.net()),
    }
}

/// As few of `entries` as give the same run. `None` if they need a file.
fn shortest(mut entries: Entries, run: &Checkpoint) -> Option<Entries> {
    // A file that the run started at may have changed or gone. Its weights are spelled out, but a net is not.
    let experiment = run.experiment();
    let names_a_file = |(key, value): &(String, String)| key == "from" && !starts_at_the_preset(run, value);
    if experiment.trains_a_net() && entries.iter().any(names_a_file) {
        return None;
    }
    entries.retain(|entry| !names_a_file(entry));
    let wanted = outcome(&entries)?;

    let mut prefer = |change: &dyn Fn(&mut Entries)| {
        let mut shorter = entries.clone();
        change(&mut shorter);
        if shorter != entries && outcome(&shorter).as_ref() == Some(&wanted) {
            entries = shorter;
        }
    };
    for table in ["start.", "formulas."] {
        prefer(&|entries| entries.retain(|(key, _)| !key.starts_with(table)));
    }
    prefer(&|entries| entries.retain(|(key, _)| !is_a_limit(key)));
    // Settings of one algorithm, and of the game, mostly have their defaults together.
    for (key, _) in wanted.iter().rev().filter(|(key, _)| !key.starts_with("start.") && !key.starts_with("formulas.")) {
        prefer(&|entries| entries.retain(|(other, _)| other != key || key == "seed"));
    }
    if let Some(features) = features_by_set(experiment) {
        prefer(&|entries| {
            entries.iter_mut().filter(|(key, _)| key == "features").for_each(|(_, list)| list.clone_from(&features))
        });
    }
    Some(entries)
}

/// The features, with the longest set that they begin with given by its name.
fn features_by_set(experiment: &Experiment) -> Option<String> {
    let size = experiment.rules()?.size();
    let members = |set| Some(parse_terms(set, size).ok()?.iter().map(ToString::to_string).collect::<Vec<_>>());
    let rest_after = |set| Some((set, experiment.features().strip_prefix(&members(set)?[..])?));
    let (set, rest) = set_names().filter_map(rest_after).min_by_key(|(_, rest)| rest.len())?;
    Some([&[set.to_owned()], rest].concat().join(","))
}

fn flag_of(key: &str) -> Option<Flag> {
    let groups = [
        RunSettings::ALL,
        OptimizerSettings::ALL,
        ScoringSettings::ALL,
        Limits::ALL,
        RuleSettings::ALL,
        SearchSettings::ALL,
    ];
    groups.concat().iter().find(|setting| setting.key == key)?.flag.filter(|flag| !flag.names_a_file)
}

/// Keys of an experiment file with their values, as flags of `train`. Each comes after a space.
pub fn as_flags(entries: &[(String, String)]) -> String {
    let as_flag = |(key, value): &(String, String)| {
        let name = key.replace('_', "-");
        match (flag_of(key), key.strip_prefix("formulas.")) {
            _ if key == "objective" && value == Evaluator::NAME => String::new(),
            (Some(flag), _) if flag.is_switch && value == "true" => format!(" --{name}"),
            (Some(flag), _) if flag.is_switch || value.starts_with('-') => format!(" --{name}={}", word(value)),
            (Some(_), _) => format!(" --{name} {}", word(value)),
            (None, Some(feature)) => format!(" --define {}", word(&format!("{feature}={value}"))),
            (None, None) => format!(" --set {}", word(&format!("{key}={value}"))),
        }
    };
    entries.iter().map(as_flag).collect()
}
