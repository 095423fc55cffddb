//! The settings of a player's search, each declared once.

use linesmith_engine::AfterstateRules;
use linesmith_settings::{Flag, SettingError, Settings, choice, keys, serialize_settings, settings};
use linesmith_sim::{Moves, Rules};
use serde::{Deserialize, Serialize, Serializer};

use crate::{PlayerError, Skips};

/// The widest beam.
pub const MAX_BEAM_WIDTH: usize = 10_000;
/// The deepest beam.
pub const MAX_BEAM_DEPTH: usize = 32;
/// The beam that is meant when only its depth, or only its width, is given.
const USUAL_WIDTH: usize = 16;
const USUAL_DEPTH: usize = 3;

choice! {
    /// How a player narrows or ranks its placements.
    pub enum Style as "style" {
        /// The greatest weighted sum wins.
        Plain = "plain",
        /// With moves by keys, it only turns clockwise, moves sideways and drops, in that order. With taps, it takes
        /// only the straight drops that they reach.
        NoTucks = "no-tucks",
        /// No weights: most rows cleared first, then priorities that depend on the stack's height.
        Staged = "staged",
        /// While the stack is low it will not leave a hole in the leftmost column.
        RiskTaker = "risk-taker",
        /// It searches as LeeYiyuan/tetrisai does: a high stack hides some drops, and a move that leaves
        /// the next piece none makes it forget its best so far.
        Tetrisai = "tetrisai",
    }
}

choice! {
    /// What a search compares its paths by.
    pub enum PathValue as "path_value" {
        /// The sum of the scores of a path's moves.
        Sum = "sum",
        /// The score of its last move alone.
        Last = "last",
        /// That, and for each earlier move the terms that read the move and not only the board.
        Moves = "moves",
    }
}

settings! {
    /// Changes to the way a [`Player`](crate::Player) chooses. Each field is a flag and a key of
    /// experiment and weights files.
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    pub struct SearchSettings, filled as pub(crate) Search {
        /// How placements are narrowed or ranked: plain, no-tucks, staged, risk-taker or tetrisai.
        style: Style = Style::Plain, flag Flag::taking("STYLE");
        /// Try every placement of the next piece too. Implies a preview of 1.
        lookahead: bool = false, flag Flag::SWITCH, needs SeveralPieces;
        /// Paths that a beam search keeps [default: 16 if a depth is given].
        beam_width: usize = 1, in 1..=MAX_BEAM_WIDTH, flag Flag::taking("K"), needs SeveralPieces;
        /// Pieces that a beam search looks at, this one included [default: 3 if a width is given].
        beam_depth: usize = 1, in 1..=MAX_BEAM_DEPTH, flag Flag::taking("D"), needs SeveralPieces;
        /// Added for a move that clears a row, shrinking with its depth in the search.
        clear_bonus: f64 = 0.0, flag Flag::taking("X");
        /// Whether all paths face the same guesses beyond the preview [default: true].
        shared_samples: bool = true, flag Flag::taking("BOOL"), needs SeveralPieces;
        /// Try all seven pieces for a beam's last move, if it is past the preview, and take the mean by their chances.
        average_unseen: bool = false, flag Flag::SWITCH, needs SeveralPieces;
        /// Heights at which staged and risk-taker change mode, as shares of the board: 0.5,0.75.
        thresholds: [f64; 2], flag Flag::taking("LOW,HIGH");
        /// Whether full rows are removed before a board is scored or searched further [default: true].
        clear_rows: bool = true, flag Flag::taking("BOOL");
        /// What a search compares: the sum of a path's scores, only the last, or that and the earlier moves' own
        /// terms [default: sum].
        path_value: PathValue = PathValue::Sum, flag Flag::taking("sum|last|moves"), needs SeveralPieces;
        /// Whether a placement that loses the game is ruled out, rather than scored [default: true].
        avoid_fatal: bool = true, flag Flag::taking("BOOL");
        /// Shapes that it never tries in some columns, counted from 0, as in XXXX@6,X/X/X/X@9.
        skips: Skips = Skips::default(), flag Flag::taking("DROPS");
        /// In the game guideline, score a board as a T-spin into its slot would leave it, if that clears two rows or
        /// more.
        fill_slots: bool = false, flag Flag::SWITCH, needs Guideline;
        /// In versus, let the search follow the garbage that waits as it rises, and shun the moves that lose to it.
        expect_garbage: bool = false, flag Flag::SWITCH, needs Guideline;
    }
}

impl Serialize for SearchSettings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_settings(self, serializer)
    }
}

fn contradiction(first: &str, second: &str, fix: &str) -> PlayerError {
    SettingError::contradiction(first, second, fix)
}

impl Search {
    pub(crate) fn greedy() -> Self {
        SearchSettings::default().filled()
    }

