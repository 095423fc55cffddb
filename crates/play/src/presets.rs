//! The players that ship with linesmith.

use std::borrow::Cow;
use std::sync::OnceLock;

use linesmith_settings::words::same;
use serde::Deserialize;

use crate::Player;

macro_rules! presets {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../presets/", $name, ".json")))),+] };
}

/// The nets, each with a line about it. Their files are large, so they are read only when they are needed.
const NETS: [(&str, &str); 3] = [
    ("hazard", "linesmith's best player on 10x20: a net, from experiments/hazard.toml"),
    ("hazard-fast", "a net that plays faster than hazard, and less well, from experiments/hazard-fast.toml"),
    ("hazard-10x10", "linesmith's best player on 10x10: a net, from experiments/hazard-10x10.toml"),
];

#[cfg(not(target_os = "unknown"))]
fn file_of_a_net(index: usize) -> Option<Cow<'static, str>> {
    static FILES: &[(&str, &str)] = presets!["hazard", "hazard-fast", "hazard-10x10"];
    Some(FILES[index].1.into())
}

/// For a browser the nets are files beside the module. This gives the text of the one of a name.
#[cfg(target_os = "unknown")]
pub static READER_OF_NETS: OnceLock<Reader> = OnceLock::new();
#[cfg(target_os = "unknown")]
type Reader = fn(&str) -> Option<String>;

#[cfg(target_os = "unknown")]
fn file_of_a_net(index: usize) -> Option<Cow<'static, str>> {
    READER_OF_NETS.get()?(NETS[index].0).map(Cow::from)
}

static WEIGHTS: &[(&str, &str)] = presets![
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
    let described = |source| serde_json::from_str::<Described>(source).unwrap_or_default().description;
    let nets = NETS.into_iter().map(|(name, description)| (name, description.to_owned()));
    nets.chain(WEIGHTS.iter().map(move |&(name, source)| (name, described(source))))
}

impl Player {
    /// The preset of this name, in any case and with any separators.
    pub fn preset(name: &str) -> Option<Self> {
        static READ: [OnceLock<Player>; NETS.len() + WEIGHTS.len()] = [const { OnceLock::new() }; _];
        let index = NETS.iter().chain(WEIGHTS).position(|(preset, _)| same(preset, name))?;
        if let Some(known) = READ[index].get() {
            return Some(known.clone());
        }
        let player = match index.checked_sub(NETS.len()) {
            Some(index) => Self::from_own_text(WEIGHTS[index].1).ok()?,
            None => Self::from_own_text(&file_of_a_net(index)?).ok()?,
        };
        Some(READ[index].get_or_init(|| player).clone())
    }

    /// The name of the preset that it equals, rules and search included.
    pub fn preset_name(&self) -> Option<&'static str> {
        let of_its_kind = if self.has_net() { &NETS } else { WEIGHTS };
        of_its_kind.iter().map(|&(name, _)| name).find(|name| Self::preset(name).as_ref() == Some(self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_net_has_its_own_file_and_that_files_description() {
        for (index, (_, description)) in NETS.into_iter().enumerate() {
            assert_eq!(
                serde_json::from_str::<Described>(&file_of_a_net(index).unwrap()).unwrap().description,
                description
            );
        }
    }
}
