//! The estimate as a figure to report: independent replicas, and the guards that decide whether to trust them.

use linesmith_settings::Diagnostic;
use linesmith_sim::StreamKey;

use super::allowance::RemainingBudget;
use super::danger::Danger;
use super::ensemble::AGES_TO_SETTLE;
use super::flow::Flow;
use super::measurement::{Measurement, Method, unresolved};
use super::stage::{FEWEST_REPLICAS, LEAST_REPLICAS, Scheme, Stage};
use super::statistics::{Figure, mean_and_error, t_quantile};
use super::task::Schedule;
use crate::{Error, Player};

const MOST_REPLICAS: usize = 1 << 17;
/// More replicas come in multiples of this, and at most multiply their number by that.
const REPLICA_STEP: usize = 8;
const MOST_GROWTH: usize = 8;
/// A paired t of the second half's death rate against the first's above this is drift.
const DRIFT: f64 = 2.6;
/// Replicas that vary by more than this share of their mean need more walkers.
const UNEVEN: f64 = 0.3;
/// Above this their mean says little.
const UNRESOLVED: f64 = 1.0;
const MOST_BATCHES_PER_BIN: usize = 8;
const MOST_DOUBLINGS: u32 = 6;
/// Beyond this many lines, replicas that do not agree are taken for a player that never loses.
const ENDLESS: f64 = 1e18;

/// What the guards make of a stage's replicas.
enum Next {
    /// This many replicas in all.
    More(usize),
    /// A new stage.
    Restart(Schedule),
    Done,
    Unresolved(Diagnostic),
}

pub(super) fn estimate(
    remaining: &mut RemainingBudget,
    player: &Player,
    key: StreamKey,
    precision: f64,
    scheme: Scheme,
) -> Result<Measurement, Error> {
    let mut stage = Stage::first(player.rules(), scheme);
    let first = stage.schedule;
    let mut wanted = stage.first_batch(remaining);
    // The last figure that passed the guards, with its replicas.
    let mut in_hand = None;
    let verdict = loop {
        let ran_out = !stage.grow(wanted, remaining, player, key)?;
        remaining.was_hurried |= ran_out;
        if stage.replicas.len() < FEWEST_REPLICAS {
            break in_hand.ok_or(out_of_time());
        }
        let seen = summarize(&stage, remaining);
        in_hand = seen.is_usable().then_some((seen.lines, stage.replicas.len()));
        if ran_out {
            break in_hand.ok_or(if seen.is_endless() { never_loses() } else { out_of_time() });
        }
        match decide(&seen, &stage, first, player, precision, remaining) {
            Next::More(replicas) => wanted = replicas,
            Next::Restart(schedule) => {
                stage = stage.next(schedule);
                wanted = stage.first_batch(remaining);
            }
            Next::Done => break Ok((seen.lines, stage.replicas.len())),
            Next::Unresolved(reason) => break Err(reason),
        }
    };
    Ok(Measurement {
        method: Method::Estimate,
        lines: verdict.as_ref().ok().map(|&(lines, _)| lines),
        points: None,
        attack: None,
        tally: None,
        samples: verdict.as_ref().map_or(stage.replicas.len(), |&(_, replicas)| replicas) as u64,
        unresolved: verdict.err(),
        pieces: remaining.spent,
        capped: 0,
        finished: 0,
        clears: None,
        per_game: None,
        ran_out: remaining.was_hurried,
        whole_games: None,
        why_not_estimated: None,
    })
}

/// If the burn-in was too short and a longer one cannot be afforded, the first halves serve as more of it.
fn summarize(stage: &Stage, remaining: &mut RemainingBudget) -> Summary {
    let Schedule { burn_in, half, .. } = stage.schedule;
    let seen = Summary::of(&stage.replicas, burn_in);
    if !seen.is_too_short || stage.can_afford_the_next(remaining) {
        return seen;
    }
    remaining.was_hurried = true;
    let second_halves: Vec<[Flow; 2]> = stage.replicas.iter().map(|&[_, second]| [Flow::default(), second]).collect();
    // That leaves nothing to see a drift against.
    Summary { drift: 0.0, ..Summary::of(&second_halves, burn_in + half) }
}

/// The guards of docs/explanation/estimate.md, in their order.
fn decide(
    seen: &Summary,
    stage: &Stage,
    first: Schedule,
    player: &Player,
    precision: f64,
    remaining: &mut RemainingBudget,
) -> Next {
    let schedule = stage.schedule;
    let count = stage.replicas.len();
    let may_lengthen = schedule.burn_in < first.burn_in << MOST_DOUBLINGS;
    let lengthen = Next::Restart(Schedule { burn_in: 2 * schedule.burn_in, half: 2 * schedule.half, ..schedule });
    if count < LEAST_REPLICAS {
        let is_hopeless = seen.is_too_short && may_lengthen && !stage.can_afford_the_next(remaining);
        return if is_hopeless { lengthen } else { Next::More(LEAST_REPLICAS) };
    }
    if seen.is_endless() && schedule.burn_in > first.burn_in {
        return Next::Unresolved(never_loses());
    }
    if (seen.is_unsteady() || seen.is_endless()) && may_lengthen {
        return lengthen;
    }
    if seen.is_unsteady() {
        let steps = schedule.burn_in;
        return Next::Unresolved(unresolved(
            format!("the rate of losing was still drifting after {steps} steps"),
            "play whole games, or use a lower board",
        ));
    }
    if seen.unevenness > UNEVEN && schedule.batches_per_bin < MOST_BATCHES_PER_BIN {
        if stage.can_afford_the_next(remaining) {
            return Next::Restart(more_even(schedule, player, seen.lines.mean));
        }
        remaining.was_hurried = true;
    }
    if seen.unevenness > UNRESOLVED {
        let share = seen.unevenness;
        return Next::Unresolved(unresolved(
            format!("replicas vary by {share:.1} times their mean, as losses are too rare to resolve"),
            "use a lower board, or the points aim",
        ));
    }
    if seen.lines.precision() <= precision || count >= MOST_REPLICAS {
        return Next::Done;
    }
    let needed = count as f64 * (seen.lines.precision() / precision).powi(2);
    let allowed = (needed as usize).clamp(count + REPLICA_STEP, MOST_GROWTH * count);
    Next::More(allowed.min(MOST_REPLICAS).next_multiple_of(REPLICA_STEP))
}

