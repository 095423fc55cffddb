//! How wide the beam is.

use std::time::Duration;

use web_time::Instant;

/// The widest beam. It takes under 1 GB.
pub const MAX_WIDTH: usize = 1_000_000;
/// The narrowest that a lack of time can make it.
const LEAST_WIDTH: usize = 32;
/// The share of the measured cost that is remembered from one layer to the next.
const MEMORY: f64 = 0.99;
/// The search aims for this share of its time, less these seconds for writing the record and replaying it.
const SHARE_OF_TIME: f64 = 0.995;
const SECONDS_TO_FINISH: f64 = 0.4;

/// How hard to search.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum SearchSize {
    /// As widely as fits in this time.
    Time(Duration),
    /// With about this many boards, which makes the result repeatable.
    Width(usize),
}

/// Sets each layer's width so that the remaining layers fit the remaining time.
pub(super) struct Pacer {
    effort: SearchSize,
    started: Instant,
    last: Instant,
    /// What recent layers took, and the boards in them. They start as a guess at the rate.
    seconds: f64,
    boards: f64,
}

impl Pacer {
    pub(super) fn new(effort: SearchSize) -> Self {
        Self { effort, started: Instant::now(), last: Instant::now(), seconds: 1e-3, boards: 1e3 }
    }

    /// Call before each layer, with the boards that the last one left.
    pub(super) fn width(&mut self, boards: usize, layers_left: usize) -> usize {
        let total = match self.effort {
            SearchSize::Width(width) => return width.clamp(1, MAX_WIDTH),
            SearchSize::Time(total) => total,
        };
        let spent = std::mem::replace(&mut self.last, Instant::now()).elapsed().as_secs_f64();
        self.seconds = MEMORY * self.seconds + spent;
        self.boards = MEMORY * self.boards + boards as f64;
        let left = SHARE_OF_TIME * total.as_secs_f64() - SECONDS_TO_FINISH - self.started.elapsed().as_secs_f64();
        ((left / layers_left.max(1) as f64 * self.boards / self.seconds) as usize).clamp(LEAST_WIDTH, MAX_WIDTH)
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        matches!(self.effort, SearchSize::Time(total) if self.started.elapsed() >= total)
    }
}
