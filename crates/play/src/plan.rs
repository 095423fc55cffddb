//! How far a piece of work has come, and how long the rest should take.

use std::fmt;
use std::time::Duration;

use web_time::Instant;

/// What progress is counted in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Whole games.
    Games,
    /// Replicas of the estimate.
    Replicas,
    /// Candidates, each given a quick estimate.
    Candidates,
    /// Calls of an objective's function or command.
    Calls,
    /// Steps of the ensemble that a net learns from, or of a search for features.
    Steps,
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Games => "games",
            Self::Replicas => "replicas",
            Self::Candidates => "candidates",
            Self::Calls => "calls",
            Self::Steps => "steps",
        })
    }
}

/// How far the work in hand has come.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// What is counted.
    pub unit: Unit,
    /// How many are done.
    pub done: u64,
    /// How many are planned. The estimate may plan more when it has seen these.
    pub total: u64,
    /// About how long the rest will take, once there is anything to go by.
    pub time_left: Option<Duration>,
}

#[derive(Debug)]
pub(crate) struct WorkPlan {
    pub(crate) unit: Unit,
    pub(crate) done: u64,
    total: u64,
    started: Instant,
    done_before: u64,
    pieces_before: u64,
    pieces_to_come: u64,
    deadline: Option<Instant>,
}

impl WorkPlan {
    pub(crate) fn new(
        unit: Unit,
        [done, total]: [u64; 2],
        [pieces_before, pieces_to_come]: [u64; 2],
        deadline: Option<Instant>,
    ) -> Self {
        Self { unit, done, total, started: Instant::now(), done_before: done, pieces_before, pieces_to_come, deadline }
    }

    /// `pieces` is the monitor's count.
    pub(crate) fn status(&self, pieces: u64) -> Option<Status> {
        let Self { unit, done, total, .. } = *self;
        (done < total).then(|| Status { unit, done, total, time_left: self.time_left(pieces, Instant::now()) })
    }

    fn time_left(&self, pieces: u64, now: Instant) -> Option<Duration> {
        let at_the_pace_so_far = |behind: u64, ahead: u64| {
            let seconds = (now - self.started).as_secs_f64() * ahead as f64 / behind as f64;
            Duration::try_from_secs_f64(seconds).ok().filter(|_| ahead > 0)
        };
        let played = pieces.saturating_sub(self.pieces_before);
        let by_units = at_the_pace_so_far(self.done - self.done_before, self.total - self.done);
        let by_pieces = at_the_pace_so_far(played, self.pieces_to_come.saturating_sub(played));
        // Games are played side by side, so few end early on, and their caps bound what is left.
        let by_pieces = by_pieces.filter(|_| by_units.is_none() || self.unit == Unit::Games);
        let by_deadline = self.deadline.map(|deadline| deadline.saturating_duration_since(now));
        [by_units, by_pieces, by_deadline].into_iter().flatten().min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_left_goes_by_units_then_by_pieces_and_never_past_the_deadline() {
        let mut plan = WorkPlan::new(Unit::Replicas, [2, 10], [1000, 500], None);
        let now = plan.started + Duration::from_secs(6);
        let seconds = |plan: &WorkPlan, pieces| plan.time_left(pieces, now).map(|left| left.as_secs());
        assert_eq!([seconds(&plan, 1000), seconds(&plan, 1100), seconds(&plan, 1600)], [None, Some(24), None]);
        plan.done = 4;
        assert_eq!(seconds(&plan, 1400), Some(18));
        plan.deadline = Some(now + Duration::from_secs(7));
        assert_eq!(seconds(&plan, 1400), Some(7));
    }
}
