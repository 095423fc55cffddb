//! How a run ended, and what it gained.

use std::path::Path;

use linesmith_evolve::{Checkpoint, Experiment, Stop, Verdict, charts};
use linesmith_play::Judge;
use linesmith_settings::{Code, Diagnostic, Message, flag, flag_with, message};
use linesmith_sim::Rules;

use super::discovery;
use super::limits::advised_generations;
use super::prefilter;
use super::resumption::Resumption;
use crate::findings::SizeRow;
use crate::rounding::three_digits;
use crate::standing::{Mean, Standing};
use crate::text::{describe_weight, plural, row, shell_word, short_number, table};

/// The time that is advised for a full scoring. A net's pieces are dearer, and its replicas more often uneven.
const SECONDS_TO_SCORE: f64 = 60.0;
const SECONDS_TO_SCORE_A_NET: f64 = 600.0;
/// A win rate from fewer games can be more than 10 points out.
const ENOUGH_DUELS: u64 = 100;

/// How a run ended, and where its results are.
pub(super) struct Ending<'a> {
    pub(super) stop: Stop,
    pub(super) folder: Option<&'a Path>,
    pub(super) report: Option<&'a Path>,
    pub(super) resume: &'a Resumption,
    /// Those that a search for features has found.
    pub(super) sizes: &'a [SizeRow],
}

/// What it means that the champion is unbeaten, and what to do.
pub(super) fn never_loses(checkpoint: &Checkpoint) -> Message {
    match checkpoint.history().last().is_some_and(|last| last.capped > 0) {
        true => {
            message!(
                "the champion does not lose before the cap, so training can hardly tell it from a better player; \
                 raise {}, or train on a lower {} or with {}",
                flag("cap"),
                flag("board"),
                flag_with("aim", "points")
            )
        }
        false => {
            message!(
                "the champion does not lose under these rules, so training cannot tell it from a better player; \
                 to improve it, train on a lower {} or with {}",
                flag("board"),
                flag_with("aim", "points")
            )
        }
    }
}

/// Where a run stands that has collapsed too often, and what to do.
fn after_a_collapse(folder: Option<&Path>) -> String {
    format!(
        "training collapsed again and again, so the run has ended with its best net; to go on from that more gently: \
         linesmith train --optimizer hazard --from {} --set hazard.rate=0.0001 --set hazard.discount=0.95",
        folder.map_or("RUN".into(), shell_word)
    )
}

/// The summary, and the warnings that it holds.
pub(super) fn summary(checkpoint: &Checkpoint, ending: &Ending, judge: &Judge) -> (Message, Vec<Diagnostic>) {
    let &Ending { stop, folder, report, resume, sizes } = ending;
    let experiment = checkpoint.experiment();
    let history = checkpoint.history();
    let mut warnings = Vec::new();
    let mut effort = vec![how_far(checkpoint, stop)];
    if history.is_empty() && stop == Stop::Time {
        effort.push(message!("The time was too short for one. To train one: {}", resume.with("generations", 1.0)));
    }
    let low = experiment.low_boards().generations();
    if (1..=low).contains(&(history.len() as u64)) && stop != Stop::Unbeaten {
        effort.push(message!(
            "Its score is for the real board, but it has trained only on lower ones so far. To go on: {}",
            resume.with("generations", advised_generations(checkpoint) as f64)
        ));
    }
    let Some(champion) = checkpoint.champion() else { return (Message::joined(effort, "\n"), warnings) };

    let mut lines = match checkpoint.verdict() {
        Some(verdict) => scores(checkpoint, verdict, resume),
        None => vec![message!("The champion was not scored. To score it: {}", resume.plain())],
    };
    if stop == Stop::Collapse {
        warnings.push(Diagnostic::warning(Code::Collapse, after_a_collapse(folder)));
    } else if checkpoint.keeps_its_start() && experiment.trains_a_net() {
        let why = match checkpoint.verdict() {
            Some(_) => "The start was not clearly beaten, so it keeps its place",
            None => "The start keeps its place, as the steps so far played worse or were too few to judge",
        };
        lines.push(message!("{why}. Train for longer, or start again with a lower hazard.rate."));
    } else if checkpoint.keeps_its_start() && experiment.discovers() {
        let new = sizes
            .last()
            .map(|size| message!(" To use the new one anyway, add {}.", flag_with("terms", size.terms)))
            .unwrap_or_default();
        lines.insert(0, message!("No new player clearly beat the start, so the start is the champion.{}", new));
    } else if checkpoint.keeps_an_earlier_net() {
        lines.push("The champion is an earlier net, as the latest steps played worse or were too few to judge.".into());
    } else if checkpoint.keeps_its_start() && !history.is_empty() {
        lines.push("No candidate beat the start, so it keeps its place. Train for longer, or add features.".into());
    } else if let Some((generation, _)) = checkpoint.earlier_end() {
        lines.push(message!("The champion of generation {generation} keeps its place, as no later one did better."));
    }
    if experiment.has_candidates() && !history.is_empty() && has_learnt_nothing(checkpoint) {
        let problem = "all the candidates scored the same throughout, so nothing was learnt";
        warnings.push(Diagnostic::warning(Code::NothingToLearn, problem).fixed_by(why_scores_are_equal(checkpoint)));
    } else if checkpoint.is_unbeaten() {
        lines.push(message!("Note: {}.", never_loses(checkpoint)));
    }
    warnings.extend(prefilter::warning(checkpoint, judge));
    lines.extend(warnings.iter().map(|warning| message!("Warning: {}", warning.text())));
    if experiment.discovers() {
        // They are long, and the scores should be what is left on the screen.
        lines.insert(0, message!("{}\n", discovery::results(checkpoint, sizes)));
    } else if experiment.has_candidates() {
        let weights = experiment.features().iter().zip(champion);
        let rows: Vec<_> = weights.map(|(name, weight)| row!["", name, describe_weight(*weight)]).collect();
        lines.push(message!("\n{}", table("<<>", &rows)));
    }
    lines.push(message!("\n{}", Message::joined(&effort, "\n")));
    let Some(folder) = folder else { return (Message::joined(lines, "\n"), warnings) };
    let label = if experiment.trains_a_net() { "Net:    " } else { "Weights:" };
    lines.push(message!("{label} {}", folder.join(Checkpoint::WEIGHTS_FILE_NAME).display()));
    lines.extend(history.last().map(|_| message!("Curve:   {}", folder.join("fitness.png").display())));
    let chart = charts::sizes(checkpoint).map(|_| folder.join(Checkpoint::SIZES_FILE_NAME));
    lines.extend(chart.map(|path| message!("Sizes:   {}", path.display())));
    lines.extend(report.map(|path| message!("Report:  {}", path.display())));
    if report.is_some() {
        let watch = format!(", or see the champion play: linesmith watch {}", shell_word(folder));
        let watch = Message::either(if experiment.rules().is_some() { watch } else { ".".into() }, ".");
        lines.push(message!("\nNext, open the report in a browser{}", watch));
    }
    (Message::joined(lines, "\n"), warnings)
}

