//! The keys of every `--json` output and of the export, and the files that commands write.

use std::fs;

use super::RECORD;
use crate::support::{Scratch, assert_holds, assert_shaped_like, parse_json, succeeds};

const RULES: &str =
    r#"{"rules": {"board": "", "pieces": "", "preview": 0, "hold": false, "moves": "", "overflow": "", "aim": ""}}"#;
const MEASUREMENT: &str = r#"{"mean_lines": 0.0, "interval": [0.0], "method": "", "pieces": 0, "capped": 0,
    "samples": 0, "clears": null, "unresolved": null}"#;
const POINTS: &str = r#"{"mean_points": 0.0, "points_interval": [0.0]}"#;
const OUTCOME: &str = r#"{"score": 0, "pieces": 0, "clears": [0], "ending": ""}"#;

#[test]
fn eval_reports_whole_games() {
    // Two squares clear two rows, for ever.
    let result = Scratch::new().json("eval dellacherie --board 4x4 --odds O=1 --games 3 --cap 10 --seed 7 --json");
    assert_shaped_like(&result, RULES);
    assert_holds(
        &result,
        r#"{"mean_lines": 10.0, "interval": [10.0, 10.0], "method": "games", "pieces": 30, "capped": 3, "samples": 3,
            "clears": [0, 15, 0, 0], "unresolved": null, "seed": 7}"#,
    );
}

