//! The objectives that ship, and those that users write.

use std::cell::Cell;
use std::fmt::Debug;
use std::rc::Rc;
use std::time::Duration;

use linesmith_evolve::{
    Error, Evaluator, Experiment, Figure, Monitor, Objective, Round, Run, Score, Stop, Tetris, Verdict, objective_fn,
};
use linesmith_play::{Judge, Player};
use linesmith_sim::{Purpose, Rules, StreamKey};

use super::{assert_invalid, own_experiment};
use crate::support::Scratch;

implements!(Round, Score, Verdict: Debug + Clone + Send + Sync);
implements!(Score, Verdict: PartialEq);
implements!(Score: Copy + From<f64>);
implements!(Tetris, Evaluator: Objective + Send + Sync + 'static);

fields!(Round { key: StreamKey, effort: f64, games: u64, monitor: Monitor });
fields!(Score { value: f64, noise: f64, pieces: u64, capped: u64 });
fields!(Verdict { figure: Option<Figure>, estimated: bool, samples: u64, pieces: u64, capped: u64 });

const _: &str = Evaluator::NAME;
const _: fn(&str, Duration, &Experiment) -> Evaluator = Evaluator::new;
const _: fn(&Experiment, Judge) -> Result<Tetris, Error> = Tetris::new;
const _: fn(&Player, &Judge, StreamKey) -> Result<Verdict, Error> = Verdict::of_player;

/// Has only the required method. It is neither `Send` nor `Sync`, nor `'static`, which the trait does not ask for.
struct Least<'a> {
    calls: &'a Rc<Cell<u32>>,
}

impl Objective for Least<'_> {
    fn measure(&self, candidates: &[Vec<f64>], _: &Round) -> Result<Vec<Score>, Error> {
        self.calls.set(self.calls.get() + 1);
        Ok(candidates.iter().map(|weights| Score::from(-weights[0].abs())).collect())
    }
}

/// Has every method.
struct Whole;

const VERDICT: &str =
    r#"{"figure": {"mean": 2.0, "interval": [1.0, 3.0]}, "estimated": true, "samples": 4, "pieces": 5, "capped": 6}"#;

impl Objective for Whole {
    fn measure(&self, candidates: &[Vec<f64>], round: &Round) -> Result<Vec<Score>, Error> {
        round.average(candidates, |weights: &[f64], _seed: u64| {
            let mut score = Score::from(weights[0]);
            score.pieces = 10;
            score.capped = 1;
            Ok(score)
        })
    }

    fn scales(&self, experiment: &Experiment) -> Vec<f64> {
        vec![1e-6; experiment.features().len()]
    }

    fn test(&self, _champion: &[f64], _: &Round) -> Result<Verdict, Error> {
        Ok(round_trip!(Verdict, VERDICT))
    }
}

/// A round has no constructor, so this takes the first one that a run hands to its objective.
fn first_round() -> Round {
    struct Taker(Cell<Option<Round>>);

    impl Objective for Taker {
        fn measure(&self, _: &[Vec<f64>], round: &Round) -> Result<Vec<Score>, Error> {
            self.0.set(Some(round.clone()));
            Err(Error::Objective("enough".into()))
        }
    }

    let scratch = Scratch::new();
    let taker = Taker(Cell::new(None));
    let mut run = Run::create(&scratch.path("run"), own_experiment("games = 2"), &taker).unwrap();
    assert!(matches!(run.train(&taker, &Monitor::default(), |_| {}), Err(Error::Objective(_))));
    taker.0.take().unwrap()
}

#[test]
fn an_objective_needs_only_measure() {
    let scratch = Scratch::new();
    let calls = Rc::new(Cell::new(0));
    let objective: Box<dyn Objective + '_> = Box::new(Least { calls: &calls });
    assert_eq!(objective.scales(&own_experiment("")), [1.0, 1.0]);
    assert_eq!(objective.scales(&own_experiment("[start]\nx = -60")), [2.0, 2.0]);

    let mut run = Run::create(&scratch.path("run"), own_experiment("generations = 1"), &*objective).unwrap();
    assert_eq!(run.train(&*objective, &Monitor::default(), |_| {}).unwrap(), Stop::Generations);
    assert!(calls.get() > 0);
    let verdict = run.checkpoint().verdict().unwrap();
    let champion = run.checkpoint().champion().unwrap();
    assert!((verdict.figure.unwrap().mean + champion[0].abs()).abs() < 1e-9);
    assert_eq!((verdict.estimated, verdict.samples), (false, 16));
}

