//! What a generated file calls itself.

use crate::Language;

/// The longest name that is shown in the file.
const LONGEST: usize = 40;

/// The words that Java keeps for itself and that its template does not use.
const JAVA_KEYWORDS: &[&str] = &[
    "_",
    "abstract",
    "assert",
    "break",
    "byte",
    "case",
    "const",
    "continue",
    "default",
    "do",
    "enum",
    "extends",
    "finally",
    "goto",
    "implements",
    "interface",
    "long",
    "native",
    "package",
    "permits",
    "protected",
    "record",
    "sealed",
    "short",
    "strictfp",
    "super",
    "switch",
    "synchronized",
    "transient",
    "var",
    "volatile",
    "yield",
];

/// The name for the file's own examples: `given`, if it is plain enough for a command line and a comment.
pub(crate) fn shown(given: Option<&str>, language: Language) -> &str {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "._-".contains(letter);
    given.filter(|name| name.len() <= LONGEST && name.chars().all(is_plain)).unwrap_or(match language {
        Language::Python => "player.py",
        Language::JavaScript => "player.js",
        Language::C => "player.c",
        Language::Java => "Player.java",
    })
}

/// The name of the public class that a Java file of this name must have, if a class can have that name.
pub(crate) fn java_class(given: Option<&str>) -> Option<&str> {
    let is_in_a_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let is_code = |line: &&str| !line.trim_start().starts_with(['/', '*', '@']);
    let template = Language::Java.template();
    let code = template.lines().filter(is_code);
    let mut taken =
        code.flat_map(|line| line.split(|letter| !is_in_a_name(letter))).chain(JAVA_KEYWORDS.iter().copied());
    let stem = given?.strip_suffix(".java")?;
    let is_a_name = stem.chars().all(is_in_a_name) && stem.starts_with(|first: char| !first.is_ascii_digit());
    (is_a_name && stem.len() <= LONGEST && !taken.any(|word| word == stem)).then_some(stem)
}
