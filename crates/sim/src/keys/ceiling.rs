//! The drops that LeeYiyuan/tetrisai's bot finds, under a ceiling two rows above the board.

use std::ops::Range;

use super::rotation::System;
use crate::{Board, Piece, Shape, Size};

const HIDDEN_ROWS: i32 = 2;

/// For 0 to 3 clockwise turns of `piece` at the ceiling: its shape, and the columns that the bot drops it from.
/// It moves the piece left as far as it goes, and from there right until it is blocked.
pub fn drops_under_the_ceiling(piece: Piece, board: &Board, size: Size) -> [(Shape, Range<usize>); 4] {
    let side = match piece {
        Piece::I => 4,
        Piece::O => 2,
        _ => 3,
    };
    let in_box = System::Srs.states(piece);
    let ceiling = size.height() as i32 + HIDDEN_ROWS;
    // `x` and `y` are the lower left corner of the box that the piece turns in.
    let fits = |turns: usize, x: i32, y: i32| {
        let (shape, dx, dy) = in_box[turns];
        let (x, y) = (x + dx, y + dy);
        let is_inside = x >= 0 && x as usize + shape.width() <= size.width() && y + shape.height() as i32 <= ceiling;
        let is_free = |(&bits, &column): (&u32, &u32)| bits << y & column == 0;
        is_inside && shape.columns().iter().zip(&board.columns()[x as usize..]).all(is_free)
    };
    let mut turns = 0;
    let mut x = (size.width() as i32 - side) / 2;
    let mut y = ceiling - side;
    [(); 4].map(|()| {
        let (shape, dx, _) = in_box[turns];
        let mut column = x;
        while fits(turns, column - 1, y) {
            column -= 1;
        }
        let leftmost = column;
        while fits(turns, column, y) {
            column += 1;
        }
        let columns = (leftmost + dx) as usize..(column + dx) as usize;

        // A blocked turn is tried higher up, then to the right, then to the left.
        let next = (turns + 1) % 4;
        let shifts = (0..side - 1).chain((1..side - 1).map(|shift| -shift));
        let mut kicks = shifts.flat_map(|shift| (0..side - 1).map(move |lift| (x + shift, y + lift)));
        if let Some(kicked) = kicks.find(|&(x, y)| fits(next, x, y)) {
            turns = next;
            (x, y) = kicked;
        }
        (shape, columns)
    })
}
