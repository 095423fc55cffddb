//! The languages, and how each spells names, types and literals.

/// A language that a player can be written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Language {
    Python,
    JavaScript,
    C,
    Java,
}

/// The type of a variable.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Type {
    /// True or false.
    Test,
    /// A truth for each row, as the low `H` bits of an integer.
    Mask,
    /// A whole number that fits 32 bits.
    Whole,
    /// A 64-bit float.
    Real,
}

impl Language {
    /// That of a whole player. The search by taps has a file of its own.
    pub(crate) fn template(self) -> String {
        let (player, taps) = match self {
            Self::Python => (include_str!("../templates/player.py.in"), include_str!("../templates/taps/player.py.in")),
            Self::JavaScript => {
                (include_str!("../templates/player.js.in"), include_str!("../templates/taps/player.js.in"))
            }
            Self::C => (include_str!("../templates/player.c.in"), include_str!("../templates/taps/player.c.in")),
            Self::Java => {
                (include_str!("../templates/Player.java.in"), include_str!("../templates/taps/Player.java.in"))
            }
        };
        player.replace("@include taps\n", taps)
    }

    /// A name that is given with underscores, as the language would write it.
    pub(crate) fn name(self, words: &str) -> String {
        if matches!(self, Self::Python | Self::C) {
            return words.to_owned();
        }
        let mut parts = words.split('_');
        let mut name = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let mut letters = part.chars();
            name.extend(letters.next().map(|first| first.to_ascii_uppercase()));
            name.extend(letters);
        }
        name
    }

    pub(crate) fn type_name(self, of: Type) -> &'static str {
        match (self, of) {
            (Self::JavaScript | Self::Java, Type::Test) => "boolean",
            (Self::JavaScript, _) => "number",
            (_, Type::Test) => "bool",
            (_, Type::Mask | Type::Whole) => "int",
            (Self::Python, Type::Real) => "float",
            (_, Type::Real) => "double",
        }
    }

    pub(crate) fn truth(self, value: bool) -> &'static str {
        match (self, value) {
            (Self::Python, true) => "True",
            (Self::Python, false) => "False",
            (_, true) => "true",
            (_, false) => "false",
        }
    }

    /// A field of a parameter. In C that is a pointer.
    pub(crate) fn field(self, parameter: &str, field: &str) -> String {
        let dot = if self == Self::C { "->" } else { "." };
        format!("{parameter}{dot}{}", self.name(field))
    }

    /// What goes in front of a number to make it a 32-bit float, in a language that has such a type.
    pub(crate) fn float_cast(self) -> Option<&'static str> {
        matches!(self, Self::C | Self::Java).then_some("(float) ")
    }

    /// What ends a statement.
    pub(crate) fn stop(self) -> &'static str {
        if self == Self::Python { "" } else { ";" }
    }

    /// One level of indentation.
    pub(crate) fn indent(self) -> &'static str {
        if self == Self::JavaScript { "  " } else { "    " }
    }
}
