//! Training a bot's weights in the time that `tune` has.

use linesmith_evolve::optimizer::OptimizerSettings;
use linesmith_evolve::{Experiment, FinalScore, Limits, Run, RunSettings, ScoringSettings, Tetris};
use linesmith_play::{Allowance, Player, SearchSettings};
use linesmith_sim::{Purpose, RuleSettings, Size, StreamKey};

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

/// The same player on a board of at most `rows` rows.
pub fn lowered(player: &Player, rows: u32) -> Result<Player, Failure> {
    let size = player.rules().size();
    let board = Size::new(size.width(), size.height().min(rows))?;
    Ok(player.adjusted(&RuleSettings::default().board(board), &SearchSettings::default())?)
}

/// `start` on the board that it is trained on. The estimate is cheap enough for a player that does not search.
pub fn on_its_training_board(start: &Player, seed: u64, lab: &Lab) -> Result<Player, Failure> {
    if start.positions_in_a_move() == 1 {
        return Ok(start.clone());
    }
    let judge = lab.judge.clone().within(Allowance::default());
    let mut player = lowered(start, LOWEST_BOARD)?;
    for rows in LOWEST_BOARD + 1..=start.rules().size().height() {
        let higher = lowered(start, rows)?;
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
    let mut stop = Limits::default().until_unbeaten(true);
    (stop.seconds, stop.generations) = (limits.seconds, limits.generations);
    let mut builder = Experiment::builder().from_player(start).with(run).only_limits(stop);
    if start.positions_in_a_move() > 1 {
        let games =
            ScoringSettings::default().games(SEARCHING_GAMES).cap(CAP_IN_GAMES * LONGEST_GAME).max_effort(MOST_EFFORT);
        builder = builder.with(&games).with(&OptimizerSettings::default().population(SEARCHING_POPULATION));
    }
    let experiment = builder.build()?;
    let objective = Tetris::new(&experiment, lab.judge.clone())?;
    let run = Run::in_memory(experiment, &objective)?;
    let trained =
        Training { run, folder: None, objective: &objective, final_score: FinalScore::Skipped }.quietly(what, lab)?;
    Ok(trained.player().unwrap_or_else(|_| start.clone()))
}
