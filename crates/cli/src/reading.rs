//! The flags that say how to read weights.

use clap::Args;
use linesmith_formats::{NEGATE_NONE, Pick};
use linesmith_play::ReadOptions;
use linesmith_settings::SettingType;

use crate::flags::{count, pair};

/// `--define`, for every command that takes a player or features.
#[derive(Args, Debug, Clone, Default)]
#[command(next_help_heading = "Reading weights")]
pub struct DefineFlag {
    /// Define a feature, as in "spread=max(h) - min(h)"; repeat the flag for more
    #[arg(long, value_name = "NAME=FORMULA", value_parser = definition)]
    pub define: Vec<(String, String)>,
}

fn definition(text: &str) -> Result<(String, String), String> {
    pair(text).map_err(|_| "write it as NAME=FORMULA in double quotes, as in \"spread=max(h) - min(h)\"".into())
}

/// One value of a flag, with commas between its names.
#[derive(Debug, Clone)]
struct Names(Vec<String>);

fn names(text: &str) -> Result<Names, String> {
    let names = Vec::<String>::from_text(text)?;
    if names.is_empty() {
        return Err("name some weights, as in --negate=holes,bumpiness, or leave out the =".into());
    }
    Ok(Names(names))
}

/// The flags that serve the start of a run as well as a PLAYER.
#[derive(Args, Debug, Clone, Default)]
#[command(next_help_heading = "Reading weights")]
pub struct ReadFlags {
    /// Read a name in a weights file as this feature; a name with several numbers takes NAME=a+b+c
    #[arg(long, value_name = "NAME=FEATURE", value_parser = pair, value_delimiter = ',')]
    rename: Vec<(String, String)>,
    /// Of a file's several sets of weights, take the Nth (from 1), the last, or the one with the best score
    #[arg(long, value_name = "N|last|best")]
    pick: Option<Pick>,
    /// Leave out the weights of these names
    #[arg(long, value_name = "a,b", value_delimiter = ',')]
    ignore: Vec<String>,
    /// Change the sign of every weight, for a bot that takes the least sum; with =a,b of those that it subtracts;
    /// =none keeps them as written
    #[arg(long, value_name = "a,b", num_args = 0..=1, require_equals = true, value_parser = names)]
    negate: Option<Option<Names>>,
}

impl ReadFlags {
    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.renames = self.rename.clone();
        options.pick = self.pick;
        options.ignore = self.ignore.iter().map(|name| name.trim().to_owned()).collect();
        options.ignore.retain(|name| !name.is_empty());
        options.negate = matches!(self.negate, Some(None));
        options.negated = self.negate.clone().flatten().map(|names| names.0).unwrap_or_default();
        options
    }
}

/// All the flags about a PLAYER's weights.
#[derive(Args, Debug, Clone, Default)]
#[command(next_help_heading = "Reading weights")]
pub struct NameFlags {
    /// The features that a bare list of numbers is for: a set, or names with commas between; _ skips a number,
    /// and fitness names a score
    #[arg(long, value_name = "SET|a,b,c")]
    features: Option<String>,
    #[command(flatten)]
    reading: ReadFlags,
    #[command(flatten)]
    formulas: DefineFlag,
    /// For a run: its mean weights after this generation, in place of its champion
    #[arg(long, value_name = "N", value_parser = count)]
    pub generation: Option<u64>,
}

impl NameFlags {
    /// The same, and without `--negate` they take a file's signs as written, however unusual.
    pub fn with_any_signs(&self) -> Self {
        let mut flags = self.clone();
        flags.reading.negate.get_or_insert_with(|| Some(Names(vec![NEGATE_NONE.to_owned()])));
        flags
    }

    pub fn options(&self) -> ReadOptions {
        let mut options = self.reading.options();
        options.features = self.features.clone();
        options.formulas = self.formulas.define.clone();
        options.generation = self.generation;
        options
    }
}