    /// This search under one more layer, not checked yet. Lookahead and a beam each replace the other.
    pub(crate) fn under(&self, layer: &SearchSettings) -> Result<Self, PlayerError> {
        let gives_beam = layer.beam_width.is_some() || layer.beam_depth.is_some();
        if gives_beam && layer.lookahead == Some(true) {
            let fix = "lookahead is the beam that keeps every path two pieces deep, so leave one out";
            return Err(contradiction("lookahead", "beam_width or beam_depth", fix));
        }
        let had_beam = !self.lookahead && self.beam_depth != 1;
        let lookahead = layer.lookahead.unwrap_or(self.lookahead && !gives_beam);
        let merged = self.settings().lookahead(lookahead);
        let mut merged = if lookahead {
            merged.beam_width(MAX_BEAM_WIDTH).beam_depth(2)
        } else if gives_beam && !had_beam {
            merged.beam_width(USUAL_WIDTH).beam_depth(USUAL_DEPTH)
        } else if self.lookahead {
            merged.beam_width(1).beam_depth(1)
        } else {
            merged
        };
        merged.overlay(layer);
        Ok(merged.filled())
    }

    pub(crate) fn check(&self, rules: &Rules) -> Result<(), PlayerError> {
        self.settings().check()?;
        let refuse = |key: &str, value: String, advice: &str| {
            Err(SettingError::Value { key: key.into(), value, advice: advice.into() }.into())
        };
        let [low, high] = self.thresholds.unwrap_or_default();
        if !self.clear_bonus.is_finite() {
            refuse("clear_bonus", self.clear_bonus.to_string(), "give a finite number")
        } else if !(0.0 <= low && low <= high && high <= 1.0) {
            refuse("thresholds", format!("{low},{high}"), "give two rising shares of the board, as in 0.5,0.75")
        } else if self.lookahead && rules.preview() == 0 {
            Err(contradiction("lookahead", "preview 0", "the next piece must be on show, so use preview 1 or more"))
        } else if self.style == Style::Staged && self.beam_depth > 1 {
            let fix = "it has no scores to add along a path, so leave one out";
            Err(contradiction("style staged", "lookahead or a beam", fix))
        } else if self.style == Style::Tetrisai && !(self.lookahead && rules.moves() == Moves::Drop && !rules.hold()) {
            let fix = "that bot drops straight and looks at the next piece, so add lookahead and leave the others out";
            Err(contradiction("style tetrisai", "hold, moves by keys or taps, or any search but lookahead", fix))
        } else {
            Ok(())
        }
    }

    /// A net has learnt only the boards that the rules leave, and its scores are hazards that nothing may be added to.
    pub(crate) fn check_for_a_net(&self) -> Result<(), PlayerError> {
        let setting = match self {
            Self { clear_rows: false, .. } => "clear_rows false".to_owned(),
            Self { avoid_fatal: false, .. } => "avoid_fatal false".to_owned(),
            Self { clear_bonus, .. } if *clear_bonus != 0.0 => format!("clear_bonus {clear_bonus}"),
            Self { style: Style::Plain | Style::NoTucks, .. } => return Ok(()),
            Self { style, .. } => format!("style {style}"),
        };
        Err(contradiction("a net", &setting, "that is for a weighted sum, so leave it out"))
    }

    /// The layer that turns the greedy search into this one.
    pub(crate) fn as_layer(&self) -> SearchSettings {
        let is_beam = !self.lookahead && (self.beam_width, self.beam_depth) != (1, 1);
        SearchSettings {
            beam_width: is_beam.then_some(self.beam_width),
            beam_depth: is_beam.then_some(self.beam_depth),
            ..self.changes()
        }
    }

    /// How its move scorer sees a placement.
    pub(crate) fn afterstate_rules(&self) -> AfterstateRules {
        AfterstateRules { clears_rows: self.clear_rows, avoids_fatal: self.avoid_fatal }
    }

    /// Whether it just takes the best straight drop of one piece. Any setting that is not named
    /// here must be at its default, so that a new one cannot be ignored by the fast path.
    pub(crate) fn is_greedy(&self) -> bool {
        const IDLE_WITHOUT_DEPTH: &[&str] = keys!(SearchSettings: style, beam_width, shared_samples, thresholds, path_value, fill_slots, expect_garbage);
        const ABOUT_AFTERSTATES: &[&str] = keys!(SearchSettings: clear_rows, avoid_fatal, skips);
        let is_handled = |key: &&str| IDLE_WITHOUT_DEPTH.contains(key) || ABOUT_AFTERSTATES.contains(key);
        matches!(self.style, Style::Plain | Style::NoTucks)
            && self.changes().entries().iter().all(|(key, _)| is_handled(key))
    }
}
