//! The Guideline's game on the command line, and the Tetris Bot Protocol.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};

use linesmith_evolve::Experiment;
use linesmith_play::{Game, Move, Player};
use linesmith_sim::{Board, Piece, Placement, Purpose, Shape, StreamKey};
use serde_json::{Value, json};

use crate::{Folder, assert_says, ended, failed, succeeded};

/// The bot's answers to these lines, after its greeting, and its error output.
pub fn conversation(words: &str, lines: &[Vec<u8>]) -> (Vec<Value>, String) {
    let folder = Folder::new();
    let mut bot = folder.start(words);
    let mut input = bot.stdin.take().unwrap();
    let text = lines.join(&b'\n');
    let writer = std::thread::spawn(move || input.write_all(&text));
    let output = ended(bot);
    writer.join().unwrap().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    let mut answers: Vec<Value> = succeeded(output).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(answers.remove(0)["type"], "info");
    (answers, errors)
}

pub fn line(message: Value) -> Vec<u8> {
    message.to_string().into_bytes()
}

fn start(board: &Board, queue: &[Piece], held: Option<Piece>) -> Value {
    let row = |y| (0..10).map(|x| board.is_filled(x, y).then_some("G")).collect::<Vec<_>>();
    let queue: Vec<String> = queue.iter().map(Piece::to_string).collect();
    let rows: Vec<_> = (0..40).map(row).collect();
    let held = held.map(|held| held.to_string());
    json!({ "type": "start", "hold": held, "queue": queue, "combo": 0, "back_to_back": false, "board": rows })
}

/// The cells of a location, from the protocol's text on each piece's centre.
fn placement(location: &Value) -> Placement {
    let north = match location["type"].as_str().unwrap() {
        "I" => [(-1, 0), (0, 0), (1, 0), (2, 0)],
        "O" => [(0, 0), (1, 0), (0, 1), (1, 1)],
        "T" => [(-1, 0), (0, 0), (1, 0), (0, 1)],
        "L" => [(-1, 0), (0, 0), (1, 0), (1, 1)],
        "J" => [(-1, 0), (0, 0), (1, 0), (-1, 1)],
        "S" => [(-1, 0), (0, 0), (0, 1), (1, 1)],
        _ => [(1, 0), (0, 0), (0, 1), (-1, 1)],
    };
    let turned = north.map(|(x, y)| match location["orientation"].as_str().unwrap() {
        "north" => (x, y),
        "east" => (y, -x),
        "south" => (-x, -y),
        _ => (-y, x),
    });
    let [x, y] = ["x", "y"].map(|key| location[key].as_i64().unwrap() as i32);
    let (shape, column, row) = Shape::of_cells(turned.map(|(dx, dy)| (x + dx, y + dy))).unwrap();
    Placement::new(shape, column as usize, row as u32)
}

#[test]
fn a_frontend_gets_legal_moves_through_hold_and_garbage() {
    for words in ["tbp cold-clear-2 --beam-width 4", "tbp versus --move-ms 1", "tbp lee --style tetrisai"] {
        let folder = Folder::new();
        let mut bot = folder.start(words);
        let mut input = bot.stdin.take().unwrap();
        let mut send = |message: Value| writeln!(input, "{message}").unwrap();
        let mut answers = BufReader::new(bot.stdout.take().unwrap()).lines();
        let mut answer = || serde_json::from_str::<Value>(&answers.next().unwrap().unwrap()).unwrap();
        assert_eq!(answer()["name"], "linesmith");
        send(json!({ "type": "rules", "randomizer": "seven_bag" }));
        assert_eq!(answer(), json!({ "type": "ready" }));

        let mut game = Game::new(Player::preset("cold-clear-2").unwrap().rules(), StreamKey::new(1, Purpose::Test));
        let queue = |game: &Game| game.current().into_iter().chain(game.supply().previews()).collect::<Vec<_>>();
        send(start(game.board(), &queue(&game), None));
        for turn in 0..60 {
            send(json!({ "type": "suggest" }));
            let suggested = answer()["moves"][0].clone();
            let mut chosen = Move::new(placement(&suggested["location"]))
                .spinning(suggested["spin"].as_str().unwrap().parse().unwrap());
            chosen.hold = Some(chosen.placement.shape().piece()) != game.current();
            let taken = if chosen.hold && game.supply().held().is_none() { 2 } else { 1 };
            game.receive(u32::from(turn % 20 == 10));
            game.advance(chosen).unwrap();
            send(json!({ "type": "play", "move": suggested }));
            queue(&game)[5 - taken..]
                .iter()
                .for_each(|piece| send(json!({ "type": "new_piece", "piece": piece.to_string() })));
            if !game.fight().unwrap().risen().is_empty() {
                send(start(game.board(), &queue(&game), game.supply().held()));
            }
        }
        assert!(game.lines() >= 10, "{words}");
        send(json!({ "type": "quit" }));
        assert!(ended(bot).status.success());
    }
}

