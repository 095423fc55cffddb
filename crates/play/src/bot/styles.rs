//! The players that are more than a weighted sum.

use linesmith_engine::{FATAL, Listed};
use linesmith_sim::keys::{self, DasEnd, Falling};
use linesmith_sim::{Board, Moves, Piece, Placement, Position, Reach, Size};

use super::memory::PlayerMemory;
use super::tetrisai;
use crate::{Player, Style};

/// The placements of `piece` at `level` that the player considers, in the order that breaks ties.
pub(super) fn placements(player: &Player, board: &Board, piece: Piece, level: u32) -> Vec<Placement> {
    let rules = player.rules();
    if turns_before_it_slides(player) {
        let paths = Falling::spawn(piece, board, rules).map(|start| keys::plain_paths(start, board, rules));
        let reached = paths.into_iter().flatten().map(|(placement, _)| placement);
        return reached.filter(|&placement| !player.search.skips.has(placement)).collect();
    }
    let mut placements = board.placements_at(level, piece, rules);
    let considers = filter_of(player, board, piece);
    placements.retain(|&placement| considers(placement));
    placements
}

/// The same with DAS, for the charge that a position has.
pub(super) fn das_ends(player: &Player, position: &Position, piece: Piece) -> Vec<DasEnd> {
    let (rules, board) = (player.rules(), position.board());
    let mut ends = position.tapping(rules).map(|start| keys::das_ends(start, board, rules)).unwrap_or_default();
    let considers = filter_of(player, board, piece);
    ends.retain(|&(placement, _)| considers(placement));
    ends
}

/// Takes the moves that the player does not consider out of `listed`, whose boards from `first` on are the picked ones.
pub(super) fn narrow(
    player: &Player,
    piece: Piece,
    boards: &[Board],
    picks: &[u32],
    listed: &mut Listed,
    first: usize,
) {
    if narrows(player) {
        let filters: Vec<_> = picks.iter().map(|&pick| filter_of(player, &boards[pick as usize], piece)).collect();
        listed.retain(first, &mut |index, placement| filters[index](placement));
    }
}

/// Whether the player considers only some of the rules' moves.
pub(super) fn narrows(player: &Player) -> bool {
    player.style() == Style::Tetrisai
        || player.rules().reach() == Reach::Steered
        || !player.search.skips.is_empty()
        || (player.style() == Style::NoTucks && matches!(player.rules().moves(), Moves::Taps | Moves::Guideline))
}

/// Tells whether it considers a move of `piece` on `board`.
pub(super) fn filter_of<'a>(
    player: &'a Player,
    board: &'a Board,
    piece: Piece,
) -> impl Fn(Placement) -> bool + use<'a> {
    let finds = (player.style() == Style::Tetrisai).then(|| tetrisai::finder(board, piece, player.rules().size()));
    let may_tuck = player.style() != Style::NoTucks;
    let is_blocked = player.rules().reach() == Reach::Steered && board.blocks_out(piece, player.rules());
    move |placement| {
        !is_blocked
            && board.offers(placement, player.rules())
            && !player.search.skips.has(placement)
            && finds.as_ref().is_none_or(|finds| finds(placement))
            && (may_tuck || placement == board.drop_shape(placement.shape(), placement.column()))
    }
}

/// Whether it presses its keys in a fixed order.
fn turns_before_it_slides(player: &Player) -> bool {
    player.style() == Style::NoTucks && player.rules().moves() == Moves::Keys
}

/// Whether its moves or their scores are found board by board, and not by the move scorer alone.
pub(super) fn has_own_moves(player: &Player, at_the_root: bool) -> bool {
    let is_rescored = at_the_root && matches!(player.style(), Style::Staged | Style::RiskTaker);
    let holds_keys = at_the_root && player.rules().das();
    // A net makes its shortlist from only the moves that it considers.
    is_rescored || holds_keys || turns_before_it_slides(player) || (player.has_net() && narrows(player))
}

