//! Following a run in progress.

use std::path::{Path, PathBuf};
use std::time::Duration;

use linesmith_evolve::Checkpoint;
use linesmith_lab::text::short_number;
use linesmith_play::Player;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Block, Chart, Dataset, GraphType, Widget};

use super::well::DIM;

const POLL: Duration = Duration::from_secs(1);

/// A run's folder, read again every second.
pub struct Following {
    folder: PathBuf,
    waited: Duration,
    /// Generations with the logarithms of their median and best scores.
    curves: [Vec<(f64, f64)>; 2],
}

impl Following {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), waited: POLL, curves: Default::default() }
    }

    /// The champion, each time that the folder is read. If it cannot be, the last reading stands.
    pub fn poll(&mut self, time: Duration) -> Option<Player> {
        self.waited += time;
        if self.waited < POLL {
            return None;
        }
        self.waited = Duration::ZERO;
        let checkpoint = Checkpoint::load(&self.folder).ok()?;
        let points = |best: bool| {
            checkpoint
                .history()
                .iter()
                .map(|row| (row.number as f64, if best { row.best } else { row.median }.max(1.0).log10()))
                .collect()
        };
        self.curves = [points(false), points(true)];
        checkpoint.player().ok()
    }

    pub fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let [median, best] = &self.curves;
        let Some(&(last, latest)) = median.last() else { return };
        let low = median.iter().map(|point| point.1).fold(f64::MAX, f64::min).floor();
        let high = best.iter().map(|point| point.1).fold(low + 1.0, f64::max).ceil();
        let line = |points, colour| {
            Dataset::default()
                .marker(Marker::Braille)
                .graph_type(GraphType::Line)
                .style(Color::Indexed(colour))
                .data(points)
        };
        Chart::new(vec![line(best, 245), line(median, 45)])
            .block(
                Block::new()
                    .title_style(DIM)
                    .title(format!("Generation {last}: median {}", short_number(10f64.powf(latest)))),
            )
            .x_axis(
                Axis::default().style(DIM).bounds([1.0, last.max(2.0)]).labels(["1".into(), last.max(2.0).to_string()]),
            )
            .y_axis(
                Axis::default()
                    .style(DIM)
                    .bounds([low, high])
                    .labels([low, high].map(|power| short_number(10f64.powf(power)))),
            )
            .render(area, buffer);
    }
}
