//! A table of settings that forgives case, separators and quoting, and refuses keys that nobody takes.

use linesmith_settings::words::{nearest, same};
use linesmith_settings::{Setting, SettingError, SettingType, Settings, parse_setting};
use toml::{Table, Value};

use crate::error::{Error, malformed};
use crate::tree::{bad_toml, check_toml_size};

/// The most settings in a file. Parsing and merging far more would take many seconds.
const MAX_KEYS: usize = 5000;

/// Settings as they were written, from which each is taken in turn.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Keys {
    /// The table's name and a dot, or nothing at the top level.
    prefix: String,
    entries: Vec<(String, Value)>,
    /// The keys that were asked for, to suggest in place of an unknown one.
    known: Vec<String>,
}

/// Reading.
impl Keys {
    /// Reads TOML.
    pub fn parse(source: &str) -> Result<Self, Error> {
        check_toml_size(source)?;
        let is_key_or_table = |line: &&str| line.contains('=') || line.starts_with('[');
        let lines = source.lines().map(str::trim_start).filter(|line| !line.starts_with('#')).filter(is_key_or_table);
        if lines.map(|line| line.matches('=').count().max(1)).sum::<usize>() > MAX_KEYS {
            return malformed(format!(
                "it has more than the limit of {MAX_KEYS} keys; check that it is the right file"
            ));
        }
        let table: Table = source.parse().map_err(|error| bad_toml(source, &error, "text values need quotes"))?;
        Ok(Self { entries: table.into_iter().collect(), ..Self::default() })
    }

    /// Whether no setting is left.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether a setting or a table of this name is left.
    pub fn has(&self, key: &str) -> bool {
        self.entries.iter().any(|(name, _)| same(name, key))
    }

    /// Takes a setting, read from its text. A list is read as its items with commas between.
    pub fn take<T: SettingType>(&mut self, key: &str) -> Result<Option<T>, SettingError> {
        self.take_value(key)?.map(|value| parse_setting(&self.full_key(key), &as_text(&value))).transpose()
    }

    /// Takes every setting of a group, as a layer whose ranges are not checked yet.
    pub fn take_group<S: Settings>(&mut self) -> Result<S, SettingError> {
        let mut group = S::default();
        for setting in S::ALL {
            if let Some(text) = self.take::<String>(setting.key)? {
                group.set(setting.key, &text)?;
            }
        }
        Ok(group)
    }

    /// Takes the table called `name`, which is empty if there is none.
    pub fn take_table(&mut self, name: &str) -> Result<Self, SettingError> {
        let entries = match self.take_value(name)? {
            None => Vec::new(),
            Some(Value::Table(table)) => table.into_iter().collect(),
            Some(_) => return Err(SettingError::NotATable { key: self.full_key(name) }),
        };
        Ok(Self { prefix: format!("{}.", self.full_key(name)), entries, known: Vec::new() })
    }

    /// Every setting that is left, each of which must be a finite number.
    pub fn into_numbers(self) -> Result<Vec<(String, f64)>, SettingError> {
        let number = |(name, value): &(String, Value)| {
            let number = as_text(value).trim().parse().ok().filter(|number: &f64| number.is_finite());
            number.map(|number| (name.clone(), number)).ok_or_else(|| SettingError::Value {
                key: self.full_key(name),
                value: value.to_string(),
                advice: "give a finite number".into(),
            })
        };
        self.entries.iter().map(number).collect()
    }

    /// Every setting that is left, as text.
    pub fn into_texts(self) -> Vec<(String, String)> {
        self.entries.iter().map(|(name, value)| (name.clone(), as_text(value))).collect()
    }

    /// Notes settings that were taken elsewhere, to suggest in place of an unknown one.
    pub fn expect(&mut self, settings: &[Setting]) {
        self.known.extend(settings.iter().map(|setting| setting.key.to_owned()));
    }

    /// Fails if a setting was left untaken.
    pub fn finish(self) -> Result<(), SettingError> {
        let Some((key, _)) = self.entries.first() else { return Ok(()) };
        let advice = match (nearest(key, &self.known), self.prefix.is_empty()) {
            (Some(guess), _) => format!("did you mean \"{guess}\"?"),
            (None, true) => {
                "docs/reference/settings.md lists the settings, and which go under an optimizer's [table]".to_owned()
            }
            (None, false) => {
                format!("this table takes [{}], and general settings go above the first table", self.known.join(", "))
            }
        };
        Err(SettingError::Unknown { key: self.full_key(key), advice })
    }

