//! Limits that leave a run nothing to train.

use linesmith_evolve::{Checkpoint, FinalScore, Limits, Stop};
use linesmith_settings::{Code, Diagnostic, flag_with, message};

use crate::failure::Failure;
use crate::lab::Lab;
use crate::text::{long_number, plural};

/// The further generations that are suggested.
const MORE_GENERATIONS: u64 = 10;
/// Those on the real board that are suggested to a run that has had none.
const GENERATIONS_AFTER_LOW_BOARDS: u64 = 6;

/// The total to suggest to a run that is to go on.
pub(super) fn advised_generations(run: &Checkpoint) -> u64 {
    let after_low_boards = run.experiment().low_boards().generations().saturating_add(GENERATIONS_AFTER_LOW_BOARDS);
    after_low_boards.max(run.history().len() as u64 + MORE_GENERATIONS)
}

/// Fails if the run has already spent a limit that it has just been given in place of `stored`.
/// If it is at its own limit, or at the very generation that was asked for, it is only finished, and this says so.
pub fn check_room_to_train(
    run: &Checkpoint,
    stored: Limits,
    final_score: FinalScore,
    lab: &Lab,
) -> Result<(), Failure> {
    let limits = run.experiment().limits();
    let is_only_to_be_scored = matches!(final_score, FinalScore::Within(_)) && limits == stored;
    let Some(stop) = run.limit_reached(limits).filter(|_| !is_only_to_be_scored) else { return Ok(()) };
    if stop == Stop::Collapse {
        // Its summary says what to do.
        lab.tell(Diagnostic::note(
            Code::NothingToTrain,
            "the run has collapsed too often, so there is nothing to train",
        ));
        return Ok(());
    }
    let done = run.history().len() as u64;
    let advised = advised_generations(run);
    let more_generations = flag_with("generations", advised);
    let (spent, more) = match stop {
        Stop::Time => {
            let extra = limits.seconds.unwrap_or_default();
            let more =
                message!("{extra} seconds more, ask for {}", flag_with("seconds", (run.seconds() + extra).ceil()));
            (format!("has trained for {:.1} seconds", run.seconds()), more)
        }
        Stop::Pieces => {
            let extra = limits.max_pieces.unwrap_or_default();
            let total = run.training_pieces().saturating_add(extra);
            let more =
                message!("{} pieces more, ask for {}", long_number(extra as f64), flag_with("max_pieces", total));
            (
                format!(
                    "has trained on {} pieces, not counting its final scoring",
                    long_number(run.training_pieces() as f64)
                ),
                more,
            )
        }
        Stop::Calls => {
            let (made, extra) = (run.calls_by_generation().sum::<u64>(), limits.max_calls.unwrap_or_default());
            (
                format!("has made {made} calls"),
                message!("{extra} more, ask for more generations, as in {}", more_generations),
            )
        }
        Stop::Stagnation => {
            let idle = run.stagnant_generations();
            let more = message!(
                "more patience, ask for {}",
                flag_with("stagnation", idle + limits.stagnation.unwrap_or_default())
            );
            (format!("has gone {idle} generations without a new high"), more)
        }
        Stop::Unbeaten => ("has a champion that never loses".into(), message!("more, ask for {}", more_generations)),
        _ => (
            format!("has done {done} generation{}", plural(done)),
            message!("{} more, ask for {}", advised - done, more_generations),
        ),
    };
    let problem = format!("the run {spent}, and limits are totals, so there is nothing to train");
    if limits != stored && limits.generations != Some(done) {
        let fix = message!("for {}, or finish it as it stands with {}", more, flag_with("generations", done.max(1)));
        return Err(Failure::refusal(Diagnostic::error(Code::NothingToTrain, problem).fixed_by(fix)));
    }
    lab.tell(Diagnostic::note(Code::NothingToTrain, problem).fixed_by(message!("for {}", more)));
    Ok(())
}
