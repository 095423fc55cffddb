//! How much the end of a run may spend on picking and scoring its champion.

use std::time::Duration;

use web_time::Instant;

use super::checkpoint::Checkpoint;
use super::stop::Stop;

/// The final evaluation's share of the work that training took, and of a run's limit on seconds.
pub(super) const SHARE_OF_THE_WORK: f64 = 0.4;
const SHARE_OF_THE_TIME: f64 = 0.25;
/// Where time stopped the run, the work is sized to end a little before the time does.
const SHARE_OF_THE_WORK_WHEN_TIMED: f64 = 0.22;
/// Nobody minds this wait, however short the run was.
const LEAST_TIME: Duration = Duration::from_secs(2);
/// A run that stopped before its first generation counts as this many measurements of its start.
const MEASUREMENTS_OF_AN_UNTRAINED_RUN: f64 = 8.0;

/// How much goes into scoring the champion at the end of a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FinalScore {
    /// A share of what training took, or a second or two if that gives no real figure.
    Usual,
    /// The champion is picked, and not scored.
    Skipped,
    /// All that picking and scoring need, within this time. A run that was scored is scored again. It keeps whichever
    /// result rests on more, unless its objective [can change](crate::Objective::can_change).
    Within(Duration),
}

/// What the final evaluation may still spend. Work is counted in measurements of one contender at the run's effort.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub(super) measurements: f64,
    pub(super) pieces_per_measurement: f64,
    pub(super) deadline: Option<Instant>,
}

impl Budget {
    /// The part that is this share of it.
    pub(super) fn share(&self, share: f64) -> Self {
        Self { measurements: share * self.measurements, deadline: share_of_the_time(self.deadline, share), ..*self }
    }

    /// Takes off pieces where the objective counts them, and else measurements.
    pub(super) fn spend(&mut self, pieces: u64, measurements: f64) {
        let counts_pieces = self.pieces_per_measurement > 0.0;
        let spent = if counts_pieces { pieces as f64 / self.pieces_per_measurement } else { measurements };
        self.measurements = (self.measurements - spent).max(0.0);
    }
}

/// When this share of the time that is left until `deadline` will be over.
pub(super) fn share_of_the_time(deadline: Option<Instant>, share: f64) -> Option<Instant> {
    let now = Instant::now();
    deadline.map(|end| now + end.saturating_duration_since(now).mul_f64(share))
}

/// When a final evaluation that begins now must be over.
pub(super) fn final_deadline(run: &Checkpoint, final_score: FinalScore) -> Option<Instant> {
    let usual_time = |seconds: f64| Duration::from_secs_f64(SHARE_OF_THE_TIME * seconds).max(LEAST_TIME);
    let time = match final_score {
        FinalScore::Within(time) => Some(time),
        _ => run.experiment.limits.seconds.map(usual_time),
    };
    time.and_then(|time| Instant::now().checked_add(time))
}

pub(super) fn final_budget(run: &Checkpoint, stop: Stop, final_score: FinalScore, deadline: Option<Instant>) -> Budget {
    let effort = run.progress.effort;
    let cost = run.cost_after(0);
    // Version 1 of a checkpoint's progress does not hold a contender's pieces, so the mean candidate's stand in.
    let is_unknown = run.progress.contender_pieces == 0.0 && cost.efforts > 0.0;
    let contender_pieces = if is_unknown { cost.pieces as f64 / cost.efforts } else { run.progress.contender_pieces };
    let trained = match run.history.is_empty() {
        true => MEASUREMENTS_OF_AN_UNTRAINED_RUN,
        false => cost.in_measurements(contender_pieces, effort),
    };
    let share = if stop == Stop::Time { SHARE_OF_THE_WORK_WHEN_TIMED } else { SHARE_OF_THE_WORK };
    let measurements = if matches!(final_score, FinalScore::Within(_)) { f64::INFINITY } else { share * trained };
    Budget { measurements, pieces_per_measurement: effort * contender_pieces, deadline }
}

/// About the pieces that one core plays in a second in this run's game, or 0 for another objective.
pub(super) fn pieces_in_a_second(run: &Checkpoint) -> f64 {
    run.experiment.player.as_ref().map_or(0.0, |player| player.pieces_in_a_second())
}
