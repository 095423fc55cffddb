//! One game in progress.

use linesmith_sim::{Board, Piece, Placement, Rules, Stream, StreamKey, Supply};

/// A move: whether to swap with the held piece first, and where the piece then goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Whether the held piece is played in place of the current one.
    pub hold: bool,
    /// Where the played piece locks.
    pub placement: Placement,
}

impl Move {
    /// Plays the current piece at `placement`.
    pub fn new(placement: Placement) -> Self {
        Self { hold: false, placement }
    }
}

/// What a player carries from move to move besides the board. A copy knows no more than the player.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Seat {
    pub(crate) supply: Supply,
    /// Whether a risk-taker has given up guarding the leftmost column.
    pub(crate) cautious: bool,
    pub(crate) forced: Option<bool>,
}

/// One game: the board, the pieces to come and the score.
#[derive(Debug, Clone)]
pub struct Game {
    rules: Rules,
    pub(crate) board: Board,
    pub(crate) seat: Seat,
    current: Option<Piece>,
    pub(crate) may_hold: bool,
    pieces: Stream,
    /// For a search's guesses, so that looking ahead never changes the pieces that come.
    pub(crate) guesses: Stream,
    placed: u64,
    clears: [u64; 4],
    topped_out: bool,
}

impl Game {
    /// A game on the empty board, with its pieces drawn from the stream of `key`.
    pub fn new(rules: &Rules, key: StreamKey) -> Self {
        let mut pieces = key.stream();
        let mut supply = Supply::new(rules, &mut pieces);
        Self {
            rules: rules.clone(),
            board: Board::EMPTY,
            current: supply.next(rules, &mut pieces),
            seat: Seat { supply, ..Seat::default() },
            may_hold: rules.hold(),
            pieces,
            guesses: key.child(0).stream(),
            placed: 0,
            clears: [0; 4],
            topped_out: false,
        }
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece to play, or `None` once the game is over.
    pub fn current(&self) -> Option<Piece> {
        self.current
    }

    /// The previews and the held piece.
    pub fn supply(&self) -> &Supply {
        &self.seat.supply
    }

    /// The pieces placed, not counting a fatal one.
    pub fn placed(&self) -> u64 {
        self.placed
    }

    /// The numbers of clears of 1, 2, 3 and 4 rows.
    pub fn clears(&self) -> [u64; 4] {
        self.clears
    }

    /// The rows cleared.
    pub fn lines(&self) -> u64 {
        total_lines(self.clears)
    }

    /// The points scored.
    pub fn points(&self) -> u64 {
        total_points(self.clears, &self.rules)
    }

    /// Whether the game was lost.
    pub fn topped_out(&self) -> bool {
        self.topped_out
    }

    /// Whether a risk-taker is playing plainly.
    pub fn is_cautious(&self) -> bool {
        self.seat.cautious
    }

    /// Holds a risk-taker in one mode, or with `None` lets it choose again.
    pub fn force_cautious(&mut self, cautious: Option<bool>) {
        self.seat.forced = cautious;
    }

    /// Swaps the current piece with the held one, or with the next if none is held.
    /// Returns false where the rules forbid it.
    pub fn hold(&mut self) -> bool {
        let Some(piece) = self.current.filter(|_| self.may_hold) else { return false };
        let mut supply = self.seat.supply;
        let Some(other) = supply.hold(piece).or_else(|| supply.next(&self.rules, &mut self.pieces)) else {
            return false;
        };
        (self.seat.supply, self.current, self.may_hold) = (supply, Some(other), false);
        true
    }

    /// Makes a move and returns the rows cleared. `None`, or a fatal move, loses the game.
    pub fn play(&mut self, chosen: Option<Move>) -> Option<u32> {
        self.current?;
        if chosen.is_some_and(|chosen| chosen.hold) {
            self.hold();
        }
        let Some((board, lines)) = chosen.and_then(|chosen| self.board.play(chosen.placement, &self.rules)) else {
            (self.current, self.topped_out) = (None, true);
            return None;
        };
        (self.board, self.may_hold) = (board, self.rules.hold());
        self.placed += 1;
        if let Some(count) = self.clears.get_mut((lines as usize).wrapping_sub(1)) {
            *count += 1;
        }
        let goes_on = self.rules.length() != Some(self.placed);
        self.current = if goes_on { self.seat.supply.next(&self.rules, &mut self.pieces) } else { None };
        Some(lines)
    }
}

pub(crate) fn total_lines(clears: [u64; 4]) -> u64 {
    (1..).zip(clears).map(|(lines, count)| lines * count).sum()
}

pub(crate) fn total_points(clears: [u64; 4], rules: &Rules) -> u64 {
    (1..).zip(clears).map(|(lines, count)| u64::from(rules.points(lines)) * count).sum()
}
