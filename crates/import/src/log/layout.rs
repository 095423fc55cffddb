//! How a bot's grid holds a board: which cells are empty, which way is up, and what is wall.
//!
//! Nothing here is taken from convention. Every layout that the grids allow is listed, and the caller keeps the one in
//! which they show a game of Tetris.

use std::collections::HashMap;

use linesmith_sim::{Board, Size};
use serde_json::Value;

use super::grid::{Lines, MOST};

/// The grids whose cells are counted, to find what an empty one holds.
const COUNTED_GRIDS: usize = 100;
/// A grid may have several of these for an empty cell.
const BLANKS: [&str; 10] = ["0", "0.0", "null", "false", "\"\"", "\" \"", "\".\"", "\"0\"", "\"null\"", "[0,0,0]"];

/// A bit for each filled cell, by column and then from the bottom, walls and all.
type Canvas = [u64; MOST];

/// One way to read a bot's grids.
#[derive(Debug, Clone, PartialEq)]
pub struct Layout {
    /// How a grid is cut into lines.
    pub lines: Lines,
    /// What an empty cell holds.
    pub empties: Vec<Value>,
    /// Whether each line is a column, as in `grid[x][y]`.
    pub by_columns: bool,
    /// Whether the top row comes first.
    pub top_first: bool,
    /// The columns of a grid, walls included.
    pub across: usize,
    /// The columns to the left of the board.
    pub left: usize,
    /// The board's columns.
    pub width: usize,
    /// The rows under the board.
    pub floor: u32,
    /// The rows of wall over it.
    pub ceiling: u32,
    /// The rows between those two, unless the grids differ in that.
    pub rows: Option<u32>,
}

impl Layout {
    /// Every layout under which `grids` are boards that linesmith can play on, the usual ones first.
    pub(super) fn all_of(grids: &[&Value]) -> Vec<Self> {
        let mut all = Vec::new();
        for lines in [Lines::Listed, Lines::Bits].into_iter().chain((4..=MOST / 2).map(Lines::Flat)) {
            for empties in likely_empties(lines, grids) {
                for (by_columns, top_first) in [(false, true), (false, false), (true, true), (true, false)] {
                    let (across, left, width, floor, ceiling, rows) = (0, 0, 0, 0, 0, None);
                    let empties = empties.clone();
                    let bare =
                        Self { lines, empties, by_columns, top_first, across, left, width, floor, ceiling, rows };
                    all.extend(bare.with_margins(grids));
                }
            }
        }
        all
    }

    /// The canvas, its columns and its rows.
    fn canvas(&self, grid: &Value) -> Option<(Canvas, usize, u32)> {
        let lines = self.lines.filled(grid, &self.empties)?;
        let longest = lines.iter().map(|&(_, length)| length).max().unwrap_or(0);
        let mut canvas = [0; MOST];
        for (index, &(mut bits, length)) in lines.iter().enumerate() {
            if self.by_columns {
                let flipped = bits.reverse_bits().checked_shr((MOST - length) as u32).unwrap_or(0);
                canvas[index] = if self.top_first { flipped } else { bits };
                continue;
            }
            let y = if self.top_first { lines.len() - 1 - index } else { index };
            while bits != 0 {
                canvas[bits.trailing_zeros() as usize] |= 1 << y;
                bits &= bits - 1;
            }
        }
        let (columns, rows) = if self.by_columns { (lines.len(), longest) } else { (longest, lines.len()) };
        Some((canvas, columns, rows as u32))
    }

