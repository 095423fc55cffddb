//! A game between two moves, and the one step that advances it.
//!
//! Only this file and its parts know what a move does. Whole games, the estimate, search and the
//! views all come through [`Position::advance_unchecked`]. A search that imagines another game than
//! the real one comes through [`supposing`]. Under the Guideline's moves, a `Fight` then deals with the garbage.

mod locking;
mod outcome;
mod supposing;

pub use self::outcome::{Ending, Outcome};

use self::locking::lock;
use crate::keys::{self, FIRST_DAS_DELAY, Falling, Tapping};
use crate::moves::{self, IllegalMove, Move};
use crate::{Board, Chain, Clear, InvalidSetup, Moves, Piece, Rules, Setup, Size, Stage, Stream, Supply};

/// A game as its player sees it: the board, the pieces on show and the score.
///
/// A turn is [`deal`](Self::deal), then [`advance`](Self::advance). A position holds nothing about
/// unseen pieces, so a copy that is dealt from another [`Stream`] has a future of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    board: Board,
    supply: Supply,
    current: Option<Piece>,
    may_hold: bool,
    ending: Option<Ending>,
    chain: Chain,
    das_delay: u8,
    placed: u64,
    clears: [u64; 4],
    points: u64,
}

// A search copies positions more than it does anything else with them.
const _: () = assert!(size_of::<Position>() <= 128);

impl Position {
    /// The empty board with its previews drawn, before the first piece is dealt.
    pub fn new(rules: &Rules, stream: &mut Stream) -> Self {
        Self::before_dealing(Board::EMPTY, Supply::new(rules, stream), rules)
    }

    /// The position that `setup` describes, with its first piece dealt.
    pub fn set_up(setup: &Setup, rules: &Rules, stream: &mut Stream) -> Result<Self, InvalidSetup> {
        setup.check(rules)?;
        let mut position =
            Self::before_dealing(setup.board, Supply::showing(&setup.pieces, &setup.bag, rules, stream), rules);
        position.chain = setup.chain;
        position.das_delay = setup.das_delay.min(FIRST_DAS_DELAY);
        position.clears[0] = setup.lines.into();
        if let Some(piece) = setup.held {
            position.supply.hold(piece);
        }
        match setup.pieces.get(rules.preview() as usize) {
            Some(&last) => {
                position.supply.follow_on_from(last, rules);
                position.deal_revealing(last, rules)
            }
            None => position.deal(rules, stream),
        };
        Ok(position)
    }

