//! Long work says what it is doing, and ends by itself.

use std::io::{BufRead, BufReader};
use std::sync::mpsc;

use linesmith_evolve::Checkpoint;

use crate::{Folder, assert_says, eventually};

const NEVER_LOSES: &str = "--pieces bag --hold";

/// The error output of a command that would take long, up to the line that holds `wanted`.
fn said_up_to(words: &str, wanted: &str) -> String {
    let folder = Folder::new();
    let mut child = folder.start(words);
    let errors = BufReader::new(child.stderr.take().unwrap());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || errors.lines().map_while(Result::ok).try_for_each(|line| sender.send(line + "\n")));
    let mut said = String::new();
    eventually(|| {
        said.extend(lines.try_iter());
        said.contains(wanted)
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert_says(&said, &[wanted]);
    said
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn picking_and_scoring_are_announced_and_keep_to_the_cap() {
    let folder = Folder::new();
    let words = format!("train --from bcts {NEVER_LOSES} --cap 1000 --games 1 --population 8 --seed 1");
    let (summary, progress) = folder.said(&format!("{words} --generations 12 --out run"));
    assert_says(&progress, &["validating", "picking the champion", "scoring the champion"]);
    assert_says(&summary, &["at least", "cut short", "--board"]);
    // A thousand pieces fill 400 rows of ten.
    assert!(folder.json("export run")["score"]["mean"].as_f64().unwrap() <= 400.0);
    assert!(!folder.said(&format!("{words} --seconds 1")).1.contains("| 0s left"));
}

#[test]
fn a_score_can_be_skipped_and_made_later_or_better() {
    let folder = Folder::new();
    let words = "train --board 6x6 --games 2 --population 4 --generations 2 --seed 1";
    folder.ok(&format!("{words} --out usual"));
    assert_says(&folder.ok(&format!("{words} --no-score --out later")), &["linesmith resume later"]);
    assert_eq!(folder.json("export later --no-score").get("score"), Some(&serde_json::Value::Null));
    folder.ok("resume later");
    assert_eq!(folder.read("later/weights.json"), folder.read("usual/weights.json"));

    // The mean of 1,537 exponential games is known to 5%, and a hurried scoring does not replace it.
    folder.ok("resume usual --score-seconds 600");
    folder.ok("resume usual --score-seconds 0.001");
    assert_eq!(folder.json("export usual")["score"]["samples"], 1537);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_run_of_more_than_a_few_seconds_spends_most_of_its_pieces_on_its_candidates() {
    let folder = Folder::new();
    // Under the points aim on a high board, every game of these candidates is 1,000 pieces.
    folder
        .ok("train --from bcts --spread 1 --length 1000 --games 64 --population 32 --generations 5 --seed 1 --out run");
    let on_candidates = 5 * 32 * 64 * 1000;
    assert!(Checkpoint::load(&folder.path("run")).unwrap().pieces() < 2 * on_candidates);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn training_a_player_that_never_loses_ends_by_itself_with_a_bound_and_advice() {
    let folder = Folder::new();
    let (summary, _) = folder.said(&format!("train --from bcts {NEVER_LOSES} --seed 1 --out run"));
    assert_says(&summary, &["never loses", "at least", "lower --board", "--aim points"]);
    assert_eq!(folder.json("export run --format flat"), folder.json("export bcts --format flat"));
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_limit_that_the_user_gave_is_kept_to_unless_the_run_is_to_stop_when_unbeaten() {
    let folder = Folder::new();
    let words = format!("train --from bcts {NEVER_LOSES} --cap 200 --games 1 --population 4 --seed 1");
    assert_says(
        &folder.said(&format!("{words} --generations 3 --out all")).1,
        &["warning: the champion does not lose"],
    );
    folder.ok(&format!("{words} --generations 3 --until-unbeaten --out none"));
    assert_eq!(["all", "none"].map(|run| folder.generations(run)), [3, 0]);
    let refused = folder.command("resume all --generations 9 --until-unbeaten").output().unwrap();
    assert_says(&crate::failed(refused, 2), &["never loses"]);
    folder.ok("resume none --generations 2");
    assert_eq!(folder.generations("none"), 2);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn measuring_a_player_that_never_loses_ends_in_its_time_with_a_bound_and_advice() {
    let folder = Folder::new();
    for words in ["eval bcts", "eval bcts --estimate", "eval bcts --games 5", "compare bcts dt-20", "export bcts"] {
        let (result, errors) = folder.said(&format!("{words} {NEVER_LOSES} --seconds 3"));
        assert_says(&(result + &errors), &["at least", "lower bound", "lower --board", "for at most"]);
    }
    let result = folder.json(&format!("eval bcts {NEVER_LOSES} --seconds 3 --json"));
    assert!(result["lower_bound"].as_f64().unwrap() > 1.0 && result["advice"].is_string());
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_short_runs_lower_bound_can_be_measured_again() {
    let folder = Folder::new();
    let summary = folder.ok("train --from dellacherie --board 10x11 --games 2 --cap 500 --population 6 --generations 2 --spread 1 --seed 1 --out run");
    assert_says(&summary, &["at least", "cut short"]);
    assert!(!summary.contains("times as much"), "{summary}");
    assert_says(&folder.said("export run").1, &["lower bound", "--seconds"]);
    assert_eq!(folder.json("export run --seconds 600")["score"]["capped"], 0);
}

#[test]
fn a_rare_game_without_an_end_is_capped() {
    let (result, _) = Folder::new().said("eval bcts --board 4x6 --odds I=1,S=1 --seed 1");
    assert_says(&result, &["at least", "lower bound"]);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn measuring_has_a_limit_by_default() {
    assert_says(&Folder::new().said(&format!("eval bcts {NEVER_LOSES}")).0, &["at least", "lower --board"]);
}

#[test]
fn progress_goes_to_a_pipe_with_its_units_and_the_time_left() {
    let said = said_up_to(&format!("eval bcts {NEVER_LOSES} --moves keys --estimate"), "replicas");
    assert_says(&said, &["measuring bcts", "estimating", " left", "pieces/s"]);
}

#[test]
fn the_time_left_is_a_range_while_games_are_getting_longer() {
    let said = said_up_to(
        "train --game guideline --beam-width 2 --beam-depth 2 --population 4 --games 2 --seed 1",
        "generation 1 ",
    );
    let line = said.lines().find(|line| line.starts_with("generation 1 ")).unwrap();
    assert_says(line.rsplit('|').next().unwrap(), &[" to ", " left"]);
}

#[test]
fn a_budget_under_the_floor_is_told_the_floor() {
    let said = said_up_to("train --budget 40000", "Rules");
    assert_says(&said, &["at least about 288000 pieces"]);
}

#[test]
fn a_run_of_hours_says_so_before_its_first_generation_ends() {
    let said = said_up_to(
        "train --board 10x22 --pieces bag --lookahead --from bcts --budget 1e7 --generations 500",
        "To shorten",
    );
    assert_says(&said, &["will take at least", "--seconds", "--board 10x10", "lookahead"]);
    assert!(!said.contains("generation 1 "), "{said}");
}

#[test]
fn a_time_limit_holds_while_a_huge_population_is_drawn() {
    let folder = Folder::new();
    let features = folder.json("features --json");
    let names: Vec<&str> =
        features["features"].as_array().unwrap().iter().map(|one| one["name"].as_str().unwrap()).collect();
    let products = (0..32).flat_map(|first| (first..32).map(move |second| (first, second)));
    let terms: Vec<String> =
        products.take(512).map(|(first, second)| format!("{}*{}", names[first], names[second])).collect();
    folder.write("huge.toml", &format!("features = {terms:?}\npopulation = 100000\nscaling = false"));
    assert_says(&folder.said("train huge.toml --seconds 0.2").0, &["the time limit, after 0 generations", "too short"]);
}

#[test]
fn a_preset_that_linesmith_trained_is_exported_with_its_runs_score() {
    let folder = Folder::new();
    for name in ["champion", "champion-10x10", "discovered-8", "discovered", "discovered-10x10"] {
        let run = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../checkpoints").join(name);
        let shipped: serde_json::Value =
            serde_json::from_slice(&std::fs::read(run.join("weights.json")).unwrap()).unwrap();
        let (export, errors) = folder.said(&format!("export {name}"));
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&export).unwrap()["score"],
            *shipped.get("score").unwrap()
        );
        assert_eq!(errors, "");
    }
    assert!(folder.json("export champion --board 5x5")["score"]["mean"].as_f64().unwrap() < 100.0);
}

#[test]
fn an_experiment_file_with_too_many_keys_is_refused_unread() {
    let folder = Folder::new();
    folder.write("huge.toml", &(0..6000).map(|key| format!("k{key} = 1\n")).collect::<String>());
    assert_says(&crate::failed(folder.command("train huge.toml").output().unwrap(), 2), &["limit of 5000 keys"]);
}
