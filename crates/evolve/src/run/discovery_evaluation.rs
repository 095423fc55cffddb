//! The end of a run that discovers features: real games polish and pick its champion, and score a player of each size.

use linesmith_discover::{Course, Polish, Positions};
use linesmith_play::{Allowance, Judge, Player};
use linesmith_sim::{Purpose, StreamKey};
use web_time::Instant;

use super::budget::{FinalScore, share_of_the_time};
use super::checkpoint::{Checkpoint, Learning};
use super::discovery_run::{DiscoveryRun, course, start_of};
use super::evaluation::{Request, end_with, has_concluded};
use super::finalists::{Finalist, Record};
use super::findings::{Findings, Found};
use super::phase::Phase;
use super::picked::{MOST_ROUNDS, Picked, Picking};
use super::progress::FinalEvaluation;
use super::ranking::{beats_the_start, is_clearly_ahead};
use super::referee::Referee;
use super::scoring::{MULTIPLE_TO_SETTLE, SECONDS_FOR_A_REAL_FIGURE};
use super::work::Work;
use crate::error::Error;
use crate::objective::{Verdict, published_lines};

/// A longer run gets a longer selection: a round for every few generations, and in each more steps of polish.
const GENERATIONS_PER_ROUND: u64 = 8;
const GENERATIONS_PER_STEP: u64 = 48;
const MOST_STEPS: u64 = 4;
/// The effort of the measurement that ends a round. A polish is undone if that falls below this share of the record.
const EFFORT: u64 = 12;
const SETBACK: f64 = 0.6;
/// For each generation of the run, the champion's score may take the pieces that one core plays in this time.
/// A smaller player's may take that share of them.
const SECONDS_PER_GENERATION: f64 = 0.75;
const SHARE_OF_A_SMALLER_PLAYER: f64 = 0.2;
const MOST_SECONDS: f64 = 60.0;
/// The shares of the time that is left which go to the selection, and then to the champion's score and to the start's.
const SHARE_OF_THE_SELECTION: f64 = 0.35;
const SHARE_OF_A_SCORE: f64 = 0.25;
/// A player of so few terms meets other boards than the champion. It is fitted this often to its own, and games with
/// that effort choose among the fits.
const FEW_TERMS: usize = 8;
const REFITS: u64 = 3;
const REFIT_EFFORT: u64 = 2;
/// These are measured for the plot, where they have no published figure.
const PUBLISHED: [&str; 3] = ["dellacherie", "bcts", "dt-20"];

struct Conclusion<'a> {
    course: Course<'a>,
    /// From the finalists' games.
    positions: Positions,
    referee: Referee,
    generations: u64,
    /// Whether its players never lose, so that games cannot tell them apart.
    is_unbeaten: bool,
    request: Request,
    deadline: Option<Instant>,
    selection_key: StreamKey,
    score_key: StreamKey,
}

