//! Training on the user's own program, and the exit statuses that it can bring about.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{Scratch, assert_holds, assert_shaped_like, fails, parse_json, succeeds};

const TRAIN: &str = "train --features greed,caution --population 2 --generations 1 --seed 1 --out run --threads 1";

#[test]
fn the_command_reads_weights_and_a_seed_and_prints_a_score() {
    let scratch = Scratch::new();
    let program = r#"read -r line; echo "$line" >> inputs.txt; echo chatter; echo ${#line}"#;
    succeeds(scratch.command(TRAIN).args(["--evaluator", program]));
    for line in scratch.read("inputs.txt").lines() {
        let input = parse_json(line);
        assert_shaped_like(&input, r#"{"weights": {"greed": 0.0, "caution": 0.0}, "seed": 0}"#);
        assert!(input["seed"].as_u64().unwrap() < 1 << 31);
    }
    assert_holds(&scratch.json("export run"), r#"{"score": {"unit": "score"}, "training": {"objective": "external"}}"#);
}

#[test]
fn a_command_that_fails_or_takes_too_long_exits_with_status_1() {
    for program in ["exit 7", "sleep 30"] {
        fails(Scratch::new().command(TRAIN).args(["--evaluator", program, "--evaluator-timeout", "0.02"]), 1);
    }
}

#[test]
fn a_signal_exits_with_status_130() {
    for signal in ["INT", "TERM"] {
        let scratch = Scratch::new();
        let mut command = scratch.command(TRAIN);
        command.args(["--evaluator", ": > started; sleep 30"]).stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let deadline = Instant::now() + Duration::from_secs(20);
        while !scratch.path("started").exists() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(2));
        }
        succeeds(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]));
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }
}
