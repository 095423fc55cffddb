//! Saying what the program is doing and how far it has come, on a terminal or a pipe.

use std::fmt;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use linesmith_play::{Monitor, Status, Unit};

use crate::host::{self, Host};
use crate::output::{long_number, note, short_number};

const STEPS: f64 = 1000.0;
const TICK: Duration = Duration::from_millis(200);
/// Off a terminal, a line is printed after a silence of this share of the time so far, within these bounds.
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
    fn remark(&mut self, _time_left: TimeLeft) -> Option<String> {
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
}

struct Shared {
    bar: ProgressBar,
    /// It takes the place of the bar.
    host: Option<Arc<dyn Host>>,
    /// What every line starts with.
    prefix: Option<String>,
    monitor: Monitor,
    started: Instant,
    pieces_before: u64,
    state: Mutex<State>,
}

/// On a terminal, a bar that keeps itself current. Elsewhere, a plain line for each activity and every few seconds.
pub struct Progress {
    shared: Arc<Shared>,
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// Starts on `activity`, which is not announced unless it lasts.
    pub fn new(activity: &str, monitor: &Monitor) -> Self {
        Self::within(None, activity, monitor)
    }

    /// The same for one part of a longer task, which `prefix` names.
    pub fn within(prefix: Option<String>, activity: &str, monitor: &Monitor) -> Self {
        monitor.drop_plan();
        let host = host::host();
        let style = ProgressStyle::with_template("{bar:8.cyan/blue} {wide_msg}");
        let bar = if host.is_some() { ProgressBar::hidden() } else { ProgressBar::new(STEPS as u64) };
        let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let started = Instant::now();
        let state = State { activity: activity.into(), detail: None, count: None, forecast: None, last_line: started };
        let shared = Arc::new(Shared {
            bar,
            host,
            prefix,
            monitor: monitor.clone(),
            started,
            pieces_before: monitor.pieces(),
            state: Mutex::new(state),
        });
        let (stop, stopped) = mpsc::channel();
        let ticking = shared.clone();
        let ticker = thread::spawn(move || {
            ticking.host.clone().into_iter().for_each(host::serve);
            while stopped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                ticking.tick();
            }
        });
        Self { shared, ticker: Some((stop, ticker)) }
    }

    /// Prints a line that stays, above the bar.
    pub fn note(&self, text: String) {
        self.shared.bar.suspend(|| note(text));
    }

    /// Moves on to `activity`, without a line of its own.
    pub fn set_activity(&self, activity: &str) {
        activity.clone_into(&mut self.shared.state().activity);
    }

    /// Moves on to `activity`, and names it at once.
    pub fn announce(&self, activity: &str) {
        let mut state = self.shared.state();
        if std::mem::replace(&mut state.activity, activity.into()) != activity && !self.shared.is_live() {
            note(activity);
        }
    }

    /// Sets what the bar says after the time left.
    pub fn set_detail(&self, detail: Option<String>) {
        self.shared.state().detail = detail;
    }

    /// Counts the work in place of the monitor's plan.
    pub fn set_count(&self, count: Count) {
        self.shared.state().count = Some(count);
    }

    pub fn set_forecast(&self, forecast: Option<Box<dyn Forecast>>) {
        self.shared.state().forecast = forecast;
    }

    /// Off a terminal, prints `text` with the pace and the time left.
    pub fn log(&self, text: String) {
        let mut state = self.shared.state();
        if !self.shared.is_live() {
            state.last_line = Instant::now();
            let left = self.shared.time_left(&state, None).filter(|left| !left.at_this_pace.is_zero());
            note(joined([Some(text), self.shared.pace(), left.map(describe_time_left)]));
        }
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether there is a line that keeps itself current.
    fn is_live(&self) -> bool {
        self.host.as_ref().map_or(!self.bar.is_hidden(), |host| host.is_live())
    }

    fn show(&self, share: f64, line: String) {
        match &self.host {
            Some(host) => host.show(Some((share, line))),
            None => {
                self.bar.set_position((share * STEPS) as u64);
                self.bar.set_message(line);
            }
        }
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
        let elapsed = self.started.elapsed();
        let status = self.monitor.status().filter(|_| state.count.is_none());
        let left = self.time_left(&state, status);
        // The first moments say little of the pace.
        let forecast = state.forecast.as_mut().filter(|_| elapsed >= SHORTEST_SILENCE);
        if let Some(remark) = forecast.zip(left).and_then(|(forecast, left)| forecast.remark(left)) {
            self.bar.suspend(|| note(remark));
        }

        let count = state.count.map(describe_count).or(status.map(|status| {
            let method = if status.unit == Unit::Replicas { "estimating, " } else { "" };
            format!("{method}{}", describe_count((status.done, status.total, &status.unit.to_string())))
        }));
        let activity = Some(state.activity.clone());
        let time_left = left.map(describe_time_left);
        let line = joined([self.prefix.clone(), activity, count, time_left, state.detail.clone(), self.pace()]);
        let silence = (elapsed / SILENCES_IN_THE_TIME_SO_FAR).clamp(SHORTEST_SILENCE, LONGEST_SILENCE);
        if self.is_live() {
            self.show(
                left.map_or(0.0, |left| elapsed.div_duration_f64(elapsed.saturating_add(left.at_this_pace))),
                line,
            );
        } else if state.last_line.elapsed() >= silence {
            state.last_line = Instant::now();
            note(line);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, ticker)) = self.ticker.take() {
            drop(stop);
            let _ = ticker.join();
        }
        self.shared.bar.finish_and_clear();
        self.shared.host.iter().for_each(|host| host.show(None));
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
