//! No command replaces a file unless linesmith wrote it, as the same kind of output, and nobody has edited it.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use crate::{Folder, assert_says, failed};

const TRAINING: &str = "--board 5x5 --games 2 --population 4 --generations 1";
const MINE: &str = "# My own work\n";
const CHECKSUMS: &str = ".linesmith-checksums";

/// Each flag that names a file to write: its command, the command's other words, and names to try.
const FILE_FLAGS: [(&str, &str, &str, &str); 8] = [
    ("logger", "--output", "python", "linesmith_log.py"),
    ("export", "--output", "run", "w.json w.csv w.dat bot.py bot.js bot.c Bot.java README.md"),
    ("plot", "--output", "run", "plot.svg plot.png"),
    ("report", "--output", "run", "index.html"),
    ("compare", "--chart", "bcts dt-10 --board 4x4 --games 2", "players.svg players.png"),
    ("watch", "--gif", "bcts --seconds 0.05", "game.gif"),
    ("contest play", "--output", "run", "played.txt"),
    ("contest solve", "--output", "--width 1 --weights reckless.json", "solved.txt"),
];
/// Each flag that names a folder to write, with the words that its command needs.
const FOLDER_FLAGS: [(&str, &str, [&str; 2]); 3] = [
    ("train", "--out", [TRAINING, ""]),
    ("sweep", "--out", [TRAINING, "--seeds 1"]),
    ("discover", "--out", [crate::discover::SMALL, "--terms 1"]),
];
/// The flags whose files are only read.
const INPUT_FLAGS: [&str; 5] = ["--source", "--sequence", "--position", "--improve", "--weights"];

fn with_a_run() -> Folder {
    let folder = Folder::new();
    folder.ok(&format!("train {TRAINING} --from bcts --seed 1 --out run"));
    folder
}

