//! One game in progress.

use linesmith_sim::{
    Aim, AttackParts, Board, Ending, Fight, IllegalMove, Incoming, InvalidSetup, Move, Outcome, Piece, Position, Rules,
    Setup, Stage, Stream, StreamKey, Supply,
};

use crate::bot::{Mode, PlayerMemory};

/// One game: a [`Position`] with its rules and the pieces to come.
#[derive(Debug, Clone)]
pub struct Game {
    pub(crate) rules: Rules,
    pub(crate) position: Position,
    pub(crate) memory: PlayerMemory,
    pub(crate) pieces: Stream,
    fight: Option<Fight>,
}

impl Game {
    /// A game on the empty board, with its pieces drawn from the stream of `key`.
    pub fn new(rules: &Rules, key: StreamKey) -> Self {
        Self::set_up(&Setup::default(), rules, key).expect("the empty board suits any rules")
    }

    /// A game from a given board and pieces. The other pieces are drawn from the stream of `key`.
    pub fn set_up(setup: &Setup, rules: &Rules, key: StreamKey) -> Result<Self, InvalidSetup> {
        let mut pieces = key.stream();
        let position = Position::set_up(setup, rules, &mut pieces)?;
        let memory = PlayerMemory { mode: Mode::default(), guesses: key.child(0).stream() };
        let fight = rules.has_attack().then(|| Fight::new(rules, key.child(1)));
        Ok(Self { rules: rules.clone(), position, memory, pieces, fight })
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How it stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The board.
    pub fn board(&self) -> &Board {
        self.position.board()
    }

    /// The piece to play, or `None` once the game is over.
    pub fn current(&self) -> Option<Piece> {
        self.position.current()
    }

    /// The previews and the held piece.
    pub fn supply(&self) -> &Supply {
        self.position.supply()
    }

    /// The pieces placed, not counting a fatal one.
    pub fn placed(&self) -> u64 {
        self.position.placed()
    }

    /// The numbers of clears of 1, 2, 3 and 4 rows.
    pub fn clears(&self) -> [u64; 4] {
        self.position.clears()
    }

    /// The rows cleared.
    pub fn lines(&self) -> u64 {
        self.position.lines()
    }

    /// The points scored.
    pub fn points(&self) -> u64 {
        self.position.points()
    }

    /// Its garbage, its attack and its clock, under the Guideline's moves.
    pub fn fight(&self) -> Option<&Fight> {
        self.fight.as_ref()
    }

    /// What its aim counts so far: lines, points, or rows of attack.
    pub fn score(&self) -> u64 {
        match self.rules.aim() {
            Aim::Lines => self.lines(),
            Aim::Points => self.points(),
            _ => self.attack(),
        }
    }

    /// The rows of attack so far.
    pub fn attack(&self) -> u64 {
        self.fight().map_or(0, |fight| fight.tally().attack)
    }

    /// The rows of garbage that wait.
    pub(crate) fn incoming(&self) -> u32 {
        self.fight().map_or(0, Fight::incoming)
    }

    /// That garbage for a search, which may expect it to rise.
    pub(crate) fn garbage_for_a_search(&self, expects_garbage: bool) -> Incoming {
        let waiting = Incoming::of(self.incoming());
        self.fight().filter(|_| expects_garbage).map_or(waiting, |fight| waiting.rising(fight.due()))
    }

    /// Makes it the second of two sides. Where they keep a pace, that moves between the first one's moves.
    pub fn start_second(&mut self) {
        self.fight.iter_mut().for_each(|fight| fight.start_second(&self.rules));
    }

    /// The attacks that its last move has sent.
    pub fn sent(&self) -> AttackParts {
        self.fight().map_or([0; _], Fight::sent)
    }

    /// Under the Guideline's moves, queues an opponent's attack, which can rise after the next move.
    pub fn receive(&mut self, rows: u32) {
        self.receive_at(rows, None);
    }

    /// The same for one that waits as the clock says, if it was sent at a tick.
    pub fn receive_at(&mut self, rows: u32, sent: Option<u64>) {
        if let Some(fight) = &mut self.fight {
            fight.receive(rows, sent, &self.rules);
        }
    }

    /// The tick at which the piece locks, if this move is made.
    pub fn lock_time(&self, chosen: Move) -> u64 {
        self.fight().map_or(0, |fight| fight.lock_time(chosen, self.board(), &self.rules))
    }

    /// Its level, and the lines that it has left.
    pub fn stage(&self) -> Stage {
        self.position.stage(&self.rules)
    }

    /// The level that its lines have brought it to, which is 0 without levels.
    pub fn level(&self) -> u32 {
        self.rules.level_after(self.lines())
    }

    /// Whether the game was lost.
    pub fn topped_out(&self) -> bool {
        self.position.ending() == Some(Ending::ToppedOut)
    }

    /// Whether a risk-taker is playing plainly.
    pub fn is_cautious(&self) -> bool {
        self.memory.mode.cautious
    }

    /// Holds a risk-taker in one mode, or with `None` lets it choose again.
    pub fn force_cautious(&mut self, cautious: Option<bool>) {
        self.memory.mode.forced = cautious;
    }

    /// Swaps the current piece with the held one, or with the next if none is held.
    /// Returns false where the rules forbid it.
    pub fn hold(&mut self) -> bool {
        self.position.hold(&self.rules, &mut self.pieces).is_ok()
    }

    /// Makes a move, if the rules allow it, and deals the next piece. If not, nothing changes.
    pub fn advance(&mut self, chosen: Move) -> Result<Outcome, IllegalMove> {
        let before = *self.board();
        let outcome = self.position.advance(chosen, &self.rules, &mut self.pieces)?;
        Ok(self.follow(&before, chosen, outcome))
    }

    /// Like [`advance`](Self::advance) for a move that is known to be allowed, as a [`Bot`](crate::Bot)'s are.
    pub fn advance_unchecked(&mut self, chosen: Move) -> Outcome {
        let before = *self.board();
        let outcome = self.position.advance_unchecked(chosen, &self.rules, &mut self.pieces);
        self.follow(&before, chosen, outcome)
    }

    /// Deals with the garbage after a move on the board `before`, and deals the next piece.
    fn follow(&mut self, before: &Board, chosen: Move, mut outcome: Outcome) -> Outcome {
        if let Some(fight) = &mut self.fight {
            fight.follow(&mut self.position, before, chosen, &mut outcome, &self.rules);
        }
        self.position.deal(&self.rules, &mut self.pieces);
        outcome.ending = self.position.ending();
        outcome
    }

    /// Makes a [`Bot`](crate::Bot)'s move, or loses the game if it has none. A game that is over stays as it is.
    pub fn advance_or_resign(&mut self, chosen: Option<Move>) {
        match chosen {
            _ if self.current().is_none() => {}
            Some(chosen) => _ = self.advance_unchecked(chosen),
            None => _ = self.position.resign(),
        }
    }
}
