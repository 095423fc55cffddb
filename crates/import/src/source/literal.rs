//! The numbers of a source that could be weights, each with what stands around it.

use std::ops::Range;

use super::lexer::{Kind, Token};

/// A number next to one of these is no weight.
const NOT_BESIDE: [&str; 14] = ["<", ">", "<=", ">=", "==", "!=", "**", "^", "%", "<<", ">>", "..", "&", "|"];
/// Nor is an argument of one of these.
const NOT_INSIDE: [&str; 9] = ["range", "xrange", "for", "pow", "round", "randint", "randrange", "uniform", "sleep"];
/// The tokens on each side of a factor that may name what it multiplies.
const REACH: usize = 10;

/// What a number does where it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It is an item of a list or an argument. The list opens at this byte.
    Item(usize),
    /// It is given to a name or a key.
    Named,
    /// It multiplies something.
    Factor,
    /// It is added to something.
    Added,
}

/// A number in a source.
#[derive(Debug, Clone, PartialEq)]
pub struct Literal {
    /// Its line, from 1.
    pub line: usize,
    /// Its value, with the sign that stands before it.
    pub value: f64,
    /// Whether it is written without a point or an exponent.
    pub is_whole: bool,
    /// The name that it is given to, or the names that it multiplies.
    pub name: String,
    pub(super) digits: Range<usize>,
    /// The place of a `+` or a `-` before it, and whether that stands between two terms.
    pub(super) sign: Option<(usize, bool)>,
    pub(super) role: Role,
    /// Its digits from the first that is not 0 to the last.
    pub(super) significant_digits: usize,
    /// A comment at the end of its line.
    pub(super) comment: String,
}

impl Literal {
    /// Its value without the sign.
    pub fn size(&self) -> f64 {
        self.value.abs()
    }

    /// Whether it has so many digits that it equals no other number by chance. A whole number such as 1024 may.
    pub(super) fn is_distinctive(&self) -> bool {
        self.significant_digits >= if self.is_whole { 6 } else { 4 }
    }

    pub(crate) fn start(&self) -> usize {
        self.digits.start
    }
}

struct Reader<'a> {
    code: &'a [u8],
    tokens: Vec<Token>,
}

pub(super) fn literals(code: &[u8], tokens: Vec<Token>) -> Vec<Literal> {
    let (comments, tokens): (Vec<Token>, Vec<Token>) =
        tokens.into_iter().partition(|token| token.kind == Kind::Comment);
    let reader = Reader { code, tokens };
    let mut open: Vec<usize> = Vec::new();
    let mut all = Vec::new();
    for (index, token) in reader.tokens.iter().enumerate() {
        match (token.kind, reader.text(Some(index))) {
            (Kind::Mark, "(" | "[" | "{") => open.push(index),
            (Kind::Mark, ")" | "]" | "}") => _ = open.pop(),
            (Kind::Number, _) => all.extend(reader.literal(index, open.last().copied())),
            _ => {}
        }
    }
    for index in 0..all.len() {
        let line = all[index].line;
        let is_alone = [index.wrapping_sub(1), index + 1]
            .iter()
            .all(|&other| all.get(other).is_none_or(|other| other.line != line));
        if let Some(at) = comments.binary_search_by_key(&line, |comment| comment.line).ok().filter(|_| is_alone) {
            all[index].comment = String::from_utf8_lossy(&code[comments[at].span.clone()]).chars().take(80).collect();
        }
    }
    all
}

