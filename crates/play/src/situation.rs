//! A turn of a Guideline game that another program runs.

use linesmith_sim::{InvalidSetup, Piece, RuleSettings, Rules, Setup, StreamKey};

use crate::Game;

/// The most pieces of a queue that a search is shown: the current one, and six previews.
const MOST_SHOWN: usize = 7;

/// What a player is told on one turn. Every front end asks through this, so the same turn gets the same move.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Situation {
    /// The board and the pieces. There may be more or fewer previews than the player's own rules have.
    /// Without a `bag`, the pieces after them are guessed as uniform.
    pub setup: Setup,
    /// False if hold was used on this turn.
    pub may_hold: bool,
    /// The rows of garbage that wait. They may rise after this move.
    pub garbage: u32,
}

impl Situation {
    /// That turn, on which hold has not been used and no garbage waits.
    pub fn new(setup: Setup) -> Self {
        Self { setup, may_hold: true, garbage: 0 }
    }

    /// The game for a [`Bot`](crate::Bot) with these rules to choose in, or `None` if there is no piece that can be played.
    /// Its guesses depend only on `key` and on the turn.
    pub fn game(&self, rules: &Rules, key: StreamKey) -> Result<Option<Game>, InvalidSetup> {
        let mut setup = self.setup.clone();
        let words = setup.board.columns().iter().copied().chain(setup.pieces.iter().map(|&piece| piece as u32));
        let key = words.fold(key, |key, word| key.child(word.into()));
        if setup.pieces.len() > MOST_SHOWN {
            // The bag is that at the end of the queue, so it tells nothing where the queue is cut.
            setup.pieces.truncate(MOST_SHOWN);
            setup.bag.clear();
        }
        let Some(previews) = setup.pieces.len().checked_sub(1) else { return Ok(None) };
        setup.held = setup.held.filter(|_| rules.hold());
        let has_hold = setup.held.is_some() || (rules.hold() && self.may_hold && previews > 0);
        let dealing = if setup.bag.is_empty() { "uniform" } else { "bag" };
        let shown = RuleSettings::default().preview(previews as u32).hold(has_hold).pieces(dealing.into());
        let rules = shown.apply(rules).expect("any game can have these previews and pieces");

        // The only way to a position in which hold has been used is to use it.
        let used_hold: Option<&mut Piece> = setup.held.as_mut().filter(|_| !self.may_hold);
        let must_hold = used_hold.map(|held| std::mem::swap(held, &mut setup.pieces[0])).is_some();
        let mut game = Game::set_up(&setup, &rules, key)?;
        game.receive(self.garbage);
        Ok((!must_hold || game.hold()).then_some(game))
    }
}
