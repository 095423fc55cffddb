//! The views on a test terminal.

use std::time::Duration;

use linesmith_evolve::{Experiment, Run, Tetris};
use linesmith_play::{Bot, Game, Judge, Monitor, Player, SearchSettings};
use linesmith_sim::{Purpose, StreamKey};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;
use serde_json::{Value, from_value, json};

use super::view::draw_or_explain;
use super::*;

fn key() -> StreamKey {
    StreamKey::new(1, Purpose::Evaluation)
}

fn player(name: &str, rules: &Value) -> Player {
    let preset = Player::preset(name).unwrap();
    let mut own_search = SearchSettings::default();
    own_search.lookahead = (preset.previews_wanted() == 0).then_some(false);
    preset.adjusted(&from_value(rules.clone()).unwrap(), &own_search).unwrap()
}

fn arena(mode: Mode, names: &[&str], rules: Value) -> Arena {
    let mut seats: Vec<Seat> =
        names.iter().map(|name| Seat::new(name, &player(name, &rules), key().child(0), 1.0)).collect();
    seats[0].by_person = matches!(mode, Mode::Play);
    Arena::new(mode, seats, (1, key()), Pace::new(20.0))
}

fn watch(name: &str, rules: Value) -> Arena {
    arena(Mode::Watch { handover: None, following: None }, &[name], rules)
}

fn screen_of(view: &dyn View, width: u16, height: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| _ = draw_or_explain(view, frame.area(), frame.buffer_mut())).unwrap();
    terminal.backend().to_string()
}

fn screen(view: &dyn View) -> String {
    screen_of(view, 80, 24)
}

/// Each number on the screen that follows `label`.
fn numbers(view: &dyn View, label: &str) -> Vec<u64> {
    screen(view)
        .split(label)
        .skip(1)
        .filter_map(|rest| rest.split_whitespace().next()?.trim_matches('"').parse().ok())
        .collect()
}

fn wait(view: &mut dyn View, seconds: u32) {
    (0..seconds * 20).for_each(|_| view.advance(Duration::from_millis(50)));
}

fn type_in(view: &mut dyn View, keys: &str) {
    keys.chars().for_each(|key| view.press(KeyCode::Char(key)));
}

#[test]
fn keys_play_the_same_game_as_placements() {
    for (name, rules) in [
        ("bcts", json!({})),
        ("five-feature", json!({})),
        ("nes", json!({"level": 9, "tap_hz": 3})),
        ("beam", json!({"hold": true, "moves": "keys", "pieces": "bag"})),
    ] {
        let player = player(name, &rules);
        let mut seat = Seat::new(name, &player, key(), 0.0);
        let mut game = Game::new(player.rules(), key());
        let mut bot = Bot::new(&player);
        while game.placed() < 150 && !game.topped_out() {
            let chosen = bot.choose(&mut game);
            game.advance_or_resign(chosen);
            while seat.game.placed() < game.placed() {
                seat.step();
            }
            assert_eq!(seat.game.board(), game.board());
        }
    }
}

#[test]
fn on_the_nes_a_persons_piece_falls_by_the_level_and_locks_at_once() {
    // At level 9 a row takes a tenth of a second, and a piece locks in the 19th or the 20th.
    let mut view = arena(Mode::Play, &["nes"], json!({"level": 9}));
    (0..37).for_each(|_| view.advance(Duration::from_millis(50)));
    assert_eq!((numbers(&view, "Pieces"), numbers(&view, "Level")), (vec![0], vec![9]));
    (0..4).for_each(|_| view.advance(Duration::from_millis(50)));
    assert_eq!(numbers(&view, "Pieces"), [1]);
}

#[test]
fn a_bot_that_does_not_avoid_losing_is_shown_losing() {
    let player = player("lee", &json!({"board": "6x4"}));
    for index in 0..20 {
        let mut seat = Seat::new("lee", &player, key().child(index), 0.0);
        let mut game = Game::new(player.rules(), key().child(index));
        Bot::new(&player).finish(&mut game);
        while !seat.is_over() {
            seat.step();
        }
        assert_eq!((seat.game.board(), seat.game.placed()), (game.board(), game.placed()));
        assert_eq!(seat.shares.len(), 4, "the fatal move has feature values too");
    }
}

