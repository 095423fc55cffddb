//! What a user asks of a sweep.

use std::path::Path;

use linesmith_evolve::{Experiment, Limits};
use linesmith_settings::Settings;
use linesmith_settings::words::same;

use crate::failure::Failure;
use crate::study::Record;
use crate::training::Layers;

/// Keys of an experiment file, each with its value as text.
pub(super) type Entries = Vec<(String, String)>;

pub struct Request<'a> {
    pub record: &'a Record,
    /// The command of the saved sweep that it goes on with, or nothing.
    pub earlier_command: String,
    pub layers: Layers<'a>,
    pub out: Option<&'a Path>,
}

impl Request<'_> {
    pub(super) fn varies(&self, key: &str) -> bool {
        self.record.manifest.varied.iter().any(|varied| same(&varied.key, key))
    }

    /// Whether the user has chosen the setting with this key, for all groups or for each.
    pub(super) fn gives(&self, key: &str) -> bool {
        self.layers.gives(key) || self.varies(key)
    }

    /// Whether the user has given a limit that is sure to stop a run.
    pub(super) fn gives_a_limit(&self) -> bool {
        Limits::ALL.iter().any(|limit| limit.key != "until_unbeaten" && self.gives(limit.key))
    }

    /// The experiment of a run with these settings, in the group with this label.
    pub(super) fn experiment(&self, label: &str, settings: &Entries, seed: u64) -> Result<Experiment, Failure> {
        let changes = [&settings[..], &[("seed".into(), seed.to_string())]].concat();
        self.layers
            .experiment(&changes)
            .map_err(|failure| if label.is_empty() { failure } else { failure.within(format!("with {label}")) })
    }
}

pub(super) fn value_in<'a>(entries: &'a Entries, key: &str) -> Option<&'a str> {
    entries.iter().find(|(own, _)| own == key).map(|(_, value)| value.as_str())
}

/// A group of settings as text.
pub(super) fn entries_of(settings: &impl Settings) -> Entries {
    settings.entries().into_iter().map(|(key, value)| (key.to_owned(), value.to_string())).collect()
}