fn how_far(checkpoint: &Checkpoint, stop: Stop) -> Message {
    let pieces = match checkpoint.training_pieces() {
        0 => String::new(),
        pieces => format!(" and {} pieces of training", three_digits(pieces as f64)),
    };
    let generations = checkpoint.history().len() as u64;
    message!("Stopped by {stop}, after {generations} generation{}{pieces}.", plural(generations))
}

/// Whether no generation could tell any of its candidates apart.
pub(super) fn has_learnt_nothing(checkpoint: &Checkpoint) -> bool {
    checkpoint.history().iter().all(|row| row.best == row.worst)
}

pub(super) fn why_scores_are_equal(checkpoint: &Checkpoint) -> Message {
    match checkpoint.history().last() {
        _ if checkpoint.experiment().objective() != Experiment::TETRIS => {
            "check that the program reads the weights, and that its score depends on them".into()
        }
        Some(last) if last.capped > 0 => message!("raise {}, or use a lower {}", flag("cap"), flag("board")),
        _ => message!("use more features or more {}", flag("games")),
    }
}

fn scores(checkpoint: &Checkpoint, verdict: &Verdict, resume: &Resumption) -> Vec<Message> {
    let experiment = checkpoint.experiment();
    let against = experiment.opponent_name().map(|name| format!(" against {name}")).unwrap_or_default();
    let mut lines = vec![match describe(verdict, experiment) {
        Some(feat) => message!("The champion {feat}{against}."),
        None => "There was too little time to score the champion.".into(),
    }];

    let is_the_start = checkpoint.keeps_its_start();
    let start = checkpoint.start_verdict().filter(|_| !is_the_start);
    if let Some((start, feat)) = start.and_then(|start| Some((start, describe(start, experiment)?))) {
        let is_zero = !experiment.trains_a_net() && experiment.start().iter().all(|&weight| weight == 0.0);
        lines.push(message!("The start{} {feat}.", if is_zero { ", with all weights 0," } else { "" }));
        // Any Tetris player beats one that has no weights.
        if !is_zero || experiment.rules().is_none() {
            let standing = Standing::of(Mean::from(verdict), Mean::from(start));
            let ratio = standing.shown_ratio().map(|ratio| format!("{} times as much; ", three_digits(ratio)));
            lines.push(message!("Against the start: {}{}.", ratio.as_deref().unwrap_or_default(), standing.verdict));
        }
    }

    if experiment.rules().is_none() && !is_the_start && checkpoint.start_verdict().is_none() {
        lines.push("The starting weights could not be scored, so there is nothing to compare it with.".into());
    }

    let has_few_duels = |verdict: &Verdict| experiment.opponent().is_some() && verdict.samples < ENOUGH_DUELS;
    let is_short = |verdict: &Verdict| verdict.capped > 0 || verdict.figure.is_none() || has_few_duels(verdict);
    let falls_short = [verdict].into_iter().chain(start).any(is_short);
    if falls_short && !checkpoint.is_unbeaten() {
        let rough =
            checkpoint.rough_scores().filter(|rough| !rough.is_cut_off && !is_the_start && !experiment.plays_itself());
        lines.extend(rough.map(|rough| {
            let start = rough.start.map(|start| format!(", and the start {}", short_number(start)));
            message!(
                "When it was picked, the champion scored very roughly {}{}.",
                short_number(rough.champion),
                start.as_deref().unwrap_or_default()
            )
        }));
        let is_the_latest_net = experiment.trains_a_net() && !is_the_start && !checkpoint.keeps_an_earlier_net();
        if let Some(last) = checkpoint.history().last().filter(|_| is_the_latest_net) {
            lines
                .push(message!("As it learnt, the last generation scored very roughly {}.", short_number(last.median)));
        }
        let seconds = if experiment.trains_a_net() { SECONDS_TO_SCORE_A_NET } else { SECONDS_TO_SCORE };
        lines.push(message!(
            "A run this short has too little time for a full score. To get that: {}",
            resume.with("score_seconds", seconds)
        ));
    }
    lines
}

fn describe(verdict: &Verdict, experiment: &Experiment) -> Option<String> {
    let feat = Mean::from(verdict).as_a_feat(experiment.rules().map(Rules::aim))?;
    Some(match verdict.capped {
        0 if verdict.estimated => format!("{feat}, by the estimate"),
        0 => feat,
        capped => format!("{feat}; {capped} of its {} games were cut short, not lost", verdict.samples),
    })
}
