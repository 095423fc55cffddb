//! The games of a log, and how long they lasted.

use linesmith_sim::Size;

use super::moves::CELLS_IN_A_PIECE;
use super::turn::{Sequel, Turn};

/// A game is not lost on a stack that is more than this many rows below the top of its grid.
const MOST_ROWS_TO_SPARE: u32 = 7;
/// A grid of more rows than this has a board of the standard height, and a hidden part.
const MOST_ROWS_IN_PLAY: u32 = 26;
/// Fewer games than this do not show how much games vary. Their lengths are then taken to be exponential.
const GAMES_FOR_A_SPREAD: usize = 10;
/// A prediction disagrees with the games if it is further off than this factor, and than this many standard errors.
const CLOSE_ENOUGH: f64 = 1.2;
const STANDARD_ERRORS: f64 = 2.6;
/// With no game lost, it disagrees if it expects this many to have been.
const MOST_EXPECTED_LOSSES: f64 = 5.0;

/// What the games of a log came to.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Games {
    /// The lines of each game that was lost.
    pub lost: Vec<u64>,
    /// The games that were stopped before that, not counting one that the log ends in.
    pub stopped: usize,
    /// The lines of all the games, those included.
    pub lines: u64,
    /// The times that garbage rose, or that a game started on some.
    pub garbage: usize,
    /// The turns that follow from the one before in no known way.
    pub breaks: usize,
    /// The last turn of each lost game.
    pub(crate) last_turns: Vec<usize>,
}

impl Games {
    pub(super) fn of(turns: &[Turn], size: Size) -> Self {
        let highest = turns.iter().map(|turn| turn.board.max_height()).max().unwrap_or(0);
        let top = if size.height() > MOST_ROWS_IN_PLAY { Size::STANDARD.height() } else { size.height() };
        let mut games = Self::default();
        let mut lines = 0;
        for (index, turn) in turns.iter().enumerate() {
            lines += u64::from(turn.lines(size));
            let height = turn.board.max_height();
            let is_high = height + CELLS_IN_A_PIECE >= highest && height + MOST_ROWS_TO_SPARE >= top;
            let is_lost = match turn.sequel {
                Sequel::Move | Sequel::Garbage | Sequel::Break => {
                    games.garbage += usize::from(turn.sequel == Sequel::Garbage);
                    games.breaks += usize::from(turn.sequel == Sequel::Break);
                    continue;
                }
                Sequel::NewGame => is_high,
                // A log may end anywhere, so its last board must look like those on which the other games were lost.
                Sequel::EndOfLog => {
                    let is_no_higher = |&&last: &&usize| turns[last].board.max_height() <= height;
                    is_high && 4 * games.last_turns.iter().filter(is_no_higher).count() > games.last_turns.len()
                }
            };
            if is_lost {
                games.lost.push(lines);
                games.last_turns.push(index);
            }
            games.stopped += usize::from(!is_lost && turn.sequel == Sequel::NewGame);
            games.garbage +=
                usize::from(turns.get(index + 1).is_some_and(|next| next.board.cells() > CELLS_IN_A_PIECE));
            games.lines += std::mem::take(&mut lines);
        }
        games
    }

    /// The mean lines of a game. Where some were stopped, it is all the lines for each game that was lost.
    pub fn mean(&self) -> Option<f64> {
        let lines = if self.stopped == 0 { self.lost.iter().sum() } else { self.lines };
        (!self.lost.is_empty()).then(|| lines as f64 / self.lost.len() as f64)
    }

    /// The standard error of the logarithm of that mean.
    fn relative_error(&self) -> f64 {
        let (count, mean) = (self.lost.len() as f64, self.mean().unwrap_or(0.0));
        if self.lost.len() < GAMES_FOR_A_SPREAD || self.stopped > 0 || mean == 0.0 {
            return count.sqrt().recip();
        }
        let squares: f64 = self.lost.iter().map(|&lines| (lines as f64 - mean).powi(2)).sum();
        (squares / (count - 1.0) / count).sqrt() / mean
    }

    /// The mean's 95% interval.
    pub fn interval(&self) -> Option<[f64; 2]> {
        let reach = libm::exp(2.0 * self.relative_error());
        self.mean().map(|mean| [mean / reach, mean * reach])
    }

    /// Whether they are too long or too short for a player with this mean.
    pub fn disagree_with(&self, predicted: f64) -> bool {
        match self.mean() {
            // One line is added to each, as a player may clear next to none.
            Some(mean) => {
                let distance = libm::log((mean + 1.0) / (predicted + 1.0)).abs();
                distance > libm::log(CLOSE_ENOUGH).max(STANDARD_ERRORS * self.relative_error() * mean / (mean + 1.0))
            }
            None => self.lines as f64 > MOST_EXPECTED_LOSSES * (predicted + 1.0),
        }
    }
}
