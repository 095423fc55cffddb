//! Runs that are stopped, killed or out of space.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use linesmith_sim::{Purpose, StreamKey};

use crate::{Folder, PROGRAM, SHORT_RUN, assert_says, ended, eventually, failed};

fn send(signal: &str, child: &Child) {
    assert!(Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap().success());
}

/// Reads the child's error output up to the line that starts so.
fn wait_to_hear(start: &str, child: &mut Child) {
    let mut lines = BufReader::with_capacity(1, child.stderr.as_mut().unwrap()).lines();
    lines.find(|line| line.as_ref().unwrap().starts_with(start)).expect(start).unwrap();
}

#[test]
fn a_signal_saves_the_run_and_prints_how_to_resume() {
    for signal in ["-INT", "-TERM"] {
        let folder = Folder::new();
        let mut child = folder
            .command("train --from bcts --population 4 --generations 9999 --out my-run")
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        lines.find(|line| line.starts_with("generation 1 ")).unwrap();
        send(signal, &child);
        assert_eq!(lines.filter(|line| line.trim() == "linesmith resume my-run").count(), 1);
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert!(folder.json("export my-run --no-score")["weights"]["holes"].is_number());
    }
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_search_for_features_that_is_interrupted_goes_on_to_the_same_end() {
    let folder = Folder::new();
    let words = format!("discover --terms 3 {}", crate::discover::SMALL.replace("generations 1", "generations 6"));
    folder.ok(&format!("{words} --out whole"));
    let mut child = folder.start(&format!("{words} --out run"));
    wait_to_hear("generation 1 ", &mut child);
    send("-INT", &child);
    assert_says(&failed(ended(child), 130), &["linesmith resume run"]);
    folder.ok("resume run");
    assert_eq!(folder.read("run/weights.json"), folder.read("whole/weights.json"));
}

/// `LINESMITH_KILLS` sets the number of kills.
#[test]
fn kills_at_random_moments_lose_nothing_finished_and_change_nothing() {
    let folder = Folder::new();
    let mut stream = StreamKey::new(1, Purpose::Test).stream();
    folder.ok(&format!("{SHORT_RUN} --out whole"));
    let mut kills: usize = std::env::var("LINESMITH_KILLS").map_or(12, |count| count.parse().unwrap());
    for run in (0..).map(|run| format!("run-{run}")) {
        loop {
            let started = linesmith_evolve::Checkpoint::exists(&folder.0.path().join(&run));
            let words = if started { format!("resume {run}") } else { format!("{SHORT_RUN} --out {run}") };
            let before = folder.generations(&run);
            let mut child = folder.command(&words).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
            if kills > 0 {
                std::thread::sleep(Duration::from_micros(stream.below(300_000) as u64));
                child.kill().unwrap();
            }
            let output = child.wait_with_output().unwrap();
            let announced = String::from_utf8_lossy(&output.stderr).matches("generation ").count();
            assert!(folder.generations(&run) >= before + announced);
            match output.status.code() {
                None => kills -= 1,
                Some(status) => break assert_eq!(status, 0),
            }
        }
        for name in ["weights.json", "history.csv"] {
            assert_eq!(folder.read(&format!("{run}/{name}")), folder.read(&format!("whole/{name}")));
        }
        let left = std::fs::read_dir(folder.path(&run)).unwrap().map(|entry| entry.unwrap().path());
        assert_eq!(left.filter(|path| path.extension() == Some("linesmith".as_ref())).count(), 0);
        if kills == 0 {
            break;
        }
    }
}

#[test]
fn a_failed_write_is_explained_and_leaves_the_checkpoint_whole() {
    let folder = Folder::new();
    folder.ok("train --board 4x4 --generations 2 --out run");
    let limited = Command::new("sh")
        .args(["-c", "ulimit -f 1; exec \"$0\" resume run --generations 4", PROGRAM])
        .current_dir(&folder.0)
        .output()
        .unwrap();
    assert!(failed(limited, 1).contains("free some space"));
    assert_eq!(folder.generations("run"), 2);
    folder.ok("resume run --generations 4");
    assert_eq!(folder.generations("run"), 4);
}

#[test]
fn an_interrupted_search_leaves_a_better_record_alone_and_saves_its_own() {
    let folder = Folder::new();
    let record = include_str!("../../../../records/contest.txt");
    folder.write("best.txt", record);
    let mut child = folder.start("contest solve --seconds 600 -o best.txt");
    wait_to_hear("", &mut child);
    send("-INT", &child);
    assert_says(&failed(ended(child), 130), &["better record", "is saved in best."]);
    assert!(folder.read("best.txt") == record);
    let names = std::fs::read_dir(&folder.0).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name.to_string_lossy().starts_with("best.")).count(), 2);
}

