//! The function for one more feature gives linesmith's own value in each language, whatever its formula has.

use std::process::Command;

use linesmith_codegen::{AddedFeature, BotLanguage, Grid, Lines};
use linesmith_features::{Feature, Formulas, Weights};
use linesmith_play::{Bot, Player};
use linesmith_sim::{Board, Piece, Rules};

use crate::{Folder, succeeded};

const BOARD: &str = ".X....\nXX...X\nX.X..X\nXXX.XX\n.XXXX.\nXXXX.X";
/// With the catalogue's features, these have every operation that a search can use.
const PARTS: &str = "sqrt(holes) / (max_height + 2) + regions(hole or y >= h) + sum(hole * run_below(empty)) \
    + sum(x % (W - 1) == 0 and h > min(h)) + max(top(hole)) ** 2 + sum(row_sum(hole) > 0 and above(y < 3, 0)) \
    + sum(filled and count_below(hole) > 0 and not below(hole, 0)) + sum(abs(column_sum(hole) - left(h))) \
    + sum(hole * count_above(filled)) + sum(min(left(h), right(h, H)) * (h <= 3)) + max(sqrt(h))";

/// Each language's caller: its file, its text around the grid, the grid's brackets, and the command that runs it.
const CALLERS: [(BotLanguage, &str, &str, [&str; 2], &str); 5] = [
    (
        BotLanguage::Python,
        "own.py",
        "from linesmith_feature import *\nprint(linesmith_feature(GRID))",
        ["[", "]"],
        "python3 own.py",
    ),
    (
        BotLanguage::JavaScript,
        "own.js",
        "require('./linesmith_feature.js'); console.log(linesmithFeature(GRID));",
        ["[", "]"],
        "node own.js",
    ),
    (
        BotLanguage::Java,
        "Own.java",
        "class Own { public static void main(String[] words) { System.out.println(LinesmithFeature.of(new int[][] GRID)); } }",
        ["{", "}"],
        "javac -Xlint:all -Werror *.java && java Own",
    ),
    (
        BotLanguage::C,
        "own.c",
        "#include <stdio.h>\n#include \"linesmith_feature.h\"\nenum { H = 12, W = 6 };\ntypedef int Board[H][W];\n\
         int main(void) { Board grid = GRID; double score = 0; LINESMITH_ADD_FEATURE(grid, H, W, score); printf(\"%f\", score); }\n",
        ["{", "}"],
        "cc -std=c99 -pedantic -Wall -Wextra -Werror own.c -o own -lm && ./own",
    ),
    (
        BotLanguage::CSharp,
        "Own.cs",
        "class Own { static void Main() { System.Console.WriteLine(LinesmithFeature.Of(new int[,] GRID)); } }",
        ["{", "}"],
        "mcs -warnaserror -out:own.exe *.cs && mono own.exe",
    ),
];

#[test]
#[ignore = "long: .ci/run runs it"]
fn each_language_gives_the_value_of_any_feature_of_the_board_on_a_grid_of_another_height() {
    let rules = Rules::reference("6x10".parse().unwrap());
    let size = rules.size();
    let is_of_the_board = |feature: &Feature| {
        let definition = feature.parsed();
        !definition.reads_the_move() && !definition.reads_the_stage() && !definition.reads_a_versus_value()
    };
    let catalogue: Vec<String> =
        Feature::all(size).filter(is_of_the_board).map(|feature| feature.to_string()).collect();
    let sums = catalogue.chunks(catalogue.len().div_ceil(2)).map(|names| names.join(" + "));
    let own = |text: String| Formulas::new(&[("own".into(), text)]).unwrap().term("own").unwrap();
    for term in sums.chain([PARTS.into()]).map(own).chain(["holes*max_height".parse().unwrap()]) {
        let before = Board::parse(BOARD, size).unwrap();
        let player = Player::new(Weights::new([(term.clone(), -0.5)]).unwrap(), rules.clone()).unwrap();
        let explained = Bot::new(&player).explain(&before, Piece::T).placements.swap_remove(2);
        let board = before.play(explained.placement, &rules).unwrap().0;

        let grid = Grid {
            lines: Lines::Listed,
            by_columns: false,
            top_first: true,
            across: 6,
            left: 0,
            floor: 0,
            ceiling: 0,
            hidden: 2,
            empties: vec![0.into()],
        };
        let feature = AddedFeature { grid, size: "6x5".parse().unwrap(), term, meaning: "a test".into(), weight: -0.5 };
        let folder = Folder::new();
        for (language, file, text, [open, close], command) in CALLERS {
            let listed = |items: Vec<String>| format!("{open}{}{close}", items.join(", "));
            let row = |y| listed((0..6).map(|x| u8::from(board.is_filled(x, y)).to_string()).collect());
            folder.write(file, &text.replace("GRID", &listed((0..12).rev().map(row).collect())));
            folder.write(AddedFeature::file_name(language), &feature.code(language).unwrap());
            let printed = succeeded(Command::new("sh").args(["-c", command]).current_dir(&folder.0).output().unwrap());
            let value: f64 = printed.trim().parse().unwrap();
            assert!((value / explained.score - 1.0).abs() < 1e-5, "{file}: {value}, and not {}", explained.score);
        }
    }
}
