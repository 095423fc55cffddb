//! A checked set of rules, made from layers of settings.

use linesmith_settings::{Need, SettingError, Settings, Value, flag_with, message};

use super::attacks::{AttackParts, Attacks};
use super::choices::{Aim, HalfTurns, Kicks, KnownGame, Moves, Overflow, Pivot, Reach, TapGaps};
use super::clock::Clock;
use super::pace::FRAMES_PER_SECOND;
use super::parts::{Parts, Spins, TopOut};
use super::points::PointTable;
use super::randomizer::Randomizer;
use super::settings::{FASTEST_LEVEL, NES_LEVEL, RuleSettings, RuleValues, USUAL_LENGTH, USUAL_TAP_HZ};
use crate::{Chain, Clear, Error, Size};

/// Under the Guideline's moves a piece turns in this many rows above the board.
const ROWS_ABOVE: u32 = 4;

/// A consistent set of rules. The default is the papers' game on 10x20; [`RuleSettings`] makes others.
#[derive(Debug, Clone, PartialEq)]
pub struct Rules {
    /// Every setting but the randomizer's details, spelled in the one way that makes equal rules compare equal.
    pub(crate) values: RuleValues,
    /// The settings that are text, as read.
    randomizer: Randomizer,
    points: PointTable,
    clock: Clock,
    parts: Parts,
    family: Option<KnownGame>,
    pub(super) last_line: Option<u64>,
}

impl Default for Rules {
    fn default() -> Self {
        Self::reference(Size::STANDARD)
    }
}

impl Rules {
    /// The papers' rules on a board of this size.
    pub fn reference(size: Size) -> Self {
        Self::checked(RuleSettings::default().board(size)).expect("the defaults are sound on any board")
    }

    pub(super) fn checked(settings: RuleSettings) -> Result<Self, Error> {
        settings.check()?;
        // A table that is not in force must still be sound.
        Attacks::read(&mut settings.clone().filled())?;
        Clock::read(&mut settings.clone().filled())?;
        let mut values =
            settings.without_idle_details(|need| matches!(need, Need::Guideline | Need::Opponent)).filled();
        check_the_guideline(&values)?;
        values.drop_what_is_off();
        check_the_nes(&values)?;
        let attacks = Attacks::read(&mut values)?;
        let clock = Clock::read(&mut values)?;
        let randomizer = Randomizer::read(values.pieces.parse()?, values.odds.as_deref(), values.sequence.as_deref())?;
        let points: PointTable = values.points.parse()?;
        values.pieces = randomizer.kind().to_string();
        values.odds = None;
        values.sequence = None;
        values.points = points.to_string();
        values.game = None;
        if !matches!(values.moves, Moves::Keys | Moves::Guideline) {
            values.kicks = Kicks::Srs;
        }
        if values.moves == Moves::Guideline || (values.overflow == Overflow::Nes && values.moves != Moves::Taps) {
            // The Guideline's lock-out takes the place of that rule, and the console's top-out goes with its moves.
            values.overflow = Overflow::Fatal;
        }
        values.reach = values.reach.filter(|&reach| reach != Reach::Above && values.moves == Moves::Drop);
        if values.moves != Moves::Drop || values.reach.is_some() {
            // A piece that is steered from its spawn always loses so.
            values.block_out = false;
        }
        let has_a_spawn = values.block_out || values.reach.is_some();
        values.spawn_row = values.spawn_row.filter(|&rows| rows != 0 && has_a_spawn);
        values.spawn_column = values.spawn_column.filter(|&columns| columns != 0.0 && has_a_spawn);
        values.spawn_flipped = values.spawn_flipped.filter(|&is_flipped| is_flipped && has_a_spawn);
        values.pivot = values.pivot.filter(|&pivot| pivot != Pivot::Corner && values.reach.is_some());
        values.fall = values.fall.filter(|&rows| rows > 0.0 && values.reach.is_some());
        if values.moves == Moves::Taps {
            values.level = values.level.or(Some(NES_LEVEL));
        } else {
            values.tap_hz = USUAL_TAP_HZ;
        }
        if (FRAMES_PER_SECOND / values.tap_hz).fract() == 0.0 {
            values.tap_gaps = TapGaps::Alternating;
        }
        values.lines = values.lines.filter(|_| values.aim == Aim::Points);
        values.length = values.length.filter(|&length| length != USUAL_LENGTH || values.lines.is_some());
        let parts = Parts::of(&values, attacks);
        let family = values.settings().family();
        let rules = Self { values, randomizer, points, clock, parts, family, last_line: None };
        Ok(Self { last_line: rules.find_the_last_line(), ..rules })
    }

