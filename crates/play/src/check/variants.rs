//! Trying other search settings, signs and boards, to find those that would explain a log.

use linesmith_features::{Sign, Term, Weights};
use linesmith_settings::Settings;
use linesmith_sim::RuleSettings;

use super::boards::rule_changes;
use super::referee::{Referee, Verdict};
use super::replay::{Progress, Replay};
use crate::{Error, PathValue, Player, PlayerError, SearchSettings, Style};

/// Variants are first tried on about this many moves that differ, and that many from the whole log.
const SAMPLED_MISSES: usize = 100;
const SAMPLED_MOVES: usize = 300;
/// How often the sample may grow by the moves on which its winner then fails.
const MOST_ROUNDS: usize = 3;

/// The player with some changes.
#[derive(Debug, Clone, PartialEq)]
pub struct Variant {
    /// The changes to its board and its overflow rule.
    pub rules: RuleSettings,
    /// The changes to its search.
    pub search: SearchSettings,
    /// The terms whose weights change sign.
    pub flipped: Vec<Term>,
    /// The player that this makes.
    pub player: Player,
    /// The moves of the log that it agrees with.
    pub agreed: usize,
}

struct Change {
    rules: RuleSettings,
    search: SearchSettings,
    flipped: Vec<Term>,
}

/// A variant, and the cases that it differs on.
struct Tried {
    variant: Variant,
    missed: Vec<usize>,
}

/// The variant that agrees with the most moves, if any does better than the player. Of equals it has the fewest changes.
pub fn best_variant(replay: &Replay, progress: Progress) -> Result<Option<Variant>, Error> {
    if replay.misses.is_empty() || replay.report().is_misread() {
        return Ok(None);
    }
    let changes = combinations(replay, &[RuleSettings::default()], &sign_changes(&replay.player));
    let best = best_of(replay, &changes, &replay.misses, progress)?;
    let missed = best.as_ref().map_or(&replay.misses, |best| &best.missed);
    if missed.is_empty() {
        return Ok(best.map(|best| best.variant));
    }

    let mut signs = vec![Vec::new()];
    signs.extend(best.as_ref().map(|best| best.variant.flipped.clone()).filter(|flipped| !flipped.is_empty()));
    let changes = combinations(replay, &rule_changes(replay), &signs);
    // A board that just fits the stack explains a few moves of any log by chance, so it must explain most.
    let on_other_board =
        best_of(replay, &changes, missed, progress)?.filter(|other| 2 * other.missed.len() < missed.len());
    Ok(on_other_board.or(best).map(|best| best.variant))
}

/// The best of `changes`, if it differs on fewer cases than those at `to_mend`.
fn best_of(replay: &Replay, changes: &[Change], to_mend: &[usize], progress: Progress) -> Result<Option<Tried>, Error> {
    let all: Vec<usize> = (0..replay.cases.len()).collect();
    let mut sample: Vec<usize> = spread(to_mend, SAMPLED_MISSES).chain(spread(&all, SAMPLED_MOVES)).collect();
    let mut best: Option<Tried> = None;
    for _ in 0..MOST_ROUNDS {
        let mut to_beat = sample.iter().filter(|index| to_mend.binary_search(index).is_ok()).count();
        let mut winner = None;
        for (done, change) in (0..).zip(changes) {
            progress(done, changes.len() as u64);
            if to_beat == 0 {
                break;
            }
            // Some changes contradict the player's style.
            let Ok(variant) = variant(&replay.player, change) else { continue };
            let missed = misses(replay, &variant.player, &sample, to_beat)?.len();
            if missed < to_beat {
                to_beat = missed;
                winner = Some(variant);
            }
        }
        let Some(winner) = winner else { break };
        let missed = misses(replay, &winner.player, &all, usize::MAX)?;
        if missed.len() < best.as_ref().map_or(to_mend.len(), |best| best.missed.len()) {
            let variant = Variant { agreed: all.len() - missed.len(), ..winner };
            best = Some(Tried { variant, missed: missed.clone() });
        }
        if missed.is_empty() || to_beat > 0 {
            break;
        }
        sample.splice(..0, spread(&missed, SAMPLED_MISSES));
    }
    Ok(best)
}

/// For a player that agrees with the whole log: each change of one setting with which it still does.
pub fn open_settings(replay: &Replay, player: &Player, progress: Progress) -> Result<Vec<SearchSettings>, Error> {
    let all: Vec<usize> = (0..replay.cases.len()).collect();
    let changes = single_changes(player);
    let mut open = Vec::new();
    for (done, change) in (0..).zip(&changes) {
        progress(done, changes.len() as u64);
        if misses(replay, &player.adjusted(&RuleSettings::default(), change)?, &all, 1)?.is_empty() {
            open.push(change.clone());
        }
    }
    Ok(open)
}

/// At most `count` of `indices`, evenly spaced.
fn spread(indices: &[usize], count: usize) -> impl Iterator<Item = usize> {
    indices.iter().copied().step_by(indices.len().div_ceil(count).max(1))
}

