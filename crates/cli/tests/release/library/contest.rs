//! `linesmith_contest`.

use std::fmt::{Debug, Display};
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use linesmith_contest::{
    Effort, Ending, Evaluation, InvalidRecord, MAX_WIDTH, Outcome, PIECES, Progress, Record, Replay, Solver, Tuning,
    piece, play,
};
use linesmith_evolve::{Error, Experiment, Objective};
use linesmith_play::{Monitor, Player, ReadOptions};
use linesmith_sim::{Board, Piece, Placement};

use crate::support::fixture;

implements!(Record, Replay, Evaluation: Debug + Clone + Send + Sync + 'static);
implements!(Record: Eq + Display + FromStr<Err = InvalidRecord>);
implements!(InvalidRecord: std::error::Error + Clone + Eq + Send + Sync + 'static);
implements!(Ending, Outcome, Effort, Progress: Debug + Copy + PartialEq + Send + Sync);
implements!(Ending: Eq + Display);
implements!(Outcome: Eq + Default);
implements!(Evaluation: Default);
implements!(Solver, Tuning: Send + Sync + 'static);
implements!(Tuning: Objective);

const _: () = assert!(PIECES == 10_000usize);
const _: fn(usize) -> Option<Piece> = piece;
const _: fn(&Player) -> Result<Record, linesmith_play::Error> = play;

const _: fn(&Record) -> Replay = Record::replay;
const _: fn(&Replay) -> &Board = Replay::board;
const _: fn(&Replay) -> Option<Placement> = Replay::active;
const _: fn(&Replay) -> Outcome = Replay::outcome;
const _: fn(&mut Replay) -> Option<Placement> = Replay::step;
const _: fn(&mut Replay) -> Outcome = Replay::finish;
const _: [Ending; 4] = [Ending::RecordEnded, Ending::LastPiece, Ending::BlockedSpawn, Ending::TooHigh];
fields!(InvalidRecord { position: usize, line: usize, token: String });
fields!(Outcome { score: u32, pieces: usize, clears: [u64; 4], ending: Option<Ending> });

const _: () = assert!(MAX_WIDTH >= 1_000_000usize);
const _: fn(Duration) -> Effort = Effort::Time;
const _: fn(usize) -> Effort = Effort::Width;
const _: fn(&[(String, f64)]) -> Result<Evaluation, Error> = Evaluation::new;
const _: fn(&Path) -> Result<Evaluation, Error> = Evaluation::read;
const _: fn(Evaluation, Effort, &Monitor) -> Solver = Solver::new;
const _: fn(&Solver, fn(Progress)) -> Record = Solver::solve;
const _: fn(&Solver, &Record, fn(Progress)) -> Record = Solver::improve;
fields!(Progress { piece: usize, score: u32, width: usize, done: f64 });

const _: &str = Tuning::NAME;
const _: fn(&Experiment) -> Result<Tuning, Error> = Tuning::new;

/// Five pieces, the last of which fills a row with 20 cells on the board.
const OPENING: &str = "N,R3,D19,N,L1,D19,R1,N,L4,D19,N,R5,D18,N,C1,L2,D18";

fn outcome(record: &Record) -> Outcome {
    record.replay().finish()
}

#[test]
fn the_pieces_are_the_contests() {
    assert_eq!((0..10).map(|index| piece(index).unwrap().letter()).collect::<String>(), "ZIOSLZSIZJ");
    assert_eq!(piece(PIECES), None);
}

#[test]
fn a_record_replays_step_by_step_to_its_score() {
    let record: Record = OPENING.parse().unwrap();
    assert_eq!(record.to_string(), OPENING);
    let mut replay = record.replay();
    assert_eq!(replay.outcome(), Outcome::default());
    assert_eq!(replay.active().unwrap().shape().piece(), Piece::Z);
    for _ in 0..3 + 19 {
        assert_eq!(replay.step(), None);
    }
    assert_eq!(replay.step().unwrap().row(), 0);
    assert_eq!(replay.board().cells(), 4);

    let Outcome { score, pieces, clears, ending, .. } = replay.finish();
    assert_eq!((score, pieces, clears, ending), (20, 5, [1, 0, 0, 0], Some(Ending::RecordEnded)));
    assert_eq!(outcome(&"N,L1".parse().unwrap()).ending, Some(Ending::TooHigh));
}

#[test]
fn an_invalid_record_names_its_first_bad_token() {
    let InvalidRecord { position, line, token, .. } = "N,D1,\nX9".parse::<Record>().unwrap_err();
    assert_eq!((position, line, token.as_str()), (3, 2, "X9"));
}

#[test]
fn a_player_makes_a_record() {
    // It piles pieces up, so its game is short.
    let player = Player::parse(r#"{"landing_height": 1}"#, &ReadOptions::default()).unwrap().player;
    assert!((2..100).contains(&outcome(&play(&player).unwrap()).pieces));

    let too_wide = r#"{"weights": {"height_12": 1}, "rules": {"board": "12x20"}}"#;
    let player = Player::parse(too_wide, &ReadOptions::default()).unwrap().player;
    assert!(matches!(play(&player), Err(linesmith_play::Error::Invalid(_))));
}

#[test]
fn a_stopped_solver_gives_its_best_so_far_and_improving_loses_nothing() {
    let monitor = Monitor::default();
    let mut reports = Vec::new();
    let record = Solver::new(Evaluation::default(), Effort::Width(16), &monitor).solve(|progress| {
        reports.push(progress);
        if progress.piece >= 100 {
            monitor.interrupt();
        }
    });
    assert!(outcome(&record).score > 0);
    assert!(reports.iter().all(|progress| progress.width > 0 && (0.0..1.0).contains(&progress.done)));

    let monitor = Monitor::default();
    let solver = Solver::new(Evaluation::default(), Effort::Time(Duration::from_millis(1)), &monitor);
    let improved = solver.improve(&record, |_| monitor.interrupt());
    assert!(outcome(&improved).score >= outcome(&record).score);
}

#[test]
fn an_evaluation_takes_the_contests_features_and_the_catalogues() {
    let names = "cells cells_below_160_squared rows_of_9 rows_of_8 rows_of_7 open_rows_of_9 open_rows_of_8 well_rows \
        loose_base_rows top_row_cells second_row_cells cleared family_crowding level_crowding holes holes*max_height";
    let weights: Vec<(String, f64)> = names.split(' ').map(|name| (name.to_owned(), 1.0)).collect();
    Evaluation::new(&weights).unwrap();
    Evaluation::read(&fixture("runs/contest")).unwrap();
    Evaluation::read(&fixture("runs/contest/weights.json")).unwrap();

    assert!(matches!(Evaluation::new(&[("nonsense".into(), 1.0)]), Err(Error::Invalid(_))));
    assert!(matches!(Evaluation::new(&[("cells".into(), f64::NAN)]), Err(Error::Invalid(_))));
    assert!(matches!(Evaluation::read(&fixture("missing.json")), Err(Error::Invalid(_))));
}

#[test]
fn tuning_checks_its_features_and_its_table() {
    let tuning = |settings: &str| {
        Experiment::parse(&format!("objective = '{}'\n{settings}", Tuning::NAME))
            .and_then(|parsed| Tuning::new(&parsed))
    };
    assert_eq!(Tuning::NAME, "contest");
    assert!(tuning("features = 'cells'\n[contest]\nwidth = 2\npieces = 10").is_ok());
    for settings in ["features = 'nonsense'", "features = 'cells'\n[contest]\nwidth = 0"] {
        assert!(matches!(tuning(settings), Err(Error::Invalid(_))), "{settings}");
    }
}
