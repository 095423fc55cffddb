//! Noticing a net that has never learnt. It has no best to fall from, so it is held against its own prefilter.

use linesmith_evolve::Checkpoint;
use linesmith_play::{Judge, Player};
use linesmith_settings::{Code, Diagnostic};
use linesmith_sim::{Purpose, StreamKey};

use crate::standing::Mean;

/// The prefilter plays this many games of at most this many pieces, which takes a moment.
const GAMES: u64 = 30;
const CAP: u64 = 10_000;
/// Those games cannot show that the prefilter outlasts a net of more lines than this.
const MOST_LINES: f64 = 5_000.0;

/// A warning, if the run's scored net clearly loses sooner than the weighted sum that makes its shortlist.
pub(super) fn warning(checkpoint: &Checkpoint, judge: &Judge) -> Option<Diagnostic> {
    let experiment = checkpoint.experiment();
    let verdict = checkpoint.verdict().filter(|verdict| experiment.trains_a_net() && verdict.capped == 0)?;
    let [_, at_most] = verdict.figure.filter(|figure| figure.mean < MOST_LINES)?.interval;

    let net = checkpoint.player().ok()?;
    let prefilter = Player::new(net.weights().clone(), net.rules().clone()).ok()?;
    let games = judge.games(&prefilter, StreamKey::new(experiment.seed(), Purpose::Test), GAMES, CAP).ok()?;
    let [at_least, _] = games.lines?.interval;
    let lines = Mean::from(&games).describe().filter(|_| at_least > at_most)?;
    let problem = format!("the net plays worse than its prefilter alone, whose mean lines are {lines}");
    Some(
        Diagnostic::warning(Code::Collapse, problem)
            .fixed_by("train for longer, or start again with a lower hazard.rate"),
    )
}
