//! Names as people type them.

/// The most characters of a user's text that are shown or compared.
const LONGEST: usize = 60;
/// The Jaro-Winkler similarity above which one name is taken for a misspelling of another.
const LIKELY_MISSPELLING: f64 = 0.8;

/// A name without case or separators, so that `Landing Height` equals `landing_height`.
pub fn squash(name: &str) -> String {
    letters(name).collect()
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// The ending of a noun for this many.
pub fn plural(count: u64) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// Whether `name` picks the choice `known`. A last `+` or `#` is no separator: `srs+` is `srs-plus`, and `c#` is not `c`.
pub fn picks(known: &str, name: &str) -> bool {
    match name.trim_end().strip_suffix('+') {
        Some(stem) => same(known, &format!("{stem}plus")),
        None => same(known, name) && !name.trim_end().ends_with('#'),
    }
}

/// Whether two names differ only in case and separators.
pub fn same(one: &str, other: &str) -> bool {
    letters(one).eq(letters(other))
}

/// A user's text fit for a message: quoted, escaped and cut short.
pub fn quote(text: &str) -> String {
    let shown: String = text.chars().take(LONGEST).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "…" } else { "" })
}

/// The choice that `name` is most likely a misspelling of.
pub fn nearest<S: AsRef<str>>(name: &str, choices: impl IntoIterator<Item = S>) -> Option<S> {
    let name: String = squash(name).chars().take(LONGEST).collect();
    let scored = choices.into_iter().map(|choice| (strsim::jaro_winkler(&name, &squash(choice.as_ref())), choice));
    let likely = scored.filter(|(likeness, _)| *likeness > LIKELY_MISSPELLING);
    likely.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| choice)
}

/// A question that offers the nearest choice, followed by a space, or nothing if none is near.
pub fn did_you_mean<S: AsRef<str>>(name: &str, choices: impl IntoIterator<Item = S>) -> String {
    nearest(name, choices).map(|guess| format!("did you mean \"{}\"? ", guess.as_ref())).unwrap_or_default()
}
