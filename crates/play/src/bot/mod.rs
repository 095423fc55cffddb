//! A player at work on one position at a time.

mod beam;
mod explain;
mod paths;
mod pulls;
mod styles;
mod tetrisai;

use linesmith_engine::{Evaluator, first_best, net_evaluator, weighted_sum};
use linesmith_sim::keys::{self, Falling};
use linesmith_sim::{Board, Move, Piece, Placement, Position, Stream};

pub use explain::{Explained, Explanation};
pub(crate) use paths::Line;
pub(crate) use styles::update_mode;

use crate::game::Mode;
use crate::{Backend, Game, Monitor, Player, Style};

/// A clear bonus is kept within this, so that a path's sum stays finite as an `f32`.
const LARGEST_BONUS: f64 = 1e30;
/// The positions that a search can expand in a few milliseconds.
const POSITIONS_BETWEEN_REPORTS: usize = 1024;

/// A [`Player`] with the memory that it needs to choose moves.
pub struct Bot {
    player: Player,
    pub(crate) backend: linesmith_engine::Backend,
    pub(crate) evaluator: Box<dyn Evaluator>,
    /// The clear bonus, at the evaluator's scale.
    bonus: f32,
    beam: beam::Beam,
    /// What may cut a long search short.
    monitor: Option<Monitor>,
}

impl Bot {
    /// Readies `player` on the default back end.
    pub fn new(player: &Player) -> Self {
        Self::on(player, Backend::default())
    }

    /// Readies `player` on `backend`.
    pub fn on(player: &Player, backend: Backend) -> Self {
        // The only place that knows which kind of evaluator a player has.
        let evaluator = match player.net() {
            Some(net) => net_evaluator(net, player.weights(), player.rules(), backend.0),
            None => weighted_sum(player.weights(), player.rules(), player.search.outlook(), backend.0),
        };
        Self {
            player: player.clone(),
            backend: backend.0,
            bonus: evaluator.scale().apply(player.search.clear_bonus).clamp(-LARGEST_BONUS, LARGEST_BONUS) as f32,
            evaluator,
            beam: beam::Beam::new(player.rules().size()),
            monitor: None,
        }
    }

    /// Lets `monitor` cut short a search that takes long. Such a move is not the best, but it is
    /// followed at once by a report, which then fails.
    pub(crate) fn watch(&mut self, monitor: &Monitor) {
        self.monitor = (self.moves_between_reports() == 1).then(|| monitor.clone());
    }

    /// Its player.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// The move for the current piece, or `None` if every move is fatal or the game is over.
    /// A player with `avoid_fatal` off may choose a fatal move. The game must be under the player's rules.
    ///
    /// Where hold is allowed and empty, this first puts the current piece in it, which costs
    /// nothing on the first move and gives a choice of two pieces from then on.
    pub fn choose(&mut self, game: &mut Game) -> Option<Move> {
        if game.supply().held().is_none() {
            game.hold();
        }
        self.decide(&game.position, &mut game.mode, &mut game.guesses)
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
        let mut scores = self.scores(board, placements);
        styles::rescore(&self.player, board, *cautious, placements, &mut scores);
        first_best(&scores).map(|index| placements[index])
    }

    /// The feature values and the score of every placement of `piece`.
    pub fn explain(&mut self, board: &Board, piece: Piece) -> Explanation {
        self.explain_placements(board, &self.placements(board, piece))
    }

    /// Each of its terms, or of its net's inputs, with how much it lifts `chosen` above the mean of the placements
    /// that are in the running. It is empty if `chosen` is not among those. Where a net's shortlist has one
    /// placement, the terms have made the choice.
    pub fn pulls(&mut self, board: &Board, chosen: Placement) -> Vec<(String, f64)> {
        let mut options = self.explain(board, chosen.shape().piece()).placements;
        options.retain(Explained::is_scored);
        let own = options.iter().find(|option| option.placement == chosen && option.is_in_the_running());
        own.map(|own| pulls::pulls(&self.player, self.backend, board, own, &options)).unwrap_or_default()
    }

    pub(crate) fn explain_placements(&mut self, board: &Board, placements: &[Placement]) -> Explanation {
        let scores = self.scores(board, placements);
        explain::explain(&self.player, &mut *self.evaluator, board, placements, &scores)
    }

    /// The placements of `piece` that the player considers, in the order that breaks ties.
    pub fn placements(&self, board: &Board, piece: Piece) -> Vec<Placement> {
        styles::placements(&self.player, board, piece)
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
        let search = &self.player.search;
        let positions_per_move = 1 + search.beam_width * (search.beam_depth - 1);
        (POSITIONS_BETWEEN_REPORTS / positions_per_move).max(1) as u64
    }

    /// The move for the position's current piece, or `None` if all are ruled out.
    pub(crate) fn decide(&mut self, position: &Position, mode: &mut Mode, guesses: &mut Stream) -> Option<Move> {
        position.current()?;
        styles::update_mode(&self.player, position.board(), &mut mode.cautious);
        mode.cautious = mode.forced.unwrap_or(mode.cautious);
        let turn = beam::Turn {
            player: &self.player,
            position,
            cautious: mode.cautious,
            bonus: self.bonus,
            monitor: self.monitor.as_ref(),
        };
        self.beam.search(&turn, &mut *self.evaluator, guesses)
    }

    /// The path that the player takes, and the best that starts with one of `firsts`.
    pub(crate) fn best_lines(
        &mut self,
        position: &Position,
        cautious: bool,
        firsts: &[Move],
        guesses: &mut Stream,
    ) -> [Option<Line>; 2] {
        let turn =
            beam::Turn { player: &self.player, position, cautious, bonus: self.bonus, monitor: self.monitor.as_ref() };
        self.beam.best_lines(&turn, &mut *self.evaluator, guesses, firsts)
    }

    /// The evaluator's scores with the whole clear bonus.
    #[doc(hidden)]
    pub fn scores(&mut self, board: &Board, placements: &[Placement]) -> Vec<f32> {
        let mut scores = Vec::new();
        self.evaluator.set_clear_bonus(self.bonus);
        self.evaluator.score_placements(board, placements, &mut scores);
        scores
    }
}
