//! The full export, which docs/weights.schema.json describes.

use linesmith_features::Term;
use linesmith_play::internal::{FORMAT, FORMAT_VERSION};
use linesmith_play::{Bot, Game, Move, Player};
use linesmith_sim::{Purpose, RuleSettings, Rules, StreamKey};
use serde_json::{Map, Value, json};

use super::Export;

const ARITHMETIC: &str = "Scores are 32-bit floats. Round each weight to one (linesmith first scales all by one power \
    of two, which changes no move), then add weight times value in summing_order, rounding every product and sum. \
    The greatest score wins, and among equals the first placement. 64-bit floats break near ties differently.";

pub(super) fn document(export: &Export) -> Value {
    let player = export.player.as_ref();
    let score = export.verdict.as_ref().map(|verdict| {
        json!({
            "unit": player.map_or("score".into(), |player| player.rules().aim().to_string()),
            "mean": verdict.figure.map(|figure| figure.mean),
            "interval": verdict.figure.map(|figure| figure.interval),
            "method": if verdict.estimated { "estimate" } else { "games" },
            "samples": verdict.samples,
            "capped": verdict.capped,
        })
    });
    let mut document = json!({
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "program_version": env!("CARGO_PKG_VERSION"),
        "weights": export.weights_object(),
        "score": score,
        "training": export.training,
    });
    if let Some(player) = player {
        let mut terms: Vec<Term> = player.weights().iter().map(|(term, _)| term).collect();
        document["rules"] = json!(RuleSettings::from(player.rules()));
        document["search"] = json!(player.search_settings());
        document["definitions"] =
            terms.iter().map(|term| (term.to_string(), json!(term.definition()))).collect::<Map<_, _>>().into();
        terms.sort();
        document["arithmetic"] = ARITHMETIC.into();
        document["summing_order"] = json!(terms);
        document["test_positions"] = test_positions(player).into();
    }
    document
}

/// Positions from games in which one move in three is random, so that they have holes and wells.
/// Each is for the plain weights under the reference rules, on the player's board.
fn test_positions(player: &Player) -> Vec<Value> {
    let (size, key) = (player.rules().size(), StreamKey::new(1, Purpose::Survey));
    let Ok(plain) = Player::new(player.weights().clone(), Rules::reference(size)) else { return Vec::new() };
    let (mut bot, mut stream, mut game) = (Bot::new(&plain), key.stream(), Game::new(plain.rules(), key));
    let mut positions = Vec::new();
    for turn in 0..400 {
        let Some(piece) = game.current() else {
            game = Game::new(plain.rules(), key.child(turn));
            continue;
        };
        let explanation = bot.explain(game.board(), piece);
        let best = explanation.best.map(|best| &explanation.placements[best]);
        // Each is higher than the last, and every other one clears a row if the player ever does.
        let high_enough = game.board().max_height() as usize * 6 > positions.len() * size.height() as usize;
        if let Some(best) =
            best.filter(|best| high_enough && (positions.len() % 2 == 0 || best.lines > 0 || turn > 300))
        {
            let names = plain.weights().iter().map(|(term, _)| term.to_string());
            positions.push(json!({
                "rows": game.board().rows(size),
                "piece": piece.to_string(),
                "shape": best.placement.shape().to_string(),
                "column": best.placement.column(),
                "lines": best.lines,
                "features": names.zip(best.values.iter().map(|&value| value.into())).collect::<Map<_, _>>(),
            }));
        }
        if positions.len() == 5 {
            break;
        }
        let random = explanation.placements.get(stream.below(3 * explanation.placements.len()));
        game.play(random.or(best).map(|chosen| Move::new(chosen.placement)));
    }
    positions
}
