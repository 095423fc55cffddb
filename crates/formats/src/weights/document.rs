//! A weights file of any format as a tree.

use linesmith_settings::words::same;

use super::vocabulary::Vocabulary;
use super::{doubts, mdptetris, npy, pasted};
use crate::error::{Error, malformed};
use crate::text::{decode, plain_punctuation};
use crate::tree::{MAX_VALUES, Node};

/// The value of an export's `format` key.
pub const EXPORT_FORMAT: &str = "linesmith-weights";
/// The newest version of that format.
pub const EXPORT_VERSION: u32 = 1;

/// TOML's parser is slow on far more keys, items or lines than this. Such a file is a log, and is read as pasted text.
const MAX_TOML_MARKS: usize = 20_000;
/// How files start that hold objects of another program.
const ARCHIVES: [(&[u8], &str); 2] =
    [(b"\x80", "a Python pickle"), (b"PK\x03\x04", "an archive, such as .npz, .pt or .xlsx")];

pub(super) fn from_bytes(bytes: &[u8], vocabulary: &Vocabulary, notes: &mut Vec<String>) -> Result<Node, Error> {
    if bytes.starts_with(npy::MARK) {
        return npy::parse(bytes);
    }
    match ARCHIVES.iter().find(|(start, _)| bytes.starts_with(start)) {
        Some((_, what)) => {
            malformed(format!("it is {what}, which is not opened; save the weights as text, JSON or .npy"))
        }
        None => from_text(&decode(bytes), vocabulary, notes),
    }
}

/// A format with a grammar is tried on the text as it stands, then with its punctuation mended. All else is pasted text.
pub(super) fn from_text(source: &str, vocabulary: &Vocabulary, notes: &mut Vec<String>) -> Result<Node, Error> {
    if source.trim().is_empty() {
        return malformed("it is empty; the least that loads is {\"weights\": {\"holes\": -4}}");
    }
    let mended = || plain_punctuation(source).replace(['‘', '’'], "'").replace("\r\n", "\n");
    let root = match strictly(source) {
        Some(root) => root,
        None => leniently(source, &mended(), vocabulary, notes)?,
    };
    if root.values() > MAX_VALUES {
        return malformed(format!(
            "it has more than the limit of {MAX_VALUES} values; keep only the part that you need"
        ));
    }
    check_version(&root)?;
    notes.extend(doubts::about_conditions(source));
    Ok(root)
}

fn leniently(source: &str, mended: &str, vocabulary: &Vocabulary, notes: &mut Vec<String>) -> Result<Node, Error> {
    if mended != source
        && let Some(root) = strictly(mended)
    {
        return Ok(root);
    }
    mdptetris::parse(mended, notes).unwrap_or_else(|| pasted::parse(mended, vocabulary, notes))
}

fn strictly(source: &str) -> Option<Node> {
    let as_toml = || {
        let may_be_toml = source.contains('=') && source.matches(['=', ',', '\n']).count() <= MAX_TOML_MARKS;
        may_be_toml.then(|| Node::from_toml(source).ok())?
    };
    Node::from_json(source).ok().filter(Node::is_container).or_else(as_toml)
}

/// An export may lie inside a fence or an assignment.
fn check_version(node: &Node) -> Result<(), Error> {
    if node.get("format").and_then(Node::text).is_some_and(|format| same(format, EXPORT_FORMAT))
        && let Some(&Node::Number(version)) = node.get("format_version")
        && version > f64::from(EXPORT_VERSION)
    {
        return Err(Error::Newer { version, newest: EXPORT_VERSION });
    }
    match node {
        Node::Map(entries) => entries.iter().try_for_each(|(_, value)| check_version(value)),
        _ => Ok(()),
    }
}
