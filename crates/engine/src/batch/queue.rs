//! Unrelated boards, each with a piece just locked in, waiting to fill a vector.

use linesmith_sim::{Board, Overflow, Piece, Placement, Rules, Size};

use super::bounds::{bounded, bounded_width};
use super::columns::{clear_rows, transpose};
use crate::catalogue::Motion;
use crate::lanes::Lanes;
use crate::move_scorer::{AfterstateRules, DEAD, Moved};

/// The most boards that wait at once: enough for all the drops of a piece.
pub(crate) const CAPACITY: usize = 64;

/// An outline has four bits for each of a shape's four columns, above them the shape's height, and then its column.
const OUTLINE_COLUMN_BITS: u32 = 4;
const OUTLINE_HEIGHT_SHIFT: u32 = 4 * OUTLINE_COLUMN_BITS;
const OUTLINE_PLACE_SHIFT: u32 = 5 * OUTLINE_COLUMN_BITS;
/// The bits of an outline's first column, and the factor that copies them to every column.
const OUTLINE_COLUMN: u32 = (1 << OUTLINE_COLUMN_BITS) - 1;
const TO_EVERY_COLUMN: u32 = 0x1111;
/// The bottom of a column that a shape does not have: too high to rest on anything.
const OUT_OF_REACH: i32 = 99;

/// A shape in one column, ready to be stamped on a board at any row.
pub(crate) struct Stamp {
    on_floor: Board,
    placement: Placement,
    /// How far each of its columns is above its bottom row.
    bottoms: [i32; 4],
    outline: u32,
}

impl Stamp {
    pub(crate) fn new(placement: Placement) -> Self {
        let shape = placement.shape();
        let column = placement.column();
        let cells = shape.columns().iter().rev().fold(0, |cells, bits| cells << OUTLINE_COLUMN_BITS | bits);
        let outline = cells | shape.height() << OUTLINE_HEIGHT_SHIFT | (column as u32) << OUTLINE_PLACE_SHIFT;
        let bottom = |i: usize| shape.columns().get(i).map_or(OUT_OF_REACH, |bits| bits.trailing_zeros() as i32);
        let bottoms = std::array::from_fn(bottom);
        Self { on_floor: Board::EMPTY.with(Placement::new(shape, column, 0)), placement, bottoms, outline }
    }

    /// Each piece's straight drops, on the floor.
    pub(crate) fn of_every_drop(size: Size) -> [Vec<Self>; 7] {
        Piece::ALL.map(|piece| Board::EMPTY.drops(piece, size).map(Self::new).collect())
    }

    /// Its shape and column at `row`.
    #[inline(always)]
    pub(super) fn placement(&self, row: u32) -> Placement {
        self.placement.in_row(row)
    }

    /// The row that it drops to on columns of these heights.
    #[inline(always)]
    pub(crate) fn resting_row(&self, heights: &[i32; Size::MAX_WIDTH + 4]) -> u32 {
        let under = &heights[bounded(self.placement.column(), Size::MAX_WIDTH)..][..4];
        under.iter().zip(self.bottoms).map(|(height, bottom)| height - bottom).fold(0, i32::max) as u32
    }
}

/// Every shape in every column.
pub(super) struct Stamps {
    of_each_piece: [Vec<Stamp>; 7],
    /// For each shape, where its stamps start among its piece's.
    starts: [u8; u8::MAX as usize + 1],
}

impl Stamps {
    pub(super) fn new(size: Size) -> Self {
        let mut starts = [0; _];
        starts.iter_mut().zip(Board::first_drops(size)).for_each(|(start, index)| *start = index as u8);
        Self { of_each_piece: Stamp::of_every_drop(size), starts }
    }

    #[inline(always)]
    pub(super) fn of(&self, placement: Placement) -> &Stamp {
        let shape = placement.shape();
        &self.of_each_piece[shape.piece() as usize][usize::from(self.starts[shape.index()]) + placement.column()]
    }
}

/// A board's heights, with room for a shape to reach past the last column.
#[inline(always)]
pub(crate) fn heights_of(board: &Board) -> [i32; Size::MAX_WIDTH + 4] {
    let mut heights = [0; _];
    for (x, height) in heights.iter_mut().enumerate().take(board.columns().len()) {
        *height = board.height(x) as i32;
    }
    heights
}

/// Boards with a piece just locked in, waiting to be settled.
pub struct Queue {
    size: Size,
    clear_first: bool,
    /// Whether cells above the top row vanish, as on the NES. Only moves by taps have that rule.
    cuts_off: bool,
    waiting: usize,
    boards: [Board; CAPACITY],
    /// With a vector to spare, as a load spans 16 words on every back end.
    rows: [u32; CAPACITY + 16],
    outlines: [u32; CAPACITY + 16],
}

impl Queue {
    pub(crate) fn new(rules: &Rules) -> Self {
        let [clear_first, cuts_off] = [Overflow::ClearFirst, Overflow::Nes].map(|kind| rules.overflow() == kind);
        Self {
            size: rules.size(),
            clear_first,
            cuts_off,
            waiting: 0,
            boards: [Board::EMPTY; _],
            rows: [0; _],
            outlines: [0; _],
        }
    }

