//! `identify` and `tune`.

#[cfg(unix)]
mod added_feature;
#[cfg(unix)]
mod languages;

use linesmith_sim::{Board, Piece, Purpose, Rules, StreamKey};
use serde_json::json;

use crate::{Folder, assert_says, failed};

const SOURCE: &str = "ROWS = 6\r\nweights = [-40, -10, -30]  # top, holes, bumps\r\nLOSS = -9000\r\n";

#[derive(Clone, Copy, PartialEq)]
enum Quirk {
    None,
    /// It gives up a game after four pieces, unless the stack is very low then.
    GivesUp,
    /// Now and then the board stays as it was but for one new cell, which no move explains.
    StrayCells,
    /// In one turn of eight it scores in another way.
    OtherScores,
    /// Its weights change halfway through the turns that have options.
    Changes,
}

/// The log of a bot on 6x6.
fn with_a_log(quirk: Quirk) -> Folder {
    let rules = Rules::reference("6x6".parse().unwrap());
    let grid =
        |board: &Board| (0..6).rev().map(|y| (0..6).map(|x| board.is_filled(x, y)).collect()).collect::<Vec<Vec<_>>>();
    let score = |board: &Board| {
        let bumps: u32 = (1..6).map(|x| board.height(x).abs_diff(board.height(x - 1))).sum();
        -i64::from(40 * board.max_height() + 10 * (0..6).map(|x| board.holes(x)).sum::<u32>() + 30 * bumps)
    };
    let mut stream = StreamKey::new(1, Purpose::Survey).stream();
    let (mut log, mut board, mut pieces) = (String::new(), Board::EMPTY, 0);
    for turn in 0..600 {
        log += &format!("{}\n", json!({"rows": grid(&board)}));
        if quirk == Quirk::StrayCells && turn % 5 == 4 && (1..5).contains(&board.height(0)) && board.height(1) < 3 {
            let mut columns = *board.columns();
            columns[0] |= 1 << 5;
            log += &format!("{}\n", json!({"rows": grid(&Board::from_columns(columns))}));
            continue;
        }
        let score = |one: &Board| if quirk == Quirk::OtherScores && turn % 8 == 0 { -score(one) } else { score(one) };
        let score = |one: &Board| {
            score(one) - if quirk == Quirk::Changes && turn >= 30 { 25 * i64::from(one.max_height()) } else { 0 }
        };
        let drops = board.drops(Piece::ALL[stream.below(7)], rules.size());
        let options: Vec<Board> = drops.filter_map(|drop| Some(board.play(drop, &rules)?.0)).collect();
        log.extend(
            options
                .iter()
                .filter(|_| turn < 60)
                .map(|one| format!("{}\n", json!({"option": grid(one), "score": score(one)}))),
        );
        let gives_up = quirk == Quirk::GivesUp && pieces == 4 && board.max_height() >= 2;
        let best = options.into_iter().rev().max_by_key(score).filter(|_| !gives_up);
        (board, pieces) = best.map_or((Board::EMPTY, 0), |best| (best, pieces + 1));
    }
    let folder = Folder::new();
    folder.write("bot.jsonl", &log);
    folder.write("bot.py", SOURCE);
    folder
}

