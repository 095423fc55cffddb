//! How a run ended, and what it gained.

use std::path::Path;

use linesmith_evolve::{Checkpoint, Experiment, Stop, Verdict};

use crate::measuring::{Mean, Standing};
use crate::output::{long_number, row, shell_word, short_number, table, with_interval};

pub(super) const NEVER_LOSES: &str = "the champion does not lose under these rules, so training cannot tell it from a \
    better player; to improve it, train on a lower --board or with --aim points, or raise any --cap";

/// `resume` is the command that goes on with the run.
pub(super) fn summary(checkpoint: &Checkpoint, stop: Stop, folder: &Path, resume: &str) -> String {
    let experiment = checkpoint.experiment();
    let history = checkpoint.history();
    let pieces = match checkpoint.pieces() {
        0 => String::new(),
        pieces => format!(" and {} pieces", long_number(pieces as f64)),
    };
    let plural = if history.len() == 1 { "" } else { "s" };
    let mut lines = vec![format!("Stopped by {stop}, after {} generation{plural}{pieces}.", history.len())];
    if history.is_empty() && stop == Stop::Time {
        lines.push(format!("The time was too short for one. To train one: {resume} --generations 1"));
    }
    let Some(champion) = checkpoint.champion() else { return lines.join("\n") };

    let weights =
        experiment.features().iter().zip(champion).map(|(name, weight)| row!["", name, format!("{weight:.4}")]);
    lines.push(table("<<>", &weights.collect::<Vec<_>>()));
    match checkpoint.verdict() {
        Some(verdict) => lines.extend(scores(checkpoint, verdict, folder, resume)),
        None => lines.push(format!("The champion was not scored. To score it: {resume}")),
    }
    if champion == experiment.start() && !history.is_empty() {
        lines.push(
            "No candidate beat the start, so it keeps its place. Train for longer, or with a smaller --spread.".into(),
        );
    }
    if !history.is_empty() && history.iter().all(|row| row.best == row.worst) {
        let why = why_scores_are_equal(checkpoint);
        lines.push(format!("Warning: all the candidates scored the same throughout, so nothing was learnt; {why}."));
    } else if checkpoint.is_unbeaten() {
        lines.push(format!("Note: {NEVER_LOSES}."));
    }
    lines.push(format!("Weights: {}", folder.join(Checkpoint::WEIGHTS_FILE_NAME).display()));
    lines.extend(history.last().map(|_| format!("Curve:   {}", folder.join("fitness.png").display())));
    lines.join("\n")
}

pub(super) fn why_scores_are_equal(checkpoint: &Checkpoint) -> &'static str {
    match checkpoint.history().last() {
        _ if checkpoint.experiment().objective() != Experiment::TETRIS => {
            "check that the program reads the weights, and that its score depends on them"
        }
        Some(last) if last.capped > 0 => "raise --cap, or use a lower --board",
        _ => "use more features or more --games",
    }
}

fn scores(checkpoint: &Checkpoint, verdict: &Verdict, folder: &Path, resume: &str) -> Vec<String> {
    let experiment = checkpoint.experiment();
    let unit = experiment.unit();
    let for_a_better_score = format!("{resume} --score-seconds 60");
    let Some(champions) = describe(verdict) else {
        return vec![format!("There was too little time to score the champion. To score it: {for_a_better_score}")];
    };
    let method = if verdict.estimated { "estimated" } else { "measured" };
    let mut lines = vec![format!("Champion's mean {unit}, {method} on fresh seeds: {champions}")];

    let start = checkpoint.start_verdict().filter(|_| checkpoint.champion() != Some(experiment.start()));
    if let Some((start, starts)) = start.zip(start.and_then(describe)) {
        let is_zero = experiment.start().iter().all(|&weight| weight == 0.0);
        lines.push(format!("The start's{}: {starts}", if is_zero { " (zero weights)" } else { "" }));
        let standing = Standing::of(Mean::from(verdict), Mean::from(start));
        let ratio = standing.ratio.map(|ratio| format!("{} times as much; ", short_number(ratio.mean)));
        lines.push(format!("Against the start: {}{}.", ratio.unwrap_or_default(), standing.verdict));
    }
    if verdict.capped > 0 && !checkpoint.is_unbeaten() {
        lines.push(format!(
            "To measure it for longer: linesmith eval {}",
            shell_word(&folder.join(Checkpoint::FILE_NAME))
        ));
    }
    lines
}

fn describe(verdict: &Verdict) -> Option<String> {
    let figure = verdict.figure?;
    Some(match verdict.capped {
        0 => with_interval(figure),
        capped => {
            format!(
                "at least {}; a lower bound, as {capped} of {} games were capped",
                long_number(figure.mean),
                verdict.samples
            )
        }
    })
}
