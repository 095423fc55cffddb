//! The settings that an objective has of its own.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use linesmith_formats::Keys;
use linesmith_settings::words::quote;
use linesmith_settings::{LARGEST_EXACT, SettingError, SettingType, check_range};

/// The settings in the table named after an objective. Take each that the objective has, and then
/// [`finish`](Self::finish), so that a misspelt one is not ignored. Keys may be in any case, with any separators.
#[derive(Debug, Clone)]
pub struct Options(pub(super) Keys);

impl Options {
    /// Takes a setting, read from its text. A list is read as its items with commas between.
    pub fn take<T: FromStr<Err: Display>>(&mut self, key: &str) -> Result<Option<T>, SettingError> {
        let Some(text) = self.0.take::<String>(key)? else { return Ok(None) };
        let parsed = text.parse().or_else(|error: T::Err| plainly(&text).parse().map_err(|_| error.to_string()));
        parsed.map(Some).map_err(|advice| SettingError::Value {
            key: self.0.full_key(key),
            value: quote(&text),
            advice: advice.into(),
        })
    }

    /// Takes a number that must lie in `range`.
    pub fn within<T: FromStr<Err: Display> + PartialOrd + Display>(
        &mut self,
        key: &str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, SettingError> {
        let value = self.take(key)?;
        if let Some(value) = &value {
            check_range(&self.0.full_key(key), value, range)?;
        }
        Ok(value)
    }

    /// Fails if a setting was left untaken.
    pub fn finish(self) -> Result<(), SettingError> {
        self.0.finish()
    }
}

/// The text as Rust's own types read it: `4e8` and `1_000` as digits, and `TRUE` in lower case.
fn plainly(text: &str) -> String {
    match f64::from_text(text) {
        Ok(number) if number.abs() < LARGEST_EXACT => number.to_string(),
        _ => text.trim().to_lowercase(),
    }
}
