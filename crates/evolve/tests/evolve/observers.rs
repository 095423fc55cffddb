//! A run in memory, and what watches it.

use std::fs;

use linesmith_evolve::{Checkpoint, Error, Event, FinalScore, Limits, Monitor, Observer, Run, Stop, Tetris};
use linesmith_play::Judge;
use tempfile::tempdir;

use crate::{OPTIMIZERS, finish, in_memory, read, small, train};

fn objective(run: &Run) -> Tetris {
    Tetris::new(run.checkpoint().experiment(), Judge::default()).unwrap()
}

#[test]
fn a_run_in_memory_saved_as_bytes_equals_one_in_a_folder() {
    for optimizer in OPTIMIZERS {
        let experiment = |generations| small(&format!("optimizer = '{optimizer}'\ngenerations = {generations}"));
        let (_, kept) = train(tempdir().unwrap().path(), experiment(6));
        let mut half = in_memory(experiment(3));
        // An end that is scored would keep its champion, if that were the better one.
        half.set_final_score(FinalScore::Skipped);
        let (_, half) = finish(half);
        let mut resumed = Run::from_checkpoint(Checkpoint::decode(&half.encode()).unwrap());
        resumed.set_limits(Limits::default().generations(6)).unwrap();
        let (_, whole) = finish(resumed);
        assert_eq!(
            (whole.history(), whole.champion(), whole.verdict()),
            (kept.history(), kept.champion(), kept.verdict())
        );
    }
}

#[test]
fn a_run_in_memory_can_be_given_a_folder_later() {
    let folder = tempdir().unwrap();
    let mut run = Run::from_checkpoint(finish(in_memory(small("generations = 2"))).1);
    run.keep_in(folder.path()).unwrap();
    assert_eq!(Checkpoint::load(folder.path()).unwrap().history().len(), 2);
    assert_eq!(read(folder.path(), "history.csv").lines().count(), 3);
    run.set_limits(Limits::default().generations(3)).unwrap();
    finish(run);
    assert_eq!(read(folder.path(), "history.csv").lines().count(), 4);
}

#[test]
fn observers_see_every_event_in_order_after_the_checkpoint_is_saved() {
    let folder = tempdir().unwrap();
    let mut run = in_memory(small("generations = 2"));
    run.keep_in(folder.path()).unwrap();
    let mut seen = Vec::new();
    let mut note = |event, checkpoint: &Checkpoint| {
        assert_eq!(Checkpoint::load(folder.path()).unwrap().history(), checkpoint.history());
        seen.push((event, checkpoint.history().len(), checkpoint.verdict().is_some()));
    };
    let objective = objective(&run);
    run.train_observed(&objective, &Monitor::default(), &mut [&mut note], &mut |_, error| panic!("{error}")).unwrap();
    let expected = [
        (Event::Started, 0, false),
        (Event::Generation, 1, false),
        (Event::Generation, 2, false),
        (Event::Concluded, 2, true),
        (Event::Stopped, 2, true),
    ];
    assert_eq!(seen, expected);
}

struct FailsEachGeneration {
    saves_checkpoints: bool,
}

impl Observer for FailsEachGeneration {
    fn observe(&mut self, event: Event, _: &Checkpoint) -> Result<(), Error> {
        if event == Event::Generation { Err(Error::Objective("no room".into())) } else { Ok(()) }
    }

    fn saves_checkpoints(&self) -> bool {
        self.saves_checkpoints
    }
}

#[test]
fn only_a_failed_checkpoint_stops_a_run() {
    let train_with = |saves_checkpoints| {
        let mut run = in_memory(small("generations = 3"));
        let mut observer = FailsEachGeneration { saves_checkpoints };
        let mut warnings = 0;
        let objective = objective(&run);
        let stop = run.train_observed(&objective, &Monitor::default(), &mut [&mut observer], &mut |_, _| warnings += 1);
        (stop.ok(), run.checkpoint().history().len(), warnings)
    };
    assert_eq!(train_with(false), (Some(Stop::Generations), 3, 3));
    assert_eq!(train_with(true), (None, 1, 0));
}

#[test]
fn a_history_that_cannot_be_written_costs_no_training_and_is_reported_at_the_end() {
    let folder = tempdir().unwrap();
    let mut run = in_memory(small("generations = 3"));
    run.keep_in(folder.path()).unwrap();
    fs::create_dir(folder.path().join("history.csv")).unwrap();
    let objective = objective(&run);
    let error = run.train(&objective, &Monitor::default(), |_| {}).unwrap_err();
    assert!(matches!(&error, Error::Write { path, .. } if path.ends_with("history.csv")), "{error}");
    assert!(Checkpoint::load(folder.path()).unwrap().verdict().is_some());
    assert!(read(folder.path(), "weights.json").contains("\"generations\": 3"));
}
