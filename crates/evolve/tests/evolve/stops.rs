//! What a run keeps when it is stopped or its objective fails, and how its end is repeated.

use std::sync::Mutex;
use std::time::Duration;

use linesmith_evolve::{
    Checkpoint, Error, Event, Experiment, FinalScore, Limits, Monitor, Objective, Observer, Phase, Picking, Round, Run,
    Score, Stop, Tetris, objective_fn,
};
use linesmith_play::Judge;

use crate::{OPTIMIZERS, finish, in_memory, small, trained};

const BOWL: &str = "objective = 'any'\nfeatures = 'p, q'\nseed = 1\npopulation = 16\n";

fn bowl(at: &[f64]) -> f64 {
    -(at[0] - 3.0).powi(2) - at[1].powi(2)
}

fn saved_and_opened(run: &Run) -> Run {
    Run::from_checkpoint(Checkpoint::decode(&run.checkpoint().encode()).unwrap())
}

#[test]
fn no_finished_call_is_made_again_wherever_a_run_is_interrupted() {
    let settings = format!("{BOWL}generations = 5");
    let train = |interrupt_every: usize| {
        let calls = Mutex::new(Vec::new());
        let mut run = Run::in_memory(Experiment::parse(&settings).unwrap(), &objective_fn(|_, _| 0.0)).unwrap();
        loop {
            let monitor = Monitor::default();
            let objective = objective_fn(|at, seed| {
                let mut calls = calls.lock().unwrap();
                calls.push((at[0].to_bits(), at[1].to_bits(), seed));
                if calls.len() % interrupt_every == 0 {
                    monitor.interrupt();
                }
                bowl(at)
            });
            run.set_final_score(FinalScore::Skipped);
            if run.train(&objective, &monitor, |_| {}).unwrap() != Stop::Interrupted {
                break;
            }
            run = saved_and_opened(&run);
        }
        let mut calls = calls.into_inner().unwrap();
        calls.sort_unstable();
        (calls, run.checkpoint().history().to_vec(), run.checkpoint().champion().unwrap().to_vec())
    };
    assert_eq!(train(7), train(usize::MAX));
}

/// Interrupts the run as it begins to validate.
struct AtValidation(Monitor);

impl Observer for AtValidation {
    fn observe(&mut self, _: Event, _: &Checkpoint) -> Result<(), Error> {
        Ok(())
    }

    fn enter(&mut self, phase: Phase) {
        if phase == Phase::Validating {
            self.0.interrupt();
        }
    }
}

#[test]
fn a_generation_is_kept_if_its_validation_is_cut_short_and_the_run_goes_on_the_same() {
    let experiment = || small("from = 'bcts'\ngenerations = 6");
    let mut run = in_memory(experiment());
    let objective = Tetris::new(&experiment(), Judge::default()).unwrap();
    let monitor = Monitor::default();
    run.train_observed(&objective, &monitor, &mut [&mut AtValidation(monitor.clone())], &mut |_, _| {}).unwrap();
    assert_eq!(run.checkpoint().history().len(), 1);
    assert_eq!(run.checkpoint().champion(), Some(experiment().start()));

    let (resumed, unbroken) = (finish(saved_and_opened(&run)).1, finish(in_memory(experiment())).1);
    assert_eq!((resumed.history(), resumed.champion()), (unbroken.history(), unbroken.champion()));
}

/// It scores a generation at once, and anything else never.
struct SlowToValidate;

impl Objective for SlowToValidate {
    fn measure(&self, candidates: &[Vec<f64>], round: &Round) -> Result<Vec<Score>, Error> {
        while candidates.len() != 16 {
            round.monitor.report(0)?;
            std::thread::sleep(Duration::from_millis(5));
        }
        Ok(candidates.iter().map(|at| bowl(at).into()).collect())
    }
}

