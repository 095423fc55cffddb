//! Measuring with only so much to spend.

use std::time::{Duration, Instant};

use linesmith_play::{Allowance, DEFAULT_CAP, Error, Judge, Measurement, Method, Monitor};
use serde_json::json;

use crate::{key, on_board, preset};

fn within(pieces: u64) -> Judge {
    let mut allowance = Allowance::default();
    allowance.pieces = Some(pieces);
    Judge::default().within(allowance)
}

fn until(deadline: Instant) -> Judge {
    let mut allowance = Allowance::default();
    allowance.deadline = Some(deadline);
    Judge::default().within(allowance)
}

#[test]
fn an_allowance_that_is_ample_changes_no_figure() {
    let result = |measured: Measurement| (measured.method, measured.score(), measured.samples, measured.ran_out);
    let for_points = preset("bcts", json!({"board": "6x6", "length": 40}), json!({}));
    for player in [on_board("bcts", "6x6"), on_board("bcts", "10x10"), for_points] {
        let expected = result(Judge::default().measure(&player, key(1), 0.1).unwrap());
        for judge in [within(1 << 40), until(Instant::now() + Duration::from_secs(86_400))] {
            assert_eq!(result(judge.measure(&player, key(1), 0.1).unwrap()), expected);
        }
    }
}

#[test]
fn an_allowance_of_pieces_is_kept_to_and_gives_the_same_on_any_threads() {
    let on_threads = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    for (board, pieces) in [("6x6", 2000), ("10x8", 30_000), ("10x12", 3_000_000), ("10x20", 100_000)] {
        let measure = || within(pieces).measure(&on_board("bcts", board), key(1), 0.01).unwrap();
        let measured = on_threads(1).install(measure);
        assert_eq!(on_threads(3).install(measure), measured);
        assert!(measured.ran_out && measured.lines.is_some(), "{measured:?}");
        assert!(measured.pieces < pieces + pieces / 4, "{measured:?}");
    }
}

#[test]
fn a_player_that_never_loses_gets_the_lines_that_it_was_seen_to_make() {
    // Two squares clear two rows, for ever, so a game has a line for each piece.
    let player = preset("bcts", json!({"board": "4x4", "odds": "O=1"}), json!({}));
    let measured = within(8000).measure(&player, key(1), 0.05).unwrap();
    assert_eq!((measured.method, measured.capped, measured.lower_bound()), (Method::Games, 8, Some(1000.0)));
    let estimated = within(8000).estimate(&player, key(1), 0.05).unwrap();
    assert_eq!((estimated.lines, estimated.lower_bound()), (None, Some(1000.0)));
}

#[test]
fn a_deadline_gives_a_result_and_an_interrupt_an_error() {
    let player = on_board("bcts", "6x6");
    let late = until(Instant::now()).games(&player, key(1), 10, DEFAULT_CAP).unwrap();
    assert!(late.ran_out && late.lines.is_none() && late.unresolved.is_some());
    let monitor = Monitor::default();
    monitor.interrupt();
    assert_eq!(until(Instant::now()).watched_by(&monitor).games(&player, key(1), 10, 10), Err(Error::Interrupted));
}

/// The published mean is 31 million.
#[test]
#[ignore = "long: .ci/run runs it"]
fn intervals_from_the_fewest_replicas_hold_the_published_mean() {
    let player = on_board("bcts", "10x20");
    let figures = (0..40).filter_map(|seed| within(2_500_000).estimate(&player, key(seed), 0.05).unwrap().lines);
    let holds: Vec<bool> = figures.map(|lines| (lines.interval[0]..lines.interval[1]).contains(&31.1e6)).collect();
    let held = holds.iter().filter(|&&holds| holds).count();
    assert!(holds.len() >= 28 && 100 * held >= 85 * holds.len(), "{held} of {}", holds.len());
}
