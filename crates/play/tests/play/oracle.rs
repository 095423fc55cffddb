//! The game and every feature, cell by cell, straight from their written definitions.

use std::collections::HashSet;

use linesmith_sim::{Board, Placement, Size};

/// A board just after a move.
pub struct After {
    rows: Vec<Vec<bool>>,
    width: i32,
    height: i32,
    landing: f32,
    eroded: usize,
    pub lines: usize,
    /// The piece's contacts with blocks, walls and the floor.
    contacts: [usize; 3],
    had_a_hole: bool,
    /// That of the left wall and of the right one.
    pub reach: [i32; 2],
}

/// Lowers a shape from high above until one more row would not fit.
pub fn resting_row(board: &Board, floor_drop: Placement) -> u32 {
    let fits = |row: &u32| floor_drop.shape().cells().all(|(x, y)| !board.is_filled(floor_drop.column() + x, row + y));
    (0..40).rev().take_while(fits).last().unwrap()
}

/// `None` if the move is fatal.
pub fn play(board: &Board, size: Size, placement: Placement, clear_first: bool) -> Option<After> {
    let cells: Vec<(usize, u32)> = placement.cells().collect();
    let cell = |x, y| board.is_filled(x, y) || cells.contains(&(x, y));
    let mut rows: Vec<Vec<bool>> = (0..40).map(|y| (0..size.width()).map(|x| cell(x, y)).collect()).collect();
    let sticks_out = |rows: &[Vec<bool>]| rows[size.height() as usize..].iter().any(|row| row.contains(&true));
    if !clear_first && sticks_out(&rows) {
        return None;
    }
    let own_cleared = cells.iter().filter(|&&(_, y)| !rows[y as usize].contains(&false)).count();
    rows.retain(|row| row.contains(&false));
    let lines = 40 - rows.len();
    let low = cells.iter().map(|c| c.1).min().unwrap();
    let high = cells.iter().map(|c| c.1).max().unwrap();
    let width = size.width() as i32;
    let height = size.height() as i32;
    let inside = || cells.iter().filter(|&&(_, y)| y < size.height());
    let beside = |&(x, y): &(usize, u32)| [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1))];
    let contacts = [
        inside().flat_map(beside).filter(|&(x, y)| board.is_filled(x, y)).count(),
        inside().filter(|&&(x, _)| x == 0 || x == size.width() - 1).count(),
        inside().filter(|&&(_, y)| y == 0).count(),
    ];
    (!sticks_out(&rows)).then(|| After {
        rows,
        width,
        height,
        landing: (low + high) as f32 / 2.0,
        eroded: lines * own_cleared,
        lines,
        contacts,
        had_a_hole: (0..size.width()).any(|x| (1..40).any(|y| board.is_filled(x, y) && !board.is_filled(x, y - 1))),
        reach: [height; 2],
    })
}

impl After {
    /// Walls and floor are filled.
    fn filled(&self, x: i32, y: i32) -> bool {
        x < 0 || x >= self.width || y < 0 || self.rows[y as usize][x as usize]
    }

    fn top(&self, x: i32) -> i32 {
        (0..self.height).filter(|&y| self.filled(x, y)).map(|y| y + 1).max().unwrap_or(0)
    }

    fn hole(&self, x: i32, y: i32) -> bool {
        !self.filled(x, y) && (y..self.height).any(|above| self.filled(x, above))
    }

    fn well(&self, x: i32, y: i32) -> bool {
        !self.filled(x, y) && self.filled(x - 1, y) && self.filled(x + 1, y)
    }

    fn depth(&self, x: i32, y: i32) -> i32 {
        (0..=y).rev().take_while(|&below| !self.filled(x, below)).count() as i32
    }

    fn sum_cells(&self, term: impl Fn(i32, i32) -> i32) -> i32 {
        (0..self.width).map(|x| (0..self.height).map(|y| term(x, y)).sum::<i32>()).sum()
    }

    fn count_cells(&self, holds: impl Fn(i32, i32) -> bool) -> i32 {
        self.sum_cells(|x, y| holds(x, y).into())
    }

    pub fn board(&self) -> Board {
        let column = |x: usize| {
            (0..self.height as usize).filter(|&y| x < self.width as usize && self.rows[y][x]).map(|y| 1 << y).sum()
        };
        Board::from_columns(std::array::from_fn(column))
    }

