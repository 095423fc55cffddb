//! Merging layers of settings, such as a file's and then the flags, into one set of rules.

use linesmith_settings::{Need, SettingError, Settings, keys};

use super::choices::{Aim, KnownGame, Moves, Overflow, TapGaps};
use super::randomizer::Dealing;
use super::set::Rules;
use super::settings::{RuleSettings, TAP_HZ_WITH_DAS, USUAL_TAP_HZ};
use crate::Error;

/// Rules under some layers of settings, not checked yet.
#[derive(Debug, Clone)]
pub struct RuleLayers(RuleSettings);

impl RuleLayers {
    /// `rules` with no layer over them.
    pub fn over(rules: &Rules) -> Self {
        Self(rules.all_settings())
    }

    /// Adds a layer on top. One that names another game than is played so far starts again from that game's rules.
    pub fn add(&mut self, layer: &RuleSettings) -> Result<(), Error> {
        if let Some(game) = layer.game.filter(|&game| !self.are_of(game)) {
            self.0 = game.settings();
        }
        if let Some(game) = self.0.family().filter(|_| layer.aim == Some(Aim::Wins) && self.0.aim != layer.aim) {
            // A lone player's rules have no clock, so it gets its game's along with an opponent.
            let mut timing = game.settings();
            timing.retain(&|row| row.has(Need::Opponent));
            self.0.overlay(&timing);
        }
        self.0.overlay(&layer.with_implied(&self.0)?);
        Ok(())
    }

    /// The coming pieces that are on show so far.
    pub fn preview(&self) -> u32 {
        self.0.preview.unwrap_or(0)
    }

    /// The rules, unless they contradict each other.
    pub fn checked(self) -> Result<Rules, Error> {
        Rules::checked(self.0)
    }

    /// The papers play their game on many boards. The others are known whatever the speed, the clock or the aim.
    fn are_of(&self, game: KnownGame) -> bool {
        match game {
            KnownGame::Papers => {
                self.clone().checked().is_ok_and(|rules| rules.change_only(keys!(RuleSettings: board)))
            }
            _ => self.0.family() == Some(game),
        }
    }
}

impl Rules {
    /// These rules under each of `layers` in turn. The result is checked once, so an upper layer
    /// can overrule what a lower one says or implies.
    pub fn with_layers<'a>(&self, layers: impl IntoIterator<Item = &'a RuleSettings>) -> Result<Self, Error> {
        let mut merged = RuleLayers::over(self);
        layers.into_iter().try_for_each(|layer| merged.add(layer))?;
        merged.checked()
    }
}

impl RuleSettings {
    /// `base` with these changes. A detail implies its rule: `kicks` implies moves by keys,
    /// `points` and `length` the points aim, and `odds` and `sequence` their randomizer.
    pub fn apply(&self, base: &Rules) -> Result<Rules, Error> {
        base.with_layers([self])
    }

    /// Whether it spells out every rule that all games have, as an export and a run's settings do.
    /// Such a layer is a record of how a player played, so no default is added to it.
    pub fn is_complete(&self) -> bool {
        let Self { board, pieces, preview, hold, moves, overflow, aim, .. } = self;
        board.and(pieces.as_ref()).and(*preview).and(*hold).and(*moves).and(*overflow).and(*aim).is_some()
    }

