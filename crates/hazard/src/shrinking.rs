//! Readying a trained net for a harder game than it has learnt.
//!
//! Its hazards are then too hopeful. Left so, its losses go on pulling them all up, until it plays at random.

use linesmith_engine::{Backend, reader};
use linesmith_features::net::{Net, fixed};
use linesmith_sim::{Board, Size};

/// The empty board's safety is about in proportion to the rows beyond this many.
const ROWS_WITHOUT_SAFETY: u32 = 5;
/// The most of it that a lower top takes away, and that harder pieces do.
const MOST_LOST_TO_THE_TOP: f64 = 0.9;
const MOST_LOST_TO_THE_PIECES: f64 = 0.75;
/// A net is too hopeful if that safety is this much above the logarithm of its mean lines.
const MOST_HOPE: f64 = 3.0;

/// Minus the hazard of the empty board. For a net that knows its game it is about the logarithm of the mean lines.
fn safety(net: &Net) -> f64 {
    let mut hazards = Vec::new();
    reader(&net.inputs, net.size, Backend::default()).hazards(&net.layers, &[Board::EMPTY], &mut hazards);
    -f64::from(hazards[0].min(0.0))
}

/// With fewer rows than in `learnt`, every board is nearer the top: raises all hazards alike, which changes no move.
pub(crate) fn allow_for_a_lower_top(net: &mut Net, learnt: Size) {
    let lost_rows = learnt.height().saturating_sub(net.size.height());
    if lost_rows == 0 {
        return;
    }
    let safe_rows = learnt.height().saturating_sub(ROWS_WITHOUT_SAFETY).max(1);
    let share = (f64::from(lost_rows) / f64::from(safe_rows)).min(MOST_LOST_TO_THE_TOP);
    let rise = (safety(net) * share * f64::from(fixed::OUTPUT_ONE)) as i32;
    net.layers.output_bias = net.layers.output_bias.saturating_add(rise).min(fixed::MOST_BIAS);
}

/// With harder pieces the top is where it was, and the way up is shorter: `net` with its hazards shrunk towards 0,
/// if they are too hopeful for a game in which it makes these mean lines. Only rounding changes its moves.
pub fn shrink_hazards(net: &Net, lines: f64) -> Option<Net> {
    let (safety, earned) = (safety(net), libm::log(lines.max(1.0)));
    if safety - earned <= MOST_HOPE {
        return None;
    }
    let factor = (earned / safety).max(1.0 - MOST_LOST_TO_THE_PIECES);
    let shrunk = |number: i32| (f64::from(number) * factor).round() as i32;

    let mut shrinking = net.clone();
    let layers = &mut shrinking.layers;
    layers.output_bias = shrunk(layers.output_bias);
    layers.output_weights.iter_mut().for_each(|weight| *weight = shrunk(*weight));
    // The first unit goes straight to the output, so it shrinks too, and the hidden units make up for that.
    for row in 0..layers.rows() {
        let entry = layers.row(row).next().unwrap_or_default();
        layers.set_entry(row, 0, shrunk(entry.into()) as i16);
    }
    let most = f64::from(fixed::MOST_WEIGHT);
    for hidden in 0..layers.hidden() {
        let weight = f64::from(layers.hidden_weight(hidden, 0)) / factor;
        layers.set_hidden_weight(hidden, 0, weight.round().clamp(-most, most) as i16);
    }
    Some(shrinking)
}
