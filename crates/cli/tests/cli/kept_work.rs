//! Nothing that a user has made is overwritten unasked, and all of it can be got at.

use std::fs;

use crate::{Folder, assert_says, failed};

const RUN: &str = "train --board 5x5 --games 4 --population 4 --generations 3 --seed 1 --out run";
const RECORD: &str = include_str!("../../../../records/contest.txt");

fn with_a_run() -> Folder {
    let folder = Folder::new();
    folder.ok(RUN);
    folder
}

fn checkpoints(folder: &Folder) -> [Vec<u8>; 2] {
    ["run/checkpoint.bin", "run/checkpoint.previous.bin"].map(|name| folder.bytes(name))
}

#[test]
fn a_better_record_is_overwritten_only_by_force() {
    for words in ["contest solve --width 2 -o best.txt --json", "contest play bcts -o best.txt --json"] {
        let folder = Folder::new();
        folder.write("best.txt", RECORD);
        let (result, warning) = folder.said(words);
        assert!(folder.read("best.txt") == RECORD, "{words}");
        let score = &serde_json::from_str::<serde_json::Value>(&result).unwrap()["score"];
        assert_says(&warning, &["1,460,698", "--force", &format!("best.{score}.txt")]);
        assert_eq!(folder.json(&format!("contest score best.{score}.txt --json"))["score"], *score);
        folder.ok(&format!("{words} --force"));
        assert_eq!(folder.json("contest score best.txt --json")["score"], *score);
    }
}

#[test]
fn a_record_is_safe_from_other_commands_and_when_it_is_damaged() {
    let folder = Folder::new();
    folder.write("best.txt", RECORD);
    for words in ["export champion -o best.txt", "watch bcts --seconds 0.05 --gif best.txt"] {
        assert_says(&failed(folder.command(words).output().unwrap(), 2), &["best.txt", "--force"]);
    }
    let damaged = format!("{RECORD},oops");
    folder.write("damaged.txt", &damaged);
    folder.ok("contest play four-feature -o damaged.txt");
    assert!(folder.read("best.txt") == RECORD && folder.read("damaged.txt") == damaged);
}

