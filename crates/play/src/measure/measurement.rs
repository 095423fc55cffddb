//! What measuring a player gives.

use linesmith_settings::{Code, Diagnostic, Message, choice};
use linesmith_sim::{Aim, Rules, Tally};

use super::statistics::Figure;
use super::totals::Totals;

choice! {
    /// How a player is measured.
    pub enum Method as "method" {
        /// By playing whole games.
        Games = "games",
        /// By the splitting estimate.
        Estimate = "estimate",
    }
}

/// How well a player does.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Measurement {
    /// How it was measured.
    pub method: Method,
    /// Mean lines a game: a lower bound if games were capped, and `None` if unresolved.
    pub lines: Option<Figure>,
    /// Mean points a game, under that aim.
    pub points: Option<Figure>,
    /// Rows of attack a piece, under the aims attack and wins.
    /// The pieces that a lost game did not reach count too, with no attack.
    pub attack: Option<Figure>,
    /// Under those aims, the attack, the spins and the perfect clears of all the games.
    pub tally: Option<Tally>,
    /// Why there is no figure, if so.
    pub unresolved: Option<Diagnostic>,
    /// The games played, or the estimate's replicas.
    pub samples: u64,
    /// The pieces simulated in all.
    pub pieces: u64,
    /// The games that were cut short.
    pub capped: u64,
    /// The games that reached their limit on pieces or lines.
    pub finished: u64,
    /// The clears of 1 to 4 rows, in all the games.
    pub clears: Option<[u64; 4]>,
    /// Each game's score in their order, from a judge that [keeps them](crate::Judge::keeping_scores).
    pub per_game: Option<Vec<f64>>,
    /// Whether its [`Allowance`](crate::Allowance) made it do less than it would have.
    pub ran_out: bool,
    /// The games that were played in place of an unresolved estimate, by a judge with an allowance.
    pub whole_games: Option<Box<Measurement>>,
    /// Why the estimate was unresolved, where these games were picked in its place.
    pub why_not_estimated: Option<Diagnostic>,
}

impl Measurement {
    /// The figure that the player is judged by: points or attack under those aims, else lines.
    pub fn score(&self) -> Option<Figure> {
        self.points.or(self.attack).or(self.lines)
    }

    /// What the score is at least, where games were capped or stand in for the estimate: the low end of their interval.
    pub fn lower_bound(&self) -> Option<f64> {
        let games = self.whole_games.as_deref().or((self.capped > 0).then_some(self))?;
        games.score().map(|score| score.interval[0])
    }

    /// The share of the lines that were cleared four at a time, in whole games that cleared any.
    pub fn tetris_rate(&self) -> Option<f64> {
        let clears = self.clears?;
        let lines: u64 = (1..).zip(clears).map(|(rows, count)| rows * count).sum();
        (lines > 0).then(|| (4 * clears[3]) as f64 / lines as f64)
    }

    /// The share of the games that reached their limit, under any aim but lines.
    pub fn finished_share(&self) -> Option<f64> {
        self.points.or(self.attack).map(|_| self.finished as f64 / self.samples as f64)
    }

    pub(super) fn of_games(totals: &Totals, rules: &Rules) -> Self {
        let has_games = totals.games > 0;
        let length = rules.length().filter(|_| has_games && matches!(rules.aim(), Aim::Attack | Aim::Wins));
        Self {
            method: Method::Games,
            lines: has_games.then(|| totals.lines()),
            points: (has_games && rules.aim() == Aim::Points).then(|| totals.points()),
            attack: length.map(|length| totals.attack(length)),
            tally: length.map(|_| totals.tally),
            unresolved: (!has_games).then(|| unresolved("the time ran out within the first few moves", "allow more")),
            samples: totals.games,
            pieces: totals.pieces,
            capped: totals.capped,
            finished: totals.finished,
            clears: Some(totals.clears),
            per_game: totals.per_game(rules),
            ran_out: false,
            whole_games: None,
            why_not_estimated: None,
        }
    }
}

/// Why a measurement has no figure, and what would give it one.
pub(super) fn unresolved(cause: impl Into<Message>, fix: &str) -> Diagnostic {
    Diagnostic::info(Code::Unresolved, cause).fixed_by(fix)
}
