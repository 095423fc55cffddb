//! Cutting a log into its objects: one a line, spread over lines, or in one list.
//!
//! Each is parsed on its own, so that a fault has a line, and a huge file never becomes one tree.

use serde_json::{Map, Value};

/// The most bytes in one move. Two grids of colours, with each number on a line, take a tenth of it.
const LONGEST: usize = 1 << 20;
/// What Python's `print` or a person writes, and the same in JSON.
const MENDINGS: [(&str, &str); 15] = [
    ("-Infinity", "null"),
    ("Infinity", "null"),
    ("NaN", "null"),
    ("-inf", "null"),
    ("inf", "null"),
    ("'", "\""),
    ("True", "true"),
    ("False", "false"),
    ("None", "null"),
    ("(", "["),
    (")", "]"),
    (",]", "]"),
    (", ]", "]"),
    (",}", "}"),
    (", }", "}"),
];
/// How the lines start that hold no move: comments, and Markdown's fences.
const ASIDES: [&str; 3] = ["#", "//", "```"];
pub(super) const FORMS: &str =
    "write each move as one object, on a line of its own or in one list, with json.dumps or JSON.stringify";

/// The text of each move, after the line that it starts on.
pub fn texts(source: &str) -> impl Iterator<Item = (usize, &str)> {
    let list = without_asides(source, char::is_whitespace)
        .strip_prefix('[')
        .filter(|inside| inside.trim_start().starts_with(['{', ']']));
    let mut rest = list.unwrap_or(source);
    let mut counted = 0;
    let mut line = 1;
    std::iter::from_fn(move || {
        // A program may also add a list for each game.
        let is_between = |mark: char| mark.is_whitespace() || mark == ',' || (list.is_some() && "[]".contains(mark));
        rest = Some(without_asides(rest, is_between)).filter(|rest| !rest.is_empty())?;
        let start = source.len() - rest.len();
        line += source[counted..start].matches('\n').count();
        counted = start;
        let text;
        (text, rest) = rest.split_at(object_length(rest).or(rest.find('\n')).unwrap_or(rest.len()));
        Some((line, text))
    })
}

/// The text from the first character that is neither skipped nor in a comment or a fence.
fn without_asides(text: &str, is_skipped: impl Fn(char) -> bool) -> &str {
    let mut text = text.trim_start_matches(&is_skipped);
    while ASIDES.iter().any(|start| text.starts_with(start)) {
        text = text.split_once('\n').map_or("", |(_, rest)| rest.trim_start_matches(&is_skipped));
    }
    text
}

/// The bytes up to the brace that closes the one at the start, unless that is too far for one move.
fn object_length(text: &str) -> Option<usize> {
    let mut bytes = text.strip_prefix('{')?.bytes().zip(2..).take(LONGEST);
    let mut depth = 1;
    let mut quote = None;
    while let Some((byte, length)) = bytes.next() {
        match (quote, byte) {
            (Some(_), b'\\') => _ = bytes.next(),
            (Some(_), b'\n') => return None,
            (Some(mark), _) => quote = (byte != mark).then_some(mark),
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'{') => depth += 1,
            (None, b'}') if depth == 1 => return Some(length),
            (None, b'}') => depth -= 1,
            (None, _) => {}
        }
    }
    None
}

/// Reads JSON, or a dict as Python prints it.
pub fn read(text: &str) -> Result<Map<String, Value>, String> {
    if text.len() > LONGEST {
        return Err(format!("it is longer than the limit of {} MiB for one move; {FORMS}", LONGEST >> 20));
    }
    let mended = || MENDINGS.iter().fold(text.to_owned(), |text, (written, json)| text.replace(written, json));
    match serde_json::from_str(text).or_else(|error| serde_json::from_str(&mended()).map_err(|_| error)) {
        Ok(Value::Object(fields)) => Ok(fields),
        Ok(_) => Err(format!("it is not a JSON object; {FORMS}")),
        Err(error) if error.is_eof() => Err(format!("it is cut short; complete it or delete it, and {FORMS}")),
        Err(error) if error.line() > 1 => {
            Err(format!("it is not JSON, {} lines further on; {FORMS}", error.line() - 1))
        }
        Err(error) => Err(format!("it is not JSON, at column {}; {FORMS}", error.column())),
    }
}
