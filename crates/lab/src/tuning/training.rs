//! Training a bot's weights in the time that `tune` has.

use linesmith_evolve::optimizer::OptimizerSettings;
use linesmith_evolve::{
    Experiment, ExperimentBuilder, FinalScore, Limits, Picking, Run, RunSettings, ScoringSettings, Tetris,
};
use linesmith_play::{Allowance, Player};
use linesmith_sim::{Purpose, StreamKey};

use super::prediction::Predictor;
use crate::failure::Failure;
use crate::lab::Lab;
use crate::training::Training;

/// A player that searches is trained by whole games, on a board so low that its start lasts at most this many pieces.
const LONGEST_GAME: u64 = 400;
const LOWEST_BOARD: u32 = 6;
const PROBE_GAMES: u64 = 24;
const SEARCHING_POPULATION: usize = 32;
const SEARCHING_GAMES: u64 = 8;
const MOST_EFFORT: f64 = 8.0;
/// Its games are cut short at this many times that length.
const CAP_IN_GAMES: u64 = 25;

/// How long one training takes.
#[derive(Debug, Clone, Copy)]
pub struct TuningLimits {
    pub seconds: Option<f64>,
    pub generations: Option<u64>,
}

impl TuningLimits {
    /// The same with only this share of the time.
    #[must_use]
    pub fn share(self, share: f64) -> Self {
        Self { seconds: self.seconds.map(|all| (share * all).max(0.001)), ..self }
    }

    pub fn predictor(self, seed: u64) -> Predictor {
        Predictor { seed, is_timed: self.seconds.is_some() }
    }
}

/// `start` on the board that it is trained on. The estimate is cheap enough for a player that does not search.
pub fn on_its_training_board(start: &Player, seed: u64, lab: &Lab) -> Result<Player, Failure> {
    if start.positions_in_a_move() == 1 {
        return Ok(start.clone());
    }
    let judge = lab.judge.clone().within(Allowance::default());
    let mut player = start.lowered_to(LOWEST_BOARD)?;
    for rows in LOWEST_BOARD + 1..=start.rules().size().height() {
        let higher = start.lowered_to(rows)?;
        let probed = judge.games(&higher, StreamKey::new(seed, Purpose::Survey), PROBE_GAMES, 4 * LONGEST_GAME)?;
        if probed.pieces > PROBE_GAMES * LONGEST_GAME {
            break;
        }
        player = higher;
    }
    Ok(player)
}

/// The champion of a run from `start`. `what` names it in the progress.
pub fn train(
    start: &Player,
    run: &RunSettings,
    limits: TuningLimits,
    what: &str,
    lab: &Lab,
) -> Result<Player, Failure> {
    let mut builder = Experiment::builder().from_player(start).with(run);
    if start.positions_in_a_move() > 1 {
        let games =
            ScoringSettings::default().games(SEARCHING_GAMES).cap(CAP_IN_GAMES * LONGEST_GAME).max_effort(MOST_EFFORT);
        builder = builder.with(&games).with(&OptimizerSettings::default().population(SEARCHING_POPULATION));
    }
    Ok(champion_of(builder, limits, None, what, lab)?.unwrap_or_else(|| start.clone()))
}

/// That of a run in memory with these settings, unless the time is too short for one.
pub fn champion_of(
    settings: ExperimentBuilder,
    limits: TuningLimits,
    picking: Option<Picking>,
    what: &str,
    lab: &Lab,
) -> Result<Option<Player>, Failure> {
    let mut stop = Limits::default().until_unbeaten(true);
    (stop.seconds, stop.generations) = (limits.seconds, limits.generations);
    let experiment = settings.only_limits(stop).build()?;
    let objective = Tetris::new(&experiment, lab.judge.clone())?;
    let mut run = Run::in_memory(experiment, &objective)?;
    run.set_picking(picking);
    Ok(Training {
        run,
        folder: None,
        objective: &objective,
        final_score: FinalScore::Skipped,
        own_code: Default::default(),
    }
    .quietly(what, lab)?
    .player()
    .ok())
}
