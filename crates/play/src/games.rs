//! Many games that are stepped together, by actions that the caller chooses.

use std::sync::Arc;

use linesmith_engine::Backend;
use linesmith_sim::StreamKey;

use crate::turns::Turns;
use crate::{Bot, Game, Player};

/// What one step did to one game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The rows cleared.
    pub lines: u32,
    /// What the move added to the game's [score](Game::score).
    pub reward: u32,
    /// Whether the game is lost, as it is once its next piece has no legal move.
    pub is_lost: bool,
    /// Whether it is lost, or has reached a limit.
    pub is_over: bool,
}

/// Games under one player's rules, which show that player's terms for each legal move.
///
/// They start on the pieces of a [`Judge`](crate::Judge)'s first games under the same key. The pieces of a game that
/// is started again depend only on its place, and on how often that has started.
pub struct Games {
    bot: Bot,
    key: StreamKey,
    cap: u64,
    games: Vec<Game>,
    /// For each place, the number of its game.
    numbers: Vec<u64>,
    turns: Arc<Turns>,
    pieces: u64,
}

impl Clone for Games {
    fn clone(&self) -> Self {
        Self {
            bot: Bot::on(self.bot.player(), self.bot.backend),
            games: self.games.clone(),
            numbers: self.numbers.clone(),
            turns: self.turns.clone(),
            ..*self
        }
    }
}

impl Games {
    /// `count` new games, each of at most `cap` pieces.
    pub fn new(player: &Player, backend: Backend, count: usize, key: StreamKey, cap: u64) -> Self {
        let game = Game::new(player.rules(), key);
        let turns = Turns::new(player.rules(), vec![game.position; count], vec![0; count]);
        let (bot, games) = (Bot::on(player, backend), vec![game; count]);
        let mut all = Self { bot, key, cap, games, numbers: Vec::new(), turns: turns.into(), pieces: 0 };
        all.reset(key);
        all
    }

    /// The player whose rules and terms they have.
    pub fn player(&self) -> &Player {
        self.bot.player()
    }

    /// The games.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// How they stand, with their legal moves. A clone stays as it is when they go on.
    pub fn turns(&self) -> &Arc<Turns> {
        &self.turns
    }

    /// The moves that have been made in all.
    pub fn pieces(&self) -> u64 {
        self.pieces
    }

    /// Sets the terms' values of each legal action, in a table with a row for every action of every game.
    /// The other rows stay as they are.
    pub fn tabulate(&mut self, table: &mut [f32]) {
        self.bot.tabulate(&self.turns, table);
    }

    /// Whether a game is lost, or has reached a limit.
    pub fn is_over(&self, game: usize) -> bool {
        self.games[game].current().is_none() || self.games[game].placed() >= self.cap
    }

    /// Makes each game's move. An action that is not legal loses its game, and a game that is over stays as it is.
    ///
    /// # Panics
    /// Unless there is an action for each game.
    pub fn step(&mut self, actions: &[usize]) -> Vec<Step> {
        assert_eq!(actions.len(), self.games.len());
        let mut steps = vec![Step::default(); actions.len()];
        let playing: Vec<usize> = (0..actions.len()).filter(|&game| !self.is_over(game)).collect();
        for &index in &playing {
            let game = &mut self.games[index];
            let (lines, score) = (game.lines(), game.score());
            game.advance_or_resign(self.turns.move_of(index, actions[index]));
            steps[index].lines = (game.lines() - lines) as u32;
            steps[index].reward = (game.score() - score) as u32;
        }
        self.pieces += playing.len() as u64;
        self.list(&playing);
        for (index, step) in steps.iter_mut().enumerate() {
            step.is_lost = self.games[index].topped_out();
            step.is_over = self.is_over(index);
        }
        steps
    }

    /// Starts a new game in each of these places.
    pub fn restart(&mut self, places: &[usize]) {
        places.iter().for_each(|&place| self.numbers[place] += self.games.len() as u64);
        self.start(places);
    }

    /// Starts all the games afresh, on the pieces of `key`.
    pub fn reset(&mut self, key: StreamKey) {
        self.key = key;
        self.numbers = (0..self.games.len() as u64).collect();
        self.start(&Vec::from_iter(0..self.games.len()));
    }

    fn start(&mut self, places: &[usize]) {
        for &place in places {
            let mut game = Game::new(self.bot.player().rules(), self.key.child(self.numbers[place]));
            Bot::fill_an_empty_hold(&mut game.position, &game.rules, &mut game.pieces);
            self.games[place] = game;
        }
        self.list(places);
    }

    /// Lists the moves of these games, and gives up those that have none.
    fn list(&mut self, places: &[usize]) {
        if places.is_empty() {
            return;
        }
        let turns = Arc::make_mut(&mut self.turns);
        for &place in places {
            turns.positions[place] = self.games[place].position;
            turns.incoming[place] = self.games[place].incoming();
        }
        self.bot.list(turns, places);
        for &place in places {
            if !turns.has_a_move(place) && self.games[place].placed() < self.cap {
                self.games[place].advance_or_resign(None);
            }
        }
    }
}
