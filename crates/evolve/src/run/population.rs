//! A generation's candidates, and how much they differ.

use crate::optimizer::length;

/// The candidates of one generation, in the order that they were made. A run without candidates has none.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Population {
    /// Each one's weights.
    pub candidates: Vec<Vec<f64>>,
    /// Each one's score, which is NaN if it could not be scored.
    pub scores: Vec<f64>,
}

impl Population {
    /// The candidates' mean distance from their centre. If only their directions matter, each is first scaled to
    /// length 1.
    pub(super) fn diversity(&self, by_direction: bool) -> f64 {
        let scaled = |weights: &Vec<f64>| {
            let divisor = Some(length(weights)).filter(|&length| by_direction && length > 0.0).unwrap_or(1.0);
            weights.iter().map(|weight| weight / divisor).collect()
        };
        let points: Vec<Vec<f64>> = self.candidates.iter().map(scaled).collect();
        let count = points.len() as f64;
        let mean_of = |axis: usize| points.iter().map(|point| point[axis]).sum::<f64>() / count;
        let centre: Vec<f64> = (0..points.first().map_or(0, Vec::len)).map(mean_of).collect();
        let distance = |point: &Vec<f64>| length(&point.iter().zip(&centre).map(|(a, b)| a - b).collect::<Vec<_>>());
        points.iter().map(distance).sum::<f64>() / count
    }
}