#[test]
fn a_spin_is_named_by_the_protocols_centre_and_label() {
    let board = Board::parse("XX........\nX...XXXXXX\nXX.XXXXXXX", "10x20".parse().unwrap()).unwrap();
    let lines = [start(&board, &[Piece::T], None), json!({ "type": "suggest" })].map(line);
    let (answers, _) = conversation("tbp cold-clear-2 --beam-depth 1", &lines);
    let location = json!({ "type": "T", "orientation": "south", "x": 2, "y": 1 });
    assert_eq!(answers[0]["moves"][0], json!({ "location": location, "spin": "full" }));
}

#[test]
fn a_suggestion_ranks_every_move_of_both_pieces_once() {
    let lines = [start(&Board::EMPTY, &[Piece::O, Piece::I, Piece::S], None), json!({ "type": "suggest" })].map(line);
    let moves = conversation("tbp versus --beam-width 2", &lines).0[0]["moves"].as_array().unwrap().clone();
    let places: BTreeSet<Placement> = moves.iter().map(|one| placement(&one["location"])).collect();
    // An O has 9 places on the empty board, and an I has 17.
    assert_eq!((moves.len(), places.len()), (9 + 17, 9 + 17));
}

#[test]
fn a_perfect_clear_is_taken_with_an_empty_hold_after_a_byte_order_mark() {
    let board = Board::parse(&"XXXXXXXXX.\n".repeat(4), "10x20".parse().unwrap()).unwrap();
    let queue = [Piece::I, Piece::S, Piece::Z, Piece::O, Piece::J, Piece::L];
    let lines = [format!("\u{feff}{}\r", start(&board, &queue, None)).into_bytes(), line(json!({ "type": "suggest" }))];
    let (answers, errors) = conversation("tbp versus", &lines);
    let upright = Piece::I.shapes().next().unwrap();
    assert_eq!(placement(&answers[0]["moves"][0]["location"]), Placement::new(upright, 9, 0));
    assert!(!errors.contains("warning"), "{errors}");
}

#[test]
fn no_line_ends_the_bot_and_each_that_is_ignored_is_named() {
    let play = |location: Value| line(json!({ "type": "play", "move": { "location": location, "spin": "none" } }));
    let lines = [
        line(json!({ "type": "suggest" })),
        line(json!({ "type": "new_piece", "piece": "T" })),
        line(json!({ "type": "rules", "randomizer": { "novel": 1 }, "gravity": 20 })),
        line(start(&Board::EMPTY, &[Piece::I, Piece::O], None)),
        b"{\"type\": \"pl\xff".to_vec(),
        line(json!([1, 2])),
        line(json!({ "type": "weather" })),
        vec![b'['; 2_000_000],
        play(json!({ "type": "I", "orientation": "north", "x": 2_147_483_647, "y": -5 })),
        play(json!({ "type": "T", "orientation": "north", "x": 4, "y": 0 })),
        play(json!({ "type": "I", "orientation": "up", "x": 4, "y": 0 })),
        line(json!({ "type": "new_piece", "piece": "G" })),
        Vec::new(),
        line(json!({ "type": "suggest" })),
        line(json!({ "type": "start", "queue": 7, "board": [] })),
        line(json!({ "type": "suggest" })),
    ];
    let (answers, errors) = conversation("tbp cold-clear-2 --beam-width 2", &lines);
    let moves: Vec<Option<usize>> = answers.iter().map(|answer| answer["moves"].as_array().map(Vec::len)).collect();
    assert_eq!((moves, &answers[1]["type"]), (vec![Some(0), None, Some(17 + 9), Some(0)], &json!("ready")));
    for number in [2, 5, 6, 7, 8, 9, 10, 11, 12, 15] {
        assert_says(&errors, &[&format!("line {number} is ignored")]);
    }
}

