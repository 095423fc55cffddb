//! Words for a user, in which each front end names a setting in its own way.

use std::cell::Cell;
use std::fmt::{self, Display};
use std::sync::Arc;

use serde::{Serialize, Serializer};

/// How a front end names a setting.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    /// As a flag: `--tap-hz 12`.
    CommandLine,
    /// As an argument: `tap_hz=12`.
    Python,
    /// As a field of a form: `“tap hz” as 12`.
    Page,
    /// As an option: `tapHz: 12`.
    JavaScript,
}

thread_local! {
    /// serde gives a value no way to learn who asks for it.
    static SERIALIZING: Cell<Voice> = const { Cell::new(Voice::CommandLine) };
}

impl Voice {
    /// Runs `serialize`, during which a [`Message`] is serialized in this voice. It is otherwise the command line's.
    pub fn serializing<T>(self, serialize: impl FnOnce() -> T) -> T {
        let before = SERIALIZING.replace(self);
        let serialized = serialize();
        SERIALIZING.set(before);
        serialized
    }

    /// What it calls the setting with this key.
    pub fn name_of(self, key: &str) -> String {
        match (self, key) {
            (Self::CommandLine, _) => key.replace('_', "-"),
            // Python keeps `from` for itself, and a dict of formulas reads better as a noun.
            (Self::Python, "from") => "start".into(),
            (Self::Python, "define") => "formulas".into(),
            (Self::Python, _) => key.into(),
            (Self::Page, "from") => "start from".into(),
            (Self::Page, _) => key.replace('_', " "),
            (Self::JavaScript, _) => in_camel_case(&Self::Python.name_of(key)),
        }
    }
}

fn in_camel_case(key: &str) -> String {
    let capitalized = |word: &str| word.get(..1).map_or(word.to_owned(), |first| first.to_uppercase() + &word[1..]);
    let mut words = key.split(['_', '-']);
    words.next().into_iter().map(str::to_owned).chain(words.map(capitalized)).collect()
}

/// Text in each [`Voice`]. It is displayed in the command line's. [`message!`](crate::message!) makes one.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Message(Arc<[String; 4]>);

impl Message {
    /// What `words` gives in each voice.
    pub fn of(words: impl Fn(Voice) -> String) -> Self {
        Self(Arc::new([Voice::CommandLine, Voice::Python, Voice::Page, Voice::JavaScript].map(words)))
    }

    /// Words that differ in more than the names of settings. A page has those of the command line.
    pub fn either(for_the_command_line: impl Into<String>, for_a_program: impl Into<String>) -> Self {
        let (typed, called): (String, String) = (for_the_command_line.into(), for_a_program.into());
        Self(Arc::new([typed.clone(), called.clone(), typed, called]))
    }

    /// The parts, with `separator` between them.
    pub fn joined(parts: impl IntoIterator<Item = impl Into<Self>>, separator: &str) -> Self {
        let parts: Vec<Self> = parts.into_iter().map(Into::into).collect();
        Self::of(|voice| parts.iter().map(|part| part.in_voice(voice)).collect::<Vec<_>>().join(separator))
    }

    /// Its text in that voice.
    pub fn in_voice(&self, voice: Voice) -> &str {
        &self.0[voice as usize]
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.in_voice(Voice::CommandLine))
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.in_voice(SERIALIZING.get()))
    }
}

impl<P: Phrase + ?Sized> From<&P> for Message {
    fn from(phrase: &P) -> Self {
        Self::of(|voice| phrase.said_in(voice))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::either(text.clone(), text)
    }
}

/// What can stand in a [`Message`]: another message, which keeps its voices, or plain text or a number.
pub trait Phrase {
    /// Its text in that voice.
    fn said_in(&self, voice: Voice) -> String;
}

impl Phrase for Message {
    fn said_in(&self, voice: Voice) -> String {
        self.in_voice(voice).to_owned()
    }
}

