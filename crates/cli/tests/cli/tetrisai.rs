//! The style `tetrisai`, against moves that LeeYiyuan/tetrisai's own code made on a board 6 high.

use linesmith_play::{Bot, Game, Player, SearchSettings, Style};
use linesmith_sim::{Board, Piece, Purpose, RuleSettings, Setup, Size, StreamKey};
use serde_json::json;

use crate::{Folder, assert_says};

/// The board, the piece and the next, and the board after. A plain search makes none of these moves.
const MOVES: [(&str, &str, &str); 6] = [
    (".XX..XX.../.XXXXXX.../.XXXXXXXXX/.XXXXXXXXX", "ZI", ".XX..XXXX./.XXXXXX.XX/.XXXXXXXXX/.XXXXXXXXX"),
    ("...XXXXXX./..XXXXXXXX/.XXXXXXXXX/.XXXXXXXXX", "JT", ".......XXX/...XXXXXXX/..XXXXXXXX/.XXXXXXXXX/.XXXXXXXXX"),
    (
        ".....XX.../.....XXXXX/....XXXXXX/....XXXXXX/XXXXXXXXX.",
        "LO",
        "......XX../.......X../.....XXX../.....XXXXX/....XXXXXX/....XXXXXX/XXXXXXXXX.",
    ),
    ("X...X..X../X..XX.XX../XXXXXXXX.X/XXXXXXXX.X", "IJ", "X...X..XX./X..XX.XXX."),
    ("....XXX.../....XXX.../.XX.XXXXX./.XXXXXXXXX", "IO", ".........X/....XXX..X/....XXX..X/.XX.XXXXXX/.XXXXXXXXX"),
    ("....XX..../.X.XXXXXX./XX.XXXXXX./XX.XXXXXXX", "TZ", ".........X/....XX..XX/.X.XXXXXXX/XX.XXXXXX./XX.XXXXXXX"),
];

#[test]
fn it_makes_that_bots_moves_near_the_top() {
    let size = Size::new(10, 6).unwrap();
    let board = |rows: &str| Board::parse(&rows.replace('/', "\n"), Size::STANDARD).unwrap();
    for style in [Style::Tetrisai, Style::Plain] {
        let search = SearchSettings::default().style(style);
        let player = Player::preset("lee").unwrap().adjusted(&RuleSettings::default().board(size), &search).unwrap();
        for (before, pieces, after) in MOVES {
            let setup = Setup::new(board(before)).with_pieces(&Piece::parse_sequence(pieces).unwrap());
            let mut game = Game::set_up(&setup, player.rules(), StreamKey::new(1, Purpose::Evaluation)).unwrap();
            let locked = board(before).with(Bot::new(&player).choose(&mut game).unwrap().placement);
            assert_eq!(
                locked.without_rows(locked.full_rows(size)) == board(after),
                style == Style::Tetrisai,
                "{before}"
            );
        }
    }
}

#[test]
fn check_suggests_it_for_a_log_of_those_moves() {
    let line = |(before, pieces, after): (&str, &str, &str)| {
        format!("{}\n", json!({"rows": before, "piece": pieces[..1], "preview": pieces[1..], "after": after}))
    };
    let folder = Folder::new();
    folder.write("moves.jsonl", &MOVES.map(line).concat());
    let output = folder.command("check lee moves.jsonl --board 10x6").output().unwrap();
    assert_says(&String::from_utf8_lossy(&output.stdout), &["Every move agrees with", "--style tetrisai"]);
    let report = folder.json("check lee moves.jsonl --board 10x6 --style tetrisai --json");
    assert_eq!([&report["agreed"], &report["tied"]], [MOVES.len(), 0]);
}
