//! A record's text.

use std::{fmt, str::FromStr};

use linesmith_settings::words::quote;

use crate::rules::Step;

/// The most steps that one piece may be given.
pub(crate) const MAX_STEPS: u32 = 100;

/// A valid record: each piece's moves. Parse one from text such as `N,R3,D19,N,C1,D18`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    /// For each piece, its steps with their counts.
    pub(crate) pieces: Vec<Vec<(Step, u8)>>,
}

/// The first token that makes a record invalid.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("token {position} (line {line}), {}: {problem}", quote(token))]
#[non_exhaustive]
pub struct InvalidRecord {
    /// Its place among the tokens, from 1.
    pub position: usize,
    /// Its line, from 1.
    pub line: usize,
    /// Its text.
    pub token: String,
    problem: &'static str,
}

impl FromStr for Record {
    type Err = InvalidRecord;

    fn from_str(source: &str) -> Result<Self, InvalidRecord> {
        const SPACE: [char; 4] = [' ', '\t', '\r', '\n'];
        let source = source.strip_prefix('\u{feff}').unwrap_or(source);
        let mut pieces: Vec<Vec<(Step, u8)>> = Vec::new();
        let mut steps = 0;
        let mut line = 1;
        let mut tokens = (1..).zip(source.split(',')).peekable();
        while let Some((position, padded)) = tokens.next() {
            let token = padded.trim_matches(SPACE);
            let token_line =
                line + padded[..padded.len() - padded.trim_start_matches(SPACE).len()].matches('\n').count();
            line += padded.matches('\n').count();
            let fail = |problem| Err(InvalidRecord { position, line: token_line, token: token.to_owned(), problem });
            let is_last = tokens.peek().is_none();
            if token == "N" {
                match pieces.last() {
                    Some(moves) if moves.is_empty() => {
                        return fail("the piece before it has no moves; give each piece 1 to 100 steps");
                    }
                    None if is_last => return fail("the only piece has no moves; give it 1 to 100 steps"),
                    _ if is_last => {}
                    _ => pieces.push(Vec::new()),
                }
                steps = 0;
                continue;
            }
            let Some(moves) = pieces.last_mut() else { return fail("a record starts with N") };
            let step = Step::ALL.into_iter().find_map(|step| Some((step, token.strip_prefix(step.letter())?)));
            let Some((step, digits)) =
                step.filter(|(_, digits)| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
            else {
                return fail("a token is N, or one of L, R, D and C with a count, as in D19");
            };
            let count = digits.parse().unwrap_or(u8::MAX);
            steps += u32::from(count);
            match (count, steps) {
                (0, _) => return fail("a count is at least 1"),
                (_, ..=MAX_STEPS) => moves.push((step, count)),
                _ => return fail("it takes its piece past the limit of 100 steps"),
            }
        }
        Ok(Self { pieces })
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, moves) in self.pieces.iter().enumerate() {
            f.write_str(if index == 0 { "N" } else { ",N" })?;
            moves.iter().try_for_each(|(step, count)| write!(f, ",{}{count}", step.letter()))?;
        }
        Ok(())
    }
}
