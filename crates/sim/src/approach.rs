//! How a piece gets from its spawn to a straight drop in hobby games: it turns, then shifts, then drops.

use crate::keys::states_in_a_box;
use crate::{Board, Piece, Pivot, Placement, Reach, Rules, Shape};

/// The most rows that a piece covers, and the most turns that it needs.
const LONGEST_PIECE: i32 = 4;
const MOST_TURNS: usize = 3;

/// A game's timer for gravity runs on from piece to piece, so a new piece is already this far towards its first fall.
const PHASES: [f64; 4] = [0.125, 0.375, 0.625, 0.875];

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

/// A piece's shape after this many turns from its spawn, and its lower left corner in its box.
fn state_after(turns: usize, piece: Piece, rules: &Rules) -> (Shape, i32, i32) {
    let is_flipped = rules.values.spawn_flipped.is_some() && matches!(piece, Piece::T | Piece::J | Piece::L);
    let states = states_in_a_box(piece);
    states[(turns + if is_flipped { 2 } else { 0 }) % states.len()]
}

impl Approaching {
    fn spawn(piece: Piece, rules: &Rules) -> Self {
        let shape = state_after(0, piece, rules).0;
        let room = (rules.size().width() - shape.width()) as i32;
        let column = ((f64::from(room) / 2.0 + rules.values.spawn_column.unwrap_or(0.0)) as i32).clamp(0, room);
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

    /// After one more turn than `turns`.
    fn turned(self, turns: usize, rules: &Rules) -> Self {
        let [(_, x, y), (shape, next_x, next_y)] =
            [turns, turns + 1].map(|turns| state_after(turns, self.shape.piece(), rules));
        let (column, top) = match rules.values.pivot {
            Some(Pivot::Middle) => (self.column + next_x - x, self.row() + next_y - y + shape.height() as i32),
            _ => (self.column, self.top),
        };
        Self { shape, column: column.clamp(0, (rules.size().width() - shape.width()) as i32), top }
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
        if self.is_out_of_the_way(rules) {
            return target;
        }
        // The cells stand in for a random number, so that a move still has one result.
        let mixed =
            self.columns().iter().fold(0u32, |mixed, &bits| (mixed.rotate_left(5) ^ bits).wrapping_mul(0x9e37_79b1));
        self.steer(target, PHASES[(mixed >> 30) as usize], rules)
    }

    /// The same for each timing of gravity that a real game may have. All are as likely.
    pub fn landings(&self, target: Placement, rules: &Rules) -> [Placement; PHASES.len()] {
        match rules.values.fall {
            Some(fall) if fall.fract() != 0.0 && !self.is_out_of_the_way(rules) => {
                PHASES.map(|phase| self.steer(target, phase, rules))
            }
            _ => [self.landing(target, rules); _],
        }
    }

    /// Whether every piece is sure to reach every drop.
    #[inline]
    fn is_out_of_the_way(&self, rules: &Rules) -> bool {
        let most_fallen =
            || (rules.values.fall.unwrap_or(0.0) * (MOST_TURNS + rules.size().width()) as f64).ceil() as i32;
        rules.reach() == Reach::Above || self.max_height() as i32 + LONGEST_PIECE + most_fallen() <= spawn_top(rules)
    }

    /// A blocked turn ends the turns and a blocked shift the shifts. A piece that cannot fall when it is due to locks.
    fn steer(&self, target: Placement, phase: f64, rules: &Rules) -> Placement {
        let mut piece = Approaching::spawn(target.shape().piece(), rules);
        let mut turns = 0;
        let mut may_turn = true;
        let mut due = phase;
        loop {
            if may_turn {
                let turned = (piece.shape != target.shape()).then(|| piece.turned(turns, rules));
                match turned.filter(|turned| turned.fits(self)) {
                    Some(turned) => (piece, turns) = (turned, turns + 1),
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
            due += rules.values.fall.unwrap_or(0.0);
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
