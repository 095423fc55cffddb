//! How a run is scored: the settings that `train` and `resume` share, and that a run does not store.

use std::time::Duration;

use linesmith_contest::Tuning;
use linesmith_evolve::{Evaluator, Experiment, FinalScore, Limits, Objective, Picking, Tetris};
use linesmith_settings::{Flag, Message, flag, message, settings};

use crate::evaluator::OwnGame;
use crate::failure::Failure;
use crate::form::refuse_together;
use crate::lab::Lab;

pub const SCORE_HEADING: &str = "The final score";

settings! {
    /// How much goes into the champion's score.
    pub struct ScoreSettings {
        /// Pick the champion, but do not score it.
        no_score: bool, flag Flag::ALONE;
        /// Pick and score it in full, in at most this time [default: a share of what training took, or a second or two].
        score_seconds: f64, in 0.001..=1e9, flag Flag::taking("N");
    }
}

impl ScoreSettings {
    pub(crate) fn is_skipped(&self) -> bool {
        self.no_score == Some(true)
    }

    pub(crate) fn final_score(&self) -> Result<FinalScore, Failure> {
        refuse_together(("score_seconds", self.score_seconds.is_some()), ("no_score", self.is_skipped()))?;
        Ok(match self.score_seconds {
            Some(seconds) => FinalScore::Within(Duration::from_secs_f64(seconds)),
            None if self.is_skipped() => FinalScore::Skipped,
            None => FinalScore::Usual,
        })
    }
}

settings! {
    /// How one run's champion is picked.
    pub struct PickingSettings {
        /// Pick the champion in just this many rounds, or keep the start. A report's command has this to repeat a timed
        /// run.
        picking: Picking, flag Flag::taking("ROUNDS|start");
    }
}

const OBJECTIVES: [&str; 3] = [Experiment::TETRIS, Tuning::NAME, Evaluator::NAME];

fn no_objective(name: &str) -> Failure {
    Failure::input(message!("this program has no objective {name:?}; use tetris, contest or {}", flag("evaluator")))
}

impl OwnGame {
    /// The name of the objective that is asked for, given the one that `--objective` names.
    pub(crate) fn objective_named(&self, named: Option<String>) -> Result<Option<String>, Failure> {
        match named {
            Some(name) if !OBJECTIVES.contains(&name.trim().to_lowercase().as_str()) => Err(no_objective(&name)),
            named => Ok(named.or(self.is_given().then(|| Evaluator::NAME.into()))),
        }
    }

    pub(crate) fn objective(&self, experiment: &Experiment, lab: &Lab) -> Result<Box<dyn Objective>, Failure> {
        let refuse = |problem: Message| Err(Failure::input(problem));
        match (experiment.objective(), self.program(lab)) {
            (Evaluator::NAME, Some(program)) => {
                experiment.options().finish()?;
                check_limits_without_pieces(experiment.limits(), lab)?;
                Ok(Box::new(Evaluator::of(program, experiment)))
            }
            (Evaluator::NAME, None) => refuse(Message::either(
                "the run is scored by a command, which is never stored; give it with --evaluator",
                "the run is scored by a function or a command, which is never stored; give it as objective= or evaluator=",
            )),
            (other, Some(_)) => {
                refuse(message!("{} contradicts the run's objective, {other:?}; leave it out", flag("evaluator")))
            }
            (Experiment::TETRIS, None) => Ok(Box::new(Tetris::new(experiment, lab.judge.clone())?)),
            (Tuning::NAME, None) => Ok(Box::new(Tuning::new(experiment)?)),
            (other, None) => Err(no_objective(other)),
        }
    }
}

fn check_limits_without_pieces(limits: Limits, lab: &Lab) -> Result<(), Failure> {
    if limits.generations.or(limits.max_calls).or(limits.stagnation).is_none() && limits.seconds.is_none() {
        return Err(Failure::input(message!(
            "an evaluator counts no pieces, so {} would never stop the run; give {} or {}",
            flag("max_pieces"),
            flag("generations"),
            flag("seconds")
        )));
    }
    lab.warn_if(limits.max_pieces.is_some(), "max_pieces", "an evaluator counts no pieces");
    Ok(())
}
