//! Players that are exported as source code.

mod games;

use crate::{Folder, assert_says};

const LANGUAGES: [&str; 4] = ["python", "javascript", "c", "java"];
const EVERY_OPERATION: &str = include_str!("every_operation.toml");

#[test]
fn a_file_shows_its_formulas_and_has_only_the_helpers_that_they_need() {
    let folder = Folder::new();
    folder.write("mine.json", r#"{"holes": -4, "bumpiness": -0.5, "row_gaps": 0}"#);
    folder.write("every.toml", EVERY_OPERATION);
    for language in LANGUAGES {
        let (small, said) = folder.said(&format!("export mine.json --format {language}"));
        assert_eq!(said, "", "nothing is measured");
        assert_says(&small, &["holes = sum(hole)", "Empty cells with a filled cell anywhere above", "-0.5"]);
        assert!(!small.contains("row_gaps") && !small.contains("modulo"), "{small}");

        let large = folder.ok(&format!("export every.toml --format {language}"));
        assert_says(&large, &["holes = sum(hole)", "holes = holes + 0.25 * max(", "modulo"]);
        for line in large.lines() {
            assert!(line.len() <= 120 && !line.starts_with('@') && !line.contains("@@"), "{language}: {line}");
        }
    }
}

#[test]
fn a_file_that_cannot_play_still_scores_and_says_why() {
    let folder = Folder::new();
    for (flags, fix) in
        [("--moves keys", "--moves drop"), ("--style staged", "--style plain"), ("--beam-depth 3", "--preview 2")]
    {
        let (text, said) = folder.said(&format!("export bcts --format python {flags}"));
        assert_says(&said, &["warning", "chooses no move", fix]);
        assert_says(&text.replace('\n', " "), &["chooses no move", fix, "def score("]);
        assert!(!text.contains("best_move"));
        let (text, said) = folder.said(&format!("export bcts --format python {}", mended(flags, fix)));
        assert!(text.contains("def best_move(") && said.is_empty(), "{said}");
    }
}

/// `flags` with `fix` in place of the same flag, or else beside it.
fn mended(flags: &str, fix: &str) -> String {
    if flags.split(' ').next() == fix.split(' ').next() { fix.to_owned() } else { format!("{flags} {fix}") }
}

#[test]
fn a_java_class_is_named_after_its_file_where_it_can_be() {
    let folder = Folder::new();
    for (file, declaration) in [
        ("MyBot.java", "\npublic final class MyBot {"),
        ("Player.java", "\npublic final class Player {"),
        ("my-bot.java", "\nfinal class Player {"),
        ("Board.java", "\nfinal class Player {"),
        ("switch.java", "\nfinal class Player {"),
    ] {
        folder.ok(&format!("export dellacherie --format java -o {file}"));
        assert_says(&folder.read(file), &[declaration]);
    }
}
