//! A game as a search imagines it: with pieces that are guessed, and with moves that the rules would end it on.

use super::{Ending, Position};
use crate::keys::Falling;
use crate::{Board, Move, Overflow, Piece, Placement, Rules, Size, Stream};

impl Position {
    /// For a search: deals the first preview, or a guess once those are used up. It deals past the
    /// last piece of a game too, so that a player does not wreck its board as the end comes in sight.
    #[inline(always)]
    pub fn deal_expected(&mut self, rules: &Rules, guesses: &mut Stream) {
        if self.current.is_none() && self.ending != Some(Ending::ToppedOut) {
            let piece = self.supply.expect_next(rules, guesses);
            self.suppose_piece(piece, rules);
        }
    }

    /// For a search: makes `piece` the one to play, unless the game is lost. The supply stays as it is.
    #[inline(always)]
    pub fn suppose_piece(&mut self, piece: Option<Piece>, rules: &Rules) {
        if self.ending != Some(Ending::ToppedOut) {
            self.bring_on(piece, rules);
            self.ending = None;
        }
    }

    /// For a search: with an empty hold, the current piece and the first preview are the choice, just as if the one
    /// were held and the other current. This is that position, with a guess as its last preview. A move in it uses
    /// hold if the real one does not. `None` if there is no such choice.
    pub fn suppose_held(&self, rules: &Rules, guesses: &mut Stream) -> Option<Self> {
        let first = self.current.filter(|_| self.may_hold && self.supply.held().is_none())?;
        let second = self.supply.previews().next()?;
        let mut supply = self.supply;
        let guess = supply.guess(rules, guesses);
        supply.next_after_drawing(guess, rules);
        supply.hold(first);
        Some(Self { supply, current: Some(second), ..*self })
    }

    /// For a search: makes a move as [`Board::suppose`] does, and counts nothing. The game goes on
    /// whatever the rules say, unless the stack is higher than the highest board.
    #[inline]
    pub fn suppose(&mut self, chosen: Move, rules: &Rules, stream: &mut Stream, clears_rows: bool) {
        if chosen.hold {
            let _ = self.hold(rules, stream);
        }
        self.board = self.board.suppose(chosen.placement, rules, clears_rows);
        self.current = None;
        self.may_hold = rules.hold();
        if self.board.max_height() > Size::MAX_HEIGHT {
            self.may_hold = false;
            self.ending = Some(Ending::ToppedOut);
        }
    }
}

impl Position {
    /// For a search: whether the game would be lost as `piece` appears, with this many more rows under the stack.
    #[inline]
    pub fn would_block_out(&self, piece: Piece, rows: u32, rules: &Rules) -> bool {
        let height = self.board.max_height().saturating_add(rows);
        if height < rules.size().height() {
            return false;
        }
        let raised = || Board::from_columns(self.board.columns().map(|column| column << rows | ((1 << rows) - 1)));
        height > Size::MAX_HEIGHT || Falling::spawn_after(self.chain, piece, &raised(), rules).is_none()
    }
}

impl Board {
    /// The board after a move, even a fatal one, as a search imagines it. It may stick out above the
    /// top row, and unless `clears_rows` it keeps its full rows.
    #[inline]
    pub fn suppose(&self, placement: Placement, rules: &Rules, clears_rows: bool) -> Self {
        let mut locked = self.with(placement);
        if rules.overflow() == Overflow::Nes {
            locked = locked.cut_to(rules.size());
        }
        if clears_rows { locked.without_rows(locked.full_rows(rules.size())) } else { locked }
    }
}
