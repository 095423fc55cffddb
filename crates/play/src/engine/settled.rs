//! Unrelated boards packed into vectors, their full rows cleared and their tallies folded from scratch.

use linesmith_features::vector::{Column, Fold, Lanes, Motion, Outcomes};
use linesmith_sim::{Board, Overflow, Placement, Rules, Size};

use super::{DEAD, Moved};

/// The most boards that wait at once: enough for all the drops of a piece.
pub(super) const MOST: usize = 64;

/// A shape in one column, ready to be stamped on a board at any row.
pub(super) struct Stamp {
    on_floor: Board,
    column: usize,
    /// How far each of its columns is above its bottom row; out of reach where it has none.
    bottoms: [i32; 4],
    /// The shape's cells, four bits a column, and above them its height.
    outline: u32,
}

impl Stamp {
    pub(super) fn new(placement: Placement) -> Self {
        let (shape, column) = (placement.shape(), placement.column());
        let outline = shape.columns().iter().rev().fold(0, |cells, bits| cells << 4 | bits) | shape.height() << 16;
        let bottoms = std::array::from_fn(|i| shape.columns().get(i).map_or(99, |bits| bits.trailing_zeros() as i32));
        Self { on_floor: Board::EMPTY.with(Placement::new(shape, column, 0)), column, bottoms, outline }
    }

    /// The row that it drops to on columns of these heights.
    #[inline(always)]
    pub(super) fn resting_row(&self, heights: &[i32; Size::MAX_WIDTH + 4]) -> u32 {
        let under = &heights[self.column % Size::MAX_WIDTH..][..4];
        under.iter().zip(self.bottoms).map(|(height, bottom)| height - bottom).fold(0, i32::max) as u32
    }
}

/// Boards with a piece just locked in, waiting to be settled.
pub(super) struct Queue {
    size: Size,
    clear_first: bool,
    waiting: usize,
    boards: [Board; MOST],
    /// With a vector to spare, as a load spans 16 words on every back end.
    rows: [u32; MOST + 16],
    outlines: [u32; MOST + 16],
}

impl Queue {
    pub(super) fn new(rules: &Rules) -> Self {
        let clear_first = rules.overflow() == Overflow::ClearFirst;
        Self { size: rules.size(), clear_first, waiting: 0, boards: [Board::EMPTY; _], rows: [0; _], outlines: [0; _] }
    }

    /// Adds `board` with a piece locked in.
    #[inline(always)]
    pub(super) fn push(&mut self, board: &Board, stamp: &Stamp, row: u32) {
        let mut columns = *board.columns();
        for (column, cells) in columns.iter_mut().zip(stamp.on_floor.columns()) {
            *column |= cells.wrapping_shl(row);
        }
        let at = self.waiting % MOST;
        (self.boards[at], self.rows[at], self.outlines[at]) = (Board::from_columns(columns), row, stamp.outline);
        self.waiting += 1;
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.waiting
    }

    /// Empties the queue and returns its length. Its boards can be settled until the next push.
    #[inline(always)]
    pub(super) fn take(&mut self) -> usize {
        std::mem::take(&mut self.waiting)
    }

    /// One board with its rows cleared, and their number.
    #[inline(always)]
    pub(super) fn settle_one(&self, index: usize) -> (Board, u32) {
        let full = self.boards[index].full_rows(self.size);
        (self.boards[index].without_rows(full), full.count_ones())
    }

    /// Empties the queue into `moved`.
    #[inline(always)]
    pub(super) fn drain<L: Lanes>(&mut self, moved: &mut Moved) {
        let (waiting, mut boards) = (self.take(), [Board::EMPTY; 16]);
        let length = moved.boards.len() + waiting;
        for start in (0..waiting).step_by(L::COUNT) {
            let (filled, motion, fatal) = self.settle::<L>(start);
            L::untranspose(&filled, self.size.width(), &mut boards);
            moved.boards.extend_from_slice(&boards[..L::COUNT]);
            moved.lines.extend_from_slice(&fatal.select(L::splat(DEAD), motion.rows_cleared).words()[..L::COUNT]);
        }
        moved.boards.truncate(length);
        moved.lines.truncate(length);
    }

