//! Real games for a search for features, whose players differ in their terms.

use linesmith_discover::Polish;
use linesmith_play::{Allowance, Monitor, Player};
use linesmith_sim::StreamKey;
use web_time::Instant;

use crate::error::Error;
use crate::experiment::Experiment;
use crate::objective::{Round, Score, Tetris, Verdict};
use crate::run::work::{Work, in_time};

/// Measures players in an experiment's game, and counts the pieces.
pub(super) struct Referee {
    game: Tetris,
    games: u64,
    monitor: Monitor,
    /// About what the players score that it is to measure, if that is known.
    pub(super) expected: Option<f64>,
    pub(super) pieces: u64,
}

impl Referee {
    pub(super) fn new(experiment: &Experiment, work: &Work) -> Result<Self, Error> {
        let game = Tetris::new(experiment, work.objective.judge())?;
        Ok(Self { game, games: experiment.games(), monitor: work.monitor.clone(), expected: None, pieces: 0 })
    }

    fn round(&self, key: StreamKey, effort: u64) -> Round {
        Round {
            key,
            effort: effort as f64,
            expected: self.expected,
            monitor: self.monitor.clone(),
            ..Round::new(0, self.games * effort)
        }
    }

    /// Rough scores, each with this multiple of the work that a candidate gets in training.
    pub(super) fn measure(&mut self, players: &[Player], key: StreamKey, effort: u64) -> Result<Vec<Score>, Error> {
        let scores = self.game.measure_players(players, &self.round(key, effort))?;
        self.pieces += scores.iter().map(|score| score.pieces).sum::<u64>();
        Ok(scores)
    }

    /// Takes this many steps. If it is stopped, `polish` has those that it finished.
    pub(super) fn polish(&mut self, polish: &mut Polish, steps: u64, key: StreamKey) -> Result<(), Error> {
        for key in (0..steps).map(|step| key.child(step)) {
            let players = polish.ask(&mut key.child(0).stream());
            if !players.is_empty() {
                polish.tell(
                    &self.measure(&players, key.child(1), 1)?.iter().map(|score| score.value).collect::<Vec<_>>(),
                );
            }
        }
        Ok(())
    }

    /// A score to report.
    pub(super) fn score(&mut self, player: &Player, key: StreamKey, allowance: Allowance) -> Result<Verdict, Error> {
        let verdict = self.game.test_player(player, &Round { allowance, ..self.round(key, 1) })?;
        self.pieces += verdict.pieces;
        Ok(verdict)
    }

    /// Does `work`, unless the deadline cuts it short.
    pub(super) fn until<T>(
        &mut self,
        deadline: Option<Instant>,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let usual = self.monitor.clone();
        self.monitor = usual.until(deadline);
        let outcome = work(self);
        self.monitor = usual;
        in_time(outcome, &self.monitor)
    }
}
