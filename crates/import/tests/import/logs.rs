//! Logs as bots really write them.

use std::sync::LazyLock;

use linesmith_import::{Fit, Log};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::bots::{FOUR, Logging, Score, four_features};
use crate::{identified, named, read, seeded, weights};

type Rows = Vec<Vec<u8>>;

static PLAIN: LazyLock<String> = LazyLock::new(|| Logging::default().log(&four_features()));

fn summary(log: &Log) -> impl PartialEq + std::fmt::Debug + use<> {
    (log.size, log.turns(), log.kept_options(), log.games.clone())
}

fn each(rows: Rows, cell: impl Fn(u8) -> Value) -> Value {
    rows.into_iter().map(|row| row.into_iter().map(&cell).collect::<Value>()).collect()
}

fn columns(rows: Rows) -> Rows {
    (0..rows[0].len()).map(|x| rows.iter().map(|row| row[x]).collect()).collect()
}

fn upside_down(rows: Rows) -> Rows {
    rows.into_iter().rev().collect()
}

fn walled(rows: Rows, wall: u8) -> Rows {
    let mut rows: Rows = rows.into_iter().map(|row| [vec![wall; 2], row, vec![wall]].concat()).collect();
    rows.push(vec![wall; 13]);
    rows
}

#[test]
fn every_convention_for_a_grid_gives_the_same_log() {
    let text =
        |row: Vec<u8>, marks: [&str; 2]| row.into_iter().map(|cell| marks[usize::from(cell)]).collect::<String>();
    let grids: [(&str, &dyn Fn(Rows) -> Value); 13] = [
        ("bottom first", &|rows| json!(upside_down(rows))),
        ("columns", &|rows| json!(columns(rows))),
        ("columns from the floor", &|rows| json!(columns(upside_down(rows)))),
        ("walls", &|rows| json!(walled(rows, 9))),
        ("padding", &|rows| json!(walled(rows, 0))),
        ("0 is a colour", &|rows| each(rows, |cell| json!(i32::from(cell) - 1))),
        ("null", &|rows| each(rows, |cell| if cell == 0 { Value::Null } else { json!({"colour": "red"}) })),
        ("colours", &|rows| each(rows, |cell| json!([35, 35, 35 + cell]))),
        ("words", &|rows| each(rows, |cell| json!(["empty", "T"][usize::from(cell)]))),
        ("true is empty", &|rows| each(rows, |cell| json!(cell == 0))),
        ("flat", &|rows| json!(rows.concat())),
        ("bits", &|rows| {
            rows.iter().map(|row| row.iter().rfold(0, |bits, &cell| 2 * bits + u32::from(cell))).collect()
        }),
        ("text", &|rows| json!(rows.into_iter().map(|row| text(row, [" ", "#"])).collect::<Vec<_>>().join("\n"))),
    ];
    let expected = read(&PLAIN).unwrap();
    assert_eq!((expected.size.to_string(), expected.turns()), ("10x8".into(), 200));
    for (name, grid) in grids {
        let log = read(&Logging { grid, ..Logging::default() }.log(&four_features())).expect(name);
        assert_eq!(summary(&log), summary(&expected), "{name}");
    }
}

#[test]
fn what_else_a_bot_prints_changes_nothing() {
    let expected = summary(&read(&PLAIN).unwrap());
    let twice: String = PLAIN
        .lines()
        .flat_map(|line| vec![line; 1 + usize::from(line.contains("rows"))])
        .flat_map(|line| [line, "\n"])
        .collect();
    let chatty = PLAIN.replace("{\"rows", "Score: 12 {level 3}\n\n{\"game\": 1}\n{\"rows");
    for text in [twice, chatty, PLAIN.replace('"', "'"), format!("[{}]", PLAIN.trim().replace('\n', ",\n"))] {
        assert_eq!(summary(&read(&text).unwrap()), expected);
    }
}

#[test]
fn a_torn_line_is_passed_over_and_named() {
    let torn = format!("{}{{\"rows\":[[0,0,", *PLAIN);
    let log = read(&torn).unwrap();
    assert_eq!(
        (summary(&log), log.damaged.clone()),
        (summary(&read(&PLAIN).unwrap()), vec![PLAIN.lines().count() + 1])
    );
    // The bot is started again, and adds to the file.
    assert_eq!(weights(&identified(&format!("{torn}{}", *PLAIN), None)), named(&FOUR));
}

