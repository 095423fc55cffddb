//! Boards that a good player's own games never reach.

use linesmith_sim::{Board, Piece, Placement, Size, Stream};

/// A made-up board's columns differ by up to one of these, and one cell in one of those is a hole.
const ROUGHNESS: [usize; 4] = [1, 3, 6, Size::MAX_HEIGHT as usize];
const HOLE_ONE_IN: [usize; 3] = [4, 20, 1000];

/// A stack of any height and roughness, with one column lower than the rest and no full row.
pub(super) fn made_up_board(size: Size, stream: &mut Stream) -> Board {
    let height = size.height() as usize;
    let level = stream.below(height + 1);
    let roughness = ROUGHNESS[stream.below(ROUGHNESS.len())];
    let hole_one_in = HOLE_ONE_IN[stream.below(HOLE_ONE_IN.len())];
    let mut heights: Vec<usize> = (0..size.width()).map(|_| level - stream.below(roughness.min(level + 1))).collect();
    let well = stream.below(size.width());
    heights[well] = stream.below(heights[well] + 1);
    let row = |y: usize| {
        let mut cells: Vec<bool> = heights.iter().map(|&top| y < top && stream.below(hole_one_in) > 0).collect();
        cells[well] &= cells.contains(&false);
        cells.into_iter().map(|is_filled| if is_filled { 'X' } else { '.' }).collect::<String>()
    };
    let rows: Vec<String> = (0..height).rev().map(row).collect();
    Board::parse(&rows.join("\n"), size).unwrap_or_default()
}

/// A stack up to the top row with a notch for `piece`, so that even a player that shuns a clear must make it.
pub(super) fn notched_board(size: Size, piece: Piece, stream: &mut Stream) -> Board {
    let drops: Vec<Placement> = Board::EMPTY.drops(piece, size).collect();
    let notch = drops[stream.below(drops.len())];
    let rows_below = size.height().saturating_sub(notch.shape().height());
    let mut columns = [0; Size::MAX_WIDTH];
    columns[..size.width()].fill(size.full_column());
    for (x, y) in notch.cells() {
        columns[x] &= (1 << (rows_below + y)) - 1;
    }
    for y in 0..rows_below {
        columns[stream.below(size.width())] &= !(1 << y);
    }
    Board::from_columns(columns)
}
