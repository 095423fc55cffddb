//! Settings that were given and change nothing, which the user should hear of.

use std::fmt;

use linesmith_sim::{Aim, Moves, Overflow, RuleSettings};

use crate::search::Search;
use crate::{Player, SearchSettings, Style};

/// The mismatch of a player that has the Guideline's features in another game.
pub const OUTSIDE_THE_GUIDELINE: &str =
    "its features of spins, attack and T slots are 0 in this game; add --game guideline";

/// A setting that has no effect, or less than it says, beside the others.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Idle {
    /// Its key, and its value if only that value is at fault.
    pub setting: String,
    /// Why, and what would give it one.
    pub reason: String,
}

impl Idle {
    /// The setting with this key is idle for this reason.
    pub fn new(setting: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { setting: setting.into(), reason: reason.into() }
    }
}

impl fmt::Display for Idle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} has no effect: {}", self.setting, self.reason)
    }
}

impl Player {
    /// How many previews its search looks at, if they are on show.
    pub fn previews_wanted(&self) -> u32 {
        self.search.beam_depth as u32 - 1
    }

    /// Says what it has that its game gives no use: features of the Guideline's game in another, or the reverse for
    /// settings of its search.
    pub fn game_mismatch(&self) -> Option<String> {
        let Search { shared_samples, average_unseen, clear_rows, avoid_fatal, .. } = self.search;
        match self.rules().is_guideline() {
            false if self.weights().reads_a_versus_value() => Some(OUTSIDE_THE_GUIDELINE.into()),
            true if !shared_samples || average_unseen || !clear_rows || !avoid_fatal => Some(
                "average_unseen, and turning off clear_rows, avoid_fatal or shared_samples, have no effect in the game \
                 guideline"
                    .into(),
            ),
            _ => None,
        }
    }

    /// Those of the given settings that change none of its moves.
    pub fn idle_settings(&self, rules: &RuleSettings, search: &SearchSettings) -> Vec<Idle> {
        let wanted = self.previews_wanted();
        let shown = self.rules().preview();
        let style = self.style();
        let is_searched = wanted > 0 && self.search.beam_width > 1;
        let is_guideline = self.rules().is_guideline();
        // A T slot counts if a T is near.
        let looks_for_a_t = is_guideline && (self.search.fill_slots || self.weights().reads_slots());
        let mut idle = Vec::new();
        let mut check = |is_idle: bool, key: &str, reason: &str| idle.extend(is_idle.then(|| Idle::new(key, reason)));
        check(
            rules.preview.is_some() && !rules.is_complete() && shown > wanted && !looks_for_a_t,
            "preview",
            &match wanted {
                0 => "only a search looks at the coming pieces, so add lookahead or a beam".to_owned(),
                _ => {
                    format!("past the first {wanted} the search does not look, so give a beam a depth of {}", shown + 1)
                }
            },
        );
        let pace = self.rules().pace(0);
        check(rules.tap_gaps.is_some() && pace.is_none(), "tap_gaps", "only moves by taps take time, so add --tap-hz");
        check(
            rules.overflow == Some(Overflow::Nes) && pace.is_none(),
            "overflow",
            "the NES's top-out goes with moves by taps, so add --game nes",
        );
        check(
            rules.block_out == Some(true) && self.rules().moves() != Moves::Drop,
            "block_out",
            "with moves by keys or taps a piece is steered from its spawn, which already decides that",
        );
        check(
            rules.level.is_some()
                && pace.is_none()
                && self.rules().aim() == Aim::Lines
                && !self.weights().reads_the_level(),
            "level",
            "it sets the gravity for taps and multiplies points, so add --game nes",
        );
        let fill_slots = (search.fill_slots == Some(true)).then_some("fill_slots");
        for key in rules.keys_of_the_guideline().into_iter().chain(fill_slots) {
            check(!is_guideline, key, "it belongs to the Guideline's moves, so add --game guideline");
        }
        check(
            rules.overflow == Some(Overflow::ClearFirst) && is_guideline,
            "overflow",
            "the Guideline's lock-out takes its place",
        );
        check(
            rules.clock.as_ref().is_some_and(|clock| clock != "turns")
                && is_guideline
                && self.rules().aim() != Aim::Wins,
            "clock",
            "it times two players against each other, so add --aim wins",
        );
        let is_left_alone = is_guideline && self.rules().aim() != Aim::Wins && self.rules().garbage_rate() == 0.0;
        for (key, is_given) in
            [("messiness", rules.messiness.is_some()), ("garbage_rises", rules.garbage_rises.is_some())]
        {
            check(is_given && is_left_alone, key, "no garbage comes, so add --garbage-rate");
        }
        check(
            search.beam_width.is_some_and(|width| width > 1) && wanted == 0,
            "beam_width",
            "the beam is one piece deep, so make it deeper",
        );
        check(
            search.shared_samples.is_some() && (!self.makes_guesses() || self.search.beam_width == 1),
            "shared_samples",
            "only a beam of several paths that is deeper than the preview makes guesses to share",
        );
        check(
            search.average_unseen == Some(true) && wanted <= shown && !is_guideline,
            "average_unseen",
            &format!("the search sees all its pieces, so give a beam a depth of {}", shown + 2),
        );
        check(
            search.thresholds.is_some() && !matches!(style, Style::Staged | Style::RiskTaker),
            "thresholds",
            "only the styles staged and risk-taker change mode",
        );
        check(
            search.clear_bonus.is_some() && style == Style::Staged,
            "clear_bonus",
            "the style staged has no scores to add it to",
        );
        check(
            search.path_value.is_some() && !is_searched,
            "path_value",
            "only a search of several paths has values to compare, so add lookahead or a beam",
        );
        check(
            search.path_value.is_some() && is_searched && self.has_net(),
            "path_value",
            "a net always compares the hazards of its paths' last boards",
        );
        for (key, given) in [("clear_rows", search.clear_rows), ("avoid_fatal", search.avoid_fatal)] {
            check(given.is_some() && style == Style::Staged, key, "the style staged ranks moves by their real results");
        }
        check(
            search.style == Some(Style::NoTucks) && style == Style::NoTucks && self.rules().moves() == Moves::Drop,
            "style",
            "a straight drop never tucks, so no-tucks needs moves by keys",
        );
        idle
    }
}