    /// What never changes at the edge of the grids is no part of the board. A column that stays empty may be, though.
    fn with_margins(self, grids: &[&Value]) -> Vec<Self> {
        let mut canvases: Vec<_> = grids.iter().filter_map(|grid| self.canvas(grid)).collect();
        // A few grids of another shape than all the rest are damaged.
        canvases.sort_by_key(|&(_, columns, rows)| (columns, rows));
        let mut shapes = canvases.chunk_by(|a, b| (a.1, a.2) == (b.1, b.2));
        let usual = shapes.find(|alike| 4 * alike.len() > 3 * canvases.len());
        let canvases = usual.unwrap_or(&canvases);
        let Some(&(mut always, _, first_rows)) = canvases.first() else { return Vec::new() };
        let mut ever = [0; MOST];
        for (canvas, ..) in canvases {
            for x in 0..MOST {
                always[x] &= canvas[x];
                ever[x] |= canvas[x];
            }
        }
        let across = canvases.iter().map(|&(_, columns, _)| columns).max().unwrap_or(0);
        let rows = canvases.iter().all(|&(.., rows)| rows == first_rows).then_some(first_rows);
        let span =
            |is_inside: &dyn Fn(&usize) -> bool| Some((0..across).find(is_inside)?..(0..across).rfind(is_inside)? + 1);
        let Some(changing) = span(&|&x| ever[x] != always[x]) else { return Vec::new() };
        let solid = always[changing.clone()].iter().fold(!0, |all, bits| all & bits);
        let used = ever[changing.clone()].iter().fold(0, |any, bits| any | bits);
        let floor = (solid | !used).trailing_ones();
        let ceiling = rows.map_or(0, |rows| (floor..rows).rev().take_while(|y| solid >> y & 1 == 1).count() as u32);
        let unwalled = span(&|&x| ever[x] != always[x] || (always[x] & !solid) == 0).filter(|all| *all != changing);
        let within = |columns: std::ops::Range<usize>| {
            let rows = rows.map(|rows| rows.saturating_sub(floor + ceiling));
            Size::new(columns.len(), rows.unwrap_or(Size::MAX_HEIGHT).min(Size::MAX_HEIGHT)).ok()?;
            Some(Self { across, left: columns.start, width: columns.len(), floor, ceiling, rows, ..self.clone() })
        };
        unwalled.into_iter().chain([changing]).filter_map(within).collect()
    }

    /// The board that `grid` holds, with any full rows. `None` if it is of another form, or too high.
    pub(super) fn board(&self, grid: &Value) -> Option<Board> {
        let (canvas, across, rows) = self.canvas(grid)?;
        let inside = u64::MAX.checked_shr(MOST as u32 - rows.saturating_sub(self.ceiling)).unwrap_or(0);
        let mut columns = [0; Size::MAX_WIDTH];
        for (column, bits) in columns.iter_mut().zip(&canvas[self.left..][..self.width]) {
            *column = u32::try_from((bits & inside).checked_shr(self.floor)?).ok()?;
        }
        let board = Board::from_columns(columns);
        let has_its_shape = match self.rows {
            Some(own) => (across, rows) == (self.across, own + self.floor + self.ceiling),
            None => [0, self.across].contains(&across),
        };
        (has_its_shape && board.max_height() <= Size::MAX_HEIGHT).then_some(board)
    }
}

/// The sets of values that an empty cell may hold: the commonest value, that with every blank, and the next commonest.
fn likely_empties(lines: Lines, grids: &[&Value]) -> Vec<Vec<Value>> {
    if lines == Lines::Bits {
        return vec![Vec::new()];
    }
    let mut counts: HashMap<Value, usize> = HashMap::new();
    for grid in grids.iter().step_by(grids.len().div_ceil(COUNTED_GRIDS).max(1)) {
        for cell in lines.cells(grid).into_iter().flatten().flatten() {
            *counts.entry(cell.to_value()).or_default() += 1;
        }
    }
    let mut values: Vec<Value> = counts.keys().cloned().collect();
    values.sort_by_cached_key(|value| (usize::MAX - counts[value], value.to_string()));
    let blanks: Vec<Value> = values.iter().filter(|value| BLANKS.contains(&&*value.to_string())).cloned().collect();
    let mut sets: Vec<Vec<Value>> = values.into_iter().take(2).map(|value| vec![value]).collect();
    sets.extend((blanks.len() > 1).then_some(blanks));
    sets
}
