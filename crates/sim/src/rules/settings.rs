//! Every rule, declared once. A row here gives the rule its field, flag, help, key and default.

use linesmith_settings::{Flag, serialize_settings, settings};
use serde::{Deserialize, Serialize, Serializer};

use super::choices::{Aim, Kicks, KnownGame, Moves, Overflow};
use super::randomizer::Dealing;
use crate::{Error, Size};

/// The pieces in a game for points that has no other limit.
pub(super) const USUAL_LENGTH: u64 = 1000;
/// From this level on a piece falls a row in every frame. No game starts at a higher one.
pub const FASTEST_LEVEL: u32 = 29;
/// Where the NES's best players and bots start, and the lines that take them to level 29.
pub(super) const NES_LEVEL: u32 = 18;
const NES_LINES: u64 = 230;
pub(super) const USUAL_TAP_HZ: f64 = 10.0;

settings! {
    /// Changes to a set of [`Rules`](crate::Rules). Each field is a flag and a key of experiment and weights files.
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    pub struct RuleSettings, filled as pub(crate) RuleValues {
        /// A whole set of rules, in place of the player's: papers or nes. Single rules override it.
        game: KnownGame, flag Flag::taking("NAME");
        /// Columns and rows, from 4x4 to 16x28 [default: the player's, else 10x20].
        board: Size = Size::STANDARD, flag Flag::taking("WxH");
        /// How pieces are dealt: uniform, bag or nes.
        pieces: String = "uniform".into(), flag Flag::taking("KIND").or_named("randomizer");
        /// Deal pieces with these relative odds, as in I=1,O=1,S=3,Z=3. A piece that is left out never comes.
        odds: String, flag Flag::taking("ODDS");
        /// Deal the piece letters in this file, then end the game. A key holds the letters themselves.
        sequence: String, flag Flag::FILE;
        /// Coming pieces on show, 0 to 6.
        preview: u32 = 0, in 0..=6, flag Flag::taking("N");
        /// Allow hold, once a piece.
        hold: bool = false, flag Flag::SWITCH;
        /// Placements allowed: drop (straight from above), keys (whatever the keys reach) or taps (the same in
        /// time, as on the NES).
        moves: Moves = Moves::Drop, flag Flag::taking("KIND");
        /// What a blocked rotation tries: srs, none or shifts. Implies moves by keys.
        kicks: Kicks = Kicks::Srs, flag Flag::taking("KIND");
        /// Taps a second, 1 to 60 [default: 10]. Implies moves by taps.
        tap_hz: f64 = USUAL_TAP_HZ, in 1.0..=60.0, flag Flag::taking("N");
        /// The level to start at, 0 to 29. Levels rise as on the NES, multiply the points and set the gravity for taps
        /// [default: 18 with taps, else no levels].
        level: u32, in 0..=FASTEST_LEVEL, flag Flag::taking("N");
        /// A piece above the top row: fatal, or clear-first.
        overflow: Overflow = Overflow::Fatal, flag Flag::taking("KIND");
        /// With straight drops, also lose when the stack covers the place in the top rows where the next piece appears.
        block_out: bool = false, flag Flag::SWITCH;
        /// What counts: lines, or points in a game of fixed length.
        aim: Aim = Aim::Lines, flag Flag::taking("AIM");
        /// Points for 1 to 4 rows: nes, guideline, or a list like 1,3,6,10. Implies the points aim.
        points: String = "nes".into(), flag Flag::taking("TABLE");
        /// Pieces in a game for points [default: 1000, unless its lines are limited].
        length: u64, in 1..=1_000_000_000, flag Flag::taking("N");
        /// Lines after which a game for points ends. Implies the points aim [default: 230 in the game nes].
        lines: u64, in 1..=1_000_000_000, flag Flag::taking("N");
    }
}

impl Serialize for RuleSettings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_settings(self, serializer)
    }
}

impl KnownGame {
    /// The settings in which it differs from the papers' game.
    pub fn settings(self) -> RuleSettings {
        let papers = RuleSettings::default();
        match self {
            Self::Papers => papers,
            Self::Nes => {
                let moving = papers.pieces("nes".into()).preview(1).moves(Moves::Taps);
                moving.level(NES_LEVEL).aim(Aim::Points).lines(NES_LINES)
            }
        }
    }
}

/// Some rules are details of another, and mean something only while that has a certain value.
impl RuleSettings {
    /// This layer with the rules that its details imply. It fails if the layer says otherwise itself.
    pub(super) fn with_implied(&self) -> Result<Self, Error> {
        let mut layer = self.clone();
        let for_points = self.points.as_ref().map(|points| format!("points {points}"));
        let for_points = for_points.or(self.length.map(|length| format!("length {length}")));
        if let Some(detail) = for_points.or(self.lines.map(|lines| format!("lines {lines}"))) {
            if self.aim == Some(Aim::Lines) {
                return Err(Error::contradiction("aim lines", detail, "that belongs to aim points, so leave one out"));
            }
            layer.aim = Some(Aim::Points);
        }
        if let Some(kicks) = self.kicks {
            if self.moves == Some(Moves::Drop) {
                let fix = "a straight drop never rotates, so use moves keys or leave kicks out";
                return Err(Error::contradiction("moves drop", format!("kicks {kicks}"), fix));
            }
            if self.moves == Some(Moves::Taps) {
                let fix = "the NES has no kicks, so use moves keys or leave kicks out";
                return Err(Error::contradiction("moves taps", format!("kicks {kicks}"), fix));
            }
            layer.moves = Some(Moves::Keys);
        }
        if let Some(tap_hz) = self.tap_hz {
            if let Some(moves) = layer.moves.filter(|&moves| moves != Moves::Taps) {
                let other = self.kicks.map_or(format!("moves {moves}"), |kicks| format!("kicks {kicks}"));
                let fix = "only moves by taps take time, so leave one out";
                return Err(Error::contradiction(other, format!("tap_hz {tap_hz}"), fix));
            }
            layer.moves = Some(Moves::Taps);
        }
        let fix = "pieces are dealt in one way only, so leave one out";
        let implied = match (&self.odds, &self.sequence) {
            (Some(_), Some(_)) => return Err(Error::contradiction("odds", "sequence", fix)),
            (Some(_), None) => Dealing::Odds,
            (None, Some(_)) => Dealing::Sequence,
            (None, None) => return Ok(layer),
        };
        match self.pieces.as_deref().map(str::parse::<Dealing>).transpose()? {
            Some(named) if named != implied => Err(Error::contradiction(format!("pieces {named}"), implied, fix)),
            _ => Ok(layer.pieces(implied.to_string())),
        }
    }

    /// The same without the details whose rule is not in force.
    pub(super) fn without_idle_details(mut self) -> Self {
        if self.moves != Some(Moves::Keys) {
            self.kicks = None;
        }
        if self.moves != Some(Moves::Taps) {
            self.tap_hz = None;
        }
        // Files that do not use it stay as older releases read them.
        self.block_out = self.block_out.filter(|&is_on| is_on);
        if self.aim != Some(Aim::Points) {
            self.points = None;
            self.length = None;
            self.lines = None;
        }
        self
    }
}
