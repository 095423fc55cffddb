//! Curves of the user's own algorithms, in a chart of runs.

use linesmith_chart::{Chart, Mark, Point, extent};
use linesmith_formats::short_number;

use super::averaged::{drawn, mean, mean_score};
use super::runs::{Axis, stride};
use crate::error::Error;
use crate::run::Checkpoint;

/// Work that differs by this factor gets a logarithmic axis, or the shortest curve could not be seen.
const SPAN_FOR_LOGARITHMS: f64 = 10.0;

/// Groups of curves along pieces, beside any groups of runs. Each curve has one point or more, whose pieces rise.
///
/// A curve has the scores of its algorithm's player. So the runs' lines have those of their players too, on the real board.
pub fn with_curves(runs: &[(String, Vec<&Checkpoint>)], groups: &[(&str, Vec<Vec<Point>>)]) -> Result<Chart, Error> {
    let mut chart = match runs {
        [] => Chart { y_label: "Score".into(), may_be_logarithmic: true, ..Chart::default() },
        _ => drawn(runs, Axis::Pieces, true)?,
    };
    chart.x_label = "Pieces spent".into();
    let first_colour = chart.series.iter().map(|series| series.colour + 1).max().unwrap_or(0);
    for (colour, (name, curves)) in (first_colour..).zip(groups) {
        let ends = || curves.iter().map(|curve| curve[curve.len() - 1]);
        let (last, first) = (extent(ends().map(|end| end.0)).0, extent(curves.iter().map(|curve| curve[0].0)).1);
        let mut places: Vec<f64> = curves.iter().flatten().map(|point| point.0).collect();
        places.retain(|place| (first..=last).contains(place));
        places.sort_by(f64::total_cmp);
        places.dedup();
        let (mut line, mut band) = (Vec::new(), Vec::new());
        for &place in places.iter().step_by(stride(places.len())) {
            let scores: Vec<f64> = curves.iter().map(|curve| score_at(curve, place)).collect();
            let (low, high) = extent(scores.iter().copied());
            line.push((place, mean_score(&scores)));
            band.push((place, low, high));
        }
        let end = (mean(ends().map(|end| end.0)), mean(ends().map(|end| end.1)));
        let plural = if curves.len() > 1 { "s" } else { "" };
        let label = format!("{name} (your scores), {} seed{plural} of {} pieces", curves.len(), short_number(end.0));
        if !line.is_empty() {
            chart.add(None, colour, Mark::Band(band));
        }
        let marks = [Mark::Line(line), Mark::Dots(vec![end])].into_iter().filter(|mark| !mark.is_empty());
        marks.zip([Some(label.as_str()), None]).for_each(|(mark, label)| chart.add(label, colour, mark));
    }
    // No band may cover a line, and what explains the marks stays last in the legend.
    chart.series.sort_by_key(|series| (series.mark.is_empty(), !matches!(series.mark, Mark::Band(_))));
    let end_of = |mark: &Mark| if let Mark::Line(points) = mark { points.last().map(|end| end.0) } else { None };
    let (shortest, longest) = extent(chart.series.iter().filter_map(|series| end_of(&series.mark)));
    chart.has_logarithmic_x = longest >= SPAN_FOR_LOGARITHMS * shortest;
    Ok(chart)
}

/// Between two of a curve's points, on the straight line that joins them.
fn score_at(curve: &[Point], place: f64) -> f64 {
    let after = curve.partition_point(|point| point.0 < place);
    let ((x0, y0), (x1, y1)) = (curve[after.saturating_sub(1)], curve[after]);
    if x1 == place { y1 } else { y0 + (y1 - y0) * (place - x0) / (x1 - x0) }
}
