//! What a search in the Guideline's game asks of the engine.

use std::ops::Range;

use linesmith_sim::{Board, Chain, Incoming, KeyPresses, Move, Piece, Placement, Spin, Stage};

use crate::scale::Scale;

/// The most T slots that count on one board.
pub const MOST_SLOTS_COUNTED: u32 = 2;

/// A board that is to get a piece, and what else features read there.
#[derive(Debug, Clone, Copy)]
pub struct Branch {
    /// An index into the boards.
    pub board: u32,
    /// The combo and back-to-back before the move.
    pub chain: Chain,
    /// The garbage before it.
    pub garbage: Incoming,
    /// The piece in hold after it.
    pub held: Option<Piece>,
    /// The T slots that count after it.
    pub slots: u32,
}

/// A move on a branch.
#[derive(Debug, Clone, Copy)]
pub struct Child {
    /// An index into the branches.
    pub branch: u32,
    /// Where the piece locks.
    pub placement: Placement,
    /// How it gets there.
    pub spin: Spin,
    /// The index of its shape and column among all pieces' straight drops.
    pub(super) stamp: u16,
    pub(super) presses: u8,
    pub(super) soft_rows: u8,
    /// Its fewest keys, if the weights read those.
    pub(super) keys: u8,
}

impl Child {
    #[inline(always)]
    pub(super) fn new(branch: usize, placement: Placement, spin: Spin, stamp: usize, effort: KeyPresses) -> Self {
        let KeyPresses { presses, soft_rows, .. } = effort;
        Self {
            branch: branch as u32,
            placement,
            spin,
            stamp: stamp as u16,
            presses: presses as u8,
            soft_rows: soft_rows as u8,
            keys: 0,
        }
    }

    /// Whether it needs no soft drop.
    pub fn is_a_drop(&self) -> bool {
        self.soft_rows == 0
    }
}

/// Two weighted sums for each child.
#[derive(Debug, Default)]
pub struct Scores {
    /// Of the terms that read the move.
    pub of_the_move: Vec<f32>,
    /// Of the others.
    pub of_the_board: Vec<f32>,
}

/// Lists and scores moves by one set of weights. Every method appends to its output.
pub trait Expander: Send {
    /// Lists the moves of `piece` that do not lock out, on each of these branches in turn.
    fn list(
        &mut self,
        piece: Piece,
        boards: &[Board],
        branches: &[Branch],
        picked: Range<usize>,
        children: &mut Vec<Child>,
    );

    /// The child that makes this move on `board`, as the first branch.
    fn child(&self, chosen: Move, board: &Board) -> Child;

    /// Scores `children`, with `bonus` for a move that clears a row.
    fn score(&mut self, boards: &[Board], branches: &[Branch], children: &[Child], bonus: f32, scores: &mut Scores);

    /// For each child, the value of each of the weights' terms.
    fn term_values(&mut self, boards: &[Board], branches: &[Branch], children: &[Child]) -> Vec<Vec<f64>>;

    /// The scale of its scores.
    fn scale(&self) -> Scale;

    /// Sets the stage that formulas read. At first it is the one that a game starts at.
    fn set_stage(&mut self, stage: Stage);
}