    pub fn feature(&self, name: &str) -> f32 {
        let w = self.width as usize;
        let h: Vec<i32> = (0..self.width).map(|x| self.top(x)).collect();
        let steps: Vec<i32> = h.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let count_steps = |holds: fn(i32) -> bool| steps.iter().filter(|&&step| holds(step)).count() as i32;
        let kinds =
            |holds: fn(i32) -> bool| steps.iter().filter(|&&step| holds(step)).collect::<HashSet<_>>().len() as i32;
        let beside = |x: usize| *h.get(x).unwrap_or(&1000);
        let wells: Vec<i32> = (0..w).map(|x| beside(x.wrapping_sub(1)).min(beside(x + 1)) - h[x]).collect();
        let deep = wells.iter().filter(|&&depth| depth >= 3).count() as i32;
        let hole_rows = || (0..self.height).filter(|&y| (0..self.width).any(|x| self.hole(x, y)));
        let top_hole = || hole_rows().max().map_or(0, |y| y + 1);
        let rests = |bottoms: &[i32]| {
            h.windows(bottoms.len())
                .any(|under| under.iter().zip(bottoms).map(|(h, b)| h - b).collect::<HashSet<_>>().len() == 1)
        };
        // Each height's difference from the mean, times the width.
        let offsets = || h.iter().map(|height| f64::from(height * self.width - h.iter().sum::<i32>()));
        let [left_reach, right_reach] = self.reach;
        let burnt = if self.lines < 4 { self.lines as i32 } else { 0 };
        let is_full_but_for_the_well = |y: &i32| *y < self.height && (0..self.width - 1).all(|x| self.filled(x, *y));
        let tetris_rows = (h[w - 1]..h[w - 1] + 4).filter(is_full_but_for_the_well).count() as i32;
        let floor = *h[..w - 1].iter().min().unwrap();
        let over = |columns: &[i32], limit: i32| (columns.iter().max().unwrap() - limit).max(0);
        let value = match name {
            "height_variance" => {
                return (offsets().map(|offset| offset * offset).sum::<f64>() / w.pow(3) as f64) as f32;
            }
            "height_deviation" => return (offsets().map(f64::abs).sum::<f64>() / w as f64) as f32,
            "landing_height" => return self.landing,
            "mean_height" => return h.iter().sum::<i32>() as f32 / w as f32,
            "eroded_cells" => self.eroded as i32,
            "rows_cleared" => self.lines as i32,
            "row_transitions" => {
                self.count_cells(|x, y| self.filled(x, y) != self.filled(x - 1, y))
                    + self.count_cells(|x, y| x == self.width - 1 && !self.filled(x, y))
            }
            "column_transitions" => {
                self.count_cells(|x, y| self.filled(x, y) != self.filled(x, y - 1))
                    + self.count_cells(|x, y| y == self.height - 1 && self.filled(x, y))
            }
            "holes" => self.count_cells(|x, y| self.hole(x, y)),
            "cumulative_wells" => self.sum_cells(|x, y| if self.well(x, y) { self.depth(x, y) } else { 0 }),
            "triangular_wells" => self.sum_cells(|x, y| {
                let mut run_above = (y + 1..self.height).take_while(|&above| !self.filled(x, above));
                let is_top = self.well(x, y) && !run_above.any(|above| self.well(x, above));
                if is_top { (1..=self.depth(x, y)).sum() } else { 0 }
            }),
            "hole_depth" => self.count_cells(|x, y| self.filled(x, y) && (0..y).any(|below| self.hole(x, below))),
            "rows_with_holes" => hole_rows().count() as i32,
            "pattern_diversity" => kinds(|step| step.abs() <= 2),
            "aggregate_height" => h.iter().sum(),
            "max_height" => *h.iter().max().unwrap(),
            "bumpiness" => steps.iter().map(|step| step.abs()).sum(),
            "has_flat" => count_steps(|step| step == 0).min(1),
            "flat_pairs" => count_steps(|step| step == 0).min(2),
            "unit_step_kinds" => kinds(|step| step.abs() == 1),
            "double_step_kinds" => kinds(|step| step.abs() == 2),
            "steps_of_1" => count_steps(|step| step.abs() == 1),
            "steps_of_2" => count_steps(|step| step.abs() == 2),
            "steps_of_3_or_more" => count_steps(|step| step.abs() >= 3),
            "snakes_without_fit" => {
                i32::from(!rests(&[0, 0, 1]) && !rests(&[1, 0])) + i32::from(!rests(&[1, 0, 0]) && !rests(&[0, 1]))
            }
            "edge_dips" => (h[1] - h[0]).max(0) + (h[w - 2] - h[w - 1]).max(0),
            "edge_rises" => (h[0] - h[1]).max(0) + (h[w - 1] - h[w - 2]).max(0),
            "edges_over_centre" => h[0] + h[1] + h[w - 2] + h[w - 1] - h[w / 2 - 2..][..4].iter().sum::<i32>(),
            "wells_of_2" => wells.iter().filter(|&&depth| depth == 2).count() as i32,
            "deep_wells" => deep,
            "extra_deep_wells" => (deep - 1).max(0),
            "deep_well_depth" => wells.iter().filter(|&&depth| depth > 2).sum(),
            "inner_well_depth" => wells[1..w - 2].iter().filter(|&&depth| depth > 0).sum(),
            "hole_columns" => (0..self.width).filter(|&x| (0..self.height).any(|y| self.hole(x, y))).count() as i32,
            "top_hole_height" => top_hole(),
            "top_hole_cover" => {
                let top = top_hole();
                (0..self.width).filter(|&x| self.hole(x, top - 1)).map(|x| self.top(x) - top).sum()
            }
            "second_lowest_gap" => {
                let mut sorted = h.clone();
                sorted.sort_unstable();
                sorted[1] - sorted[0]
            }
            "row_gaps" => self.count_cells(|x, y| {
                !self.filled(x, y) && (0..x).any(|l| self.filled(l, y)) && (x..self.width).any(|r| self.filled(r, y))
            }),
            "height_range" => h.iter().max().unwrap() - h.iter().min().unwrap(),
            "plain_well_depth" => wells.iter().filter(|&&depth| depth > 0).sum(),
            "flanked_cells" => self.count_cells(|x, y| self.well(x, y)),
            "cover_over_holes" => self.sum_cells(|x, y| {
                i32::from(self.hole(x, y)) * (y..self.height).filter(|&above| self.filled(x, above)).count() as i32
            }),
            "holes_below_top" => self.sum_cells(|x, y| if self.hole(x, y) { self.top(x) - y } else { 0 }),
            "block_contacts" => self.contacts[0] as i32,
            "wall_contacts" => self.contacts[1] as i32,
            "floor_contacts" => self.contacts[2] as i32,
            "weighted_cells" => self.sum_cells(|x, y| if self.filled(x, y) { y + 1 } else { 0 }),
            "inner_row_transitions" => self.count_cells(|x, y| x > 0 && self.filled(x, y) != self.filled(x - 1, y)),
            "inner_column_transitions" => self.count_cells(|x, y| y > 0 && self.filled(x, y) != self.filled(x, y - 1)),
            "single_clear" => (self.lines == 1).into(),
            "double_clear" => (self.lines == 2).into(),
            "triple_clear" => (self.lines == 3).into(),
            "tetris_clear" => (self.lines == 4).into(),
            "burnt_rows" => burnt,
            "digging_burns" => burnt * i32::from(self.had_a_hole),
            "last_height" => h[w - 1],
            "last_column_cells" => self.count_cells(|x, y| x == self.width - 1 && self.filled(x, y)),
            "tetris_rows" => tetris_rows,
            "tetris_ready" => (tetris_rows == 4).into(),
            "rim_height" => h[w - 2],
            "rim_rise" => steps[w - 3].max(0),
            "stack_floor" => floor,
            "left_dip" => over(&h[1..3], h[0]),
            "reach_deficit" => (self.height / 2 - left_reach).max(0),
            "floor_excess" => over(&[floor], left_reach - 4),
            "left_excess" => over(&h[1..w.div_ceil(2)], left_reach - 2),
            "right_excess" => over(&h[w.div_ceil(2)..w - 1], right_reach - 4),
            "rim_excess" => over(&[h[w - 2]], right_reach - 3),
            "left_barrier" => over(&h[1..3], left_reach) * i32::from(steps[0] > 0),
            "right_barrier" => over(&h[w - 3..w - 1], right_reach),
            "left_blocked" => (h[1] > left_reach && steps[0] > 0).into(),
            "right_blocked" => (h[w - 2] > right_reach).into(),
            "plain_single" => (self.lines == 1).into(),
            "plain_double" => (self.lines == 2).into(),
            "plain_triple" => (self.lines == 3).into(),
            "capped_hole_cover" => self.sum_cells(|x, y| if self.hole(x, y) { (self.top(x) - y).min(6) } else { 0 }),
            "open_holes" => self.count_cells(|x, y| {
                self.hole(x, y) && [x - 1, x + 1].iter().any(|&x| (0..self.width).contains(&x) && y >= self.top(x))
            }),
            "well_rows" => self.count_cells(|x, y| {
                y >= self.top(x) && (0..self.width).all(|other| other == x || self.filled(other, y))
            }),
            "height_over_half" => over(&h, self.height / 2),
            "height_over_three_quarters" => over(&h, 3 * self.height / 4),
            "threat" => return self.feature("height_over_half"),
            "centre_threat" => return (self.feature("centre_height") - (3 * self.height / 4) as f32).max(0.0),
            "centre_height" => *h[w / 2 - 2..][..4].iter().max().unwrap(),
            // `versus.rs` has these in their own game.
            other if other.parse::<linesmith_features::Feature>().unwrap().parsed().reads_a_versus_value() => 0,
            other => match other.split_once('_').map(|(kind, number)| (kind, number.parse::<usize>().unwrap() - 1)) {
                Some(("height", x)) => h[x],
                Some(("step", x)) => steps[x].abs(),
                _ => panic!("the oracle lacks {other}"),
            },
        };
        value as f32
    }
}
