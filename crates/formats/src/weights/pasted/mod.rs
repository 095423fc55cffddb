//! Text that is neither JSON nor TOML, such as code, a log or a table, as the same tree that they give.
//!
//! It is lexed once. A name takes the number, the run of numbers or the bracket that follows it, and a
//! row takes the names of its header. Nothing is computed.

mod comments;
mod lexer;
mod lines;
mod parallel;
mod parts;
mod phrases;
mod records;
mod sums;
mod table;
mod token;
mod words;

use linesmith_settings::words::same;

use self::token::{Kind, Token};
use self::words::{Source, join_numbers};
use super::vocabulary::{TABLES, Vocabulary};
use crate::error::{ASK_THE_LOG, Error, malformed};
use crate::tree::Node;
use crate::written_number as number;

/// The most lines with a name or a number that are read, and the most tokens outside brackets on one.
const MAX_LINES: usize = 500_000;

/// The tokens of each line that has any but separators.
type Rows<'a> = Vec<Vec<Token<'a>>>;

/// The tree of `text`. What is skipped goes to `notes`.
pub(super) fn parse(text: &str, vocabulary: &Vocabulary, notes: &mut Vec<String>) -> Result<Node, Error> {
    let tokens = lexer::lex(text, vocabulary)?;
    let sum = text.contains('*').then(|| sums::line_of_a_sum(&tokens, vocabulary)).flatten();
    match (tree(text, tokens, vocabulary, notes), sum) {
        // There a sum defines a feature.
        (Ok(root), _) if root.get("formulas").is_some() => Ok(root),
        (_, Some(line)) => malformed(format!(
            "line {line} weighs features in code, and only running it would tell what it computes; {ASK_THE_LOG}"
        )),
        (root, None) => root,
    }
}

fn tree<'a>(
    text: &'a str,
    tokens: Vec<Token<'a>>,
    vocabulary: &'a Vocabulary,
    notes: &mut Vec<String>,
) -> Result<Node, Error> {
    let rows = rows(text, tokens)?;
    let cells = rows.iter().flatten().filter_map(|token| token.word().or(token.quoted()));
    let source = Source { text, vocabulary, has_decimal_commas: number::show_decimal_commas(cells) };
    let mut root = Vec::new();
    for (heading, rows) in sections(text, rows) {
        let entries = records::gather(lines::read(&source, rows, notes)?, vocabulary, notes)?;
        match heading {
            Some(name) => root.push((name.to_owned(), Node::Map(entries))),
            None => root.extend(entries),
        }
    }
    vocabulary.check_size()?;
    Ok(Node::Map(root))
}

fn rows<'a>(text: &'a str, tokens: Vec<Token<'a>>) -> Result<Rows<'a>, Error> {
    let mut rows = Vec::new();
    let mut tokens = tokens.into_iter().peekable();
    while tokens.peek().is_some() {
        let line = tokens.by_ref().take_while(|token| token.kind != Kind::Separator('\n'));
        let row: Vec<Token> = line.take(MAX_LINES + 1).collect();
        if row.len().max(rows.len()) > MAX_LINES {
            return malformed(format!(
                "it has more than the limit of {MAX_LINES} lines, or of as many words on a line; keep only the part that you need"
            ));
        }
        if row.iter().any(|token| token.text.contains(char::is_alphanumeric)) {
            rows.push(join_numbers(text, row));
        }
    }
    Ok(rows)
}

/// The rows under each `[heading]`, those indented under YAML's `rules:` and its like, and first all the others.
fn sections<'a>(text: &str, rows: Rows<'a>) -> Vec<(Option<&'a str>, Rows<'a>)> {
    let indent = |token: &Token| text[..token.start].bytes().rev().take_while(|&byte| byte == b' ').count();
    let mut sections = vec![(None, Vec::new())];
    let mut bracketed = 0;
    let mut indented_from = None;
    for row in rows {
        indented_from = indented_from.filter(|&outer| indent(&row[0]) > outer);
        match &row[..] {
            [Token { kind: Kind::Group('[', inside), .. }]
                if inside.len() == 1 && inside[0].word().is_some() && !inside[0].is_numeric() =>
            {
                bracketed = sections.len();
                sections.push((Some(inside[0].text), Vec::new()));
            }
            [name, colon] if colon.is_assign() && TABLES.iter().any(|table| same(table, name.text)) => {
                indented_from = Some(indent(name));
                sections.push((Some(name.text), Vec::new()));
            }
            _ => {
                let section = if indented_from.is_some() { sections.len() - 1 } else { bracketed };
                sections[section].1.push(row);
            }
        }
    }
    sections
}
