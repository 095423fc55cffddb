//! Generated players at work. These tests need python3, node, cc and a JDK.

use std::process::{Command, Output};

use linesmith_evolve::find_player;
use linesmith_play::{Bot, Game, ReadOptions};
use linesmith_sim::keys::Key;
use linesmith_sim::{Piece, Purpose, StreamKey};
use serde_json::{Value, json};

use super::EVERY_OPERATION;
use crate::{Folder, assert_says, failed, succeeded};

/// Each language's file, and the command that runs it.
const PROGRAMS: [(&str, &str, &str); 4] = [
    ("python", "bot.py", "python3 bot.py"),
    ("javascript", "bot.js", "node bot.js"),
    ("c", "bot.c", "./bot"),
    ("java", "Bot.java", "java Bot"),
];
/// Without an ISO mode, and on a processor that can, a compiler fuses multiply-adds unless the file stops it.
const COMPILERS: [&str; 2] = ["cc -O2 -march=native bot.c -o bot -lm", "javac Bot.java"];
const LEE: &str =
    r#"{"aggregate_height": -0.510066, "rows_cleared": 0.760666, "holes": -0.35663, "bumpiness": -0.184483}"#;
const FEW_FORMULAS: &str = r#"{
    "weights": {"new_holes": -1, "holes": -3, "steps": -0.7, "landing_height": -1, "spread": -0.1},
    "formulas": {
        "new_holes": "max(holes - before(holes), 0)",
        "spread": "max(h) - mean(h)",
        "steps": "sum(abs(h - left(h)))"
    }
}"#;
/// Its score spells out the lines left, the level and each wall's reach.
const PACE: &str = r#"{"weights": {"pace": 1}, "formulas": {"pace": "1000000 * lines_left / 10 + 10000 * level + 100 * left_reach + right_reach"}}"#;

fn run(folder: &Folder, words: &str) -> Output {
    let words: Vec<&str> = words.split_whitespace().collect();
    let program = words[0].strip_prefix("./").map_or(words[0].into(), |name| folder.path(name));
    let output = Command::new(program).args(&words[1..]).current_dir(folder.path("")).output();
    output.unwrap_or_else(|error| panic!("{}: {error}", words[0]))
}

/// A folder with `player`, which is a PLAYER and its flags, built in each language and as player.json.
fn built(player: &str) -> Folder {
    let folder = Folder::new();
    folder.write("every.toml", EVERY_OPERATION);
    folder.write("few.json", FEW_FORMULAS);
    folder.write("lee.json", LEE);
    folder.write("pace.json", PACE);
    if player.starts_with("net ") {
        let own = "--define share=h/3-1 --define gaps=column_sum(hole)+holes --features hazard,share,gaps,mean_height";
        folder.ok(&format!("{} {own}", crate::nets::TRAIN));
    }
    folder.ok(&format!("export {player} --no-score -o player.json"));
    for (language, file, _) in PROGRAMS {
        folder.ok(&format!("export {player} --format {language} -o {file}"));
    }
    for compiler in COMPILERS {
        succeeded(run(&folder, compiler));
    }
    for (_, _, command) in PROGRAMS {
        assert_says(&succeeded(run(&folder, command)), &["test positions agree"]);
    }
    folder
}

/// Presses a printed move's taps, and fails unless they lock the piece where that says.
fn assert_taps_land(line: &Value, taps: &Value, game: &Game) {
    let (board, rules) = (game.board(), game.rules());
    let mut taps = taps.as_array().unwrap().iter().peekable();
    let (mut falling, pace) = (game.position().tapping(rules).unwrap().falling(), rules.pace(game.level()).unwrap());
    let mut next_tap = 0;
    for frame in 0.. {
        if let Some(tap) = taps.next_if(|tap| tap[0] == frame) {
            assert!(frame >= next_tap, "{line}");
            next_tap = frame + pace.gap_after(frame);
            let keys = tap[1].as_array().unwrap().iter().map(|key| key.as_str().unwrap().parse::<Key>().unwrap());
            falling = keys.fold(falling, |at, key| at.press(key, board, rules).unwrap());
        }
        let mut rows = pace.rows_fallen(frame)..pace.rows_fallen(frame + 1);
        let Some(lower) = rows.try_fold(falling, |at, _| at.press(Key::SoftDrop, board, rules)) else { break };
        falling = lower;
    }
    let at = falling.landing(board, rules);
    assert_eq!(
        json!([at.shape().to_string(), at.column(), at.row()]),
        json!([line["shape"], line["column"], line["row"]])
    );
    assert_eq!(taps.next(), None);
}