#[test]
fn an_objectives_own_scales_pieces_and_test_are_used() {
    let scratch = Scratch::new();
    let mut run = Run::create(&scratch.path("run"), own_experiment("max_pieces = 1"), &Whole).unwrap();
    assert_eq!(run.train(&Whole, &Monitor::default(), |_| {}).unwrap(), Stop::Pieces);
    let checkpoint = run.checkpoint();
    assert!(checkpoint.champion().unwrap()[0].abs() < 1e-3);
    assert_eq!(checkpoint.history()[0].capped, 4);
    assert_eq!(checkpoint.verdict(), Some(&round_trip!(Verdict, VERDICT)));
}

#[test]
fn a_function_is_averaged_over_the_same_seeds_until_it_is_interrupted() {
    fn shareable(objective: impl Objective + Send + Sync) -> impl Objective {
        objective
    }

    let round = first_round();
    assert_eq!((round.effort, round.games), (1.0, 2));
    let objective = shareable(objective_fn(|weights: &[f64], seed: u64| weights[0] + (seed % 1000) as f64));
    let scores = objective.measure(&[vec![1.0], vec![4.0]], &round).unwrap();
    assert_eq!(scores[1].value - scores[0].value, 3.0);
    let Score { value, noise, pieces, capped, .. } = Score::from(2.5);
    assert_eq!((value, noise, pieces, capped), (2.5, 0.0, 0, 0));

    round.monitor.interrupt();
    assert!(matches!(objective.measure(&[vec![1.0]], &round), Err(Error::Interrupted)));
}

#[test]
fn tetris_scores_weights_by_their_lines() {
    let experiment = Experiment::parse("from = 'dellacherie'\nboard = '4x4'\nodds = 'O=1'\ncap = 10").unwrap();
    let tetris = Tetris::new(&experiment, Judge::default()).unwrap();
    let scores = tetris.measure(&[experiment.start().to_vec()], &first_round()).unwrap();
    assert_eq!((scores[0].value, scores[0].pieces, scores[0].capped), (10.0, 20, 2));
    assert_eq!(tetris.scales(&experiment).len(), 6);
    assert_invalid(Tetris::new(&own_experiment(""), Judge::default()).err());
}

#[test]
fn any_player_can_be_given_a_verdict() {
    let player = Player::preset("dellacherie").unwrap().under(&Rules::reference("4x4".parse().unwrap())).unwrap();
    let verdict = Verdict::of_player(&player, &Judge::default(), StreamKey::new(1, Purpose::Test)).unwrap();
    assert!((verdict.figure.unwrap().mean - 5.54).abs() < 1.0);
    assert!(verdict.samples > 0 && verdict.pieces > 0 && verdict.capped == 0);
}

#[cfg(unix)]
#[test]
fn an_evaluator_gives_its_last_line_or_an_objective_error() {
    assert_eq!(Evaluator::NAME, "external");
    let round = Round::new(1, 2);
    let measure = |command: &str, timeout: Duration| {
        Evaluator::new(command, timeout, &own_experiment("")).measure(&[vec![1.0, 2.0]], &round)
    };
    let minute = Duration::from_secs(60);
    assert_eq!(measure("echo chatter; echo 2.5", minute).unwrap()[0].value, 2.5);
    assert!(matches!(measure("exit 1", minute), Err(Error::Objective(_))));
    assert!(matches!(measure("echo nan", minute), Err(Error::Objective(_))));
    assert!(matches!(measure("sleep 30", Duration::from_millis(1)), Err(Error::Objective(_))));
}
