//! Bots that are drawn at random from the library, with random rules, search and sign.

use linesmith_engine::{AfterstateRules, Backend, weighted_sum};
use linesmith_features::{Formulas, Sign, Term, Weights};
use linesmith_import::{Fit, Identified, library};
use linesmith_play::{Bot, Game, PathValue, Player, SearchSettings};
use linesmith_sim::{Purpose, Reach, RuleSettings, Size, Stream, StreamKey};

use crate::bots::{Logging, as_text};
use crate::identified;

/// None of these is a sum of the library's features.
const OUTSIDE: [&str; 10] = [
    "sum(hole * sqrt(y + 1))",
    "h[2] * h[5]",
    "sum(abs(h - left(h)) ** 1.3)",
    "sum(filled and (x + y) % 2 == 0)",
    "holes * max_height",
    "sqrt(bumpiness)",
    "sum(abs(h - left(left(h))))",
    "sum(row_sum(hole) ** 2)",
    "sum(filled * x * y)",
    "sum(empty and left(filled, 0) and below(filled, 0))",
];

fn pick<T: Clone>(items: &[T], stream: &mut Stream) -> T {
    items[stream.below(items.len())].clone()
}

/// Its first two features let it clear some lines.
fn random_player(stream: &mut Stream, outside: Option<&str>) -> Player {
    let size = Size::new(pick(&[10, 10, 10, 8, 12], stream), pick(&[8, 10, 12], stream)).unwrap();
    let all = library(size);
    let among = |words: &[&str], stream: &mut Stream| {
        let suits = |term: &&Term| words.contains(&term.to_string().as_str());
        pick(&all.iter().filter(suits).cloned().collect::<Vec<_>>(), stream)
    };
    let mut terms = vec![
        among(&["holes", "holes_under_blocks", "rows_with_holes", "column_transitions", "hole_row_sum"], stream),
        among(&["aggregate_height", "landing_height", "heights_squared", "weighted_cells", "landing_top"], stream),
    ];
    let count = 3 + stream.below(6);
    terms.extend(
        outside.map(|formula| Formulas::new(&[("outside".into(), formula.into())]).unwrap().term("outside").unwrap()),
    );
    while terms.len() < count {
        terms.extend(Some(pick(&all, stream)).filter(|term| !terms.contains(term)));
    }
    let weighted = terms.into_iter().enumerate().map(|(place, term)| {
        let is_a_reward = term.factors().any(|feature| feature.usual_sign() == Sign::Positive);
        let size = if place < 2 { 2.0 + 3.0 * stream.unit() } else { 0.05 + stream.unit() };
        (term, (if is_a_reward { size } else { -size } * 1e5).round() / 1e5)
    });
    let weights = Weights::new(weighted.collect::<Vec<_>>()).unwrap();

    let rules = RuleSettings::default().board(size).pieces(pick(&["uniform", "bag", "nes"], stream).into());
    let approaches = [
        rules.clone(),
        rules.clone().block_out(true),
        rules.clone().reach(Reach::Steered),
        rules.reach(Reach::Tried).fall(0.25),
    ];
    let search = SearchSettings::default().clear_rows(stream.below(3) > 0);
    let search = match stream.below(4) {
        0 => search.lookahead(true).path_value(pick(&[PathValue::Last, PathValue::Sum], stream)),
        _ => search,
    };
    Player::from_layers(weights, &[(&pick(&approaches, stream), &search)]).unwrap()
}

/// Whether it is called exact, has the bot's sign and search, and scores the placements of new games as the bot does.
fn is_found(bot: &Identified, own: &Player, takes_the_least: bool) -> bool {
    let scorer = |player: &Player| {
        let afterstates =
            AfterstateRules { clears_rows: player.search_settings().clear_rows != Some(false), avoids_fatal: false };
        let mut measurer = weighted_sum(player.weights(), own.rules(), afterstates, Backend::default());
        let weights: Vec<f64> = player.weights().iter().map(|(_, weight)| weight).collect();
        move |board: &_, placements: &[_]| {
            let sum = |values: Vec<f64>| values.iter().zip(&weights).map(|(value, weight)| value * weight).sum::<f64>();
            measurer.term_values(board, placements).into_iter().map(sum).collect::<Vec<_>>()
        }
    };
    let (mut theirs, mut ours, mut player) = (scorer(own), scorer(&bot.player), Bot::new(own));
    let key = StreamKey::new(99, Purpose::Test);
    let mut game = Game::new(own.rules(), key);
    let mut alike = 0;
    for turn in 0..300 {
        if game.current().is_none() {
            game = Game::new(own.rules(), key.child(turn));
        }
        let mut placements = player.placements(game.board(), game.current().unwrap());
        placements.retain(|at| at.row() + at.shape().height() <= own.rules().size().height());
        let gaps: Vec<f64> =
            theirs(game.board(), &placements).iter().zip(ours(game.board(), &placements)).map(|(a, b)| a - b).collect();
        alike += usize::from(gaps.iter().all(|gap| (gap - gaps[0]).abs() < 0.02));
        let chosen = player.choose(&mut game);
        game.advance_or_resign(chosen);
    }
    // A feature such as `triple_clear` may show in no logged option, and in a few of these turns.
    let looks_ahead = |player: &Player| player.search_settings().lookahead;
    bot.fit == Fit::Exact
        && alike >= 291
        && bot.takes_the_least == takes_the_least
        && looks_ahead(&bot.player) == looks_ahead(own)
}

fn trial(seed: u64, outside: Option<&str>) -> (Identified, bool) {
    let mut stream = StreamKey::new(seed, Purpose::Survey).stream();
    let own = random_player(&mut stream, outside);
    let sign = pick(&[1.0, -1.0], &mut stream);
    let log =
        Logging { turns: 800, seed, grid: &as_text, score: &|_, _, sum| sign * sum, ..Logging::default() }.log(&own);
    let bot = identified(&log, None);
    let is_found = is_found(&bot, &own, sign < 0.0);
    if !is_found {
        let own_weights: Vec<_> = own.weights().iter().map(|(term, weight)| (term.to_string(), weight)).collect();
        println!(
            "{seed}: {own_weights:?} {}\n  {} {:?} {:?} {}",
            serde_json::json!(own.search_settings()),
            bot.fit,
            bot.scores,
            crate::weights(&bot),
            serde_json::json!(bot.player.search_settings())
        );
    }
    (bot, is_found)
}

/// The first seed, so that other bots can be tried too.
fn first_seed() -> u64 {
    std::env::var("LINESMITH_FIRST_SEED").map_or(0, |seed| seed.parse().unwrap())
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn nearly_every_bot_of_the_library_is_found_exactly_and_none_is_called_exact_wrongly() {
    let trials: Vec<_> = (0..50).map(|seed| trial(first_seed() + seed, None)).collect();
    let found = trials.iter().filter(|(_, is_found)| *is_found).count();
    let wrong = trials.iter().filter(|(bot, is_found)| bot.fit == Fit::Exact && !is_found).count();
    println!("{found} of 50 are found, and {wrong} are called exact wrongly");
    assert!(found >= 48 && wrong == 0);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn no_bot_with_another_feature_is_called_exact() {
    for (seed, formula) in (first_seed() + 50..).zip(OUTSIDE) {
        assert_ne!(trial(seed, Some(formula)).0.fit, Fit::Exact, "{formula}");
    }
}
