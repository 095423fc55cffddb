//! Settings that were given and change nothing, which the user should hear of.

use linesmith_settings::{Code, Diagnostic, Idle, Message, Need, Setting, Settings, flag, flag_with, message, switch};
use linesmith_sim::{Aim, Moves, Overflow, Reach, RuleSettings};

use crate::search::Search;
use crate::{Player, SearchSettings, Style};

impl Player {
    /// How many previews its search looks at, if they are on show.
    pub fn previews_wanted(&self) -> u32 {
        self.search.beam_depth as u32 - 1
    }

    /// Says what it has that its game gives no use: features of the Guideline's game in another, or the reverse for
    /// settings of its search.
    pub fn game_mismatch(&self) -> Option<Diagnostic> {
        let Search { shared_samples, average_unseen, clear_rows, avoid_fatal, .. } = self.search;
        match self.rules().is_guideline() {
            false if self.weights().reads_a_versus_value() => Some(
                Diagnostic::warning(
                    Code::OutsideTheGuideline,
                    "its features of spins, attack and T slots are 0 in this game",
                )
                .fixed_by(message!("add {}", flag_with("game", "guideline"))),
            ),
            true if !shared_samples || average_unseen || !clear_rows || !avoid_fatal => Some(Diagnostic::warning(
                Code::NoEffect,
                "average_unseen, and turning off clear_rows, avoid_fatal or shared_samples, have no effect in the game \
                 guideline",
            )),
            _ => None,
        }
    }

    /// Why its game does not meet a need, for those needs that no setting implies by being given.
    fn lack_of(&self, need: Need) -> Option<Message> {
        let rules = self.rules();
        let is_alone = rules.is_guideline() && rules.aim() != Aim::Wins;
        match need {
            Need::Taps if rules.is_guideline() => Some("it belongs to the NES's game, so leave it out".into()),
            Need::Taps if rules.moves() != Moves::Taps => {
                Some(message!("only moves by taps take time, so use {}", flag_with("moves", "taps")))
            }
            Need::Drops if rules.moves() != Moves::Drop => {
                Some("with moves by keys or taps a piece is steered from its spawn, which already decides that".into())
            }
            Need::Spawn if !rules.blocks_out() => Some(message!(
                "a piece that comes from above has no spawn, so add {} or {}",
                switch("block_out"),
                flag("reach")
            )),
            Need::Steering if rules.reach() == Reach::Above => {
                Some(message!("only a piece that is steered has time to fall, so add {}", flag("reach")))
            }
            Need::Guideline if !rules.is_guideline() => {
                Some(message!("it belongs to the Guideline's moves, so add {}", flag_with("game", "guideline")))
            }
            Need::Opponent if rules.garbage_rate() > 0.0 => Some(message!(
                "it times two players against each other, and with {} one plays alone",
                flag("garbage_rate")
            )),
            Need::Opponent if is_alone => {
                Some(message!("it times two players against each other, so add {}", flag_with("aim", "wins")))
            }
            Need::Garbage if is_alone && rules.garbage_rate() == 0.0 => {
                Some(message!("no garbage comes, so add {}", flag("garbage_rate")))
            }
            _ => None,
        }
    }

