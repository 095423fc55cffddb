//! The pieces that a search plays.

use linesmith_engine::MOST_SLOTS_COUNTED;
use linesmith_sim::{Piece, Position};

use crate::Game;

/// A T is near if it is in hold, or among this many pieces after a move.
const NEAR: usize = 5;

/// The current piece, the previews, and then guesses that all paths share.
pub(crate) struct Sight(Vec<Piece>);

impl Sight {
    /// Enough for a search `depth` pieces deep. It is empty once the game is over.
    pub(super) fn of(game: &mut Game, depth: usize) -> Self {
        let Some(current) = game.current() else { return Self(Vec::new()) };
        let mut supply = *game.supply();
        let known = [current].into_iter().chain(supply.previews());
        let guessed = std::iter::from_fn(|| supply.guess(&game.rules, &mut game.memory.guesses));
        Self(known.chain(guessed).take(depth + NEAR).collect())
    }

    /// Only the pieces that are known.
    pub(crate) fn on_show(position: &Position) -> Self {
        Self(position.current().into_iter().chain(position.supply().previews()).collect())
    }

    /// The piece that is dealt after `depth` moves.
    pub(super) fn piece(&self, depth: usize) -> Option<Piece> {
        self.0.get(depth).copied()
    }

    /// The T slots that count after that piece's turn, with `held` in hold: one for each T that is near.
    pub(crate) fn slots(&self, depth: usize, held: Option<Piece>) -> u32 {
        let near = self.0.iter().skip(depth + 1).take(NEAR).chain(&held);
        (near.filter(|&&piece| piece == Piece::T).count() as u32).min(MOST_SLOTS_COUNTED)
    }
}