impl<P: Phrase + ?Sized> Phrase for &P {
    fn said_in(&self, voice: Voice) -> String {
        P::said_in(self, voice)
    }
}

macro_rules! same_in_every_voice {
    ($($kind:ty),+) => {$(
        impl Phrase for $kind {
            fn said_in(&self, _: Voice) -> String {
                self.to_string()
            }
        }
    )+};
}

same_in_every_voice!(str, String, std::path::Display<'_>, u32, u64, usize, f64);

/// Like `format!`, for a [`Message`]. What follows the text is a [`Phrase`], and so keeps its voices.
///
/// ```
/// use linesmith_settings::{Voice, flag_with, message};
///
/// let level = 29;
/// let advice = message!("at level {level}, add {}", flag_with("tap_hz", 20));
/// assert_eq!(advice.in_voice(Voice::CommandLine), "at level 29, add --tap-hz 20");
/// assert_eq!(advice.in_voice(Voice::Python), "at level 29, add tap_hz=20");
/// ```
#[macro_export]
macro_rules! message {
    ($text:literal $(, $part:expr)* $(,)?) => {
        $crate::Message::of(|_voice| format!($text $(, $crate::Phrase::said_in(&$part, _voice))*))
    };
}

/// The name of a setting: `--tap-hz`, or `tap_hz=`.
pub fn flag(key: &str) -> Message {
    mention(key, "", "", "")
}

/// A setting with a value: `--game nes`, or `game="nes"`.
pub fn flag_with(key: &str, value: impl Display) -> Message {
    mention(key, &format!(" {value}"), &in_python(&value.to_string()), &format!(" as {value}"))
}

/// A switch that is on: `--hold`, or `hold=True`.
pub fn switch(key: &str) -> Message {
    mention(key, "", "True", "")
}

/// A switch with a value: `--hold=false`, or `hold=False`.
pub fn switch_with(key: &str, value: impl Display) -> Message {
    mention(key, &format!("={value}"), &in_python(&value.to_string()), &format!(" as {value}"))
}

fn mention(key: &str, after_the_flag: &str, argument: &str, after_the_field: &str) -> Message {
    Message::of(|voice| match (voice, voice.name_of(key)) {
        (Voice::CommandLine, name) => format!("--{name}{after_the_flag}"),
        (Voice::Python, name) => format!("{name}={argument}"),
        (Voice::Page, name) => format!("“{name}”{after_the_field}"),
        (Voice::JavaScript, name) => match argument {
            "" => format!("`{name}`"),
            "True" | "False" => format!("{name}: {}", argument.to_lowercase()),
            _ => format!("{name}: {argument}"),
        },
    })
}

/// A value as Python writes it. One in capitals, such as `N`, only stands for a value.
fn in_python(value: &str) -> String {
    let is_bare = value.parse::<f64>().is_ok_and(f64::is_finite) || value.chars().all(|c| c.is_ascii_uppercase());
    match value {
        "true" => "True".into(),
        "false" => "False".into(),
        _ if is_bare || value.starts_with('"') => value.into(),
        _ => format!("{value:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn javascript_names_a_setting_as_an_option() {
        let advice = message!("{}, {}, {}", flag_with("tap_hz", 20), switch("hold"), flag_with("from", "bcts"));
        assert_eq!(advice.in_voice(Voice::JavaScript), r#"tapHz: 20, hold: true, start: "bcts""#);
    }

    #[test]
    fn a_users_text_that_looks_like_a_flag_stays_as_it_is() {
        let file = "--force.json";
        let advice = message!("{} is in the way; add {}", file, switch("force"));
        let whole = message!("error: {}, or {}", &advice, flag_with("from", "bcts"));
        assert_eq!(whole.to_string(), "error: --force.json is in the way; add --force, or --from bcts");
        assert_eq!(
            whole.in_voice(Voice::Python),
            r#"error: --force.json is in the way; add force=True, or start="bcts""#
        );
    }
}