fn never_loses() -> Diagnostic {
    unresolved("the player effectively never loses under these rules", "use a lower board, or the points aim")
}

fn out_of_time() -> Diagnostic {
    unresolved("it did not settle in the time or the pieces allowed", "allow more, or use a lower board")
}

/// What to try after `schedule` has left a player of these mean lines with uneven replicas.
fn more_even(schedule: Schedule, player: &Player, lines: f64) -> Schedule {
    match Danger::sharper_for(player, lines) {
        Some(danger) if schedule.danger.is_none() => Schedule { danger: Some(danger), ..schedule },
        _ => Schedule { batches_per_bin: 2 * schedule.batches_per_bin, ..schedule },
    }
}

struct Summary {
    flow: Flow,
    lines: Figure,
    /// The replicas' standard deviation over their mean.
    unevenness: f64,
    drift: f64,
    /// Whether the burn-in was too short for losses to build up.
    is_too_short: bool,
}

impl Summary {
    fn is_unsteady(&self) -> bool {
        self.is_too_short || self.drift > DRIFT
    }

    fn is_endless(&self) -> bool {
        self.lines.mean > ENDLESS && (self.flow.deaths == 0.0 || self.unevenness > UNRESOLVED)
    }

    /// Whether its figure may be reported, if no better can be had.
    fn is_usable(&self) -> bool {
        // A few uneven replicas can leave the interval without an upper end.
        let is_bounded = self.lines.interval[1] >= self.lines.mean;
        !self.is_unsteady() && !self.is_endless() && is_bounded && self.unevenness <= UNRESOLVED
    }

    /// Averages the death rates, takes a t-interval, and only then inverts: a mean of inverses is biased.
    fn of(replicas: &[[Flow; 2]], burn_in: u64) -> Self {
        let flow = Flow::sum(replicas.as_flattened());
        let count = replicas.len() as f64;
        let relative = |deaths: f64| if flow.deaths > 0.0 { deaths * count / flow.deaths } else { 0.0 };
        let each = |value: &dyn Fn(&[Flow; 2]) -> f64| mean_and_error(&replicas.iter().map(value).collect::<Vec<_>>());

        // Lines vary a little too, so the error is that of a ratio.
        let relative_lines = |lines: f64| if flow.lines > 0.0 { lines * count / flow.lines } else { 1.0 };
        let (_, error) = each(&|[a, b]| relative(a.deaths + b.deaths) - relative_lines(a.lines + b.lines));
        let (change, change_error) = each(&|[a, b]| relative(b.deaths - a.deaths));
        // Replicas are skewed, so a few often look more even than they are.
        let least_error = if replicas.len() < LEAST_REPLICAS { UNEVEN / count.sqrt() } else { 0.0 };
        let reach = t_quantile(replicas.len() as u64 - 1) * error.max(least_error);
        let mean = flow.lines / flow.deaths.max(f64::MIN_POSITIVE);
        Self {
            flow,
            lines: Figure { mean, interval: [mean / (1.0 + reach), mean / (1.0 - reach)] },
            unevenness: error * count.sqrt(),
            drift: if change_error > 0.0 { change.abs() / change_error } else { 0.0 },
            is_too_short: AGES_TO_SETTLE as f64 * flow.age() > burn_in as f64,
        }
    }
}

#[cfg(test)]
mod tests {
    use linesmith_sim::{RuleSettings, Size};

    use super::*;
    use crate::SearchSettings;

    #[test]
    fn uneven_replicas_get_the_shipped_net_where_the_manual_says_and_else_more_walkers() {
        let after = |player: &Player, lines, danger| {
            let next = more_even(Schedule { burn_in: 600, half: 600, batches_per_bin: 1, danger }, player, lines);
            (next.danger, next.batches_per_bin)
        };
        let champion = Player::preset("champion").unwrap();
        let lower = RuleSettings::default().board(Size::new(10, 18).unwrap());
        let on_a_lower_board = champion.adjusted(&lower, &SearchSettings::default()).unwrap();

        assert_eq!(after(&champion, 1e7, None), (Some(Danger::Hazard), 1));
        assert_eq!(after(&champion, 1e7, Some(Danger::Hazard)), (Some(Danger::Hazard), 2));
        assert_eq!(after(&champion, 1e7, Some(Danger::Bcts)), (Some(Danger::Bcts), 2));
        assert_eq!(after(&champion, 9e6, None), (None, 2));
        assert_eq!(after(&on_a_lower_board, 1e8, None), (None, 2));
        assert_eq!(after(&Player::preset("hazard-fast").unwrap(), 1e13, None), (None, 2));
    }
}
