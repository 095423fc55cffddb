//! A bot that writes a log as a user's does.

use linesmith_engine::{AfterstateRules, Backend, weighted_sum};
use linesmith_features::{Formulas, Weights};
use linesmith_play::{Bot, Game, PathValue, Player, SearchSettings};
use linesmith_sim::{Board, Purpose, RuleSettings, Size, StreamKey};
use serde_json::{Value, json};

/// The four features that most hobby bots have.
pub const FOUR: [(&str, f64); 4] =
    [("aggregate_height", -0.510066), ("rows_cleared", 0.760666), ("holes", -0.35663), ("bumpiness", -0.184483)];

pub fn player(weights: &[(&str, f64)], rules: RuleSettings, search: SearchSettings) -> Player {
    let weights = Weights::named(&crate::named(weights), &Formulas::default()).unwrap();
    Player::from_layers(weights, &[(&rules, &search)]).unwrap()
}

pub fn on(board: &str) -> RuleSettings {
    RuleSettings::default().board(board.parse().unwrap())
}

pub fn four_features() -> Player {
    player(&FOUR, on("10x8"), SearchSettings::default())
}

/// Rows of 0 and 1, top first.
pub fn cells(board: &Board, size: Size) -> Vec<Vec<u8>> {
    let row = |y| (0..size.width()).map(|x| u8::from(board.is_filled(x, y))).collect();
    (0..size.height()).rev().map(row).collect()
}

/// A grid that is quicker to write and to read than lists.
pub fn as_text(rows: Vec<Vec<u8>>) -> Value {
    rows.into_iter().map(|row| row.into_iter().map(|cell| char::from(b'0' + cell)).collect::<String>()).collect()
}

/// The logged score, from the turn, the board that is scored and the player's sum.
pub type Score<'a> = &'a dyn Fn(usize, &Board, f64) -> f64;

pub struct Logging<'a> {
    pub turns: usize,
    /// Options are logged on one turn in this many.
    pub one_in: usize,
    pub most_options: usize,
    pub seed: u64,
    pub grid: &'a dyn Fn(Vec<Vec<u8>>) -> Value,
    pub score: Score<'a>,
}

impl Default for Logging<'_> {
    fn default() -> Self {
        Self {
            turns: 200,
            one_in: 5,
            most_options: 20_000,
            seed: 1,
            grid: &|rows| json!(rows),
            score: &|_, _, sum| sum,
        }
    }
}

impl Logging<'_> {
    pub fn log(&self, player: &Player) -> String {
        let (rules, search) = (player.rules(), player.search_settings());
        let (size, clears_rows) = (rules.size(), search.clear_rows != Some(false));
        let afterstates = AfterstateRules { clears_rows, avoids_fatal: false };
        let mut measurer = weighted_sum(player.weights(), rules, afterstates, Backend::default());
        let mut bot = Bot::new(player);
        let key = StreamKey::new(self.seed, Purpose::Evaluation);
        let mut game = Game::new(rules, key);
        let mut lines = Vec::new();
        let mut options = 0;
        for turn in 0..self.turns {
            if game.current().is_none() {
                game = Game::new(rules, key.child(turn as u64));
            }
            let board = *game.board();
            lines.push(json!({"rows": (self.grid)(cells(&board, size))}));
            let mut scored = |board: &Board, piece| {
                let mut placements = bot.placements(board, piece);
                placements.retain(|at| at.row() + at.shape().height() <= size.height());
                let values = measurer.term_values(board, &placements);
                let sums = |values: Vec<f64>| {
                    let terms = || player.weights().iter().zip(&values);
                    let of_the_move = terms().filter(|((term, _), _)| term.reads_the_move());
                    (
                        terms().map(|((_, weight), value)| weight * value).sum::<f64>(),
                        of_the_move.map(|((_, weight), value)| weight * value).sum::<f64>(),
                    )
                };
                let boards = placements.into_iter().map(|at| board.suppose(at, rules, clears_rows));
                boards.zip(values.into_iter().map(sums)).collect::<Vec<_>>()
            };
            let pieces = [game.current(), game.supply().held()].into_iter().flatten();
            let pieces = pieces.filter(|_| turn % self.one_in == 0 && options < self.most_options);
            let mut all = Vec::new();
            for (after, (sum, of_the_move)) in pieces.flat_map(|piece| scored(&board, piece)).collect::<Vec<_>>() {
                let next = game.supply().previews().next().filter(|_| search.lookahead.is_some());
                if next.is_none() || search.path_value.is_none() {
                    all.push((after, sum));
                }
                let carried = if search.path_value == Some(PathValue::Moves) { of_the_move } else { 0.0 };
                all.extend(
                    next.into_iter()
                        .flat_map(|next| scored(&after, next))
                        .map(|(last, (sum, _))| (last, carried + sum)),
                );
            }
            options += all.len();
            let line = |(after, sum): (Board, f64)| json!({"option": (self.grid)(cells(&after, size)), "score": (self.score)(turn, &after, sum)});
            lines.extend(all.into_iter().map(line));
            let chosen = bot.choose(&mut game);
            game.advance_or_resign(chosen);
        }
        lines.iter().map(|line| format!("{line}\n")).collect()
    }
}
