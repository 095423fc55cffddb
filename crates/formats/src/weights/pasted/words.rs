//! What single tokens, and short runs of them, mean: names and numbers.

use super::token::{Kind, Token};
use crate::tree::{Node, Unread};
use crate::weights::vocabulary::Vocabulary;
use crate::written_number::{self as number, Problem};

/// Words that declare a name, and are no part of it.
const DECLARING: [&str; 17] = [
    "const",
    "constexpr",
    "let",
    "var",
    "val",
    "mut",
    "auto",
    "local",
    "my",
    "static",
    "final",
    "readonly",
    "public",
    "private",
    "protected",
    "pub",
    "export",
];
const BULLETS: [&str; 4] = ["-", "*", "•", ">"];
/// Types of one number, without case or a size in bits.
const NUMBER_TYPES: [&str; 9] = ["float", "double", "f", "int", "i", "long", "number", "decimal", "real"];
/// The name of a call that only holds its arguments has one of these in it.
const HOLDERS: &str =
    "array list vec tensor tuple matrix dict map weight double float seq genes genome chromosome param coef";
/// The name of a call that changes its arguments has one of these in it, even if it speaks of weights.
const CHANGERS: &str = "neg invert flip scale mutat cross perturb random noise abs clip round";
/// What may follow a list without changing its numbers.
const UNWRAPPINGS: [&str; 7] = ["?", ".unwrap()", ".into()", ".to_vec()", ".clone()", ".copy()", ".tolist()"];

/// The text, and what is known of its words and numbers.
pub(super) struct Source<'a> {
    pub(super) text: &'a str,
    pub(super) vocabulary: &'a Vocabulary<'a>,
    /// Whether its numbers have decimal commas.
    pub(super) has_decimal_commas: bool,
}

