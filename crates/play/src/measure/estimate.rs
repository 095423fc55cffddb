//! The estimate as a figure to report: independent replicas, and the guards that decide whether to trust them.

use linesmith_sim::{Rules, StreamKey};

use super::allowance::Purse;
use super::dispatch::MOST_TASKS;
use super::ensemble::{AGES_TO_SETTLE, BURN_IN_PER_ROW, ENDLESS, Flow};
use super::measurement::{Measurement, Method};
use super::statistics::{Figure, mean_and_error, t_quantile};
use super::task::{Done, Job, Outcome, Schedule, Task};
use crate::{Error, Player, Unit};

const LEAST_REPLICAS: usize = 32;
const MOST_REPLICAS: usize = 1 << 17;
/// Where the allowance does not reach to the least, a figure may come from as few as this.
const FEWEST_REPLICAS: usize = 4;
/// An ensemble fills the vectors, so it may play this many times as fast as the few games before it.
const SPEED_UP_OVER_GAMES: f64 = 4.0;
/// More replicas come in multiples of this, and at most multiply their number by that.
const REPLICA_STEP: usize = 8;
const MOST_GROWTH: usize = 8;
/// About the walkers in an ensemble with one hand a bin.
const USUAL_WALKERS: f64 = 200.0;
/// A paired t of the second half's death rate against the first's above this is drift.
const DRIFT: f64 = 2.6;
/// Replicas that vary by more than this share of their mean need more walkers.
const UNEVEN: f64 = 0.3;
/// Above this their mean says little.
const UNRESOLVED: f64 = 1.0;
const MOST_HANDS_PER_BIN: usize = 8;
const MOST_DOUBLINGS: u32 = 6;

fn first_schedule(rules: &Rules) -> Schedule {
    let burn_in = BURN_IN_PER_ROW * u64::from(rules.size().height());
    Schedule { burn_in, half: burn_in, hands_per_bin: 1 }
}

fn pieces_per_replica(schedule: Schedule) -> f64 {
    USUAL_WALKERS * schedule.hands_per_bin as f64 * (schedule.burn_in + 2 * schedule.half) as f64
}

/// About what the cheapest estimate costs.
pub(super) fn least_pieces(rules: &Rules) -> f64 {
    LEAST_REPLICAS as f64 * pieces_per_replica(first_schedule(rules))
}

/// About the least allowance that can give an estimate at all.
pub(super) fn fewest_pieces(rules: &Rules) -> f64 {
    FEWEST_REPLICAS as f64 * pieces_per_replica(first_schedule(rules))
}

/// The replicas of one schedule.
struct Stage {
    schedule: Schedule,
    replicas: Vec<[Flow; 2]>,
    pieces_per_replica: f64,
    /// The replicas of this stage and all before it, each of which has its own stream.
    started: u64,
}

impl Stage {
    /// A stage whose replicas take twice the work.
    fn next(&self, schedule: Schedule) -> Self {
        Self { schedule, replicas: Vec::new(), pieces_per_replica: 2.0 * self.pieces_per_replica, ..*self }
    }

    /// Whether the allowance reaches to the least replicas of this stage, and then of the next.
    fn can_afford_the_next(&self, purse: &Purse) -> bool {
        let replicas = LEAST_REPLICAS.saturating_sub(self.replicas.len()) + 2 * LEAST_REPLICAS;
        purse.pieces_left(1.0) >= replicas as f64 * self.pieces_per_replica
    }

    /// If it does not, a few replicas first show whether this stage is worth the rest.
    fn first_batch(&self, purse: &Purse) -> usize {
        if self.can_afford_the_next(purse) { LEAST_REPLICAS } else { FEWEST_REPLICAS }
    }

