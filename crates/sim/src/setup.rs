//! A position as someone describes it, to start a game from.

use crate::keys::FIRST_DAS_DELAY;
use crate::{Board, Chain, Piece, Rules, Size};

/// A board and the pieces at hand. What it leaves out is dealt as in a new game.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The filled cells.
    pub board: Board,
    /// The piece to play, then the previews. A bag starts afresh after these, unless `bag` says more.
    pub pieces: Vec<Piece>,
    /// The piece in hold.
    pub held: Option<Piece>,
    /// The combo and back-to-back.
    pub chain: Chain,
    /// Where pieces come from a bag, those that are left in it. With none, a new bag starts.
    pub bag: Vec<Piece>,
    /// The lines so far, which set the level. They count as singles without points.
    pub lines: u32,
    /// With DAS, the frames that a held key must wait before it shifts. At 0 it is charged.
    pub das_delay: u8,
}

/// Why a [`Setup`] cannot arise under some rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidSetup {
    /// A filled cell lies outside a board of this size.
    #[error("a filled cell lies outside the {0} board; use a larger board")]
    Outside(Size),
    /// A row is full.
    #[error("a row is full, so it would have been cleared; take it out")]
    FullRow,
    /// More pieces are given than the current one and this many previews.
    #[error("more pieces are given than the current one and {0} previews; give fewer, or raise preview")]
    TooManyPieces(u32),
    /// A piece is in hold, and the rules have none.
    #[error("a piece is held, but the rules have no hold; allow hold, or leave the piece out")]
    NoHold,
}

impl Setup {
    /// This board, with no piece given.
    pub fn new(board: Board) -> Self {
        Self { board, ..Self::default() }
    }

    /// The same with these pieces first: the one to play, then the previews.
    #[must_use]
    pub fn with_pieces(self, pieces: &[Piece]) -> Self {
        Self { pieces: pieces.to_vec(), ..self }
    }

    /// The same with this piece in hold.
    #[must_use]
    pub fn holding(self, piece: Piece) -> Self {
        Self { held: Some(piece), ..self }
    }

    /// Sets the delay of DAS from the console's counter, which is full from 15 on.
    pub fn set_charge(&mut self, counter: u32) {
        self.das_delay = u32::from(FIRST_DAS_DELAY).saturating_sub(counter) as u8;
    }

    pub(crate) fn check(&self, rules: &Rules) -> Result<(), InvalidSetup> {
        let size = rules.size();
        let beyond_the_wall = &self.board.columns()[size.width()..];
        if self.board.max_height() > rules.highest_stack() || beyond_the_wall.iter().any(|&column| column != 0) {
            return Err(InvalidSetup::Outside(size));
        }
        if self.board.full_rows(size) != 0 {
            return Err(InvalidSetup::FullRow);
        }
        if self.pieces.len() > 1 + rules.preview() as usize {
            return Err(InvalidSetup::TooManyPieces(rules.preview()));
        }
        if self.held.is_some() && !rules.hold() {
            return Err(InvalidSetup::NoHold);
        }
        Ok(())
    }
}
