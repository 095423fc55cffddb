//! Going on with the runs that a sweep's folder holds.

use linesmith_evolve::{Checkpoint, Experiment, is_a_limit};

use super::request::{Entries, Request, value_in};

/// These say what is trained, and in which game. A start or a `game` sets them without naming them.
const OF_THE_TASK: [&str; 6] = ["objective", "features", "start", "formulas", "board", "moves"];

impl Request<'_> {
    /// Whether a saved run may differ in this setting, because its default has changed since the sweep began.
    fn may_have_changed(&self, key: &str) -> bool {
        // A command has `--max-pieces`, and a `--set` or a call in Python has `max_pieces=`.
        let spellings = [format!("--{}", key.replace('_', "-")), format!("{key}=")];
        let mut earlier_words = self.earlier_command.split([' ', '(', '\'', '"']);
        let was_given =
            earlier_words.any(|word| word == spellings[0] || word.trim_start_matches('-').starts_with(&spellings[1]));
        let is_of_the_task = key.split('.').next().is_some_and(|table| OF_THE_TASK.contains(&table));
        let is_given = self.gives(key) || key == "seed" || (is_a_limit(key) && self.gives_a_limit());
        self.record.has_other_defaults() && !(is_given || was_given || is_of_the_task)
    }

    /// The defaults that `saved` began with, where they are not those of `new`.
    pub(super) fn earlier_defaults(&self, saved: &Experiment, new: &Experiment) -> Entries {
        // A limit that is set lifts the others, so they go together.
        let (limits_differ, new) = (saved.limits() != new.limits(), new.entries());
        let differs = |key: &str, value: &str| value_in(&new, key) != Some(value) || (is_a_limit(key) && limits_differ);
        saved.entries().into_iter().filter(|(key, value)| differs(key, value) && self.may_have_changed(key)).collect()
    }

    /// Says how the saved run is not one of `experiment`, if it is not.
    pub(super) fn conflict(&self, saved: &Checkpoint, experiment: &Experiment) -> Option<String> {
        let [before, now] = [saved.experiment(), experiment].map(Experiment::entries);
        // The starting weights are spelled out, so the way that their file is named does not matter.
        let is_free = |key: &str| is_a_limit(key) || (key == "from" && !experiment.trains_a_net());
        let mut keys = now.iter().chain(&before).map(|(key, _)| key.as_str());
        let key = keys.find(|key| {
            value_in(&before, key) != value_in(&now, key) && !is_free(key) && !self.may_have_changed(key)
        })?;
        let [before, now] = [&before, &now].map(|entries| value_in(entries, key).unwrap_or("left out"));
        Some(format!("its {key} is {before}, where this sweep's is {now}"))
    }
}

/// Whether the saved run has trained further than `experiment` would.
pub(super) fn is_past_the_limits(saved: &Checkpoint, experiment: &Experiment) -> bool {
    let limits = experiment.limits();
    let is_just_done = limits.generations == Some(saved.history().len() as u64);
    limits != saved.experiment().limits() && saved.limit_reached(limits).is_some() && !is_just_done
}
