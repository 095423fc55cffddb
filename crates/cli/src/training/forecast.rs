//! How long a run still has to train, even before its first generation has ended.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use linesmith_evolve::{Checkpoint, Experiment, Limits};
use linesmith_play::{Monitor, Player, Status};
use linesmith_sim::{Aim, Moves};

use crate::progress::{Forecast, describe_time};

/// A run that has more than this to go says what would shorten it.
const LONG: Duration = Duration::from_secs(120);
/// On a board of this height, candidates lose sooner, and so are measured in fewer pieces.
const LOW_BOARD: u32 = 10;

/// What was left of each limit when a generation began.
#[derive(Clone)]
pub(super) struct RunForecast {
    left: Limits,
    began: Instant,
    last_generation: Option<Duration>,
    monitor: Monitor,
    pieces_before: u64,
    shortcuts: String,
    has_warned: Arc<AtomicBool>,
}

impl RunForecast {
    pub(super) fn new(
        checkpoint: &Checkpoint,
        last_generation: Option<Duration>,
        monitor: &Monitor,
        has_warned: Arc<AtomicBool>,
    ) -> Self {
        let mut left = checkpoint.experiment().limits();
        left.generations = left.generations.map(|limit| limit.saturating_sub(checkpoint.history().len() as u64));
        left.max_pieces = left.max_pieces.map(|limit| limit.saturating_sub(checkpoint.training_pieces()));
        left.seconds = left.seconds.map(|limit| limit - checkpoint.seconds());
        Self {
            left,
            began: Instant::now(),
            last_generation,
            monitor: monitor.clone(),
            pieces_before: monitor.pieces(),
            shortcuts: shortcuts(checkpoint.experiment()).join(", "),
            has_warned,
        }
    }
}

impl Forecast for RunForecast {
    fn time_left(&self, status: Option<Status>, pieces_per_second: f64) -> Option<Duration> {
        let spent = self.began.elapsed().as_secs_f64();
        let in_hand = status.and_then(|status| status.time_left).map(|left| left.as_secs_f64());
        let last = self.last_generation.map(|last| last.as_secs_f64());
        let generation = in_hand.map(|left| spent + left).into_iter().chain(last).reduce(f64::max);
        let played = self.monitor.pieces() - self.pieces_before;

        let by_generations = self.left.generations.zip(generation).map(|(left, each)| left as f64 * each - spent);
        // That limit stops a run only at the end of a generation.
        let by_pieces = self.left.max_pieces.map(|left| left.saturating_sub(played) as f64 / pieces_per_second);
        let by_pieces = by_pieces.map(|seconds| seconds.max(in_hand.unwrap_or(0.0)));
        let by_seconds = self.left.seconds.map(|left| left - spent);
        let seconds = [by_generations, by_pieces, by_seconds].into_iter().flatten().reduce(f64::min)?;
        Duration::try_from_secs_f64(seconds.max(0.0)).ok()
    }

    fn remark(&mut self, time_left: Duration) -> Option<String> {
        let is_news = time_left > LONG && self.left.seconds.is_none() && !self.has_warned.swap(true, Relaxed);
        is_news.then(|| {
            format!(
                "At this pace, training will take about {} more. Ctrl-C stops it and keeps the finished generations.\n\
                 To shorten it: {}.",
                describe_time(time_left),
                self.shortcuts
            )
        })
    }
}

fn shortcuts(experiment: &Experiment) -> Vec<String> {
    let mut shortcuts = vec!["set a time with --seconds".to_owned()];
    if experiment.trains_a_net() {
        return shortcuts;
    }
    if let Ok(player) = experiment.player(experiment.start()) {
        shortcuts.extend(of_the_game(&player));
    }
    shortcuts.push(format!("use a --population below {}", experiment.population()));
    shortcuts
}

fn of_the_game(player: &Player) -> Vec<String> {
    let rules = player.rules();
    if rules.is_guideline() {
        return vec!["use a lower --beam-width or --beam-depth".into(), "use fewer --games".into()];
    }
    let is_high = rules.aim() == Aim::Lines && rules.size().height() > LOW_BOARD;
    let averages = player.search_settings().average_unseen == Some(true) && player.previews_wanted() > rules.preview();
    let costly = [
        (is_high, format!("train on --board {}x{LOW_BOARD}", rules.size().width())),
        (rules.length().is_some(), "use a shorter --length".into()),
        (averages, "train with --beam-depth 2, as --from nes-fast does, and play with the deeper search".into()),
        (!averages && player.previews_wanted() > 0, "leave out the lookahead or the beam".into()),
        (rules.moves() == Moves::Keys, "use --moves drop".into()),
        (rules.hold(), "leave out --hold".into()),
    ];
    costly.into_iter().filter(|(applies, _)| *applies).map(|(_, shortcut)| shortcut).collect()
}
