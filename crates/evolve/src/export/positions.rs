//! The positions that a port of a player checks itself against.

use linesmith_play::{Bot, Explained, Game, Move, Player};
use linesmith_sim::{Board, Piece, Purpose, Rules, Size, Stream, StreamKey};
use serde_json::{Map, Value, json};

/// The positions that are taken from a game, and the most turns that are played to find them.
const PLAYED_POSITIONS: usize = 5;
const MOST_TURNS: u64 = 400;
/// After this many turns a position that clears no row will do.
const PATIENCE: u64 = 300;
/// One move in this many is random, so that the positions have holes and wells.
const RANDOM_ONE_IN: usize = 3;

/// The most boards that are made up in search of a second value for every feature.
const MOST_MADE_UP: usize = 4000;
/// Generated code has no hand-written features to catch out, and a slow formula that never stirs should not hold it up.
const MOST_MADE_UP_FOR_CODE: usize = 100;
/// Such a board's columns differ by up to one of these, and one cell in one of those is a hole.
const ROUGHNESS: [usize; 4] = [1, 3, 6, Size::MAX_HEIGHT as usize];
const HOLE_ONE_IN: [usize; 3] = [4, 20, 1000];

struct Position {
    board: Board,
    best: Explained,
}

/// Positions with the best move in each, for the plain weights under the reference rules, on the player's board.
/// Each weighted feature takes at least two values in them, so that a port cannot pass with a constant.
fn positions(player: &Player, most_made_up: usize) -> Vec<Position> {
    let size = player.rules().size();
    let Ok(plain) = Player::new(player.weights().clone(), Rules::reference(size)) else { return Vec::new() };
    let mut bot = Bot::new(&plain);
    let mut positions = from_a_game(&mut bot);
    add_second_values(&mut bot, &mut positions, most_made_up);
    positions
}

/// The boards and the pieces of such positions, for generated code.
pub(super) fn test_boards(player: &Player) -> Vec<(Board, Piece)> {
    let positions = positions(player, MOST_MADE_UP_FOR_CODE);
    positions.iter().map(|position| (position.board, position.best.placement.shape().piece())).collect()
}

/// Those positions as the JSON export has them.
pub(super) fn test_positions(player: &Player) -> Vec<Value> {
    let size = player.rules().size();
    let as_json = |Position { board, best }: &Position| {
        let names = player.weights().iter().map(|(term, _)| term.to_string());
        json!({
            "rows": board.rows(size),
            "piece": best.placement.shape().piece().to_string(),
            "shape": best.placement.shape().to_string(),
            "column": best.placement.column(),
            "lines": best.lines,
            "features": names.zip(best.values.iter().map(|&value| value.into())).collect::<Map<_, _>>(),
        })
    };
    positions(player, MOST_MADE_UP).iter().map(as_json).collect()
}

fn from_a_game(bot: &mut Bot) -> Vec<Position> {
    let rules = bot.player().rules().clone();
    let key = StreamKey::new(1, Purpose::Survey);
    let mut stream = key.stream();
    let mut game = Game::new(&rules, key);
    let mut positions = Vec::new();
    for turn in 0..MOST_TURNS {
        let Some(piece) = game.current() else {
            game = Game::new(&rules, key.child(turn));
            continue;
        };
        let explanation = bot.explain(game.board(), piece);
        let best = explanation.best.map(|best| &explanation.placements[best]);
        // Each is higher than the last, and every other one clears a row if the player ever does.
        let high_enough = game.board().max_height() as usize * (PLAYED_POSITIONS + 1)
            > positions.len() * rules.size().height() as usize;
        if let Some(best) =
            best.filter(|best| high_enough && (positions.len() % 2 == 0 || best.lines > 0 || turn > PATIENCE))
        {
            positions.push(Position { board: *game.board(), best: best.clone() });
        }
        if positions.len() == PLAYED_POSITIONS {
            break;
        }
        let random = explanation.placements.get(stream.below(RANDOM_ONE_IN * explanation.placements.len()));
        game.play(random.or(best).map(|chosen| Move::new(chosen.placement)));
    }
    positions
}

/// A good player's own games never reach the boards on which some features stir, so these are made up.
fn add_second_values(bot: &mut Bot, positions: &mut Vec<Position>, most_made_up: usize) {
    let size = bot.player().rules().size();
    let Some(first) = positions.first().map(|position| position.best.values.clone()) else { return };
    let is_weighted: Vec<bool> = bot.player().weights().iter().map(|(_, weight)| weight != 0.0).collect();
    let mut constant: Vec<usize> = (0..first.len()).filter(|&term| is_weighted[term]).collect();
    constant.retain(|&term| positions.iter().all(|position| position.best.values[term] == first[term]));

    let mut stream = StreamKey::new(2, Purpose::Survey).stream();
    for _ in 0..most_made_up {
        if constant.is_empty() {
            break;
        }
        let board = made_up_board(size, &mut stream);
        let mut explanation = bot.explain(&board, Piece::ALL[stream.below(Piece::ALL.len())]);
        let Some(best) = explanation.best.map(|best| explanation.placements.swap_remove(best)) else { continue };
        let before = constant.len();
        constant.retain(|&term| best.values[term] == first[term]);
        if constant.len() < before {
            positions.push(Position { board, best });
        }
    }
}

/// A stack of any height and roughness, with one column lower than the rest and no full row.
fn made_up_board(size: Size, stream: &mut Stream) -> Board {
    let height = size.height() as usize;
    let level = stream.below(height + 1);
    let roughness = ROUGHNESS[stream.below(ROUGHNESS.len())];
    let hole_one_in = HOLE_ONE_IN[stream.below(HOLE_ONE_IN.len())];
    let mut heights: Vec<usize> = (0..size.width()).map(|_| level - stream.below(roughness.min(level + 1))).collect();
    let well = stream.below(size.width());
    heights[well] = stream.below(heights[well] + 1);
    let row = |y: usize| {
        let mut cells: Vec<bool> = heights.iter().map(|&top| y < top && stream.below(hole_one_in) > 0).collect();
        cells[well] &= cells.contains(&false);
        cells.into_iter().map(|is_filled| if is_filled { 'X' } else { '.' }).collect::<String>()
    };
    let rows: Vec<String> = (0..height).rev().map(row).collect();
    Board::parse(&rows.join("\n"), size).unwrap_or_default()
}