#[test]
fn eval_reports_the_estimate_and_points() {
    let scratch = Scratch::new();
    let estimate = scratch.json("eval dellacherie --board 4x4 --estimate --precision 20% --seed 1 --json");
    assert_shaped_like(&estimate, MEASUREMENT);
    assert_holds(&estimate, r#"{"method": "estimate", "clears": null, "unresolved": null}"#);

    let points = scratch.json("eval dellacherie --board 4x4 --odds O=1 --length 10 --json");
    assert_shaped_like(&points, MEASUREMENT);
    assert_shaped_like(&points, POINTS);
    assert_holds(&points, r#"{"mean_points": 500.0, "rules": {"points": "40,100,300,1200", "length": 10}}"#);
}

#[test]
fn eval_reports_the_one_game_of_a_sequence() {
    let scratch = Scratch::new();
    scratch.write("pieces.txt", "OOO");
    let result = scratch.json("eval dellacherie --board 4x4 --sequence pieces.txt --aim points --seed 7 --json");
    assert_shaped_like(&result, RULES);
    assert_holds(&result, r#"{"placed": 3, "lines": 2, "topped_out": false, "points": 100, "seed": 7}"#);
}

#[test]
fn compare_reports_each_player_against_the_first() {
    let scratch = Scratch::new();
    scratch.write("weak.json", r#"{"max_height": 1}"#);
    let result = scratch.json("compare bcts weak.json --board 5x5 --length 50 --games 200 --seed 7 --json -o both.svg");
    assert_shaped_like(&result, RULES);
    assert_holds(
        &result,
        r#"{"seed": 7, "players": [{"player": "bcts", "ratio": 1.0, "ratio_interval": null, "real": null},
                                   {"player": "weak.json", "real": true}]}"#,
    );
    for player in result["players"].as_array().unwrap() {
        assert_shaped_like(player, MEASUREMENT);
        assert_shaped_like(player, POINTS);
    }
    assert_shaped_like(&result["players"][1], r#"{"ratio": 0.0, "ratio_interval": [0.0]}"#);
    assert!(scratch.read("both.svg").contains("<svg"));
}

#[test]
fn explain_reports_every_placement() {
    let scratch = Scratch::new();
    scratch.write("board.txt", "X...\nXX..\nXX..\n");
    let result = scratch.json("explain dellacherie --board 4x4 --position board.txt --piece O --json");
    assert_shaped_like(&result, RULES);
    assert_holds(
        &result,
        r#"{"best": 2, "keys": ["right", "drop"], "placements": [
            {"shape": "XX/XX", "column": 0, "row": 3, "fatal": true},
            {"shape": "XX/XX", "column": 1, "row": 2, "fatal": false, "lines": 0},
            {"shape": "XX/XX", "column": 2, "row": 0, "fatal": false, "lines": 2, "score": -4.5,
             "features": {"landing_height": 0.5, "eroded_cells": 8.0, "row_transitions": 8.0,
                          "column_transitions": 4.0, "holes": 0.0, "cumulative_wells": 0.0}}]}"#,
    );
}

#[test]
fn a_json_export_has_every_key_and_a_measured_score() {
    let export = Scratch::new().json("export dellacherie --board 4x4");
    assert_shaped_like(&export, RULES);
    assert_holds(&export, r#"{"format": "linesmith-weights", "weights": {"holes": -4.0}, "training": null}"#);
    assert_shaped_like(
        &export,
        r#"{"format_version": 0, "program_version": "", "search": {}, "definitions": {"holes": ""}, "arithmetic": "",
            "summing_order": [""],
            "score": {"unit": "", "mean": 0.0, "interval": [0.0], "method": "", "samples": 0, "capped": 0},
            "test_positions": [{"rows": [], "piece": "", "shape": "", "column": 0, "lines": 0,
                                "features": {"holes": 0.0}}]}"#,
    );
}

#[test]
fn export_picks_its_format_by_flag_or_by_extension() {
    let scratch = Scratch::new();
    scratch.write("mine.json", r#"{"holes": -4}"#);
    for (format, file) in [("json", "a.json"), ("csv", "a.csv"), ("mdptetris", "a.dat")] {
        scratch.run(&format!("export mine.json --no-score -o {file}"));
        assert_eq!(scratch.run(&format!("export mine.json --no-score --format {format}")), scratch.read(file));
    }
    assert_holds(&parse_json(&scratch.read("a.json")), r#"{"weights": {"holes": -4.0}, "score": null}"#);
}

#[test]
fn the_lists_name_and_describe_each_entry() {
    let scratch = Scratch::new();
    assert_shaped_like(
        &scratch.json("features --json"),
        r#"{"features": [{"name": "", "sign": "", "definition": ""}],
            "sets": {"dellacherie": [""], "bcts": [""], "extended": [""], "champion": [""], "bertsekas": [""]}}"#,
    );
    assert_shaped_like(&scratch.json("presets --json"), r#"[{"name": "", "description": ""}]"#);
}

#[test]
fn results_go_to_standard_output_without_json_too() {
    let scratch = Scratch::new();
    scratch.write("record.txt", RECORD);
    for words in [
        "eval bcts --board 4x4",
        "compare bcts dt-20 --board 4x4 --games 10",
        "explain bcts --piece T",
        "contest score record.txt",
        "features",
        "presets",
    ] {
        assert!(!scratch.run(words).is_empty(), "{words}");
    }
}

#[test]
fn contest_score_and_play_report_an_outcome() {
    let scratch = Scratch::new();
    scratch.write("record.txt", RECORD);
    let scored = scratch.json("contest score record.txt --json");
    assert_shaped_like(&scored, OUTCOME);
    assert_holds(&scored, r#"{"score": 20, "pieces": 5, "clears": [1, 0, 0, 0]}"#);

    scratch.write("weak.json", r#"{"landing_height": 1}"#);
    let played = scratch.run("contest play weak.json -o played.txt --json");
    assert_shaped_like(&parse_json(&played), OUTCOME);
    assert_eq!(parse_json(&played)["pieces"], scratch.json("contest score played.txt --json")["pieces"]);
}

#[test]
fn contest_solve_reports_the_record_that_it_writes() {
    let scratch = Scratch::new();
    scratch.write("record.txt", RECORD);
    let solved = scratch.json("contest solve --width 8 --improve record.txt -o solved.txt --json --threads 1");
    assert_shaped_like(&solved, OUTCOME);
    assert_eq!(solved["score"], scratch.json("contest score solved.txt --json")["score"]);
}

#[test]
fn bench_reports_the_engine_on_the_back_end_that_the_environment_names() {
    let scratch = Scratch::new();
    let mut command = scratch.command("bench --features holes --rounds 1 --threads 1 --json");
    let result = parse_json(&succeeds(command.env("LINESMITH_BACKEND", "portable")));
    assert_shaped_like(&result, r#"{"engine": [{"method": "", "pieces_per_second": 0.0}], "beams": []}"#);
    assert_holds(&result["engine"][0], r#"{"backend": "portable", "features": "holes", "threads": 1}"#);
}

#[test]
#[ignore = "only the whole benchmark times the beams, and it takes seconds"]
fn bench_reports_the_beams() {
    let scratch = Scratch::new();
    let mut command = scratch.command("bench --rounds 1 --threads 1 --json");
    let result =
        parse_json(&succeeds(command.env("LINESMITH_BACKEND", linesmith_engine::Backend::default().to_string())));
    assert_shaped_like(&result, r#"{"beams": [{"backend": "", "beam": "", "milliseconds_per_move": 0.0}]}"#);
}

#[test]
fn plot_writes_the_chart_and_prints_its_path() {
    let scratch = Scratch::new();
    scratch.copy_run("from-preset");
    scratch.copy_run("sequence");
    for (words, file) in [
        ("plot from-preset", "plot.svg"),
        ("plot from-preset sequence --by pieces -o both.svg", "both.svg"),
        ("plot from-preset sequence --average -o average.svg", "average.svg"),
        ("plot sequence --weights -o weights.svg", "weights.svg"),
    ] {
        assert_eq!(scratch.run(words).trim_end(), file);
        assert!(scratch.read(file).contains("<svg"));
    }
}

#[test]
fn watch_records_a_player_or_a_contest_record_without_a_terminal() {
    let scratch = Scratch::new();
    scratch.write("record.txt", RECORD);
    for (source, file) in [("bcts", "player.gif"), ("record.txt", "record.gif")] {
        scratch.run(&format!("watch {source} --gif {file} --seconds 0.05"));
        assert!(fs::read(scratch.path(file)).unwrap().starts_with(b"GIF8"));
    }
}
