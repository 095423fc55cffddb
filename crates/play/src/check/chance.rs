//! How often a move made at random would agree with the player, which says what agreement is worth.

use linesmith_sim::{Move, Rules};

use super::referee::{Case, Referee, Verdict};
use crate::Error;

/// About this many placements are tried, on at most that many boards.
const PLACEMENTS: usize = 400;
const BOARDS: usize = 100;

/// The share of the placements on the log's boards that the player takes for a best move.
pub(super) fn share(cases: &[Case], rules: &Rules, referee: &mut Referee) -> Result<f64, Error> {
    let sample: Vec<&Case> = cases.iter().step_by(cases.len().div_ceil(BOARDS).max(1)).collect();
    let mut total = 0.0;
    for (turn, case) in sample.iter().enumerate() {
        let moves = plausible_moves(case, rules);
        let count = moves.len().min(PLACEMENTS / sample.len());
        let mut agreed = 0;
        // They are spread evenly, from another start on each board.
        for index in (0..count).map(|index| (turn + index * moves.len() / count) % moves.len()) {
            agreed += u32::from(!matches!(referee.judge_moves(case, &moves[index..=index])?, Verdict::Worse(_)));
        }
        total += f64::from(agreed) / count as f64;
    }
    Ok(total / sample.len().max(1) as f64)
}

/// The placements that do not lose the game, or else the logged one. Avoiding a loss shows nothing about the weights.
fn plausible_moves(case: &Case, rules: &Rules) -> Vec<Move> {
    let logged = &case.logged;
    let all = logged.board.placements_at(logged.level.unwrap_or(rules.level_after(0)), logged.piece, rules);
    let safe: Vec<Move> = all.into_iter().filter(|&at| logged.board.play(at, rules).is_some()).map(Move::new).collect();
    if safe.is_empty() { case.fits.clone() } else { safe }
}
