//! From what a user calls a player to the player.

use std::path::Path;

use linesmith_play::{Loaded, Player, ReadOptions, presets};
use linesmith_sim::text;

use crate::error::invalid;
use crate::run::CHECKPOINT;
use crate::{Checkpoint, Error};

/// Loads a preset by name, a weights file, or the champion so far of the run in a folder.
/// A preset wins over a file of exactly its name; write `./bcts` for the file.
pub fn load_player(name: &str, options: &ReadOptions) -> Result<Loaded, Error> {
    let path = Path::new(name);
    let adjusted =
        |player: Player, notes| Ok(Loaded::new(player.adjusted(&options.rules, &Default::default())?, notes));
    let is_preset = presets().any(|(preset, _)| preset == name) || !(path.exists() || name.contains(['/', '\\', '.']));
    if let Some(player) = Player::preset(name).filter(|_| is_preset) {
        return adjusted(player, Vec::new());
    }
    if path.is_dir() || path.ends_with(CHECKPOINT) {
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let exported = folder.join("weights.json");
        if !Checkpoint::exists(folder) && exported.exists() {
            return Ok(Player::read(&exported, options)?);
        }
        let checkpoint = Checkpoint::read(folder)?;
        return adjusted(checkpoint.player()?, checkpoint.warning().into_iter().map(str::to_owned).collect());
    }
    if !path.exists() {
        let guess = text::nearest(name, presets().map(|(preset, _)| preset));
        let hint = guess.map(|guess| format!("did you mean \"{guess}\"? ")).unwrap_or_default();
        return invalid(format!("{name:?} is no preset, weights file or run folder; {hint}see: linesmith presets"));
    }
    Ok(Player::read(path, options)?)
}
