//! What is in a chart.

use serde::Serialize;

/// An x and a y.
pub type Point = (f64, f64);

/// A mean with its interval.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// Its low end and its high end.
    pub interval: [f64; 2],
}

/// What a series draws.
#[derive(Debug, Clone, Serialize)]
#[serde(tag = "kind", content = "points", rename_all = "lowercase")]
pub enum Mark {
    /// A line through these points.
    Line(Vec<Point>),
    /// The same, for what matters less.
    #[serde(rename = "thin")]
    ThinLine(Vec<Point>),
    /// A dot at each.
    Dots(Vec<Point>),
    /// A shaded area, as an x, a low and a high.
    Band(Vec<(f64, f64, f64)>),
    /// A category's index and its estimate, drawn with its value.
    Interval(f64, Estimate),
}

impl Mark {
    /// Whether it has no points, as one that only explains others.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Line(points) | Self::ThinLine(points) | Self::Dots(points) => points.is_empty(),
            Self::Band(rows) => rows.is_empty(),
            Self::Interval(..) => false,
        }
    }
}

/// One mark of a chart.
#[derive(Debug, Clone, Serialize)]
pub struct Series {
    /// What the legend calls it.
    pub label: Option<String>,
    /// The index of its colour.
    pub colour: usize,
    /// What it draws.
    #[serde(flatten)]
    pub mark: Mark,
}

/// A chart. A page has a heading of its own, so the JSON leaves the title out.
#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Chart {
    /// What stands above it.
    #[serde(skip)]
    pub title: String,
    /// The name of the horizontal axis.
    pub x_label: String,
    /// That of the vertical one.
    pub y_label: String,
    /// The names of rows, from the top, which take the place of the vertical axis.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub categories: Vec<String>,
    /// Its marks, from the back.
    pub series: Vec<Series>,
    /// Levels drawn across the chart.
    pub references: Vec<(&'static str, f64)>,
    /// Whether values that span a wide range get a logarithmic scale.
    pub may_be_logarithmic: bool,
    /// Whether a horizontal axis of work has one too.
    pub has_logarithmic_x: bool,
}

impl Chart {
    /// Adds a mark in front of the others.
    pub fn add(&mut self, label: Option<&str>, colour: usize, mark: Mark) {
        self.series.push(Series { label: label.map(str::to_owned), colour, mark });
    }

    /// Says in the legend what marks of this kind are, whatever their colour. The mark has no points.
    pub fn explain(&mut self, label: &str, mark: Mark) {
        self.add(Some(label), 0, mark);
    }
}
