//! What is printed and exported means what it seems to.

use std::collections::HashSet;

use linesmith_features::Feature;
use serde_json::{Value, json};

use crate::{Folder, assert_says, failed};

#[test]
fn compare_shows_each_search_and_warns_where_the_rules_weaken_a_player() {
    let folder = Folder::new();
    let (table, warning) = folder.said("compare bcts beam --board 10x6 --games 50 --seed 1");
    assert_says(&table, &["one piece", "beam 16/3", "see the warning"]);
    assert_says(&warning, &["all play with a preview of 1", "warning: bcts"]);

    folder.write("looks.json", r#"{"weights": {"holes": -4, "landing_height": -1}, "search": {"lookahead": true}}"#);
    let (table, warning) = folder.said("compare looks.json bcts --board 5x5 --games 20 --seed 1");
    assert_says(&table, &["lookahead", "one piece", "see the warning"]);
    assert_says(&warning, &["warning: bcts", "--lookahead"]);

    let (table, warning) = folder.said("compare looks.json bcts --lookahead --board 5x5 --games 20 --seed 1");
    assert!(!table.contains("warning") && !warning.contains("warning"), "{table}{warning}");
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_good_start_keeps_its_place_through_a_small_noisy_run() {
    let folder = Folder::new();
    let lines = |player: &str| {
        folder.json(&format!("eval {player} --board 10x7 --games 600 --seed 1 --json"))["mean_lines"].as_f64().unwrap()
    };
    let start = lines("dt-10");
    for seed in 1..=6 {
        let settings = "--from dt-10 --board 10x7 --population 6 --games 1 --generations 8 --set spread=30";
        let summary = folder.ok(&format!("train {settings} --seed {seed} --out run-{seed}"));
        assert!(summary.contains("The start clears") || summary.contains("No candidate beat the start"), "{summary}");
        assert_says(&folder.read(&format!("run-{seed}/fitness.svg")), &["start: "]);
        assert!(lines(&format!("run-{seed}")) > 0.85 * start, "seed {seed}");
    }
}

#[test]
fn the_summary_and_the_export_say_what_was_gained() {
    let folder = Folder::new();
    folder.write("weak.json", r#"{"holes": -1, "landing_height": 0.1, "row_transitions": 0}"#);
    let summary = folder.ok(
        "train --from weak.json --board 8x8 --population 16 --games 4 --spread 60 --generations 8 --seed 1 --out run",
    );
    assert_says(&summary, &["The champion clears", "The start clears", "significantly better"]);
    let export = folder.json("export run");
    assert!(
        export["score"]["interval"][0].as_f64().unwrap()
            > export["training"]["start_score"]["interval"][1].as_f64().unwrap()
    );
}

#[test]
fn a_setting_of_one_starting_weight_changes_only_that_one() {
    let folder = Folder::new();
    folder.write("a.toml", "[start]\nholes = -1\nlanding_height = -12.63");
    folder.write("b.toml", "from = 'bcts'");
    for (run, start) in ["a.toml", "b.toml", "--from bcts"].into_iter().enumerate() {
        folder.ok(&format!(
            "train {start} --set start.holes=-99 --board 4x4 --games 1 --population 2 --generations 1 --out {run}"
        ));
        assert_says(&folder.read(&format!("{run}/experiment.toml")), &["holes = -99.0", "landing_height = -12.63"]);
    }
}

#[test]
fn a_flag_overrules_a_table_of_the_file() {
    let folder = Folder::new();
    folder.write("a.toml", "games = 1\npopulation = 2\ngenerations = 1\n[rules]\nboard = '6x6'");
    folder.ok("train a.toml --set board=5x5 --out run");
    assert_eq!(folder.json("export run")["rules"]["board"], "5x5");
}

#[test]
fn every_weighted_feature_takes_two_values_in_the_test_positions() {
    let folder = Folder::new();
    let features = folder.json("features --json");
    let against_its_sign = |feature: &Value| {
        (feature["name"].as_str().unwrap().to_owned(), json!(if feature["sign"] == "+" { -1 } else { 1 }))
    };
    let perverse: Value = features["features"].as_array().unwrap().iter().map(against_its_sign).collect();
    folder.write("perverse.json", &perverse.to_string());
    folder.write("shy.json", r#"{"rows_cleared": -9, "eroded_cells": -9, "holes": -9, "deep_wells": -9}"#);
    for player in
        ["champion", "champion-10x10", "bcts", "beam", "champion --board 6x8", "perverse.json", "shy.json", "nes"]
    {
        let export = folder.json(&format!("export {player} --no-score"));
        // What only the Guideline's game knows is 0 in these games.
        let is_known =
            |name: &&String| Feature::named(name).is_none_or(|feature| !feature.parsed().reads_a_versus_value());
        for name in export["weights"].as_object().unwrap().keys().filter(is_known) {
            let lists = ["test_positions", "test_positions_at_a_level"].map(|key| export[key].as_array());
            let positions = lists.into_iter().flatten().flatten();
            let values: HashSet<String> = positions.map(|one| one["features"][name].to_string()).collect();
            assert!(values.len() >= 2, "{player}: {name}");
        }
    }
}

#[test]
fn an_mdptetris_file_has_a_row_for_every_column_and_fits_its_board() {
    let folder = Folder::new();
    let weights = r#"{"height_2": -1, "step_1": -2, "rows_cleared": 3, "bumpiness": -4, "mean_height": -5}"#;
    folder.write("mine.json", weights);
    let file = folder.ok("export mine.json --board 4x9 --format mdptetris");
    let expected = "0 -1 10 13 3e0 17 -4e0 18 -5e0 8 0e0 8 -1e0 8 0e0 8 0e0 9 -2e0 9 0e0 9 0e0";
    assert_eq!(file.split_whitespace().collect::<Vec<_>>().join(" "), expected);
    folder.write("mine.dat", &file);
    assert_eq!(folder.json("export mine.dat --format flat")["mean_height"], -5.0);

    folder.ok("export bcts --board 14x9 --format mdptetris");
    let refusal = failed(folder.command("export bcts --board 15x9 --format mdptetris").output().unwrap(), 2);
    assert_says(&refusal, &["14 columns"]);
}

#[test]
fn with_hold_every_piece_of_a_sequence_is_placed() {
    let folder = Folder::new();
    folder.write("pieces.txt", "IOTSZ");
    for search in ["", "--lookahead", "--beam-depth 3 --preview 3"] {
        assert_eq!(folder.json(&format!("eval bcts --hold --sequence pieces.txt --json {search}"))["placed"], 5);
    }
}

#[cfg(not(feature = "mpi"))]
#[test]
fn a_program_without_mpi_warns_when_it_is_launched_as_several_ranks() {
    for variable in ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"] {
        let errors = |size| Folder::new().command("presets").env(variable, size).output().unwrap().stderr;
        assert_says(&String::from_utf8_lossy(&errors("2")), &["without MPI", "--features mpi"]);
        assert!(errors("1").is_empty());
    }
}

#[test]
fn the_cluster_page_asks_for_the_cores_that_launchers_withhold() {
    let page = include_str!("../../../../docs/guides/cluster.md");
    let launches: Vec<&str> = page.lines().map(str::trim).filter(|line| line.starts_with("srun ")).collect();
    assert!(!launches.is_empty() && launches.iter().all(|line| line.contains("--cpus-per-task")));
    assert_says(page, &["--bind-to none"]);
}

#[test]
fn the_contest_page_names_the_track_that_was_won() {
    let page = include_str!("../../../../docs/explanation/contest.md");
    assert!(page.contains("external track") && !page.contains("the contest's winner"));
}
