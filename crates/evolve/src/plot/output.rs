//! A chart as a file, as SVG text, or as data for a page to draw.

use std::path::Path;

use linesmith_outputs::Output;
use serde_json::{Value, json};

use super::content::{Chart, Mark, Series};
use super::draw;
use crate::error::{ChartError, Error};

impl Chart {
    /// Fails unless `path` ends in `.svg` or `.png`.
    pub fn check_path(path: &Path) -> Result<(), Error> {
        is_png(path).map(drop)
    }

    /// Writes the chart, as SVG or PNG by the path's extension. It replaces only a chart of linesmith's that is unedited.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        self.write_to(&Output::new(path, Output::CHART))
    }

    /// The same for an output that a command has chosen.
    pub fn write_to(&self, output: &Output) -> Result<(), Error> {
        Ok(output.write(&self.to_file(output.path())?)?)
    }

    /// The contents of its file at `path`.
    pub(crate) fn to_file(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let bytes = if is_png(path)? { draw::png(self) } else { draw::svg(self) };
        bytes.map_err(|error| Error::Write { path: path.to_owned(), source: std::io::Error::other(error.to_string()) })
    }

    /// The text of its SVG file.
    pub fn to_svg(&self) -> Result<String, Error> {
        let bytes = draw::svg(self).map_err(|error| ChartError::Drawing(error.to_string()))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// What it shows. A point is an x and a y, or in a band an x, a low and a high.
    pub fn to_json(&self) -> Value {
        let series = |Series { label, colour, mark }: &Series| {
            let (kind, points) = match mark {
                Mark::Line(points) => ("line", json!(points)),
                Mark::ThinLine(points) => ("thin", json!(points)),
                Mark::Dots(points) => ("dots", json!(points)),
                Mark::Band(rows) => ("band", json!(rows)),
                Mark::Interval(x, figure) => ("band", json!([(x, figure.interval[0], figure.interval[1])])),
            };
            json!({ "label": label, "colour": colour, "kind": kind, "points": points })
        };
        json!({
            "xLabel": self.x_label,
            "yLabel": self.y_label,
            "series": self.series.iter().map(series).collect::<Vec<_>>(),
            "references": self.references,
            "mayBeLogarithmic": self.may_be_logarithmic,
        })
    }
}

fn is_png(path: &Path) -> Result<bool, Error> {
    match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
        Some("png") => Ok(true),
        Some("svg") => Ok(false),
        _ => Err(ChartError::Ending(path.to_owned()).into()),
    }
}
