//! Each command's help.

use crate::Folder;

/// The words of every command, from the program's own help.
pub fn commands() -> Vec<String> {
    let below = |words: &str| -> Vec<String> {
        let help = Folder::new().ok(&format!("{words} --help"));
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
        names.filter(|name| *name != "help").map(|name| format!("{words} {name}").trim().to_owned()).collect()
    };
    below("").into_iter().flat_map(|name| [vec![name.clone()], below(&name)].concat()).collect()
}

#[test]
fn every_help_fits_80_columns_and_has_examples_that_parse() {
    let folder = Folder::new();
    let commands = commands();
    assert!(commands.contains(&"train".into()) && commands.contains(&"contest solve".into()));
    for command in commands.iter().map(String::as_str).chain([""]) {
        let help = folder.ok(&format!("{command} --help"));
        assert!(help.lines().all(|line| line.chars().count() <= 80), "{help}");
        let examples: Vec<&str> = help.lines().skip_while(|line| *line != "Examples:").skip(1).collect();
        assert!(!examples.is_empty(), "{command}");
        for example in examples {
            let words = example.trim().strip_prefix("linesmith ").unwrap().split(" > ").next().unwrap();
            assert!(words.starts_with(command), "{example}");
            // Arguments are read from the left, so help is reached only if all before it parse.
            folder.ok(&format!("{} --help", words.replace("\"python score.py\"", "program")));
        }
    }
}

#[test]
fn every_short_help_fits_a_screen_and_has_two_examples() {
    let folder = Folder::new();
    for command in commands().iter().map(String::as_str).chain([""]) {
        let help = folder.ok(&format!("{command} -h"));
        assert!(help.lines().count() <= 45 && help.lines().all(|line| line.chars().count() <= 80), "{help}");
        let examples: Vec<&str> = help.lines().skip_while(|line| *line != "Examples:").skip(1).collect();
        assert_eq!(examples.len(), 2, "{help}");
        let flags =
            examples.iter().flat_map(|example| example.split_whitespace()).filter(|word| word.starts_with("--"));
        let above = help.split("Examples:").next().unwrap();
        flags.for_each(|flag| assert!(command == "contest" || above.contains(flag), "{flag} is not in:\n{help}"));
    }
}

#[test]
fn completions_know_the_flags_that_the_short_help_leaves_out() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Folder::new().ok(&format!("completions {shell}")).contains("tap-gaps"), "{shell}");
    }
}
