//! JSON and TOML as one tree that keeps repeated keys, so that they can be refused by name.

use std::fmt;

use linesmith_settings::LARGEST_EXACT;
use linesmith_settings::words::{quote, same};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use crate::error::{Error, malformed};

/// The deepest nesting that is read.
const MAX_DEPTH: usize = 32;

/// A value in a JSON or TOML file.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Node {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
}

impl Node {
    /// Reads JSON, allowing comments, trailing commas, single quotes and bare keys.
    pub(crate) fn from_json(source: &str) -> Result<Self, Error> {
        // Strict JSON first: it alone reads whole numbers of any length.
        let strict = serde_json::from_str::<Root>(source);
        let tree = strict.or_else(|_| json5::from_str::<Root>(source));
        tree.map(|root| root.0).or_else(|error| malformed(format!("it is not valid JSON: {error}; mend it there")))
    }

    pub(crate) fn from_toml(source: &str) -> Result<Self, Error> {
        toml::from_str::<Root>(source).map(|root| root.0).map_err(|error| bad_toml(source, &error, "mend it there"))
    }

    /// A map's value for `key`, in any case and with any separators.
    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        let Self::Map(entries) = self else { return None };
        entries.iter().find(|(name, _)| same(name, key)).map(|(_, value)| value)
    }

    /// The same value for serde, with whole numbers as integers.
    pub(crate) fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Null => serde_json::Value::Null,
            Self::Bool(value) => (*value).into(),
            Self::Number(value) if value.fract() == 0.0 && value.abs() < LARGEST_EXACT => (*value as i64).into(),
            Self::Number(value) => (*value).into(),
            Self::Text(value) => value.as_str().into(),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Map(entries) => entries.iter().map(|(key, value)| (key.clone(), value.to_json())).collect(),
        }
    }
}

/// The error for text that is not TOML, with the line at fault.
pub(crate) fn bad_toml(source: &str, error: &toml::de::Error, fix: &str) -> Error {
    let line = source[..error.span().map_or(0, |span| span.start)].matches('\n').count();
    let shown = quote(source.lines().nth(line).unwrap_or_default());
    Error::Malformed(format!("line {}, {shown}, is not valid TOML: {}; {fix}", line + 1, error.message().trim()))
}

struct Root(Node);

impl<'de> de::Deserialize<'de> for Root {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        AtDepth(0).deserialize(deserializer).map(Self)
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
