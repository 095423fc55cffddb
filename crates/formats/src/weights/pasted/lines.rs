//! The names and values on each line.

use super::parallel::statements;
use super::parts::{Part, entries};
use super::table::{Header, plain_row, separator};
use super::token::{Kind, Token};
use super::words::Source;
use crate::error::{Error, malformed};
use crate::tree::{Entry, Node};

/// How a line is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Header,
    UnderAHeader,
    /// With this mark between a name and its value.
    Marked(char),
}

pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
    pub(super) form: Form,
    pub(super) entries: Vec<Entry>,
}

/// Reads lines, none of which is empty. Lone numbers on lines that follow each other are one list.
pub(super) fn read<'a>(
    source: &Source<'a>,
    rows: Vec<Vec<Token<'a>>>,
    notes: &mut Vec<String>,
) -> Result<Vec<Line<'a>>, Error> {
    let mut lines: Vec<Line> = Vec::new();
    let mut header: Option<Header> = None;
    let mut is_in_a_bulleted_list = false;
    let mut column_is_open = false;
    let has_several_rows = rows.len() > 1;
    for mut tokens in rows {
        let number = tokens[0].line;
        let text = source.written(&tokens);
        let ends_in_a_colon = tokens.last().is_some_and(Token::is_assign);
        is_in_a_bulleted_list = remove_bullet(&mut tokens, is_in_a_bulleted_list)? || ends_in_a_colon;

        let mut line = Line { number, text, form: Form::UnderAHeader, entries: Vec::new() };
        if let Some(parts) = with_parallel_names(source, &tokens) {
            line.form = Form::Marked('=');
            line.entries = entries(parts, source.vocabulary);
        } else if let Some(header) = &header
            && let Some(entry) = header.row(source, &tokens)?
        {
            // A header with a row below it lacks no weight.
            if lines.pop_if(|above| above.form == Form::Header).is_some() {
                notes.extend(header.note(source, &tokens, &entry.0)?);
            }
            line.entries.push(entry);
        } else if let Some(next) = Header::of(source, &tokens, lines.is_empty() && has_several_rows) {
            line.form = Form::Header;
            let missing =
                |feature: &str| (feature.to_owned(), source.unread(after_first_separator(&tokens), number, false));
            line.entries.extend(next.sole_feature(source).map(missing));
            if next.is_sure() || !header.as_ref().is_some_and(Header::is_sure) {
                header = Some(next);
            }
        } else {
            let assign =
                tokens.iter().find_map(|token| if let Kind::Assign(mark) = token.kind { Some(mark) } else { None });
            let row = plain_row(source, &tokens);
            line.form = Form::Marked(assign.filter(|_| row.is_none()).unwrap_or(separator(&tokens)));
            line.entries = row.map_or_else(|| free_form(source, tokens), |entry| vec![entry]);
        }

        let is_a_lone_number = matches!(&line.entries[..], [(name, value)] if name.is_empty() && !value.is_container());
        let above = lines.last_mut().and_then(|above| above.entries.first_mut());
        match above {
            Some((_, Node::List(column))) if is_a_lone_number && column_is_open => {
                column.push(line.entries.remove(0).1)
            }
            _ if is_a_lone_number => {
                line.entries[0].1 = Node::List(vec![line.entries[0].1.clone()]);
                lines.push(line);
            }
            _ => lines.push(line),
        }
        column_is_open = is_a_lone_number;
    }
    Ok(lines)
}

/// The parts of a line, if one of its statements gives values to several names.
fn with_parallel_names<'a>(source: &Source<'a>, tokens: &[Token<'a>]) -> Option<Vec<Part<'a>>> {
    let mut tokens = tokens;
    while let [Token { kind: Kind::Separator('\t'), .. }, rest @ ..]
    | [rest @ .., Token { kind: Kind::Separator('\t'), .. }] = tokens
    {
        tokens = rest;
    }
    statements(tokens).find_map(|statement| source.parallel(statement))?;
    let parts = |statement: &[Token<'a>]| {
        let cells = || statement.split(Token::is_separator).flat_map(|cell| source.cell(cell)).collect();
        source.parallel(statement).unwrap_or_else(cells)
    };
    Some(statements(tokens).flat_map(parts).collect())
}

fn after_first_separator<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    tokens.splitn(2, Token::is_separator).nth(1).unwrap_or_default()
}

/// Makes a separator of each dash that parts the fields of a log, as in `INFO - score: 5 - weights: [1, 2]`.
/// A label or a list follows such a dash, which no difference would have.
fn mark_dashes(tokens: &mut [Token]) {
    let is_code = tokens.iter().any(|token| token.kind == Kind::Assign('='));
    let mut label_follows = false;
    for at in (1..tokens.len()).rev() {
        let is_before_a_field = match &tokens[at].kind {
            Kind::Group('[', _) => !is_code && !tokens[at - 1].touches(&tokens[at]),
            Kind::Word => label_follows && !tokens[at].is_numeric(),
            _ => false,
        };
        label_follows = tokens[at].is_assign() || (label_follows && !tokens[at].is_separator());
        if is_before_a_field && at > 1 && ["-", "–", "—"].contains(&tokens[at - 1].text) && !tokens[at - 2].is_assign()
        {
            tokens[at - 1].kind = Kind::Separator('|');
        }
    }
}

/// Takes off the dash that starts an item of a list, as in YAML, and says whether there was one.
fn remove_bullet(tokens: &mut Vec<Token>, is_expected: bool) -> Result<bool, Error> {
    let [dash, next, ..] = &tokens[..] else { return Ok(false) };
    if dash.text != "-" || next.is_separator() {
        return Ok(false);
    }
    if next.text == "-" || (next.is_numeric() && !next.text.starts_with('-') && !is_expected) {
        return malformed(format!(
            "line {} starts with a dash that could be a minus sign or a list's mark; join it to its number, or delete it",
            dash.line
        ));
    }
    tokens.remove(0);
    Ok(true)
}

/// The entries of a line that is no row of a table.
fn free_form<'a>(source: &Source<'a>, mut tokens: Vec<Token<'a>>) -> Vec<Entry> {
    if tokens.iter().any(Token::is_assign) {
        tokens.retain(|token| token.kind != Kind::Separator('\t'));
    }
    mark_dashes(&mut tokens);
    let mut parts: Vec<Part> = tokens.split(Token::is_separator).flat_map(|cell| source.cell(cell)).collect();
    // A result on a line of its own, as in `310 lines`.
    if let [Part::Value(score @ Node::Number(_)), Part::Name(name)] = &parts[..]
        && source.vocabulary.score_rank(name).is_some()
    {
        return vec![("score".to_owned(), score.clone())];
    }
    // A row's number.
    if matches!(&parts[..], [Part::Value(first), Part::Name(_) | Part::Pair(..), ..] if first.is_a_count()) {
        parts.remove(0);
    }
    entries(parts, source.vocabulary)
}
