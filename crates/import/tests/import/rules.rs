//! The search and the rules that a log shows.

use linesmith_import::Fit;
use linesmith_play::{Judge, PathValue, SearchSettings};
use linesmith_sim::{Moves, Purpose, Reach, RuleSettings, StreamKey};

use crate::bots::{FOUR, Logging, as_text, on, player};
use crate::{identified, named, weights};

fn greedy() -> SearchSettings {
    SearchSettings::default()
}

#[test]
fn a_bot_that_takes_the_least_before_it_clears_rows_is_found_as_it_is() {
    let own = player(&FOUR, on("10x8").pieces("bag".into()), greedy().clear_rows(false));
    let bot = identified(&Logging { turns: 600, score: &|_, _, sum| -sum, ..Logging::default() }.log(&own), None);
    assert_eq!((bot.fit, bot.takes_the_least, weights(&bot), bot.agreed), (Fit::Exact, true, named(&FOUR), bot.turns));
    assert_eq!(bot.player.search_settings().clear_rows, Some(false));
    assert_eq!(RuleSettings::from(bot.player.rules()).pieces.unwrap(), "bag");
}

#[test]
fn drops_that_are_never_tried_are_found() {
    let skips = "XXXX@6,XX/XX@0".parse().unwrap();
    let own = player(&FOUR, on("10x12"), greedy().skips(skips));
    let bot = identified(&Logging { one_in: 2, ..Logging::default() }.log(&own), None);
    assert_eq!((bot.player.search_settings().skips, bot.agreed), (Some(skips), bot.turns));
}

#[test]
fn a_feature_outside_the_library_is_never_called_exact() {
    let score = |_, board: &linesmith_sim::Board, sum| sum - 0.1 * f64::from(board.height(2) * board.height(7));
    let log = Logging { score: &score, ..Logging::default() }.log(&player(&FOUR, on("10x8"), greedy()));
    let bot = identified(&log, None);
    assert_eq!(bot.fit, Fit::Approximate);
    let [logged, expected] = bot.odd_score.unwrap().instead;
    assert!((logged - expected).abs() > 0.01);

    let own = [("product".to_owned(), "h[2] * h[7]".to_owned())];
    let told = linesmith_import::identify(&crate::read(&log).unwrap(), None, &own, &Default::default()).unwrap();
    assert_eq!((told.fit, weights(&told)), (Fit::Exact, named(&[FOUR.as_slice(), &[("product", -0.1)]].concat())));
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn the_way_that_a_game_is_lost_is_found() {
    for rules in [
        on("10x9"),
        on("10x9").block_out(true),
        on("10x9").reach(Reach::Steered),
        on("10x9").reach(Reach::Tried),
        on("10x12").reach(Reach::Tried).fall(1.0),
    ] {
        let own = player(&FOUR, rules, greedy());
        let bot =
            identified(&Logging { turns: 8000, one_in: 80, grid: &as_text, ..Logging::default() }.log(&own), None);
        // Rules that differ in name, such as a lower board and a higher spawn, may end games alike.
        let lines = |player| {
            Judge::default().games(player, StreamKey::new(1, Purpose::Test), 2000, 100_000).unwrap().lines.unwrap().mean
        };
        assert!((lines(&bot.player) / lines(&own) - 1.0).abs() < 0.15, "{}", bot.player.rules());
        assert_eq!((bot.player.rules().reach(), bot.agreed), (own.rules().reach(), bot.turns));
    }
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn lookahead_hold_and_tucks_are_found() {
    for path_value in [PathValue::Last, PathValue::Sum, PathValue::Moves] {
        let own = player(&FOUR, on("10x8"), greedy().lookahead(true).path_value(path_value));
        let log = Logging { turns: 400, most_options: 8000, grid: &as_text, ..Logging::default() }.log(&own);
        let bot = identified(&log, Some(("txt", "0.510066 0.760666 0.35663 0.184483")));
        assert_eq!((bot.fit, weights(&bot)), (Fit::Exact, named(&FOUR)), "{path_value}");
        assert_eq!(bot.player.search_settings(), own.search_settings());
    }
    let rules_of = |rules| {
        identified(&Logging { turns: 1000, ..Logging::default() }.log(&player(&FOUR, rules, greedy())), None)
            .player
            .rules()
            .clone()
    };
    assert!(rules_of(on("10x10").hold(true)).hold());
    assert_eq!(rules_of(on("10x10").moves(Moves::Keys)).moves(), Moves::Keys);
}
