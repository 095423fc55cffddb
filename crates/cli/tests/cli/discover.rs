//! `discover`, and what other commands make of its folder.

use crate::{Folder, assert_says, failed};

/// The flags of a search that takes a second or so.
pub const SMALL: &str = "--board 10x10 --generations 1 --seed 1 --set discover.positions=1000 --set population=30";

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_search_tells_of_each_term_and_each_size_and_its_folder_is_a_run() {
    let folder = Folder::new();
    let (summary, said) = folder.said(&format!("discover --terms 3 {SMALL} --out run"));
    assert_says(&said, &["Discovering a player of 3 terms, taught by the preset hazard-10x10"]);
    assert_says(&summary, &["pieces a second", "The champion clears", "score-by-terms.png"]);
    assert!(!said.contains("warning") && folder.path("run/score-by-terms.png").exists(), "{said}");

    let found = folder.json(&format!("discover --terms 3 {SMALL} --out again --json"));
    let report = folder.read("run/report.html");
    assert_says(&report, &["with it", "without it"]);
    for (terms, size) in (1..).zip(found["sizes"].as_array().unwrap()) {
        let export = folder.json(&format!("export run --terms {terms}"));
        assert_eq!((&export["weights"], size["weights"].as_object().unwrap().len()), (&size["weights"], terms));
        assert!(size["pieces_per_second"].as_f64().unwrap() > 0.0);
        let played =
            folder.json(&format!("eval run --terms {terms} --games 1000 --seed 9 --json"))["mean_lines"].clone();
        assert!((played.as_f64().unwrap() / size["mean"].as_f64().unwrap() - 1.0).abs() < 0.15, "{played} {size}");
    }
    assert_eq!(folder.json("export run")["weights"], found["sizes"][2]["weights"]);
    for (name, meaning) in found["sizes"][2]["meanings"].as_object().unwrap() {
        assert_says(&summary, &[name, meaning.as_str().unwrap()]);
        assert_says(&html_escape::decode_html_entities(&report), &[name, meaning.as_str().unwrap()]);
    }

    for words in
        ["explain run --piece T", "plot run -o curve.png", "report run -o own.html", "resume run --generations 2"]
    {
        folder.ok(words);
    }
    folder.ok("train --from run --generations 1 --population 4 --no-score --out trained");
    for (words, message) in [("eval run --terms 4", "1 to 3"), ("export trained --terms 1", "discover")] {
        assert_says(&failed(folder.command(words).output().unwrap(), 2), &[message]);
    }
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_start_that_is_not_beaten_stays_the_champion() {
    let folder = Folder::new();
    let found = folder.json(&format!("discover --from champion-10x10 --terms 2 {SMALL} --out run --json"));
    assert_eq!(found["keeps_its_start"], true);
    assert_eq!(folder.json("export run")["weights"], folder.json("export champion-10x10")["weights"]);
    assert_eq!(folder.json("export run --terms 2")["weights"], found["sizes"][1]["weights"]);
    assert_says(&folder.ok("resume run"), &["so the start is the champion", "add --terms 2"]);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_search_without_a_score_gives_its_champion_and_defines_what_that_is_made_of() {
    let folder = Folder::new();
    folder.write("mine.toml", "[weights]\nown = -1\n[formulas]\nown = 'holes + bumpiness'");
    let words = format!("discover --from mine.toml --add 1 {SMALL} --no-score");
    assert_says(&folder.ok(&format!("{words} --out run")), &["  holes: empty cells with a filled cell anywhere above"]);
    assert_eq!(
        folder.json(&format!("{words} --json"))["weights"],
        folder.json("export run --terms 2 --no-score")["weights"]
    );
    assert_says(&failed(folder.command("discover --set optimizer=genetic").output().unwrap(), 2), &["use train"]);
}
