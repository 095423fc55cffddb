//! Whole games and the estimate, against exact means, published means and each other.

use linesmith_engine::Backend;
use linesmith_features::Weights;
use linesmith_settings::Diagnose;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use linesmith_play::{DEFAULT_CAP, Done, Error, Figure, Judge, Method, Monitor, Player, Task, Workers};
use serde_json::json;

use crate::{key, on_board, preset};

/// Dellacherie's mean lines on 5x5, from solving the Markov chain over all 822,725 boards.
const EXACT_5X5: f64 = 10.918_377_4;

fn games(player: &Player, count: u64) -> Figure {
    Judge::default().games(player, key(1), count, DEFAULT_CAP).unwrap().lines.unwrap()
}

fn estimate(player: &Player, precision: f64) -> Figure {
    Judge::default().estimate(player, key(2), precision).unwrap().lines.unwrap()
}

/// Within about three standard errors.
fn assert_agree(a: Figure, b: Figure) {
    let ratio = a.ratio_to(&b).unwrap();
    assert!(ratio.mean.ln().abs() < 1.6 * (ratio.interval[1] / ratio.mean).ln(), "{a:?} against {b:?}");
}

#[test]
fn both_methods_meet_an_exact_mean() {
    let player = on_board("dellacherie", "5x5");
    for figure in [games(&player, 400_000), estimate(&player, 0.003)] {
        assert!((figure.mean / EXACT_5X5 - 1.0).abs() < 0.006, "{figure:?}");
    }
}