impl Reader<'_> {
    fn text(&self, index: Option<usize>) -> &str {
        let bytes = index.and_then(|index| self.tokens.get(index)).map(|token| &self.code[token.span.clone()]);
        bytes.and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default()
    }

    /// Whether a `-` after this token would subtract.
    fn ends_a_value(&self, index: Option<usize>) -> bool {
        let is_a_mark = index.is_none_or(|index| self.tokens[index].kind == Kind::Mark);
        if is_a_mark { [")", "]"].contains(&self.text(index)) } else { !["return", "else"].contains(&self.text(index)) }
    }

    /// The number at `index`, inside the bracket at `bracket`, if it could be a weight.
    fn literal(&self, index: usize, bracket: Option<usize>) -> Option<Literal> {
        let token = &self.tokens[index];
        let text = self.text(Some(index)).replace('_', "");
        let size: f64 = text.parse().ok().filter(|size: &f64| size.is_normal())?;
        let sign = index.checked_sub(1).filter(|&sign| ["+", "-"].contains(&self.text(Some(sign))));
        let before = sign.unwrap_or(index).checked_sub(1);
        let is_defined = self.text(before.and_then(|before| before.checked_sub(1))) == "define";
        let follows_a_number = before.is_some_and(|before| self.tokens[before].kind == Kind::Number);
        let is_between_terms = sign.is_some() && self.ends_a_value(before) && !is_defined && !follows_a_number;
        let (left, right) = (self.text(before), self.text(Some(index + 1)));
        let caller = self.text(bracket.and_then(|bracket| bracket.checked_sub(1)));
        let is_an_index = left == "[" && right == "]" && self.ends_a_value(before?.checked_sub(1));
        let is_in_a_call = self.text(bracket) == "(" && NOT_INSIDE.contains(&caller);
        if is_an_index
            || is_in_a_call
            || ["/", "."].contains(&left)
            || NOT_BESIDE.contains(&left)
            || NOT_BESIDE.contains(&right)
        {
            return None;
        }

        let goes_on =
            self.tokens.get(index + 1).is_some_and(|next| next.line == token.line) && ["+", "-", "/"].contains(&right);
        let (role, name) = if ["*", "*="].contains(&left) || right == "*" {
            (Role::Factor, self.names_of_the_product(index, sign.unwrap_or(index)))
        } else if is_between_terms || ["+=", "-="].contains(&left) || (goes_on && !follows_a_number && !left.is_empty())
        {
            (Role::Added, String::new())
        } else if is_defined || ["=", ":", ":=", "=>", "<-"].contains(&left) {
            (Role::Named, self.name_before(before? + usize::from(is_defined)))
        } else {
            let key = before
                .and_then(|comma| comma.checked_sub(1))
                .filter(|&key| left == "," && self.tokens[key].kind == Kind::Text);
            match key {
                Some(key) => (Role::Named, self.name_before(key + 1)),
                None => (Role::Item(bracket.map_or(0, |bracket| self.tokens[bracket].span.end)), String::new()),
            }
        };
        let mantissa = text.split(['e', 'E']).next().unwrap_or_default().replace('.', "");
        Some(Literal {
            line: token.line,
            value: if self.text(sign) == "-" { -size } else { size },
            is_whole: text.bytes().all(|byte| byte.is_ascii_digit()),
            name,
            digits: token.span.clone(),
            sign: sign.map(|sign| (self.tokens[sign].span.start, is_between_terms)),
            role,
            significant_digits: mantissa.trim_matches('0').len(),
            comment: String::new(),
        })
    }

    fn name_at(&self, index: usize) -> Option<&str> {
        let token = &self.tokens[index];
        let is_a_name = matches!(token.kind, Kind::Word | Kind::Text) && token.span.len() <= 60;
        is_a_name
            .then(|| self.text(Some(index)).trim_matches(['"', '\'']))
            .filter(|name| !name.contains(char::is_control))
    }

    /// The name to the left of the token at `index`, past a type as in `holes: float = 1`.
    fn name_before(&self, index: usize) -> String {
        let is_typed = index >= 3 && self.text(Some(index - 2)) == ":" && self.text(Some(index)) == "=";
        let end = if is_typed { index - 2 } else { index };
        (end.saturating_sub(4)..end).rev().find_map(|index| self.name_at(index)).unwrap_or_default().to_owned()
    }

    /// The names in the term that has the number at `index`, whose sign or itself is at `first`.
    fn names_of_the_product(&self, index: usize, first: usize) -> String {
        let line = self.tokens[index].line;
        let is_within = |&other: &usize| {
            self.tokens[other].line == line
                && !["+", "-", ",", ";", "=", "+=", "-=", "return"].contains(&self.text(Some(other)))
        };
        let has_a_left = self.text(first.checked_sub(1)).starts_with('*');
        let left: Vec<usize> =
            (0..first).rev().take(if has_a_left { REACH } else { 0 }).take_while(is_within).collect();
        let right = (index + 1..self.tokens.len()).take(REACH).take_while(is_within);
        left.into_iter().rev().chain(right).filter_map(|other| self.name_at(other)).collect::<Vec<_>>().join(" ")
    }
}
