//! The lines in which a source and its tuned copy differ.

use linesmith_formats::decode;

/// Each such line's number, from 1, with its old and its new text. Only numbers change, so the lines correspond.
pub fn changed_lines(old: &[u8], new: &[u8]) -> Vec<(usize, String, String)> {
    let [old, new] = [old, new].map(decode);
    let pairs = (1..).zip(old.lines().zip(new.lines())).filter(|(_, (old, new))| old != new);
    pairs.map(|(line, (old, new))| (line, old.to_owned(), new.to_owned())).collect()
}

/// Those as a unified diff of the file `name`.
pub fn unified(name: &str, lines: &[(usize, String, String)]) -> String {
    let mut text = format!("--- a/{name}\n+++ b/{name}\n");
    for run in lines.chunk_by(|a, b| a.0 + 1 == b.0) {
        let span = format!("{},{}", run[0].0, run.len());
        text += &format!("@@ -{span} +{span} @@\n");
        text.extend(run.iter().map(|(_, old, _)| format!("-{old}\n")));
        text.extend(run.iter().map(|(.., new)| format!("+{new}\n")));
    }
    text
}
