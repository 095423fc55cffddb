//! Judges, their figures, and monitors.

use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use linesmith_play::{
    Backend, DEFAULT_CAP, Error, Figure, Fitness, Judge, MAX_GAMES, Measurement, Method, Monitor, Player,
};
use linesmith_sim::{Rules, StreamKey};

use super::{dellacherie, key};

implements!(Judge, Monitor: Clone + Default + Send + Sync);
implements!(Monitor: Debug);
implements!(Measurement, Figure, Fitness: Debug + Clone + PartialEq + Send + Sync);
implements!(Figure, Fitness: Copy);

const _: () = assert!(DEFAULT_CAP == 1_000_000_000u64);
const _: () = assert!(MAX_GAMES >= 1_000_000_000u64);

const _: fn(Judge, Backend) -> Judge = Judge::on;
const _: fn(Judge, &Monitor) -> Judge = Judge::watched_by;
const _: fn(&Judge, &Player, StreamKey, u64, u64) -> Result<Measurement, Error> = Judge::games;
const _: fn(&Judge, &[Player], StreamKey, u64, u64) -> Result<Vec<Measurement>, Error> = Judge::games_each;
const _: [fn(&Judge, &Player, StreamKey, f64) -> Result<Measurement, Error>; 2] = [Judge::estimate, Judge::measure];
const _: fn(&Judge, &[Player], StreamKey, u64) -> Result<Vec<Fitness>, Error> = Judge::fitness;
const _: fn(&Rules) -> Result<(), Error> = Judge::can_estimate;

const _: fn(&Measurement) -> Option<Figure> = Measurement::score;
fields!(Measurement {
    method: Method,
    lines: Option<Figure>,
    points: Option<Figure>,
    unresolved: Option<String>,
    samples: u64,
    pieces: u64,
    capped: u64,
    clears: Option<[u64; 4]>,
});
fields!(Fitness { value: f64, noise: f64, pieces: u64, capped: u64 });
fields!(Figure { mean: f64, interval: [f64; 2] });
const _: fn(&[f64]) -> Figure = Figure::of_samples;
const _: fn(&Figure, &Figure) -> Option<Figure> = Figure::ratio_to;
const _: fn(&Figure, &Figure) -> bool = Figure::differs_from;

const _: fn(&Monitor, Option<Instant>) -> Monitor = Monitor::until;
const _: fn(&Monitor) = Monitor::interrupt;
const _: fn(&Monitor) -> Arc<AtomicBool> = Monitor::flag;
const _: [fn(&Monitor) -> bool; 2] = [Monitor::is_interrupted, Monitor::should_stop];
const _: fn(&Monitor) -> u64 = Monitor::pieces;
const _: fn(&Monitor, u64) -> Result<(), Error> = Monitor::report;

/// Dellacherie's mean lines on 4x4.
const MEAN_LINES: f64 = 5.54;

fn small() -> Player {
    dellacherie(r#"{"board": "4x4"}"#)
}

fn endless() -> Player {
    dellacherie(r#"{"board": "4x4", "odds": "O=1"}"#)
}

#[test]
fn methods_keep_their_names() {
    assert_names!(Method: Games = "games", Estimate = "estimate");
}

#[test]
fn whole_games_and_the_estimate_find_the_known_mean() {
    let judge = Judge::default().on(Backend::default());
    let games = judge.games(&small(), key(), 2000, DEFAULT_CAP).unwrap();
    assert_eq!((games.method, games.samples, games.capped), (Method::Games, 2000, 0));
    assert_eq!(games.score(), games.lines);
    assert_eq!(judge.games_each(&[small()], key(), 2000, DEFAULT_CAP).unwrap()[0], games);

    let estimate = judge.estimate(&small(), key(), 0.1).unwrap();
    assert_eq!((estimate.method, estimate.clears), (Method::Estimate, None));
    for measured in [games, estimate, judge.measure(&small(), key(), 0.05).unwrap()] {
        assert!((measured.lines.unwrap().mean - MEAN_LINES).abs() < 1.0, "{measured:?}");
        assert!(measured.points.is_none() && measured.unresolved.is_none());
    }

    let fitness = judge.fitness(&[small()], key(), 1000).unwrap();
    assert_eq!(fitness.len(), 1);
    assert!(fitness[0].value > 0.0 && fitness[0].pieces > 0);
}

#[test]
fn a_capped_game_is_counted_and_points_are_the_score_under_that_aim() {
    let capped = Judge::default().games(&endless(), key(), 3, 10).unwrap();
    assert_eq!((capped.capped, capped.pieces, capped.clears), (3, 30, Some([0, 15, 0, 0])));

    let player = dellacherie(r#"{"board": "4x4", "odds": "O=1", "length": 10}"#);
    let measured = Judge::default().games(&player, key(), 3, DEFAULT_CAP).unwrap();
    assert_eq!(measured.score(), measured.points);
    assert_eq!(measured.points.unwrap().mean, 500.0);
}

#[test]
fn what_cannot_be_measured_is_invalid() {
    let judge = Judge::default();
    let for_points = dellacherie(r#"{"board": "4x4", "aim": "points"}"#);
    assert_eq!(Judge::can_estimate(small().rules()), Ok(()));
    for refused in [
        Judge::can_estimate(for_points.rules()).err(),
        judge.estimate(&for_points, key(), 0.1).err(),
        judge.fitness(&[for_points], key(), 1000).err(),
        judge.games(&small(), key(), 0, 10).err(),
        judge.games_each(&[small()], key(), 1, 0).err(),
        judge.measure(&small(), key(), -1.0).err(),
    ] {
        assert!(matches!(refused, Some(Error::Invalid(_))), "{refused:?}");
    }
}

#[test]
fn a_monitor_counts_pieces_and_stops_the_work() {
    let monitor = Monitor::default();
    assert_eq!(monitor.clone().report(5), Ok(()));
    assert_eq!(monitor.pieces(), 5);

    let overdue = monitor.until(Some(Instant::now()));
    assert!(overdue.should_stop() && !overdue.is_interrupted() && !monitor.should_stop());
    monitor.interrupt();
    assert!(overdue.is_interrupted() && monitor.flag().load(Ordering::Relaxed));
    assert_eq!(monitor.report(0), Err(Error::Interrupted));
    assert_eq!(Judge::default().watched_by(&monitor).games(&small(), key(), 1, 10), Err(Error::Interrupted));
}

#[test]
fn figures_have_t_intervals_and_compare_by_their_ratio() {
    let Figure { mean, interval: [low, high], .. } = Figure::of_samples(&[9.0, 10.0, 11.0]);
    let reach = 4.3027 / 3f64.sqrt();
    assert_eq!(mean, 10.0);
    assert!((mean - low - reach).abs() < 1e-3 && (high - mean - reach).abs() < 1e-3);

    let ten = round_trip!(Figure, r#"{"mean": 10.0, "interval": [9.0, 11.0]}"#);
    let twenty = round_trip!(Figure, r#"{"mean": 20.0, "interval": [19.0, 21.0]}"#);
    assert_eq!(twenty.ratio_to(&ten).unwrap().mean, 2.0);
    assert!(twenty.differs_from(&ten) && !ten.differs_from(&ten));
    assert_eq!(ten.ratio_to(&Figure::of_samples(&[0.0])), None);
}

#[test]
fn a_serialized_fitness_reads_back() {
    assert_eq!(round_trip!(Fitness, r#"{"value": 2.5, "noise": 0.5, "pieces": 30, "capped": 1}"#).value, 2.5);
}