    /// The vector of boards from `start` with their rows cleared, their moves, and which were fatal.
    #[inline(always)]
    pub(super) fn settle<L: Lanes>(&self, start: usize) -> ([L; 16], Motion<L>, L) {
        let width = self.size.width().min(Size::MAX_WIDTH);
        let mut filled = transpose::<L>(&self.boards[start..][..L::COUNT], width);
        let mut full = L::splat(!0);
        for &column in &filled[..width] {
            full = full & column;
        }
        let row = L::load(&self.rows[start..].as_chunks().0[0]);
        let outline = L::load(&self.outlines[start..].as_chunks().0[0]);
        let in_full_rows = outline & ((full.shr_each(row) & L::splat(15)) * L::splat(0x1111));
        let motion = Motion {
            row,
            piece_height: outline.shr(16),
            rows_cleared: full.count_ones(),
            cells_cleared: in_full_rows.count_ones(),
        };
        clear_rows(&mut filled[..width], full);
        let relief = if self.clear_first { motion.rows_cleared } else { L::zero() };
        (filled, motion, (row + motion.piece_height).exceeds(L::splat(self.size.height()) + relief))
    }
}

/// Takes the rows in `full` out of the columns.
#[inline(always)]
pub fn clear_rows<L: Lanes>(columns: &mut [L], mut full: L) {
    while full.any() {
        // All ones in a lane with no full row left, which then stays as it is.
        let below = (full - L::splat(1)) & !full;
        for column in &mut *columns {
            *column = *column & below | column.shr(1) & !below;
        }
        full = (full & (full - L::splat(1))).shr(1);
    }
}

/// Up to a vector of boards, with the last repeated to fill it.
#[inline(always)]
pub fn transpose<L: Lanes>(boards: &[Board], width: usize) -> [L; 16] {
    let mut lanes = [&boards[boards.len() - 1]; 16];
    for (lane, board) in lanes.iter_mut().zip(boards) {
        *lane = board;
    }
    L::transpose(&lanes, width)
}

/// A vector of boards with no full row.
pub struct Settled<L> {
    width: usize,
    /// Between two walls, and one more for the right wall's term to read.
    columns: [Column<L>; Size::MAX_WIDTH + 3],
    /// The moves that led to them.
    pub motion: Motion<L>,
}

impl<L: Lanes> Settled<L> {
    /// Room for boards of this size.
    pub fn new(size: Size) -> Self {
        let motion =
            Motion { row: L::zero(), piece_height: L::zero(), rows_cleared: L::zero(), cells_cleared: L::zero() };
        Self { width: size.width(), columns: [Column::wall(size); _], motion }
    }

    /// Sets the boards' columns.
    #[inline(always)]
    pub fn set(&mut self, filled: &[L]) {
        let width = self.width();
        for (column, &filled) in self.columns[1..].iter_mut().zip(&filled[..width]) {
            *column = Column::new(filled);
        }
    }

    /// Zero where the board has no hole and is at most 4 high.
    #[inline(always)]
    pub(super) fn unrest(&self) -> L {
        let mut unrest = L::zero();
        for column in &self.columns[1..][..self.width()] {
            unrest = unrest | column.holes | column.filled & L::splat(!15);
        }
        unrest
    }
}

impl<L: Lanes> Outcomes<L> for Settled<L> {
    #[inline(always)]
    fn width(&self) -> usize {
        self.width.clamp(4, Size::MAX_WIDTH)
    }

    #[inline(always)]
    fn motion(&self) -> Motion<L> {
        self.motion
    }

    #[inline(always)]
    fn column(&self, x: usize) -> Column<L> {
        self.columns[x + 1]
    }

    #[inline(always)]
    fn fold<F: Fold>(&self) -> L {
        let mut total = L::zero();
        for x in F::columns(self.width()) {
            total = F::join(total, F::term(self.columns[x..].as_chunks().0[0], x, self.width()));
        }
        total
    }
}