#[test]
fn a_limit_on_time_that_falls_in_a_validation_keeps_the_generation() {
    let experiment = Experiment::parse(&format!("{BOWL}spread = 1\ngames = 1\nseconds = 1")).unwrap();
    let mut run = Run::in_memory(experiment, &SlowToValidate).unwrap();
    run.set_final_score(FinalScore::Within(Duration::from_millis(10)));
    let mut heard = 0;
    assert_eq!(run.train(&SlowToValidate, &Monitor::default(), |_| heard += 1).unwrap(), Stop::Time);
    assert_eq!((run.checkpoint().history().len(), heard), (1, 1));
    assert_eq!(run.checkpoint().champion(), Some(&run.checkpoint().history()[0].mean[..]));
}

#[test]
fn candidates_that_fail_rank_last_and_the_first_failure_is_told_once() {
    // Were a failure's value taken as 0, it would beat every real score.
    let objective = objective_fn(|at, _| if at[0] < 2.0 && at[1] < -1.0 { f64::NAN } else { bowl(at) - 100.0 });
    for optimizer in OPTIMIZERS {
        let settings = format!("{BOWL}optimizer = '{optimizer}'\nspread = 2\ngenerations = 30");
        let mut run = Run::in_memory(Experiment::parse(&settings).unwrap(), &objective).unwrap();
        let mut told = Vec::new();
        run.train_observed(&objective, &Monitor::default(), &mut [], &mut |_, error| told.push(error)).unwrap();
        assert!(matches!(&told[..], [Error::Candidate(failure)] if failure.to_string().contains("NaN")), "{told:?}");
        assert!(bowl(run.checkpoint().champion().unwrap()) > -0.1, "{optimizer}");
        assert!(run.checkpoint().history().iter().all(|row| row.best <= -100.0));
    }
}

#[test]
fn a_run_stops_if_half_of_a_generation_fails() {
    let objective = objective_fn(|at, _| if at[0].abs() > 1.0 { f64::NAN } else { 1.0 });
    let experiment = Experiment::parse(&format!("{BOWL}spread = 10")).unwrap();
    let stopped = Run::in_memory(experiment, &objective).unwrap().train(&objective, &Monitor::default(), |_| {});
    assert!(matches!(stopped, Err(Error::Candidate(message)) if message.to_string().contains("of 16 candidates")));
}

#[test]
fn the_recorded_picking_repeats_the_champion_however_much_time_it_had() {
    let mut recorded = Vec::new();
    for (seed, from) in [(1, "bcts"), (2, "dellacherie"), (3, "dt-10"), (4, "four-feature")] {
        let settings =
            format!("board = '6x6'\npopulation = 8\ngames = 4\ngenerations = 3\nseed = {seed}\nfrom = '{from}'");
        let ending = |final_score, picking| {
            let mut run = in_memory(Experiment::parse(&settings).unwrap());
            run.set_final_score(final_score);
            run.set_picking(picking);
            finish(run).1
        };
        for final_score in [FinalScore::Skipped, FinalScore::Within(Duration::ZERO), FinalScore::Usual] {
            let first = Checkpoint::decode(&ending(final_score, None).encode()).unwrap();
            let picked = first.picked().unwrap();
            assert_eq!(picked.is_usual, final_score == FinalScore::Usual);
            assert_eq!(ending(FinalScore::Usual, Some(picked.picking)).champion(), first.champion());
            recorded.push(picked.picking);
        }
    }
    assert!(recorded.contains(&Picking::Rounds(0)) && recorded.iter().any(|picking| *picking != recorded[0]));
}

#[test]
fn names_with_spaces_about_them_are_saved_as_they_are() {
    for weight in [2.0, 0.0] {
        let experiment = Experiment::builder()
            .set(&[("objective", "any")])
            .with(&Limits::default().generations(1))
            .start(&[("greed ", weight), ("greed", weight), ("", weight)])
            .build()
            .unwrap();
        let run = Run::in_memory(experiment, &objective_fn(|_, _| 0.0)).unwrap();
        assert_eq!(saved_and_opened(&run).checkpoint().experiment().features(), ["greed ", "greed", ""]);
    }
}

