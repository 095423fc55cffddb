//! The examples at the end of each command's help. A test checks that each is a valid command line.

macro_rules! examples {
    ($($words:literal),+) => { concat!("Examples:", $("\n  linesmith ", $words),+) };
}

pub const TRAIN: &str = examples!(
    "train",
    "train --from bcts --board 10x10 --seconds 60 --out my-run",
    "train --from nes-fast --tap-hz 15 --optimizer cma-es",
    "train --define \"spread=max(h)-min(h)\" --features bcts,spread",
    "train --evaluator \"python score.py\" --features greed,caution"
);
pub const TUNE: &str =
    examples!("tune bot.jsonl --source bot.py", "tune bot.jsonl --source Bot.java --fix holes --seconds 300");
pub const LOGGER: &str = examples!("logger python > linesmith_log.py", "logger java > LinesmithLog.java");
pub const IDENTIFY: &str = examples!("identify bot.jsonl", "identify bot.jsonl --source bot.py -o my-bot.json");
pub const RESUME: &str = examples!("resume my-run", "resume my-run --generations 100");
pub const SWEEP: &str = examples!(
    "sweep --board 10x10 --vary optimizer=genetic,cma-es --out study",
    "sweep base.toml --seeds 1-10 --vary population=16,64 --out sizes",
    "sweep --vary \"features=bcts;bcts,bumpiness\" --out with-bumpiness"
);
pub const REPORT: &str = examples!("report my-run -o my-run.html", "report run-1 run-2 run-3 -o runs.html");
pub const EXPORT: &str = examples!(
    "export my-run -o weights.json",
    "export champion -o bot.py",
    "export my-run --generation 10 --format flat"
);
pub const PLOT: &str = examples!("plot my-run -o curve.png", "plot run-1 run-2 run-3 --average --by pieces");
pub const EVAL: &str = examples!(
    "eval bcts",
    "eval weights.json --board 10x10 --games 2000",
    "eval nes --level 19 --tap-hz 12 --games 200",
    "eval mine.json --evaluator \"python score.py\" --games 500"
);
pub const COMPARE: &str = examples!(
    "compare bcts weights.json",
    "compare bcts dt-10 my-run --board 10x10 --chart players.png",
    "compare cold-clear-2 versus --games 200",
    "compare old.json my-run --evaluator \"python score.py\""
);
pub const EXPLAIN: &str = examples!("explain bcts --piece T --position board.txt");
pub const CHECK: &str =
    examples!("check lee moves.jsonl", "check weights.json moves.jsonl --lookahead --clear-rows false");
pub const WATCH: &str = examples!("watch champion", "watch my-run --gif my-run.gif --seconds 10");
pub const PLAY: &str = examples!("play --hint", "play --against staged");
pub const VERSUS: &str = examples!("versus bcts my-run --rounds 10", "versus versus cold-clear-2");
pub const TBP: &str = examples!("tbp versus --move-ms 100", "tbp my-run --beam-width 200");
pub const CONTEST: &str = examples!("contest solve --seconds 60 -o record.txt", "contest score record.txt");
pub const CONTEST_SCORE: &str = examples!("contest score record.txt");
pub const CONTEST_SOLVE: &str =
    examples!("contest solve --seconds 60 -o record.txt", "contest solve --improve record.txt -o record.txt");
pub const CONTEST_PLAY: &str = examples!("contest play champion -o record.txt");
pub const FEATURES: &str = examples!("features", "features --json");
pub const PRESETS: &str = examples!("presets");
pub const BENCH: &str = examples!("bench", "bench --features bcts,bumpiness --threads 1");
pub const LICENSES: &str = examples!("licenses > licenses.txt");
pub const COMPLETIONS: &str = examples!("completions bash > linesmith.bash", "completions powershell > linesmith.ps1");
