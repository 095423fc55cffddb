//! The lines that a game's host sends to a bot.

use std::io::{self, BufRead, Read};

use linesmith_formats::decode;
use linesmith_lab::Failure;

/// A whole position takes about 2,500 bytes.
const LONGEST_LINE: u64 = 1 << 20;

/// Hands each line of standard input that is not blank to `hear`, with its number, until the input ends or `hear`
/// gives false. In place of a line that was too long to read it gets the reason.
pub fn listen(mut hear: impl FnMut(u64, Result<&str, String>) -> Result<bool, Failure>) -> Result<(), Failure> {
    let unreadable = |error| Failure::system(format!("cannot read standard input: {error}"));
    let mut input = io::stdin().lock();
    for number in 1.. {
        let mut line = Vec::new();
        let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(unreadable)?;
        let is_whole = (length as u64) < LONGEST_LINE || line.ends_with(b"\n");
        if !is_whole {
            input.skip_until(b'\n').map_err(unreadable)?;
        }
        let text = decode(&line);
        let heard = if is_whole { Ok(&*text) } else { Err(format!("it is longer than {LONGEST_LINE} bytes")) };
        let is_blank = is_whole && text.trim().is_empty();
        if length == 0 || !(is_blank || hear(number, heard)?) {
            break;
        }
    }
    Ok(())
}
