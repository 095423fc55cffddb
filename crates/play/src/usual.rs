//! The search and the features that a player gets when it has none of its own.

use linesmith_sim::{Moves, Rules};

use crate::{PathValue, Player, SearchSettings, Style};

/// As the presets `beam` and `versus` have.
const WIDTH: usize = 16;
/// As the preset `nes-fast` has.
const WIDTH_BY_TAPS: usize = 10;
/// As the preset `versus` has: enough to build a T slot and fill it.
const GUIDELINE_DEPTH: usize = 6;

impl SearchSettings {
    /// Whether they say how far to look, even if that is one piece.
    pub(crate) fn give_a_depth(&self) -> bool {
        self.lookahead.is_some() || self.beam_width.is_some() || self.beam_depth.is_some()
    }
}

impl Player {
    /// The same player with a search that uses the previews of `rules`, if it looks at one piece. It is not checked.
    /// Whatever else it has set in its search stays.
    pub(crate) fn with_usual_search(mut self, rules: &Rules) -> Self {
        let on_show = rules.preview() as usize + 1;
        if on_show == 1 || self.previews_wanted() > 0 || self.style() == Style::Staged {
            return self;
        }
        let beam = |width, depth| SearchSettings::default().beam_width(width).beam_depth(depth);
        let mut usual = match rules.moves() {
            // A guess beyond the preview makes a net play worse, and a net has no terms of the move.
            _ if self.has_net() && on_show > 2 => beam(WIDTH, on_show),
            _ if self.has_net() => SearchSettings::default().lookahead(true),
            Moves::Guideline => beam(WIDTH, GUIDELINE_DEPTH.min(on_show + 1)).path_value(PathValue::Moves),
            Moves::Taps => beam(WIDTH_BY_TAPS, on_show).path_value(PathValue::Moves),
            _ if on_show > 2 => beam(WIDTH, on_show),
            _ => SearchSettings::default().lookahead(true),
        };
        usual.path_value = self.search_settings().path_value.or(usual.path_value);
        usual.fill_slots = (rules.is_guideline() && self.weights().reads_a_versus_value()).then_some(true);
        usual.expect_garbage = rules.is_online().then_some(true);
        self.search = self.search.under(&usual).expect("it gives lookahead or a beam, not both");
        self
    }
}

/// The set of features that a run gets where none is named.
pub fn usual_features(rules: &Rules) -> &'static str {
    match rules.moves() {
        Moves::Guideline if rules.is_online() => "tetrio",
        Moves::Guideline => "versus",
        Moves::Taps => "nes",
        _ => "bcts",
    }
}
