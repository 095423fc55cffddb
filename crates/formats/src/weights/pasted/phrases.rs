//! Tokens as names and values. A value is a plain number or a bracket; anything that computes is left unread.

use super::parallel::statements;
use super::parts::{Part, entries, gathered};
use super::token::{Kind, Token};
use super::words::{Source, is_a_type, is_cut_by, is_number_type, last_of_path, only_holds, only_unwraps};
use crate::tree::{Node, Unread};

impl<'a> Source<'a> {
    /// The parts of what lies between two separators.
    pub(super) fn cell(&self, tokens: &[Token<'a>]) -> Vec<Part<'a>> {
        let mut assigns = (0..tokens.len()).filter(|&at| tokens[at].is_assign()).peekable();
        let Some(mut assign) = assigns.next() else { return self.phrase(tokens) };
        let (lead, mut name) = self.split_off_name(&tokens[..assign], false);
        let mut parts = self.phrase(lead);
        loop {
            let is_label = tokens[assign].kind == Kind::Assign(':');
            let line = tokens[assign].line;
            let Some(next) = assigns.next() else {
                parts.extend(self.pair(name, &tokens[assign + 1..], line));
                return parts;
            };
            let between = &tokens[assign + 1..next];
            if !(is_label && tokens[next].kind == Kind::Assign('=') && is_a_type(between)) {
                let (value, next_name) = self.split_off_name(between, !is_label);
                // As in `holes = bumpiness = -1`.
                if value.is_empty() && self.vocabulary.is_feature(self.name(name)) {
                    let shown = &tokens[assign + 1..tokens.len().min(next + 2)];
                    parts.push(Part::Pair(self.name(name), self.unread(shown, line, false)));
                } else {
                    parts.extend(self.pair(name, value, line));
                }
                name = next_name;
            }
            assign = next;
        }
    }

    /// Parts what stands before `=` or `:` into the rest and the name at its end.
    fn split_off_name<'t>(&self, tokens: &'t [Token<'a>], has_a_value: bool) -> (&'t [Token<'a>], &'t [Token<'a>]) {
        let is_one_word = matches!(tokens, [only] if !matches!(only.kind, Kind::Group(..)));
        if is_one_word || self.vocabulary.is_feature(self.written(tokens)) {
            return (&[], tokens);
        }
        let is_of_the_name = |at: usize| match &tokens[at].kind {
            Kind::Group('[', inside) => inside.len() <= 1,
            Kind::Word => !tokens[at].is_numeric(),
            _ => false,
        };
        let length = match tokens.last().and_then(Token::quoted) {
            Some(_) => 1,
            None => (usize::from(has_a_value)..tokens.len()).rev().take_while(|&at| is_of_the_name(at)).count(),
        };
        tokens.split_at(tokens.len() - length)
    }

    /// A name with its value, and then the parts of whatever follows that.
    pub(super) fn pair(&self, name: &[Token<'a>], value: &[Token<'a>], line: usize) -> Vec<Part<'a>> {
        let written = self.written(name);
        if let Some(changed) = written.strip_suffix(['+', '-', '*', '/', '%']) {
            let unread = Unread { text: format!("{written}= {}", self.written(value)), line, is_arithmetic: false };
            return vec![Part::Pair(last_of_path(changed.trim()), Node::Unread(Box::new(unread)))];
        }
        let declared = name.iter().rev().nth(1);
        let name = self.name(name);
        let is_a_weight = self.vocabulary.is_telling(name);
        let mut parts = self.phrase(value);
        if let (Some(kind), [Part::Value(number)]) = (declared, &parts[..])
            && is_cut_by(kind.text, number)
        {
            let text = format!("{} {}", kind.text, self.written(value));
            return vec![Part::Pair(name, Node::Unread(Box::new(Unread { text, line, is_arithmetic: true })))];
        }
        // As in `new double[] {1, 2}`.
        if matches!(parts[..], [Part::Name(_), Part::Value(Node::List(_) | Node::Map(_)), ..]) {
            parts.remove(0);
        }
        if matches!(parts[..], [Part::Name(_), Part::Value(Node::Unread(ref rest))] if rest.is_arithmetic) {
            return vec![Part::Pair(name, self.unread(value, line, true))];
        }
        let only_words_follow = parts.iter().skip(1).all(|part| matches!(part, Part::Name(_)));
        match parts.first_mut() {
            Some(Part::Value(node)) if !is_a_weight => {
                parts[0] = Part::Pair(name, std::mem::replace(node, Node::Null));
                parts
            }
            Some(Part::Value(node)) if only_words_follow => vec![Part::Pair(name, std::mem::replace(node, Node::Null))],
            // A label, as in `Best: score 140`.
            Some(_) if !is_a_weight && !only_words_follow => parts,
            Some(Part::Pair(..)) if !is_a_weight => vec![Part::Pair(name, Node::Map(entries(parts, self.vocabulary)))],
            None if !self.vocabulary.is_feature(name) => Vec::new(),
            _ => vec![Part::Pair(name, self.constant(value, line))],
        }
    }

    /// A value that is neither a number nor a bracket.
    fn constant(&self, tokens: &[Token<'a>], line: usize) -> Node {
        match tokens {
            [only] if only.kind == Kind::Quoted => Node::Text(self.unquoted(tokens).to_owned()),
            [only] if ["null", "None", "nil"].contains(&only.text) => Node::Null,
            _ => self.unread(tokens, line, false),
        }
    }

    /// The names and values in tokens that hold no `=`, `:` or separator.
    pub(super) fn phrase(&self, tokens: &[Token<'a>]) -> Vec<Part<'a>> {
        let mut parts = Vec::new();
        let mut name_start = 0;
        let mut at = 0;
        while at < tokens.len() {
            let Some((part, length)) = self.value(tokens, at) else {
                at += 1;
                continue;
            };
            let name = &tokens[name_start..at];
            let operators = name.iter().rev().take_while(|token| is_operator_only(token)).count();
            let is_a_cast = matches!(name, [Token { kind: Kind::Group('(', inside), .. }] if inside.len() == 1 && is_number_type(inside[0].text));
            if name.len() > operators && !is_a_cast {
                parts.push(Part::Name(self.name(&name[..name.len() - operators])));
            }
            let last = &tokens[at + length - 1];
            if is_a_cast
                && matches!(&part, Part::Value(number) if is_cut_by(name[0].text.trim_matches(['(', ')']), number))
            {
                parts.push(Part::Value(self.unread(&tokens[name_start..], last.line, true)));
                return parts;
            }
            let goes_on =
                |next: &Token| next.is_operator() || (last.touches(next) && matches!(next.kind, Kind::Group(..)));
            if operators == 0 && only_unwraps(self.written(&tokens[at + length..])) {
                parts.push(part);
                return parts;
            }
            if operators > 0 || tokens.get(at + length).is_some_and(goes_on) {
                let unread = self.unread(&tokens[at - operators..], last.line, true);
                let is_a_list = matches!(part, Part::Value(Node::List(_) | Node::Map(_)));
                parts.push(Part::Value(if is_a_list { Node::List(vec![unread]) } else { unread }));
                return parts;
            }
            parts.push(part);
            at += length;
            name_start = at;
        }
        if name_start < tokens.len() {
            parts.push(Part::Name(self.name(&tokens[name_start..])));
        }
        parts
    }

    /// The value that starts at this token, and how many tokens it has.
    fn value(&self, tokens: &[Token<'a>], at: usize) -> Option<(Part<'a>, usize)> {
        let is_called = at > 0 && tokens[at - 1].word().is_some() && tokens[at - 1].touches(&tokens[at]);
        match &tokens[at..] {
            [sign, digits, ..] if at == 0 && ["-", "–", "+"].contains(&sign.text) && digits.is_numeric() => {
                let is_unsigned = digits.text.starts_with(|first: char| first.is_ascii_digit() || first == '.');
                let Node::Number(size) = self.number(digits).filter(|_| is_unsigned)? else { return None };
                Some((Part::Value(Node::Number(if sign.text == "+" { size } else { -size })), 2))
            }
            [callee, group @ Token { kind: Kind::Group(..), .. }, ..]
                if callee.touches(group) && callee.word().is_some() && !callee.is_numeric() =>
            {
                Some((self.call(&tokens[at..at + 2])?, 2))
            }
            [Token { kind: Kind::Group(..), .. }, ..] if is_called => None,
            [group @ Token { kind: Kind::Group(bracket, inside), .. }, ..] => match self.group(group)? {
                // In a spreadsheet `(4)` is negative.
                Part::Value(Node::List(items)) if *bracket == '(' && inside.len() == 1 && inside[0].is_numeric() => {
                    let is_negative = matches!(items[..], [Node::Number(number)] if number < 0.0);
                    let unread = || self.unread(&tokens[at..=at], group.line, false);
                    Some((Part::Value(items.into_iter().find(|_| is_negative).unwrap_or_else(unread)), 1))
                }
                part => Some((part, 1)),
            },
            [token, ..] => {
                // A table may hold a whole list in one cell.
                let list = || Node::from_json(token.quoted().filter(|text| text.starts_with('['))?).ok();
                Some((Part::Value(self.number(token).or_else(list)?), 1))
            }
            [] => None,
        }
    }

    /// A word and the bracket that touches it.
    fn call(&self, tokens: &[Token<'a>]) -> Option<Part<'a>> {
        let [callee, group @ Token { kind: Kind::Group(bracket, inside), .. }] = tokens else { return None };
        let unread = || self.unread(tokens, callee.line, true);
        let name = last_of_path(callee.text);
        match self.group(group)? {
            Part::Value(Node::List(mut items)) if matches!(items[..], [Node::Number(_)]) => match bracket {
                '(' if is_cut_by(name, &items[0]) => Some(Part::Value(unread())),
                '(' if is_number_type(name) || ["array", "tensor", "valueOf"].contains(&name) => {
                    items.pop().map(Part::Value)
                }
                '(' if self.vocabulary.is_telling(name) => Some(Part::Pair(name, items.pop()?)),
                _ => None,
            },
            Part::Value(Node::Map(entries)) if !callee.is_operator() || callee.text.starts_with('.') => {
                // `scale([1, 2], by=3)` computes, but `make_bot(holes=-4)` names its weights.
                let has_a_bare_list =
                    entries.iter().any(|(key, value)| key.is_empty() && matches!(value, Node::List(_)));
                let computes = has_a_bare_list && !only_holds(callee.text);
                Some(Part::Value(if computes { Node::List(vec![unread()]) } else { Node::Map(entries) }))
            }
            // As in `new Bot({holes: -4})`.
            Part::Value(Node::List(items)) if matches!(items[..], [Node::Map(_)]) && !callee.is_operator() => {
                Some(Part::Value(Node::List(items)))
            }
            // A brace after a word fills a variable, as in C++.
            Part::Value(list) if only_holds(callee.text) || *bracket == '{' => Some(Part::Value(list)),
            Part::Value(_) if inside.iter().any(|token| matches!(token.kind, Kind::Group(..))) || *bracket != '(' => {
                Some(Part::Value(Node::List(vec![unread()])))
            }
            // `max(holes, 1)` names no weight, as `put("holes", -4)` and `put(Feature.HOLES, -4)` do.
            pair @ Part::Pair(..) if inside[0].word().is_none_or(|word| word.contains(['.', ':'])) => Some(pair),
            _ => None,
        }
    }

    /// What a bracket holds, unless that is only words.
    fn group(&self, group: &Token<'a>) -> Option<Part<'a>> {
        let Kind::Group(bracket, inside) = &group.kind else { return None };
        let has_commas = inside.iter().any(|token| token.kind == Kind::Separator(','));
        let has_pairs = inside.iter().any(Token::is_assign);
        // `[-w for w in [1, 2]]` computes, and so does `[0.5; 4]`.
        let mut computes = *bracket != '{' && inside.iter().any(|token| token.text == "for");
        computes |= *bracket == '[' && matches!(&inside[..], [_, mark, _] if mark.text == ";");
        let mut parts = Vec::new();
        for statement in statements(inside) {
            if let Some(pairs) = (*bracket == '{').then(|| self.parallel(statement)).flatten() {
                parts.extend(pairs);
                continue;
            }
            for cell in statement.split(Token::is_separator) {
                let cell = self.cell(cell);
                // Where commas part the numbers, `1 -2` is a difference.
                computes |=
                    has_commas && matches!(cell[..], [Part::Value(Node::Number(_)), Part::Value(Node::Number(_)), ..]);
                parts.extend(cell);
            }
        }
        let has_quotes = inside.iter().any(|token| token.kind == Kind::Quoted);
        let part = gathered(parts, has_pairs, has_quotes, self.vocabulary)?;
        let unread = || Part::Value(Node::List(vec![self.unread(std::slice::from_ref(group), group.line, true)]));
        Some(if computes { unread() } else { part })
    }
}

fn is_operator_only(token: &Token) -> bool {
    token.is_operator() && !token.text.contains(char::is_alphanumeric)
}
