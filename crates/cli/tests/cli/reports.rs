//! The report as a file. The Python package's tests drive it in a browser.

use serde_json::Value;

use crate::{Folder, assert_says, failed};

const RUN: &str = "train --board 5x6 --games 4 --population 6 --generations 3";

fn between<'a>(page: &'a str, start: &str, end: &str) -> &'a str {
    page.split_once(start).expect(start).1.split_once(end).expect(end).0
}

fn data(page: &str) -> Value {
    serde_json::from_str(between(page, "type=\"application/json\">", "</script>")).unwrap()
}

fn command_in(page: &str) -> String {
    html_escape::decode_html_entities(between(page, "repeats the run:</p><pre>", "</pre>")).into_owned()
}

#[test]
fn a_finished_run_writes_a_report_with_its_weights_and_a_stop_for_each_generation() {
    let folder = Folder::new();
    assert_says(&folder.ok(&format!("{RUN} --out run")), &["Report:", "report.html"]);
    let page = folder.read("run/report.html");
    assert_says(&page, &["The start: zero weights", "bcts, measured in this game", "rows that hold a hole"]);
    let run = &data(&page)["runs"][0];
    assert_eq!(run["files"][0]["text"], folder.read("run/weights.json"));
    let labels: Vec<_> = run["evolution"]["stops"].as_array().unwrap().iter().map(|stop| &stop["label"]).collect();
    assert_eq!(labels, ["The start", "Generation 1", "Generation 2", "Generation 3", "The champion"]);

    folder.ok("resume run --generations 4");
    assert_says(&folder.read("run/report.html"), &["Generation 4"]);
}

#[test]
fn under_the_papers_rules_the_champion_stands_beside_the_published_figures() {
    let folder = Folder::new();
    folder.ok("train --board 10x10 --games 1 --cap 50 --population 2 --generations 1 --out run");
    assert_says(&folder.read("run/report.html"), &["BCTS, as published", "3,800", "DT-10, as published", "5,000"]);
}

#[test]
fn a_report_names_the_search_and_calls_no_fixed_sequence_fresh() {
    let folder = Folder::new();
    folder.write("pieces.txt", "SZIOTJLSZIOT");
    folder.ok(&format!("{RUN} --lookahead --sequence pieces.txt --out run"));
    let page = folder.read("run/report.html");
    assert_says(&page, &["Search: lookahead", "the one sequence that the run trained on"]);
    assert!(!page.contains("fresh games"));
}

#[test]
fn the_command_in_a_report_repeats_a_run_that_had_a_limit_on_time() {
    let folder = Folder::new();
    let timed = ["--seconds 0.2", "--generations 3 --score-seconds 0.001", "--generations 3 --score-seconds 600"];
    for (seed, limit) in timed.into_iter().enumerate() {
        folder
            .ok(&format!("train --board 5x6 --games 4 --population 6 --from lee --seed {seed} {limit} --out a{seed}"));
        let command = command_in(&folder.read(&format!("a{seed}/report.html")));
        folder.ok(&format!("{} --out b{seed}", command.strip_prefix("linesmith ").unwrap()));
        let [first, again] = ["a", "b"].map(|run| folder.ok(&format!("export {run}{seed} --format flat")));
        assert_eq!(first, again, "{command}");
    }
}

#[test]
fn the_shortest_run_has_real_figures_for_its_champion_and_the_published_players() {
    let folder = Folder::new();
    let summary = folder.ok("train --board 10x8 --generations 4 --population 16 --seed 1 --out run");
    assert!(summary.contains("95% interval") && !summary.contains("at least"), "{summary}");
    assert!(!folder.read("run/report.html").contains(">at least"));
}

#[test]
fn the_command_in_a_report_leaves_out_the_defaults() {
    let folder = Folder::new();
    folder.ok(&format!("{RUN} --seed 5 --from dellacherie --hold --validate-every 5 --out run"));
    assert_eq!(
        command_in(&folder.read("run/report.html")),
        "linesmith train --seed 5 --from dellacherie --population 6 --generations 3 --games 4 --board 5x6 --hold"
    );
}

