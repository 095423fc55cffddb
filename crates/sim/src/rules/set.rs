//! A checked set of rules, made from layers of settings.

use std::fmt;

use linesmith_settings::{Settings, Value};

use super::choices::{Aim, Kicks, Moves, Overflow};
use super::points::PointTable;
use super::randomizer::Randomizer;
use super::settings::{RuleSettings, RuleValues};
use crate::{Error, Size};

/// A consistent set of rules. The default is the papers' game on 10x20; [`RuleSettings`] makes others.
#[derive(Debug, Clone, PartialEq)]
pub struct Rules {
    /// Every setting but the randomizer's details, spelled in the one way that makes equal rules compare equal.
    pub(crate) values: RuleValues,
    /// The settings that are text, as read.
    randomizer: Randomizer,
    points: PointTable,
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

    /// These rules under each of `layers` in turn. The result is checked once, so an upper layer
    /// can overrule what a lower one says or implies.
    pub fn with_layers<'a>(&self, layers: impl IntoIterator<Item = &'a RuleSettings>) -> Result<Self, Error> {
        let mut merged = self.all_settings();
        for layer in layers {
            merged.overlay(&layer.with_implied()?);
        }
        Self::checked(merged)
    }

    fn checked(settings: RuleSettings) -> Result<Self, Error> {
        settings.check().map_err(|error| Error::Rule(error.to_string()))?;
        let mut values = settings.filled();
        let randomizer = Randomizer::read(values.pieces.parse()?, values.odds.as_deref(), values.sequence.as_deref())?;
        let points: PointTable = values.points.parse()?;
        values.pieces = randomizer.kind().to_string();
        values.odds = None;
        values.sequence = None;
        values.points = points.to_string();
        if values.moves == Moves::Drop {
            values.kicks = Kicks::Srs;
        } else {
            // Moves by keys always lose so.
            values.block_out = false;
        }
        Ok(Self { values, randomizer, points })
    }

    fn all_settings(&self) -> RuleSettings {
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

    /// What a blocked rotation tries.
    pub fn kicks(&self) -> Kicks {
        self.values.kicks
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

    /// The points for clearing `lines` rows at once.
    #[inline]
    pub fn points(&self, lines: u32) -> u32 {
        self.points.for_lines(lines)
    }

    /// The number of pieces in a game for points.
    #[inline]
    pub fn length(&self) -> Option<u64> {
        (self.aim() == Aim::Points).then_some(self.values.length)
    }

    /// Whether these rules differ from the papers' only in the rules with these keys.
    ///
    /// A fast path lists the rules that it handles and asks this first. So when a rule is added,
    /// games under it take the general path, and it cannot be ignored in silence.
    pub fn change_only(&self, keys: &[&str]) -> bool {
        self.changes().iter().all(|(key, _)| keys.contains(key))
    }

    /// The settings in which they differ from the papers' rules on 10x20.
    fn changes(&self) -> Vec<(&'static str, Value)> {
        let papers = RuleSettings::from(&Self::default()).entries();
        RuleSettings::from(self).entries().into_iter().filter(|entry| !papers.contains(entry)).collect()
    }
}

impl RuleSettings {
    /// `base` with these changes. A detail implies its rule: `kicks` implies moves by keys,
    /// `points` and `length` the points aim, and `odds` and `sequence` their randomizer.
    pub fn apply(&self, base: &Rules) -> Result<Rules, Error> {
        base.with_layers([self])
    }
}

impl From<&Rules> for RuleSettings {
    /// Every setting that matters under `rules`.
    fn from(rules: &Rules) -> Self {
        rules.all_settings().without_idle_details()
    }
}

impl fmt::Display for Rules {
    /// The common rules in words, then any other that differs from the papers' by its key and value.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const IN_WORDS: &[&str] = &[
            "board", "pieces", "odds", "sequence", "preview", "hold", "moves", "kicks", "overflow", "aim", "points",
            "length",
        ];
        write!(f, "{}, {}", self.size(), self.randomizer.description())?;
        match self.preview() {
            0 => write!(f, ", no preview")?,
            count => write!(f, ", preview {count}")?,
        }
        write!(f, ", {}hold", if self.hold() { "" } else { "no " })?;
        match self.moves() {
            Moves::Drop => write!(f, ", straight drops")?,
            Moves::Keys => write!(f, ", moves by keys (kicks {})", self.kicks())?,
        }
        write!(f, ", overflow {}", self.overflow())?;
        for (key, value) in self.changes().iter().filter(|(key, _)| !IN_WORDS.contains(key)) {
            write!(f, ", {key} {value}")?;
        }
        match self.length() {
            None => write!(f, ", for lines"),
            Some(length) => write!(f, ", for points ({}) in {length} pieces", self.points),
        }
    }
}
