//! The parts of the report that another page can use too: its charts and its game view, with their data.

use linesmith_evolve::charts::Chart;
use linesmith_play::{Monitor, Player};
use serde_json::{Value, json};

use super::evolution::shown;
use super::game::{game, sequences};
use super::recording::record;
use crate::failure::Failure;

/// The markup of the game view.
pub const STAGE: &str = include_str!("../../page/stage.html");
/// The style sheet.
pub const STYLE: &str = include_str!("../../page/style.css");
/// Each module's file name and its code. Each needs only those before it.
pub const MODULES: [(&str, &str); 13] = [
    ("dom.js", include_str!("../../page/dom.js")),
    ("scales.js", include_str!("../../page/scales.js")),
    ("marks.js", include_str!("../../page/marks.js")),
    ("tip.js", include_str!("../../page/tip.js")),
    ("chart.js", include_str!("../../page/chart.js")),
    ("field.js", include_str!("../../page/field.js")),
    ("players.js", include_str!("../../page/players.js")),
    ("match.js", include_str!("../../page/match.js")),
    ("painting.js", include_str!("../../page/painting.js")),
    ("readouts.js", include_str!("../../page/readouts.js")),
    ("keys.js", include_str!("../../page/keys.js")),
    ("stage.js", include_str!("../../page/stage.js")),
    ("main.js", include_str!("../../page/main.js")),
];

/// A game on view may take about this many positions of search, which is about a second.
const POSITIONS_IN_A_GAME: u64 = 100_000;
const LEAST_PIECES: u64 = 50;

/// The type `Chart` of `page/types.js`, with the digits that it can show. That makes a long run's half the size.
pub fn chart_data(chart: &Chart) -> Value {
    rounded(json!(chart))
}

fn rounded(data: Value) -> Value {
    match data {
        Value::Array(items) => items.into_iter().map(rounded).collect(),
        Value::Object(entries) => entries.into_iter().map(|(key, value)| (key, rounded(value))).collect(),
        _ => data.as_f64().filter(|number| number.fract() != 0.0).map_or(data, |number| json!(shown(number))),
    }
}

/// The type `Evolution` with one stop: a game of `player` on the pieces of a seed, of at most this many.
pub fn one_game(player: &Player, label: &str, seed: u64, pieces: u64, monitor: &Monitor) -> Result<Value, Failure> {
    let length = pieces.min((POSITIONS_IN_A_GAME / player.positions_in_a_move()).max(LEAST_PIECES));
    let sequences = sequences(player.rules(), seed, 1, length as usize);
    // A net's weights are only those of its prefilter.
    let weights = player.weights().iter().filter(|_| !player.has_net());
    let (features, weights): (Vec<String>, Vec<f64>) = weights.map(|(term, weight)| (term.to_string(), weight)).unzip();
    let recorded = record(player, &sequences[0], monitor)?;
    let stop = json!({ "label": label, "score": "", "weights": weights, "recorded": recorded });
    Ok(json!({ "features": features, "stops": [stop], "game": game(player.rules(), &sequences), "note": "" }))
}