#[test]
fn a_bot_plans_again_when_gravity_spoils_its_keys() {
    // Gravity of a row every other key voids every plan of more than two keys.
    let player = player("five-feature", &json!({}));
    let [mut heavy, mut weightless] = [10.0, 0.0].map(|gravity| Seat::new("", &player, key(), gravity));
    for seat in [&mut heavy, &mut weightless] {
        while seat.game.placed() < 20 && !seat.is_over() {
            seat.step();
        }
    }
    assert_eq!((heavy.game.placed(), heavy.game.board()), (20, weightless.game.board()));
}

#[test]
fn watch_shows_the_game_and_obeys_pause_step_and_speed() {
    let mut view = watch("bcts", json!({"preview": 2}));
    wait(&mut view, 10);
    assert!(["Next", "rows_with_holes", "%", "10x20"].iter().all(|text| screen(&view).contains(text)));
    let at_first = numbers(&view, "Pieces")[0];
    type_in(&mut view, "p");
    let paused = screen(&view);
    wait(&mut view, 2);
    assert!(paused.contains("PAUSED") && screen(&view) == paused);
    type_in(&mut view, "n");
    assert_ne!(screen(&view), paused);
    type_in(&mut view, "p++");
    wait(&mut view, 10);
    assert!(at_first > 20 && numbers(&view, "Pieces")[0] > 4 * at_first);
}

#[test]
fn watch_restarts_after_a_loss() {
    let mut view = watch("bcts", json!({"board": "4x4"}));
    wait(&mut view, 20);
    assert!(numbers(&view, "game")[0] > 2);
}

#[test]
fn control_passes_by_key_and_by_height() {
    let mut view = watch("bcts", json!({}));
    type_in(&mut view, "t");
    wait(&mut view, 5);
    assert!(screen(&view).contains(" you ") && numbers(&view, "Pieces") == [0]);
    type_in(&mut view, "  t");
    assert!(screen(&view).contains(" bcts ") && numbers(&view, "Pieces") == [2]);

    let mut view = arena(Mode::Watch { handover: Some(3), following: None }, &["bcts"], json!({}));
    wait(&mut view, 8);
    assert!(screen(&view).contains(" you "));
}

#[test]
fn a_risk_takers_mode_can_be_held_by_hand() {
    let mut view = watch("risk-taker", json!({}));
    assert!(screen(&view).contains("mode: risky"));
    type_in(&mut view, "m");
    wait(&mut view, 2);
    assert!(screen(&view).contains("plain, by hand"));
}

#[test]
fn a_person_can_clear_rows_hold_get_a_hint_and_lose() {
    let mut view = arena(Mode::Play, &["bcts"], json!({"board": "4x8", "odds": "I=1", "moves": "keys", "hold": true}));
    type_in(&mut view, " c");
    assert!(numbers(&view, "Lines") == [1] && screen(&view).contains(" I ▄▄▄▄"));
    type_in(&mut view, "xh");
    assert!(screen(&view).contains("<><><><>"));
    type_in(&mut view, " x x x ");
    assert!(screen(&view).contains("GAME OVER"));
    type_in(&mut view, "r");
    wait(&mut view, 9);
    assert_eq!(numbers(&view, "Lines"), [1], "gravity drops and locks a piece");
}

#[test]
fn the_computer_keeps_level_with_a_person() {
    let mut view = arena(Mode::Play, &["bcts", "bcts"], json!({"moves": "keys"}));
    type_in(&mut view, "   ");
    wait(&mut view, 5);
    assert_eq!(numbers(&view, "Pieces"), [3, 4]);
}

