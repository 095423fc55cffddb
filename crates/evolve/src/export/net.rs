//! The full export of a net, which docs/net.schema.json describes.

use linesmith_features::Term;
use linesmith_features::net::fixed;
use linesmith_formats::net_text;
use linesmith_play::{Bot, Player};
use linesmith_sim::{Board, Piece, RuleSettings, Rules};
use serde_json::{Value, json};

use super::json::{ARITHMETIC, formulas, score};
use super::positions::test_boards;
use crate::objective::Verdict;

const CHOOSING: &str = "Score each placement that survives by the shortlist's weights. Keep the best `most`, the first of \
    equals being the better, but none below the best less margin times max(0, the stack's height before the move - 3). Of those, \
    play the first whose board, once full rows are gone, has the least hazard.";

fn hazard() -> String {
    format!(
        "An input has one table, or one for each column. Its formula's value, rounded to 32 bits and then down, less \
         `first`, picks a row, or the nearest row if there is no such; a table without rows adds nothing. sum is the \
         picked rows added in wrapping 16-bit integers. active = clamp(sum, 0, {}). hidden[j] = clamp((hidden_biases[j] \
         + hidden_weights[j] . active) >> {}, 0, {}). The hazard is (output_bias + output_weights . hidden + {} * \
         sum[0]) / {}, as a 32-bit float.",
        fixed::MOST_ACTIVE,
        fixed::HIDDEN_SHIFT,
        fixed::MOST_HIDDEN,
        fixed::DIRECT,
        fixed::OUTPUT_ONE
    )
}

/// The text of the export of `player`, who has a net.
pub(super) fn document(player: &Player, verdict: Option<&Verdict>, training: Option<&Value>) -> String {
    let net = player.net().expect("the player has a net");
    let mut terms: Vec<Term> = player.weights().terms().cloned().collect();
    terms.sort();
    let features = terms.iter().flat_map(|term| term.factors()).chain(net.inputs.iter().map(|input| &input.feature));
    let definitions: Vec<_> = features.map(|feature| feature.parsed()).collect();
    let keys = json!({
        "program_version": env!("CARGO_PKG_VERSION"),
        "score": verdict.map(|verdict| score(verdict, Some(player), None)),
        "training": training,
        "rules": RuleSettings::from(player.rules()),
        "search": player.search_settings(),
        "guide": {
            "choosing": CHOOSING,
            "hazard": hazard(),
            "arithmetic": ARITHMETIC,
            "summing_order": terms,
            "catalogue_formulas": formulas(&definitions, false),
            "test_positions": test_positions(player),
        },
    });
    net_text(net, player.weights(), keys)
}

/// Positions with the best straight drop in each, and the hazard of its board.
fn test_positions(player: &Player) -> Vec<Value> {
    let size = player.rules().size();
    let plain =
        Player::new(player.weights().clone(), Rules::reference(size)).and_then(|plain| plain.with_choices_of(player));
    let Ok(mut bot) = plain.as_ref().map(Bot::new) else { return Vec::new() };
    let position = |(board, piece): (Board, Piece)| {
        let explanation = bot.explain(&board, piece);
        let best = &explanation.placements[explanation.best?];
        Some(json!({
            "rows": board.rows(size),
            "piece": piece.to_string(),
            "shape": best.placement.shape().to_string(),
            "column": best.placement.column(),
            "lines": best.lines,
            "hazard": -best.score,
        }))
    };
    test_boards(player).into_iter().filter_map(position).collect()
}
