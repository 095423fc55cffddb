//! Rules as users write them, in flags and files.

use serde::{Deserialize, Serialize};

use super::{Aim, GUIDELINE_POINTS, Kicks, Moves, NES_POINTS, Overflow, Randomizer, Rules};
use crate::{Error, Piece, Size, choice, text};

choice! {
    enum Dealing as "pieces" {
        Uniform = "uniform" | "random",
        Bag = "bag" | "7-bag",
        Nes = "nes",
        Odds = "odds",
        Sequence = "sequence",
    }
}

/// Changes to a set of [`Rules`]. Each field is a flag and a key of experiment and weights files.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RuleSettings {
    /// The board's size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Size>,
    /// `uniform`, `bag`, `nes`, `odds` or `sequence`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pieces: Option<String>,
    /// Relative odds such as `I=1,S=3,Z=3`. A piece that is left out never comes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub odds: Option<String>,
    /// The letters of a fixed sequence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sequence: Option<String>,
    /// How many coming pieces are on show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preview: Option<u32>,
    /// Whether hold is allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hold: Option<bool>,
    /// Which placements may be used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Moves>,
    /// What a blocked rotation tries.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kicks: Option<Kicks>,
    /// What happens above the top row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overflow: Option<Overflow>,
    /// What a player is judged by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aim: Option<Aim>,
    /// `nes`, `guideline`, or the points for 1 to 4 rows such as `1,3,6,10`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<String>,
    /// The number of pieces in a game for points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
}

impl RuleSettings {
    /// `base` with these changes. A detail implies its rule: `kicks` implies moves by keys,
    /// `points` and `length` the points aim, and `odds` and `sequence` their randomizer.
    pub fn apply(&self, base: &Rules) -> Result<Rules, Error> {
        let for_points = match (&self.points, self.length) {
            (Some(points), _) => Some(format!("points {points}")),
            (_, Some(length)) => Some(format!("length {length}")),
            _ => None,
        };
        if let (Some(Aim::Lines), Some(detail)) = (self.aim, &for_points) {
            return Err(Error::contradiction("aim lines", detail, "that belongs to aim points, so leave one out"));
        }
        if let (Some(Moves::Drop), Some(kicks)) = (self.moves, self.kicks) {
            let fix = "a straight drop never rotates, so use moves keys or leave kicks out";
            return Err(Error::contradiction("moves drop", format!("kicks {kicks}"), fix));
        }
        let rules = Rules {
            size: self.board.unwrap_or(base.size),
            randomizer: self.randomizer(&base.randomizer)?,
            preview: self.preview.unwrap_or(base.preview),
            hold: self.hold.unwrap_or(base.hold),
            moves: self.moves.or(self.kicks.map(|_| Moves::Keys)).unwrap_or(base.moves),
            kicks: self.kicks.unwrap_or(if self.moves == Some(Moves::Drop) { Kicks::Srs } else { base.kicks }),
            overflow: self.overflow.unwrap_or(base.overflow),
            aim: self.aim.or(for_points.map(|_| Aim::Points)).unwrap_or(base.aim),
            points: self.points.as_deref().map_or(Ok(base.points), parse_points)?,
            length: self.length.unwrap_or(base.length),
        };
        if rules.preview > 6 {
            return Err(Error::Rule(format!("preview {} is too many; use 0 to 6", rules.preview)));
        }
        if !(1..=1_000_000_000).contains(&rules.length) {
            return Err(Error::Rule(format!("length {} is impossible; use 1 to 1000000000 pieces", rules.length)));
        }
        Ok(rules)
    }

