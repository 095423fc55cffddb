//! Playing whole games on one core.

use std::ops::Range;

use linesmith_sim::StreamKey;

use super::totals::Totals;
use super::{flock, pool};
use crate::{Bot, Error, Monitor};

/// Plays `games`, game `n` on the stream `key.child(n)`, each to its end or to `cap` pieces.
pub(super) fn play(
    bot: &mut Bot,
    key: StreamKey,
    games: Range<u64>,
    cap: u64,
    monitor: &Monitor,
) -> Result<Totals, Error> {
    let play = if bot.player().takes_the_fast_path() { pool::play } else { flock::play };
    play(bot, key, games, cap, monitor)
}