impl<'a> Source<'a> {
    /// The tokens as they are written.
    pub(super) fn written(&self, tokens: &[Token]) -> &'a str {
        tokens.first().zip(tokens.last()).map_or("", |(first, last)| &self.text[first.start..last.end()])
    }

    /// The same, but for the quotes of a lone quotation.
    pub(super) fn unquoted(&self, tokens: &[Token<'a>]) -> &'a str {
        match tokens {
            [only] => only.quoted().unwrap_or(only.text).trim(),
            _ => self.written(tokens),
        }
    }

    /// Tokens that stand where a value should, and are none.
    pub(super) fn unread(&self, tokens: &[Token], line: usize, is_arithmetic: bool) -> Node {
        Node::Unread(Box::new(Unread { text: self.written(tokens).to_owned(), line, is_arithmetic }))
    }

    /// The number that a token is, or is meant for.
    pub(super) fn number(&self, token: &Token) -> Option<Node> {
        let text = token.word().or(token.quoted())?;
        let unread = |is_arithmetic| self.unread(std::slice::from_ref(token), token.line, is_arithmetic);
        match number::parse(text, self.has_decimal_commas) {
            Ok(number) => Some(Node::Number(number)),
            Err(Problem::Ambiguous) => Some(unread(true)),
            Err(_) if token.is_numeric() => Some(unread(text.chars().skip(1).any(|letter| "*/+-^,".contains(letter)))),
            Err(_) => None,
        }
    }

    /// The name that these tokens give: `holes` for `const double holes`, `self.holes` and `weights["holes"]`.
    pub(super) fn name(&self, tokens: &[Token<'a>]) -> &'a str {
        if let Some(quoted) = tokens.iter().find_map(sole_quotation) {
            return quoted;
        }
        let is_a_prefix =
            |token: &Token| token.word().is_none_or(|word| BULLETS.contains(&word) || number::is_date(word));
        let tokens = &tokens[tokens.iter().take_while(|token| is_a_prefix(token)).count()..];
        let written = self.written(tokens);
        if self.vocabulary.is_feature(written) {
            return written;
        }
        match tokens {
            [.., word, index @ Token { kind: Kind::Group('[', inside), .. }] if word.touches(index) => {
                match &inside[..] {
                    [key] if !key.is_numeric() => last_of_path(key.text),
                    _ => self.written(&tokens[tokens.len() - 2..]),
                }
            }
            [only] => last_of_path(only.text),
            [name @ .., verb] if verb.text == "is" => self.written(name),
            [first, .., last] if DECLARING.contains(&first.text) || is_number_type(first.text) => {
                last_of_path(last.text)
            }
            _ => written,
        }
    }
}

/// The text of a quotation, bare or alone in brackets.
fn sole_quotation<'a>(token: &Token<'a>) -> Option<&'a str> {
    match &token.kind {
        Kind::Group(_, inside) if inside.len() == 1 => inside[0].quoted(),
        _ => token.quoted(),
    }
}

/// `holes`, of `self.holes`, `this->holes` or `Feature::holes`. A word that computes stays whole.
pub(super) fn last_of_path(word: &str) -> &str {
    if word.starts_with('-') || word.contains(['*', '/', '+', '^']) {
        return word;
    }
    word.rsplit(['.', ':', '>']).find(|part| !part.is_empty()).unwrap_or(word)
}

/// Whether this names a type of one number, as `double` and `np.float64` do.
pub(super) fn is_number_type(word: &str) -> bool {
    let name = last_of_path(word).trim_end_matches(|letter: char| letter.is_ascii_digit());
    NUMBER_TYPES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Whether this names a type of whole numbers, and the value has a fraction for it to lose.
pub(super) fn is_cut_by(word: &str, value: &Node) -> bool {
    let name = last_of_path(word).trim_end_matches(|letter: char| letter.is_ascii_digit());
    ["int", "long"].iter().any(|known| known.eq_ignore_ascii_case(name))
        && matches!(value, Node::Number(number) if number.fract() != 0.0)
}

/// Whether a call of this name gives back its arguments unchanged, as a list or an object.
pub(super) fn only_holds(callee: &str) -> bool {
    let name = last_of_path(callee);
    let is_a_constructor = name.starts_with(char::is_uppercase) || ["new", "of", "from", "c", "&"].contains(&name);
    let has_any = |parts: &str| parts.split(' ').any(|part| name.to_lowercase().contains(part));
    let computes =
        name.starts_with('-') || name.contains(['*', '/', '+', '^']) || (has_any(CHANGERS) && !is_a_constructor);
    !computes && (is_a_constructor || has_any(HOLDERS))
}

/// Whether the code that follows a value leaves its numbers as they are.
pub(super) fn only_unwraps(mut code: &str) -> bool {
    while let Some(rest) = UNWRAPPINGS.iter().find_map(|unwrapping| code.strip_prefix(unwrapping)) {
        code = rest;
    }
    code.is_empty()
}

/// Whether these tokens, between a name's `:` and its `=`, are its type.
pub(super) fn is_a_type(tokens: &[Token]) -> bool {
    let names_a_type = |word: &str| {
        let word = word.to_lowercase();
        let is_generic = word.starts_with('&') || word.contains('<') || word.ends_with("ndarray");
        is_number_type(&word) || is_generic || ["final", "list", "tuple", "dict"].contains(&word.as_str())
    };
    tokens.first().is_some_and(|first| match &first.kind {
        Kind::Group(_, inside) => tokens.len() == 1 && !inside.first().is_some_and(Token::is_numeric),
        _ => first.word().is_some_and(names_a_type),
    })
}

/// Joins the words of a number that has a comma in it, as `-4,5` and `1,300.5` have, unless commas
/// part the line's cells there.
pub(super) fn join_numbers<'a>(source: &'a str, line: Vec<Token<'a>>) -> Vec<Token<'a>> {
    let is_comma = |token: &Token| token.kind == Kind::Separator(',');
    let mut joined: Vec<Token> = Vec::with_capacity(line.len());
    let mut lengths = vec![1; line.len()];
    let mut start = 0;
    while start < line.len() {
        let mut end = start + 1;
        while let [before, comma, after, ..] = &line[end - 1..]
            && is_comma(comma)
            && before.touches(comma)
            && comma.touches(after)
            && after.word().is_some()
        {
            end += 2;
        }
        let is_beside_a_comma = line[..start].last().is_some_and(is_comma) || line.get(end).is_some_and(is_comma);
        let is_the_whole_line = end - start == line.len();
        if !is_beside_a_comma
            && !is_the_whole_line
            && number::has_commas(&source[line[start].start..line[end - 1].end()])
        {
            lengths[start] = end - start;
        }
        start = end;
    }
    let mut tokens = line.into_iter().zip(lengths);
    while let Some((mut token, length)) = tokens.next() {
        if let Some((last, _)) = tokens.by_ref().take(length - 1).last() {
            token.text = &source[token.start..last.end()];
        }
        joined.push(token);
    }
    joined
}
