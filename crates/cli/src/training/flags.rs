//! The flags that `train` and `resume` share, and that a run does not store.

use std::time::Duration;

use clap::Args;
use linesmith_contest::Tuning;
use linesmith_evolve::{Evaluator, Experiment, FinalScore, Limits, Objective, Picking, Tetris};

use crate::context::Context;
use crate::evaluator::EvaluatorFlags;
use crate::failure::Failure;
use crate::flags::seconds;
use crate::output::warn_if;

#[derive(Args)]
#[command(next_help_heading = "The final score")]
pub struct ScoreFlags {
    /// Pick the champion, but do not score it
    #[arg(long)]
    pub no_score: bool,
    /// Pick and score it in full, in at most this time [default: a share of what training took, or a second or two]
    #[arg(long, value_name = "N", value_parser = seconds, conflicts_with = "no_score")]
    score_seconds: Option<f64>,
}

impl ScoreFlags {
    pub fn final_score(&self) -> FinalScore {
        match self.score_seconds {
            Some(seconds) => FinalScore::Within(Duration::from_secs_f64(seconds)),
            None if self.no_score => FinalScore::Skipped,
            None => FinalScore::Usual,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "The final score")]
pub struct PickingFlag {
    /// Pick the champion in just this many rounds, or keep the start. A report's command has this to repeat a timed run
    #[arg(long, value_name = "ROUNDS|start")]
    pub picking: Option<Picking>,
}

const OBJECTIVES: [&str; 3] = [Experiment::TETRIS, Tuning::NAME, Evaluator::NAME];

fn no_objective(name: &str) -> Failure {
    Failure::Input(format!("this program has no objective {name:?}; use tetris, contest or --evaluator"))
}

impl EvaluatorFlags {
    /// The name of the objective that the flags ask for, given the one that `--objective` names.
    pub fn objective_named(&self, named: Option<String>) -> Result<Option<String>, Failure> {
        match named {
            Some(name) if !OBJECTIVES.contains(&name.trim().to_lowercase().as_str()) => Err(no_objective(&name)),
            named => Ok(named.or(self.is_given().then(|| Evaluator::NAME.into()))),
        }
    }

    pub fn objective(&self, experiment: &Experiment, context: &Context) -> Result<Box<dyn Objective>, Failure> {
        let refuse = |problem: String| Err(Failure::Input(problem));
        match (experiment.objective(), self.program()) {
            (Evaluator::NAME, Some(program)) => {
                experiment.options().finish()?;
                check_limits_without_pieces(experiment.limits())?;
                Ok(Box::new(Evaluator::of(program, experiment)))
            }
            (Evaluator::NAME, None) => {
                refuse("the run is scored by a command, which is never stored; give it with --evaluator".into())
            }
            (other, Some(_)) => refuse(format!("--evaluator contradicts the run's objective, {other:?}; leave it out")),
            (Experiment::TETRIS, None) => Ok(Box::new(Tetris::new(experiment, context.judge.clone())?)),
            (Tuning::NAME, None) => Ok(Box::new(Tuning::new(experiment)?)),
            (other, None) => Err(no_objective(other)),
        }
    }
}

fn check_limits_without_pieces(limits: Limits) -> Result<(), Failure> {
    if limits.generations.or(limits.max_calls).or(limits.stagnation).is_none() && limits.seconds.is_none() {
        return Err(Failure::Input(
            "an evaluator counts no pieces, so --max-pieces would never stop the run; give --generations or --seconds"
                .into(),
        ));
    }
    warn_if(limits.max_pieces.is_some(), "max_pieces", "an evaluator counts no pieces");
    Ok(())
}
