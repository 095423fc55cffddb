//! From what a user calls a player to the player.

use std::path::Path;

use linesmith_formats::{parse_named, read_text};
use linesmith_play::{Loaded, Player, ReadOptions, presets};
use linesmith_settings::words::did_you_mean;

use crate::folder::{CHECKPOINT, WEIGHTS};
use crate::{Checkpoint, Error, FindError};

/// Loads a preset by name, a weights file, or the champion so far of the run in a folder.
/// A preset wins over a file of exactly its name; write `./bcts` for the file.
pub fn find_player(name: &str, options: &ReadOptions) -> Result<Loaded, FindError> {
    let path = Path::new(name);
    let adjusted =
        |player: Player, notes| Ok(Loaded::new(player.with_layers(&[(&options.rules, &options.search)])?, notes));
    let read = |path: &Path| {
        Player::from_file(path, options).map_err(|source| FindError::File { path: path.to_owned(), source })
    };
    let is_preset = presets().any(|(preset, _)| preset == name) || !(path.exists() || name.contains(['/', '\\', '.']));
    if let Some(player) = Player::preset(name).filter(|_| is_preset) {
        return adjusted(player, Vec::new());
    }
    if path.is_dir() || path.ends_with(CHECKPOINT) {
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let exported = folder.join(WEIGHTS);
        if !Checkpoint::exists(folder) && exported.exists() {
            return read(&exported);
        }
        let checkpoint = Checkpoint::load(folder)?;
        return adjusted(checkpoint.champion_player()?, checkpoint.warning().into_iter().map(str::to_owned).collect());
    }
    if !path.exists() {
        let hint = did_you_mean(name, presets().map(|(preset, _)| preset));
        return Err(FindError::Unknown { name: name.to_owned(), hint });
    }
    read(path)
}

/// [`find_player`], with any error as a message.
pub fn load_player(name: &str, options: &ReadOptions) -> Result<Loaded, Error> {
    Ok(find_player(name, options)?)
}

/// Weights under any names, for any objective: the champion of the run in a folder, or a JSON
/// file's object of numbers, alone or under `weights`.
pub fn find_weights(path: &Path) -> Result<Vec<(String, f64)>, FindError> {
    if path.is_dir() {
        return Checkpoint::load(path)?.named_champion();
    }
    let weights = read_text(path).and_then(|source| parse_named(&source));
    weights.map_err(|error| FindError::File { path: path.to_owned(), source: error.into() })
}