/// The moves that linesmith makes on pieces.txt and then the result of `eval`, and the game before each move.
fn linesmiths_game(folder: &Folder) -> (Vec<Value>, Vec<Game>) {
    let mut options = ReadOptions::default();
    options.rules.sequence = Some(folder.read("pieces.txt"));
    let player = find_player(folder.path("player.json").to_str().unwrap(), &options).unwrap().player;
    let mut bot = Bot::new(&player);
    let mut game = Game::new(player.rules(), StreamKey::new(0, Purpose::Evaluation));
    let mut lines = Vec::new();
    let mut games = Vec::new();
    while game.current().is_some() {
        games.push(game.clone());
        let chosen = bot.choose(&mut game);
        lines.extend(chosen.map(|chosen| {
            let at = chosen.placement;
            json!({"shape": at.shape().to_string(), "column": at.column(), "row": at.row(), "hold": chosen.hold})
        }));
        game.advance_or_resign(chosen);
    }
    lines.push(folder.json("eval player.json --sequence pieces.txt --seed 0 --json"));
    (lines, games)
}

/// In one order of keys. JavaScript writes 10.0 as 10.
fn as_text(line: &Value) -> String {
    let mut sorted = line.clone();
    sorted.sort_all_objects();
    sorted.to_string().replace(".0,", ",").replace(".0}", "}")
}

