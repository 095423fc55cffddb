//! The full export, which docs/weights.schema.json describes.

use linesmith_features::Term;
use linesmith_formats::{EXPORT_FORMAT, EXPORT_VERSION};
use linesmith_play::{Bot, Game, Move, Player};
use linesmith_sim::{Purpose, RuleSettings, Rules, StreamKey};
use serde_json::{Map, Value, json};

use crate::objective::Verdict;

/// The test positions in an export, and the most turns that are played to find them.
const TEST_POSITIONS: usize = 5;
const MOST_TURNS: u64 = 400;
/// After this many turns a position that clears no row will do.
const PATIENCE: u64 = 300;
/// One move in this many is random, so that the positions have holes and wells.
const RANDOM_ONE_IN: usize = 3;

const ARITHMETIC: &str = "Scores are 32-bit floats. Round each weight to one (linesmith first scales all by one power \
    of two, which changes no move), then add weight times value in summing_order, rounding every product and sum. \
    The greatest score wins, and among equals the first placement. 64-bit floats break near ties differently.";

pub(super) fn document(
    weights: Value,
    player: Option<&Player>,
    verdict: Option<&Verdict>,
    training: Option<&Value>,
) -> Value {
    let score = verdict.map(|verdict| {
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
        "format": EXPORT_FORMAT,
        "format_version": EXPORT_VERSION,
        "program_version": env!("CARGO_PKG_VERSION"),
        "weights": weights,
        "score": score,
        "training": training,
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

/// Positions with the best move in each, for the plain weights under the reference rules, on the player's board.
fn test_positions(player: &Player) -> Vec<Value> {
    let size = player.rules().size();
    let key = StreamKey::new(1, Purpose::Survey);
    let Ok(plain) = Player::new(player.weights().clone(), Rules::reference(size)) else { return Vec::new() };
    let mut bot = Bot::new(&plain);
    let mut stream = key.stream();
    let mut game = Game::new(plain.rules(), key);
    let mut positions = Vec::new();
    for turn in 0..MOST_TURNS {
        let Some(piece) = game.current() else {
            game = Game::new(plain.rules(), key.child(turn));
            continue;
        };
        let explanation = bot.explain(game.board(), piece);
        let best = explanation.best.map(|best| &explanation.placements[best]);
        // Each is higher than the last, and every other one clears a row if the player ever does.
        let high_enough =
            game.board().max_height() as usize * (TEST_POSITIONS + 1) > positions.len() * size.height() as usize;
        if let Some(best) =
            best.filter(|best| high_enough && (positions.len() % 2 == 0 || best.lines > 0 || turn > PATIENCE))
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
        if positions.len() == TEST_POSITIONS {
            break;
        }
        let random = explanation.placements.get(stream.below(RANDOM_ONE_IN * explanation.placements.len()));
        game.play(random.or(best).map(|chosen| Move::new(chosen.placement)));
    }
    positions
}
