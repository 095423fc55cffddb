//! Pasted text as tokens, whatever language or program it comes from. Comments are left out.

use super::comments;
use super::token::{Kind, Token};
use crate::error::{Error, malformed};
use crate::tree::MAX_DEPTH;
use crate::weights::vocabulary::Vocabulary;

/// The most words, numbers and marks that are read.
const MAX_TOKENS: usize = 4_000_000;
/// This many of one mark in a row are an ornament, as in `=== Round 2 ===`.
const ORNAMENT: usize = 3;
const QUOTES: [char; 2] = ['"', '\''];

/// The tokens of `source`, whose line ends are `\n`.
pub(super) fn lex<'a>(source: &'a str, vocabulary: &Vocabulary) -> Result<Vec<Token<'a>>, Error> {
    let mut lexer = Lexer {
        source,
        at: 0,
        line: 1,
        tokens: Vec::new(),
        open: Vec::new(),
        unclosed_until: [0; 2],
        last_round_closing: source.rfind(')'),
    };
    let mut count = 0;
    while let Some(first) = lexer.rest().chars().next() {
        let length = match lexer.skipped(first, vocabulary)? {
            Some(length) => length,
            None => {
                count += 1;
                lexer.take(first)?
            }
        };
        if count > MAX_TOKENS {
            let problem = format!("it has more than the limit of {MAX_TOKENS} words, numbers and marks");
            return malformed(format!("{problem}; keep only the part that you need"));
        }
        lexer.line += lexer.rest()[..length].matches('\n').count();
        lexer.at += length;
    }
    match lexer.open.last() {
        Some(Open { bracket, line, .. }) => {
            malformed(format!("the {bracket} on line {line} is never closed; close it"))
        }
        None => Ok(lexer.tokens),
    }
}

/// A bracket that is not closed yet.
struct Open<'a> {
    bracket: char,
    start: usize,
    line: usize,
    /// The tokens before it, at its own level.
    before: Vec<Token<'a>>,
}

