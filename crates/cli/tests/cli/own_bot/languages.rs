//! The whole path in each language: log a bot, tune it, and play its own game with the results.

use std::process::Command;

use crate::{Folder, succeeded};

struct Bot {
    language: &'static str,
    file: &'static str,
    source: &'static str,
    logger: &'static str,
    /// Shell commands. The second takes the number of games.
    build: &'static str,
    play: &'static str,
    /// The two logging calls, and what takes the place of the second with the drop-in function and with the added feature.
    calls: [&'static str; 4],
    /// Something in the source, and what it becomes so that each of those is found.
    import: [&'static str; 3],
}

impl Bot {
    fn mean_lines(&self, folder: &Folder, source: &str, games: u32) -> f64 {
        folder.write(self.file, source);
        let script = format!("{} && {} {games}", self.build, self.play);
        succeeded(Command::new("sh").args(["-c", &script]).current_dir(&folder.0).output().unwrap())
            .trim()
            .parse()
            .unwrap()
    }

    /// `games` are played with the drop-in function and with the added feature, and four times as many with each set of weights.
    fn gains_as_predicted(&self, games: u32) {
        let folder = Folder::new();
        folder.write("pieces.txt", include_str!("pieces.txt"));
        folder.write(self.logger, &folder.ok(&format!("logger {}", self.language)));
        self.mean_lines(&folder, self.source, 40);
        let tuned = folder.json(&format!("tune bot.jsonl --source {} --seed 1 --generations 3 --json", self.file));
        assert_eq!(tuned["identified"]["fit"], "exact");
        assert_eq!(folder.read(self.file), self.source);

        let [turn, option, evaluate, add] = self.calls;
        let copy = folder.read(tuned["source"].as_str().unwrap());
        let with_feature = folder.read(tuned["feature"]["source"].as_str().unwrap());
        for function in [&tuned["drop_in"][0], &tuned["feature"]["code"][0]] {
            let function = folder.path(function.as_str().unwrap());
            std::fs::copy(&function, folder.path("").join(function.file_name().unwrap())).unwrap();
        }
        let sources = [
            (self.source.replace(option, ""), 4 * games, "/predicted_before"),
            (copy.replace(option, ""), 4 * games, "/predicted_after"),
            (
                self.source.replace(option, evaluate).replace(self.import[0], self.import[1]),
                games,
                "/predicted_drop_in",
            ),
            (with_feature.replace(option, add).replace(self.import[0], self.import[2]), games, "/feature/predicted"),
        ];
        let means = sources.map(|(source, games, key)| {
            let (mean, predicted) = (
                self.mean_lines(&folder, &source.replace(turn, ""), games),
                tuned.pointer(key).unwrap().as_f64().expect(key),
            );
            // A game's lines vary about as much as their mean.
            assert!(
                (mean / predicted).ln().abs() < 0.1 + 3.0 / f64::from(games).sqrt(),
                "{key}: {predicted}, and {mean} are made"
            );
            mean
        });
        assert!(1.3 * means[0] < means[1] && 1.5 * means[1] < means[2], "{means:?}");
        assert!(tuned["feature"]["predicted"].as_f64().unwrap() > 1.3 * tuned["predicted_after"].as_f64().unwrap());
    }
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_python_bot_gains_as_predicted() {
    Bot {
        language: "python",
        file: "bot.py",
        source: include_str!("bot.py"),
        logger: "linesmith_log.py",
        build: "true",
        play: "python3 bot.py",
        calls: [
            "log_turn(grid)",
            "log_option(grid, score)",
            "score = linesmith_evaluate(grid)",
            "score += linesmith_feature(grid)",
        ],
        import: [
            "import sys",
            "import sys\nfrom linesmith_evaluate import linesmith_evaluate",
            "import sys\nfrom linesmith_feature import linesmith_feature",
        ],
    }
    .gains_as_predicted(12);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_javascript_bot_gains_as_predicted() {
    Bot {
        language: "javascript",
        file: "bot.js",
        source: include_str!("bot.js"),
        logger: "linesmith_log.js",
        build: "true",
        play: "node bot.js",
        calls: [
            "logTurn(grid);",
            "logOption(grid, score);",
            "score = linesmithEvaluate(grid);",
            "score += linesmithFeature(grid);",
        ],
        import: ["./linesmith_log.js", "./linesmith_evaluate.js", "./linesmith_feature.js"],
    }
    .gains_as_predicted(25);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_java_bot_gains_as_predicted() {
    Bot {
        language: "java",
        file: "Bot.java",
        source: include_str!("Bot.java"),
        logger: "LinesmithLog.java",
        build: "javac -Xlint:all -Werror *.java",
        play: "java Bot",
        calls: [
            "LinesmithLog.turn(grid);",
            "LinesmithLog.option(grid, score);",
            "score = LinesmithEvaluate.evaluate(grid);",
            "score += (int) LinesmithFeature.of(grid);",
        ],
        import: ["public class"; 3],
    }
    .gains_as_predicted(50);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_c_bot_gains_as_predicted() {
    Bot {
        language: "c",
        file: "bot.c",
        source: include_str!("bot.c"),
        logger: "linesmith_log.h",
        build: "cc -std=c99 -pedantic -O2 -Wall -Wextra -Werror bot.c -o bot -lm",
        play: "./bot",
        calls: [
            "LOG_TURN(grid.cells, H, W);",
            "LOG_OPTION(grid.cells, H, W, score);",
            "LINESMITH_EVALUATE(grid.cells, H, W, score);",
            "LINESMITH_ADD_FEATURE(grid.cells, H, W, score);",
        ],
        import: [
            "#define W",
            "#include \"linesmith_evaluate.h\"\n#define W",
            "#include \"linesmith_feature.h\"\n#define W",
        ],
    }
    .gains_as_predicted(200);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_csharp_bot_gains_as_predicted() {
    Bot {
        language: "csharp",
        file: "Bot.cs",
        source: include_str!("Bot.cs"),
        logger: "LinesmithLog.cs",
        build: "mcs -warnaserror -out:bot.exe *.cs",
        play: "mono bot.exe",
        calls: [
            "LinesmithLog.Turn(grid);",
            "LinesmithLog.Option(grid, score);",
            "score = LinesmithEvaluate.Evaluate(grid);",
            "score += LinesmithFeature.Of(grid);",
        ],
        import: ["public static class"; 3],
    }
    .gains_as_predicted(15);
}
