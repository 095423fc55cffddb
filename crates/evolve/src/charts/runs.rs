//! The charts of runs and of players.

use linesmith_chart::{Chart, Estimate, Mark, Point};
use linesmith_formats::short_number;
use linesmith_play::Figure;
use linesmith_settings::choice;
use linesmith_sim::{Aim, Rules};

use crate::error::{ChartError, Error, FindError};
use crate::objective::published_lines;
use crate::run::{Checkpoint, Generation};

/// The most points of a curve. A longer run's are thinned, and the axis says so.
const MOST_POINTS: usize = 2400;
/// The colours before this one are those of a run's other marks.
const FIRST_LOW_COLOUR: usize = 7;

choice! {
    /// What runs along a chart's horizontal axis.
    pub enum Axis as "axis" {
        /// Generations.
        Generations = "generations" | "generation",
        /// Pieces spent.
        Pieces = "pieces",
    }
}

/// What the axis of scores is called.
pub(super) fn axis_of(aim: Aim) -> String {
    match aim {
        Aim::Attack => "Rows of attack a piece".into(),
        Aim::Wins => "Share of the games won".into(),
        _ => format!("Mean {aim} a game"),
    }
}

/// One in this many of a curve's points is drawn.
pub(super) fn stride(points: usize) -> usize {
    points.div_ceil(MOST_POINTS).max(1)
}

/// The mean work of these runs, in pieces, or where the objective counts none, in calls.
pub(super) fn work_of(runs: &[&Checkpoint]) -> String {
    let mean = |work: fn(&Checkpoint) -> u64| runs.iter().map(|run| work(run) as f64).sum::<f64>() / runs.len() as f64;
    match mean(Checkpoint::training_pieces) {
        0.0 => format!("{} calls", short_number(mean(|run| run.calls_by_generation().sum()))),
        pieces => format!("{} pieces", short_number(pieces)),
    }
}

impl Axis {
    pub(super) fn of(self, row: &Generation) -> f64 {
        (if self == Self::Pieces { row.pieces } else { row.number }) as f64
    }

    /// A point for each of a run's rows, thinned if they are too many.
    fn points(self, run: &Checkpoint, y: impl Fn(&Generation) -> Option<f64>) -> Vec<Point> {
        let all: Vec<Point> = run.history().iter().filter_map(|row| Some((self.of(row), y(row)?))).collect();
        let mut kept: Vec<Point> = all.iter().rev().step_by(stride(all.len())).copied().collect();
        kept.reverse();
        kept
    }
}

pub(super) fn of_runs(runs: &[&Checkpoint], axis: Axis) -> Result<Chart, Error> {
    let Some(first) = runs.first().map(|run| run.experiment()) else { return Err(ChartError::NoRun.into()) };
    for run in runs {
        run.champion().ok_or(FindError::NoChampion)?;
        if run.history().is_empty() {
            return Err(ChartError::NoCurve.into());
        }
        if axis == Axis::Pieces && run.pieces() == 0 {
            return Err(ChartError::NoPieces.into());
        }
        if run.experiment().unit() != first.unit() {
            return Err(ChartError::Units(first.unit(), run.experiment().unit()).into());
        }
    }
    let rules = |run: &Checkpoint| run.experiment().rules().cloned();
    let shared = rules(runs[0]).filter(|first| runs.iter().all(|run| rules(run).as_ref() == Some(first)));
    let along = if axis == Axis::Pieces { "Pieces spent" } else { "Generation" };
    let thinned = match stride(runs.iter().map(|run| run.history().len()).max().unwrap_or(0)) {
        1 => String::new(),
        stride => format!(" (1 generation in {stride} is drawn)"),
    };
    let has_low_boards = runs.iter().any(|run| run.experiment().low_boards().generations() > 0);
    let low_boards = if has_low_boards { " (at first on low boards)" } else { "" };
    Ok(Chart {
        title: shared.as_ref().map(Rules::to_string).unwrap_or_default(),
        x_label: format!("{along}{low_boards}{thinned}"),
        y_label: first.rules().map_or("Score".into(), |rules| axis_of(rules.aim())),
        references: shared.as_ref().map(published_lines).unwrap_or_default(),
        may_be_logarithmic: first.rules().is_none_or(|rules| matches!(rules.aim(), Aim::Lines | Aim::Points)),
        ..Chart::default()
    })
}

/// The heights of the boards on which a run's candidates have played. Without low boards that is one `None`.
fn boards_of(run: &Checkpoint) -> Vec<Option<u32>> {
    let mut boards: Vec<_> = run.history().iter().map(|row| run.experiment().board_rows_in(row.number)).collect();
    boards.dedup();
    boards
}

/// As in " on 7 rows", for a board of that height.
pub fn on_rows(rows: Option<u32>) -> String {
    rows.map(|rows| format!(" on {rows} rows")).unwrap_or_default()
}

