//! A chart as a file.

use std::path::Path;

use linesmith_chart::{Chart, png, svg};
use linesmith_outputs::Output;

use crate::error::{ChartError, Error};

/// Fails unless `path` ends in `.svg` or `.png`.
pub fn check_path(path: &Path) -> Result<(), Error> {
    is_png(path).map(drop)
}

/// Writes the chart, as SVG or PNG by the output's extension.
pub fn write(chart: &Chart, output: &Output) -> Result<(), Error> {
    Ok(output.write(&contents(chart, output.path())?)?)
}

/// The contents of the chart's file at `path`.
pub(crate) fn contents(chart: &Chart, path: &Path) -> Result<Vec<u8>, Error> {
    let bytes = if is_png(path)? { png(chart) } else { svg(chart) };
    bytes.map_err(|error| Error::Write { path: path.to_owned(), source: std::io::Error::other(error.to_string()) })
}

fn is_png(path: &Path) -> Result<bool, Error> {
    match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
        Some("png") => Ok(true),
        Some("svg") => Ok(false),
        _ => Err(ChartError::Ending(path.to_owned()).into()),
    }
}
