//! The files that a reader can save from the page.

use linesmith_evolve::{Checkpoint, Export, Format};
use linesmith_settings::Diagnostic;
use serde_json::{Value, json};

use crate::failure::Failure;

const FOR_ALL: [(&str, Format); 1] = [("weights.json", Format::Json)];
const PLAYERS: [(&str, Format); 4] = [
    ("player.py", Format::Python),
    ("player.js", Format::JavaScript),
    ("player.c", Format::C),
    ("Player.java", Format::Java),
];
/// Each player holds the whole net, so a page offers only the first ones.
const PLAYERS_OF_A_NET: usize = 2;

/// Each file's name and text, and what the player's code falls short of.
pub fn of(run: &Checkpoint) -> Result<(Value, Vec<Diagnostic>), Failure> {
    let export = Export::of_run(run)?;
    let players = export
        .player()
        .filter(|_| export.can_be_code())
        .map_or(0, |player| if player.has_net() { PLAYERS_OF_A_NET } else { PLAYERS.len() });
    let mut files = Vec::new();
    for &(name, format) in FOR_ALL.iter().chain(&PLAYERS[..players]) {
        files.push(json!({ "name": name, "text": export.text(format, Some(name))? }));
    }
    files.push(json!({ "name": "experiment.toml", "text": run.experiment().to_toml() }));
    Ok((files.into(), if players > 0 { export.losses(Format::Python) } else { Vec::new() }))
}
