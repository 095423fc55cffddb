//! The players that are more than a weighted sum.

use linesmith_sim::{Board, Placement};

use crate::engine::FATAL;
use crate::{Player, Style};

/// A risk-taker turns cautious when the stack is high, and back once it is low and the leftmost
/// column has no hole.
pub(super) fn update_mode(player: &Player, board: &Board, cautious: &mut bool) {
    if player.style() == Style::RiskTaker {
        *cautious = f64::from(board.max_height()) >= player.thresholds()[0] || (*cautious && board.holes(0) > 0);
    }
}

/// Applies the player's style to the weighted sums of one board's placements.
pub(super) fn rescore(
    player: &Player,
    board: &Board,
    cautious: bool,
    placements: impl Iterator<Item = Placement>,
    scores: &mut [f32],
) {
    let outcomes = placements.map(|at| board.play(at, player.rules()).map(|(after, lines)| (at, after, lines)));
    match player.style() {
        Style::Staged => {
            for (score, outcome) in scores.iter_mut().zip(outcomes) {
                *score = outcome.map_or(FATAL, |(at, after, lines)| staged_rank(player, board, at, &after, lines));
            }
        }
        Style::RiskTaker if !cautious => {
            let clean: Vec<bool> =
                outcomes.map(|outcome| outcome.is_some_and(|(_, after, _)| after.holes(0) == 0)).collect();
            if clean.contains(&true) {
                scores.iter_mut().zip(clean).filter(|(_, clean)| !clean).for_each(|(score, _)| *score = FATAL);
            }
        }
        _ => {}
    }
}

/// The priorities as the digits of one whole number, small enough to be exact in `f32`.
fn staged_rank(player: &Player, board: &Board, at: Placement, after: &Board, lines: u32) -> f32 {
    let (width, locked) = (player.rules().size().width(), board.with(at));
    let holes = |board: &Board| (0..width).map(|x| board.holes(x)).sum::<u32>() as i32;
    let rows = ((1 << at.shape().height()) - 1) << at.row();
    let cells: u32 = locked.columns().iter().map(|column| (column & rows).count_ones()).sum();
    let top = (at.column()..at.column() + at.shape().width()).map(|x| locked.height(x)).fold(0, u32::max);

    // Each is a digit, greater being better, and its base.
    let few_holes = ((96 - (holes(after) - holes(board))).clamp(0, 255) as u32, 256);
    let full_rows = (cells * 12 / at.shape().height(), 12 * 16 + 1);
    let low_top = (32 - top, 33);
    let digits = match player.thresholds().map(|limit| f64::from(board.max_height()) < limit) {
        [true, _] => [few_holes, full_rows, low_top],
        [false, true] => [full_rows, few_holes, low_top],
        [false, false] => [low_top, few_holes, full_rows],
    };
    digits.iter().fold(lines, |rank, (digit, base)| rank * base + digit) as f32
}
