//! How a piece gets from its spawn to a straight drop in hobby games: it turns, then shifts, then drops.
//!
//! Such games differ in how they turn a piece. Nearly all keep its top row and about its middle, so that is the rule.

use crate::keys::turned_shapes;
use crate::{Board, Piece, Placement, Reach, Rules, Shape};

/// The most rows that a piece covers, and the most turns that it needs.
const LONGEST_PIECE: i32 = 4;
const MOST_TURNS: usize = 3;

/// A piece on its way.
#[derive(Clone, Copy)]
struct Approaching {
    shape: Shape,
    column: i32,
    /// The row above its highest cell.
    top: i32,
}

/// The row above a piece that has just appeared.
#[inline]
fn spawn_top(rules: &Rules) -> i32 {
    rules.size().height() as i32 + rules.values.spawn_row.unwrap_or(0)
}

impl Approaching {
    fn spawn(piece: Piece, rules: &Rules) -> Self {
        let shape = turned_shapes(piece).next().expect("every piece has a shape");
        let room = (rules.size().width() - shape.width()) as i32;
        let column = (room / 2 + rules.values.spawn_column.unwrap_or(0)).clamp(0, room);
        Self { shape, column, top: spawn_top(rules).max(shape.height() as i32) }
    }

    fn row(self) -> i32 {
        self.top - self.shape.height() as i32
    }

    /// Its column is always between the walls.
    fn fits(self, board: &Board) -> bool {
        let is_clear = |(&bits, &column): (&u32, &u32)| u64::from(bits) << self.row() & u64::from(column) == 0;
        self.row() >= 0 && self.shape.columns().iter().zip(&board.columns()[self.column as usize..]).all(is_clear)
    }

    fn turned(self, shape: Shape, rules: &Rules) -> Self {
        let column = self.column + (self.shape.width() as i32 - shape.width() as i32) / 2;
        Self { shape, column: column.clamp(0, (rules.size().width() - shape.width()) as i32), ..self }
    }

    fn lowered(self, board: &Board) -> Option<Self> {
        Some(Self { top: self.top - 1, ..self }).filter(|lower| lower.fits(board))
    }

    fn dropped(self, board: &Board) -> Placement {
        let rest = std::iter::successors(Some(self), |piece| piece.lowered(board)).last().unwrap_or(self);
        Placement::new(rest.shape, rest.column as usize, rest.row() as u32)
    }
}

impl Rules {
    /// The cells, as (column, row), that must be empty for `piece` to appear in a game that [blocks out](Self::blocks_out).
    pub fn spawn_cells(&self, piece: Piece) -> impl Iterator<Item = (usize, u32)> {
        let start = Approaching::spawn(piece, self);
        start.shape.cells().map(move |(x, y)| (start.column as usize + x, start.row() as u32 + y))
    }
}

impl Board {
    /// Whether the game is lost as `piece` appears, under straight drops.
    #[inline]
    pub fn blocks_out(&self, piece: Piece, rules: &Rules) -> bool {
        const HIGHEST_SPAWN: i32 = 2;
        rules.blocks_out()
            && self.max_height() as i32 + HIGHEST_SPAWN > spawn_top(rules)
            && !Approaching::spawn(piece, rules).fits(self)
    }

    /// Where a piece locks that is sent to the straight drop `target`. That is `target` itself, unless the rules have a
    /// reach and the stack is in the way.
    #[inline]
    pub fn landing(&self, target: Placement, rules: &Rules) -> Placement {
        if rules.reach() == Reach::Above {
            return target;
        }
        let fall = rules.values.fall.unwrap_or(0.0);
        let most_fallen = (fall * (MOST_TURNS + rules.size().width()) as f64) as i32;
        if self.max_height() as i32 + LONGEST_PIECE + most_fallen <= spawn_top(rules) {
            return target;
        }
        self.steer(target, fall, rules)
    }

    /// A blocked turn ends the turns and a blocked shift the shifts. A piece that cannot fall when it is due to locks.
    fn steer(&self, target: Placement, fall: f64, rules: &Rules) -> Placement {
        let mut piece = Approaching::spawn(target.shape().piece(), rules);
        let mut turns = turned_shapes(target.shape().piece()).skip(1);
        let mut may_turn = true;
        let mut due = 0.0;
        loop {
            if may_turn {
                let next = turns.next().filter(|_| piece.shape != target.shape());
                match next.map(|shape| piece.turned(shape, rules)).filter(|turned| turned.fits(self)) {
                    Some(turned) => piece = turned,
                    None => {
                        may_turn = false;
                        continue;
                    }
                }
            } else {
                let goal = target.column().min(rules.size().width() - piece.shape.width()) as i32;
                let shifted = Approaching { column: piece.column + (goal - piece.column).signum(), ..piece };
                if piece.column == goal || !shifted.fits(self) {
                    return piece.dropped(self);
                }
                piece = shifted;
            }
            due += fall;
            while due >= 1.0 {
                let Some(lower) = piece.lowered(self) else { return piece.dropped(self) };
                (piece, due) = (lower, due - 1.0);
            }
        }
    }

    /// Whether a player under `rules` may choose the straight drop `target`, once its piece has appeared.
    #[inline]
    pub fn offers(&self, target: Placement, rules: &Rules) -> bool {
        rules.reach() != Reach::Steered || self.landing(target, rules) == target
    }
}
