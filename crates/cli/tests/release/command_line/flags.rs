//! Every command and flag, in its released syntax.

use crate::support::{Scratch, assert_holds, fails};

/// The flags of every command that takes a PLAYER. No line repeats a flag, or holds two that contradict.
const PLAYER_FLAGS: [&str; 3] = [
    "--board 6x8 --pieces bag --preview 2 --hold --moves keys --kicks shifts --overflow clear-first --aim points \
     --points 1,3,6,10 --length 1e2 --beam-width 4 --beam-depth 2 --clear-bonus -3 --shared-samples false \
     --style risk-taker --thresholds 0.25,0.5",
    "--board=6X8 --pieces nes --hold=false --lookahead --length 1_000 --shared-samples=true \
     --features bcts,holes*max_height --rename a=holes,b=bumpiness --rename c=max_height",
    "--odds I=1,S=3 --hold=true --lookahead=false --points guideline --clear-bonus=-0.5",
];

/// Arguments are read from the left, so `--help` is reached only if all before it parse. Nothing is run.
#[track_caller]
fn assert_parses(words: &str) {
    Scratch::new().run(&format!("{words} --help"));
}

#[test]
fn help_does_not_excuse_a_bad_flag_or_value_before_it() {
    for words in ["eval bcts --no-such-flag --help", "eval bcts --games many --help", "no-such-command --help"] {
        fails(&mut Scratch::new().command(words), 2);
    }
}

#[test]
fn every_command_that_takes_a_player_takes_the_rules_the_search_and_the_names() {
    for command in ["train", "export a", "eval a", "compare a b", "explain a", "watch a", "play", "versus a b"] {
        for flags in PLAYER_FLAGS.into_iter().chain(["--sequence pieces.txt"]) {
            assert_parses(&format!("{command} {flags}"));
        }
    }
}

#[test]
fn every_command_takes_its_own_flags_and_threads() {
    let limits = "--generations 1e2 --seconds 0.5 --max-pieces 4e8 --stagnation 1_000";
    let evaluator = "--evaluator program --evaluator-timeout 0.5";
    let train = "train mine.toml --out run --optimizer genetic --population 1e2 --from bcts --seed 7 --fitness games \
        --games 1e1 --cap 1e6 --set spread=1 --set genetic.crossover=uniform";
    for words in [
        &format!("{train} {limits} {evaluator}"),
        &format!("resume run {limits} {evaluator}"),
        "export run --output a.json --format flat --no-score",
        "export run -o a.json",
        "plot a b c --output a.svg --by pieces --average",
        "plot a -o a.png --by generations --weights",
        "eval a --games 1e3 --cap 1_000 --seed 18446744073709551615 --json",
        "eval a --estimate --precision 2%",
        "compare a b c --games 1e3 --cap 1e6 --seed 1 --chart a.svg --json",
        "compare a b --estimate --precision 0.05 -o a.svg",
        "compare a b --precision 5 -o a.svg",
        "explain a --position board.txt --piece t --json",
        "watch a --speed 100 --gravity 0 --seed 1 --gif a.gif --seconds 0.5",
        "watch a --handover 12",
        "watch a --handover",
        "play --against a --hint b --speed 1.5 --gravity 50 --seed 1",
        "play --hint",
        "versus a b --rounds 1e1 --round-pieces 1e3 --speed 15 --gravity 0.5 --seed 1",
        "contest score a.txt --json",
        "contest solve --seconds 0.5 --improve a.txt --weights run --output b.txt --json",
        "contest solve --width 1000000 --improve a.txt -o b.txt",
        "contest play a --output a.txt --json --features bcts --rename a=holes",
        "features --json",
        "presets --json",
        "bench --features bcts --features holes,bumpiness --rounds 1 --json",
        "completions bash",
    ] {
        assert_parses(&format!("{words} --threads 2"));
    }
}

#[test]
fn rule_and_search_flags_mean_what_they_did() {
    let scratch = Scratch::new();
    let export = |flags: &str| scratch.json(&format!("export dellacherie --no-score {flags}"));
    assert_holds(
        &export(PLAYER_FLAGS[0]),
        r#"{"rules": {"board": "6x8", "pieces": "bag", "preview": 2, "hold": true, "moves": "keys", "kicks": "shifts",
                      "overflow": "clear-first", "aim": "points", "points": "1,3,6,10", "length": 100},
            "search": {"style": "risk-taker", "beam_width": 4, "beam_depth": 2, "clear_bonus": -3.0,
                       "shared_samples": false, "thresholds": [0.25, 0.5]}}"#,
    );
    assert_holds(
        &export(PLAYER_FLAGS[2]),
        r#"{"rules": {"pieces": "odds", "odds": "I=1,O=0,T=0,Z=0,S=3,J=0,L=0", "hold": true,
                      "aim": "points", "points": "100,300,500,800", "length": 1000},
            "search": {"clear_bonus": -0.5}}"#,
    );
    scratch.write("pieces.txt", "i o\nt");
    assert_holds(&export("--sequence pieces.txt"), r#"{"rules": {"pieces": "sequence", "sequence": "IOT"}}"#);
    assert_holds(&export("--pieces bag --hold=false"), r#"{"rules": {"pieces": "bag", "hold": false}}"#);

    // A switch takes a value only after `=`, so the player may follow it.
    assert_holds(
        &scratch.json("--threads 1 export --no-score --lookahead --hold dellacherie"),
        r#"{"rules": {"hold": true, "preview": 1}, "search": {"lookahead": true}}"#,
    );
}

#[test]
fn features_and_rename_name_a_files_weights() {
    let scratch = Scratch::new();
    scratch.write("bare.json", "[-4, -1]");
    scratch.write("own.json", r#"{"gaps": -4, "wells": -1}"#);
    for words in ["bare.json --features holes,deep_wells", "own.json --rename gaps=holes,wells=deep_wells"] {
        assert_holds(&scratch.json(&format!("export {words} --format flat")), r#"{"holes": -4.0, "deep_wells": -1.0}"#);
    }
}

#[test]
fn the_views_want_only_a_terminal() {
    for words in [
        "watch risk-taker --handover",
        "play --against staged --hint",
        "versus bcts dt-20 --rounds 1 --round-pieces 1 --gravity 0",
    ] {
        assert!(fails(&mut Scratch::new().command(words), 2).contains("terminal"), "{words}");
    }
}

#[test]
fn help_version_and_completions_are_printed() {
    let scratch = Scratch::new();
    for words in ["-h", "--help", "help", "help train", "eval -h", "contest help solve"] {
        assert!(scratch.run(words).contains("linesmith"), "{words}");
    }
    for words in ["-V", "--version"] {
        assert!(scratch.run(words).starts_with("linesmith "), "{words}");
    }
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(scratch.run(&format!("completions {shell}")).contains("linesmith"), "{shell}");
    }
}
