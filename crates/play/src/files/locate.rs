//! Finding the weights in a JSON or TOML tree.

use linesmith_features::Term;
use linesmith_sim::text;
use serde::de::DeserializeOwned;

use super::{FORMAT, FORMAT_VERSION, Found, MAX_ENTRIES, Node, invalid, number};
use crate::Error;

pub(super) fn find(root: &Node) -> Result<Found, Error> {
    if root.get("format") == Some(&Node::Text(FORMAT.into()))
        && let Some(&Node::Number(version)) = root.get("format_version")
        && version > f64::from(FORMAT_VERSION)
    {
        return invalid(format!(
            "it has format version {version}, and this linesmith reads up to {FORMAT_VERSION}; upgrade linesmith"
        ));
    }
    if keys(root) > MAX_ENTRIES {
        return invalid(format!("it has more keys than the limit of {MAX_ENTRIES}; keep only the weights"));
    }
    let mut found = Found { rules: settings(root, "rules")?, search: settings(root, "search")?, ..Found::default() };
    descend(root, &mut found)?;
    if found.numbers.is_empty() {
        return invalid("it holds no weights; the least that loads is {\"weights\": {\"holes\": -4}}");
    }
    Ok(found)
}

fn keys(node: &Node) -> usize {
    match node {
        Node::Map(entries) => entries.iter().map(|(_, value)| 1 + keys(value)).sum(),
        Node::List(items) if items.len() == 1 => keys(&items[0]),
        _ => 0,
    }
}

fn settings<T: DeserializeOwned + Default>(root: &Node, key: &str) -> Result<T, Error> {
    match root.get(key) {
        Some(map @ Node::Map(_)) => {
            serde_json::from_value(map.to_json()).or_else(|error| invalid(format!("in \"{key}\": {error}")))
        }
        _ => Ok(T::default()),
    }
}

fn is_feature(name: &str) -> bool {
    !matches!(name.parse::<Term>(), Err(linesmith_features::Error::Unknown { .. }))
}

fn holds_features(node: &Node) -> bool {
    match node {
        Node::Map(entries) => entries.iter().any(|(key, value)| match value {
            Node::Number(_) => is_feature(key),
            _ => is_weights_key(key) || holds_features(value),
        }),
        _ => false,
    }
}

fn is_weights_key(key: &str) -> bool {
    ["weight", "genes", "coefficients"].iter().any(|word| text::squash(key).contains(word))
}

fn descend(node: &Node, found: &mut Found) -> Result<(), Error> {
    let entries = match node {
        Node::List(items) => return read_list(items, found),
        Node::Map(entries) => entries,
        _ => return Ok(()),
    };
    let nested = || entries.iter().filter(|(_, value)| matches!(value, Node::Map(_) | Node::List(_)));
    let mut inner: Vec<&(String, Node)> = nested().filter(|(key, _)| text::squash(key) == "weights").collect();
    if inner.is_empty() {
        inner = nested().filter(|(key, value)| is_weights_key(key) || holds_features(value)).collect();
    }
    match inner[..] {
        [] => entries.iter().try_for_each(|(name, value)| read_entry(name, value, found)),
        [(key, weights)] => {
            // "lines" and "height" beside the weights are a score and a board size far more often than weights.
            let outside = |(name, value): &&(String, Node)| matches!(value, Node::Number(_)) && is_feature(name);
            for (name, _) in entries.iter().filter(outside) {
                let (quoted, key) = (text::quote(name), text::quote(key));
                if name.parse::<Term>().is_ok_and(|term| text::squash(&term.to_string()) == text::squash(name)) {
                    return invalid(format!(
                        "{quoted} stands outside {key}; move it in, or delete it if it is no weight"
                    ));
                }
                found.notes.push(format!("skipped {quoted}, which stands outside {key}"));
            }
            descend(weights, found)?;
            if found.names.is_empty()
                && let Some(Node::List(names)) =
                    ["features", "feature_names", "names"].iter().find_map(|key| node.get(key))
            {
                found.names = names
                    .iter()
                    .filter_map(|name| if let Node::Text(name) = name { Some(name.clone()) } else { None })
                    .collect();
            }
            Ok(())
        }
        [(first, _), (second, _), ..] => invalid(format!(
            "both {} and {} could be the weights; keep one, or name it \"weights\"",
            text::quote(first),
            text::quote(second)
        )),
    }
}

/// A list of numbers, of `[name, weight]` pairs, or of `{name, weight}` records.
fn read_list(items: &[Node], found: &mut Found) -> Result<(), Error> {
    for (index, item) in items.iter().enumerate() {
        let field = |keys: &[&str]| keys.iter().find_map(|key| item.get(key));
        match (item, field(&["name", "feature"]), field(&["weight", "value"])) {
            (_, Some(Node::Text(name)), Some(value)) => read_weight(name, value, found)?,
            (Node::List(pair), ..) if matches!(pair[..], [Node::Text(_), _]) => {
                let Node::Text(name) = &pair[0] else { continue };
                read_weight(name, &pair[1], found)?;
            }
            (Node::List(_) | Node::Map(_), ..) if items.len() == 1 => descend(item, found)?,
            (Node::List(_) | Node::Map(_), ..) => {
                return invalid("it holds a list of several players or vectors; keep one");
            }
            _ => found.numbers.push(weight(&format!("entry {}", index + 1), item)?),
        }
    }
    Ok(())
}

fn read_entry(name: &str, value: &Node, found: &mut Found) -> Result<(), Error> {
    let is_note = match value {
        Node::Number(_) => false,
        Node::Text(text) => number::parse(text, false) == Err(number::Problem::NotANumber),
        _ => true,
    };
    if !is_note || is_feature(name) {
        return read_weight(name, value, found);
    }
    if !["rules", "search"].contains(&name) {
        found.notes.push(format!("skipped {}, which is neither a feature nor a number", text::quote(name)));
    }
    Ok(())
}

fn read_weight(name: &str, value: &Node, found: &mut Found) -> Result<(), Error> {
    found.numbers.push(weight(name, value)?);
    found.names.push(name.to_owned());
    Ok(())
}

fn weight(name: &str, value: &Node) -> Result<f64, Error> {
    match value {
        Node::Number(number) => Ok(*number),
        Node::Text(text) => number::parse(text, false).or_else(|problem| invalid(problem.describe(name, text))),
        other => invalid(number::Problem::NotANumber.describe(name, &other.to_json().to_string())),
    }
}
