//! Every flag of every command changes its result, or else gets a warning or an error.

use std::fs;

use linesmith_play::SearchSettings;
use linesmith_settings::Settings;
use linesmith_sim::RuleSettings;

use crate::{Folder, assert_says, help};

/// A value for each flag that differs from its default and from the commands below. A new flag needs one here.
const SAMPLES: &str = "--avoid-fatal=false --clear-rows=false --path-value=last --block-out \
    --aim=points --average --beam-depth=2 --beam-width=2 --board=6x5 --budget=2000 --by=pieces \
    --cap=3 --chart=out.svg --clear-bonus=-90 --estimate --evaluator=true --evaluator-timeout=9 --features=holes \
    --evaluator-persistent \
    --fitness=estimate --format=csv --from=four-feature --games=7 --generation=1 --generations=7 --gif=out.gif \
    --gravity=50 --handover=1 --hold --improve=record.txt --json --kicks=none --length=3 --lookahead --max-effort=9 \
    --max-pieces=900 --moves=keys --name=Mine --no-score --objective=contest --odds=S=1 --optimizer=genetic \
    --out=elsewhere --output=out.png --overflow=clear-first --piece=O --pieces=bag --points=9,9,9,9 --population=5 \
    --position=other.txt --precision=40% --preview=1 --rename=a=holes --scaling=false --score-seconds=600 \
    --seconds=0.001 --seed=2 --sequence=pieces.txt --set=spread=3 --shared-samples=false --speed=200 --spread=3 \
    --stagnation=1 --style=staged --threads=1 --thresholds=0.1,0.2 --until-unbeaten --validate-every=2 --weights \
    --width=3 --define=holes=-bumpiness --ignore=holes --negate --pick=last --danger=own --steps=400 \
    --seeds=3-4 --vary=spread=3,4 --game=nes --level=29 --tap-hz=2 --lines=1 --average-unseen \
    --clear-attack=1,1,1,1 --mini-attack=1,1,1 --spin-attack=1,1,1 --combo-attack=1 --back-to-back-attack=3 \
    --perfect-attack=1 --garbage-rate=1 --garbage-rises=without-clear --messiness=1 --clock=battletris --fill-slots \
    --opponent=bcts --self-play --tap-gaps=equal --restarts=false --picking=start \
    --reach=steered --spawn-row=-2 --spawn-column=2 --spawn-flipped --pivot=middle --fall=1 --skips=X/X/X/X@4 --fix=holes --bound=holes=1..2 --keep-signs \
    --whole-numbers --low-boards=4:2 --terms=1 --add=1 --board-only --das --reaction=18 --double-gravity \
    --half-turns=tetrio --all-spins --spawn-above --clutch --perfect-adds --surge-from=1 --garbage-bonus=1 \
    --opener-pieces=9 --holes-repeat --garbage-cap=1 --pps=1 --attack-growth=0,1 --expect-garbage";

/// These commands give the same result on any threads, by design.
const THREADED: [&str; 8] = ["train", "resume", "sweep", "report", "export", "eval", "compare", "contest solve"];
/// These take effect only later than the walk looks: at a champion that never loses, at a stall, where a full score
/// takes more than a second or two, where a candidate beats the start, and after 1,000 pieces.
const NOT_REACHED: [(&str, &str); 11] = [
    ("train", "--until-unbeaten"),
    ("sweep", "--until-unbeaten"),
    ("resume", "--until-unbeaten"),
    ("train", "--restarts"),
    ("sweep", "--restarts"),
    ("train", "--score-seconds"),
    ("sweep", "--score-seconds"),
    ("resume", "--score-seconds"),
    ("train", "--picking"),
    ("resume", "--picking"),
    ("watch", "--aim"),
];
/// These have no result to compare: a view needs a terminal, a bot a frontend, and timings always differ.
/// They are tested by hand below.
/// `identify` and `tune` need a bot's log, and `own_bot` has their flags.
/// `studio` needs a browser, and the Python tests have its flags.
/// `discover` prints timings too. It is `train` with one optimizer, and its own flags are walked there.
const NOT_WALKED: [&str; 10] =
    ["play", "versus", "tbp", "adapter", "bench", "contest", "identify", "tune", "discover", "studio"];

