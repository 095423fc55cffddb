//! From a name to the player or the run that it means: one that a host holds, or else a preset or a path.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use linesmith_evolve::{Checkpoint, FindError, find_player, names_a_run, note_on_a_hidden_preset};
use linesmith_play::{Idle, Loaded, Player, ReadOptions};

use crate::failure::Failure;
use crate::host::{Held, held};
use crate::output::{announce_if_a_stream, note};
use crate::study::{Member, holds_a_sweep};

const NAME_ONE_RUN: &str = "give the folder of one of the runs in it";

/// Fails if `path` is a sweep's folder, where one run is meant.
pub fn refuse_a_sweep(path: &Path, fix: &str) -> Result<(), Failure> {
    let is_a_sweep = holds_a_sweep(path) || matches!(path.to_str().and_then(held), Some(Held::Sweep(_)));
    if is_a_sweep { Err(Failure::in_file(path, format!("holds a sweep; {fix}"))) } else { Ok(()) }
}

pub fn player(name: &str, options: &ReadOptions) -> Result<Loaded, Failure> {
    let loaded = match held(name) {
        None => {
            names_a_run(name).map(|path| refuse_a_sweep(path, NAME_ONE_RUN)).transpose()?;
            announce_if_a_stream(Path::new(name));
            return Ok(find_player(name, options)?);
        }
        Some(Held::Run(run)) => {
            let player = run.checkpoint.player_at(options.generation)?;
            return Ok(player.with_options(options).map_err(FindError::from)?);
        }
        Some(Held::Sweep(_)) => return Err(Failure::Input(format!("{name} has many runs; give one of them"))),
        Some(Held::Text(text)) => Player::from_text(&text, options).map_err(|error| format!("{name}: {error}")),
        Some(Held::Player(player)) => player.with_options(options).map_err(|error| error.to_string()),
    };
    let mut loaded = loaded.map_err(Failure::Input)?;
    loaded.idle.extend(options.generation.map(|_| Idle::new("generation", "only a run has generations")));
    Ok(loaded)
}

/// The run that a PLAYER is, if it is one.
pub fn run_of_player(name: &str) -> Result<Option<Arc<Member>>, Failure> {
    match held(name) {
        Some(Held::Run(run)) => Ok(Some(run)),
        Some(_) => Ok(None),
        None => {
            let run = names_a_run(name).map(read_run).transpose()?;
            run.as_ref().and_then(|_| note_on_a_hidden_preset(name)).into_iter().for_each(note);
            Ok(run)
        }
    }
}

/// The run in a folder or a checkpoint. A warning about it is printed.
pub fn read_run(path: &Path) -> Result<Arc<Member>, Failure> {
    refuse_a_sweep(path, NAME_ONE_RUN)?;
    let checkpoint = Checkpoint::load(path)?;
    checkpoint.warning().into_iter().for_each(note);
    Ok(Arc::new(Member { folder: Some(Checkpoint::folder_of(path).to_owned()), checkpoint }))
}

/// Where what `name` means is kept: at that path, or in the folder of the run that a host holds under it.
pub fn path_of(name: &Path) -> PathBuf {
    match name.to_str().and_then(held) {
        Some(Held::Run(run)) => run.folder.clone().unwrap_or_else(|| name.to_owned()),
        _ => name.to_owned(),
    }
}
