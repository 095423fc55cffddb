//! Which moves give a logged board, and what went wrong if none does.

use linesmith_sim::{Board, Move, Piece, Placement, RuleSettings, Rules, Size};

use super::log::LoggedMove;

/// The top of a board bears on a move only if the stack is less than a piece's length below it.
pub(super) const LONGEST_PIECE: u32 = 4;

/// The likely reason that no allowed move gives a logged board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ImpossibleMove {
    /// The two boards are the same.
    Unchanged,
    /// They are the same, and the game ends there, as it could on a lower board of this size.
    LostOn(Size),
    /// It is a move's board before its full rows are gone.
    FullRowsLeftIn,
    /// It is a move's board if both are read from the bottom.
    UpsideDown,
    /// The piece fits there, but the rules' moves do not take it there.
    OutOfReach,
    /// It is a move of the held piece, and the rules have no hold.
    HeldPiece,
    /// It is a move of another piece.
    OtherPiece {
        /// The piece that the log names.
        named: Piece,
        /// The piece that gives the board.
        played: Piece,
    },
    /// It is a move's board without the cells that stick out of a lower board, of this size.
    CutOff(Size),
    /// None of these.
    Unknown,
}

/// What happened at a logged move.
pub(super) enum Played {
    /// One of these moves was made. Several may give one board, once rows are cleared or the game is lost.
    OneOf(Vec<Move>),
    /// The same, and then rows of garbage rose.
    BeforeGarbage(Vec<Move>),
    /// The game was lost before the piece could move.
    Nothing,
    Impossible(ImpossibleMove),
}

/// `next` is the move after it in the log.
pub(super) fn played(logged: &LoggedMove, next: Option<&LoggedMove>, rules: &Rules) -> Played {
    let fits = fitting_moves(logged, rules);
    if !fits.is_empty() {
        return Played::OneOf(fits);
    }
    let board = &logged.board;
    let is_a_new_game = |next: &Board| *next == Board::EMPTY || next.max_height() + LONGEST_PIECE < board.max_height();
    if logged.after == *board && next.is_none_or(|next| is_a_new_game(&next.board)) {
        return at_a_loss(logged, rules);
    }
    let under_garbage = without_garbage(logged.after, rules.size())
        .map(|after| fitting_moves(&LoggedMove { after, ..logged.clone() }, rules))
        .find(|fits| !fits.is_empty());
    under_garbage.map_or_else(|| Played::Impossible(impossible_move(logged, rules)), Played::BeforeGarbage)
}

/// A game's last move, whose board is unchanged: many games never lock the piece that loses.
fn at_a_loss(logged: &LoggedMove, rules: &Rules) -> Played {
    let fatal = |rules: &Rules| -> Vec<Move> {
        let all = logged.board.placements_at(logged.level.unwrap_or(rules.level_after(0)), logged.piece, rules);
        let is_fatal =
            |&placement: &Placement| logged.board.play(logged.board.landing(placement, rules), rules).is_none();
        all.into_iter().filter(is_fatal).map(Move::new).collect()
    };
    if cannot_spawn(logged, rules) {
        return Played::Nothing;
    }
    let fits = fatal(rules);
    if !fits.is_empty() {
        return Played::OneOf(fits);
    }
    let grid = u32::try_from(logged.written_rows).ok().and_then(|rows| Size::new(rules.size().width(), rows).ok());
    let lower =
        grid.filter(|&grid| grid.height() < rules.size().height() && !fatal(&Rules::reference(grid)).is_empty());
    Played::Impossible(lower.map_or(ImpossibleMove::Unchanged, ImpossibleMove::LostOn))
}

/// Whether the stack covers the place where the piece appears, in a game that looks at that.
fn cannot_spawn(logged: &LoggedMove, rules: &Rules) -> bool {
    if logged.board.placements_at(logged.level.unwrap_or(rules.level_after(0)), logged.piece, rules).is_empty() {
        return true;
    }
    let usual = RuleSettings::default().block_out(true).apply(&Rules::reference(rules.size()));
    [Some(rules), usual.as_ref().ok()].into_iter().flatten().any(|rules| logged.board.blocks_out(logged.piece, rules))
}

/// The board without its lowest row, without its two lowest and so on, while those are mostly but not wholly filled.
fn without_garbage(board: Board, size: Size) -> impl Iterator<Item = Board> {
    let lowered = move |board: &Board| {
        let gaps = (0..size.width()).filter(|&x| !board.is_filled(x, 0)).count();
        (gaps > 0 && 3 * gaps <= size.width()).then(|| board.without_rows(1))
    };
    std::iter::successors(lowered(&board), lowered)
}

