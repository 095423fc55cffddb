//! A player: weights, the way it searches, and the rules that it plays under.

use linesmith_features::Weights;
use linesmith_sim::{Moves, RuleSettings, Rules, choice};
use serde::{Deserialize, Serialize};

use crate::Error;

/// The widest beam.
pub const MAX_BEAM_WIDTH: usize = 10_000;
/// The deepest beam.
pub const MAX_BEAM_DEPTH: usize = 32;

choice! {
    /// How a player narrows or ranks its placements.
    pub enum Style as "style" {
        /// The greatest weighted sum wins.
        Plain = "plain",
        /// With moves by keys, it only turns clockwise, moves sideways and drops, in that order.
        NoTucks = "no-tucks",
        /// No weights: most rows cleared first, then priorities that depend on the stack's height.
        Staged = "staged",
        /// While the stack is low it will not leave a hole in the leftmost column.
        RiskTaker = "risk-taker",
    }
}

/// Changes to the way a [`Player`] chooses. Each field is a flag and a key of experiment and weights files.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SearchSettings {
    /// How it narrows or ranks its placements.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub style: Option<Style>,
    /// Whether to try every placement of the next piece too. It implies a preview.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lookahead: Option<bool>,
    /// The paths kept at each depth of a beam search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beam_width: Option<usize>,
    /// The pieces that a beam search looks at, this one included.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beam_depth: Option<usize>,
    /// A move at depth d of D that clears a row gains this times (D − d) / D.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clear_bonus: Option<f64>,
    /// Whether all paths face the same guesses at the pieces beyond the preview.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shared_samples: Option<bool>,
    /// The two stack heights at which `staged` and `risk-taker` change mode, as shares of the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thresholds: Option<[f64; 2]>,
}

