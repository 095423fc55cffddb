//! A board written as rows of `.` and `X`.

use linesmith_settings::{Message, flag, message};

use crate::{Board, Error, Piece, Size};

impl Board {
    /// The non-empty rows, top first, as `.` and `X`.
    pub fn rows(&self, size: Size) -> Vec<String> {
        let row = |y| (0..size.width()).map(|x| if self.is_filled(x, y) { 'X' } else { '.' }).collect();
        (0..self.max_height()).rev().map(row).collect()
    }

    /// Reads a position: a row a line, top first. Empty rows on top may be left out.
    ///
    /// A filled cell is `X`, `#`, `1`, `*` or a piece's letter, and an empty one `.`, `0`, `_` or
    /// `-`. White space, commas, semicolons, quotes and `|` between cells are skipped.
    pub fn parse(source: &str, size: Size) -> Result<Self, Error> {
        let mut board = Self::EMPTY;
        let mut gap = None;
        for (line, row) in (1..).zip(source.lines()) {
            let fail = |problem: Message| Err(Error::Syntax { line, problem });
            let cells: Vec<char> = row.chars().filter(|&c| !c.is_whitespace() && !",;|\"".contains(c)).collect();
            if cells.is_empty() {
                gap = gap.or((board != Self::EMPTY).then_some(line));
                continue;
            }
            if let Some(line) = gap {
                let problem = "a blank line lies between rows; delete it, or write an empty row as dots".into();
                return Err(Error::Syntax { line, problem });
            }
            let filled = |cell: char| "Xx#1*".contains(cell) || Piece::from_letter(cell).is_some();
            if let Some(cell) = cells.iter().find(|&&cell| !filled(cell) && !".0_-".contains(cell)) {
                return fail(message!("{cell:?} is not a cell; write X for filled and . for empty"));
            }
            if cells.len() != size.width() {
                let count = cells.len();
                return fail(message!(
                    "the row has {count} cells, but the board is {size}; mend the row or set {}",
                    flag("board")
                ));
            }
            if cells.iter().all(|&cell| filled(cell)) {
                return fail("the row is full, so it would have been cleared; delete it".into());
            }
            if board.max_height() == size.height() {
                return fail(message!(
                    "the stack is higher than the {size} board; delete rows or set {}",
                    flag("board")
                ));
            }
            let mut columns = *board.columns();
            for (column, &cell) in columns.iter_mut().zip(&cells) {
                *column = *column << 1 | u32::from(filled(cell));
            }
            board = Self::from_columns(columns);
        }
        Ok(board)
    }
}
