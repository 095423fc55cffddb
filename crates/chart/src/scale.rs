//! Axes and their labels.

use std::ops::Range;

use linesmith_formats::short_number;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};

/// A logarithmic axis ends at this power of ten at most, short of where numbers overflow.
const HIGHEST_POWER: f64 = 305.0;

/// The least and the greatest, ignoring NaN.
pub fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

/// A linear or logarithmic axis with round ticks. Unlike plotters' own, it takes any bounds.
#[derive(Debug, Clone)]
pub(crate) struct Scale {
    low: f64,
    high: f64,
    logarithmic: bool,
    ticks: Vec<f64>,
}

impl Scale {
    /// An axis that holds `values` with `margin` to spare at each end. It is logarithmic if it
    /// may be, none is negative and they span a factor of ten; zeros then sit on its floor.
    pub(crate) fn new(values: &[f64], margin: f64, may_be_logarithmic: bool) -> Self {
        let finite = || values.iter().filter(|value| value.is_finite()).map(|value| value.clamp(-1e300, 1e300));
        let (low, high) = extent(finite());
        let (least_positive, _) = extent(finite().filter(|&value| value > 0.0));
        if may_be_logarithmic && low >= 0.0 && high > 10.0 * least_positive {
            let low = least_positive.log10();
            let high = high.log10();
            let spare = margin * (high - low);
            let low = low - spare;
            let high = (high + spare).min(HIGHEST_POWER);
            let multiples: &[f64] = if high - low < 3.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
            let powers = (low.floor() as i32..=high as i32).step_by((high - low) as usize / 12 + 1);
            let ticks = powers.flat_map(|power| multiples.iter().map(move |multiple| multiple * 10f64.powi(power)));
            return Self {
                low,
                high,
                logarithmic: true,
                ticks: ticks.filter(|tick| (low..=high).contains(&tick.log10())).collect(),
            };
        }
        let (low, high) = if low <= high { (low, high) } else { (0.0, 1.0) };
        let flat = high - low <= 1e-9 * high.abs().max(1e-200);
        let spare = if flat { (high.abs() / 100.0).max(1.0) } else { margin * (high - low) };
        let low = low - spare;
        let high = high + spare;
        let power = 10f64.powf(((high - low) / 8.0).log10().floor());
        let step = [1.0, 2.0, 5.0, 10.0]
            .map(|multiple| multiple * power)
            .into_iter()
            .find(|step| (high - low) / step <= 9.0)
            .unwrap_or(power);
        let ticks = (0..12).map(|index| ((low / step).ceil() + f64::from(index)) * step).filter(|&tick| tick <= high);
        Self { low, high, logarithmic: false, ticks: ticks.collect() }
    }

    /// An axis without ticks that has a row for each of 0, 1, 2 and so on, from the top.
    pub(crate) fn categories(count: usize) -> Self {
        Self { low: count as f64 - 0.5, high: -0.5, logarithmic: false, ticks: Vec::new() }
    }

    /// The labels of all its ticks.
    pub(crate) fn labels(&self) -> Vec<String> {
        self.ticks.iter().map(|&tick| self.label(tick)).collect()
    }

    /// The same axis, `length` long, without the ticks that are nearer than `gap` to the one before.
    pub(crate) fn spaced(mut self, gap: i32, length: i32) -> Self {
        let mut ticks = std::mem::take(&mut self.ticks);
        ticks.dedup_by(|later, earlier| self.map(later, (0, length)) - self.map(earlier, (0, length)) < gap);
        Self { ticks, ..self }
    }

    /// The same axis with ticks only at whole numbers.
    pub(crate) fn whole(mut self) -> Self {
        self.ticks.retain(|tick| tick.fract() == 0.0);
        self
    }

    /// A tick's label, with as many digits as it takes to tell the ticks apart.
    pub(crate) fn label(&self, tick: f64) -> String {
        let distinct = self.ticks.windows(2).all(|pair| short_number(pair[0]) != short_number(pair[1]));
        let fine = !self.logarithmic && (self.high - self.low) < 0.1 * self.high.abs();
        if distinct && !fine { short_number(tick) } else { format!("{}", tick as f32) }
    }
}

impl Ranged for Scale {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        let place = if self.logarithmic { value.log10() } else { *value };
        from + (f64::from(to - from) * ((place - self.low) / (self.high - self.low)).clamp(0.0, 1.0)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        if self.logarithmic { 10f64.powf(self.low)..10f64.powf(self.high) } else { self.low..self.high }
    }
}
