//! Groups that had unequal work, taken back to the work that all their runs had.

use linesmith_evolve::{Checkpoint, Error, Experiment, Generation, Objective, Round, Tetris, is_a_limit};
use linesmith_settings::{Code, Diagnose, message};
use linesmith_sim::{Purpose, StreamKey};

use super::work::{WorkUnit, mean};
use crate::failure::Failure;
use crate::lab::Lab;
use crate::runs::{Score, Scores, Study, is_clearly_more};

/// A measurement may take this multiple of the pieces of the run's final score, which other weights may just exceed.
const ROOM: u64 = 2;
/// The fewest and the most rounds of an evaluator that a score is the mean of.
const ROUNDS: [u64; 2] = [2, 16];

/// A run as it stood after less training.
pub(super) struct Rewound<'a> {
    name: &'a str,
    run: &'a Checkpoint,
    pub(super) work: u64,
    /// The generation that stands for it.
    best: &'a Generation,
}

impl<'a> Rewound<'a> {
    /// The run up to the generation whose total is nearest to `work`. It must have a generation.
    fn new(name: &'a str, run: &'a Checkpoint, unit: WorkUnit, work: u64) -> Option<Self> {
        let totals = unit.totals(run).into_iter().enumerate();
        let (last, work) = totals.min_by_key(|(_, total)| total.abs_diff(work))?;
        // A run keeps its best through a fresh start. In self-play the medians are against ever stronger opponents.
        let first = if run.experiment().plays_itself() { last } else { 0 };
        let best = run.history()[first..=last].iter().max_by(|a, b| a.median.total_cmp(&b.median))?;
        Some(Self { name, run, work, best })
    }

    /// Its key among a study's scores, which changes with all that the measurement depends on.
    pub(super) fn key(&self) -> String {
        let effort = self.run.verdict().map(|verdict| (verdict.pieces, verdict.samples));
        let checksum = crc32fast::hash(format!("{:?} {effort:?}", self.best.mean).as_bytes());
        format!("{}, generation {}, {checksum:08x}", self.name, self.best.number)
    }

    /// What the run's curve shows there.
    pub(super) fn on_its_curve(&self) -> Option<Score> {
        let until_then = &self.run.history()[..self.best.number as usize];
        let mean = match self.run.experiment().plays_itself() {
            true => until_then.iter().rev().find_map(|row| row.validated)?,
            false => self.best.median,
        };
        Some(Score { mean, is_capped: self.best.capped > 0 })
    }

    /// Scores the optimizer's mean weights on fresh games, with about the effort of the run's final score.
    fn measure(&self, objective: &dyn Objective, lab: &Lab) -> Result<Option<Score>, Error> {
        let Some(own) = self.run.verdict() else { return Ok(None) };
        let [fewest, most] = ROUNDS;
        let mut round = Round::new(0, own.samples / most);
        round.repeats = own.samples.clamp(fewest, most);
        // A run's own final score is keyed by its last generation, which is not 0 here.
        round.key = StreamKey::new(self.run.experiment().seed(), Purpose::Test).child(0);
        round.monitor = lab.monitor.clone();
        round.allowance.pieces = (own.pieces > 0).then(|| own.pieces.saturating_mul(ROOM));
        Ok(Score::of(&objective.test(&self.best.mean, &round)?))
    }
}

/// Gives the objective that scores an experiment's weights, if it is at hand.
type FindObjective<'a> = &'a dyn Fn(&Experiment) -> Result<Option<Box<dyn Objective>>, Failure>;

impl Study {
    pub(crate) fn work_unit(&self) -> WorkUnit {
        WorkUnit::of(self.runs().map(|(_, run)| &run.checkpoint))
    }

    /// If the groups had unequal work: the least that a run had, and each group's runs as they stood then.
    pub(super) fn rewound(&self) -> Option<(u64, Vec<Vec<Rewound<'_>>>)> {
        let unit = self.work_unit();
        let spent = self.groups.iter().map(|group| mean(group.runs.iter().map(|(_, run)| unit.spent(&run.checkpoint))));
        let curves = self.groups_of_curves();
        let spent = spent.chain(curves.iter().map(|curves| mean(curves.iter().map(|curve| curve.end().1))));
        let (least, most) = spent.fold((f64::INFINITY, 0.0), |(least, most), own| (own.min(least), own.max(most)));
        if !is_clearly_more(most, least) || self.differs_only_in_limits() || self.has_several_opponents() {
            return None;
        }
        let ours = self.runs().map(|(_, run)| unit.spent(&run.checkpoint));
        let work = ours.chain(self.curves.iter().map(|curve| curve.end().1)).min()?;
        let groups = self.groups.iter().map(|group| {
            group.runs.iter().map(|(name, run)| Rewound::new(name, &run.checkpoint, unit, work)).collect()
        });
        Some((work, groups.collect::<Option<_>>()?))
    }

    /// Such groups are meant to have unequal work, and at equal work they would be the same.
    fn differs_only_in_limits(&self) -> bool {
        let recipes = self.groups.iter().map(|group| {
            let mut entries = group.runs[0].1.checkpoint.experiment().entries();
            entries.retain(|(key, _)| key != "seed" && !is_a_limit(key));
            entries
        });
        self.curves.is_empty() && recipes.collect::<Vec<_>>().windows(2).all(|pair| pair[0] == pair[1])
    }

    /// [Scores at equal work](Self::score_at_equal_work) where only Tetris can be played. A sweep has scored the runs
    /// of another objective already.
    pub(crate) fn score_tetris_at_equal_work(&mut self, lab: &Lab) -> Result<(), Failure> {
        let objective = |experiment: &Experiment| -> Result<Option<Box<dyn Objective>>, Failure> {
            let tetris = experiment.rules().map(|_| Tetris::new(experiment, lab.judge.clone())).transpose()?;
            Ok(tetris.map(|tetris| Box::new(tetris) as _))
        };
        self.score_at_equal_work(&objective, lab)
    }

    /// If the groups had unequal work, scores each run as it stood at equal work, unless that score is known already.
    /// Where some run cannot be scored again, the results go by the runs' curves.
    pub(crate) fn score_at_equal_work(&mut self, objective: FindObjective, lab: &Lab) -> Result<(), Failure> {
        let runs: Vec<Rewound> = self.rewound().into_iter().flat_map(|(_, groups)| groups).flatten().collect();
        // Only a run with candidates keeps its earlier players.
        if runs.is_empty() || runs.iter().any(|run| !run.run.experiment().has_candidates()) {
            return Ok(());
        }
        let progress = lab.progress("scoring the runs at equal work");
        let mut scores = Scores::new();
        for (index, run) in runs.iter().enumerate() {
            progress.set_count((index as u64, runs.len() as u64, "runs"));
            let score = match self.scores_at_equal_work.get(&run.key()) {
                Some(&known) => Ok(Some(known)),
                None => objective(run.run.experiment())?.map_or(Ok(None), |found| run.measure(&*found, lab)),
            };
            match score {
                Ok(Some(score)) => scores.insert(run.key(), score),
                Ok(None) => return Ok(()),
                Err(Error::Interrupted) => return Err(Failure::Interrupted),
                Err(error) => {
                    let why = error.diagnostic().text();
                    lab.warn(Code::Unresolved, message!("{} could not be scored at equal work: {}", run.name, why));
                    return Ok(());
                }
            };
        }
        self.scores_at_equal_work = scores;
        Ok(())
    }
}
