//! A formula of the grammar, and its text.

use std::fmt;

use linesmith_features::Feature;

use super::grammar::{Kind, Part, RULES, Rule, parts};

/// A formula, or a part of one.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Tree {
    /// One of the catalogue's.
    Feature(Feature),
    Constant(u8),
    /// An index into the grammar's rules, and that rule's operands.
    Node(usize, Vec<Tree>),
}

impl Tree {
    pub(super) fn rule(&self) -> Option<&'static Rule> {
        if let Self::Node(rule, _) = self { Some(&RULES[*rule]) } else { None }
    }

    pub(super) fn kind(&self) -> Kind {
        match self {
            Self::Feature(_) => Kind::Number,
            Self::Constant(_) => Kind::Constant,
            Self::Node(rule, _) => RULES[*rule].kind,
        }
    }

    pub(super) fn operands(&self) -> &[Self] {
        if let Self::Node(_, operands) = self { operands } else { &[] }
    }

    /// Itself, and then all the parts of each operand in turn.
    pub(super) fn subtrees(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.operands().iter().flat_map(Self::subtrees)).collect()
    }

    /// How often it names a feature.
    pub(crate) fn features(&self) -> usize {
        self.subtrees().into_iter().filter(|part| matches!(part, Self::Feature(_))).count()
    }

    /// Whether it has a number that is the same on every board, such as `sum(x)`.
    pub(crate) fn has_a_constant_part(&self) -> bool {
        const OF_THE_BOARD: [&str; 6] = ["h", "hole", "filled", "empty", "piece", "top_hole_height"];
        let reads_the_board = |part: &&Self| match part {
            Self::Feature(_) => true,
            Self::Constant(_) => false,
            Self::Node(rule, _) => {
                let mut words = RULES[*rule].formula.split(|letter: char| !letter.is_alphabetic() && letter != '_');
                words.any(|word| OF_THE_BOARD.contains(&word))
            }
        };
        self.subtrees().iter().any(|part| part.kind() == Kind::Number && !part.subtrees().iter().any(reads_the_board))
    }

    /// The same with `new` in place of the subtree with this index.
    pub(super) fn replacing(&self, index: usize, new: Self) -> Self {
        let (Self::Node(rule, operands), Some(mut index)) = (self, index.checked_sub(1)) else { return new };
        let mut operands = operands.clone();
        for operand in &mut operands {
            let size = operand.subtrees().len();
            if index < size {
                *operand = operand.replacing(index, new);
                break;
            }
            index -= size;
        }
        Self::Node(*rule, operands)
    }

    /// The name of the term that it is, if that is a feature or a product of two. Those need no formula.
    pub(crate) fn built_in_name(&self) -> Option<String> {
        match (self, self.rule().map(|rule| rule.formula), self.operands()) {
            (Self::Feature(feature), ..) => Some(feature.to_string()),
            (_, Some("{0} * {1}"), [Self::Feature(first), Self::Feature(second)]) => Some(format!("{first}*{second}")),
            (_, Some("{0} ** 2"), [Self::Feature(feature)]) => Some(format!("{feature}*{feature}")),
            _ => None,
        }
    }
}

/// How tightly an operator binds, loosest first. Anything else binds more tightly than them all.
fn level(word: &str) -> Option<u8> {
    Some(match word {
        "or" => 0,
        "and" => 1,
        "not" => 2,
        "<" | "<=" | ">" | ">=" | "==" | "!=" => 3,
        "+" | "-" => 4,
        "*" | "/" | "%" => 5,
        "**" => 6,
        _ => return None,
    })
}

/// The level of the loosest operator in `text` that is outside all brackets.
fn loosest(text: &str) -> Option<u8> {
    let mut depth = 0;
    let outside = |word: &str| {
        depth += word.matches('(').count();
        depth -= word.matches(')').count();
        level(word).filter(|_| depth == 0)
    };
    text.split(' ').filter_map(outside).min()
}

/// Whether `operand` needs brackets between these two stretches of a rule's formula.
fn needs_brackets(before: &str, operand: &str, after: &str) -> bool {
    let Some(own) = loosest(operand) else { return false };
    let left = before.strip_suffix(' ').and_then(|before| before.rsplit([' ', '(']).next());
    let right = after.strip_prefix(' ').and_then(|after| after.split(' ').next());
    // People should not have to know that `and` binds more tightly than `or`, or how a comparison chains.
    let is_clear = |word: &str, may_repeat: &[&str]| match level(word) {
        Some(theirs) if theirs == own => may_repeat.contains(&word),
        Some(theirs) => theirs < own && (word, Some(own)) != ("or", level("and")),
        None => true,
    };
    !(left.is_none_or(|word| is_clear(word, &["and", "or"]))
        && right.is_none_or(|word| is_clear(word, &["and", "or", "+", "-", "*", "/"])))
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rule, operands) = match self {
            Self::Feature(feature) => return write!(f, "{feature}"),
            Self::Constant(number) => return write!(f, "{number}"),
            Self::Node(rule, operands) => (&RULES[*rule], operands),
        };
        let parts = parts(rule.formula);
        let text_at = |place: usize| if let Part::Text(text) = parts[place] { text } else { "" };
        for (place, &part) in parts.iter().enumerate() {
            match part {
                Part::Text(text) => f.write_str(text)?,
                Part::Operand { index, .. } => match operands[index].to_string() {
                    text if needs_brackets(text_at(place - 1), &text, text_at(place + 1)) => write!(f, "({text})")?,
                    text => f.write_str(&text)?,
                },
            }
        }
        Ok(())
    }
}
