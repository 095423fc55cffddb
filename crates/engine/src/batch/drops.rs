//! Every straight drop of one piece on a vector of boards, as if no row cleared.
//!
//! Each tally is folded once from the left and once from the right of the untouched boards. A
//! drop's tally is then the part on its left, the terms that it changes, and the part on its right.

use linesmith_sim::{Board, Overflow, Piece, Rules, Shape, Size};

use super::bounds::{bounded, bounded_width};
use super::queue::Stamp;
use crate::catalogue::{Column, CompiledWeights, Fold, Motion, Outcomes, Tally, Values, Visitor};
use crate::lanes::Lanes;
use crate::move_scorer::{AfterstateRules, FATAL, ScoredMove};

/// Room for a piece's straight drops, of which there are at most 58.
pub(super) const MOST_DROPS: usize = 64;
/// The wall columns on each side: a changed term can read two columns past the piece.
const WALLS: usize = 2;

/// A fold up to each column, and from each column on.
#[derive(Clone, Copy)]
struct Parts<L> {
    before: [L; Size::MAX_WIDTH + 2],
    from: [L; Size::MAX_WIDTH + 2],
}

/// A word for each lane of each drop.
pub(super) type Table = [[u32; 16]; MOST_DROPS];

/// What is known of each drop.
#[repr(C, align(64))]
pub(super) struct Scored {
    pub(super) scores: Table,
    pub(super) rows: Table,
    /// A bit for each lane where the score is wrong: a row is full, or a drop that sticks out is to be scored.
    pub(super) clearing: [u16; MOST_DROPS],
}

impl Scored {
    pub(super) const EMPTY: Self = Self { scores: [[0; _]; _], rows: [[0; _]; _], clearing: [0; _] };

    /// One lane's drop, given the piece's `stamps`.
    #[inline(always)]
    pub(super) fn drop(&self, drop: usize, lane: usize, stamps: &[Stamp]) -> ScoredMove {
        let placement = stamps[drop].placement(self.rows[drop][lane]);
        ScoredMove { score: f32::from_bits(self.scores[drop][lane]), placement }
    }
}

/// The boards before the piece comes.
pub(super) struct Drops<L> {
    size: Size,
    afterstate_rules: AfterstateRules,
    /// Whether a drop that sticks out above the top row has a score.
    scores_high_drops: bool,
    columns: [Column<L>; Size::MAX_WIDTH + 2 * WALLS],
    parts: [Parts<L>; Tally::COUNT],
    /// The rows that are filled in all those columns.
    full: Parts<L>,
}

impl<L: Lanes> Drops<L> {
    pub(super) fn new(rules: &Rules, afterstate_rules: AfterstateRules) -> Self {
        let size = rules.size();
        let scores_high_drops = !afterstate_rules.avoids_fatal || rules.overflow() == Overflow::Nes;
        let filled_with = |word| Parts { before: [L::splat(word); _], from: [L::splat(word); _] };
        Self {
            size,
            afterstate_rules,
            scores_high_drops,
            columns: [Column::wall(size); _],
            parts: [filled_with(0); _],
            full: filled_with(!0),
        }
    }

    /// Scores every drop of `piece`.
    #[inline(always)]
    pub(super) fn score(
        &mut self,
        piece: Piece,
        boards: &[&Board; 16],
        plan: &CompiledWeights,
        values: &mut Values<L>,
        scored: &mut Scored,
    ) {
        L::enabled(
            #[inline(always)]
            || self.load(boards, plan),
        );
        let mut first = 0;
        for shape in piece.shapes() {
            match shape.width() {
                1 => L::enabled(
                    #[inline(always)]
                    || self.score_shape::<1>(shape, first, plan, values, scored),
                ),
                2 => L::enabled(
                    #[inline(always)]
                    || self.score_shape::<2>(shape, first, plan, values, scored),
                ),
                3 => L::enabled(
                    #[inline(always)]
                    || self.score_shape::<3>(shape, first, plan, values, scored),
                ),
                _ => L::enabled(
                    #[inline(always)]
                    || self.score_shape::<4>(shape, first, plan, values, scored),
                ),
            }
            first += self.width() + 1 - shape.width();
        }
        // In a pass of its own: inside the loop over columns, this test slowed every player by a tenth or more.
        if self.scores_high_drops {
            L::enabled(
                #[inline(always)]
                || {
                    for (clearing, scores) in scored.clearing.iter_mut().zip(&scored.scores[..first]) {
                        *clearing |= L::load(scores).equals(L::splat(FATAL.to_bits())).nonzero() as u16;
                    }
                },
            );
        }
    }

    #[inline(always)]
    fn width(&self) -> usize {
        bounded_width(self.size.width())
    }

    /// One column of the boards that were last scored.
    #[inline(always)]
    pub(super) fn column(&self, x: usize) -> &Column<L> {
        &self.columns[WALLS + bounded(x, Size::MAX_WIDTH)]
    }

    #[inline(always)]
    fn load(&mut self, boards: &[&Board; 16], plan: &CompiledWeights) {
        let width = self.width();
        let filled = L::transpose(boards, width);
        let mut on_left = L::splat(!0);
        let mut on_right = L::splat(!0);
        for x in 0..width {
            self.columns[WALLS + x] = Column::new(filled[x]);
            on_left = on_left & filled[x];
            on_right = on_right & filled[width - 1 - x];
            self.full.before[x + 1] = on_left;
            self.full.from[width - 1 - x] = on_right;
        }
        if self.afterstate_rules != AfterstateRules::USUAL {
            for column in &mut self.columns[WALLS..][..width] {
                *column = column.cut_to(self.size);
            }
        }
        plan.visit_tallies(self);
    }

