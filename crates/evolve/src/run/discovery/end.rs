//! The end of a run that discovers features: real games polish and pick its champion, and score a player of each size.

use linesmith_play::Player;
use linesmith_sim::{Purpose, StreamKey};
use web_time::Instant;

use super::conclusion::{Conclusion, SHARE_OF_A_SCORE};
use super::findings::Found;
use super::referee::Referee;
use super::selection::select;
use super::sizes::findings;
use super::state::{course, start_of};
use crate::error::Error;
use crate::run::budget::FinalScore;
use crate::run::checkpoint::{Checkpoint, Learning};
use crate::run::evaluation::{Request, end_with, has_concluded};
use crate::run::phase::Phase;
use crate::run::picked::{Picked, Picking};
use crate::run::progress::FinalEvaluation;
use crate::run::ranking::{beats_the_start, is_clearly_ahead};
use crate::run::work::Work;

pub(crate) fn conclude_a_discovery(
    run: &mut Checkpoint,
    mut work: Work,
    request: Request,
    deadline: Option<Instant>,
) -> Result<(), Error> {
    let Some(mut state) =
        run.discovery().filter(|state| !state.finalists.is_empty() && !has_concluded(run, request)).cloned()
    else {
        return Ok(());
    };
    let (experiment, generations) = (&run.experiment, run.history.len() as u64);
    let teacher = state.teacher(experiment, &mut work)?;
    (work.enter)(Phase::Picking);
    let course = course(experiment, &teacher, &work);
    let key = |purpose| StreamKey::new(experiment.seed(), purpose).child(generations);
    let players: Vec<Player> = state.finalists.iter().map(|one| one.player.clone()).collect();
    let mut conclusion = Conclusion {
        positions: course.positions(&players, course.settings.positions / 2, key(Purpose::Survey))?,
        course,
        referee: Referee::new(experiment, &work)?,
        generations,
        is_unbeaten: run.is_unbeaten(),
        request,
        deadline,
        selection_key: key(Purpose::Validation),
        score_key: key(Purpose::Test),
    };
    conclusion.referee.expected = Some(state.finalists[0].record.mean());
    let (mut winner, runner_up, rounds) = select(&mut conclusion, &state.finalists)?;
    let start = experiment.known_start().map(|_| start_of(experiment));
    let mut evaluation =
        FinalEvaluation { weights: Vec::new(), verdict: None, start: None, picked_by: None, pieces: 0 };
    let mut start_won = start.is_some() && request.picking == Some(Picking::Start);
    let mut keeps_an_earlier_end = false;
    let earlier = state.findings.take().filter(|_| request.picking.is_none());
    if request.final_score != FinalScore::Skipped {
        (work.enter)(Phase::Scoring);
        let mut own = conclusion.score(&winner, 0, 1.0, SHARE_OF_A_SCORE)?;
        // A player whose losses are too rare to resolve has a blind spot, which its rough scores have missed.
        if let Some(other) = runner_up.filter(|_| conclusion.is_unsettled(&own)) {
            let verdict = conclusion.score(&other, 0, 1.0, SHARE_OF_A_SCORE)?;
            if verdict.capped == 0 {
                (winner, own) = (other, verdict);
            }
        }
        // A lower bound is no proof that a player is the worse one.
        let is_better =
            |found: &Found| own.capped == 0 && is_clearly_ahead(Some(&found.verdict), Some(&own)) == Some(true);
        state.findings = earlier.filter(|earlier| is_better(earlier.largest()));
        if let Some(earlier) = &state.findings {
            Found { player: winner, verdict: own } = earlier.largest().clone();
        }
        if let Some(start) = start {
            (work.enter)(Phase::ScoringTheStart);
            let expected = conclusion.referee.expected.take();
            let theirs = conclusion.score(start, 1, 1.0, SHARE_OF_A_SCORE)?;
            conclusion.referee.expected = expected;
            start_won |= request.picking.is_none() && !beats_the_start(None, Some((&own, &theirs)));
            evaluation.start = Some(theirs);
        }
        evaluation.verdict = evaluation.start.clone().filter(|_| start_won).or(Some(own.clone()));
        keeps_an_earlier_end = state.findings.is_some();
        if !keeps_an_earlier_end {
            (work.enter)(Phase::FindingSmallerPlayers);
            state.findings = Some(findings(&mut conclusion, Found { player: winner.clone(), verdict: own })?);
        }
    }
    evaluation.pieces = conclusion.referee.pieces;
    state.champion = start.filter(|_| start_won).cloned().or(Some(winner));
    let picking = if start_won { Picking::Start } else { Picking::Rounds(rounds) };
    let picked = Picked { picking, is_usual: request.is_usual(deadline) };
    if end_with(run, evaluation, Some(picked).filter(|_| !keeps_an_earlier_end), request.picking.is_some()) {
        run.learning = Learning::Features(Box::new(state));
    }
    Ok(())
}
