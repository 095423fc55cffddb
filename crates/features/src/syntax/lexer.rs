//! A formula's text as tokens.

use linesmith_settings::words::quote;
use linesmith_settings::{flag, message};

use super::problem::{MAX_LENGTH, Problem, refuse};

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Token {
    Number(f64),
    Name(String),
    /// An operator, a bracket, a comma, or one of the words `and`, `or` and `not`.
    Symbol(&'static str),
    End,
}

/// What other languages write, each with what to write here. These are tried before the symbols.
const FOREIGN: &[(&str, &str)] = &[
    ("===", "write =="),
    ("!==", "write !="),
    ("<>", "write !="),
    ("=<", "write <="),
    ("=>", "write >="),
    ("<<", "multiply by a power of two, as in a * 2 ** b"),
    (">>", "divide by a power of two, as in a // 2 ** b"),
];
/// Longest first.
const SYMBOLS: &[&str] =
    &["**", "//", "<=", ">=", "==", "!=", "+", "-", "*", "/", "%", "<", ">", "(", ")", "[", "]", ","];
const WORDS: &[&str] = &["and", "or", "not"];
/// Characters that start no token, each with what to write instead.
const STRAY: &[(&str, &str)] = &[
    ("^", "write ** for a power"),
    ("&", "write and"),
    ("|", "write or, or abs(a) for a magnitude"),
    ("!~", "write not"),
    ("=", "write == to compare"),
    ("?", "write where(condition, a, b)"),
    (":", "there are no slices, so pick elements by a condition, as in sum(h * (x < 3))"),
    (".", "there are no modules or methods, so write the function alone, as in sum(h)"),
    ("×·", "write *"),
    ("−–—", "write a plain -"),
    ("²", "write ** 2"),
    ("{}", "use round brackets"),
    ("'\"", "leave the quotes out; cmd.exe takes only double quotes, around the whole NAME=FORMULA"),
];

/// What to say of `, name =`.
const NO_AXIS: &str = "there is no axis; write column_sum(v) or row_sum(v)";

/// Each token with the character that it starts at, from 0. The last is [`Token::End`].
pub(super) fn tokens(text: &str) -> Result<Vec<(usize, Token)>, Problem> {
    let letters: Vec<char> = text.chars().take(MAX_LENGTH + 1).collect();
    if letters.len() > MAX_LENGTH {
        let fix = "define its parts as features of their own";
        return refuse(MAX_LENGTH, format!("it is longer than the limit of {MAX_LENGTH} characters; {fix}"));
    }
    let mut tokens = Vec::new();
    let mut at = 0;
    while at < letters.len() {
        if letters[at].is_whitespace() {
            at += 1;
            continue;
        }
        if let ([.., (_, Token::Symbol(",")), (_, Token::Name(name))], ['=', next, ..]) = (&tokens[..], &letters[at..])
            && *next != '='
        {
            let one_at_a_time = message!(
                "arguments have no names, and each formula takes a {} of its own; write == to compare",
                flag("define")
            );
            return refuse(at, if name == "axis" { NO_AXIS.into() } else { one_at_a_time });
        }
        let (length, token) = first_token(&letters[at..]).or_else(|message| refuse(at, message))?;
        tokens.push((at, token));
        at += length;
    }
    tokens.push((at, Token::End));
    Ok(tokens)
}

/// The token that `rest` starts with, and its length.
fn first_token(rest: &[char]) -> Result<(usize, Token), String> {
    let starts_with = |symbol: &str| rest.iter().take(symbol.len()).copied().eq(symbol.chars());
    let first = rest[0];
    if first.is_ascii_digit() || (first == '.' && rest.get(1).is_some_and(char::is_ascii_digit)) {
        return number(rest);
    }
    if is_in_a_name(first) {
        let name: String = rest.iter().take_while(|&&letter| is_in_a_name(letter)).collect();
        let word = WORDS.iter().find(|&&word| word == name);
        return Ok((name.len(), word.map_or(Token::Name(name), |word| Token::Symbol(word))));
    }
    if let Some((symbol, fix)) = FOREIGN.iter().find(|(symbol, _)| starts_with(symbol)) {
        return Err(format!("{} is no operator here; {fix}", quote(symbol)));
    }
    if let Some(symbol) = SYMBOLS.iter().find(|symbol| starts_with(symbol)) {
        return Ok((symbol.len(), Token::Symbol(symbol)));
    }
    let fix = STRAY.iter().find(|(strays, _)| strays.contains(first)).map_or("take it out", |(_, fix)| fix);
    Err(format!("{} has no meaning here; {fix}", quote(&first.to_string())))
}

fn is_in_a_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

fn number(rest: &[char]) -> Result<(usize, Token), String> {
    let is_sign_of_exponent = |index: usize| matches!(rest[index - 1..=index], ['e' | 'E', '+' | '-']);
    let continues = |&index: &usize| is_in_a_name(rest[index]) || rest[index] == '.' || is_sign_of_exponent(index);
    let length = 1 + (1..rest.len()).take_while(continues).count();
    let text: String = rest[..length].iter().collect();
    match text.replace('_', "").parse::<f64>() {
        Ok(number) if number.is_finite() => Ok((length, Token::Number(number))),
        Ok(_) => Err(format!("{} is too large; stay below 1e308", quote(&text))),
        Err(_) => Err(format!("{} is no number; write one such as 2.5, and a product with *", quote(&text))),
    }
}
