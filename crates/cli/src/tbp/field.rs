//! The frontend's game, as far as its messages tell it.

use std::collections::VecDeque;

use linesmith_play::{Game, Situation};
use linesmith_sim::{Board, Chain, Clear, Move, Piece, Rules, Setup, Size, Spin, StreamKey};

use super::location::Location;

pub const WIDTH: usize = 10;

/// It keeps all the frontend's rows, of which a search sees only those that the highest board has.
#[derive(Debug, Clone, Default)]
pub struct Field {
    /// A bit for each filled cell, from the floor.
    pub columns: [u64; WIDTH],
    pub held: Option<Piece>,
    /// The current piece first.
    pub queue: VecDeque<Piece>,
    pub chain: Chain,
    /// What is left in the bag after the queue, if pieces come from one.
    pub bag: Option<Vec<Piece>>,
}

impl Field {
    pub fn add_piece(&mut self, piece: Piece) {
        self.queue.push_back(piece);
        if let Some(bag) = &mut self.bag {
            bag.retain(|&other| other != piece);
            if bag.is_empty() {
                bag.extend(Piece::ALL);
            }
        }
    }

    /// Makes the frontend's move, whatever linesmith's own rules would say of it. If it cannot be, nothing changes.
    pub fn play(&mut self, location: Location, spin: Spin, rules: &Rules) -> Result<(), String> {
        let mut columns = self.columns;
        for (x, y) in location.cells() {
            let column = usize::try_from(x).ok().and_then(|x| columns.get_mut(x));
            match column.zip(u32::try_from(y).ok().and_then(|y| 1u64.checked_shl(y))) {
                Some((column, cell)) if *column & cell == 0 => *column |= cell,
                _ => return Err(format!("its cell at x {x}, y {y} is filled or off the board")),
            }
        }
        self.take(location.piece)?;
        self.columns = columns;
        let lines = self.clear_rows();
        self.chain = self.chain.after(Clear::new(lines, spin, self.columns == [0; _]), rules);
        Ok(())
    }

    /// Takes out the piece that is played. If it is not the current one, hold was used.
    fn take(&mut self, piece: Piece) -> Result<(), String> {
        if self.queue.front() == Some(&piece) {
            self.queue.pop_front();
        } else if self.held == Some(piece) {
            self.held = self.queue.pop_front();
        } else if self.held.is_none() && self.queue.get(1) == Some(&piece) {
            self.held = self.queue.pop_front();
            self.queue.pop_front();
        } else {
            return Err(format!("{piece} is neither the current piece nor the one that hold gives"));
        }
        Ok(())
    }

    /// Takes out the full rows, and returns their number.
    pub fn clear_rows(&mut self) -> u32 {
        let full = self.columns.iter().fold(!0, |all, column| all & column);
        for row in (0..u64::BITS).rev().filter(|row| full >> row & 1 == 1) {
            let below = (1 << row) - 1;
            self.columns = self.columns.map(|column| column & below | column >> 1 & !below);
        }
        full.count_ones()
    }

    fn board(&self) -> Board {
        let seen = |column: &u64| (column % (1 << Size::MAX_HEIGHT)) as u32;
        Board::from_columns(std::array::from_fn(|x| self.columns.get(x).map_or(0, seen)))
    }

    /// The game to search in, unless there is no piece.
    pub fn game(&self, rules: &Rules, key: StreamKey) -> Option<Game> {
        let mut setup = Setup::new(self.board());
        setup.pieces = self.queue.iter().copied().collect();
        setup.held = self.held;
        setup.chain = self.chain;
        setup.bag = self.bag.clone().unwrap_or_default();
        Situation::new(setup).game(rules, key).ok().flatten()
    }

    /// Every move there is, the lowest first, for when none survives. Not every game has a lock-out.
    pub fn last_resorts(&self, rules: &Rules) -> Vec<Move> {
        let current = self.queue.front().copied();
        let other = self.held.or(self.queue.get(1).copied()).filter(|&other| rules.hold() && Some(other) != current);
        let pieces = current.into_iter().chain(current.and(other));
        let mut moves: Vec<Move> = pieces.flat_map(|piece| self.board().moves(piece, rules)).collect();
        moves.sort_by_key(|one| one.placement.row());
        moves
    }
}
