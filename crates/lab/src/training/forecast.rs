//! How long a run still has to train, even before its first generation has ended.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use linesmith_evolve::{Checkpoint, Experiment, Limits, Phase};
use linesmith_play::{Monitor, Player, Status};
use linesmith_settings::{Message, flag, flag_with, message, switch};
use linesmith_sim::{Aim, Moves};
use web_time::Instant;

use crate::progress::{Forecast, TimeLeft};

/// A run that has more than this to go says what would shorten it.
const LONG: Duration = Duration::from_secs(120);
/// On a board of this height, candidates lose sooner, and so are measured in fewer pieces.
const LOW_BOARD: u32 = 10;
/// Games are still getting longer if they have grown by this factor in that many generations.
const GROWING: f64 = 1.2;
const RECENT: usize = 5;
/// Validations add up to this much to the generations.
const WITH_VALIDATION: f64 = 1.25;

/// What was left of each limit when a generation began.
#[derive(Clone)]
pub(super) struct RunForecast {
    left: Limits,
    began: Instant,
    last_generation: Option<Duration>,
    monitor: Monitor,
    pieces_before: u64,
    /// The most pieces that a generation can come to, while the candidates' games are still getting longer.
    most_pieces: Option<f64>,
    /// How many times the present effort a later generation may have, once that has begun to grow.
    room_for_effort: f64,
    /// Whether the run is only measuring its first step, which says little of what a generation will take.
    is_preparing: bool,
    shortcuts: Message,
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
        let experiment = checkpoint.experiment();
        let calls_each = experiment.population() as f64 * (experiment.games() as f64 * checkpoint.effort()).floor();
        let calls_left = left.max_calls.map(|limit| limit.saturating_sub(checkpoint.calls_by_generation().sum()));
        let by_calls = calls_left.map(|calls| (calls as f64 / calls_each).ceil() as u64);
        left.generations = left.generations.into_iter().chain(by_calls).min();
        let most_pieces = experiment.most_pieces_per_candidate().filter(|_| are_games_growing(checkpoint));
        let may_grow = checkpoint.effort() > 1.0 && by_calls.is_none();
        left.max_pieces = left.max_pieces.map(|limit| limit.saturating_sub(checkpoint.training_pieces()));
        left.seconds = left.seconds.map(|limit| limit - checkpoint.seconds());
        Self {
            left,
            began: Instant::now(),
            last_generation,
            monitor: monitor.clone(),
            pieces_before: monitor.pieces(),
            most_pieces: most_pieces.map(|each| each as f64 * checkpoint.effort() * experiment.population() as f64),
            room_for_effort: if may_grow { experiment.max_effort() / checkpoint.effort() } else { 1.0 },
            is_preparing: false,
            shortcuts: Message::joined(shortcuts(experiment), ", "),
            has_warned,
        }
    }

    /// What comes before a generation's own measurement is not repeated in the others, so it is left out of the pace.
    pub(super) fn enter(&mut self, phase: Phase) {
        self.is_preparing = phase == Phase::FindingTheSpread && self.last_generation.is_none();
        if phase == Phase::Training {
            let spent = std::mem::replace(&mut self.began, Instant::now()).elapsed();
            self.left.seconds = self.left.seconds.map(|left| left - spent.as_secs_f64());
        }
    }

    /// The seconds until the limit on pieces or that on time, which growing games do not put off.
    fn until_a_fixed_limit(&self, in_hand: f64, pieces_per_second: f64) -> Option<f64> {
        let played = self.monitor.pieces() - self.pieces_before;
        // That limit stops a run only at the end of a generation.
        let by_pieces = self.left.max_pieces.map(|left| left.saturating_sub(played) as f64 / pieces_per_second);
        let by_seconds = self.left.seconds.map(|left| left - self.began.elapsed().as_secs_f64());
        by_pieces.map(|seconds| seconds.max(in_hand)).into_iter().chain(by_seconds).reduce(f64::min)
    }
}