    fn randomizer(&self, base: &Randomizer) -> Result<Randomizer, Error> {
        let named: Option<Dealing> = self.pieces.as_deref().map(str::parse).transpose()?;
        let fix = "pieces are dealt in one way only, so leave one out";
        let clash = |kind: Dealing, detail| Err(Error::contradiction(format!("pieces {kind}"), detail, fix));
        match (named, &self.odds, &self.sequence) {
            (_, Some(_), Some(_)) => Err(Error::contradiction("odds", "sequence", fix)),
            (None | Some(Dealing::Odds), Some(odds), _) => parse_odds(odds),
            (None | Some(Dealing::Sequence), _, Some(letters)) => {
                Ok(Randomizer::Sequence(Piece::parse_sequence(letters)?.into()))
            }
            (Some(kind), Some(_), _) => clash(kind, "odds"),
            (Some(kind), _, Some(_)) => clash(kind, "sequence"),
            (Some(Dealing::Uniform), ..) => Ok(Randomizer::Uniform),
            (Some(Dealing::Bag), ..) => Ok(Randomizer::Bag),
            (Some(Dealing::Nes), ..) => Ok(Randomizer::Nes),
            (Some(kind), ..) => Err(Error::Rule(format!("pieces {kind} needs its details; set {kind} too"))),
            (None, ..) => Ok(base.clone()),
        }
    }
}

impl From<&Rules> for RuleSettings {
    /// Every setting that matters under `rules`.
    fn from(rules: &Rules) -> Self {
        let (pieces, odds, sequence) = match &rules.randomizer {
            Randomizer::Uniform => (Dealing::Uniform, None, None),
            Randomizer::Bag => (Dealing::Bag, None, None),
            Randomizer::Nes => (Dealing::Nes, None, None),
            Randomizer::Odds(odds) => (Dealing::Odds, Some(odds_text(odds)), None),
            Randomizer::Sequence(all) => (Dealing::Sequence, None, Some(all.iter().map(|p| p.letter()).collect())),
        };
        Self {
            board: Some(rules.size),
            pieces: Some(pieces.to_string()),
            odds,
            sequence,
            preview: Some(rules.preview),
            hold: Some(rules.hold),
            moves: Some(rules.moves),
            kicks: (rules.moves == Moves::Keys).then_some(rules.kicks),
            overflow: Some(rules.overflow),
            aim: Some(rules.aim),
            points: (rules.aim == Aim::Points).then(|| points_text(rules.points)),
            length: rules.length(),
        }
    }
}

fn parse_odds(source: &str) -> Result<Randomizer, Error> {
    let parse = || {
        let mut odds = [None; 7];
        for entry in source.split([',', ';']) {
            let (piece, share) = entry.split_once(['=', ':'])?;
            let share = share.trim().parse().ok().filter(|share| (0.0..=1e12).contains(share))?;
            if odds[piece.parse::<Piece>().ok()? as usize].replace(share).is_some() {
                return None;
            }
        }
        Some(odds.map(Option::unwrap_or_default)).filter(|odds| odds.iter().any(|&share| share > 0.0))
    };
    parse().map(Randomizer::Odds).ok_or_else(|| {
        let shown = text::quote(source);
        Error::Rule(format!("odds {shown} cannot be used; give each piece once, some above 0, as in I=1,O=1,S=3,Z=3"))
    })
}

pub(super) fn odds_text(odds: &[f64; 7]) -> String {
    Piece::ALL.map(|piece| format!("{piece}={}", odds[piece as usize])).join(",")
}

fn parse_points(source: &str) -> Result<[u32; 4], Error> {
    match text::squash(source).as_str() {
        "nes" => Ok(NES_POINTS),
        "guideline" => Ok(GUIDELINE_POINTS),
        _ => {
            let table: Option<Vec<u32>> = source.split([',', '/']).map(|entry| entry.trim().parse().ok()).collect();
            table.and_then(|table| table.try_into().ok()).ok_or_else(|| {
                let shown = text::quote(source);
                Error::Rule(format!(
                    "points {shown} is not a table; use nes, guideline, or four whole numbers as in 1,3,6,10"
                ))
            })
        }
    }
}

pub(super) fn points_text(points: [u32; 4]) -> String {
    points.map(|entry| entry.to_string()).join(",")
}
