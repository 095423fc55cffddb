//! How far the host's piece may have fallen before it asks for a move. Its messages have no time in them.

use std::time::Instant;

use linesmith_sim::Size;

/// The league's gravity in rows a second, the seconds after which it grows, and what each second then adds.
const FIRST_GRAVITY: f64 = 1.2;
const STEADY_SECONDS: f64 = 120.0;
const GROWTH: f64 = 0.21;

/// The time of one game, by the real clock or by the pace, whichever is further on. A host may run faster than life.
pub struct Gravity {
    seconds_per_piece: f64,
    started: Instant,
    last_move: Instant,
    moves: u32,
}

impl Gravity {
    pub fn new(pieces_per_second: f64) -> Self {
        let now = Instant::now();
        Self { seconds_per_piece: 1.0 / pieces_per_second, started: now, last_move: now, moves: 0 }
    }

    /// The most rows for the move that is now asked for.
    pub fn next_move(&mut self) -> u32 {
        let since = std::mem::replace(&mut self.last_move, Instant::now());
        if self.moves == 0 {
            // The countdown before a game is no part of it.
            self.started = self.last_move;
        }
        let waited = if self.moves == 0 { 0.0 } else { since.elapsed().as_secs_f64() };
        self.moves = self.moves.saturating_add(1);
        let seconds = self.started.elapsed().as_secs_f64().max(f64::from(self.moves) * self.seconds_per_piece);
        rows_fallen(seconds, waited.max(self.seconds_per_piece))
    }
}

/// A piece appears just above the foot of its row, so it falls the first at once.
fn rows_fallen(seconds_of_the_game: f64, seconds_waited: f64) -> u32 {
    let gravity = FIRST_GRAVITY + GROWTH * (seconds_of_the_game - STEADY_SECONDS).max(0.0);
    ((1.0 + gravity * seconds_waited).ceil() as u32).min(Size::MAX_HEIGHT)
}

#[test]
fn a_piece_falls_further_after_two_minutes() {
    // At 160 seconds gravity is 0.02 + 40 * 0.0035 rows a frame, which is 4.8 rows in 30 frames.
    assert_eq!([10.0, 120.0, 160.0, 1e9].map(|seconds| rows_fallen(seconds, 0.5)), [2, 2, 6, 28]);
}
