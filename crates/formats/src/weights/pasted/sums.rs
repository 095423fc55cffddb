//! Weights that stand in a bot's evaluation itself: `score = -0.5 * holes + ...`, or a `score += ...` for each.

use linesmith_settings::words::{quote, same};
use linesmith_settings::{Message, flag, flag_with, message};

use super::summands::{Summand, summands};
use super::token::{Kind, Token};
use super::words::last_of_path;
use crate::error::{Error, malformed};
use crate::tree::Node;
use crate::weights::locate;
use crate::weights::vocabulary::{TABLES, Vocabulary};

/// Words after which a statement may not run, or may run many times.
const CONTROL: [&str; 6] = ["if", "else", "elif", "for", "while", "case"];
/// How far back from a statement the start of its line is looked for.
const LONGEST_LINE: usize = 500;

/// A statement that may give a variable its value.
struct Statement {
    /// The variable's name, which is empty for a value that is returned or stands alone.
    variable: String,
    /// The operator before its `=`, if any.
    operator: Option<char>,
    value: String,
    line: usize,
    /// Where its block starts, and its indent. It has neither under a condition on its own line.
    place: Option<(usize, usize)>,
}

/// A weighted sum of features.
pub(super) struct Sum {
    variable: String,
    line: usize,
    /// Each name with its weight, or why they cannot be read.
    weights: Result<Vec<(String, f64)>, Error>,
}

/// The sum in these tokens that has several terms, one of which is a number times a feature.
pub(super) fn find(text: &str, tokens: &[Token], vocabulary: &Vocabulary) -> Option<Sum> {
    if !text.contains('*') {
        return None;
    }
    let mut statements = Vec::new();
    add_statements(text, tokens, 0, &mut statements);
    let weighs_a_feature = |statement: &&Statement| {
        let is_weighed =
            |summand: &Summand| matches!(summand, Summand::Weighted(name, _) if vocabulary.is_telling(name));
        !vocabulary.is_feature(&statement.variable)
            && !vocabulary.is_ignored(&statement.variable)
            && summands(&statement.value, vocabulary).iter().any(is_weighed)
    };
    let first = statements.iter().find(weighs_a_feature)?;
    let variable = &first.variable;
    let is_a_part = |statement: &&Statement| {
        statement.variable == *variable && (!variable.is_empty() || weighs_a_feature(statement))
    };
    let parts: Vec<&Statement> = statements.iter().filter(is_a_part).collect();
    let terms = parts.iter().flat_map(|part| summands(&part.value, vocabulary));
    terms.filter(|summand| !matches!(summand, Summand::Constant)).nth(1)?;

    let returns_it_changed = |other: &&Statement| {
        let mut words = other.value.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let is_as_it_is = matches!(&summands(&other.value, vocabulary)[..], [Summand::Plain(_, sign)] if *sign > 0.0);
        other.variable.is_empty() && !variable.is_empty() && words.any(|word| word == variable) && !is_as_it_is
    };
    let is_a_rival = |other: &&Statement| other.variable != *variable && weighs_a_feature(other);
    let weights = match statements.iter().find(|other| returns_it_changed(other) || is_a_rival(other)) {
        Some(other) => {
            unreadable(other, "is computed from the sum, or is a second one; write all the terms in one sum")
        }
        None => weights_in(&parts, vocabulary),
    };
    Some(Sum { variable: variable.clone(), line: first.line, weights })
}

impl Sum {
    /// The tree of a file with this sum, given its tree without. That may hold rules, but no other weights.
    pub(super) fn beside(self, rest: Node, vocabulary: &Vocabulary) -> Result<Node, Error> {
        let has_weights = locate::sets(&rest, vocabulary).iter().any(|set| {
            let numbers: Option<Vec<f64>> = set.weights.iter().map(|(_, value)| value.number()).collect();
            set.is_marked && numbers.is_some_and(|numbers| numbers.iter().any(|&number| number != 0.0))
        });
        if has_weights {
            let flag = if self.variable.is_empty() {
                Message::default()
            } else {
                message!(", or add {}", flag_with("ignore", &self.variable))
            };
            return malformed(message!(
                "line {} weighs features in a sum, and other weights stand apart from it; keep only one of the two{}",
                self.line,
                flag
            ));
        }
        let mut entries = if let Node::Map(entries) = rest { entries } else { Vec::new() };
        entries.retain(|(key, value)| {
            TABLES.iter().any(|table| same(table, key)) || (vocabulary.is_setting(key, value) && value.text().is_some())
        });
        let pair = |(name, weight)| Node::List(vec![Node::Text(name), Node::Number(weight)]);
        entries.push(("weights".into(), Node::List(self.weights?.into_iter().map(pair).collect())));
        Ok(Node::Map(entries))
    }
}

