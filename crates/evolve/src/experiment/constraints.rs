//! The weights that a run may try. An optimizer knows nothing of this: each of its vectors is moved to allowed weights
//! before it is scored, so the same code serves every optimizer and every objective.

use linesmith_features::Sign;
use linesmith_play::Player;
use linesmith_settings::words::{did_you_mean, quote, same};
use linesmith_settings::{Code, Diagnostic, SettingError, flag, flag_with, message};

use super::settings::RunSettings;
use crate::error::ExperimentError;
use crate::optimizer::{USUAL_SPREAD, length};

/// A Tetris start that has fractions is scaled until its largest weight has this many digits, and is then rounded.
const WHOLE_DIGITS: f64 = 3.0;
/// The usual spread covers at most this share of a weight's range.
const SHARE_OF_A_RANGE: f64 = 0.25;

/// What is allowed of one weight.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Allowed {
    low: f64,
    high: f64,
    /// 1 or -1 if it keeps that sign.
    sign: Option<f64>,
    is_whole: bool,
}

impl Allowed {
    const ANY: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY, sign: None, is_whole: false };

    fn nearest(self, weight: f64) -> f64 {
        // A weight of the wrong sign is mirrored. If it were set to 0, all such candidates would be alike.
        let weight = self.sign.map_or(weight, |sign| weight.copysign(sign));
        let weight = match (self.is_whole, self.sign) {
            (false, _) => weight,
            (true, None) => weight.round(),
            (true, Some(sign)) => weight.abs().round().max(1.0) * sign,
        };
        // Adding 0 turns -0 into 0.
        weight.clamp(self.low, self.high) + 0.0
    }
}

/// What is allowed of all the weights.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Constraints {
    /// Empty if anything is.
    each: Vec<Allowed>,
    /// The length that the weights are scaled to.
    length: Option<f64>,
}

impl Constraints {
    /// The allowed weights that stand for these.
    pub(crate) fn nearest(&self, mut weights: Vec<f64>) -> Vec<f64> {
        /// Scaling may take a weight out of its range, and bringing it back changes the length, each time by less.
        const ROUNDS: usize = 4;
        for wanted in std::iter::repeat_n(self.length, ROUNDS).flatten() {
            let factor = Some(wanted / length(&weights)).filter(|factor| factor.is_finite()).unwrap_or(1.0);
            for (weight, &allowed) in weights.iter_mut().zip(&self.each) {
                *weight = Allowed { is_whole: false, ..allowed }.nearest(*weight * factor);
            }
        }
        weights.iter_mut().zip(&self.each).for_each(|(weight, allowed)| *weight = allowed.nearest(*weight));
        weights
    }

    /// Whether a multiple of allowed weights may be none.
    pub(crate) fn depend_on_scale(&self) -> bool {
        self.each.iter().any(|&allowed| Allowed { sign: None, ..allowed } != Allowed::ANY)
    }

    /// Shrinks the units of a search from zero, where its first steps would mostly leave a weight's range.
    pub(crate) fn shrink(&self, scales: &mut [f64]) {
        for (scale, Allowed { low, high, .. }) in
            scales.iter_mut().zip(&self.each).filter(|(_, one)| one.low < one.high)
        {
            *scale = scale.min(SHARE_OF_A_RANGE * (high - low) / USUAL_SPREAD);
        }
    }

