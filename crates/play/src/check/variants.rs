//! Trying other search settings and signs, to find those that would explain a log.

use linesmith_features::{Sign, Term, Weights};
use linesmith_settings::Settings;
use linesmith_sim::RuleSettings;

use super::referee::{Referee, Verdict};
use super::replay::{Progress, Replay};
use crate::{Error, PathValue, Player, SearchSettings, Style};

/// Variants are first tried on about this many moves that differ, and that many from the whole log.
const SAMPLED_MISSES: usize = 100;
const SAMPLED_MOVES: usize = 300;
/// How often the sample may grow by the moves on which its winner then fails.
const MOST_ROUNDS: usize = 3;

/// The player with some changes.
#[derive(Debug, Clone, PartialEq)]
pub struct Variant {
    /// The changes to its search.
    pub search: SearchSettings,
    /// The terms whose weights change sign.
    pub flipped: Vec<Term>,
    /// The player that this makes.
    pub player: Player,
    /// The moves of the log that it agrees with.
    pub agreed: usize,
}

/// The variant that agrees with the most moves, if any does better than the player. Of equals it has the fewest changes.
pub fn best_variant(replay: &Replay, progress: Progress) -> Result<Option<Variant>, Error> {
    if replay.misses.is_empty() || replay.report().is_mostly_impossible() {
        return Ok(None);
    }
    let all: Vec<usize> = (0..replay.cases.len()).collect();
    let changes = changes_to_try(replay);
    let mut sample: Vec<usize> = spread(&replay.misses, SAMPLED_MISSES).chain(spread(&all, SAMPLED_MOVES)).collect();
    let mut best = None;
    let mut agreed = replay.report().agreed;
    for _ in 0..MOST_ROUNDS {
        let mut to_beat = sample.iter().filter(|index| replay.misses.binary_search(index).is_ok()).count();
        let mut winner = None;
        for (done, (search, flipped)) in (0..).zip(&changes) {
            progress(done, changes.len() as u64);
            if to_beat == 0 {
                break;
            }
            // Some changes contradict the player's style.
            let Ok(variant) = variant(&replay.player, search, flipped) else { continue };
            let missed = misses(replay, &variant.player, &sample, to_beat)?.len();
            if missed < to_beat {
                to_beat = missed;
                winner = Some(variant);
            }
        }
        let Some(winner) = winner else { break };
        let missed = misses(replay, &winner.player, &all, usize::MAX)?;
        if all.len() - missed.len() > agreed {
            agreed = all.len() - missed.len();
            best = Some(Variant { agreed, ..winner });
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

fn variant(player: &Player, search: &SearchSettings, flipped: &[Term]) -> Result<Variant, Error> {
    let signed = |(term, weight): (Term, f64)| (term, if flipped.contains(&term) { -weight } else { weight });
    let weights = Weights::new(player.weights().iter().map(signed))?;
    Ok(Variant {
        search: search.clone(),
        flipped: flipped.to_vec(),
        player: player.with_weights(weights)?.adjusted(&RuleSettings::default(), search)?,
        agreed: 0,
    })
}

/// Every change of the search with every change of signs, the smallest first.
fn changes_to_try(replay: &Replay) -> Vec<(SearchSettings, Vec<Term>)> {
    let searches = search_changes(replay);
    let with_each_search = |flipped: Vec<Term>| searches.iter().map(move |search| (search.clone(), flipped.clone()));
    let mut changes: Vec<_> = sign_changes(&replay.player).into_iter().flat_map(with_each_search).skip(1).collect();
    changes.sort_by_key(|(search, flipped)| search.entries().len() + usize::from(!flipped.is_empty()));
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
    changes
}

/// The other value of each setting that copies a bot's habit, where it bears on the player.
fn single_changes(player: &Player) -> Vec<SearchSettings> {
    let search = &player.search;
    if search.style == Style::Staged {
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
    // A term with no usual sign is left as it is, and then taken for a penalty.
    let unusual = |unknown: Sign| {
        let is_unusual = |&(term, weight): &(Term, f64)| {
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
