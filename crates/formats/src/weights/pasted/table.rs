//! Rows of cells, as spreadsheets save them: a feature and its weight in each, or weights under a row of names.

use linesmith_settings::words::{quote, squash};

use super::parts::Part;
use super::token::{Kind, Token};
use super::words::Source;
use crate::error::{Error, malformed};
use crate::tree::{Entry, Node};
use crate::weights::unapplied::Unapplied;
use crate::weights::vocabulary::{Kind as NameKind, MAX_NAME_LENGTH};

/// The heading of the column that holds the weights.
const WEIGHT_HEADINGS: [&str; 4] = ["weight", "weights", "value", "coefficient"];
/// The fewest columns that `0,1,2` is taken to head, as in a table from pandas. At the top of a CSV file two do.
const FEWEST_NUMBERED: usize = 3;

/// A row that names the columns.
pub(super) struct Header<'a> {
    separator: char,
    names: Vec<&'a str>,
    features: usize,
    is_numbered: bool,
    weight_column: Option<usize>,
}

/// The mark that parts a line's cells: the rarest in prose that it has.
pub(super) fn separator(line: &[Token]) -> char {
    let has = |mark: &char| line.iter().any(|token| token.kind == Kind::Separator(*mark));
    [';', '\t', '|', ','].into_iter().find(has).unwrap_or(' ')
}

fn cells<'t, 'a>(line: &'t [Token<'a>], separator: char) -> Vec<&'t [Token<'a>]> {
    match separator {
        ' ' => line.chunks(1).collect(),
        _ => line.split(|token| token.kind == Kind::Separator(separator)).collect(),
    }
}

impl<'a> Header<'a> {
    /// The header that this line is, if it can be one.
    pub(super) fn of(source: &Source<'a>, line: &[Token<'a>], is_at_the_top: bool) -> Option<Self> {
        let is_feature = |name: &str| source.vocabulary.is_feature(name);
        let separator = separator(line);
        let is_one_name = separator == ' ' && !line.iter().any(Token::is_numeric) && is_feature(source.written(line));
        let cells = if is_one_name { vec![line] } else { cells(line, separator) };
        let mut names: Vec<&str> = cells.iter().map(|cell| source.unquoted(cell)).collect();
        names.truncate(names.iter().rposition(|name| !name.is_empty())? + 1);

        let filled = || names.iter().filter(|name| !name.is_empty());
        let fewest = FEWEST_NUMBERED - usize::from(is_at_the_top && separator == ',');
        let is_numbered = filled().count() >= fewest && filled().zip(0..).all(|(name, n)| name.parse() == Ok(n));
        let is_a_word = |token: &Token| match &token.kind {
            Kind::Group(_, inside) => inside.iter().all(|token| token.word().is_some() && !token.is_numeric()),
            Kind::Assign(_) => false,
            _ => source.number(token).is_none(),
        };
        let is_a_name = |(cell, name): (&&[Token], &&str)| {
            name.len() <= MAX_NAME_LENGTH && (cell.iter().all(is_a_word) || is_feature(name))
        };
        if !is_numbered && !cells.iter().zip(&names).all(is_a_name) {
            return None;
        }
        // An export's header is one whatever its formulas are called.
        let is_an_exports = names == ["feature", "weight"];
        let features = names.iter().filter(|name| !is_an_exports && is_feature(name)).count();
        let unknown = names.iter().filter(|name| source.vocabulary.kind(name) == NameKind::Other).count();
        let weight_column = names.iter().position(|name| WEIGHT_HEADINGS.contains(&squash(name).as_str()));
        let is_likely = match (separator, names.len()) {
            (_, 1) => features == 1,
            // Words with spaces between are a sentence, unless they show otherwise.
            (' ', _) => {
                (features >= 2 && 2 * unknown < features)
                    || ["feature", "generation", "gen"].contains(&squash(names[0]).as_str())
            }
            _ => true,
        };
        let weight_column = weight_column.filter(|_| features == 0);
        is_likely.then_some(Self { separator, names, features, is_numbered, weight_column })
    }

    /// What the user should know of it, given its first row and the name that was read there.
    pub(super) fn note(&self, source: &Source<'a>, row: &[Token<'a>], name: &str) -> Result<Option<String>, Error> {
        if self.is_numbered {
            return Ok(Some(format!(
                "took {} for the numbers of the columns, and no weights",
                quote(&self.names.join(","))
            )));
        }
        let Some(weight_column) = self.weight_column.filter(|_| !name.is_empty()) else { return Ok(None) };
        let name_column = cells(row, self.separator).iter().position(|cell| source.unquoted(cell) == name);
        let is_unused = |&(column, heading): &(usize, &&str)| {
            column != weight_column && Some(column) != name_column && !heading.is_empty()
        };
        let unused: Vec<&str> = self.names.iter().enumerate().filter(is_unused).map(|(_, heading)| *heading).collect();
        let mut unapplied = Unapplied::default();
        let note = unapplied.add_fields(&unused, source.vocabulary);
        unapplied.check().map(|()| note)
    }

    /// Whether it names a feature or the weights' column, which a title with a comma in it does not.
    pub(super) fn is_sure(&self) -> bool {
        self.features > 0 || self.weight_column.is_some()
    }

    /// Its feature, if it has just one. With no numbers below it, it is that feature's row, less the weight.
    pub(super) fn sole_feature(&self, source: &Source) -> Option<&'a str> {
        self.names.iter().copied().find(|name| self.features == 1 && source.vocabulary.is_feature(name))
    }

    /// What this line below it holds, if it is a row of the table.
    pub(super) fn row(&self, source: &Source<'a>, line: &[Token<'a>]) -> Result<Option<Entry>, Error> {
        let mut values = values(source, line, self.separator);
        if let [Node::List(items)] = &mut values[..]
            && self.features > 0
        {
            values = std::mem::take(items);
        }
        let width = values.len();
        values.truncate(values.iter().rposition(|value| *value != Node::Null).map_or(0, |last| last + 1));
        let numbers = values.iter().filter(|value| matches!(value, Node::Number(_))).count();
        let has_a_list = values.iter().any(Node::is_container);
        let feature = feature_among(source, &values);

        if let Some(column) = self.weight_column.filter(|_| !has_a_list) {
            let is_a_row = width > column && values.len() <= self.names.len() && (numbers > 0 || feature.is_some());
            let name = feature.or(values.iter().position(|value| matches!(value, Node::Text(_))));
            let name = name.and_then(|at| values[at].text()).unwrap_or_default().to_owned();
            let weight = match values.into_iter().nth(column) {
                Some(number @ Node::Number(_)) => number,
                Some(unread @ Node::Unread(_)) => unread,
                _ => source.unread(cells(line, self.separator).get(column).unwrap_or(&&[][..]), line[0].line, false),
            };
            return Ok(is_a_row.then_some((name, weight)));
        }
        let fewest_numbers = if self.features > 0 { 1 } else { 2 };
        if feature.is_some()
            || (numbers < fewest_numbers && !has_a_list)
            || (!self.is_sure() && line.iter().any(Token::is_assign))
        {
            return Ok(None);
        }
        if values.len() > self.names.len() || width < self.names.len() {
            if self.features == 0 || matches!(values[0], Node::Text(_)) {
                return Ok(None);
            }
            let fix = match self.separator {
                _ if values.len() < self.names.len() => "",
                ',' => ", and quote decimal commas",
                _ => "; if the first only numbers the row, head its column \"index\"",
            };
            return malformed(format!(
                "line {} has {} values for {} names; give one for each{fix}",
                line[0].line,
                values.len(),
                self.names.len()
            ));
        }
        values.resize(self.names.len(), Node::Null);
        // A column with no name numbers the rows.
        let named = self.names.iter().zip(values).filter(|(name, _)| !name.is_empty());
        let mut record: Vec<Entry> = named.map(|(&name, value)| (name.to_owned(), value)).collect();
        Ok(if record.len() == 1 { record.pop() } else { Some((String::new(), Node::Map(record))) })
    }
}

