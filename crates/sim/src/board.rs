use crate::{Piece, Shape, Size};

/// A shape at a place on the board. Placements sort in the order that breaks ties.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    shape: Shape,
    column: u8,
    row: u8,
}

impl Placement {
    /// `shape` with its leftmost cell in `column` and its lowest in `row`, both from 0.
    ///
    /// # Panics
    /// If the shape would lie outside the largest board, or start above the row on top of it.
    #[inline]
    pub fn new(shape: Shape, column: usize, row: u32) -> Self {
        assert!(column + shape.width() <= Size::MAX_WIDTH && row <= Size::MAX_HEIGHT);
        Self { shape, column: column as u8, row: row as u8 }
    }

    /// The piece and its orientation.
    #[inline]
    pub fn shape(self) -> Shape {
        self.shape
    }

    /// The leftmost column that it covers, from 0.
    #[inline]
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// The lowest row that it covers, from 0.
    #[inline]
    pub fn row(self) -> u32 {
        self.row.into()
    }

    /// The same shape and column in another row.
    ///
    /// # Panics
    /// If that is above the row on top of the largest board.
    #[inline]
    pub fn in_row(self, row: u32) -> Self {
        assert!(row <= Size::MAX_HEIGHT);
        Self { row: row as u8, ..self }
    }

    /// Its cells as (column, row).
    pub fn cells(self) -> impl Iterator<Item = (usize, u32)> {
        self.shape.cells().map(move |(x, y)| (self.column() + x, self.row() + y))
    }
}

/// The filled cells: a word for each column, with bit 0 as the bottom row.
///
/// A board is exactly one cache line, so its [`Size`] is passed to the methods that need it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(C, align(64))]
pub struct Board {
    columns: [u32; Size::MAX_WIDTH],
}

impl Board {
    /// No cell filled.
    pub const EMPTY: Self = Self { columns: [0; Size::MAX_WIDTH] };

    /// A board of these columns. Those beyond its width must be 0, and no row may be full.
    #[inline]
    pub const fn from_columns(columns: [u32; Size::MAX_WIDTH]) -> Self {
        Self { columns }
    }

    /// The columns from the left.
    #[inline]
    pub const fn columns(&self) -> &[u32; Size::MAX_WIDTH] {
        &self.columns
    }

    /// Whether the cell is filled. Cells off the board are not.
    pub fn is_filled(&self, column: usize, row: u32) -> bool {
        self.columns.get(column).and_then(|bits| bits.checked_shr(row)).is_some_and(|bits| bits & 1 == 1)
    }

    /// The row above the column's highest filled cell.
    #[inline]
    pub fn height(&self, column: usize) -> u32 {
        u32::BITS - self.columns[column].leading_zeros()
    }

    /// The greatest column height.
    pub fn max_height(&self) -> u32 {
        u32::BITS - self.columns.iter().fold(0, |any, bits| any | bits).leading_zeros()
    }

    /// The column's empty cells that have a filled cell above.
    pub fn holes(&self, column: usize) -> u32 {
        self.height(column) - self.columns[column].count_ones()
    }

    /// The number of filled cells.
    pub fn cells(&self) -> u32 {
        self.columns.iter().map(|bits| bits.count_ones()).sum()
    }

    /// Where `shape` comes to rest when dropped from above, with its leftmost cell in `column`.
    #[inline]
    pub fn drop_shape(&self, shape: Shape, column: usize) -> Placement {
        let rests = shape.columns().iter().enumerate();
        let rests = rests.map(|(i, bits)| self.height(column + i).saturating_sub(bits.trailing_zeros()));
        Placement::new(shape, column, rests.fold(0, u32::max))
    }

    /// Every straight drop of `piece`, fatal ones included, in the order that breaks ties.
    pub fn drops(&self, piece: Piece, size: Size) -> impl Iterator<Item = Placement> {
        let across = move |shape: Shape| (0..=size.width() - shape.width()).map(move |x| self.drop_shape(shape, x));
        piece.shapes().flat_map(across)
    }

    /// For each shape in turn, where its drops start among its piece's.
    pub fn first_drops(size: Size) -> impl Iterator<Item = usize> {
        let drops = Piece::ALL.into_iter().flat_map(move |piece| Self::EMPTY.drops(piece, size).enumerate());
        drops.filter(|(_, drop)| drop.column() == 0).map(|(index, _)| index)
    }

    /// The board with the piece locked in and no row cleared yet.
    #[inline(always)]
    pub fn with(&self, placement: Placement) -> Self {
        // Every column is written, as reading a vector just after writing a part of it is slow.
        let mut board = *self;
        for (column, bits) in board.columns.iter_mut().zip(placement.shape.on_the_floor(placement.column())) {
            *column |= bits << placement.row;
        }
        board
    }

    /// The board without the cells above its top row.
    #[inline]
    pub(crate) fn cut_to(&self, size: Size) -> Self {
        Self { columns: self.columns.map(|column| column & ((1 << size.height()) - 1)) }
    }

    /// A bit for each full row.
    #[inline(always)]
    pub fn full_rows(&self, size: Size) -> u32 {
        self.columns[..size.width()].iter().fold(!0, |all, bits| all & bits)
    }

    /// The same once the piece is locked in. It need not wait for [`with`](Self::with).
    #[inline(always)]
    pub(crate) fn full_rows_with(&self, placement: Placement, size: Size) -> u32 {
        let stamp = placement.shape.on_the_floor(placement.column());
        let mut all = !0;
        // A loop of fixed length is unrolled.
        for (x, (bits, cells)) in self.columns.iter().zip(stamp).enumerate() {
            if x == size.width() {
                break;
            }
            all &= bits | cells << placement.row;
        }
        all
    }

    /// The board with the rows in `rows` taken out and those above moved down.
    #[inline(always)]
    pub fn without_rows(&self, mut rows: u32) -> Self {
        let mut board = *self;
        while rows != 0 {
            let below = (1 << rows.ilog2()) - 1;
            for column in &mut board.columns {
                *column = *column & below | *column >> 1 & !below;
            }
            rows &= below;
        }
        board
    }
}