    fn take_value(&mut self, key: &str) -> Result<Option<Value>, SettingError> {
        self.known.push(key.to_owned());
        let mut found: Vec<_> = self.entries.extract_if(.., |(name, _)| same(name, key)).collect();
        if found.len() > 1 {
            return Err(SettingError::Twice { key: self.full_key(key) });
        }
        Ok(found.pop().map(|(_, value)| value))
    }

    /// The key as messages give it, after its table's name.
    pub fn full_key(&self, key: &str) -> String {
        format!("{}{key}", self.prefix)
    }
}

/// Changing and writing.
impl Keys {
    /// A table of exactly these settings.
    pub fn of<K: Into<String>>(entries: impl IntoIterator<Item = (K, linesmith_settings::Value)>) -> Self {
        let entries = entries.into_iter().map(|(key, value)| (key.into(), as_toml(value))).collect();
        Self { entries, ..Self::default() }
    }

    /// These settings as the table called `name` of an outer one.
    pub fn in_table(self, name: &str) -> Self {
        Self { entries: vec![(name.to_owned(), Value::Table(self.entries.into_iter().collect()))], ..Self::default() }
    }

    /// Replaces a setting by this text. `table.key` reaches into a table.
    pub fn set(&mut self, key: &str, text: &str) {
        let setting = |key: &str| Self { entries: vec![(key.to_owned(), text.into())], ..Self::default() };
        self.overlay(match key.split_once('.') {
            None => setting(key),
            Some((table, key)) => setting(key).in_table(table),
        });
    }

    /// Takes over every setting of `upper`. Tables of the same name are merged in the same way.
    pub fn overlay(&mut self, upper: Self) {
        let replaced: Vec<_> = self.entries.extract_if(.., |(name, _)| upper.has(name)).collect();
        for (key, mut value) in upper.entries {
            let lower = replaced.iter().find(|(name, _)| same(name, &key));
            if let (Some((_, Value::Table(lower))), Value::Table(table)) = (lower, &mut value) {
                let mut merged = lower.clone();
                // A table of weights may hold names that differ only in case, so an exact match replaces no other.
                let respelled: Vec<&String> = table.keys().filter(|&name| !lower.contains_key(name)).collect();
                merged.retain(|name, _| !respelled.iter().any(|other| same(name, other)));
                merged.extend(std::mem::take(table));
                *table = merged;
            }
            self.entries.push((key, value));
        }
    }

    /// Moves the settings of the table called `name` up to this level.
    pub fn flatten(&mut self, name: &str) -> Result<(), SettingError> {
        let table = self.take_table(name)?;
        self.entries.extend(table.entries);
        Ok(())
    }

    /// Each setting with its text, as [`set`](Self::set) takes them.
    pub fn to_dotted(&self) -> Vec<(String, String)> {
        let of_one = |(name, value): &(String, Value)| match value {
            Value::Table(table) => table.iter().map(|(key, value)| (format!("{name}.{key}"), as_text(value))).collect(),
            _ => vec![(name.clone(), as_text(value))],
        };
        self.entries.iter().flat_map(of_one).collect()
    }

    /// The settings as TOML.
    pub fn to_toml(&self) -> String {
        self.entries.iter().cloned().collect::<Table>().to_string()
    }
}

fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(as_text).collect::<Vec<_>>().join(","),
        Value::Table(table) => {
            table.iter().map(|(key, value)| format!("{key}={}", as_text(value))).collect::<Vec<_>>().join(",")
        }
        other => other.to_string(),
    }
}

fn as_toml(value: linesmith_settings::Value) -> Value {
    use linesmith_settings::Value as Plain;
    match value {
        Plain::Bool(value) => value.into(),
        // TOML's integers stop at 2⁶³.
        Plain::Whole(number) => i64::try_from(number).map_or_else(|_| number.to_string().into(), Value::from),
        Plain::Signed(number) => number.into(),
        Plain::Number(number) => number.into(),
        Plain::List(items) => Value::Array(items.into_iter().map(as_toml).collect()),
        text => text.to_string().into(),
    }
}
