//! The lines that a game's host sends to a bot.

use std::io::{self, BufRead, Read};

use linesmith_formats::decode;
use linesmith_lab::Failure;

/// A whole position takes about 2,500 bytes.
pub const LONGEST_LINE: u64 = 1 << 20;

/// Hands each line of standard input to `hear`, until that ends or `hear` gives false. `None` stands for a line that
/// was too long to read.
pub fn listen(mut hear: impl FnMut(Option<&str>) -> Result<bool, Failure>) -> Result<(), Failure> {
    let unreadable = |error| Failure::system(format!("cannot read standard input: {error}"));
    let mut input = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(unreadable)?;
        let is_whole = (length as u64) < LONGEST_LINE || line.ends_with(b"\n");
        if !is_whole {
            input.skip_until(b'\n').map_err(unreadable)?;
        }
        if length == 0 || !hear(is_whole.then(|| decode(&line)).as_deref())? {
            return Ok(());
        }
    }
}