#[test]
fn a_worse_record_is_replaced_only_if_linesmith_wrote_it_or_is_asked_to_improve_it() {
    let folder = Folder::new();
    let by_hand = "N,D19,N,L3,D17\n";
    let score = |name: &str| folder.json(&format!("contest score {name} --json"))["score"].as_u64().unwrap();
    folder.write("weak.json", r#"{"landing_height": 1}"#);
    folder.ok("contest play weak.json -o ours.txt");
    let worse = score("ours.txt");
    folder.ok("contest play four-feature -o ours.txt");
    let better = score("ours.txt");
    assert!(better > worse);

    let [mine, beside] = ["mine.txt".to_owned(), format!("mine.{better}.txt")];
    [&mine, &beside].iter().for_each(|name| folder.write(name, by_hand));
    folder.ok("contest play four-feature -o mine.txt");
    assert!(folder.read(&mine) == by_hand && folder.read(&beside) == by_hand);
    assert_eq!(score(&format!("mine.{better}-2.txt")), better);

    folder.write("reckless.json", r#"{"holes": 9}"#);
    folder.ok("contest solve --width 1 --weights reckless.json --improve mine.txt -o mine.txt");
    assert!(folder.json("contest score mine.txt --json")["pieces"].as_u64().unwrap() > 2);
}

#[test]
fn a_hurried_scoring_does_not_replace_a_fuller_one() {
    let folder = Folder::new();
    folder.ok("train --board 8x8 --from dellacherie --games 8 --population 8 --generations 4 --seed 2 --score-seconds 600 --out run");
    let before = folder.read("run/weights.json");
    folder.ok("resume run --score-seconds 0.001");
    assert_eq!(folder.read("run/weights.json"), before);
}

#[test]
fn a_checkpoint_with_a_part_from_a_later_release_is_refused_and_untouched() {
    // A section is its name and then its version. Each change keeps the length.
    for (old, new) in
        [(&b"history\x01"[..], &b"history\x09"[..]), (b"\x07history", b"\x07mystery"), (b"scaling", b"sealing")]
    {
        let folder = with_a_run();
        let mut bytes = folder.bytes("run/checkpoint.bin");
        let at = bytes.windows(old.len()).position(|window| window == old).unwrap();
        bytes[at..at + new.len()].copy_from_slice(new);
        let checksum = crc32fast::hash(&[&bytes[..12], &bytes[16..]].concat());
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
        fs::write(folder.path("run/checkpoint.bin"), bytes).unwrap();

        let before = checkpoints(&folder);
        let message = failed(folder.command("resume run --generations 5").output().unwrap(), 2);
        assert!(message.contains("newer") && !message.contains("damaged"), "{message}");
        assert!(checkpoints(&folder) == before);
    }
}

#[test]
fn no_command_writes_over_a_checkpoint_under_any_name() {
    let folder = with_a_run();
    let before = checkpoints(&folder);
    fs::write(folder.path("backup.svg"), &before[0]).unwrap();
    for words in ["export run -o", "contest play bcts -o", "watch bcts --seconds 0.05 --gif", "plot run -o"] {
        for name in ["run/checkpoint.previous.bin", "run/checkpoint.bin", "run/Checkpoint.BIN", "backup.svg"] {
            assert_says(&failed(folder.command(&format!("{words} {name}")).output().unwrap(), 2), &["checkpoint"]);
        }
    }
    assert!(checkpoints(&folder) == before && folder.bytes("backup.svg") == before[0]);
}

#[test]
fn an_edited_experiment_file_is_kept_and_the_warning_gives_a_command_that_uses_it() {
    let folder = with_a_run();
    folder.write("run/experiment.toml", &folder.read("run/experiment.toml").replace('\n', "\r\n"));
    assert!(!folder.said("resume run --generations 4").1.contains("edited"));

    let edited = folder.read("run/experiment.toml").replace("population = 4", "population = 6");
    folder.write("run/experiment.toml", &edited);
    let (_, warning) = folder.said("resume run --generations 5");
    assert_says(&warning, &["was edited", "linesmith train --from run"]);
    assert_eq!(folder.read("run/experiment.toml"), edited);
    assert_eq!(folder.json("export run")["training"]["population"], 4);

    let advised = warning.lines().find_map(|line| line.trim().strip_prefix("linesmith train")).unwrap();
    folder.ok(&format!("train {advised} --out again"));
    assert_eq!(folder.json("export again")["training"]["population"], 6);
}

#[test]
fn a_limit_that_is_spent_already_is_refused_with_the_total_to_ask_for() {
    let folder = with_a_run();
    let settings = folder.read("run/experiment.toml");
    let before = checkpoints(&folder);
    let spent: u64 = folder.read("run/history.csv").lines().last().unwrap().split(',').nth(1).unwrap().parse().unwrap();
    for (limit, advice) in [
        ("--seconds 0.001", "ask for --seconds".to_owned()),
        ("--max-pieces 50", format!("ask for --max-pieces {}", spent + 50)),
    ] {
        let message = failed(folder.command(&format!("resume run {limit}")).output().unwrap(), 2);
        assert_says(&message, &["has trained", &advice]);
        assert!(checkpoints(&folder) == before && folder.read("run/experiment.toml") == settings);
    }
    assert_says(&folder.said("resume run").1, &["has done 3 generations", "--generations 13"]);
}

#[test]
fn a_checkpoint_file_stands_for_its_run() {
    let folder = with_a_run();
    fs::copy(folder.path("run/checkpoint.bin"), folder.path("saved")).unwrap();
    let weights = |name: &str| folder.json(&format!("export {name} --format flat"));
    assert_eq!(weights("saved"), weights("run"));
    assert_eq!(folder.json("eval run/checkpoint.previous.bin --games 3 --json")["rules"]["board"], "5x5");
    folder.ok("plot saved");
    folder.ok("train --from saved --games 1 --population 2 --generations 1");
    folder.ok("resume run/checkpoint.bin --generations 4");
    assert_eq!(folder.generations("run"), 4);
    assert_says(&failed(folder.command("resume saved").output().unwrap(), 2), &["put it in a folder"]);
}

#[test]
fn an_earlier_generation_is_its_row_of_the_history() {
    let folder = with_a_run();
    let history = folder.read("run/history.csv");
    let row: Vec<f64> = history.lines().nth(2).unwrap().split(',').skip(11).map(|cell| cell.parse().unwrap()).collect();
    for flags in ["--no-score", "--no-score --hold"] {
        let export = folder.json(&format!("export run --generation 2 {flags}"));
        assert!(export["weights"].as_object().unwrap().values().eq(&row), "{flags}");
    }
    assert_says(&failed(folder.command("export run --generation 4").output().unwrap(), 2), &["finished 3 generations"]);
}
