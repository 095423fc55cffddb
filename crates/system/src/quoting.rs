//! Quoting for each system's shell. These are plain functions, so that any system can test them all.

use std::path::Path;

/// A path as one argument of a command that the user of this system can paste.
pub fn shell_word(path: &Path) -> String {
    // A leading dash would make it a flag.
    let path = if path.to_string_lossy().starts_with('-') { &Path::new(".").join(path) } else { path };
    let text = path.to_string_lossy();
    if cfg!(windows) { cmd_word(&text) } else { posix_word(&text) }
}

fn is_plain(text: &str, harmless: &str) -> bool {
    !text.is_empty() && text.chars().all(|letter| letter.is_alphanumeric() || harmless.contains(letter))
}

/// Text as one word for `sh`.
pub fn posix_word(text: &str) -> String {
    if is_plain(text, "/._-+") { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// A Windows path, which cannot hold a double quote, as one word for `cmd`.
/// PowerShell reads it in the same way, unless it holds `%`, `$` or a backtick.
pub fn cmd_word(text: &str) -> String {
    if is_plain(text, r"\/:._-+") {
        return text.to_owned();
    }
    // The program that is run takes backslashes before a quote in pairs.
    let quoted = |part: &str| format!("\"{part}{}\"", &part[part.trim_end_matches('\\').len()..]);
    // `cmd` expands %NAME% even between quotes, and a caret escapes only outside them.
    let parts: Vec<String> =
        text.split('%').map(|part| if part.is_empty() { "".into() } else { quoted(part) }).collect();
    if text.is_empty() { quoted(text) } else { parts.join("^%") }
}

/// The arguments, to be passed without further quoting, with which `cmd` runs `command` as if it had been typed.
pub fn cmd_arguments(command: &str) -> String {
    // With /S it takes off the outer quotes and no others. /D skips the registry's AutoRun commands.
    format!("/D /S /C \"{command}\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cmd_gets_double_quotes_and_only_where_it_needs_them() {
        for (path, word) in [
            (r"checkpoints\run-7", r"checkpoints\run-7"),
            (r"C:\Users\Zoë\run", r"C:\Users\Zoë\run"),
            (r"C:\My Runs\a", r#""C:\My Runs\a""#),
            (r"My Runs\", r#""My Runs\\""#),
            ("it's a&b (1)", r#""it's a&b (1)""#),
            ("a,b;c=d^e", r#""a,b;c=d^e""#),
            (r"runs\%PATH%", r#""runs\\"^%"PATH"^%"#),
            ("", r#""""#),
        ] {
            assert_eq!(cmd_word(path), word);
        }
    }

    #[test]
    fn a_command_reaches_cmd_with_its_own_quotes_untouched() {
        let command = r#""C:\Program Files\Python\python.exe" "my bot.py""#;
        assert_eq!(cmd_arguments(command), r#"/D /S /C ""C:\Program Files\Python\python.exe" "my bot.py"""#);
    }

    #[test]
    fn a_path_is_never_taken_for_a_flag() {
        assert_eq!(shell_word(Path::new("-run")), format!(".{}-run", std::path::MAIN_SEPARATOR));
    }

    #[cfg(unix)]
    #[test]
    fn sh_reads_every_word_back() {
        for text in ["plain/run-1", "two words", "it's", r"back\slash", "$HOME `id` \"x\" *", "~", "a\nb", ""] {
            let script = format!("set -- {}; printf '%s %s' \"$#\" \"$1\"", posix_word(text));
            let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
            assert_eq!(String::from_utf8(output.stdout).unwrap(), format!("1 {text}"));
        }
    }
}
