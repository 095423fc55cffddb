//! What linesmith expects of a player in the user's game.

use std::time::Duration;

use linesmith_play::{Allowance, Player};
use linesmith_sim::{Purpose, StreamKey};
use web_time::Instant;

use crate::failure::Failure;
use crate::lab::Lab;
use crate::standing::{Mean, Standing};

const PRECISION: f64 = 0.03;
/// A prediction takes at most about as many pieces as one core plays in this time.
const MOST_SECONDS: f64 = 10.0;
/// A search can be far slower than that allows for, so a command that has a limit on time waits no longer than this.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// Measures players on pieces that no training has used.
#[derive(Debug, Clone, Copy)]
pub struct Predictor {
    pub seed: u64,
    /// Whether the command has a limit on time, so that the clock may cut a prediction short too.
    pub is_timed: bool,
}

impl Predictor {
    pub fn mean_of(self, player: &Player, lab: &Lab) -> Result<Mean, Failure> {
        let _progress = lab.progress("predicting its lines");
        let mut allowance = Allowance::default();
        allowance.pieces = Some((MOST_SECONDS * player.pieces_in_a_second()) as u64);
        allowance.deadline = self.is_timed.then(|| Instant::now() + LONGEST_WAIT);
        let key = StreamKey::new(self.seed, Purpose::Test);
        Ok(Mean::from(&lab.judge.clone().within(allowance).measure(player, key, PRECISION)?))
    }
}

impl Mean {
    /// The mean, unless it is only a lower bound.
    pub(crate) fn known(self) -> Option<f64> {
        self.figure.filter(|_| !self.is_capped).map(|figure| figure.mean)
    }
}

/// A player's mean lines with its old weights and with new ones.
#[derive(Clone, Copy)]
pub struct Gain {
    pub before: Mean,
    pub after: Mean,
}

impl Gain {
    /// Whether the new ones are better by more than chance.
    pub fn is_significant(self) -> bool {
        let standing = Standing::of(self.after, self.before);
        standing.real == Some(true) && self.rises()
    }

    fn rises(self) -> bool {
        self.after.figure.zip(self.before.figure).is_some_and(|(after, before)| after.mean > before.mean)
    }
}