    fn before_dealing(board: Board, supply: Supply, rules: &Rules) -> Self {
        let may_hold = rules.hold();
        Self {
            board,
            supply,
            current: None,
            may_hold,
            ending: None,
            chain: Chain::default(),
            das_delay: 0,
            placed: 0,
            clears: [0; 4],
            points: 0,
        }
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece to play. There is none before it is dealt, or once the game is over.
    #[inline]
    pub fn current(&self) -> Option<Piece> {
        self.current
    }

    /// The previews and the held piece.
    #[inline]
    pub fn supply(&self) -> &Supply {
        &self.supply
    }

    /// Whether hold is allowed, has not been used on this turn, and the piece could spawn.
    #[inline]
    pub fn may_hold(&self) -> bool {
        self.may_hold
    }

    /// Why the game ended, or `None` while it goes on.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// The combo and back-to-back, which only the Guideline's moves keep.
    #[inline]
    pub fn chain(&self) -> Chain {
        self.chain
    }

    /// `piece` as it would appear now, or `None` if that is blocked.
    #[inline]
    pub fn spawn(&self, piece: Piece, rules: &Rules) -> Option<Falling> {
        Falling::spawn_after(self.chain, piece, &self.board, rules)
    }

    /// The piece to play in its first frame, if moves are by taps.
    pub fn tapping(&self, rules: &Rules) -> Option<Tapping> {
        let spawned = self.spawn(self.current?, rules)?;
        Some(Tapping::new(spawned, rules.pace(self.level(rules))?).with_das_delay(self.das_delay))
    }

    /// The pieces placed, not counting a fatal one.
    #[inline]
    pub fn placed(&self) -> u64 {
        self.placed
    }

    /// The numbers of clears of 1, 2, 3 and 4 rows.
    pub fn clears(&self) -> [u64; 4] {
        self.clears
    }

    /// The rows cleared.
    #[inline]
    pub fn lines(&self) -> u64 {
        (1..).zip(self.clears).map(|(lines, count)| lines * count).sum()
    }

    /// The points scored.
    pub fn points(&self) -> u64 {
        self.points
    }

    /// The level that the next piece is played at, which is 0 without levels.
    #[inline]
    pub fn level(&self, rules: &Rules) -> u32 {
        if rules.start_level().is_some() { self.stage(rules).level } else { 0 }
    }

    /// The stage that it is played at.
    #[inline]
    pub fn stage(&self, rules: &Rules) -> Stage {
        rules.stage_after(self.lines())
    }

    /// Deals the next piece, unless one is waiting or the game is over, and returns the piece to play.
    /// When a fixed sequence has run out, the held piece is the last to be played.
    #[inline]
    pub fn deal(&mut self, rules: &Rules, stream: &mut Stream) -> Option<Piece> {
        self.deal_by(rules, |supply| supply.next(rules, stream))
    }

    /// Like [`deal`](Self::deal), with the piece that comes into view chosen by the caller.
    #[inline]
    pub fn deal_revealing(&mut self, revealed: Piece, rules: &Rules) -> Option<Piece> {
        self.deal_by(rules, |supply| supply.next_after_drawing(Some(revealed), rules))
    }

    #[inline]
    fn deal_by(&mut self, rules: &Rules, next: impl FnOnce(&mut Supply) -> Option<Piece>) -> Option<Piece> {
        if self.current.is_none() && self.ending.is_none() {
            let piece = next(&mut self.supply).or_else(|| self.supply.release());
            self.bring_on(piece, rules);
            self.ending = piece.is_none().then_some(Ending::OutOfPieces);
            if piece.is_some_and(|piece| self.board.blocks_out(piece, rules)) {
                self.resign();
            }
        }
        self.current
    }

    /// A piece whose spawn is blocked has no placement, and cannot be held either, so the game is lost.
    #[inline]
    fn bring_on(&mut self, piece: Option<Piece>, rules: &Rules) {
        self.current = piece;
        if self.may_hold && rules.moves() != Moves::Drop {
            self.may_hold = piece.is_some_and(|piece| self.spawn(piece, rules).is_some());
        }
    }

    /// Swaps the current piece with the held one, or with the next from `stream` if none is held.
    #[inline]
    pub fn hold(&mut self, rules: &Rules, stream: &mut Stream) -> Result<(), IllegalMove> {
        let piece = self.piece_to_play()?;
        if !self.may_hold {
            return Err(IllegalMove::Hold);
        }
        let mut supply = self.supply;
        let other = supply.hold(piece).or_else(|| supply.next(rules, stream)).ok_or(IllegalMove::Hold)?;
        self.supply = supply;
        self.current = Some(other);
        self.may_hold = false;
        Ok(())
    }

    #[inline]
    fn piece_to_play(&self) -> Result<Piece, IllegalMove> {
        self.current.ok_or(if self.ending.is_some() { IllegalMove::GameOver } else { IllegalMove::NoPiece })
    }

    /// Makes a move, if the rules allow it. If not, neither the position nor the stream changes.
    ///
    /// `stream` is the source of the game's pieces, which the first use of hold draws on.
    /// With DAS, the move leaves no more charge than keys can.
    pub fn advance(&mut self, mut chosen: Move, rules: &Rules, stream: &mut Stream) -> Result<Outcome, IllegalMove> {
        let mut trial = *self;
        if chosen.hold {
            trial.hold(rules, &mut stream.clone())?;
        }
        moves::check(&self.board, self.level(rules), self.chain, trial.piece_to_play()?, chosen, rules)?;
        if let Some(start) = self.tapping(rules).filter(|_| rules.das()) {
            let mut ends = keys::das_ends(start, &self.board, rules).into_iter();
            let (_, least) = ends.find(|&(end, _)| end == chosen.placement).ok_or(IllegalMove::Unreachable)?;
            chosen.das_delay = chosen.das_delay.clamp(least, FIRST_DAS_DELAY);
        }
        Ok(self.advance_unchecked(chosen, rules, stream))
    }

    /// Makes a move that is known to be allowed, as those from [`Board::placements`] are.
    /// Any other is played as it stands, but for a hold that is not allowed.
    #[inline(always)]
    pub fn advance_unchecked(&mut self, chosen: Move, rules: &Rules, stream: &mut Stream) -> Outcome {
        if chosen.hold {
            let _ = self.hold(rules, stream);
        }
        let placement = self.board.landing(chosen.placement, rules);
        let Some((board, cleared_rows)) = lock(&self.board, placement, rules) else {
            return self.resign();
        };
        let lines = cleared_rows.count_ones();
        self.board = board;
        self.current = None;
        self.may_hold = rules.hold();
        self.das_delay = chosen.das_delay;
        self.placed += 1;
        let points = if lines > 0 { self.count_clear(lines, rules) } else { 0 };
        if rules.length().is_some_and(|length| self.placed >= length) {
            self.ending = Some(Ending::Finished);
        }
        let mut outcome = Outcome { lines, cleared_rows, points, ending: self.ending, ..Outcome::default() };
        if rules.has_attack() {
            let clear = Clear::of_rows(cleared_rows, chosen.spin, board == Board::EMPTY, self.chain);
            outcome.chain_before = self.chain;
            outcome.spin = clear.spin;
            outcome.is_perfect = clear.is_perfect;
            outcome.attack = rules.attack(clear, self.chain);
            self.chain = self.chain.after(clear, rules);
        }
        outcome
    }

    /// Pushes the stack up by a row of garbage for each of `holes`, which gives the column that is left empty.
    /// The last ends up on the floor. A stack that would pass the highest board loses the game.
    pub(crate) fn raise(&mut self, holes: &[usize], rules: &Rules) {
        if self.board.max_height() as usize + holes.len() > Size::MAX_HEIGHT as usize {
            self.resign();
            return;
        }
        let mut columns = *self.board.columns();
        for &hole in holes {
            for (x, column) in columns[..rules.size().width()].iter_mut().enumerate() {
                *column = *column << 1 | u32::from(x != hole);
            }
        }
        self.board = Board::from_columns(columns);
        self.chain = self.chain.with_garbage_rows(self.chain.garbage_rows() + holes.len() as u32);
    }

    /// Makes a player's move as [`advance_unchecked`](Self::advance_unchecked) does, or resigns if it has none.
    #[inline]
    pub fn advance_or_resign(&mut self, chosen: Option<Move>, rules: &Rules, stream: &mut Stream) -> Outcome {
        match chosen {
            Some(chosen) => self.advance_unchecked(chosen, rules, stream),
            None => self.resign(),
        }
    }

    /// Counts a clear of `lines` rows, and returns its points. They go by the level after it.
    #[inline]
    fn count_clear(&mut self, lines: u32, rules: &Rules) -> u32 {
        if let Some(count) = self.clears.get_mut(lines as usize - 1) {
            *count += 1;
        }
        let points = rules.points(lines).saturating_mul(rules.level_after(self.lines()) + 1);
        self.points += u64::from(points);
        if rules.line_limit().is_some_and(|limit| self.lines() >= limit) {
            self.ending = Some(Ending::Finished);
        }
        points
    }

    /// Loses the game without placing the piece, as a player does who has no move that survives.
    #[inline]
    pub fn resign(&mut self) -> Outcome {
        self.current = None;
        Outcome { ending: Some(*self.ending.get_or_insert(Ending::ToppedOut)), ..Outcome::default() }
    }
}