/// Whether its best move is the move scorer's.
pub(super) fn takes_any_move(player: &Player, at_the_root: bool) -> bool {
    !has_own_moves(player, at_the_root) && !narrows(player)
}

/// A risk-taker turns cautious when the stack is high, and back once it is low and the leftmost
/// column has no hole.
pub(crate) fn update_mode(player: &Player, board: &Board, cautious: &mut bool) {
    if player.style() == Style::RiskTaker {
        *cautious = f64::from(board.max_height()) >= player.thresholds()[0] || (*cautious && board.holes(0) > 0);
    }
}

/// The same in a game, where a person may hold it in one mode.
#[inline]
pub(super) fn update_mind(player: &Player, board: &Board, PlayerMemory { mode, .. }: &mut PlayerMemory) {
    update_mode(player, board, &mut mode.cautious);
    mode.cautious = mode.forced.unwrap_or(mode.cautious);
}

/// Applies the player's style to the weighted sums of one board's placements.
pub(super) fn rescore(player: &Player, board: &Board, cautious: bool, placements: &[Placement], scores: &mut [f32]) {
    let rules = player.rules();
    match player.style() {
        Style::Staged => {
            for (score, &at) in scores.iter_mut().zip(placements) {
                *score =
                    board.play(at, rules).map_or(FATAL, |(after, lines)| staged_rank(player, board, at, &after, lines));
            }
        }
        Style::RiskTaker if !cautious => {
            let is_clean = |at| board.suppose(at, rules, player.search.clear_rows).holes(0) == 0;
            let clean: Vec<bool> =
                placements.iter().zip(&*scores).map(|(&at, &score)| score > FATAL && is_clean(at)).collect();
            if clean.contains(&true) {
                scores.iter_mut().zip(clean).filter(|(_, clean)| !clean).for_each(|(score, _)| *score = FATAL);
            }
        }
        _ => {}
    }
}

/// One of a staged player's priorities, greater being better, as a digit with its base.
#[derive(Clone, Copy)]
struct Digit {
    value: u32,
    base: u32,
}

/// The most holes that a move can make, and a base with room for all that it can uncover.
const MOST_NEW_HOLES: i32 = 96;
const HOLES_BASE: u32 = 256;
/// Every height of a piece divides this, so that a mean over its rows is whole.
const TWELFTHS: u32 = 12;
/// The highest that a column can be with a piece on it.
const HIGHEST_TOP: u32 = Size::MAX_HEIGHT + 4;

/// The priorities as the digits of one whole number, small enough to be exact in `f32`.
fn staged_rank(player: &Player, board: &Board, at: Placement, after: &Board, lines: u32) -> f32 {
    let width = player.rules().size().width();
    let locked = board.with(at);
    let holes = |board: &Board| (0..width).map(|x| board.holes(x)).sum::<u32>() as i32;
    let rows = ((1 << at.shape().height()) - 1) << at.row();
    let cells: u32 = locked.columns().iter().map(|column| (column & rows).count_ones()).sum();
    let top = (at.column()..at.column() + at.shape().width()).map(|x| locked.height(x)).fold(0, u32::max);

    let new_holes = holes(after) - holes(board);
    let few_holes = Digit { value: ((MOST_NEW_HOLES - new_holes).max(0) as u32).min(HOLES_BASE - 1), base: HOLES_BASE };
    let full_rows =
        Digit { value: cells * TWELFTHS / at.shape().height(), base: TWELFTHS * Size::MAX_WIDTH as u32 + 1 };
    let low_top = Digit { value: HIGHEST_TOP - top, base: HIGHEST_TOP + 1 };
    let digits = match player.thresholds().map(|limit| f64::from(board.max_height()) < limit) {
        [true, _] => [few_holes, full_rows, low_top],
        [false, true] => [full_rows, few_holes, low_top],
        [false, false] => [low_top, few_holes, full_rows],
    };
    digits.iter().fold(lines, |rank, digit| rank * digit.base + digit.value) as f32
}
