//! Means that may be only lower bounds, and how one stands against another.

use linesmith_evolve::Verdict;
use linesmith_play::{Figure, Measurement};
use linesmith_sim::Aim;

use crate::rounding::{Rounded, at_least};
use crate::text::percent;

/// What a test of two figures has found. `is_higher` says which way they differ.
pub fn verdict(is_significant: bool, is_higher: bool) -> &'static str {
    match (is_significant, is_higher) {
        (true, true) => "significantly better",
        (true, false) => "significantly worse",
        (false, _) => "no significant difference",
    }
}

/// A mean, and whether it is only a lower bound.
#[derive(Clone, Copy)]
pub struct Mean {
    /// `None` if it could not be resolved.
    pub figure: Option<Figure>,
    /// Whether games were cut short.
    pub is_capped: bool,
}

impl Mean {
    /// With its interval, or as the least that it can be.
    pub fn describe(self) -> Option<String> {
        self.counting("")
    }

    /// The same, with what it counts after the number.
    pub fn counting(self, noun: &str) -> Option<String> {
        let figure = self.figure?;
        Some(match self.is_capped {
            true => format!("{} {noun}", at_least(figure)).trim_end().to_owned(),
            false => Rounded::of(figure).counting(noun),
        })
    }

    /// What a player with this mean does, as in "clears 558 lines a game (95% interval 533 to 585)".
    /// A game that is not Tetris has no aim.
    pub fn as_a_feat(self, aim: Option<Aim>) -> Option<String> {
        let (verb, noun) = match aim {
            Some(Aim::Wins) => {
                let figure = self.figure?;
                let [rate, low, high] = [figure.mean, figure.interval[0], figure.interval[1]].map(percent);
                return Some(format!("wins {rate} of its games (95% interval {low} to {high})"));
            }
            Some(Aim::Lines) => ("clears", "lines a game"),
            Some(Aim::Points) => ("scores", "points a game"),
            Some(Aim::Attack) => ("sends", "rows of attack a piece"),
            _ => ("scores", "on average"),
        };
        Some(format!("{verb} {}", self.counting(noun)?))
    }

    /// The mean and its interval, for a table. A bound has no interval.
    pub fn cells(self) -> [String; 2] {
        match self.figure {
            None => ["no figure".into(), String::new()],
            Some(figure) if self.is_capped => [at_least(figure), String::new()],
            Some(figure) => {
                let Rounded { mean, interval } = Rounded::of(figure);
                [mean, interval]
            }
        }
    }
}

impl From<&Measurement> for Mean {
    fn from(measured: &Measurement) -> Self {
        let measured = measured.whole_games.as_deref().unwrap_or(measured);
        Self { figure: measured.score(), is_capped: measured.capped > 0 }
    }
}

impl From<&Verdict> for Mean {
    fn from(verdict: &Verdict) -> Self {
        Self { figure: verdict.figure, is_capped: verdict.capped > 0 }
    }
}

/// One mean against another.
pub struct Standing {
    pub ratio: Option<Figure>,
    /// `None` where the measurements cannot tell.
    pub real: Option<bool>,
    pub verdict: &'static str,
    is_of_bounds: bool,
}

impl Standing {
    pub fn of(own: Mean, first: Mean) -> Self {
        let Some((score, base)) = own.figure.zip(first.figure) else {
            return Self { ratio: None, real: None, verdict: "cannot tell: no figure", is_of_bounds: false };
        };
        let real = score.differs_from(&base);
        let better = score.mean > base.mean;
        // A capped mean is a lower bound, so it can show only that its player is the better.
        let lower_is_capped = (if better { first } else { own }).is_capped;
        let (real, verdict) = match lower_is_capped || (!real && (own.is_capped || first.is_capped)) {
            true => (None, "cannot tell: games were cut short"),
            false => (Some(real), verdict(real, better)),
        };
        Self { ratio: score.ratio_to(&base), real, verdict, is_of_bounds: own.is_capped || first.is_capped }
    }

    /// The ratio, unless it would tell only how long capped games were allowed to be.
    pub fn shown_ratio(&self) -> Option<f64> {
        self.ratio.filter(|_| !self.is_of_bounds).map(|ratio| ratio.mean)
    }
}
