//! What a player's moves cost, so that work can be sized to a time without asking the clock.

use linesmith_sim::Piece;

use crate::Player;

/// About what one core plays in a second, in the plain game with tuned features. docs/explanation/speed.md has all these ratios.
const PLAIN_PIECES_IN_A_SECOND: f64 = 6e6;
/// The positions that lookahead expands: one, and then one for each placement of a T.
const POSITIONS_WITH_LOOKAHEAD: u64 = 35;
/// How much dearer a position is off the fast path, with formulas, with a net, and in the Guideline's game.
const OFF_THE_FAST_PATH: f64 = 2.0;
const WITH_FORMULAS: f64 = 3.5;
const WITH_A_NET: f64 = 10.0;
const IN_THE_GUIDELINE: f64 = 35.0;

impl Player {
    /// About how many positions its search expands for one move.
    pub fn positions_in_a_move(&self) -> u64 {
        let search = self.search_settings();
        let (width, depth) = search.beam_width.zip(search.beam_depth).unwrap_or((1, 1));
        let layers = depth - 1 + if search.average_unseen == Some(true) { Piece::ALL.len() - 1 } else { 0 };
        if search.lookahead == Some(true) { POSITIONS_WITH_LOOKAHEAD } else { (1 + width * layers) as u64 }
    }

    /// About how many pieces it plays in a second on one core. It is the same number on every machine.
    pub fn pieces_in_a_second(&self) -> f64 {
        let costs = [
            (!self.takes_the_fast_path(), OFF_THE_FAST_PATH),
            (self.weights().terms().any(|term| !term.is_tuned()), WITH_FORMULAS),
            (self.has_net(), WITH_A_NET),
        ];
        let position: f64 = match self.rules().has_spins() {
            true => IN_THE_GUIDELINE,
            false => costs.into_iter().filter(|&(applies, _)| applies).map(|(_, cost)| cost).product(),
        };
        PLAIN_PIECES_IN_A_SECOND / position / self.positions_in_a_move() as f64
    }
}
