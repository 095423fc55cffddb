//! The fast path where a piece's way to its drop matters. The engine finds the drops, and `sim` says where they end up.

use linesmith_engine::{DEAD, FATAL, Listed, MoveScorer, Moved, ScoredMove};
use linesmith_sim::{Board, Piece};

use super::styles;
use crate::Player;

/// Room for one call's work.
#[derive(Default)]
pub(super) struct Room {
    best: Vec<ScoredMove>,
    /// The boards whose best drop the player does not consider: their places among the picks, and the picks.
    places: Vec<usize>,
    picks: Vec<u32>,
    listed: Listed,
}

impl Room {
    /// Plays `piece` on each picked board, and appends the results to `moved`.
    #[inline(always)]
    pub(super) fn play(
        &mut self,
        player: &Player,
        move_scorer: &mut dyn MoveScorer,
        piece: Piece,
        boards: &[Board],
        picks: &[u32],
        moved: &mut Moved,
    ) {
        self.best.clear();
        move_scorer.best_moves(piece, boards, picks, &mut self.best);
        if styles::narrows(player) {
            self.places.clear();
            self.picks.clear();
            for (place, (&pick, best)) in picks.iter().zip(&self.best).enumerate() {
                if best.score > FATAL && !styles::filter_of(player, &boards[pick as usize], piece)(best.placement) {
                    self.places.push(place);
                    self.picks.push(pick);
                }
            }
            self.listed.clear();
            move_scorer.score_moves(piece, boards, &self.picks, &mut self.listed);
            styles::narrow(player, piece, boards, &self.picks, &mut self.listed, 0);
            for (index, &place) in self.places.iter().enumerate() {
                self.best[place] = self.listed.best_of(index);
            }
        }
        let rules = player.rules();
        for (&pick, best) in picks.iter().zip(&self.best) {
            let board = &boards[pick as usize];
            let goes_on = best.score > FATAL && !board.blocks_out(piece, rules);
            let after = if goes_on { board.play(board.landing(best.placement, rules), rules) } else { None };
            let (after, lines) = after.unwrap_or((Board::EMPTY, DEAD));
            moved.boards.push(after);
            moved.lines.push(lines);
        }
    }
}
