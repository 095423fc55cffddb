//! Each command's result, and its answer to bad input.

use std::process::Stdio;

use serde_json::json;

use crate::{Folder, SHORT_RUN, assert_says, failed, succeeded};

#[test]
fn a_run_is_trained_exported_plotted_and_played() {
    let folder = Folder::new();
    assert!(folder.ok(SHORT_RUN).contains("Stopped by the limit on generations"));
    folder.ok("export checkpoints/run-3 -o mine.json");
    assert_eq!(folder.read("mine.json"), folder.read("checkpoints/run-3/weights.json"));
    let eval = |player| folder.json(&format!("eval {player} --games 20 --seed 1 --json"));
    assert!(eval("mine.json") == eval("checkpoints/run-3") && eval("mine.json")["rules"]["board"] == "10x10");
    folder.ok("plot checkpoints/run-3 checkpoints/run-3 --by pieces -o both.svg");
    assert!(["run-3", "BCTS", "Pieces spent"].iter().all(|text| folder.read("both.svg").contains(text)));
    folder.ok("watch mine.json --gif mine.gif --seconds 1");
    assert!(std::fs::read(folder.0.path().join("mine.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn a_seed_gives_the_same_weights_on_any_threads_and_back_end() {
    let folder = Folder::new();
    let run = SHORT_RUN.replace("10x10", "10x7");
    folder.ok(&format!("{run} --threads 1 --out one"));
    for backend in linesmith_engine::Backend::available() {
        succeeded(
            folder
                .command(&format!("{run} --threads 2 --out {backend}"))
                .env("LINESMITH_BACKEND", backend.to_string())
                .output()
                .unwrap(),
        );
        assert_eq!(folder.read(&format!("{backend}/weights.json")), folder.read("one/weights.json"));
    }
}

#[test]
fn bad_input_gets_status_2_and_its_cause_before_anything_is_written() {
    let folder = Folder::new();
    folder.write("typo.toml", "generatons = 3");
    folder.write("bad.txt", "N,D19,X3");
    folder.write("good.toml", "generations = 3");
    folder.write("own.json", r#"{"gaps": -4}"#);
    for (words, cause) in [
        ("eval own.json --rename gaps=holes --rename gaps=bumpiness", "both as holes and as bumpiness"),
        ("train --generations 1e30", "give a smaller number"),
        ("train --generations 1.5", "no sign or fraction"),
        ("train --features holes,bumpines", "did you mean \"bumpiness\""),
        ("train typo.toml", "did you mean \"generations\""),
        ("train --board 2x2", "4 to 16 columns"),
        ("train --population 1", "use 2 to"),
        ("train --aim lines --points nes", "aim lines contradicts points nes"),
        ("train --lookahead --preview 0", "lookahead contradicts preview 0"),
        ("train --set lookahead=true --set preview=0", "lookahead contradicts preview 0"),
        ("train --games 2 --set budget=5000", "fitness games contradicts budget"),
        ("train --objective tetirs --board 4x4", "no objective \"tetirs\""),
        ("train --from staged", "no weights to train"),
        ("train --out typo.toml", "is a file"),
        ("train --set objective=external --features a", "--evaluator"),
        ("resume nowhere", "holds no run"),
        ("eval bctz", "did you mean \"bcts\""),
        ("eval bcts --estimate --aim points", "the estimate contradicts aim points"),
        ("eval bcts --precision 0", "precision cannot be 0%"),
        ("eval bcts --games 0", "1 or more"),
        ("eval bcts --sequence bad.txt", "bad.txt: line 1"),
        ("export beam --format mdptetris -o x.dat", "no id for deep_well_depth"),
        ("compare bcts dt-20 --chart x.jpg", ".svg or .png"),
        ("explain bcts --piece Q", "not a piece"),
        ("contest score bad.txt", "token 3 (line 1), \"X3\""),
        ("contest solve -o nowhere/x.txt", "does not exist"),
        ("watch bcts", "needs a terminal"),
        ("play", "needs a terminal"),
    ] {
        let message = failed(folder.command(words).output().unwrap(), 2);
        assert!(message.contains(cause), "{words}: {message}");
        assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 4, "{words}");
    }
    assert!(
        failed(folder.command("presets").env("LINESMITH_BACKEND", "mmx").output().unwrap(), 2).contains("portable")
    );
}

#[test]
fn a_folder_that_holds_a_run_is_refused() {
    let folder = Folder::new();
    let words = "train --board 4x4 --generations 1 --out run";
    folder.ok(words);
    let before = folder.read("run/weights.json");
    assert!(failed(folder.command(words).output().unwrap(), 2).contains("linesmith resume run"));
    assert_eq!(folder.read("run/weights.json"), before);
}

#[test]
fn a_history_that_cannot_be_written_is_a_warning_and_weights_are_a_failure() {
    let folder = Folder::new();
    folder.ok("train --board 4x4 --games 1 --generations 1 --out run");
    let history = folder.0.path().join("run/history.csv");
    std::fs::remove_file(&history).unwrap();
    std::fs::create_dir(&history).unwrap();
    let output = folder.command("resume run --generations 3").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("warning: cannot write").count(), 2);
    assert!(succeeded(output).contains("after 3 generations"));

    std::fs::remove_file(history.with_file_name("weights.json")).unwrap();
    std::fs::rename(&history, history.with_file_name("weights.json")).unwrap();
    assert!(failed(folder.command("resume run --generations 4").output().unwrap(), 2).contains("weights.json"));
    assert_eq!(folder.generations("run"), 4);
}

#[test]
fn eval_plays_a_sequence() {
    let folder = Folder::new();
    folder.write("pieces.txt", "o o\nO O O\n");
    let result = folder.json("eval dellacherie --sequence pieces.txt --json");
    assert_eq!(json!([result["placed"], result["lines"], result["topped_out"]]), json!([5, 2, false]));
}

#[test]
fn an_unresolved_estimate_has_no_figure() {
    let result = Folder::new().json("eval bcts --estimate --board 4x4 --odds O=1 --json");
    assert_eq!([result.get("mean_lines"), result.get("interval")], [Some(&json!(null)); 2]);
    assert!(result["unresolved"].is_string());
}

#[test]
fn explain_gives_every_placement_and_the_keys() {
    let folder = Folder::new();
    folder.write("board.txt", "XXX.\nXXX.\n");
    folder.write("mine.json", r#"{"weights": {"rows_cleared": 3, "max_height*holes": 0}}"#);
    let result = folder.json("explain mine.json --board 4x4 --position board.txt --piece i --json");
    assert_eq!(result["placements"][0], json!({"shape": "X/X/X/X", "column": 0, "row": 2, "fatal": true}));
    let upright = json!({"shape": "X/X/X/X", "column": 3, "row": 0, "fatal": false, "lines": 2, "score": 6.0, "features": {"rows_cleared": 2.0, "max_height*holes": 0.0}});
    assert_eq!(
        (&result["placements"][3], &result["best"], &result["keys"]),
        (&upright, &json!(3), &json!(["cw", "right", "drop"]))
    );
}

#[test]
fn compare_says_whether_a_difference_is_real() {
    let folder = Folder::new();
    let result = folder.json("compare bcts bcts staged --board 10x8 --games 300 --seed 1 --json --chart chart.svg");
    assert_eq!(
        json!([result["players"][1]["real"], result["players"][1]["ratio"], result["players"][2]["real"]]),
        json!([false, 1.0, true])
    );
    assert!(folder.read("chart.svg").contains("staged"));
    assert!(folder.ok("compare bcts dt-20 --games 4 --cap 100").contains("cannot tell: games were cut short"));
}

#[test]
fn a_contest_record_is_written_as_it_is_scored() {
    let folder = Folder::new();
    for words in ["contest play risk-taker", "contest solve --width 20"] {
        let claimed = folder.json(&format!("{words} -o record.txt --json"));
        assert!(
            claimed["score"].as_u64().unwrap() > 10_000 && folder.json("contest score record.txt --json") == claimed
        );
    }
}

#[test]
fn the_lists_and_completions_print_and_a_closed_pipe_is_no_crash() {
    let folder = Folder::new();
    assert!(folder.ok("presets").contains("dt-20") && folder.ok("completions bash").contains("--optimizer"));
    assert_eq!(folder.json("features --json")["sets"]["bertsekas"].as_array().unwrap().len(), 21);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(folder.command("features").stdout(writer).stderr(Stdio::null()).status().unwrap().success());
}

#[test]
fn the_program_prints_the_licences_of_its_font_and_its_libraries() {
    let notices = Folder::new().ok("licenses");
    assert_says(&notices, &["Bitstream", "\nab_glyph ", "\nclap ", "TERMS AND CONDITIONS FOR USE, REPRODUCTION"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_huge_experiment_file_or_sweep_is_refused_without_using_up_the_memory() {
    let folder = Folder::new();
    let lists = format!("[{}]", "[],".repeat(5_000_000));
    folder.write("lists.toml", &format!("features = {lists}"));
    folder.write("lines.toml", &"\n".repeat(16_000_000));
    std::fs::create_dir(folder.path("study")).unwrap();
    folder.write("study/sweep.json", &lists);
    for (words, name) in
        [("train lists.toml", "lists.toml"), ("train lines.toml", "lines.toml"), ("plot study", "sweep.json")]
    {
        let mut limited = std::process::Command::new("sh");
        limited.args(["-c", &format!("ulimit -v 1000000; exec \"$0\" {words} --threads 1"), crate::PROGRAM]);
        assert_says(&failed(limited.current_dir(&folder.0).output().unwrap(), 2), &[name]);
    }
}

#[test]
fn a_player_that_looks_ahead_can_be_compared_with_one_that_does_not() {
    let (output, notes) = Folder::new().said("compare bcts lee --board 6x6 --games 20 --seed 1");
    assert!(output.contains("preview 1") && notes.contains("all play with a preview of 1"), "{output}{notes}");
}
