//! Whole games within an allowance.
//!
//! Stopping games at a deadline would keep only the short ones. So they are played in batches, each
//! kept whole or not at all. A batch with a game that outlasts its cap is played again with a higher
//! one, and if that cannot be afforded, its capped games make the mean a lower bound.

use linesmith_sim::StreamKey;

use super::allowance::RemainingBudget;
use super::totals::Totals;
use crate::{Error, Player, Unit};

/// The games in the first batch. Each later one has up to this multiple of all those before it.
const FIRST_BATCH: u64 = 8;
const BATCH_GROWTH: u64 = 3;
/// The lowest cap, and the most and the least that a cap is multiplied by.
const LEAST_CAP: u64 = 8;
const MOST_CAP_GROWTH: u64 = 8;
const LEAST_CAP_GROWTH: u64 = 2;
/// Later batches start with a cap of this many mean games, which an ordinary game never reaches.
const MEAN_GAMES_PER_CAP: u64 = 32;

/// The games that are wanted. Game `n` uses the stream `key.child(n)`.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub(super) player: &'a Player,
    pub(super) key: StreamKey,
    pub(super) games: u64,
    pub(super) cap: u64,
    /// Whether to stop once a game has reached the cap, since more games would give only a lower bound too.
    pub(super) until_capped: bool,
}

/// Returns the games that were played, and whether the allowance ran out first.
pub(super) fn play(remaining: &mut RemainingBudget, wanted: Wanted) -> Result<(Totals, bool), Error> {
    let Wanted { player, key, games, until_capped, .. } = wanted;
    let full_cap = remaining.capped(wanted.cap).min(player.rules().most_pieces().unwrap_or(u64::MAX));
    let mut count = if remaining.is_limited() || until_capped { FIRST_BATCH.min(games) } else { games };
    // Against a deadline the pace is not known yet, so the first games are very short.
    let first_cap = if remaining.has_deadline() { 0 } else { (remaining.pieces_left(1.0) / count as f64) as u64 };
    let mut cap = first_cap.max(LEAST_CAP).min(full_cap);
    let mut kept = Totals::default();
    // `kept` with the batch in hand, as far as it has been played.
    let mut so_far = kept.clone();
    loop {
        let batch = kept.games..kept.games + count;
        // Until a batch has been kept, there is no telling whether there will be another.
        let planned = if kept.games == 0 { count } else { games };
        remaining.monitor().plan(Unit::Games, kept.games, planned, (planned - kept.games).saturating_mul(full_cap));
        let played = remaining.spend(|dispatcher| {
            let totals = dispatcher.play(std::slice::from_ref(player), key, batch.clone(), cap)?.remove(0);
            let pieces = totals.pieces;
            Ok((totals, pieces))
        })?;
        let Some(played) = played else { return Ok((so_far, true)) };
        so_far = kept.clone();
        so_far.add(&played);

        if played.capped > 0 && cap < full_cap {
            let affordable = cap as f64 + (remaining.pieces_left(1.0) - played.pieces as f64) / played.capped as f64;
            let higher = (affordable as u64).min(cap.saturating_mul(MOST_CAP_GROWTH)).min(full_cap);
            if higher < full_cap.min(cap.saturating_mul(LEAST_CAP_GROWTH)) {
                return Ok((so_far, true));
            }
            cap = higher;
            continue;
        }

        kept = so_far.clone();
        if kept.games == games || (until_capped && kept.capped > 0) {
            return Ok((kept, false));
        }
        let pieces_per_game = kept.pieces.div_ceil(kept.games);
        let affordable = remaining.pieces_left(1.0) / pieces_per_game as f64;
        count = (games - kept.games).min(BATCH_GROWTH * kept.games).min(affordable as u64);
        if count == 0 {
            return Ok((kept, true));
        }
        cap = cap.max(pieces_per_game.saturating_mul(MEAN_GAMES_PER_CAP)).min(full_cap);
    }
}
