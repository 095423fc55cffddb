//! The estimate as a figure to report: independent replicas, and the guards that decide whether to trust them.

use linesmith_sim::{Rules, StreamKey};

use super::ensemble::{AGES_TO_SETTLE, BURN_IN_PER_ROW, Flow};
use super::measurement::{Measurement, Method};
use super::statistics::{Figure, mean_and_error, t_quantile};
use super::task::{Done, Job, Outcome, Schedule, Task};
use crate::{Error, Player};

const LEAST_REPLICAS: usize = 32;
const MOST_REPLICAS: usize = 1 << 17;
/// The most replicas that are handed out at once.
const MOST_TASKS: usize = 4096;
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
/// More lines than any computer could play.
const ENDLESS: f64 = 1e15;

/// Runs tasks, and returns their results in order.
type RunTasks<'a> = &'a dyn Fn(&[Task]) -> Result<Vec<Done>, Error>;

fn first_schedule(rules: &Rules) -> Schedule {
    let burn_in = BURN_IN_PER_ROW * u64::from(rules.size().height());
    Schedule { burn_in, half: burn_in, hands_per_bin: 1 }
}

/// About what the cheapest estimate costs.
pub(super) fn least_pieces(rules: &Rules) -> f64 {
    let schedule = first_schedule(rules);
    LEAST_REPLICAS as f64 * USUAL_WALKERS * (schedule.burn_in + 2 * schedule.half) as f64
}

pub(super) fn estimate(run: RunTasks, player: &Player, key: StreamKey, precision: f64) -> Result<Measurement, Error> {
    let first = first_schedule(player.rules());
    let mut schedule = first;
    let mut replicas = Vec::new();
    let mut wanted = LEAST_REPLICAS;
    let mut started = 0;
    let mut pieces = 0;
    let verdict = loop {
        let task = |index| Task { player: player.clone(), key: key.child(index), job: Job::Replica(schedule) };
        let tasks: Vec<Task> = (started..).take((wanted - replicas.len()).min(MOST_TASKS)).map(task).collect();
        started += tasks.len() as u64;
        for done in run(&tasks)? {
            pieces += done.pieces();
            if let Outcome::Replica { halves, .. } = done.0 {
                replicas.push(halves);
            }
        }
        if replicas.len() < wanted {
            continue;
        }

        let seen = Summary::of(&replicas);
        let unsteady = AGES_TO_SETTLE as f64 * seen.flow.age() > schedule.burn_in as f64 || seen.drift > DRIFT;
        let may_lengthen = schedule.burn_in < first.burn_in << MOST_DOUBLINGS;
        let lengthened = Schedule { burn_in: 2 * schedule.burn_in, half: 2 * schedule.half, ..schedule };
        let endless = seen.lines.mean > ENDLESS && (seen.flow.deaths == 0.0 || seen.unevenness > UNRESOLVED);
        schedule = if endless && schedule.burn_in > first.burn_in {
            break Err(
                "the player effectively never loses under these rules; use a lower board, or the points aim".into()
            );
        } else if (unsteady || endless) && may_lengthen {
            lengthened
        } else if unsteady {
            let steps = schedule.burn_in;
            break Err(format!(
                "the rate of losing was still drifting after {steps} steps; play whole games, or use a lower board"
            ));
        } else if seen.unevenness > UNEVEN && schedule.hands_per_bin < MOST_HANDS_PER_BIN {
            Schedule { hands_per_bin: 2 * schedule.hands_per_bin, ..schedule }
        } else if seen.unevenness > UNRESOLVED {
            let share = seen.unevenness;
            break Err(format!(
                "replicas vary by {share:.1} times their mean, as losses are too rare to resolve; use a lower board, or the points aim"
            ));
        } else if seen.lines.precision() <= precision || replicas.len() >= MOST_REPLICAS {
            break Ok(seen.lines);
        } else {
            let needed = replicas.len() as f64 * (seen.lines.precision() / precision).powi(2);
            let allowed = (needed as usize).clamp(replicas.len() + REPLICA_STEP, MOST_GROWTH * replicas.len());
            wanted = allowed.min(MOST_REPLICAS).next_multiple_of(REPLICA_STEP);
            continue;
        };
        replicas.clear();
        wanted = LEAST_REPLICAS;
    };
    Ok(Measurement {
        method: Method::Estimate,
        lines: verdict.as_ref().ok().copied(),
        points: None,
        unresolved: verdict.err(),
        samples: replicas.len() as u64,
        pieces,
        capped: 0,
        clears: None,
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
