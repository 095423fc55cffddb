//! The players that ship with linesmith.

use std::sync::OnceLock;

use linesmith_formats::is_a_net;
use linesmith_settings::words::same;
use serde::Deserialize;

use crate::Player;

macro_rules! presets {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../presets/", $name, ".json")))),+] };
}

const PRESETS: &[(&str, &str)] = presets![
    "hazard",
    "hazard-fast",
    "hazard-10x10",
    "discovered",
    "discovered-8",
    "discovered-10x10",
    "champion",
    "champion-10x10",
    "nes",
    "nes-fast",
    "tetrio",
    "versus",
    "cold-clear-2",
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

#[derive(Default, Deserialize)]
struct Described {
    description: String,
}

/// Each preset's name and a line about it.
pub fn presets() -> impl Iterator<Item = (&'static str, String)> {
    PRESETS
        .iter()
        .map(|&(name, source)| (name, serde_json::from_str::<Described>(source).unwrap_or_default().description))
}

impl Player {
    /// The preset of this name, in any case and with any separators.
    pub fn preset(name: &str) -> Option<Self> {
        // A net takes a while to read.
        static READ: [OnceLock<Option<Player>>; PRESETS.len()] = [const { OnceLock::new() }; _];
        let index = PRESETS.iter().position(|(preset, _)| same(preset, name))?;
        READ[index].get_or_init(|| Self::from_own_text(PRESETS[index].1).ok()).clone()
    }

    /// The name of the preset that it equals, rules and search included.
    pub fn preset_name(&self) -> Option<&'static str> {
        let of_its_kind = PRESETS.iter().filter(|(_, source)| is_a_net(source) == self.has_net());
        of_its_kind.map(|&(name, _)| name).find(|name| Self::preset(name).as_ref() == Some(self))
    }
}