fn weights_in(parts: &[&Statement], vocabulary: &Vocabulary) -> Result<Vec<(String, f64)>, Error> {
    let mut weights = Vec::new();
    for part in parts {
        if part.place.is_none() || part.place != parts[0].place {
            return unreadable(
                part,
                message!("is added under a condition or in a loop; write it as a formula with {}", flag("define")),
            );
        }
        let sign = match part.operator {
            None | Some('+') => 1.0,
            Some('-') => -1.0,
            Some(_) => return unreadable(part, "scales the sum, and nothing in a file is computed; write the result"),
        };
        let mut keeps_the_earlier = part.operator.is_some() || weights.is_empty();
        for summand in summands(&part.value, vocabulary) {
            match summand {
                Summand::Constant => {}
                Summand::Plain(name, 1.0) if name == part.variable && part.operator.is_none() => {
                    keeps_the_earlier = true
                }
                Summand::Weighted(name, weight) | Summand::Plain(name, weight) => weights.push((name, sign * weight)),
                Summand::Other(text) => {
                    return malformed(message!(
                        "line {}: the sum's term {} is not a number times a name; write it so, with {} for a formula",
                        part.line,
                        quote(&text),
                        flag("define")
                    ));
                }
            }
        }
        if !keeps_the_earlier {
            return unreadable(part, "starts the sum again; keep only one");
        }
    }
    Ok(weights)
}

fn unreadable<T>(statement: &Statement, problem: impl Into<Message>) -> Result<T, Error> {
    let problem = problem.into();
    malformed(message!("line {}: {} {}", statement.line, quote(&statement.value), problem))
}

/// Adds the statements of the block that starts at byte `block`, and of the blocks in it.
fn add_statements(text: &str, tokens: &[Token], block: usize, statements: &mut Vec<Statement>) {
    let tokens: Vec<&Token> = tokens.iter().filter(|token| token.kind != Kind::Separator('\t')).collect();
    let mut words: Vec<&Token> = Vec::new();
    for (at, &token) in tokens.iter().enumerate() {
        let goes_on = || {
            let is_an_operator = |word: &str| word.ends_with(['+', '-', '*', '/', '\\']);
            let starts_a_term = |next: &&Token| next.word().is_some_and(|word| word.starts_with(['+', '-', '*', '/']));
            words.last().is_some_and(|last| is_an_operator(last.text)) || tokens.get(at + 1).is_some_and(starts_a_term)
        };
        match &token.kind {
            Kind::Separator('\n') if goes_on() => {}
            Kind::Separator('\n' | ';') => statements.extend(statement(text, &std::mem::take(&mut words), block)),
            Kind::Group('{', inside) => {
                words.clear();
                add_statements(text, inside, token.start, statements);
            }
            _ => words.push(token),
        }
    }
    statements.extend(statement(text, &words, block));
}

fn statement(text: &str, tokens: &[&Token], block: usize) -> Option<Statement> {
    let first = tokens.first()?;
    let start = tokens.iter().rposition(|token| token.is_assign() || token.text == "return");
    let (lead, value) = tokens.split_at(start.map_or(0, |at| at + 1));
    let target = match lead.iter().rposition(|token| token.kind == Kind::Assign('=')) {
        // A type may stand between the name and the `=`.
        Some(at) if at + 1 == lead.len() => match &lead[..at] {
            [.., name, colon, _] if colon.is_assign() => name.text.to_owned(),
            [.., name, operator] if operator.text.len() == 1 && operator.is_operator() => {
                [name.text, operator.text].concat()
            }
            other => other.last()?.text.to_owned(),
        },
        _ => String::new(),
    };
    let name = target.trim_end_matches(['+', '-', '*', '/', '%']);
    let before = text[..first.start].chars().rev().take(LONGEST_LINE).take_while(|&letter| letter != '\n');
    let indent = before.fold(0, |spaces, letter| if letter.is_whitespace() { spaces + 1 } else { 0 });
    let is_controlled = lead.iter().any(|token| CONTROL.contains(&token.text));
    Some(Statement {
        variable: last_of_path(name).to_owned(),
        operator: target[name.len()..].chars().next(),
        value: without_comments(value.iter().copied()),
        line: first.line,
        place: (!is_controlled).then_some((block, indent)),
    })
}

/// The tokens as they are written, on one line.
fn without_comments<'t>(tokens: impl Iterator<Item = &'t Token<'t>>) -> String {
    let mut text = String::new();
    let mut end = None;
    for token in tokens.filter(|token| token.kind != Kind::Separator('\n') && token.text != "\\") {
        text.extend(end.is_some_and(|end| end < token.start).then_some(' '));
        match &token.kind {
            Kind::Group('(', inside) => text.extend(["(", &without_comments(inside.iter()), ")"]),
            _ => text.push_str(token.text),
        }
        end = Some(token.end());
    }
    text
}