/// Those of the cases at `indices` that `player` differs on, until there are `enough`.
fn misses(replay: &Replay, player: &Player, indices: &[usize], enough: usize) -> Result<Vec<usize>, Error> {
    let mut referee = Referee::new(player, &replay.monitor);
    let mut missed = Vec::new();
    for &index in indices {
        if missed.len() == enough {
            break;
        }
        if matches!(referee.judge(&replay.cases[index])?, Verdict::Worse(..)) {
            missed.push(index);
        }
    }
    Ok(missed)
}

fn variant(player: &Player, Change { rules, search, flipped }: &Change) -> Result<Variant, Error> {
    let signed = |(term, weight): (Term, f64)| (term.clone(), if flipped.contains(&term) { -weight } else { weight });
    let weights = Weights::new(player.weights().iter().map(signed)).map_err(PlayerError::from)?;
    Ok(Variant {
        rules: rules.clone(),
        search: search.clone(),
        flipped: flipped.clone(),
        player: player.with_weights(weights)?.adjusted(rules, search)?,
        agreed: 0,
    })
}

/// Every change of the search with each of these changes of rules and of signs, the smallest first.
fn combinations(replay: &Replay, rules: &[RuleSettings], signs: &[Vec<Term>]) -> Vec<Change> {
    let searches = search_changes(replay);
    let mut changes = Vec::new();
    for flipped in signs {
        for rules in rules {
            for search in &searches {
                changes.push(Change { rules: rules.clone(), search: search.clone(), flipped: flipped.clone() });
            }
        }
    }
    let size = |change: &Change| {
        change.rules.entries().len() + change.search.entries().len() + usize::from(!change.flipped.is_empty())
    };
    changes.retain(|change| size(change) > 0);
    changes.sort_by_key(size);
    changes
}

/// Each depth with each combination of the other settings. The first changes nothing.
fn search_changes(replay: &Replay) -> Vec<SearchSettings> {
    let search = &replay.player.search;
    let none = SearchSettings::default;
    let depths = [
        Some(none()),
        (!search.lookahead && replay.has_previews()).then(|| none().lookahead(true)),
        search.lookahead.then(|| none().lookahead(false)),
        (!search.lookahead && search.beam_depth > 1).then(|| none().beam_depth(1)),
    ];
    let mut changes = Vec::new();
    for depth in depths.into_iter().flatten() {
        let Ok(player) = replay.player.adjusted(&RuleSettings::default(), &depth) else { continue };
        let mut combinations = vec![depth];
        for change in single_changes(&player) {
            for mut combination in combinations.clone() {
                combination.overlay(&change);
                combinations.push(combination);
            }
        }
        changes.extend(combinations);
    }
    // That bot has all three habits, so its style is tried only with those.
    let has_the_habits = |change: &&SearchSettings| {
        replay.player.adjusted(&RuleSettings::default(), change).is_ok_and(|player| {
            let search = &player.search;
            search.style == Style::Plain
                && search.path_value == PathValue::Last
                && !search.clear_rows
                && !search.avoid_fatal
        })
    };
    let in_its_style: Vec<_> =
        changes.iter().filter(has_the_habits).map(|change| change.clone().style(Style::Tetrisai)).collect();
    changes.extend(in_its_style);
    changes
}

/// The other value of each setting that copies a bot's habit, where it bears on the player.
fn single_changes(player: &Player) -> Vec<SearchSettings> {
    let search = &player.search;
    if search.style == Style::Staged || player.has_net() {
        return Vec::new();
    }
    let none = SearchSettings::default;
    let other_value = if search.path_value == PathValue::Sum { PathValue::Last } else { PathValue::Sum };
    let changes = [
        Some(none().clear_rows(!search.clear_rows)),
        (search.beam_depth > 1 && search.beam_width > 1).then(|| none().path_value(other_value)),
        Some(none().avoid_fatal(!search.avoid_fatal)),
    ];
    changes.into_iter().flatten().collect()
}

fn weighted_terms(player: &Player) -> impl Iterator<Item = (Term, f64)> {
    player.weights().iter().filter(|&(_, weight)| weight != 0.0)
}

/// The sets of terms to flip: none, all, those without their usual sign, and each alone.
fn sign_changes(player: &Player) -> Vec<Vec<Term>> {
    if player.has_net() {
        return vec![Vec::new()];
    }
    // A term with no usual sign is left as it is, and then taken for a penalty.
    let unusual = |unknown: Sign| {
        let is_unusual = |&(ref term, weight): &(Term, f64)| {
            let signs: Vec<Sign> = term.factors().map(|feature| feature.usual_sign()).collect();
            let usual = if signs.len() == 1 && signs[0] != Sign::Either { signs[0] } else { unknown };
            usual == if weight > 0.0 { Sign::Negative } else { Sign::Positive }
        };
        weighted_terms(player).filter(is_unusual).map(|(term, _)| term).collect()
    };
    let all: Vec<Term> = weighted_terms(player).map(|(term, _)| term).collect();
    let groups = [Vec::new(), all.clone(), unusual(Sign::Either), unusual(Sign::Negative)];
    let mut distinct = Vec::new();
    for flipped in groups.into_iter().chain(all.into_iter().map(|term| vec![term])) {
        if !distinct.contains(&flipped) {
            distinct.push(flipped);
        }
    }
    distinct
}
