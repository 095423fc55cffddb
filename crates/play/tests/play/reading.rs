//! What stands beside the weights in a file, and the options about reading.

use linesmith_play::{Loaded, Player};

use crate::pasted::{assert_all_refused, named, options, read};

fn idle(loaded: &Loaded) -> Vec<&str> {
    loaded.idle.iter().map(|idle| idle.setting.as_str()).collect()
}

#[test]
fn rules_are_applied_wherever_they_stand() {
    let plain =
        r#"{"weights": {"holes": -4}, "rules": {"board": "10x6", "preview": 1}, "search": {"lookahead": true}}"#;
    for source in [
        "board = '10x6'\nlookahead = true\n[weights]\nholes = -4",
        "board = '10x6'\npreview = 1\nlookahead = true\nholes = -4",
        "[rules]\nboard = 10x6\nPreview = \"1\"\n[search]\nlookahead = true\n[weights]\nholes = -4",
        "rules:\n  board: 10x6\nsearch:\n  lookahead: true\nweights:\n  holes: -4",
        "[game]\nboard = '10x6'\nlookahead = true\ncolour = 'red'\n[weights]\nholes = -4",
        r#"{"pieces": 5000, "search": {"lookahead": true}, "bot": {"rules": {"board": "10x6"}, "weights": {"holes": -4}}}"#,
        "board: 10x6\nlookahead: true\nholes: -1\nholes: -4",
        &format!("```json\n{plain}\n```"),
        &format!("const bot = {plain};"),
    ] {
        let player = read(source, "--pick last").map(|loaded| loaded.player);
        assert_eq!(player, Ok(read(plain, "").unwrap().player), "{source}");
    }
    let cases = [
        ("board = 'wide'\n[weights]\nholes = -4", "--ignore board"),
        ("board = '6x6'\n[rules]\nboard = '8x8'\n[weights]\nholes = -4", "twice"),
    ];
    assert_all_refused(&cases, "");
}

#[test]
fn every_unknown_name_is_in_one_message_with_the_ways_out() {
    let source = r#"{"hols": -1, "wells": -1, "luck": 2, "mood": 0, "bumpiness": -1}"#;
    let message = read(source, "").unwrap_err();
    for part in ["--rename hols=holes,wells=FEATURE,luck=FEATURE", "--define", "--ignore hols,wells,luck", "deep_wells"]
    {
        assert!(message.contains(part), "{message}");
    }
    assert!(!message.contains("mood"));

    let loaded = read(source, "--rename hols=holes --define wells=min(h) --ignore luck").unwrap();
    assert_eq!(named(&loaded.player), [("holes".into(), -1.0), ("wells".into(), -1.0), ("bumpiness".into(), -1.0)]);
    assert!(loaded.idle.is_empty() && loaded.notes.iter().any(|note| note.contains("mood")));
}

#[test]
fn names_from_another_bot_earn_one_pointer_to_check() {
    let pointers = |source| read(source, "").unwrap().notes.iter().filter(|note| note.contains("check")).count();
    assert_eq!(pointers("HOLES_FACTOR = -1\nLINES_FACTOR = 1"), 1);
    assert_eq!(pointers("holes = -1\nrows_cleared = 1"), 0);
}

#[test]
fn a_flags_formula_goes_over_the_files() {
    let source = "[formulas]\nspread = 'max(h) - low'\nlow = 'min(h)'\n[weights]\nspread = -1";
    let formulas = |flags| {
        let loaded = read(source, flags).unwrap();
        (loaded.player.weights().formulas().entries()[0].1.clone(), loaded.notes.len())
    };
    assert_eq!(formulas(""), ("min(h)".into(), 0));
    assert_eq!(formulas("--define low=mean(h)"), ("mean(h)".into(), 1));

    for (source, flags) in [("[-1]", "--features top_one"), ("a = -1", "--rename a=top_one")] {
        let loaded = read(source, &format!("{flags} --define top_one=max(h)")).unwrap();
        assert_eq!(named(&loaded.player), [("top_one".into(), -1.0)]);
    }
}

#[test]
fn a_preset_takes_the_options_that_a_file_does() {
    let flags = "--ignore lines,meanHeight --negate --define holes=sum(hole * y)";
    let loaded = Player::preset("four-feature").unwrap().with_options(&options(flags)).unwrap();
    assert_eq!(named(&loaded.player), [("holes".into(), 0.134128), ("bumpiness".into(), 0.025127)]);
    assert_eq!(loaded.player.weights().formulas().entries(), [("holes".into(), "sum(hole * y)".into())]);
    assert!(loaded.idle.is_empty() && loaded.notes[0].contains("built-in holes"));
}

#[test]
fn an_option_that_finds_nothing_to_do_is_idle() {
    let flags = "--pick last --ignore luck --define low=min(h)";
    let expected = ["pick", "ignore \"luck\"", "define \"low\""];
    assert_eq!(idle(&read("holes = -4", flags).unwrap()), expected);
    assert_eq!(idle(&Player::preset("bcts").unwrap().with_options(&options(flags)).unwrap()), expected);
}

#[test]
fn positive_penalties_point_to_negate() {
    let notes = |source, flags| read(source, flags).unwrap().notes.concat();
    assert!(notes("holes = 4", "").contains("add --negate"));
    assert_eq!(notes("holes = 4", "--negate"), "");
    assert!(notes("holes = -4", "--negate").contains("leave out --negate"));
}

#[test]
fn other_weights_beside_those_under_the_key_weights_are_named() {
    let loaded =
        read(r#"{"weights": [-1, -2], "best": [-3, -4], "scores": [5, 6]}"#, "--features holes,bumpiness").unwrap();
    assert!(matches!(&loaded.notes[..], [note] if note.starts_with("warning") && note.ends_with(": \"best\"")));
}