#[cfg(unix)]
#[test]
fn the_command_in_a_report_repeats_the_run_without_its_files() {
    let settings = [
        "--define spread=max(h)-min(h) --features bcts,spread,holes*spread --name it's",
        "--optimizer genetic --set genetic.crossover=uniform --from start.json",
        "--lookahead --length 12 --points 1,3,6,10 --clear-bonus -2",
        "--kicks none --odds S=2,Z=2,I=1 --cap 40",
        "--sequence pieces.txt",
    ];
    for settings in settings {
        let [first, second] = [Folder::new(), Folder::new()];
        first.write("start.json", r#"{"holes": -4.5, "landing_height": -1}"#);
        first.write("pieces.txt", "SZIOTJLSZIOT");
        first.ok(&format!("{RUN} {settings} --out run"));
        let command = command_in(&first.read("run/report.html")).replacen("linesmith", "\"$0\"", 1) + " --out run";
        let mut shell = std::process::Command::new("sh");
        crate::succeeded(shell.args(["-c", &command, crate::PROGRAM]).current_dir(&second.0).output().unwrap());
        assert_eq!(second.read("run/history.csv"), first.read("run/history.csv"), "{command}");
        assert_eq!(second.read("run/weights.json"), first.read("run/weights.json"), "{command}");
    }
}

#[test]
fn a_report_is_a_web_page() {
    let folder = Folder::new();
    folder.ok(&format!("{RUN} --out run"));
    assert_says(
        &failed(folder.command("report run -o run/weights.json").output().unwrap(), 2),
        &["end its name in .html"],
    );
}

#[test]
fn several_runs_are_grouped_by_their_settings_and_a_run_counts_once() {
    let folder = Folder::new();
    for (name, settings) in [("a", "--seed 1"), ("b", "--seed 2"), ("c", "--seed 1 --optimizer genetic")] {
        folder.ok(&format!("{RUN} {settings} --out runs/{name}"));
    }
    assert_says(&folder.said("report runs runs/a -o all.html").1, &["is named twice"]);
    let page = folder.read("all.html");
    assert_says(&page, &["3 runs in 2 groups", "<option>c</option>"]);
    assert_eq!(data(&page)["runs"].as_array().unwrap().len(), 3);

    folder.ok(&format!("{RUN} --seed 1 --out again"));
    folder.ok("resume runs/b --generations 5");
    folder.ok("report runs again -o all.html");
    assert_says(&folder.read("all.html"), &["4 runs in 3 groups", "generations=5", "one run counted twice"]);
}

#[test]
fn a_long_run_has_every_generation_or_says_that_it_has_not() {
    let folder = Folder::new();
    let run = "train --board 4x4 --games 1 --length 4 --population 2 --features holes --generations 250";
    folder.ok(&format!("{run} --seed 1 --out runs/1"));
    let page = data(&folder.read("runs/1/report.html"));
    // The start and the champion have stops too.
    assert_eq!(page["runs"][0]["evolution"]["stops"].as_array().unwrap().len(), 252);

    // Twelve runs on a page share the stops.
    for copy in 2..=12 {
        std::fs::create_dir(folder.path(&format!("runs/{copy}"))).unwrap();
        std::fs::copy(folder.path("runs/1/checkpoint.bin"), folder.path(&format!("runs/{copy}/checkpoint.bin")))
            .unwrap();
    }
    folder.ok("report runs");
    let page = data(&folder.read("report.html"));
    assert_says(page["runs"][0]["evolution"]["note"].as_str().unwrap(), &["200 of the 250 generations"]);
}

#[test]
fn runs_whose_settings_would_not_fit_a_label_go_by_their_names() {
    let folder = Folder::new();
    for (name, factor) in [("first", 1), ("second", 2)] {
        let formula = format!("{factor}{}", "+max(h)".repeat(40));
        folder.ok(&format!("{RUN} --seed 1 --features holes,tall --define tall={formula} --out runs/{name}"));
    }
    folder.ok("report runs");
    let page = folder.read("report.html");
    assert_says(between(&page, "<section id=\"groups\">", "</table>"), &[">first</th>", ">second</th>"]);
}
