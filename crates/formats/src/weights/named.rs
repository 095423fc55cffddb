//! Weights under any names, for objectives other than Tetris.

use serde_json::Value;

use crate::error::{Error, malformed};
use crate::net::is_a_net;
use crate::text::plain_punctuation;
use crate::tree::{Node, check_size};

/// Reads a JSON object of numbers, alone or under `weights`.
pub fn parse_named(source: &str) -> Result<Vec<(String, f64)>, Error> {
    if is_a_net(source) {
        return malformed("it is a net, and has no weights to give by name; use a weighted sum");
    }
    check_size(source)?;
    let advise = |error| malformed(format!("{error}. Weights of any names are a JSON object, such as {{\"a\": 1}}"));
    let root = Node::from_json(source).or_else(|_| Node::from_json(&plain_punctuation(source))).or_else(advise)?;
    let Value::Object(entries) = root.get("weights").unwrap_or(&root).to_json() else {
        return malformed("it holds no weights; write an object such as {\"a\": 1, \"b\": -2}");
    };
    let weight = |(name, value): (String, Value)| {
        let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        match number.filter(|number| number.is_finite()) {
            Some(number) => Ok((name, number)),
            None => malformed(format!("the weight of {name} is {value}; give a finite number")),
        }
    };
    entries.into_iter().map(weight).collect()
}
