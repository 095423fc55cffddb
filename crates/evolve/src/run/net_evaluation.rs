//! The end of a run that trains a net.

use linesmith_play::Allowance;
use linesmith_sim::{Purpose, StreamKey};
use web_time::Instant;

use super::budget::{FinalScore, SHARE_OF_THE_WORK, pieces_in_a_second};
use super::checkpoint::{Checkpoint, Learning};
use super::evaluation::{Request, end_with, has_concluded};
use super::picked::{Picked, Picking};
use super::progress::FinalEvaluation;
use super::scoring::{LEAST_PIECES, SECONDS_FOR_A_REAL_FIGURE};
use super::work::Work;
use crate::error::Error;

/// Scores the best net, and any trained start. It needs no selection.
pub(super) fn conclude_a_net(
    run: &mut Checkpoint,
    work: Work,
    request: Request,
    deadline: Option<Instant>,
) -> Result<(), Error> {
    let Some(net) = run.net_run().filter(|_| !run.history.is_empty() && !has_concluded(run, request)) else {
        return Ok(());
    };
    let mut evaluation =
        FinalEvaluation { weights: Vec::new(), verdict: None, start: None, picked_by: None, pieces: 0 };
    let mut start_won = net.start.is_some() && request.picking == Some(Picking::Start);
    if request.final_score != FinalScore::Skipped {
        let mut allowance = Allowance::default();
        allowance.deadline = deadline;
        let least_pieces = (SECONDS_FOR_A_REAL_FIGURE * pieces_in_a_second(run)).max(LEAST_PIECES);
        let usual_pieces = (SHARE_OF_THE_WORK * run.training_pieces() as f64).max(least_pieces);
        allowance.pieces = (request.final_score == FinalScore::Usual).then_some(usual_pieces as u64);
        let key = StreamKey::new(run.experiment.seed(), Purpose::Test).child(run.history.len() as u64);
        let scored = net.score(key, allowance, work)?;
        start_won |= request.picking.is_none() && scored.is_start_unbeaten();
        evaluation.verdict = scored.start.clone().filter(|_| start_won).or(Some(scored.verdict));
        evaluation.start = scored.start;
        evaluation.pieces = scored.pieces;
    }
    let picking = request.picking.unwrap_or(if start_won { Picking::Start } else { Picking::Rounds(0) });
    let picked = Picked { picking, is_usual: net.start.is_none() || request.is_usual(deadline) };
    if end_with(run, evaluation, Some(picked), request.picking.is_some())
        && let Learning::Net(net) = &mut run.learning
    {
        net.start_won = start_won;
    }
    Ok(())
}
