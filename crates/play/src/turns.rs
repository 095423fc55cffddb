//! The turns of many games at once, with each game's legal moves under numbers.

use linesmith_sim::{Board, Move, Moves, Piece, Position, Rules};

/// A steered piece has this many actions for each column.
const STEERED_ACTIONS_PER_COLUMN: usize = 12;

/// The positions of some games, and the move that each *action* stands for in each.
///
/// With straight drops, an action is one shape of the piece in one column, in the order that breaks ties. A steered
/// piece can rest at several heights, so its moves take the first actions, in that order. With hold, the first half
/// of the actions play the current piece, and the second half the held one.
#[derive(Debug, Clone)]
pub struct Turns {
    rules: Rules,
    actions_per_piece: usize,
    /// With straight drops, the first action of each shape.
    first_drops: Option<Vec<usize>>,
    pub(crate) positions: Vec<Position>,
    /// For each game, the rows of garbage that wait.
    pub(crate) incoming: Vec<u32>,
    /// Game by game.
    moves: Vec<Option<Move>>,
}

impl Turns {
    /// No move is listed yet.
    pub(crate) fn new(rules: &Rules, positions: Vec<Position>, incoming: Vec<u32>) -> Self {
        let first_drops = (rules.moves() == Moves::Drop).then(|| Board::first_drops(rules.size()).collect());
        let actions_per_piece = Self::actions_under(rules) / (1 + usize::from(rules.hold()));
        let moves = vec![None; positions.len() * Self::actions_under(rules)];
        Self { rules: rules.clone(), actions_per_piece, first_drops, positions, incoming, moves }
    }

    /// The number of actions in every turn under these rules.
    pub fn actions_under(rules: &Rules) -> usize {
        let per_piece = match rules.moves() {
            Moves::Drop => Board::EMPTY.drops(Piece::T, rules.size()).count(),
            _ => STEERED_ACTIONS_PER_COLUMN * rules.size().width(),
        };
        per_piece * (1 + usize::from(rules.hold()))
    }

    /// The games' rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of actions, which is the same in every turn.
    #[inline]
    pub fn actions(&self) -> usize {
        self.actions_per_piece * (1 + usize::from(self.rules.hold()))
    }

    /// Each game's position.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The move of each action in one game. An action that has none is not legal.
    #[inline]
    pub fn moves(&self, game: usize) -> &[Option<Move>] {
        &self.moves[game * self.actions()..][..self.actions()]
    }

    /// The move of an action, if that is legal.
    #[inline]
    pub fn move_of(&self, game: usize, action: usize) -> Option<Move> {
        *self.moves(game).get(action)?
    }

    /// Whether any action is legal in one game.
    #[inline]
    pub fn has_a_move(&self, game: usize) -> bool {
        self.moves(game).iter().any(Option::is_some)
    }

    /// Lists all the moves of a game's current piece or of its held one, which come in the order that breaks ties.
    #[inline]
    pub(crate) fn list(&mut self, game: usize, hold: bool, moves: impl Iterator<Item = Move>) {
        let first = game * self.actions() + usize::from(hold) * self.actions_per_piece;
        let slots = &mut self.moves[first..][..self.actions_per_piece];
        slots.fill(None);
        match &self.first_drops {
            Some(starts) => {
                moves.for_each(|one| slots[starts[one.placement.shape().index()] + one.placement.column()] = Some(one));
            }
            None => slots.iter_mut().zip(moves).for_each(|(slot, one)| *slot = Some(one)),
        }
    }

    /// The turns of only these games.
    pub(crate) fn only(&self, games: &[usize]) -> Self {
        Self {
            positions: games.iter().map(|&game| self.positions[game]).collect(),
            incoming: games.iter().map(|&game| self.incoming[game]).collect(),
            moves: games.iter().flat_map(|&game| self.moves(game)).copied().collect(),
            rules: self.rules.clone(),
            actions_per_piece: self.actions_per_piece,
            first_drops: self.first_drops.clone(),
        }
    }
}
