//! A board in the beam. It is ten columns wide, so the other six words of a [`Board`] carry the
//! search's own numbers, and one transposition loads them all.

use linesmith_engine::Lanes;
use linesmith_sim::{Board, Placement};

use crate::rules::{Position, WIDTH, piece, states};

pub(super) const SCORE: usize = 10;
pub(super) const CELLS: usize = 11;
pub(super) const LINK: usize = 12;
pub(super) const RANK: usize = 13;
/// Two independent hashes of the columns: one to tell boards apart, and one to find them in a table.
pub(super) const FINGERPRINT: usize = 14;
pub(super) const HASH: usize = 15;
/// The odd numbers that they are multiplied by after each column.
const MIXERS: [u32; 2] = [0x9e37_79b1, 0x85eb_ca6b];

/// The move that made a board, and the place of its parent in the layer before. From the top, its
/// bits are the parent, the piece's state, the column and the row.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Link(pub(super) u32);

impl Link {
    const COLUMN_SHIFT: u32 = 5;
    const STATE_SHIFT: u32 = Self::COLUMN_SHIFT + 4;
    const PARENT_SHIFT: u32 = Self::STATE_SHIFT + 2;
    /// The most boards in a layer that a link can point at.
    pub(super) const MOST_PARENTS: usize = 1 << (u32::BITS - Self::PARENT_SHIFT);

    #[inline(always)]
    fn state_and_column(state: usize, column: usize) -> u32 {
        (state << Self::STATE_SHIFT | column << Self::COLUMN_SHIFT) as u32
    }

    /// The bits from `low` up to, but not including, `high`.
    fn field(self, low: u32, high: u32) -> u32 {
        (self.0 % (1 << high)) >> low
    }

    /// A link in each lane.
    #[inline(always)]
    pub(super) fn vector<L: Lanes>(parent: L, state: usize, column: usize, row: L) -> L {
        parent.shl(Self::PARENT_SHIFT) | L::splat(Self::state_and_column(state, column)) | row
    }

    pub(super) fn new(parent: usize, index: usize, placement: Placement) -> Self {
        let state =
            piece(index).map(states).and_then(|states| states.iter().position(|state| state.0 == placement.shape()));
        Self(Self::state_and_column(state.unwrap_or(0), placement.column()) | placement.row()).with_parent(parent)
    }

    pub(super) fn parent(self) -> usize {
        (self.0 >> Self::PARENT_SHIFT) as usize
    }

    pub(super) fn with_parent(self, parent: usize) -> Self {
        Self((parent as u32) << Self::PARENT_SHIFT | self.field(0, Self::PARENT_SHIFT))
    }

    /// The move, if piece `index` made it.
    pub(super) fn placement(self, index: usize) -> Option<Placement> {
        let (shape, ..) = states(piece(index)?)[self.field(Self::STATE_SHIFT, Self::PARENT_SHIFT) as usize];
        let column = self.field(Self::COLUMN_SHIFT, Self::STATE_SHIFT);
        Some(Placement::new(shape, column as usize, self.field(0, Self::COLUMN_SHIFT)))
    }
}

pub(super) fn new(position: &Position, link: Link) -> Board {
    let mut words = *position.board.columns();
    words[SCORE] = position.score;
    words[CELLS] = position.board.cells();
    words[LINK] = link.0;
    Board::from_columns(words)
}

pub(super) fn word(node: &Board, which: usize) -> u32 {
    node.columns()[which]
}

pub(super) fn rank(node: &Board) -> f32 {
    f32::from_bits(word(node, RANK))
}

pub(super) fn has_board(node: &Board, board: &Board) -> bool {
    node.columns()[..WIDTH] == board.columns()[..WIDTH]
}

/// Appends the lanes whose bit is set in `kept`. `numbers` are the words from [`SCORE`] to [`RANK`].
#[inline(always)]
pub(super) fn push<L: Lanes>(nodes: &mut Vec<Board>, columns: &[L; WIDTH], numbers: [L; 4], mut kept: u32) {
    let mut words = [[0; 16]; 16];
    let mut fingerprint = L::zero();
    let mut hash = L::zero();
    for (words, &column) in words.iter_mut().zip(columns) {
        *words = column.words();
        fingerprint = (fingerprint + column) * L::splat(MIXERS[0]);
        hash = (hash ^ hash.shr(15) ^ column) * L::splat(MIXERS[1]);
    }
    for (words, number) in words[SCORE..].iter_mut().zip(numbers) {
        *words = number.words();
    }
    words[FINGERPRINT] = fingerprint.words();
    words[HASH] = hash.words();
    while kept != 0 {
        let lane = kept.trailing_zeros() as usize % 16;
        let mut node = [0; 16];
        for (word, words) in node.iter_mut().zip(&words) {
            *word = words[lane];
        }
        nodes.push(Board::from_columns(node));
        kept &= kept - 1;
    }
}
