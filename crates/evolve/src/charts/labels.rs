//! Telling groups of runs apart by their settings.

use linesmith_play::SearchSettings;
use linesmith_settings::Settings;
use linesmith_sim::RuleSettings;

use crate::experiment::{Experiment, is_a_limit};

/// A longer label would crowd a table, or a chart's legend.
const LONGEST_LABEL: usize = 80;
/// A longer list of features is counted.
const MOST_FEATURES_NAMED: usize = 4;

type Entries = Vec<(String, String)>;

/// The experiments that differ only in seed, as lists of their indices, each with a label that says how it differs from
/// the others.
pub fn groups_of(experiments: &[&Experiment]) -> Vec<(String, Vec<usize>)> {
    groups_apart_from(experiments, |key| key == "seed")
}

/// The same for curves, which a limit only cuts short.
pub(super) fn groups_of_curves(experiments: &[&Experiment]) -> Vec<(String, Vec<usize>)> {
    groups_apart_from(experiments, |key| key == "seed" || is_a_limit(key))
}

fn groups_apart_from(experiments: &[&Experiment], may_differ: fn(&str) -> bool) -> Vec<(String, Vec<usize>)> {
    let mut recipes: Vec<Entries> = Vec::new();
    let mut members: Vec<Vec<usize>> = Vec::new();
    for (index, experiment) in experiments.iter().enumerate() {
        let mut recipe = experiment.entries();
        recipe.retain(|(key, _)| !may_differ(key));
        match recipes.iter().position(|other| *other == recipe) {
            Some(group) => members[group].push(index),
            None => {
                recipes.push(recipe);
                members.push(vec![index]);
            }
        }
    }
    let labels = match &members[..] {
        [only] => vec![experiments[only[0]].title()],
        _ => labels(&recipes),
    };
    labels.into_iter().zip(members).collect()
}

fn value<'a>(recipe: &'a Entries, key: &str) -> Option<&'a str> {
    recipe.iter().find(|(other, _)| other == key).map(|(_, value)| value.as_str())
}

fn count_distinct<T: Ord>(values: impl Iterator<Item = T>) -> usize {
    values.collect::<std::collections::BTreeSet<_>>().len()
}

/// Whether leaving this setting out is a choice. The others are left out only where another setting makes them idle.
fn is_optional(key: &str) -> bool {
    let of_the_game = RuleSettings::ALL.iter().chain(SearchSettings::ALL).any(|setting| setting.key == key);
    of_the_game || key == "from"
}

fn labels(recipes: &[Entries]) -> Vec<String> {
    let names: Vec<&str> = recipes.iter().filter_map(|recipe| value(recipe, "name")).collect();
    if count_distinct(names.iter()) == recipes.len() {
        return names.into_iter().map(str::to_owned).collect();
    }

    let mut keys: Vec<&str> = Vec::new();
    for (key, _) in recipes.iter().flatten() {
        if !keys.contains(&key.as_str()) {
            keys.push(key);
        }
    }
    let differs = |key: &str| {
        let values = recipes.iter().map(|recipe| value(recipe, key));
        let may_follow_from_another = key.starts_with("start.") || key == "low_boards" || is_a_limit(key);
        !may_follow_from_another && count_distinct(values.filter(|value| value.is_some() || is_optional(key))) > 1
    };
    let (differing, others): (Vec<&str>, Vec<&str>) = keys.into_iter().partition(|key| differs(key));

    // Any other setting is shown only if it parts groups that would look the same.
    let told_apart = |keys: &[&str]| {
        count_distinct(recipes.iter().map(|recipe| keys.iter().map(|key| value(recipe, key)).collect::<Vec<_>>()))
    };
    let showing = |always: &[&str], if_needed: &[&str]| {
        let mut shown = always.to_vec();
        for &key in if_needed {
            if told_apart(&[&shown[..], &[key]].concat()) > told_apart(&shown) {
                shown.push(key);
            }
        }
        let label = |recipe: &Entries| {
            let parts: Vec<_> = shown.iter().filter_map(|key| describe(key, value(recipe, key), recipes)).collect();
            if parts.is_empty() { "the defaults".to_owned() } else { parts.join(", ") }
        };
        recipes.iter().map(label).collect::<Vec<String>>()
    };
    let mut labels = showing(&differing, &others);
    if labels.iter().any(|label| label.chars().count() > LONGEST_LABEL) {
        labels = showing(&[], &[differing, others].concat());
    }
    let is_usable = |label: &String| {
        label.chars().count() <= LONGEST_LABEL && labels.iter().filter(|other| *other == label).count() == 1
    };
    let numbered = |(number, label): (usize, &String)| match is_usable(label) {
        true => label.clone(),
        false => format!("{}… (group {number})", label.chars().take(LONGEST_LABEL / 2).collect::<String>()),
    };
    (1..).zip(&labels).map(numbered).collect()
}

