//! A weights file of any format as a tree.

use linesmith_settings::words::same;

use super::vocabulary::Vocabulary;
use super::{doubts, mdptetris, notebook, npy, pasted};
use crate::error::{Error, malformed};
use crate::player_file::{EXPORT_FORMAT, EXPORT_VERSION};
use crate::text::{decode, plain_punctuation};
use crate::tree::{MAX_VALUES, Node, check_size, too_many_values};

/// TOML's parser is slow on far more keys, items or lines than this. Such a file is a log, and is read as pasted text.
const MAX_TOML_MARKS: usize = 20_000;

pub(super) struct Document {
    pub(super) root: Node,
    /// Whether it gives values with `=`, as code does and none of linesmith's own weights files do.
    pub(super) is_code: bool,
}

pub(super) fn from_bytes(bytes: &[u8], vocabulary: &Vocabulary, notes: &mut Vec<String>) -> Result<Document, Error> {
    if bytes.starts_with(npy::MARK) {
        return npy::parse(bytes).map(|root| Document { root, is_code: false });
    }
    let unopened =
        |what: &str| malformed(format!("it is {what}, which is not opened; save the weights as text, JSON or .npy"));
    match decode(bytes) {
        _ if bytes.starts_with(b"PK\x03\x04") => unopened("an archive, such as .npz, .pt or .xlsx"),
        text if bytes.starts_with(b"\x80") || is_an_old_pickle(&text) => unopened("a Python pickle"),
        text if text.contains('\0') => malformed("it is not text in UTF-8; save the weights as UTF-8, or as .npy"),
        text => from_text(&text, vocabulary, notes),
    }
}

/// Protocols 0 and 1 have no header. They open an object, number it 0 or 1 for later use, and end with a full stop.
fn is_an_old_pickle(text: &str) -> bool {
    let numbers_an_object = ["p0\n", "p1\n", "q\0", "q\x01"].iter().any(|mark| text.contains(mark));
    text.starts_with(['(', ']', '}', 'c']) && numbers_an_object && text.trim_end().ends_with('.')
}

/// A format with a grammar is tried on the text as it stands, then with its punctuation mended. All else is pasted text.
pub(super) fn from_text(source: &str, vocabulary: &Vocabulary, notes: &mut Vec<String>) -> Result<Document, Error> {
    if source.trim().is_empty() {
        return malformed("it is empty; the least that loads is {\"weights\": {\"holes\": -4}}");
    }
    check_size(source)?;
    let mended = || plain_punctuation(source).replace(['‘', '’'], "'").replace("\r\n", "\n");
    let root = match strictly(source) {
        Some(root) => root,
        None => leniently(source, &mended(), vocabulary, notes)?,
    };
    if let Some(cells) = notebook::text(&root) {
        return from_text(&cells, vocabulary, notes).map_err(notebook::locate_error);
    }
    if root.values() > MAX_VALUES {
        return too_many_values();
    }
    check_version(&root)?;
    doubts::check_conditions(source)?;
    Ok(Document { root, is_code: source.contains('=') && !source.trim_start().starts_with('{') })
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
