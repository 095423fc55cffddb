//! Means that may be only lower bounds, and how one stands against another.

use linesmith_evolve::Verdict;
use linesmith_play::{Figure, Measurement};

use crate::text::{long_number, with_interval};

/// A mean, and whether it is only a lower bound.
#[derive(Clone, Copy)]
pub struct Mean {
    pub figure: Option<Figure>,
    pub is_capped: bool,
}

impl Mean {
    /// With its interval, or as the least that it can be.
    pub fn describe(self) -> Option<String> {
        let figure = self.figure?;
        Some(if self.is_capped {
            format!("at least {}", long_number(figure.interval[0]))
        } else {
            with_interval(figure)
        })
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
            return Self { ratio: None, real: None, verdict: "cannot tell: unresolved", is_of_bounds: false };
        };
        let real = score.differs_from(&base);
        let better = score.mean > base.mean;
        // A capped mean is a lower bound, so it can show only that its player is the better.
        let lower_is_capped = (if better { first } else { own }).is_capped;
        let (real, verdict) = match (real, better) {
            _ if lower_is_capped || (!real && (own.is_capped || first.is_capped)) => {
                (None, "cannot tell: games were capped")
            }
            (true, true) => (Some(true), "better: the difference is real"),
            (true, false) => (Some(true), "worse: the difference is real"),
            (false, _) => (Some(false), "the difference could be chance"),
        };
        Self { ratio: score.ratio_to(&base), real, verdict, is_of_bounds: own.is_capped || first.is_capped }
    }

    /// The ratio, unless it would tell only how long capped games were allowed to be.
    pub fn shown_ratio(&self) -> Option<f64> {
        self.ratio.filter(|_| !self.is_of_bounds).map(|ratio| ratio.mean)
    }
}
