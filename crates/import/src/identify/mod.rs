//! Finding the player that made a log.
//!
//! Its scores give its features and their weights (`scores`). Its moves then give its sign and its search (`ranking`),
//! and with its lost games the rules near the top of the board (`game`).

mod algebra;
mod equivalents;
mod evidence;
mod game;
mod library;
mod logit;
mod options;
mod randomizer;
mod ranking;
mod regression;
mod scores;
mod spelling;
mod table;
mod twins;
mod variants;
mod weights;

use linesmith_play::{Monitor, PathValue, Player, SearchSettings};
use linesmith_sim::{Board, Placement, Rules};

pub use library::library;
pub use options::Tried;
pub use scores::{Fit, Scores};
pub use weights::Weight;

use self::evidence::Game;
use self::library::Library;
use self::options::Matched;
use self::ranking::{Ranker, Search};
use self::table::Reading;
use self::weights::{as_weights, weights_of};
use crate::error::{Error, unusable};
use crate::log::Log;
use crate::source::Source;

/// The moves that a search is chosen on, and the most that are then checked: without lookahead, and with it.
const MOVES_FOR_A_SEARCH: usize = 300;
const MOST_MOVES: [usize; 2] = [30_000, 6000];
/// The turns with options at each end of a log that show whether its bot has changed.
const TURNS_OF_AN_END: usize = 40;

/// A bot, as far as its log shows it.
#[derive(Debug, Clone)]
pub struct Identified {
    /// The player that plays as it does. It takes the greatest sum.
    pub player: Player,
    /// That player's weights, in its order.
    pub weights: Vec<Weight>,
    /// Whether the bot takes the least score.
    pub takes_the_least: bool,
    /// How well those weights stand for the bot's own.
    pub fit: Fit,
    /// What became of its scores.
    pub scores: Scores,
    /// The logged options that are a placement of one piece or two.
    pub understood_options: usize,
    /// The moves that it tries.
    pub tried: Tried,
    /// The moves that were checked.
    pub turns: usize,
    /// Those that the player could have made.
    pub agreed: usize,
    /// A score that the weights do not give.
    pub odd_score: Option<Puzzle<[f64; 2]>>,
    /// A move that the player would not make.
    pub odd_move: Option<Puzzle<Option<Placement>>>,
}

/// Something in a turn that is not explained.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Puzzle<T> {
    /// The turn's line in the log.
    pub line: usize,
    /// Its board.
    pub board: Board,
    /// The placement that the bot scored or made.
    pub placement: Placement,
    /// The bot's score and the player's, or the player's move.
    pub instead: T,
}

