//! Several names that take several values at once, as in `holes, bumpiness = -4, -1`.

use super::parts::Part;
use super::token::{Kind, Token};
use super::words::{Source, is_a_type, is_number_type};
use crate::tree::Node;

impl<'a> Source<'a> {
    /// Each name with its value, if the statement has this form. If their counts differ, no feature gets a number.
    pub(super) fn parallel(&self, statement: &[Token<'a>]) -> Option<Vec<Part<'a>>> {
        let first = statement.iter().position(Token::is_assign)?;
        let last = statement.iter().rposition(Token::is_assign)?;
        if first != last && !is_a_type(&statement[first + 1..last]) {
            return None;
        }
        let names = self.targets(&statement[..first])?;
        let is_a_weight = |name: &&[Token<'a>]| self.vocabulary.is_feature(self.name(name));
        let values = &statement[last + 1..];
        // A colon also follows a label, and a comma may end a title.
        let is_code = statement[last].kind == Kind::Assign('=');
        if !is_code && !names.iter().all(is_a_weight) {
            return None;
        }
        let line = statement[last].line;
        let cells = cells(values);
        if cells.len() == names.len() {
            return Some(names.iter().zip(cells).flat_map(|(name, value)| self.pair(name, value, line)).collect());
        }
        if cells.len() == 1
            && !values.iter().any(|token| token.text.contains(['=', ':']))
            && let [Part::Value(list)] = &self.phrase(values)[..]
            && let Some(items) = innermost_items(list)
            && items.len() == names.len()
        {
            let pair = |(name, item): (&&[Token<'a>], &Node)| Part::Pair(self.name(name), item.clone());
            return Some(names.iter().zip(items).map(pair).collect());
        }
        let is_after_a_title = cells.len() == 1 && !names[..names.len() - 1].iter().any(is_a_weight);
        let unread = |name: &&[Token<'a>]| Part::Pair(self.name(name), self.unread(values, line, false));
        let weights: Vec<Part> = names.iter().filter(|name| is_a_weight(name)).take(1).map(unread).collect();
        (!is_after_a_title && !weights.is_empty() && has_a_number(values)).then_some(weights)
    }

    /// The names before the `=`, bare or in one bracket, if there are several and nothing else.
    fn targets<'t>(&self, tokens: &'t [Token<'a>]) -> Option<Vec<&'t [Token<'a>]>> {
        let listed = match tokens {
            [words @ .., Token { kind: Kind::Group('(' | '[', inside), .. }]
                if inside.iter().any(is_a_comma) && words.iter().all(|word| word.word().is_some()) =>
            {
                inside
            }
            // As in Go's `var a, b float64`.
            [names @ .., name, kind] if name.word().is_some() && is_number_type(kind.text) => &tokens[..=names.len()],
            _ => tokens,
        };
        let is_a_name = |cell: &&[Token<'a>]| {
            let name = self.name(cell);
            let is_one_name = !name.contains(' ') || self.vocabulary.is_feature(name);
            is_one_name && !name.is_empty() && !cell.iter().any(|token| token.is_numeric() || token.is_separator())
        };
        Some(cells(listed)).filter(|names| names.len() > 1 && names.iter().all(is_a_name))
    }
}

/// The items of a list, which a call such as `np.array` wraps in another.
fn innermost_items(node: &Node) -> Option<&[Node]> {
    let Node::List(items) = node else { return None };
    match &items[..] {
        [only] => innermost_items(only),
        _ => Some(items),
    }
}

fn is_a_comma(token: &Token) -> bool {
    token.kind == Kind::Separator(',')
}

fn cells<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let ends_a_cell = |token: &Token| matches!(token.kind, Kind::Separator(',' | '\n'));
    tokens.split(ends_a_cell).filter(|cell| !cell.is_empty()).collect()
}

fn has_a_number(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| match &token.kind {
        Kind::Group(_, inside) => has_a_number(inside),
        _ => token.is_numeric(),
    })
}

/// The statements of a line, or of a block of code.
pub(super) fn statements<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    tokens.split(|token| matches!(token.kind, Kind::Separator(';' | '\n')))
}