const TRAINED: &str = "train --from bcts --board 5x5 --games 4 --population 4 --generations 3 --seed 1 --out run";

/// A move that sticks out until its row is cleared, a tuck, and a poor one that passes up a row.
const MOVES: &str = r#"
{"rows": "XXXX./X.XXX/XX.XX", "piece": "I", "preview": "O", "after": "....X/....X/....X/X.XXX/XX.XX"}
{"rows": "X..../XX.../X....", "piece": "L", "preview": "O", "after": "X..../XX.X./XXXX."}
{"rows": "XXX..", "piece": "O", "preview": "T", "after": "XX.../XX.../XXX.."}
"#;

/// Each command, its arguments, and the flags that the walk starts from.
const QUICK: &[(&str, &str, &str)] = &[
    ("export", "bcts", "--board=5x5"),
    ("export", "run", ""),
    ("eval", "bcts", "--board=5x5 --seed=1"),
    ("compare", "bcts dt-10", "--board=5x5 --seed=1 --games=60"),
    ("explain", "bcts", "--board=5x5 --piece=I --position=board.txt"),
    ("check", "bcts moves.jsonl", "--board=5x5"),
    ("contest score", "record.txt", ""),
    ("features", "", ""),
    ("presets", "", ""),
    ("logger", "c", ""),
    ("licenses", "", ""),
    ("completions", "bash", ""),
];
const SLOW: [(&str, &str, &str); 9] = [
    ("train", "", "--from=bcts --board=5x5 --games=4 --population=4 --generations=6 --seed=1 --out=new"),
    ("resume", "run", "--generations=5"),
    ("sweep", "", "--from=bcts --board=5x5 --games=4 --population=4 --generations=6 --seeds=1 --out=new"),
    ("report", "run", ""),
    ("plot", "run", ""),
    ("watch", "bcts", "--board=5x5 --seed=1 --speed=100 --gif=game.gif --seconds=2"),
    ("watch", "record.txt", "--gif=game.gif --seconds=0.5"),
    ("contest solve", "", "--width=2 --output=best.txt"),
    ("contest play", "four-feature", "--output=best.txt"),
];

/// Names and contents.
type Files = Vec<(String, Vec<u8>)>;

fn name(flag: &str) -> &str {
    flag.split('=').next().unwrap()
}

fn prepared() -> Folder {
    let folder = Folder::new();
    folder.ok(TRAINED);
    folder.write("pieces.txt", "SZSZOT");
    // On this board the I can clear a row, or stick out above the top, and by keys it cannot spawn.
    folder.write("board.txt", "X....\nX....\nXXXX.\nXX.XX\nX.XXX");
    folder.write("moves.jsonl", MOVES);
    folder.write("other.txt", "X....");
    folder.write("record.txt", "N,D19,N,L3,D17,N,R3,D17");
    folder.write("best.txt", include_str!("../../../../records/contest.txt"));
    folder
}

fn files(folder: &Folder) -> Files {
    let mut found = Vec::new();
    let mut folders = vec![folder.path("")];
    while let Some(next) = folders.pop() {
        for path in fs::read_dir(next).unwrap().map(|entry| entry.unwrap().path()) {
            match path.is_dir() {
                true => folders.push(path),
                false => {
                    found.push((path.strip_prefix(&folder.0).unwrap().display().to_string(), fs::read(path).unwrap()))
                }
            }
        }
    }
    found.sort();
    found
}