    pub(super) fn all_settings(&self) -> RuleSettings {
        let odds = self.randomizer.odds_text();
        let sequence = self.randomizer.sequence_text();
        RuleSettings { odds, sequence, ..self.values.settings() }
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.values.board
    }

    /// How pieces are dealt.
    #[inline]
    pub fn randomizer(&self) -> &Randomizer {
        &self.randomizer
    }

    /// How many coming pieces are on show, 0 to 6.
    #[inline]
    pub fn preview(&self) -> u32 {
        self.values.preview
    }

    /// Whether a piece may be put in hold, once a turn.
    #[inline]
    pub fn hold(&self) -> bool {
        self.values.hold
    }

    /// Which placements may be used.
    #[inline]
    pub fn moves(&self) -> Moves {
        self.values.moves
    }

    /// How a piece gets to a straight drop.
    #[inline]
    pub fn reach(&self) -> Reach {
        self.values.reach.unwrap_or(Reach::Above)
    }

    /// Whether moves are straight drops, and a game is lost when the stack covers the place where a piece appears.
    #[inline]
    pub fn blocks_out(&self) -> bool {
        self.values.block_out || self.values.reach.is_some()
    }

    /// Whether moves are the Guideline's. Code that needs only one of the parts that they bring asks for that:
    /// [`top_out`](Self::top_out), [`spins`](Self::spins) or [`has_attack`](Self::has_attack).
    #[inline]
    pub fn is_guideline(&self) -> bool {
        self.values.moves == Moves::Guideline
    }

    /// The game that they are a variant of, unless that is the papers' or none.
    pub fn family(&self) -> Option<KnownGame> {
        self.family
    }

    /// That game, if moves are the Guideline's. Where it is none, the Guideline's own is the nearest.
    pub fn game_of_versus(&self) -> Option<KnownGame> {
        self.is_guideline().then(|| self.family.unwrap_or(KnownGame::Guideline))
    }

    /// Whether they are of a game that is played online today.
    pub fn is_online(&self) -> bool {
        matches!(self.family, Some(KnownGame::Tetrio | KnownGame::Jstris))
    }

    /// What becomes of a piece that locks above the top row.
    #[inline]
    pub fn top_out(&self) -> TopOut {
        self.parts.top_out
    }

    /// Which pieces can spin.
    #[inline]
    pub fn spins(&self) -> Spins {
        self.parts.spins
    }

    /// Whether any can.
    #[inline]
    pub fn has_spins(&self) -> bool {
        self.spins() != Spins::None
    }

    /// Whether clears send garbage, and garbage can come.
    #[inline]
    pub fn has_attack(&self) -> bool {
        self.parts.attacks.is_some()
    }

    /// The rows that `clear` sends after the chain `before`, while attacks have not grown.
    #[inline]
    pub fn attack(&self, clear: Clear, before: Chain) -> u32 {
        self.attack_parts(clear, before, 1.0).iter().sum()
    }

    /// The same as separate attacks, which have grown by this factor.
    #[inline]
    pub fn attack_parts(&self, clear: Clear, before: Chain, factor: f64) -> AttackParts {
        self.parts.attacks.as_ref().map_or([0; _], |attacks| attacks.of(clear, before, factor))
    }

    /// Whether `clear` can be back-to-back: it is of four rows or by a spin, or in some games it is perfect.
    #[inline]
    pub fn is_difficult(&self, clear: Clear) -> bool {
        self.parts.attacks.as_ref().is_some_and(|attacks| attacks.is_difficult(clear))
    }

    /// The rows that a surge would send if a clear ended `chain` now.
    #[inline]
    pub fn surge(&self, chain: Chain) -> u32 {
        self.parts.attacks.as_ref().map_or(0, |attacks| attacks.surge(chain))
    }

    /// Whether a blocked spawn moves up after `chain`.
    #[inline]
    pub fn clutches(&self, chain: Chain) -> bool {
        self.values.clutch.is_some() && chain.combo() > 0
    }

    /// Whether a piece can turn by 180 degrees, and with which kicks.
    pub fn half_turns(&self) -> HalfTurns {
        self.values.half_turns.unwrap_or(HalfTurns::None)
    }

    /// The rows of garbage that come in for each piece of a lone player.
    pub fn garbage_rate(&self) -> f64 {
        self.values.garbage_rate
    }

    pub(crate) fn clock(&self) -> &Clock {
        &self.clock
    }

    /// The most rows that a stack can have.
    pub fn highest_stack(&self) -> u32 {
        if matches!(self.top_out(), TopOut::LockOut | TopOut::BlockOut) {
            Size::MAX_HEIGHT
        } else {
            self.size().height()
        }
    }

