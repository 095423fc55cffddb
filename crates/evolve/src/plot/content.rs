//! What is in a chart.

use linesmith_play::Figure;

pub(super) type Point = (f64, f64);

#[derive(Debug, Clone)]
pub(super) enum Mark {
    Line(Vec<Point>),
    ThinLine(Vec<Point>),
    Dots(Vec<Point>),
    /// An x, a low and a high.
    Band(Vec<(f64, f64, f64)>),
    /// A category's index and a figure, drawn with its interval and its value.
    Interval(f64, Figure),
}

impl Mark {
    pub(super) fn is_empty(&self) -> bool {
        match self {
            Self::Line(points) | Self::ThinLine(points) | Self::Dots(points) => points.is_empty(),
            Self::Band(rows) => rows.is_empty(),
            Self::Interval(..) => false,
        }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Series {
    pub(super) label: Option<String>,
    pub(super) colour: usize,
    pub(super) mark: Mark,
}

/// A chart, ready to be saved as SVG or PNG.
#[derive(Debug, Clone, Default)]
pub struct Chart {
    pub(super) title: String,
    pub(super) x_label: String,
    pub(super) y_label: String,
    /// The names of rows, from the top, which take the place of the vertical axis.
    pub(super) categories: Vec<String>,
    pub(super) series: Vec<Series>,
    /// Levels drawn across the chart.
    pub(super) references: Vec<(&'static str, f64)>,
    pub(super) may_be_logarithmic: bool,
}
