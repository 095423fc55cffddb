//! Moves, and which of them the rules allow.

use crate::keys::{self, Falling, Tapping};
use crate::{Board, Chain, Moves, Piece, Placement, Reach, Rules, Spin};

/// A move: whether to swap with the held piece first, and where the piece then goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Whether the held piece is played in place of the current one.
    pub hold: bool,
    /// Where the played piece locks.
    pub placement: Placement,
    /// How it gets there. Only the Guideline's moves have spins.
    pub spin: Spin,
    /// With DAS, the frames that a held key must wait before it shifts the next piece. At 0 it is charged.
    pub das_delay: u8,
}

impl Move {
    /// Plays the current piece at `placement`.
    #[inline]
    pub fn new(placement: Placement) -> Self {
        Self { hold: false, placement, spin: Spin::None, das_delay: 0 }
    }

    /// Puts the current piece in hold, and plays the one that comes out at `placement`.
    #[inline]
    pub fn holding(placement: Placement) -> Self {
        Self { hold: true, placement, spin: Spin::None, das_delay: 0 }
    }

    /// The same move with this spin.
    #[inline]
    #[must_use]
    pub fn spinning(self, spin: Spin) -> Self {
        Self { spin, ..self }
    }
}

/// Why the rules do not allow a move. A fatal move is allowed: it loses the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over; start another")]
    GameOver,
    /// The next piece has not been dealt.
    #[error("there is no piece to play; deal one first")]
    NoPiece,
    /// The rules have no hold, it was used on this turn, the spawn is blocked, or there is no piece to swap with.
    #[error("hold is not allowed now; play the current piece")]
    Hold,
    /// The placement is of another piece than the one to play.
    #[error("the piece to play is {expected}, not {played}; place one of its shapes")]
    #[non_exhaustive]
    WrongPiece {
        /// The piece to play.
        expected: Piece,
        /// The piece of the placement.
        played: Piece,
    },
    /// The piece would reach past the right wall.
    #[error("the piece would reach past the wall; use a column further left")]
    PastTheWall,
    /// The piece would cover a filled cell.
    #[error("the piece would cover a filled cell; place it on empty cells")]
    Overlap,
    /// The piece would not rest there, or the rules' moves cannot take it there.
    #[error("the piece cannot come to rest there under these rules; use one of the board's placements")]
    Unreachable,
    /// The piece can come to rest there, but not with that spin.
    #[error("the piece cannot get there with that spin; use one of the board's moves")]
    WrongSpin,
}

impl Board {
    /// Every placement of `piece` that `rules` allow, fatal ones included, in the order that breaks ties.
    /// Under moves by taps these are for the level that a game starts at. With DAS they are those of any charge.
    pub fn placements(&self, piece: Piece, rules: &Rules) -> Vec<Placement> {
        self.placements_at(rules.level_after(0), piece, rules)
    }

    /// Those placements as moves without hold, each once for every spin that it can be reached with.
    pub fn moves(&self, piece: Piece, rules: &Rules) -> Vec<Move> {
        self.moves_after(Chain::NONE, piece, rules)
    }

    /// The same after `chain`, which may allow a clutch.
    pub fn moves_after(&self, chain: Chain, piece: Piece, rules: &Rules) -> Vec<Move> {
        if !rules.has_spins() {
            return self.placements(piece, rules).into_iter().map(Move::new).collect();
        }
        match Falling::spawn_after(chain, piece, self, rules) {
            None => Vec::new(),
            Some(start) if rules.spins().apply_to(piece) => {
                let spun = keys::reachable_with_spins(start, self, rules).into_iter();
                spun.map(|(placement, spin)| Move::new(placement).spinning(spin)).collect()
            }
            Some(start) => keys::reachable(start, self, rules).into_iter().map(Move::new).collect(),
        }
    }

    /// The placements at `level`.
    pub fn placements_at(&self, level: u32, piece: Piece, rules: &Rules) -> Vec<Placement> {
        if rules.moves() == Moves::Drop {
            if rules.reach() == Reach::Steered && self.blocks_out(piece, rules) {
                return Vec::new();
            }
            return self.drops(piece, rules.size()).filter(|&drop| self.offers(drop, rules)).collect();
        }
        match (Falling::spawn(piece, self, rules), rules.pace(level)) {
            (None, _) => Vec::new(),
            (Some(start), None) => keys::reachable(start, self, rules),
            (Some(start), Some(pace)) => keys::tapped_placements(Tapping::new(start, pace), self, rules),
        }
    }
}

/// Fails, with the plainest reason, unless `chosen` is among the board's moves of `piece` at `level` after `chain`.
pub(crate) fn check(
    board: &Board,
    level: u32,
    chain: Chain,
    piece: Piece,
    chosen: Move,
    rules: &Rules,
) -> Result<(), IllegalMove> {
    let placement = chosen.placement;
    let shape = placement.shape();
    if shape.piece() != piece {
        return Err(IllegalMove::WrongPiece { expected: piece, played: shape.piece() });
    }
    if placement.column() + shape.width() > rules.size().width() {
        return Err(IllegalMove::PastTheWall);
    }
    if placement.cells().any(|(x, y)| board.is_filled(x, y)) {
        return Err(IllegalMove::Overlap);
    }
    let moves = match rules.has_spins() {
        true => board.moves_after(chain, piece, rules),
        false => board.placements_at(level, piece, rules).into_iter().map(Move::new).collect(),
    };
    if moves.iter().all(|one| one.placement != placement) {
        return Err(IllegalMove::Unreachable);
    }
    if moves.contains(&Move { hold: false, das_delay: 0, ..chosen }) { Ok(()) } else { Err(IllegalMove::WrongSpin) }
}