/// Plays a sequence of each length in every language, and returns the last result.
fn plays_as_linesmith(player: &str, lengths: &[usize]) -> Value {
    let folder = built(player);
    let mut stream = StreamKey::new(7, Purpose::Evaluation).stream();
    let mut result = Value::Null;
    for &length in lengths {
        folder.write("pieces.txt", &(0..length).map(|_| Piece::ALL[stream.below(7)].letter()).collect::<String>());
        let (mut expected, games) = linesmiths_game(&folder);
        for (language, _, command) in PROGRAMS {
            let printed = succeeded(run(&folder, &format!("{command} pieces.txt --moves")));
            let mut lines: Vec<Value> = printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
            let moves = lines.iter_mut().filter(|line| line["shape"].is_string());
            for (line, game) in moves.zip(&games).filter(|(_, game)| game.position().tapping(game.rules()).is_some()) {
                let taps = line.as_object_mut().unwrap().remove("taps").unwrap();
                assert_taps_land(line, &taps, game);
            }
            for (number, (line, expected)) in (1..).zip(lines.iter().zip(&expected)) {
                assert_eq!(as_text(line), as_text(expected), "{language}, line {number} for {length} pieces");
            }
            assert_eq!(lines.len(), expected.len(), "{language}");
        }
        result = expected.pop().unwrap();
    }
    result
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn the_champion_plays_move_for_move() {
    assert_eq!(plays_as_linesmith("champion", &[1000])["placed"], 1000);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn the_discovered_players_play_move_for_move() {
    for player in ["discovered-8", "discovered"] {
        assert_eq!(plays_as_linesmith(player, &[1000])["placed"], 1000);
    }
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn the_shipped_net_plays_move_for_move() {
    assert_eq!(plays_as_linesmith("hazard", &[1000])["placed"], 1000);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_net_with_inputs_of_its_own_plays_move_for_move_with_hold_and_lookahead() {
    assert!(plays_as_linesmith("net --hold --lookahead", &[1, 200])["placed"].as_u64().unwrap() > 50);
    built("net --moves keys");
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn formulas_of_every_operation_play_move_for_move() {
    assert_eq!(plays_as_linesmith("every.toml --board 6x12 --hold", &[1000])["placed"], 1000);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn formulas_with_hold_and_lookahead_play_move_for_move() {
    // Few formulas and a narrow board keep this search, of some 500 placements a move, quick enough for Python.
    assert_eq!(plays_as_linesmith("few.json --board 5x28 --hold --lookahead", &[1, 2, 1000])["placed"], 1000);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_player_that_ignores_clears_and_danger_loses_on_the_same_move() {
    let search = "--lookahead --clear-rows false --path-value last --avoid-fatal false";
    let result = plays_as_linesmith(&format!("lee.json --board 10x6 --overflow clear-first {search}"), &[1000; 2]);
    assert_eq!(result["topped_out"], true);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_beam_with_a_clear_bonus_scores_the_same_points() {
    let player = "dellacherie --board 6x10 --preview 2 --beam-width 3 --clear-bonus 2.5 --points guideline --length 60";
    assert_eq!(plays_as_linesmith(player, &[20, 100])["placed"], 60);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn the_players_of_the_nes_tap_move_for_move() {
    // The first plays to the end of its game, and the second through a level-up.
    assert!(plays_as_linesmith("nes --level 19 --lines 12 --beam-width 4", &[2, 60])["lines"].as_u64() >= Some(12));
    assert!(plays_as_linesmith("nes-fast --level 0 --tap-hz 1.3 --beam-width 2", &[50])["lines"].as_u64() >= Some(10));
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn players_by_taps_lose_on_the_same_move() {
    for player in [
        "lee.json --game nes --level 39 --double-gravity --lines 430 --tap-hz 24 --path-value last",
        "few.json --game nes --level 29 --overflow fatal --style no-tucks --clear-bonus 2 --path-value sum",
    ] {
        assert_eq!(plays_as_linesmith(player, &[300])["topped_out"], true);
    }
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_file_that_only_scores_checks_itself_and_refuses_a_sequence() {
    let folder = built("bcts --moves keys");
    for (_, _, command) in PROGRAMS {
        assert_says(&failed(run(&folder, &format!("{command} pieces.txt")), 2), &["only scores placements"]);
    }
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_game_can_tell_the_player_its_level() {
    built("nes --beam-width 3");
    let folder = built("pace.json --game nes");
    let [python, node, c, java] = [
        "import bot\nbot.set_level(19)\nprint(round(bot.score([], 'XX/XX', 0)))",
        "const bot = require('./bot.js'); bot.setLevel(19); console.log(bot.score([], 'XX/XX', 0));",
        "#include <stdio.h>\n#define PLAYER_HEADER\n#include \"bot.c\"\nint main(void) { int grid[10] = {0}; \
         player_set_level(19); printf(\"%.0f\\n\", player_score(grid, 1, \"XX/XX\", 0, PLAYER_DROP, NULL)); }",
        "class Game { public static void main(String[] words) { Bot.setLevel(19); \
         System.out.println(Math.round(Bot.score(new String[0], \"XX/XX\", 0, 0))); } }",
    ];
    CALLERS.iter().zip([python, node, c, java]).for_each(|((file, ..), text)| folder.write(file, text));
    succeeded(run(&folder, "cc -DPLAYER_NO_MAIN game.c bot.c -o game -lm"));
    succeeded(run(&folder, "javac Game.java"));
    for (file, _, command) in CALLERS {
        assert_eq!(succeeded(run(&folder, command)), "10190609\n", "{file}");
    }
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_player_of_the_guideline_or_of_the_nes_on_a_low_board_passes_its_own_check() {
    built("bcts --game guideline");
    built("every.toml --game guideline --board 6x6");
    built("every.toml --game nes --board 6x5");
}

/// A game's own code in each language. It prints a move with a full hold, one with an empty hold, and a score.
const CALLERS: [(&str, &str, &str); 4] = [
    ("game.py", include_str!("game.py"), "python3 game.py"),
    ("game.js", include_str!("game.js"), "node game.js"),
    ("game.c", include_str!("game.c"), "./game"),
    ("Game.java", include_str!("Game.java"), "java Game"),
];

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_game_can_call_the_player_with_its_own_grid() {
    let folder = built("lee.json --board 6x8 --hold");
    CALLERS.iter().for_each(|(file, text, _)| folder.write(file, text));
    succeeded(run(&folder, "cc -DPLAYER_NO_MAIN game.c bot.c -o game -lm"));
    succeeded(run(&folder, "javac Game.java"));
    // The board's two rows lack their last two cells, so the O clears both, which is worth twice 0.760666.
    for (file, _, command) in CALLERS {
        assert_eq!(succeeded(run(&folder, command)), "XX/XX 4 0 true\nXX/XX 4 0 true\n1.5213\n", "{file}");
    }
    folder.write("pieces.txt", "IOX");
    for (_, _, command) in PROGRAMS {
        assert_says(&failed(run(&folder, &format!("{command} pieces.txt")), 2), &["pieces.txt", "is not a piece"]);
    }
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn javascript_runs_and_can_be_imported_in_a_package_of_modules() {
    let folder = Folder::new();
    folder.write("package.json", r#"{"type": "module"}"#);
    folder.write("pieces.txt", "IOT");
    folder.write("game.js", r#"import "./bot.js"; console.log(linesmithPlayer.W);"#);
    folder.ok("export bcts --format javascript -o bot.js");
    for command in ["node bot.js", "node bot"] {
        assert_says(&succeeded(run(&folder, command)), &["test positions agree"]);
    }
    assert_says(&succeeded(run(&folder, "node bot.js pieces.txt")), &[r#""placed":3"#]);
    assert_says(&failed(run(&folder, "node bot.js missing.txt"), 2), &["missing.txt"]);
    assert_eq!(succeeded(run(&folder, "node game.js")), "10\n");
}
