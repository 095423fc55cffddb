//! Reading text as people save it.

use std::{fs::File, io::Read, path::Path};

use crate::error::{Error, MAX_FILE_BYTES};

/// Reads a text file of at most 16 MiB.
pub fn read_text(path: &Path) -> Result<String, Error> {
    Ok(decode(&read_bytes(path)?))
}

/// The same without decoding it.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(Error::Unreadable)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::TooLarge);
    }
    Ok(bytes)
}

/// Decodes UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, and else Latin-1.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    let utf32 = |unit: fn([u8; 4]) -> u32| -> String {
        bytes.as_chunks().0.iter().map(|&quad| char::from_u32(unit(quad)).unwrap_or('\u{fffd}')).collect()
    };
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] => utf32(u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] => utf32(u32::from_be_bytes),
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(u16::from_be_bytes),
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => bytes.iter().map(|&byte| char::from(byte)).collect(),
        },
    };
    // DOS editors end a file with Ctrl-Z.
    text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Undoes a word processor's curly quotes, minus signs and no-break spaces.
pub fn plain_punctuation(text: &str) -> String {
    text.replace(['“', '”'], "\"").replace('−', "-").replace('\u{a0}', " ")
}
