//! The chart of groups of runs, each averaged over its seeds.

use linesmith_chart::{Chart, Mark, extent};

use super::labels::groups_of_curves;
use super::runs::{Axis, of_runs, stride, work_of};
use crate::error::Error;
use crate::run::{Checkpoint, Generation};

/// Runs that differ only in seed and limits, averaged: the mean of their medians (geometric where all are
/// above 0) and their range, for as many generations as all have. A dot gives their champions' mean score.
pub fn averaged(runs: &[&Checkpoint], axis: Axis) -> Result<Chart, Error> {
    let groups = groups_of_curves(&runs.iter().map(|run| run.experiment()).collect::<Vec<_>>());
    let members = |indices: Vec<usize>| indices.into_iter().map(|index| runs[index]).collect();
    of_groups(&groups.into_iter().map(|(label, indices)| (label, members(indices))).collect::<Vec<_>>(), axis)
}

/// The same for groups that are given, each with its label.
pub fn of_groups(groups: &[(String, Vec<&Checkpoint>)], axis: Axis) -> Result<Chart, Error> {
    drawn(groups, axis, false)
}

/// The same. With `by_their_players`, a line follows the mean weights as they were validated, and not the candidates.
pub(super) fn drawn(groups: &[(String, Vec<&Checkpoint>)], axis: Axis, by_their_players: bool) -> Result<Chart, Error> {
    let runs: Vec<&Checkpoint> = groups.iter().flat_map(|(_, members)| members).copied().collect();
    let mut chart = of_runs(&runs, axis)?;
    // In self-play each run's candidates meet its own champions, so their scores compare with nothing.
    let is_self_play = runs.iter().any(|run| run.experiment().plays_itself());
    let is_validated = is_self_play || by_their_players;
    // A run without candidates has only its one player.
    let score = |row: &Generation| if is_validated && !row.mean.is_empty() { row.validated } else { Some(row.median) };
    let step = stride(runs.iter().map(|run| run.history().len()).max().unwrap_or(0));
    for (colour, (name, members)) in groups.iter().enumerate() {
        let mut line = Vec::new();
        let mut band = Vec::new();
        let generations = members.iter().map(|run| run.history().len()).min().unwrap_or(0);
        for index in (0..generations).step_by(if is_validated { 1 } else { step }) {
            let rows = || members.iter().map(|run| &run.history()[index]);
            let Some(scores) = rows().map(score).collect::<Option<Vec<f64>>>() else { continue };
            let (low, high) = extent(scores.iter().copied());
            let x = mean(rows().map(|row| axis.of(row)));
            line.push((x, mean_score(&scores)));
            band.push((x, low, high));
        }
        let seeds = format!("{} seed{}", members.len(), if members.len() > 1 { "s" } else { "" });
        chart.add(None, colour, Mark::Band(band));
        chart.add(Some(&format!("{name}, {seeds} of {}", work_of(members))), colour, Mark::Line(line));
        champions(members, axis).into_iter().for_each(|dot| chart.add(None, colour, dot));
    }
    // No band may cover another group's line.
    chart.series.sort_by_key(|series| !matches!(series.mark, Mark::Band(_)));

    let has_dots = chart.series.iter().any(|series| matches!(series.mark, Mark::Dots(_)));
    chart.explain(if is_validated { "line: mean weights" } else { "line: median candidate" }, Mark::Line(Vec::new()));
    chart.explain("shaded: lowest to highest seed", Mark::Band(Vec::new()));
    if has_dots {
        chart.explain("dot: the champions' score", Mark::Dots(Vec::new()));
    }
    let mut opponents: Vec<_> = runs.iter().filter_map(|run| run.experiment().opponent_name()).collect();
    opponents.dedup();
    match opponents[..] {
        [] => {}
        [only] => chart.y_label += &format!(" against {only}"),
        _ => chart.y_label += " against the opponent",
    }
    Ok(chart)
}

/// The geometric mean where all are above 0, and else the plain one.
pub(super) fn mean_score(scores: &[f64]) -> f64 {
    match scores.iter().all(|&score| score > 0.0) {
        true => mean(scores.iter().map(|score| score.ln())).exp(),
        false => mean(scores.iter().copied()),
    }
}

pub(super) fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.map(|value| value / count).sum()
}

/// The mean of the runs' final scores, where the runs end. Each must have a score that is more than a lower bound.
fn champions(runs: &[&Checkpoint], axis: Axis) -> Option<Mark> {
    let end = |run: &&Checkpoint| {
        let figure = run.verdict().filter(|verdict| verdict.capped == 0)?.figure?;
        Some((axis.of(run.history().last()?), figure.mean))
    };
    let ends: Vec<(f64, f64)> = runs.iter().map(end).collect::<Option<_>>()?;
    Some(Mark::Dots(vec![(mean(ends.iter().map(|end| end.0)), mean(ends.iter().map(|end| end.1)))]))
}