#[test]
fn intervals_of_whole_games_hold_the_truth() {
    let player = on_board("dellacherie", "5x5");
    let interval = |seed| Judge::default().games(&player, key(seed), 100, DEFAULT_CAP).unwrap().lines.unwrap().interval;
    let held = (0..400).map(interval).filter(|[low, high]| (*low..*high).contains(&EXACT_5X5)).count();
    assert!((368..=392).contains(&held), "{held} of 400");
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn bcts_meets_its_published_means() {
    assert!((estimate(&on_board("bcts", "10x10"), 0.02).mean / 3900.0 - 1.0).abs() < 0.05);
    assert!((estimate(&on_board("bcts", "10x20"), 0.05).mean / 31e6 - 1.0).abs() < 0.08);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn the_estimate_agrees_with_whole_games_under_other_rules() {
    for (rules, search) in [
        (json!({"board": "8x6", "pieces": "bag"}), json!({})),
        (json!({"board": "8x7", "pieces": "nes", "overflow": "clear-first"}), json!({})),
        (json!({"board": "6x5", "hold": true}), json!({})),
        (json!({"board": "6x5", "preview": 1}), json!({"lookahead": true})),
        (
            json!({"board": "5x4", "pieces": "bag", "preview": 2, "hold": true}),
            json!({"beam_width": 2, "beam_depth": 3}),
        ),
    ] {
        let player = preset("bcts", rules, search);
        assert_agree(games(&player, 8000), estimate(&player, 0.02));
    }
}

#[test]
fn the_quick_estimate_agrees_with_whole_games_however_its_walkers_are_moved() {
    for (rules, search) in [
        (json!({"board": "10x9", "pieces": "nes"}), json!({})),
        (json!({"board": "9x7", "hold": true}), json!({})),
        (json!({"board": "8x7"}), json!({"lookahead": true})),
    ] {
        let player = preset("bcts", rules, search);
        let fitness = Judge::default().fitness(&vec![player.clone(); 2], key(3), 50_000).unwrap();
        let ratio = (fitness[0].value + fitness[1].value) / 2.0 / games(&player, 100).mean;
        assert!((0.6..1.6).contains(&ratio), "{player:?}: {ratio}");
    }
}

#[test]
fn a_few_players_are_measured_in_parts_with_the_same_result_on_any_threads() {
    struct Counting(AtomicUsize);

    impl Workers for Counting {
        fn cores(&self) -> usize {
            16
        }

        fn run(&self, tasks: &[Task], backend: Backend, monitor: &Monitor) -> Result<Vec<Done>, Error> {
            self.0.fetch_add(tasks.len(), Ordering::Relaxed);
            tasks.iter().map(|task| task.run(backend, monitor)).collect()
        }
    }

    // The first is measured by ensembles, and the second by whole games.
    let players = [on_board("bcts", "10x9"), on_board("bcts", "6x9")];
    let workers = Arc::new(Counting(AtomicUsize::new(0)));
    let fitness = Judge::default().with_workers(workers.clone()).fitness(&players, key(3), 900_000).unwrap();
    assert_eq!(workers.0.load(Ordering::Relaxed), 20);
    assert_eq!(Judge::default().fitness(&players, key(3), 900_000).unwrap(), fitness);
    for (player, fitness) in players.iter().zip(fitness) {
        assert!((fitness.value / games(player, 500).mean - 1.0).abs() < 0.25, "{fitness:?}");
    }
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_player_that_buries_holes_slowly_is_not_overrated() {
    let bcts = on_board("bcts", "10x20");
    let numbers = [-127, 522, -1149, -2085, -945, -853, 189, -2896].map(f64::from);
    let player =
        bcts.with_weights(Weights::new(bcts.weights().iter().map(|(term, _)| term).zip(numbers)).unwrap()).unwrap();
    let truth = games(&player, 1500);
    assert_agree(truth, estimate(&player, 0.05));
    let fitness = Judge::default().fitness(&vec![player; 8], key(3), 200_000).unwrap();
    assert!((fitness.iter().map(|fitness| fitness.value).sum::<f64>() / 8.0 / truth.mean - 1.0).abs() < 0.4);
}

#[test]
fn a_player_that_never_loses_is_unresolved_with_finite_fitness() {
    let player = preset("bcts", json!({"board": "4x4", "odds": "O=1"}), json!({}));
    let measured = Judge::default().estimate(&player, key(1), 0.05).unwrap();
    assert!(measured.lines.is_none() && measured.unresolved.unwrap().message.to_string().contains("never loses"));
    assert!(Judge::default().fitness(&[player], key(1), 1000).unwrap()[0].value.is_finite());
}

#[test]
fn a_capped_game_is_no_loss() {
    let measured = Judge::default().games(&on_board("bcts", "10x20"), key(1), 200, 500).unwrap();
    assert_eq!((measured.capped, measured.pieces), (200, 200 * 500));
}

#[test]
fn points_follow_the_table() {
    // Two squares clear two rows of a board four wide.
    let player = preset("bcts", json!({"board": "4x8", "odds": "O=1", "points": "1,7,0,0", "length": 10}), json!({}));
    let measured = Judge::default().games(&player, key(1), 3, DEFAULT_CAP).unwrap();
    assert_eq!((measured.points.unwrap().mean, measured.lines.unwrap().mean, measured.capped), (35.0, 10.0, 0));
}

#[test]
fn the_cheaper_method_is_picked() {
    let method = |board| Judge::default().measure(&on_board("bcts", board), key(1), 0.2).unwrap().method;
    assert_eq!((method("10x6"), method("10x14")), (Method::Games, Method::Estimate));
}

#[test]
fn an_interrupt_stops_a_measurement() {
    let monitor = Monitor::default();
    monitor.interrupt();
    let judge = Judge::default().watched_by(&monitor);
    assert_eq!(judge.games(&on_board("bcts", "10x20"), key(1), 1000, DEFAULT_CAP), Err(Error::Interrupted));
}

#[test]
fn figures_have_t_intervals_and_compare_by_their_ratio() {
    let ten = Figure::of_samples(&[9.0, 10.0, 11.0]);
    // Student's t for two degrees of freedom, times the standard error.
    let reach = 4.3027 / 3f64.sqrt();
    assert_eq!(ten.mean, 10.0);
    assert!((10.0 - ten.interval[0] - reach).abs() < 1e-3 && (ten.interval[1] - 10.0 - reach).abs() < 1e-3);

    let twenty = Figure::of_samples(&[19.0, 20.0, 21.0]);
    assert_eq!(twenty.ratio_to(&ten).unwrap().mean, 2.0);
    assert!(twenty.differs_from(&ten) && !ten.differs_from(&ten));
    assert_eq!(ten.ratio_to(&Figure::of_samples(&[0.0])), None);
}

#[test]
fn what_cannot_be_measured_fails_by_kind() {
    let (judge, small) = (Judge::default(), on_board("dellacherie", "4x4"));
    let for_points = preset("dellacherie", json!({"board": "4x4", "aim": "points"}), json!({}));
    assert!(matches!(judge.estimate(&for_points, key(1), 0.1), Err(Error::Setting(_))));
    assert_eq!(judge.games(&small, key(1), 0, 10).unwrap_err().diagnostic().setting.unwrap(), "games");
    assert_eq!(judge.games(&small, key(1), 1, 0).unwrap_err().diagnostic().setting.unwrap(), "cap");
    assert_eq!(judge.measure(&small, key(1), -1.0).unwrap_err().diagnostic().setting.unwrap(), "precision");
}
