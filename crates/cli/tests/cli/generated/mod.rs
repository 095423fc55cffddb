//! Players that are exported as source code.

mod games;

use crate::{Folder, assert_says, failed};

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

#[test]
fn json_in_a_file_that_is_named_like_code_gets_a_warning() {
    let folder = Folder::new();
    let (_, said) = folder.said("export bcts --no-score -o bot.py");
    assert_says(&said, &["warning", "--format python"]);
    assert!(folder.read("bot.py").starts_with('{'));
    assert_eq!(folder.said("export bcts --no-score --format json -o bot.py").1, "");
}

#[test]
fn a_player_replaces_an_earlier_export_but_not_a_users_own_code() {
    let folder = Folder::new();
    let own = "import linesmith\nHOLES = -4\n";
    folder.write("mine.py", own);
    for source in ["bcts", "mine.py"] {
        let refused = folder.command(&format!("export {source} --format python -o mine.py")).output().unwrap();
        assert_says(&crate::failed(refused, 2), &["linesmith did not write"]);
    }
    assert_eq!(folder.read("mine.py"), own);
    for format in ["json --no-score", "c", "java", "javascript", "python", "python"] {
        folder.ok(&format!("export bcts --format {format} -o bot.py"));
    }
}

#[test]
fn an_export_leaves_a_runs_settings_alone_and_warns_of_replacing_its_reports() {
    let folder = Folder::new();
    folder.ok("train --board 4x4 --population 4 --generations 1 --seed 1 --out run");
    let settings = folder.read("run/experiment.toml");
    let said = failed(folder.command("export run -o run/experiment.toml").output().unwrap(), 2);
    assert_says(&said, &["belongs to the run"]);
    assert_eq!(folder.read("run/experiment.toml"), settings);
    for words in
        ["run -o run/history.csv", "run --format flat -o run/weights.json", "bcts --no-score -o run/weights.json"]
    {
        assert_says(&folder.said(&format!("export {words}")).1, &["warning", "belongs to the run"]);
    }
    for words in ["export run -o history.csv", "export run -o run/weights.json", "plot run -o run/fitness.svg"] {
        assert!(!folder.said(words).1.contains("belongs to the run"), "{words}");
    }
}
