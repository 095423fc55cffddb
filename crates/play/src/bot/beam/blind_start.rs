//! With a time to react, the search that starts a move before the preview is seen.

use linesmith_sim::{Piece, Position, Supply};

use super::Beam;
use crate::bot::memory::PlayerMemory;
use crate::bot::options::{Options, Scoring};
use crate::bot::reaction::{Rated, Start};
use crate::bot::unseen::{self, Prospect};

/// The most first moves after which every next piece is tried.
const FIRST_MOVES: usize = 12;
/// A deeper search goes on from the best of those, with this many moves of each next piece.
const DEEPER_FIRST_MOVES: usize = 6;
const SECOND_MOVES: usize = 2;

impl Beam {
    /// If the player needs time to react, starts each game's move without a look at its preview.
    pub(super) fn start_blindly(&mut self, scoring: &mut Scoring, roots: &[Position], minds: &[PlayerMemory]) {
        let player = scoring.player;
        if !player.takes_time_to_react() {
            return;
        }
        self.starts.resize_with(roots.len(), Start::default);
        self.start(roots.len());
        self.score(scoring, roots, minds, 0, Options::find_all);
        self.next.clear();
        for (game, memory) in minds.iter().enumerate() {
            self.list_steps(game);
            self.keep_best(usize::MAX, true);
            self.starts[game].steps.clone_from(&self.steps);
            self.steps.truncate(player.search.beam_width.min(FIRST_MOVES));
            self.take_steps(scoring, roots, 0, &mut memory.guesses.clone(), false);
        }
        self.try_every_piece_next(scoring, 1);
        let rate = |(number, path): (usize, usize)| {
            let after = |next| unseen::value_with(next, path, &self.layer, &self.options);
            Rated { number, after: std::array::from_fn(|next| Prospect::known(after(next))) }
        };
        let mut rated: Vec<Vec<Rated>> =
            self.layer.games.iter().map(|paths| paths.clone().enumerate().map(rate).collect()).collect();
        if player.averages() {
            self.look_a_piece_further(scoring, roots, minds, &mut rated);
        }
        for ((start, root), rated) in self.starts.iter_mut().zip(roots).zip(&rated) {
            start.choose(root, rated, player.rules());
        }
    }

    /// Keeps the best of each game's first moves, and rates them again with every third piece tried too.
    fn look_a_piece_further(
        &mut self,
        scoring: &mut Scoring,
        roots: &[Position],
        minds: &[PlayerMemory],
        rated: &mut [Vec<Rated>],
    ) {
        let rules = scoring.player.rules();
        // From here on, each first move with each next piece is a game of its own.
        self.next.clear();
        for ((rated, root), paths) in rated.iter_mut().zip(roots).zip(&self.layer.games) {
            let chances = root.current().map(|piece| Supply::chances_after(piece, rules)).unwrap_or_default();
            let prospect = |one: &Rated| Prospect::over(chances, |next| one.after[next]);
            rated.sort_by(|a, b| prospect(a).order(prospect(b)));
            rated.truncate(DEEPER_FIRST_MOVES);
            for (one, piece) in rated.iter().flat_map(|one| Piece::ALL.map(|piece| (one, piece))) {
                let mut position = self.layer.positions[paths.start + one.number];
                position.suppose_piece(Some(piece), rules);
                self.next.games.push(self.next.paths.len()..self.next.paths.len() + 1);
                self.next.positions.push(position);
                self.next.paths.push(self.layer.paths[paths.start + one.number]);
            }
        }
        std::mem::swap(&mut self.layer, &mut self.next);
        self.score(scoring, roots, minds, 1, Options::find_all);
        self.next.clear();
        for game in 0..self.layer.games.len() {
            self.list_steps(game);
            self.keep_best(SECOND_MOVES, false);
            // No piece is dealt, so nothing is guessed.
            self.take_steps(scoring, roots, 1, &mut minds[0].guesses.clone(), false);
        }
        self.try_every_piece_next(scoring, 2);
        let prospects = rated.iter_mut().flatten().flat_map(|one| one.after.iter_mut().zip(Piece::ALL));
        for ((prospect, next), paths) in prospects.zip(&self.layer.games) {
            *prospect = Prospect::of(Supply::chances_after(next, rules), |third| {
                let values =
                    paths.clone().filter_map(|path| unseen::value_with(third, path, &self.layer, &self.options));
                values.reduce(f32::max)
            });
        }
    }

    /// Goes on to the paths that have just been made, which are `depth` moves long, and tries every piece after them.
    fn try_every_piece_next(&mut self, scoring: &mut Scoring, depth: usize) {
        std::mem::swap(&mut self.layer, &mut self.next);
        scoring.move_scorer.set_clear_bonus(self.bonus_at(depth, scoring.player));
        unseen::try_every_piece(scoring, &self.layer, &mut self.options, &mut self.next.positions);
    }
}
