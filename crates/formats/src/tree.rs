//! JSON, TOML and pasted text as one tree that keeps repeated keys, so that they can be refused by name.

use std::fmt;

use linesmith_settings::words::{quote, same};
use linesmith_settings::{LARGEST_EXACT, message};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use crate::error::{Error, malformed};
use crate::written_number::{self, Problem};

/// The deepest nesting that is read.
pub(crate) const MAX_DEPTH: usize = 32;
/// The most numbers, texts, lists and objects that are searched for weights.
pub(crate) const MAX_VALUES: usize = 2_000_000;

/// The error for a file with more than [`MAX_VALUES`].
pub(crate) fn too_many_values<T>() -> Result<T, Error> {
    malformed(format!("it has more than the limit of {MAX_VALUES} values; keep only the part that you need"))
}

/// Refuses text whose commas and brackets show that it has too many values, before a parser spends memory on them.
pub fn check_size(source: &str) -> Result<(), Error> {
    // A value brings at most a comma and a bracket.
    let marks = source.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{' | b'(')).count();
    if marks > 2 * MAX_VALUES { too_many_values() } else { Ok(()) }
}

/// Refuses text that TOML's parser would need too much memory for. A string is one token, however long.
pub(crate) fn check_toml_size(source: &str) -> Result<(), Error> {
    const MAX_TOKENS: usize = 200_000;
    match toml_parser::Source::new(source).lex().nth(MAX_TOKENS) {
        None => Ok(()),
        Some(_) => malformed(format!(
            "it has more than the limit of {MAX_TOKENS} words, numbers and marks; check that it is the right file"
        )),
    }
}

/// A key of an object, with its value.
pub(crate) type Entry = (String, Node);

/// What stands in pasted text where a value should, and is neither a number nor a quotation.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Unread {
    pub(crate) text: String,
    pub(crate) line: usize,
    /// Whether it has the look of a number that is to be computed.
    pub(crate) is_arithmetic: bool,
}

/// A value in a file.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Node {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Node>),
    Map(Vec<Entry>),
    Unread(Box<Unread>),
}

impl Node {
    /// Reads JSON, allowing comments, trailing commas, single quotes and bare keys.
    pub(crate) fn from_json(source: &str) -> Result<Self, Error> {
        // Strict JSON first: it alone reads whole numbers of any length.
        let strict = serde_json::from_str::<Self>(source);
        let tree = strict.or_else(|_| json5::from_str::<Self>(source));
        tree.or_else(|error| malformed(format!("it is not valid JSON: {error}; mend it there")))
    }

    pub(crate) fn from_toml(source: &str) -> Result<Self, Error> {
        check_toml_size(source)?;
        toml::from_str::<Self>(source).map_err(|error| bad_toml(source, &error, "mend it there"))
    }

    /// A map's value for `key`, in any case and with any separators.
    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        let Self::Map(entries) = self else { return None };
        entries.iter().find(|(name, _)| same(name, key)).map(|(_, value)| value)
    }

    pub(crate) fn is_container(&self) -> bool {
        matches!(self, Self::List(_) | Self::Map(_))
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The items of a list of nothing but text.
    pub(crate) fn texts(&self) -> Option<Vec<&str>> {
        let Self::List(items) = self else { return None };
        items.iter().map(Self::text).collect::<Option<Vec<_>>>().filter(|texts| !texts.is_empty())
    }

    /// A number, quoted or not.
    pub(crate) fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => written_number::parse(self.text()?, false).ok(),
        }
    }

    /// Whether it is a whole number that is not negative.
    pub(crate) fn is_a_count(&self) -> bool {
        self.number().is_some_and(|number| number >= 0.0 && number.fract() == 0.0)
    }

    /// Whether it is a number, or was written for one and cannot be read.
    pub(crate) fn is_meant_as_a_number(&self) -> bool {
        match self {
            Self::Number(_) => true,
            Self::Text(text) => written_number::parse(text, false) != Err(Problem::NotANumber),
            Self::Unread(unread) => unread.is_arithmetic,
            _ => false,
        }
    }

    /// Whether it is unread text that does something with this name.
    pub(crate) fn is_computed_from(&self, name: &str) -> bool {
        let Self::Unread(unread) = self else { return false };
        let mut words = unread.text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        !name.is_empty() && unread.text != name && words.any(|word| word == name)
    }

    /// How many values it is made of.
    pub(crate) fn values(&self) -> usize {
        1 + match self {
            Self::List(items) => items.iter().map(Self::values).sum(),
            Self::Map(entries) => entries.iter().map(|(_, value)| value.values()).sum(),
            _ => 0,
        }
    }

    /// The value as a flag would give it: a list has commas between its items.
    pub(crate) fn to_text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Unread(unread) => unread.text.clone(),
            Self::Number(number) => number.to_string(),
            Self::List(items) => items.iter().map(Self::to_text).collect::<Vec<_>>().join(","),
            Self::Map(entries) => {
                entries.iter().map(|(key, value)| format!("{key}={}", value.to_text())).collect::<Vec<_>>().join(",")
            }
            other => other.to_json().to_string(),
        }
    }

    /// The same value for serde, with whole numbers as integers.
    pub(crate) fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Null => serde_json::Value::Null,
            Self::Bool(value) => (*value).into(),
            // Only a float can be -0.
            Self::Number(value)
                if value.abs() < LARGEST_EXACT && (*value as i64 as f64).to_bits() == value.to_bits() =>
            {
                (*value as i64).into()
            }
            Self::Number(value) => (*value).into(),
            Self::Text(value) => value.as_str().into(),
            Self::Unread(unread) => unread.text.as_str().into(),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Map(entries) => entries.iter().map(|(key, value)| (key.clone(), value.to_json())).collect(),
        }
    }
}

/// The error for text that is not TOML, with the line at fault.
pub(crate) fn bad_toml(source: &str, error: &toml::de::Error, fix: &str) -> Error {
    let line = source[..error.span().map_or(0, |span| span.start)].matches('\n').count();
    let shown = quote(source.lines().nth(line).unwrap_or_default());
    Error::Malformed(message!("line {}, {shown}, is not valid TOML: {}; {fix}", line + 1, error.message().trim()))
}

impl<'de> de::Deserialize<'de> for Node {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        AtDepth(0).deserialize(deserializer)
    }
}

#[derive(Clone, Copy)]
struct AtDepth(usize);

impl<'de> DeserializeSeed<'de> for AtDepth {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        if self.0 > MAX_DEPTH {
            return Err(de::Error::custom(format!("nesting is deeper than the limit of {MAX_DEPTH}")));
        }
        deserializer.deserialize_any(self)
    }
}

macro_rules! numbers {
    ($($visit:ident $kind:ty),+) => {$(
        fn $visit<E>(self, value: $kind) -> Result<Node, E> {
            Ok(Node::Number(value as f64))
        }
    )+};
}

impl<'de> Visitor<'de> for AtDepth {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    numbers!(visit_i64 i64, visit_u64 u64, visit_i128 i128, visit_u128 u128, visit_f64 f64);

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node, E> {
        Ok(Node::Bool(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Node, E> {
        Ok(Node::Text(value.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let items = std::iter::from_fn(|| access.next_element_seed(Self(self.0 + 1)).transpose());
        items.collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = access.next_key()? {
            entries.push((key, access.next_value_seed(Self(self.0 + 1))?));
        }
        Ok(Node::Map(entries))
    }
}
