//! The NES's game from the command line.

use serde_json::json;

use crate::{Folder, assert_says, failed};

/// This many rows that lack only the rightmost column.
fn ready_for_a_tetris(height: usize) -> String {
    "XXXXXXXXX.\n".repeat(height)
}

#[test]
fn eval_reports_the_score_the_tetris_rate_and_the_games_that_reach_the_limit() {
    let folder = Folder::new();
    // A player that stands its Is side by side makes three tetrises at level 18.
    let words = "eval upright.json --game nes --board 4x12 --odds I=1 --lines 12 --games 3";
    let upright = "max(column_sum(uncleared(piece))) - landing_height / 9";
    folder.write("upright.json", &json!({ "weights": { "up": 1 }, "formulas": { "up": upright } }).to_string());
    let result = folder.json(&format!("{words} --json"));
    assert_eq!(
        [&result["mean_points"], &result["tetris_rate"], &result["reached_limit"]],
        [3.0 * 1200.0 * 19.0, 1.0, 1.0]
    );
    assert_says(
        &folder.ok(words),
        &["taps at 10 Hz", "from level 18", "12 lines", "Tetris rate", "100.0% of the games"],
    );

    let lost = folder.json("eval bcts --game nes --level 29 --tap-hz 1 --games 5 --json");
    assert_eq!(lost["reached_limit"], 0.0);
}

#[test]
fn explain_gives_the_taps_with_their_frames_while_there_is_time_for_them() {
    let folder = Folder::new();
    folder.write("board.txt", &ready_for_a_tetris(10));
    let explain = |flags: &str| folder.json(&format!("explain nes --position board.txt --piece I --json {flags}"));
    let frames =
        |flags| explain(flags)["taps"].as_array().unwrap().iter().map(|tap| tap["frame"].clone()).collect::<Vec<_>>();
    assert_eq!(frames(""), [0, 6, 12, 18]);
    assert_eq!(frames("--level 19 --tap-hz 20"), [0, 3, 6, 9]);
    assert_says(
        &folder.ok("explain nes --position board.txt --piece I"),
        &["X/X/X/X at column 9", "Taps: right", "in frame 18"],
    );

    // At level 19 and 10 Hz, an I gets to the right wall over nine rows at most.
    let too_fast = explain("--level 19");
    assert!(too_fast["placements"].as_array().unwrap().iter().all(|placement| placement["column"] != 9));
}