    /// Runs replicas until there are `wanted`. Returns false if the allowance runs out first.
    fn grow(&mut self, wanted: usize, purse: &mut Purse, player: &Player, key: StreamKey) -> Result<bool, Error> {
        let done = self.replicas.len();
        let pieces_to_come = (wanted - done) as f64 * self.pieces_per_replica;
        purse.monitor().plan(Unit::Replicas, done as u64, wanted as u64, pieces_to_come as u64);
        while self.replicas.len() < wanted {
            let done = self.replicas.len();
            let speed_up = if self.started == 0 { SPEED_UP_OVER_GAMES } else { 1.0 };
            let affordable = (purse.pieces_left(speed_up) / self.pieces_per_replica) as usize;
            if affordable < FEWEST_REPLICAS.saturating_sub(done).max(1) {
                return Ok(false);
            }
            // A batch that meets the deadline is lost, so it is no larger than what is in hand.
            let batch = if purse.has_deadline() { done.max(FEWEST_REPLICAS).max(purse.cores()) } else { MOST_TASKS };
            let count = (wanted - done).min(batch).min(MOST_TASKS).min(affordable);
            let job = Job::Replica(self.schedule);
            let task = |index| Task { player: player.clone(), key: key.child(index), job: job.clone() };
            let tasks: Vec<Task> = (self.started..).take(count).map(task).collect();
            self.started += count as u64;

            let spent_before = purse.spent;
            let finished = purse.spend(|dispatcher| {
                let finished = dispatcher.run(&tasks)?;
                let pieces = finished.iter().map(Done::pieces).sum();
                Ok((finished, pieces))
            })?;
            let Some(finished) = finished else { return Ok(false) };
            self.pieces_per_replica = (purse.spent - spent_before) as f64 / count as f64;
            for done in finished {
                if let Outcome::Replica { halves, .. } = done.0 {
                    self.replicas.push(halves);
                }
            }
        }
        Ok(true)
    }
}

pub(super) fn estimate(
    purse: &mut Purse,
    player: &Player,
    key: StreamKey,
    precision: f64,
) -> Result<Measurement, Error> {
    let first = first_schedule(player.rules());
    let mut stage =
        Stage { schedule: first, replicas: Vec::new(), pieces_per_replica: pieces_per_replica(first), started: 0 };
    let mut wanted = stage.first_batch(purse);
    // The last figure that passed the guards, with its replicas, in case the allowance runs out.
    let mut in_hand = None;
    let mut ran_out = false;
    let verdict = loop {
        ran_out |= !stage.grow(wanted, purse, player, key)?;
        let schedule = stage.schedule;
        let count = stage.replicas.len();
        let out_of_time =
            || "it did not settle in the time or the pieces allowed; allow more, or use a lower board".into();
        if count < FEWEST_REPLICAS {
            break in_hand.ok_or_else(out_of_time);
        }

        let mut seen = Summary::of(&stage.replicas);
        let steps_to_settle = AGES_TO_SETTLE as f64 * seen.flow.age();
        let mut is_too_short = steps_to_settle > schedule.burn_in as f64;
        if is_too_short
            && steps_to_settle <= (schedule.burn_in + schedule.half) as f64
            && !stage.can_afford_the_next(purse)
        {
            seen = Summary::of_second_halves(&stage.replicas);
            is_too_short = false;
            purse.was_hurried = true;
        }
        let unsteady = is_too_short || seen.drift > DRIFT;
        let may_lengthen = schedule.burn_in < first.burn_in << MOST_DOUBLINGS;
        let lengthened = Schedule { burn_in: 2 * schedule.burn_in, half: 2 * schedule.half, ..schedule };
        let endless = seen.lines.mean > ENDLESS && (seen.flow.deaths == 0.0 || seen.unevenness > UNRESOLVED);
        if count < LEAST_REPLICAS && !ran_out {
            if is_too_short && may_lengthen && !stage.can_afford_the_next(purse) {
                purse.was_hurried = true;
                stage = stage.next(lengthened);
            } else {
                wanted = LEAST_REPLICAS;
            }
            continue;
        }
        let should_widen = seen.unevenness > UNEVEN && schedule.hands_per_bin < MOST_HANDS_PER_BIN;
        let widens = should_widen && stage.can_afford_the_next(purse);
        purse.was_hurried |= should_widen && !widens && !unsteady && !endless;
        // A few uneven replicas can leave the interval without an upper end.
        let is_bounded = seen.lines.interval[1] >= seen.lines.mean;
        in_hand = (!unsteady && !endless && is_bounded && seen.unevenness <= UNRESOLVED).then_some((seen.lines, count));

        let next = if endless && (ran_out || schedule.burn_in > first.burn_in) {
            break Err(
                "the player effectively never loses under these rules; use a lower board, or the points aim".into()
            );
        } else if ran_out {
            break in_hand.ok_or_else(out_of_time);
        } else if (unsteady || endless) && may_lengthen {
            lengthened
        } else if unsteady {
            let steps = schedule.burn_in;
            break Err(format!(
                "the rate of losing was still drifting after {steps} steps; play whole games, or use a lower board"
            ));
        } else if widens {
            Schedule { hands_per_bin: 2 * schedule.hands_per_bin, ..schedule }
        } else if seen.unevenness > UNRESOLVED {
            let share = seen.unevenness;
            break Err(format!(
                "replicas vary by {share:.1} times their mean, as losses are too rare to resolve; use a lower board, or the points aim"
            ));
        } else if seen.lines.precision() <= precision || count >= MOST_REPLICAS {
            break Ok((seen.lines, count));
        } else {
            let needed = count as f64 * (seen.lines.precision() / precision).powi(2);
            let allowed = (needed as usize).clamp(count + REPLICA_STEP, MOST_GROWTH * count);
            wanted = allowed.min(MOST_REPLICAS).next_multiple_of(REPLICA_STEP);
            continue;
        };
        stage = stage.next(next);
        wanted = stage.first_batch(purse);
    };
    Ok(Measurement {
        method: Method::Estimate,
        lines: verdict.as_ref().ok().map(|&(lines, _)| lines),
        points: None,
        samples: verdict.as_ref().map_or(stage.replicas.len(), |&(_, replicas)| replicas) as u64,
        unresolved: verdict.err(),
        pieces: purse.spent,
        capped: 0,
        clears: None,
        ran_out: ran_out || purse.was_hurried,
        whole_games: None,
        why_not_estimated: None,
    })
}

