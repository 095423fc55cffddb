//! A board as a picture shows it, with the piece that each cell came from.

use crate::{Piece, Placement, Rules, TopOut};

/// Where a filled cell came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Paint {
    /// A piece.
    Piece(Piece),
    /// A row of garbage.
    Garbage,
}

/// The filled cells, each with its paint. It follows a game, and decides nothing in it.
#[derive(Debug, Clone, Default)]
pub struct PaintedBoard {
    /// From the bottom.
    rows: Vec<Vec<Option<Paint>>>,
}

impl PaintedBoard {
    /// Paints a piece in, and takes out the rows whose bits are set in `cleared_rows`.
    pub fn lock(&mut self, placement: Placement, cleared_rows: u32, rules: &Rules) {
        let size = rules.size();
        let stays = |&(_, y): &(usize, u32)| y < size.height() || rules.top_out() != TopOut::CutOff;
        for (x, y) in placement.cells().filter(stays) {
            self.rows.resize(self.rows.len().max(y as usize + 1), vec![None; size.width()]);
            self.rows[y as usize][x] = Some(Paint::Piece(placement.shape().piece()));
        }
        let mut rows = 0..;
        self.rows.retain(|_| rows.next().and_then(|y| cleared_rows.checked_shr(y)).is_none_or(|bits| bits & 1 == 0));
    }

    /// Pushes the stack up by a row of garbage for each of `holes`.
    pub fn raise(&mut self, holes: &[usize], rules: &Rules) {
        for &hole in holes {
            self.rows.insert(0, (0..rules.size().width()).map(|x| (x != hole).then_some(Paint::Garbage)).collect());
        }
    }

    /// Each filled cell's column and row, and its paint.
    pub fn cells(&self) -> impl Iterator<Item = (usize, u32, Paint)> {
        let rows = (0..).zip(&self.rows);
        rows.flat_map(|(y, row)| row.iter().enumerate().filter_map(move |(x, paint)| Some((x, y, (*paint)?))))
    }
}