#[test]
fn an_identified_bot_is_a_player() {
    let folder = with_a_log(Quirk::None);
    let found = folder.json("identify bot.jsonl --source bot.py -o mine.json --json");
    assert_eq!(found["weights"], json!({"max_height": -40.0, "holes": -10.0, "bumpiness": -30.0}));
    assert_eq!(
        (&found["rules"]["board"], &found["agreed"], &found["unexplained"]),
        (&json!("6x6"), &found["turns"], &json!(null))
    );
    let lines = folder.json("eval mine.json --games 2000 --seed 1 --json")["mean_lines"].as_f64().unwrap();
    assert!((found["predicted_mean_lines"].as_f64().unwrap() / lines - 1.0).abs() < 0.1);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_tuned_copy_differs_only_in_its_weights_which_keep_their_kind() {
    let folder = with_a_log(Quirk::None);
    let tuned = folder.json("tune bot.jsonl --source bot.py --seed 1 --generations 2 --json");
    let [top, holes, bumps] = ["max_height", "holes", "bumpiness"].map(|name| tuned["weights"][name].as_f64().unwrap());
    assert_eq!(folder.read("tuned/bot.py"), SOURCE.replace("-40, -10, -30", &format!("{top}, {holes}, {bumps}")));
    assert!([top, holes, bumps].iter().all(|weight| weight.fract() == 0.0 && *weight < 0.0));
    assert!((top.hypot(holes).hypot(bumps) - 51.0).abs() < 2.0, "its scale is kept: {tuned}");
    assert!(tuned["predicted_after"].as_f64().unwrap() > 1.2 * tuned["predicted_before"].as_f64().unwrap());
    assert_says(&folder.read("tuned/changes.diff"), &["@@ -2,1 +2,1 @@\n-weights = [-40"]);

    let held = folder.json("tune bot.jsonl --seed 1 --generations 2 --fix max_height --bound holes=-90..-80 --json");
    assert_eq!((&held["weights"]["max_height"], &held["source"]), (&json!(-40.0), &json!(null)));
    assert!((-90.0..=-80.0).contains(&held["weights"]["holes"].as_f64().unwrap()));
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn no_gain_is_predicted_for_games_that_end_for_another_reason() {
    let (text, said) = with_a_log(Quirk::GivesUp).said("tune bot.jsonl --source bot.py --seed 1 --generations 1");
    assert_says(&said, &["disagrees with the log's own games"]);
    assert!(!text.contains("should"), "{text}");
}

#[test]
fn a_log_of_two_versions_of_a_bot_is_refused_with_that_cause() {
    let folder = with_a_log(Quirk::Changes);
    let output = folder.command("identify bot.jsonl").output().unwrap();
    assert_says(&failed(output, 2), &["bot.jsonl", "different weights", "delete it"]);
}

#[test]
fn no_prediction_holds_where_cells_come_from_nowhere() {
    let found = with_a_log(Quirk::StrayCells).json("identify bot.jsonl --json");
    assert_says(found["unexplained"].as_str().unwrap(), &["do not follow"]);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn weights_are_not_tuned_on_a_sum_that_misses_scores_and_moves() {
    let folder = with_a_log(Quirk::OtherScores);
    let tuned = folder.json("tune bot.jsonl --source bot.py --seed 1 --generations 1 --json");
    assert_eq!((&tuned["identified"]["fit"], &tuned["source"]), (&json!("partial"), &json!(null)));
    assert!(tuned["not_tuned"].is_string() && !folder.path("tuned/bot.py").exists());
}

#[test]
fn the_users_own_files_are_never_replaced() {
    let folder = with_a_log(Quirk::None);
    for words in
        ["tune bot.jsonl --source bot.py --out . --force", "identify bot.jsonl --source bot.py -o bot.py --force"]
    {
        assert_says(&failed(folder.command(words).output().unwrap(), 2), &["bot.py", "never changed"]);
    }
    assert_eq!(folder.read("bot.py"), SOURCE);
    std::fs::create_dir(folder.path("tuned")).unwrap();
    for (words, name) in
        [("tune bot.jsonl --source bot.py", "tuned/bot.py"), ("identify bot.jsonl -o mine.json", "mine.json")]
    {
        folder.write(name, "my own work");
        assert_says(&failed(folder.command(words).output().unwrap(), 2), &["--force"]);
        assert_eq!(folder.read(name), "my own work");
    }
    assert_says(&failed(folder.command("identify bot.py").output().unwrap(), 2), &["bot.py", "linesmith logger"]);
    assert_says(&failed(folder.command("logger cobol").output().unwrap(), 2), &["cobol", "csharp"]);
}
