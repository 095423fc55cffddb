//! Runs under `mpirun`, on this machine.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::{Folder, PROGRAM, SHORT_RUN, assert_says, failed, succeeded};

fn mpirun(folder: &Folder, ranks: u32, words: &str) -> Command {
    let mut command = Command::new("mpirun");
    command
        .args(["-n", &ranks.to_string(), PROGRAM, "--threads", "1"])
        .args(words.split_whitespace())
        .current_dir(&folder.0);
    command
}

#[test]
fn any_number_of_ranks_gives_the_one_process_result() {
    let folder = Folder::new();
    let eval = "eval bcts --estimate --board 10x12 --seed 1 --json";
    folder.ok(&format!("{SHORT_RUN} --out one"));
    succeeded(mpirun(&folder, 2, &format!("{} --out many", SHORT_RUN.replace("12", "5"))).output().unwrap());
    succeeded(mpirun(&folder, 3, "resume many --generations 12").output().unwrap());
    assert_eq!(folder.read("many/weights.json"), folder.read("one/weights.json"));
    assert_eq!(succeeded(mpirun(&folder, 3, eval).output().unwrap()), folder.ok(eval));
}

#[test]
fn copies_that_mpi_has_not_joined_refuse_to_work_alone() {
    let folder = Folder::new();
    // This is all that srun sets without a PMI plugin.
    let launched = |words: &str, copies| folder.command(words).env("SLURM_STEP_NUM_TASKS", copies).output().unwrap();
    assert_says(&failed(launched(&format!("{SHORT_RUN} --out run"), "4"), 2), &["4 copies", "--mpi=pmix"]);
    assert!(!folder.path("run").exists());
    succeeded(launched("presets", "1"));
}

#[test]
fn a_killed_rank_loses_no_finished_generation() {
    let folder = Folder::new();
    let words = SHORT_RUN.replace("12", "40");
    folder.ok(&format!("{words} --out one"));
    // The second rank leaves its process id in a file.
    let second = [":", "-n", "1", "sh", "-c", "echo $$ > rank.pid; exec \"$0\" --threads 1 presets", PROGRAM];
    let mut child = mpirun(&folder, 1, &format!("{words} --out many"))
        .args(second)
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.starts_with("generation 3 ")).unwrap();
    assert!(
        Command::new("sh").args(["-c", &format!("kill -KILL {}", folder.read("rank.pid"))]).status().unwrap().success()
    );
    let announced = 3 + lines.filter(|line| line.starts_with("generation ")).count();
    assert!(!child.wait().unwrap().success() && folder.generations("many") >= announced);
    succeeded(mpirun(&folder, 2, "resume many").output().unwrap());
    assert_eq!(folder.read("many/weights.json"), folder.read("one/weights.json"));
}
