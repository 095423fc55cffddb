//! A sweep's groups, and the settings that the sweep chooses for them.

use linesmith_evolve::Experiment;
use linesmith_settings::words::same;
use linesmith_settings::{Code, Diagnostic, flag, message};
use linesmith_sim::RuleSettings;

use super::request::{Entries, Request, entries_of, value_in};
use crate::failure::Failure;
use crate::runs::have_one_opponent;

pub(super) struct PlannedGroup {
    pub(super) label: String,
    /// Those that are varied, and then those that the sweep has chosen for it.
    pub(super) settings: Entries,
    /// That of its first seed.
    pub(super) experiment: Experiment,
    /// That of its first run that is saved.
    pub(super) saved: Option<Experiment>,
}

impl PlannedGroup {
    /// Adds settings, and says whether there were any. If they fail, nothing changes.
    fn add(&mut self, more: Entries, request: &Request) -> Result<bool, Failure> {
        if more.is_empty() {
            return Ok(false);
        }
        let settings = [self.settings.clone(), more].concat();
        self.experiment = request.experiment(&self.label, &settings, self.experiment.seed())?;
        self.settings = settings;
        Ok(true)
    }
}

/// The experiment that the others of these groups follow. A saved one comes first, as it cannot change.
fn leader<'a>(groups: impl Iterator<Item = &'a PlannedGroup> + Clone) -> Option<Experiment> {
    let saved = groups.clone().find_map(|group| group.saved.as_ref());
    saved.or(groups.map(|group| &group.experiment).next()).cloned()
}

/// A start brings its rules, and is its run's opponent. Groups can be compared only if they share both, so this gives
/// them those of the first. `varied` has each group's varied settings. Returns what to tell the user.
pub(super) fn make_comparable(
    groups: &mut [PlannedGroup],
    varied: &[Entries],
    request: &Request,
) -> Result<Vec<Diagnostic>, Failure> {
    let mut notes = Vec::new();
    for index in (0..groups.len()).filter(|_| request.varies("from")) {
        let is_a_peer =
            |other: &Entries| other.iter().zip(&varied[index]).all(|(other, own)| other == own || same(&own.0, "from"));
        let peers = groups.iter().zip(varied).filter(|(_, other)| is_a_peer(other)).map(|(group, _)| group);
        let rules = leader(peers).map(|first| rules_of(&first, &groups[index].experiment)).unwrap_or_default();
        if groups[index].add(rules, request)? {
            let rules = groups[index].experiment.rules().map(ToString::to_string).unwrap_or_default();
            notes.push(Diagnostic::note(
                Code::Assumed,
                message!("the starts have different rules, so all play under the first one's: {rules}"),
            ));
        }
    }
    let Some(first) = leader(groups.iter()).filter(|_| !request.gives("opponent")) else { return Ok(notes) };
    for group in groups {
        if group.add(opponent_of(&first, &group.experiment), request)? {
            let name = group.experiment.opponent_name().unwrap_or_default();
            notes.push(Diagnostic::note(
                Code::Assumed,
                message!("every group's wins are counted against {name}; {} chooses another", flag("opponent")),
            ));
        }
    }
    Ok(notes)
}

/// The settings that give `own` the rules of `first`. Games that count different things stay apart, and are refused.
fn rules_of(first: &Experiment, own: &Experiment) -> Entries {
    let Some((wanted, rules)) = first.rules().zip(own.rules()).filter(|_| first.unit() == own.unit()) else {
        return Vec::new();
    };
    let [mut wanted, rules] = [wanted, rules].map(|rules| entries_of(&RuleSettings::from(rules)));
    if wanted == rules {
        return Vec::new();
    }
    // A whole game sets aside all of the start's rules, even those that `first` leaves out.
    wanted.insert(0, ("game".into(), "papers".into()));
    wanted
}

/// The settings that give `own` the opponent of `first`, and leave it training against whom it would.
fn opponent_of(first: &Experiment, own: &Experiment) -> Entries {
    let Some(opponent) = first.opponent().filter(|_| !have_one_opponent(first, own)) else { return Vec::new() };
    let entries = first.entries();
    let name = value_in(&entries, "opponent").or(value_in(&entries, "from")).unwrap_or("the first group's start");
    vec![
        ("opponent".into(), name.into()),
        ("opponent_player".into(), opponent.to_least_text()),
        ("self_play".into(), own.plays_itself().to_string()),
    ]
}

/// Gives every group the defaults that the saved runs began with, so that new runs are like them.
/// Returns what to tell the user.
pub(super) fn keep_earlier_defaults(
    groups: &mut [PlannedGroup],
    request: &Request,
) -> Result<Vec<Diagnostic>, Failure> {
    let of_group = |group: &PlannedGroup| Some(request.earlier_defaults(group.saved.as_ref()?, &group.experiment));
    let all: Vec<Option<Entries>> = groups.iter().map(of_group).collect();
    let mut kept: Vec<&str> = Vec::new();
    for (group, own) in groups.iter_mut().zip(&all) {
        let Some(defaults) = own.as_ref().or(all.iter().flatten().next()) else { continue };
        let added = group.add(defaults.clone(), request);
        // Another group's settings need not apply to this one.
        let is_added = if own.is_some() { added? } else { added.unwrap_or(false) };
        if is_added {
            kept.extend(defaults.iter().map(|(key, _)| key.as_str()));
        }
    }
    kept.sort_unstable();
    kept.dedup();
    let note = Diagnostic::note(
        Code::Assumed,
        format!("the sweep keeps the defaults that it began with, for {}", kept.join(", ")),
    );
    Ok(Vec::from_iter((!kept.is_empty()).then_some(note)))
}

/// Refuses groups that count different things. Returns what to tell the user of the others.
pub(super) fn check_groups(groups: &[PlannedGroup]) -> Result<Vec<Diagnostic>, Failure> {
    let mut notes = Vec::new();
    let first = &groups[0];
    for (index, PlannedGroup { label, experiment, .. }) in groups.iter().enumerate() {
        let [unit, first_unit] = [experiment, &first.experiment].map(Experiment::unit);
        if unit != first_unit {
            return Err(Failure::input(format!(
                "{} counts {first_unit} and {label} counts {unit}, which cannot be compared; make a sweep for each",
                first.label
            )));
        }
        if !have_one_opponent(&first.experiment, experiment) {
            notes.push(Diagnostic::warning(
                Code::UnevenRuns,
                "the groups have different opponents, so none will be called the best",
            ));
        }
        if let Some(twin) = groups[..index].iter().find(|other| other.experiment == *experiment) {
            notes.push(Diagnostic::warning(Code::UnevenRuns, format!("{label} makes the same runs as {}", twin.label)));
        }
    }
    Ok(notes)
}
