//! The state of a search, and one generation.

use linesmith_discover::{Course, Search, shipped_teacher, train_a_teacher};
use linesmith_play::Player;
use linesmith_sim::{Purpose, StreamKey};
use serde::{Deserialize, Serialize};

use super::finalists::{Finalist, Record, best_of};
use super::findings::{Findings, SavedFindings, SavedPlayer};
use super::referee::Referee;
use crate::error::Error;
use crate::experiment::Experiment;
use crate::objective::Score;
use crate::run::phase::Phase;
use crate::run::work::Work;

/// Each generation's player gets this multiple of the work that a candidate gets in training.
const EFFORT: u64 = 4;
/// So does the leader, until it has been measured this many times.
const MEASUREMENTS_OF_A_LEADER: u32 = 4;

#[derive(Debug, Clone, Default)]
pub(crate) struct DiscoveryRun {
    /// Where no preset fits, the net that it has trained, and the pieces that this took.
    teacher: Option<(Player, u64)>,
    search: Search,
    /// The leader is first.
    pub(super) finalists: Vec<Finalist>,
    /// The winner of the final selection, or the start if that has not been beaten. A run that goes on keeps it, and
    /// the findings, until its next end.
    pub(crate) champion: Option<Player>,
    pub(crate) findings: Option<Findings>,
}

/// Such a run's section of a checkpoint.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedDiscoveryRun {
    teacher: Option<(SavedPlayer, u64)>,
    recent: Vec<SavedPlayer>,
    runners_up: Vec<Vec<u8>>,
    idle_generations: u32,
    finalists: Vec<(SavedPlayer, Record)>,
    champion: Option<SavedPlayer>,
    findings: Option<SavedFindings>,
}

pub(super) fn start_of(experiment: &Experiment) -> &Player {
    experiment.player.as_ref().expect("features are discovered only in Tetris")
}

/// What the search of `experiment` is for.
pub(super) fn course<'a, 'w: 'a>(experiment: &'a Experiment, teacher: &'a Player, work: &Work<'w>) -> Course<'a> {
    let plan = experiment.discovery_plan.as_ref().expect("such a run has a plan");
    Course {
        game: start_of(experiment),
        start: plan.has_a_start.then(|| start_of(experiment).weights()),
        teacher,
        settings: &plan.settings,
        population: experiment.population(),
        backend: work.objective.judge().backend(),
        monitor: work.monitor,
    }
}

impl DiscoveryRun {
    pub(crate) fn saved(&self) -> SavedDiscoveryRun {
        SavedDiscoveryRun {
            teacher: self.teacher.as_ref().map(|(net, pieces)| (SavedPlayer::of(net), *pieces)),
            recent: self.search.recent.iter().map(SavedPlayer::of).collect(),
            runners_up: self.search.runners_up.iter().map(|formula| formula.clone().into_bytes()).collect(),
            idle_generations: self.search.idle_generations,
            finalists: self.finalists.iter().map(|one| (SavedPlayer::of(&one.player), one.record)).collect(),
            champion: self.champion.as_ref().map(SavedPlayer::of),
            findings: self.findings.as_ref().map(Findings::saved),
        }
    }

    /// `None` if it is not sound, or is not for the experiment's game.
    pub(crate) fn restored(saved: SavedDiscoveryRun, experiment: &Experiment) -> Option<Self> {
        /// `Some(None)` if nothing was saved, and `None` if that cannot be restored.
        fn optional<S, T>(saved: Option<S>, restore: impl FnOnce(S) -> Option<T>) -> Option<Option<T>> {
            saved.map_or(Some(None), |saved| restore(saved).map(Some))
        }

        let start = start_of(experiment);
        let fits = |net: &Player| net.net().is_some_and(|net| net.size == start.rules().size());
        let finalist = |(player, record): (SavedPlayer, Record)| {
            Some(Finalist { player: player.like(start)?, record }).filter(|_| record.is_sound())
        };
        Some(Self {
            teacher: optional(saved.teacher, |(net, pieces)| Some((net.player().filter(fits)?, pieces)))?,
            search: Search {
                recent: saved.recent.iter().map(|player| player.like(start)).collect::<Option<_>>()?,
                runners_up: saved.runners_up.into_iter().map(String::from_utf8).collect::<Result<_, _>>().ok()?,
                idle_generations: saved.idle_generations,
            },
            finalists: saved.finalists.into_iter().map(finalist).collect::<Option<_>>()?,
            champion: optional(saved.champion, |player| player.like(start))?,
            findings: optional(saved.findings, |findings| Findings::restored(findings, start))?,
        })
    }

    /// The best player so far.
    pub(crate) fn player(&self) -> Option<&Player> {
        self.champion.as_ref().or(self.finalists.first().map(|leader| &leader.player))
    }

    /// The teacher. One that has to be trained is kept at once, so that stopping the run does not lose it.
    pub(super) fn teacher(&mut self, experiment: &Experiment, work: &mut Work) -> Result<Player, Error> {
        let rules = start_of(experiment).rules();
        if let Some(known) = self.teacher.clone().map(|(net, _)| net).or_else(|| Some(shipped_teacher(rules)?.1)) {
            return Ok(known);
        }
        (work.enter)(Phase::TrainingATeacher);
        let (key, before) = (StreamKey::new(experiment.seed(), Purpose::Optimizer), work.monitor.pieces());
        let net = train_a_teacher(rules, key, work.objective.judge().backend(), work.monitor)?;
        self.teacher = Some((net.clone(), work.monitor.pieces() - before));
        Ok(net)
    }

    /// Searches for generation `number`. Returns the rough score of its player, with all the pieces that it took.
    pub(crate) fn advance(&mut self, experiment: &Experiment, number: u64, mut work: Work) -> Result<Score, Error> {
        let teacher = self.teacher(experiment, &mut work)?;
        (work.enter)(Phase::Training);
        let key = |purpose| StreamKey::new(experiment.seed(), purpose).child(number);
        let leader = self.finalists.first();
        let before = work.monitor.pieces();
        let search = self.search.advanced(
            &course(experiment, &teacher, &work),
            leader.map(|one| &one.player),
            key(Purpose::Optimizer),
        )?;
        let of_the_teacher = self.teacher.as_ref().filter(|_| number == 1).map_or(0, |&(_, pieces)| pieces);
        let pieces = of_the_teacher + (work.monitor.pieces() - before);

        let mut all = vec![Finalist { player: search.recent[0].clone(), record: Record::default() }];
        all.extend(self.finalists.iter().cloned());
        let measured = 1 + usize::from(leader.is_some_and(|leader| leader.record.count < MEASUREMENTS_OF_A_LEADER));
        let players: Vec<Player> = all[..measured].iter().map(|one| one.player.clone()).collect();
        let mut referee = Referee::new(experiment, &work)?;
        referee.expected = leader.map(|leader| leader.record.mean());
        let scores = referee.measure(&players, key(Purpose::Training), EFFORT)?;
        all.iter_mut().zip(&scores).for_each(|(one, score)| one.record = one.record.with(score));
        (self.search, self.finalists) = (search, best_of(all));
        Ok(Score { pieces: pieces + referee.pieces, ..scores[0] })
    }
}
