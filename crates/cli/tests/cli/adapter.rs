//! Triangle.js's protocol, against a host that presses the keys.

use std::io::{BufRead, BufReader, Write};

use linesmith_play::{Game, Move, Player};
use linesmith_sim::keys::Key;
use linesmith_sim::{Piece, Purpose, Spin, StreamKey, Supply};
use serde_json::{Value, json};

use crate::versus::{conversation, line};
use crate::{Folder, assert_says, ended, failed};

fn letters(pieces: &[Piece]) -> Vec<String> {
    pieces.iter().map(|piece| piece.to_string().to_lowercase()).collect()
}

/// Presses keys as the host does, after the piece has fallen this many rows, and gives the move that they make.
fn pressed(keys: &[Value], fallen: usize, game: &mut Game) -> Move {
    let holds = keys[0] == "hold";
    assert!(!holds || game.hold());
    let (board, rules) = (game.board(), game.rules());
    let key_of = |name: &Value| match name.as_str().unwrap() {
        "moveLeft" => Key::Left,
        "moveRight" => Key::Right,
        "rotateCW" => Key::Clockwise,
        "rotateCCW" => Key::Anticlockwise,
        "rotate180" => Key::HalfTurn,
        "softDrop" | "hardDrop" => Key::HardDrop,
        other => panic!("{other}"),
    };
    let gravity = std::iter::repeat_n(Key::SoftDrop, if holds { 0 } else { fallen });
    let all = gravity.chain(keys[usize::from(holds)..].iter().map(key_of));
    let spawned = game.position().spawn(game.current().unwrap(), rules).unwrap();
    let rest = all.fold(spawned, |at, key| at.press(key, board, rules).unwrap_or(at));
    Move::new(rest.landing(board, rules)).spinning(rest.spin())
}

#[test]
fn its_keys_make_its_moves_and_it_follows_the_game_between_states() {
    let rules = Player::preset("tetrio").unwrap().rules().clone();
    let key = StreamKey::new(1, Purpose::Test);
    let mut stream = key.stream();
    let mut supply = Supply::new(&rules, &mut stream);
    let pieces: Vec<Piece> = (0..170).map(|_| supply.next(&rules, &mut stream).unwrap()).collect();
    let mut game = Game::new(&rules, key);
    let folder = Folder::new();
    let mut bot = folder.start("adapter tetrio --beam-width 6 --beam-depth 4");
    let mut input = bot.stdin.take().unwrap();
    let mut answers = BufReader::new(bot.stdout.take().unwrap()).lines();
    let mut answer = || serde_json::from_str::<Value>(&answers.next().unwrap().unwrap()).unwrap();
    let mut send = |message: Value| writeln!(input, "{message}").unwrap();
    assert_eq!(answer()["name"], "linesmith tetrio");
    send(json!({ "type": "config", "kicks": "SRS+", "spins": "all-mini+", "queue": letters(&pieces[1..14]) }));
    send(json!({ "type": "pieces", "pieces": letters(&pieces[14..]) }));
    let mut minis = 0;
    for turn in 0..150 {
        send(json!({ "type": "play", "garbageMultiplier": 1, "garbageCap": 8 }));
        let said = answer();
        let chosen = pressed(said["keys"].as_array().unwrap(), turn % 3, &mut game);
        game.receive(if turn % 15 == 14 { 2 } else { 0 });
        let outcome = game.advance(chosen).unwrap();
        let cells: Vec<_> = chosen.placement.cells().collect();
        assert_eq!(json!([said["data"]["cells"], said["data"]["attack"]]), json!([cells, outcome.attack]), "{turn}");
        minis += u32::from(outcome.lines > 0 && outcome.spin == Spin::Mini);
        if !game.fight().unwrap().risen().is_empty() {
            let (chain, held) = (game.position().chain(), game.supply().held());
            let cell = |x, y| game.board().is_filled(x, y).then_some(if y < chain.garbage_rows() { "gb" } else { "t" });
            let board: Vec<Vec<_>> = (0..40).map(|y| (0..10).map(|x| cell(x, y)).collect()).collect();
            let dealt = turn + 2 + usize::from(held.is_some());
            send(json!({
                "type": "state", "board": board, "current": letters(&[game.current().unwrap()])[0],
                "hold": letters(held.as_slice()).first(), "queue": letters(&pieces[dealt..]), "garbage": [],
                "combo": chain.combo() as i32 - 1, "b2b": chain.difficult_clears() as i32 - 1,
            }));
        }
    }
    assert!(minis > 0 && game.attack() > 75, "{minis} {}", game.attack());
    drop(input);
    assert!(ended(bot).status.success());
}

#[test]
fn a_bad_line_is_named_and_every_play_is_answered() {
    let play = line(json!({ "type": "play" }));
    let narrow = json!({ "type": "state", "board": [[null]], "current": "t", "queue": [], "combo": -1, "b2b": -1 });
    let config = json!({ "type": "config", "queue": ["i", "o", "s", "z", "j", "l"], "spins": "stupid" });
    let lines = [play.clone(), b"{".to_vec(), line(narrow), line(config), play];
    let (answers, errors) = conversation("adapter tetrio", &lines);
    assert_eq!(answers[0]["keys"], json!([]));
    assert_eq!(answers[1]["keys"].as_array().unwrap().last().unwrap(), "hardDrop");
    assert_says(&errors, &["send a state", "line 2 is ignored: it is not JSON", "a row of 1 cells", "rule for spins"]);
}

#[test]
fn a_room_with_other_kicks_is_refused() {
    let folder = Folder::new();
    let mut bot = folder.start("adapter tetrio");
    writeln!(bot.stdin.as_mut().unwrap(), r#"{{"type": "config", "kicks": "ARS"}}"#).unwrap();
    assert_says(&failed(ended(bot), 2), &["its kicks are \"ARS\"", "SRS+"]);
}