/// What a command gives in a copy of `original`, less what only repeats its settings. `None` if it is refused.
fn result(original: &Folder, words: &str) -> (Option<Files>, String) {
    let folder = Folder::new();
    fs::create_dir(folder.path("run")).unwrap();
    files(original).iter().for_each(|(name, bytes)| fs::write(folder.path(name), bytes).unwrap());
    let output = folder.command(words).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    // The sample evaluator prints no score, which shows that it was run.
    let was_evaluated = errors.contains("error: the evaluator");
    let has_result = output.status.success() || errors.contains("error: the player differs");
    assert!(has_result || output.status.code() == Some(2) || was_evaluated, "{words}: {errors}");

    let is_echo = |line: &&str| ["Rules", "Search", "Seed"].iter().any(|start| line.starts_with(start));
    let printed: String = str::from_utf8(&output.stdout).unwrap().lines().filter(|line| !is_echo(line)).collect();
    let mut result = files(&folder);
    let echoes = [".bin", ".toml", "weights.json", "sweep.json", "report.html", ".linesmith-checksums"];
    result.retain(|(name, _)| !echoes.iter().any(|end| name.ends_with(end)));
    result.push((String::new(), printed.into_bytes()));
    (has_result.then_some(result), errors)
}

fn walk(commands: &[(&str, &str, &str)]) {
    let folder = prepared();
    let mut silent = Vec::new();
    for &(command, arguments, start) in commands {
        let usual = result(&folder, &format!("{command} {arguments} {start}")).0.expect(command);
        let help = folder.ok(&format!("{command} --help"));
        let listed = help.lines().filter(|line| line.starts_with("      --") || line.starts_with("  -"));
        let flags = listed.filter_map(|line| line.split([' ', '[']).find(|word| word.starts_with("--")));
        // `--force` is a permission, which matters only where a file is in the way. `outputs` walks it.
        let flags = flags.filter(|flag| !["--help", "--force"].contains(flag));
        // A sweep hands its rules and its search to each run as a whole, so a few of those stand for the rest.
        let of_the_game = |flag: &str| {
            let key = flag[2..].replace('-', "_");
            RuleSettings::ALL.iter().chain(SearchSettings::ALL).any(|row| row.key == key)
        };
        let stands_for_others = |flag: &str| ["--pieces", "--sequence", "--clock", "--lookahead"].contains(&flag);
        let flags = flags.filter(|flag| command != "sweep" || !of_the_game(flag) || stands_for_others(flag));
        for flag in flags.filter(|&flag| !(flag == "--threads" && THREADED.contains(&command))) {
            let sample = SAMPLES.split(' ').find(|sample| name(sample) == flag).expect(flag);
            let others: Vec<&str> = start.split(' ').filter(|other| name(other) != flag).collect();
            let words = format!("{command} {arguments} {} {sample}", others.join(" "));
            let (changed, errors) = result(&folder, &words);
            let warning = format!("{} ", &flag[2..]);
            let is_warned =
                errors.lines().any(|line| line.contains("no effect") && line.replace('_', "-").contains(&warning));
            if changed.as_ref() == Some(&usual) && !is_warned && !NOT_REACHED.contains(&(command, flag)) {
                silent.push(words);
            }
        }
    }
    assert!(silent.is_empty(), "these change nothing, in silence: {silent:#?}");
}

