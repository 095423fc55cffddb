//! Wins against an opponent, as scores.

use linesmith_play::{Judge, Player, Record};
use linesmith_sim::StreamKey;

use super::score::{Score, Verdict};
use crate::error::Error;

/// The games behind a reported win rate, which put it within 5 points.
const GAMES_FOR_A_VERDICT: u64 = 400;
/// A candidate's share of all the attack makes up this much of its score. It ranks those that lose every game.
const TIE_BREAK: f64 = 1e-4;

pub(super) fn score(record: &Record) -> Score {
    let (rate, high) = record.win_rate().map_or((0.0, 0.0), |figure| (figure.mean, figure.interval[1]));
    // Of those that send nothing, the one that lasts longer comes first.
    let [own, other] = record.attack.map(|attack| attack as f64);
    let lasting = record.placed[0] as f64 / (record.placed[0] + 1) as f64;
    let value = (1.0 - TIE_BREAK) * rate + TIE_BREAK * (own + lasting) / (own + other + 1.0);
    Score { pieces: record.pieces(), ..Score::with_interval(value, high) }
}

/// The win rate of `player` against `opponent`, as far as the judge's allowance reaches.
pub(super) fn verdict(player: &Player, opponent: &Player, judge: &Judge, key: StreamKey) -> Result<Verdict, Error> {
    let record = judge.duel(player, opponent, key, GAMES_FOR_A_VERDICT)?;
    Ok(Verdict {
        figure: record.win_rate(),
        estimated: false,
        samples: record.games(),
        pieces: record.pieces(),
        capped: 0,
    })
}