struct Summary {
    flow: Flow,
    lines: Figure,
    /// The replicas' standard deviation over their mean.
    unevenness: f64,
    drift: f64,
}

impl Summary {
    /// With each first half taken as more burn-in, which leaves nothing to see a drift against.
    fn of_second_halves(replicas: &[[Flow; 2]]) -> Self {
        let halves: Vec<[Flow; 2]> = replicas.iter().map(|&[_, second]| [Flow::default(), second]).collect();
        Self { drift: 0.0, ..Self::of(&halves) }
    }

    /// Averages the death rates, takes a t-interval, and only then inverts: a mean of inverses is biased.
    fn of(replicas: &[[Flow; 2]]) -> Self {
        let flow = Flow::sum(replicas.as_flattened());
        let count = replicas.len() as f64;
        let relative = |deaths: f64| if flow.deaths > 0.0 { deaths * count / flow.deaths } else { 0.0 };
        let each = |value: &dyn Fn(&[Flow; 2]) -> f64| mean_and_error(&replicas.iter().map(value).collect::<Vec<_>>());

        // Lines vary a little too, so the error is that of a ratio.
        let relative_lines = |lines: f64| if flow.lines > 0.0 { lines * count / flow.lines } else { 1.0 };
        let (_, error) = each(&|[a, b]| relative(a.deaths + b.deaths) - relative_lines(a.lines + b.lines));
        let (change, change_error) = each(&|[a, b]| relative(b.deaths - a.deaths));
        let reach = t_quantile(replicas.len() as u64 - 1) * error;
        let mean = flow.lines / flow.deaths.max(f64::MIN_POSITIVE);
        Self {
            flow,
            lines: Figure { mean, interval: [mean / (1.0 + reach), mean / (1.0 - reach)] },
            unevenness: error * count.sqrt(),
            drift: if change_error > 0.0 { change.abs() / change_error } else { 0.0 },
        }
    }
}
