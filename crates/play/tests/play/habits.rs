//! `clear_rows`, `path_value` and `avoid_fatal`, against a search of grids that follows their written definitions.

use linesmith_engine::Backend;
use linesmith_features::Weights;
use linesmith_play::{Bot, DEFAULT_CAP, Game, Judge, Move, PathValue, Player, SearchSettings};
use linesmith_sim::{Board, Overflow, Piece, Placement, RuleSettings, Setup, Shape, Size};
use serde_json::{Value, json};

use crate::games::assert_measured_as_checked_games;
use crate::key;

/// The weights are whole, so every sum is exact and even ties must agree.
const FEATURES: [&str; 4] = ["aggregate_height", "rows_cleared", "holes", "bumpiness"];
const SOUND: [i32; 4] = [-5, 8, -4, -2];
/// These build towers, and so reach the top of any board.
const RECKLESS: [i32; 4] = [1, 3, 2, 1];

/// Rows from the floor, none of them empty.
#[derive(Clone)]
struct Grid {
    rows: Vec<Vec<bool>>,
    width: usize,
}

impl Grid {
    fn of(board: &Board, width: usize) -> Self {
        Self {
            rows: (0..board.max_height()).map(|y| (0..width).map(|x| board.is_filled(x, y)).collect()).collect(),
            width,
        }
    }

    fn is_filled(&self, x: usize, y: usize) -> bool {
        self.rows.get(y).is_some_and(|row| row[x])
    }

    /// The grid with the shape dropped in, and the row that it came to rest in.
    fn dropped(&self, shape: Shape, column: usize) -> (Self, usize) {
        let fits = |row: &usize| shape.cells().all(|(x, y)| !self.is_filled(column + x, row + y as usize));
        let row = (0..=self.rows.len()).rev().take_while(fits).last().unwrap();
        let mut grid = self.clone();
        grid.rows.resize(self.rows.len().max(row + shape.height() as usize), vec![false; self.width]);
        shape.cells().for_each(|(x, y)| grid.rows[row + y as usize][column + x] = true);
        (grid, row)
    }

    /// Holes count only in the `rows` of the board.
    fn score(&self, full_rows: usize, rows: usize, weights: [i32; 4]) -> i32 {
        let height = |x| (0..self.rows.len()).rfind(|&y| self.is_filled(x, y)).map_or(0, |y| y + 1);
        let heights: Vec<usize> = (0..self.width).map(height).collect();
        let holes = (0..self.width).map(|x| (0..heights[x].min(rows)).filter(|&y| !self.is_filled(x, y)).count()).sum();
        let bumpiness = heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
        let values = [heights.iter().sum(), full_rows, holes, bumpiness];
        values.iter().zip(weights).map(|(&value, weight)| value as i32 * weight).sum()
    }
}

#[derive(Clone)]
struct Path {
    value: i32,
    /// What its clears have scored.
    earned: i32,
    first: Option<Move>,
    grid: Grid,
    held: Option<Piece>,
}

/// `path` with one more drop, unless that is ruled out.
fn longer(player: &Player, weights: [i32; 4], path: &Path, shape: Shape, column: usize, hold: bool) -> Option<Path> {
    let search = player.search_settings();
    let (mut grid, row) = path.grid.dropped(shape, column);
    let full_rows = grid.rows.iter().filter(|row| !row.contains(&false)).count();
    let relief = if player.rules().overflow() == Overflow::ClearFirst { full_rows } else { 0 };
    let top = row + shape.height() as usize;
    let rows = player.rules().size().height() as usize;
    let is_fatal = top > rows + relief;
    let fills_a_row = grid.rows[row..top].iter().any(|row| !row.contains(&false));
    if (is_fatal && search.avoid_fatal != Some(false)) || (top > Size::MAX_HEIGHT as usize && !fills_a_row) {
        return None;
    }
    if search.clear_rows != Some(false) {
        grid.rows.retain(|row| row.contains(&false));
    }
    let so_far = match search.path_value {
        Some(PathValue::Last) => 0,
        Some(PathValue::Moves) => path.earned,
        _ => path.value,
    };
    let earned = path.earned + full_rows as i32 * weights[1];
    let placement = Placement::new(shape, column, row as u32);
    let first = path.first.or(Some(if hold { Move::holding(placement) } else { Move::new(placement) }));
    Some(Path { value: so_far + grid.score(full_rows, rows, weights), earned, first, grid, held: path.held })
}

