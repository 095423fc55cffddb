//! The positions that a port of a player checks itself against.

use linesmith_features::{Term, Weights};
use linesmith_play::{Bot, Explained, Game, Move, Player};
use linesmith_sim::{Board, Piece, Placement, Purpose, Rules, Size, Stream, StreamKey};
use serde_json::{Map, Value, json};

/// The positions that are taken from a game.
const PLAYED_POSITIONS: usize = 5;
/// One move in this many is random, so that the positions have holes and wells.
const RANDOM_ONE_IN: usize = 3;

/// The most boards that are made up in search of a second value for every feature.
const MOST_MADE_UP: usize = 4000;
/// Generated code has no hand-written features to catch out.
const MOST_MADE_UP_FOR_CODE: usize = 100;
/// A user's formula may be very slow. It is sought on this many made-up boards, and helps to choose a move on as many.
const MOST_MADE_UP_FOR_FORMULAS: usize = 100;
/// A made-up board's columns differ by up to one of these, and one cell in one of those is a hole.
const ROUGHNESS: [usize; 4] = [1, 3, 6, Size::MAX_HEIGHT as usize];
const HOLE_ONE_IN: [usize; 3] = [4, 20, 1000];
/// Once only features that are computed from formulas are left, one board in this many forces the move.
const NOTCHED_ONE_IN: usize = 4;

/// How long the game goes on.
struct Turns {
    most: u64,
    /// After this many a position that clears no row will do.
    patience: u64,
}

const TURNS: Turns = Turns { most: 400, patience: 300 };
const TURNS_FOR_FORMULAS: Turns = Turns { most: 120, patience: 40 };

struct Position {
    board: Board,
    best: Explained,
}