/// Every move that the rules allow and that gives the logged board.
fn fitting_moves(logged: &LoggedMove, rules: &Rules) -> Vec<Move> {
    let fitting = |piece| fitting_placements(&logged.board, piece, &logged.after, logged.level, rules);
    let held = logged.held.filter(|&held| rules.hold() && held != logged.piece);
    fitting(logged.piece).map(Move::new).chain(held.into_iter().flat_map(fitting).map(Move::holding)).collect()
}

fn fitting_placements(
    board: &Board,
    piece: Piece,
    after: &Board,
    level: Option<u32>,
    rules: &Rules,
) -> impl Iterator<Item = Placement> {
    board
        .placements_at(level.unwrap_or(rules.level_after(0)), piece, rules)
        .into_iter()
        .filter(move |&placement| board.landings(placement, rules).into_iter().any(|at| gives(board, at, after, rules)))
}

/// A game that is being lost may have no room for the cells that stick out, so those may be missing.
fn gives(board: &Board, placement: Placement, after: &Board, rules: &Rules) -> bool {
    let rows = after.max_height().max(rules.size().height());
    let kept = u32::MAX >> (u32::BITS - rows);
    let result = board.suppose(placement, rules, true);
    result.columns().map(|column| column & kept) == *after.columns() && (result == *after || after != board)
}

/// Why [`fitting_moves`] finds none.
fn impossible_move(logged: &LoggedMove, rules: &Rules) -> ImpossibleMove {
    let LoggedMove { board, piece, after, .. } = logged;
    let size = rules.size();
    let fits = |board: &Board, piece: Piece, after: &Board| {
        fitting_placements(board, piece, after, logged.level, rules).next().is_some()
    };
    let fits_a_piece_at_hand =
        |board: &Board, after: &Board| [*piece].into_iter().chain(logged.held).any(|piece| fits(board, piece, after));
    if board == after {
        return ImpossibleMove::Unchanged;
    }
    if logged.held.is_some_and(|held| fits(board, held, after)) {
        return ImpossibleMove::HeldPiece;
    }
    if fits_a_piece_at_hand(board, &after.without_rows(after.full_rows(size))) {
        return ImpossibleMove::FullRowsLeftIn;
    }
    let as_written = if free_placements(board, *piece, size).any(|placement| gives(board, placement, after, rules)) {
        Some(ImpossibleMove::OutOfReach)
    } else {
        Piece::ALL
            .into_iter()
            .find(|&other| fits(board, other, after))
            .map(|played| ImpossibleMove::OtherPiece { named: *piece, played })
    };
    // Upside down, a tuck along the floor is a drop and an S is a Z. The stack with fewer holes is the likelier.
    let holes = |board: &Board| (0..size.width()).map(|x| board.holes(x)).sum::<u32>();
    let turned = upside_down(after);
    if fits_a_piece_at_hand(&upside_down(board), &turned) && (as_written.is_none() || holes(&turned) < holes(after)) {
        return ImpossibleMove::UpsideDown;
    }
    as_written.or_else(|| cut_off(logged, size)).unwrap_or(ImpossibleMove::Unknown)
}

fn cut_off(logged: &LoggedMove, size: Size) -> Option<ImpossibleMove> {
    let height = logged.after.max_height();
    let lower = Size::new(size.width(), height).ok().filter(|_| height as usize <= logged.written_rows)?;
    let mut fitting = logged.board.drops(logged.piece, lower);
    let rules = Rules::reference(lower);
    fitting
        .any(|placement| gives(&logged.board, placement, &logged.after, &rules))
        .then_some(ImpossibleMove::CutOff(lower))
}

fn upside_down(board: &Board) -> Board {
    let empty_rows = u32::BITS - board.max_height();
    Board::from_columns(board.columns().map(|column| column.reverse_bits().checked_shr(empty_rows).unwrap_or(0)))
}

/// Everywhere that the piece covers no filled cell, up to the top of the stack.
fn free_placements(board: &Board, piece: Piece, size: Size) -> impl Iterator<Item = Placement> {
    let at_every_row = |on_floor: Placement| {
        (0..=board.max_height()).map(move |row| Placement::new(on_floor.shape(), on_floor.column(), row))
    };
    let all = Board::EMPTY.drops(piece, size).flat_map(at_every_row);
    all.filter(|placement| placement.cells().all(|(x, y)| !board.is_filled(x, y)))
}