    /// This layer with the rules that its details imply over `lower`. It fails if the layer says otherwise itself.
    fn with_implied(&self, lower: &Self) -> Result<Self, Error> {
        let mut layer = self.clone();
        let fights = |aim: Option<Aim>| matches!(aim, Some(Aim::Attack | Aim::Wins));
        if let Some(rate) = self.garbage_rate.filter(|&rate| rate > 0.0 && self.aim.or(lower.aim) == Some(Aim::Wins)) {
            if self.aim.is_some() {
                let fix = "an opponent sends the garbage, so leave one out";
                return Err(SettingError::contradiction("aim wins", format!("garbage_rate {rate}"), fix));
            }
            layer.aim = Some(Aim::Attack);
        }
        let length = self.length.filter(|_| !fights(self.aim.or(lower.aim)));
        let for_points = self.points.as_ref().map(|points| format!("points {points}"));
        let for_points = for_points.or(length.map(|length| format!("length {length}")));
        if let Some(detail) = for_points.or(self.lines.map(|lines| format!("lines {lines}"))) {
            if let Some(aim) = self.aim.filter(|&aim| aim != Aim::Points) {
                let fix = match detail.starts_with("length") && self.moves.or(lower.moves) == Some(Moves::Guideline) {
                    true => "a game for lines has no length, so leave one out",
                    false => "that belongs to aim points, so leave one out",
                };
                return Err(SettingError::contradiction(format!("aim {aim}"), detail, fix));
            }
            layer.aim = Some(Aim::Points);
        }
        if let Some(kicks) = self.kicks {
            if self.moves == Some(Moves::Drop) {
                let fix = "a straight drop never rotates, so use moves keys or leave kicks out";
                return Err(SettingError::contradiction("moves drop", format!("kicks {kicks}"), fix));
            }
            if self.moves == Some(Moves::Taps) {
                let fix = "the NES has no kicks, so use moves keys or leave kicks out";
                return Err(SettingError::contradiction("moves taps", format!("kicks {kicks}"), fix));
            }
            layer.moves = self.moves.or(lower.moves).filter(|&moves| moves == Moves::Guideline).or(Some(Moves::Keys));
        }
        if let Some(tap_hz) = self.tap_hz {
            if let Some(moves) = layer.moves.filter(|&moves| moves != Moves::Taps) {
                let other = self.kicks.map_or(format!("moves {moves}"), |kicks| format!("kicks {kicks}"));
                let fix = "only moves by taps take time, so leave one out";
                return Err(SettingError::contradiction(other, format!("tap_hz {tap_hz}"), fix));
            }
            layer.moves = Some(Moves::Taps);
        }
        layer.imply_the_details_of_taps(lower);
        let fix = "pieces are dealt in one way only, so leave one out";
        let implied = match (&self.odds, &self.sequence) {
            (Some(_), Some(_)) => return Err(SettingError::contradiction("odds", "sequence", fix)),
            (Some(_), None) => Dealing::Odds,
            (None, Some(_)) => Dealing::Sequence,
            (None, None) => return Ok(layer),
        };
        match self.pieces.as_deref().map(str::parse::<Dealing>).transpose()? {
            Some(named) if named != implied => {
                Err(SettingError::contradiction(format!("pieces {named}"), implied, fix))
            }
            _ => Ok(layer.pieces(implied.to_string())),
        }
    }

    /// A change to moves by taps brings the console's top-out, and a rate of taps is met unless the layer says otherwise.
    /// A change to DAS or from it brings the usual rate, unless another was chosen.
    fn imply_the_details_of_taps(&mut self, lower: &Self) {
        let starts_to_tap = self.moves == Some(Moves::Taps) && lower.moves != Some(Moves::Taps);
        // Saved settings without `tap_gaps` were played with equal gaps.
        let gaps = if self.is_complete() { TapGaps::Equal } else { TapGaps::Alternating };
        self.tap_gaps = self.tap_gaps.or(self.tap_hz.map(|_| gaps));
        let usual_rate = |das: Option<bool>| Some(if das == Some(true) { TAP_HZ_WITH_DAS } else { USUAL_TAP_HZ });
        if self.das.is_some() && lower.tap_hz.is_none_or(|rate| Some(rate) == usual_rate(lower.das)) {
            self.tap_hz = self.tap_hz.or(usual_rate(self.das));
        }
        if starts_to_tap && lower.overflow != Some(Overflow::ClearFirst) {
            self.overflow.get_or_insert(Overflow::Nes);
        }
    }
}
