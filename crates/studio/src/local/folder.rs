//! The studio's folder. Every path that a request leads to comes from here, and none leads outside.

use std::collections::VecDeque;
use std::fs::{self, FileType};
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use linesmith_evolve::Checkpoint;
use linesmith_lab::requests::{Keeping, Resume, Train, read_run};
use linesmith_lab::{Failure, Lab, Member, RunSource};

use crate::store::{Found, Stamp, State, Store};

/// How far down runs are looked for, and in how many folders. A sweep's runs are two below its own.
const DEEPEST: usize = 5;
const MOST_FOLDERS: usize = 20_000;
/// These hold thousands of folders, and no runs.
const PASSED_OVER: [&str; 4] = ["node_modules", "target", "venv", "__pycache__"];
const SWEEP_FILE: &str = "sweep.json";
/// The name of the folder itself, where that is a run.
const ITSELF: &str = ".";

/// A run's name is its path from here, with `/` on every system.
pub struct Folder {
    root: PathBuf,
    /// Where new runs go, with a `/` after it unless it is the root.
    for_new_runs: &'static str,
}

impl Folder {
    /// The folder that is named, which is made if need be, or else the current one.
    pub fn open(named: Option<&Path>) -> Result<Self, Failure> {
        let path = named.unwrap_or(Path::new(ITSELF));
        let root = fs::create_dir_all(path).and_then(|()| std::path::absolute(path));
        let root = root.map_err(|error| Failure::input(format!("{}: {error}; name a folder", path.display())))?;
        // There `train` puts its runs too.
        Ok(Self { root, for_new_runs: if named.is_some() { "" } else { "checkpoints/" } })
    }

    /// The folder of the run of this name.
    fn run(&self, name: &str) -> Result<PathBuf, Failure> {
        let path = self.within(name)?;
        if let Some(odd) = first_odd_entry(&path, 1) {
            return Err(Failure::input(format!(
                "{name} holds {odd}, which is a link or no plain file; the studio opens no such run, so replace it"
            )));
        }
        match Checkpoint::exists(&path) {
            true => Ok(path),
            false => {
                Err(Failure::input(format!("there is no run {name} in the studio's folder; pick one of its runs")))
            }
        }
    }

    /// The path of a name, if every step of that goes down and none is a link.
    fn within(&self, name: &str) -> Result<PathBuf, Failure> {
        let mut path = self.root.clone();
        for step in Path::new(name).components().filter(|step| *step != Component::CurDir) {
            path.push(step);
            if !matches!(step, Component::Normal(_)) || path.is_symlink() {
                return Err(Failure::input(format!(
                    "{name} is outside the studio's folder, or behind a link; start the studio in the folder that holds it"
                )));
            }
        }
        Ok(path)
    }
}

impl Store for Folder {
    fn place(&self) -> String {
        self.root.to_string_lossy().into()
    }

    /// The runs in it, the nearest first. No link is followed.
    fn runs(&self) -> Vec<Found> {
        let mut runs = Vec::new();
        let mut waiting = VecDeque::from([(ITSELF.to_owned(), None, 0)]);
        for _ in 0..MOST_FOLDERS {
            let Some((name, sweep, depth)) = waiting.pop_front() else { break };
            let entries = entries(&self.root.join(&name));
            let has = |wanted: &str| entries.iter().any(|(own, _)| own == wanted);
            let sweep = if has(SWEEP_FILE) { Some(name.clone()) } else { sweep };
            let is_searched = |own: &str| depth < DEEPEST && !own.starts_with('.') && !PASSED_OVER.contains(&own);
            for (own, _) in entries.iter().filter(|(own, kind)| kind.is_dir() && is_searched(own)) {
                let inner = if name == ITSELF { own.clone() } else { format!("{name}/{own}") };
                waiting.push_back((inner, sweep.clone(), depth + 1));
            }
            if entries.iter().any(|(own, _)| Checkpoint::is_the_name_of_one(own)) {
                runs.push(Found { name, sweep });
            }
        }
        runs
    }

    fn has(&self, name: &str) -> bool {
        self.within(name).is_ok_and(|path| Checkpoint::exists(&path))
    }

    fn state(&self, name: &str) -> Result<State, Failure> {
        let path = self.run(name)?;
        Ok(State { is_in_training: Checkpoint::is_in_training(&path), stamp: stamp_of(&path) })
    }

    fn read(&self, name: &str, lab: &Lab) -> Result<Arc<Member>, Failure> {
        read_run(&self.run(name)?, lab)
    }

    fn make_room(&self, train: &mut Train, seed: u64) -> Result<String, Failure> {
        let failed = |error| Failure::system(format!("cannot make a folder in {}: {error}", self.root.display()));
        for copy in 1.. {
            let name =
                format!("{}run-{seed}{}", self.for_new_runs, if copy > 1 { format!("-{copy}") } else { String::new() });
            let parent = self.within(if self.for_new_runs.is_empty() { ITSELF } else { self.for_new_runs })?;
            fs::create_dir_all(parent).map_err(failed)?;
            match fs::create_dir(self.root.join(&name)) {
                Ok(()) => {
                    train.keeping = Keeping::In(self.root.join(&name));
                    return Ok(name);
                }
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(failed(error)),
            }
        }
        unreachable!("some name is free")
    }

    fn give_up(&self, name: &str) {
        // Only an empty folder can be removed so.
        _ = fs::remove_dir(self.root.join(name));
    }

    /// The run's own lock keeps out any other writer, in this process or another.
    fn reopen(&self, name: &str, _: &Lab) -> Result<Resume, Failure> {
        Ok(Resume { run: RunSource::Folder(self.run(name)?), ..Resume::default() })
    }
}

fn stamp_of(folder: &Path) -> Stamp {
    let Ok(file) = folder.join(Checkpoint::FILE_NAME).metadata() else { return (0, 0) };
    let age = file.modified().ok().and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
    (age.unwrap_or_default().as_millis() as u64, file.len())
}

/// The names in a folder, each with what it is itself. A folder that cannot be read has none.
fn entries(folder: &Path) -> Vec<(String, FileType)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.file_type().ok()?))).collect()
}

/// A link would let a run read or write elsewhere, and a pipe would hold up its reader. A run writes one folder deep.
fn first_odd_entry(folder: &Path, depth: usize) -> Option<String> {
    entries(folder).into_iter().find_map(|(name, kind)| match kind.is_dir() {
        true => first_odd_entry(&folder.join(&name), depth.checked_sub(1)?),
        false => (!kind.is_file()).then_some(name),
    })
}
