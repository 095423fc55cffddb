//! Limits that leave a run nothing to train.

use linesmith_evolve::{Checkpoint, Limits, Stop};

use crate::failure::Failure;
use crate::output::{long_number, note, plural};

/// The further generations that are suggested.
const MORE_GENERATIONS: u64 = 10;

/// Fails if the run has already spent a limit that it has just been given in place of `stored`.
/// If it is at its own limit, or at the very generation that was asked for, it is only finished, and this says so.
pub fn check_room_to_train(run: &Checkpoint, stored: Limits) -> Result<(), Failure> {
    let limits = run.experiment().limits();
    let Some(stop) = run.limit_reached(limits) else { return Ok(()) };
    if stop == Stop::Collapse {
        // Its summary says what to do.
        note("note: the run has collapsed too often, so there is nothing to train");
        return Ok(());
    }
    let done = run.history().len() as u64;
    let more_generations = format!("--generations {}", done + MORE_GENERATIONS);
    let (spent, more) = match stop {
        Stop::Time => {
            let extra = limits.seconds.unwrap_or_default();
            let more = format!("{extra} seconds more, ask for --seconds {}", (run.seconds() + extra).ceil());
            (format!("has trained for {:.1} seconds", run.seconds()), more)
        }
        Stop::Pieces => {
            let extra = limits.max_pieces.unwrap_or_default();
            let total = run.training_pieces().saturating_add(extra);
            let more = format!("{} pieces more, ask for --max-pieces {total}", long_number(extra as f64));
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
                format!("{extra} more, ask for more generations, as in {more_generations}"),
            )
        }
        Stop::Stagnation => {
            let idle = run.stagnant_generations();
            let more = format!("more patience, ask for --stagnation {}", idle + limits.stagnation.unwrap_or_default());
            (format!("has gone {idle} generations without a new high"), more)
        }
        Stop::Unbeaten => ("has a champion that never loses".into(), format!("more, ask for {more_generations}")),
        _ => (
            format!("has done {done} generation{}", plural(done)),
            format!("{MORE_GENERATIONS} more, ask for {more_generations}"),
        ),
    };
    let message = format!("the run {spent}, and limits are totals, so there is nothing to train; for {more}");
    if limits != stored && limits.generations != Some(done) {
        return Err(Failure::Input(format!("{message}, or finish it as it stands with --generations {}", done.max(1))));
    }
    note(format!("note: {message}"));
    Ok(())
}