#[test]
fn a_signal_while_the_report_is_written_gives_status_130() {
    for command in ["train", "sweep --seeds 1"] {
        let folder = Folder::new();
        std::fs::create_dir(folder.path("run")).unwrap();
        assert!(Command::new("mkfifo").arg(folder.path("run/report.html")).status().unwrap().success());
        let child = folder.start(&format!("{command} --board 4x4 --games 1 --population 2 --generations 1 --out run"));
        // Opening waits for the writer, which then waits for room in the pipe.
        let path = folder.path("run/report.html");
        let opening = std::thread::spawn(|| std::fs::File::open(path).unwrap());
        let has_begun = eventually(|| opening.is_finished());
        send("-INT", &child);
        assert!(has_begun, "{command} wrote no report");
        std::io::read_to_string(opening.join().unwrap()).unwrap();
        assert_says(&failed(ended(child), 130), &["interrupted"]);
    }
}

#[test]
fn a_signal_ends_a_wait_on_a_pipe() {
    for words in ["eval input", "train input", "contest score input", "explain bcts --piece T --position input"] {
        let folder = Folder::new();
        assert!(Command::new("mkfifo").arg(folder.path("input")).status().unwrap().success());
        let child = folder.start(words);
        // Opening waits for the reader.
        let _writer = std::fs::File::create(folder.path("input")).unwrap();
        send("-INT", &child);
        assert_says(&failed(ended(child), 130), &["reading input", "interrupted"]);
    }
}

#[test]
fn a_signal_or_a_time_limit_ends_the_longest_search() {
    let folder = Folder::new();
    let words = "eval champion --board 16x28 --moves keys --hold --beam-width 10000 --beam-depth 32";
    let mut child = folder.start(words);
    wait_to_hear("measuring", &mut child);
    send("-INT", &child);
    failed(ended(child), 130);
    assert_says(&folder.said(&format!("{words} --seconds 0.1")).0, &["the time ran out"]);
}

#[test]
fn a_signal_ends_a_command_whose_messages_nobody_reads() {
    let folder = Folder::new();
    assert!(Command::new("mkfifo").arg(folder.path("input")).status().unwrap().success());
    let (_reader, writer) = std::io::pipe().unwrap();
    let mut filler = writer.try_clone().unwrap();
    let child = folder.command("eval input").stderr(writer).spawn().unwrap();
    let _input = std::fs::File::create(folder.path("input")).unwrap();
    std::thread::spawn(move || std::io::copy(&mut std::io::repeat(b'.'), &mut filler));
    send("-INT", &child);
    assert_eq!(ended(child).status.code(), Some(130));
}

#[test]
fn a_second_signal_ends_even_a_save_that_hangs() {
    let folder = Folder::new();
    assert!(Command::new("mkfifo").arg(folder.path("nobody-reads")).status().unwrap().success());
    let mut child = folder.start("contest solve --seconds 600 -o nobody-reads");
    wait_to_hear("", &mut child);
    send("-INT", &child);
    wait_to_hear("saving the work so far", &mut child);
    send("-INT", &child);
    assert_eq!(ended(child).status.code(), Some(130));
}

#[test]
fn a_signal_ends_the_wait_for_a_persistent_evaluator() {
    for words in ["train --features a", "eval bcts", "compare bcts dt-10"] {
        let folder = Folder::new();
        let mut command = folder.command(&format!("{words} --evaluator-persistent --evaluator-timeout 600"));
        let child = command.args(["--evaluator", ": > started; sleep 600"]).stderr(Stdio::piped()).spawn().unwrap();
        assert!(eventually(|| folder.path("started").exists()));
        send("-INT", &child);
        assert_says(&failed(ended(child), 130), &["interrupted"]);
    }
}

#[test]
fn an_evaluators_processes_end_with_the_program_however_it_ends() {
    let cases = [("-HUP", ""), ("-KILL", ""), ("-KILL", "--evaluator-persistent")];
    for (signal, flag) in cases {
        let folder = Folder::new();
        assert!(Command::new("mkfifo").arg(folder.path("alive")).status().unwrap().success());
        let mut command = folder.command(&format!("train --features a --threads 1 {flag}"));
        let mut child = command.args(["--evaluator", "sleep 90 > alive & wait"]).stderr(Stdio::null()).spawn().unwrap();
        // The pipe opens when the sleeper starts, and ends when it does.
        let alive = std::fs::File::open(folder.path("alive")).unwrap();
        let reader = std::thread::spawn(|| std::io::read_to_string(alive));
        send(signal, &child);
        // Under nohup the program ignores a hang-up, and only this ends it.
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(eventually(|| reader.is_finished()), "{signal}");
    }
}
