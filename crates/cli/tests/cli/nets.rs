//! A net as a PLAYER.

use serde_json::json;

use crate::{Folder, assert_says, failed};

pub const TRAIN: &str = "train --optimizer hazard --board 6x8 --population 140 --seed 1 --generations 1 \
                         --set hazard.steps=400 --set hazard.units=32 --set hazard.shortlist=4 --out net";

#[test]
fn a_trained_net_is_a_player_for_every_command() {
    let folder = Folder::new();
    let (summary, said) = folder.said(TRAIN);
    assert_says(&said, &["Training a net of", "lines as it learns"]);
    assert_says(&summary, &["The champion clears", "weights.json"]);
    assert!(!said.contains("warning") && !summary.contains("Warning"), "{said}{summary}");

    let by_run = folder.json("eval net --games 50 --seed 1 --json");
    assert_eq!(folder.json("eval net/weights.json --games 50 --seed 1 --json"), by_run);
    assert_says(&folder.ok("compare net dt-20 --games 50"), &["net", "dt-20"]);
    assert_says(&folder.ok("explain net --piece T"), &["shortlist", "each input"]);
    folder.ok("watch net --gif net.gif --seconds 0.2");
    folder.ok("plot net -o curve.png");
    for (words, message) in [
        ("export net --format flat", "cannot hold a net"),
        ("export net --generation 1", "keeps only its best generation"),
        ("plot net --weights", "no weights to draw"),
        ("eval net --board 7x8", "train --optimizer hazard --board 7x8"),
        ("eval net/weights.json --evaluator true", "is a net"),
        ("train --from net --out other", "add --optimizer hazard"),
    ] {
        assert_says(&failed(folder.command(words).output().unwrap(), 2), &[message]);
    }
    assert_says(&folder.said("compare hazard-10x10 hazard --games 2 --cap 9").1, &["hazard has learnt 10x20"]);
    let said = folder.said("eval net --board 6x5 --negate --beam-width 2 --games 5").1;
    assert_says(&said, &["the net has learnt 6x8", "--negate has no effect", "add --preview 2"]);
}

#[test]
fn a_net_that_never_learns_is_said_to_play_worse_than_its_prefilter() {
    let summary = Folder::new().ok(&format!("{TRAIN} --set hazard.rate=1"));
    assert_says(&summary, &["Warning: the net plays worse than its prefilter", "a lower hazard.rate"]);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_net_with_only_a_lower_bound_is_given_the_score_of_its_curve_too() {
    let (summary, said) = Folder::new().said(
        "train --optimizer hazard --population 70 --seed 1 --generations 1 --set hazard.steps=300 \
         --set hazard.units=32 --out net",
    );
    let on_the_curve = said.split("generation 1 | ").nth(1).unwrap().split(' ').next().unwrap();
    let rough = format!("As it learnt, the last generation scored very roughly {on_the_curve}.");
    assert_says(&summary, &["at least", "cut short", &rough, "linesmith resume net --score-seconds 600"]);
}

#[test]
fn check_accepts_a_nets_own_move_and_names_one_off_its_shortlist() {
    let folder = Folder::new();
    let seen = folder.json("explain hazard --piece I --json");
    let placements = seen["placements"].as_array().unwrap();
    let log = |placement: &serde_json::Value| {
        let column = placement["column"].as_u64().unwrap() as usize;
        let row = |cells: &str| format!("{:.<10}", ".".repeat(column) + cells);
        let after: Vec<String> = placement["shape"].as_str().unwrap().split('/').map(row).collect();
        folder.write("moves.jsonl", &json!({ "rows": [], "piece": "I", "after": after }).to_string());
    };
    log(&placements[seen["best"].as_u64().unwrap() as usize]);
    assert_eq!(folder.json("check hazard moves.jsonl --json")["agreed"], 1);
    log(placements.iter().find(|placement| placement["shortlisted"] == false).unwrap());
    let output = folder.command("check hazard moves.jsonl").output().unwrap();
    assert_says(str::from_utf8(&output.stdout).unwrap(), &["minus the hazard", "ruled out"]);
    failed(output, 1);
}

#[test]
fn a_users_folder_wins_over_the_preset_of_its_name() {
    let folder = Folder::new();
    folder.ok("train --board 4x4 --population 4 --generations 1 --no-score --out hazard");
    assert_eq!(folder.json("eval hazard --games 2 --json")["rules"]["board"], "4x4");
}
