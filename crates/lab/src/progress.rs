//! Saying what the program is doing and how far it has come, on a line that changes or in lines that stay.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use linesmith_play::{Monitor, Status, Unit};
use linesmith_settings::Message;
use web_time::Instant;

use crate::event::{Event, Sink};
use crate::locking::lock;
use crate::text::{long_number, short_number};

const TICK: Duration = Duration::from_millis(200);
/// A sink that is not live gets a line after a silence of this share of the time so far, within these bounds.
const SILENCES_IN_THE_TIME_SO_FAR: u32 = 10;
const SHORTEST_SILENCE: Duration = Duration::from_secs(2);
const LONGEST_SILENCE: Duration = Duration::from_secs(30);

/// Knows more of the time left than the monitor's plan does.
pub trait Forecast: Send {
    fn time_left(&self, status: Option<Status>, pieces_per_second: f64) -> Option<Duration>;

    /// The longest that it may take, where the work may grow. [`Duration::MAX`] stands for no known bound.
    fn longest(&self, time_left: Duration, _pieces_per_second: f64) -> Duration {
        time_left
    }

    /// Something to say, once, about that much time.
    fn remark(&mut self, _time_left: TimeLeft) -> Option<Message> {
        None
    }
}

/// How long some work will take at its present pace, and how long it may take.
#[derive(Clone, Copy)]
pub struct TimeLeft {
    pub at_this_pace: Duration,
    pub longest: Duration,
}

/// A range whose ends differ by more than this factor says no more than its lower end.
const WIDEST_RANGE: u32 = 1000;

impl fmt::Display for TimeLeft {
    /// One time if that is right within a factor of two, and else a range or its lower end.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let least = describe_time(self.at_this_pace);
        match self.longest {
            longest if longest / WIDEST_RANGE > self.at_this_pace.max(SHORTEST_SILENCE) => {
                write!(f, "at least {least}")
            }
            longest if longest / 2 > self.at_this_pace.max(SHORTEST_SILENCE) => {
                write!(f, "{least} to {}", describe_time(longest))
            }
            _ => f.write_str(&least),
        }
    }
}

