//! Games, bots and back ends.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use linesmith_play::{Backend, Bot, Error, Explained, Explanation, Game, Move, Player};
use linesmith_sim::keys::{Falling, Key};
use linesmith_sim::{Board, Piece, Placement, Rules, StreamKey, Supply};

use super::{dellacherie, key};

implements!(Game, Explanation, Explained: Debug + Clone + Send + Sync);
implements!(Explanation, Explained: PartialEq);
implements!(Move, Backend: Debug + Copy + Eq + Send + Sync);
implements!(Backend: Default + Display + FromStr<Err = Error>);
implements!(Bot: Send + 'static);

const _: fn(Placement) -> Move = Move::new;
fields!(Move { hold: bool, placement: Placement });

const _: fn(&Rules, StreamKey) -> Game = Game::new;
const _: fn(&Game) -> &Rules = Game::rules;
const _: fn(&Game) -> &Board = Game::board;
const _: fn(&Game) -> Option<Piece> = Game::current;
const _: fn(&Game) -> &Supply = Game::supply;
const _: [fn(&Game) -> u64; 3] = [Game::placed, Game::lines, Game::points];
const _: fn(&Game) -> [u64; 4] = Game::clears;
const _: [fn(&Game) -> bool; 2] = [Game::topped_out, Game::is_cautious];
const _: fn(&mut Game, Option<bool>) = Game::force_cautious;
const _: fn(&mut Game) -> bool = Game::hold;
const _: fn(&mut Game, Option<Move>) -> Option<u32> = Game::play;

const _: fn(&Player) -> Bot = Bot::new;
const _: fn(&Player, Backend) -> Bot = Bot::on;
const _: fn(&Bot) -> &Player = Bot::player;
const _: fn(&mut Bot, &mut Game) -> Option<Move> = Bot::choose;
const _: fn(&mut Bot, &mut Game) = Bot::finish;
const _: fn(&mut Bot, &Board, &[Placement], &mut bool) -> Option<Placement> = Bot::pick;
const _: fn(&Bot, &Board, Piece) -> Vec<Placement> = Bot::placements;
const _: fn(&Bot, Falling, Placement, &Board) -> Option<Vec<Key>> = Bot::keys;
const _: fn(&mut Bot, &Board, Piece) -> Explanation = Bot::explain;
fields!(Explanation { placements: Vec<Explained>, best: Option<usize> });
fields!(Explained { placement: Placement, fatal: bool, lines: u32, score: f64, values: Vec<f64> });

const _: fn() -> Vec<Backend> = Backend::available;
const _: fn() -> Result<Backend, Error> = Backend::from_environment;

#[test]
fn a_game_counts_what_is_played_by_hand() {
    let player = dellacherie(r#"{"board": "4x4", "sequence": "OOO"}"#);
    let square = |column| Some(Move::new(Placement::new(Piece::O.shapes().next().unwrap(), column, 0)));
    let mut game = Game::new(player.rules(), key());
    assert_eq!(game.rules(), player.rules());
    assert_eq!(game.current(), Some(Piece::O));
    assert!(!game.hold());
    assert_eq!(game.play(square(0)), Some(0));
    assert_eq!(game.play(square(2)), Some(2));
    assert_eq!(*game.board(), Board::EMPTY);
    assert_eq!([game.placed(), game.lines(), game.points()], [2, 2, 100]);
    assert_eq!(game.clears(), [0, 1, 0, 0]);

    assert!(!game.topped_out());
    assert_eq!(game.play(None), None);
    assert!(game.topped_out());
    assert_eq!(game.current(), None);
}

#[test]
fn a_piece_may_be_held_once_a_turn() {
    let player = dellacherie(r#"{"board": "4x4", "sequence": "IOTZ", "hold": true}"#);
    let mut game = Game::new(player.rules(), key());
    assert!(game.hold());
    assert!(!game.hold());
    assert_eq!((game.current(), game.supply().held()), (Some(Piece::O), Some(Piece::I)));
    let square = game.board().drop_shape(Piece::O.shapes().next().unwrap(), 0);
    game.play(Some(Move::new(square)));

    let mut flat = Move::new(game.board().drop_shape(Piece::I.shapes().last().unwrap(), 0));
    flat.hold = true;
    assert_eq!(game.play(Some(flat)), Some(1));
    assert_eq!(game.supply().held(), Some(Piece::T));
}

#[test]
fn a_bot_explains_and_picks_by_the_definitions() {
    let player = dellacherie(r#"{"board": "4x4"}"#);
    let board = Board::parse("X...\nXX..\nXX..", player.rules().size()).unwrap();
    let mut bot = Bot::new(&player);
    assert_eq!(*bot.player(), player);

    let Explanation { placements, best, .. } = bot.explain(&board, Piece::O);
    assert_eq!(best, Some(2));
    assert!(placements[0].fatal && placements[0].values.is_empty());
    // Two rows go, and leave one cell in the corner.
    let Explained { placement, fatal, lines, score, values, .. } = placements[2].clone();
    assert_eq!(values, [0.5, 8.0, 8.0, 4.0, 0.0, 0.0]);
    assert_eq!((fatal, lines, score), (false, 2, -4.5));

    let choices = bot.placements(&board, Piece::O);
    assert_eq!(bot.pick(&board, &choices, &mut false), Some(placement));
    let start = Falling::spawn(Piece::O, &board, player.rules()).unwrap();
    assert_eq!(bot.keys(start, placement, &board), Some(vec![Key::Right, Key::HardDrop]));
}

#[test]
fn every_back_end_plays_the_same_game_to_its_end() {
    let player = dellacherie(r#"{"board": "6x6"}"#);
    let mut expected = Game::new(player.rules(), key());
    let mut bot = Bot::new(&player);
    while expected.current().is_some() {
        let chosen = bot.choose(&mut expected);
        expected.play(chosen);
    }
    for backend in Backend::available() {
        let mut game = Game::new(player.rules(), key());
        Bot::on(&player, backend).finish(&mut game);
        assert!(game.topped_out());
        assert_eq!((game.placed(), game.board()), (expected.placed(), expected.board()));
        assert_eq!(backend.to_string().parse(), Ok(backend));
    }
    assert_eq!(Backend::from_environment(), Ok(Backend::default()));
    assert!("portable".parse::<Backend>().is_ok());
    assert!(matches!("abacus".parse::<Backend>(), Err(Error::Invalid(_))));
}

#[test]
fn a_risk_taker_can_be_held_in_its_cautious_mode() {
    let player = Player::preset("risk-taker").unwrap();
    let mut game = Game::new(player.rules(), key());
    assert!(!game.is_cautious());
    game.force_cautious(Some(true));
    Bot::new(&player).choose(&mut game);
    assert!(game.is_cautious());
}
