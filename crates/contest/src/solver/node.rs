//! A board in the beam. It is ten columns wide, so the other six words of a [`Board`] carry the
//! search's own numbers, and one transposition loads them all.

use linesmith_features::vector::Lanes;
use linesmith_sim::{Board, Placement};

use crate::rules::{Position, WIDTH, piece, states};

pub(super) const SCORE: usize = 10;
pub(super) const CELLS: usize = 11;
pub(super) const LINK: usize = 12;
pub(super) const RANK: usize = 13;
/// Two words of hash of the columns.
pub(super) const HASH: usize = 14;
/// The most boards in a layer, which is what a link can point at.
pub(super) const MOST: usize = 1 << 21;

/// The move that made a board, and the place of its parent in the layer before.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Link(pub(super) u32);

impl Link {
    #[inline(always)]
    pub(super) fn vector<L: Lanes>(parent: L, state: usize, column: usize, row: L) -> L {
        parent.shl(11) | L::splat((state << 9 | column << 5) as u32) | row
    }

    pub(super) fn new(parent: usize, index: usize, placement: Placement) -> Self {
        let state =
            piece(index).map(states).and_then(|states| states.iter().position(|state| state.0 == placement.shape()));
        Self((state.unwrap_or(0) << 9 | placement.column() << 5) as u32 | placement.row()).with_parent(parent)
    }

    pub(super) fn parent(self) -> usize {
        (self.0 >> 11) as usize
    }

    pub(super) fn with_parent(self, parent: usize) -> Self {
        Self((parent as u32) << 11 | self.0 & 0x7ff)
    }

    /// The move, if piece `index` made it.
    pub(super) fn placement(self, index: usize) -> Option<Placement> {
        let (shape, ..) = states(piece(index)?)[(self.0 >> 9 & 3) as usize];
        Some(Placement::new(shape, (self.0 >> 5 & 15) as usize, self.0 & 31))
    }
}

pub(super) fn new(position: &Position, link: Link) -> Board {
    let mut words = *position.board.columns();
    (words[SCORE], words[CELLS], words[LINK]) = (position.score, position.board.cells(), link.0);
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
    let (mut words, mut hashes) = ([[0; 16]; 16], [L::zero(); 2]);
    for (words, &column) in words.iter_mut().zip(columns) {
        *words = column.words();
        hashes = [
            (hashes[0] + column) * L::splat(0x9e37_79b1),
            (hashes[1] ^ hashes[1].shr(15) ^ column) * L::splat(0x85eb_ca6b),
        ];
    }
    for (words, number) in words[SCORE..].iter_mut().zip(numbers) {
        *words = number.words();
    }
    (words[HASH], words[HASH + 1]) = (hashes[0].words(), hashes[1].words());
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
