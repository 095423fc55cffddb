//! From what a user calls a player to the player.

use std::path::{Path, PathBuf};

use linesmith_formats::{Error as FormatError, parse_named, read_text};
use linesmith_play::{LoadError, Loaded, Player, ReadOptions, presets};
use linesmith_settings::words::did_you_mean;
use linesmith_settings::{Code, Diagnostic};

use crate::{Checkpoint, FindError};

/// What stands before a preset's name to say that no file or folder is meant.
const PRESET: &str = "preset:";

/// Loads a preset by name, a weights file, or the champion so far of a run, given by its folder or a checkpoint.
///
/// A file, or a folder with a run, wins over a preset of its name, with a note. `preset:bcts` is always the preset.
pub fn find_player(name: &str, options: &ReadOptions) -> Result<Loaded, FindError> {
    let adjusted = |player: Player, notes: Vec<Diagnostic>| -> Result<Loaded, FindError> {
        let mut loaded = player.with_options(options)?;
        loaded.notes.splice(..0, notes);
        Ok(loaded)
    };
    let read = |path: &Path| {
        Player::from_file(path, options).map_err(|source| match source {
            LoadError::Format(FormatError::Definition(error)) => FindError::Player(error.into()),
            source => FindError::File { path: path.to_owned(), source },
        })
    };
    let mut loaded = match Source::of(name) {
        Source::Run(path) => {
            let checkpoint = Checkpoint::load(path)?;
            let player = checkpoint.player_for(options)?;
            let notes = note_on_a_hidden_preset(name).into_iter().chain(checkpoint.warning().cloned());
            return adjusted(player, notes.collect());
        }
        Source::Preset(player) => adjusted(*player, Vec::new())?,
        Source::File(path) => read(&path)?,
        Source::Unknown => {
            let hint = did_you_mean(name.trim_start_matches(PRESET), presets().map(|(preset, _)| preset));
            return Err(FindError::Unknown { name: name.to_owned(), hint });
        }
    };
    loaded.notes.splice(..0, note_on_a_hidden_preset(name));
    loaded.idle.extend(options.idle_without_a_run());
    Ok(loaded)
}

/// The run that [`find_player`] takes `name` for, if it is one.
pub fn names_a_run(name: &str) -> Option<&Path> {
    if let Source::Run(path) = Source::of(name) { Some(path) } else { None }
}

/// Whether [`find_player`] takes `name` for a preset.
pub fn names_a_preset(name: &str) -> bool {
    matches!(Source::of(name), Source::Preset(_))
}

/// Says so if [`find_player`] takes a preset's name for a file or a run.
pub fn note_on_a_hidden_preset(name: &str) -> Option<Diagnostic> {
    let path = Path::new(name);
    (holds_a_player(path) && preset(name).is_some()).then(|| {
        let what = if path.is_dir() { "the run in the folder" } else { "the file" };
        Diagnostic::note(Code::HiddenName, format!("{name} is {what} of that name"))
            .fixed_by(format!("for the preset, write {PRESET}{name}"))
    })
}

/// Whether `path` is a file, or a folder with a run or its weights.
pub(crate) fn holds_a_player(path: &Path) -> bool {
    match path.is_dir() {
        true => Checkpoint::exists(path) || path.join(Checkpoint::WEIGHTS_FILE_NAME).exists(),
        false => path.exists(),
    }
}

/// The preset of this name, unless the name is written as a path.
fn preset(name: &str) -> Option<Player> {
    if name.contains(['/', '\\', '.']) { None } else { Player::preset(name) }
}

enum Source<'a> {
    Preset(Box<Player>),
    Run(&'a Path),
    File(PathBuf),
    Unknown,
}

impl<'a> Source<'a> {
    fn of(name: &'a str) -> Self {
        let path = Path::new(name);
        let of_a_preset = name.strip_prefix(PRESET).or_else(|| (!holds_a_player(path)).then_some(name));
        if let Some(player) = of_a_preset.and_then(preset) {
            return Self::Preset(Box::new(player));
        }
        if !path.is_dir() && !Checkpoint::is_at(path) {
            return if path.exists() { Self::File(path.to_owned()) } else { Self::Unknown };
        }
        // A run that was shared without its checkpoint still has its weights.
        let folder = Checkpoint::folder_of(path);
        let exported = folder.join(Checkpoint::WEIGHTS_FILE_NAME);
        match !path.is_file() && !Checkpoint::exists(folder) && exported.exists() {
            true => Self::File(exported),
            false => Self::Run(path),
        }
    }
}

/// Weights under any names, for any objective: the champion of a run, or a JSON
/// file's object of numbers, alone or under `weights`.
pub fn find_weights(path: &Path) -> Result<Vec<(String, f64)>, FindError> {
    if path.is_dir() || Checkpoint::is_at(path) {
        return Checkpoint::load(path)?.named_weights(None);
    }
    let weights = read_text(path).and_then(|source| parse_named(&source));
    weights.map_err(|error| FindError::File { path: path.to_owned(), source: error.into() })
}
