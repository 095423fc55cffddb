//! A source file as words, numbers, strings and marks. It knows just enough of each language to tell code from comments.

use std::ops::Range;

/// The marks of two characters.
const PAIRS: [&[u8]; 16] =
    [b"**", b"==", b"!=", b"<=", b">=", b"+=", b"-=", b"*=", b"/=", b"=>", b"->", b"<<", b">>", b":=", b"..", b"<-"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    /// Without a sign, and without a suffix such as `f`.
    Number,
    Text,
    Mark,
    Comment,
}

#[derive(Debug, Clone)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) span: Range<usize>,
    /// The line that it starts on, from 1.
    pub(super) line: usize,
}

/// How a language writes what is not code.
#[derive(Debug, Clone, Copy)]
pub(super) struct Syntax {
    line_comments: &'static [&'static str],
    block_comments: &'static [(&'static str, &'static str)],
    has_strings: bool,
}

impl Syntax {
    /// That of a file whose name ends so.
    pub(super) fn of(ending: &str) -> Self {
        let (line_comments, block_comments): (&[_], &[_]) = match ending.to_ascii_lowercase().as_str() {
            "py" | "pyw" | "pyx" | "rb" | "r" | "jl" | "gd" | "sh" | "pl" | "nim" | "toml" | "yaml" | "yml" => {
                (&["#"], &[])
            }
            "ini" | "cfg" | "conf" | "properties" => (&["#", ";"], &[]),
            "lua" => (&["--"], &[("--[[", "]]")]),
            "hs" | "elm" => (&["--"], &[("{-", "-}")]),
            "m" => (&["%", "//"], &[]),
            "html" | "htm" | "vue" | "svelte" => (&["//"], &[("/*", "*/"), ("<!--", "-->")]),
            // A notebook has its code inside strings.
            "ipynb" | "txt" | "csv" | "dat" => {
                return Self { line_comments: &[], block_comments: &[], has_strings: false };
            }
            _ => (&["//"], &[("/*", "*/")]),
        };
        Self { line_comments, block_comments, has_strings: true }
    }
}

fn is_in_a_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$' || !byte.is_ascii()
}

fn run(code: &[u8], from: usize, goes_on: impl Fn(u8) -> bool) -> usize {
    from + code[from..].iter().take_while(|&&byte| goes_on(byte)).count()
}

/// The end of the first `close` from `from` on, or of the file.
fn past(code: &[u8], from: usize, close: &[u8]) -> usize {
    code[from..]
        .windows(close.len())
        .position(|window| window == close)
        .map_or(code.len(), |at| from + at + close.len())
}

/// The end of a string that closes on its line, unless it is too long to be one.
fn string_end(code: &[u8], start: usize) -> Option<usize> {
    const LONGEST: usize = 2000;
    let mut at = start + 1;
    while at < start + LONGEST {
        match *code.get(at)? {
            b'\n' => return None,
            b'\\' => at += 2,
            byte if byte == code[start] => return Some(at + 1),
            _ => at += 1,
        }
    }
    None
}

fn number_end(code: &[u8], start: usize) -> usize {
    let is_a_digit = |at: usize| code.get(at).is_some_and(u8::is_ascii_digit);
    let digits = |mut at: usize| {
        while is_a_digit(at) || (code.get(at) == Some(&b'_') && is_a_digit(at + 1)) {
            at += 1;
        }
        at
    };
    let mut end = digits(start);
    if code.get(end) == Some(&b'.') && code.get(end + 1) != Some(&b'.') {
        end = digits(end + 1);
    }
    if matches!(code.get(end), Some(b'e' | b'E')) {
        let first = end + 1 + usize::from(matches!(code.get(end + 1), Some(b'+' | b'-')));
        end = if is_a_digit(first) { digits(first) } else { end };
    }
    end
}

pub(super) fn lex(code: &[u8], syntax: Syntax) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let (mut at, mut line) = (0, 1);
    while let Some(&byte) = code.get(at) {
        let rest = &code[at..];
        let follows_a_name = at > 0 && (is_in_a_word(code[at - 1]) || b")]".contains(&code[at - 1]));
        let block = syntax.block_comments.iter().find(|(open, _)| rest.starts_with(open.as_bytes()));
        let long_quote =
            [&b"\"\"\""[..], b"'''", b"`"].into_iter().find(|quote| syntax.has_strings && rest.starts_with(quote));
        let (kind, end) = if byte.is_ascii_whitespace() {
            (None, at + 1)
        } else if let Some((open, close)) = block {
            (Some(Kind::Comment), past(code, at + open.len(), close.as_bytes()))
        } else if syntax.line_comments.iter().any(|open| rest.starts_with(open.as_bytes())) {
            (Some(Kind::Comment), run(code, at, |byte| byte != b'\n' && byte != b'\r'))
        } else if let Some(quote) = long_quote {
            (Some(Kind::Text), past(code, at + quote.len(), quote))
        } else if let Some(end) = (syntax.has_strings && b"\"'".contains(&byte)).then(|| string_end(code, at)).flatten()
        {
            (Some(Kind::Text), end)
        } else if byte.is_ascii_digit()
            || (byte == b'.' && rest.get(1).is_some_and(u8::is_ascii_digit) && !follows_a_name)
        {
            let end = number_end(code, at);
            let whole_end = run(code, end, is_in_a_word);
            let is_decimal = is_a_suffix(&code[end..whole_end]);
            tokens.push(Token { kind: if is_decimal { Kind::Number } else { Kind::Word }, span: at..end, line });
            (None, whole_end)
        } else if is_in_a_word(byte) {
            (Some(Kind::Word), run(code, at, is_in_a_word))
        } else {
            (Some(Kind::Mark), at + 1 + usize::from(PAIRS.iter().any(|pair| rest.starts_with(pair))))
        };
        tokens.extend(kind.map(|kind| Token { kind, span: at..end, line }));
        let ends_a_line =
            |&place: &usize| code[place] == b'\n' || (code[place] == b'\r' && code.get(place + 1) != Some(&b'\n'));
        line += (at..end).filter(ends_a_line).count();
        at = end;
    }
    tokens
}

/// Whether these letters only give a decimal number its type.
fn is_a_suffix(letters: &[u8]) -> bool {
    let letters = letters.strip_prefix(b"_").unwrap_or(letters).to_ascii_lowercase();
    ["", "f", "d", "l", "m", "ll", "f32", "f64", "i32", "i64", "i16", "isize"]
        .iter()
        .any(|suffix| suffix.as_bytes() == letters)
}