/// Finds the player that made `log`. With a `source`, its weights are those that stand there. `formulas` are features
/// that the bot may have besides those of the [`library`].
pub fn identify(
    log: &Log,
    source: Option<&Source>,
    formulas: &[(String, String)],
    monitor: &Monitor,
) -> Result<Identified, Error> {
    let library = Library::new(log.size, formulas)?;
    let (matched, understood_options) = options::matched(log);
    let tried = Tried::of(log, &matched);
    let mut explanation = scores::explain(log, &matched, &library, source, monitor)?;
    if explanation.fit == Fit::Approximate && has_two_bots(log, &matched, &library, monitor)? {
        return unusable(
            "its first games and its last were played with different weights; delete it, and let your bot play again",
        );
    }
    twins::keep_those_that_matter(&mut explanation.spelling.parts, log, &library, monitor)?;

    let tries_two_pieces = matched.iter().flat_map(|own| &own.scored).any(|option| option.second.is_some());
    let lookaheads = match explanation.reading {
        // A search would only make up for the faults of a sum that is not the bot's.
        Reading::OnePiece if !explanation.fit.has_its_weights() && !tries_two_pieces => vec![None],
        Reading::OnePiece => vec![None, Some(PathValue::Sum), Some(PathValue::Last), Some(PathValue::Moves)],
        Reading::TwoPieces(PathValue::Moves) => vec![Some(PathValue::Moves)],
        _ => vec![Some(PathValue::Last), Some(PathValue::Sum), Some(PathValue::Moves), None],
    };
    let plain = Game { rules: Rules::reference(log.size), avoids_fatal: true };
    let mut best: Option<(f64, Search, f64, Vec<Weight>)> = None;
    for (lookahead, may_keep_rows) in
        lookaheads.into_iter().flat_map(|lookahead| [(lookahead, true), (lookahead, false)])
    {
        let has_two_pieces = matches!(explanation.reading, Reading::TwoPieces(_));
        let is_uncleared = explanation.reading == Reading::TwoPiecesUncleared;
        let (weights, keeps_rows) =
            weights_of(&explanation.spelling, &library, is_uncleared, may_keep_rows && !has_two_pieces)?;
        let search = Search { lookahead, clears_rows: !keeps_rows, skips: tried.skips, tucks: tried.tucks };
        for sign in [1.0, -1.0].into_iter().filter(|_| may_keep_rows == keeps_rows) {
            let mut ranker = Ranker::new(log, &as_weights(&weights, sign)?, search);
            let moves = evidence::moves(log, &mut ranker, MOVES_FOR_A_SEARCH, monitor)?;
            let share = moves.iter().filter(|logged| plain.agrees(logged)).count() as f64 / moves.len().max(1) as f64;
            // A search that is less likely must explain more than a move or two more.
            if best.as_ref().is_none_or(|best| share > best.0 + 0.01) {
                best = Some((share, search, sign, weights.clone()));
            }
        }
    }
    let (_, search, sign, mut weights) = best.expect("some search has been tried");
    weights.iter_mut().for_each(|weight| weight.value *= sign);

    let sum = as_weights(&weights, 1.0)?;
    let mut ranker = Ranker::new(log, &sum, search);
    let moves = evidence::moves(log, &mut ranker, MOST_MOVES[usize::from(search.lookahead.is_some())], monitor)?;
    let (game, rules) = game::likeliest(log, &moves, &evidence::losses(log, &mut ranker), tried.tucks, monitor)?;
    let odd: Vec<_> = moves.iter().filter(|logged| !game.agrees(logged)).collect();
    let odd_move = odd.iter().min_by_key(|logged| logged.board.cells()).map(|logged| {
        let turn = &log.turns[logged.turn];
        let instead = game.landings(&logged.board, &logged.ranking).next();
        Puzzle { line: turn.line, board: turn.board, placement: turn.played[0], instead }
    });

    let mut settings = SearchSettings::default().clear_rows(search.clears_rows).avoid_fatal(game.avoids_fatal);
    settings = settings.skips(search.skips).lookahead(search.lookahead.is_some());
    settings.path_value = search.lookahead;
    let dealing = randomizer::randomizer(log, tried.holds).hold(tried.holds).preview(search.lookahead.is_some().into());
    let player = Player::from_layers(sum, &[(&rules, &SearchSettings::default()), (&dealing, &settings)]);
    Ok(Identified {
        player: player.or_else(|error| unusable(error.to_string()))?,
        weights,
        takes_the_least: sign < 0.0,
        fit: explanation.fit,
        scores: explanation.scores,
        understood_options,
        tried,
        turns: moves.len(),
        agreed: moves.len() - odd.len(),
        odd_score: explanation.odd_score.map(|odd| {
            let turn = &log.turns[odd.turn];
            Puzzle { line: turn.line, board: turn.board, placement: odd.placement, instead: [odd.logged, odd.expected] }
        }),
        odd_move,
    })
}

/// Whether each end of a log that no one sum explains has a sum of its own. Each run of a bot adds to its log, so that
/// happens when the bot was changed in between.
fn has_two_bots(log: &Log, matched: &[Matched], library: &Library, monitor: &Monitor) -> Result<bool, Error> {
    let turns = TURNS_OF_AN_END.min(matched.len() / 3);
    for end in [&matched[..turns], &matched[matched.len() - turns..]] {
        if !scores::has_an_exact_sum(log, end, library, monitor)? {
            return Ok(false);
        }
    }
    Ok(true)
}
