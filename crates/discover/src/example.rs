//! Moves that show what a term is for.

use linesmith_play::{Bot, Error, Explained, Player};
use linesmith_sim::{Board, Placement};

use crate::fit::Sample;
use crate::positions::Position;

/// The positions that are looked at, the lowest boards first.
const MOST_POSITIONS: usize = 3000;
/// A picture should be small, so each row of it must be worth this much regret. More than that makes it no clearer.
const REGRET_PER_ROW: f32 = 0.3;
const MOST_REGRET: f32 = 1.5;

/// A position in which a player does better for having a term.
#[derive(Debug, Clone, PartialEq)]
pub struct Example {
    /// The term's place among the player's.
    pub term: usize,
    /// The board before the move.
    pub board: Board,
    /// Where the player puts the piece, and where it would without the term.
    pub placements: [Placement; 2],
    /// The term's value for each.
    pub values: [f64; 2],
}

/// The clearest one for each term that has any.
pub(crate) fn examples(sample: &Sample, player: &Player) -> Result<Vec<Example>, Error> {
    let positions =
        sample.shards.iter().flat_map(|shard| shard.lanes().map(|(group, lane)| shard.position(group, lane, |_| true)));
    let mut positions: Vec<Position> = positions.collect();
    positions.sort_by_key(|position| position.board.max_height());
    let mut bot = Bot::on(player, sample.backend);
    let mut clearest: Vec<Option<(f32, Example)>> = vec![None; player.weights().terms().len()];
    // Some terms matter only on higher boards.
    for position in positions.iter().step_by((positions.len() / 2 / MOST_POSITIONS).max(1)).take(MOST_POSITIONS) {
        sample.monitor.report(0)?;
        let first = position.placements[0].0;
        bot.set_stage(first.stage);
        let explained = bot.explain(&position.board, first.placement.shape().piece()).placements;
        let regret = |placement| {
            position.placements.iter().find(|(own, _)| own.placement == placement).map(|&(_, regret)| regret)
        };
        let options: Vec<_> = explained
            .iter()
            .filter(|one| one.is_scored())
            .filter_map(|one| Some((one, regret(one.placement)?)))
            .collect();
        for (term, (_, weight)) in player.weights().iter().enumerate() {
            let best = |weight: f64| {
                let score = |option: &&(&Explained, f32)| option.0.score - weight * option.0.values[term];
                options.iter().reduce(|best, other| if score(&other) > score(&best) { other } else { best })
            };
            let Some((&(with, own), &(without, other))) =
                best(0.0).zip(best(weight)).filter(|(with, without)| without.1 > with.1)
            else {
                continue;
            };
            let rows = [with, without].map(|one| position.board.with(one.placement).max_height());
            let clarity = (other - own).min(MOST_REGRET) - REGRET_PER_ROW * rows[0].max(rows[1]) as f32;
            if clearest[term].as_ref().is_none_or(|(known, _)| clarity > *known) {
                let (placements, values) =
                    ([with.placement, without.placement], [with.values[term], without.values[term]]);
                clearest[term] = Some((clarity, Example { term, board: position.board, placements, values }));
            }
        }
    }
    Ok(clearest.into_iter().flatten().map(|(_, example)| example).collect())
}
