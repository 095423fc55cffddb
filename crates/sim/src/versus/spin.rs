//! Spins.

use linesmith_settings::choice;

use crate::{Board, Shape, Size};

choice! {
    /// How a piece came to its place.
    #[derive(Default, PartialOrd, Ord, Hash)]
    pub enum Spin as "spin" {
        /// By no spin.
        #[default]
        None = "none",
        /// A T by a turn into three filled corners. In some games also any piece, by a turn after which it cannot move.
        Mini = "mini",
        /// Such a T with both corners that it points to filled, or by the last of the five kicks.
        Full = "full",
    }
}

impl Spin {
    /// The four cells diagonal to the centre of a T of this shape, from its lower left corner.
    /// It points to the first two.
    pub fn corners(shape: Shape) -> [(i32, i32); 4] {
        let (x, y, (dx, dy)) = match shape.columns() {
            [0b01, 0b11, 0b01] => (1, 0, (0, 1)),
            [0b111, _] => (0, 1, (1, 0)),
            [_, 0b111] => (1, 1, (-1, 0)),
            _ => (1, 1, (0, -1)),
        };
        [(1, 1), (1, -1), (-1, 1), (-1, -1)]
            .map(|(ahead, aside)| (x + ahead * dx + aside * dy, y + ahead * dy + aside * dx))
    }

    /// The spin of a T that has just turned to this shape, with its corner at `place`.
    pub(crate) fn by_corners(shape: Shape, place: (i32, i32), is_promoted: bool, board: &Board, size: Size) -> Self {
        let is_filled = |(dx, dy): (i32, i32)| {
            let x = place.0 + dx;
            let y = place.1 + dy;
            x < 0 || y < 0 || x as usize >= size.width() || board.is_filled(x as usize, y as u32)
        };
        match Self::corners(shape).map(is_filled) {
            filled if filled.iter().filter(|&&is_filled| is_filled).count() < 3 => Self::None,
            [true, true, ..] => Self::Full,
            _ if is_promoted => Self::Full,
            _ => Self::Mini,
        }
    }
}
