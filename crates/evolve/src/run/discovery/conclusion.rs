//! What the steps at the end of a search share: its positions, its referee and its allowances.

use linesmith_discover::{Course, Positions};
use linesmith_play::{Allowance, Judge, Player};
use linesmith_sim::StreamKey;
use web_time::Instant;

use super::referee::Referee;
use crate::error::Error;
use crate::objective::Verdict;
use crate::run::budget::{FinalScore, share_of_the_time};
use crate::run::evaluation::Request;
use crate::run::scoring::{MULTIPLE_TO_SETTLE, SECONDS_FOR_A_REAL_FIGURE};

/// A polish has one more step for this many generations of the run.
const GENERATIONS_PER_STEP: u64 = 48;
const MOST_STEPS: u64 = 4;
/// For each generation of the run, the champion's score may take the pieces that one core plays in this time.
const SECONDS_PER_GENERATION: f64 = 0.75;
const MOST_SECONDS: f64 = 60.0;
/// The share of the time that is left which goes to the champion's score, and then to the start's.
pub(super) const SHARE_OF_A_SCORE: f64 = 0.25;

pub(super) struct Conclusion<'a> {
    pub(super) course: Course<'a>,
    /// From the finalists' games.
    pub(super) positions: Positions,
    pub(super) referee: Referee,
    pub(super) generations: u64,
    /// Whether its players never lose, so that games cannot tell them apart.
    pub(super) is_unbeaten: bool,
    pub(super) request: Request,
    pub(super) deadline: Option<Instant>,
    pub(super) selection_key: StreamKey,
    pub(super) score_key: StreamKey,
}

impl Conclusion<'_> {
    /// Those of one polish.
    pub(super) fn steps(&self) -> u64 {
        if self.is_unbeaten { 0 } else { (1 + self.generations / GENERATIONS_PER_STEP).min(MOST_STEPS) }
    }

    /// A player's score, with this share of the champion's pieces, and that share of the time that is left.
    pub(super) fn score(
        &mut self,
        player: &Player,
        index: u64,
        share: f64,
        share_of_time: f64,
    ) -> Result<Verdict, Error> {
        let seconds = (share * (SECONDS_PER_GENERATION * self.generations as f64).min(MOST_SECONDS))
            .max(SECONDS_FOR_A_REAL_FIGURE);
        let pieces = (self.request.final_score == FinalScore::Usual).then(|| seconds * player.pieces_in_a_second());
        let mut allowance = Allowance::default();
        allowance.deadline = share_of_the_time(self.deadline, share_of_time);
        allowance.pieces = pieces.map(|pieces| pieces as u64);
        let verdict = self.referee.score(player, self.score_key.child(index), allowance)?;
        if !self.is_unsettled(&verdict) {
            return Ok(verdict);
        }
        allowance.pieces = pieces.map(|pieces| (MULTIPLE_TO_SETTLE * pieces) as u64);
        self.referee.score(player, self.score_key.child(index), allowance)
    }

    /// Whether it is only a lower bound, and more work might give a figure.
    pub(super) fn is_unsettled(&self, verdict: &Verdict) -> bool {
        let may_settle = !self.is_unbeaten && Judge::can_estimate(self.course.game.rules()).is_ok();
        verdict.capped > 0 && may_settle && self.deadline.is_none()
    }
}