    /// Adds `board` with a piece locked in.
    #[inline(always)]
    pub(crate) fn push(&mut self, board: &Board, stamp: &Stamp, row: u32) {
        let mut columns = *board.columns();
        for (column, cells) in columns.iter_mut().zip(stamp.on_floor.columns()) {
            *column |= cells.wrapping_shl(row);
        }
        let at = bounded(self.waiting, CAPACITY);
        self.boards[at] = Board::from_columns(columns);
        self.rows[at] = row;
        self.outlines[at] = stamp.outline;
        self.waiting += 1;
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.waiting
    }

    /// Empties the queue and returns its length. Its boards can be settled until the next push.
    #[inline(always)]
    pub(crate) fn take(&mut self) -> usize {
        std::mem::take(&mut self.waiting)
    }

    /// One board with its rows cleared, and their number, which is [`DEAD`] if the move was fatal.
    #[inline(always)]
    pub(super) fn settle_one(&self, index: usize) -> (Board, u32) {
        let full = self.boards[index].full_rows(self.size);
        let top = self.rows[index] + (self.outlines[index] >> OUTLINE_HEIGHT_SHIFT & OUTLINE_COLUMN);
        let relief = if self.clear_first { full.count_ones() } else { 0 };
        let lines = if top > self.size.height() + relief { DEAD } else { full.count_ones() };
        (self.boards[index].without_rows(full), lines)
    }

    /// Empties the queue into `moved`.
    #[inline(always)]
    pub(crate) fn drain<L: Lanes>(&mut self, moved: &mut Moved) {
        let waiting = self.take();
        let mut boards = [Board::EMPTY; 16];
        let length = moved.boards.len() + waiting;
        for start in (0..waiting).step_by(L::COUNT) {
            let Locked { mut filled, full, motion, fatal, .. } = self.locked::<L>(start);
            clear_rows(&mut filled[..bounded_width(self.size.width())], full);
            L::untranspose(&filled, self.size.width(), &mut boards);
            moved.boards.extend_from_slice(&boards[..L::COUNT]);
            moved.lines.extend_from_slice(&fatal.select(L::splat(DEAD), motion.rows_cleared).words()[..L::COUNT]);
        }
        moved.boards.truncate(length);
        moved.lines.truncate(length);
    }

    /// The vector of boards from `start`.
    #[inline(always)]
    pub(crate) fn locked<L: Lanes>(&self, start: usize) -> Locked<L> {
        let width = self.size.width().min(Size::MAX_WIDTH);
        let mut filled = transpose::<L>(&self.boards[start..][..L::COUNT], width);
        let mut kept_rows = !0;
        let mut highest = self.size.height();
        if self.cuts_off {
            kept_rows = (1 << highest) - 1;
            highest = u32::BITS;
            for column in &mut filled[..width] {
                *column = *column & L::splat(kept_rows);
            }
        }
        let mut full = L::splat(!0);
        for &column in &filled[..width] {
            full = full & column;
        }
        let row = L::load(&self.rows[start..].as_chunks().0[0]);
        let outline = L::load(&self.outlines[start..].as_chunks().0[0]);
        let in_full_rows = outline & ((full.shr_each(row) & L::splat(OUTLINE_COLUMN)) * L::splat(TO_EVERY_COLUMN));
        let motion = Motion {
            row,
            piece_height: outline.shr(OUTLINE_HEIGHT_SHIFT) & L::splat(OUTLINE_COLUMN),
            rows_cleared: full.count_ones(),
            cells_cleared: in_full_rows.count_ones(),
        };
        let relief = if self.clear_first { motion.rows_cleared } else { L::zero() };
        let fatal = (row + motion.piece_height).exceeds(L::splat(highest) + relief);
        Locked { filled, full, motion, fatal, outline, kept_rows }
    }
}

/// A vector of boards, each with a piece locked in and no row cleared yet.
pub(crate) struct Locked<L> {
    pub(crate) filled: [L; 16],
    /// A bit for each full row.
    pub(crate) full: L,
    pub(crate) motion: Motion<L>,
    pub(super) fatal: L,
    outline: L,
    /// A bit for each row in which the piece's cells stay.
    kept_rows: u32,
}

impl<L: Lanes> Locked<L> {
    /// Where a player with these afterstate rules never makes the move.
    #[inline(always)]
    pub(super) fn ruled_out(&self, afterstate_rules: AfterstateRules) -> L {
        if afterstate_rules == AfterstateRules::USUAL {
            return self.fatal;
        }
        // A column's word has no room to score a piece that lies further up.
        let Motion { row, piece_height, cells_cleared, .. } = self.motion;
        let too_high = (row + piece_height).exceeds(L::splat(Size::MAX_HEIGHT)) & cells_cleared.equals(L::zero());
        if afterstate_rules.avoids_fatal { too_high | self.fatal } else { too_high }
    }

    /// The piece's cells in column `x`.
    #[inline(always)]
    pub(super) fn piece(&self, x: usize) -> L {
        let offset = L::splat(x as u32) - self.outline.shr(OUTLINE_PLACE_SHIFT);
        let in_outline = offset & L::splat(3);
        let cells = self.outline.shr_each(in_outline.shl(OUTLINE_COLUMN_BITS.ilog2())) & L::splat(OUTLINE_COLUMN);
        (cells & in_outline.equals(offset)).shl_each(self.motion.row) & L::splat(self.kept_rows)
    }
}
