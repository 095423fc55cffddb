//! The contest's rules, records and solver.

use std::path::Path;

use linesmith_contest::{Ending, Evaluation, PIECES, Record, SearchSize, Solver, Tuning, piece, play};
use linesmith_evolve::{Error, Experiment, Monitor, Objective, Round, Run};
use linesmith_play::Player;
use linesmith_sim::Piece;
use proptest::prelude::*;

fn score(record: &Record) -> u32 {
    record.to_string().parse::<Record>().unwrap().replay().finish().score
}

fn solver(width: usize, monitor: &Monitor) -> Solver {
    Solver::new(Evaluation::default(), SearchSize::Width(width), monitor)
}

#[test]
fn the_pieces_are_the_contests() {
    assert_eq!((0..20).map(|index| piece(index).unwrap().letter()).collect::<String>(), "ZIOSLZSIZJSSZZIZZJOL");
    let count = |kind| (0..PIECES).filter(|&index| piece(index) == Some(kind)).count();
    assert_eq!(
        [Piece::I, Piece::L, Piece::J, Piece::T, Piece::O, Piece::S, Piece::Z].map(count),
        [722, 957, 1053, 1325, 1649, 2094, 2200]
    );
}

#[test]
fn an_invalid_record_names_its_first_bad_token() {
    for (text, position, token) in [
        ("", 1, ""),
        ("N", 1, "N"),
        ("D1", 1, "D1"),
        ("N,N,D1", 2, "N"),
        ("N,D19,N,N", 4, "N"),
        ("N,D19,", 3, ""),
        ("N, d1 ,X", 2, "d1"),
        ("N,D0", 2, "D0"),
        ("N,D+1", 2, "D+1"),
        ("N,D60,L41", 3, "L41"),
        ("N,D99999999999999999999999", 2, "D99999999999999999999999"),
        ("N,\u{a0}D1", 2, "\u{a0}D1"),
    ] {
        let error = text.parse::<Record>().unwrap_err();
        assert_eq!((error.position, error.token.as_str()), (position, token), "{text}");
    }
}

#[test]
fn games_end_for_the_right_reasons() {
    let end = |text: &str| {
        let outcome = text.parse::<Record>().unwrap().replay().finish();
        (outcome.pieces, outcome.ending.unwrap())
    };
    assert_eq!(end("\u{feff} N,\r\nD007,D93,N\n"), (1, Ending::RecordEnded));
    assert_eq!(end("N,L1,N,D19"), (1, Ending::TooHigh));
    // A T that spawns with a cell below its centre is blocked by a piece that hangs just under the top.
    let index = (1..PIECES).find(|&index| piece(index) == Some(Piece::T) && index % 4 != 2).unwrap();
    let opening = play(&Player::preset("bcts").unwrap()).unwrap().to_string();
    let opening: Vec<&str> = opening.split(",N,").take(index - 1).collect();
    let blocked = |drop| end(&format!("{},N,D{drop},N,D1", opening.join(",N,"))) == (index, Ending::BlockedSpawn);
    assert!((1..=3).any(blocked));
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_narrow_search_plays_every_piece_well_and_repeats_on_any_threads() {
    let solve = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| solver(1200, &Monitor::default()).solve(|_| {}))
    };
    let record = solve(2);
    assert_eq!(record.replay().finish().pieces, PIECES - 1);
    assert!(score(&record) > 1_300_000 && record == solve(1));
}

#[test]
fn a_tuning_round_is_the_same_on_any_threads() {
    // Wider than one task's share of the beam, so that the threads do divide it.
    let settings = "objective = 'contest'\n[contest]\nwidth = 2500\npieces = 60\n[start]\ncells = 30\nholes = -20";
    let experiment = Experiment::parse(settings).unwrap();
    let tuning = Tuning::new(&experiment).unwrap();
    let score = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| tuning.measure(&[experiment.start().to_vec()], &Round::new(1, 1))).unwrap()[0]
    };
    assert!(score(1).value > 0.0 && score(1) == score(3));
}

