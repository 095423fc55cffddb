//! A player at work on one position at a time.

mod beam;
mod explain;
mod styles;

use linesmith_features::vector::{Plan, scale};
use linesmith_sim::keys::{self, Falling};
use linesmith_sim::{Board, Moves, Piece, Placement, Stream};

pub use explain::{Explained, Explanation};

use crate::engine::{Engine, first_best};
use crate::game::Seat;
use crate::{Backend, Game, Move, Player, Style};

/// A [`Player`] with the memory that it needs to choose moves.
pub struct Bot {
    player: Player,
    pub(crate) backend: Backend,
    pub(crate) engine: Box<dyn Engine>,
    /// The clear bonus, scaled as the weights are.
    bonus: f32,
    beam: beam::Beam,
}

impl Bot {
    /// Readies `player` on the default back end.
    pub fn new(player: &Player) -> Self {
        Self::on(player, Backend::default())
    }

    /// Readies `player` on `backend`.
    pub fn on(player: &Player, backend: Backend) -> Self {
        let exponent = player.weights().exponent();
        Self {
            player: player.clone(),
            backend,
            engine: backend.engine(Plan::new(player.weights(), exponent), player.rules()),
            bonus: scale(player.search.clear_bonus, exponent).clamp(-1e30, 1e30) as f32,
            beam: beam::Beam::new(player.rules().size()),
        }
    }

    /// Its player.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// The move for the current piece, or `None` if every move is fatal or the game is over.
    /// The game must be under the player's rules.
    ///
    /// Where hold is allowed and empty, this first puts the current piece in it, which costs
    /// nothing on the first move and gives a choice of two pieces from then on.
    pub fn choose(&mut self, game: &mut Game) -> Option<Move> {
        if game.supply().held().is_none() {
            game.hold();
        }
        let piece = game.current()?;
        self.decide(&game.board, piece, &mut game.seat, game.may_hold, &mut game.guesses)
    }

    /// Plays `game` to its end.
    pub fn finish(&mut self, game: &mut Game) {
        while game.current().is_some() {
            let chosen = self.choose(game);
            game.play(chosen);
        }
    }

    /// The best of `placements` without looking ahead, for games that bring their own moves.
    /// `cautious` is a risk-taker's mode: start it false and pass it back on each move.
    pub fn pick(&mut self, board: &Board, placements: &[Placement], cautious: &mut bool) -> Option<Placement> {
        styles::update_mode(&self.player, board, cautious);
        let mut scores = Vec::new();
        self.engine.set_clear_bonus(self.bonus);
        self.engine.score(board, placements, &mut scores);
        styles::rescore(&self.player, board, *cautious, placements.iter().copied(), &mut scores);
        first_best(&scores).map(|index| placements[index])
    }

    /// The placements of `piece` that the player considers, in the order that breaks ties.
    pub fn placements(&self, board: &Board, piece: Piece) -> Vec<Placement> {
        placements(&self.player, board, piece)
    }

    /// The keys by which the player takes a piece to `target`, or `None` if it cannot.
    pub fn keys(&self, from: Falling, target: Placement, board: &Board) -> Option<Vec<keys::Key>> {
        let rules = self.player.rules();
        let plain = (self.player.style() == Style::NoTucks).then(|| keys::plain_paths(from, board, rules));
        let plain = plain.into_iter().flatten().find(|&(placement, _)| placement == target);
        plain.map(|(_, keys)| keys).or_else(|| keys::shortest_path(from, target, board, rules))
    }

    /// How many moves take a few milliseconds at most.
    pub(crate) fn moves_between_reports(&self) -> u64 {
        let search = self.player.search;
        (1024 / (search.width * (search.depth - 1) + 1)).max(1) as u64
    }

    pub(crate) fn decide(
        &mut self,
        board: &Board,
        piece: Piece,
        seat: &mut Seat,
        may_hold: bool,
        guesses: &mut Stream,
    ) -> Option<Move> {
        styles::update_mode(&self.player, board, &mut seat.cautious);
        seat.cautious = seat.forced.unwrap_or(seat.cautious);
        let turn = beam::Turn { player: &self.player, board, piece, seat: *seat, may_hold, bonus: self.bonus };
        self.beam.search(&turn, &mut *self.engine, guesses)
    }
}

fn placements(player: &Player, board: &Board, piece: Piece) -> Vec<Placement> {
    let rules = player.rules();
    match (rules.moves(), Falling::spawn(piece, board, rules)) {
        (Moves::Drop, _) => board.drops(piece, rules.size()).collect(),
        (_, None) => Vec::new(),
        (_, Some(start)) if player.style() == Style::NoTucks => {
            keys::plain_paths(start, board, rules).into_iter().map(|(placement, _)| placement).collect()
        }
        (_, Some(start)) => keys::reachable(start, board, rules),
    }
}