/// The best, median and middle half of each named run's scores.
pub fn fitness(runs: &[(String, &Checkpoint)], axis: Axis) -> Result<Chart, Error> {
    let mut chart = of_runs(&runs.iter().map(|&(_, run)| run).collect::<Vec<_>>(), axis)?;
    for (colour, (name, run)) in runs.iter().enumerate() {
        let label = |text| (runs.len() == 1).then_some(text);
        if runs.len() == 1 {
            chart.title = [name.as_str(), &chart.title].join(if chart.title.is_empty() { "" } else { ": " });
        }
        let name = &format!("{name}, {}", work_of(&[run]));
        if !run.experiment().has_candidates() {
            let curve = axis.points(run, |row| Some(row.median));
            let end = curve.last().zip(run.verdict().and_then(|verdict| verdict.figure));
            let scored = end.map(|(&(x, _), figure)| Mark::Dots(vec![(x, figure.mean)]));
            let what =
                if run.experiment().discovers() { "each generation's player (rough)" } else { "the net as it learns" };
            chart.add(label(what).or(Some(name)), colour, Mark::Line(curve));
            scored.into_iter().for_each(|dot| chart.add(label("the champion, scored"), colour, dot));
            continue;
        }
        let rivals = match run.experiment().opponent_name() {
            Some(_) if run.experiment().plays_itself() => ", against earlier champions".into(),
            Some(opponent) => format!(", against {opponent}"),
            None => String::new(),
        };
        let boards = boards_of(run);
        for (stage, &rows) in boards.iter().enumerate() {
            // Scores on different boards are not joined, or a higher board would look like progress.
            let is_on_it = |row: &Generation| run.experiment().board_rows_in(row.number) == rows;
            let curve = |y: fn(&Generation) -> f64| axis.points(run, |row| is_on_it(row).then(|| y(row)));
            let is_last = stage + 1 == boards.len();
            let colour = if is_last || runs.len() > 1 { colour } else { FIRST_LOW_COLOUR + stage };
            let quartiles = curve(|row| row.lower_quartile).into_iter().zip(curve(|row| row.upper_quartile));
            let band = Mark::Band(quartiles.map(|(low, high)| (low.0, low.1, high.1)).collect());
            let median_label = match label("median") {
                Some(median) => Some(format!("{median}{}{rivals}", on_rows(rows))),
                None => is_last.then(|| format!("{name}{rivals}")),
            };
            let median = curve(|row| row.median);
            let median = if median.len() == 1 && rows.is_some() { Mark::Dots(median) } else { Mark::Line(median) };
            chart.add(label("middle half").filter(|_| is_last), colour, band);
            chart.add(median_label.as_deref(), colour, median);
            chart.add(label("best (partly luck)").filter(|_| is_last), colour, Mark::ThinLine(curve(|row| row.best)));
        }
        if runs.len() == 1 {
            let restarts = run.restarts();
            let restarts = axis.points(run, |row| restarts.contains(&row.number).then_some(row.median));
            if !restarts.is_empty() {
                chart.add(Some("a restart"), 3, Mark::Dots(restarts));
            }
            let validated = axis.points(run, |row| row.validated);
            let how = run.experiment().opponent_name().map_or("validated".into(), |name| format!("against {name}"));
            if run.experiment().plays_itself() {
                chart.add(None, 1, Mark::Line(validated.clone()));
            }
            let real = on_rows(run.experiment().board_rows_in(u64::MAX));
            chart.add(Some(&format!("mean weights, {how}{real}")), 1, Mark::Dots(validated));
            if let Some(score) = run.start_score() {
                let level = axis.points(run, |_| Some(score));
                let label = format!("start: {}", short_number(score));
                chart.add(Some(&label), 2, Mark::Line(vec![(0.0, score), level[level.len() - 1]]));
            }
        }
    }
    if runs.len() > 1 && runs.iter().any(|(_, run)| run.experiment().has_candidates()) {
        chart.explain("thick: median candidate", Mark::Line(Vec::new()));
        chart.explain("thin: best (partly luck)", Mark::ThinLine(Vec::new()));
        chart.explain("shaded: middle half", Mark::Band(Vec::new()));
    }
    Ok(chart)
}

/// The path of each of the optimizer's mean weights.
pub fn weights(run: &Checkpoint, axis: Axis) -> Result<Chart, Error> {
    if !run.experiment().has_candidates() {
        return Err(ChartError::NoWeights.into());
    }
    let mut chart = Chart { references: Vec::new(), may_be_logarithmic: false, ..of_runs(&[run], axis)? };
    // Only the direction of Tetris weights matters.
    let scale_free = run.experiment().player.is_some();
    chart.y_label = if scale_free { "Mean weights, scaled to length 1" } else { "Mean weights" }.into();
    let length = |row: &Generation| {
        if scale_free { row.mean.iter().fold(0.0, |length, weight| weight.hypot(length)) } else { 1.0 }
    };
    for (index, name) in run.experiment().features().iter().enumerate() {
        chart.add(Some(name), index, Mark::Line(axis.points(run, |row| Some(row.mean[index] / length(row)))));
    }
    Ok(chart)
}

/// Named players' scores under `rules`, each with its interval.
pub fn comparison(players: &[(String, Option<Figure>)], rules: &Rules) -> Chart {
    of_intervals(&rules.to_string(), &format!("{}, with 95% interval", axis_of(rules.aim())), players)
}

/// The same for the scores of any objective.
pub fn comparison_of_scores(players: &[(String, Option<Figure>)]) -> Chart {
    of_intervals("", "Mean score, with 95% interval", players)
}

/// The same for any named figures.
pub fn of_intervals(title: &str, axis: &str, players: &[(String, Option<Figure>)]) -> Chart {
    let mut chart = Chart { title: title.into(), x_label: axis.into(), may_be_logarithmic: true, ..Chart::default() };
    for (index, (name, figure)) in players.iter().enumerate() {
        chart.categories.push(name.clone());
        figure.inspect(|&Figure { mean, interval, .. }| {
            chart.add(None, 0, Mark::Interval(index as f64, Estimate { mean, interval }))
        });
    }
    chart
}
