//! Saved exports read back bit for bit.

use linesmith_evolve::{Checkpoint, Export, Format};
use linesmith_play::{Bot, Player, ReadOptions};
use linesmith_sim::{Board, Rules};

use super::described;
use crate::support::{assert_holds, fixture, parse_json, read};

/// The JSON exports of Tetris players.
const PLAYERS: [&str; 8] = [
    "exports/run.json",
    "exports/searching.json",
    "runs/estimate/weights.json",
    "runs/from-preset/weights.json",
    "runs/points/weights.json",
    "runs/rules-and-search/weights.json",
    "runs/sequence/weights.json",
    "runs/unfinished/weights.json",
];

fn load(name: &str) -> Player {
    Player::from_file(&fixture(name), &ReadOptions::default()).expect(name).player
}

/// The run that `exports/run.*` were made from.
fn exported_run() -> Checkpoint {
    Checkpoint::load(&fixture("runs/from-preset")).unwrap()
}

#[test]
fn a_json_export_keeps_its_weights_rules_and_search() {
    for name in PLAYERS {
        let expected = parse_json(&read(&fixture(name)));
        let player = described(&load(name));
        assert_eq!(player["weights"], expected["weights"], "{name}");
        assert_holds(&player["rules"], &expected["rules"].to_string());
        assert_holds(&player["search"], &expected["search"].to_string());
    }
}

#[test]
fn the_strict_reader_takes_an_export_as_a_pickled_python_player_holds_one() {
    for name in PLAYERS {
        assert_eq!(Player::from_own_text(&read(&fixture(name))).expect(name), load(name), "{name}");
    }
}

#[test]
fn exported_weights_still_choose_the_moves_of_their_test_positions() {
    for name in PLAYERS {
        let player = load(name);
        let size = player.rules().size();
        let mut bot = Bot::new(&Player::new(player.weights().clone(), Rules::reference(size)).unwrap());
        for position in parse_json(&read(&fixture(name)))["test_positions"].as_array().unwrap() {
            let rows: Vec<&str> =
                position["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
            let board = Board::parse(&rows.join("\n"), size).unwrap();
            let explanation = bot.explain(&board, position["piece"].as_str().unwrap().parse().unwrap());
            let best = &explanation.placements[explanation.best.unwrap()];
            assert_eq!(position["shape"], best.placement.shape().to_string(), "{name}");
            assert_eq!(position["column"], best.placement.column(), "{name}");
            assert_eq!(position["lines"], best.lines, "{name}");
            for ((term, _), &value) in player.weights().iter().zip(&best.values) {
                assert_eq!(position["features"][term.to_string()], value, "{name}: {term}");
            }
        }
    }
}

#[test]
fn all_four_formats_hold_the_runs_champion() {
    let champion = exported_run().player().unwrap();
    assert_eq!(load("exports/run.json"), champion);
    for name in ["exports/run.flat.json", "exports/run.csv", "exports/run.dat"] {
        assert_eq!(load(name).weights(), champion.weights(), "{name}");
    }
}

#[test]
fn the_plain_formats_are_written_as_other_programs_read_them() {
    let export = Export::of_run(&exported_run()).unwrap();
    let flat = export.text(Format::Flat, None).unwrap();
    assert_eq!(parse_json(&flat), parse_json(&read(&fixture("exports/run.flat.json"))));
    for (format, name) in [(Format::Csv, "exports/run.csv"), (Format::Mdptetris, "exports/run.dat")] {
        // By lines, as git may check the fixture out with other line ends.
        assert!(export.text(format, None).unwrap().lines().eq(read(&fixture(name)).lines()), "{name}");
    }
}
