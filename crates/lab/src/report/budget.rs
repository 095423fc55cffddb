//! What a report may spend on playing.

use linesmith_evolve::Checkpoint;
use linesmith_play::Player;

#[derive(Clone, Copy, PartialEq)]
pub enum Trigger {
    /// The report follows a run, and must not lengthen that much.
    Unasked,
    /// The user has asked for it.
    Asked,
}

/// The allowance for one kind of work.
pub struct Budget {
    /// It may always have the pieces of training over this.
    pub training_per_piece: u64,
    /// However short the training was, it may expand this many positions.
    pub unasked: u64,
    /// The same for a report that is asked for.
    pub asked: u64,
}

impl Trigger {
    /// The pieces that `player` may play for a report of `run`.
    pub(super) fn pieces(self, budget: &Budget, player: &Player, run: &Checkpoint) -> u64 {
        let positions = if self == Self::Asked { budget.asked } else { budget.unasked };
        (run.training_pieces() / budget.training_per_piece).max(positions / player.positions_in_a_move())
    }
}