#[test]
fn a_tap_speed_between_two_frames_is_met_without_a_word() {
    let folder = Folder::new();
    folder.write("board.txt", &ready_for_a_tetris(4));
    let (text, said) = folder.said("explain nes --position board.txt --piece I --tap-hz 24 --json");
    let result: serde_json::Value = serde_json::from_str(&text).unwrap();
    let frames: Vec<_> = result["taps"].as_array().unwrap().iter().map(|tap| tap["frame"].clone()).collect();
    assert_eq!((json!(frames), said.as_str()), (json!([0, 3, 5, 8]), ""));
    assert_says(&failed(folder.command("eval nes --estimate").output().unwrap(), 2), &["whole games"]);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_run_keeps_its_game_and_trains_the_nes_features_unless_told_otherwise() {
    let folder = Folder::new();
    let train = "train --game nes --tap-hz 15 --lines 4 --population 4 --games 2 --seed 1 --no-score";
    folder.ok(&format!("{train} --generations 2 --out whole"));
    folder.ok(&format!("{train} --generations 1 --out parts"));
    folder.ok("resume parts --generations 2 --no-score");
    assert_eq!(folder.read("parts/weights.json"), folder.read("whole/weights.json"));
    let export: serde_json::Value = serde_json::from_str(&folder.read("whole/weights.json")).unwrap();
    assert!(export["weights"]["tetris_ready"].is_number());
    assert_eq!([&export["rules"]["tap_hz"], &export["rules"]["lines"]], [&json!(15.0), &json!(4)]);
    assert_eq!(export["search"], folder.json("export nes-fast --no-score")["search"]);
}

#[test]
fn a_player_that_joins_the_game_of_the_first_uses_its_preview() {
    let folder = Folder::new();
    let compare = |flags| folder.said(&format!("compare nes-fast bcts --lines 4 --games 4 --seed 1 --json {flags}"));
    let (text, said) = compare("");
    let players = &serde_json::from_str::<serde_json::Value>(&text).unwrap()["players"];
    assert_eq!(players[1]["search"], players[0]["search"]);
    assert!(!said.contains("warning"), "{said}");
    assert_eq!(compare("--game nes"), (text, said));
}

#[test]
fn a_level_or_lines_beside_some_weights_are_still_notes() {
    let folder = Folder::new();
    folder.write(
        "mine.json",
        r#"{"game": "mine", "level": 7, "lines": 5120, "weights": {"holes": -4, "bumpiness": -1}}"#,
    );
    let rules = &folder.json("explain mine.json --piece T --json")["rules"];
    assert_eq!((&rules["aim"], rules.get("level")), (&json!("lines"), None));
    assert_says(&folder.said("explain mine.json --piece T").1, &["skipped \"game\"", "skipped \"level\""]);
}

#[test]
fn check_takes_each_move_at_its_logged_level() {
    let folder = Folder::new();
    let rows = ready_for_a_tetris(10).trim_end().replace('\n', "/");
    let after = ready_for_a_tetris(6).trim_end().replace('\n', "/");
    for (level, agrees) in [(18, true), (19, false)] {
        folder.write(
            "moves.jsonl",
            &json!({ "rows": rows, "piece": "I", "preview": "O", "level": level, "after": after }).to_string(),
        );
        let output = folder.command("check nes-fast moves.jsonl --level 9").output().unwrap();
        assert_eq!(output.status.success(), agrees, "{output:?}");
    }
}

#[test]
fn check_reads_a_level_in_any_spelling_and_refuses_what_is_none() {
    let folder = Folder::new();
    let said = |level: &str, player: &str| {
        let line = format!(
            r#"{{"rows": [], "piece": "O", "preview": "O", "level": {level}, "after": "XX......../XX........"}}"#
        );
        folder.write("moves.jsonl", &line);
        String::from_utf8(folder.command(&format!("check {player} moves.jsonl")).output().unwrap().stderr).unwrap()
    };
    for level in ["19", "19.0", "\"19\""] {
        assert!(!said(level, "nes-fast").contains("\"level\""));
    }
    for level in ["-1", "300", "\"easy\""] {
        assert_says(&said(level, "nes-fast"), &["line 1", "is no level"]);
        assert!(!said(level, "bcts").contains("\"level\""));
    }
    assert_says(&said("null", "nes-fast"), &["taken to be at level 18"]);
}

#[test]
fn a_game_that_replaces_a_files_rules_says_which_are_lost() {
    let folder = Folder::new();
    folder
        .write("a.toml", "from = 'bcts'\nlevel = 19\ntap_hz = 15\nlines = 9\nhold = false\ngames = 1\npopulation = 2");
    let (_, said) = folder.said("train a.toml --game nes --lines 2 --generations 1 --no-score --out run");
    let lost: Vec<&str> = said.lines().filter(|line| line.contains("has no effect")).collect();
    assert_eq!(lost.len(), 2, "{said}");
    assert_says(&lost.concat(), &["tap_hz has", "level has", "--game replaces"]);
}

#[test]
fn exports_list_the_terms_that_count_for_every_move_of_a_path() {
    let folder = Folder::new();
    let player = "dellacherie --lookahead --path-value moves";
    let export = folder.json(&format!("export {player} --no-score"));
    assert_eq!(export["move_terms"], json!(["landing_height", "eroded_cells"]));
    let code = folder.ok(&format!("export {player} --format python")).replace('\n', " ");
    assert_says(&code, &["earlier moves: landing_height, eroded_cells."]);
}

#[test]
fn with_das_a_key_is_held_from_before_the_spawn() {
    let folder = Folder::new();
    folder.write("board.txt", &ready_for_a_tetris(8));
    let result = folder.json("explain nes --position board.txt --piece I --das --level 19 --json");
    assert_eq!(result["taps"], json!([{ "frame": -1, "keys": ["hold right"] }, { "frame": 0, "keys": ["cw"] }]));
    assert_says(&folder.said("export nes --das --format python").1, &["does not hold keys", "--das=false"]);
}

#[test]
fn check_takes_each_move_with_its_logged_lines_and_charge() {
    let folder = Folder::new();
    // It clears a row only if that is the last of the game.
    folder.write(
        "last.json",
        r#"{"weights": {"last": 1}, "formulas": {"last": "rows_cleared * (2 * (lines_left == 1) - 1)"}}"#,
    );
    let check = |more: serde_json::Value, words: &str| {
        let mut logged = json!({ "rows": ready_for_a_tetris(8), "piece": "I", "after": ready_for_a_tetris(4) });
        logged.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        folder.write("moves.jsonl", &logged.to_string().replace("\\n\"", "\"").replace("\\n", "/"));
        folder.command(&format!("check {words} --beam-depth 1")).output().unwrap()
    };
    let at = |lines: u32| check(json!({ "level": 28, "total_lines": lines }), "last.json moves.jsonl --game nes");
    assert_eq!([228, 229].map(|lines| at(lines).status.success()), [false, true]);
    assert_says(&failed(at(5), 2), &["at level 18, not 28"]);
    let with = |charge: i32| check(json!({ "charge": charge }), "nes-fast moves.jsonl --das --tap-hz 1 --level 19");
    assert_eq!([0, 16].map(|charge| with(charge).status.success()), [false, true]);
    assert_says(&failed(with(17), 2), &["is no charge"]);
    assert!(!folder.said("explain last.json --piece I --game nes --lines 1").1.contains("--lines"));
}