/// Weak players lose soon, so a run's first generations are its cheapest.
fn are_games_growing(checkpoint: &Checkpoint) -> bool {
    let totals: Vec<u64> = checkpoint.history().iter().rev().take(2 * RECENT + 1).map(|row| row.pieces).collect();
    let pieces = |from: usize| Some(totals.get(from)?.saturating_sub(*totals.get(from + RECENT)?) as f64);
    pieces(0).zip(pieces(RECENT)).is_none_or(|(recent, before)| recent > GROWING * before)
}

impl Forecast for RunForecast {
    fn time_left(&self, status: Option<Status>, pieces_per_second: f64) -> Option<Duration> {
        let spent = self.began.elapsed().as_secs_f64();
        let in_hand = status.and_then(|status| status.time_left).map(|left| left.as_secs_f64());
        let last = self.last_generation.map(|last| last.as_secs_f64());
        let generation = in_hand.map(|left| spent + left).into_iter().chain(last).reduce(f64::max);
        let by_generations = self.left.generations.zip(generation).map(|(left, each)| left as f64 * each - spent);
        let fixed = self.until_a_fixed_limit(in_hand.unwrap_or(0.0), pieces_per_second);
        Duration::try_from_secs_f64(by_generations.into_iter().chain(fixed).reduce(f64::min)?.max(0.0)).ok()
    }

    fn longest(&self, time_left: Duration, pieces_per_second: f64) -> Duration {
        let Some(generations) = self.left.generations else { return time_left };
        let at_full_length =
            self.most_pieces.map(|each| WITH_VALIDATION * generations as f64 * each / pieces_per_second);
        let unbounded = if self.is_preparing { f64::INFINITY } else { time_left.as_secs_f64() };
        let seconds = self.room_for_effort * at_full_length.unwrap_or(unbounded);
        let seconds = self.until_a_fixed_limit(0.0, pieces_per_second).map_or(seconds, |fixed| fixed.min(seconds));
        Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX).max(time_left)
    }

    fn remark(&mut self, time_left: TimeLeft) -> Option<Message> {
        let is_long = time_left.at_this_pace > LONG && self.left.seconds.is_none();
        (is_long && !self.has_warned.swap(true, Relaxed)).then(|| {
            message!(
                "Training will take {time_left} more. Ctrl-C stops it and keeps the finished generations.\n\
                 To shorten it: {}.",
                self.shortcuts
            )
        })
    }
}

fn shortcuts(experiment: &Experiment) -> Vec<Message> {
    let mut shortcuts = vec![message!("set a time with {}", flag("seconds"))];
    if !experiment.has_candidates() {
        return shortcuts;
    }
    if let Ok(player) = experiment.player(experiment.start()) {
        shortcuts.extend(of_the_game(&player));
    }
    shortcuts.push(message!("use a {} below {}", flag("population"), experiment.population()));
    shortcuts
}

fn of_the_game(player: &Player) -> Vec<Message> {
    let rules = player.rules();
    if rules.is_guideline() {
        return vec![
            message!("use a lower {} or {}", flag("beam_width"), flag("beam_depth")),
            message!("use fewer {}", flag("games")),
        ];
    }
    let is_high = rules.aim() == Aim::Lines && rules.size().height() > LOW_BOARD;
    let averages = player.search_settings().average_unseen == Some(true) && player.previews_wanted() > rules.preview();
    let costly = [
        (is_high, message!("train on {}", flag_with("board", format!("{}x{LOW_BOARD}", rules.size().width())))),
        (rules.length().is_some(), message!("use a shorter {}", flag("length"))),
        (
            averages,
            message!(
                "train with {}, as {} does, and play with the deeper search",
                flag_with("beam_depth", "2"),
                flag_with("from", "nes-fast")
            ),
        ),
        (!averages && player.previews_wanted() > 0, "leave out the lookahead or the beam".into()),
        (rules.moves() == Moves::Keys, message!("use {}", flag_with("moves", "drop"))),
        (rules.hold(), message!("leave out {}", switch("hold"))),
    ];
    costly.into_iter().filter(|(applies, _)| *applies).map(|(_, shortcut)| shortcut).collect()
}
