//! Small flags and values that several commands share.

use clap::Args;
use linesmith_evolve::Limits;
use linesmith_settings::{SettingType, Settings, random_seed};
use linesmith_sim::{Purpose, StreamKey};

use crate::setting_flags::advice;

#[derive(Args, Debug)]
pub struct SeedFlag {
    /// The seed for the pieces [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(skip = random_seed())]
    random: u64,
}

impl SeedFlag {
    pub fn is_given(&self) -> bool {
        self.seed.is_some()
    }

    pub fn number(&self) -> u64 {
        self.seed.unwrap_or(self.random)
    }

    pub fn key(&self) -> StreamKey {
        StreamKey::new(self.number(), Purpose::Evaluation)
    }
}

pub fn pair(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

/// A whole number of at least 1, which may be written `4e8` or `1_000`.
pub fn count(text: &str) -> Result<u64, String> {
    u64::from_text(text).ok().filter(|&number| number >= 1).ok_or_else(|| "give a whole number, 1 or more".into())
}

/// A time, in the range of a run's limit.
pub fn seconds(text: &str) -> Result<f64, String> {
    let seconds = f64::from_text(text)?;
    Limits::default().seconds(seconds).check().map(|()| seconds).map_err(advice)
}
