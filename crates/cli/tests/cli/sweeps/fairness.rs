//! A sweep compares like with like: the same work, the same rules and the same opponent.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::numbers;
use crate::{Folder, assert_says, failed};

const VERSUS: &str = "--game guideline --board 5x5 --length 8 --preview 0 --beam-width 1 --beam-depth 1 --games 2 \
                      --population 2 --generations 1";

/// A folder with the players `a.json` and `b.json`.
fn with_two_players() -> Folder {
    let folder = Folder::new();
    folder.write("a.json", r#"{"holes": -2, "landing_height": -1}"#);
    folder.write("b.json", r#"{"holes": -1, "bumpiness": -1}"#);
    folder
}

/// A column of a CSV file that has no quoted cell.
fn column(csv: &str, name: &str) -> Vec<f64> {
    let mut rows = csv.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let index = rows.next().unwrap().iter().position(|heading| *heading == name).expect(name);
    rows.map(|row| row[index].parse().unwrap()).collect()
}

fn of_each_group(result: &Value, key: &str) -> Vec<f64> {
    result["groups"].as_array().unwrap().iter().map(|group| group[key].as_f64().expect(key)).collect()
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn without_a_limit_every_run_gets_the_pieces_of_the_group_that_needs_most() {
    let folder = Folder::new();
    let game = "--board 5x5 --games 2 --length 20";
    let words = format!("sweep {game} --seeds 1-2 --vary population=8,14 --out study --json");
    let result = folder.json(&words);
    folder.ok(&format!("train {game} --population 14 --seed 1 --no-score --out alone"));
    let wanted = *column(&folder.read("alone/history.csv"), "pieces").last().unwrap();
    for run in ["population-8/seed-1", "population-8/seed-2", "population-14/seed-1", "population-14/seed-2"] {
        let pieces = column(&folder.read(&format!("study/{run}/history.csv")), "pieces");
        let [.., before_last, last] = pieces[..] else { panic!("{run} is too short") };
        assert!(before_last < wanted && wanted <= last, "{run}: {before_last} {wanted} {last}");
    }
    assert!(result.get("at_equal_work").is_some_and(Value::is_null));

    let (again, errors) = folder.said(&words);
    assert_says(&errors, &["of which 4 finished earlier"]);
    assert_eq!(serde_json::from_str::<Value>(&again).unwrap(), result);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn under_a_limit_that_gives_unequal_work_the_verdict_is_also_given_at_equal_pieces() {
    let folder = Folder::new();
    // Hardly a game is lost in six pieces, so four times the population plays about four times the pieces.
    let words =
        "sweep --board 5x8 --length 6 --games 4 --generations 12 --seeds 1-3 --vary population=6,24 --out study";
    let result = folder.json(&format!("{words} --json"));
    let [few, many] = of_each_group(&result, "pieces")[..] else { panic!("{result}") };
    assert!(many > 3.0 * few, "{few} {many}");
    let equal = &result["at_equal_work"];
    let least = column(&folder.read("study/scores.csv"), "pieces_spent").into_iter().fold(f64::INFINITY, f64::min);
    assert_eq!((equal["pieces"].as_f64(), &equal["measured"]), (Some(least), &json!(true)));
    assert!(of_each_group(equal, "pieces").iter().all(|pieces| (pieces / least - 1.0).abs() < 0.2), "{equal}");
    assert!(equal["differences"][0]["p"].is_number());

    assert_says(&folder.ok(words), &["unequal pieces", "At equal pieces", "fresh games"]);
    assert_eq!(folder.read("study/curves.svg").matches("3 seeds of ").count(), 2);
    folder.ok("report study/population-6 study/population-24 -o runs.html");
    for page in ["study/report.html", "runs.html"] {
        assert_says(&folder.read(page), &["At equal pieces", "fresh games", "pieces a run"]);
    }
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_group_that_only_had_more_work_is_not_said_to_beat_another() {
    let table =
        Folder::new().ok("sweep --board 5x6 --games 8 --population 8 --seeds 1-10 --vary generations=1,15 --out study");
    assert_says(&table, &["generations=15  is above  generations=1, but with", "lower, but it had less work"]);
    assert!(!table.contains("beats") && !table.contains("At equal"), "{table}");
}

#[cfg(unix)]
#[test]
#[ignore = "long: .ci/run runs it"]
fn an_evaluators_work_is_its_calls() {
    let folder = Folder::new();
    let sweep = |words: &str| {
        let mut command = folder.command(&format!("sweep --features a --max-effort 1 --seeds 1 {words} --json"));
        let output = command.args(["--evaluator", "echo 1"]).output().unwrap();
        serde_json::from_str::<Value>(&crate::succeeded(output)).unwrap()
    };
    // The larger population makes 4 calls in each of the 40 generations that it has by default.
    assert_eq!(of_each_group(&sweep("--vary population=2,4 --out equal"), "calls"), [160.0, 160.0]);
    assert_eq!(column(&folder.read("equal/scores.csv"), "calls_made"), [160.0, 160.0]);

    let unequal = sweep("--vary population=2,4 --generations 4 --out unequal");
    assert_eq!(of_each_group(&unequal, "calls"), [8.0, 16.0]);
    assert_eq!(of_each_group(&unequal["at_equal_work"], "calls"), [8.0, 8.0]);
    // The report has no evaluator to call.
    folder.ok("report unequal");
    assert_says(&folder.read("report.html"), &["At equal calls", "fresh games"]);
}

#[test]
fn groups_with_different_starts_meet_one_opponent() {
    let folder = with_two_players();
    let words = format!("sweep {VERSUS} --seeds 2 --vary from=a.json,b.json --out study");
    let table = folder.ok(&words);
    assert_says(&table, &["win rate against a.json"]);
    assert!(!table.contains("different"), "{table}");
    let [first, second] = ["a.json", "b.json"]
        .map(|start| linesmith_evolve::Checkpoint::load(&folder.path(&format!("study/from-{start}/seed-2"))).unwrap());
    let [first, second] = [first.experiment(), second.experiment()];
    assert_eq!(first.opponent().unwrap().weights(), second.opponent().unwrap().weights());
    assert!(first.plays_itself() && second.plays_itself());
    assert_says(&folder.said(&words).1, &["of which 2 finished earlier"]);
}

#[test]
fn groups_with_different_starts_play_under_one_set_of_rules() {
    let folder = Folder::new();
    folder.write("low.json", r#"{"weights": {"holes": -2, "landing_height": -1}, "rules": {"board": "5x5"}}"#);
    let high = r#"{"weights": {"holes": -3, "landing_height": -1}, "rules": {"board": "5x7", "hold": true}}"#;
    folder.write("high.json", high);
    folder.ok("sweep --games 2 --population 4 --generations 1 --seeds 1 --vary from=low.json,high.json --out study");
    let rules = |start| folder.json(&format!("export study/from-{start}.json/seed-1"))["rules"].clone();
    assert_eq!((&rules("high")["board"], rules("high")), (&json!("5x5"), rules("low")));
}

#[test]
fn no_group_is_best_among_groups_with_different_opponents() {
    let folder = with_two_players();
    let words = format!("sweep {VERSUS} --seeds 1-2 --from a.json --vary opponent=a.json,b.json --out study");
    let (table, errors) = folder.said(&words);
    assert_says(&errors, &["none will be called the best"]);
    assert_eq!(table.matches("cannot tell: different opponents").count(), 2, "{table}");
    let result = folder.json(&format!("{words} --json"));
    assert_eq!((result.get("best"), result["differences"][0].get("real")), (Some(&Value::Null), Some(&Value::Null)));
}

#[test]
fn at_least_is_the_same_number_in_every_place() {
    let folder = Folder::new();
    let words = "sweep --board 6x8 --from bcts --games 4 --cap 20 --spread 1 --population 4 --generations 1 --seeds 1-2 \
                 --vary name=a,b --out study";
    let (table, progress) = folder.said(words);
    let bounds = |text: &str| -> Vec<f64> {
        text.split("at least ").skip(1).map(|rest| rest.split_whitespace().next().unwrap().parse().unwrap()).collect()
    };
    let scores = column(&folder.read("study/scores.csv"), "score");
    let mean = (scores[0] + scores[1]) / 2.0;
    // The runs go seed by seed, and the two groups are alike.
    let wanted = [scores[0], scores[2], scores[1], scores[3], mean, mean];
    let found = [bounds(&progress), bounds(&table)].concat();
    assert_eq!(found.len(), wanted.len(), "{progress}{table}");
    assert!(
        found.iter().zip(wanted).all(|(found, wanted)| (found / wanted - 1.0).abs() < 0.005),
        "{found:?} {wanted:?}"
    );
    assert_eq!(folder.json(&format!("{words} --json")).get("best"), Some(&Value::Null));
}

#[test]
fn an_interval_of_lines_ends_at_zero() {
    let result =
        Folder::new().json("sweep --board 5x6 --games 2 --population 2 --generations 1 --seeds 1-2 --out study --json");
    let group = &result["groups"][0];
    let [first, second] = numbers(&group["scores"])[..] else { panic!("{group}") };
    // Student's interval for two samples is their mean plus or minus 12.706 times half their distance.
    let (mean, reach) = ((first + second) / 2.0, 12.706205 * (first - second).abs() / 2.0);
    assert!(mean - reach < 0.0, "{group}");
    let interval = numbers(&group["interval"]);
    assert!(interval[0] == 0.0 && (interval[1] - mean - reach).abs() < 1e-3, "{group}");
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

#[test]
fn a_sweep_of_the_release_goes_on_with_the_settings_that_it_began_with() {
    let folder = Folder::new();
    let saved = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/files/41223cd/sweep");
    copy(&saved, &folder.path("sweep"));
    // As if it had been stopped before its last run.
    fs::remove_dir_all(folder.path("sweep/optimizer-cma-es/seed-2")).unwrap();
    let words = "sweep --board 6x6 --games 3 --generations 2 --seeds 1-2 --vary optimizer=genetic,cma-es --out sweep";
    for (change, why) in [("", "its population is 8"), ("--population 8 --spread 3", "its spread is 10")] {
        assert_says(&failed(folder.command(&format!("{words} {change}")).output().unwrap(), 2), &[why]);
    }
    folder.ok(&format!("{words} --population 8"));
    for run in ["optimizer-genetic/seed-1", "optimizer-cma-es/seed-2"] {
        let wanted = fs::read_to_string(saved.join(run).join("history.csv")).unwrap();
        assert_eq!(column(&folder.read(&format!("sweep/{run}/history.csv")), "median"), column(&wanted, "median"));
    }
}
