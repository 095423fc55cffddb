//! A run's rules and pieces, as the page needs them.

use linesmith_sim::keys::Falling;
use linesmith_sim::{Board, Chain, Clear, Moves, Piece, Purpose, Randomizer, Rules, Spin, StreamKey, Supply, TopOut};
use serde_json::{Map, Value, json};

/// The combos that a table of attack can tell apart.
const COMBOS: u32 = 64;

/// Pieces as the rules deal them.
pub fn sequences(rules: &Rules, seed: u64, count: u64, length: usize) -> Vec<String> {
    let deal = |index| {
        let mut stream = StreamKey::new(seed, Purpose::Evaluation).child(index).stream();
        let mut supply = Supply::new(rules, &mut stream);
        std::iter::from_fn(|| supply.next(rules, &mut stream)).take(length).map(Piece::letter).collect()
    };
    let is_fixed = matches!(rules.randomizer(), Randomizer::Sequence(_));
    (0..if is_fixed { 1 } else { count }).map(deal).collect()
}

/// The type `Game` of `page/types.js`.
pub fn game(rules: &Rules, sequences: &[String]) -> Value {
    let shapes = |piece: Piece| (piece.letter().to_string(), piece.shapes().map(|shape| shape.to_string()).collect());
    // A piece has four cells, and a row at least as many.
    let most_lines = sequences.iter().map(String::len).max().unwrap_or(0) as u64;
    let levels: Vec<u32> = (0..=most_lines).map(|lines| rules.level_after(lines)).collect();
    json!({
        "width": rules.size().width(),
        "height": rules.size().height(),
        "hold": rules.hold(),
        "preview": rules.preview(),
        "clearsFirst": rules.top_out() == TopOut::ClearFirst,
        "cutsOff": rules.top_out() == TopOut::CutOff,
        "locksOut": matches!(rules.top_out(), TopOut::LockOut | TopOut::BlockOut),
        "spawns": spawns(rules),
        "aim": rules.aim().to_string(),
        "length": rules.length(),
        "lineLimit": rules.line_limit(),
        "levels": rules.start_level().map(|_| levels),
        "points": (0..=4).map(|lines| rules.points(lines)).collect::<Value>(),
        "attacks": rules.has_attack().then(|| attacks(rules)),
        "shapes": Piece::ALL.into_iter().map(shapes).collect::<Map<String, Value>>(),
        "sequences": sequences,
    })
}

/// The cells where each piece appears, if a game is lost when the stack covers one of them.
fn spawns(rules: &Rules) -> Option<Map<String, Value>> {
    let cells = |piece: Piece| {
        let cells: Vec<_> = match rules.moves() {
            Moves::Keys | Moves::Taps => Falling::spawn(piece, &Board::EMPTY, rules)?.cells().collect(),
            _ => rules.blocks_out().then(|| rules.spawn_cells(piece).collect())?,
        };
        Some((piece.letter().to_string(), json!(cells)))
    };
    Piece::ALL.into_iter().map(cells).collect()
}

/// The attack of a reader's clear, which is no spin: by whether it is perfect, its rows, back-to-back and the combo.
fn attacks(rules: &Rules) -> Value {
    let by_chain = |clear: Clear| {
        let by_combo =
            |alive| (0..COMBOS).map(|combo| rules.attack(clear, Chain::new(combo, alive))).collect::<Vec<_>>();
        [false, true].map(by_combo)
    };
    json!([false, true].map(|is_perfect| [1, 2, 3, 4].map(|lines| by_chain(Clear::new(lines, Spin::None, is_perfect)))))
}