#[test]
fn a_start_that_is_written_another_way_is_not_misread_in_silence() {
    for (pointer, written, said) in [
        ("/board/0/3", json!(0), "x 3, y 0 is neither null"),
        ("/board/0/3", json!("."), "x 3, y 0 is neither null"),
        ("/board/0", json!(vec!["G"; 10]), "full rows"),
        ("/board/39/0", json!("G"), "first row must be the bottom"),
        ("/combo", json!(-1), "its combo"),
        ("/back_to_back", json!(3), "its back_to_back"),
        ("/queue", json!([]), "the queue is empty"),
    ] {
        let mut message = start(&Board::EMPTY, &[Piece::T], None);
        *message.pointer_mut(pointer).unwrap() = written;
        assert_says(&conversation("tbp bcts", &[message, json!({ "type": "suggest" })].map(line)).1, &[said]);
    }
}

#[test]
fn bare_weights_get_a_search_by_every_command() {
    let folder = Folder::new();
    folder.write("bare.json", r#"{"holes": -3, "attack": 1}"#);
    let short = "--length 5 --games 2 --seed 1";
    let train = "train --from bare.json --opponent bare.json --game guideline --population 4 --generations 1";
    let (text, said) = folder.said(&format!("{train} {short} --no-score --out run"));
    assert_says(&(text + &said), &["Search: beam 8/4"]);
    let experiment = Experiment::parse(&folder.read("run/experiment.toml")).unwrap();
    assert_eq!(experiment.opponent().unwrap().previews_wanted(), 3);

    for words in ["compare bare.json cold-clear-2 --game guideline", "compare cold-clear-2 bare.json"] {
        let players = &folder.json(&format!("{words} {short} --json"))["players"];
        assert_eq!([&players[0]["search"]["beam_depth"], &players[0]["search"]], [&json!(6), &players[1]["search"]]);
    }
}

#[test]
fn naming_the_players_own_game_changes_nothing_and_the_clock_is_always_shown() {
    let folder = Folder::new();
    let compare = |flags| folder.said(&format!("compare cold-clear-2 versus --length 9 --games 2 --seed 1 {flags}"));
    assert_eq!(compare("--game guideline"), compare(""));
    assert_says(&compare("").0, &["preview 4", "clock battletris"]);
    assert_says(&compare("--clock turns").0, &["clock turns"]);
}

#[test]
fn rules_that_it_cannot_play_get_the_protocols_error() {
    let refusal = [json!({ "type": "error", "reason": "unsupported_rules" })];
    let (answers, errors) = conversation("tbp bcts --board 12x20", &[line(json!({ "type": "rules" }))]);
    assert_eq!(answers, refusal);
    assert_says(&errors, &["10x20"]);
    let narrow = json!({ "type": "start", "queue": ["T"], "board": [[null, null, null, null]] });
    assert_eq!(conversation("tbp bcts", &[line(narrow)]).0, refusal);
}

#[test]
fn compare_gives_a_win_rate_and_eval_the_attack() {
    let folder = Folder::new();
    folder.write("tall.json", r#"{"max_height": 1}"#);
    let quick = "--beam-width 2 --beam-depth 2 --seed 1";
    let players = &folder.json(&format!("compare cold-clear-2 tall.json --games 20 {quick} --json"))["players"];
    assert_eq!(
        [&players[0]["wins"], &players[1]["losses"], &players[1]["win_rate"]],
        [&json!(20), &json!(20), &json!(0.0)]
    );
    assert!(players[1]["real"] == true && players[1]["win_interval"][1].as_f64().unwrap() < 0.5);
    assert_says(
        &folder.ok(&format!("compare cold-clear-2 tall.json --games 20 {quick}")),
        &["100.0%", "significantly worse"],
    );

    folder.write("pieces.txt", "OOOOO");
    assert_eq!(folder.json("eval cold-clear-2 --sequence pieces.txt --hold=false --beam-depth 5 --json")["attack"], 10);
    let alone = folder.json(&format!("eval cold-clear-2 --games 2 --length 100 --garbage-rate 0.1 {quick} --json"));
    assert!(alone["attack_per_piece"].as_f64().unwrap() > 0.1 && alone["rules"]["aim"] == "attack");
    assert_says(
        &failed(folder.command("sweep --vary combo_attack=0,1 --seeds 1 --out study").output().unwrap(), 2),
        &["; between tables"],
    );
    assert_says(&failed(folder.command("check cold-clear-2 pieces.txt").output().unwrap(), 2), &["cannot be checked"]);
}
