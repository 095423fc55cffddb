//! The positions that a port of a player checks itself against.

use linesmith_features::syntax::OfTheStage;
use linesmith_features::{Term, Weights};
use linesmith_play::{Bot, Explained, Game, Move, Player};
use linesmith_sim::{Board, Moves, Overflow, Piece, Purpose, RuleSettings, Rules, StreamKey};
use serde_json::{Map, Value, json};

use super::made_up::{made_up_board, notched_board};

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
/// Once only features that are computed from formulas are left, one board in this many forces the move.
const NOTCHED_ONE_IN: usize = 4;
/// A level at which the walls are often out of reach.
const FAST_LEVEL: u32 = 19;
/// Lines left at which any clear ends a game, and at which none does.
const FEW_LINES: [u64; 2] = [1, 5];

/// How long the game goes on.
struct Turns {
    most: u64,
    /// After this many a position that clears no row will do.
    patience: u64,
}

const TURNS: Turns = Turns { most: 400, patience: 300 };
const TURNS_FOR_FORMULAS: Turns = Turns { most: 120, patience: 40 };

pub(super) struct Position {
    pub(super) board: Board,
    pub(super) best: Explained,
}

impl Position {
    pub(super) fn as_json(&self, player: &Player) -> Value {
        let Self { board, best } = self;
        let names = player.weights().iter().map(|(term, _)| term.to_string());
        json!({
            "rows": board.rows(player.rules().size()),
            "piece": best.placement.shape().piece().to_string(),
            "shape": best.placement.shape().to_string(),
            "column": best.placement.column(),
            "lines": best.lines,
            "features": names.zip(best.values.iter().map(|&value| value.into())).collect::<Map<_, _>>(),
        })
    }
}

/// Positions with the best move in each, for the plain weights under `rules`.
/// They give each weighted feature a second value if one is found, so that a port cannot pass with a constant.
fn positions(player: &Player, rules: Rules, most_made_up: usize) -> Vec<Position> {
    let Ok(plain) = Player::new(player.weights().clone(), rules) else { return Vec::new() };
    let mut bot = Bot::new(&plain);
    let mut positions = from_a_game(&mut bot);
    add_second_values(&mut bot, &mut positions, most_made_up);
    positions
}

/// The papers' rules on the player's board.
fn reference(player: &Player) -> Rules {
    Rules::reference(player.rules().size())
}

/// The boards and the pieces of such positions, for generated code.
pub(super) fn test_boards(player: &Player) -> Vec<(Board, Piece)> {
    let positions = positions(player, reference(player), MOST_MADE_UP_FOR_CODE);
    positions.iter().map(|position| (position.board, position.best.placement.shape().piece())).collect()
}

/// Those positions as the JSON export has them.
pub(super) fn test_positions(player: &Player) -> Vec<Value> {
    positions(player, reference(player), MOST_MADE_UP).iter().map(|position| position.as_json(player)).collect()
}

/// More of them at a fast level, if the player's features read the stage. If they read the lines that are left, some
/// are near the end of a game.
pub(super) fn test_positions_at_a_level(player: &Player) -> Option<Vec<Value>> {
    let weights = Some(player.weights()).filter(|weights| weights.reads_the_stage())?;
    let limits = FEW_LINES.into_iter().filter(|_| weights.reads_the_lines_left()).map(Some);
    let mut all = Vec::new();
    for limit in [None].into_iter().chain(limits) {
        let mut fast = RuleSettings::default().moves(Moves::Taps).overflow(Overflow::Fatal).level(FAST_LEVEL);
        fast.lines = limit;
        let rules = fast.apply(&reference(player)).ok()?;
        for position in positions(player, rules.clone(), MOST_MADE_UP_FOR_CODE) {
            let mut value = position.as_json(player);
            value["row"] = position.best.placement.row().into();
            for known in OfTheStage::ALL {
                value[known.name()] = known.at(rules.stage_after(0), &rules).into();
            }
            all.push(value);
        }
    }
    Some(all)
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
        game.advance_or_resign(random.or(best).map(|chosen| Move::new(chosen.placement)));
    }
    positions
}

fn is_users(term: &Term) -> bool {
    term.factors().any(|feature| feature.is_user_defined())
}

fn has_users_formulas(bot: &Bot) -> bool {
    bot.player().weights().terms().any(is_users)
}

/// A good player's own games never reach the boards on which some features stir, so these are made up.
/// Returns on how many boards the whole player was asked.
fn add_second_values(bot: &mut Bot, positions: &mut Vec<Position>, most_made_up: usize) -> usize {
    let rules = bot.player().rules().clone();
    let Some(first) = positions.first().map(|position| position.best.values.clone()) else { return 0 };
    let weights: Vec<(Term, f64)> = bot.player().weights().iter().collect();
    let mut constant: Vec<usize> = (0..first.len()).filter(|&term| weights[term].1 != 0.0).collect();
    constant.retain(|&term| positions.iter().all(|position| position.best.values[term] == first[term]));

    // What only the Guideline's game knows is 0 under these rules.
    constant.retain(|&term| !weights[term].0.factors().any(|feature| feature.parsed().reads_a_versus_value()));
    let may_be_slow = has_users_formulas(bot);
    let mut scout = Scout::default();
    let mut asked = 0;
    let mut stream = StreamKey::new(2, Purpose::Survey).stream();
    for made_up in 0..most_made_up {
        if made_up == MOST_MADE_UP_FOR_FORMULAS {
            constant.retain(|&term| !is_users(&weights[term].0));
        }
        if constant.is_empty() || (may_be_slow && asked == MOST_MADE_UP_FOR_FORMULAS) {
            break;
        }
        let mut board = made_up_board(rules.size(), &mut stream);
        let piece = Piece::ALL[stream.below(Piece::ALL.len())];
        if made_up % NOTCHED_ONE_IN == 0 && constant.iter().all(|&term| !weights[term].0.is_tuned()) {
            board = notched_board(rules.size(), piece, &mut stream);
        }
        let sought: Vec<(Term, f64)> = constant.iter().map(|&term| (weights[term].0.clone(), first[term])).collect();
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
            let weights = Weights::new(sought.iter().map(|(term, _)| (term.clone(), 1.0))).ok();
            let player = weights.and_then(|weights| Player::new(weights, rules.clone()).ok());
            self.bot = player.as_ref().map(Bot::new);
        }
        let Some(bot) = &mut self.bot else { return true };
        let stirs = |placed: &Explained| placed.values.iter().zip(sought).any(|(value, (_, first))| value != first);
        bot.explain(board, piece).placements.iter().any(stirs)
    }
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