#[test]
fn an_interrupted_search_leaves_a_record_that_can_be_completed_and_improved() {
    let monitor = Monitor::default();
    let partial = solver(20, &monitor).solve(|at| {
        if at.piece >= 500 {
            monitor.interrupt();
        }
    });
    assert!(partial.replay().finish().pieces < 600 && score(&partial) > 40_000);
    assert_eq!(score(&solver(20, &monitor).solve(|_| {})), 0);
    let complete = solver(30, &Monitor::default()).improve(&partial, |_| {});
    assert_eq!(complete.replay().finish().pieces, PIECES - 1);
    assert!(score(&solver(300, &Monitor::default()).improve(&complete, |_| {})) > score(&complete));
}

#[test]
fn a_greedy_player_scores_as_greedy_players_do() {
    let record = play(&Player::preset("bcts").unwrap()).unwrap();
    assert!((100_000..400_000).contains(&score(&record)), "{}", score(&record));
}

#[test]
fn tuning_improves_a_poor_evaluation() {
    let settings = "objective = 'contest'\nseed = 1\npopulation = 12\ngenerations = 6\n[contest]\nwidth = 20\npieces = 150\n[start]\ncells = 0\nrow_transitions = -20\nholes = -20";
    let experiment = Experiment::parse(&format!("spread = 20\n{settings}")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let objective = Tuning::new(&experiment).unwrap();
    let mut run = Run::create(folder.path(), experiment, &objective).unwrap();
    run.train(&objective, &Monitor::default(), |_| {}).unwrap();
    assert!(run.checkpoint().verdict().unwrap().figure.unwrap().mean > 1.2 * run.checkpoint().history()[0].median);
    assert!(Evaluation::read(folder.path()).is_ok());
}

#[test]
fn the_shipped_record_beats_the_external_tracks_winner() {
    let text =
        std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../records/contest.txt")).unwrap();
    assert!(score(&text.parse().unwrap()) > 1_413_876);
}

#[test]
#[ignore = "needs the reference data"]
fn every_reference_case_and_record_scores_exactly() {
    let read = |name: &str| {
        std::fs::read_to_string(Path::new(&std::env::var("LINESMITH_SHARED").unwrap()).join("contest").join(name))
            .unwrap()
    };
    for line in read("cases.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let scored = case["record"].as_str().unwrap().parse().ok().map(|record| u64::from(score(&record)));
        assert_eq!(scored, case["score"].as_u64(), "{}", case["name"]);
    }
    for (name, expected) in [("chys87-1395326.txt", 1_395_326), ("esrrhs-881026.txt", 881_026)] {
        assert_eq!(score(&read(&format!("records/{name}")).parse().unwrap()), expected);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

    #[test]
    fn any_record_is_refused_or_replays_to_an_end(text in "(N(,[LRDC]1?[0-9]){1,4},){0,30}N,D[0-9]\\PC?") {
        if let Ok(record) = text.parse::<Record>() {
            prop_assert!(record.replay().finish().ending.is_some());
            prop_assert_eq!(record.to_string().parse(), Ok(record));
        }
    }
}

#[test]
fn an_evaluation_and_a_tuning_refuse_what_the_solver_cannot_use() {
    let evaluation = |name: &str, weight: f64| Evaluation::new(&[(name.to_owned(), weight)]);
    assert!(evaluation("cells", 1.0).is_ok() && evaluation("holes*max_height", 1.0).is_ok());
    assert!(matches!(evaluation("nonsense", 1.0), Err(Error::Features(_))));
    assert!(matches!(evaluation("cells", f64::NAN), Err(Error::Features(_))));
    for settings in ["features = 'nonsense'", "features = 'cells'\n[contest]\nwidth = 0"] {
        let experiment = Experiment::parse(&format!("objective = 'contest'\n{settings}")).unwrap();
        assert!(Tuning::new(&experiment).is_err_and(|error| error.is_bad_input()), "{settings}");
    }
}
