//! What else happens in real logs: losses, garbage, ties and other layouts.

use serde_json::{Value, json};

use super::{BOARD, HABITS, check, log, prepared, result};
use crate::{assert_says, failed};

/// On 6x8 this covers the spawn, and leaves room at both sides.
const TOWER: &str = "..XX../..XX../..XX../..XX../..XX../..XX../..XX../..XX..";

#[test]
fn a_move_under_a_covered_spawn_is_judged_like_any_other() {
    // The O would clear two rows on the right, and is dropped on the left.
    let rows = "..XX../..XX../..XX../..XX../..XX../..XX../XXXX../XXXX..";
    let after = "..XX../..XX../..XX../..XX../XXXX../XXXX../XXXX../XXXX..";
    let folder = prepared(&[json!({"rows": rows, "piece": "O", "after": after})], [1.0; 4]);
    for flags in ["", "--block-out"] {
        let found = result(&folder, flags);
        assert_eq!((&found["agreed"], &found["differences"][0]["player"]["column"]), (&json!(0), &json!(4)));
    }
}

#[test]
fn ties_among_most_placements_prove_nothing() {
    let log = log(1, 100);
    assert_eq!(result(&prepared(&log, [1.0; 4]), HABITS)["passed"], true);
    let folder = prepared(&log, [0.0; 4]);
    let found = result(&folder, HABITS);
    assert_eq!((&found["agreed"], &found["passed"], &found["by_chance"]), (&json!(100), &json!(false), &json!(1.0)));
    assert_says(&check(&folder, HABITS).1, &["100% of all placements would agree"]);
}

#[test]
fn a_log_with_no_move_to_judge_does_not_pass() {
    let found = result(&prepared(&[json!({"rows": TOWER, "piece": "O", "after": TOWER})], [1.0; 4]), "");
    assert_eq!((&found["moves"], &found["passed"]), (&json!(0), &json!(false)));
}

#[test]
fn a_losing_move_may_leave_the_board_as_it_was() {
    let mut log = log(1, 400);
    let mut losses = 0;
    for logged in log.iter_mut().filter(|logged| logged["after"].as_array().unwrap().len() > 8) {
        logged["after"] = logged["rows"].clone();
        losses += 1;
    }
    let found = result(&prepared(&log, [1.0; 4]), HABITS);
    assert!(losses > 2);
    assert_eq!((&found["impossible"], &found["passed"]), (&json!(0), &json!(true)));

    let lower = "X...../X...../X...../X...../X.....";
    let folder = prepared(&[json!({"rows": lower, "piece": "O", "after": lower})], [1.0; 4]);
    assert_says(&check(&folder, "").1, &["as if the game were lost on --board 6x5"]);
}

#[test]
fn a_move_is_judged_under_the_garbage_that_rose_after_it() {
    let mut log = log(1, 20);
    for (logged, garbage) in log.iter_mut().step_by(5).zip([&["XX.XXX"][..], &[".XXXXX", ".XXXXX"]]) {
        logged["after"].as_array_mut().unwrap().extend(garbage.iter().map(|row| json!(row)));
    }
    let folder = prepared(&log, [1.0; 4]);
    assert_eq!(result(&folder, HABITS)["agreed"], 20);
    assert_says(&check(&folder, HABITS).1, &["rose after 2 of the moves"]);
}

#[test]
fn moves_are_read_from_a_list_and_over_several_lines() {
    let mut log = log(1, 20);
    log[6]["after"] = json!(["X....."]);
    let folder = prepared(&[], [1.0; 4]);
    let pretty = |value: &Value| serde_json::to_string_pretty(value).unwrap();
    let list = Value::Array(log.clone());
    for text in [
        list.to_string(),
        list.to_string().replace('"', "'"),
        pretty(&list),
        format!("```json\n// my moves\n{}\n```", list.to_string().replace("},", "},\n").replace("]}", "],}")),
        log.iter().map(pretty).collect(),
    ] {
        folder.write("moves.jsonl", &text);
        let found = result(&folder, HABITS);
        assert_eq!((&found["moves"], &found["agreed"]), (&json!(20), &json!(19)));
        assert!(text.contains('\n') || found["differing_lines"] == json!([7]));
    }
    for (text, said) in [
        (json!({"moves": list}).to_string(), "the moves are inside \"moves\""),
        (format!("{}\n{{\"rows\": [\n{}", log[0], log[1]), "line 2: it is cut short"),
        (format!("[{}[]]", "[],".repeat(400_000)), "limit of 1 MiB for one move"),
    ] {
        folder.write("moves.jsonl", &text);
        let output = folder.command(&format!("check mine.json moves.jsonl --board {BOARD}")).output().unwrap();
        assert_says(&failed(output, 2), &[said]);
    }
}

#[test]
fn the_log_settles_signs_that_would_be_refused_elsewhere() {
    let folder = prepared(&log(1, 100), [1.0; 4]);
    folder.write("mine.json", r#"{"aggregateHeight": 0.3, "completeLines": 0.7, "holes": 0.6, "bumpiness": 0.1}"#);
    assert_eq!(result(&folder, HABITS)["suggestion"]["flags"], "--negate=aggregate_height,holes,bumpiness");
}
