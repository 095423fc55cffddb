//! The players that ship with linesmith.

use linesmith_settings::words::same;

use crate::{Player, ReadOptions};

macro_rules! presets {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../presets/", $name, ".json")))),+] };
}

const PRESETS: &[(&str, &str)] = presets![
    "champion",
    "champion-10x10",
    "dellacherie",
    "el-tetris",
    "bcts",
    "dt-10",
    "dt-20",
    "four-feature",
    "five-feature",
    "lee",
    "beam",
    "staged",
    "risk-taker"
];

/// Each preset's name and a line about it.
pub fn presets() -> impl Iterator<Item = (&'static str, String)> {
    PRESETS.iter().map(|&(name, source)| {
        let file: serde_json::Value = serde_json::from_str(source).unwrap_or_default();
        (name, file["description"].as_str().unwrap_or_default().to_owned())
    })
}

impl Player {
    /// The preset of this name, in any case and with any separators.
    pub fn preset(name: &str) -> Option<Self> {
        let (_, source) = PRESETS.iter().find(|(preset, _)| same(preset, name))?;
        Self::parse(source, &ReadOptions::default()).ok().map(|loaded| loaded.player)
    }
}