pub(super) fn conclude_a_discovery(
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
    let (mut winner, rounds) = conclusion.select(&state)?;
    let start = experiment.known_start().map(|_| start_of(experiment));
    let mut evaluation =
        FinalEvaluation { weights: Vec::new(), verdict: None, start: None, picked_by: None, pieces: 0 };
    let mut start_won = start.is_some() && request.picking == Some(Picking::Start);
    let mut keeps_an_earlier_end = false;
    let earlier = state.findings.take().filter(|_| request.picking.is_none());
    if request.final_score != FinalScore::Skipped {
        (work.enter)(Phase::Scoring);
        let mut own = conclusion.score(&winner, 0, 1.0, SHARE_OF_A_SCORE)?;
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
            state.findings = Some(conclusion.findings(Found { player: winner.clone(), verdict: own })?);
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

impl Conclusion<'_> {
    fn steps(&self) -> u64 {
        if self.is_unbeaten { 0 } else { (1 + self.generations / GENERATIONS_PER_STEP).min(MOST_STEPS) }
    }

    /// The winner, and the rounds that it took. In each, the finalists are polished and measured, and the last may leave.
    fn select(&mut self, state: &DiscoveryRun) -> Result<(Player, u64), Error> {
        let usual = (1 + self.generations / GENERATIONS_PER_ROUND).min(MOST_ROUNDS as u64);
        let (rounds, deadline) = match self.request.picking {
            Some(Picking::Rounds(rounds)) => (rounds, None),
            _ if self.is_unbeaten => (0, None),
            _ => (usual, share_of_the_time(self.deadline, SHARE_OF_THE_SELECTION)),
        };
        let polish =
            |Finalist { player, record }: &Finalist| Ok((self.course.polish(&self.positions, player)?, *record));
        let mut field = state.finalists.iter().map(polish).collect::<Result<Vec<(Polish, Record)>, Error>>()?;
        let mut done = 0;
        while done < rounds {
            let (key, steps) = (self.selection_key.child(done), self.steps());
            // The last rounds are the winner's alone.
            field.truncate((field.len() - usize::from(done > 0)).min(usual.saturating_sub(done) as usize).max(1));
            let Some(next) = self.referee.until(deadline, |referee| round(referee, field.clone(), steps, key))? else {
                break;
            };
            (field, done) = (next, done + 1);
        }
        Ok((field[0].0.player().clone(), done))
    }

    /// A player's score, with this share of the champion's pieces, and that share of the time that is left.
    fn score(&mut self, player: &Player, index: u64, share: f64, share_of_time: f64) -> Result<Verdict, Error> {
        let seconds = (share * (SECONDS_PER_GENERATION * self.generations as f64).min(MOST_SECONDS))
            .max(SECONDS_FOR_A_REAL_FIGURE);
        let pieces = (self.request.final_score == FinalScore::Usual).then(|| seconds * player.pieces_in_a_second());
        let mut allowance = Allowance::default();
        allowance.deadline = share_of_the_time(self.deadline, share_of_time);
        allowance.pieces = pieces.map(|pieces| pieces as u64);
        let verdict = self.referee.score(player, self.score_key.child(index), allowance)?;
        let is_unsettled = verdict.capped > 0 && !self.is_unbeaten && Judge::can_estimate(player.rules()).is_ok();
        if !is_unsettled || self.deadline.is_some() {
            return Ok(verdict);
        }
        allowance.pieces = pieces.map(|pieces| (MULTIPLE_TO_SETTLE * pieces) as u64);
        self.referee.score(player, self.score_key.child(index), allowance)
    }

    fn findings(&mut self, largest: Found) -> Result<Findings, Error> {
        let (course, rules) = (self.course, self.course.game.rules());
        let examples = course.examples(&self.positions, &largest.player)?;
        let names = PUBLISHED.into_iter().filter(|_| published_lines(rules).is_empty() && !rules.is_guideline());
        let published: Vec<_> =
            names.filter_map(|name| Some((name, course.game.with_choices_of(&Player::preset(name)?).ok()?))).collect();

        let champion = largest.player.clone();
        let mut findings = Findings { sizes: vec![largest], examples, published: Vec::new() };
        let smaller = course.settings.add.unwrap_or(champion.weights().terms().len() - 1);
        // The indices before these are the champion's and the start's.
        let mut turns = (2..).zip((1..=smaller + published.len()).rev().map(|left| 1.0 / left as f64));
        for (index, share) in turns.by_ref().take(smaller) {
            let Some(fitted) = course.without_one(&self.positions, &findings.sizes[0].player)? else { break };
            let (key, deadline) =
                (self.selection_key.child(u64::MAX - index), share_of_the_time(self.deadline, share / 2.0));
            let player = self.improved(fitted, &champion, key, deadline)?;
            let verdict = self.score(&player, index, SHARE_OF_A_SMALLER_PLAYER, share)?;
            findings.sizes.insert(0, Found { player, verdict });
        }
        self.referee.expected = None;
        for ((name, player), (index, share)) in published.into_iter().zip(turns) {
            findings.published.push((name.to_owned(), self.score(&player, index, 0.0, share)?));
        }
        Ok(findings)
    }

    /// A smaller player after as much fitting to its own boards, and then polish, as there is time for.
    fn improved(
        &mut self,
        fitted: Player,
        champion: &Player,
        key: StreamKey,
        deadline: Option<Instant>,
    ) -> Result<Player, Error> {
        let monitor = self.course.monitor.until(deadline);
        let course = Course { monitor: &monitor, ..self.course };
        let steps = self.steps();
        let mut best = self.course.polish(&self.positions, &fitted)?;
        let improve = |referee: &mut Referee| {
            let mut polishes = vec![best.clone()];
            let mut players = vec![fitted.clone()];
            for refit in 0..if fitted.weights().terms().len() <= FEW_TERMS { REFITS } else { 0 } {
                let positions = course.positions(&players, course.settings.positions / 4, key.child(refit))?;
                players.push(course.refitted(&positions, &players[players.len() - 1], champion)?);
                polishes.push(course.polish(&positions, &players[players.len() - 1])?);
            }
            let scores = referee.measure(&players, key.child(REFITS), REFIT_EFFORT)?;
            let (polish, score) =
                polishes.into_iter().zip(scores).max_by(|a, b| a.1.value.total_cmp(&b.1.value)).expect("there is one");
            referee.expected = Some(score.value);
            best = polish;
            referee.polish(&mut best, steps, key.child(REFITS + 1))
        };
        self.referee.until(deadline, improve)?;
        Ok(best.player().clone())
    }
}

/// The finalists after one round, the best first.
fn round(
    referee: &mut Referee,
    before: Vec<(Polish, Record)>,
    steps: u64,
    key: StreamKey,
) -> Result<Vec<(Polish, Record)>, Error> {
    let mut polished: Vec<Polish> = before.iter().map(|(polish, _)| polish.clone()).collect();
    for (index, polish) in (1..).zip(&mut polished) {
        referee.polish(polish, steps, key.child(index))?;
    }
    let scores = referee.measure(
        &polished.iter().map(|polish| polish.player().clone()).collect::<Vec<_>>(),
        key.child(0),
        EFFORT,
    )?;
    let outcome = |((old, record), (new, score)): ((Polish, Record), (Polish, _))| match Record::default().with(score) {
        fresh if fresh.mean() < SETBACK * record.mean() => (old, record.with(score)),
        fresh => (new, fresh),
    };
    let mut after: Vec<_> = before.into_iter().zip(polished.into_iter().zip(&scores)).map(outcome).collect();
    after.sort_by(|a, b| b.1.mean().total_cmp(&a.1.mean()));
    Ok(after)
}