    /// Reads the settings of `run`, and moves `start` to allowed weights.
    pub(super) fn settle(
        run: &RunSettings,
        features: &[String],
        player: Option<&Player>,
        start: &mut [f64],
        notes: &mut Vec<Diagnostic>,
    ) -> Result<Self, ExperimentError> {
        let places = |key: &str, names: Option<&Vec<String>>| -> Result<Vec<usize>, SettingError> {
            names.into_iter().flatten().map(|name| place_of(name, key, features, player)).collect()
        };
        let fixed = places("fix", run.fix.as_ref())?;
        let whole = places("whole", run.whole.as_ref())?;
        let mut each = vec![Allowed::ANY; features.len()];
        for (name, [low, high]) in run.bound.iter().flat_map(|bounds| &bounds.0) {
            let allowed = &mut each[place_of(name, "bound", features, player)?];
            (allowed.low, allowed.high) = (allowed.low.max(*low), allowed.high.min(*high));
        }
        let is_any_scale_alike = player.is_some_and(|player| player.search_settings().clear_bonus.is_none());
        let given = start.to_vec();
        if run.whole_numbers == Some(true) && is_any_scale_alike && fixed.is_empty() && run.bound.is_none() {
            scale_for_rounding(start);
        }

        let usual_signs: Vec<_> =
            player.into_iter().flat_map(|player| player.weights().terms()).map(usual_sign).collect();
        for (place, (allowed, weight)) in each.iter_mut().zip(&mut *start).enumerate() {
            let name = &features[place];
            if fixed.contains(&place) {
                if !(allowed.low..=allowed.high).contains(weight) {
                    let fix = format!("it starts at {weight}, outside that range, so leave one out");
                    return Err(SettingError::contradiction(format!("fix {name}"), "its bound", fix));
                }
                *allowed = Allowed { low: *weight, high: *weight, ..Allowed::ANY };
                notes.extend((*weight == 0.0).then(|| fixed_at_zero(name)));
                continue;
            }
            allowed.is_whole = run.whole_numbers == Some(true) || whole.contains(&place);
            if allowed.is_whole {
                (allowed.low, allowed.high) = (allowed.low.ceil(), allowed.high.floor());
            }
            if allowed.low > allowed.high {
                let (kind, other) = if allowed.is_whole { ("whole ", "whole_numbers") } else { ("", "itself") };
                let fix = format!("no {kind}number is left for it, so widen the range");
                return Err(SettingError::contradiction(format!("the bound of {name}"), other, fix));
            }
            let own_sign = (*weight != 0.0).then(|| weight.signum()).filter(|_| run.keep_signs == Some(true));
            let has_room_for = |sign: f64| if sign > 0.0 { allowed.high > 0.0 } else { allowed.low < 0.0 };
            if own_sign.is_some_and(|sign| !has_room_for(sign)) {
                let fix = format!("it starts at {weight}, and its range has no number of that sign, so leave one out");
                return Err(SettingError::contradiction(format!("the bound of {name}"), "keep_signs", fix));
            }
            let usual = usual_signs.get(place).copied().flatten().filter(|&sign| has_room_for(sign));
            allowed.sign = own_sign;
            let middle = allowed.low / 2.0 + allowed.high / 2.0;
            let has_no_start = *weight == 0.0 && middle.is_finite() && !(allowed.low..=allowed.high).contains(weight);
            *weight = allowed.nearest(if has_no_start { middle } else { *weight });
            if run.keep_signs == Some(true) {
                allowed.sign = if *weight == 0.0 { usual } else { Some(weight.signum()) };
            }
        }
        if !each.is_empty() && each.iter().all(|allowed| allowed.low == allowed.high) {
            let fix = message!("no weight is left to train, so take one out of {} or widen its range", flag("fix"));
            return Err(SettingError::contradiction("fixing every weight", "training", fix));
        }
        notes.extend((*start != *given).then(|| moved_start(features, start)));
        let length = Some(length(start)).filter(|&length| run.keep_length == Some(true) && length > 0.0);
        let is_free = length.is_none() && each.iter().all(|&allowed| allowed == Allowed::ANY);
        Ok(Self { each: if is_free { Vec::new() } else { each }, length })
    }
}

/// The weight that `name` means, as the value of the setting `key`.
fn place_of(name: &str, key: &str, features: &[String], player: Option<&Player>) -> Result<usize, SettingError> {
    let by_alias = || {
        let weights = player?.weights();
        let term = weights.formulas().term(name).ok()?;
        weights.terms().position(|own| *own == term)
    };
    let found = features.iter().position(|own| own == name).or_else(|| features.iter().position(|own| same(own, name)));
    found.or_else(by_alias).ok_or_else(|| SettingError::Value {
        key: key.into(),
        value: quote(name),
        advice: format!("{}the weights are {}", did_you_mean(name, features), features.join(", ")).into(),
    })
}

fn usual_sign(term: &linesmith_features::Term) -> Option<f64> {
    match term.factors().map(|feature| feature.usual_sign()).collect::<Vec<_>>()[..] {
        [Sign::Positive] => Some(1.0),
        [Sign::Negative] => Some(-1.0),
        _ => None,
    }
}

/// Any positive multiple of Tetris weights plays the same, so rounding need lose little.
fn scale_for_rounding(start: &mut [f64]) {
    let largest = start.iter().fold(0.0, |largest: f64, weight| largest.max(weight.abs()));
    let factor = libm::pow(10.0, WHOLE_DIGITS - 1.0 - libm::log10(largest).floor());
    if start.iter().any(|weight| weight.fract() != 0.0) && factor > 1.0 && factor.is_finite() {
        start.iter_mut().for_each(|weight| *weight *= factor);
    }
}

fn fixed_at_zero(name: &str) -> Diagnostic {
    let fix = message!("to fix it at another value, add {}", flag_with("set", format!("start.{name}=X")));
    Diagnostic::note(Code::Assumed, format!("{name} starts at 0, and so stays 0")).fixed_by(fix).about("fix")
}

fn moved_start(features: &[String], start: &[f64]) -> Diagnostic {
    let weights: Vec<String> = features.iter().zip(start).map(|(name, weight)| format!("{name} {weight}")).collect();
    Diagnostic::note(Code::Assumed, format!("to be within its constraints, the run starts at {}", weights.join(", ")))
}
