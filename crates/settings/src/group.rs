//! What flags, files and programs know of a group of settings.

use std::fmt::Display;
use std::ops::{Bound, RangeBounds};

use serde::Serializer;

use crate::error::SettingError;
use crate::idle::{Idle, Need};
use crate::message::Message;
use crate::value::{SettingType, Value};
use crate::words::quote;

/// One layer of a group of settings, in which each may be given or left out.
///
/// Layers are merged by [`overlay`](Self::overlay), lowest first, and the result is checked once.
/// So a value that an upper layer replaces does no harm.
pub trait Settings: Default {
    /// The table that a file keeps the group in, or `None` for the top level.
    const TABLE: Option<&'static str>;
    /// Every setting, in the order that they are written in.
    const ALL: &'static [Setting];

    /// Sets the setting with exactly this key from its text.
    fn set(&mut self, key: &str, text: &str) -> Result<(), SettingError>;

    /// The settings that are given, each with its key.
    fn entries(&self) -> Vec<(&'static str, Value)>;

    /// Each default that a row states, with its key.
    fn defaults() -> Vec<(&'static str, Value)>;

    /// Leaves out each setting whose row `is_kept` refuses.
    fn retain(&mut self, is_kept: &dyn Fn(&Setting) -> bool);

    /// Takes over every setting that `upper` gives.
    fn overlay(&mut self, upper: &Self);

    /// Fails if a setting is out of its range.
    fn check(&self) -> Result<(), SettingError>;

    /// The rows of the settings that are given.
    fn given(&self) -> Vec<&'static Setting> {
        let entries = self.entries();
        Self::ALL.iter().filter(|row| entries.iter().any(|(key, _)| *key == row.key)).collect()
    }

    /// Those that are given and have this need, where it is not met for this reason.
    fn idle_without(&self, need: Need, reason: &Message) -> Vec<Idle> {
        self.given().into_iter().filter(|row| row.has(need)).map(|row| Idle::new(row.key, reason)).collect()
    }
}

/// The description of one setting.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Setting {
    /// Its key in files and programs. Its flag is the same with `-` for `_`.
    pub key: &'static str,
    /// What it means, in a sentence or two.
    pub help: &'static str,
    /// How its flag is written, if it has one of its own.
    pub flag: Option<Flag>,
    /// When it applies.
    pub needs: &'static [Need],
}

impl Setting {
    /// Whether it has an effect only where `need` is met.
    pub fn has(&self, need: Need) -> bool {
        self.needs.contains(&need)
    }
}

/// How a setting is given on the command line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flag {
    /// What help calls its value.
    pub value_name: &'static str,
    /// Whether it means true on its own, and takes a value only after `=`.
    pub is_switch: bool,
    /// Whether it names a file that holds the value.
    pub names_a_file: bool,
    /// Whether it may be given several times, each of which adds to its value.
    pub repeats: bool,
}

impl Flag {
    /// `--key`, or `--key=false`.
    pub const SWITCH: Self = Self::switch_or("BOOL");
    /// `--key`, which takes no value.
    pub const ALONE: Self = Self::switch_or("");
    /// `--key FILE`.
    pub const FILE: Self = Self { names_a_file: true, ..Self::taking("FILE") };

    /// `--key VALUE`.
    pub const fn taking(value_name: &'static str) -> Self {
        Self { value_name, is_switch: false, names_a_file: false, repeats: false }
    }

    /// `--key VALUE --key VALUE`, for a [`Repeated`](crate::Repeated).
    pub const fn repeating(value_name: &'static str) -> Self {
        Self { repeats: true, ..Self::taking(value_name) }
    }

    /// `--key`, or `--key=VALUE`.
    pub const fn switch_or(value_name: &'static str) -> Self {
        Self { is_switch: true, ..Self::taking(value_name) }
    }
}

/// Reads the text of the setting `key`.
pub fn parse_setting<T: SettingType>(key: &str, text: &str) -> Result<T, SettingError> {
    T::from_text(text).map_err(|advice| SettingError::Value {
        key: key.to_owned(),
        value: quote(text),
        advice: advice.into(),
    })
}

/// Fails unless the setting `key` lies in `range`, which is `low..=high` or `low..`.
pub fn check_range<T: PartialOrd + Display>(
    key: &str,
    value: &T,
    range: impl RangeBounds<T>,
) -> Result<(), SettingError> {
    if range.contains(value) {
        return Ok(());
    }
    let advice = match (range.start_bound(), range.end_bound()) {
        (Bound::Included(low), Bound::Included(high)) => format!("use {low} to {high}"),
        (Bound::Included(low), Bound::Unbounded) => format!("use {low} or more"),
        _ => "it is out of range".to_owned(),
    };
    Err(SettingError::Value { key: key.to_owned(), value: value.to_string(), advice: advice.into() })
}

/// Serializes the settings that are given, as a map.
pub fn serialize_settings<S: Serializer>(settings: &impl Settings, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(settings.entries())
}