impl SearchSettings {
    /// Reads thresholds written as `0.5,0.75`.
    #[doc(hidden)]
    pub fn parse_thresholds(text: &str) -> Result<[f64; 2], Error> {
        let pair =
            text.split_once(',').and_then(|(low, high)| Some([low.trim().parse().ok()?, high.trim().parse().ok()?]));
        pair.ok_or_else(|| Error::Invalid("thresholds are two shares of the board's height, as in 0.5,0.75".into()))
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Search {
    pub(crate) style: Style,
    pub(crate) lookahead: bool,
    pub(crate) width: usize,
    pub(crate) depth: usize,
    pub(crate) clear_bonus: f64,
    pub(crate) shared_samples: bool,
    thresholds: Option<[f64; 2]>,
}

const GREEDY: Search = Search {
    style: Style::Plain,
    lookahead: false,
    width: 1,
    depth: 1,
    clear_bonus: 0.0,
    shared_samples: true,
    thresholds: None,
};

/// Weights, the way they are searched, and the rules that they play under.
#[derive(Debug, Clone, PartialEq)]
pub struct Player {
    weights: Weights,
    rules: Rules,
    pub(crate) search: Search,
}

impl Player {
    /// The greedy player of these weights.
    pub fn new(weights: Weights, rules: Rules) -> Result<Self, Error> {
        weights.check_board(rules.size())?;
        Ok(Self { weights, rules, search: GREEDY })
    }

    /// Its weights.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The rules that it plays under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How it narrows or ranks its placements.
    pub fn style(&self) -> Style {
        self.search.style
    }

    /// The two stack heights, in rows, at which it changes mode.
    pub fn thresholds(&self) -> [f64; 2] {
        let usual = if self.style() == Style::Staged { [1.0 / 3.0, 2.0 / 3.0] } else { [0.5, 0.75] };
        self.search.thresholds.unwrap_or(usual).map(|share| share * f64::from(self.rules.size().height()))
    }

    /// The settings in which it differs from a greedy player.
    pub fn search_settings(&self) -> SearchSettings {
        let search = self.search;
        let beam = !search.lookahead && (search.width, search.depth) != (1, 1);
        SearchSettings {
            style: (search.style != Style::Plain).then_some(search.style),
            lookahead: search.lookahead.then_some(true),
            beam_width: beam.then_some(search.width),
            beam_depth: beam.then_some(search.depth),
            clear_bonus: (search.clear_bonus != 0.0).then_some(search.clear_bonus),
            shared_samples: (!search.shared_samples).then_some(false),
            thresholds: search.thresholds,
        }
    }

    /// The same player with other weights.
    pub fn with_weights(&self, weights: Weights) -> Result<Self, Error> {
        Ok(Self { search: self.search, ..Self::new(weights, self.rules.clone())? })
    }

    /// The same player under other rules.
    pub fn under(&self, rules: &Rules) -> Result<Self, Error> {
        Self { rules: rules.clone(), ..self.clone() }.checked()
    }

    /// The same player with its rules and its search changed.
    pub fn adjusted(&self, rules: &RuleSettings, changes: &SearchSettings) -> Result<Self, Error> {
        let beam = changes.beam_width.is_some() || changes.beam_depth.is_some();
        if beam && changes.lookahead == Some(true) {
            let fix = "lookahead is the beam that keeps every path two pieces deep, so leave one out";
            return Err(linesmith_sim::Error::contradiction("lookahead", "beam_width or beam_depth", fix).into());
        }
        let old = self.search;
        let lookahead = changes.lookahead.unwrap_or(old.lookahead && !beam);
        let (width, depth) = match (lookahead, beam) {
            (true, _) => (MAX_BEAM_WIDTH, 2),
            (false, true) if old.lookahead || old.depth == 1 => (16, 3),
            (false, false) if old.lookahead => (1, 1),
            _ => (old.width, old.depth),
        };
        let search = Search {
            style: changes.style.unwrap_or(old.style),
            lookahead,
            width: changes.beam_width.unwrap_or(width),
            depth: changes.beam_depth.unwrap_or(depth),
            clear_bonus: changes.clear_bonus.unwrap_or(old.clear_bonus),
            shared_samples: changes.shared_samples.unwrap_or(old.shared_samples),
            thresholds: changes.thresholds.or(old.thresholds),
        };
        let mut rules = rules.clone();
        rules.preview = rules.preview.or((lookahead && self.rules.preview() == 0).then_some(1));
        Self { weights: self.weights.clone(), rules: rules.apply(&self.rules)?, search }.checked()
    }

    /// Whether it is the plain one-piece player, many of whose games fit in one vector.
    pub(crate) fn is_greedy(&self) -> bool {
        matches!(self.search.style, Style::Plain | Style::NoTucks)
            && (self.search.depth, self.search.clear_bonus) == (1, 0.0)
            && (self.rules.moves(), self.rules.hold()) == (Moves::Drop, false)
    }

    fn checked(self) -> Result<Self, Error> {
        self.weights.check_board(self.rules.size())?;
        let Search { width, depth, clear_bonus, style, .. } = self.search;
        let [low, high] = self.search.thresholds.unwrap_or_default();
        let clash = |first, second, fix| Err(linesmith_sim::Error::contradiction(first, second, fix).into());
        let refuse = |problem: String| Err(Error::Invalid(problem));
        if !(1..=MAX_BEAM_WIDTH).contains(&width) {
            refuse(format!("beam_width {width} is out of range; use 1 to {MAX_BEAM_WIDTH}"))
        } else if !(1..=MAX_BEAM_DEPTH).contains(&depth) {
            refuse(format!("beam_depth {depth} is out of range; use 1 to {MAX_BEAM_DEPTH}"))
        } else if !clear_bonus.is_finite() {
            refuse(format!("clear_bonus is {clear_bonus}; give a finite number"))
        } else if !(0.0 <= low && low <= high && high <= 1.0) {
            refuse(format!("thresholds {low},{high} are not rising shares of the board; use two like 0.5,0.75"))
        } else if self.search.lookahead && self.rules.preview() == 0 {
            clash("lookahead", "preview 0", "the next piece must be on show, so use preview 1 or more")
        } else if style == Style::Staged && depth > 1 {
            clash("style staged", "lookahead or a beam", "it has no scores to add along a path, so leave one out")
        } else {
            Ok(self)
        }
    }
}