    /// What a blocked rotation tries.
    pub fn kicks(&self) -> Kicks {
        if self.moves() == Moves::Taps { Kicks::None } else { self.values.kicks }
    }

    /// What happens above the top row.
    #[inline]
    pub fn overflow(&self) -> Overflow {
        self.values.overflow
    }

    /// What a player is judged by.
    pub fn aim(&self) -> Aim {
        self.values.aim
    }

    /// The points for clearing `lines` rows at once. Where there are levels, a clear scores this times the level + 1.
    #[inline]
    pub fn points(&self, lines: u32) -> u32 {
        self.points.for_lines(lines)
    }

    /// The number of pieces in a game for any aim but lines, unless only its lines are limited.
    #[inline]
    pub fn length(&self) -> Option<u64> {
        let usual = self.values.lines.is_none().then_some(USUAL_LENGTH);
        self.values.length.or(usual).filter(|_| self.aim() != Aim::Lines)
    }

    /// The lines after which a game for points ends, if they are limited.
    #[inline]
    pub fn line_limit(&self) -> Option<u64> {
        self.values.lines
    }

    /// The most pieces that a game can last, if there is a limit. A limit on lines allows for a full board on top of
    /// them, which leaves room for the few cells that the NES cuts off.
    pub fn most_pieces(&self) -> Option<u64> {
        const CELLS_IN_A_PIECE: u64 = 4;
        let size = self.size();
        let to_fill = |lines: u64| (lines + u64::from(size.height())) * size.width() as u64 / CELLS_IN_A_PIECE;
        self.length().into_iter().chain(self.line_limit().map(to_fill)).min()
    }

    /// Whether these rules differ from the papers' only in the rules with these keys.
    ///
    /// A fast path lists the rules that it handles and asks this first. So when a rule is added,
    /// games under it take the general path, and it cannot be ignored in silence.
    pub fn change_only(&self, keys: &[&str]) -> bool {
        self.changes().iter().all(|(key, _)| keys.contains(key))
    }

    /// The settings in which they differ from the papers' rules on 10x20.
    pub(super) fn changes(&self) -> Vec<(&'static str, Value)> {
        let mut papers = RuleSettings::from(&Self::default()).entries();
        let mut details = Self::default().all_settings();
        details.retain(&|row| row.has(Need::Guideline) || row.key == "tap_gaps");
        papers.extend(details.entries());
        RuleSettings::from(self).entries().into_iter().filter(|entry| !papers.contains(entry)).collect()
    }
}

fn check_the_guideline(values: &RuleValues) -> Result<(), Error> {
    let highest = Size::MAX_HEIGHT - ROWS_ABOVE;
    if values.moves != Moves::Guideline && matches!(values.aim, Aim::Attack | Aim::Wins) {
        let fix = message!(
            "only the Guideline's moves attack, so use {} and its moves, or {}",
            flag_with("game", "guideline"),
            flag_with("aim", "lines")
        );
        return Err(SettingError::contradiction(format!("aim {}", values.aim), format!("moves {}", values.moves), fix));
    }
    if values.moves == Moves::Guideline && values.board.height() > highest {
        let fix = format!("pieces need room above the board, so give it {highest} rows at most");
        return Err(SettingError::contradiction("moves guideline", format!("board {}", values.board), &fix));
    }
    Ok(())
}

fn check_the_nes(values: &RuleValues) -> Result<(), Error> {
    if let Some(level) = values.level.filter(|&level| level > FASTEST_LEVEL && values.double_gravity.is_none()) {
        let advice = format!("give a number from 0 to {FASTEST_LEVEL}, unless the game has double_gravity").into();
        return Err(SettingError::Value { key: "level".into(), value: level.to_string(), advice }.into());
    }
    if values.das.is_some() && values.hold {
        return Err(SettingError::contradiction(
            "das",
            "hold",
            "DAS is for the NES's game without hold, so leave one out",
        ));
    }
    if let Some(frames) = values.reaction.filter(|_| values.hold || values.preview > 1) {
        let other = if values.hold { "hold".into() } else { format!("preview {}", values.preview) };
        let fix = "a time to react is for the NES's one preview without hold, so leave one out";
        return Err(SettingError::contradiction(format!("reaction {frames}"), other, fix));
    }
    Ok(())
}

impl From<&Rules> for RuleSettings {
    /// Every setting that matters under `rules`.
    fn from(rules: &Rules) -> Self {
        Self { length: rules.length(), ..rules.all_settings() }.without_idle_details(|_| true)
    }
}