fn describe(key: &str, own: Option<&str>, recipes: &[Entries]) -> Option<String> {
    match (key, own) {
        ("features", Some(features)) => Some(describe_features(features, recipes)),
        ("from", None) => Some("from zero".into()),
        (_, Some(own)) => Some(format!("{key}={own}")),
        (_, None) => is_optional(key).then(|| format!("no {key}")),
    }
}

/// Those that not all of the groups have.
fn describe_features(features: &str, recipes: &[Entries]) -> String {
    let has = |recipe, name: &str| value(recipe, "features").is_some_and(|own| own.split(',').any(|one| one == name));
    let (shared, own): (Vec<&str>, Vec<&str>) =
        features.split(',').partition(|name| recipes.iter().all(|recipe| has(recipe, name)));
    let is_only_the_order = recipes
        .iter()
        .all(|recipe| value(recipe, "features").is_some_and(|features| features.split(',').count() == shared.len()));
    match (shared.is_empty() || is_only_the_order, own.is_empty()) {
        (true, _) if shared.len() + own.len() > MOST_FEATURES_NAMED => format!("{} features", shared.len() + own.len()),
        (false, false) if own.len() > MOST_FEATURES_NAMED => format!("with {} more features", own.len()),
        (true, _) => format!("features={features}"),
        (false, true) => "only the shared features".into(),
        (false, false) => format!("with {}", own.join(" and ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels_of(sources: &[&str]) -> Vec<String> {
        let experiments: Vec<Experiment> = sources.iter().map(|source| Experiment::parse(source).unwrap()).collect();
        groups_of(&experiments.iter().collect::<Vec<_>>()).into_iter().map(|(label, _)| label).collect()
    }

    #[test]
    fn a_group_is_labelled_by_what_differs_and_by_nothing_else() {
        let cases: [(&[&str], &[&str]); 9] = [
            (&["seed = 1", "seed = 2"], &["cross-entropy"]),
            (&["generations = 2", "generations = 3"], &["generations=2", "generations=3"]),
            (
                &["optimizer = 'genetic'", "population = 8"],
                &["optimizer=genetic, population=64", "optimizer=cross-entropy, population=8"],
            ),
            (&["name = 'a'\npopulation = 8", "name = 'b'"], &["a", "b"]),
            (&["name = 'a'\npopulation = 8", "name = 'a'"], &["population=8", "population=64"]),
            (&["", "features = 'bcts,bumpiness'"], &["only the shared features", "with bumpiness"]),
            (&["", "from = 'bcts'"], &["from zero", "from=bcts"]),
            (&["", "clear_bonus = 2"], &["no clear_bonus", "clear_bonus=2.0"]),
            (&["start = {holes = -1}", "start = {holes = -2}"], &["start.holes=-1.0", "start.holes=-2.0"]),
        ];
        for (sources, expected) in cases {
            assert_eq!(labels_of(sources), expected);
        }
    }

    #[test]
    fn groups_that_differ_in_much_get_short_labels() {
        let labels = labels_of(&["features = 'holes'", "from = 'nes-fast'", "from = 'versus'"]);
        assert_eq!(count_distinct(labels.iter()), 3);
        assert!(labels.iter().all(|label| label.chars().count() <= 40), "{labels:?}");
    }

    #[test]
    fn curves_that_differ_in_their_limits_are_one_group() {
        let [long, short] = ["seed = 1", "generations = 3"].map(|source| Experiment::parse(source).unwrap());
        assert_eq!(groups_of_curves(&[&long, &short]), [("cross-entropy".to_owned(), vec![0, 1])]);
    }
}
