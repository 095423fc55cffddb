//! What stands beside the weights in a file, and the options about reading.

use linesmith_play::{Loaded, Player};
use linesmith_settings::{Code, Idle, Severity};

use crate::pasted::{assert_all_refused, named, options, read, told};

fn idle(loaded: &Loaded) -> Vec<String> {
    let setting = |idle: &Idle| idle.value.as_ref().map_or(idle.key.clone(), |value| format!("{} {value}", idle.key));
    loaded.idle.iter().map(setting).collect()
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
    assert!(loaded.idle.is_empty() && told(&loaded).contains("mood"));
}

#[test]
fn names_from_another_bot_earn_one_pointer_to_check() {
    let pointers = |source| read(source, "").unwrap().notes.iter().filter(|note| note.code == Code::OtherNames).count();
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
    assert!(loaded.idle.is_empty() && loaded.notes[0].code == Code::HiddenName);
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
    let notes = |source, flags| told(&read(source, flags).unwrap());
    assert!(notes(r#"{"holes": 4}"#, "").contains("add --negate"));
    assert_eq!(notes("holes = 4", "--negate"), "");
    assert!(notes("holes = -4", "--negate").contains("leave out --negate"));
}

#[test]
fn another_programs_positive_penalties_are_refused_until_their_signs_are_settled() {
    let source = "HOLES_WEIGHT = 4\nLINES_WEIGHT = 2";
    assert_all_refused(
        &[("int holesWeight = 4, bumpinessWeight = 2;", "--negate=none"), (r#"{"numHoles": 4}"#, "--negate=none")],
        "",
    );
    assert_all_refused(&[(source, "--negate=holes if it subtracts"), (source, "--negate=none")], "");
    for (flags, holes) in [("--negate holes", -4.0), ("--negate none", 4.0)] {
        let loaded = read(source, flags).unwrap();
        assert_eq!(named(&loaded.player), [("holes".into(), holes), ("rows_cleared".into(), 2.0)]);
        assert!(loaded.idle.is_empty() && loaded.notes.iter().all(|note| note.severity != Severity::Warning));
    }
}

#[test]
fn the_advice_on_signs_names_the_weights_that_it_could_not_judge() {
    let flags = "--features rows_cleared,holes,sd,max_height,holes*holes --define sd=sqrt(height_variance)";
    let notes = told(&read("[0.3, 0.8, 0.2, 0.5, 0.1]", flags).unwrap());
    assert!(notes.contains("--negate=holes,max_height if") && notes.contains("were not judged"), "{notes}");
    assert!(notes.ends_with("subtracts: sd, holes*holes"), "{notes}");
}

#[test]
fn of_two_lists_that_could_be_the_weights_the_user_says_which() {
    let source = r#"{"weights": [-1, -2], "best": [-3, -4], "scores": [5, 6]}"#;
    let flags = "--features holes,bumpiness";
    assert_all_refused(&[(source, "--ignore weights"), (source, "--ignore best")], flags);
    for (ignored, holes) in [("best", -1.0), ("weights", -3.0)] {
        let loaded = read(source, &format!("{flags} --ignore {ignored}")).unwrap();
        assert_eq!((named(&loaded.player)[0].1, idle(&loaded)), (holes, vec![]));
    }
    let with_a_population = r#"{"weights": [-1, -2], "population": [[-3, -4], [-5, -6]]}"#;
    assert_eq!(named(&read(with_a_population, flags).unwrap().player)[0].1, -1.0);
}

#[test]
fn a_width_and_a_height_are_the_board_and_a_known_game_is_played() {
    let rules = |source: &str| read(source, "").unwrap().player.rules().clone();
    for source in [
        "width = 6\nheight = 12\n[weights]\nholes = -4",
        r#"{"board": {"rows": 12, "cols": 6}, "weights": {"holes": -4}}"#,
        r#"{"config": {"boardWidth": 6, "boardHeight": 12}, "weights": {"holes": -4}}"#,
        "board = '6x12'\nwidth = 10\nheight = 20\n[weights]\nholes = -4",
    ] {
        assert_eq!(rules(source).size().to_string(), "6x12", "{source}");
    }
    assert_eq!(rules("width = 300\nheight = 600\ngame = 7\n[weights]\nholes = -4"), rules("holes = -4"));
    assert_eq!(rules("game = 'nes'\n[weights]\nholes = -4"), rules("[rules]\ngame = 'nes'\n[weights]\nholes = -4"));
}
