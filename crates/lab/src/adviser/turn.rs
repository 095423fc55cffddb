//! What a caller says of its game.

use linesmith_play::Situation;
use linesmith_settings::{flag_with, message, switch};
use linesmith_sim::{Board, Chain, Piece, Rules, Setup};

use crate::failure::Failure;

/// How far the caller's game has come, as far as the caller says.
#[derive(Debug, Clone, Copy, Default)]
pub struct SoFar {
    /// The level that the piece is played at.
    pub level: Option<u32>,
    /// The lines that have been cleared.
    pub lines: Option<u32>,
    /// The console's counter for DAS.
    pub charge: Option<u32>,
}

/// One turn of the caller's game.
#[derive(Debug, Clone)]
pub struct Turn {
    /// The board, without the falling piece.
    pub board: Board,
    /// The piece to play, and then the previews.
    pub pieces: Vec<Piece>,
    /// The piece in hold.
    pub held: Option<Piece>,
    /// False if hold was used on this turn.
    pub may_hold: bool,
    /// The combo, the difficult clears in a row, the rows of garbage that wait, and those on the board.
    pub fight: [u32; 4],
    /// The rest.
    pub so_far: SoFar,
}

impl Turn {
    /// It fails if a game with these rules has no such turn.
    pub(super) fn situation(&self, rules: &Rules) -> Result<Situation, Failure> {
        if self.pieces.is_empty() {
            return Err(Failure::input("there is no piece to play; give its letter"));
        }
        if self.board != Board::EMPTY && self.board.columns().iter().all(|column| column & 1 == 0) {
            return Err(Failure::input(
                "the grid's last row is empty, so its cells float; give the rows top first, without the falling piece",
            ));
        }
        if self.held.is_some() && !rules.hold() {
            return Err(Failure::input(message!(
                "a piece is held, but the player has no hold; give it {}",
                switch("hold")
            )));
        }
        if self.fight != [0; 4] && !rules.has_attack() {
            let versus = flag_with("game", "guideline");
            return Err(Failure::input(message!(
                "only versus has combos, back-to-back and garbage; give it {}",
                versus
            )));
        }
        let [combo, difficult_clears, waiting, risen] = self.fight;
        let mut setup = Setup::new(self.board).with_pieces(&self.pieces);
        setup.held = self.held;
        setup.chain = Chain::new(combo, false).with_difficult_clears(difficult_clears, rules).with_garbage_rows(risen);
        let mut situation = Situation::new(setup);
        (situation.may_hold, situation.garbage) = (self.may_hold, waiting);
        Ok(situation)
    }
}

impl SoFar {
    /// Either follows from the other, unless a game with these rules has no use for what is given.
    pub(super) fn level_and_lines(self, rules: &Rules) -> Result<(u32, u32), Failure> {
        let Self { level, lines, charge } = self;
        if charge.is_some() && !rules.das() {
            return Err(Failure::input(message!(
                "this player holds no keys; give it {}, or leave charge out",
                switch("das")
            )));
        }
        if level.is_some() && rules.start_level().is_none() {
            let nes = flag_with("game", "nes");
            return Err(Failure::input(message!(
                "this player's game has no levels; give it {}, or leave level out",
                nes
            )));
        }
        let known_lines = lines.unwrap_or(level.map_or(0, |level| rules.lines_to(level) as u32));
        let own_level = rules.level_after(known_lines.into());
        match level.zip(lines) {
            Some((level, lines)) if level != own_level => Err(Failure::input(message!(
                "after {lines} lines this player's game is at level {own_level}, not {level}; make the player with \
                 the level that your game starts at, as in {}",
                flag_with("level", 19)
            ))),
            _ => Ok((level.unwrap_or(own_level), known_lines)),
        }
    }
}
