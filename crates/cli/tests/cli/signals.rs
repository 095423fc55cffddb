//! Runs that are stopped, killed or out of space.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use linesmith_sim::{Purpose, StreamKey};

use crate::{Folder, PROGRAM, SHORT_RUN, failed};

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
        assert!(Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap().success());
        assert_eq!(lines.filter(|line| line.trim() == "linesmith resume my-run").count(), 1);
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert!(folder.json("export my-run --no-score")["weights"]["holes"].is_number());
    }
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
