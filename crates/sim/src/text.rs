//! Reading text as people save it. Shared by linesmith's crates; not part of the stable interface.

use std::{fs::File, io::Read, path::Path};

use crate::Error;

/// The largest text file that is read, in bytes.
pub const MAX_FILE_BYTES: u64 = 16 << 20;

/// Reads a text file of at most [`MAX_FILE_BYTES`]. The error does not repeat the path.
pub fn read(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::File(format!("cannot be read: {error}; check the path")))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(Error::File(format!("is larger than the limit of {limit} MiB; check that it is the right file")));
    }
    Ok(decode(&bytes))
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

/// The lines of `text`, numbered from 1.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines())
}

/// A name without case or separators, so that `Landing Height` equals `landing_height`.
pub fn squash(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// User input fit for a message: quoted, escaped and cut short.
pub fn quote(text: &str) -> String {
    let shown: String = text.chars().take(60).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "…" } else { "" })
}

/// The choice that `name` is most likely a misspelling of.
pub fn nearest<S: AsRef<str>>(name: &str, choices: impl IntoIterator<Item = S>) -> Option<S> {
    let name: String = squash(name).chars().take(60).collect();
    let scored = choices.into_iter().map(|choice| (strsim::jaro_winkler(&name, &squash(choice.as_ref())), choice));
    scored.filter(|(likeness, _)| *likeness > 0.8).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| choice)
}

/// Implements `Serialize` and `Deserialize` through `Display` and `FromStr`.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_as_text {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Defines an enum whose variants users pick by name, in any case and with any separators.
#[doc(hidden)]
#[macro_export]
macro_rules! choice {
    ($(#[$doc:meta])* $vis:vis enum $name:ident as $what:literal {
        $($(#[$variant_doc:meta])* $variant:ident = $text:literal $(| $alias:literal)*,)+
    }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[non_exhaustive]
        $vis enum $name {
            $($(#[$variant_doc])* $variant,)+
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $text,)+ })
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(text: &str) -> Result<Self, $crate::Error> {
                use $crate::text::{quote, squash};
                $(if [$text $(, $alias)*].iter().any(|name| squash(name) == squash(text)) {
                    return Ok(Self::$variant);
                })+
                let names = [$($text),+].join(", ");
                Err($crate::Error::Rule(format!("unknown {} {}; use one of: {names}", $what, quote(text))))
            }
        }

        $crate::serde_as_text!($name);
    };
}
