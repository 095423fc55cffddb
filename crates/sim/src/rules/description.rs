//! Rules in words.

use std::fmt;

use linesmith_settings::words::plural;
use linesmith_settings::{Settings, Value, keys};

use super::choices::{Aim, KnownGame, Moves, Overflow};
use super::set::Rules;
use super::settings::RuleSettings;

impl fmt::Display for Rules {
    /// The common rules in words, then any other that differs from the papers' by its key and value.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const IN_WORDS: &[&str] = keys!(RuleSettings:
            board, pieces, odds, sequence, preview, hold, moves, kicks, overflow, aim, points, length, tap_hz,
            das, level, lines, clock, pps
        );
        write!(f, "{}, {}", self.size(), self.randomizer().description())?;
        match self.preview() {
            0 => write!(f, ", no preview")?,
            count => write!(f, ", preview {count}")?,
        }
        write!(f, ", {}hold", if self.hold() { "" } else { "no " })?;
        match self.moves() {
            Moves::Drop => write!(f, ", straight drops")?,
            Moves::Keys => write!(f, ", moves by keys (kicks {})", self.kicks())?,
            Moves::Taps if self.das() => write!(f, ", DAS and taps at {} Hz", self.values.tap_hz)?,
            Moves::Taps => write!(f, ", taps at {} Hz", self.values.tap_hz)?,
            Moves::Guideline => write!(f, ", Guideline moves (kicks {})", self.kicks())?,
        }
        if let Some(level) = self.start_level() {
            write!(f, ", from level {level}")?;
        }
        let usual_overflow = if self.moves() == Moves::Taps { Overflow::Nes } else { Overflow::Fatal };
        if !self.is_guideline() && self.overflow() != usual_overflow {
            write!(f, ", overflow {}", self.overflow())?;
        }
        let online = self.family().filter(|_| self.is_online());
        let changes = online.map_or_else(|| self.changes(), |game| self.changes_to(game));
        online.map(|game| write!(f, ", as in {game}")).transpose()?;
        for (key, value) in changes.iter().filter(|(key, _)| !IN_WORDS.contains(key)) {
            write!(f, ", {key} {value}")?;
        }
        if self.aim() == Aim::Wins {
            write!(f, ", clock {}", self.values.clock)?;
            self.values.pps.map(|pps| write!(f, " at {pps} pieces a second")).transpose()?;
        }
        if self.aim() == Aim::Lines {
            return write!(f, ", for lines");
        }
        let counted = |count: u64, noun: &str| format!("{count} {noun}{}", plural(count));
        let pieces = self.length().map(|length| counted(length, "piece"));
        let limits: Vec<String> =
            pieces.into_iter().chain(self.line_limit().map(|lines| counted(lines, "line"))).collect();
        match self.aim() {
            Aim::Points => write!(f, ", for points ({}) in {}", self.values.points, limits.join(" or ")),
            aim => write!(f, ", for {aim} in {}", limits.join(" or ")),
        }
    }
}

impl Rules {
    /// The settings in which they differ from a known game with their aim. One that only the game has is "off".
    fn changes_to(&self, game: KnownGame) -> Vec<(&'static str, Value)> {
        let usual = game.settings().aim(self.aim()).apply(&Self::default()).expect("such a game can have any aim");
        let [own, usual] = [self, &usual].map(|rules| RuleSettings::from(rules).entries());
        let lacking = usual.iter().filter(|(key, _)| own.iter().all(|(other, _)| other != key));
        let changed = own.iter().filter(|entry| !usual.contains(entry)).cloned();
        changed.chain(lacking.map(|&(key, _)| (key, Value::Text("off".into())))).collect()
    }
}
