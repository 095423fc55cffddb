//! From a log's scores to the bot's sum of features.

use linesmith_play::{Monitor, PathValue};
use linesmith_settings::choice;
use linesmith_sim::Placement;

use super::equivalents::Equivalents;
use super::library::Library;
use super::logit::fit_to_choices;
use super::options::Matched;
use super::regression::{Regression, Sum};
use super::spelling::{Part, Spelling, spell};
use super::table::{Reading, Table};
use crate::error::Error;
use crate::log::Log;
use crate::source::{Finding, Source};

/// Fewer scores than this could be fitted by chance.
const LEAST_SCORES: usize = 150;
/// A score marks a losing move if it is this many times further off than scores differ, with the stack this near the top.
const MARK: f64 = 20.0;
const NEAR_THE_TOP: u32 = 4;

choice! {
    /// How well a sum of features stands for a bot's own.
    pub enum Fit as "fit" {
        /// It gives every score, but for the marks of losing moves.
        Exact = "exact",
        /// It gives most scores exactly, and not the others.
        Partial = "partial",
        /// It only comes near the scores.
        Approximate = "approximate",
        /// The log has no scores to go by, so it is fitted to the moves.
        Choices = "choices",
    }
}

impl Fit {
    /// Whether the weights are the bot's own.
    pub fn has_its_weights(self) -> bool {
        matches!(self, Self::Exact | Self::Partial)
    }
}

/// What became of the scores that were fitted.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scores {
    /// Their number.
    pub fitted: usize,
    /// Those that the sum gives exactly.
    pub explained: usize,
    /// Those that are far off with the stack near the top, as when a bot marks a move that loses.
    pub marks: usize,
    /// The turns that have any other that it does not give.
    pub odd_turns: usize,
}

/// A score that the sum does not give.
pub(super) struct OddScore {
    pub(super) turn: usize,
    pub(super) placement: Placement,
    pub(super) logged: f64,
    pub(super) expected: f64,
}

pub(super) struct Explanation {
    pub(super) fit: Fit,
    pub(super) spelling: Spelling,
    pub(super) reading: Reading,
    pub(super) scores: Scores,
    pub(super) odd_score: Option<OddScore>,
}

pub(super) fn explain(
    log: &Log,
    matched: &[Matched],
    library: &Library,
    source: Option<&Source>,
    monitor: &Monitor,
) -> Result<Explanation, Error> {
    if let Some(explanation) = by_the_scores(log, matched, library, source, monitor)? {
        return Ok(explanation);
    }
    let spelling = roughly(fit_to_choices(log, library, monitor)?);
    Ok(Explanation {
        fit: Fit::Choices,
        spelling,
        reading: Reading::OnePiece,
        scores: Scores::default(),
        odd_score: None,
    })
}

/// `None` if the scores are too few, or tell nothing.
fn by_the_scores(
    log: &Log,
    matched: &[Matched],
    library: &Library,
    source: Option<&Source>,
    monitor: &Monitor,
) -> Result<Option<Explanation>, Error> {
    let two_pieces = [PathValue::Last, PathValue::Moves].map(Reading::TwoPieces);
    let mut best: Option<Explanation> = None;
    for reading in [Reading::OnePiece, two_pieces[0], two_pieces[1], Reading::TwoPiecesUncleared] {
        let options = matched.iter().flat_map(|own| &own.scored);
        if options.filter(|option| option.second.is_some() == (reading != Reading::OnePiece)).count() < LEAST_SCORES {
            continue;
        }
        let table = Table::new(log, matched, library, reading, monitor)?;
        let Some(next) = explain_a_table(log, &table, reading, library, source, monitor)? else { continue };
        let share = |one: &Explanation| (one.scores.explained + one.scores.marks) as f64 / one.scores.fitted as f64;
        let has_all = |one: &Explanation| one.spelling.finding.found() == one.spelling.parts.len();
        let merit = |one: &Explanation| (share(one), has_all(one), std::cmp::Reverse(one.spelling.parts.len()));
        if best.as_ref().is_none_or(|best| merit(&next) > merit(best)) {
            best = Some(next);
        }
        // With two pieces, another reading may give the same scores by the sum that the source has.
        let is_settled = |best: &Explanation| reading == Reading::OnePiece || source.is_none() || has_all(best);
        if best.as_ref().is_some_and(|best| best.fit == Fit::Exact && is_settled(best)) {
            break;
        }
    }
    Ok(best)
}

/// Whether some sum gives all the scores of these turns.
pub(super) fn has_an_exact_sum(
    log: &Log,
    turns: &[Matched],
    library: &Library,
    monitor: &Monitor,
) -> Result<bool, Error> {
    Ok(by_the_scores(log, turns, library, None, monitor)?.is_some_and(|explanation| explanation.fit == Fit::Exact))
}

