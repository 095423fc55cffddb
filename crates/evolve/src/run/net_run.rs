//! A run of the optimizer `hazard`: its state, one generation, and its end.

use std::sync::Arc;

use linesmith_features::net::Net;
use linesmith_hazard::{Course, Judgement, Learner, Trainer, Watch, shrink_hazards};
use linesmith_play::{Allowance, Judge, Player, ReadOptions};
use linesmith_sim::{Purpose, StreamKey};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::phase::Phase;
use super::ranking::beats_the_start;
use super::work::Work;
use crate::error::Error;
use crate::experiment::Experiment;
use crate::objective::{Score, Verdict};

/// A trained start is measured with about this many pieces, so that a fall from it is seen.
const PIECES_FOR_THE_START: u64 = 1_000_000;

#[derive(Debug, Clone)]
pub(super) struct NetRun {
    /// The last average net that the watch approved of, or else the start, sobered if need be. It is also the learner's model.
    champion: Player,
    /// The start, if it was a trained net.
    pub(super) start: Option<Player>,
    learner: Learner,
    pub(super) watch: Watch,
    /// Whether the champion failed to beat the start, when they were last scored.
    pub(super) start_won: bool,
}

/// A net run's section of a checkpoint. Each net is the bytes of its file.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedNetRun {
    champion: Vec<u8>,
    start: Option<Vec<u8>>,
    learner: Learner,
    watch: Watch,
    start_won: bool,
}

fn net_of(player: &Player) -> &Net {
    player.net().expect("a net run's players have nets")
}

impl NetRun {
    /// `start` has a net, which `is_trained` unless it is blank.
    pub(super) fn new(start: &Player, is_trained: bool) -> Self {
        Self {
            champion: start.clone(),
            start: is_trained.then(|| start.clone()),
            learner: Learner::at(net_of(start), 0),
            watch: Watch::default(),
            start_won: false,
        }
    }

    pub(super) fn saved(&self) -> SavedNetRun {
        let bytes = |player: &Player| player.to_net_text().unwrap_or_default().into_bytes();
        SavedNetRun {
            champion: bytes(&self.champion),
            start: self.start.as_ref().map(bytes),
            learner: self.learner.clone(),
            watch: self.watch.clone(),
            start_won: self.start_won,
        }
    }

    /// `None` if it is not sound, or is not for the experiment's rules.
    pub(super) fn restored(saved: SavedNetRun, experiment: &Experiment) -> Option<Self> {
        let SavedNetRun { champion, start, learner, watch, start_won } = saved;
        let player = |bytes: Vec<u8>| {
            let player = Player::from_text(&String::from_utf8(bytes).ok()?, &ReadOptions::default()).ok()?.player;
            let fits = player.net()?.size == player.rules().size() && Some(player.rules()) == experiment.rules();
            fits.then_some(player)
        };
        let champion = player(champion)?;
        let start = match start {
            Some(bytes) => Some(player(bytes)?),
            None => None,
        };
        (learner.fits(net_of(&champion)) && watch.is_sound()).then_some(Self {
            champion,
            start,
            learner,
            watch,
            start_won,
        })
    }

    /// The best net so far.
    pub(super) fn player(&self) -> &Player {
        self.start.as_ref().filter(|_| self.start_won).unwrap_or(&self.champion)
    }

    pub(super) fn keeps_its_start(&self) -> bool {
        self.start_won || self.start.as_ref() == Some(&self.champion)
    }

    /// Trains generation `number`. Nothing changes unless it succeeds.
    pub(super) fn advance(&mut self, experiment: &Experiment, number: u64, work: Work) -> Result<Score, Error> {
        let (mut next, pieces) = match self.start.as_ref().filter(|_| number == 1) {
            Some(start) => {
                (work.enter)(Phase::ScoringTheStart);
                Self::at_a_measured_start(start, experiment, work.objective.judge().watched_by(work.monitor))?
            }
            None => (self.clone(), 0),
        };

        (work.enter)(Phase::Training);
        let plan = experiment.net_plan.as_ref().expect("a net run has a plan");
        let model = net_of(&next.champion);
        let course = Course {
            model,
            prefilter: next.champion.weights(),
            rules: next.champion.rules(),
            settings: &plan.settings,
            population: experiment.population(),
            setbacks: next.watch.setbacks(),
            backend: work.objective.judge().backend(),
        };
        let mut stream = StreamKey::new(experiment.seed(), Purpose::Training).child(number).stream();
        let flow = Trainer::new(course, &mut next.learner).train(&mut stream, work.monitor)?;

        match next.watch.judge(flow) {
            Judgement::Keep => next.champion = next.champion.with_net(Arc::new(next.learner.averaged(model)))?,
            Judgement::Wait => {}
            Judgement::Collapsed => next.learner = Learner::at(model, next.learner.steps()),
        }
        *self = Self { start_won: false, ..next };
        Ok(Score { pieces: pieces + flow.pieces, is_unbeaten: self.watch.is_unbeaten(), ..self.watch.score().into() })
    }

    /// A run that knows how well its trained start plays in this game, and the pieces that it took to find out.
    fn at_a_measured_start(start: &Player, experiment: &Experiment, judge: Judge) -> Result<(Self, u64), Error> {
        let key = StreamKey::new(experiment.seed(), Purpose::Validation);
        let fitness = judge.fitness(std::slice::from_ref(start), key, PIECES_FOR_THE_START)?[0];
        let champion = match shrink_hazards(net_of(start), fitness.value) {
            Some(net) => start.with_net(Arc::new(net))?,
            None => start.clone(),
        };
        let watch = Watch::starting_at(fitness.value);
        Ok((Self { start: Some(start.clone()), watch, ..Self::new(&champion, false) }, fitness.pieces))
    }

    /// The verdicts on the champion and on a trained start, which share `allowance` evenly.
    pub(super) fn score(&self, key: StreamKey, allowance: Allowance, work: Work) -> Result<Scored, Error> {
        let rival = self.start.as_ref().filter(|&start| *start != self.champion);
        let mut test = |player: &Player, phase, key, allowance| {
            work.monitor.drop_plan();
            (work.enter)(phase);
            Verdict::of_player(player, &work.objective.judge().watched_by(work.monitor).within(allowance), key)
        };
        let Some(rival) = rival else {
            let verdict = test(&self.champion, Phase::Scoring, key, allowance)?;
            return Ok(Scored { pieces: verdict.pieces, verdict, start: None });
        };
        let mut half = allowance;
        half.pieces = allowance.pieces.map(|pieces| pieces / 2);
        let mut first_half = half;
        let now = Instant::now();
        first_half.deadline = allowance.deadline.map(|end| now + end.saturating_duration_since(now) / 2);
        let own = test(&self.champion, Phase::Scoring, key.child(0), first_half)?;
        let start = test(rival, Phase::ScoringTheStart, key.child(1), half)?;
        Ok(Scored { pieces: own.pieces + start.pieces, verdict: own, start: Some(start) })
    }
}

/// How a run's nets were scored.
pub(super) struct Scored {
    /// That of the run's own net.
    pub(super) verdict: Verdict,
    pub(super) start: Option<Verdict>,
    pub(super) pieces: u64,
}

impl Scored {
    /// Whether the run has a trained start, and has failed to beat it.
    pub(super) fn is_start_unbeaten(&self) -> bool {
        self.start.as_ref().is_some_and(|start| !beats_the_start(None, Some((&self.verdict, start))))
    }
}
