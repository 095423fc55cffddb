//! How pieces are dealt, and how that is written.

use std::sync::Arc;

use linesmith_settings::choice;
use linesmith_settings::words::quote;

use crate::{Error, Piece};

/// The greatest relative odds of a piece.
const MOST_ODDS: f64 = 1e12;

/// How pieces are dealt.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Randomizer {
    /// Independent and uniform, as in the papers.
    Uniform,
    /// All seven pieces in a random order, again and again.
    Bag,
    /// With the odds of the NES, where each piece seldom follows itself.
    Nes,
    /// Independent, with these relative odds in the order of [`Piece::ALL`].
    Odds([f64; 7]),
    /// These pieces, after which the game ends.
    Sequence(Arc<[Piece]>),
}

choice! {
    /// The kinds of [`Randomizer`].
    pub(super) enum Dealing as "pieces" {
        Uniform = "uniform" | "random",
        Bag = "bag" | "7-bag",
        Nes = "nes",
        Odds = "odds",
        Sequence = "sequence",
    }
}

impl Randomizer {
    /// The randomizer of this kind. `odds` and `sequence` are read only by the kind that needs them.
    pub(super) fn read(kind: Dealing, odds: Option<&str>, sequence: Option<&str>) -> Result<Self, Error> {
        let missing = || Error::Rule(format!("pieces {kind} needs its details; set {kind} too"));
        Ok(match kind {
            Dealing::Uniform => Self::Uniform,
            Dealing::Bag => Self::Bag,
            Dealing::Nes => Self::Nes,
            Dealing::Odds => Self::Odds(parse_odds(odds.ok_or_else(missing)?)?),
            Dealing::Sequence => Self::Sequence(Piece::parse_sequence(sequence.ok_or_else(missing)?)?.into()),
        })
    }

    pub(super) fn kind(&self) -> Dealing {
        match self {
            Self::Uniform => Dealing::Uniform,
            Self::Bag => Dealing::Bag,
            Self::Nes => Dealing::Nes,
            Self::Odds(_) => Dealing::Odds,
            Self::Sequence(_) => Dealing::Sequence,
        }
    }

    /// The setting `odds`, for the kind that has it.
    pub(super) fn odds_text(&self) -> Option<String> {
        let Self::Odds(odds) = self else { return None };
        Some(Piece::ALL.map(|piece| format!("{piece}={}", odds[piece as usize])).join(","))
    }

    /// The setting `sequence`, for the kind that has it.
    pub(super) fn sequence_text(&self) -> Option<String> {
        let Self::Sequence(pieces) = self else { return None };
        Some(pieces.iter().map(|piece| piece.letter()).collect())
    }

    pub(super) fn description(&self) -> String {
        match self {
            Self::Uniform => "uniform pieces".into(),
            Self::Bag => "7-bag".into(),
            Self::Nes => "NES pieces".into(),
            Self::Odds(_) => format!("odds {}", self.odds_text().unwrap_or_default()),
            Self::Sequence(pieces) => format!("a fixed sequence of {} pieces", pieces.len()),
        }
    }
}

fn parse_odds(source: &str) -> Result<[f64; 7], Error> {
    let parse = || {
        let mut odds = [None; 7];
        for entry in source.split([',', ';']) {
            let (piece, share) = entry.split_once(['=', ':'])?;
            let share = share.trim().parse().ok().filter(|share| (0.0..=MOST_ODDS).contains(share))?;
            if odds[piece.parse::<Piece>().ok()? as usize].replace(share).is_some() {
                return None;
            }
        }
        Some(odds.map(Option::unwrap_or_default)).filter(|odds| odds.iter().any(|&share| share > 0.0))
    };
    parse().ok_or_else(|| {
        let shown = quote(source);
        Error::Rule(format!("odds {shown} cannot be used; give each piece once, some above 0, as in I=1,O=1,S=3,Z=3"))
    })
}
