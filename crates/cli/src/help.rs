//! Each command's help. `-h` fits a screen: it has the common flags and two examples. `--help` has everything.

use clap::{Arg, Command};

/// What the declarations of a command's flags do not say.
struct Page {
    /// The words after `linesmith`.
    command: &'static str,
    /// The flags that `-h` shows, if it does not show all.
    common: &'static [&'static str],
    /// A test checks that each is a valid command line.
    examples: &'static [&'static str],
}

const fn page(command: &'static str, common: &'static [&'static str], examples: &'static [&'static str]) -> Page {
    Page { command, common, examples }
}

const ALL_FLAGS: &[&str] = &[];
const SHORT_EXAMPLES: usize = 2;
/// `-h` keeps a default that is no longer than this.
const SHORT_DEFAULT: usize = 32;
const PLAYERS: &str = "A PLAYER is a preset's name, a weights file or a run's folder.\n\
                       For one command's flags: linesmith COMMAND -h\n\n";

const PAGES: &[Page] = &[
    page("", ALL_FLAGS, &["studio", "train"]),
    page("studio", ALL_FLAGS, &["studio", "studio my-runs --port 8000 --no-open"]),
    page(
        "train",
        &[
            "out",
            "seed",
            "from",
            "features",
            "optimizer",
            "population",
            "generations",
            "seconds",
            "game",
            "board",
            "pieces",
            "preview",
            "hold",
            "define",
        ],
        &[
            "train",
            "train --from bcts --board 10x10 --seconds 60 --out my-run",
            "train --from nes-fast --tap-hz 15 --optimizer cma-es",
            "train --define \"spread=max(h)-min(h)\" --features bcts,spread",
            "train --evaluator \"python score.py\" --features greed,caution",
        ],
    ),
    page(
        "tune",
        &["source", "out", "seconds", "seed", "fix", "json"],
        &["tune bot.jsonl --source bot.py", "tune bot.jsonl --source Bot.java --fix holes --seconds 300"],
    ),
    page(
        "discover",
        &["terms", "from", "add", "out", "seconds", "seed", "game", "board", "json"],
        &[
            "discover --terms 8 --out my-search",
            "discover --from four-feature --add 1 --board 10x10",
            "discover --from my-bot.json --add 2 --board-only --seconds 120",
        ],
    ),
    page("logger", ALL_FLAGS, &["logger python -o linesmith_log.py", "logger java -o LinesmithLog.java"]),
    page("identify", ALL_FLAGS, &["identify bot.jsonl", "identify bot.jsonl --source bot.py -o my-bot.json"]),
    page("resume", &["generations", "seconds", "evaluator"], &["resume my-run", "resume my-run --generations 100"]),
    page(
        "sweep",
        &[
            "vary",
            "seeds",
            "out",
            "from",
            "features",
            "optimizer",
            "population",
            "generations",
            "game",
            "board",
            "json",
        ],
        &[
            "sweep --board 10x10 --vary optimizer=genetic,cma-es --out study",
            "sweep base.toml --seeds 1-10 --vary population=16,64 --out sizes",
            "sweep --vary \"features=bcts;bcts,bumpiness\" --out with-bumpiness",
        ],
    ),
    page(
        "export",
        &["output", "format", "force", "board", "lookahead", "hold"],
        &["export my-run -o weights.json", "export champion -o bot.py", "export my-run --generation 10 --format flat"],
    ),
    page("plot", ALL_FLAGS, &["plot my-run -o curve.png", "plot run-1 run-2 run-3 --average --by pieces"]),
    page("report", ALL_FLAGS, &["report my-run -o my-run.html", "report run-1 run-2 run-3 -o runs.html"]),
    page(
        "eval",
        &["games", "precision", "seconds", "seed", "json", "game", "board", "pieces", "preview", "hold"],
        &[
            "eval bcts",
            "eval weights.json --board 10x10 --games 2000",
            "eval nes --level 19 --tap-hz 12 --games 200",
            "eval mine.json --evaluator \"python score.py\" --games 500",
        ],
    ),
    page(
        "compare",
        &["chart", "games", "precision", "seconds", "seed", "json", "game", "board", "pieces", "preview", "hold"],
        &[
            "compare bcts weights.json",
            "compare bcts dt-10 my-run --board 10x10 --chart players.png",
            "compare cold-clear-2 versus --games 200",
            "compare old.json my-run --evaluator \"python score.py\"",
        ],
    ),
    page(
        "explain",
        &["piece", "position", "json", "game", "board", "define"],
        &["explain bcts --piece T", "explain my-run --piece I --position board.txt"],
    ),
    page(
        "check",
        &["json", "board", "lookahead", "hold", "clear-rows", "negate"],
        &["check lee moves.jsonl", "check weights.json moves.jsonl --lookahead --clear-rows false"],
    ),
    page(
        "watch",
        &["speed", "seed", "gif", "seconds", "game", "board"],
        &["watch champion", "watch my-run --gif my-run.gif --seconds 10"],
    ),
    page("play", &["against", "hint", "gravity", "game", "board", "level"], &["play --hint", "play --against staged"]),
    page(
        "versus",
        &["rounds", "speed", "seed", "game", "board"],
        &["versus bcts my-run --rounds 10", "versus versus cold-clear-2"],
    ),
    page("adapter", &["move-ms", "beam-width", "beam-depth"], &["adapter tetrio", "adapter my-run --move-ms 100"]),
    page("tbp", &["move-ms", "beam-width", "beam-depth"], &["tbp versus --move-ms 100", "tbp my-run --beam-width 200"]),
    page("contest", ALL_FLAGS, &["contest solve --seconds 60 -o record.txt", "contest score record.txt"]),
    page("contest score", ALL_FLAGS, &["contest score record.txt", "contest score record.txt --json"]),
    page(
        "contest solve",
        ALL_FLAGS,
        &["contest solve --seconds 60 -o record.txt", "contest solve --improve record.txt -o record.txt"],
    ),
    page(
        "contest play",
        &["output", "json"],
        &["contest play champion -o record.txt", "contest play my-run -o record.txt --json"],
    ),
    page("features", ALL_FLAGS, &["features", "features --json"]),
    page("presets", ALL_FLAGS, &["presets", "presets --json"]),
    page("bench", ALL_FLAGS, &["bench", "bench --features bcts,bumpiness --threads 1"]),
    page("licenses", ALL_FLAGS, &["licenses", "licenses > licenses.txt"]),
    page("completions", ALL_FLAGS, &["completions bash > linesmith.bash", "completions powershell > linesmith.ps1"]),
];

/// `command` and those below it, each with its page. `words` are those that lead to it.
pub fn with_pages(command: Command, words: &str) -> Command {
    let command = command.mut_subcommands(|below| {
        let words = format!("{words} {}", below.get_name());
        with_pages(below, words.trim_start())
    });
    let Some(page) = PAGES.iter().find(|page| page.command == words) else { return command };
    let examples = |most: usize| -> String {
        let lines: String = page.examples.iter().take(most).map(|words| format!("\n  linesmith {words}")).collect();
        format!("{}Examples:{lines}", if words.is_empty() { PLAYERS } else { "" })
    };
    if page.common.is_empty() {
        return command.after_help(examples(usize::MAX));
    }
    command
        .mut_args(|arg| placed(arg, page.common))
        .after_help(format!("For all the flags: linesmith {words} --help\n\n{}", examples(SHORT_EXAMPLES)))
        .after_long_help(examples(usize::MAX))
}

/// A common flag goes to the top of both helps. Any other is only in the long one.
fn placed(arg: Arg, common: &[&str]) -> Arg {
    let Some(name) = arg.get_long() else { return arg };
    let Some(place) = common.iter().position(|one| *one == name) else { return arg.hide_short_help(true) };
    let whole = arg.get_help().map(ToString::to_string).unwrap_or_default();
    arg.help_heading(None).display_order(place).help(shortened(&whole)).long_help(whole)
}

/// The first sentence of a flag's help, and its default if that is short.
fn shortened(help: &str) -> String {
    let (text, rest) = help.split_once(" [default: ").unwrap_or((help, ""));
    let sentence = text.split(". ").next().unwrap_or(text);
    match rest.split([']', ';']).next().filter(|default| (1..=SHORT_DEFAULT).contains(&default.len())) {
        Some(default) => format!("{sentence} [default: {default}]"),
        None => sentence.to_owned(),
    }
}
