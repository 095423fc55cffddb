//! The other boards and overflow rules under which a log may have been played.

use linesmith_sim::{Overflow, RuleSettings, Size};

use super::fit::LONGEST_PIECE;
use super::replay::Replay;

/// The rows that games keep above the board, commonest first.
const HIDDEN_ROWS: [u32; 5] = [0, 2, 4, 1, 3];

/// Each likely height with each overflow rule, the likeliest first. Every one changes something.
pub(super) fn rule_changes(replay: &Replay) -> Vec<RuleSettings> {
    let other_overflow = match replay.player.rules().overflow() {
        Overflow::Fatal => Overflow::ClearFirst,
        _ => Overflow::Fatal,
    };
    let mut changes = vec![RuleSettings::default().overflow(other_overflow)];
    for size in other_sizes(replay) {
        changes.push(RuleSettings::default().board(size));
        changes.push(RuleSettings::default().board(size).overflow(other_overflow));
    }
    changes
}

/// Those that the grids' rows suggest, and then those that the highest stack does.
fn other_sizes(replay: &Replay) -> Vec<Size> {
    let own = replay.player.rules().size();
    let moves = || replay.cases.iter().map(|case| &case.logged);
    let highest = moves().map(|logged| logged.board.max_height()).max().unwrap_or(0);
    let first_rows = moves().next().map(|logged| logged.written_rows);
    let grid_rows = first_rows.filter(|&rows| moves().all(|logged| logged.written_rows == rows));
    let by_grid = HIDDEN_ROWS.into_iter().filter_map(|hidden| u32::try_from(grid_rows?).ok()?.checked_sub(hidden));

    let heights = by_grid.chain(highest..highest + LONGEST_PIECE).filter(|&height| height >= highest);
    let mut sizes = Vec::new();
    for size in heights.filter_map(|height| Size::new(own.width(), height).ok()) {
        if size != own && !sizes.contains(&size) {
            sizes.push(size);
        }
    }
    sizes
}
