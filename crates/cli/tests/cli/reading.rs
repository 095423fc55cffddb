//! The flags about reading weights, on files, presets and runs.

use serde_json::json;

use crate::{Folder, assert_says, failed};

const TRAIN: &str = "train --board 5x5 --games 4 --population 4 --generations 3 --seed 1 --no-score";

#[test]
fn a_runs_history_gives_the_weights_of_any_generation() {
    let folder = Folder::new();
    folder.ok(&format!("{TRAIN} --from bcts --out run"));
    let flat = |words: &str| folder.json(&format!("export {words} --format flat"));
    assert_says(&failed(folder.command("export run/history.csv").output().unwrap(), 2), &["3 sets", "--pick"]);
    assert_eq!(flat("run/history.csv --pick 2"), flat("run --generation 2"));
    assert_eq!(flat("run/history.csv --pick last"), flat("run --generation 3"));
    assert_says(&folder.said("export run/history.csv --pick best --format flat").1, &["whose \"best\""]);

    let changed = flat("run --negate --ignore hole_depth");
    assert_eq!(changed["holes"].as_f64().unwrap(), -flat("run")["holes"].as_f64().unwrap());
    assert!(changed.get("hole_depth").is_none());
}

#[test]
fn a_run_starts_from_a_picked_set() {
    let folder = Folder::new();
    folder.write("log.txt", "10 1 2\n90 4.5 0.25\n");
    let reading =
        "--from log.txt --pick best --negate --features fitness,pits,low --rename pits=holes --define low=min(h)";
    let (_, errors) = folder.said(&format!("{TRAIN} {reading} --out run"));
    assert!(!errors.contains("no effect"), "{errors}");
    assert_says(&folder.read("run/experiment.toml"), &["holes = -4.5", "low = -0.25"]);
}

#[test]
fn a_formula_may_hold_commas_and_comparisons() {
    let folder = Folder::new();
    folder.write("own.py", "level = 2");
    let export = folder.json("export own.py --no-score --define level=sum(h==left(h,0))");
    assert_eq!(export["formulas"], json!({"level": "sum(h==left(h,0))"}));
    folder.write("own.json", &export.to_string());
    assert_eq!(folder.json("export own.json --no-score"), export);
}

#[test]
fn penalties_that_a_bot_subtracts_go_in_and_come_back() {
    let folder = Folder::new();
    folder.write("bot.py", "PITS = 4.5\nLINES = 2");
    let reading = "--from bot.py --rename pits=holes --negate=pits,luck";
    assert_says(&folder.said(&format!("{TRAIN} {reading} --out run")).1, &["negate \"luck\""]);
    assert_says(&folder.read("run/experiment.toml"), &["holes = -4.5", "rows_cleared = 2"]);
    for player in ["run", "four-feature"] {
        let mut expected = folder.json(&format!("export {player} --format flat"));
        expected["holes"] = json!(-expected["holes"].as_f64().unwrap());
        assert_eq!(folder.json(&format!("export --negate=holes {player} --format flat")), expected);
    }
    assert_eq!(folder.json("export --negate bot.py --ignore pits --format flat"), json!({"rows_cleared": -2.0}));
    assert_says(&failed(folder.command("export run --negate=").output().unwrap(), 2), &["holes,bumpiness"]);
}

#[test]
fn a_bad_formula_is_blamed_on_where_it_stands() {
    let folder = Folder::new();
    folder.write("w.toml", "[formulas]\nlow = 'min(h)'\n[weights]\nlow = -1");
    folder.write("bad.toml", "[formulas]\nlow = 'min(h'\n[weights]\nlow = -1");
    let refusal = |words: &str| failed(folder.command(words).output().unwrap(), 2);
    assert!(!refusal("export w.toml --define f=low+").contains("w.toml"));
    assert!(refusal("export bad.toml --define f=low+1").contains("bad.toml"));
}

#[test]
fn a_formula_may_be_called_as_a_key_or_a_column_of_our_files_is() {
    let folder = Folder::new();
    let names =
        ["weights", "weight", "feature", "best", "best_weight", "pieces", "rules", "formulas", "format", "score"];
    let defines = names.map(|name| format!("--define {name}=max(h)")).join(" ");
    folder.ok(&format!("{TRAIN} --features {} {defines} --out run", names.join(",")));
    let history = folder.read("run/history.csv");
    let columns: Vec<&str> = history.lines().next().unwrap().split(',').collect();
    assert_eq!(columns[..3], ["generation", "pieces", "best"]);
    assert_eq!(columns.iter().collect::<std::collections::HashSet<_>>().len(), 11 + names.len());

    let flat = |words: &str| folder.json(&format!("export {words} --format flat"));
    assert_eq!(flat("run/weights.json"), flat("run"));
    for format in ["flat", "csv"] {
        folder.ok(&format!("export run --format {format} -o {format}.txt"));
        assert_eq!(flat(&format!("{format}.txt {defines}")), flat("run"), "{format}");
    }
}