    /// Scores a shape `N` wide in each column, as drops `first` and on.
    #[inline(always)]
    fn score_shape<const N: usize>(
        &self,
        shape: Shape,
        first: usize,
        plan: &CompiledWeights,
        values: &mut Values<L>,
        scored: &mut Scored,
    ) {
        let cells: [u32; N] = std::array::from_fn(|i| shape.columns()[i]);
        let piece_height = L::splat(shape.height());
        let highest_row = L::splat(self.size.height() - shape.height());
        for x in 0..self.width() + 1 - N {
            let mut touched: [Column<L>; N] = self.columns[WALLS + x..].as_chunks().0[0];
            let mut row = touched[0].height - L::splat(cells[0].trailing_zeros());
            for i in 1..N {
                row = row.max(touched[i].height - L::splat(cells[i].trailing_zeros()));
            }
            let mut full = self.full.before[x] & self.full.from[x + N];
            for i in 0..N {
                let filled = touched[i].filled | L::splat(cells[i]).shl_each(row);
                touched[i] = Column::with_height(filled, row + L::splat(32 - cells[i].leading_zeros()));
                full = full & filled;
            }
            let drop = bounded(first + x, MOST_DROPS);
            scored.rows[drop] = row.words();
            scored.clearing[drop] = full.nonzero() as u16;
            let score = plan.score(&Dropped { before: self, x, touched, row, piece_height }, values);
            scored.scores[drop] = row.exceeds(highest_row).select(L::splat(FATAL.to_bits()), score.0).words();
        }
    }
}

impl<L: Lanes> Visitor for Drops<L> {
    /// Fills a tally's [`Parts`].
    #[inline(always)]
    fn visit<F: Fold>(&mut self) {
        let width = self.width();
        let Parts { before, from } = &mut self.parts[F::TALLY as usize];
        let mut total = L::zero();
        for x in 0..width + 1 {
            let columns = self.columns[WALLS + x - 1..].as_chunks().0[0].each_ref();
            from[x] = if F::columns(width).contains(&x) { F::term(columns, x, width) } else { L::zero() };
            total = F::join(total, from[x]);
            before[x + 1] = total;
        }
        total = L::zero();
        for part in from[..width + 1].iter_mut().rev() {
            total = F::join(*part, total);
            *part = total;
        }
    }
}

/// The boards with a shape `N` wide dropped in column `x`.
struct Dropped<'a, L, const N: usize> {
    before: &'a Drops<L>,
    x: usize,
    touched: [Column<L>; N],
    row: L,
    piece_height: L,
}

impl<L: Lanes, const N: usize> Dropped<'_, L, N> {
    /// The column `OFFSET` to the right of the shape's left edge.
    #[inline(always)]
    fn near<const OFFSET: isize>(&self) -> &Column<L> {
        if const { 0 <= OFFSET && OFFSET < N as isize } {
            &self.touched[OFFSET as usize]
        } else {
            &self.before.columns[(WALLS + self.x).wrapping_add_signed(OFFSET)]
        }
    }
}

/// Whether a shape `N` wide changes the term that is `offset` to the right of its left edge. It does
/// if it touches the term's own column, or a neighbour that the term reads.
const fn changes_term<F: Fold, const N: usize>(offset: isize) -> bool {
    let (reads_left, reads_right) = F::READS;
    -(reads_right as isize) <= offset && offset < N as isize + reads_left as isize
}

/// Whether that column has a term wherever the shape is dropped.
const fn always_has_term<F: Fold, const N: usize>(offset: isize) -> bool {
    F::COLUMNS.0 as isize <= offset && offset < N as isize + F::COLUMNS.1
}

impl<L: Lanes, const N: usize> Outcomes<L> for Dropped<'_, L, N> {
    #[inline(always)]
    fn width(&self) -> usize {
        self.before.width()
    }

    #[inline(always)]
    fn motion(&self) -> Motion<L> {
        Motion { row: self.row, piece_height: self.piece_height, rows_cleared: L::zero(), cells_cleared: L::zero() }
    }

    #[inline(always)]
    fn column(&self, x: usize) -> Column<L> {
        // Constant indices only, so that the touched columns can stay in registers.
        for i in 0..N {
            if x.wrapping_sub(self.x) == i {
                return self.touched[i];
            }
        }
        self.before.columns[WALLS + x]
    }

    #[inline(always)]
    fn fold<F: Fold>(&self) -> L {
        let parts = &self.before.parts[F::TALLY as usize];
        let x = self.x;
        let width = self.width();
        let on_right = usize::from(F::READS.0);
        let on_left = usize::from(F::READS.1);
        let mut total = F::join(parts.before[x.saturating_sub(on_left)], parts.from[x + N + on_right]);
        // Written out because the compiler will not unroll a loop around a term that loops. A test
        // in a `const` block keeps the code that it rules out from being compiled at all.
        macro_rules! join_terms {
            ($($offset:literal)+) => {$(
                if const { changes_term::<F, N>($offset) } {
                    let at = x.wrapping_add_signed($offset);
                    if const { always_has_term::<F, N>($offset) } || F::columns(width).contains(&at) {
                        let left = self.near::<{ $offset - 1 }>();
                        let right = self.near::<{ $offset + 1 }>();
                        total = F::join(total, F::term([left, self.near::<$offset>(), right], at, width));
                    }
                }
            )+};
        }
        join_terms!(-1 0 1 2 3 4);
        total
    }
}