    /// Those of the given settings whose rows say that they do not apply. Those in `usual` ask for nothing.
    fn without_their_needs<S: Settings>(&self, given: &S, usual: &S) -> Vec<Idle> {
        let (entries, usual) = (given.entries(), usual.entries());
        let asks_for_something =
            |row: &&Setting| entries.iter().any(|entry| entry.0 == row.key && !usual.contains(entry));
        let idle = |row: &Setting| Some(Idle::new(row.key, row.needs.iter().find_map(|&need| self.lack_of(need))?));
        S::ALL.iter().filter(asks_for_something).filter_map(idle).collect()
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
        let mut idle = self.without_their_needs(rules, &RuleSettings::switched_off());
        if self.has_a_policy() {
            idle.extend(search.given().iter().map(|row| Idle::new(row.key, "a policy chooses its moves itself")));
            return idle;
        }
        idle.extend(
            self.without_their_needs(search, &SearchSettings::default().fill_slots(false).expect_garbage(false)),
        );
        let mut check =
            |is_idle: bool, key: &str, reason: Message| idle.extend(is_idle.then(|| Idle::new(key, reason)));
        check(
            rules.preview.is_some() && !rules.is_complete() && shown > wanted && !looks_for_a_t,
            "preview",
            match wanted {
                0 => "only a search looks at the coming pieces, so add lookahead or a beam".into(),
                _ => {
                    message!(
                        "past the first {wanted} the search does not look, so give a beam a depth of {}",
                        shown + 1
                    )
                }
            },
        );
        let pace = self.rules().pace(0);
        let last_level = self.rules().line_limit().map(|lines| self.rules().level_after(lines - 1));
        check(
            rules.double_gravity == Some(true)
                && pace.is_some()
                && !rules.is_complete()
                && last_level.is_some_and(|level| level < self.rules().fastest_level()),
            "double_gravity",
            message!("the game ends before level 39, so add {}", flag_with("lines", 430)),
        );
        check(
            rules.reaction.is_some_and(|frames| frames > 0) && pace.is_some() && !self.takes_time_to_react(),
            "reaction",
            "the player does not look at a preview, so it has nothing to react to".into(),
        );
        check(
            rules.overflow == Some(Overflow::Nes) && pace.is_none(),
            "overflow",
            message!("the NES's top-out goes with moves by taps, so add {}", flag_with("game", "nes")),
        );
        check(
            rules.level.is_some()
                && pace.is_none()
                && self.rules().aim() == Aim::Lines
                && !self.weights().reads_the_stage(),
            "level",
            message!("it sets the gravity for taps and multiplies points, so add {}", flag_with("game", "nes")),
        );
        check(
            rules.overflow == Some(Overflow::ClearFirst) && is_guideline,
            "overflow",
            "the Guideline's lock-out takes its place".into(),
        );
        check(
            search.beam_width.is_some_and(|width| width > 1) && wanted == 0,
            "beam_width",
            "the beam is one piece deep, so make it deeper".into(),
        );
        check(
            search.shared_samples.is_some() && (!self.makes_guesses() || self.search.beam_width == 1),
            "shared_samples",
            "only a beam of several paths that is deeper than the preview makes guesses to share".into(),
        );
        check(
            search.average_unseen == Some(true) && wanted <= shown && !is_guideline,
            "average_unseen",
            message!("the search sees all its pieces, so give a beam a depth of {}", shown + 2),
        );
        check(
            search.thresholds.is_some() && !matches!(style, Style::Staged | Style::RiskTaker),
            "thresholds",
            "only the styles staged and risk-taker change mode".into(),
        );
        check(
            search.clear_bonus.is_some() && style == Style::Staged,
            "clear_bonus",
            "the style staged has no scores to add it to".into(),
        );
        check(
            search.path_value.is_some() && !is_searched,
            "path_value",
            "only a search of several paths has values to compare, so add lookahead or a beam".into(),
        );
        check(
            search.path_value.is_some() && is_searched && self.has_net(),
            "path_value",
            "a net always compares the hazards of its paths' last boards".into(),
        );
        for (key, given) in [("clear_rows", search.clear_rows), ("avoid_fatal", search.avoid_fatal)] {
            check(
                given.is_some() && style == Style::Staged,
                key,
                "the style staged ranks moves by their real results".into(),
            );
        }
        check(
            search.style == Some(Style::NoTucks) && style == Style::NoTucks && self.rules().moves() == Moves::Drop,
            "style",
            "a straight drop never tucks, so no-tucks needs moves by keys".into(),
        );
        idle
    }
}