/// Work that is counted by the command itself: how much is done, the total and the unit.
pub type Count = (u64, u64, &'static str);
/// The unit of a count that is only a share.
pub const PER_CENT: &str = "%";

struct State {
    activity: String,
    detail: Option<String>,
    count: Option<Count>,
    forecast: Option<Box<dyn Forecast>>,
    last_line: Instant,
    last_tick: Instant,
}

/// The activities that are under way. The last is a part of those before it, and is the one that is shown.
pub struct Board {
    sink: Arc<dyn Sink>,
    monitor: Monitor,
    activities: Mutex<Vec<Arc<Activity>>>,
}

struct Activity {
    sink: Arc<dyn Sink>,
    /// What every line starts with.
    prefix: Option<String>,
    monitor: Monitor,
    started: Instant,
    pieces_before: u64,
    state: Mutex<State>,
}

/// One activity's progress. A live sink gets a line that keeps itself current, and any other a line every few seconds.
pub struct Progress {
    shared: Arc<Activity>,
    board: Arc<Board>,
}

impl Board {
    pub fn new(sink: Arc<dyn Sink>, monitor: Monitor) -> Self {
        Self { sink, monitor, activities: Mutex::default() }
    }

    pub fn begin(self: &Arc<Self>, prefix: Option<&str>, activity: &str) -> Progress {
        self.monitor.drop_plan();
        let started = Instant::now();
        let state = State {
            activity: activity.into(),
            detail: None,
            count: None,
            forecast: None,
            last_line: started,
            last_tick: started,
        };
        let shared = Arc::new(Activity {
            sink: self.sink.clone(),
            prefix: prefix.map(str::to_owned),
            monitor: self.monitor.clone(),
            started,
            pieces_before: self.monitor.pieces(),
            state: Mutex::new(state),
        });
        lock(&self.activities).push(shared.clone());
        Progress { shared, board: self.clone() }
    }

    pub fn tick(&self) {
        // The lock keeps an activity from being shown after it has ended.
        lock(&self.activities).last().inspect(|activity| activity.tick());
    }
}

impl Progress {
    /// Moves on to `activity`, without a line of its own.
    pub(crate) fn set_activity(&self, activity: &str) {
        activity.clone_into(&mut self.shared.state().activity);
    }

    /// Moves on to `activity`, and names it at once.
    pub(crate) fn announce(&self, activity: &str) {
        let mut state = self.shared.state();
        if std::mem::replace(&mut state.activity, activity.into()) != activity && !self.shared.sink.is_live() {
            self.shared.say(activity);
        }
    }

    /// Sets what the bar says after the time left.
    pub(crate) fn set_detail(&self, detail: Option<String>) {
        self.shared.state().detail = detail;
    }

    /// Counts the work in place of the monitor's plan.
    pub fn set_count(&self, count: Count) {
        self.shared.state().count = Some(count);
    }

    pub(crate) fn set_forecast(&self, forecast: Option<Box<dyn Forecast>>) {
        self.shared.state().forecast = forecast;
    }

    /// Where the sink is not live, says `text` with the pace and the time left.
    pub(crate) fn log(&self, text: String) {
        let mut state = self.shared.state();
        if !self.shared.sink.is_live() {
            state.last_line = Instant::now();
            let left = self.shared.time_left(&state, None).filter(|left| !left.at_this_pace.is_zero());
            self.shared.say(joined([Some(text), self.shared.pace(), left.map(describe_time_left)]));
        }
    }
}

impl Activity {
    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    fn say(&self, line: impl Into<Message>) {
        self.sink.hear(Event::Line(line.into()));
    }

    fn pieces_per_second(&self) -> f64 {
        (self.monitor.pieces() - self.pieces_before) as f64 / self.started.elapsed().as_secs_f64()
    }

    fn pace(&self) -> Option<String> {
        let pace = self.pieces_per_second();
        (pace > 0.0).then(|| format!("{} pieces/s", short_number(pace)))
    }

    fn time_left(&self, state: &State, status: Option<Status>) -> Option<TimeLeft> {
        let at_this_pace = match (&state.forecast, state.count) {
            (Some(forecast), _) => forecast.time_left(status, self.pieces_per_second()),
            (None, Some((done, total, _))) => {
                let seconds = self.started.elapsed().as_secs_f64() * total.saturating_sub(done) as f64 / done as f64;
                Duration::try_from_secs_f64(seconds).ok()
            }
            (None, None) => status?.time_left,
        }?;
        let longest = state.forecast.as_ref().map(|forecast| forecast.longest(at_this_pace, self.pieces_per_second()));
        Some(TimeLeft { at_this_pace, longest: longest.unwrap_or(at_this_pace) })
    }

    fn tick(&self) {
        let mut state = self.state();
        if state.last_tick.elapsed() < TICK {
            return;
        }
        state.last_tick = Instant::now();
        let elapsed = self.started.elapsed();
        let status = self.monitor.status().filter(|_| state.count.is_none());
        let left = self.time_left(&state, status);
        // The first moments say little of the pace.
        let forecast = state.forecast.as_mut().filter(|_| elapsed >= SHORTEST_SILENCE);
        if let Some(remark) = forecast.zip(left).and_then(|(forecast, left)| forecast.remark(left)) {
            self.say(remark);
        }

        let count = state.count.map(describe_count).or(status.map(|status| {
            let method = if status.unit == Unit::Replicas { "estimating, " } else { "" };
            format!("{method}{}", describe_count((status.done, status.total, &status.unit.to_string())))
        }));
        let activity = Some(state.activity.clone());
        let time_left = left.map(describe_time_left);
        let line = joined([self.prefix.clone(), activity, count, time_left, state.detail.clone(), self.pace()]);
        let silence = (elapsed / SILENCES_IN_THE_TIME_SO_FAR).clamp(SHORTEST_SILENCE, LONGEST_SILENCE);
        if self.sink.is_live() {
            let share = left.map_or(0.0, |left| elapsed.div_duration_f64(elapsed.saturating_add(left.at_this_pace)));
            self.sink.hear(Event::Status(Some((share, line))));
        } else if state.last_line.elapsed() >= silence {
            state.last_line = Instant::now();
            self.say(line);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        lock(&self.board.activities).retain(|activity| !Arc::ptr_eq(activity, &self.shared));
        self.shared.sink.hear(Event::Status(None));
    }
}

fn joined<const N: usize>(parts: [Option<String>; N]) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" | ")
}

fn describe_count((done, total, unit): (u64, u64, &str)) -> String {
    match unit {
        PER_CENT => format!("{done}%"),
        _ => format!("{} of {} {unit}", long_number(done as f64), long_number(total as f64)),
    }
}

fn describe_time_left(left: TimeLeft) -> String {
    format!("{left} left")
}

/// In the largest unit of which there are two or more. Work that is not over never has 0s to go.
pub fn describe_time(time: Duration) -> String {
    const UNITS: [(f64, &str); 3] = [(86_400.0, " days"), (3600.0, " hours"), (60.0, " min")];
    let seconds = time.as_secs_f64();
    let (length, name) = UNITS.into_iter().find(|(length, _)| seconds >= 2.0 * length).unwrap_or((1.0, "s"));
    format!("{}{name}", long_number((seconds / length).round().max(1.0)))
}
