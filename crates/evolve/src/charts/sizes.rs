//! The chart of a search for features: the score against the terms.

use linesmith_chart::{Chart, Mark};
use linesmith_play::{Figure, Player};
use linesmith_sim::Aim;

use super::runs::axis_of;
use crate::objective::{Verdict, published_lines};
use crate::run::Checkpoint;

/// The best player of each size, beside the start and the published players. `None` until the run has found them.
pub fn sizes(run: &Checkpoint) -> Option<Chart> {
    let findings = run.findings()?;
    let rules = findings.largest().player.rules();
    let mut chart = Chart {
        title: rules.to_string(),
        x_label: "Terms".into(),
        y_label: axis_of(rules.aim()),
        may_be_logarithmic: matches!(rules.aim(), Aim::Lines | Aim::Points),
        ..Chart::default()
    };
    let terms = |player: &Player| player.weights().terms().len() as f64;
    let figure = |verdict: &Verdict| verdict.figure.filter(|_| verdict.capped == 0);
    let found: Vec<(f64, Figure)> =
        findings.sizes.iter().filter_map(|one| Some((terms(&one.player), figure(&one.verdict)?))).collect();
    let means: Vec<_> = found.iter().map(|&(size, figure)| (size, figure.mean)).collect();
    let band =
        found.iter().map(|&(size, figure)| (size, figure.interval[0].max(figure.mean / 10.0), figure.interval[1]));
    chart.add(Some("95% interval"), 0, Mark::Band(band.collect()));
    chart.add(None, 0, Mark::Line(means.clone()));
    chart.add(Some("discovered"), 0, Mark::Dots(means));
    let bounded = findings.sizes.iter().filter(|one| one.verdict.capped > 0);
    let bounds: Vec<_> =
        bounded.filter_map(|one| Some((terms(&one.player), one.verdict.figure?.interval[0]))).collect();

    let mut others = vec![("at least this: games were cut short".to_owned(), bounds)];
    let start = run.start_verdict().and_then(figure).map(|figure| (run.experiment().start().len() as f64, figure.mean));
    others.push(("the start".into(), start.into_iter().collect()));
    let quoted =
        published_lines(rules).into_iter().map(|(name, lines)| (name, format!("{name}, as published"), Some(lines)));
    let measured = findings
        .published
        .iter()
        .map(|(name, verdict)| (&name[..], name.clone(), figure(verdict).map(|figure| figure.mean)));
    for (preset, label, mean) in quoted.chain(measured) {
        others.push((label, Player::preset(preset).as_ref().map(terms).zip(mean).into_iter().collect()));
    }
    for (colour, (label, dots)) in (1..).zip(others.into_iter().filter(|(_, dots)| !dots.is_empty())) {
        chart.add(Some(&label), colour, Mark::Dots(dots));
    }
    (!found.is_empty() || chart.series.len() > 3).then_some(chart)
}