#[test]
fn a_set_of_features_stands_for_its_members_under_any_objective() {
    let features = |more: &str| {
        let run = trained(&format!("objective = 'any'\ngenerations = 1\n{more}"), &objective_fn(|_, _| 0.0));
        Checkpoint::decode(&run.encode()).unwrap().experiment().features().to_vec()
    };
    assert_eq!(features("features = 'bcts, greed'").len(), 9);
    assert_eq!(features("features = 'bcts, greed'\n[start]\nbcts = 1"), ["bcts", "greed"]);
}

#[test]
fn a_measured_spread_shrinks_to_fit_the_bounds_of_the_weights() {
    let inside = |at: &[f64]| at.iter().all(|weight| (0.0..=1.0).contains(weight));
    let boxed =
        objective_fn(|at, _| if inside(at) { -at.iter().map(|x| (x - 0.6).powi(2)).sum::<f64>() } else { f64::NAN });
    for seed in 1..=5 {
        let start = ["a", "b", "c", "d", "e", "f"].map(|name| format!("{name} = 0.5\n")).concat();
        let run = trained(&format!("objective = 'any'\nseed = {seed}\ngenerations = 20\n[start]\n{start}"), &boxed);
        assert!(run.champion().unwrap().iter().all(|weight| (weight - 0.6).abs() < 0.05), "seed {seed}");
    }
}

#[test]
fn a_broken_objective_is_reported_after_a_few_calls() {
    let calls = Mutex::new(0);
    let broken = objective_fn(|_, _| {
        *calls.lock().unwrap() += 1;
        f64::NAN
    });
    let mut run = Run::in_memory(Experiment::parse("objective = 'any'\nfeatures = 'p'").unwrap(), &broken).unwrap();
    assert!(matches!(run.train(&broken, &Monitor::default(), |_| {}), Err(Error::Candidate(_))));
    assert!(*calls.lock().unwrap() <= 24);
}

#[test]
fn scores_from_before_an_error_are_not_ranked_beside_those_of_the_mended_objective() {
    let endless = objective_fn(|at, _| if at[0] > 5.0 { f64::INFINITY } else { 1000.0 });
    let mut run =
        Run::in_memory(Experiment::parse(&format!("{BOWL}spread = 10\ngenerations = 1")).unwrap(), &endless).unwrap();
    assert!(run.train(&endless, &Monitor::default(), |_| {}).is_err());
    run.train(&objective_fn(|at, _| at[0].min(5.0)), &Monitor::default(), |_| {}).unwrap();
    assert_eq!(run.checkpoint().history()[0].best, 5.0);
}

#[test]
fn a_seed_on_which_every_game_fails_is_replaced() {
    let objective = objective_fn(|at, seed| if seed % 5 == 0 { f64::NAN } else { bowl(at) });
    let run = trained(&format!("{BOWL}generations = 30"), &objective);
    assert!(bowl(run.champion().unwrap()) > -0.1);
}

#[test]
fn the_champions_score_leaves_out_failed_games_and_says_so() {
    // The other games score -1 and 1 equally often, so counting the failures as the worst would give -0.25.
    let luck = |seed: u64| [f64::NAN, -1.0, 1.0, -1.0, 1.0, -1.0, 1.0, f64::NAN][seed as usize % 8];
    let objective = objective_fn(|_, seed| luck(seed));
    let experiment = Experiment::parse(&format!("{BOWL}spread = 1\ngames = 200\ngenerations = 1")).unwrap();
    let mut run = Run::in_memory(experiment, &objective).unwrap();
    let mut told = Vec::new();
    run.train_observed(&objective, &Monitor::default(), &mut [], &mut |event, _| told.push(event)).unwrap();
    assert!(run.checkpoint().verdict().unwrap().figure.unwrap().mean.abs() < 0.1);
    assert!(told.contains(&Event::Concluded));
}

