//! The placement behind each board that a bot scored, and what those show of the moves that it tries.

use std::collections::{HashMap, HashSet};

use linesmith_play::Skips;
use linesmith_sim::{Board, Piece, Placement, Size};

use crate::log::Log;
use crate::log::moves::{cleared, placements_between, rests};

/// A stack with this many rows over it is in no piece's way.
const ROOM_TO_MOVE: u32 = 6;
const ROOM_TO_APPEAR: u32 = 3;
/// A drop is never tried if it is missing from this many turns with its piece, and from all other turns.
const TURNS_WITHOUT: usize = 2;

/// A board that the bot scored.
#[derive(Debug, Clone, Copy)]
pub(super) struct Scored {
    pub(super) first: Placement,
    /// The next piece's, on the board without the first one's full rows.
    pub(super) second: Option<Placement>,
    pub(super) score: f64,
}

/// The options of one turn.
pub(super) struct Matched {
    /// Its place in the log.
    pub(super) turn: usize,
    /// Those that only one way leads to, each once.
    pub(super) scored: Vec<Scored>,
    /// Every first placement that may be behind any option.
    tried: Vec<Placement>,
}

/// Every turn that has options, and how many of all those are a placement of one piece or two.
pub(super) fn matched(log: &Log) -> (Vec<Matched>, usize) {
    let mut all = Vec::new();
    let mut understood = 0;
    for (index, turn) in log.turns.iter().enumerate().filter(|(_, turn)| !turn.options.is_empty()) {
        let next = log.turns.get(index + 1).filter(|_| turn.goes_on()).and_then(|next| next.piece());
        let mut pairs = None;
        let mut own = Matched { turn: index, scored: Vec::new(), tried: Vec::new() };
        let mut seen = HashSet::new();
        for &(ref board, score) in &turn.options {
            let mut singles = placements_between(&turn.board, board, log.size);
            if singles.iter().any(|single| Some(single.shape().piece()) == turn.piece()) {
                singles.retain(|single| Some(single.shape().piece()) == turn.piece());
            }
            let mut ways: Vec<_> = singles.into_iter().map(|first| (first, None)).collect();
            if let Some(pieces) = turn.piece().zip(next).filter(|_| ways.is_empty()) {
                let pairs = pairs.get_or_insert_with(|| two_drops(&turn.board, pieces, log.size));
                ways = pairs.get(&cleared(board, log.size)).cloned().unwrap_or_default();
            }
            understood += usize::from(!ways.is_empty());
            own.tried.extend(ways.iter().map(|&(first, _)| first));
            if let &[(first, second)] = &ways[..]
                && seen.insert((first, second))
            {
                own.scored.push(Scored { first, second, score });
            }
        }
        own.tried.sort();
        own.tried.dedup();
        all.push(own);
    }
    (all, understood)
}

type Way = (Placement, Option<Placement>);

/// Each board that two drops leave, with the ways to it.
fn two_drops(board: &Board, (piece, next): (Piece, Piece), size: Size) -> HashMap<Board, Vec<Way>> {
    let mut ways: HashMap<Board, Vec<Way>> = HashMap::new();
    for first in board.drops(piece, size) {
        let between = cleared(&board.with(first), size);
        if between.max_height() <= size.height() {
            for second in between.drops(next, size) {
                ways.entry(cleared(&between.with(second), size)).or_default().push((first, Some(second)));
            }
        }
    }
    ways
}

/// The moves that a bot tries, as its options and its moves on low stacks show them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tried {
    /// The drops that it never tries.
    pub skips: Skips,
    /// Whether it tries two pieces in a turn.
    pub holds: bool,
    /// Whether it slides pieces under overhangs.
    pub tucks: bool,
    /// Whether the pieces in most of its options hang in the air.
    pub floats: bool,
    /// The turns on low stacks that have options.
    pub turns: usize,
    /// Those in which it left out some other drop.
    pub turns_with_gaps: usize,
}

impl Tried {
    pub(super) fn of(log: &Log, matched: &[Matched]) -> Self {
        let is_low = |board: &Board| board.max_height() + ROOM_TO_MOVE <= log.size.height();
        let low: Vec<&Matched> =
            matched.iter().filter(|own| is_low(&log.turns[own.turn].board) && own.tried.len() > 2).collect();
        let has = |own: &Matched, piece: Piece| own.tried.iter().any(|tried| tried.shape().piece() == piece);
        let with_two_pieces = low.iter().filter(|own| Piece::ALL.iter().filter(|&&piece| has(own, piece)).count() > 1);

        let mut ever = Skips::default();
        let played = || log.turns.iter().filter(|turn| turn.played.len() == 1);
        matched.iter().flat_map(|own| &own.tried).for_each(|&tried| ever.add(tried));
        played().filter(|turn| is_low(&turn.board)).for_each(|turn| ever.add(turn.played[0]));
        let mut skips = Skips::default();
        for piece in
            Piece::ALL.into_iter().filter(|&piece| low.iter().filter(|own| has(own, piece)).count() >= TURNS_WITHOUT)
        {
            Board::EMPTY.drops(piece, log.size).filter(|&drop| !ever.has(drop)).for_each(|drop| skips.add(drop));
        }

        let has_a_gap = |own: &&&Matched| {
            let turn = &log.turns[own.turn];
            let mut drops = turn.piece().into_iter().flat_map(|piece| turn.board.drops(piece, log.size));
            drops.any(|drop| !skips.has(drop) && own.tried.binary_search(&drop).is_err())
        };
        // Near the top, a piece may appear under an overhang and so seem to tuck.
        let is_a_tuck = |board: &Board, at: Placement| {
            board.max_height() + ROOM_TO_APPEAR <= log.size.height()
                && at.row() < board.drop_shape(at.shape(), at.column()).row()
        };
        let tries_one = |own: &&Matched| own.tried.iter().any(|&tried| is_a_tuck(&log.turns[own.turn].board, tried));
        let tucked = played().filter(|turn| is_a_tuck(&turn.board, turn.played[0])).count();
        let options =
            || matched.iter().flat_map(|own| own.tried.iter().map(|&tried| (&log.turns[own.turn].board, tried)));
        Self {
            skips,
            floats: 2 * options().filter(|&(board, tried)| !rests(board, tried)).count() > options().count(),
            holds: 4 * with_two_pieces.count() > low.len(),
            tucks: matched.iter().filter(tries_one).count() > 2 || 200 * tucked > log.turns.len().max(1000),
            turns: low.len(),
            turns_with_gaps: low.iter().filter(has_a_gap).count(),
        }
    }
}