/// The feature and the one number after it, if a line with no header has just that, and text in its other cells.
pub(super) fn plain_row<'a>(source: &Source<'a>, line: &[Token<'a>]) -> Option<Entry> {
    let separator = Some(separator(line)).filter(|&mark| mark != ' ')?;
    let mut values = values(source, line, separator);
    let feature = feature_among(source, &values)?;
    let mut after = values.split_off(feature + 1);
    after.retain(|value| !matches!(value, Node::Text(_) | Node::Null));
    let weight = match after.len() {
        1 => after.pop()?,
        2.. if after[0].number().is_some() && !after[1..].iter().any(Node::is_meant_as_a_number) => after.remove(0),
        _ if after.iter().any(|value| matches!(value, Node::Unread(_))) => Node::List(after),
        _ => return None,
    };
    Some((values[feature].text()?.to_owned(), weight))
}

fn feature_among(source: &Source, values: &[Node]) -> Option<usize> {
    values.iter().position(|value| value.text().is_some_and(|text| source.vocabulary.is_feature(text)))
}

/// A value for each cell: a number, a list, text, or null for an empty one.
fn values<'a>(source: &Source<'a>, line: &[Token<'a>], separator: char) -> Vec<Node> {
    let value = |cell: &[Token<'a>]| {
        let is_plain = !cell.iter().any(|token| token.is_assign() || token.is_separator());
        let mut parts = if is_plain { source.phrase(cell) } else { Vec::new() };
        match &mut parts[..] {
            _ if source.unquoted(cell).is_empty() => Node::Null,
            [Part::Value(node)] => std::mem::replace(node, Node::Null),
            // A sign in a column of its own would be lost.
            _ if cell[0].is_numeric() || source.written(cell) == "-" => source.unread(cell, cell[0].line, false),
            _ => Node::Text(source.unquoted(cell).to_owned()),
        }
    };
    cells(line, separator).into_iter().map(value).collect()
}
