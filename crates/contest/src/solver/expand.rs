//! The children of many boards at once, a board to a lane. They all face the same piece.

use linesmith_engine::{Floats, Flood, Kernel, Lanes, Motion, Settled, Values, clear_rows, transpose};
use linesmith_sim::Board;

use super::crowding::Crowding;
use super::evaluation::Evaluation;
use super::node::{self, Link};
use crate::rules::{Active, ROWS, WIDTH, size};

/// The columns that a piece can cover as it spawns.
const SPAWN_COLUMNS: std::ops::Range<usize> = 2..7;

/// What is the same for every board of a layer.
pub(super) struct Layer<'a> {
    /// The number of the piece to play.
    pub(super) index: usize,
    pub(super) evaluation: &'a Evaluation,
    /// How much the evaluation counts beside the score.
    pub(super) trust: f32,
    pub(super) crowding: &'a Crowding,
}

/// Appends the children of `parents` that rank at `cutoff` or above.
pub(super) struct Expand<'a> {
    pub(super) layer: &'a Layer<'a>,
    pub(super) parents: &'a [Board],
    /// The first parent's place in its layer.
    pub(super) first: usize,
    pub(super) cutoff: f32,
    pub(super) children: &'a mut Vec<Board>,
}

impl Kernel for Expand<'_> {
    type Output = ();

    fn run<L: Lanes>(mut self) {
        L::enabled(
            #[inline(always)]
            || self.expand::<L>(),
        );
    }
}

impl Expand<'_> {
    #[inline(always)]
    fn expand<L: Lanes>(&mut self) {
        let Layer { index, evaluation, trust, crowding } = *self.layer;
        let Some(steering) = Active::spawn(index, &Board::EMPTY).map(Active::steering) else { return };
        let next_spawn =
            Active::spawn(index + 1, &Board::EMPTY).map_or(Board::EMPTY, |next| Board::EMPTY.with(next.placement()));
        let mut settled = Settled::<L>::new(size());
        let mut flood = Flood::<L>::default();
        let mut values = Values::default();
        let lane_numbers = L::load(&std::array::from_fn(|lane| lane as u32));

        for (batch, parents) in self.parents.chunks(L::COUNT).enumerate() {
            let eldest = self.children.len();
            let words = transpose::<L>(parents, 16);
            let columns: &[L; WIDTH] = &words.as_chunks().0[0];
            let in_use = L::splat(parents.len() as u32).exceeds(lane_numbers);
            flood.start(columns, &steering);
            flood.spread(&steering);
            let parent = lane_numbers + L::splat((self.first + batch * L::COUNT) as u32);
            let cells = words[node::CELLS] + L::splat(4);
            let mut penalties = [0; 16];
            for (penalty, parent) in penalties.iter_mut().zip(parents) {
                *penalty = crowding.of(parent).to_bits();
            }

            // The rows that are filled in every column before each one, and from each one on.
            let mut before = [L::splat(!0); WIDTH + 1];
            let mut from = [L::splat(!0); WIDTH + 1];
            for x in 0..WIDTH {
                before[x + 1] = before[x] & columns[x];
                from[WIDTH - 1 - x] = from[WIDTH - x] & columns[WIDTH - 1 - x];
            }

            for (state, shape) in steering.states.iter().map(|state| state.shape).enumerate() {
                let spans = row_spans(shape);
                for x in 0..WIDTH + 1 - shape.width() {
                    // A piece locks where it rests, or in mid-air if that completes a row.
                    let mut wanted = !flood.free[state][x].shl(1);
                    for (dy, &(left, right)) in (0..shape.height()).zip(&spans) {
                        wanted = wanted | (before[x + left] & from[x + right]).shr(dy);
                    }
                    let is_low_enough = L::splat((1 << (ROWS + 1 - shape.height())) - 1);
                    let mut rows = flood.reached[state][x] & wanted & is_low_enough & in_use;
                    while rows.any() {
                        let row = (rows.bit_length() - L::splat(1)).max(L::zero());
                        let mut alive = rows.exceeds(L::zero());
                        rows = rows & row.rows_below();

                        let mut child = *columns;
                        for (column, &bits) in child[x..].iter_mut().zip(shape.columns()) {
                            *column = *column | L::splat(bits).shl_each(row);
                        }
                        let mut full = alive;
                        for column in child {
                            full = full & column;
                        }
                        clear_rows(&mut child, full);
                        for (&column, &spawn) in
                            child.iter().zip(next_spawn.columns()).take(SPAWN_COLUMNS.end).skip(SPAWN_COLUMNS.start)
                        {
                            alive = alive & (column & L::splat(spawn)).equals(L::zero());
                        }

                        let lines = full.count_ones();
                        let score = words[node::SCORE] + cells * (lines * (lines + L::splat(1))).shr(1);
                        let cells = cells - lines * L::splat(WIDTH as u32);
                        let mut cells_cleared = L::zero();
                        for &bits in shape.columns() {
                            cells_cleared = cells_cleared + (L::splat(bits).shl_each(row) & full).count_ones();
                        }
                        settled.set(&child);
                        settled.motion =
                            Motion { row, piece_height: L::splat(shape.height()), rows_cleared: lines, cells_cleared };
                        // A clear starts a new family, so it escapes its parent's crowd.
                        let crowded = Floats(L::load(&penalties) & lines.equals(L::zero()));
                        let rank = score.float()
                            + (evaluation.worth(&settled, cells, &mut values) + crowded) * Floats::splat(trust);

                        let kept = (alive & !Floats::<L>::splat(self.cutoff).0.float_exceeds(rank.0)).nonzero();
                        if kept != 0 {
                            let link = Link::vector(parent, state, x, row);
                            node::push(self.children, &child, [score, cells, link, rank.0], kept);
                        }
                    }
                }
            }
            // Siblings go together, in an order that does not depend on the number of lanes.
            self.children[eldest..].sort_unstable_by_key(|child| node::word(child, node::LINK));
        }
    }
}

/// For each of the shape's rows, its first column and the one after its last.
#[inline(always)]
fn row_spans(shape: linesmith_sim::Shape) -> [(usize, usize); 4] {
    let mut spans = [(4, 0); 4];
    for (x, bits) in shape.columns().iter().enumerate() {
        for span in &mut spans[bits.trailing_zeros() as usize..32 - bits.leading_zeros() as usize] {
            *span = (span.0.min(x), x + 1);
        }
    }
    spans
}