fn plain_choice(player: &Player, weights: [i32; 4], game: &Game) -> Option<Move> {
    let width = player.rules().size().width();
    let grid = Grid::of(game.board(), width);
    let mut paths = vec![Path { value: 0, earned: 0, first: None, grid, held: game.supply().held() }];
    for current in game.current().into_iter().chain(game.supply().previews()) {
        let mut next = Vec::new();
        for path in paths.iter().filter(|path| path.grid.rows.len() <= Size::MAX_HEIGHT as usize) {
            let swapped = path.held.filter(|&held| held != current).map(|held| (held, true));
            for (piece, hold) in [(current, false)].into_iter().chain(swapped) {
                let path = Path { held: if hold { Some(current) } else { path.held }, ..path.clone() };
                for shape in piece.shapes() {
                    let columns = 0..=width - shape.width();
                    next.extend(columns.filter_map(|column| longer(player, weights, &path, shape, column, hold)));
                }
            }
        }
        if next.is_empty() {
            break;
        }
        next.sort_by_key(|path| -path.value);
        next.truncate(player.search_settings().beam_width.unwrap_or(usize::MAX));
        paths = next;
    }
    paths[0].first
}

/// The player under each of the twelve combinations of the three settings, the defaults first.
fn with_every_habit(weights: [i32; 4], rules: &Value, search: &Value) -> Vec<Player> {
    let weights =
        Weights::new(FEATURES.iter().zip(weights).map(|(name, w)| (name.parse().unwrap(), w.into()))).unwrap();
    let rules: RuleSettings = serde_json::from_value(rules.clone()).unwrap();
    let search: SearchSettings = serde_json::from_value(search.clone()).unwrap();
    let player = |bits: usize| {
        let search = search.clone().clear_rows(bits & 1 == 0).avoid_fatal(bits & 2 == 0);
        Player::from_layers(weights.clone(), &[(&rules, &search.path_value(PathValue::ALL[bits / 4]))]).unwrap()
    };
    (0..12).map(player).collect()
}

/// Plays `turns` moves on every back end, and returns how many of them were fatal.
fn assert_plays_as_the_plain_search(player: &Player, weights: [i32; 4], turns: u64) -> u32 {
    let mut setup = Setup::default();
    setup.held = player.rules().hold().then_some(Piece::T);
    let new_game = |turn| Game::set_up(&setup, player.rules(), key(1).child(turn)).unwrap();
    let mut bots: Vec<Bot> = Backend::available().into_iter().map(|backend| Bot::on(player, backend)).collect();
    let mut game = new_game(0);
    let mut fatal_moves = 0;
    for turn in 1..=turns {
        let expected = plain_choice(player, weights, &game);
        for bot in &mut bots {
            assert_eq!(bot.choose(&mut game.clone()), expected, "turn {turn} of {player:?}");
        }
        game.advance_or_resign(expected);
        if game.topped_out() {
            fatal_moves += u32::from(expected.is_some());
            game = new_game(turn);
        }
    }
    fatal_moves
}

#[test]
fn every_combination_plays_as_a_plain_search_does_on_every_back_end() {
    for (rules, search) in [
        (json!({"board": "5x5"}), json!({})),
        (json!({"board": "5x4", "overflow": "clear-first"}), json!({"lookahead": true})),
        (json!({"board": "6x5", "hold": true}), json!({"lookahead": true})),
        (json!({"board": "5x6", "preview": 3, "overflow": "clear-first"}), json!({"beam_width": 5, "beam_depth": 4})),
    ] {
        for player in with_every_habit(SOUND, &rules, &search) {
            let fatal_moves = assert_plays_as_the_plain_search(&player, SOUND, 150);
            let search = player.search_settings();
            // By the terms of its moves it plays too well to be sure to lose so soon.
            if search.path_value != Some(PathValue::Moves) || fatal_moves > 0 {
                assert_eq!(fatal_moves > 0, search.avoid_fatal == Some(false), "{player:?}");
            }
        }
    }
}

