//! Reading text as people save it.

use std::{fs::File, io::Read, path::Path};

use crate::error::{Error, MAX_FILE_BYTES};

/// Reads a text file of at most 16 MiB.
pub fn read_text(path: &Path) -> Result<String, Error> {
    Ok(decode(&read_bytes(path)?))
}

/// The same without decoding it.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    read_at_most(path, MAX_FILE_BYTES)
}

/// The bytes of a file that has no more than `most`.
pub fn read_at_most(path: &Path, most: u64) -> Result<Vec<u8>, Error> {
    let file = File::open(path).map_err(Error::Unreadable)?;
    let mut bytes = Vec::new();
    let is_too_long = file.metadata().is_ok_and(|found| found.is_file() && found.len() > most);
    if is_too_long || file.take(most + 1).read_to_end(&mut bytes).map_err(Error::Unreadable)? as u64 > most {
        return Err(Error::TooLarge(most));
    }
    Ok(bytes)
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and ends each line with `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    // DOS editors end a file with Ctrl-Z.
    text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Undoes a word processor's curly quotes, minus signs and no-break spaces.
pub fn plain_punctuation(text: &str) -> String {
    text.replace(['“', '”'], "\"").replace('−', "-").replace('\u{a0}', " ")
}
