//! Training a run while telling the user how it goes, and how it ended.

use std::collections::HashSet;
use std::path::Path;

use linesmith_evolve::{Checkpoint, Error, Evaluator, Event, Objective, Run, Stop};

use crate::context::Context;
use crate::failure::Failure;
use crate::output::{long_number, note, print, row, shell_word, short_number, table, with_interval};
use crate::progress::Progress;

const WEIGHTS: &str = "weights.json";

/// Trains `run`, which is kept in `folder`, to its limit or an interrupt.
pub fn drive(mut run: Run, folder: &Path, objective: &dyn Objective, context: &Context) -> Result<(), Failure> {
    let experiment = run.checkpoint().experiment().clone();
    note(format!(
        "Training {} weights by {}, population {}, seed {}, in {}",
        experiment.features().len(),
        experiment.optimizer(),
        experiment.population(),
        experiment.seed(),
        folder.display()
    ));
    if let Ok(player) = experiment.player(experiment.start()) {
        note(format!("Rules: {}", player.rules()));
    }

    let progress = Progress::bar("starting", share_done(run.checkpoint()).unwrap_or(0.0), &context.monitor);
    let mut show_progress = |event, checkpoint: &Checkpoint| {
        if event == Event::Generation {
            progress.update(status(checkpoint), share_done(checkpoint));
        }
    };
    // A file is tried again and again, so each warning is given once, and once more if it holds to the end.
    let mut warned = HashSet::new();
    let mut unwritten_weights = None;
    let mut warn = |event, error: Error| {
        if event == Event::Stopped && matches!(&error, Error::Write { path, .. } if path.ends_with(WEIGHTS)) {
            unwritten_weights = Some(error);
        } else if event == Event::Stopped {
            progress.note(format!("warning: {error}; linesmith resume {} writes it again", shell_word(folder)));
        } else if warned.insert(error.to_string()) {
            progress.note(format!("warning: {error}; training goes on"));
        }
    };
    let outcome = run.train_observed(objective, &context.monitor, &mut [&mut show_progress], &mut warn);
    drop(progress);
    // The weights are the result. A script must not go on with old ones.
    let outcome = outcome.and_then(|stop| unwritten_weights.map_or(Ok(stop), Err));

    let checkpoint = run.checkpoint();
    if let Ok(Stop::Interrupted) | Err(_) = outcome {
        let flag = if experiment.objective() == Evaluator::NAME { " --evaluator COMMAND" } else { "" };
        note(format!("The finished generations are saved. To go on:\n  linesmith resume {}{flag}", shell_word(folder)));
    }
    match outcome? {
        Stop::Interrupted => Err(Failure::Interrupted),
        stop => print(summary(checkpoint, stop, folder)),
    }
}

fn status(checkpoint: &Checkpoint) -> String {
    let Some(last) = checkpoint.history().last() else { return String::new() };
    let capped = if last.capped > 0 { format!(", {} capped", last.capped) } else { String::new() };
    format!(
        "generation {} | best {}, median {}{capped}",
        last.number,
        short_number(last.best),
        short_number(last.median)
    )
}

/// How near the run is to its nearest limit.
fn share_done(checkpoint: &Checkpoint) -> Option<f64> {
    let limits = checkpoint.experiment().limits();
    let shares = [
        limits.generations.map(|limit| checkpoint.history().len() as f64 / limit as f64),
        limits.max_pieces.map(|limit| checkpoint.pieces() as f64 / limit as f64),
        limits.seconds.map(|limit| checkpoint.seconds() / limit),
    ];
    shares.into_iter().flatten().reduce(f64::max)
}

fn summary(checkpoint: &Checkpoint, stop: Stop, folder: &Path) -> String {
    let experiment = checkpoint.experiment();
    let generations = checkpoint.history().len();
    let pieces = if checkpoint.pieces() > 0 {
        format!(" and {} pieces", long_number(checkpoint.pieces() as f64))
    } else {
        String::new()
    };
    let mut lines = vec![format!("Stopped by {stop}, after {generations} generations{pieces}.")];
    let (Some(champion), Some(verdict)) = (checkpoint.champion(), checkpoint.verdict()) else {
        return format!(
            "{}\nThere is no champion yet. To go on: linesmith resume {} --seconds N",
            lines[0],
            shell_word(folder)
        );
    };
    let rows: Vec<_> = experiment
        .features()
        .iter()
        .zip(champion)
        .map(|(name, weight)| row!["", name, format!("{weight:.4}")])
        .collect();
    lines.push(table("<<>", &rows));
    lines.push(match verdict.figure {
        Some(figure) => {
            let method = if verdict.estimated { "estimated" } else { "measured" };
            let capped = if verdict.capped > 0 {
                format!("; a lower bound, as {} games were capped", verdict.capped)
            } else {
                String::new()
            };
            format!("Champion's mean {}, {method} on fresh seeds: {}{capped}", experiment.unit(), with_interval(figure))
        }
        None => "The champion loses too rarely to be scored; try a lower board, or the points aim.".into(),
    });
    lines.push(format!(
        "Weights: {}\nCurve:   {}",
        folder.join(WEIGHTS).display(),
        folder.join("fitness.png").display()
    ));
    lines.join("\n")
}
