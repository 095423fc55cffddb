//! A log's moves and its lost games, each with the bot's ranking, and how well some rules account for them.

use linesmith_play::Monitor;
use linesmith_sim::{Board, Piece, Placement, Rules};

use super::ranking::{Ranker, Ranking, ties};
use super::table::spread_out;
use crate::error::{Error, go_on};
use crate::log::Log;

/// The chance that is left for a game that goes on where the rules end it, and for one that ends where they do not.
/// Games differ in the cells that a piece appears on, so more is left where only that would have ended one.
const SURVIVAL_AGAINST_THE_RULES: f64 = 3e-4;
const SURVIVAL_OF_A_BLOCKED_SPAWN: f64 = 0.01;
const LOSS_AGAINST_THE_RULES: f64 = 3e-3;
/// The chance that a piece which gets stuck does so elsewhere than the rules say.
const STUCK_ELSEWHERE: f64 = 0.2;
const MOST_LOSSES: usize = 150;

/// A move of the log.
#[derive(Clone)]
pub(super) struct Move {
    /// Its turn's place in the log.
    pub(super) turn: usize,
    pub(super) board: Board,
    piece: Piece,
    played: Vec<Placement>,
    pub(super) ranking: Ranking,
    /// Whether it leads to the last board of a lost game, which may have been logged after the loss.
    is_last: bool,
}

/// The last board of a lost game.
pub(super) struct Loss {
    board: Board,
    /// The move that led to it, with the board before.
    last_move: Option<(Board, Placement)>,
    /// For each piece that may have come.
    rankings: [Ranking; 7],
}

/// The rules of a game, and whether its player rules out a move that loses.
#[derive(Debug, Clone)]
pub(super) struct Game {
    pub(super) rules: Rules,
    pub(super) avoids_fatal: bool,
}

/// At most `most` of the log's moves, of which those that `rank` needs the next piece for must have one.
pub(super) fn moves(log: &Log, ranker: &mut Ranker, most: usize, monitor: &Monitor) -> Result<Vec<Move>, Error> {
    let pieces = |index: usize| {
        let turn = &log.turns[index];
        let next = log.turns.get(index + 1).filter(|_| turn.goes_on()).and_then(|next| next.piece());
        Some((index, turn.piece()?, if ranker.looks_ahead() { next? } else { Piece::T }))
    };
    let known: Vec<_> = (0..log.turns.len()).filter_map(pieces).collect();
    let with_its_ranking = |&(turn, piece, next): &(usize, Piece, Piece)| {
        go_on(monitor)?;
        let (board, played) = (log.turns[turn].board, log.turns[turn].played.clone());
        let is_last = log.games.last_turns.binary_search(&(turn + 1)).is_ok();
        Ok(Move { turn, board, piece, played, ranking: ranker.rank(&board, piece, next), is_last })
    };
    spread_out(&known, most).map(with_its_ranking).collect()
}

pub(super) fn losses(log: &Log, ranker: &mut Ranker) -> Vec<Loss> {
    let loss = |(count, &last): (usize, &usize)| {
        let board = log.turns[last].board;
        let before = last.checked_sub(1).map(|before| &log.turns[before]).filter(|before| before.goes_on());
        // The piece after the one that lost is not known, so each takes its turn.
        let rankings = Piece::ALL.map(|piece| ranker.rank(&board, piece, Piece::ALL[(count + piece as usize) % 7]));
        Loss { board, last_move: before.map(|before| (before.board, before.played[0])), rankings }
    };
    spread_out(&log.games.last_turns, MOST_LOSSES).enumerate().map(loss).collect()
}