#[test]
fn games_are_counted_as_they_were_played() {
    let text = Logging { turns: 1500, most_options: 0, ..Logging::default() }.log(&four_features());
    let filled = |line: &str| line.matches('1').count() as u64;
    // Each piece adds four cells, and each line takes ten away.
    let (mut lost, mut lines) = (Vec::new(), 0);
    for (before, after) in text.lines().map(filled).zip(text.lines().skip(1).map(filled)) {
        match after == 0 && before > 16 {
            true => lost.push(std::mem::take(&mut lines)),
            false => lines += (before + 4 - after) / 10,
        }
    }
    let games = read(&text).unwrap().games;
    assert!(
        lost.len() > 5 && games.lost.starts_with(&lost) && games.lost.len() <= lost.len() + 1,
        "{lost:?} {games:?}"
    );
    assert_eq!((games.garbage, games.breaks, games.stopped), (0, 0, 0));
}

#[test]
fn garbage_is_told_from_a_new_game() {
    // From turn 20 on, the same game stands on a row of garbage.
    let rows = |line: &str| {
        serde_json::from_value::<Rows>(serde_json::from_str::<Value>(line).unwrap()["rows"].take()).unwrap()
    };
    let text = Logging { turns: 30, most_options: 0, ..Logging::default() }.log(&four_features());
    let raised = |(turn, line)| {
        let (empty, garbage) = (vec![vec![0; 10]], vec![vec![0, 1, 1, 1, 1, 1, 1, 1, 1, 1]]);
        format!("{}\n", json!({"rows": if turn < 20 { [empty, rows(line)] } else { [rows(line), garbage] }.concat()}))
    };
    let games = read(&text.lines().enumerate().map(raised).collect::<String>()).unwrap().games;
    assert_eq!((games.garbage, games.breaks, games.lost.len()), (1, 0, 0));
}

#[test]
fn moves_without_scores_give_a_guess_that_is_called_one() {
    let boards: Vec<&str> =
        PLAIN.lines().filter_map(|line| line.strip_prefix("{\"rows\":")?.strip_suffix('}')).collect();
    let old_lines =
        boards.windows(2).map(|pair| format!("{{\"rows\": {}, \"piece\": \"T\", \"after\": {}}}\n", pair[0], pair[1]));
    let bot = identified(&old_lines.collect::<String>(), None);
    assert_eq!(bot.fit, Fit::Choices);
    assert!(bot.turns > 150 && 10 * bot.agreed > 9 * bot.turns, "{} of {}", bot.agreed, bot.turns);
}

#[test]
fn what_is_no_log_is_refused_with_the_cause() {
    let falling: String = (0..40)
        .map(|y| {
            format!(
                "{{\"rows\": {}}}\n",
                json!((0..8).map(|row| if row == y % 8 { "...XXXX..." } else { ".........." }).collect::<Vec<_>>())
            )
        })
        .collect();
    let few: String = PLAIN.lines().filter(|line| line.contains("rows")).take(5).collect::<Vec<_>>().join("\n");
    for (text, cause) in [
        ("", "no log of a bot"),
        ("holes = -4", "no log of a bot"),
        (&few, "only 5"),
        (&falling, "falling piece"),
        (&"{oops\n".repeat(200), "line 101 is not JSON"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn scores_may_be_rounded_marked_or_shifted_turn_by_turn() {
    let marked = |_, board: &linesmith_sim::Board, sum| if board.max_height() > 7 { -1e30 } else { sum };
    let scores: [Score; 4] =
        [&|_, _, sum| f64::from(sum as f32), &|_, _, sum| (sum * 1e4).round() / 1e4, &marked, &|turn, _, sum| {
            (sum + (turn as f64).sin()) / 3.0
        }];
    let source = "a, b, c, d = -0.510066, 0.760666, -0.35663, -0.184483";
    for (index, score) in scores.into_iter().enumerate() {
        let log = Logging { score, turns: 300, ..Logging::default() }.log(&four_features());
        let bot = identified(&log, Some(("py", source)));
        assert_eq!((bot.fit, weights(&bot)), (Fit::Exact, named(&FOUR)), "{index}");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_damaged_log_is_read_or_refused(edits in prop::collection::vec((any::<prop::sample::Index>(), 0usize..60, "[\\[\\]{},01\"a-z\n]{0,6}"), 1..40)) {
        let mut text = PLAIN[..60_000].to_owned();
        for (place, length, new) in edits {
            let start = place.index(text.len() - length);
            text.replace_range(start..start + length, &new);
        }
        match read(&text) {
            Ok(log) => prop_assert_eq!(log.size.width(), 10),
            Err(error) => prop_assert!(error.to_string().contains("log"), "{}", error),
        }
    }
}