#[test]
fn versus_keeps_a_tally_and_equal_players_draw() {
    let play = |names| {
        let mut view = arena(Mode::Versus { rounds: Some(5), pieces: 300 }, names, json!({"board": "10x10"}));
        while !view.is_finished() {
            wait(&mut view, 1);
        }
        (numbers(&view, "Wins"), view.summary())
    };
    assert!(play(&["bcts", "bcts"]).1.starts_with("bcts 0, bcts 0, drawn 5"));
    assert_eq!(play(&["staged", "bcts"]).0, [0, 5]);
}

#[test]
fn a_run_is_shown_with_its_growing_curve() {
    let folder = tempfile::tempdir().unwrap();
    let monitor = Monitor::default();
    let experiment =
        Experiment::parse("from = 'bcts'\nboard = '6x6'\npopulation = 8\ngenerations = 3\ngames = 2\nseed = 1")
            .unwrap();
    let objective = Tetris::new(&experiment, Judge::default()).unwrap();
    let mut view = arena(
        Mode::Watch { handover: None, following: Some(Following::new(folder.path())) },
        &["dellacherie"],
        json!({}),
    );
    let look = |run: &linesmith_evolve::Checkpoint| {
        wait(&mut view, 2);
        assert!(
            screen(&view).contains(&format!("Generation {}:", run.history().len()))
                && screen(&view).contains("hole_depth")
        );
    };
    Run::create(folder.path(), experiment, &objective).unwrap().train(&objective, &monitor, look).unwrap();
}

#[test]
fn a_record_replays_to_its_score() {
    let mut view =
        ReplayView::new("N,R3,D19,N,L1,D19,R1,N,L4,D19,N,R5,D18,N,C1,L2,D18".parse().unwrap(), Pace::new(20.0));
    wait(&mut view, 10);
    assert!(numbers(&view, "Score") == [20] && screen(&view).contains("the record ran out"));
    assert_eq!(screen(&view).matches("██").count() - screen(&view).matches("O ██").count(), 10);
}

#[test]
fn every_board_is_drawn_in_its_least_size_and_explained_below_it() {
    for board in ["4x4", "16x4", "4x28", "16x28"] {
        let rules = json!({ "board": board, "preview": 6, "hold": true });
        for mut view in [watch("dt-20", rules.clone()), arena(Mode::Play, &["bcts", "beam"], rules)] {
            wait(&mut view, 3);
            let (width, height) = view.size();
            assert!(screen_of(&view, width, height).contains("Lines"));
            assert!(screen_of(&view, width, height - 1).contains("too small"));
            assert!(!screen_of(&view, 1, 1).contains("Lines"));
        }
    }
}

#[test]
fn in_the_guidelines_game_two_players_exchange_garbage_until_one_is_out() {
    let rules = json!({ "game": "guideline", "board": "10x12", "preview": 5, "clock": "turns" });
    let mut view = arena(Mode::Versus { rounds: Some(1), pieces: 1000 }, &["cold-clear-2", "four-feature"], rules);
    let mut seen = String::new();
    while !view.is_finished() {
        view.advance(Duration::from_millis(250));
        seen += &screen(&view);
    }
    let attack = numbers(&view, "Attack");
    assert!(
        attack[0] > attack[1] && view.summary().starts_with("cold-clear-2 1, four-feature 0, drawn 0"),
        "{}",
        screen(&view)
    );
    for shown in ["T-spin double", "+4", "Garbage      4", "GAME OVER"] {
        assert!(seen.contains(shown), "{shown}");
    }
}

#[test]
fn two_computers_keep_level_by_the_games_clock() {
    let greatest_lead = |clock: &str| {
        let rules = json!({ "game": "guideline", "clock": clock });
        let mut view = arena(Mode::Versus { rounds: Some(1), pieces: 1000 }, &["cold-clear-2", "dellacherie"], rules);
        let lead = |_| {
            view.advance(Duration::from_millis(250));
            let pieces = numbers(&view, "Pieces");
            pieces[0].abs_diff(pieces[1])
        };
        (0..40).map(lead).max().unwrap()
    };
    // Where a clear takes long, the other player places piece after piece meanwhile.
    assert!(greatest_lead("turns") <= 1 && greatest_lead("1,0,1000,1000,1000,1000,1000,0") > 2);
}
