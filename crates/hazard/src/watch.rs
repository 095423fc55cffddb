//! Judging a run by the weight that dies as it learns: which net to keep, and whether it has collapsed.

use serde::{Deserialize, Serialize};

use crate::trainer::Flow;

/// The fewest steps that a run is judged on. Losses take hundreds to build up.
const LEAST_STEPS: u64 = 1000;
/// The score is noisy and the average net is not, so that is kept while the score is within this factor of the best.
const SLUMP: f64 = 3.0;
/// About how much better an average net plays than a net that is learning slowly.
const AVERAGE_OVER_LATEST: f64 = 1.5;
/// A run has collapsed if it falls by this factor, or has been in a slump this many times in a row.
const FALL: f64 = 30.0;
const LONGEST_SLUMP: u32 = 6;
/// It stops at this many collapses.
const MOST_SETBACKS: u32 = 3;
/// The walkers' bins reach a little further than this. A player that lasts longer counts as never losing.
const ENDLESS: f64 = 1e24;

/// What to do after a generation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Judgement {
    /// Keep the average net as the champion.
    Keep,
    /// Go on, and leave the champion as it is.
    Wait,
    /// Go back to the champion.
    Collapsed,
}

/// A run's record. It is saved by position.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Watch {
    /// Since it was last judged.
    unjudged: Flow,
    /// Mean lines, by the latest steps and by the best.
    latest: f64,
    best: f64,
    slumps: u32,
    setbacks: u32,
}

impl Watch {
    /// A watch on a run that starts at a net of these mean lines.
    pub fn starting_at(lines: f64) -> Self {
        Self { best: lines.min(ENDLESS) / AVERAGE_OVER_LATEST, ..Self::default() }
    }

    /// Takes in a generation.
    pub fn judge(&mut self, flow: Flow) -> Judgement {
        self.unjudged.add(flow);
        let Flow { steps, deaths, lines, .. } = self.unjudged;
        if deaths > 0.0 || steps >= LEAST_STEPS {
            self.latest = if lines < deaths * ENDLESS {
                lines / deaths
            } else if lines > 0.0 {
                ENDLESS
            } else {
                0.0
            };
        }
        if steps < LEAST_STEPS {
            return if self.best == 0.0 { Judgement::Keep } else { Judgement::Wait };
        }
        self.unjudged = Flow::default();
        self.best = self.best.max(self.latest);
        if self.latest * SLUMP >= self.best {
            self.slumps = 0;
            return Judgement::Keep;
        }
        self.slumps += 1;
        if self.latest * FALL >= self.best && self.slumps < LONGEST_SLUMP {
            return Judgement::Wait;
        }
        self.slumps = 0;
        self.setbacks = (self.setbacks + 1).min(MOST_SETBACKS);
        Judgement::Collapsed
    }

    /// The mean lines of the net as it learns, which is worse than the average net.
    pub fn score(&self) -> f64 {
        self.latest
    }

    /// Whether it has never been seen to lose.
    pub fn is_unbeaten(&self) -> bool {
        self.latest >= ENDLESS
    }

    /// Whether the latest steps have left the champion as it was: they were too few to judge, or played worse.
    pub fn is_waiting(&self) -> bool {
        self.slumps > 0 || (self.unjudged.steps > 0 && self.best > 0.0)
    }

    /// How often it has collapsed.
    pub fn setbacks(&self) -> u32 {
        self.setbacks
    }

    /// Whether that is too often to go on.
    pub fn has_given_up(&self) -> bool {
        self.setbacks >= MOST_SETBACKS
    }

    /// Whether its numbers are such as a run leaves.
    pub fn is_sound(&self) -> bool {
        let Flow { steps, deaths, lines, pieces } = self.unjudged;
        [deaths, lines, self.latest, self.best].iter().all(|number| (0.0..f64::INFINITY).contains(number))
            && steps < LEAST_STEPS
            && pieces < u64::MAX / 2
            && self.slumps < LONGEST_SLUMP
            && self.setbacks <= MOST_SETBACKS
    }
}

#[cfg(test)]
mod tests {
    use super::Judgement::{Collapsed, Keep, Wait};
    use super::*;

    fn judgements(steps: u64, scores: &[f64]) -> Vec<Judgement> {
        let mut watch = Watch::default();
        scores.iter().map(|score| watch.judge(Flow { steps, deaths: 1.0 / score, lines: 1.0, pieces: 0 })).collect()
    }

    #[test]
    fn noise_keeps_the_newest_net_a_slump_keeps_the_old_and_a_fall_is_a_collapse() {
        assert_eq!(judgements(1000, &[1e3, 1e9, 5e8, 1e8, 2e9, 1e7]), [Keep, Keep, Keep, Wait, Keep, Collapsed]);
    }

    #[test]
    fn a_long_slump_is_a_collapse() {
        assert_eq!(
            judgements(1000, &[9.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0]),
            [Keep, Wait, Wait, Wait, Wait, Wait, Collapsed]
        );
    }

    #[test]
    fn short_generations_are_judged_together() {
        assert_eq!(judgements(500, &[1e30, 1e3, 1e30, 1e3, 1.0, 1.0]), [Keep, Keep, Wait, Keep, Wait, Collapsed]);
    }
}