/// Every file under `place`, by its name within that.
fn files(folder: &Folder, place: &str) -> BTreeMap<String, Vec<u8>> {
    let mut found = BTreeMap::new();
    let mut unread = vec![folder.path(place)];
    while let Some(path) = unread.pop() {
        if path.is_dir() {
            unread.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else {
            found.insert(path.strip_prefix(folder.path(place)).unwrap().display().to_string(), fs::read(path).unwrap());
        }
    }
    found
}

/// The files that a run or a sweep has made from its checkpoints.
fn results(folder: &Folder, place: &str) -> Vec<String> {
    let is_a_result = |name: &String| ![".bin", ".lock", CHECKSUMS].iter().any(|end| name.ends_with(end));
    files(folder, place).into_keys().filter(is_a_result).collect()
}

#[track_caller]
fn assert_refused(folder: &Folder, words: &str, name: &str) {
    let before = files(folder, "");
    let output = folder.command(words).output().unwrap();
    assert!(output.stdout.is_empty(), "{words} over {name} did some of its work");
    assert_says(&failed(output, 2), &[name, "--force"]);
    assert!(files(folder, "") == before, "{words} over {name} changed a file");
}

fn append(folder: &Folder, name: &str, text: &str) {
    fs::write(folder.path(name), [&folder.bytes(name), text.as_bytes()].concat()).unwrap();
}

/// The flags of `command` and of all below it that take a path, each after its command's words.
fn path_flags(command: &clap::Command, words: &str) -> Vec<(String, String)> {
    let takes_a_path = |flag: &&clap::Arg| {
        let mut names = flag.get_value_names().into_iter().flatten();
        flag.get_value_parser().type_id() == TypeId::of::<PathBuf>()
            || names.any(|name| ["FILE", "DIR", "PATH"].iter().any(|word| name.contains(word)))
    };
    let own = command.get_arguments().filter(takes_a_path).filter_map(clap::Arg::get_long);
    let below = command.get_subcommands().flat_map(|next| path_flags(next, &format!("{words} {}", next.get_name())));
    own.map(|flag| (words.trim().to_owned(), format!("--{flag}"))).chain(below).collect()
}

#[test]
fn every_flag_that_takes_a_path_is_walked_or_is_known_to_be_an_input() {
    let mut found = path_flags(&linesmith::definition(), "");
    found.retain(|(_, flag)| !INPUT_FLAGS.contains(&flag.as_str()));
    let of_files = FILE_FLAGS.map(|(command, flag, ..)| (command.to_owned(), flag.to_owned()));
    let of_folders = FOLDER_FLAGS.map(|(command, flag, _)| (command.to_owned(), flag.to_owned()));
    // These need a bot's log, so `own_bot` walks them.
    let of_a_log = [("identify", "--output"), ("tune", "--out")].map(|(command, flag)| (command.into(), flag.into()));
    let mut walked = [&of_files[..], &of_folders, &of_a_log].concat();
    found.sort();
    walked.sort();
    assert_eq!(found, walked);
}

#[test]
fn no_flag_replaces_a_users_file_or_an_edited_output_without_force() {
    let folder = with_a_run();
    folder.write("reckless.json", r#"{"holes": 9}"#);
    for (command, flag, others, names) in FILE_FLAGS {
        let words = |name: &str| format!("{command} {others} {flag} {name}");
        for name in names.split(' ') {
            folder.write(name, MINE);
            assert_refused(&folder, &words(name), name);
        }
        let name = names.split(' ').next().unwrap();
        folder.ok(&format!("{} --force", words(name)));
        assert!(folder.bytes(name) != MINE.as_bytes());
        folder.ok(&words(name));
        fs::write(folder.path(name), [MINE.as_bytes(), &folder.bytes(name)].concat()).unwrap();
        assert_refused(&folder, &words(name), name);
    }
}

#[test]
fn no_folder_is_taken_if_a_users_file_there_would_be_replaced() {
    for (command, flag, others) in FOLDER_FLAGS {
        let words = format!("{command} {} {flag} mine", others.join(" "));
        let first = Folder::new();
        first.ok(&words);
        let names = results(&first, "mine");
        assert!(names.len() >= 7, "{names:?}");

        let all = Folder::new();
        for name in &names {
            let one = Folder::new();
            for folder in [&one, &all] {
                fs::create_dir_all(folder.path("mine").join(name).parent().unwrap()).unwrap();
                folder.write(&format!("mine/{name}"), MINE);
            }
            let message = failed(one.command(&words).output().unwrap(), 2);
            assert_says(&message, &[name, "--force"]);
            assert_eq!(one.read(&format!("mine/{name}")), MINE);
            assert!(!files(&one, "").keys().any(|name| name.ends_with("checkpoint.bin")), "{words} over {name}");
        }

        let bystanders = ["mine/notes.txt", "mine/.lock", "mine/.weights.json.backup", "mine/.checkpoint.bin.backup"];
        bystanders.iter().for_each(|name| all.write(name, MINE));
        all.ok(&format!("{words} --force"));
        assert!(names.iter().all(|name| all.bytes(&format!("mine/{name}")) != MINE.as_bytes()));
        assert_eq!(bystanders.map(|name| all.read(name)), [MINE; 4]);
    }
}

#[test]
fn resume_replaces_no_file_that_was_edited_without_force() {
    let folder = with_a_run();
    // The settings are never written over: `kept_work` has their test.
    for name in results(&folder, "run").iter().filter(|name| *name != "experiment.toml") {
        let path = format!("run/{name}");
        let original = folder.bytes(&path);
        append(&folder, &path, MINE);
        assert_refused(&folder, "resume run --generations 2", name);
        fs::write(folder.path(&path), original).unwrap();
    }
    append(&folder, "run/history.csv", MINE);
    folder.ok("resume run --generations 2 --force");
    assert_eq!(folder.read("run/history.csv").lines().count(), 3);
    assert!(!folder.read("run/history.csv").contains(MINE));
}

#[test]
fn force_never_replaces_a_run() {
    let folder = with_a_run();
    let before = files(&folder, "");
    for words in [&format!("train {TRAINING} --out run --force"), "export bcts -o run/checkpoint.bin --force"] {
        failed(folder.command(words).output().unwrap(), 2);
    }
    assert!(files(&folder, "") == before);
}

#[test]
fn a_newer_export_replaces_an_unedited_one_in_every_format_and_one_changed_digit_protects_it() {
    let folder = Folder::new();
    folder.write("old.txt", "holes = -123456");
    folder.write("new.txt", "holes = -654321");
    for format in ["json", "flat", "csv", "mdptetris", "python", "javascript", "c", "java"] {
        let export = |player: &str| format!("export {player} --board 4x4 --no-score --format {format} -o {format}");
        folder.ok(&export("old.txt"));
        let old = folder.read(format);
        // As Git checks it out on Windows.
        folder.write(format, &old.replace('\n', "\r\n"));
        folder.ok(&export("new.txt"));
        let new = folder.read(format);
        assert!(new != old && !new.contains('\r'), "{format}");
        folder.write(format, &new.replacen('4', "5", 1));
        assert_refused(&folder, &export("old.txt"), format);
    }
}

#[test]
fn an_output_replaces_neither_its_input_nor_another_kind_of_output() {
    let folder = with_a_run();
    folder.ok("export run -o mine.json");
    for (words, name) in [
        ("export mine.json --negate --no-score -o mine.json", "mine.json"),
        ("export run --format flat -o mine.json", "mine.json"),
        ("watch bcts --seconds 0.05 --gif mine.json", "mine.json"),
        ("export bcts --no-score -o run/weights.json", "weights.json"),
        ("export run -o run/history.csv", "history.csv"),
        ("export run -o run/experiment.toml", "experiment.toml"),
    ] {
        assert_refused(&folder, words, name);
    }
    for words in ["export run -o run/weights.json", "plot run --by pieces -o run/fitness.svg", "resume run"] {
        folder.ok(words);
    }
}

#[test]
fn a_file_that_holds_the_result_already_is_no_obstacle() {
    let folder = Folder::new();
    folder.write("saved.csv", &folder.ok("export bcts --format csv"));
    folder.ok("export bcts -o saved.csv");
    folder.ok("export lee -o saved.csv");
    assert_eq!(folder.read("saved.csv"), folder.ok("export lee --format csv"));
}

#[test]
fn a_code_ending_picks_the_language() {
    let folder = Folder::new();
    for (name, sign) in [("a.py", "\ndef "), ("a.js", " function "), ("a.C", "#include <"), ("Bot.java", "class Bot")] {
        assert_eq!(folder.said(&format!("export four-feature -o {name}")).1, format!("Wrote {name}.\n"));
        assert_says(&folder.read(name), &[sign]);
    }
}

#[test]
fn a_run_without_checksums_goes_on_and_keeps_a_copy_of_what_may_be_edited() {
    let folder = with_a_run();
    fs::remove_file(folder.path(&format!("run/{CHECKSUMS}"))).unwrap();
    append(&folder, "run/weights.json", MINE);
    let edited = folder.read("run/weights.json");
    assert_says(&folder.said("resume run --generations 2").1, &["earlier-files"]);
    assert_eq!(results(&folder, "run/earlier-files"), ["report.html", "weights.json"]);
    assert_eq!(folder.read("run/earlier-files/weights.json"), edited);
    assert_eq!(folder.read("run/weights.json"), folder.ok("export run"));
    assert!(!folder.said("resume run --generations 3").1.contains("earlier-files"));
}

#[test]
fn a_sweep_without_checksums_goes_on_and_keeps_a_copy_of_its_results() {
    let folder = Folder::new();
    folder.ok(&format!("sweep {TRAINING} --seeds 1 --out study"));
    fs::remove_file(folder.path(&format!("study/{CHECKSUMS}"))).unwrap();
    folder.write("study/scores.csv", MINE);
    folder.ok(&format!("sweep {TRAINING} --seeds 1-2 --out study"));
    assert_eq!(folder.read("study/earlier-files/scores.csv"), MINE);
    assert_eq!(folder.read("study/scores.csv").lines().count(), 3);
}

#[test]
fn what_a_kill_left_half_written_is_removed_by_repeating_the_command() {
    let folder = Folder::new();
    let words = format!("sweep {TRAINING} --seeds 1 --out study");
    folder.ok(&words);
    let names: Vec<String> = files(&folder, "").into_keys().collect();
    for (place, name) in [("study", "scores.csv"), ("study", "report.html"), ("study/seed-1", "report.html")] {
        let [whole, partial] = [format!("{place}/{name}"), format!("{place}/.{name}.a1B2c3.linesmith")];
        fs::rename(folder.path(&whole), folder.path(&partial)).unwrap();
    }
    folder.ok(&words);
    assert_eq!(files(&folder, "").into_keys().collect::<Vec<_>>(), names);
}