/// Positions with the best move in each, for the plain weights under the reference rules, on the player's board.
/// They give each weighted feature a second value if one is found, so that a port cannot pass with a constant.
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
    let turns = if has_users_formulas(bot) { TURNS_FOR_FORMULAS } else { TURNS };
    for turn in 0..turns.most {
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
            best.filter(|best| high_enough && (positions.len() % 2 == 0 || best.lines > 0 || turn > turns.patience))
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

fn is_users(term: Term) -> bool {
    term.factors().any(|feature| feature.is_user_defined())
}

fn has_users_formulas(bot: &Bot) -> bool {
    bot.player().weights().iter().any(|(term, _)| is_users(term))
}

/// A good player's own games never reach the boards on which some features stir, so these are made up.
/// Returns on how many boards the whole player was asked.
fn add_second_values(bot: &mut Bot, positions: &mut Vec<Position>, most_made_up: usize) -> usize {
    let rules = bot.player().rules().clone();
    let Some(first) = positions.first().map(|position| position.best.values.clone()) else { return 0 };
    let weights: Vec<(Term, f64)> = bot.player().weights().iter().collect();
    let mut constant: Vec<usize> = (0..first.len()).filter(|&term| weights[term].1 != 0.0).collect();
    constant.retain(|&term| positions.iter().all(|position| position.best.values[term] == first[term]));

    let may_be_slow = has_users_formulas(bot);
    let mut scout = Scout::default();
    let mut asked = 0;
    let mut stream = StreamKey::new(2, Purpose::Survey).stream();
    for made_up in 0..most_made_up {
        if made_up == MOST_MADE_UP_FOR_FORMULAS {
            constant.retain(|&term| !is_users(weights[term].0));
        }
        if constant.is_empty() || (may_be_slow && asked == MOST_MADE_UP_FOR_FORMULAS) {
            break;
        }
        let mut board = made_up_board(rules.size(), &mut stream);
        let piece = Piece::ALL[stream.below(Piece::ALL.len())];
        if made_up % NOTCHED_ONE_IN == 0 && constant.iter().all(|&term| !weights[term].0.is_tuned()) {
            board = notched_board(rules.size(), piece, &mut stream);
        }
        let sought: Vec<(Term, f64)> = constant.iter().map(|&term| (weights[term].0, first[term])).collect();
        if may_be_slow && !scout.finds_another_value(&sought, &rules, &board, piece) {
            continue;
        }
        asked += 1;
        let mut explanation = bot.explain(&board, piece);
        let Some(best) = explanation.best.map(|best| explanation.placements.swap_remove(best)) else { continue };
        let before = constant.len();
        constant.retain(|&term| best.values[term] == first[term]);
        if constant.len() < before {
            positions.push(Position { board, best });
        }
    }
    asked
}

/// A player of only the terms that are still constant. Where no placement stirs them, the best one does not.
#[derive(Default)]
struct Scout {
    bot: Option<Bot>,
}

impl Scout {
    /// `sought` has each term with its one value so far, in the player's order. It only ever shrinks.
    fn finds_another_value(&mut self, sought: &[(Term, f64)], rules: &Rules, board: &Board, piece: Piece) -> bool {
        if self.bot.as_ref().is_none_or(|bot| bot.player().weights().iter().len() != sought.len()) {
            let weights = Weights::new(sought.iter().map(|&(term, _)| (term, 1.0))).ok();
            let player = weights.and_then(|weights| Player::new(weights, rules.clone()).ok());
            self.bot = player.as_ref().map(Bot::new);
        }
        let Some(bot) = &mut self.bot else { return true };
        let stirs = |placed: &Explained| placed.values.iter().zip(sought).any(|(value, (_, first))| value != first);
        bot.explain(board, piece).placements.iter().any(stirs)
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

/// A stack up to the top row with a notch for `piece`, so that even a player that shuns a clear must make it.
fn notched_board(size: Size, piece: Piece, stream: &mut Stream) -> Board {
    let drops: Vec<Placement> = Board::EMPTY.drops(piece, size).collect();
    let notch = drops[stream.below(drops.len())];
    let rows_below = size.height().saturating_sub(notch.shape().height());
    let mut columns = [0; Size::MAX_WIDTH];
    columns[..size.width()].fill(size.full_column());
    for (x, y) in notch.cells() {
        columns[x] &= (1 << (rows_below + y)) - 1;
    }
    for y in 0..rows_below {
        columns[stream.below(size.width())] &= !(1 << y);
    }
    Board::from_columns(columns)
}

#[cfg(test)]
mod tests {
    use linesmith_features::Formulas;

    use super::*;

    /// The positions for these weights and one formula, and the made-up boards on which the whole player was asked.
    fn search(formula: &str, weights: &[(&str, f64)]) -> (Vec<Position>, usize) {
        let formulas = Formulas::new(&[("mine".to_owned(), formula.to_owned())]).unwrap();
        let weights = Weights::new(weights.iter().map(|&(name, weight)| (formulas.term(name).unwrap(), weight)));
        let mut bot = Bot::new(&Player::new(weights.unwrap(), Rules::default()).unwrap());
        let mut positions = from_a_game(&mut bot);
        let asked = add_second_values(&mut bot, &mut positions, MOST_MADE_UP);
        (positions, asked)
    }

    #[test]
    fn a_formula_that_never_stirs_costs_no_more_moves_of_the_whole_player() {
        let (positions, asked) = search("max(h) > 99", &[("mine", -1.0), ("holes", -4.0), ("landing_height", -1.0)]);
        assert_eq!(asked, 0);
        assert!(positions.len() >= 3);
    }

    #[test]
    fn a_player_with_a_formula_is_asked_on_few_boards_for_a_value_that_it_shuns() {
        let (_, asked) = search("holes", &[("mine", -1.0), ("landing_height", -1.0), ("rows_cleared", -1000.0)]);
        assert!((1..=MOST_MADE_UP_FOR_FORMULAS).contains(&asked), "{asked}");
    }

    #[test]
    fn a_formula_that_stirs_only_on_a_high_board_gets_its_second_value() {
        let (positions, _) = search("max(h) > 18", &[("mine", -1.0), ("holes", -4.0), ("landing_height", -1.0)]);
        for term in 0..3 {
            assert!(positions.iter().any(|position| position.best.values[term] != positions[0].best.values[term]));
        }
    }
}
