//! The ways in which LeeYiyuan/tetrisai's bot differs from a plain search. They decide how long it lasts on a low board.

use std::ops::Range;

use linesmith_engine::FATAL;
use linesmith_sim::keys::drops_under_the_ceiling;
use linesmith_sim::{Board, Move, Piece, Placement, Position, Size};

use super::paths::{Layer, Step};

/// A turning piece hangs this far into the board, so a lower stack is never in its way.
const OVERHANG: u32 = 2;

/// Tells whether the bot finds a drop of `piece`.
pub(super) fn finder(board: &Board, piece: Piece, size: Size) -> impl Fn(Placement) -> bool + use<> {
    let found = (board.max_height() + OVERHANG > size.height()).then(|| drops_under_the_ceiling(piece, board, size));
    move |drop| {
        let has_it = |(shape, columns): &(_, Range<usize>)| *shape == drop.shape() && columns.contains(&drop.column());
        found.as_ref().is_none_or(|found| found.iter().any(has_it))
    }
}

/// Of a game's paths of one move, the one that the bot picks, given the steps that the next piece can make on them.
///
/// Of equals it takes the first that it tries. It compares a dead end, which has no step, as if that were worth 0.
/// If the dead end wins, the bot has forgotten its best so far, and the next move that it tries wins whatever its value.
pub(super) fn pick(position: &Position, size: Size, layer: &Layer, game: usize, steps: &[Step]) -> Option<usize> {
    let first_path = layer.games[game].start;
    let paths = &layer.paths[layer.games[game].clone()];
    let mut values: Vec<Option<f32>> = vec![None; paths.len()];
    for step in steps {
        let value = &mut values[step.parent as usize - first_path];
        *value = Some(step.value.max(value.unwrap_or(FATAL)));
    }
    let mut best: Option<usize> = None;
    for (shape, columns) in drops_under_the_ceiling(position.current()?, position.board(), size) {
        for column in columns {
            let is_it = |first: Move| first.placement.shape() == shape && first.placement.column() == column;
            let Some(path) = paths.iter().position(|path| path.first.is_some_and(is_it)) else { continue };
            if best.and_then(|best| values[best]).is_none_or(|to_beat| values[path].unwrap_or(0.0) > to_beat) {
                best = Some(path);
            }
        }
    }
    best.map(|path| first_path + path)
}

/// Drops the steps of every path that does better than this one.
pub(super) fn forget_better_than(path: usize, steps: &mut Vec<Step>) {
    let value = steps.iter().filter(|step| step.parent as usize == path).map(|step| step.value).fold(FATAL, f32::max);
    let better: Vec<u32> = steps.iter().filter(|step| step.value > value).map(|step| step.parent).collect();
    steps.retain(|step| !better.contains(&step.parent));
}
