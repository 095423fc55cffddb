//! Finding the weights in a JSON or TOML tree.

use linesmith_features::Term;
use linesmith_settings::words::{quote, same, squash};

use super::found::{EXPORT_FORMAT, EXPORT_VERSION, Found, MAX_ENTRIES};
use super::number;
use crate::error::{Error, malformed};
use crate::tree::Node;

pub(super) fn find(root: &Node) -> Result<Found, Error> {
    if root.get("format") == Some(&Node::Text(EXPORT_FORMAT.into()))
        && let Some(&Node::Number(version)) = root.get("format_version")
        && version > f64::from(EXPORT_VERSION)
    {
        return Err(Error::Newer { version, newest: EXPORT_VERSION });
    }
    if keys(root) > MAX_ENTRIES {
        return malformed(format!("it has more keys than the limit of {MAX_ENTRIES}; keep only the weights"));
    }
    let table = |key| root.get(key).filter(|node| matches!(node, Node::Map(_))).cloned();
    let mut found = Found { rules: table("rules"), search: table("search"), ..Found::default() };
    descend(root, &mut found)?;
    if found.numbers.is_empty() {
        return malformed("it holds no weights; the least that loads is {\"weights\": {\"holes\": -4}}");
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
    ["weight", "genes", "coefficients"].iter().any(|word| squash(key).contains(word))
}

fn descend(node: &Node, found: &mut Found) -> Result<(), Error> {
    let entries = match node {
        Node::List(items) => return read_list(items, found),
        Node::Map(entries) => entries,
        _ => return Ok(()),
    };
    let nested = || entries.iter().filter(|(_, value)| matches!(value, Node::Map(_) | Node::List(_)));
    let mut inner: Vec<&(String, Node)> = nested().filter(|(key, _)| squash(key) == "weights").collect();
    if inner.is_empty() {
        inner = nested().filter(|(key, value)| is_weights_key(key) || holds_features(value)).collect();
    }
    match inner[..] {
        [] => entries.iter().try_for_each(|(name, value)| read_entry(name, value, found)),
        [(key, weights)] => {
            // "lines" and "height" beside the weights are a score and a board size far more often than weights.
            let outside = |(name, value): &&(String, Node)| matches!(value, Node::Number(_)) && is_feature(name);
            for (name, _) in entries.iter().filter(outside) {
                let quoted = quote(name);
                let key = quote(key);
                if name.parse::<Term>().is_ok_and(|term| same(&term.to_string(), name)) {
                    return malformed(format!(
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
        [(first, _), (second, _), ..] => malformed(format!(
            "both {} and {} could be the weights; keep one, or name it \"weights\"",
            quote(first),
            quote(second)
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
                return malformed("it holds a list of several players or vectors; keep one");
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
        found.notes.push(format!("skipped {}, which is neither a feature nor a number", quote(name)));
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
        Node::Text(text) => number::parse(text, false).or_else(|problem| malformed(problem.describe(name, text))),
        other => malformed(number::Problem::NotANumber.describe(name, &other.to_json().to_string())),
    }
}
