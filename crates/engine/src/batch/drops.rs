//! Every straight drop of one piece on a vector of boards, as if no row cleared.
//!
//! Each tally is folded once from the left and once from the right of the untouched boards. A
//! drop's tally is then the part on its left, the terms that it changes, and the part on its right.
//! The commonest tallies take a shorter way, by [`changes`].

use linesmith_sim::{Board, Overflow, Piece, Rules, Size};

use super::bounds::{bounded, bounded_width};
use super::changes::{self, BESIDE, Landing, Outline, Wells};
use super::queue::Stamp;
use crate::catalogue::{Column, CompiledWeights, Fold, Motion, Outcomes, Tally, Values, Visitor};
use crate::lanes::Lanes;
use crate::move_scorer::{AfterstateRules, FATAL, ScoredMove};

/// Room for a piece's straight drops, of which there are at most 58.
pub(super) const MOST_DROPS: usize = 64;
/// The wall columns on each side: a changed term can read two columns past the piece.
const WALLS: usize = BESIDE;
/// With room for the widest shape in the last column.
const COLUMNS: usize = Size::MAX_WIDTH + 4 + 2 * WALLS;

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
    outlines: [Vec<Outline>; 7],
    columns: [Column<L>; COLUMNS],
    wells: [Wells<L>; COLUMNS],
    /// Of the tallies that [`changes`] knows, and of the others.
    totals: [L; Tally::COUNT],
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
            outlines: Piece::ALL.map(|piece| piece.shapes().map(Outline::of).collect()),
            columns: [Column::wall(size); _],
            wells: [Wells::none(); _],
            totals: [L::zero(); _],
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
        for shape in &self.outlines[piece as usize] {
            macro_rules! score_if_it_is {
                ($($width:literal)+) => {$(
                    if shape.width == $width && plan.is_classic {
                        L::enabled(#[inline(always)] || self.score_shape::<$width, true>(shape, first, plan, values, scored));
                    } else if shape.width == $width {
                        L::enabled(#[inline(always)] || self.score_shape::<$width, false>(shape, first, plan, values, scored));
                    }
                )+};
            }
            score_if_it_is!(1 2 3 4);
            first += self.width() + 1 - shape.width;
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
    fn score_shape<const N: usize, const IS_CLASSIC: bool>(
        &self,
        outline: &Outline,
        first: usize,
        plan: &CompiledWeights,
        values: &mut Values<L>,
        scored: &mut Scored,
    ) {
        // A copy cannot overlap what is written, so it may stay in registers.
        let outline = &{ *outline };
        let highest_row = L::splat(self.size.height() - outline.height);
        for x in 0..self.width() + 1 - N {
            let columns = &self.columns[x..].as_chunks().0[0];
            let mut row = columns[BESIDE].height - L::splat(outline.bottoms[0]);
            for i in 1..N {
                row = row.max(columns[BESIDE + i].height - L::splat(outline.bottoms[i]));
            }
            let mut full = self.full.before[x] & self.full.from[x + N];
            let mut cells = [row; N];
            for i in 0..N {
                cells[i] = L::splat(outline.cells[i]).shl_each(row);
                full = full & (columns[BESIDE + i].filled | cells[i]);
            }
            let drop = bounded(first + x, MOST_DROPS);
            row.store(&mut scored.rows[drop]);
            scored.clearing[drop] = full.nonzero() as u16;
            let landing = Landing { outline, columns, wells: &self.wells[x..].as_chunks().0[0], row, cells };
            let dropped = Dropped { before: self, x, landing };
            let score = if const { IS_CLASSIC } { plan.classic_score(&dropped) } else { plan.score(&dropped, values) };
            if const { !IS_CLASSIC } {
                values.record(drop);
            }
            row.exceeds(highest_row).select(L::splat(FATAL.to_bits()), score.0).store(&mut scored.scores[drop]);
        }
    }
}

impl<L: Lanes> Visitor for Drops<L> {
    /// Fills in a tally's total or its [`Parts`].
    #[inline(always)]
    fn visit<F: Fold>(&mut self) {
        let width = self.width();
        let mut total = L::zero();
        if const { changes::is_known(F::TALLY) } {
            for x in F::columns(width) {
                let columns = self.columns[WALLS + x - 1..].as_chunks().0[0].each_ref();
                total = F::join(total, F::term(columns, x, width));
                if const { matches!(F::TALLY, Tally::CumulativeWells) } {
                    self.wells[WALLS + x] = Wells::of(columns);
                }
            }
            self.totals[F::TALLY as usize] = F::finish(total);
            return;
        }
        let Parts { before, from } = &mut self.parts[F::TALLY as usize];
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
    landing: Landing<'a, L, N>,
}

impl<L: Lanes, const N: usize> Dropped<'_, L, N> {
    /// One of the shape's columns, with the shape in it.
    #[inline(always)]
    fn touched(&self, i: usize) -> Column<L> {
        let Landing { outline, columns, row, cells, .. } = self.landing;
        Column::with_height(columns[BESIDE + i].filled | cells[i], row + L::splat(outline.tops[i]))
    }

    /// The column `OFFSET` to the right of the shape's left edge.
    #[inline(always)]
    fn near<const OFFSET: isize>(&self) -> Column<L> {
        if const { 0 <= OFFSET && OFFSET < N as isize } {
            self.touched(OFFSET as usize)
        } else {
            self.landing.columns[BESIDE.wrapping_add_signed(OFFSET)]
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
        let piece_height = L::splat(self.landing.outline.height);
        Motion { row: self.landing.row, piece_height, rows_cleared: L::zero(), cells_cleared: L::zero() }
    }

    #[inline(always)]
    fn column(&self, x: usize) -> Column<L> {
        // Constant indices only, so that the touched columns can stay in registers.
        for i in 0..N {
            if x.wrapping_sub(self.x) == i {
                return self.touched(i);
            }
        }
        self.before.columns[WALLS + x]
    }

    #[inline(always)]
    fn fold<F: Fold>(&self) -> L {
        if const { changes::is_known(F::TALLY) } {
            return self.landing.tally::<F>(self.before.totals[F::TALLY as usize]);
        }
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
                if const { !changes::is_known(F::TALLY) && changes_term::<F, N>($offset) } {
                    let at = x.wrapping_add_signed($offset);
                    if const { always_has_term::<F, N>($offset) } || F::columns(width).contains(&at) {
                        let left = self.near::<{ $offset - 1 }>();
                        let right = self.near::<{ $offset + 1 }>();
                        total = F::join(total, F::term([&left, &self.near::<$offset>(), &right], at, width));
                    }
                }
            )+};
        }
        join_terms!(-1 0 1 2 3 4);
        F::finish(total)
    }
}