/// Goes on with `run` towards a far limit, and interrupts it once it has this many generations.
fn stop_after(run: &mut Run, objective: &dyn Objective, generations: usize) {
    let monitor = Monitor::default();
    run.set_limits(Limits::default().generations(1000)).unwrap();
    let stop_there = |checkpoint: &Checkpoint| {
        if checkpoint.history().len() == generations {
            monitor.interrupt();
        }
    };
    assert_eq!(run.train(objective, &monitor, stop_there).unwrap(), Stop::Interrupted);
}

#[test]
fn a_run_that_is_stopped_between_validations_has_what_it_has_learnt_since() {
    let far_bowl = |at: &[f64]| bowl(&[at[0] - 100.0, at[1]]);
    let objective = objective_fn(|at, _| far_bowl(at));
    let mut run = Run::in_memory(Experiment::parse(&format!("{BOWL}spread = 10")).unwrap(), &objective).unwrap();
    stop_after(&mut run, &objective, 4);
    let stopped = saved_and_opened(&run).checkpoint().clone();
    assert!(far_bowl(stopped.champion().unwrap()) > stopped.history()[0].best);

    run.set_limits(Limits::default().generations(4)).unwrap();
    run.set_picking(stopped.picked().map(|picked| picked.picking));
    run.train(&objective, &Monitor::default(), |_| {}).unwrap();
    assert_eq!(run.checkpoint().champion(), stopped.champion());
}

#[test]
fn a_lucky_member_of_the_first_generation_gives_way_to_a_later_mean() {
    let experiment = Experiment::parse("board = '10x10'\npopulation = 32\nseed = 2").unwrap();
    let objective = linesmith_evolve::Tetris::new(&experiment, Default::default()).unwrap();
    let mut run = Run::in_memory(experiment, &objective).unwrap();
    stop_after(&mut run, &objective, 3);
    let stopped = run.checkpoint();
    assert_eq!(stopped.champion().unwrap(), stopped.history()[2].mean);
}

#[test]
fn a_start_of_zeros_that_nothing_matches_is_the_champion() {
    let objective = objective_fn(|at, _| -at.iter().map(|weight| weight.abs()).sum::<f64>());
    let run = trained("objective = 'any'\nfeatures = 'p, q'\nseed = 1\npopulation = 4\ngenerations = 2", &objective);
    assert_eq!(run.champion().unwrap(), [0.0, 0.0]);
}

#[test]
fn training_for_longer_never_loses_a_better_champion() {
    let objective = objective_fn(|at, _| bowl(at));
    let score = |run: &Run| bowl(run.checkpoint().champion().unwrap());
    let mut repeated = 0;
    for seed in 1..=12 {
        let settings = format!("objective = 'any'\nfeatures = 'p, q'\nseed = {seed}\npopulation = 4\ngenerations = 2");
        let mut run = Run::from_checkpoint(trained(&settings, &objective));
        let mut best = score(&run);
        for generations in 3..=8 {
            stop_after(&mut run, &objective, generations);
            run = saved_and_opened(&run);
            let stopped = score(&run);
            run.set_limits(Limits::default().generations(generations as u64)).unwrap();
            run.train(&objective, &Monitor::default(), |_| {}).unwrap();
            assert!(stopped >= best && score(&run) >= best, "seed {seed}, generation {generations}");
            best = score(&run);

            if let Some((generations, picked)) = run.checkpoint().earlier_end() {
                let mut again = Run::in_memory(Experiment::parse(&settings).unwrap(), &objective).unwrap();
                again.set_limits(Limits::default().generations(generations)).unwrap();
                again.set_picking(Some(picked.unwrap().picking));
                again.train(&objective, &Monitor::default(), |_| {}).unwrap();
                assert_eq!(again.checkpoint().champion(), run.checkpoint().champion());
                repeated += 1;
            }
        }
    }
    assert!(repeated > 0);
}