/// A sum that is not the bot's own, with its weights to three digits.
fn roughly(sum: Sum) -> Spelling {
    let part =
        |&(entry, weight): &(usize, f64)| Part { entry, weight, doubt: 1e-3 * f64::abs(weight), twins: Vec::new() };
    Spelling { parts: sum.iter().map(part).collect(), finding: Finding::none(sum.len()) }
}

/// `None` if the scores tell nothing, as when all of a turn's are the same.
fn explain_a_table(
    log: &Log,
    table: &Table,
    reading: Reading,
    library: &Library,
    source: Option<&Source>,
    monitor: &Monitor,
) -> Result<Option<Explanation>, Error> {
    let mut regression = Regression::new(table);
    if table.scores.len() < LEAST_SCORES || !regression.spread.is_normal() {
        return Ok(None);
    }
    let exact = regression.exact(monitor)?;
    let sum = exact.clone().unwrap_or_else(|| regression.approximate());
    if sum.is_empty() || sum.iter().any(|(_, weight)| !weight.is_finite()) {
        return Ok(None);
    }
    let mut errors = regression.errors(&sum);
    let mut explained = if exact.is_some() { regression.explained(&sum) } else { vec![false; errors.len()] };
    let spelling = exact.map(|sum| own_sum(&regression, sum, &explained, library, source));
    // Two sums can be equal on all but a rare board. The one that is shown may give that board's score too.
    let shown: Sum = spelling.iter().flat_map(|own| &own.parts).map(|part| (part.entry, part.weight)).collect();
    let count = |explained: &[bool]| explained.iter().filter(|&&is_explained| is_explained).count();
    if spelling.is_some() && count(&regression.explained(&shown)) > count(&explained) {
        (errors, explained) = (regression.errors(&shown), regression.explained(&shown));
    }
    let is_a_mark = |&row: &usize| {
        let (board, option) = (log.turns[table.turns[row]].board, table.options[row]);
        let tops = [Some(option.first), option.second].into_iter().flatten().map(|at| at.row() + at.shape().height());
        let is_high = tops.fold(board.max_height(), u32::max) + NEAR_THE_TOP >= log.size.height();
        is_high && errors[row].abs() > MARK * regression.spread
    };
    let (marks, mut odd): (Vec<usize>, Vec<usize>) =
        (0..errors.len()).filter(|&row| !explained[row]).partition(is_a_mark);
    let odd_turns = odd.chunk_by(|&a, &b| table.turns[a] == table.turns[b]).count();
    let scores = Scores {
        fitted: errors.len(),
        explained: errors.len() - marks.len() - odd.len(),
        marks: marks.len(),
        odd_turns,
    };

    // The clearest case is a low board with a large error.
    odd.sort_by(|&a, &b| errors[b].abs().total_cmp(&errors[a].abs()));
    odd.truncate(odd.len().div_ceil(5));
    let odd_score = odd.into_iter().min_by_key(|&row| log.turns[table.turns[row]].board.cells()).map(|row| OddScore {
        turn: table.turns[row],
        placement: table.options[row].first,
        logged: table.scores[row],
        expected: table.scores[row] - errors[row],
    });
    let (fit, spelling) = match spelling {
        None => (Fit::Approximate, roughly(sum)),
        Some(spelling) => (if odd_turns == 0 { Fit::Exact } else { Fit::Partial }, spelling),
    };
    Ok(Some(Explanation { fit, spelling, reading, scores, odd_score }))
}

/// Most bots add no constant of a turn's own. The scores' level from turn to turn then tells more sums apart.
fn own_sum(
    by_turns: &Regression,
    sum: Sum,
    explained: &[bool],
    library: &Library,
    source: Option<&Source>,
) -> Spelling {
    let weights: Vec<f64> = explained.iter().map(|&is_explained| f64::from(is_explained)).collect();
    let spelled = |regression: &Regression, sum: &Sum| {
        spell(&Equivalents::of(sum, &regression.centred(&weights), regression.tolerance, library), library, source)
    };
    let as_a_whole = by_turns.with_one_constant();
    let keeps_all = |other: &Sum| as_a_whole.explained(other).iter().zip(explained).all(|(now, before)| now >= before);
    let whole = as_a_whole.fewest(explained.to_vec()).filter(keeps_all).map(|other| spelled(&as_a_whole, &other));
    let lacking = |spelling: &Spelling| spelling.parts.len() - spelling.finding.found();
    match whole {
        Some(whole) if source.is_none() || lacking(&whole) == 0 => whole,
        _ => [spelled(by_turns, &sum)].into_iter().chain(whole).rev().min_by_key(lacking).expect("there is one"),
    }
}
