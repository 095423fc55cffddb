//! Text that goes into comments and string literals.

/// The most characters that a wrapped line has after its prefix.
const LINE: usize = 104;

/// `text` in lines that each start with `prefix`, and after the first with `hanging` too.
///
/// Any white space becomes one space, and whatever could end a comment or start an escape becomes `?`.
pub(crate) fn wrapped(text: &str, prefix: &str, hanging: &str) -> Vec<String> {
    let is_inert = |letter: char| letter.is_ascii_graphic() && !"\\\"@".contains(letter);
    let inert = |word: &str| word.replace(|letter| !is_inert(letter), "?").replace("*/", "* /");
    let words: Vec<String> = text.split_whitespace().map(inert).collect();
    let pieces =
        words.iter().flat_map(|word| word.as_bytes().chunks(LINE - hanging.len())).map(String::from_utf8_lossy);
    filled(&pieces.map(String::from).collect::<Vec<_>>(), prefix, hanging)
}

/// A line of code, broken after its commas. It must be inside brackets.
pub(crate) fn broken(code: &str, hanging: &str) -> Vec<String> {
    filled(&code.split_inclusive(", ").map(|part| part.trim_end().to_owned()).collect::<Vec<_>>(), "", hanging)
}

/// Words in lines, each of which starts with `prefix`, and after the first with `hanging` too.
pub(crate) fn filled(words: &[String], prefix: &str, hanging: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= prefix.len() + LINE => *line += &format!(" {word}"),
            Some(_) => lines.push(format!("{prefix}{hanging}{word}")),
            None => lines.push(format!("{prefix}{word}")),
        }
    }
    lines
}

/// A string literal of ASCII text, as all four languages write it.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_leave_its_comment() {
        let lines = wrapped("a */ b\n\\u000a \"\"\"\u{2028}@@x@@", "// ", "");
        assert_eq!(lines, ["// a * / b ?u000a ??? ??x??"]);
    }
}
