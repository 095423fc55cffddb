//! Jupyter notebooks, whose code and printed results are read as pasted text.

use linesmith_settings::message;

use crate::error::Error;
use crate::tree::Node;

/// The code of each cell and then what it printed, if the tree is a notebook.
pub(super) fn text(root: &Node) -> Option<String> {
    let cells = items(root.get("nbformat").and(root.get("cells"))?);
    let mut text = String::new();
    for cell in cells.iter().filter(|cell| cell.get("cell_type").and_then(Node::text) == Some("code")) {
        let outputs = cell.get("outputs").map_or(&[][..], items);
        let printed =
            outputs.iter().filter_map(|output| output.get("text").or_else(|| output.get("data")?.get("text/plain")));
        for block in cell.get("source").into_iter().chain(printed) {
            // A block is one string, or a list of its lines.
            text.extend(block.text().into_iter().chain(items(block).iter().filter_map(Node::text)));
            text.push('\n');
        }
    }
    Some(text)
}

/// Says which text an error is about, as its lines are not the file's.
pub(super) fn locate_error(error: Error) -> Error {
    match error {
        Error::Malformed(problem) => Error::Malformed(message!("in the notebook's code and output, {}", problem)),
        other => other,
    }
}

fn items(node: &Node) -> &[Node] {
    if let Node::List(items) = node { items } else { &[] }
}