#[test]
fn a_path_ends_above_the_highest_board() {
    for board in ["16x28", "4x28", "4x22"] {
        let rules = json!({"board": board, "preview": 6, "overflow": "clear-first", "hold": true});
        for player in with_every_habit(RECKLESS, &rules, &json!({"beam_width": 3, "beam_depth": 7})) {
            assert_plays_as_the_plain_search(&player, RECKLESS, 25);
        }
    }
}

#[test]
fn the_deepest_beam_makes_legal_moves_by_keys_and_in_every_style() {
    for (rules, style) in [
        (json!({"board": "16x28", "moves": "keys", "hold": true}), "plain"),
        (json!({"board": "4x28", "kicks": "shifts", "overflow": "clear-first"}), "no-tucks"),
        (json!({"board": "4x4", "hold": true}), "risk-taker"),
    ] {
        let search = json!({"beam_width": 2, "beam_depth": 32, "style": style});
        for player in [SOUND, RECKLESS].iter().flat_map(|&weights| with_every_habit(weights, &rules, &search)) {
            let mut bot = Bot::new(&player);
            let mut game = Game::new(player.rules(), key(1));
            while let Some(chosen) = bot.choose(&mut game).filter(|_| game.placed() < 20) {
                game.advance(chosen).unwrap();
            }
            assert!(game.placed() > 0, "{player:?}");
        }
    }
}

#[test]
fn the_fast_path_equals_the_step_under_every_combination() {
    for rules in [json!({"board": "6x6"}), json!({"board": "5x5", "overflow": "clear-first", "pieces": "bag"})] {
        for player in with_every_habit(SOUND, &rules, &json!({})) {
            assert_measured_as_checked_games(&player, DEFAULT_CAP);
        }
    }
}

#[test]
fn the_estimate_agrees_with_whole_games() {
    let judge = Judge::default();
    for (rules, search) in [
        (json!({"board": "5x5"}), json!({})),
        (json!({"board": "5x5", "overflow": "clear-first", "pieces": "bag"}), json!({})),
        (json!({"board": "4x4"}), json!({"lookahead": true})),
    ] {
        let players = with_every_habit(SOUND, &rules, &search);
        let [usual, unusual] = [&players[0], &players[7]];
        let games = |player| judge.games(player, key(1), 5000, DEFAULT_CAP).unwrap().lines.unwrap().mean;
        let played = games(unusual);
        let estimated = judge.estimate(unusual, key(2), 0.02).unwrap().lines.unwrap().mean;
        assert!((estimated / played - 1.0).abs() < 0.06, "{estimated} and {played} under {rules}");
        assert!(games(usual) > 1.15 * played, "the settings must matter under {rules}");
    }
}

#[test]
fn a_fatal_placement_is_explained_and_chosen_only_if_it_is_not_avoided() {
    let players = with_every_habit(RECKLESS, &json!({"board": "4x4"}), &json!({}));
    let board = Board::parse("X...\nX...", players[0].rules().size()).unwrap();
    let avoiding = Bot::new(&players[0]).explain(&board, Piece::I);
    assert!(avoiding.placements[0].fatal && !avoiding.placements[0].is_scored());
    assert!(!avoiding.placements[avoiding.best.unwrap()].fatal);

    let mut bot = Bot::new(&players[2]);
    let tower = bot.explain(&board, Piece::I).placements.remove(0);
    assert_eq!((tower.fatal, tower.lines, tower.score, tower.values), (true, 0, 12.0, vec![6.0, 0.0, 0.0, 6.0]));
    let board = Board::parse("X...\nX...\nX...\nX...", players[0].rules().size()).unwrap();
    let explanation = bot.explain(&board, Piece::O);
    assert!(explanation.placements[explanation.best.unwrap()].fatal);
}
