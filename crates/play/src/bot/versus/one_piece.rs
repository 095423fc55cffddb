//! One piece's placements, outside a game: nothing is held or waits, there is no combo, and one T slot counts.

use linesmith_engine::{Branch, Child, Expander, FATAL, Scores};
use linesmith_sim::{Board, Chain, Incoming, Move, Placement, Rules};

const BRANCH: Branch = Branch { board: 0, chain: Chain::NONE, garbage: Incoming::NONE, held: None, slots: 1 };

/// Placements on a board, each with the strongest spin that reaches it.
pub(crate) struct OnePiece<'a> {
    board: &'a Board,
    rules: &'a Rules,
    pub(crate) moves: Vec<Move>,
}

impl<'a> OnePiece<'a> {
    pub(crate) fn new(board: &'a Board, placements: &[Placement], rules: &'a Rules) -> Self {
        let mut pieces: Vec<_> = placements.iter().map(|placement| placement.shape().piece()).collect();
        pieces.dedup();
        pieces.retain(|&piece| rules.spins().apply_to(piece));
        let spun: Vec<Move> = pieces.into_iter().flat_map(|piece| board.moves(piece, rules)).collect();
        let strongest = |&placement: &Placement| {
            let ways = spun.iter().filter(|other| other.placement == placement);
            Move::new(placement).spinning(ways.map(|way| way.spin).max().unwrap_or_default())
        };
        Self { board, rules, moves: placements.iter().map(strongest).collect() }
    }

    pub(crate) fn scores(&self, expander: &mut dyn Expander, bonus: f32) -> Vec<f32> {
        let mut scores = Scores::default();
        let children = self.children(expander);
        expander.score(&[*self.board], &[BRANCH], &children, bonus, &mut scores);
        self.spread(scores.of_the_move.iter().zip(scores.of_the_board).map(|(a, b)| a + b).collect(), FATAL)
    }

    pub(crate) fn term_values(&self, expander: &mut dyn Expander) -> Vec<Vec<f64>> {
        let children = self.children(expander);
        self.spread(expander.term_values(&[*self.board], &[BRANCH], &children), Vec::new())
    }

    fn survives(&self, chosen: &Move) -> bool {
        self.board.play(chosen.placement, self.rules).is_some()
    }

    fn children(&self, expander: &dyn Expander) -> Vec<Child> {
        self.moves
            .iter()
            .filter(|chosen| self.survives(chosen))
            .map(|&chosen| expander.child(chosen, self.board))
            .collect()
    }

    /// An answer for each move, from those for the ones that survive.
    fn spread<T: Clone>(&self, answers: Vec<T>, fatal: T) -> Vec<T> {
        let mut answers = answers.into_iter();
        let answer = |chosen| self.survives(chosen).then(|| answers.next()).flatten().unwrap_or_else(|| fatal.clone());
        self.moves.iter().map(answer).collect()
    }
}