#[test]
fn the_walk_knows_every_command() {
    for command in help::commands() {
        let is_walked = QUICK.iter().chain(&SLOW).any(|(walked, ..)| *walked == command);
        assert!(is_walked || NOT_WALKED.contains(&command.as_str()), "{command}");
    }
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn no_flag_of_the_quick_commands_is_ignored_in_silence() {
    walk(QUICK);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn no_flag_of_the_slow_commands_is_ignored_in_silence() {
    walk(&SLOW);
}

#[test]
fn a_flag_that_is_idle_beside_others_is_named() {
    let folder = prepared();
    folder.write("own.json", r#"{"gaps": -4}"#);
    folder.write("label.toml", "from = 'bcts'\n[start]\nholes = -1");
    let train = "train --board 4x4 --games 1 --population 2 --generations 1 --no-score";
    let eval = "--board 4x4 --games 2";
    for (words, idle) in [
        (format!("eval bcts {eval} --features holes"), "--features"),
        (format!("eval own.json {eval} --rename gaps=holes,gasp=holes"), "--rename \"gasp\""),
        (format!("eval bcts {eval} --preview 5 --lookahead=false"), "--preview"),
        (format!("eval bcts {eval} --preview 5 --lookahead"), "--preview"),
        (format!("eval bcts {eval} --beam-width 4 --beam-depth 1"), "--beam-width"),
        (format!("eval bcts {eval} --beam-depth 2 --preview 1 --shared-samples false"), "--shared-samples"),
        (format!("eval bcts {eval} --style no-tucks"), "--style"),
        (format!("eval staged {eval} --clear-bonus 3"), "--clear-bonus"),
        (format!("eval staged {eval} --clear-rows false"), "--clear-rows"),
        (format!("eval staged {eval} --avoid-fatal false"), "--avoid-fatal"),
        (format!("eval lee {eval} --lookahead=false --path-value sum"), "--path-value"),
        (format!("eval bcts {eval} --length 5 --cap 9"), "--cap"),
        ("eval bcts --sequence pieces.txt --cap 2".into(), "--cap"),
        ("eval bcts --sequence pieces.txt --seed 1".into(), "--seed"),
        ("eval bcts --sequence pieces.txt --precision 2%".into(), "--precision"),
        ("eval bcts --sequence pieces.txt --seconds 2".into(), "--seconds"),
        ("export bcts --format flat --no-score".into(), "--no-score"),
        ("export champion --force".into(), "--force"),
        ("export champion --seconds 5".into(), "--seconds"),
        ("resume run --no-score".into(), "--no-score"),
        (format!("{train} --set genetic.crossover=uniform"), "genetic.crossover"),
        (format!("{train} --set board=5x5"), "--set board"),
        (format!("{train} --set seconds=5"), "--set seconds"),
        (format!("{train} --set population=3"), "--population"),
        (format!("{train} --set spread=3 --set spread=4"), "--set spread"),
        (format!("{train} --length 5 --until-unbeaten"), "until_unbeaten"),
        (format!("{train} label.toml"), "from"),
        ("tbp versus --preview 2".into(), "--preview"),
        ("tbp bcts --beam-depth 1 --move-ms 5".into(), "--move-ms"),
        ("play --against versus --clock battletris".into(), "--clock"),
        ("eval versus --games 1 --length 2 --overflow clear-first".into(), "--overflow"),
        ("eval versus --games 1 --length 2 --messiness 1".into(), "--messiness"),
        ("eval versus --games 1 --length 2 --aim attack --garbage-rises always".into(), "--garbage-rises"),
        ("play --speed 3".into(), "--speed"),
        ("play --features holes".into(), "--features"),
        ("play --threads 2".into(), "--threads"),
        ("versus bcts dt-20 --thresholds 0.1,0.2".into(), "--thresholds"),
        ("versus bcts dt-20 --generation 2".into(), "--generation"),
    ] {
        let errors = String::from_utf8(folder.command(&words).output().unwrap().stderr).unwrap();
        assert_says(&errors, &[&format!("warning: {idle} has no effect")]);
    }
}

#[test]
fn a_flag_that_serves_one_of_the_players_gets_no_warning() {
    let folder = Folder::new();
    folder.write("bare.json", "[-4, -1]");
    folder.write("own.json", r#"{"gaps": -4}"#);
    let words = "compare bcts bare.json own.json beam --features holes,bumpiness --rename gaps=holes --preview 2";
    assert!(!folder.said(&format!("{words} --board 4x4 --games 2")).1.contains("no effect"));
}
