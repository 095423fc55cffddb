//! An evaluator that is kept alive.

use std::process::{Command, Output};

use crate::{Folder, assert_says, eventually, failed, succeeded};

const TRAIN: &str = "train --features a,b --population 6 --games 2 --generations 3 --seed 1 --threads 2";
const EVAL: &str = "eval bcts --games 5 --seed 1 --threads 1 --json --evaluator-persistent";

/// Sets `id` to the request's, or to null, and `score` to a number that depends on the weights and the seed.
const PLAY: &str = r#"case "$line" in *request_id*) id=${line##*:}; id=${id%?};; *) id=null;; esac
    game=${line%%,\"request_id*}; score=$(echo "${game%\}}" | cksum | cut -d' ' -f1)"#;
const ANSWER: &str = r#"echo "{\"request_id\": $id, \"score\": $score}""#;

/// A program that does `body` for each request.
fn serving(body: &str) -> String {
    format!("echo >> starts; while read -r line; do {PLAY}; {body}; done")
}

fn run(folder: &Folder, words: &str, evaluator: &str) -> Output {
    folder.command(words).args(["--evaluator", evaluator]).output().unwrap()
}

fn usual_result() -> String {
    succeeded(run(&Folder::new(), EVAL, &serving(ANSWER)))
}

#[test]
fn a_process_for_each_thread_trains_as_one_for_each_game_does() {
    let folder = Folder::new();
    let printed = succeeded(run(&folder, &format!("{TRAIN} --out kept --evaluator-persistent"), &serving(ANSWER)));
    assert!(folder.read("starts").lines().count() <= 2, "{printed}");
    succeeded(run(&folder, &format!("{TRAIN} --out number"), &serving("echo $score")));
    succeeded(run(&folder, &format!("{TRAIN} --out object"), &serving(ANSWER)));
    for other in ["number", "object"] {
        assert_eq!(folder.read("kept/history.csv"), folder.read(&format!("{other}/history.csv")));
        assert_eq!(folder.ok("export kept --format flat"), folder.ok(&format!("export {other} --format flat")));
    }
}

#[test]
fn a_process_that_answers_nan_plays_on() {
    let folder = Folder::new();
    let sometimes = format!("[ $((score % 8)) = 0 ] && score=NaN; {ANSWER}");
    let words = "train --features a,b --population 32 --spread 1 --generations 2 --seed 1 --threads 2";
    let output = run(&folder, &format!("{words} --evaluator-persistent"), &serving(&sometimes));
    assert_says(&String::from_utf8_lossy(&output.stderr), &["ranks last"]);
    assert!(output.status.success() && folder.read("starts").lines().count() <= 2);
}

#[test]
fn no_other_output_is_taken_for_an_answer() {
    let chatter = r#"echo 7; echo "$line"; echo '{"id": 1, "score": 3}'; printf '\377\n\n'"#;
    let flood = "head -c 1200000 /dev/zero >&2; head -c 1200000 /dev/zero; echo";
    let program = serving(&format!("{chatter}; {flood}; {ANSWER}; {chatter}"));
    assert_eq!(succeeded(run(&Folder::new(), EVAL, &program)), usual_result());
}

#[test]
fn a_process_that_ends_after_an_answer_is_started_again_with_one_warning() {
    let output = run(&Folder::new(), EVAL, &serving(&format!("{ANSWER}; exit")));
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("is started again").count(), 1);
    assert_eq!(succeeded(output), usual_result());
}

#[test]
fn a_wrong_answer_or_a_crash_is_reported_with_the_programs_own_words() {
    for (body, cause) in [
        (format!("{ANSWER}; {ANSWER}"), "answer each request once"),
        (format!("id=1; {ANSWER}"), "when it was asked for 2"),
        (format!("score=NaN; {ANSWER}"), "finite score"),
        (format!("score=null; {ANSWER}"), "finite score"),
        (r#"echo "{'request_id': $id, 'score': 1}""#.to_owned(), "must be JSON"),
        (format!("[ $id = 3 ] && exit 7; {ANSWER}"), "failed (exit status: 7)"),
        ("sleep 90 & exit 7".to_owned(), "failed (exit status: 7)"),
        ("echo 5; exit".to_owned(), "leave out --evaluator-persistent"),
    ] {
        let program = format!("echo my own words >&2; {}", serving(&body));
        assert_says(&failed(run(&Folder::new(), EVAL, &program), 1), &[cause, "my own words", "its input: {"]);
    }
}

#[test]
fn a_silent_process_is_told_to_read_by_lines_and_to_flush() {
    for program in ["cat > all; echo 5", "exec >&-; sleep 90", &serving("echo $score")] {
        let message = failed(run(&Folder::new(), &format!("{EVAL} --evaluator-timeout 0.2"), program), 1);
        assert_says(&message, &["gave no answer", "one line at a time", "flush", r#"{"request_id": 1, "score""#]);
    }
}

#[test]
fn a_failed_run_keeps_its_generations_and_names_the_flag_to_resume_with() {
    let folder = Folder::new();
    let words = "train --features a --population 4 --generations 3 --threads 1 --out run --evaluator-persistent";
    let fails_after_a_generation = format!("[ -e run/weights.json ] && exit 1; {ANSWER}");
    let message = failed(run(&folder, words, &serving(&fails_after_a_generation)), 1);
    assert_says(&message, &["resume run --evaluator COMMAND --evaluator-persistent"]);
    assert!((1..3).contains(&folder.generations("run")));
    succeeded(run(&folder, "resume run --evaluator-persistent", &serving(ANSWER)));
    assert_eq!(folder.generations("run"), 3);
}

#[test]
fn at_the_end_a_process_sees_its_input_close_and_is_ended_if_it_stays() {
    let folder = Folder::new();
    assert!(Command::new("mkfifo").arg(folder.path("alive")).status().unwrap().success());
    // The pipe opens when the program starts, and ends when the last of its processes does.
    let alive = folder.path("alive");
    let reader = std::thread::spawn(|| std::fs::read_to_string(alive).unwrap());
    succeeded(run(&folder, EVAL, &format!("exec 3> alive; {}; echo saved >&3; sleep 600", serving(ANSWER))));
    assert!(eventually(|| reader.is_finished()));
    assert_eq!(reader.join().unwrap(), "saved\n");
}