impl Game {
    /// The best of the moves that the player considers.
    fn choices<'a>(&'a self, board: &'a Board, ranking: &'a Ranking) -> impl Iterator<Item = Placement> {
        let is_considered = |&&(placement, _): &&(Placement, f64)| {
            (!self.avoids_fatal || board.play(placement, &self.rules).is_some()) && board.offers(placement, &self.rules)
        };
        let first = ranking.iter().position(|entry| is_considered(&entry)).unwrap_or(ranking.len());
        let best = ranking[first..].iter().take_while(move |entry| ties(entry.1, ranking[first].1));
        best.filter(is_considered).map(|&(placement, _)| placement)
    }

    /// Where the piece may end up after each of those.
    pub(super) fn landings<'a>(&'a self, board: &'a Board, ranking: &'a Ranking) -> impl Iterator<Item = Placement> {
        self.choices(board, ranking).flat_map(|chosen| board.landings(chosen, &self.rules))
    }

    /// Whether the player could have made the move.
    pub(super) fn agrees(&self, logged: &Move) -> bool {
        self.landings(&logged.board, &logged.ranking).any(|landing| logged.played.contains(&landing))
    }

    /// The logarithm of the chance of all that happened. A move that the player would not make has the chance `slip`.
    /// Each move and each loss comes with the number that it stands for.
    pub(super) fn likelihood(&self, moves: &[(&Move, f64)], (losses, of_a_loss): (&[Loss], f64), slip: f64) -> f64 {
        let mut of_the_losses = [0.0; 2];
        for chances in losses.iter().map(|loss| self.chances_of(loss)) {
            for (sum, chance) in of_the_losses.iter_mut().zip(chances) {
                *sum += of_a_loss * libm::log(chance.max(LOSS_AGAINST_THE_RULES));
            }
        }
        moves.iter().map(|(logged, weight)| weight * libm::log(self.chance_of(logged, slip))).sum::<f64>()
            + of_the_losses[0].max(of_the_losses[1])
    }

    fn chance_of(&self, logged: &Move, slip: f64) -> f64 {
        let Move { board, piece, played, ranking, is_last, .. } = logged;
        let survives = played.iter().any(|&played| board.play(played, &self.rules).is_some());
        if !survives && !is_last {
            SURVIVAL_AGAINST_THE_RULES
        } else if board.blocks_out(*piece, &self.rules) {
            SURVIVAL_OF_A_BLOCKED_SPAWN
        } else {
            // A bot that sees that its best drop is out of reach takes another good one. A piece that is stuck lands badly.
            let looks_stuck = ranking[..ranking.len().div_ceil(4)].iter().all(|(good, _)| !played.contains(good));
            let by_way_of = |chosen: Placement| {
                let of_a_landing = |landing: Placement| match played.contains(&landing) {
                    true => 1.0,
                    false if landing != chosen && looks_stuck => STUCK_ELSEWHERE.max(slip),
                    false => slip,
                };
                mean(&board.landings(chosen, &self.rules).map(of_a_landing))
            };
            self.choices(board, ranking).map(by_way_of).reduce(f64::max).unwrap_or(if survives { slip } else { 1.0 })
        }
    }

    /// The chance that a game's log ends on this board: if a turn is logged before its piece appears, and if after.
    fn chances_of(&self, loss: &Loss) -> [f64; 2] {
        if loss.last_move.is_some_and(|(before, played)| before.play(played, &self.rules).is_none()) {
            return [1.0; 2];
        }
        let board = &loss.board;
        let of_a_piece = |piece: Piece| {
            let chosen = self.choices(board, &loss.rankings[piece as usize]).next();
            let after = chosen.map(|chosen| board.landings(chosen, &self.rules).map(|at| board.play(at, &self.rules)));
            let blocks_the_next =
                |(next, _): (Board, u32)| mean(&Piece::ALL.map(|piece| next.blocks_out(piece, &self.rules).into()));
            match after {
                _ if board.blocks_out(piece, &self.rules) => [1.0, 0.0],
                None => [1.0; 2],
                Some(after) => [
                    mean(&after.map(|one| one.is_none().into())),
                    mean(&after.map(|one| one.map_or(1.0, blocks_the_next))),
                ],
            }
        };
        let chances = Piece::ALL.map(of_a_piece);
        [0, 1].map(|way| mean(&chances.map(|chance| chance[way])))
    }
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}
