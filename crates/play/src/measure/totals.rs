//! Sums over whole games. They are whole numbers, so the order of adding cannot change them.

use std::ops::Range;

use linesmith_sim::{Aim, Ending, Position, Rules, StreamKey, Tally};
use serde::{Deserialize, Serialize};

use super::statistics::{Figure, t_quantile};

/// How one game stood when it ended or was cut short.
pub(super) struct Played {
    pub(super) placed: u64,
    pub(super) clears: [u64; 4],
    pub(super) lines: u64,
    pub(super) points: u64,
    pub(super) ending: Option<Ending>,
    pub(super) tally: Tally,
}

impl From<&Position> for Played {
    fn from(position: &Position) -> Self {
        Self {
            placed: position.placed(),
            clears: position.clears(),
            lines: position.lines(),
            points: position.points(),
            ending: position.ending(),
            tally: Tally::default(),
        }
    }
}

/// The whole games that are to be played. Game `n` uses the stream `key.child(n)`.
#[derive(Clone)]
pub(super) struct GameRange {
    pub(super) key: StreamKey,
    pub(super) numbers: Range<u64>,
    /// The pieces after which each is cut short.
    pub(super) cap: u64,
    /// Whether each one's scores are kept beside the sums.
    pub(super) keeps_scores: bool,
}

impl GameRange {
    /// The first `count` games, of which only the sums are kept.
    pub(super) fn first(count: u64, key: StreamKey, cap: u64) -> Self {
        Self { key, numbers: 0..count, cap, keeps_scores: false }
    }

    /// The totals before any of them is played.
    pub(super) fn no_totals(&self) -> Totals {
        Totals { keeps_scores: self.keeps_scores, ..Totals::default() }
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct GameScores {
    number: u64,
    lines: u64,
    points: u64,
    attack: u64,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Totals {
    pub(super) games: u64,
    pub(super) capped: u64,
    /// The games that reached their limit on pieces or lines.
    pub(super) finished: u64,
    /// Fatal ones included.
    pub(super) pieces: u64,
    pub(super) clears: [u64; 4],
    lines: u64,
    lines_squared: u128,
    points: u128,
    points_squared: u128,
    pub(super) tally: Tally,
    attack_squared: u128,
    keeps_scores: bool,
    /// In no order.
    scores: Vec<GameScores>,
}

impl Totals {
    pub(super) fn add_game(&mut self, number: u64, game: &Played) {
        if self.keeps_scores {
            self.scores.push(GameScores { number, lines: game.lines, points: game.points, attack: game.tally.attack });
        }
        self.add(&Self {
            games: 1,
            capped: game.ending.is_none().into(),
            finished: (game.ending == Some(Ending::Finished)).into(),
            pieces: game.placed + u64::from(game.ending == Some(Ending::ToppedOut)),
            clears: game.clears,
            lines: game.lines,
            lines_squared: u128::from(game.lines).pow(2),
            points: game.points.into(),
            points_squared: u128::from(game.points).pow(2),
            tally: game.tally,
            attack_squared: u128::from(game.tally.attack).pow(2),
            ..Self::default()
        });
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.capped += other.capped;
        self.finished += other.finished;
        self.pieces += other.pieces;
        self.clears = std::array::from_fn(|size| self.clears[size] + other.clears[size]);
        self.lines += other.lines;
        self.points += other.points;
        self.lines_squared += other.lines_squared;
        self.points_squared = self.points_squared.saturating_add(other.points_squared);
        self.tally += other.tally;
        self.attack_squared += other.attack_squared;
        self.scores.extend_from_slice(&other.scores);
    }

    /// What the aim counts in each game, in their order, if all were kept. Attack is for each piece of the length.
    pub(super) fn per_game(&self, rules: &Rules) -> Option<Vec<f64>> {
        let mut games = self.scores.clone();
        games.sort_unstable_by_key(|game| game.number);
        let score = |game: &GameScores| match rules.aim() {
            Aim::Lines => game.lines as f64,
            Aim::Points => game.points as f64,
            _ => game.attack as f64 / rules.length().unwrap_or(1) as f64,
        };
        (games.len() as u64 == self.games).then(|| games.iter().map(score).collect())
    }

    pub(super) fn lines(&self) -> Figure {
        self.figure(self.lines.into(), self.lines_squared)
    }

    pub(super) fn points(&self) -> Figure {
        self.figure(self.points, self.points_squared)
    }

    /// The rows of attack for each of a game's `length` pieces, of which those after a loss send none.
    pub(super) fn attack(&self, length: u64) -> Figure {
        let Figure { mean, interval } = self.figure(self.tally.attack.into(), self.attack_squared);
        Figure { mean: mean / length as f64, interval: interval.map(|end| end / length as f64) }
    }

    /// A t-interval on the logarithm of the mean, which suits the long right tail of game lengths.
    fn figure(&self, sum: u128, squares: u128) -> Figure {
        let count = self.games as f64;
        let mean = sum as f64 / count;
        if self.games == 1 {
            // One game shows no spread, so take its length as exponential.
            return Figure { mean, interval: [mean / -libm::log(0.025), mean / -libm::log(0.975)] };
        }
        let variance = (squares as f64 - count * mean * mean).max(0.0) / (count - 1.0);
        let reach = if sum == 0 { 0.0 } else { t_quantile(self.games - 1) * (variance / count).sqrt() / mean };
        Figure { mean, interval: [mean / libm::exp(reach), mean * libm::exp(reach)] }
    }
}
