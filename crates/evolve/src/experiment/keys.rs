//! A table of settings that forgives case, separators and quoting, and refuses keys that nobody takes.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use linesmith_sim::text::{nearest, quote, squash};
use toml::{Table, Value};

use crate::Error;
use crate::error::invalid;

/// Settings not yet taken.
#[derive(Debug, Clone, Default)]
pub struct Keys {
    /// The table's name and a dot, or nothing at the top level.
    prefix: String,
    entries: Vec<(String, Value)>,
    known: Vec<String>,
}

impl Keys {
    pub(crate) fn parse(source: &str) -> Result<Self, Error> {
        let table: Table = source.parse().or_else(|error: toml::de::Error| {
            let line = source[..error.span().map_or(0, |span| span.start)].matches('\n').count();
            let shown = quote(source.lines().nth(line).unwrap_or_default());
            invalid(format!(
                "line {}, {shown}, is not valid TOML: {}; text values need quotes",
                line + 1,
                error.message().trim()
            ))
        })?;
        Ok(Self { entries: table.into_iter().collect(), ..Self::default() })
    }

    /// The settings of the table called `name`.
    pub fn of_table(name: &str, table: Table) -> Self {
        Self { prefix: format!("{name}."), entries: table.into_iter().collect(), known: Vec::new() }
    }

    /// Replaces a setting. `table.key` reaches into a table.
    pub(crate) fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        let (key, value) = match key.split_once('.') {
            None => (key, Value::from(value)),
            Some((name, inner)) => {
                let mut table = self.table(name)?.unwrap_or_default();
                table.retain(|old, _| squash(old) != squash(inner));
                table.insert(inner.to_owned(), value.into());
                (name, table.into())
            }
        };
        self.entries.retain(|(old, _)| squash(old) != squash(key));
        self.entries.push((key.to_owned(), value));
        Ok(())
    }

    /// Moves the settings of a table up to this level.
    pub(crate) fn flatten(&mut self, name: &str) -> Result<(), Error> {
        let table = self.table(name)?;
        self.entries.extend(table.into_iter().flatten());
        Ok(())
    }

    fn value(&mut self, key: &str) -> Result<Option<Value>, Error> {
        self.known.push(key.to_owned());
        let mut found = self.entries.extract_if(.., |(name, _)| squash(name) == squash(key));
        match (found.next(), found.next()) {
            (first, None) => Ok(first.map(|(_, value)| value)),
            _ => invalid(format!("{}{key} is set twice; keep one", self.prefix)),
        }
    }

    pub(crate) fn table(&mut self, key: &str) -> Result<Option<Table>, Error> {
        match self.value(key)? {
            None => Ok(None),
            Some(Value::Table(table)) => Ok(Some(table)),
            Some(_) => invalid(format!("{key} must be a table; write [{key}] on a line, with its settings below")),
        }
    }

    /// Takes a setting, read from its text. A list is read as its items with commas between.
    pub fn take<T: FromStr<Err: Display>>(&mut self, key: &str) -> Result<Option<T>, Error> {
        let Some(text) = self.value(key)?.map(|value| as_text(&value)) else { return Ok(None) };
        // `4e8` and `1_000` are whole numbers too.
        let number = text.replace('_', "").trim().parse::<f64>().ok().filter(|number| number.abs() < 9e15);
        let parsed = text.parse().or_else(|error| match number {
            Some(number) => number.to_string().parse().or(Err(error)),
            None => text.trim().to_lowercase().parse().or(Err(error)),
        });
        let advice = |error: T::Err| match std::any::type_name::<T>() {
            "u32" | "u64" | "usize" => "give a whole number, 0 or more".to_owned(),
            "f64" => "give a number".to_owned(),
            "bool" => "give true or false".to_owned(),
            _ => error.to_string(),
        };
        parsed
            .map(Some)
            .or_else(|error| invalid(format!("{}{key} cannot be {}: {}", self.prefix, quote(&text), advice(error))))
    }

    /// Takes a number that must lie in `range`.
    pub fn within<T: FromStr<Err: Display> + PartialOrd + Display>(
        &mut self,
        key: &str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, Error> {
        match self.take(key)? {
            Some(value) if !range.contains(&value) => {
                invalid(format!("{}{key} cannot be {value}; use {} to {}", self.prefix, range.start(), range.end()))
            }
            value => Ok(value),
        }
    }

    /// Fails if a setting was left untaken.
    pub fn finish(self) -> Result<(), Error> {
        let Some((key, _)) = self.entries.first() else { return Ok(()) };
        let advice = match (nearest(key, &self.known), self.prefix.is_empty()) {
            (Some(guess), _) => format!("did you mean \"{guess}\"?"),
            (None, true) => {
                "docs/experiments.md lists the settings, and which go under an optimizer's [table]".to_owned()
            }
            (None, false) => {
                format!("this table takes [{}], and general settings go above the first table", self.known.join(", "))
            }
        };
        invalid(format!("unknown setting {}; {advice}", quote(&format!("{}{key}", self.prefix))))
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