struct Lexer<'a> {
    source: &'a str,
    at: usize,
    line: usize,
    /// Those inside the innermost open bracket.
    tokens: Vec<Token<'a>>,
    open: Vec<Open<'a>>,
    /// For each of `QUOTES`, where the last vain search for its closing one ended. No text is searched twice.
    unclosed_until: [usize; 2],
    last_round_closing: Option<usize>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn rest_of_line(&self) -> &'a str {
        self.rest().split('\n').next().unwrap_or_default()
    }

    /// The length of the space or the comment that starts here, if one does.
    fn skipped(&self, first: char, vocabulary: &Vocabulary) -> Result<Option<usize>, Error> {
        let rest = self.rest();
        for (opening, closing) in [("/*", "*/"), ("\"\"\"", "\"\"\""), ("'''", "'''")] {
            if let Some(inside) = rest.strip_prefix(opening) {
                return match inside.find(closing) {
                    Some(length) => Ok(Some(opening.len() + length + closing.len())),
                    // In CSV three quotes open a cell that starts with a quote.
                    None if first == '"' => Ok(None),
                    None => malformed(format!("the {opening} on line {} is never closed; close it", self.line)),
                };
            }
        }
        let run_of = |mark: char| rest.len() - rest.trim_start_matches(mark).len();
        Ok(match first {
            '\n' => self.continues_on_the_next_line().then_some(1),
            '\t' => (!self.open.is_empty()).then_some(1),
            // A fence of Markdown, with the name of its language.
            '`' if rest.starts_with("```") => {
                Some(rest.len() - rest.trim_start_matches('`').trim_start_matches(char::is_alphabetic).len())
            }
            '`' => Some(1),
            // A terminal's colour, in a saved log.
            '\u{1b}' => {
                let after =
                    rest[1..].trim_start_matches(|letter: char| letter.is_ascii_digit() || "[;".contains(letter));
                Some(rest.len() - after.strip_prefix('m').unwrap_or(after).len())
            }
            '#' if rest.starts_with("#define ") => Some("#define".len()),
            '=' | '*' | '-' | '~' | '_' if run_of(first) >= ORNAMENT => Some(run_of(first)),
            _ if first.is_whitespace() => Some(first.len_utf8()),
            _ => comments::starts_at(self.source, self.at, &self.tokens, vocabulary).then(|| self.rest_of_line().len()),
        })
    }

    fn continues_on_the_next_line(&self) -> bool {
        match self.tokens.last().map(|token| &token.kind) {
            Some(Kind::Assign(':')) if self.open.is_empty() => {
                self.rest()[1..].trim_start_matches([' ', '\t']).starts_with('{')
            }
            Some(Kind::Assign(_)) => true,
            _ => false,
        }
    }

    /// Takes the token that starts here, and gives its length.
    fn take(&mut self, first: char) -> Result<usize, Error> {
        let rest = self.rest();
        let starts_with_any = |marks: &[&str]| marks.iter().any(|mark| rest.starts_with(mark));
        let (kind, length) = match first {
            '(' if self.is_left_open_in_prose() => (Kind::Word, 1),
            '(' | '[' | '{' => return self.open(first),
            ')' | ']' | '}' => return self.close(first),
            ',' | ';' | '|' | '\t' | '\n' => (Kind::Separator(first), 1),
            _ if starts_with_any(&["==", "<=", ">=", "!=", "::"]) => (Kind::Word, 2),
            _ if starts_with_any(&["=>", ":=", "<- ", "-> "]) => (Kind::Assign('='), 2),
            // Kotlin's pairs.
            't' if rest.starts_with("to ") && self.tokens.last().is_some_and(|last| last.kind == Kind::Quoted) => {
                (Kind::Assign('='), 2)
            }
            '=' | ':' => (Kind::Assign(first), 1),
            _ => match self.quotation(first) {
                Some(length) => (Kind::Quoted, length),
                None => (Kind::Word, word_length(rest)),
            },
        };
        self.tokens.push(Token { kind, text: &rest[..length], start: self.at, line: self.line });
        Ok(length)
    }

    /// Whether the round bracket here is never closed, and stands before no number on its line, as in `Bad run :(`.
    fn is_left_open_in_prose(&self) -> bool {
        let is_never_closed = self.last_round_closing.is_none_or(|closing| closing < self.at);
        let mut rest_of_line = self.rest()[1..].chars().take_while(|&letter| !"\n(".contains(letter));
        let starts_no_list =
            self.tokens.last().is_some_and(|last| !last.is_separator() && last.kind != Kind::Assign('='));
        is_never_closed && self.open.is_empty() && starts_no_list && rest_of_line.all(|letter| !letter.is_ascii_digit())
    }

    /// The length of the quotation that starts here. An apostrophe starts none.
    fn quotation(&mut self, mark: char) -> Option<usize> {
        let kind =
            QUOTES.iter().position(|&quote| quote == mark).filter(|&kind| self.at >= self.unclosed_until[kind])?;
        // Only a spreadsheet's cell spans lines.
        let may_span_lines = mark == '"' && self.tokens.last().is_none_or(Token::is_separator);
        quoted_length(self.rest(), mark, may_span_lines)
            .map_err(|searched| self.unclosed_until[kind] = self.at + searched)
            .ok()
    }

    fn open(&mut self, bracket: char) -> Result<usize, Error> {
        if self.open.len() == MAX_DEPTH {
            return malformed(format!("line {}: nesting is deeper than the limit of {MAX_DEPTH}", self.line));
        }
        self.open.push(Open { bracket, start: self.at, line: self.line, before: std::mem::take(&mut self.tokens) });
        Ok(1)
    }

    /// A bracket that closes nothing is passed over, as a snippet may end with one.
    fn close(&mut self, closing: char) -> Result<usize, Error> {
        let Some(Open { bracket, start, line, before }) = self.open.pop() else { return Ok(1) };
        if !matches!((bracket, closing), ('(', ')') | ('[', ']') | ('{', '}')) {
            return malformed(format!(
                "the {bracket} on line {line} is closed by {closing} on line {}; mend one",
                self.line
            ));
        }
        let inside = std::mem::replace(&mut self.tokens, before);
        self.tokens.push(Token {
            kind: Kind::Group(bracket, inside),
            text: &self.source[start..=self.at],
            start,
            line,
        });
        Ok(1)
    }
}

/// The length of the quotation that `text` starts with, or else how much of it was searched.
fn quoted_length(text: &str, mark: char, may_span_lines: bool) -> Result<usize, usize> {
    let mut letters = text.char_indices().skip(1).peekable();
    let mut spans_lines = false;
    while let Some((at, letter)) = letters.next() {
        let next = letters.peek().map(|&(_, next)| next);
        if letter == '\n' && !may_span_lines {
            return Err(at);
        } else if next == Some(mark) && (letter == '\\' || (letter == '"' && mark == '"')) {
            letters.next();
        } else if letter == mark {
            let may_follow = |next: char| match spans_lines {
                true => ",;\t\n".contains(next),
                false => !next.is_alphanumeric() && next != '-',
            };
            return if next.is_none_or(may_follow) { Ok(at + 1) } else { Err(at) };
        }
        spans_lines |= letter == '\n';
    }
    Err(text.len())
}

fn word_length(text: &str) -> usize {
    let mut is_a_time = true;
    for (at, letter) in text.char_indices() {
        let rest = &text[at..];
        let ends_it = match letter {
            ':' if rest.starts_with("::") || text[..at].ends_with(':') => false,
            ':' => !(is_a_time && rest[1..].bytes().take_while(u8::is_ascii_digit).count() == 2),
            '/' => rest.starts_with("//") || rest.starts_with("/*"),
            '<' | '>' | '!' => rest[1..].starts_with('='),
            _ => letter.is_whitespace() || ",;|=()[]{}\"#`\u{1b}".contains(letter),
        };
        if ends_it && at > 0 {
            return at;
        }
        is_a_time &= letter.is_ascii_digit() || "-:T".contains(letter);
    }
    text.len()
}
