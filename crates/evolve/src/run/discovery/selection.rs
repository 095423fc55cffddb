//! Picking the winner among a search's finalists, by real games.

use linesmith_discover::Polish;
use linesmith_play::Player;
use linesmith_sim::StreamKey;

use super::conclusion::Conclusion;
use super::finalists::{Finalist, Record};
use super::referee::Referee;
use crate::error::Error;
use crate::run::budget::share_of_the_time;
use crate::run::picked::{MOST_ROUNDS, Picking};

/// A longer run gets a longer selection, with a round for this many generations.
const GENERATIONS_PER_ROUND: u64 = 8;
/// The effort of the measurement that ends a round. A polish is undone if that falls below this share of the record.
const EFFORT: u64 = 12;
const SETBACK: f64 = 0.6;
/// The selection's share of the time that is left.
const SHARE_OF_THE_SELECTION: f64 = 0.35;

/// The winner, any runner-up, and the rounds that it took.
/// In each, the finalists are polished and measured, and the last may leave.
pub(super) fn select(
    conclusion: &mut Conclusion,
    finalists: &[Finalist],
) -> Result<(Player, Option<Player>, u64), Error> {
    let usual = (1 + conclusion.generations / GENERATIONS_PER_ROUND).min(MOST_ROUNDS as u64);
    let (rounds, deadline) = match conclusion.request.picking {
        Some(Picking::Rounds(rounds)) => (rounds, None),
        _ if conclusion.is_unbeaten => (0, None),
        _ => (usual, share_of_the_time(conclusion.deadline, SHARE_OF_THE_SELECTION)),
    };
    let polish = |Finalist { player, record }: &Finalist| {
        Ok((conclusion.course.polish(&conclusion.positions, player)?, *record))
    };
    let mut field = finalists.iter().map(polish).collect::<Result<Vec<(Polish, Record)>, Error>>()?;
    let second = |field: &[(Polish, Record)]| field.get(1).map(|(polish, _)| polish.player().clone());
    let (mut runner_up, mut done) = (second(&field), 0);
    while done < rounds {
        let (key, steps) = (conclusion.selection_key.child(done), conclusion.steps());
        // The last rounds are the winner's alone.
        field.truncate((field.len() - usize::from(done > 0)).min(usual.saturating_sub(done) as usize).max(1));
        let Some(next) = conclusion.referee.until(deadline, |referee| round(referee, field.clone(), steps, key))?
        else {
            break;
        };
        runner_up = second(&next).or(runner_up);
        (field, done) = (next, done + 1);
    }
    Ok((field[0].0.player().clone(), runner_up, done))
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
