//! `eval` and `compare` with an evaluator.

use std::process::Output;

use serde_json::{Value, json};

use crate::{Folder, assert_says, failed, succeeded};

/// Logs each request, and scores its one weight plus the last three digits of its seed.
const LUCKY: &str = r#"tee -a requests | awk -F'[:,}]' '{ print $3 + $6 % 1000 }'"#;
/// The 97.5% point of Student's t with nine degrees of freedom.
const T_OF_TEN_GAMES: f64 = 2.262_157;

fn run(folder: &Folder, words: &str, evaluator: &str) -> Output {
    folder.command(words).args(["--evaluator", evaluator]).output().unwrap()
}

fn result(folder: &Folder, words: &str) -> Value {
    serde_json::from_str(&succeeded(run(folder, &format!("{words} --json"), LUCKY))).unwrap()
}

fn requests(folder: &Folder) -> Vec<Value> {
    folder.read("requests").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn with_weights() -> Folder {
    let folder = Folder::new();
    folder.write("low.json", r#"{"greed": 1}"#);
    folder.write("high.json", r#"{"weights": {"greed": 3}}"#);
    folder
}

#[test]
fn eval_gives_the_mean_and_the_t_interval_of_the_games_on_any_threads() {
    let folder = with_weights();
    let measured = result(&folder, "eval low.json --games 10 --seed 1 --threads 1");
    let score = |request: &Value| 1.0 + request["seed"].as_f64().unwrap() % 1000.0;
    let scores: Vec<f64> = requests(&folder).iter().map(score).collect();
    assert_eq!(scores.len(), 10);
    let mean = scores.iter().sum::<f64>() / 10.0;
    let error = (scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / 90.0).sqrt();
    assert!(error > 0.0 && (measured["mean_score"].as_f64().unwrap() - mean).abs() < 1e-9);
    assert!((measured["interval"][1].as_f64().unwrap() - mean - T_OF_TEN_GAMES * error).abs() < 0.01);

    assert_eq!(result(&folder, "eval low.json --games 10 --seed 1 --threads 3 --seconds 600"), measured);
    assert_ne!(result(&folder, "eval low.json --games 10 --seed 2")["mean_score"], measured["mean_score"]);
    assert_eq!(result(&folder, "eval low.json --games 1").get("interval"), Some(&Value::Null));
}

#[test]
fn compare_finds_a_difference_that_luck_would_hide_on_other_seeds() {
    let folder = with_weights();
    let compared = result(&folder, "compare low.json high.json low.json --games 10 --seed 1 --chart scores.svg");
    let [first, high, same] = [0, 1, 2].map(|index| &compared["players"][index]);
    assert!(high["interval"][0].as_f64().unwrap() < first["mean_score"].as_f64().unwrap());
    assert_eq!([&high["difference_interval"], &high["real"]], [&json!([2.0, 2.0]), &json!(true)]);
    assert_eq!([&same["difference"], &same["real"]], [&json!(0.0), &json!(false)]);
    assert_eq!(first["mean_score"], result(&folder, "eval low.json --games 10 --seed 1")["mean_score"]);
    assert_says(&folder.read("scores.svg"), &["high.json", "Mean score"]);
    assert_says(&succeeded(run(&folder, "compare high.json low.json --games 3", LUCKY)), &["significantly worse"]);
}

#[test]
fn weights_reach_the_program_from_files_runs_and_presets() {
    let folder = Folder::new();
    succeeded(run(&folder, "train --features greed --population 4 --generations 2 --seed 1 --out run", LUCKY));
    folder.write("alias.json", r#"{"lines": 2}"#);
    folder.write("bare.txt", "-4 -1");
    let sent = |words: &str| {
        folder.write("requests", "");
        result(&folder, &format!("eval {words} --games 1"));
        requests(&folder)[0]["weights"].clone()
    };
    assert_eq!(sent("alias.json"), json!({"lines": 2.0}));
    folder.write("noted.json", r#"{"greed": 2, "fitness": 90}"#);
    assert_eq!(sent("noted.json --ignore fitness --negate"), json!({"greed": -2.0}));
    assert_eq!(sent("noted.json --negate=greed"), json!({"greed": -2.0, "fitness": 90.0}));
    assert_eq!(sent("run --negate")["greed"], -sent("run")["greed"].as_f64().unwrap());
    assert_eq!(sent("bare.txt --features holes,bumpiness"), json!({"holes": -4.0, "bumpiness": -1.0}));
    for words in ["run", "run --generation 1", "dellacherie"] {
        assert_eq!(sent(words), folder.json(&format!("export {words} --format flat")), "{words}");
    }
}

#[test]
fn flags_that_only_linesmiths_own_games_have_get_a_warning() {
    for flags in ["--board 4x4", "--lookahead", "--cap 5 --games 2", "--estimate", "--precision 2%", "--generation 1"] {
        let output = run(&with_weights(), &format!("eval low.json {flags}"), "exit 1");
        let flag = flags.split(' ').next().unwrap();
        assert_says(&failed(output, 1), &[&format!("warning: {flag} has no effect")]);
    }
}

#[test]
fn what_cannot_be_measured_is_refused_with_the_cause() {
    let folder = with_weights();
    folder.write("words.json", r#"{"greed": "much"}"#);
    for (words, evaluator, status, cause) in [
        ("eval words.json", LUCKY, 2, "give a finite number"),
        ("eval low.json", " ", 2, "give a command"),
        ("eval missing.json", LUCKY, 2, "missing.json"),
        ("eval low.json --games 1e9", LUCKY, 2, "lower --games"),
        ("eval low.json --seconds 0.05", "sleep 600", 1, "allow more --seconds"),
        ("eval low.json --games 3", "echo 1.7e308", 1, "too large"),
    ] {
        assert_says(&failed(run(&folder, words, evaluator), status), &[cause]);
    }
}
