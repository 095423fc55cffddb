//! A net as a move scorer. A placement's score is minus the hazard of its board, and [`FATAL`](crate::FATAL)
//! if it is not on the shortlist. Its terms are those of the weighted sum that makes the shortlist.

use std::sync::Arc;

use linesmith_features::Weights;
use linesmith_features::net::Net;
use linesmith_sim::{Board, Piece, Placement, Rules, Stage};

use super::chooser::Chooser;
use crate::backend::Backend;
use crate::move_scorer::{CALM_HEIGHT, Listed, MoveScorer, Moved, ScoredMove, Tabulated};
use crate::scale::Scale;

/// Compiles `net` into a move scorer for `backend`, with `prefilter` as its weighted sum.
/// It has the usual afterstate rules, and takes no clear bonus.
pub fn net_scorer(net: &Arc<Net>, prefilter: &Weights, rules: &Rules, backend: Backend) -> Box<dyn MoveScorer> {
    Box::new(NetPlayer {
        chooser: Chooser::new(net, prefilter, rules, backend),
        net: net.clone(),
        listed: Listed::default(),
    })
}

struct NetPlayer {
    net: Arc<Net>,
    chooser: Chooser,
    listed: Listed,
}

impl MoveScorer for NetPlayer {
    fn score_placements(&mut self, board: &Board, placements: &[Placement], scores: &mut Vec<f32>) {
        self.chooser.score_placements(&self.net.layers, board, placements, scores);
    }

    fn score_moves(&mut self, piece: Piece, boards: &[Board], picks: &[u32], listed: &mut Listed) {
        self.chooser.score_moves(&self.net.layers, piece, boards, picks, listed);
    }

    fn best_moves(&mut self, piece: Piece, boards: &[Board], picks: &[u32], best: &mut Vec<ScoredMove>) {
        self.listed.clear();
        self.chooser.score_moves(&self.net.layers, piece, boards, picks, &mut self.listed);
        best.extend((0..picks.len()).map(|board| self.listed.best_of(board)));
    }

    fn play_best_drops(&mut self, piece: Piece, boards: &[Board], picks: &[u32], moved: &mut Moved) {
        self.chooser.play_drops(&self.net.layers, piece, boards, picks, moved);
    }

    fn score_boards(&mut self, boards: &[Board], scores: &mut Vec<f32>, calm: &mut Vec<bool>) {
        let first = scores.len();
        self.chooser.reader.hazards(&self.net.layers, boards, scores);
        scores[first..].iter_mut().for_each(|score| *score = -*score);
        // Adding 1 to a column without a hole clears all its bits.
        let trouble = |all: u32, &column: &u32| all | column & column.wrapping_add(1) | column >> CALM_HEIGHT;
        calm.extend(boards.iter().map(|board| board.columns().iter().fold(0, trouble) == 0));
    }

    fn term_values(&mut self, board: &Board, placements: &[Placement]) -> Vec<Vec<f64>> {
        self.chooser.prefilter.term_values(board, placements)
    }

    fn tabulate(&mut self, boards: &[Board], moves: &[Tabulated], table: &mut [f32]) {
        self.chooser.prefilter.tabulate(boards, moves, table);
    }

    fn scale(&self) -> Scale {
        Scale::ONE
    }

    fn set_clear_bonus(&mut self, bonus: f32) {
        assert!(bonus == 0.0, "a net's player has no clear bonus");
    }

    fn set_stage(&mut self, stage: Stage) {
        self.chooser.prefilter.set_stage(stage);
    }
}
